"""Reads criteria in passes. Each pass blanks the words that it has explained."""

import calendar
import operator
import re
from collections import Counter
from collections.abc import Callable, Iterator
from datetime import date
from decimal import Decimal
from functools import partial
from typing import Any

from sayso.agent.criteria import lexicon, times
from sayso.agent.criteria.amounts import Amount, find_amounts
from sayso.agent.criteria.cells import WORD, cells_of, padded
from sayso.agent.criteria.model import Criteria, Filter, Goal
from sayso.agent.criteria.phrasing import ASKING, is_a_wish, plainly
from sayso.agent.wording import singular, terms
from sayso.tools.tables import Column, Row, Table

_NEGATION = re.compile(
    r"\b(?:no|not|non|without|except|excluding|isn't|aren't|but|other than)[ -]"
    r"(?:(?:an?|the|by|from|in|made by) )*$"
)
_CLAUSE_END = re.compile(r",|\b(?:and|but|that|with|in)\b|\s{3}")
_PURPOSE = re.compile(r"\bfor (?:(?:my|our|the|an?) )?$")
_NONE_OF = re.compile(r"\b(?:no|without|zero) (?:any )?$")
_SAID_OF_ANY_FLAG = ("has", "included", "allowed", "available", "certified", "friendly", "ok")
_NEAR = 3
_LONGEST_VALUE = 6
_AFRESH = re.compile(r"\b(?:instead|actually|rather|make it|no)\b", re.IGNORECASE)


def read_criteria(text: str, table: Table) -> Criteria:
    """Where two lines of `text` filter one column, the later wins. A later goal breaks ties."""
    readings = [_Reading(line, table) for line in text.splitlines()]
    filters: list[Filter] = []
    goals: list[tuple[Goal, ...]] = []
    for line, reading in zip(text.splitlines(), readings, strict=True):
        if reading.goals:
            goals = [*([] if _AFRESH.search(line) else goals), tuple(reading.goals)]
        refined = {each.column for each in reading.filters}
        filters = [*(each for each in filters if each.column not in refined), *reading.filters]
    return Criteria(
        filters=tuple(filters),
        goals=goals[0] if goals else (),
        then_by=tuple(goals[1:]),
        mentioned=tuple(column for each in readings for column in each.mentioned),
        count=next((each.count for each in readings if each.count), None),
        unused=tuple(word for each in readings for word in each.unused),
        unchecked=tuple(word for each in readings for word in each.unchecked),
    )


