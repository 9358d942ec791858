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
        "Just sent off the museum captions, hooray. That one can go over to Delivered.",
        "Current/museum captions.docx",
        "Delivered",
    ),
    t.move(
        "move the Lindqvist lease into Delivered", "Current/Lindqvist lease final.docx", "Delivered"
    ).unclear("Lindqvist lease final"),
    t.copy(
        "Copy quote template.docx to Current",
        "Templates/quote template.docx",
        "Current/quote template.docx",
    ),
    t.copy(
        "I'd like the style guide in Current as well, but leave it in Reference too.",
        "Reference/style guide.pdf",
        "Current/style guide.pdf",
    ),
    t.copy("clone CV 2023.docx and name the new one CV 2026.docx", "CV 2023.docx", "CV 2026.docx"),
    t.rename(
        "Rename Document1.docx to museum call notes.docx",
        "Document1.docx",
        "museum call notes.docx",
    ),
    t.rename(
        "receipt_8841 tells me nothing. Let's call it Manchester train.",
        "Accounts/receipt_8841.pdf",
        "Manchester train.pdf",
    ),
    t.rename(
        "Would you mind changing the name of headshot.jpg to profile picture.jpg?",
        "headshot.jpg",
        "profile picture.jpg",
    ),
    t.delete("Please delete the tourist brochure.", "Delivered/tourist brochure.pdf"),
    t.delete(
        "Lindqvist lease draft.docx is obsolete, chuck it", "Current/Lindqvist lease draft.docx"
    ),
    t.delete(
        "That CV is embarrassingly out of date and I don't want it lying around any longer.",
        "CV 2023.docx",
    ),
    t.make_folder("new folder: Contracts", "Contracts"),
    t.make_folder(
        "Can you set up a Receipts subfolder under Accounts for me?", "Accounts/Receipts"
    ),
    t.make_folder("I could do with another folder in Reference", "Reference/Dictionaries").unclear(
        "Dictionaries"
    ),
    t.create(
        'Make a file named away message.txt with the text "Back at my desk on Monday"',
        "away message.txt",
        "Back at my desk on Monday",
    ),
    t.create(
        "In Current, I want a queries.md that just reads: ask about the valve diagram",
        "Current/queries.md",
        "ask about the valve diagram",
    ),
    t.create("Save 'Locker code is 5190' as coworking.txt", "coworking.txt", "Locker code is 5190"),
    t.add("Append Book the conference hotel to todo.txt", "todo.txt", "Book the conference hotel"),
    t.add(
        "A new agency got in touch, Nordic Quill. Could you note them in agencies.txt?",
        "Reference/agencies.txt",
        "Nordic Quill",
    ),
    t.add("a monitor arm should be on my wishlist too", "wishlist.md", "monitor arm"),
    t.replace(
        "Replace Leeds with Sheffield in signature.txt", "signature.txt", "Leeds", "Sheffield"
    ),
    t.replace(
        'Oops, the glossary has "castle" where it ought to have "guarantee". Fix that please.',
        "Reference/glossary.txt",
        "castle",
        "guarantee",
    ),
    t.replace("rates.md: 35 becomes 42", "rates.md", "35", "42"),
    t.remove(
        "Remove the line about the termbase from todo.txt.", "todo.txt", "Back up the termbase"
    ),
    t.remove(
        "I don't work with Lingua Bridge any more, so strike them from the agencies list",
        "Reference/agencies.txt",
        "Lingua Bridge",
    ),
    t.remove(
        "got the desk lamp for my birthday, it can come off the wishlist",
        "wishlist.md",
        "Desk lamp",
    ),
    t.pick(
        "Find the lightest headset and add it to wishlist.md",
        "Reference/headsets.csv",
        "Echoform Two",
        "wishlist.md",
    ),
    t.pick(
        "Which course has the smallest fee? Write that one in my todo list.",
        "Reference/courses.csv",
        "Editing Machine Output",
        "todo.txt",
    ),
    t.pick(
        "The course with the highest score goes on my wishlist.",
        "Reference/courses.csv",
        "Court Interpreting",
        "wishlist.md",
    ).unclear("Court Interpreting"),
    f.move("boiler warranty.pdf into House pls", "boiler warranty.pdf", "House"),
    f.move(
        "The uniform prices ended up in Downloads when they should be in School.",
        "Downloads/uniform prices.pdf",
        "School",
    ),
    f.move(
        "Hi! Could you shift IMG_2207.jpg to the Photos folder? Thanks so much",
        "IMG_2207.jpg",
        "Photos",
    ),
    f.copy(
        "Make a copy of the car insurance in the Holiday folder.",
        "Downloads/car insurance.pdf",
        "Holiday/car insurance.pdf",
    ),
    f.copy(
        "back up mortgage offer.pdf to Downloads",
        "House/mortgage offer.pdf",
        "Downloads/mortgage offer.pdf",
    ),
    f.copy(
        "School wants the birthday photo, so copy it into School",
        "Photos/birthday party.jpg",
        "School/birthday party.jpg",
    ).unclear("birthday party"),
    f.rename(
        "IMG_2207.jpg should be named first bike ride.jpg", "IMG_2207.jpg", "first bike ride.jpg"
    ),
    f.rename(
        'Retitle the trip consent file "aquarium consent"',
        "School/trip consent.docx",
        "aquarium consent.docx",
    ),
    f.rename("rename Screenshot 14.png", "Downloads/Screenshot 14.png", "parking map.png").unclear(
        "parking map"
    ),
    f.delete("Get rid of takeaway menu.pdf", "Downloads/takeaway menu.pdf"),
    f.delete(
        "No idea why I kept Screenshot 14. Into the trash with it.", "Downloads/Screenshot 14.png"
    ),
    f.delete(
        "The birthday picture came out blurry, please erase it", "Photos/birthday cake.jpg"
    ).unclear("birthday cake"),
    f.make_folder("Create a Medical folder.", "Medical"),
    f.make_folder("We're getting a puppy, so I'm going to want a folder named Biscuit", "Biscuit"),
    f.make_folder("add a directory Reports in School", "School/Reports"),
    f.create(
        "Write a new file, bins.txt, saying Recycling goes out on Thursday",
        "bins.txt",
        "Recycling goes out on Thursday",
    ),
    f.create(
        'Can I have a text file in House called meter.txt with "Reading 48213" in it?',
        "House/meter.txt",
        "Reading 48213",
    ),
    f.create(
        "new note pocket money.md: Theo gets three pounds",
        "pocket money.md",
        "Theo gets three pounds",
    ),
    f.add("We're out of ketchup, put it on the groceries list", "groceries.txt", "ketchup"),
    f.add("packing list + swimming goggles", "Holiday/packing list.md", "swimming goggles"),
    f.add(
        'At the bottom of babysitter.txt, please write "No screens after dinner".',
        "babysitter.txt",
        "No screens after dinner",
    ),
    f.replace("Swap recorder for choir in clubs.txt", "School/clubs.txt", "recorder", "choir"),
    f.replace(
        "In the babysitter notes the emergency contact is Uncle Femi now, not Aunt Rosa.",
        "babysitter.txt",
        "Aunt Rosa",
        "Uncle Femi",
    ),
    f.replace(
        "on groceries.txt make it Gouda instead of Cheddar", "groceries.txt", "Cheddar", "Gouda"
    ),
    f.remove("Delete Travel cot from the packing list", "Holiday/packing list.md", "Travel cot"),
    f.remove(
        "The plumber finally did the dripping bathroom tap, so repairs.md doesn't need that line.",
        "House/repairs.md",
        "Dripping bathroom tap",
    ),
    f.remove("scratch clementines off groceries", "groceries.txt", "Clementines"),
    f.pick(
        "Look at dishwashers.csv and put the least expensive on things to buy.md",
        "House/dishwashers.csv",
        "Deluge One",
        "things to buy.md",
    ),
    f.pick(
        "I'd like the campsite with the most stars on our shortlist",
        "Holiday/campsites.csv",
        "Pinewater",
        "Holiday/shortlist.txt",
    ),
    f.pick(
        "dishwasher with the lowest noise, onto things to buy",
        "House/dishwashers.csv",
        "Brillo Haus",
        "things to buy.md",
    ),
]
