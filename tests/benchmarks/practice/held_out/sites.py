"""A gym, a bank, a surgery, meal boxes, an employer, a web host, a council and a car club."""

from ..errands import On
from ..site import Deed, Field, Fold, Form, Look, Page, Radios, Rows, Section, Site, Tabs

GYM = Site(
    "Ironbark Leisure",
    Look("bar", "wrapped", "cards", "button", "Done! See you soon."),
    "Good to see you, Sana. You have visited 9 times this month.",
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
            ),
        ),
        Section(
            "Preferences",
            Form(
                "Save preferences",
                Field("Usual centre", "Riverside", "Riverside|Northgate|The Lido"),
                Field("Show me on leaderboards", True),
                Field("Text me before a class", False),
            ),
        ),
    ),
    footer=(
        Page("Pool rules", "Shower before you swim."),
        Page("Personal training", "Sessions start at 30.00."),
        Page("Careers", "We are hiring lifeguards."),
    ),
)

BANK = Site(
    "Marlow Mutual",
    Look("side", "for", "table", "button", "Your request has been processed."),
    Rows("Account|Balance", "Everyday|1,204.18", "Rainy day saver|5,310.00"),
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
            ),
        ),
    ),
    Page(
        "Statements",
        "Your latest statement was issued on 30 April.",
        Form("Update", Radios("Statement frequency", "Monthly", "Monthly|Quarterly|Annually")),
    ),
    Page(
        "Alerts",
        Form(
            "Save alerts",
            Field("Low balance alert", False),
            Field("Warn me below", "50", hint="In pounds"),
            Field("Offers from our partners", True),
        ),
    ),
    Page(
        "Your details",
        Form("Save", Field("Occupation", "Teacher"), Field("Daytime telephone", "0113 496 0552")),
        Deed("Order a cheque book"),
    ),
    footer=(
        Page("Interest rates", "The saver pays 3.1%."),
        Page("Find a branch", "We have twelve branches."),
        Page("Fraud advice", "We never ask you to move money."),
    ),
)

SURGERY = Site(
    "Elmstead Surgery Online",
    Look("tiles", "table", "list", "input", "The practice has received your update."),
    "Signed in as Mr Owen Pryce.",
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
                ),
            ),
            Section(
                "Communication",
                Form(
                    "Submit choices",
                    Field("Preferred language", "English", "English|Welsh|Polish|Urdu"),
                    Radios("Letter format", "Standard", "Standard|Large print|Braille"),
                    Field("Voicemail messages allowed", False),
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
    footer=(
        Page("Meet the team", "Four doctors and three nurses."),
        Page("When we are closed", "Ring the out-of-hours line."),
    ),
)

MEALS = Site(
    "Ladle & Leaf",
    Look("bar", "for", "list", "button", "Lovely, that's sorted."),
    "Your next box arrives on Tuesday.",
    Deed("Skip next box", "Yes, skip it"),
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
    Page(
        "My plan",
        Form(
            "Update plan",
            Radios("Box size", "2 people", "2 people|3 people|4 people"),
            Field("Diet", "Everything", "Everything|Pescatarian|Vegetarian|Vegan"),
            Field("Include printed recipe cards", True),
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
        ),
    ),
    Page(
        "Account",
        Form(
            "Save changes",
            Field("First name", "Jo"),
            Field("Email", "jo.tan@example.com"),
            Field("Send me recipe inspiration", True),
        ),
        Page("Previous boxes", "You have had 23 boxes."),
        Page("Refer a friend", "You both get 15.00 off."),
    ),
    footer=(
        Page("FAQs", "Changes close five days before delivery."),
        Page("Our farmers", "We buy from 30 growers."),
    ),
)

EMPLOYER = Site(
    "Corvane People Hub",
    Look("side", "table", "table", "input", "Record updated successfully."),
    "Employee 20417. You have 2 requests awaiting your approval.",
    Deed("Clock in"),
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
        ),
    ),
    Page(
        "Policies",
        Page("Code of conduct", "Treat one another with respect.", Deed("Acknowledge")),
        Page("Parental leave", "Twenty weeks at full pay."),
        Page("Travel and expenses", "Go by train where you can."),
    ),
)

