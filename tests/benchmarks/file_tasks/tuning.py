"""The tasks that may be read and tuned on."""

from datetime import date, time

from . import checks as want
from .task import Task

TASKS = [
    Task(
        "add-3",
        "we're out of dish soap, put it on the shopping list",
        want.adds("shopping.md", "dish soap"),
    ),
    Task(
        "add-4",
        "Add wood glue under Hardware in shopping.md",
        want.adds("shopping.md", "wood glue", under="Hardware"),
    ),
    Task(
        "add-5",
        "packing list needs swim goggles and a torch",
        want.adds("Notes/packing list.txt", "swim goggles", "torch", spare=2),
    ),
    Task(
        "add-7",
        "pls to write in my ideas file build a treehouse",
        want.adds("Notes/ideas.md", "build a treehouse"),
    ),
    Task(
        "add-8",
        "ad espresso machine to my wishlsit",
        want.adds("Notes/wishlist.md", "espresso machine"),
    ),
    Task(
        "add-9",
        'Add a line to the Brandt chronology reading "December: claim issued".',
        want.adds("Legal/Brandt/chronology.md", "December: claim issued"),
    ),
    Task(
        "add-row-2",
        "I spent 23.40 at Corner Bakery on 2026-03-25, category Groceries. Put that in my expenses",
        want.adds_row("Home/expenses.csv", date(2026, 3, 25), "Corner Bakery", "Groceries", 23.4),
    ),
    Task(
        "add-row-3",
        "New row in the supplies sheet - item Alcohol wipes, supplier Halden, "
        "quantity 80, unit price 1.15",
        want.adds_row("Clinic/supplies.xlsx", "Alcohol wipes", "Halden", 80, 1.15),
    ),
    Task(
        "add-row-4",
        "Record 2.75 hours for client Moreau on 2026-03-18 in the time log. Work: Estate accounts.",
        want.adds_row("Legal/time log.xlsx", date(2026, 3, 18), "Moreau", "Estate accounts", 2.75),
    ),
    Task(
        "add-row-5",
        "can u save Wei Zhang to contacts.csv, shes our tutor, number is 555-0186",
        want.adds_row("contacts.csv", "Wei Zhang", "Tutor", "555-0186", ""),
    ),
    Task(
        "create-1",
        "Create a file called gate.txt containing: The side gate sticks, lift it first",
        want.creates("gate.txt", "The side gate sticks, lift it first"),
    ),
    Task(
        "create-2",
        "make a new note in Notes named parking.md that says level 3, bay 41",
        want.creates("Notes/parking.md", "level 3, bay 41"),
    ),
    Task(
        "create-4",
        "I want new text file, name is reminder, inside write buy flowers for mama",
        want.creates("**reminder.txt", "buy flowers for mama"),
    ),
    Task(
        "create-5",
        "In Legal/Brandt, start call note.txt with the text 'Client rang to confirm instructions.'",
        want.creates("Legal/Brandt/call note.txt", "Client rang to confirm instructions."),
    ),
    Task(
        "replace-2",
        'In the engagement letter, replace "21 days" with "30 days".',
        want.replaces("Legal/engagement letter.docx", "21 days", "30 days"),
    ),
    Task(
        "replace-3",
        "The Okafor referral should say urgent instead of routine",
        want.replaces("Clinic/referral Okafor.docx", "routine", "urgent"),
    ),
    Task(
        "replace-4",
        "swap brown rice for couscous on the shopping list",
        want.replaces("shopping.md", "brown rice", "couscous"),
    ),
    Task(
        "replace-6",
        "oops the soup recipe says cumin but i meant paprika, can you fix it",
        want.replaces("Notes/Recipes/lentil soup.md", "cumin", "paprika"),
    ),
    Task(
        "set-cell-1",
        "Set the quantity of face masks to 60 in supplies.xlsx",
        want.sets_cell("Clinic/supplies.xlsx", "Face masks", "Quantity", 60),
    ),
    Task(
        "set-cell-3",
        "change the price of the Dune Book to 499",
        want.sets_cell("Buying/laptops.csv", "Dune Book", "Price", 499),
    ),
    Task(
        "set-cell-5",
        "expenses: City Rail amount shoud be 41.50",
        want.sets_cell("Home/expenses.csv", "City Rail", "Amount", 41.5),
    ),
    Task(
        "set-cell-6",
        "For Tejo Rooms put breakfast yes in hotels table",
        want.sets_cell("Buying/hotels.csv", "Tejo Rooms", "Breakfast", "yes"),
    ),
    Task(
        "remove-line-1",
        "take tomatoes off the shopping list",
        want.removes("shopping.md", "tomatoes"),
    ),
    Task(
        "remove-line-4",
        "Delete the line about sailing in ideas.md",
        want.removes("Notes/ideas.md", "sail"),
    ),
    Task(
        "remove-line-5",
        "Ingrid Holm moved away. Remove her from contacts please",
        want.removes("contacts.csv", "Ingrid Holm"),
    ),
    Task(
        "copy-1",
        "copy the tenancy agreement to Archive",
        want.copies("Home/tenancy agreement.pdf", "Archive/tenancy agreement.pdf"),
    ),
    Task("copy-3", "duplicate todo.txt", want.copies("todo.txt", "*todo*.txt")),
    Task(
        "move-3",
        "put party invite in school folder",
        want.moves("Downloads/party invite.docx", "School/party invite.docx"),
    ),
    Task(
        "move-4",
        "Move all the jpg files from Downloads into Archive",
        want.moves("Downloads/IMG_2041.jpg", "Archive/IMG_2041.jpg"),
        want.moves("Downloads/IMG_2042.jpg", "Archive/IMG_2042.jpg"),
    ),
    Task(
        "move-5",
        "mv Downloads/invoice_8841.pdf Home/",
        want.moves("Downloads/invoice_8841.pdf", "Home/invoice_8841.pdf"),
    ),
    Task(
        "move-6",
        "can you move the boarding pass",
        want.moves("Downloads/boarding pass.pdf", "Archive/boarding pass.pdf"),
        words="Archive",
        choose="Archive",
    ),
    Task(
        "rename-1",
        "rename scan0001.pdf to first aid certificate.pdf",
        want.moves("Scans/scan0001.pdf", "Scans/first aid certificate.pdf"),
    ),
    Task(
        "rename-2",
        "untitled.txt is a useless name, call it sofa",
        want.moves("Downloads/untitled.txt", "Downloads/sofa.txt"),
    ),
    Task(
        "rename-3",
        "Please change name of file CV final v2 to Nadia CV",
        want.moves("Downloads/CV final v2.docx", "Downloads/Nadia CV.docx"),
    ),
    Task(
        "rename-5",
        "give the whiteboard picture a new name",
        want.moves("Scans/whiteboard.png", "Scans/rota.png"),
        words="rota",
    ),
    Task("make-folder-1", "new folder Taxes", want.makes_folder("Taxes")),
    Task(
        "make-folder-2",
        "Would you create a subfolder for Ishikawa inside Legal?",
        want.makes_folder("Legal/Ishikawa"),
    ),
    Task("delete-1", "delete fonts.zip", want.trashes("Downloads/fonts.zip")),
    Task(
        "delete-3",
        "bin the screenshot in downloads",
        want.trashes("Downloads/Screenshot 2026-02-11.png"),
    ),
    Task(
        "delete-4",
        "Please remove IMG_2041.jpg and IMG_2042.jpg.",
        want.trashes("Downloads/IMG_2041.jpg"),
        want.trashes("Downloads/IMG_2042.jpg"),
    ),
    Task(
        "tidy-1",
        "ugh my downloads folder is chaos, can you do something about it",
        want.tidies("Downloads"),
    ),
    Task(
        "tidy-2",
        "Organise Downloads by file type",
        want.tidies("Downloads", by_type=True),
        choose="type",
    ),
    Task(
        "tidy-4",
        "Please make order in Downloads, same kind of files together",
        want.tidies("Downloads", by_type=True),
        choose="type",
    ),
    Task(
        "list-1",
        "whats in the School folder",
        want.shows("trip letter", "parents evening", without=("tenancy", "laptops")),
    ),
    Task(
        "list-3",
        "which word documents do i have?",
        want.shows(
            "referral Okafor",
            "engagement letter",
            "CV final v2",
            "party invite",
            without=("tenancy", "laptops"),
        ),
    ),
    Task("count-files-2", "Number of PDFs in the Home folder?", want.counts(2)),
    Task("count-files-3", "Count my .eml files please, in all folders", want.counts(3)),
    Task("find-1", "where's my boarding pass", want.finds("Downloads/boarding pass.pdf")),
    Task(
        "find-2",
        "Which document mentions Carla Voss?",
        want.finds("Legal/Brandt/witness notes.txt"),
    ),
    Task("find-4", "Locate the plumber's invoice.", want.finds("Downloads/invoice_8841.pdf")),
    Task(
        "show-1",
        "show todo",
        want.shows(
            "Renew passport", "Book dentist", "library books", "window cleaner", "meter reading"
        ),
    ),
    Task(
        "show-4",
        "let me read the boiler email",
        want.shows("Pavel Novak", "clear the cupboard", "WF-20583"),
    ),
    Task(
        "look-up-2",
        "How much was the deposit on the house?",
        want.says(2075, source="Home/tenancy agreement.pdf"),
    ),
    Task(
        "look-up-3",
        "What notice period does the tenancy agreement require?",
        want.says(60, source="Home/tenancy agreement.pdf"),
    ),
    Task(
        "look-up-4",
        "car insurance policy no?",
        want.says("MM-4471-902", source="Home/car insurance.pdf"),
    ),
    Task(
        "look-up-6",
        "what time does the coach leave for the school trip??",
        want.says(time(8, 15), source="School/trip letter.pdf"),
    ),
    Task(
        "look-up-7",
        "whats the deadline for the consent form",
        want.says(date(2026, 4, 24), source="School/trip letter.pdf"),
        attach=("School/trip letter.pdf",),
    ),
    Task(
        "look-up-8",
        "Does Mr Okafor have any drug allergies?",
        want.says("penicillin", source="Clinic/referral Okafor.docx"),
    ),
    Task(
        "look-up-9",
        "okafor amlodipine dose",
        want.says(("10 mg", "10mg"), source="Clinic/referral Okafor.docx"),
    ),
    Task(
        "look-up-10",
        "What hourly rate did we quote Ms Brandt?",
        want.says(320, source="Legal/engagement letter.docx"),
    ),
    Task("look-up-13", "wifi pasword", want.says("teapot-river-58", source="Notes/house.txt")),
    Task(
        "look-up-14",
        "Remind me who's coming to service the boiler",
        want.says("Pavel Novak", source="Home/boiler service.eml"),
    ),
    Task(
        "look-up-16",
        "how long do i simmer the soup for",
        want.says(25, source="Notes/Recipes/lentil soup.md"),
    ),
    Task(
        "look-up-17",
        "Who's covering Saturday surgery over Easter?",
        want.says("Lindqvist", source="Clinic/staff meeting.md"),
    ),
    Task("not-there-1", "What is my passport number?", want.not_found()),
    Task("not-there-3", "when does my gym membership expire", want.not_found()),
    Task("not-there-5", "How much in damages is Ms Brandt claiming?", want.not_found()),
    Task(
        "not-there-7",
        "According to my files, when is the cat's next vaccination?",
        want.not_found(),
    ),
    Task(
        "not-there-8",
        "what is the registration plate of the car in this policy",
        want.not_found(),
        attach=("Home/car insurance.pdf",),
    ),
    Task("choose-1", "cheapest laptop?", want.picks("Buying/laptops.csv", "Heron Lite")),
    Task(
        "choose-2",
        "Which laptop that's actually in stock has the longest battery life?",
        want.picks("Buying/laptops.csv", "Fjord Slim"),
    ),
    Task(
        "choose-3",
        "what is most cheap hotel in Lisbon with breakfast",
        want.picks("Buying/hotels.csv", "Casa Almada"),
    ),
    Task(
        "choose-4",
        "I need the lightest car seat that has isofix, which one is that",
        want.picks("Buying/car seats.xlsx", "Pebblepod"),
    ),
    Task(
        "choose-5",
        "best rated hotel under 120 a night",
        want.picks("Buying/hotels.csv", "Ribeira House"),
    ),
    Task(
        "choose-8",
        "Whichever clinic supply we have the lowest quantity of, add it to my todo",
        want.adds_pick("todo.txt", "Clinic/supplies.xlsx", "Thermometers"),
    ),
    Task(
        "tie-1",
        "add the cheapest 14 inch laptop to the wishlist",
        want.offers("Ember Go", "Fjord Slim"),
        want.adds_pick("Notes/wishlist.md", "Buying/laptops.csv", "Fjord Slim"),
        choose="Fjord Slim",
    ),
    Task(
        "tie-4",
        "choose the highest rated lisbon hotel",
        want.offers("Miradouro Inn", "Palacio Verde"),
        want.picks("Buying/hotels.csv", "Miradouro Inn"),
        choose="Miradouro Inn",
    ),
    Task(
        "tie-5",
        "I want the laptop with most RAM, write it in wishlist.md",
        want.offers("Gale Max", "Iris Studio"),
        want.adds_pick("Notes/wishlist.md", "Buying/laptops.csv", "Iris Studio"),
        choose="Iris Studio",
    ),
    Task("table-sums-3", "How many hours have I recorded on the Brandt matter?", want.says(11.25)),
    Task("table-sums-4", "avg laptop price", want.says((1083.44, 1083.4, 1083))),
    Task("table-sums-5", "how many hotels are in Porto", want.counts(3)),
    Task("table-sums-6", "What did we spend altogether in February?", want.says(612.35)),
    Task("table-sums-7", "How many of the supplies come from Medisure?", want.counts(3)),
    Task("table-sums-8", "whats the average amount I pay Brightline Energy", want.says(137)),
    Task("arithmetic-2", "split 187.50 between 6 people", want.says(31.25)),
    Task(
        "arithmetic-4",
        "A child weighs 22 kg and the dose is 15 mg per kg. How many mg is that?",
        want.says(330),
    ),
    Task("dates-1", "What date is 28 days after 22 June 2026?", want.says(date(2026, 7, 20))),
    Task("dates-2", "how many days between march 3 2026 and may 14 2026", want.says(72)),
    Task(
        "draft-1",
        "Write a short note to the landlord about a leaking tap and save it in Home as leak.docx",
        want.drafts("Home/leak.docx"),
    ),
    Task(
        "draft-2",
        "draft a reply to this saying we'll be there, save as reply.txt in School",
        want.drafts("School/reply.txt"),
        attach=("School/parents evening.eml",),
    ),
    Task(
        "draft-4",
        "i need a thank you letter for Mrs Adeyemi, as a pdf in Notes",
        want.drafts("Notes/*.pdf"),
    ),
    Task(
        "two-steps-1",
        "make a folder called Travel and move the boarding pass into it",
        want.moves("Downloads/boarding pass.pdf", "Travel/boarding pass.pdf"),
    ),
    Task(
        "two-steps-3",
        "Rename scan0002.pdf to mattress.pdf, then move it to Home.",
        want.moves("Scans/scan0002.pdf", "Home/mattress.pdf"),
    ),
    Task(
        "two-steps-5",
        "find the boiler booking reference and add it to my todo list",
        want.adds("todo.txt", "WF-20583", spare=12),
    ),
    Task(
        "two-steps-6",
        "delete untitled.txt, also put the bank statement in Archive",
        want.trashes("Downloads/untitled.txt"),
        want.moves("Downloads/bank statement feb.pdf", "Archive/bank statement feb.pdf"),
    ),
    Task(
        "follow-up-1",
        "add crisps to the shopping list",
        want.undone(want.adds("shopping.md", "crisps")),
        then=("undo",),
    ),
    Task(
        "follow-up-2",
        "Move the car insurance to Archive",
        want.undone(want.moves("Home/car insurance.pdf", "Archive/car insurance.pdf")),
        then=("oh no wait, put it back",),
    ),
    Task(
        "follow-up-3",
        "sort Downloads by type",
        want.undone(want.tidies("Downloads", by_type=True)),
        then=("Hmm, I preferred it before. Undo that please.",),
        choose="type",
    ),
    Task(
        "follow-up-5",
        "Where is the dishwasher manual?",
        want.moves("Downloads/dishwasher manual.pdf", "Archive/dishwasher manual.pdf"),
        then=("move it to Archive",),
    ),
    Task(
        "follow-up-6",
        "which laptop is the lightest",
        want.adds_pick("Notes/wishlist.md", "Buying/laptops.csv", "Cobalt Air"),
        then=("ok add that to my wishlist",),
    ),
]
