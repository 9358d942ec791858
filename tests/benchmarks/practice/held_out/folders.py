"""The folders of a freelance translator and of a family."""

from ..chores import Folder, In

TRANSLATOR = Folder(
    "Translation",
    {
        "todo.txt": "Chase the Lindqvist payment\nProofread the museum captions\n"
        "Renew indemnity insurance\nBack up the termbase\n",
        "wishlist.md": "# Wishlist\n\n- Footrest\n- Legal dictionary\n- Desk lamp\n",
        "rates.md": "# Rates\n\nGeneral text: 0.11 a word\nProofreading: 35 an hour\n"
        "Rush surcharge: 20 percent\nMinimum fee: 40\n",
        "signature.txt": "Noor Haddad\nCertified translator\nBased in Leeds\n",
        "CV 2023.docx": "Noor Haddad. Nine years of legal and cultural translation.",
        "headshot.jpg": "",
        "Document1.docx": "Notes from the call with the museum about the autumn exhibition.",
        "Current/museum captions.docx": "Room one. Bronze mirror, second century.",
        "Current/patent abstract.docx": "A valve assembly for irrigation systems.",
        "Current/Lindqvist lease draft.docx": "Draft. The tenant shall keep the premises clean.",
        "Current/Lindqvist lease final.docx": "Final. The tenant shall maintain the premises.",
        "Delivered/tourist brochure.pdf": "Discover the lakes by bicycle.",
        "Reference/glossary.txt": "avtal = agreement\nhyra = rent\nborgen = castle\n"
        "ombud = agent\n",
        "Reference/style guide.pdf": "Use British spelling and single quotation marks.",
        "Reference/agencies.txt": "Verbatim Nord\nPolyglot Partners\nLingua Bridge\nOrdverk AB\n",
        "Reference/headsets.csv": "Headset,Price,Weight (g),Battery hours\n"
        "Clarion Lite,59,180,14\nEchoform Two,89,145,22\nMurmur Max,129,260,38\n"
        "Tonewell Basic,42,210,10\n",
        "Reference/courses.csv": "Course,Fee,Weeks,Score\nSubtitling Essentials,320,6,4.7\n"
        "Medical Terminology,450,10,4.3\nCourt Interpreting,610,12,4.7\n"
        "Editing Machine Output,180,3,3.9\n",
        "Accounts/tax return 2024.pdf": "Self assessment for the year 2024.",
        "Accounts/receipt_8841.pdf": "Train to Manchester, return, 46.20.",
        "Templates/quote template.docx": "Quotation. Client, word count, deadline, fee.",
    },
)

FAMILY = Folder(
    "Household",
    {
        "groceries.txt": "Porridge oats\nWashing-up liquid\nCheddar\nClementines\nBin bags\n",
        "things to buy.md": "# Things to buy\n\n- Shower curtain\n- Bike pump\n",
        "babysitter.txt": "Bedtime is 7:30\nEmergency contact: Aunt Rosa\n"
        "Theo is allergic to cashews\nSnacks are in the blue tin\n",
        "IMG_2207.jpg": "",
        "boiler warranty.pdf": "The boiler is covered for seven years from installation.",
        "School/term dates.pdf": "The summer term ends on 19 July.",
        "School/trip consent.docx": "I agree that my child may visit the aquarium.",
        "School/clubs.txt": "Monday: judo\nWednesday: recorder\nFriday: coding\n",
        "House/mortgage offer.pdf": "A fixed rate for five years.",
        "House/repairs.md": "# Repairs\n\n- Dripping bathroom tap\n- Loose stair carpet\n"
        "- Cracked shed window\n",
        "House/dishwashers.csv": "Name,Price,Noise dB,Place settings\nAquanta Slim,329,47,9\n"
        "Brillo Haus,449,42,13\nCascadia Eco,385,44,14\nDeluge One,299,49,12\n",
        "Holiday/packing list.md": "# Packing\n\n- Passports\n- Sun cream\n- Travel cot\n"
        "- Phone chargers\n",
        "Holiday/shortlist.txt": "Grandma's cottage\n",
        "Holiday/campsites.csv": "Campsite,Price per night,Miles to beach,Stars\n"
        "Gull Point,34,0.5,3\nHeather Dell,22,6,4\nPinewater,41,2,5\nOld Quarry Farm,27,9,2\n",
        "Holiday/ferry booking.pdf": "Portsmouth to Caen, one car and four passengers.",
        "Photos/sports day.jpg": "",
        "Photos/birthday cake.jpg": "",
        "Photos/birthday party.jpg": "",
        "Downloads/car insurance.pdf": "Comprehensive cover, renewing in September.",
        "Downloads/takeaway menu.pdf": "Golden Lotus. Free delivery over twenty pounds.",
        "Downloads/Screenshot 14.png": "",
        "Downloads/uniform prices.pdf": "Jumper 14, polo shirt 7, book bag 6.",
    },
)

