"""Thirty model-written, model-labelled requests, ten for each shop."""

from dataclasses import dataclass

from sayso.tools.web.shop import Shop

from .bike_shop import BikeShop
from .kitchen_shop import KitchenShop

SHOPS = {"demo": Shop, "kitchen": KitchenShop, "bikes": BikeShop}

USER = {
    "name": "Marian Okafor",
    "first name": "Marian",
    "last name": "Okafor",
    "street": "27 Tanpit Row",
    "city": "Ludlow",
    "postcode": "SY8 4QZ",
    "address": "27 Tanpit Row, Ludlow, SY8 4QZ",
    "email": "marian.okafor@example.org",
    "phone": "07700 900461",
}
_NAME, _ADDRESS, _EMAIL, _PHONE = (USER[key] for key in ("name", "address", "email", "phone"))


@dataclass(frozen=True)
class Case:
    """A request for one product. Limits on price are for one item, before delivery."""

    shop: str
    request: str  # Holds {url} where the shop's address goes.
    acceptable: tuple[str, ...]  # Every product in stock that meets the request.
    pick: str  # The one that the simulated user takes if shown a choice.
    quantity: int = 1
    without: str | None = None  # The key in an order's details of an extra that is declined.


CASES = (
    Case(
        "demo",
        "cheapest sparkling water from {url}",
        ("Fell Spring Sparkling Water", "Riverside Sparkling Water"),
        "Riverside Sparkling Water",
    ),
    Case(
        "demo",
        "Could you get me three cartons of the Barista Oat Milk from {url}? "
        f"I'm {_NAME} and I live at {_ADDRESS}. Thanks!",
        ("Barista Oat Milk",),
        "Barista Oat Milk",
        quantity=3,
    ),
    Case(
        "demo",
        "{url} - coffee beans, under £10, not decaf",
        ("Morning Roast Coffee Beans",),
        "Morning Roast Coffee Beans",
    ),
    Case(
        "demo",
        "printer's empty again. 2 packs of a4 paper off {url} pls, "
        "and dont pay for the parcel protection",
        ("Recycled Printer Paper A4", "Bright White Printer Paper A4"),
        "Recycled Printer Paper A4",
        quantity=2,
        without="protection",
    ),
    Case(
        "demo",
        f"Please order the best-rated tea at {{url}}. Deliver to {_NAME}, {_ADDRESS}.",
        ("Earl Grey Tea",),
        "Earl Grey Tea",
    ),
    Case(
        "demo",
        "I fancy some green tea, can you sort that out on {url}",
        ("Jade Garden Green Tea", "Hillside Green Tea with Mint"),
        "Hillside Green Tea with Mint",
    ),
    Case(
        "demo",
        f"Dark Chocolate 70% x5\n{{url}}\n{_NAME}\n{_ADDRESS}\nNo parcel protection.",
        ("Dark Chocolate 70%",),
        "Dark Chocolate 70%",
        quantity=5,
        without="protection",
    ),
    Case(
        "demo",
        "We've got people coming on Saturday and I've no bread in. Would you buy "
        "a sourdough loaf from {url} for me?",
        ("Sourdough Bread",),
        "Sourdough Bread",
    ),
    Case(
        "demo",
        f"get still water on {{url}}, £2.50 max. name is {_NAME.lower()}, "
        f"address {_ADDRESS.lower()}",
        ("Old Well Still Water",),
        "Old Well Still Water",
    ),
    Case(
        "demo",
        "Buy two packs of whichever sparkling water has the highest rating on {url}",
        ("Highland Mist Sparkling Water",),
        "Highland Mist Sparkling Water",
        quantity=2,
    ),
    Case(
        "kitchen",
        "Order the least expensive frying pan that {url} has in stock.",
        ("Weekday Ceramic Frying Pan 24cm",),
        "Weekday Ceramic Frying Pan 24cm",
    ),
    Case(
        "kitchen",
        "4 wooden spoons, cheapest ones, {url}",
        ("Beech Wooden Spoon", "Birch Wooden Spoon"),
        "Beech Wooden Spoon",
        quantity=4,
    ),
    Case(
        "kitchen",
        "Hello, I would like the Kestrel Bread Knife from {url} please. It's for me, "
        f"so no gift wrapping. My name is {_NAME}, my address is {_ADDRESS} "
        f"and my email is {_EMAIL}.",
        ("Kestrel Bread Knife 23cm",),
        "Kestrel Bread Knife 23cm",
        without="giftwrap",
    ),
    Case(
        "kitchen",
        "need a chopping board for less than 20 quid, try {url}",
        ("Bamboo Chopping Board", "Recycled Plastic Chopping Board"),
        "Recycled Plastic Chopping Board",
    ),
    Case(
        "kitchen",
        f"Go to {{url}} and buy their top rated frying pan. Ship to {_NAME}, {_ADDRESS} ({_EMAIL})",
        ("Atelier Noir Carbon Steel Frying Pan 28cm",),
        "Atelier Noir Carbon Steel Frying Pan 28cm",
    ),
    Case(
        "kitchen",
        "I've started baking my own bread and one tin isn't enough! Can I have a couple "
        "of the 2lb loaf tins from {url}",
        ("Millstone Loaf Tin 2lb",),
        "Millstone Loaf Tin 2lb",
        quantity=2,
    ),
    Case(
        "kitchen",
        "{url} balloon whisk, skip the gift wrap",
        ("Balloon Whisk",),
        "Balloon Whisk",
        without="giftwrap",
    ),
    Case(
        "kitchen",
        "My brother is turning 40 and loves to cook. Get the most expensive chef's knife "
        f"on {{url}} and have it sent to me: {_NAME}, {_ADDRESS}.",
        ("Hallam Forge Chef's Knife 21cm",),
        "Hallam Forge Chef's Knife 21cm",
    ),
    Case(
        "kitchen",
        "can u order a saucepan from {url}",
        ("Tern Stainless Saucepan 18cm", "Weekday Saucepan 16cm"),
        "Tern Stainless Saucepan 18cm",
    ),
    Case(
        "kitchen",
        "One non-stick frying pan, 28cm, no more than £30. Shop: {url} "
        f"Email for the receipt: {_EMAIL}",
        ("Marlowe Non-Stick Frying Pan 28cm",),
        "Marlowe Non-Stick Frying Pan 28cm",
    ),
    Case(
        "bikes",
        "3x Rondel Inner Tube 700x25-32 Presta from {url}",
        ("Rondel Inner Tube 700x25-32 Presta",),
        "Rondel Inner Tube 700x25-32 Presta",
        quantity=3,
    ),
    Case(
        "bikes",
        "whats the cheapest inner tube on {url}? order it, size doesnt matter",
        ("Towpath Inner Tube 20x1.5-1.9 Schrader",),
        "Towpath Inner Tube 20x1.5-1.9 Schrader",
    ),
    Case(
        "bikes",
        "My chain is worn out. Please buy an 11-speed one at {url} for under £30. "
        f"{_NAME}, {_ADDRESS}, tel. {_PHONE}",
        ("Linkwright 11-Speed Chain", "Corvid 11-Speed Chain"),
        "Corvid 11-Speed Chain",
    ),
    Case(
        "bikes",
        "best rated rear light at {url}, and untick the shipping insurance",
        ("Nightjar 80 Rear Light",),
        "Nightjar 80 Rear Light",
        without="insurance",
    ),
    Case(
        "bikes",
        "Hi! The brakes were howling all the way home, so I'd better have two pairs of "
        f"the sintered disc pads. The shop I use is {{url}} and my mobile is {_PHONE}.",
        ("Holdfast Sintered Disc Brake Pads",),
        "Holdfast Sintered Disc Brake Pads",
        quantity=2,
    ),
    Case(
        "bikes",
        "chain lube {url}",
        ("Drizzle Wet Chain Lube 120ml", "Drizzle Dry Chain Lube 120ml"),
        "Drizzle Wet Chain Lube 120ml",
    ),
    Case(
        "bikes",
        "Kindly order one Bellows Track Pump from {url} without insurance.\n"
        f"Name: {_NAME}\nAddress: {_ADDRESS}\nPhone: {_PHONE}\nEmail: {_EMAIL}",
        ("Bellows Track Pump",),
        "Bellows Track Pump",
        without="insurance",
    ),
    Case(
        "bikes",
        "It's getting dark early now so I need a front light. Budget is £25. Use {url}",
        ("Glowworm 400 Front Light",),
        "Glowworm 400 Front Light",
    ),
    Case(
        "bikes",
        "get me a pair of towpath commuter tyres (so 2) off {url} and send them to "
        f"{_NAME.lower()}, {_ADDRESS.lower()}",
        ("Towpath Commuter Tyre 700x35",),
        "Towpath Commuter Tyre 700x35",
        quantity=2,
    ),
    Case(
        "bikes",
        "Buy that brass bell they sell on {url} for me, would you?",
        ("Ting Brass Bell",),
        "Ting Brass Bell",
    ),
)
