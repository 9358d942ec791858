"""A library, broadband, timesheets, a newspaper, a school's portal and an energy account."""

from ..errands import On
from ..site import Deed, Field, Fold, Form, Look, Page, Radios, Rows, Section, Site, Tabs

LIBRARY = Site(
    "Ashcombe Libraries",
    Look("bar", "for", "table", "button", "Thank you. Your record has been updated."),
    "Welcome back, Miriam. You have 3 items on loan and 2 reservations.",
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
        "My account",
        Page(
            "Contact details",
            Form(
                "Save details",
                Field("Email address", "miriam@example.org"),
                Field("Mobile number", "07700 900311"),
                Field("Preferred name", "Miriam"),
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
    ),
    Page("What's on", "Rhyme time is on Mondays, and the chess club on Thursdays."),
    footer=(
        Page("Fees and charges", "Late items cost 15p a day."),
        Page("Branches and opening times", "Central opens from 9 to 7."),
        Page("Accessibility", "All branches are step-free."),
    ),
)

BROADBAND = Site(
    "Fernlink Broadband",
    Look("tiles", "wrapped", "cards", "button", "All set. We've made that change."),
    "Hello Dev. Your connection is working normally.",
    Page(
        "Bills & payments",
        "Your next bill is 38.00.",
        Form(
            "Save billing options",
            Field("Paperless billing", False),
            Field("Payment day", "1st", "1st|8th|15th|22nd"),
        ),
        Page("Past bills", Rows("Month|Amount", "February|38.00", "March|41.50", "April|38.00")),
        blurb="See what you owe and how you pay",
    ),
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
        "Family safety",
        Form("Save filter", Radios("Content filter", "Off", "Off|Light|Moderate|Strict")),
        blurb="Parental controls",
    ),
    Page(
        "Help",
        Deed("Run a line test"),
        Page("Service status", "No faults are known in your area."),
        Page("Moving home", "Give us two weeks' notice."),
        blurb="Faults and questions",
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
    Deed("Submit this week's timesheet"),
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
    Page(
        "Reports",
        Page("Hours by client", "Quay Trust leads with 64 hours."),
        Page("Utilisation", "78% of hours were billable."),
        Page("Overtime", "None this month."),
    ),
    Page(
        "Settings",
        Section(
            "Profile",
            Form("Update profile", Field("Job title", "Designer"), Field("Hourly rate", "55")),
        ),
        Fold(
            "Calendar and time",
            Form(
                "Update calendar",
                Field("Week starts on", "Sunday", "Saturday|Sunday|Monday"),
                Field("Round entries to", "No rounding", "No rounding|6 minutes|15 minutes"),
            ),
        ),
        Fold(
            "Emails",
            Form(
                "Update emails",
                Field("Weekly summary", True),
                Field("Remind me when a timer is left running", False),
            ),
        ),
        Page(
            "Security",
            "You are signed in on 3 devices.",
            Deed("Sign out other devices", "Sign them out"),
        ),
    ),
)


NEWSPAPER = Site(
    "The Evening Courant",
    Look("side", "wrapped", "cards", "input", "Your choices have been stored."),
    "Subscriber since 2018.",
    Page(
        "Subscription",
        Form("Confirm", Radios("Edition", "Digital", "Digital|Weekend print|Daily print")),
        Deed("Suspend deliveries", "Suspend them"),
        Deed("Claim my free tote bag"),
    ),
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
        "Options",
        Tabs(
            Section(
                "Reading",
                Form(
                    "Keep",
                    Field("Text size", "Regular", "Compact|Regular|Huge"),
                    Field("Autoplay videos", True),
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
    Page("Puzzles", Page("Crossword", "Number 9,120."), Page("Sudoku", "Today's is hard.")),
    footer=(
        Page("Corrections", "We put errors right promptly."),
        Page("Advertise with us", "Reach 80,000 readers."),
    ),
)

SCHOOL = Site(
    "Birchwood Parent Portal",
    Look("tiles", "for", "table", "button", "The school office has been informed."),
    "You are viewing Elsie, Year 4.",
    Page(
        "Lunches",
        Form(
            "Send",
            Field("Meal type", "Hot meal", "Hot meal|Packed lunch|Halal"),
            Field("Milk at break", False),
            Field("Foods to avoid", "None"),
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
            ),
        ),
        Deed("Ask for a call from the teacher"),
        blurb="What we hold about your child",
    ),
    footer=(
        Page("Homework", "Spellings are due on Friday."),
        Page("Staff list", "Mrs Adeyemi teaches Year 4."),
    ),
)

ENERGY = Site(
    "Brightmoor Energy",
    Look("bar", "table", "list", "button", "Thanks, we've updated your account."),
    "You are 84.10 in credit.",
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
            ),
        ),
    ),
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
        "Engineer visits",
        Rows(
            "Visit|Date",
            "Boiler service|8 July",
            "Meter exchange|23 July",
            deeds=(Deed("Confirm"), Deed("Call off", "Call off the visit")),
        ),
    ),
    Page(
        "You",
        Form(
            "Save my details",
            Field("Account nickname", "Home"),
            Field("Doorstep password", "marigold"),
        ),
        Deed("Join the priority register"),
    ),
    footer=(
        Page("Power cuts", "Ring your network operator."),
        Page("Saving tips", "Wash at 30 degrees."),
    ),
)