t, f = In(TRANSLATOR), In(FAMILY)
TASKS = [
    t.move(
        "File the patent abstract under Delivered.", "Current/patent abstract.docx", "Delivered"
    ),
    t.move(
        "move the Lindqvist lease into Delivered", "Current/Lindqvist lease final.docx", "Delivered"
    ).unclear("Lindqvist lease final"),
    t.copy(
        "I'd like the style guide in Current as well, but leave it in Reference too.",
        "Reference/style guide.pdf",
        "Current/style guide.pdf",
    ),
    t.rename(
        "Rename Document1.docx to museum call notes.docx",
        "Document1.docx",
        "museum call notes.docx",
    ),
    t.rename(
        "Would you mind changing the name of headshot.jpg to profile picture.jpg?",
        "headshot.jpg",
        "profile picture.jpg",
    ),
    t.delete(
        "Lindqvist lease draft.docx is obsolete, chuck it", "Current/Lindqvist lease draft.docx"
    ),
    t.make_folder("new folder: Contracts", "Contracts"),
    t.make_folder("I could do with another folder in Reference", "Reference/Dictionaries").unclear(
        "Dictionaries"
    ),
    t.create(
        "In Current, I want a queries.md that just reads: ask about the valve diagram",
        "Current/queries.md",
        "ask about the valve diagram",
    ),
    t.add("Append Book the conference hotel to todo.txt", "todo.txt", "Book the conference hotel"),
    t.add("a monitor arm should be on my wishlist too", "wishlist.md", "monitor arm"),
    t.replace(
        'Oops, the glossary has "castle" where it ought to have "guarantee". Fix that please.',
        "Reference/glossary.txt",
        "castle",
        "guarantee",
    ),
    t.remove(
        "Remove the line about the termbase from todo.txt.", "todo.txt", "Back up the termbase"
    ),
    t.remove(
        "got the desk lamp for my birthday, it can come off the wishlist",
        "wishlist.md",
        "Desk lamp",
    ),
    t.pick(
        "Which course has the smallest fee? Write that one in my todo list.",
        "Reference/courses.csv",
        "Editing Machine Output",
        "todo.txt",
    ),
    f.move("boiler warranty.pdf into House pls", "boiler warranty.pdf", "House"),
    f.move(
        "Hi! Could you shift IMG_2207.jpg to the Photos folder? Thanks so much",
        "IMG_2207.jpg",
        "Photos",
    ),
    f.copy(
        "back up mortgage offer.pdf to Downloads",
        "House/mortgage offer.pdf",
        "Downloads/mortgage offer.pdf",
    ),
    f.rename(
        "IMG_2207.jpg should be named first bike ride.jpg", "IMG_2207.jpg", "first bike ride.jpg"
    ),
    f.rename("rename Screenshot 14.png", "Downloads/Screenshot 14.png", "parking map.png").unclear(
        "parking map"
    ),
    f.delete(
        "No idea why I kept Screenshot 14. Into the trash with it.", "Downloads/Screenshot 14.png"
    ),
    f.make_folder("Create a Medical folder.", "Medical"),
    f.make_folder("add a directory Reports in School", "School/Reports"),
    f.create(
        'Can I have a text file in House called meter.txt with "Reading 48213" in it?',
        "House/meter.txt",
        "Reading 48213",
    ),
    f.add("We're out of ketchup, put it on the groceries list", "groceries.txt", "ketchup"),
    f.add(
        'At the bottom of babysitter.txt, please write "No screens after dinner".',
        "babysitter.txt",
        "No screens after dinner",
    ),
    f.replace(
        "In the babysitter notes the emergency contact is Uncle Femi now, not Aunt Rosa.",
        "babysitter.txt",
        "Aunt Rosa",
        "Uncle Femi",
    ),
    f.remove("Delete Travel cot from the packing list", "Holiday/packing list.md", "Travel cot"),
    f.remove("scratch clementines off groceries", "groceries.txt", "Clementines"),
    f.pick(
        "I'd like the campsite with the most stars on our shortlist",
        "Holiday/campsites.csv",
        "Pinewater",
        "Holiday/shortlist.txt",
    ),
]
