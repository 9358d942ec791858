"""Sorts the values in a sentence into the columns of a new row."""

import re

from sayso.agent.criteria.lexicon import measuring
from sayso.agent.numbers import DATE
from sayso.agent.wording import EMAIL, terms
from sayso.errors import InputError
from sayso.tools.queries import interpret
from sayso.tools.tables import Column, Table
from sayso.tools.wording import listed

_BETWEEN_VALUES = re.compile(r"[;\t|]\s*|,\s+|,(?!\d{3}\b)|\.\s+| \((?=[^(]+\)$)|\)$|\s{2,}")
_AMOUNT = r"(?<![\w.-])-?[$£€]?\d+(?:[,.]\d+)*(?![\w/-])"
_SHAPES = {
    "email mail": EMAIL,
    "phone tel telephone mobile number": r"\+?\(?\d[\d ()-]{5,}\d",
}
_EDGES = re.compile(
    r"^(?:(?:and|at|on|for|to|from|with|is|of|as)\b\s*)+|(?:\s*\b(?:and|at|on|for|to|from|with|in|is|as))+$",
    re.I,
)
_NAME = re.compile(r"(?<=[a-z,] )[A-Z][\w'&-]+(?: [A-Z&][\w'&-]*)*")
_MOST_VALUES_TO_TRY = 2000


def new_row(table: Table, text: str, around: str = "") -> dict[str, str]:
    """`text` is said to hold the values. Those that are unmistakable count in `around` too."""
    parts = [part.strip() for part in _BETWEEN_VALUES.split(text) if part.strip()]
    if len(table.columns) == 1:
        return {table.columns[0].name: text}
    is_labelled = any(re.search(_label(column), text) for column in table.columns)
    if (
        len(parts) == len(table.columns)
        and not is_labelled
        and all(map(_suits, table.columns, parts))
    ):
        return dict(zip((column.name for column in table.columns), parts, strict=True))
    sorter = _Sorter(table, text, around)
    sorter.take_labelled()
    sorter.take_by_shape()
    sorter.take_known_values()
    sorter.take_amounts()
    sorter.take_the_rest()
    if not sorter.cells:
        names = listed([column.name for column in table.columns], 20)
        raise InputError(
            f"I can't tell what goes where. {table.path.name} has the columns {names}."
        )
    return sorter.cells


class _Sorter:
    """Each pass fills some columns, and blanks the words that it used."""

    def __init__(self, table: Table, text: str, around: str) -> None:
        self.cells: dict[str, str] = {}
        self._table = table
        self._own = len(text)
        self._text = f"{text}; {around}"

    def take_labelled(self) -> None:
        labels = "|".join(_label(column) for column in self._table.columns)
        for column in sorted(self._free(), key=lambda column: -len(column.name)):
            until = (
                rf"(?=[;,]\s|\.(?:\s|$)|\s{{2}}|\s+(?:and |on |at )?(?:{labels})|\s+(?:on|at) \d|$)"
            )
            value = {"number": _AMOUNT, "date": DATE}.get(column.kind, rf"[^\s;].*?{until}")
            self._take(column, rf"{_label(column)}\s?(?:[:=]|is\b|of\b)?\s?({value})")
            if column.kind == "number":
                self._take(column, rf"({_AMOUNT}) {_label(column)}")

    def take_by_shape(self) -> None:
        for column in self._free("date"):
            self._take(column, f"({DATE})")
        for names, shape in _SHAPES.items():
            for column in self._free("text"):
                if set(names.split()) & set(terms(column.name)):
                    self._take(column, f"({shape})")

    def take_known_values(self) -> None:
        for column in self._free("text", "boolean"):
            known = {row.text[column.name] for row in self._table.rows[:_MOST_VALUES_TO_TRY]}
            for value in sorted(filter(terms, known), key=lambda value: (-len(value), value)):
                self._take(column, rf"(?i)(?<!\w)({re.escape(value)})(?!\w| (?-i:[A-Z]))", value)

    def take_amounts(self) -> None:
        if price := measuring("money", self._free("number")):
            self._take(price, r"([$£€]\d+(?:[,.]\d+)*)")
        for column in self._free("number"):
            self._take(column, f"({_AMOUNT})")

    def take_the_rest(self) -> None:
        own = (
            _EDGES.sub("", part.strip()) for part in _BETWEEN_VALUES.split(self._text[: self._own])
        )
        parts = [*_NAME.findall(self._text[self._own :]), *(part for part in own if terms(part))]
        free = self._free("text")
        if free and len(parts) > len(free):
            parts[len(free) - 1 :] = [", ".join(parts[len(free) - 1 :])]
        for column, part in zip(free, parts, strict=False):
            shape = next(
                (s for n, s in _SHAPES.items() if set(n.split()) & set(terms(column.name))), ".*"
            )
            if re.fullmatch(shape, part):
                self.cells[column.name] = part

    def _free(self, *kinds: str) -> list[Column]:
        columns = [column for column in self._table.columns if column.name not in self.cells]
        return [column for column in columns if not kinds or column.kind in kinds]

    def _take(self, column: Column, pattern: str, value: str = "") -> None:
        match = column.name not in self.cells and re.search(pattern, self._text)
        if match and _suits(column, match[1]):
            self.cells[column.name] = value or _EDGES.sub("", match[1]) or match[1]
            start, end = match.span()
            self._text = self._text[:start] + " " * (end - start) + self._text[end:]


def _label(column: Column) -> str:
    words = re.findall(r"[^\W_]+", re.sub(r"\(.*\)", "", column.name)) or [column.name]
    return rf"(?i:\b{'[ _-]'.join(map(re.escape, words))}\b)"


def _suits(column: Column, text: str) -> bool:
    return interpret(column, text) is not None
