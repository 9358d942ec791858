"""A library, broadband, timesheets, a newspaper, a school's portal and an energy account."""

from ..errands import On
from ..site import Deed, Field, Fold, Form, Look, Page, Radios, Rows, Section, Site, Tabs
from . import more_sites

LIBRARY = Site(
    "Ashcombe Libraries",
    Look("bar", "for", "table", "button", "Thank you. Your record has been updated."),
    "Welcome back, Miriam. You have 3 items on loan and 2 reservations.",
    Page(
        "My account",
        Page(
            "Contact details",
            Form(
                "Save details",
                Field("Email address", "miriam@example.org"),
                Field("Mobile number", "07700 900311"),
                Field("Preferred name", "Miriam"),
                Field("Postcode", "AS4 2LN"),
            ),
            blurb="How we reach you",
        ),
        Page(
            "Notices",
            Form(
                "Save",
                Field("Due date reminders", False, hint="Sent three days ahead"),
                Field("Monthly newsletter", True),
                Radios("Send notices by", "Email", "Email|Text message|Post"),
                Field("Event invitations", False),
                Field("Overdue notices", True),
            ),
            blurb="Reminders and news",
        ),
        Page(
            "Library card",
            "Card ending 4471, valid until next March.",
            Form(
                "Update", Field("Home branch", "Central", "Central|Eastfield|Mill Lane|Harbourside")
            ),
            Deed("Report card lost", "Block my card"),
        ),
        Page(
            "Reading lists",
            Form(
                "Save list options",
                Field("Keep my lists private", True),
                Field("Sort lists by", "Date added", "Date added|Title|Author"),
            ),
            blurb="Titles that you have saved",
        ),
    ),
    Page(
        "Services",
        Page(
            "Loans",
            Rows(
                "Title|Author|Due",
                "The Salt Orchard|P. Anand|4 June",
                "Bees for Beginners|L. Okafor|9 June",
                "Night Trains of Europe|R. Vogel|15 June",
                deeds=(Deed("Renew"),),
            ),
            Page(
                "Borrowing history",
                "You have borrowed 41 items since 2021.",
                Deed("Clear history", "Yes, clear it"),
            ),
        ),
        Page(
            "Reservations",
            Rows(
                "Title|Place in queue",
                "A Map of Small Rivers|2",
                "The Glass Apprentice|7",
                deeds=(Deed("Cancel", "Cancel reservation"),),
            ),
        ),
        Page(
            "Computers",
            "Sessions last an hour.",
            Deed("Book a computer"),
            Deed("Buy printing credit", "Pay 2.00"),
        ),
        Page(
            "Digital library",
            Form("Save formats", Field("Audiobooks", True), Field("Magazines", False)),
        ),
    ),
    Page(
        "Discover",
        Page("What's on", "Rhyme time is on Mondays, and the chess club on Thursdays."),
        Page("New arrivals", "Forty titles came in this week."),
        Page("Local history", "Maps and parish registers."),
    ),
    Page(
        "Information",
        Page("Fees and charges", "Late items cost 15p a day."),
        Page("Branches and opening times", "Central opens from 9 to 7."),
        Page("Volunteering", "Help us to shelve and to teach."),
    ),
    footer=(Page("Accessibility", "All branches are step-free."),),
)

