"""A page's repeated items as records, and records as a table, so that a shop reads like a CSV."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from sayso.tools.tables import Table, table_in
from sayso.tools.tables.model import Grid
from sayso.tools.web.page import Cell, Item, Page

Fields = dict[str, str]
NAME, PRICE, SPONSORED, IN_STOCK = "Name", "Price", "Sponsored", "In stock"

_NUMBER = r"\d+(?:[.,\u00a0 ]\d{3})*(?:[.,]\d\d?)?"
_CURRENCY = r"(?:[$£€¥₹]|\b(?:USD|EUR|GBP|CHF)\b)"
MONEY = re.compile(rf"{_CURRENCY}\s?{_NUMBER}|{_NUMBER}\s?(?:{_CURRENCY}|kr\b)")
_PRICING = re.compile(r"(?i)price|cost|each|amount|fee|usd|eur|gbp|chf|[$£€]")
_NOT_THE_PRICE = re.compile(r"(?i)\b(?:was|rrp|save|off|delivery|shipping|postage|deposit)\b")
_PER_UNIT = re.compile(
    r"(?i)(?:/|\bper\b|\ban?\b) ?(?:\d+ ?)?(?:l|litre|liter|ml|kg|g|lb|oz|unit)\b"
)
_RATING = re.compile(
    r"(?i)([0-5](?:[.,]\d+)?)\s*(?:/ ?5\b|out of 5|of 5|stars?\b|★)"
    r"|(?:★|rated|rating:?)\s*([0-5](?:[.,]\d+)?)"
)
_PAID_FOR = re.compile(
    r"(?i)\W*(?:sponsored|promoted|ad|advert\w*|paid (?:placement|listing))\b.{0,30}"
)
_SOLD_OUT = re.compile(
    r"(?i)\b(?:out of (?:stock|print)|sold out|unavailable|fully booked|not (?:available|in stock)"
    r"|awaiting stock|back-?order(?:ed)?|coming soon|discontinued|notify me)\b"
)
_VERB = re.compile(
    r"(?i)\W*(?:view|add|buy|details?|more|select|choose|book|order|see|quick)\b.{0,14}"
)
_MEASURED = re.compile(r"(?i)(\d+(?:\.\d+)?) ?(mm|cm|m|ml|l|mg|g|kg|oz|lb|in|inch|ft|gb|tb)\b")
_IN_BASE_UNITS = {
    "cm": 10,
    "m": 1000,
    "l": 1000,
    "kg": 1000,
    "mg": 0.001,
    "lb": 16,
    "ft": 12,
    "tb": 1000,
}
_LABELLED = re.compile(r"([^\W\d][\w ]{1,24}): ?(.+)")
_NAMING = re.compile(r"(?i)\b(?:name|title|product|item|article|model)$")
# The names of classes that are worth a column. The rest, such as "muted", say only how it looks.
_ATTRIBUTES = frozenset(
    """size color colour brand author weight volume pack material category genre format rating stock
    delivery description sku seller flavour flavor type date time location duration""".split()  # noqa: SIM905
)


def fields_of(item: Item) -> Fields:
    """Its name first. What has no heading of its own is headed by its place in the markup."""
    cells = [cell for cell in item.cells if cell.kind != "struck" and re.search(r"\w|★", cell.text)]
    fields: Fields = {}
    if any(_PAID_FOR.fullmatch(cell.text) for cell in cells):
        fields[SPONSORED] = "yes"
    is_none_left = any(c.text == "0" and re.search("(?i)stock|avail", c.key) for c in cells)
    if is_none_left or any(_SOLD_OUT.search(cell.text) for cell in cells):
        fields[IN_STOCK] = "no"
    is_one_line = len(cells) == 1
    cells = [
        c
        for c in cells
        if is_one_line or not (_PAID_FOR.fullmatch(c.text) or _is_about_stock(c.text))
    ]
    cells = [c for c in cells if not (c.kind == "link" and _VERB.fullmatch(c.text))]
    if (title := _title(cells)) is None:
        return {}
    for cell in (each for each in cells if each is not title):
        for part in [cell.text] if cell.kind == "headed" else re.split(r" [·•|] ", cell.text):
            heading, value = _field(cell, part, fields)
            fields[heading] = f"{fields[heading]}, {value}" if heading in fields else value
    name = title.text
    if marked := re.search(r"(?i)^(?:sponsored|ad):? |\W+sponsored\W*$| ?[\[(]ad[\])]", name):
        name, fields[SPONSORED] = name.replace(marked[0], ""), "yes"
    if PRICE not in fields and (priced := MONEY.search(name)):  # As in "Tea: £2.10".
        before, after = (each.strip(" -–—:,()") for each in name.split(priced[0], 1))
        name, fields[PRICE] = before or after, priced[0]
        fields |= {"Details": after} if before and after else {}
    return {NAME: name} | {key: value for key, value in fields.items() if key != NAME}


def best_list(page: Page) -> list[tuple[Item, Fields]]:
    """The list that the page is about: the fullest, and one with prices if there is one."""
    lists = [
        [(item, fields) for item in items if (fields := fields_of(item))] for items in page.lists
    ]
    priced = (each for each in lists if any(PRICE in fields for _, fields in each))
    return next(priced, lists[0] if lists else [])


def offers(page: Page) -> list[tuple[Item, Fields]]:
    """The items of all its lists, and the options of any drop-down list in a form that is sent."""
    options = (
        Item(cells=(Cell(key="", text=option),), controls=(control.ref,))
        for control in page.controls
        for option in control.options
        if (form := page.form_of(control)) and form.method == "post"
    )
    items = (*(item for each in page.lists for item in each), *options)
    return [(item, fields) for item in items if (fields := fields_of(item))]


def sized(records: Sequence[Fields]) -> list[Fields]:
    """With a Size that can be compared, where their words hold one, such as "8 m" or "750 ml"."""

    def size(record: Fields) -> str:
        found = _MEASURED.search(
            f"{record.get('Size', '')} {record[NAME]} {record.get('Details', '')}"
        )
        times = re.search(r"(\d+) ?[x×] ?\d", record.get("Size", ""))
        unit = _IN_BASE_UNITS.get(found[2].lower(), 1) if found else 0
        return f"{float(found[1]) * unit * int(times[1] if times else 1):g}" if found else ""

    return [each | {"Size": size(each)} for each in records]


def as_table(title: str, records: Sequence[Fields], notes: Sequence[str] = ()) -> Table:
    """A row's number is its record's place, from 0."""
    defaults = {SPONSORED: "no", IN_STOCK: "yes"}
    header = list(Counter(key for each in records for key in each))
    grid = Grid(
        [
            (place, [each.get(key, defaults.get(key, "")) for key in header])
            for place, each in enumerate(records)
        ],
        header,
        notes=list(notes),
    )
    return table_in(Path(title), grid)


def _is_about_stock(text: str) -> bool:
    return len(text) < 25 and bool(_SOLD_OUT.search(text) or re.search(r"(?i)\bin stock", text))


def _title(cells: Sequence[Cell]) -> Cell | None:
    def rank(cell: Cell) -> int:
        is_named, is_link = _NAMING.search(re.sub(r"[-_]+", " ", cell.key)), cell.kind == "link"
        order = (
            cell.kind == "title",
            is_named and is_link,
            is_named,
            is_link,
            " " in cell.text,
            True,
        )
        return next(place for place, holds in enumerate(order) if holds)

    worded = [cell for cell in cells if re.search(r"[^\W\d]{2}", MONEY.sub("", cell.text))]
    return min(worded, key=rank, default=None)


def _field(cell: Cell, text: str, so_far: Fields) -> tuple[str, str]:
    heading = cell.key.rstrip(": ") if cell.kind == "headed" else ""
    if not heading and (labelled := _LABELLED.fullmatch(text)):
        heading, text = labelled[1], labelled[2]
    if money := MONEY.search(text):
        if _PER_UNIT.search(text[money.end() :][:16]) or re.search("(?i)unit|per ", heading):
            return heading or "Unit price", money[0]
        if PRICE not in so_far and not _NOT_THE_PRICE.search(
            f"{heading} {text[: money.end() + 9]}"
        ):
            return PRICE, money[0]
    is_bare_price = re.fullmatch(r"\d+[.,]\d\d", text) and (not heading or _PRICING.search(heading))
    if is_bare_price and PRICE not in so_far:
        return PRICE, text
    if rated := _RATING.search(text):
        return "Rating", (rated[1] or rated[2]).replace(",", ".")
    if re.fullmatch("★+☆*", text):
        return "Rating", str(text.count("★"))
    word = re.split(r"[-_]+|(?<=[a-z])(?=[A-Z])", cell.key)[-1].lower()
    heading = heading or (word if word in _ATTRIBUTES else "Details")
    heading = heading[:1].upper() + heading[1:]
    return ("Details" if heading == PRICE and PRICE in so_far else heading), text
