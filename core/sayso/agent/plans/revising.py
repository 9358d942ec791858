"""What is left of a plan when one of its steps has failed."""

import re
from collections.abc import Collection, Sequence

from sayso.agent.matching import telling
from sayso.errors import InputError, SaysoError
from sayso.events import BaseEvent, Notice, Planned, Proposal, StepStarted
from sayso.tools.changes import CannotEdit
from sayso.tools.wording import listed, quoted

_POINTING = re.compile(
    r"\b(?:it|its|them|their|that|this|these|those|there|the (?:answer|result|same|total|one))\b",
    re.IGNORECASE,
)
_QUOTED = re.compile(r"""(?<!\w)(?:"[^"]+"|“[^”]+”|'[^']+'|‘[^’]+’)(?!\w)""")
_USING_A_RESULT = ("save", "revise", "send", "undo")


def can_go_on(
    error: SaysoError, failed: StepStarted, ahead: Sequence[Proposal], changing: Collection[str]
) -> bool:
    """Whether the fault lies in this step's own file or words, and some later step can do without.

    Any other error stops the task, so that the step can be tried again once it is mended.
    """
    is_its_own = isinstance(error, InputError | CannotEdit) and not _is_led(ahead)
    return is_its_own and bool(_still_possible(failed, ahead, changing))


def revised(
    failed: StepStarted, ahead: Sequence[Proposal], changing: Collection[str]
) -> list[BaseEvent]:
    """The new plan, and word of what it leaves out. A model that leads revises its own."""
    if _is_led(ahead):
        return []
    kept = _still_possible(failed, ahead, changing)
    left = [quoted(step.request) for step in ahead if step not in kept and step.request]
    notice = [Notice(text=f"As that step failed, I left out {listed(left)}.")] if left else []
    return [*notice, *([Planned(steps=kept)] if kept else [])]


def _is_led(ahead: Sequence[Proposal]) -> bool:
    return any(step.tool == "lead" for step in ahead)


def _still_possible(
    failed: StepStarted, ahead: Sequence[Proposal], changing: Collection[str]
) -> tuple[Proposal, ...]:
    """The steps that need nothing from the failed one, or from another that is left out.

    After a change has failed no other is made: "copy it, then delete the rest" must not delete.
    """
    lost = {word for name in ("source", "target", "name") for word in _named(failed, name)}
    kept = []
    for step in ahead:
        named = {word for name in ("source", "target", "name") for word in _named(step, name)}
        points = _POINTING.search(_QUOTED.sub("", step.request))
        needs_it = step.tool in _USING_A_RESULT or points or named & lost
        if needs_it or (step.tool in changing and failed.tool in changing) or step.tool == "delete":
            lost |= named
        else:
            kept.append(step)
    return tuple(kept)


def _named(step: Proposal | StepStarted, argument: str) -> list[str]:
    return [word for word in telling(str(step.arguments.get(argument) or "")) if len(word) > 3]
