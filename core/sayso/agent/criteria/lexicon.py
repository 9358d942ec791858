"""What everyday words say about columns: "cheapest" means a price, "Hz" a rate."""

import re
from collections.abc import Sequence
from decimal import Decimal

from sayso.agent.criteria.times import CLOCK, minutes_a_unit, minutes_in
from sayso.agent.wording import is_form_among, terms
from sayso.tools.tables import Column, Table

# For each measure, words that the name of its column may hold, the likeliest first.
MEASURES = {
    "money": "price cost fare amount total fee premium quote rent salary pay spend spent "
    "revenue value balance preis prix precio usd eur gbp",
    "size": "size diagonal inch screen area sqm sqft capacity length width volume",
    "weight": "weight mass kg gram lb",
    "rate": "refresh hz frequency speed clock",
    "delay": "response latency duration time ms minute min hour day week delivery commute",
    "rating": "rating score star review grade",
    "date": "date released year created due",
    "memory": "ram memory storage capacity gb",
    "battery": "battery runtime hour",
    "noise": "noise db",
    "distance": "distance km mile range",
    "power": "power wattage watt",
}
UNITS = {
    unit: measure
    for measure, units in {
        "money": "$ £ € dollar dollars pound pounds euro euros buck bucks quid usd eur gbp",
        "size": 'inch inches in " ” cm mm sqm litre litres',
        "weight": "kg kilo kilos g gram grams lb lbs oz",
        "rate": "hz hertz khz mhz ghz fps",
        "delay": "ms millisecond milliseconds minute minutes min mins days",
        "rating": "star stars",
        "memory": "gb tb mb",
        "battery": "hour hours h",
        "noise": "db",
        "distance": "km mile miles",
        "power": "w watt watts",
    }.items()
    for unit in units.split()
}
# For each superlative, whether it seeks the highest value, and of which measures.
Wordings = dict[str, tuple[bool | None, tuple[str, ...]]]
SUPERLATIVES: Wordings = {
    r"cheap(?:est|er)?|least (?:expensive|costly|pricey)|(?:most )?affordable|inexpensive"
    r"|low(?:est)?[ -](?:priced|cost)|costs? (?:the )?least|least money": (False, ("money",)),
    r"most (?:expensive|costly)|priciest|dearest|highest[ -]priced|costs? (?:the )?most": (
        True,
        ("money",),
    ),
    r"(?:best|top|highest)[ -](?:rated|reviewed)": (True, ("rating",)),
    r"(?:worst|lowest)[ -]rated": (False, ("rating",)),
    r"biggest|largest|widest|roomiest|most spacious": (True, ("size", "money")),
    r"smallest|most compact": (False, ("size", "money")),
    r"lightest": (False, ("weight",)),
    r"heaviest": (True, ("weight",)),
    r"newest|latest|most recent": (True, ("date", "clock")),
    r"oldest|earliest": (False, ("date", "clock")),
    r"soonest": (False, ("date", "clock", "delay")),
    r"quietest": (False, ("noise",)),
    r"nearest|closest": (False, ("distance", "delay")),
    r"longest": (True, ("delay", "battery", "distance", "size")),
    r"shortest": (False, ("delay", "distance", "size")),
    r"fastest|quickest": (None, ("rate", "delay")),
    r"best(?! value)": (None, ("rating",)),
    r"highest|most|greatest|max(?:imum)?|top": (True, ()),
    r"lowest|least|fewest|min(?:imum)?": (False, ()),
}
# The same for milder words, which count only where no cell holds them.
LEANINGS: Wordings = {
    r"big(?:ger)?|larger?|roomy|roomier|spacious": (True, ("size",)),
    r"small(?:er)?|compact": (False, ("size",)),
    r"fast(?:er)?|quick(?:er|ly)?": (None, ("rate", "delay")),
    r"light(?:er|weight)?": (False, ("weight",)),
    r"quiet(?:er)?": (False, ("noise",)),
    r"short(?:er)?": (False, ("delay", "distance", "size")),
    r"longer": (True, ("delay", "battery", "distance", "size")),
    r"closer|nearer": (False, ("distance", "delay")),
    r"newer|later": (True, ("date", "clock")),
    r"older|earlier|sooner": (False, ("date", "clock", "delay")),
    r"high(?:er)?|better": (True, ()),
    r"low(?:er)?|fewer": (False, ()),
}
# Everyday names for values, each with its column and the way in which a catalogue writes it.
ALIASES = {
    r"8k": ("resolution", r"7680\D+4320"),
    r"5k": ("resolution", r"5120\D+2880"),
    r"4k|uhd|ultra hd|2160p": ("resolution", r"(?:3840|4096)\D+2160"),
    r"2k|w?qhd|1440p": ("resolution", r"2560\D+1440"),
    r"fhd|full hd|1080p": ("resolution", r"1920\D+1080"),
    r"ultra[ -]?wide": ("aspect", r"(?:21|32):9"),
}
WIDE_ALIASES = {
    r"2k|w?qhd|1440p": ("resolution", r"\d{4}\D+1440"),
    r"fhd|full hd|1080p": ("resolution", r"\d{4}\D+1080"),
}
_GRAMS: dict[str, Decimal | int] = {
    "g": 1,
    "gram": 1,
    "kg": 1000,
    "kilo": 1000,
    "lb": Decimal("453.6"),
}
_LESS_IS_BETTER = ("money", "weight", "delay", "noise", "distance")
_MORE_IS_BETTER = frozenset(
    "refresh hz speed rating score star ram memory storage capacity battery dpi warranty".split()  # noqa: SIM905
)
_BARE_HEADINGS = {"to": "destination", "from": "origin"}
_ABBREVIATIONS = frozenset({"dpi", "ram", "hz", "ms", "gb", "id", "usb", "vat", "cpu", "gpu"})