BROADBAND = Site(
    "Fernlink Broadband",
    Look("tiles", "wrapped", "cards", "button", "All set. We've made that change."),
    "Hello Dev. Your connection is working normally.",
    Page(
        "Account",
        Page(
            "Bills & payments",
            "Your next bill is 38.00.",
            Form(
                "Save billing options",
                Field("Paperless billing", False),
                Field("Payment day", "1st", "1st|8th|15th|22nd"),
                Field("Itemised calls", True),
            ),
            Page(
                "Past bills", Rows("Month|Amount", "February|38.00", "March|41.50", "April|38.00")
            ),
            blurb="See what you owe and how you pay",
        ),
        Page(
            "Package",
            "Fibre 150, in contract until October.",
            Section(
                "Your extras",
                Rows(
                    "Extra|Monthly",
                    "Sports pack|12.00",
                    "Static IP|4.00",
                    "Anytime calls|7.00",
                    deeds=(Deed("Remove", "Yes, remove it"),),
                ),
            ),
            blurb="Your plan and extras",
        ),
        Page(
            "Your details",
            Form(
                "Save details", Field("Account holder", "Dev Rao"), Field("Marketing calls", False)
            ),
            blurb="Name and contact choices",
        ),
    ),
    Page(
        "Manage",
        Page(
            "My hub",
            Tabs(
                Section("Status", "Online for 19 days.", Deed("Restart hub", "Restart now")),
                Section(
                    "Wireless",
                    Form(
                        "Apply",
                        Field("Network name", "Fernlink-7F2A"),
                        Field("Guest network", False),
                        Field("Channel", "Automatic", "Automatic|1|6|11"),
                        Field("Status light", True),
                        Field("Band steering", True),
                    ),
                ),
                Section(
                    "Devices",
                    Rows(
                        "Device|Last seen",
                        "Kitchen speaker|now",
                        "Games console|yesterday",
                        "Work laptop|now",
                        deeds=(Deed("Block"),),
                    ),
                ),
            ),
            blurb="Wi-Fi, devices and restarts",
        ),
        Page(
            "Family safety",
            Form("Save filter", Radios("Content filter", "Off", "Off|Light|Moderate|Strict")),
            blurb="Parental controls",
        ),
        Page(
            "Home phone",
            Form("Save calling features", Field("Voicemail", True), Field("Caller display", False)),
            Deed("Reset voicemail PIN"),
            blurb="Calling features",
        ),
    ),
    Page(
        "More",
        Page(
            "Help",
            Deed("Run a line test"),
            Page("Service status", "No faults are known in your area."),
            Page("Moving home", "Give us two weeks' notice."),
            blurb="Faults and questions",
        ),
        Page(
            "Rewards",
            "Cinema tickets for less.",
            Deed("Claim this month's reward"),
            blurb="Treats for customers",
        ),
    ),
    footer=(
        Page("Terms", "The minimum term is 18 months."),
        Page("Complaints", "Write to our customer team."),
    ),
)

TIMESHEETS = Site(
    "Tallyhour",
    Look("side", "table", "list", "input", "Changes saved."),
    "This week: 31.5 hours logged.",
    Page(
        "Settings",
        Section(
            "Profile",
            Form(
                "Update profile",
                Field("Job title", "Designer"),
                Field("Hourly rate", "55"),
                Field("Department", "Studio"),
                Field("Weekly capacity", "37"),
            ),
        ),
        Fold(
            "Calendar and time",
            Form(
                "Update calendar",
                Field("Week starts on", "Sunday", "Saturday|Sunday|Monday"),
                Field("Round entries to", "No rounding", "No rounding|6 minutes|15 minutes"),
                Field("Clock", "24-hour", "12-hour|24-hour"),
            ),
        ),
        Fold(
            "Emails",
            Form(
                "Update emails",
                Field("Weekly summary", True),
                Field("Remind me when a timer is left running", False),
                Field("Product news", True),
            ),
        ),
        Page(
            "Security",
            "You are signed in on 3 devices.",
            Deed("Sign out other devices", "Sign them out"),
        ),
    ),
    Page(
        "Workspace",
        Page(
            "This week",
            "Monday to Friday: 31.5 hours.",
            Deed("Submit this week's timesheet"),
            Deed("Copy last week's rows"),
        ),
        Page(
            "Projects",
            Rows(
                "Project|Client|Hours",
                "Harbour rebrand|Quay Trust|64",
                "Annual report|Moss & Co|22",
                "Intranet audit|Pellam|9",
                deeds=(Deed("Archive", "Archive project"), Deed("Duplicate")),
                link="Open",
            ),
        ),
        Page(
            "Team",
            Rows(
                "Person|Role",
                "Ines Duarte|invited",
                "Callum Reid|invited",
                deeds=(Deed("Resend invite"), Deed("Revoke", "Revoke invite")),
            ),
        ),
        Page("Tags", Rows("Tag|Entries", "Meetings|48", "Research|17", deeds=(Deed("Hide"),))),
    ),
    Page(
        "Tools",
        Page(
            "Reports",
            Page("Hours by client", "Quay Trust leads with 64 hours."),
            Page("Utilisation", "78% of hours were billable."),
            Page("Overtime", "None this month."),
        ),
        Page(
            "Integrations",
            Form("Update integrations", Field("Calendar sync", False), Field("Chat status", True)),
        ),
        Page("Import", "Bring entries in from a spreadsheet."),
    ),
)

