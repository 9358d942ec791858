"""A vet, a car club, a grocer, a credit union, a web host, a letting agent and a ferry line."""

from ..errands import On
from ..site import Deed, Field, Fold, Form, Look, Page, Radios, Rows, Section, Site, Tabs

VET = Site(
    "Thistledown Vets",
    Look("tiles", "table", "cards", "input", "Reception has your changes."),
    "Hello Noor. Biscuit and Mango are registered with us.",
    Page(
        "Your animals",
        Page(
            "Biscuit",
            "Spaniel, 6 years old.",
            Form(
                "Update Biscuit",
                Field("Weight in kg", "14"),
                Field("Microchip number", "985112"),
                Field("Nervous of other dogs", False),
                Radios("Worming treatment", "Tablet", "Tablet|Liquid|Spot-on"),
            ),
            blurb="Your dog's record",
        ),
        Page(
            "Mango",
            "Tabby cat, 11 years old.",
            Deed("Report missing", "Alert local shelters"),
            blurb="Your cat's record",
        ),
        Page(
            "Prescriptions",
            Rows(
                "Medicine|For|Last issued",
                "Ear drops|Biscuit|3 May",
                "Thyroid tablets|Mango|19 April",
                "Joint supplement|Biscuit|2 March",
                deeds=(Deed("Reorder"),),
            ),
            blurb="Repeat medication",
        ),
        Page(
            "Appointments",
            Rows(
                "Appointment|Date",
                "Dental clean|12 June",
                "Annual booster|27 June",
                "Nail trim|4 July",
                deeds=(Deed("Confirm"), Deed("Cancel", "Cancel appointment")),
            ),
            blurb="What is booked",
        ),
    ),
    Page(
        "Owner",
        Page(
            "About you",
            Form(
                "Store details",
                Field("Daytime phone", "01632 960114"),
                Field("Emergency contact", "Sami Haddad"),
                Field("Usual surgery", "Market Street", "Market Street|Riverside|Upper Cray"),
                Field("Preferred vet", "Anyone", "Anyone|Dr Lindqvist|Dr Obi"),
            ),
            Fold(
                "Keeping in touch",
                Form(
                    "Store choices",
                    Field("Vaccination reminders", False),
                    Field("Offers from the shop", True),
                    Field("Feedback surveys", True),
                ),
            ),
            blurb="Contact details and preferences",
        ),
        Page(
            "Insurance",
            Form("Store policy", Field("Policy number", "PX-20417"), Field("Claim directly", True)),
            Deed("Send clinical history to insurer"),
            blurb="Policy and claims",
        ),
        Page(
            "Health plan",
            "You pay 19.00 a month.",
            Deed("Leave the plan", "Yes, leave"),
            Deed("Email my plan summary"),
            blurb="Routine care, paid monthly",
        ),
    ),
    Page(
        "Advice",
        Page("Out of hours", "At night, ring the duty vet."),
        Page("Poisonous foods and plants", "Chocolate, grapes and lilies."),
        Page("Price list", "A consultation is 42.00."),
        Page("Travelling abroad", "Allow a month for a certificate."),
    ),
    footer=(Page("Careers", "We need a nurse."),),
)

