"""Whose files answer, when they are not all one person's. To guess would be to mix people up."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

import numpy as np
import regex
from numpy.typing import NDArray

from sayso.agent.answering import ANSWERS, MAY_ANSWER
from sayso.agent.evidence import Evidence
from sayso.agent.pauses import pick
from sayso.agent.retrieval import Hit
from sayso.agent.wording import terms
from sayso.agent.work import Work
from sayso.events import Answer, Decision, Option, Paused
from sayso.models.encoders import Embedder

_PROMPT = "Whose do you mean?"
_EVERYONE = Option(id="all", label="All of them")
_CLOSE = 3.0
_PERSONAL = 0.035
_TITLES = ("mr", "mrs", "ms", "miss", "mx", "dr", "prof")
_WORD = r"\p{Lu}[\p{L}'’-]+"
_NAME = rf"((?:(?i:{'|'.join(_TITLES)})\.? )?{_WORD}(?:,? (?:\p{{Lu}}\.? )?{_WORD}){{0,2}})"
_ROLE = (
    r"(?i:patient|employee|tenant|student|pupil|child|member|client|customer|passenger|guest|"
    r"traveller|applicant|borrower|resident|owner|driver|taxpayer|insured|(?:\w+ ?)?holder)"
)
_CUES = [
    regex.compile(pattern, regex.MULTILINE)
    for pattern in (
        rf"(?:^|[;.|] ?|named )[*_-]* ?(?:{_ROLE}(?i:(?:'s)? name)?|(?i:(?:full |given )?names?))"
        rf"[*_]*:[*_]*\s*{_NAME}",
        rf"{_NAME}(?:,[^()\n]{{0,80}}| of [^()\n]{{0,80}})? \((?:the )?[\"“]?{_ROLE}[\"”]?\)",
        rf"(?i:issued to|prepared for|certif(?:y|ies) that|belongs to|in the name of):? {_NAME}",
    )
]
_HINTS = [
    regex.compile(pattern, regex.MULTILINE)
    for pattern in (
        rf"^(?:Dear|Hi|Hello) {_NAME}",
        rf"\A[^\n]{{0,60}}?(?:\b(?:for|of)|[:–—-]) {_NAME}$",
        rf"\A{_NAME}(?:$|[:,]| [–—-])",
        rf"{_ROLE},? {_NAME}",
        rf"\b({_WORD})['’]s\b",
    )
]
_PEOPLE = (
    "John Maria Ahmed Priya Wei Olga Carlos Emma Kwame Yuki Fatima David Sarah Tom Anna Mum Dad"
)
_THINGS = (
    "invoice report tax house company bank letter notes january london insurance results final "
    "copy project medical customer team travel school car office contract scan everyone"
)


def settle_whose(work: Work, evidence: Sequence[Evidence]) -> list[Evidence] | str:
    """The evidence that is about the person meant, or the name that the user gave instead."""
    rivals = [
        each
        for each in evidence
        if each.score > MAY_ANSWER and each.standing > evidence[0].standing - _CLOSE
    ]
    firsts = list({each.hit.file: each for each in reversed(rivals)}.values())[::-1]
    if len(firsts) < 2 or max(each.score for each in firsts) <= ANSWERS:
        return list(evidence)
    owners = _owners([each.hit for each in firsts], work.resources.embedder)
    people: dict[str, list[Evidence]] = {}
    for each in rivals:
        if owner := owners.get(each.hit.file):
            known = next((name for name in people if _is_same(name, owner)), owner)
            people.setdefault(known, []).append(each)
    if len(people) < 2:
        return list(evidence)
    if named := _named(work.words, list(people)):
        return [each for name in named for each in people[name]]
    is_agreed = len({tuple(terms(own[0].answer)) for own in people.values()}) == 1
    if is_agreed or evidence[0].hit.file not in owners:
        return list(evidence)
    return _asked(work, dict(sorted(people.items())))


def _asked(work: Work, people: dict[str, list[Evidence]]) -> list[Evidence] | str:
    if (earlier := _me(work)) in people:
        work.step.tell(f"I took “my” to mean {earlier}, as you chose earlier.")
        return people[earlier]
    options = [
        Option(id=str(number), label=name, detail=work.name(own[0].passage.path))
        for number, (name, own) in enumerate(people.items(), 1)
    ]
    why = "The files of more than one person answer that."
    chosen = pick(
        work, Decision(kind="choice", prompt=_PROMPT, why=why, options=(*options, _EVERYONE))
    )
    if isinstance(chosen, str):
        return chosen
    if chosen == _EVERYONE:
        return [replace(own[0], is_wanted=True) for own in people.values()]
    return [replace(people[chosen.label][0], is_wanted=True)]


def _me(work: Work) -> str:
    """Who the user said that they are, if this question and an earlier one both say "my"."""
    is_own = re.compile(r"\b(?:my|I)\b(?! \w+['’]s)", re.IGNORECASE).search
    me, request, asked = "", "", {}
    for event in work.history:
        request = getattr(event, "request", request)
        if isinstance(event, Paused) and event.decision.prompt == _PROMPT and is_own(request):
            asked[event.decision.id] = event.decision
        elif isinstance(event, Answer) and event.decision in asked:
            option = asked[event.decision].option(event.option)
            me = option.label if option else me
    return me if is_own(work.words) else ""


def _owners(hits: Sequence[Hit], embedder: Embedder) -> dict[int, str]:
    """For each file, the first of its names that does not stand as high in all the others."""
    names = {hit.file: list(_names(hit, embedder)) for hit in hits}
    owners = {}
    for file, own in names.items():
        others = [theirs for other, theirs in names.items() if other != file and theirs]
        telling = (n for n in own if not all(any(_is_same(n, m) for m in o) for o in others))
        if name := next(telling, own[0] if own else ""):
            owners[file] = name
    return owners


def _names(hit: Hit, embedder: Embedder) -> Iterator[str]:
    """Those that a file gives as its subject, and then those that it is greeted or filed under."""
    opening = "\n".join(f"{each.heading}\n{each.text}".strip() for each in hit.opening)
    stated = [match[1].removesuffix(",") for cue in _CUES for match in cue.finditer(opening)]
    yield from stated
    path = hit.passage.path
    filed = regex.findall(r"\p{L}{3,}", f"{path.parent.name} {path.stem}".replace("'s", ""))
    hinted = [match[1] for hint in _HINTS for match in hint.finditer(opening)]
    maybe = list(dict.fromkeys([*hinted[:1], *map(str.capitalize, filed), *hinted[1:]]))
    for name, is_person in zip(maybe, _are_people(maybe, embedder), strict=True):
        if is_person or terms(name)[:1] in ([title] for title in _TITLES):
            whole = regex.search(rf"\b{regex.escape(name)}(?: {_WORD})?", opening)
            is_fuller = whole and " " not in name and _are_people([whole[0]], embedder)[0]
            yield whole[0] if whole and is_fuller else name


def _are_people(names: Sequence[str], embedder: Embedder) -> list[bool]:
    return [bool(lean > _PERSONAL) for lean in embedder.embed(names) @ _towards_people(embedder)]


@cache
def _towards_people(embedder: Embedder) -> NDArray[np.float32]:
    people, things = (embedder.embed(each.split()).mean(0) for each in (_PEOPLE, _THINGS))
    return np.asarray(people - things)


def _is_same(one: str, other: str) -> bool:
    """Sam is Samuel Okafor, and so is Mr Okafor. Mrs Okafor is not Mr Okafor."""
    words = [re.findall(r"\w{2,}", name.casefold()) for name in (one, other)]
    if not all(own and own[0] in _TITLES for own in words):
        words = [[word for word in own if word not in _TITLES] for own in words]
    few, many = sorted(words, key=len)
    return all(any(_is_short_for(word, each) for each in many) for word in few)


def _is_short_for(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    return short == long or (
        len(short) > 2 and len(long) > len(short) + 1 and long.startswith(short)
    )


def _named(question: str, people: Sequence[str]) -> list[str]:
    """Those whom the question names by a word that is not in everyone's name."""
    said = terms(question)
    words = {name: set(terms(name)) for name in people}
    shared = set.intersection(*words.values())
    return [
        name
        for name, own in words.items()
        if any(
            _is_short_for(word, each) and len(each) <= len(word)
            for word in own - shared
            for each in said
        )
    ]