NEWSPAPER = Site(
    "The Evening Courant",
    Look("side", "wrapped", "cards", "input", "Your choices have been stored."),
    "Subscriber since 2018.",
    Page(
        "Your Courant",
        Page(
            "Saved articles",
            Rows(
                "Article|Section",
                "The last lighthouse keeper|Features",
                "Why rents keep rising|Money",
                "Ten walks by rail|Travel",
                deeds=(Deed("Unsave"),),
            ),
        ),
        Page(
            "Following",
            Rows(
                "Writer|Beat",
                "Hana Brandt|Science",
                "Luis Ferro|Football",
                deeds=(Deed("Unfollow"), Deed("Mute")),
            ),
        ),
        Page(
            "Briefings",
            Form("Keep briefings", Field("Morning briefing", True), Field("Breaking news", False)),
        ),
    ),
    Page(
        "Account",
        Page(
            "Subscription",
            Form("Confirm", Radios("Edition", "Digital", "Digital|Weekend print|Daily print")),
            Deed("Suspend deliveries", "Suspend them"),
            Deed("Claim my free tote bag"),
        ),
        Page(
            "Options",
            Tabs(
                Section(
                    "Reading",
                    Form(
                        "Keep",
                        Field("Text size", "Regular", "Compact|Regular|Huge"),
                        Field("Autoplay videos", True),
                        Field("Dark pages", False),
                        Field("Front page", "National", "National|Regional"),
                    ),
                ),
                Section(
                    "Commenting",
                    Form(
                        "Keep these",
                        Field("Pen name", "reader5512"),
                        Field("Town", "Ludlow"),
                        Field("Notify me of replies", False),
                    ),
                ),
            ),
        ),
        Page("Gift articles", "You have 5 left this month.", Deed("Make a gift link")),
    ),
    Page(
        "Explore",
        Page("Puzzles", Page("Crossword", "Number 9,120."), Page("Sudoku", "Today's is hard.")),
        Page("Corrections", "We put errors right promptly."),
        Page("Obituaries", "Lives remembered."),
        Page("Weather", "Showers, then sun."),
    ),
    footer=(Page("Advertise with us", "Reach 80,000 readers."),),
)

