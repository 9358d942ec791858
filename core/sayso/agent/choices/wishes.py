"""What memory adds to a request: stated preferences, and answers that were given before."""

import dataclasses
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from sayso.agent.choices.graph import Graph, Mask
from sayso.agent.choices.questions import Span
from sayso.agent.criteria import Criteria, Filter, read_criteria
from sayso.agent.recalling import stated
from sayso.agent.wording import terms
from sayso.agent.work import Work
from sayso.memory.statements import is_firm, is_negative, without_rival
from sayso.store.memories import Item

_MOST_TO_READ = 12
_ATTITUDE = re.compile(
    r"\bI (?:always|never|only) \w+"
    r"|\b(?:always|never|only|usually|really|no|not|hate|dislike|avoid|love|stand|\w+n['’]t|use)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Wish:
    item: Item
    filters: tuple[Filter, ...]
    is_firm: bool
    """As with "only" and "never". Any other wish merely breaks a tie."""


@dataclass(frozen=True)
class Earlier:
    item: Item
    fits: Mask


def wishes(work: Work, graph: Graph, kind: str, asked: Criteria) -> Iterator[Wish]:
    """The newest first. What the request itself speaks of is left out, for it comes first."""
    spoken_of = {each.column for each in asked.filters}
    about = " ".join([kind, *(each.name for each in graph.relations)])
    for item in reversed(stated(work, about, floor=0, most=_MOST_TO_READ)):
        said = read_criteria(_ATTITUDE.sub(" ", without_rival(item.text)), graph.table)
        filters = [each for each in said.filters if each.column not in spoken_of]
        # "I prefer black coffee" says nothing of keyboards.
        is_about_this = not said.unused or set(terms(kind)) & set(terms(item.text))
        if filters and is_about_this:
            if is_negative(item.text):
                filters = [each.negated() for each in filters]
            if not is_negative(item.text):
                spoken_of |= {each.column for each in filters}  # The newest has the last word.
            yield Wish(item, tuple(filters), is_firm(item.text))


def earlier_answers(work: Work, graph: Graph, kind: str) -> Mapping[str, Earlier]:
    """By the name of their relation."""
    found = ((r, work.notebook.item("answer", _topic(kind, r.name))) for r in graph.relations)
    return {r.name: Earlier(item, Span(**item.data["span"]).mask(r)) for r, item in found if item}


def keep_answer(work: Work, kind: str, relation: str, label: str, span: Span, event: int) -> None:
    if span.is_excluded:  # "Something else" means nothing beside other options.
        return
    text = f"When choosing a {kind}: {relation} {label}"
    data = {"span": dataclasses.asdict(span)}
    work.notebook.keep("answer", _topic(kind, relation), text, event, data)


def _topic(kind: str, relation: str) -> str:
    return f"choose:{kind}:{relation}"