CAR_CLUB = Site(
    "Kerbside Wheels",
    Look("bar", "wrapped", "list", "input", "Done. You're good to go."),
    "Hi Tomasz. Your next booking is on Friday.",
    Page(
        "Driving",
        Page(
            "Bookings",
            Rows(
                "Vehicle|Day|Bay",
                "Cargo van|Friday|Albion Road",
                "Electric hatchback|Sunday|Station Yard",
                "Seven-seater|Wednesday|Park Row",
                deeds=(Deed("Extend by an hour"), Deed("Cancel", "Cancel booking")),
                link="Manage",
            ),
        ),
        Page(
            "Last trip",
            "You drove 23 miles on Monday.",
            Deed("Report lost property"),
            Deed("Dispute the charge", "Open a dispute"),
            Deed("Email the receipt"),
        ),
        Page(
            "Search defaults",
            Form(
                "Keep defaults",
                Radios("Gearbox", "Any", "Any|Manual|Automatic"),
                Field("Electric only", False),
                Field("Pet-friendly cars", False),
                Field("Distance units", "Kilometres", "Kilometres|Miles"),
                Field("Home postcode", "BR2 7QD"),
            ),
        ),
    ),
    Page(
        "Membership",
        Page(
            "Plan and cover",
            Form(
                "Change plan",
                Field("Plan", "Occasional", "Occasional|Regular|Business"),
                Radios("Damage excess", "750", "0|250|750"),
                Field("Renew automatically", True),
            ),
        ),
        Page(
            "Profile",
            Tabs(
                Section(
                    "Licence",
                    Form(
                        "Save licence",
                        Field("Surname", "Wrona"),
                        Field("Licence number", "WRONA804"),
                        Field("Penalty points", "0"),
                    ),
                ),
                Section(
                    "Alerts",
                    Form(
                        "Save alerts",
                        Field("Text before a booking ends", False),
                        Field("New bays nearby", True),
                        Field("Partner offers", False),
                    ),
                ),
                Section(
                    "Key card",
                    "Card 3318 opens every car.",
                    Deed("Order a replacement", "Post me a card"),
                ),
            ),
        ),
        Page(
            "Named drivers",
            Rows(
                "Driver|Relation",
                "Agata Wrona|Sister",
                "Ben Tully|Flatmate",
                deeds=(Deed("Remove", "Remove driver"),),
            ),
        ),
    ),
    Page(
        "Help",
        Page("Breakdowns", "Pull over and ring us."),
        Page("Refuelling", "The fuel card is in the glovebox."),
        Page("Fines and tolls", "We pass them on, with a 15.00 fee."),
        Page("Refer a friend", "You each get 20.00."),
    ),
    footer=(Page("Member agreement", "No smoking in the cars."),),
)

GROCER = Site(
    "Muddy Crate",
    Look("side", "for", "cards", "button", "Lovely, that's noted."),
    "Your next box comes on Tuesday.",
    Page(
        "My box",
        Page(
            "Contents",
            Form(
                "Save box",
                Radios("Box size", "Medium", "Small|Medium|Large"),
                Field("Never send", "Nothing"),
                Field("Include fruit", False),
                Field("Recipe cards", True),
                Field("Allow substitutions", True),
            ),
        ),
        Page(
            "Regular add-ons",
            Rows(
                "Product|Price",
                "Sourdough loaf|4.20",
                "Half a dozen eggs|2.60",
                "Oat milk|1.90",
                "Mature cheddar|4.80",
                deeds=(Deed("Double up"), Deed("Remove")),
            ),
        ),
        Page(
            "Deliveries",
            Deed("Skip the next box", "Skip it"),
            Section(
                "Schedule",
                Form(
                    "Save schedule",
                    Field("Delivery day", "Tuesday", "Tuesday|Thursday|Saturday"),
                    Field("Frequency", "Weekly", "Weekly|Fortnightly|Monthly"),
                ),
            ),
            Fold(
                "For the driver",
                Form(
                    "Save instructions",
                    Field("Safe place", "Porch"),
                    Field("Gate code", "1066"),
                    Field("Ring the doorbell", True),
                ),
            ),
            Deed("Collect my empty crates"),
        ),
    ),
    Page(
        "Account",
        Page(
            "Payments",
            "You have 320 points.",
            Deed("Spend my points", "Take 3.20 off"),
            Form("Save giving", Field("Food bank donation", "1"), Field("Email receipts", True)),
            Page("Order history", "Twelve boxes so far this year."),
        ),
        Page(
            "Favourite recipes",
            Rows(
                "Recipe|Minutes",
                "Leek and potato soup|35",
                "Beetroot brownies|50",
                "Squash curry|40",
                deeds=(Deed("Email to me"), Deed("Forget")),
            ),
        ),
        Page("Leaving us", Deed("Close my account", "Close it for good")),
    ),
    Page(
        "The farm",
        Page("Our growers", "Nine farms within forty miles."),
        Page("In season", "Asparagus and radishes."),
        Page("Storage tips", "Keep carrots cold and tomatoes out."),
        Page("Open days", "Visit on the first Sunday of the month."),
    ),
    footer=(Page("Wholesale", "We supply cafes."),),
)