SCHOOL = Site(
    "Birchwood Parent Portal",
    Look("tiles", "for", "table", "button", "The school office has been informed."),
    "You are viewing Elsie, Year 4.",
    Page(
        "Your child",
        Page(
            "Attendance",
            "97% this year.",
            Deed("Report absent today", "Tell the school"),
            blurb="Absence and lateness",
        ),
        Page(
            "Pupil record",
            Form(
                "Amend",
                Field("Collected by", "Dad"),
                Radios("Travels by", "Car", "Car|Bus|Bicycle|Foot"),
            ),
            Fold(
                "Permissions",
                Form(
                    "Amend permissions",
                    Field("Photos on the school website", True),
                    Field("May walk home alone", False),
                    Field("Plasters may be applied", True),
                ),
            ),
            Deed("Ask for a call from the teacher"),
            blurb="What we hold about your child",
        ),
        Page("Homework", "Spellings are due on Friday."),
        Page(
            "Progress",
            "Reading: above the expected level.",
            Deed("Request a printed report"),
            blurb="Reports and targets",
        ),
    ),
    Page(
        "School life",
        Page(
            "Lunches",
            Form(
                "Send",
                Field("Meal type", "Hot meal", "Hot meal|Packed lunch|Halal"),
                Field("Milk at break", False),
                Field("Foods to avoid", "None"),
                Field("Fruit at break", True),
            ),
            Page("Menu", "Friday is fish."),
            blurb="Dinners and dietary needs",
        ),
        Page(
            "Activities",
            Rows(
                "Activity|Day|Cost",
                "Gymnastics|Monday|3.00",
                "Pottery|Tuesday|4.50",
                "Orchestra|Thursday|0.00",
                deeds=(Deed("Enrol"),),
            ),
            blurb="After-school clubs",
        ),
        Page(
            "Outings",
            Rows(
                "Outing|Date",
                "Roman villa|11 June",
                "Planetarium|2 July",
                deeds=(Deed("Give consent"), Deed("Decline", "Decline the place")),
                link="Details",
            ),
            blurb="Visits that need your consent",
        ),
        Page(
            "Uniform shop",
            Rows("Item|Price", "Cardigan|12.00", "PE shirt|6.00", deeds=(Deed("Reserve"),)),
            blurb="New and second-hand",
        ),
    ),
    Page(
        "Office",
        Page(
            "Messages",
            Form(
                "Send choices",
                Field("Weekly bulletin", True),
                Field("Contact first", "Mum", "Mum|Dad"),
            ),
            blurb="How we keep in touch",
        ),
        Page("Staff list", "Mrs Adeyemi teaches Year 4."),
    ),
)

ENERGY = Site(
    "Brightmoor Energy",
    Look("bar", "table", "list", "button", "Thanks, we've updated your account."),
    "You are 84.10 in credit.",
    Page(
        "Account",
        Page(
            "Money",
            Form("Adjust", Field("Monthly Direct Debit", "96")),
            Deed("Refund my credit", "Send the refund"),
        ),
        Page(
            "Tariff",
            Form(
                "Switch",
                Field("Tariff name", "Flexible", "Flexible|Fixed 12|Night Owl"),
                Field("Carbon offsetting", True),
            ),
        ),
        Page(
            "You",
            Form(
                "Save my details",
                Field("Account nickname", "Home"),
                Field("Doorstep password", "marigold"),
                Field("People at home", "2"),
            ),
            Deed("Join the priority register"),
        ),
        Page(
            "Documents",
            "Your annual summary is ready.",
            Form("Set format", Field("Post my statements", False)),
        ),
    ),
    Page(
        "My home",
        Page(
            "Usage",
            "You used 212 kWh last month.",
            Page("Compare with last year", "Down by 6%."),
            Page(
                "Smart meter",
                Form(
                    "Set",
                    Radios("Send readings", "Every day", "Every half hour|Every day|Every month"),
                    Field("High usage warnings", False),
                    Field("Show costs on the display", True),
                ),
            ),
        ),
        Page(
            "Engineer visits",
            Rows(
                "Visit|Date",
                "Boiler service|8 July",
                "Meter exchange|23 July",
                deeds=(Deed("Confirm"), Deed("Call off", "Call off the visit")),
            ),
        ),
        Page("Solar export", "You do not export yet.", Deed("Ask for a survey")),
    ),
    Page(
        "Support",
        Page("Power cuts", "Ring your network operator."),
        Page("Saving tips", "Wash at 30 degrees."),
        Page("Struggling to pay", "Talk to us early."),
    ),
)

