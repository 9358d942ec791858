"""Which text column of a table holds a phrase."""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache

from sayso.agent.criteria.lexicon import name_column, named_by
from sayso.agent.wording import is_among, singular
from sayso.tools.names import fold
from sayso.tools.tables import Column, Table

WORD = re.compile(r"[^\W_]+(?:[.:][0-9]+)?")
_MOST_LABELS = 300
_OF_A_COUNTRY = {
    "french": "france",
    "spanish": "spain",
    "italian": "italy",
    "dutch": "netherland",
    "swedish": "sweden",
    "danish": "denmark",
    "polish": "poland",
    "swiss": "switzerland",
    "irish": "ireland",
    "chinese": "china",
    "japanese": "japan",
    "british": "uk",
    "american": "usa",
}


@lru_cache(50_000)
def padded(text: str) -> str:
    """Folded, and set between spaces, so that `in` finds whole words only."""
    return f" {' '.join(singular(word) for word in WORD.findall(fold(text)))} "


class Cells:
    def __init__(self, table: Table) -> None:
        self._name = name_column(table)
        self._texts = {
            column: "\n".join(["", *(padded(row.text[column.name]) for row in table.rows), ""])
            for column in table.columns
            if column.kind == "text" or column == self._name
        }

    def holding(
        self, said: str, columns: Sequence[Column], around: Sequence[str], *, whole_only: bool
    ) -> Column | None:
        """The one named in `around`, or one with `said` as a whole value, or the fullest."""
        phrase = padded(said)
        as_brand = self._texts[self._name].count(f"\n{phrase}")
        fits = {}
        for column in columns:
            text, is_named = self._texts[column], bool(named_by(around, [column]))
            rows, is_whole = text.count(phrase), f"\n{phrase}\n" in text
            if is_whole or (rows and not whole_only and (is_named or rows >= as_brand)):
                fits[column] = (is_named, is_whole, rows)
        return max(fits, key=lambda column: fits[column], default=None)

    def near(self, word: str) -> tuple[Column, str] | None:
        """The whole value that `word` is nearly, with its column."""
        for column, values in self._labels.items():
            for value in values:
                root = max(4, len(word) - 2, len(value) - 1)
                is_form = len(value) >= root and word[:root] == value[:root]
                if is_form or _OF_A_COUNTRY.get(word) == value or is_among(word, [value]):
                    return column, value
        return None

    @cached_property
    def _labels(self) -> dict[Column, list[str]]:
        distinct = {c: set(text.split("\n")) for c, text in self._texts.items() if c != self._name}
        few = {c: values for c, values in distinct.items() if len(values) <= _MOST_LABELS}
        return {c: sorted(filter(None, map(str.strip, values))) for c, values in few.items()}


cells_of = lru_cache(4)(Cells)
