"""A gym, a bank, a surgery, meal boxes, an employer, a web host, a council and a car club."""

from ..errands import On
from ..site import Deed, Field, Fold, Form, Look, Page, Radios, Rows, Section, Site, Tabs

GYM = Site(
    "Ironbark Leisure",
    Look("bar", "wrapped", "cards", "button", "Done! See you soon."),
    "Good to see you, Sana. You have visited 9 times this month.",
    Page(
        "Get active",
        Page(
            "Timetable",
            Rows(
                "Class|When|Spaces",
                "Aqua Fit|Monday 18:00|4",
                "Kettlebells|Tuesday 07:15|2",
                "Yin Yoga|Thursday 19:30|8",
                "Boxercise|Saturday 10:00|5",
                deeds=(Deed("Book"),),
            ),
        ),
        Page(
            "My bookings",
            Rows(
                "Session|When",
                "Spin 45|Wednesday 06:45",
                "Badminton court|Friday 20:00",
                "Pilates|Sunday 09:00",
                deeds=(Deed("Cancel booking", "Yes, give up my place"),),
            ),
        ),
        Page("Challenges", "Row the Channel this month.", Deed("Join the challenge")),
    ),
    Page(
        "Members' area",
        Page(
            "Membership",
            "You have been a member since May 2022.",
            Form("Change plan", Radios("Plan", "Anytime", "Off-peak|Anytime|Anytime Plus")),
            Deed("Freeze membership", "Confirm freeze"),
            Deed("Get a guest pass"),
            Page("Payment history", "Your last payment was 44.00 on the 3rd."),
        ),
        Page(
            "Profile",
            Section(
                "About you",
                Form(
                    "Save profile",
                    Field("Display name", "Sana K"),
                    Field("Emergency contact", "Yusuf Karim"),
                    Field("Car registration", "LD19 KXR", hint="For free parking"),
                    Field("Fitness goal", "Run 10k"),
                ),
            ),
            Section(
                "Preferences",
                Form(
                    "Save preferences",
                    Field("Usual centre", "Riverside", "Riverside|Northgate|The Lido"),
                    Field("Show me on leaderboards", True),
                    Field("Text me before a class", False),
                    Field("Post-workout summaries", True),
                    Field("Units", "Metric", "Metric|Imperial"),
                ),
            ),
        ),
        Page(
            "Lockers",
            Form("Save locker", Field("Rent a locker", False), Field("Towel service", False)),
        ),
    ),
    Page(
        "About",
        Page("Pool rules", "Shower before you swim."),
        Page("Personal training", "Sessions start at 30.00."),
        Page("Our centres", "Three across the city."),
    ),
    footer=(Page("Careers", "We are hiring lifeguards."),),
)

BANK = Site(
    "Marlow Mutual",
    Look("side", "for", "table", "button", "Your request has been processed."),
    Rows("Account|Balance", "Everyday|1,204.18", "Rainy day saver|5,310.00"),
    Page(
        "Everyday banking",
        Page(
            "Payments",
            Page(
                "Standing orders",
                Rows(
                    "Payee|Amount|Frequency",
                    "Allotment Society|8.00|Monthly",
                    "J Whitlock|120.00|Monthly",
                    "Window cleaner|15.00|Fortnightly",
                    deeds=(Deed("Stop", "Stop this payment"),),
                ),
            ),
            Page(
                "Saved payees",
                Rows(
                    "Name|Last paid",
                    "Hartley Plumbing|2 February",
                    "Gwen Price|19 April",
                    "Oakfield Nursery|1 May",
                    deeds=(Deed("Delete", "Delete payee"),),
                ),
            ),
            Page("Pending transactions", "Nothing is pending."),
        ),
        Page(
            "Cards",
            "Debit card ending 0932.",
            Deed("Freeze card"),
            Deed("Send a PIN reminder", "Post my reminder"),
            Page(
                "Card controls",
                Form(
                    "Confirm changes",
                    Field("Contactless payments", True),
                    Field("Use abroad", False),
                    Field("Daily cash limit", "300", "100|200|300|500"),
                    Field("Online purchases", True),
                    Field("Gambling block", False),
                ),
            ),
        ),
        Page(
            "Statements",
            "Your latest statement was issued on 30 April.",
            Form("Update", Radios("Statement frequency", "Monthly", "Monthly|Quarterly|Annually")),
        ),
        Page("Overdraft", "Your limit is 250.", Deed("Ask for a review")),
    ),
    Page(
        "Preferences and profile",
        Page(
            "Alerts",
            Form(
                "Save alerts",
                Field("Low balance alert", False),
                Field("Warn me below", "50", hint="In pounds"),
                Field("Offers from our partners", True),
                Field("Large payment alert", True),
            ),
        ),
        Page(
            "Your details",
            Form(
                "Save",
                Field("Occupation", "Teacher"),
                Field("Daytime telephone", "0113 496 0552"),
                Field("Employer", "Dale Academy"),
            ),
            Deed("Order a cheque book"),
        ),
        Page(
            "Sign-in",
            Form(
                "Save sign-in",
                Field("Remember this browser", True),
                Field("Time out after", "10 minutes", "5 minutes|10 minutes"),
            ),
        ),
    ),
    Page(
        "Guidance",
        Page("Interest rates", "The saver pays 3.1%."),
        Page("Fraud advice", "We never ask you to move money."),
        Page("Budgeting", "Start with what comes in."),
    ),
    footer=(Page("Find a branch", "We have twelve branches."),),
)

