"""Asking for the detail that an open request lacks most, unless it is known already."""

import contextlib
from dataclasses import replace

from sayso.agent.answering import MAY_ANSWER
from sayso.agent.evidence import glance
from sayso.agent.facets import FACETS, Facet
from sayso.agent.pauses import numbered, respond
from sayso.agent.recalling import check_memorable, note_use
from sayso.agent.work import Result, Work
from sayso.errors import InputError
from sayso.events import SKIP, Decision, Proposal
from sayso.memory.asking import Policy
from sayso.memory.recall import nearest, packed
from sayso.store.memories import Item

_SAME_MATTER, _SAME_SUBJECT = 0.6, 0.35
_PLACES = ("name", "target")
_OFFLINE = "I can't go online, so I will answer from general knowledge."


def clarify(work: Work) -> Result:
    gaps = work.resources.vagueness.read(work.words)
    policy = Policy(work.notebook, "open")
    details = []
    for rank, name in enumerate(gaps.facets[: 2 if policy.is_curious else 1]):
        facet = FACETS[name]
        is_worth_it = policy.is_worth_asking(name, gaps.chance / (1 + rank))
        detail = _remembered(work, name) or _in_files(work, facet)
        detail = detail or (_asked(work, name, policy) if is_worth_it else "")
        details.append(detail or _assumed(work, facet))
    if work.argument("is_offline"):
        work.step.tell(_OFFLINE)
    given = "\n".join(details)
    arguments = {"details": given} | {k: v for k, v in work.arguments.items() if k in _PLACES}
    then = Proposal(tool=work.argument("then"), request=work.words, arguments=arguments)
    return Result(details[0], detail=given if details[1:] else "", then=(then,))


def _question(facet: Facet) -> Decision:
    return Decision(
        kind="question",
        prompt=facet.question,
        why=f"The answer depends on it. If you skip, I will assume {facet.assumed}.",
        options=(*numbered(facet.answers), SKIP),
    )


def _remembered(work: Work, name: str) -> str:
    notebook, embedder, facet = work.notebook, work.resources.embedder, FACETS[name]
    about = f"My {facet.subject}: {', '.join(facet.answers)}"
    stated = nearest(notebook, embedder, "preference", about, floor=_SAME_SUBJECT, most=1)
    if facet.is_lasting:
        given = notebook.items("answer", _topic(name))
    else:
        given = nearest(notebook, embedder, "answer", work.words, floor=_SAME_MATTER, most=20)
    found: list[Item] = [item for item in given if item.topic == _topic(name)]
    found += [item for item in stated if _is_about(work, item, about)]
    latest = sorted(found, key=lambda item: item.event)[-1:]
    note_use(work, latest)
    return latest[0].text if latest else ""


def _is_about(work: Work, item: Item, about: str) -> bool:
    """A pinned item is recalled for any request, and need not settle this question."""
    one, other = work.resources.embedder.embed([item.text, about])
    return "style" not in item.data and bool(one @ other >= _SAME_SUBJECT)


def _in_files(work: Work, facet: Facet) -> str:
    query = f"What is my {facet.subject}?" if facet.is_lasting else f"{work.words} {facet.subject}"
    for each in glance(replace(work, words=query))[1][:1]:
        if each.score >= MAY_ANSWER and facet.subject.split()[0] in each.quote.lower():
            return f"From {work.name(each.passage.path)}: {each.quote}"
    return ""


def _asked(work: Work, name: str, policy: Policy) -> str:
    facet = FACETS[name]
    response = respond(work, _question(facet))
    is_answered, event = response.option != SKIP, response.answer.id
    said = response.option.label if response.option else response.words
    is_news = said.lower() not in facet.assumed.lower()
    policy.learn(name, event, answered=is_answered, changed=is_news)
    if not is_answered:
        return ""
    text = f"{facet.subject.capitalize()}: {said}"
    with contextlib.suppress(InputError):  # It serves this task, and is not remembered.
        if response.words and work.notebook.is_writable:
            check_memorable(work, response.words)
        vector = packed(work.resources.embedder.embed([work.words])[0])
        old: list[Item] | None = None if facet.is_lasting else []
        data = {"said": said}
        work.notebook.keep("answer", _topic(name), text, event, data, replacing=old, vector=vector)
    return text


def _assumed(work: Work, facet: Facet) -> str:
    work.step.tell(f"For the {facet.subject}, I am assuming {facet.assumed}.")
    return f"{facet.subject.capitalize()}: {facet.assumed}"


def _topic(name: str) -> str:
    return f"open:{name}"