a, f, t, n, s, e = map(On, (LIBRARY, BROADBAND, TIMESHEETS, NEWSPAPER, SCHOOL, ENERGY))
TASKS = [
    a.switch(
        "I keep bringing books back late. Get {url} to nudge me beforehand.",
        "Due date reminders",
        True,
    ),
    a.switch(
        "I never read the library's newsletter. Can you stop it? {url}", "Monthly newsletter", False
    ),
    a.option(
        "These days I mostly pop into Mill Lane, so {url} should treat that as my local.",
        "Home branch",
        "Mill Lane",
    ),
    a.option("Have {url} SMS me rather than mailing me.", "Send notices by", "Text message"),
    a.text(
        "Got a new phone: {url} should ring me on 07700 900874 now", "Mobile number", "07700 900874"
    ),
    a.text(
        "Everyone calls me Mim, so make that my preferred name at {url}", "Preferred name", "Mim"
    ),
    a.row("I need a bit longer with the beekeeping book from {url}", "Renew", "Bees for Beginners"),
    a.row(
        "I bought The Glass Apprentice in the end, so {url} can give my spot to someone else",
        "Cancel",
        "The Glass Apprentice",
    ),
    a.deed("I've lost my library card, please report it on {url}", "Report card lost"),
    a.deed("I don't want {url} remembering what I've taken out over the years", "Clear history"),
    a.go("Bring up what {url} makes you pay for being late", "Fees and charges"),
    a.go("Take me to my reservations on {url}", "Reservations"),
    f.switch("Stop {url} sending my bills through the letterbox", "Paperless billing", True),
    f.switch(
        "Visitors are coming and should have their own wifi. Sort that at {url}",
        "Guest network",
        True,
    ),
    f.option(
        "The kids are getting onto all sorts. Lock it down as tightly as {url} allows.",
        "Content filter",
        "Strict",
    ),
    f.option(
        "Wages come late in the month, so {url} should take the money on the 22nd",
        "Payment day",
        "22nd",
    ),
    f.text('Rename my wifi network to "Badger Sett" at {url}', "Network name", "Badger Sett"),
    f.row("We never watch the football, so I'm done paying {url} for it", "Remove", "Sports pack"),
    f.row("Homework time. Kick the Xbox off the internet at {url}", "Block", "Games console"),
    f.row("{url} - get rid of the Static IP extra", "Remove", "Static IP"),
    f.deed("Turn the router off and on again through {url}", "Restart hub"),
    f.deed("internet's crawling, can you run a line test on {url}", "Run a line test"),
    f.go("Show me what {url} charged me in earlier months", "Past bills"),
    f.go("Bring up the page about moving home on {url}", "Moving home"),
    t.switch(
        "{url} sends a recap every seven days and I never open it. Make it stop.",
        "Weekly summary",
        False,
    ),
    t.switch(
        "Have {url} remind me when I leave a timer running",
        "Remind me when a timer is left running",
        True,
    ),
    t.option(
        "In {url} the calendar begins on a Sunday, which is silly. Monday, please.",
        "Week starts on",
        "Monday",
    ),
    t.option(
        "We bill by the quarter hour, so {url} should count my time that way",
        "Round entries to",
        "15 minutes",
    ),
    t.text(
        "Got promoted! {url} should now have me down as Art Director", "Job title", "Art Director"
    ),
    t.text("I charge 62 an hour now, tell {url}", "Hourly rate", "62"),
    t.text("Please put Studio Lead as my job title at {url}.", "Job title", "Studio Lead"),
    t.row(
        "The Moss & Co job is finished, so put it away in {url} without deleting it",
        "Archive",
        "Annual report",
    ),
    t.row(
        "Callum says nothing ever arrived from {url}. Try him again.",
        "Resend invite",
        "Callum Reid",
    ),
    t.deed("Hand in my hours on {url}", "Submit this week's timesheet"),
    t.deed(
        "I left {url} logged in on a hotel computer. Boot out everything but this one.",
        "Sign out other devices",
    ),
    t.go("Go to the utilisation report in {url}", "Utilisation"),
    n.switch("Clips start by themselves on {url} and it drives me mad", "Autoplay videos", False),
    n.switch(
        "Let me know when somebody answers what I've posted on {url}", "Notify me of replies", True
    ),
    n.option(
        "I'd like a real paper from {url}, but just on Saturdays and Sundays",
        "Edition",
        "Weekend print",
    ),
    n.option("I'm squinting at {url}. Make the letters as big as they go.", "Text size", "Huge"),
    n.text("My comments on {url} should be signed Old Heron", "Pen name", "Old Heron"),
    n.text("{url} still shows my town as Ludlow, but it's Hereford", "Town", "Hereford"),
    n.row(
        "I've had enough of the football man, stop following him on {url}", "Unfollow", "Luis Ferro"
    ),
    n.row(
        "I've read the lighthouse piece, so take it off my bookmarks at {url}",
        "Unsave",
        "The last lighthouse keeper",
    ),
    n.deed("We're abroad for a while, so hold the paper at {url}", "Suspend deliveries"),
    n.deed(
        "Apparently there's a free tote bag going on {url}. Claim it!", "Claim my free tote bag"
    ),
    n.go("I fancy doing the crossword on {url}", "Crossword"),
    n.go("Call up the corrections page of {url}", "Corrections"),
    s.switch("Elsie would like milk at break, tick that on {url}", "Milk at break", True),
    s.switch(
        "We don't want pictures of Elsie put online. Tell {url}",
        "Photos on the school website",
        False,
    ),
    s.option("She's bringing sandwiches from now on, let {url} know", "Meal type", "Packed lunch"),
    s.option(
        "We've stopped driving Elsie in, she takes the bus. Note it on {url}", "Travels by", "Bus"
    ),
    s.text("Elsie mustn't eat sesame, put that down on {url}", "Foods to avoid", "sesame"),
    s.text("Grandpa Joe does the pick-up from now on, update {url}", "Collected by", "Grandpa Joe"),
    s.row("She's desperate to do the clay club, get her a place at {url}", "Enrol", "Pottery"),
    s.row(
        "Yes, she may go on the Planetarium trip. Say so on {url}", "Give consent", "Planetarium"
    ),
    s.deed(
        "Elsie has a temperature and is staying in bed. Let them know at {url}",
        "Report absent today",
    ),
    s.deed("Use {url} to ask the teacher to call me", "Ask for a call from the teacher"),
    s.go("Open the page on {url} with what they're serving for dinner", "Menu"),
    s.go("homework page at {url}", "Homework"),
    e.switch(
        "Have {url} tip me off when we're burning through more than normal",
        "High usage warnings",
        True,
    ),
    e.switch("Deactivate carbon offsetting at {url}", "Carbon offsetting", False),
    e.option(
        "We charge the car after midnight, so get us onto Night Owl at {url}",
        "Tariff name",
        "Night Owl",
    ),
    e.option(
        "Let {url} hear from my meter every thirty minutes", "Send readings", "Every half hour"
    ),
    e.text(
        "{url} takes too much from my bank each month. Make it 80.", "Monthly Direct Debit", "80"
    ),
    e.text(
        "Give my account at {url} the nickname Seaview Flat", "Account nickname", "Seaview Flat"
    ),
    e.row("Confirm the boiler service visit on {url}", "Confirm", "Boiler service"),
    e.row(
        "Nobody will be in on 23 July, so tell {url} not to send anyone that day",
        "Call off",
        "Meter exchange",
    ),
    e.deed("{url} is sitting on money I've overpaid and I want it back", "Refund my credit"),
    e.deed("Add me to the priority register at {url}", "Join the priority register"),
    e.go("Lights are out all down the street! Open the right page on {url}", "Power cuts"),
    e.go(
        "Show me whether I'm using more than twelve months ago on {url}", "Compare with last year"
    ),
    *more_sites.TASKS,
]
