"""A public library, a broadband account and a tool for timesheets."""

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

a, f, t = On(LIBRARY), On(BROADBAND), On(TIMESHEETS)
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
]
