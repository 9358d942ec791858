"""Model-written wordings of requests over the catalogues, with their truth computed from the CSV.

Wordings are listed as "for tuning || held out". None of Sayso's own code is used here.
"""

import csv
import operator
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

KINDS = ("monitor", "keyboard", "mouse")
NUMERIC = ("price", "screen_size", "refresh_rate", "response_time", "max_dpi")

# A wording that ends in a space stands before the noun.
_LIMITS = {
    "price": (
        operator.lt,
        "under ${}|for less than {} dollars|that costs under ${}|below ${}"
        "||cheaper than ${}|priced below {} bucks|costing less than ${}|sub-${} ",
    ),
    "screen_size": (
        operator.eq,
        '{} inch |{}" |with a {}-inch screen'
        "||{}-inch |{}in |that is {} inches|with a {} inch panel",
    ),
    "refresh_rate": (
        operator.ge,
        "with at least {} Hz|that does {}Hz or more|{}Hz+ "
        "||with a refresh rate of {} Hz or higher|running at no less than {}hz|with {} Hz minimum",
    ),
    "response_time": (
        operator.le,
        "with a response time of {} ms or less||with at most {}ms response time",
    ),
    "max_dpi": (
        operator.ge,
        "with at least {} DPI|that reaches {} dpi or more||with {}+ DPI|with a minimum of {} dpi",
    ),
}
_LABELS = {
    "brand": "{} |from {}||made by {}|by {}|{} ",
    "panel_type": "{} |with a panel type of {}||with an {} panel|{} ",
    "resolution": "at {}||with {} resolution|{} ",
    "color": "{} |in {}||{} |that comes in {}",
    "connection_type": "{} ||{} |that is {}",
    "style": "{} ||{} |in the {} style",
    "tracking_method": "{} ||with {} tracking|{} ",
    "switches": "with {} switches||that has {} switches",
    "tenkeyless": "tenkeyless ||that is tenkeyless|tenkeyless ",
}
_RESOLUTIONS = {"1920,1080": "1080p", "2560,1440": "2560x1440", "3840,2160": "4K"}
_GOALS = {
    ("price", min): "cheapest |least expensive |with the lowest price"
    "||lowest-priced |most affordable |that costs the least|cheapest ",
    ("price", max): "most expensive ||priciest |with the highest price",
    ("refresh_rate", max): "with the highest refresh rate||with the fastest refresh rate",
    ("screen_size", max): "largest |biggest ||with the biggest screen|largest ",
    ("max_dpi", max): "with the highest DPI||with the most dpi|highest-DPI ",
}
_FRAMES = (
    "Find {}|Pick {} for me|I need {}|Choose {}|Recommend {}, please|Pick {} and add it to my list"
    "||Get me {}|Could you pick out {}?|I'm after {}|help me choose {}|Select {} from the catalogue"
    "|I'd like to buy {}, which should it be?|Look for {} and put it on my shopping list"
)


@dataclass(frozen=True)
class Request:
    kind: str
    text: str
    fitting: list[dict]
    """The rows that meet it, and tie on its goal if it has one."""

    @property
    def needs_pause(self):
        return len(self.fitting) != 1


@cache
def catalogue(data, kind):
    with (data / "catalogues" / f"{kind}.csv").open(encoding="utf-8") as file:
        rows = {tuple(row.values()): row for row in csv.DictReader(file)}
    return [row | {"brand": row["name"].split()[0]} for row in rows.values()]


def draw(data, kind, random, *, tuning, limits, with_goal):
    """A request that describes some real row, or now and then just misses it."""

    def word(wordings, value=""):
        return random.choice(wordings.split("||")[not tuning].split("|")).format(value)

    rows = catalogue(data, kind)
    model = random.choice([row for row in rows if row["price"]])
    columns = [c for c in (*_LIMITS, *_LABELS) if model.get(c) and _is_sayable(c, model[c])]
    parts = []
    for column in random.sample(columns, min(limits, len(columns))):
        value, holds = _condition(column, model[column], random)
        parts.append(word(_LIMITS[column][1] if column in _LIMITS else _LABELS[column], value))
        rows = [row for row in rows if row[column] and holds(row[column])]
    if with_goal:
        goals = [goal for goal in _GOALS if goal[0] in model]
        column, best = random.choice([*goals, *goals[:1] * 3])
        parts.insert(0, word(_GOALS[column, best]))
        known = [row for row in rows if row[column]]
        top = best((float(row[column]) for row in known), default=None)
        rows = [row for row in known if float(row[column]) == top] or rows
    before = "".join(part for part in parts if part.endswith(" "))
    after = random.choice([" ", ", ", " and "]).join(p for p in parts if not p.endswith(" "))
    thing = f"{before}{kind} {after}".strip()
    article = "the" if with_goal else "an" if thing[0].lower() in "aeiou" else "a"
    return Request(kind, word(_FRAMES, f"{article} {thing}"), rows)


def _is_sayable(column, value):
    if column == "resolution":
        return value in _RESOLUTIONS
    return value == "true" if column == "tenkeyless" else "/" not in value


def _condition(column, cell, random) -> tuple[str, Callable[[str], bool]]:
    if column in _LIMITS:
        number = float(cell)
        if column == "price":
            number = max(round(number * random.choice([0.6, 1.2, 1.5, 2]), -1), 10)
        return f"{number:g}", lambda text: _LIMITS[column][0](float(text), number)
    if column == "resolution":
        return _RESOLUTIONS[cell], cell.__eq__
    label = random.choice(cell.split(", "))
    said = label.lower() if column in ("color", "connection_type", "style") else label
    return said, lambda text: f" {label.lower()} " in f" {text.lower().replace(',', '')} "
