"""Finds the table in a grid: below titles and group names, above totals and remarks."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

from sayso.tools import limits
from sayso.tools.tables.model import Cell, Typed, shown
from sayso.tools.tables.values import CURRENCY, is_nothing, parse_amount, parse_date

Line = tuple[int, list[Cell]]
_LOOK_AHEAD = 40
_TOTAL = re.compile(
    r"((grand|sub)[ -]?)?(totals?|sum|summe|gesamt|totaal|totale|average)"
    r"( (due|spent|cost|amount|paid|expenses|for .*|\(.*\)|\d{4}))?:?",
    re.IGNORECASE,
)
_RULE = re.compile(r"[-=_+:| ]*|```\w*")
_UNIT = re.compile(rf"[(\[].{{1,12}}[)\]]|{CURRENCY.pattern}|[^\d\s]{{1,6}}")


@dataclass(frozen=True)
class Layout:
    above: list[Line]
    header: list[str]
    units: list[str]
    body: list[Line]
    below: list[Line]
    """Totals, wherever they stand, and what follows the last row."""
    end: int


def find_layout(rows: Sequence[Line]) -> Layout:
    lines = [line for line in rows if not all(_RULE.fullmatch(shown(cell)) for cell in line[1])]
    if not lines:
        return Layout([], [], [], [], [], 0)
    start, is_header = _first_line(lines[:_LOOK_AHEAD])
    header = [shown(cell) for cell in lines[start][1]] if is_header else []
    body = [line for line in lines[start + is_header :] if line[1] != header]
    end, units = lines[start][0], []
    if is_header and _holds_units(body):
        end, cells = body.pop(0)
        units = [shown(cell).strip("()[]") for cell in cells]
    body, below = _split_off_footer(body, _filled(lines[start]))
    return Layout(lines[:start], header, units, body, below, body[-1][0] if body else end)


def check_length(name: str, filled: int, lines: Iterable[Line]) -> None:
    """Refuse too many rows below the header, having read only the first few of `lines`."""
    if filled > limits.ROWS:
        layout = find_layout(start := list(islice(lines, _LOOK_AHEAD)))
        limits.check_rows(filled - len(start) + len(layout.body) + len(layout.below), name)


def _filled(line: Line) -> int:
    return sum(cell != "" for cell in line[1])


def _is_data(cell: Cell) -> bool:
    if isinstance(cell, Typed):
        return True
    amount = parse_amount(cell)
    return bool(amount and not amount.unit.isalpha()) or bool(parse_date(cell))


def _is_names(line: Line) -> bool:
    """Whether a line could be a header: words, or a run of years or months."""
    data = [cell for cell in line[1] if _is_data(cell)]
    years = all(re.fullmatch(r"(19|20)\d\d", shown(cell)) for cell in data)
    dates = all(parse_date(shown(cell)) for cell in data)
    return not data or (len(data) > 1 and years) or (len(data) > 2 and dates)


def _first_line(lines: Sequence[Line]) -> tuple[int, bool]:
    """Where the table starts, and whether it starts with a header."""
    widths = sorted(map(_filled, lines))
    usual = widths[len(widths) * 3 // 4]
    wide = [i for i, line in enumerate(lines) if _filled(line) * 2 > usual]
    start = wide[0]
    for index in wide[1:]:
        if _is_names(lines[index]) and _is_preamble(lines[: index + 1], lines[index + 1 :]):
            start = index
    return start, _is_names(lines[start])


def _is_preamble(lines: Sequence[Line], rest: Sequence[Line]) -> bool:
    """Whether all before the last of `lines` is only titles, details of an export or groups."""
    *before, candidate = lines
    widest = max(map(_filled, before))
    if not rest or widest > _filled(candidate):
        return False
    if widest < _filled(candidate):
        # A header may lack a name or two. Then the words below it are a row like the others.
        return widest <= 2 < _filled(candidate) - 1 or not any(map(_is_names, rest[:5]))
    is_set_apart = candidate[0] - before[-1][0] > 1
    if widest == 1:  # In a plain list, each line looks like a title of the next.
        heads_figures = not any(map(_is_names, rest[:5])) and not is_nothing(
            shown(max(candidate[1], key=bool))
        )
        return len(before) == 1 and (is_set_apart or heads_figures)
    if all(_filled(line) == 1 or shown(line[1][0]).endswith(":") for line in before):
        return True
    if _is_names(rest[0]) or any(cell and is_nothing(shown(cell)) for cell in candidate[1]):
        return False
    is_groups = len(set(before[-1][1])) < len(set(candidate[1])) and all(map(_is_names, before))
    return is_groups or (is_set_apart and widest == 2 and len(before) < 7)


def _holds_units(body: Sequence[Line]) -> bool:
    if len(body) < 2:
        return False
    cells = {i: shown(cell) for i, cell in enumerate(body[0][1]) if not is_nothing(shown(cell))}
    if not cells or not all(_UNIT.fullmatch(text) for text in cells.values()):
        return False
    over_numbers = [
        any(_is_data(row[i]) for _, row in body[1:6] if i < len(row)) or text[0] in "(["
        for i, text in cells.items()
    ]
    return all(over_numbers)


def _is_total(line: Line, width: int) -> bool:
    words = (cell for cell in line[1] if isinstance(cell, str) and cell)
    label = next(words, "")
    if not _TOTAL.fullmatch(label) or max(width, len(line[1])) < 2:
        return False
    # With a date beside it, "Total" is where the money went.
    return all(map(_is_figure, words)) and not any(parse_date(shown(cell)) for cell in line[1])


def _is_figure(text: str) -> bool:
    return is_nothing(text) or _is_data(text)


def _split_off_footer(body: list[Line], width: int) -> tuple[list[Line], list[Line]]:
    totals = {line[0] for line in body if _is_total(line, width)}
    rows = [line for line in body if line[0] not in totals]
    # Lone remarks at the end are no rows if a gap or a total comes before them.
    tail = len(rows)
    while tail > 1 and width > 2 and _filled(rows[tail - 1]) == 1:
        tail -= 1
    gaps = (i for i in range(tail, len(rows)) if rows[i][0] - rows[i - 1][0] > 1)
    kept = rows[: next(gaps, len(rows))]
    last = kept[-1][0] if kept else 0
    return kept, [line for line in body if line[0] in totals or line[0] > last]
