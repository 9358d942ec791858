"""Claims about the rows of a table. Which row was meant is worked out afresh, from the request."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation

from openpyxl.utils import column_index_from_string, get_column_letter

from sayso.agent.criteria import read_criteria
from sayso.agent.numbers import DATE
from sayso.agent.proof.probes import File, Probes, Seen
from sayso.agent.wording import is_among, terms
from sayso.tools.names import fold
from sayso.tools.queries import interpret
from sayso.tools.tables import Column, Row, Table
from sayso.tools.wording import counted, listed, quoted

_ADDRESS = re.compile(r"\b(?:cell\s+)?([A-Z]{1,2})(\d+)\b|(?i:\bcell\s+([a-z]{1,2})(\d+)\b)")
_ROW_NUMBER = re.compile(r"(?i)\brow (?:number )?(\d+)\b")
_FIGURE = re.compile(r"\d+(?:[.,]\d+)*")
_LEAST_SHARE = 0.5


@dataclass(frozen=True)
class HasRow:
    """Some row has these values, by the names of their columns."""

    file: File
    cells: Mapping[str, str]

    def statement(self, probes: Probes) -> str:
        wanted = listed([f"{name} {quoted(value)}" for name, value in self.cells.items()])
        return f"{probes.name(self.file.path)} has a row with {wanted}"

    def probe(self, probes: Probes) -> Seen:
        table = probes.table(self.file)
        for row in table.rows if table else ():
            if table and all(_holds(table.column(c), row, v) for c, v in self.cells.items()):
                return True, f"Row {row.number} is {_shown(row)}."
        return False, f"None of its {counted(len(table.rows) if table else 0, 'row')} has."


@dataclass(frozen=True)
class RowAdded:
    file: File
    text: str
    before: bytes

    def statement(self, probes: Probes) -> str:
        return f"{probes.name(self.file.path)} has a new row for {quoted(self.text)}, and lost none"

    def probe(self, probes: Probes) -> Seen:
        change, name = _Change(probes, self.file, self.before), self.file.path.name
        if change.gone:
            return (
                False,
                f"Row {change.gone[0].number}, {_shown(change.gone[0])}, has not been kept.",
            )
        if not (change.new and change.after):
            return False, f"{name} has no new row."
        held = " ".join(text for row in change.new for text in row.text.values())
        text = re.sub(DATE, " ", self.text)
        labels = [word for column in change.after.columns for word in terms(column.name)]
        words = [w for w in terms(text) if not w.isdecimal() and not is_among(w, labels)]
        lacking = [word for word in words if not is_among(word, terms(held))]
        lacking = lacking if len(lacking) > _LEAST_SHARE * len(words) else []
        figures = {each for found in _FIGURE.findall(held) for each in _readings(found)}
        lacking += [each for each in _FIGURE.findall(text) if not _readings(each) & figures]
        row = change.new[0]
        if lacking:
            return False, f"Row {row.number} is {_shown(row)}, without {quoted(' '.join(lacking))}."
        return True, f"Reopened {name}: row {row.number} is {_shown(row)}."


@dataclass(frozen=True)
class CellSet:
    file: File
    words: str
    """Those that name the row, and perhaps the column."""
    value: str
    before: bytes

    def statement(self, probes: Probes) -> str:
        name, value = probes.name(self.file.path), quoted(self.value)
        return f"In {name}, the cell that you named holds {value}, and no other has changed"

    def probe(self, probes: Probes) -> Seen:
        change = _Change(probes, self.file, self.before)
        old, new = change.before, change.after
        if not (old and new) or len(old.rows) != len(new.rows) or change.has_other_columns:
            return False, f"{self.file.path.name} no longer has the same rows and columns."
        cells = [
            (was, now, column)
            for was, now in zip(old.rows, new.rows, strict=True)
            if was.text != now.text
            for column in new.columns
            if was.text[column.name] != now.text[column.name]
        ]
        if not cells:
            return self._as_it_stands(probes, new)
        # Other cells of a workbook may be formulas that follow from the one that was set.
        set_cells = [each for each in cells if _holds(each[2], each[1], self.value, within=True)]
        was, now, column = (set_cells or cells)[0]
        seen = f"row {now.number}, {_shown(now)}, has {column.name} {quoted(now.text[column.name])}"
        if not set_cells:
            return False, f"In {self.file.path.name}, {seen}."
        meant = rows_meant(old, self.words)
        if not meant:
            return None, f"The request does not show which row is meant. {seen.capitalize()}."
        judged = set_cells if self.file.path.suffix.lower() == ".xlsx" else cells
        for was, _, column in judged:
            if was not in meant:
                wanted = f"row {meant[0].number}, {_shown(meant[0])}"
                return False, f"Row {was.number}, {_shown(was)}, was changed. You named {wanted}."
            if (columns := columns_meant(old, was, self.words)) and column.name not in columns:
                return False, f"{column.name} was changed. You named {listed(columns)}."
        return True, f"Reopened {self.file.path.name}: {seen}."

    def _as_it_stands(self, probes: Probes, table: Table) -> Seen:
        name, meant = self.file.path.name, rows_meant(table, self.words)
        if probes.content(self.file) != self.before:
            return None, f"{name} has changed, though not in the rows of its first table."
        for row in meant if len(meant) == 1 else ():
            columns = map(table.column, columns_meant(table, row, self.words))
            if any(_holds(column, row, self.value) for column in columns):
                return True, f"Row {row.number} was {_shown(row)} already."
            return False, f"{name} is as it was: row {row.number} is {_shown(row)}."
        return None, f"{name} is as it was, and the request does not show which row is meant."

    def address(self, probes: Probes) -> str | None:
        """The cell that was meant, if there is just one."""
        table = probes.table(File(self.file.path, self.before))
        rows = rows_meant(table, self.words) if table else []
        if not (table and len(rows) == 1):
            return None
        columns = columns_meant(table, rows[0], self.words)
        place = get_column_letter(table.column(columns[0]).position + 1) if columns else ""
        return f"{place}{rows[0].number}" if len(columns) == 1 else f"row {rows[0].number}"


@dataclass(frozen=True)
class RowRemoved:
    file: File
    words: str
    before: bytes

    def statement(self, probes: Probes) -> str:
        return f"The row that you named has gone from {probes.name(self.file.path)}, and no other"

    def probe(self, probes: Probes) -> Seen:
        change = _Change(probes, self.file, self.before)
        if not (change.gone and change.before):
            return False, f"{self.file.path.name} still has every row."
        meant = [each.text for each in rows_meant(change.before, self.words)]
        first = change.gone[0]
        if not meant:
            return None, f"The request does not show which row is meant. {_shown(first)} has gone."
        # A row whose formulas gave new values has not gone.
        lost = len(change.gone) - len(change.new)
        if lost != 1 or not any(row.text in meant for row in change.gone):
            stray = next((row for row in change.gone if row.text not in meant), first)
            return False, f"Row {stray.number}, {_shown(stray)}, has gone."
        return True, f"Reopened {self.file.path.name}: {_shown(first)} is no longer there."


@dataclass(frozen=True)
class IsBest:
    file: File
    name: str
    wanted: str

    def statement(self, probes: Probes) -> str:
        return (
            f"In {probes.name(self.file.path)}, nothing fits your request better than {self.name}"
        )

    def probe(self, probes: Probes) -> Seen:
        table = probes.table(self.file)
        named = [r for r in (table.rows if table else ()) if _is_called(r, self.name)]
        if not (table and named):
            return False, f"{self.file.path.name} has no row for {self.name}."
        criteria = read_criteria(self.wanted, table)
        if not (own := criteria.select(named)):
            unmet = [str(each) for each in criteria.filters if not each.holds(named[0])]
            return False, f"Row {named[0].number}, {_shown(named[0])}, lacks {listed(unmet)}."
        fitting = criteria.select(table.rows)

        def gains(row: Row) -> list[float]:
            known = [gain for goal in criteria.goals if (gain := goal.gain(row)) is not None]
            return known if len(known) == len(criteria.goals) else []

        best = max(map(gains, own))
        for row in sorted(fitting, key=gains, reverse=True):
            other = gains(row)
            if other and other != best and all(a >= b for a, b in zip(other, best, strict=False)):
                aims = listed(list(map(str, criteria.goals)))
                return False, f"Row {row.number}, {_shown(row)}, does better on {aims}."
        count = counted(len(fitting), "row")
        return True, f"Reopened {self.file.path.name}: of {count} that fit, none beats it."


def rows_meant(table: Table, words: str) -> list[Row]:
    """Those that the words name best. A word counts for more the fewer rows have it."""
    if numbered := _ROW_NUMBER.findall(words):
        return [row for row in table.rows if row.number == int(numbered[-1])]
    said = set(terms(words))
    own = [(row, said.intersection(terms(" ".join(row.text.values())))) for row in table.rows]
    address = _address(table, words)
    if address and not any(set(terms(address[2])) <= found for _, found in own):
        return [row for row in table.rows if row.number == address[0]]
    spread = Counter(word for _, found in own for word in found)
    scores = [round(sum(1 / spread[word] for word in sorted(found)), 6) for _, found in own]
    best = max(scores, default=0)
    return [row for (row, _), score in zip(own, scores, strict=True) if score == best > 0]


def columns_meant(table: Table, row: Row, words: str) -> list[str]:
    """Those that are named, unless only to find the row, as "invoice" is in "invoice 7"."""
    if (address := _address(table, words)) and address[0] == row.number:
        return [address[1]]
    said = terms(words)
    named = [c.name for c in table.columns if terms(c.name) and set(terms(c.name)) <= set(said)]
    keys = [name for name in named if set(terms(row.text[name])) & set(said)]
    return named if len(keys) < len(named) else []


class _Change:
    def __init__(self, probes: Probes, file: File, before: bytes) -> None:
        self.before, self.after = probes.table(File(file.path, before)), probes.table(file)
        old, new = (table.rows if table else () for table in (self.before, self.after))
        self.gone, self.new = _not_in(old, new), _not_in(new, old)

    @property
    def has_other_columns(self) -> bool:
        old, new = ([c.name for c in t.columns] if t else [] for t in (self.before, self.after))
        return old != new


def _not_in(rows: Sequence[Row], others: Sequence[Row]) -> list[Row]:
    spare = Counter(tuple(filter(None, row.text.values())) for row in others)
    left = []
    for row in rows:
        spare[key := tuple(filter(None, row.text.values()))] -= 1
        left += [row] if spare[key] < 0 else []
    return left


def _address(table: Table, words: str) -> tuple[int, str, str] | None:
    """The row's number, the column's name, and the words that gave them."""
    for found in _ADDRESS.finditer(words):
        letters, number = found[1] or found[3], int(found[2] or found[4])
        position = column_index_from_string(letters) - 1
        column = next((each for each in table.columns if each.position == position), None)
        if column and any(row.number == number for row in table.rows):
            return number, column.name, f"{letters}{number}"
    return None


def _holds(column: Column, row: Row, value: str, within: bool = False) -> bool:
    text, meant = row.text[column.name], interpret(column, value)
    if fold(text) == fold(value) or (meant is not None and meant == row.values[column.name]):
        return True
    if column.kind == "number":
        said = {each for found in _FIGURE.findall(value) for each in _readings(found)}
        return within and any(_readings(found) & said for found in _FIGURE.findall(text))
    return within and fold(value) in fold(text)


def _readings(figure: str) -> set[Decimal]:
    """What "1,234" may mean."""
    found = set()
    for text in (figure.replace(",", ""), figure.replace(".", "").replace(",", ".")):
        try:
            found.add(Decimal(text))
        except InvalidOperation:
            found.update(map(Decimal, re.findall(r"\d+", figure)))
    return found


def _is_called(row: Row, name: str) -> bool:
    return name == f"Row {row.number}" or any(
        text == name or (name in text and re.search(r"(?i)\b(?:sponsored|ad|promoted)\b", text))
        for text in row.text.values()
    )


def _shown(row: Row) -> str:
    return quoted(", ".join(filter(None, row.text.values())), 90)