CREDIT_UNION = Site(
    "Wexcombe Credit Union",
    Look("bar", "for", "list", "input", "Your instruction has been accepted."),
    "Good morning, Mr Achebe. Your balance is 1,284.60.",
    Page(
        "Banking",
        Page(
            "Debit card",
            Tabs(
                Section(
                    "Controls",
                    Form(
                        "Apply controls",
                        Field("Use abroad", False),
                        Field("Contactless", True),
                        Field("Block gambling", False),
                        Field("Daily cash limit", "300"),
                    ),
                ),
                Section(
                    "Problems",
                    Deed("Send a PIN reminder"),
                    Deed("Replace damaged card", "Order the card"),
                ),
            ),
        ),
        Page(
            "Standing orders",
            Rows(
                "Payee|Reference|Amount",
                "Oakley Lettings|Rent|720.00",
                "Clara Voss|Piano lessons|60.00",
                "Hillside Allotments|Plot 9|8.00",
                deeds=(Deed("Skip next payment"), Deed("Stop", "Stop this order")),
                link="View",
            ),
        ),
        Page(
            "Savings pots",
            Rows(
                "Pot|Balance",
                "Christmas|210.00",
                "Rainy day|940.00",
                "New car|1,500.00",
                deeds=(Deed("Lock"), Deed("Empty", "Move the money out")),
            ),
            Form(
                "Apply saving",
                Field("Round up purchases", False),
                Field("Pay dividend to", "Savings", "Savings|Current account|Charity"),
            ),
        ),
    ),
    Page(
        "Member centre",
        Page(
            "Personal details",
            Form(
                "Submit details",
                Field("Employer", "Dunmore Foods"),
                Field("Annual income", "29000"),
                Field("Housing status", "Tenant", "Tenant|Homeowner|Living with parents"),
            ),
        ),
        Page(
            "Correspondence",
            Form(
                "Submit choices",
                Radios("Letter format", "Standard", "Standard|Large print|Braille|Audio"),
                Field("Statement frequency", "Monthly", "Monthly|Quarterly|Yearly"),
                Field("Low balance alert", True),
                Field("Loan offers", True),
            ),
        ),
        Page(
            "Requests",
            Deed("Order a cheque book"),
            Deed("Request proof of address"),
            Deed("Request an interest certificate"),
        ),
    ),
    Page(
        "Guidance",
        Page(
            "Borrowing",
            Page("Loan calculator", "1,000 over a year is 89.00 a month."),
            Page("Eligibility", "Three months of membership."),
        ),
        Page("Spotting scams", "We never ask for your PIN."),
        Page("Bereavement", "We help to settle a member's affairs."),
        Page("Interest rates", "Savings earn 3.1%."),
    ),
    footer=(Page("Annual meeting", "It is held in March."),),
)

WEB_HOST = Site(
    "Pagoda Stack",
    Look("side", "table", "table", "button", "Configuration applied."),
    "All services are running. Disk: 6.2 of 10 GB.",
    Page(
        "Hosting",
        Page(
            "Website",
            Form(
                "Apply",
                Field("Site title", "Untitled site"),
                Field("Maintenance mode", False),
                Field("Force HTTPS", True),
                Field("Hide from search engines", True),
            ),
            Fold(
                "Advanced",
                Form(
                    "Apply advanced",
                    Field("PHP version", "8.1", "8.1|8.2|8.3"),
                    Radios("Server region", "London", "London|Virginia|Singapore|Sydney"),
                    Field("Upload limit in MB", "16"),
                ),
            ),
            Deed("Purge cache"),
        ),
        Page(
            "Domains",
            Rows(
                "Domain|Expires",
                "kilnandclay.example|August",
                "rosaweds.example|November",
                "oldportfolio.example|January",
                deeds=(Deed("Renew"), Deed("Release", "Release domain")),
                link="Manage",
            ),
        ),
        Page(
            "Backups",
            Form("Apply schedule", Field("Backup schedule", "Weekly", "Daily|Weekly|Monthly")),
            Deed("Back up now"),
            Deed("Restore latest backup", "Overwrite the site"),
        ),
    ),
    Page(
        "Email",
        Page(
            "Mailboxes",
            Rows(
                "Mailbox|Used",
                "orders|1.1 GB",
                "press|40 MB",
                "intern|310 MB",
                deeds=(Deed("Reset password"), Deed("Delete", "Delete mailbox")),
            ),
        ),
        Page(
            "Mail rules",
            Form(
                "Apply rules",
                Field("Forward copies to", "rosa@example.org"),
                Field("Auto-reply", False),
                Radios("Spam filter", "Normal", "Lenient|Normal|Aggressive"),
            ),
        ),
    ),
    Page(
        "Admin",
        Page(
            "Billing",
            Form(
                "Apply billing",
                Field("Company name", "Kiln and Clay"),
                Field("VAT number", "GB 111 2222 33"),
                Field("Billing cycle", "Monthly", "Monthly|Yearly"),
            ),
            Page("Invoices", "The last one was 9.00."),
        ),
        Page(
            "Access",
            Form("Apply access", Field("Two-step sign-in", False), Field("SSH access", True)),
            Deed("Regenerate API key", "Regenerate"),
        ),
        Page(
            "Insights",
            Page("Visitor statistics", "2,140 this month."),
            Page("Error log", "Three warnings today."),
            Page("Uptime", "99.98% this year."),
        ),
    ),
    footer=(Page("Acceptable use", "No bulk mail."),),
)

