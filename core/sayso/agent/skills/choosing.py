"""Picking one row of a table. With a clear winner Sayso goes on; otherwise the user chooses."""

import re
from dataclasses import replace
from pathlib import Path

from sayso.agent import oversight, which_file
from sayso.agent.choices import Choice, settle
from sayso.agent.choices.graph import graph_of
from sayso.agent.criteria.lexicon import spoken
from sayso.agent.criteria.phrasing import ASKING
from sayso.agent.criteria.sources import table_for
from sayso.agent.matching import fitting, telling
from sayso.agent.skills.lookup import look_up
from sayso.agent.wording import escaped
from sayso.agent.work import Result, Work
from sayso.events import Citation, Proposal
from sayso.rules.actions import Action
from sayso.tools.tables import Table
from sayso.tools.wording import counted, quoted

_A_FILE = re.compile(r"(?i)\.[a-z]{2,5}$|/|\b(?:my|our|file|list|\w*sheet|table|catalog\w*)\b")
_ADDING = re.compile(r"(?i)→|\b(?:add|put|append|stick|pop|write|note|save|jot|bung|whack|onto)\b")
_ASKING_THE_DEAREST = re.compile(
    r"(?i)most expensive|dearest|priciest|highest price|costs? the most"
)
_COPIES = ("draft", "version", "copy")


def choose(work: Work) -> Result:
    wanted = what_is_wanted(work)
    table = table_for(work, wanted)
    if table is None:
        return _among_files(work) or look_up(work)
    graph = graph_of(table)
    if graph.price and (_list_named(work) or not _ASKING_THE_DEAREST.search(work.words)):
        allowed = _within_limits(work, table, graph.price.name)
        table, graph = allowed, graph if allowed is table else graph_of(allowed)
    kind = " ".join(word for word in telling(table.path.stem) if word.isalpha()) or "thing"
    # The labels in a table with no prices may well be people's.
    unlearnt = [] if graph.price else [each.name for each in graph.relations]
    chosen = settle(work, Choice(table, wanted, kind, unlearnt=unlearnt))
    cells = chosen.row.text
    price = cells[graph.price.name] if graph.price else ""
    facts = ", ".join(f"{spoken(c)} {cells[c.name]}" for c in graph.columns if cells[c.name])
    adding = {"text": "it", "target": _list_named(work)}
    then = Proposal(tool="append", request=work.words, arguments=adding)
    return Result(
        f"Chose {chosen.name}",
        f"**{escaped(chosen.name)}**: {escaped(facts)}.\n\n{escaped(chosen.why)}".strip(),
        detail=chosen.why,
        files=(table.path,),
        value=f"{chosen.name} ({price})" if price else chosen.name,
        citations=(Citation(path=str(table.path)),),
        then=(then,) if _list_named(work) else (),
        decided=chosen.for_the_user,
    )


def what_is_wanted(work: Work) -> str:
    """The request, less the names of its files, which describe no row."""
    words = work.words
    source = work.argument("source")
    for name in filter(None, (_list_named(work), _A_FILE.search(source) and source)):
        words = words.replace(name, " ")
    return words


def _list_named(work: Work) -> str:
    """The file to add the pick to. In "a flat in Leith" there is none, whatever the reader says."""
    target = work.argument("target")
    return target if _A_FILE.search(target) or _ADDING.search(work.words) else ""


def _within_limits(work: Work, table: Table, price: str) -> Table:
    """A pick among priced things is there to be bought, so it keeps to the rules on spending."""
    prices = sorted({row.text[price] for row in table.rows} - {""})
    words = f"Buy from {table.path.stem} at"
    buying = [Action(work.tool, ("buy",), f"{words} {each}", amounts=(each,)) for each in prices]
    stops = [
        each
        for each in oversight.examine(work, *buying, by_code=True)
        if each.verdict == "stop"
        and any(check.kind == "amount" for check in (*each.rule.when, *each.rule.unless))
    ]
    dear = {"", *(each.case.action.amounts[0] for each in stops)}  # No price may be any price.
    rows = tuple(row for row in table.rows if row.text[price] not in dear)
    if stops and not rows:
        oversight.check(work, stops[0].case.action)
    if stops:
        oversight.note_quoted(work, stops[0].rule)
        left = counted(len(table.rows) - len(rows), "item")
        work.step.tell(f"Left out {left} under your rule {quoted(stops[0].rule.text, 240)}")
    return replace(table, rows=rows) if stops else table


def _among_files(work: Work) -> Result | None:
    wanted = which_file.SUPERLATIVE.sub("", work.words)
    words = [word for word in telling(wanted) if word not in ASKING and word not in _COPIES]
    workspace = work.workspace
    paths = fitting(" ".join(words), workspace.files(), workspace.folders) if words else []
    phrase = " ".join([*which_file.SUPERLATIVE.findall(work.words), *words])
    if len(paths) < 2 or not isinstance(path := which_file.among(work, phrase, paths), Path):
        return None
    name = work.name(path)
    cited = (Citation(path=str(path)),)
    return Result(f"Chose {name}", f"**{escaped(name)}**", files=(path,), citations=cited)