SURGERY = Site(
    "Elmstead Surgery Online",
    Look("tiles", "table", "list", "input", "The practice has received your update."),
    "Signed in as Mr Owen Pryce.",
    Page(
        "Your care",
        Page(
            "Appointments",
            Rows(
                "Appointment|Date",
                "Blood test|12 June",
                "Asthma review|20 June",
                "Physiotherapy|3 July",
                deeds=(Deed("Cancel", "Cancel this appointment"),),
            ),
            Deed("Join the cancellation list"),
            blurb="See or cancel your visits",
        ),
        Page(
            "Prescriptions",
            Section(
                "Repeat medicines",
                Rows(
                    "Medicine|Last issued",
                    "Salbutamol inhaler|2 April",
                    "Cetirizine|18 April",
                    "Omeprazole|6 May",
                    deeds=(Deed("Request"),),
                ),
            ),
            Section(
                "Collection",
                Form(
                    "Nominate",
                    Field(
                        "Pharmacy",
                        "High Street Chemist",
                        "High Street Chemist|Parade Pharmacy|Wellfield Dispensary",
                    ),
                ),
            ),
            blurb="Order repeats and choose where to collect them",
        ),
        Page(
            "Fit notes",
            "For absences over seven days.",
            Deed("Ask for a fit note"),
            blurb="Notes for your employer",
        ),
    ),
    Page(
        "Your information",
        Page(
            "Health record",
            Page("Test results", "Cholesterol: normal."),
            Page("Vaccinations", "Tetanus booster, 2019."),
            Page("Allergies", "None recorded."),
            Deed("Request a copy of my record", "Send request"),
            blurb="Results, jabs and history",
        ),
        Page(
            "About me",
            Tabs(
                Section(
                    "Personal",
                    Form(
                        "Submit",
                        Field("Next of kin", "Carys Pryce"),
                        Field("Home phone", "01632 960118"),
                        Field("Weight in kg", "84"),
                        Field("Height in cm", "178"),
                    ),
                ),
                Section(
                    "Communication",
                    Form(
                        "Submit choices",
                        Field("Preferred language", "English", "English|Welsh|Polish|Urdu"),
                        Radios("Letter format", "Standard", "Standard|Large print|Braille"),
                        Field("Voicemail messages allowed", False),
                        Field("Interpreter needed", False),
                    ),
                ),
                Section(
                    "Data sharing",
                    Form(
                        "Submit consent",
                        Field("Use my data for research", True),
                        Field("Share with out-of-hours doctors", True),
                    ),
                ),
            ),
            blurb="Your details and choices",
        ),
        Page(
            "Proxy access",
            Form("Submit access", Field("Let a carer act for me", False)),
            blurb="People who act for you",
        ),
    ),
    Page(
        "The practice",
        Page("Meet the team", "Four doctors and three nurses."),
        Page("Clinics", "Diabetes, travel and baby clinics."),
        Page("Patient group", "It meets each quarter."),
    ),
    footer=(Page("When we are closed", "Ring the out-of-hours line."),),
)