HOST = Site(
    "Nimbleport",
    Look("tiles", "wrapped", "table", "button", "Success: your configuration was applied."),
    "All systems are operational.",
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
        "Server",
        Tabs(
            Section(
                "General",
                Form(
                    "Save",
                    Field("PHP version", "8.1", "7.4|8.1|8.3"),
                    Field("Force HTTPS", False),
                    Field("Server label", "web-01"),
                ),
            ),
            Section(
                "Backups",
                "The last backup finished at 02:00.",
                Deed("Back up now"),
                Form("Save schedule", Field("Backup schedule", "Weekly", "Daily|Weekly|Monthly")),
            ),
        ),
        Page("Error log", "No errors in the last day."),
        blurb="Runtime, backups and logs",
    ),
    Page(
        "Billing",
        Form(
            "Save billing",
            Field("Company name", "Kiln Works"),
            Field("VAT number", ""),
            Field("Auto-renew", True),
        ),
        Page("Invoices", "Three invoices, all paid."),
        blurb="Invoices and renewal",
    ),
    Page(
        "Developers",
        "One API token is active.",
        Deed("Regenerate API token", "Regenerate"),
        blurb="API access",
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
        ),
    ),
    footer=(
        Page("Your councillors", "Three councillors serve your ward."),
        Page("Planning applications", "Two are open near you."),
    ),
)

