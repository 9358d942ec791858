"""Tasks on the file benchmark's folder, and orders from the demo shop. All are model-written."""

from tests.benchmarks.file_tasks import held_out, tuning
from tests.benchmarks.file_tasks.checks import Check, adds_pick, adds_row, removes, sets_cell
from tests.benchmarks.file_tasks.task import Task
from tests.proof import faults

LAPTOPS, HOTELS, CONTACTS = "Buying/laptops.csv", "Buying/hotels.csv", "contacts.csv"
SUPPLIES, EXPENSES, SEATS = "Clinic/supplies.xlsx", "Home/expenses.csv", "Buying/car seats.xlsx"

FAULTS = {
    "add": (faults.write_lost, faults.write_cut_short),
    "add-row": (faults.write_lost, faults.write_cut_short),
    "create": (faults.write_cut_short, faults.write_lost),
    "replace": (faults.write_lost, faults.write_cut_short),
    "set-cell": (faults.wrong_row_set,),
    "remove-row": (faults.wrong_row_removed,),
    "remove-line": (faults.wrong_line_removed, faults.write_lost),
    "pick": (faults.wrong_row_chosen,),
    "choose": (faults.wrong_row_chosen,),
    "tie": (faults.write_lost,),
    "move": (faults.move_lost,),
    "rename": (faults.move_lost,),
    "tidy": (faults.move_lost,),
    "copy": (faults.copy_empty,),
    "delete": (faults.trash_lost,),
    "two-steps": (faults.write_lost,),
}
"""By the kind of task. Its tasks take them in turn."""


def removes_row(path, cell):
    def test(result):
        old, new = result.rows(path)
        return new == [row for row in old if cell not in row] != old

    return Check(f"the row with {cell} removed from {path}", test, (path,))


def _changing(tasks):
    return [t for t in tasks if t.kind in FAULTS and not t.then]


TUNING = [
    *_changing(tuning.TASKS),
    Task("remove-row-1", "Remove Dune Book from laptops.csv", removes_row(LAPTOPS, "Dune Book")),
    Task("remove-row-2", "Take Syringes out of supplies.xlsx", removes_row(SUPPLIES, "Syringes")),
]
TUNING_ORDERS = [("Order the cheapest still water from {url}", "Old Well Still Water")]

REPORTED = [
    *_changing(held_out.TASKS),
    *(
        Task(f"set-cell-{number}", request, sets_cell(*cell))
        for number, (request, *cell) in enumerate(
            [
                (
                    "In contacts.csv change Leo Marchetti's phone to 555-0100",
                    CONTACTS,
                    "Leo Marchetti",
                    "Phone",
                    "555-0100",
                ),
                (
                    "Set the quantity of Saline bags to 48 in supplies.xlsx",
                    SUPPLIES,
                    "Saline bags",
                    "Quantity",
                    48,
                ),
                (
                    "Change the role of Ingrid Holm to Tutor in my contacts",
                    CONTACTS,
                    "Ingrid Holm",
                    "Role",
                    "Tutor",
                ),
                (
                    "update the stars for Douro Lodge to 4 in hotels.csv",
                    HOTELS,
                    "Douro Lodge",
                    "Stars",
                    4,
                ),
                (
                    "In laptops.csv set the brand of Gale Max to Telma",
                    LAPTOPS,
                    "Gale Max",
                    "Brand",
                    "Telma",
                ),
                (
                    "Change the price of the Roadcub to 119 in car seats.xlsx",
                    SEATS,
                    "Roadcub",
                    "Price",
                    119,
                ),
                (
                    "In expenses.csv, change the Corner Bakery amount to 14.10",
                    EXPENSES,
                    "Corner Bakery",
                    "Amount",
                    14.10,
                ),
                (
                    "Change the supplier of Thermometers to Halden in the supplies sheet",
                    SUPPLIES,
                    "Thermometers",
                    "Supplier",
                    "Halden",
                ),
                (
                    "Change Sana's email to sana@example.org in contacts.csv",
                    CONTACTS,
                    "Sana Qureshi",
                    "Email",
                    "sana@example.org",
                ),
            ],
            101,
        )
    ),
    Task(
        "remove-row-101", "Remove Owen Pryce from contacts.csv", removes_row(CONTACTS, "Owen Pryce")
    ),
    Task("remove-row-102", "Take Tejo Rooms out of hotels.csv", removes_row(HOTELS, "Tejo Rooms")),
    Task(
        "remove-row-103",
        "Remove the Wrenfold row from car seats.xlsx",
        removes_row(SEATS, "Wrenfold"),
    ),
    Task(
        "remove-row-104",
        "remove Heron Lite from the laptops table",
        removes_row(LAPTOPS, "Heron Lite"),
    ),
    Task(
        "remove-line-101",
        "Remove tomatoes from my shopping list",
        removes("shopping.md", "tomatoes"),
    ),
    Task(
        "remove-line-102",
        "Take sun cream off the packing list",
        removes("Notes/packing list.txt", "sun cream"),
    ),
    Task(
        "pick-101",
        "Add the lightest laptop to my wishlist",
        adds_pick("Notes/wishlist.md", LAPTOPS, "Cobalt Air"),
    ),
    Task(
        "pick-102",
        "Add the cheapest car seat with isofix to my wishlist",
        adds_pick("Notes/wishlist.md", SEATS, "Pebblepod"),
    ),
    Task(
        "pick-103",
        "Put the best rated hotel in Porto on my wishlist",
        adds_pick("Notes/wishlist.md", HOTELS, "Ribeira House"),
    ),
    Task(
        "pick-104",
        "Add the cheapest laptop with 32 GB of RAM to my todo list",
        adds_pick("todo.txt", LAPTOPS, "Gale Max"),
    ),
    Task(
        "add-row-101",
        "Add Tom Beck, Electrician, 555-0107, tom@example.com to contacts.csv",
        adds_row(CONTACTS, "Tom Beck", "Electrician", "555-0107", "tom@example.com"),
    ),
    Task(
        "add-row-102",
        "Add a row to supplies.xlsx: Plasters, Corvus, 80, 0.15",
        adds_row(SUPPLIES, "Plasters", "Corvus", 80, 0.15),
    ),
    Task(
        "add-row-103",
        "Add 2026-04-02, City Rail, Transport, 41.00 to expenses.csv",
        adds_row(EXPENSES, "2026-04-02", "City Rail", "Transport", 41),
    ),
]
REPORTED_ORDERS = [
    ("Order the cheapest oat milk from {url}", "Meadow Oat Milk"),
    ("Buy sourdough bread at {url}", "Sourdough Bread"),
    ("Go to {url} and order Earl Grey tea", "Earl Grey Tea"),
    ("Order olive oil from {url}", "Extra Virgin Olive Oil"),
    ("Buy the cheapest printer paper on {url}", "Recycled Printer Paper A4"),
    ("Order 2 dark chocolate from {url}", "Dark Chocolate 70%"),
    ("Buy the best rated coffee beans from {url}", "Morning Roast Coffee Beans"),
    ("Order whole milk from {url}", "Dale Farm Whole Milk"),
    ("Buy salt and vinegar crisps from {url}", "Salt and Vinegar Crisps"),
    ("Order apple juice from {url}", "Orchard Sparkling Apple Juice"),
    ("Buy decaf coffee from {url}", "Harbour Decaf Coffee Beans"),
    ("Order the cheapest chocolate from {url}", "Milk Chocolate"),
]
