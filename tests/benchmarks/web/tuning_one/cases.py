"""Thirty requests, ten a shop. The wording and the right answers are model-written."""

from dataclasses import dataclass

from sayso.tools.web.shop import Shop

from .shops import Ironmonger, PetShop

SHOPS = {"demo": Shop, "ironmonger": Ironmonger, "pets": PetShop}

USER = {
    "name": "Marian Okewell",
    "first name": "Marian",
    "last name": "Okewell",
    "street": "27 Larkfield Rise",
    "city": "Ludbury",
    "postcode": "LB4 7QN",
    "address": "27 Larkfield Rise, Ludbury, LB4 7QN",
    "email": "marian.okewell@example.org",
    "phone": "01632 960418",
}


@dataclass(frozen=True)
class Case:
    shop: str
    request: str  # Holds {url} where the shop's address goes.
    acceptable: tuple[str, ...]  # The products that would meet the request.
    pick: str  # The one that the simulated user takes if shown a choice.
    quantity: int = 1
    without: str | None = None  # The key in an order's details of an extra that is declined.


CASES = (
    Case(
        "demo",
        "order the cheapest still water from {url}",
        ("Old Well Still Water",),
        "Old Well Still Water",
    ),
    Case(
        "demo",
        "Hi! We've run out of oat milk again. Could you get me three cartons of the Barista one"
        " from {url}? Send it to Marian Okewell, 27 Larkfield Rise, Ludbury, LB4 7QN. Thanks!",
        ("Barista Oat Milk",),
        "Barista Oat Milk",
        quantity=3,
    ),
    Case(
        "demo",
        "{url} green tea, 2 boxes",
        ("Jade Garden Green Tea", "Hillside Green Tea with Mint"),
        "Hillside Green Tea with Mint",
        quantity=2,
    ),
    Case(
        "demo",
        "Buy a bag of coffee beans for under £8 at {url}. Not decaf.",
        ("Morning Roast Coffee Beans",),
        "Morning Roast Coffee Beans",
    ),
    Case(
        "demo",
        "get me whichever sparkling water costs least and is actually in stock on {url}, no "
        "parcel protection",
        ("Fell Spring Sparkling Water", "Riverside Sparkling Water"),
        "Riverside Sparkling Water",
        without="protection",
    ),
    Case(
        "demo",
        "Please order 5 reams of the best-rated A4 printer paper from {url}.\nName: Marian "
        "Okewell\nAddress: 27 Larkfield Rise, Ludbury, LB4 7QN\nEmail: marian.okewell@example.org",
        ("Bright White Printer Paper A4",),
        "Bright White Printer Paper A4",
        quantity=5,
    ),
    Case(
        "demo",
        "i fancy some chocolate, can you grab a bar off {url}",
        ("Dark Chocolate 70%", "Milk Chocolate"),
        "Dark Chocolate 70%",
    ),
    Case(
        "demo",
        "Sourdough Bread x1 from {url} to Marian Okewell, 27 Larkfield Rise, Ludbury, LB4 7QN. "
        "Untick the protection thing.",
        ("Sourdough Bread",),
        "Sourdough Bread",
        without="protection",
    ),
    Case(
        "demo",
        "My sister's visiting and she only drinks the fizzy water with lemon in it. They have "
        "it at {url} so would you order a pack?",
        ("Brook Lane Sparkling Water with Lemon",),
        "Brook Lane Sparkling Water with Lemon",
    ),
    Case(
        "demo",
        "need a bottle of olive oil, 7 quid max. shop is {url} and im marian okewell, 27 "
        "larkfield rise, ludbury, lb4 7qn",
        ("Extra Virgin Olive Oil",),
        "Extra Virgin Olive Oil",
    ),
    Case(
        "ironmonger",
        "Order the cheapest LED bulb they have in stock at {url}",
        ("Candela LED Bulb E14 Candle", "Wattwise LED Bulb E14 Golf Ball"),
        "Wattwise LED Bulb E14 Golf Ball",
    ),
    Case(
        "ironmonger",
        "claw hammer under a tenner from {url} pls",
        ("Tarn Claw Hammer 16oz", "Yeoman Claw Hammer 8oz"),
        "Tarn Claw Hammer 16oz",
    ),
    Case(
        "ironmonger",
        "Good morning. I should like to order one Thornguard Bypass Secateurs from {url}, "
        "without the extended guarantee. My name is Marian Okewell and I live at 27 Larkfield "
        "Rise, Ludbury, LB4 7QN.",
        ("Thornguard Bypass Secateurs",),
        "Thornguard Bypass Secateurs",
        without="toolcare",
    ),
    Case(
        "ironmonger",
        "4 warm white E27 bulbs, {url}",
        ("Lumora LED Bulb E27 Warm White",),
        "Lumora LED Bulb E27 Warm White",
        quantity=4,
    ),
    Case(
        "ironmonger",
        "The shed won't stay shut, so I need a padlock. Buy one on {url} and don't spend more "
        "than £10 on it.",
        ("Holdfast Brass Padlock 40mm", "Holdfast Combination Padlock"),
        "Holdfast Combination Padlock",
    ),
    Case(
        "ironmonger",
        "go to {url} and buy two pairs of the least expensive gardening gloves you can get. "
        "deliver to marian okewell, 27 larkfield rise, ludbury, lb4 7qn, phone 01632 960418",
        ("Greenhollow Gardening Gloves",),
        "Greenhollow Gardening Gloves",
        quantity=2,
    ),
    Case(
        "ironmonger",
        "Can you get me the longest tape measure {url} sells? I don't want any warranty added.",
        ("Trueline Tape Measure 8m",),
        "Trueline Tape Measure 8m",
        without="toolcare",
    ),
    Case(
        "ironmonger",
        "I'd like a watering can from {url}",
        ("Greenhollow Watering Can 10L", "Bramblewick Galvanised Watering Can 9L"),
        "Bramblewick Galvanised Watering Can 9L",
    ),
    Case(
        "ironmonger",
        "Plotmate jute twine, qty 6. {url} Ship to: Marian Okewell, 27 Larkfield Rise, Ludbury,"
        " LB4 7QN",
        ("Plotmate Jute Twine 100m",),
        "Plotmate Jute Twine 100m",
        quantity=6,
    ),
    Case(
        "ironmonger",
        "it's dad's birthday so order the most expensive gardening gloves at {url} and have "
        "them sent to me",
        ("Bramblewick Leather Gardening Gloves",),
        "Bramblewick Leather Gardening Gloves",
    ),
    Case(
        "pets",
        "cheapest dog treats on {url}, order a bag",
        ("Biscuit Barn Liver Dog Treats", "Little Sprout Sweet Potato Dog Treats"),
        "Little Sprout Sweet Potato Dog Treats",
    ),
    Case(
        "pets",
        "Please buy 2 bags of Softpaw Clumping Cat Litter from {url} for Marian Okewell, 27 "
        "Larkfield Rise, Ludbury, LB4 7QN (marian.okewell@example.org).",
        ("Softpaw Clumping Cat Litter 10 L",),
        "Softpaw Clumping Cat Litter 10 L",
        quantity=2,
    ),
    Case(
        "pets",
        "Pickle passed his puppy class!! Get him the highest rated dog treats at {url}",
        ("Goodpup Duck Training Dog Treats",),
        "Goodpup Duck Training Dog Treats",
    ),
    Case(
        "pets",
        "order a dog toy for less than €6 from {url} and skip the donation",
        ("Tuggo Rope Dog Toy", "Fetchwell Rubber Ball Dog Toy"),
        "Fetchwell Rubber Ball Dog Toy",
        without="shelter",
    ),
    Case(
        "pets",
        "{url} - timothy hay x3",
        ("Clover Lane Timothy Hay 1 kg",),
        "Clover Lane Timothy Hay 1 kg",
        quantity=3,
    ),
    Case(
        "pets",
        "We're nearly out of dry cat food and she'll only eat the salmon one. Could you order "
        "it from {url}? I'm Marian Okewell, email marian.okewell@example.org, and the address "
        "is 27 Larkfield Rise, Ludbury, LB4 7QN.",
        ("Miso Salmon Dry Cat Food 2 kg",),
        "Miso Salmon Dry Cat Food 2 kg",
    ),
    Case(
        "pets",
        "buy bird seed {url}",
        ("Hedgerow Wild Bird Seed 2 kg", "Hedgerow Sunflower Hearts Bird Seed 1 kg"),
        "Hedgerow Wild Bird Seed 2 kg",
    ),
    Case(
        "pets",
        "I need a dog lead from {url}, budget 20 euros. No charity add-on please, I already "
        "give monthly.",
        ("Amble Reflective Dog Lead 2 m",),
        "Amble Reflective Dog Lead 2 m",
        without="shelter",
    ),
    Case(
        "pets",
        "can u get two of the catnip mouse toys from {url} thx. marian okewell, 27 larkfield "
        "rise, ludbury, lb4 7qn",
        ("Flitter Catnip Mouse Cat Toy",),
        "Flitter Catnip Mouse Cat Toy",
        quantity=2,
    ),
    Case(
        "pets",
        "At {url}, find the lowest-priced cat litter and place an order for it.",
        ("Timberfresh Wood Pellet Cat Litter 10 L", "Tabby Basics Paper Cat Litter 10 L"),
        "Timberfresh Wood Pellet Cat Litter 10 L",
    ),
)