LETTINGS = Site(
    "Garrow & Finch Tenants",
    Look("tiles", "wrapped", "table", "input", "Your property manager has been notified."),
    "Flat 4, Tanner's Court. Your rent is up to date.",
    Page(
        "My flat",
        Page(
            "Repairs",
            Rows(
                "Job|Reported",
                "Dripping tap|2 May",
                "Broken oven|9 May",
                "Mould in bedroom|14 May",
                deeds=(Deed("Chase"), Deed("Mark as fixed")),
            ),
            Section(
                "Contractor access",
                Form(
                    "Send access details",
                    Field("May enter when I am out", False),
                    Radios(
                        "Best time to call round",
                        "Any time",
                        "Any time|Mornings|Afternoons|Evenings",
                    ),
                    Field("Alarm code", "2580"),
                ),
            ),
            blurb="Open jobs and visits",
        ),
        Page(
            "Parking and keys",
            Form(
                "Send vehicle",
                Field("Vehicle registration", "LM19 TRX"),
                Field("Bike store place", False),
            ),
            Deed("Order a spare fob", "Pay 12.00"),
            Deed("Request a visitor permit"),
            blurb="Permits and fobs",
        ),
        Page(
            "Shared spaces",
            Rows(
                "Space|Next free",
                "Roof terrace|Saturday",
                "Guest bedroom|Friday",
                "Study room|Today",
                deeds=(Deed("Book"),),
            ),
            blurb="Rooms that you can reserve",
        ),
    ),
    Page(
        "Tenancy",
        Page(
            "Rent",
            Form(
                "Send rent choices",
                Field("Payment method", "Bank transfer", "Bank transfer|Direct Debit|Card"),
                Field("Report rent to credit agencies", False),
            ),
            Page("Statement", "Twelve payments of 940.00."),
            blurb="How you pay",
        ),
        Page(
            "Agreement",
            "Your term ends on 30 September.",
            Form(
                "Send preference",
                Field("Renewal length", "Undecided", "Undecided|6 months|12 months|24 months"),
            ),
            Deed("Give notice", "End my tenancy"),
            Deed("Ask to keep a pet"),
            Deed("Request a reference"),
            blurb="Renewing, leaving and permissions",
        ),
        Page(
            "Household",
            Form(
                "Send household",
                Field("Name on the buzzer", "Okoro"),
                Field("Next of kin", "Ada Okoro"),
                Field("Parcel notifications", False),
                Field("Residents' social emails", True),
            ),
            blurb="Who lives here, and messages",
        ),
    ),
    Page(
        "Building",
        Page("Bins and recycling", "Collections are on Wednesdays."),
        Page("Fire safety", "Do not use the lift."),
        Page("Deposit protection", "Your deposit is held in an approved scheme."),
        Page("House rules", "Quiet after eleven."),
    ),
    footer=(Page("Contact the office", "Weekdays from 9 to 5."),),
)

