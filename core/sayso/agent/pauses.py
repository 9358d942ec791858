"""The ways in which a tool turns to the user. Each returns the answer, or raises `Refused`."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from sayso.agent.wording import terms
from sayso.agent.work import Refused, Work
from sayso.events import APPROVE, DENY, Answer, Decision, Granted, Option
from sayso.tools.wording import quoted
from sayso.tools.workspace import NotGranted

T = TypeVar("T")

NONE = Option(id="none", label="None of these")
CANCEL = Option(id="cancel", label="Never mind")
_SURE = 0.8


def ask(work: Work, prompt: str, why: str = "", suggestions: Sequence[str] = ()) -> str:
    """An open question. A suggestion that is picked counts as the user's words."""
    options = numbered(suggestions)
    answer = work.step.decide(
        Decision(kind="question", prompt=prompt, why=why, options=(*options, CANCEL))
    )
    if answer.option == CANCEL.id or _means_no(work, answer.text):
        raise Refused("You let it go")
    return answer.text or suggestions[int(answer.option or 0) - 1]


def pick(work: Work, decision: Decision) -> Option | str:
    """The option that was picked or named. Words that name none are returned as they are."""
    answer = work.step.decide(decision.model_copy(update={"options": (*decision.options, NONE)}))
    if answer.option == NONE.id or _means_no(work, answer.text):
        raise Refused("You chose none of these")
    return decision.option(answer.option) or _named(decision.options, answer.text or "")


def insist(work: Work, decision: Decision) -> Option:
    """Like `pick`, where only an option will do. Words that fit none get a follow-up."""
    while isinstance(chosen := pick(work, decision), str):
        why = f"{quoted(chosen)} is not one of the options."
        decision = decision.model_copy(update={"why": why})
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
        preview=f"Read files in {folder} and its subfolders.\nEach change is still shown first.",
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


def _named(options: Sequence[Option], text: str) -> Option | str:
    said = set(terms(text)) - {"one", "option", "number", "by"}
    ordinals = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
    for option, ordinal in zip(options, ordinals, strict=False):
        if said in ({option.id}, {ordinal}):
            return option
    alike = [option for option in options if said and said <= set(terms(option.label))]
    return alike[0] if len(alike) == 1 else text
