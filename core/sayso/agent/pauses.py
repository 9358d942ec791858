"""The ways in which a tool turns to the user. Each returns the answer, or raises `Refused`."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from sayso.agent.wording import terms
from sayso.agent.work import Refused, Work
from sayso.events import (
    APPROVE,
    CANCEL,
    DECIDE,
    DENY,
    MORE,
    NONE,
    SKIP,
    WAYS_OUT,
    Answer,
    Decision,
    Granted,
    Option,
)
from sayso.tools.wording import quoted
from sayso.tools.workspace import NotGranted

T = TypeVar("T")

_SURE = 0.8
_BARE_NO = re.compile(r"(?:(?:no|nope|none|nothing|not really)\W*)+", re.IGNORECASE)
_INDIFFERENT = (
    r"any\w*(?: is fine| will do)?|either|whatever(?: you \w+)?|no preference|not sure|no idea"
    r"|(?:I |it )?(?:do(?:es)?n['’]?t|do(?:es)? not) (?:care|mind|matter|know)"
)
_WAYS_IN_WORDS = (
    (SKIP, rf"skip(?: \w+)?|{_INDIFFERENT}"),
    (DECIDE, rf"you (?:decide|choose|pick)(?: \w+){{0,2}}|up to you|your call|{_INDIFFERENT}"),
    (MORE, r"(?:show (?:me )?)?(?:some )?(?:more|others)|next"),
    (NONE, r"none(?: of (?:these|them))?|neither"),
)


@dataclass(frozen=True)
class Response:
    answer: Answer
    option: Option | None
    """The one that was picked or named."""
    words: str = ""
    """Words that name none."""

    @property
    def number(self) -> int | None:
        """The place, from 0, of a numbered option."""
        return int(self.option.id) - 1 if self.option and self.option.id.isdecimal() else None


def ask(work: Work, prompt: str, why: str = "", suggestions: Sequence[str] = ()) -> str:
    """An open question. A suggestion that is picked counts as the user's words."""
    options = numbered(suggestions)
    answer = work.step.decide(
        Decision(kind="question", prompt=prompt, why=why, options=(*options, CANCEL))
    )
    if answer.option == CANCEL.id or _means_no(work, answer.text):
        raise Refused("You let it go")
    return answer.text or suggestions[int(answer.option or 0) - 1]


def respond(work: Work, decision: Decision) -> Response:
    """The answer to a decision that already has its ways out."""
    answer = work.step.decide(decision)
    option = decision.option(answer.option) or _named(decision.options, answer.text or "")
    # To a question such as "Any allergies?", a bare "no" is an answer.
    is_answer = SKIP in decision.options and _BARE_NO.fullmatch(answer.text or "")
    if option in (NONE, CANCEL) or (not (option or is_answer) and _means_no(work, answer.text)):
        raise Refused("You chose none of these")
    return Response(answer, option, "" if option else answer.text or "")


def follow_up(decision: Decision, words: str) -> Decision:
    why = f"{quoted(words)} fits none of these. Pick one, or put it another way."
    return decision.model_copy(update={"why": why})


def pick(work: Work, decision: Decision) -> Option | str:
    """The option that was picked or named. Words that name none are returned as they are."""
    recommended = decision.option(decision.recommended)
    options = (*decision.options, *([DECIDE] if recommended else []), NONE)
    response = respond(work, decision.model_copy(update={"options": options}))
    return (recommended if response.option == DECIDE else response.option) or response.words


def insist(work: Work, decision: Decision) -> Option:
    """Like `pick`, where only an option will do."""
    while isinstance(chosen := pick(work, decision), str):
        decision = follow_up(decision, chosen)
    return chosen


def confirm(work: Work, prompt: str, why: str = "", preview: str | None = None) -> Answer:
    return approve(
        work, Decision(kind="approval", prompt=prompt, why=why, preview=preview or prompt)
    )


def approve(work: Work, decision: Decision, call: int | None = None) -> Answer:
    answer = work.step.decide(decision.model_copy(update={"options": (APPROVE, DENY)}), call)
    if not answer.approved:
        raise Refused
    return answer


def granted(work: Work, attempt: Callable[[], T]) -> T:
    """Run `attempt`, asking for each folder that it turns out to need."""
    while True:
        try:
            return attempt()
        except NotGranted as missing:
            grant(work, missing.folder)


def grant(work: Work, folder: Path) -> None:
    confirm(
        work,
        f"Let this task work in {folder}?",
        why="Sayso opens only the folders that you give it.",
        preview=f"Read and save files in {folder} and its subfolders.\n"
        "Each change is still shown first.",
    )
    work.note_sources([folder])
    work.step.record(Granted(folder=str(folder)))


def numbered(labels: Sequence[str]) -> tuple[Option, ...]:
    return tuple(Option(id=str(number), label=label) for number, label in enumerate(labels, 1))


def _means_no(work: Work, text: str | None) -> bool:
    if not text:
        return False
    reading = work.resources.reader.read(text)
    return reading.tool == "drop" and reading.confidence > _SURE


def _named(options: Sequence[Option], text: str) -> Option | None:
    for way_out, pattern in _WAYS_IN_WORDS:
        if way_out in options and re.fullmatch(rf"(?:{pattern})\W*", text, re.IGNORECASE):
            return way_out
    offered = [option for option in options if option.id not in WAYS_OUT]
    said = set(terms(text)) - {"one", "option", "number", "by", "take", "want", "ll", "like", "d"}
    if same := [option for option in offered if terms(option.label) == terms(text) != []]:
        return same[0] if len(same) == 1 else None
    ordinals = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
    for option, ordinal in zip(offered, ordinals, strict=False):
        if said - {"st", "nd", "rd", "th"} in ({option.id}, {ordinal}):
            return option
    alike = [option for option in offered if said and said <= set(terms(option.label))]
    return alike[0] if len(alike) == 1 and not all(map(str.isdecimal, said)) else None
