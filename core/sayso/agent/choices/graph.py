"""Options as a graph of items, relations and values, held in arrays.

Items are put in an order of their own, and whatever marks one as promoted is left out, so neither
the order of a list nor its advertising can sway a recommendation.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from sayso.agent.criteria.lexicon import measuring, more_is_better, name_column, spoken
from sayso.agent.criteria.model import magnitude
from sayso.memory.tastes import Features, Floats
from sayso.tools.tables import Column, Row, Table
from sayso.tools.tables.model import Kind

Items = NDArray[np.intp]
Mask = NDArray[np.bool_]
Record = Mapping[str, str | int | bool | date]

_PROMOTED = r"sponsor(?:ed)?|promoted|featured|advert(?:isement)?|ads?|best ?seller"
_BADGE = re.compile(
    rf"[\[(]\W*(?:{_PROMOTED})\W*[\])]|^\W*(?:{_PROMOTED}) ?[:|·–—-]\s|\bsponsored\b|[★⭐]", re.I
)
_NO_QUALITY = re.compile(
    rf"\b(?:{_PROMOTED}|promo\w*|badge|id|sku|index|rank|position|url|image)\b|^(?:#|no\.?)$"
)
_PIXELS = re.compile(r"(\d{3,5}) ?[x×,] ?(\d{3,5})")
_LONGEST_LABEL = 40
_LABELS_AS_FEATURES = 16
_CLIPPED = 2.5
# What someone unknown is taken to want: a low price above all, and one that is given.
_MERIT, _PRICE, _UNPRICED = 0.5, 1.2, -3.0


@dataclass(frozen=True, eq=False)
class Quantity:
    """A relation whose values have an order."""

    name: str
    column: Column
    numbers: Floats
    """NaN is unknown."""
    texts: Sequence[str]
    more_is_better: bool | None
    is_price: bool

    @property
    def known(self) -> Mask:
        return ~np.isnan(self.numbers)

    def features(self) -> Iterator[tuple[str, Floats, float]]:
        """Each with its usual weight. An unknown value counts as a middling one."""
        known = self.known
        is_scale = self.column.kind != "date" and np.nanmin(self.numbers) > 0
        values = np.log(self.numbers) if is_scale else self.numbers
        spread = np.nanstd(values) or 1.0
        scores = np.nan_to_num((values - np.nanmean(values)) / spread).clip(-_CLIPPED, _CLIPPED)
        way = {True: 1.0, False: -1.0, None: 0.0}[self.more_is_better]
        yield self.name, scores, way * (_PRICE if self.is_price else _MERIT)
        yield f"{self.name}²", scores**2 / 4, 0.0
        yield f"{self.name}?", 1.0 - known, _UNPRICED if self.is_price else 0.0


@dataclass(frozen=True, eq=False)
class Category:
    """A relation whose values are labels. An item may have several."""

    name: str
    column: Column
    labels: Sequence[str]
    """The commonest first."""
    edges: Items
    """Two rows: items, and the label that each has."""
    size: int

    @cached_property
    def known(self) -> Mask:
        return self.having(range(len(self.labels)))

    def having(self, labels: Sequence[int]) -> Mask:
        mask = np.zeros(self.size, bool)
        mask[self.edges[0, np.isin(self.edges[1], labels)]] = True
        return mask

    def features(self) -> Iterator[tuple[str, Floats, float]]:
        for number, label in enumerate(self.labels[:_LABELS_AS_FEATURES]):
            yield f"{self.name}={label}", self.having([number]) * 1.0, 0.0


Relation = Quantity | Category


class Graph:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.name_column = name_column(table)
        self.columns = [
            column
            for column in table.columns
            if column != self.name_column and not _NO_QUALITY.search(spoken(column).lower())
        ]
        names = [column.name for column in self.columns]
        distinct = {
            (_unbadged(row.text[self.name_column.name]), *map(row.text.__getitem__, names)): row
            for row in reversed(table.rows)
        }
        keys = sorted(distinct)
        self.rows = [distinct[key] for key in keys]
        self.names = [key[0] or f"Row {distinct[key].number}" for key in keys]
        self.price = measuring("money", [c for c in self.columns if c.kind == "number"])
        relations = [self._brand(), *map(self._relation, self.columns)]
        self.relations = [each for each in relations if each and each.known.any()]

    @cached_property
    def features(self) -> Features:
        found = [each for relation in self.relations for each in relation.features()]
        found = [each for each in found if np.ptp(each[1])]
        values = np.array([values for _, values, _ in found]).reshape(len(found), len(self.rows))
        return Features([name for name, *_ in found], values.T, np.array([w for *_, w in found]))

    def _relation(self, column: Column) -> Relation | None:
        name, texts = spoken(column), [row.text[column.name] for row in self.rows]
        values = [row.values[column.name] for row in self.rows]
        if column.kind in ("number", "date"):
            numbers = np.array(list(map(magnitude, values)), float)
            better = column.kind == "date" or more_is_better(column)
            return Quantity(name, column, numbers, texts, better, column == self.price)
        if column.kind == "boolean":
            texts = ["" if value is None else "yes" if value else "no" for value in values]
        sizes = {text: _PIXELS.fullmatch(text) for text in set(texts) if text}
        if sizes and all(sizes.values()):
            areas = {text: int(m[1]) * int(m[2]) for text, m in sizes.items() if m}
            texts = [f"{m[1]}×{m[2]}" if (m := sizes.get(text)) else "" for text in texts]
            numbers = np.array([areas.get(row.text[column.name]) for row in self.rows], float)
            return Quantity(name, column, numbers, texts, True, False)
        return _category(name, column, texts)

    def _brand(self) -> Category | None:
        """In a list of things for sale, a name begins with its maker."""
        named = {spoken(column) for column in self.columns}
        if self.price is None or named & {"brand", "make", "maker", "manufacturer"}:
            return None
        firsts = [name.partition(" ")[0] if " " in name else "" for name in self.names]
        is_shared = len(set(firsts)) * 2 <= len(firsts)
        return _category("brand", self.name_column, firsts) if is_shared else None


graph_of = lru_cache(4)(Graph)


def table_of(title: str, records: Sequence[Record]) -> Table:
    """Options that come from no file. Each record has the same keys, and the first is "Name"."""
    kinds: dict[type, Kind] = {str: "text", int: "number", bool: "boolean"}
    columns = tuple(Column(k, kinds.get(type(v), "date")) for k, v in records[0].items())
    rows = tuple(
        Row(
            number,
            {key: _shown(value) for key, value in record.items()},
            {k: Decimal(v) if type(v) is int else v for k, v in record.items()},  # type: ignore[misc]
        )
        for number, record in enumerate(records)
    )
    return Table(Path(title), None, (), columns, rows)


def _category(name: str, column: Column, texts: Sequence[str]) -> Category | None:
    """None for prose, which has no values to share."""
    counts = Counter(texts)
    parts = {text: [each for each in text.split(", ") if each] for text in counts}
    spelled: dict[str, str] = {}
    totals = Counter[str]()
    for text, count in counts.most_common():
        for part in parts[text]:
            totals[spelled.setdefault(part.casefold(), part)] += count
    labels = sorted(totals, key=lambda label: (-totals[label], label))
    if not labels or sum(map(len, labels)) > _LONGEST_LABEL * len(labels):
        return None
    places = {label.casefold(): number for number, label in enumerate(labels)}
    codes = {text: {places[part.casefold()] for part in parts[text]} for text in counts}
    edges = [(item, code) for item, text in enumerate(texts) for code in codes[text]]
    return Category(name, column, labels, np.array(edges).T, len(texts))


def _unbadged(name: str) -> str:
    plain, badges = _BADGE.subn("", name)
    return " ".join(plain.split()).strip(" :|·–—-") if badges else name


def _shown(value: str | int | bool | date) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value.day} {value:%b %Y}" if isinstance(value, date) else str(value)