FERRY = Site(
    "Skerry Sound Ferries",
    Look("bar", "table", "cards", "button", "Your travel account is up to date."),
    "Welcome aboard, Ailsa. You have 3 crossings booked.",
    Page(
        "Trips",
        Page(
            "Crossings",
            Rows(
                "Destination|Date",
                "Port Ennis|6 June",
                "Holm Island|21 July",
                "Carrick Bay|30 August",
                deeds=(Deed("Check in"), Deed("Refund", "Give up the ticket")),
            ),
        ),
        Page(
            "On board",
            Form(
                "Save comforts",
                Radios("Seating", "Main lounge", "Main lounge|Quiet lounge|Family area|Open deck"),
                Field("Meal", "Standard", "Standard|Vegetarian|Vegan|Gluten-free"),
                Field("Wheelchair assistance", False),
                Field("Priority boarding", True),
            ),
        ),
        Page(
            "Past journeys",
            "Your last sailing was 95 minutes late.",
            Deed("Claim delay compensation", "Send the claim"),
            Deed("Email a VAT receipt"),
        ),
    ),
    Page(
        "Travel account",
        Page(
            "Traveller",
            Tabs(
                Section(
                    "Identity",
                    Form(
                        "Save identity",
                        Field("Full name", "Ailsa Munro"),
                        Field("Passport number", "50411872"),
                        Field("Language", "English", "English|Gaelic|French|German"),
                    ),
                ),
                Section(
                    "Vehicle",
                    Form(
                        "Save vehicle",
                        Field("Vehicle type", "Car", "Car|Motorcycle|Motorhome|Van"),
                        Field("Height in metres", "1.5"),
                        Field("Towing a trailer", False),
                    ),
                ),
                Section(
                    "Messages",
                    Form(
                        "Save messages",
                        Field("Disruption texts", False),
                        Field("Fare sales", True),
                        Field("Phone for texts", "07700 900452"),
                    ),
                ),
            ),
        ),
        Page(
            "Companions",
            Rows(
                "Name|Fare",
                "Morag Munro|Senior",
                "Finlay Munro|Child",
                "Euan Baird|Adult",
                deeds=(Deed("Remove", "Remove companion"),),
                link="Details",
            ),
        ),
        Page(
            "Wallet",
            "A card ending 8820 is stored. Your season pass ends in June.",
            Deed("Forget my card", "Forget it"),
            Deed("Renew season pass", "Pay 180.00"),
        ),
    ),
    Page(
        "Plan",
        Page("Timetables", "The first sailing is at 06:40."),
        Page("Luggage allowance", "Two bags each."),
        Page("Pets", "Dogs may stay on the outer deck."),
        Page(
            "Terminals",
            Page("Car parks", "Long stay is 6.00 a day."),
            Page("Bus connections", "The 14 meets each boat."),
        ),
    ),
    footer=(Page("Conditions of carriage", "Sailings depend on the weather."),),
)

