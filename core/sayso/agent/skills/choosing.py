"""Picking one row of a table. With a clear winner Sayso goes on; otherwise the user chooses."""

from sayso.agent.choices import Choice, settle
from sayso.agent.choices.graph import graph_of
from sayso.agent.criteria.lexicon import spoken
from sayso.agent.criteria.sources import table_for
from sayso.agent.matching import telling
from sayso.agent.skills.lookup import look_up
from sayso.agent.wording import escaped
from sayso.agent.work import Result, Work
from sayso.events import Citation, Proposal


def choose(work: Work) -> Result:
    wanted = what_is_wanted(work)
    table = table_for(work, wanted)
    if table is None:
        return look_up(work)
    graph = graph_of(table)
    kind = " ".join(word for word in telling(table.path.stem) if word.isalpha()) or "thing"
    # The labels in a table with no prices may well be people's.
    unlearnt = [] if graph.price else [each.name for each in graph.relations]
    chosen = settle(work, Choice(table, wanted, kind, unlearnt=unlearnt))
    cells = chosen.row.text
    price = cells[graph.price.name] if graph.price else ""
    facts = ", ".join(f"{spoken(c)} {cells[c.name]}" for c in graph.columns if cells[c.name])
    adding = {"text": "it", "target": work.argument("target")}
    then = Proposal(tool="append", request=work.words, arguments=adding)
    return Result(
        f"Chose {chosen.name}",
        f"**{escaped(chosen.name)}**: {escaped(facts)}.\n\n{escaped(chosen.why)}".strip(),
        detail=chosen.why,
        files=(table.path,),
        value=f"{chosen.name} ({price})" if price else chosen.name,
        citations=(Citation(path=str(table.path)),),
        then=(then,) if work.argument("target") else (),
        decided=chosen.for_the_user,
    )


def what_is_wanted(work: Work) -> str:
    """The request, less the names of its files, which describe no row."""
    words = work.words
    for name in filter(None, map(work.argument, ("target", "source"))):
        words = words.replace(name, " ")
    return words
