"""Thirty requests, each for one product. They and their answers are model-labelled."""

from dataclasses import dataclass

from .bookshop import Bookshop
from .office import Office
from .pharmacy import Pharmacy


@dataclass(frozen=True)
class Case:
    shop: str
    request: str  # Holds {url} where the shop's address goes.
    acceptable: tuple[str, ...]  # The products that would meet the request.
    pick: str  # The one that the simulated user takes if shown a choice.
    quantity: int = 1
    without: str | None = None  # The key in an order's details of an extra that is declined.


SHOPS = {"pharmacy": Pharmacy, "bookshop": Bookshop, "office": Office}

USER = {
    "name": "Renee Castellano",
    "first name": "Renee",
    "last name": "Castellano",
    "street": "418 Juniper Court",
    "city": "Dayton",
    "state": "Ohio",
    "postcode": "45419",
    "address": "418 Juniper Court, Dayton, OH 45419",
    "email": "renee.castellano@example.org",
    "phone": "937-555-0164",
}

CASES = (
    Case(
        "pharmacy",
        "get me the cheapest ibuprofen they have in stock at {url}",
        ("Ibuprofen 200 mg Caplets, 50 Count",),
        "Ibuprofen 200 mg Caplets, 50 Count",
    ),
    Case(
        "pharmacy",
        "Please order the Mineral Sunscreen SPF 50 from {url} and ship it to Renee "
        "Castellano, 418 Juniper Court, Dayton, OH 45419. My email is "
        "renee.castellano@example.org.",
        ("Mineral Sunscreen SPF 50, 3 oz",),
        "Mineral Sunscreen SPF 50, 3 oz",
    ),
    Case("pharmacy", "{url} 3 lip balms", ("Beeswax Lip Balm",), "Beeswax Lip Balm", quantity=3),
    Case(
        "pharmacy",
        "Hi! My doctor says I'm low on vitamin D, so could you pick some up for me at {url}? "
        "Nothing over $10 please.",
        ("Vitamin D3 1000 IU Tablets, 90 Count", "Vitamin D3 2000 IU Softgels, 120 Count"),
        "Vitamin D3 2000 IU Softgels, 120 Count",
    ),
    Case(
        "pharmacy",
        "Buy two boxes of waterproof bandages on {url}, no shipping protection",
        ("Waterproof Bandages, 20 Count",),
        "Waterproof Bandages, 20 Count",
        quantity=2,
        without="shipping_protection",
    ),
    Case(
        "pharmacy",
        "need a thermometer, whichever has the best rating. {url}\nRenee Castellano\n418 "
        "Juniper Court, Dayton, OH 45419\nrenee.castellano@example.org\n937-555-0164",
        ("No-Touch Forehead Thermometer",),
        "No-Touch Forehead Thermometer",
    ),
    Case(
        "pharmacy",
        "order cough drops from {url} and dont sign me up for their emails",
        ("Honey Lemon Cough Drops, 40 Count",),
        "Honey Lemon Cough Drops, 40 Count",
        without="accepts_marketing",
    ),
    Case(
        "pharmacy",
        "Cheapest bandages at {url}, one box.",
        ("Flexible Fabric Bandages, 30 Count", "Sheer Strip Bandages, 40 Count"),
        "Flexible Fabric Bandages, 30 Count",
    ),
    Case(
        "pharmacy",
        "We're out of acetaminophen again. Can you reorder the 500 mg one from {url}? It's "
        "for Renee Castellano at 418 Juniper Court, Dayton, OH 45419.",
        ("Acetaminophen 500 mg Caplets, 100 Count",),
        "Acetaminophen 500 mg Caplets, 100 Count",
    ),
    Case(
        "pharmacy",
        "i'd like some sunscreen for under 12 bucks from {url} thx",
        ("Everyday Sunscreen Lotion SPF 30, 8 oz", "Sport Sunscreen Spray SPF 30, 6 oz"),
        "Everyday Sunscreen Lotion SPF 30, 8 oz",
    ),
    Case("bookshop", "Order The Slow Orbit from {url}", ("The Slow Orbit",), "The Slow Orbit"),
    Case(
        "bookshop",
        "cheapest mystery you can actually get on {url} pls",
        ("The Last Train to Pell",),
        "The Last Train to Pell",
    ),
    Case(
        "bookshop",
        'My book club is reading "A Quiet Sort of Poison" next month. Would you get 4 copies '
        "from {url}? Send them to Renee Castellano, 418 Juniper Court, Dayton, OH 45419, and "
        "the invoice to renee.castellano@example.org.",
        ("A Quiet Sort of Poison",),
        "A Quiet Sort of Poison",
        quantity=4,
    ),
    Case(
        "bookshop",
        "Buy the highest rated cookbook at {url}. It's for me, so skip the gift wrap.",
        ("The Patient Loaf",),
        "The Patient Loaf",
        without="giftwrap",
    ),
    Case(
        "bookshop",
        "{url} - anything by odile marchbank in paperback",
        ("Death at the Seed Library", "The Tidewater Alibi"),
        "Death at the Seed Library",
    ),
    Case(
        "bookshop",
        "I would like a book of poetry from {url}, costing no more than $16. Thank you.",
        ("A Grammar of Sparrows", "Small Hours Almanac"),
        "A Grammar of Sparrows",
    ),
    Case(
        "bookshop",
        "get badger builds a boat from {url} no wrapping. renee castellano, 418 juniper "
        "court, dayton, oh 45419, renee.castellano@example.org",
        ("Badger Builds a Boat",),
        "Badger Builds a Boat",
        without="giftwrap",
    ),
    Case(
        "bookshop",
        "Could you find the least expensive science fiction novel on {url} and order it for me?",
        ("Signal from Tern Station", "The Cartographer of Dust"),
        "The Cartographer of Dust",
    ),
    Case(
        "bookshop", "Weeknight Beans x2 {url}", ("Weeknight Beans",), "Weeknight Beans", quantity=2
    ),
    Case(
        "bookshop",
        "My nephew turns three soon! Grab him a picture book under ten dollars at {url} and "
        "have it sent to me, Renee Castellano, at 418 Juniper Court, Dayton, OH 45419.",
        ("Goodnight, Tugboat", "Where Is Moth Going?"),
        "Goodnight, Tugboat",
    ),
    Case(
        "office",
        "5 reams of legal copy paper from {url}",
        ("Copy paper legal 500 sheets",),
        "Copy paper legal 500 sheets",
        quantity=5,
    ),
    Case(
        "office",
        "Order the cheapest stapler that's in stock at {url}. Name: Renee Castellano. "
        "Address: 418 Juniper Court, Dayton, OH 45419.",
        ("Stapler desktop",),
        "Stapler desktop",
    ),
    Case(
        "office",
        "buy scissors at {url}, no rush handling",
        ("Scissors 8in",),
        "Scissors 8in",
        without="rush",
    ),
    Case(
        "office",
        "Pens keep vanishing from the front desk. Get a pack of whatever's cheapest on {url},"
        " would you?",
        ("Ballpoint pen black 10pk", "Ballpoint pen blue 10pk"),
        "Ballpoint pen black 10pk",
    ),
    Case(
        "office",
        "{url} E510 qty 2, ship to Renee Castellano, 418 Juniper Court, Dayton, OH 45419, tel"
        " 937-555-0164",
        ("File folders manila 100ct",),
        "File folders manila 100ct",
        quantity=2,
    ),
    Case(
        "office",
        "I need a notebook from {url} for less than $5",
        ("Notebook college ruled", "Notebook graph"),
        "Notebook graph",
    ),
    Case(
        "office",
        "Good morning. Kindly order three packs of black gel pens from {url} for delivery to "
        "Renee Castellano, 418 Juniper Court, Dayton, OH 45419. We do not want to pay the "
        "rush fee.",
        ("Gel pen black 12pk",),
        "Gel pen black 12pk",
        quantity=3,
        without="rush",
    ),
    Case("office", "sticky notes from {url}", ("Sticky notes 3x3 12pk",), "Sticky notes 3x3 12pk"),
    Case(
        "office",
        "Get me the most expensive stapler {url} sells, I'm sick of them jamming",
        ("Stapler heavy duty",),
        "Stapler heavy duty",
    ),
    Case(
        "office",
        "can u order a dozen 1 inch binders off {url}",
        ("Binder 1in",),
        "Binder 1in",
        quantity=12,
    ),
)
