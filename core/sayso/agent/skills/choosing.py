"""Picking one row of a table. With a clear winner Sayso goes on; otherwise the user chooses."""

from collections.abc import Sequence
from dataclasses import dataclass

from sayso.agent.criteria import Criteria, read_criteria
from sayso.agent.criteria.lexicon import measuring, name_column, spoken
from sayso.agent.criteria.ranking import by_merit, comparable, distinct, merits, strengths, unbeaten
from sayso.agent.criteria.sources import table_for
from sayso.agent.pauses import pick
from sayso.agent.skills.lookup import look_up
from sayso.agent.wording import escaped
from sayso.agent.work import Result, Work, miss
from sayso.events import Citation, Decision, Option, Proposal
from sayso.tools.tables import Row, Table
from sayso.tools.wording import counted, listed, quoted

_MOST_TIED, _MOST_SUGGESTED = 8, 5


@dataclass(frozen=True)
class Field:
    """The rows still in the running, the best first."""

    rows: list[Row]
    why: str
    is_clear: bool = False


def choose(work: Work) -> Result:
    wanted = what_is_wanted(work)
    table = table_for(work, wanted)
    if table is None:
        return look_up(work)
    while True:
        criteria = read_criteria(wanted, table)
        field = contenders(table, criteria)
        if not field.rows:
            return miss(escaped(" ".join([field.why, *caveats(table, criteria)])))
        if field.is_clear:
            return _chosen(work, table, field.rows[0], field.why, caveats(table, criteria))
        chosen = pick(work, _decision(table, criteria, field))
        if isinstance(chosen, Option):
            return _chosen(work, table, field.rows[int(chosen.id) - 1], "", [])
        wanted += f"\n{chosen}"


def what_is_wanted(work: Work) -> str:
    """The request, less the names of its files, which describe no row."""
    words = work.words
    for name in filter(None, map(work.argument, ("target", "source"))):
        words = words.replace(name, " ")
    return words


def contenders(table: Table, criteria: Criteria) -> Field:
    goals, scale = criteria.goals, merits(table)
    matching = distinct(criteria.select(table.rows))
    meeting = f" with {listed(list(map(str, criteria.filters)))}" if criteria.filters else ""
    among = f"{counted(len(matching), 'row')} in {table.path.name}{meeting}"
    if not matching:
        return _nearest(
            table, criteria, f"Nothing in {table.path.name} has{meeting[5:] or ' any rows'}."
        )
    known = comparable(matching, goals)
    if len(matching) == 1:
        return Field(matching, f"It is the only row in {table.path.name}{meeting}.", is_clear=True)
    if not (goals and known):
        lacking = f", and none shows its {spoken(goals[0].column)}" if goals else ""
        why = f"There are {among}{lacking}. Pick one, or say what matters most."
        return Field(by_merit(matching, scale)[:_MOST_SUGGESTED], why)
    best, aims = by_merit(unbeaten(known, goals), scale), listed(list(map(str, goals)))
    unknown = len(matching) - len(known)
    left_out = (
        f" I left out {unknown:,} with no {listed([spoken(g.column) for g in goals])}."
        if unknown
        else ""
    )
    if len(best) == 1:
        return Field(best, f"It has {aims} of the {among}.{left_out}", is_clear=True)
    if len(goals) == 1:
        figure = best[0].text[goals[0].column.name]
        why = f"{len(best)} tie for {aims} ({figure}) among the {among}."
    else:
        why = f"None of the {among} has {aims} at once."
    more = (
        f" These are the best {_MOST_TIED}; say more to narrow it."
        if len(best) > _MOST_TIED
        else ""
    )
    return Field(best[:_MOST_TIED], why + left_out + more)


def caveats(table: Table, criteria: Criteria) -> list[str]:
    words = listed([quoted(word) for word in dict.fromkeys(criteria.unused)])
    return [*([f"{table.path.name} says nothing about {words}."] if words else []), *table.notes]


def _nearest(table: Table, criteria: Criteria, why: str) -> Field:
    """The best row that fails just one filter, for each filter."""
    rows: list[Row] = []
    for dropped in criteria.filters:
        near = comparable(criteria.select(table.rows, ignoring=dropped), criteria.goals)
        near = [row for row in near if row.values[dropped.column.name] is not None]
        if near and dropped.shortfall:
            least = min(map(dropped.shortfall, near))
            near = [row for row in near if dropped.shortfall(row) == least]
        rows += by_merit(unbeaten(near, criteria.goals), merits(table))[:1]
    return Field(distinct(rows), f"{why} These come nearest." if rows else why)


def _decision(table: Table, criteria: Criteria, field: Field) -> Decision:
    rows, name = field.rows, name_column(table)
    asked = {goal.column for goal in criteria.goals} | {measuring("money", table.columns)}
    shown = [
        column
        for column in table.columns
        if column != name
        and (column in asked or len({row.text[column.name] for row in rows}) > 1 or len(rows) == 1)
    ]
    leads = strengths(rows[0], rows, merits(table))
    return Decision(
        kind="choice",
        prompt="Which one would you like?",
        why=field.why,
        options=tuple(
            Option(
                id=str(number),
                label=row.text[name.name] or f"Row {row.number}",
                attributes={_heading(spoken(c)): row.text[c.name] or "unknown" for c in shown},
            )
            for number, row in enumerate(rows, 1)
        ),
        recommended="1",
        recommended_because=(
            f"It has {listed(list(map(str, leads)))} of these."
            if leads
            else "None is better on the figures, so it comes down to taste."
        ),
        warnings=tuple(caveats(table, criteria)),
    )


def _chosen(work: Work, table: Table, row: Row, why: str, notes: Sequence[str]) -> Result:
    name_of = name_column(table)
    name = row.text[name_of.name] or f"Row {row.number}"
    price = measuring("money", [column for column in table.columns if column.kind == "number"])
    entry = f"{name} ({row.text[price.name]})" if price and row.text[price.name] else name
    facts = ", ".join(
        f"{spoken(c)} {row.text[c.name]}"
        for c in table.columns
        if c != name_of and row.text[c.name]
    )
    then = Proposal(
        tool="append",
        request=work.words,
        arguments={"text": "it", "target": work.argument("target")},
    )
    return Result(
        f"Chose {name}",
        f"**{escaped(name)}**: {escaped(facts)}.\n\n{escaped(' '.join([why, *notes]))}".strip(),
        detail=why,
        files=(table.path,),
        value=entry,
        citations=(Citation(path=str(table.path)),),
        then=(then,) if work.argument("target") else (),
    )


def _heading(words: str) -> str:
    return words[:1].upper() + words[1:]