MEALS = Site(
    "Ladle & Leaf",
    Look("bar", "for", "list", "button", "Lovely, that's sorted."),
    "Your next box arrives on Tuesday.",
    Page(
        "Account",
        Form(
            "Save changes",
            Field("First name", "Jo"),
            Field("Email", "jo.tan@example.com"),
            Field("Send me recipe inspiration", True),
            Field("Last name", "Tan"),
        ),
        Page("Previous boxes", "You have had 23 boxes."),
        Page("Refer a friend", "You both get 15.00 off."),
        Page(
            "My plan",
            Form(
                "Update plan",
                Radios("Box size", "2 people", "2 people|3 people|4 people"),
                Field("Diet", "Everything", "Everything|Pescatarian|Vegetarian|Vegan"),
                Field("Include printed recipe cards", True),
                Field("Recipes a week", "Three", "Two|Three|Five"),
            ),
            Fold(
                "Need a break?",
                Deed("Pause subscription", "Pause my boxes"),
                Deed("Close account", "Close it for good"),
            ),
        ),
        Page(
            "Delivery",
            Form(
                "Save delivery",
                Field("Delivery day", "Tuesday", "Monday|Tuesday|Friday|Sunday"),
                Field("Note for the driver", "Ring twice"),
                Field("Collect my ice packs", False),
                Field("Text me on the day", True),
            ),
        ),
        Page("Vouchers", Form("Save vouchers", Field("Use credit automatically", True))),
    ),
    Page(
        "Kitchen",
        Page(
            "Upcoming",
            "Your next three boxes are scheduled.",
            Deed("Skip next box", "Yes, skip it"),
            Deed("Donate a meal"),
        ),
        Page(
            "This week",
            Rows(
                "Recipe|Time",
                "Miso aubergine|30 min",
                "Chicken tinga tacos|25 min",
                "Leek risotto|40 min",
                deeds=(Deed("Remove from box"), Deed("Favourite")),
            ),
        ),
        Page(
            "Market",
            Rows(
                "Item|Price",
                "Garlic flatbread|2.50",
                "Lemon tart|4.75",
                "Breakfast bundle|7.00",
                deeds=(Deed("Add"),),
            ),
        ),
    ),
    Page(
        "Learn more",
        Page("FAQs", "Changes close five days before delivery."),
        Page("Packaging", "All of it can be recycled."),
        Page("Cooking tips", "Salt the water well."),
    ),
    footer=(Page("Our farmers", "We buy from 30 growers."),),
)

EMPLOYER = Site(
    "Corvane People Hub",
    Look("side", "table", "table", "input", "Record updated successfully."),
    "Employee 20417. You have 2 requests awaiting your approval.",
    Page(
        "My work",
        Page(
            "Timekeeping",
            "You have not started today.",
            Deed("Clock in"),
            Deed("Flag a missed punch"),
        ),
        Page(
            "Time off",
            "Remaining allowance: 14 days.",
            Rows(
                "Leave|Dates|Status",
                "Summer holiday|4 to 15 August|Approved",
                "Dentist|9 June|Pending",
                "Wedding in Porto|26 September|Pending",
                deeds=(Deed("Withdraw", "Withdraw request"),),
            ),
            Page("Team calendar", "Nobody is away today."),
        ),
        Page(
            "Approvals",
            Rows(
                "Employee|Claim|Amount",
                "Priya Nair|Hotel|186.00",
                "Marek Sowa|Taxi|23.40",
                deeds=(Deed("Approve"), Deed("Reject", "Reject claim")),
                link="Review",
            ),
        ),
    ),
    Page(
        "Self service",
        Page(
            "Pay and benefits",
            Page("Payslips", "May: paid on the 28th."),
            Page(
                "Pension",
                Form(
                    "Apply",
                    Field("Contribution", "5%", "3%|5%|8%|10%"),
                    Radios("Fund", "Balanced", "Cautious|Balanced|Adventurous|Ethical"),
                ),
            ),
            Page(
                "Perks",
                Form(
                    "Apply selections",
                    Field("Dental cover", False),
                    Field("Cycle to work scheme", False),
                    Field("Canteen card", True),
                    Field("Season ticket loan", False),
                ),
            ),
            Deed("Request an employment letter"),
        ),
        Page(
            "My information",
            Form(
                "Update record",
                Field("Known as", "Alexandra"),
                Field("Desk extension", "2231"),
                Field("Work pattern", "Office", "Office|Hybrid|Remote"),
                Field("Show my birthday to colleagues", True),
                Field("Pronouns", "she/her"),
                Field("Fire warden", False),
            ),
        ),
        Page(
            "Equipment",
            Rows("Item|Issued", "Laptop|2023", "Door fob|2021", deeds=(Deed("Report a fault"),)),
        ),
    ),
    Page(
        "Company",
        Page(
            "Policies",
            Page("Code of conduct", "Treat one another with respect.", Deed("Acknowledge")),
            Page("Parental leave", "Twenty weeks at full pay."),
            Page("Travel and expenses", "Go by train where you can."),
        ),
        Page("Vacancies", "Four roles are open."),
        Page("Directory", "412 colleagues."),
    ),
)