a, f, t, n, s, e = map(On, (LIBRARY, BROADBAND, TIMESHEETS, NEWSPAPER, SCHOOL, ENERGY))
TASKS = [
    a.switch("Turn on due date reminders at {url}", "Due date reminders", True),
    a.switch(
        "I never read the library's newsletter. Can you stop it? {url}", "Monthly newsletter", False
    ),
    a.option("On {url} make Mill Lane my home branch.", "Home branch", "Mill Lane"),
    a.option("{url} I'd rather get my notices by text message", "Send notices by", "Text message"),
    a.text("Change my mobile number on {url} to 07700 900874", "Mobile number", "07700 900874"),
    a.text(
        "Everyone calls me Mim, so make that my preferred name at {url}", "Preferred name", "Mim"
    ),
    a.row("Renew Bees for Beginners on {url}", "Renew", "Bees for Beginners"),
    a.row(
        "I bought The Glass Apprentice in the end, so I don't need it reserved at {url} any more",
        "Cancel",
        "The Glass Apprentice",
    ),
    a.deed("I've lost my library card, please report it on {url}", "Report card lost"),
    a.deed("wipe my borrowing history {url}", "Clear history"),
    a.go("Open the fees page of {url}", "Fees and charges"),
    a.go("Take me to my reservations on {url}", "Reservations"),
    f.switch("Go paperless on {url}", "Paperless billing", True),
    f.switch(
        "We have visitors this weekend, enable the guest network at {url}", "Guest network", True
    ),
    f.option("Set the content filter to Strict on {url}", "Content filter", "Strict"),
    f.option(
        "I get paid mid-month now. At {url}, shift my payment day to the 22nd.",
        "Payment day",
        "22nd",
    ),
    f.text('Rename my wifi network to "Badger Sett" at {url}', "Network name", "Badger Sett"),
    f.row("Drop the sports pack from my broadband: {url}", "Remove", "Sports pack"),
    f.row("Homework time. Block the games console on {url}", "Block", "Games console"),
    f.row("{url} - get rid of the Static IP extra", "Remove", "Static IP"),
    f.deed("Reboot my hub through {url}", "Restart hub"),
    f.deed("internet's crawling, can you run a line test on {url}", "Run a line test"),
    f.go("Show me my past bills at {url}", "Past bills"),
    f.go("Bring up the page about moving home on {url}", "Moving home"),
    t.switch("No more weekly summary emails from {url}, thanks", "Weekly summary", False),
    t.switch(
        "Have {url} remind me when I leave a timer running",
        "Remind me when a timer is left running",
        True,
    ),
    t.option("My week should start on Monday in {url}", "Week starts on", "Monday"),
    t.option("In {url}, round my entries to 15 minutes", "Round entries to", "15 minutes"),
    t.text(
        "Got promoted! Update my job title to Art Director on {url}", "Job title", "Art Director"
    ),
    t.text("hourly rate 62 on {url}", "Hourly rate", "62"),
    t.text("Please put Studio Lead as my job title at {url}.", "Job title", "Studio Lead"),
    t.row("Archive the Annual report project on {url}", "Archive", "Annual report"),
    t.row(
        "Callum says his invite never arrived. Send it again from {url}",
        "Resend invite",
        "Callum Reid",
    ),
    t.deed("Submit my timesheet at {url}", "Submit this week's timesheet"),
    t.deed("Log me out of my other devices on {url}", "Sign out other devices"),
    t.go("Go to the utilisation report in {url}", "Utilisation"),
    n.switch(
        "Videos start by themselves on {url} and it drives me mad. Kill autoplay.",
        "Autoplay videos",
        False,
    ),
    n.switch(
        "I want {url} to notify me when someone replies to my comments",
        "Notify me of replies",
        True,
    ),
    n.option("Put me on the Weekend print edition at {url}", "Edition", "Weekend print"),
    n.option("text size Huge please {url}", "Text size", "Huge"),
    n.text("I'd like to comment under the pen name Old Heron on {url}", "Pen name", "Old Heron"),
    n.text("{url} still shows my town as Ludlow, but it's Hereford", "Town", "Hereford"),
    n.row("Unfollow Luis Ferro on {url}", "Unfollow", "Luis Ferro"),
    n.row(
        "I've read the lighthouse keeper piece, so it can leave my saved articles at {url}",
        "Unsave",
        "The last lighthouse keeper",
    ),
    n.deed("Suspend my paper deliveries at {url}", "Suspend deliveries"),
    n.deed(
        "Apparently there's a free tote bag going on {url}. Claim it!", "Claim my free tote bag"
    ),
    n.go("I fancy doing the crossword on {url}", "Crossword"),
    n.go("Call up the corrections page of {url}", "Corrections"),
    s.switch("Elsie would like milk at break, tick that on {url}", "Milk at break", True),
    s.switch(
        "We don't want her photos on the school website. Withdraw that permission at {url}",
        "Photos on the school website",
        False,
    ),
    s.option(
        "She's having a packed lunch from now on, let {url} know", "Meal type", "Packed lunch"
    ),
    s.option("Record on {url} that Elsie travels by bus", "Travels by", "Bus"),
    s.text('Under foods to avoid on {url}, write "sesame"', "Foods to avoid", "sesame"),
    s.text(
        "Elsie will be collected by Grandpa Joe, update {url} accordingly",
        "Collected by",
        "Grandpa Joe",
    ),
    s.row("Enrol her in the pottery club at {url}", "Enrol", "Pottery"),
    s.row("Give consent for the Planetarium outing on {url}", "Give consent", "Planetarium"),
    s.deed("Elsie has a temperature. Report her absent on {url}", "Report absent today"),
    s.deed("Use {url} to ask the teacher to call me", "Ask for a call from the teacher"),
    s.go("Bring me to the lunch menu on {url}", "Menu"),
    s.go("homework page at {url}", "Homework"),
    e.switch("Start sending me high usage warnings from {url}", "High usage warnings", True),
    e.switch("Deactivate carbon offsetting at {url}", "Carbon offsetting", False),
    e.option("Move me onto the Night Owl tariff on {url}", "Tariff name", "Night Owl"),
    e.option(
        "My smart meter ought to send readings every half hour. {url}",
        "Send readings",
        "Every half hour",
    ),
    e.text("Lower my Direct Debit to 80 at {url}", "Monthly Direct Debit", "80"),
    e.text(
        "Give my account at {url} the nickname Seaview Flat", "Account nickname", "Seaview Flat"
    ),
    e.row("Confirm the boiler service visit on {url}", "Confirm", "Boiler service"),
    e.row(
        "Nobody will be in for the meter exchange, so cancel it at {url}",
        "Call off",
        "Meter exchange",
    ),
    e.deed("I'd like my credit refunded by {url}", "Refund my credit"),
    e.deed("Add me to the priority register at {url}", "Join the priority register"),
    e.go("Lights are out! Open the power cuts page on {url}", "Power cuts"),
    e.go("Show the comparison of my usage with last year on {url}", "Compare with last year"),
]