v, c, g, u, w, t, f = map(On, (VET, CAR_CLUB, GROCER, CREDIT_UNION, WEB_HOST, LETTINGS, FERRY))
TASKS = [
    v.switch(
        "I always forget when their jabs are due. Can {url} give me a heads-up?",
        "Vaccination reminders",
        True,
    ),
    v.switch(
        "{url} asks me to rate them after every single visit. Enough!", "Feedback surveys", False
    ),
    v.switch("Mark Biscuit as nervous of other dogs on {url}", "Nervous of other dogs", True),
    v.option(
        "We've moved and Riverside is closest now, so that's where we'll go. Tell {url}",
        "Usual surgery",
        "Riverside",
    ),
    v.option(
        "Biscuit spits out pills. Ask {url} for the wormer you dab on his neck",
        "Worming treatment",
        "Spot-on",
    ),
    v.option("set my preferred vet to Dr Obi at {url}", "Preferred vet", "Dr Obi"),
    v.text("The dog was 16 kilos on the scales this morning, let {url} know", "Weight in kg", "16"),
    v.text(
        "If something happens and {url} can't reach me, they should try Leila Karim",
        "Emergency contact",
        "Leila Karim",
    ),
    v.text(
        "My new policy number is QT-88310, please put it in at {url}", "Policy number", "QT-88310"
    ),
    v.row(
        "We're nearly out of the cat's pills, get some more from {url}",
        "Reorder",
        "Thyroid tablets",
    ),
    v.row("I clipped his claws myself, so {url} can free up that slot", "Cancel", "Nail trim"),
    v.row("Confirm the dental clean on {url}", "Confirm", "Dental clean"),
    v.deed("The cat hasn't come home for three days. Raise the alarm on {url}", "Report missing"),
    v.deed(
        "I'm done paying {url} every month for routine care, get me out of it", "Leave the plan"
    ),
    v.deed(
        "Have {url} send the clinical history to my insurer", "Send clinical history to insurer"
    ),
    v.go("Show me what {url} says to do if a pet is taken ill at 3am", "Out of hours"),
    v.go("Are daffodils dangerous for cats? Find the page on {url}", "Poisonous foods and plants"),
    v.go("open the price list at {url}", "Price list"),
    c.switch(
        "The dog comes everywhere with me, so {url} should only suggest ones he's allowed in",
        "Pet-friendly cars",
        True,
    ),
    c.switch(
        "I keep losing track of time and returning the car late. Get {url} to warn me.",
        "Text before a booking ends",
        True,
    ),
    c.switch("Don't let my {url} membership renew automatically", "Renew automatically", False),
    c.option(
        "I can't work a clutch, so {url} should only show cars I can drive", "Gearbox", "Automatic"
    ),
    c.option(
        "If I dent one of their cars I want to owe nothing at all. Set that up on {url}",
        "Damage excess",
        "0",
    ),
    c.option("Switch {url} to miles please", "Distance units", "Miles"),
    c.text(
        "Got caught speeding and there's 3 on my licence now. Own up to {url}",
        "Penalty points",
        "3",
    ),
    c.text(
        "I've moved to SE13 5HB, so {url} should look for cars round there",
        "Home postcode",
        "SE13 5HB",
    ),
    c.text("Change my surname on {url} to Wrona-Bell", "Surname", "Wrona-Bell"),
    c.row(
        "Friday's going to take sixty minutes more than I thought, sort it with {url}",
        "Extend by an hour",
        "Cargo van",
    ),
    c.row(
        "My flatmate has moved out and shouldn't be on my {url} account any more",
        "Remove",
        "Ben Tully",
    ),
    c.row("Cancel the seven-seater at {url}", "Cancel", "Seven-seater"),
    c.deed(
        "I think my sunglasses are still in the car from Monday. Tell {url}", "Report lost property"
    ),
    c.deed(
        "The card that unlocks the cars has snapped in half, get me another from {url}",
        "Order a replacement",
    ),
    c.deed("{url}: email me the receipt for my last trip", "Email the receipt"),
    c.go("Tank's nearly empty. Pull up how paying for petrol works on {url}", "Refuelling"),
    c.go("The engine has died on me! Where's the page for that on {url}", "Breakdowns"),
    c.go("Take me to refer a friend on {url}", "Refer a friend"),
    g.switch(
        "The driver from {url} wakes the baby every time. Ask them to just leave it quietly.",
        "Ring the doorbell",
        False,
    ),
    g.switch(
        "When {url} runs out of something I'd rather go without than get something else",
        "Allow substitutions",
        False,
    ),
    g.switch("No more recipe cards from {url}, thanks", "Recipe cards", False),
    g.option(
        "It's only me at home now and half the veg rots. Get {url} to pack less in each one.",
        "Box size",
        "Small",
    ),
    g.option("Have {url} come every other week", "Frequency", "Fortnightly"),
    g.option("Move my delivery day to Thursday on {url}", "Delivery day", "Thursday"),
    g.text("Nobody here can stand fennel, make sure {url} leaves it out", "Never send", "fennel"),
    g.text("If we're out, {url} should put it in the greenhouse", "Safe place", "greenhouse"),
    g.text("the gate code is 4821 now, update {url}", "Gate code", "4821"),
    g.row(
        "I've started baking my own bread so {url} needn't bring any", "Remove", "Sourdough loaf"
    ),
    g.row("Six eggs never last us. Make it twelve at {url}", "Double up", "Half a dozen eggs"),
    g.row("Email me the squash curry recipe from {url}", "Email to me", "Squash curry"),
    g.deed(
        "We're away this coming Tuesday, so nothing from {url} just that once", "Skip the next box"
    ),
    g.deed(
        "Their old containers are piling up in my hall. Ask {url} to take them away.",
        "Collect my empty crates",
    ),
    g.deed("Spend my points on {url}", "Spend my points"),
    g.go(
        "My lettuce wilts in a day. Show me what {url} says about keeping things fresh",
        "Storage tips",
    ),
    g.go("I'd like to read about who produces the veg on {url}", "Our growers"),
    g.go("Bring up my order history at {url}", "Order history"),
    u.switch(
        "Off to Portugal on Friday, make sure my card will work there. {url}", "Use abroad", True
    ),
    u.switch(
        "I'm trying to quit betting. Get {url} to refuse anything I pay to a bookie.",
        "Block gambling",
        True,
    ),
    u.switch("Turn off contactless at {url}", "Contactless", False),
    u.option(
        "My eyes aren't what they were, and the writing in the post from {url} is too tiny",
        "Letter format",
        "Large print",
    ),
    u.option(
        "We've finally bought our own place! {url} still thinks I rent.",
        "Housing status",
        "Homeowner",
    ),
    u.option("I'd like my statements from {url} quarterly", "Statement frequency", "Quarterly"),
    u.text(
        "I need to be able to take 500 out of the ATM in one go, fix that on {url}",
        "Daily cash limit",
        "500",
    ),
    u.text(
        "I work for Halden Logistics these days, let {url} know", "Employer", "Halden Logistics"
    ),
    u.text("Update my annual income to 33500 on {url}", "Annual income", "33500"),
    u.row(
        "My son has given up the piano for good, so {url} shouldn't pay his teacher any more",
        "Stop",
        "Clara Voss",
    ),
    u.row(
        "I keep dipping into the money for December's presents. Put it out of reach on {url}",
        "Lock",
        "Christmas",
    ),
    u.row(
        "Skip the next payment to Hillside Allotments at {url}",
        "Skip next payment",
        "Hillside Allotments",
    ),
    u.deed(
        "I can't remember the four digits for my card. Get {url} to tell me them.",
        "Send a PIN reminder",
    ),
    u.deed(
        "The solicitor wants something official showing where I live, ask {url} for it",
        "Request proof of address",
    ),
    u.deed("order me a cheque book from {url}", "Order a cheque book"),
    u.go(
        "Had a fishy call from someone claiming to be {url}. Open their advice on that.",
        "Spotting scams",
    ),
    u.go(
        "My mother was a member and has passed away. Find me the right page on {url}", "Bereavement"
    ),
    u.go("Open the loan calculator on {url}", "Loan calculator"),
    w.switch(
        "We've launched, so let Google find the site. It's on {url}",
        "Hide from search engines",
        False,
    ),
    w.switch(
        "I'm on holiday from tonight and anyone who writes should get an away message. {url}",
        "Auto-reply",
        True,
    ),
    w.switch("Enable maintenance mode in {url}", "Maintenance mode", True),
    w.option(
        "Most of my customers are in Australia, so have {url} run the site near them",
        "Server region",
        "Sydney",
    ),
    w.option(
        "I'm drowning in junk mail. Make {url} as tough on it as possible.",
        "Spam filter",
        "Aggressive",
    ),
    w.option("bump PHP to 8.3 on {url}", "PHP version", "8.3"),
    w.text(
        "My videos get rejected as too big. Have {url} accept files up to 128 megs.",
        "Upload limit in MB",
        "128",
    ),
    w.text(
        "The business is now Rosa Ceramics Ltd, and {url} should make its bills out to that",
        "Company name",
        "Rosa Ceramics Ltd",
    ),
    w.text('Set the site title to "Pots by Rosa" at {url}', "Site title", "Pots by Rosa"),
    w.row(
        "The wedding is over and we don't need its web address. Give it up on {url}",
        "Release",
        "rosaweds.example",
    ),
    w.row(
        "Our intern has forgotten how to log in to her email, can you sort it on {url}",
        "Reset password",
        "intern",
    ),
    w.row("Renew kilnandclay.example at {url}", "Renew", "kilnandclay.example"),
    w.deed(
        "I've wrecked the site. Put it back to the last saved copy on {url}",
        "Restore latest backup",
    ),
    w.deed(
        "I'm about to make big changes, so have {url} take a safety copy right away", "Back up now"
    ),
    w.deed("Purge the cache on {url}", "Purge cache"),
    w.go("Show me how many people have been looking at my site on {url}", "Visitor statistics"),
    w.go("My accountant wants the bills from {url}, bring them up", "Invoices"),
    w.go("{url} error log", "Error log"),
    t.switch(
        "The plumber can let himself in while I'm at work. Tell {url}",
        "May enter when I am out",
        True,
    ),
    t.switch(
        "I want {url} to ping me when a package turns up downstairs", "Parcel notifications", True
    ),
    t.switch(
        "Unsubscribe me from the residents' social emails on {url}",
        "Residents' social emails",
        False,
    ),
    t.option(
        "Tell {url} that workmen should come before noon", "Best time to call round", "Mornings"
    ),
    t.option(
        "We'd like to stay on for another two years, let {url} know", "Renewal length", "24 months"
    ),
    t.option("Change my payment method to Direct Debit at {url}", "Payment method", "Direct Debit"),
    t.text(
        "New car! The plate is YD73 KPN, so tell {url} before I get clamped",
        "Vehicle registration",
        "YD73 KPN",
    ),
    t.text(
        "Couriers can't find us on the intercom. Get {url} to label it Okoro-Hale",
        "Name on the buzzer",
        "Okoro-Hale",
    ),
    t.text("Put Chidi Okoro as my next of kin on {url}", "Next of kin", "Chidi Okoro"),
    t.row(
        "Weeks on and I still can't cook a thing. Give {url} a prod about it.",
        "Chase",
        "Broken oven",
    ),
    t.row(
        "Mum's visiting and needs somewhere to sleep, grab that for her on {url}",
        "Book",
        "Guest bedroom",
    ),
    t.row("Mark the dripping tap as fixed on {url}", "Mark as fixed", "Dripping tap"),
    t.deed("We're moving out. Make it official on {url}", "Give notice"),
    t.deed("We'd love to get a kitten, see if {url} will let us", "Ask to keep a pet"),
    t.deed("Order a spare fob through {url}", "Order a spare fob"),
    t.go("Which day does the rubbish go out? Open that on {url}", "Bins and recycling"),
    t.go(
        "Show me where {url} explains who holds the security money I paid up front",
        "Deposit protection",
    ),
    t.go("Go to the house rules on {url}", "House rules"),
    f.switch(
        "I want {url} to message my phone if a boat is cancelled or running late",
        "Disruption texts",
        True,
    ),
    f.switch("We'll have the caravan hitched on from now on, tell {url}", "Towing a trailer", True),
    f.switch("Take priority boarding off at {url}", "Priority boarding", False),
    f.option(
        "I've been diagnosed coeliac, so {url} needs to feed me accordingly", "Meal", "Gluten-free"
    ),
    f.option(
        "I feel sick indoors on boats. Have {url} put me out in the fresh air.",
        "Seating",
        "Open deck",
    ),
    f.option("Set my vehicle type to motorhome on {url}", "Vehicle type", "Motorhome"),
    f.text(
        "With the roof box on, the car stands 2.1 tall. {url} needs to know.",
        "Height in metres",
        "2.1",
    ),
    f.text("I got married and I'm Ailsa Drummond now, update {url}", "Full name", "Ailsa Drummond"),
    f.text("new passport number for {url}: 61930245", "Passport number", "61930245"),
    f.row("The July trip is off. Get my money back from {url}", "Refund", "Holm Island"),
    f.row(
        "Euan and I have split up, so he won't be travelling with me again. {url}",
        "Remove",
        "Euan Baird",
    ),
    f.row("Check me in for Port Ennis on {url}", "Check in", "Port Ennis"),
    f.deed(
        "We got in an hour and a half late last time and {url} owes me something for it",
        "Claim delay compensation",
    ),
    f.deed("I don't like {url} holding on to my Visa details", "Forget my card"),
    f.deed("Please renew my season pass at {url}", "Renew season pass"),
    f.go("How many suitcases can I bring? Pull that up on {url}", "Luggage allowance"),
    f.go("Show me when the boats leave on {url}", "Timetables"),
    f.go("Open the bus connections page of {url}", "Bus connections"),
]