HOST = Site(
    "Nimbleport",
    Look("tiles", "wrapped", "table", "button", "Success: your configuration was applied."),
    "All systems are operational.",
    Page(
        "Services",
        Page(
            "Sites",
            Rows(
                "Site|Plan|Visits",
                "Pottery blog|Starter|1,920",
                "Choir homepage|Starter|310",
                "Portfolio|Pro|4,480",
                deeds=(Deed("Clear cache"), Deed("Take offline", "Take it offline")),
                link="Manage",
            ),
            blurb="Everything you host with us",
        ),
        Page(
            "Mail",
            Rows(
                "Mailbox|Used",
                "bookings|1.2 GB",
                "press|0.1 GB",
                "old-admin|3.4 GB",
                deeds=(Deed("Delete", "Permanently delete"),),
            ),
            Fold(
                "Out of office",
                Form(
                    "Save reply",
                    Field("Send an automatic reply", False),
                    Field("Reply subject", "Away"),
                ),
            ),
            Fold(
                "Junk",
                Form(
                    "Save junk settings",
                    Radios("Spam protection", "Normal", "Relaxed|Normal|Aggressive"),
                ),
            ),
            blurb="Mailboxes, replies and spam",
        ),
        Page(
            "Databases",
            Rows("Database|Size", "shop_live|220 MB", "shop_test|12 MB", deeds=(Deed("Optimise"),)),
            blurb="Storage for your apps",
        ),
    ),
    Page(
        "Advanced",
        Page(
            "Server",
            Tabs(
                Section(
                    "General",
                    Form(
                        "Save",
                        Field("PHP version", "8.1", "7.4|8.1|8.3"),
                        Field("Force HTTPS", False),
                        Field("Server label", "web-01"),
                        Field("Compress pages", True),
                    ),
                ),
                Section(
                    "Backups",
                    "The last backup finished at 02:00.",
                    Deed("Back up now"),
                    Form(
                        "Save schedule", Field("Backup schedule", "Weekly", "Daily|Weekly|Monthly")
                    ),
                ),
            ),
            Page("Error log", "No errors in the last day."),
            blurb="Runtime, backups and logs",
        ),
        Page(
            "Developers",
            "One API token is active.",
            Deed("Regenerate API token", "Regenerate"),
            blurb="API access",
        ),
        Page(
            "Scheduled jobs",
            Form("Save jobs", Field("Mail me job output", False)),
            blurb="Scripts that run by the clock",
        ),
    ),
    Page(
        "Organisation",
        Page(
            "Billing",
            Form(
                "Save billing",
                Field("Company name", "Kiln Works"),
                Field("VAT number", ""),
                Field("Auto-renew", True),
                Field("Purchase order", "PO-118"),
            ),
            Page("Invoices", "Three invoices, all paid."),
            blurb="Invoices and renewal",
        ),
        Page(
            "Collaborators",
            "Only you have access.",
            Deed("Create an invitation link"),
            blurb="Who else has access",
        ),
    ),
    footer=(
        Page("Knowledge base", "Guides for getting started."),
        Page("Support tickets", "You have no open tickets."),
    ),
)