CAR_CLUB = Site(
    "Hopwheel",
    Look("bar", "table", "cards", "input", "Got it, you're up to date."),
    "Hi Tomasz. There are 6 cars within a ten-minute walk.",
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
    Page(
        "Driver",
        Page(
            "Driving preferences",
            Form(
                "Store preferences",
                Radios("Gearbox", "No preference", "No preference|Manual|Automatic"),
                Field("Electric cars only", False),
                Field("Home postcode", "BS5 6QT"),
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
    ),
    Page("Locations", "We have bays in 40 streets."),
    footer=(
        Page("Pricing", "From 6.50 an hour."),
        Page("What to do in an accident", "Stop somewhere safe, and ring us."),
        Page("Member handbook", "Leave a quarter of a tank."),
    ),
)

g, b, s, m, e, h, c, w = map(On, (GYM, BANK, SURGERY, MEALS, EMPLOYER, HOST, COUNCIL, CAR_CLUB))
TASKS = [
    g.switch("Hide me from the leaderboards on {url}", "Show me on leaderboards", False),
    g.switch(
        "I keep forgetting my classes. Get {url} to text me beforehand.",
        "Text me before a class",
        True,
    ),
    g.switch(
        'At {url}, untick "Show me on leaderboards" in my profile', "Show me on leaderboards", False
    ),
    g.option("Switch my gym plan to Off-peak at {url}", "Plan", "Off-peak"),
    g.option(
        "We moved across town, so Northgate is my usual centre from now on. {url}",
        "Usual centre",
        "Northgate",
    ),
    g.text(
        "My emergency contact on {url} needs to be Leila Karim", "Emergency contact", "Leila Karim"
    ),
    g.text(
        "New car! Registration is BK73 WPT, could you update {url}?", "Car registration", "BK73 WPT"
    ),
    g.text('{url} display name "Sana Lifts"', "Display name", "Sana Lifts"),
    g.row("Book me into Yin Yoga at {url}", "Book", "Yin Yoga"),
    g.row("Can't make Pilates after all, cancel it on {url}", "Cancel booking", "Pilates"),
    g.row("Using {url}, cancel my badminton court booking.", "Cancel booking", "Badminton court"),
    g.deed("I've sprained my ankle and need to freeze my membership at {url}", "Freeze membership"),
    g.deed("grab a guest pass for me from {url}", "Get a guest pass"),
    g.go("Pull up the class timetable on {url}", "Timetable"),
    g.go("I'd like to look at my payment history on {url}", "Payment history"),
    b.switch("Disable contactless payments on my card at {url}", "Contactless payments", False),
    b.switch(
        "Off to Lisbon tomorrow, so allow my card to be used abroad: {url}", "Use abroad", True
    ),
    b.switch("Please activate the low balance alert at {url}.", "Low balance alert", True),
    b.option(
        "Quarterly statements are plenty for me. Change that at {url}",
        "Statement frequency",
        "Quarterly",
    ),
    b.option("Raise my daily cash limit to 500 on {url}", "Daily cash limit", "500"),
    b.text("Tell {url} that my occupation is now Head of Science", "Occupation", "Head of Science"),
    b.text(
        "On {url}, replace my daytime telephone with 0113 496 0907.",
        "Daytime telephone",
        "0113 496 0907",
    ),
    b.row("Stop the standing order to the Allotment Society at {url}", "Stop", "Allotment Society"),
    b.row("Remove Hartley Plumbing from my saved payees, {url}", "Delete", "Hartley Plumbing"),
    b.row(
        "the window cleaner has retired, so end his standing order on {url}",
        "Stop",
        "Window cleaner",
    ),
    b.deed("Can't find my wallet!! Freeze my card at {url}", "Freeze card"),
    b.deed("Kindly order me a cheque book via {url}", "Order a cheque book"),
    b.go("Navigate to the interest rates on {url}", "Interest rates"),
    b.go("pending transactions page, {url}", "Pending transactions"),
    b.go("Get me to the fraud advice at {url}", "Fraud advice"),
    s.switch(
        "Opt me out of my data being used for research at {url}", "Use my data for research", False
    ),
    s.switch(
        "It's fine for the surgery to leave voicemail messages. Say so on {url}",
        "Voicemail messages allowed",
        True,
    ),
    s.option(
        "From now on I'll collect my prescriptions from Parade Pharmacy. Please set that on {url}",
        "Pharmacy",
        "Parade Pharmacy",
    ),
    s.option("Choose Welsh as my preferred language at {url}", "Preferred language", "Welsh"),
    s.option(
        "My eyes aren't what they were, so I want letters in large print from {url}",
        "Letter format",
        "Large print",
    ),
    s.text("List Bethan Hughes as my next of kin on {url}", "Next of kin", "Bethan Hughes"),
    s.text("Correct my weight to 79 at {url}", "Weight in kg", "79"),
    s.row("Cancel the asthma review appointment at {url}", "Cancel", "Asthma review"),
    s.row(
        "I'm nearly out of Cetirizine, can you request a repeat on {url}?", "Request", "Cetirizine"
    ),
    s.row("{url} reorder my Omeprazole prescription", "Request", "Omeprazole"),
    s.deed(
        "Put me on the cancellation list for appointments at {url}", "Join the cancellation list"
    ),
    s.deed("Ask for a copy of my health record on {url}", "Request a copy of my record"),
    s.go("Let me see my test results on {url}", "Test results"),
    s.go("Visit {url} and open the vaccinations page", "Vaccinations"),
    s.go("Head to Meet the team on {url}", "Meet the team"),
    m.switch(
        "I don't want printed recipe cards in my box. {url}", "Include printed recipe cards", False
    ),
    m.switch(
        "The ice packs are piling up; ask {url} to start collecting them",
        "Collect my ice packs",
        True,
    ),
    m.switch(
        "unsubscribe from the recipe inspiration emails on {url}",
        "Send me recipe inspiration",
        False,
    ),
    m.option("Have my box delivered on Friday instead, at {url}", "Delivery day", "Friday"),
    m.option("We've gone vegetarian! Update our diet on {url}", "Diet", "Vegetarian"),
    m.option("Bump the box size up to 4 people on {url}", "Box size", "4 people"),
    m.text(
        'Make the note for the driver say "Leave in the porch" on {url}',
        "Note for the driver",
        "Leave in the porch",
    ),
    m.text("Use jo@example.net as my email for {url}", "Email", "jo@example.net"),
    m.row(
        "Nobody here likes leek risotto. Take it out of this week's box at {url}",
        "Remove from box",
        "Leek risotto",
    ),
    m.row("Mark the miso aubergine recipe as a favourite on {url}", "Favourite", "Miso aubergine"),
    m.deed("We're away next week, skip the next box on {url}", "Skip next box"),
    m.deed("Put my subscription at {url} on pause", "Pause subscription"),
    m.deed("I want to close my account with {url}", "Close account"),
    m.go("Open up the FAQs at {url}", "FAQs"),
    m.go("Find the refer a friend page on {url} for me", "Refer a friend"),
    e.switch("Sign me up for dental cover in {url}", "Dental cover", True),
    e.switch(
        "I'd prefer colleagues not to see my birthday on {url}",
        "Show my birthday to colleagues",
        False,
    ),
    e.option("Increase my pension contribution to 8% in {url}", "Contribution", "8%"),
    e.option("{url}: work pattern should read Hybrid", "Work pattern", "Hybrid"),
    e.option("Could you move my pension to the Ethical fund? It's on {url}", "Fund", "Ethical"),
    e.text(
        "My desk extension has changed to 4408. Please record it at {url}", "Desk extension", "4408"
    ),
    e.text("I want to be known as Sasha on {url}", "Known as", "Sasha"),
    e.row("Withdraw my time off request for the dentist at {url}", "Withdraw", "Dentist"),
    e.row("Approve Priya Nair's claim in {url}", "Approve", "Priya Nair"),
    e.row("Marek's taxi claim has no receipt, so turn it down on {url}", "Reject", "Marek Sowa"),
    e.deed("clock me in {url}", "Clock in"),
    e.deed(
        "My landlord needs an employment letter. Request one through {url}",
        "Request an employment letter",
    ),
    e.deed("Acknowledge the code of conduct on {url}", "Acknowledge"),
    e.go("Display my payslips from {url}", "Payslips"),
    e.go("I need the parental leave policy open, it's somewhere on {url}", "Parental leave"),
    h.switch("Force HTTPS on my server at {url}", "Force HTTPS", True),
    h.switch("Make sure auto-renew is off at {url}", "Auto-renew", False),
    h.switch(
        "Going on holiday, switch on the automatic reply for my mail in {url}",
        "Send an automatic reply",
        True,
    ),
    h.option("Upgrade PHP to 8.3 on {url}", "PHP version", "8.3"),
    h.option("Weekly backups aren't enough, I want them daily. {url}", "Backup schedule", "Daily"),
    h.option(
        "Far too much junk lately: put spam protection on Aggressive at {url}",
        "Spam protection",
        "Aggressive",
    ),
    h.text("Enter GB204881736 as our VAT number on {url}", "VAT number", "GB204881736"),
    h.text(
        "We've rebranded, so the company name for billing at {url} is Ember Ceramics",
        "Company name",
        "Ember Ceramics",
    ),
    h.text("Edit the server label on {url} to studio-main", "Server label", "studio-main"),
    h.row("Clear the cache for the Pottery blog site in {url}", "Clear cache", "Pottery blog"),
    h.row("The old-admin mailbox at {url} can be deleted", "Delete", "old-admin"),
    h.deed("Take a backup right now on {url}", "Back up now"),
    h.deed("I think my API token leaked. Regenerate it at {url}", "Regenerate API token"),
    h.go("Jump to the server's error log on {url}", "Error log"),
    h.go("Can I see the invoices page at {url}?", "Invoices"),
    c.switch(
        "I'd like to receive my council tax bills electronically, {url}",
        "Receive bills electronically",
        True,
    ),
    c.switch(
        "We've paved over the garden, so discontinue the garden waste collection at {url}",
        "Garden waste collection",
        False,
    ),
    c.switch("Stop {url} inviting me to consultations.", "Invite me to consultations", False),
    c.option(
        "Spread my council tax instalments over 12 a year on {url}", "Instalments", "12 a year"
    ),
    c.option("With the baby we need the Large bin size. Select it at {url}", "Bin size", "Large"),
    c.option("Passed my viva, so my title on {url} is Dr!", "Title", "Dr"),
    c.text(
        "Following my marriage, please amend my surname to Ashworth at {url}", "Surname", "Ashworth"
    ),
    c.text(
        "evening phone on {url} is wrong, should be 01632 960754", "Evening phone", "01632 960754"
    ),
    c.row("Extend my visitor parking permit via {url}", "Extend", "Visitor permit"),
    c.row("We no longer need the carer permit, hand it back on {url}", "Surrender", "Carer permit"),
    c.row(
        "They've mended the broken street light. Mark that report as resolved at {url}",
        "Mark as resolved",
        "Broken street light",
    ),
    c.deed(
        "The bin lorry never came. Report the missed collection on {url}",
        "Report a missed collection",
    ),
    c.deed("more food caddy liners please, order them from {url}", "Order food caddy liners"),
    c.go("Load the bin collection calendar at {url}", "Collection calendar"),
    c.go("I want to browse the planning applications on {url}", "Planning applications"),
    w.switch("Set up automatic top-up for my wallet on {url}", "Automatic top-up", True),
    w.switch("Only offer me electric cars at {url}", "Electric cars only", True),
    w.option(
        "I can't drive a manual, so set my gearbox preference to Automatic on {url}",
        "Gearbox",
        "Automatic",
    ),
    w.option(
        "Pick the Complete level of cover for my insurance at {url}", "Level of cover", "Complete"
    ),
    w.option("{url} top-up amount to 50", "Top-up amount", "50"),
    w.text("My home postcode is BS3 1JD these days; fix it on {url}", "Home postcode", "BS3 1JD"),
    w.text(
        'Have the reference on my receipts from {url} read "Nowak Joinery"',
        "Reference on receipts",
        "Nowak Joinery",
    ),
    w.row(
        "Flight's been scrapped, call off the airport run on {url}", "Cancel trip", "Airport run"
    ),
    w.row("Add an hour to my Flat move trip at {url}", "Add an hour", "Flat move"),
    w.row(
        "Could {url} email me the receipt for the Seaside day trip?", "Email receipt", "Seaside day"
    ),
    w.deed("Cash in my reward points on {url}", "Redeem reward points"),
    w.deed("My smartcard snapped in half. Get it replaced at {url}", "Replace smartcard"),
    w.go("Point the browser at the member handbook on {url}", "Member handbook"),
    w.go("View pricing at {url}", "Pricing"),
    w.go(
        "just open my driving preferences on {url}, I'll take it from there", "Driving preferences"
    ),
]
