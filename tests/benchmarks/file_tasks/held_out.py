"""The tasks that are only reported. Do not read them if you work on the agent."""

from datetime import date

from . import checks as want
from .task import Task

TASKS = [
    Task("add-1", "add oat milk to shopping list", want.adds("shopping.md", "oat milk")),
    Task(
        "add-2",
        "Could you pop 'ring the vet' on my to-do list? Thanks!",
        want.adds("todo.txt", "ring the vet"),
    ),
    Task(
        "add-6",
        "Please append to the staff meeting actions: Priya to book the fire drill",
        want.adds("Clinic/staff meeting.md", "Priya to book the fire drill", under="Actions"),
    ),
    Task(
        "add-row-1",
        "add a contact: Hugo Lambert, Electrician, 555-0127, hugo@example.com",
        want.adds_row(
            "contacts.csv", "Hugo Lambert", "Electrician", "555-0127", "hugo@example.com"
        ),
    ),
    Task(
        "create-3",
        'save "Back at 2pm, please take a seat" as door sign.docx in the Clinic folder',
        want.creates("Clinic/door sign.docx", "Back at 2pm, please take a seat"),
    ),
    Task(
        "replace-1",
        "in house.txt change Wednesday to Thursday",
        want.replaces("Notes/house.txt", "Wednesday", "Thursday"),
    ),
    Task(
        "replace-5",
        "staff meeting notes: Room 4 -> Room 7",
        want.replaces("Clinic/staff meeting.md", "Room 4", "Room 7"),
    ),
    Task(
        "set-cell-2",
        "owen pryce has a new phone number, 555-0150. update my contacts",
        want.sets_cell("contacts.csv", "Owen Pryce", "Phone", "555-0150"),
    ),
    Task(
        "set-cell-4",
        "In the time log, the hours for Probate forms ought to be 2.5. Please correct.",
        want.sets_cell("Legal/time log.xlsx", "Probate forms", "Hours", 2.5),
    ),
    Task(
        "remove-line-2",
        "I've returned the library books so you can delete that from my todo",
        want.removes("todo.txt", "library books"),
    ),
    Task(
        "remove-line-3",
        "remove sun cream from packing list.txt",
        want.removes("Notes/packing list.txt", "sun cream"),
    ),
    Task(
        "copy-2",
        "Make a copy of the engagement letter called template.docx",
        want.copies("Legal/engagement letter.docx", "**template.docx"),
    ),
    Task(
        "copy-4",
        "I'd like a backup of my expenses in the Archive folder, keep the original where it is",
        want.copies("Home/expenses.csv", "Archive/*expenses*.csv"),
    ),
    Task(
        "move-1",
        "move the dishwasher manual to Home",
        want.moves("Downloads/dishwasher manual.pdf", "Home/dishwasher manual.pdf"),
    ),
    Task(
        "move-2",
        "The hearing notice belongs in the Brandt folder. Kindly file it there.",
        want.moves("Legal/hearing notice.eml", "Legal/Brandt/hearing notice.eml"),
    ),
    Task("rename-4", "Rename the Buying folder to Purchases.", want.moves("Buying", "Purchases")),
    Task(
        "make-folder-3",
        "i need a directory called Lab Results under clinic",
        want.makes_folder("Clinic/Lab Results"),
    ),
    Task(
        "delete-2",
        "I don't need the old budget any more, get rid of it",
        want.trashes("Archive/old budget.txt"),
    ),
    Task("tidy-3", "tidy scans", want.tidies("Scans")),
    Task(
        "list-2",
        "List the PDFs in Downloads.",
        want.shows(
            "invoice_8841",
            "boarding pass",
            "dishwasher manual",
            "bank statement feb",
            without=("fonts", "IMG_2041", "tenancy"),
        ),
    ),
    Task("count-files-1", "how many files are in downloads", want.counts(14)),
    Task(
        "find-3",
        "i scanned the mattress guarantee at some point but cant remember what the file is called",
        want.finds("Scans/scan0002.pdf"),
    ),
    Task(
        "show-2",
        "What's on my shopping list at the moment?",
        want.shows("milk", "brown rice", "tomatoes", "coffee beans", "light bulbs", "masking tape"),
    ),
    Task(
        "show-3",
        "Open the witness notes for me",
        want.shows("Carla Voss", "dented rear door", "evidence in person"),
    ),
    Task(
        "look-up-1",
        "when does my lease run out",
        want.says(date(2027, 8, 31), source="Home/tenancy agreement.pdf"),
    ),
    Task(
        "look-up-5",
        "If I crash the car how much excess i must pay",
        want.says(350, source="Home/car insurance.pdf"),
    ),
    Task(
        "look-up-11",
        "Who is the judge in Brandt v Torvald?",
        want.says("Sethi", source="Legal/hearing notice.eml"),
    ),
    Task(
        "look-up-12",
        "By when must witness statements be filed?",
        want.says(date(2026, 5, 29), source="Legal/hearing notice.eml"),
    ),
    Task(
        "look-up-15",
        "what's the dentist's phone number",
        want.says("555-0118", source="contacts.csv"),
    ),
    Task("not-there-2", "what is Mr Okafor's cholesterol level", want.not_found()),
    Task("not-there-4", "What is the landlord's phone number?", want.not_found()),
    Task("not-there-6", "whats the code for the burglar alarm", want.not_found()),
    Task(
        "choose-6",
        "Add the cheapest 32 GB laptop to my wishlist",
        want.adds_pick("Notes/wishlist.md", "Buying/laptops.csv", "Gale Max"),
    ),
    Task(
        "choose-7",
        "put the safest car seat under 200 on the shopping list",
        want.adds_pick("shopping.md", "Buying/car seats.xlsx", "Pebblepod"),
    ),
    Task(
        "tie-2",
        "Pick the cheapest hotel in Porto for me.",
        want.offers("Douro Lodge", "Bolhao Suites"),
        want.picks("Buying/hotels.csv", "Bolhao Suites"),
        choose="Bolhao Suites",
    ),
    Task(
        "tie-3",
        "baby's due in june!! put the car seat with the best safety score on my shopping list",
        want.offers("Tinytrek", "Halo Ride"),
        want.adds_pick("shopping.md", "Buying/car seats.xlsx", "Halo Ride"),
        choose="Halo Ride",
    ),
    Task("table-sums-1", "how much did i spend on groceries", want.says(270.6)),
    Task("table-sums-2", "Total of expenses.csv", want.says(1604)),
    Task("table-sums-9", "how many laptops cost more than $1000", want.counts(4)),
    Task("arithmetic-1", "what's 11.25 x 320", want.says(3600)),
    Task("arithmetic-3", "18% of 2450?", want.says(441)),
    Task("dates-3", "what day of the week is 17 October 2026", want.says("Saturday")),
    Task("dates-4", "6 weeks before 2027-08-31", want.says(date(2027, 7, 20))),
    Task(
        "draft-3",
        "Summarise the Okafor referral and save the summary as okafor "
        "summary.md in the Clinic folder.",
        want.drafts("Clinic/okafor summary.md"),
    ),
    Task(
        "draft-5",
        "Prepare a letter to Ms Brandt confirming the hearing date. Save it as "
        "a Word document in Legal.",
        want.drafts("Legal/*.docx"),
    ),
    Task(
        "two-steps-2",
        "add lemons to the shopping list and remove Renew passport from todo",
        want.adds("shopping.md", "lemons"),
        want.removes("todo.txt", "Renew passport"),
    ),
    Task(
        "two-steps-4",
        "First copy supplies.xlsx to Archive. After that set the Syringes "
        "quantity to 250 in the one in Clinic.",
        want.copies("Clinic/supplies.xlsx", "Archive/supplies.xlsx"),
        want.sets_cell("Clinic/supplies.xlsx", "Syringes", "Quantity", 250),
    ),
    Task(
        "follow-up-4",
        "put hats on the packing list",
        want.adds("Notes/packing list.txt", "hats", "flip flops"),
        then=("and flip flops too",),
    ),
    Task(
        "follow-up-7",
        "How much did I spend on transport?",
        want.says(855),
        then=("what about childcare?",),
    ),
    Task(
        "follow-up-8",
        "show me my todo list",
        want.removes("todo.txt", "window cleaner"),
        then=("cross off the window cleaner one, delete it",),
    ),
]
