"""The folder of someone who runs a small bakery."""

from ..chores import Folder, In

BAKERY = Folder(
    "Bakery",
    {
        "jobs.md": "# Jobs\n\n- Descale the steam oven\n- Call the flour mill\n"
        "- Print allergen cards\n- Fix the awning\n",
        "to order.txt": "Baking parchment\nPoppy seeds\nPiping bags\nDemerara sugar\n",
        "opening hours.txt": "Weekdays: 7am to 3pm\nSaturday: 8am to 1pm\nSunday: closed\n",
        "scan0042.pdf": "Food hygiene inspection. Rating awarded: 5.",
        "shopfront.jpg": "",
        "untitled.txt": "test test\n",
        "Recipes/rye loaf.md": "# Rye loaf\n\n500 g rye flour\n12 g salt\n1 tsp caraway\n"
        "Bake at 230 degrees for 45 minutes.\n",
        "Recipes/cardamom buns.md": "# Cardamom buns\n\n600 g white flour\n250 ml milk\n"
        "Prove overnight.\n",
        "Suppliers/mixers.csv": "Model,Price,Litres,Rating\nDoughmaster 20,1450,20,4.4\n"
        "Spirale Uno,1190,18,4.1\nKneadwell Pro,1720,30,4.6\nVolta Compact,1260,12,4.8\n",
        "Suppliers/couriers.csv": "Courier,Cost,Days\nPedal Post,4.50,2\nSwiftvan,6.20,1\n"
        "Parcel Otter,4.50,3\nNorthline,5.10,4\n",
        "Suppliers/mill contract.docx": "Weekly delivery of stoneground flour for twelve months.",
        "Staff/rota.txt": "Tuesday: Imogen\nWednesday: Tobias\nThursday: Imogen\nFriday: Kwame\n",
        "Staff/holiday form.docx": "Holiday request. Name, first day, last day.",
        "Inbox/dairy invoice March.pdf": "Hilltop Dairy. March. Total due 312.40.",
        "Inbox/dairy invoice April.pdf": "Hilltop Dairy. April. Total due 288.15.",
        "Inbox/market flyer.png": "",
        "Inbox/gas bill.pdf": "Gas for the first quarter. Total due 640.00.",
        "Paid/rent January.pdf": "Rent for January, received with thanks.",
    },
)

b = In(BAKERY)
TASKS = [
    b.move("Move gas bill.pdf to the Paid folder.", "Inbox/gas bill.pdf", "Paid"),
    b.move("the mill contract really belongs in Paid now", "Suppliers/mill contract.docx", "Paid"),
    b.move(
        "I've settled the dairy invoice, so stick it in Paid would you",
        "Inbox/dairy invoice April.pdf",
        "Paid",
    ).unclear("dairy invoice April"),
    b.copy(
        "Put a copy of the holiday form in Inbox",
        "Staff/holiday form.docx",
        "Inbox/holiday form.docx",
    ),
    b.copy(
        "I want to experiment safely, so duplicate rye loaf.md as spelt loaf.md",
        "Recipes/rye loaf.md",
        "Recipes/spelt loaf.md",
    ),
    b.rename("scan0042.pdf -> hygiene rating.pdf", "scan0042.pdf", "hygiene rating.pdf"),
    b.rename(
        "Could the shopfront photo be called new awning instead?", "shopfront.jpg", "new awning.jpg"
    ),
    b.rename(
        "Give the market flyer a better name", "Inbox/market flyer.png", "spring fair.png"
    ).unclear("spring fair"),
    b.delete("bin untitled.txt", "untitled.txt"),
    b.delete(
        "The market's been and gone, so I have no more use for that flyer in Inbox.",
        "Inbox/market flyer.png",
    ),
    b.make_folder("Make a folder called Wholesale", "Wholesale"),
    b.make_folder(
        "I need somewhere for the festive bakes: a Christmas folder inside Recipes, please",
        "Recipes/Christmas",
    ),
    b.create(
        "Create wifi.txt containing: guest network is Crumbs", "wifi.txt", "guest network is Crumbs"
    ),
    b.create(
        'start a new note in Staff called keys.md that says "Kwame has the spare set"',
        "Staff/keys.md",
        "Kwame has the spare set",
    ),
    b.add("Add vanilla pods to the to order list", "to order.txt", "vanilla pods"),
    b.add(
        "oh and before I forget, jot down 'Sharpen the bread knives' in jobs",
        "jobs.md",
        "Sharpen the bread knives",
    ),
    b.add("rota.txt needs one more line, Saturday: Tobias", "Staff/rota.txt", "Saturday: Tobias"),
    b.replace("In the rye loaf recipe, change 230 to 220.", "Recipes/rye loaf.md", "230", "220"),
    b.replace("Opening hours should say 2pm where it says 1pm", "opening hours.txt", "1pm", "2pm"),
    b.remove("Awning's fixed! Cross it off my jobs.", "jobs.md", "Fix the awning"),
    b.remove("take poppy seeds out of to order.txt", "to order.txt", "Poppy seeds"),
    b.pick(
        "Add the cheapest mixer to my to order list",
        "Suppliers/mixers.csv",
        "Spirale Uno",
        "to order.txt",
    ),
    b.pick(
        "Whichever one in mixers.csv has the top rating, pop it on to order.txt",
        "Suppliers/mixers.csv",
        "Volta Compact",
        "to order.txt",
    ),
    b.pick(
        "put the lowest cost courier in jobs.md",
        "Suppliers/couriers.csv",
        "Parcel Otter",
        "jobs.md",
    ).unclear("Parcel Otter"),
]