COUNCIL = Site(
    "Wexbury Council: resident account",
    Look(
        "side", "wrapped", "list", "button", "We have recorded this. No further action is needed."
    ),
    "14 Larch Close. Your next collection is on Wednesday.",
    Page(
        "Household services",
        Page(
            "Council tax",
            "Band C. Your balance is 912.00.",
            Form(
                "Continue",
                Radios("Instalments", "10 a year", "2 a year|10 a year|12 a year"),
                Field("Receive bills electronically", False),
            ),
            Page("Discounts and exemptions", "People who live alone pay a quarter less."),
        ),
        Page(
            "Bins and recycling",
            Deed("Report a missed collection", "Send report"),
            Deed("Order food caddy liners"),
            Fold(
                "Your service",
                Form(
                    "Save service",
                    Field("Garden waste collection", True),
                    Field("Bin size", "Medium", "Small|Medium|Large"),
                    Field("Where we find your bin", "Front gate"),
                    Field("Assisted collection", False),
                ),
            ),
            Page("Collection calendar", "Recycling and refuse alternate weekly."),
        ),
        Page(
            "Parking",
            Rows(
                "Permit|Expires",
                "Resident permit|30 June",
                "Visitor permit|12 July",
                "Carer permit|1 November",
                deeds=(Deed("Extend"), Deed("Surrender", "Surrender this permit")),
            ),
        ),
        Page("Pest control", "Visits cost 60.00.", Deed("Ask for a visit")),
    ),
    Page(
        "Your account",
        Page(
            "Your reports",
            Rows(
                "Report|Made",
                "Pothole on Station Road|3 May",
                "Broken street light|17 May",
                deeds=(Deed("Chase"), Deed("Mark as resolved")),
                link="View",
            ),
        ),
        Page(
            "Personal information",
            Form(
                "Save and return",
                Field("Surname", "Okonjo"),
                Field("Evening phone", "01632 960745"),
                Field("Title", "Ms", "Mr|Mrs|Ms|Mx|Dr"),
                Field("Invite me to consultations", True),
                Field("Forename", "Grace"),
            ),
        ),
        Page(
            "Voting",
            Form(
                "Save voting",
                Field("Vote by post", False),
                Field("Appear on the open register", True),
            ),
        ),
    ),
    Page(
        "Your area",
        Page("Planning applications", "Two are open near you."),
        Page("Your councillors", "Three councillors serve your ward."),
        Page("Roadworks", "Mill Street is shut until Friday."),
    ),
)

CAR_CLUB = Site(
    "Hopwheel",
    Look("bar", "table", "cards", "input", "Got it, you're up to date."),
    "Hi Tomasz. There are 6 cars within a ten-minute walk.",
    Page(
        "Driver",
        Page(
            "Driving preferences",
            Form(
                "Store preferences",
                Radios("Gearbox", "No preference", "No preference|Manual|Automatic"),
                Field("Electric cars only", False),
                Field("Home postcode", "BS5 6QT"),
                Field("Child seat", False),
            ),
            blurb="What we suggest first",
        ),
        Page(
            "Insurance",
            Form(
                "Store cover",
                Radios("Level of cover", "Basic", "Basic|Standard|Complete"),
                Field("Add breakdown cover to every trip", True),
            ),
            blurb="Excess and extras",
        ),
        Page(
            "Smartcard",
            "Your smartcard unlocks any car that you have booked.",
            Deed("Replace smartcard", "Send a new one"),
        ),
        Page(
            "Licence", "Checked in January.", Deed("Run a new check"), blurb="Your right to drive"
        ),
    ),
    Page(
        "Dashboard",
        Page(
            "Trips",
            Tabs(
                Section(
                    "Upcoming",
                    Rows(
                        "Trip|Car|Starts",
                        "Garden centre|Hatchback|Saturday 10:00",
                        "Airport run|Estate|Monday 05:30",
                        "Flat move|Van|21 June",
                        deeds=(Deed("Add an hour"), Deed("Cancel trip", "Yes, cancel")),
                    ),
                ),
                Section(
                    "Finished",
                    Rows(
                        "Trip|Cost",
                        "Seaside day|64.20",
                        "Furniture pickup|18.75",
                        deeds=(Deed("Email receipt"),),
                    ),
                ),
            ),
        ),
        Page(
            "Wallet",
            "You have 12.50 in credit.",
            Deed("Redeem reward points"),
            Form(
                "Store",
                Field("Automatic top-up", False),
                Field("Top-up amount", "20", "10|20|50"),
                Field("Reference on receipts", "Personal"),
            ),
        ),
        Page("Waiting lists", Form("Store lists", Field("Tell me when a van is free", False))),
    ),
    Page(
        "Good to know",
        Page("Locations", "We have bays in 40 streets."),
        Page("Pricing", "From 6.50 an hour."),
        Page("Member handbook", "Leave a quarter of a tank."),
        Page("Fuel and charging", "The card is in the glovebox."),
    ),
    footer=(Page("What to do in an accident", "Stop somewhere safe, and ring us."),),
)