def spoken(column: Column) -> str:
    name = _BARE_HEADINGS.get(column.name.lower(), column.name)
    words = re.sub(r"[_\s]+", " ", name).lower().split()
    return " ".join(
        word.upper() if word in _ABBREVIATIONS - {"hz", "ms"} else word for word in words
    )


def measuring(measure: str, columns: Sequence[Column]) -> Column | None:
    """The column that holds a measure."""
    for word in MEASURES[measure].split():
        for column in columns:
            if word in terms(f"{column.name} {column.unit}"):
                return column
    marks = {
        "money": lambda c: UNITS.get(c.unit.lower()) == "money",
        "date": lambda c: c.kind == "date",
    }
    return next(filter(marks.get(measure, lambda _: False), columns), None)


def named_by(words: Sequence[str], columns: Sequence[Column]) -> Column | None:
    """The column whose name is most nearly among `words`."""

    def fit(column: Column) -> tuple[int, float]:
        own = [word for word in terms(column.name) if word.isalpha()]
        found = sum(names(word, words) for word in own)
        return found, found / max(len(own), 1)

    best = max(columns, key=fit, default=None)
    return best if best and fit(best)[0] else None


def names(part: str, words: Sequence[str]) -> bool:
    """Whether some word is a form of `part`: "priced" of "price", "colour" of "color"."""
    stem = part[:5] if len(part) > 5 else part
    is_begun = len(stem) > 3 and any(word.startswith(stem) for word in words)
    return is_begun or is_form_among(part, words)


def counted_by(unit: str, columns: Sequence[Column]) -> Column | None:
    """The column that the word after a number names or abbreviates, as "bed" does "Bedrooms"."""
    words = terms(unit)
    short = (c for c in columns for t in terms(c.name) for w in words if w[2:] and t.startswith(w))
    return named_by(words, columns) or next(short, None)


def factor(unit: str, column: Column) -> Decimal:
    """What turns an amount in `unit` into the column's own unit."""
    if (given := minutes_in(unit)) and (own := minutes_a_unit(column)):
        return Decimal(given) / own
    said, held = (
        [_GRAMS[word] for word in terms(text) if word in _GRAMS]
        for text in (unit, f"{column.name} {column.unit}")
    )
    return Decimal(said[0]) / held[0] if said and held else Decimal(1)


def more_is_better(column: Column) -> bool | None:
    """None where it is a matter of taste, as with a size."""
    if column.unit == CLOCK:
        return None
    if _MORE_IS_BETTER & set(terms(column.name)):
        return True
    is_cost = any(measuring(each, [column]) for each in _LESS_IS_BETTER)
    return False if is_cost or "stop" in terms(column.name) else None


def name_column(table: Table) -> Column:
    """The column that says what each row is."""
    texts = [column for column in table.columns if column.kind == "text"] or list(table.columns)
    for word in ("name", "title", "model", "product", "item", "description"):
        for column in texts:
            if word in terms(column.name):
                return column
    # A column that is called what the table is, such as "flight" in flights.csv.
    if own := [
        c for c in texts if terms(c.name) and set(terms(c.name)) <= set(terms(table.path.stem))
    ]:
        return own[0]
    return max(texts, key=lambda column: len({row.text[column.name] for row in table.rows[:500]}))