class _Reading:
    def __init__(self, line: str, table: Table) -> None:
        self._table = table
        things = terms(table.path.stem)
        known = [*things, *(word for column in table.columns for word in terms(column.name))]
        self._text = plainly(line, known)
        self._clocks = [column for column in table.columns if column.unit == times.CLOCK]
        self._numeric = [
            column
            for column in table.columns
            if column.kind == "number" and column not in self._clocks
        ]
        self.filters: list[Filter] = []
        self.goals: list[Goal] = []
        self.count: int | None = None
        self._read_aliases()
        self._read_count()
        self._read_months()
        self._read_times()
        self._read_amounts()
        self._read_goals(lexicon.SUPERLATIVES)
        self._read_flags()
        self._read_values()
        self._read_goals(lexicon.LEANINGS)
        self._read_near_values()
        words = [word for word in WORD.findall(self._text) if terms(word)]
        around = terms(" ".join([table.path.parent.name, table.sheet or "", *table.above]))
        stems = [singular(word) for word in words]
        self.mentioned = [c for c in table.columns if lexicon.named_by(stems, [c])]
        self.mentioned.sort(key=lambda c: c != lexicon.named_by(stems, table.columns))
        self.unused = [
            word
            for word, stem in zip(words, stems, strict=True)
            if stem not in ASKING and not any(lexicon.names(w, [stem]) for w in (*known, *around))
        ]
        self.unchecked = [w for w in self.unused if is_a_wish(w, self._text, self.unused, things)]

    def _read_aliases(self) -> None:
        pairs = re.findall(r"(\d{3,4})( ?(?:x|×|by|,) ?)(\d{3,4})", self._text)
        exact = {f"{w}{by}{h}": ("resolution", rf"{w}\D+{h}") for w, by, h in pairs}
        wide = lexicon.WIDE_ALIASES if re.search(r"ultra[ -]?wide|[23][12]:9", self._text) else {}
        for said, (heading, written) in (exact | lexicon.ALIASES | wide).items():
            match = re.search(rf"(?<![$£€\d])\b(?:{said})\b", self._text)
            if match and (column := lexicon.named_by([heading], self._table.columns)):
                pattern = re.compile(rf"{written}|\b(?:{said})\b", re.IGNORECASE)
                self._keep(
                    match, column, re.sub(r"(?<=\d)k", "K", match[0]), _matching(column, pattern)
                )

    def _read_count(self) -> None:
        superlative = "|".join(lexicon.SUPERLATIVES)
        pattern = rf"(?<=top )\d+\b|(?<![\w$£€.])\d{{1,2}}(?= (?:{superlative})\b)"
        if match := re.search(pattern, self._text):
            self.count = int(match[0])
            self._blank(*match.span())

    def _read_months(self) -> None:
        column = next((each for each in self._table.columns if each.kind == "date"), None)
        if column is None:
            return
        for number, name in enumerate(calendar.month_name[1:], 1):
            pattern = "(?<=in )may" if number == 5 else rf"\b(?:{name}|{name[:3]})"
            if match := re.search(rf"(?i:{pattern})\b", self._text):
                self._keep(match, column, f"in {name}", _dated(column, "month", number))
        if match := re.search(r"(?:(?<=in )|(?<=for )|(?<=  ))(?:19|20)\d\d\b", self._text):
            self._keep(match, column, f"in {match[0]}", _dated(column, "year", int(match[0])))
        if match := re.search(r"\b(this|last) (month|year)\b", self._text):
            today, back = date.today(), match[1] == "last"
            year, month = divmod(
                today.year * 12 + today.month - 1 - back * (1 if match[2] == "month" else 12), 12
            )
            if match[2] == "month":
                self._keep(
                    match,
                    column,
                    f"in {calendar.month_name[month + 1]}",
                    _dated(column, "month", month + 1),
                )
            self._keep(match, column, f"in {year}", _dated(column, "year", year))

    def _read_times(self) -> None:
        for match, admits in times.times_of_day(self._text) if self._clocks else ():
            column = self._clock(self._text[: match.start()])
            wanted = f"in the {match['part']}" if match["part"] else match[0]
            self._keep(match, column, wanted, _on_value(column, admits))

    def _clock(self, words: str) -> Column:
        arriving = re.sub(r"\b(?:lands?|gets? in|finish\w*)\b", "arrive end", words)
        return lexicon.named_by(terms(arriving), self._clocks) or self._clocks[0]

    def _read_amounts(self) -> None:
        def is_unit(word: str) -> bool:
            is_known = word in lexicon.UNITS or times.minutes_in(word)
            return bool(is_known or lexicon.counted_by(word, self._numeric))

        for said in find_amounts(self._text, is_unit):
            if column := self._column_for(said):
                amount = said.times(lexicon.factor(said.unit, column))
                holds, shortfall = (
                    _on_value(column, amount.admits),
                    _distance(column, amount.number),
                )
                self.filters.append(Filter(column, str(amount), holds, shortfall))
                self._blank(amount.start, amount.end)

    def _column_for(self, amount: Amount) -> Column | None:
        numeric, unit = self._numeric, amount.unit
        if own := [c for c in numeric if unit and unit in (c.unit.lower(), *terms(c.name))]:
            return own[0]
        if timed := [c for c in numeric if times.minutes_in(unit) and times.minutes_a_unit(c)]:
            return lexicon.named_by(terms(self._text), timed) or timed[0]
        if column := lexicon.counted_by(unit, numeric):
            return column
        measure = lexicon.UNITS.get(unit)
        if measure and (column := lexicon.measuring(measure, numeric)):
            return column
        clause = re.split(r",|\band\b|  ", self._text[: amount.start].rstrip())[-1]
        clause = re.sub(rf"\b(?:{'|'.join(lexicon.SUPERLATIVES)})\b", "", clause)
        before = [w for w in terms(clause)[-_NEAR:] if w not in terms(self._table.path.stem)]
        after = terms(_CLAUSE_END.split(self._text[amount.end :])[0])[:_NEAR]
        after = [word for word in after if word not in terms(self._table.path.stem)]
        for words in (before, terms(self._text[amount.start : amount.end]), after):
            if column := lexicon.named_by(words, numeric):
                return column
        if measure or times.minutes_in(unit):
            return None
        if not amount.is_exact:
            return lexicon.measuring("money", numeric) or (
                numeric[0] if len(numeric) == 1 else None
            )
        rows = self._table.rows
        holders = Counter(c for c in numeric for r in rows if r.values[c.name] == amount.number)
        return holders.most_common(1)[0][0] if holders else None

    def _read_goals(self, wordings: lexicon.Wordings) -> None:
        ordered = [column for column in self._table.columns if column.kind in ("number", "date")]
        subject = terms(self._table.path.stem)
        for pattern, (highest, measures) in wordings.items():
            for match in re.finditer(rf"\b(?:{pattern})\b", self._text):
                following = re.split(
                    r",|\b(?:and|with|that|for|under|in|of|from)\b", self._text[match.end() :]
                )[0]
                words = [word for word in terms(following)[:_NEAR] if word not in subject]
                named = None if measures == ("money",) else self._quantity(words, ordered)
                if not (named or measures):  # As in "which sleeps the most".
                    named = lexicon.named_by(terms(self._text[: match.start()])[-1:], ordered)
                if not (named or measures) and (by := re.search(r"\bby (.+)", self._text)):
                    named = self._quantity(terms(by[1]), ordered)
                usual = (self._measuring(measure, ordered) for measure in measures)
                if column := named or next(filter(None, usual), None):
                    better = lexicon.more_is_better(column) is not False
                    self.goals.append(Goal(column, better if highest is None else highest))
                    self._blank(*match.span())
        self.goals = list(dict.fromkeys(self.goals))

    def _measuring(self, measure: str, columns: list[Column]) -> Column | None:
        if measure == "clock":
            return self._clock(self._text) if self._clocks else None
        return lexicon.measuring(measure, [each for each in columns if each not in self._clocks])

    def _quantity(self, words: list[str], columns: list[Column]) -> Column | None:
        """The column that words such as "refresh rate", "Hz" or "cost" stand for."""
        for word in [] if (named := lexicon.named_by(words, columns)) else words:
            for measure, its_words in lexicon.MEASURES.items():
                if word in its_words.split() and (column := lexicon.measuring(measure, columns)):
                    return column
        return named

    def _read_flags(self) -> None:
        for column in self._table.columns:
            own = [word for word in terms(column.name) if word not in _SAID_OF_ANY_FLAG]
            match = own and re.search(rf"\b(un)?{'[ _-]?'.join(own)}s?\b", self._text)
            if not match or column.kind not in ("boolean", "number"):
                continue
            wanted = not (match[1] or _NEGATION.search(self._text, 0, match.start()))
            if column.kind == "boolean":
                holds = _on_value(column, partial(operator.eq, wanted))
                self._keep(match, column, "yes" if wanted else "no", holds)
            elif not wanted and _NONE_OF.search(self._text, 0, match.start()):
                self._keep(match, column, "0", _on_value(column, operator.not_))

    def _read_values(self) -> None:
        """Phrases that stand in text cells, the longest first. Names are tried last of all."""
        name = lexicon.name_column(self._table)
        cells = cells_of(self._table)
        others = [c for c in self._table.columns if c.kind == "text" and c != name]
        headings = {word for column in self._table.columns for word in terms(column.name)}
        subject = set(terms(self._table.path.stem))
        for columns in (others, [name]):
            for start, end in self._phrases():
                said = self._text[start:end]
                words = terms(said)
                edges = {words[0], words[-1]}
                if set(words) <= headings | subject or (len(words) > 1 and edges & subject):
                    continue
                is_plain = all(
                    w in ASKING or any(lexicon.names(h, [w]) for h in headings) for w in edges
                )
                before = _CLAUSE_END.split(self._text[:start])[-1]
                after = _CLAUSE_END.split(self._text[end:])[0]
                around = [*terms(before)[-2:], *terms(after)[:1]]
                is_plain |= bool(_PURPOSE.search(before))
                if column := cells.holding(said, columns, around, whole_only=is_plain):
                    self._keep_value(column, said, start, end)
        for column in others:  # "A backlit keyboard" has anything at all under that heading.
            pattern = rf"\b{re.escape(column.name.lower())}(?= +(?:{'|'.join(subject)}))"
            match = subject and re.search(pattern, self._text)
            if match and all(each.column != column for each in self.filters):
                self._keep(match, column, "in any way", _matching(column, re.compile(r"\w")))

    def _read_near_values(self) -> None:
        """Other forms of a value, as "German" is of "Germany", and slips of the finger."""
        cells = cells_of(self._table)
        known = {
            *terms(self._table.path.stem),
            *(t for c in self._table.columns for t in terms(c.name)),
        }
        for word in re.finditer(r"\b[^\W\d]{4,}\b", self._text):
            is_open = terms(word[0]) and singular(word[0]) not in ASKING | known
            if is_open and (found := cells.near(word[0])):
                self._keep_value(*found, *word.span())

    def _phrases(self) -> Iterator[tuple[int, int]]:
        """Runs of words that are still unexplained, and begin and end with a telling one."""
        for length in range(_LONGEST_VALUE, 0, -1):
            words = list(WORD.finditer(self._text))
            for first, last in zip(words, words[length - 1 :], strict=False):
                said = self._text[first.start() : last.end()]
                is_whole = said == first.string[first.start() : last.end()] and "  " not in said
                if is_whole and terms(first[0]) and terms(last[0]):
                    yield first.start(), last.end()

    def _keep_value(self, column: Column, said: str, start: int, end: int) -> None:
        phrase = padded(said)

        def holds(row: Row) -> bool:
            return phrase in padded(row.text[column.name])

        example = next(row.text[column.name] for row in self._table.rows if holds(row))
        spelled = re.search(re.escape(said), example, re.IGNORECASE)
        wanted = spelled[0] if spelled else said
        others = [each for each in self.filters if each.column == column]
        if _NEGATION.search(self._text, 0, start):
            self.filters.append(Filter(column, wanted, holds).negated())
        elif others and re.search(r"\bor\b", self._text):
            self.filters.remove(other := others[-1])
            self.filters.append(
                Filter(
                    column,
                    f"{other.wanted} or {wanted}",
                    lambda row: other.holds(row) or holds(row),
                )
            )
        else:
            self.filters.append(Filter(column, wanted, holds))
        self._blank(start, end)

    def _keep(
        self, match: re.Match[str], column: Column, wanted: str, holds: Callable[[Row], bool]
    ) -> None:
        self.filters.append(Filter(column, wanted, holds))
        self._blank(*match.span())

    def _blank(self, start: int, end: int) -> None:
        self._text = self._text[:start] + " " * (end - start) + self._text[end:]


def _matching(column: Column, pattern: re.Pattern[str]) -> Callable[[Row], bool]:
    return lambda row: bool(pattern.search(row.text[column.name]))


def _on_value(column: Column, test: Callable[[Any], bool]) -> Callable[[Row], bool]:
    return lambda row: (value := row.values[column.name]) is not None and test(value)


def _dated(column: Column, part: str, number: int) -> Callable[[Row], bool]:
    return _on_value(column, lambda day: getattr(day, part) == number)


def _distance(column: Column, number: Decimal) -> Callable[[Row], Decimal]:
    return lambda row: abs(Decimal(str(row.values[column.name])) - number)