g, b, s, m, e, h, c, w = map(On, (GYM, BANK, SURGERY, MEALS, EMPLOYER, HOST, COUNCIL, CAR_CLUB))
TASKS = [
    g.switch(
        "I don't like other members seeing how I rank on {url}", "Show me on leaderboards", False
    ),
    g.switch(
        "I keep forgetting my classes. Get {url} to ping my phone ahead of each one.",
        "Text me before a class",
        True,
    ),
    g.switch(
        'At {url}, untick "Show me on leaderboards" in my profile', "Show me on leaderboards", False
    ),
    g.option(
        "I only ever go at quiet times, so put me on the cheaper deal for that at {url}",
        "Plan",
        "Off-peak",
    ),
    g.option(
        "We moved across town and I train at Northgate now. Let {url} know.",
        "Usual centre",
        "Northgate",
    ),
    g.text("If I ever collapse, {url} should call Leila Karim", "Emergency contact", "Leila Karim"),
    g.text(
        "New wheels! The plate is BK73 WPT, and {url} needs it for the car park",
        "Car registration",
        "BK73 WPT",
    ),
    g.text('{url} display name "Sana Lifts"', "Display name", "Sana Lifts"),
    g.row("Book me into Yin Yoga at {url}", "Book", "Yin Yoga"),
    g.row(
        "Can't make Sunday morning after all, so free up my spot on {url}",
        "Cancel booking",
        "Pilates",
    ),
    g.row(
        "My badminton partner has pulled out, so we won't be playing. Tell {url}",
        "Cancel booking",
        "Badminton court",
    ),
    g.deed(
        "I've sprained my ankle and want things put on hold at {url} until it heals",
        "Freeze membership",
    ),
    g.deed(
        "My sister wants to come along with me once. Get her a way in from {url}",
        "Get a guest pass",
    ),
    g.go("Pull up the class timetable on {url}", "Timetable"),
    g.go("I'd like to look at what {url} has taken from me so far", "Payment history"),
    b.switch(
        "I don't want tap-to-pay working any more, see to it at {url}",
        "Contactless payments",
        False,
    ),
    b.switch(
        "Off to Lisbon tomorrow, and my card had better work there: {url}", "Use abroad", True
    ),
    b.switch("Have {url} tell me when I'm running short of money.", "Low balance alert", True),
    b.option(
        "A statement every three months is plenty for me. Change that at {url}",
        "Statement frequency",
        "Quarterly",
    ),
    b.option(
        "I need to be able to take 500 a day out of the machine, arrange it on {url}",
        "Daily cash limit",
        "500",
    ),
    b.text(
        "I work as Head of Science now, and {url} ought to know", "Occupation", "Head of Science"
    ),
    b.text(
        "On {url}, replace my daytime telephone with 0113 496 0907.",
        "Daytime telephone",
        "0113 496 0907",
    ),
    b.row(
        "I've given up my allotment, so {url} shouldn't keep paying them every month",
        "Stop",
        "Allotment Society",
    ),
    b.row(
        "I'll never use that plumber again, so clear him off my list at {url}",
        "Delete",
        "Hartley Plumbing",
    ),
    b.row(
        "the window cleaner has retired, so end his standing order on {url}",
        "Stop",
        "Window cleaner",
    ),
    b.deed("Can't find my wallet!! Make sure nobody can spend from it, {url}", "Freeze card"),
    b.deed("Kindly order me a cheque book via {url}", "Order a cheque book"),
    b.go("Open the page of {url} that says what my savings earn", "Interest rates"),
    b.go("pending transactions page, {url}", "Pending transactions"),
    b.go("Get me to whatever {url} has on avoiding scams", "Fraud advice"),
    s.switch(
        "I don't want scientists studying my records. Tell {url}", "Use my data for research", False
    ),
    s.switch(
        "If I don't pick up, the surgery may speak to my answering machine. Say so on {url}",
        "Voicemail messages allowed",
        True,
    ),
    s.option(
        "From now on I'll collect my prescriptions from Parade Pharmacy. Please set that on {url}",
        "Pharmacy",
        "Parade Pharmacy",
    ),
    s.option(
        "I'd like the surgery to speak Welsh with me, note it at {url}",
        "Preferred language",
        "Welsh",
    ),
    s.option(
        "My eyes aren't what they were, so {url} should write to me in bigger type",
        "Letter format",
        "Large print",
    ),
    s.text(
        "My closest relative is Bethan Hughes these days, put her down on {url}",
        "Next of kin",
        "Bethan Hughes",
    ),
    s.text("I'm down to 79 kilos, let {url} know", "Weight in kg", "79"),
    s.row("Cancel the asthma review appointment at {url}", "Cancel", "Asthma review"),
    s.row("I'm nearly out of Cetirizine, get me some more from {url}", "Request", "Cetirizine"),
    s.row("My puffer is almost empty. Another one from {url} please", "Request", "Omeprazole"),
    s.deed(
        "If someone drops out I'd take their slot. Put my name down at {url}",
        "Join the cancellation list",
    ),
    s.deed("Ask for a copy of my health record on {url}", "Request a copy of my record"),
    s.go("Let me see how my blood work came out on {url}", "Test results"),
    s.go("Visit {url} and open the vaccinations page", "Vaccinations"),
    s.go("Show me who works at the surgery on {url}", "Meet the team"),
    m.switch(
        "We cook from the tablet, so {url} can leave out the paper instructions",
        "Include printed recipe cards",
        False,
    ),
    m.switch(
        "Those frozen cool bags are piling up; ask {url} to take them away",
        "Collect my ice packs",
        True,
    ),
    m.switch(
        "unsubscribe from the recipe inspiration emails on {url}",
        "Send me recipe inspiration",
        False,
    ),
    m.option("Tuesdays are hopeless for us, {url} should come on Friday", "Delivery day", "Friday"),
    m.option("We've given up meat and fish but still eat dairy. Tell {url}", "Diet", "Vegetarian"),
    m.option(
        "There'll be four of us at the table from now on, adjust {url}", "Box size", "4 people"
    ),
    m.text(
        'Whoever brings the food from {url} should be told "Leave in the porch"',
        "Note for the driver",
        "Leave in the porch",
    ),
    m.text("Use jo@example.net as my email for {url}", "Email", "jo@example.net"),
    m.row(
        "Nobody here likes leeks, so we don't want that dish from {url}",
        "Remove from box",
        "Leek risotto",
    ),
    m.row("Mark the miso aubergine recipe as a favourite on {url}", "Favourite", "Miso aubergine"),
    m.deed(
        "We're away this coming Tuesday, just that once, so {url} needn't send anything",
        "Skip next box",
    ),
    m.deed("Put my subscription at {url} on pause", "Pause subscription"),
    m.deed("I'm finished with {url} for ever and want to leave completely", "Close account"),
    m.go("Open up the FAQs at {url}", "FAQs"),
    m.go("Find me the page on {url} for getting a mate to sign up", "Refer a friend"),
    e.switch("I'd like work to insure my teeth, it's an option in {url}", "Dental cover", True),
    e.switch(
        "Nobody at the office needs to know when I get a year older. Hide it on {url}",
        "Show my birthday to colleagues",
        False,
    ),
    e.option("I want to put 8% aside for retirement, set that in {url}", "Contribution", "8%"),
    e.option(
        "I split the week between home and the office now; {url} should reflect it",
        "Work pattern",
        "Hybrid",
    ),
    e.option("Could you move my pension to the Ethical fund? It's on {url}", "Fund", "Ethical"),
    e.text(
        "People can reach me internally on 4408 now. Please record it at {url}",
        "Desk extension",
        "4408",
    ),
    e.text("Everybody says Sasha, so {url} should call me that too", "Known as", "Sasha"),
    e.row(
        "The dentist moved me to a weekend, so I no longer need that day off in {url}",
        "Withdraw",
        "Dentist",
    ),
    e.row("Priya's hotel bill is fine, sign it off in {url}", "Approve", "Priya Nair"),
    e.row("Marek's taxi has no receipt, so turn it down on {url}", "Reject", "Marek Sowa"),
    e.deed("clock me in {url}", "Clock in"),
    e.deed(
        "My landlord wants proof that I work here. Get it through {url}",
        "Request an employment letter",
    ),
    e.deed("Acknowledge the code of conduct on {url}", "Acknowledge"),
    e.go("Display my payslips from {url}", "Payslips"),
    e.go("I'm expecting a baby: open what {url} says about time away for that", "Parental leave"),
    h.switch(
        "Visitors should always get the secure padlock version, set that at {url}",
        "Force HTTPS",
        True,
    ),
    h.switch("Don't let {url} charge me for another year by itself", "Auto-renew", False),
    h.switch(
        "Going on holiday, so people who write to me should hear back that I'm away. {url}",
        "Send an automatic reply",
        True,
    ),
    h.option("Upgrade PHP to 8.3 on {url}", "PHP version", "8.3"),
    h.option(
        "A copy once a week isn't enough, {url} should save one every night",
        "Backup schedule",
        "Daily",
    ),
    h.option(
        "Far too much rubbish reaches my inbox. Make {url} as harsh on it as it can be.",
        "Spam protection",
        "Aggressive",
    ),
    h.text("Enter GB204881736 as our VAT number on {url}", "VAT number", "GB204881736"),
    h.text(
        "We've rebranded, so {url} should make its bills out to Ember Ceramics",
        "Company name",
        "Ember Ceramics",
    ),
    h.text("Edit the server label on {url} to studio-main", "Server label", "studio-main"),
    h.row(
        "The Pottery blog keeps showing stale pages, flush it in {url}",
        "Clear cache",
        "Pottery blog",
    ),
    h.row(
        "Nobody reads old-admin any more and it eats space. Get rid of it at {url}",
        "Delete",
        "old-admin",
    ),
    h.deed(
        "I'm about to try something risky, so have {url} snapshot everything first", "Back up now"
    ),
    h.deed("I think my access key leaked. Get me a fresh one at {url}", "Regenerate API token"),
    h.go("Something crashed; take me to where {url} records what went wrong", "Error log"),
    h.go("Can I see the invoices page at {url}?", "Invoices"),
    c.switch(
        "I'd like my council tax by email, not on paper, {url}",
        "Receive bills electronically",
        True,
    ),
    c.switch(
        "We've paved over the lawn, so {url} needn't come for clippings any more",
        "Garden waste collection",
        False,
    ),
    c.switch(
        "I'm tired of {url} asking for my opinion on things.", "Invite me to consultations", False
    ),
    c.option(
        "Let me pay the council every month, all year round, on {url}", "Instalments", "12 a year"
    ),
    c.option(
        "With the baby our rubbish overflows. Get the biggest one at {url}", "Bin size", "Large"
    ),
    c.option("Passed my viva, so my title on {url} is Dr!", "Title", "Dr"),
    c.text("I got married and am an Ashworth now, please tell {url}", "Surname", "Ashworth"),
    c.text(
        "evening phone on {url} is wrong, should be 01632 960754", "Evening phone", "01632 960754"
    ),
    c.row(
        "The pass that our guests park with runs out soon, keep it going via {url}",
        "Extend",
        "Visitor permit",
    ),
    c.row(
        "Mum's nurse has stopped coming, so hand back the carer one on {url}",
        "Surrender",
        "Carer permit",
    ),
    c.row(
        "The lamp outside is working again, so close my complaint at {url}",
        "Mark as resolved",
        "Broken street light",
    ),
    c.deed(
        "The lorry never came and my rubbish is still out there. Tell {url}",
        "Report a missed collection",
    ),
    c.deed("more food caddy liners please, order them from {url}", "Order food caddy liners"),
    c.go("Open the page of {url} that shows which day the bins go out", "Collection calendar"),
    c.go("I want to browse the planning applications on {url}", "Planning applications"),
    w.switch(
        "I never want to run out of credit, so have {url} refill it by itself",
        "Automatic top-up",
        True,
    ),
    w.switch("No more petrol or diesel for me at {url}", "Electric cars only", True),
    w.option(
        "I can't handle a clutch, so {url} should suggest cars accordingly", "Gearbox", "Automatic"
    ),
    w.option("I want to be as fully insured as {url} allows", "Level of cover", "Complete"),
    w.option("{url} top-up amount to 50", "Top-up amount", "50"),
    w.text("I live at BS3 1JD these days; fix it on {url}", "Home postcode", "BS3 1JD"),
    w.text(
        'Have the reference on my receipts from {url} read "Nowak Joinery"',
        "Reference on receipts",
        "Nowak Joinery",
    ),
    w.row(
        "Flight's been scrapped, so I won't need the car on Monday at {url}",
        "Cancel trip",
        "Airport run",
    ),
    w.row(
        "I'll need the van sixty minutes longer, arrange it at {url}", "Add an hour", "Flat move"
    ),
    w.row(
        "I need proof of what the Seaside day cost me, have {url} send it",
        "Email receipt",
        "Seaside day",
    ),
    w.deed("Cash in my reward points on {url}", "Redeem reward points"),
    w.deed(
        "The plastic thing that unlocks the cars snapped in half. Get me another at {url}",
        "Replace smartcard",
    ),
    w.go("Point the browser at the member handbook on {url}", "Member handbook"),
    w.go("Take me to how much it all costs at {url}", "Pricing"),
    w.go(
        "just open my driving preferences on {url}, I'll take it from there", "Driving preferences"
    ),
]
