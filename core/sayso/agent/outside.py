"""Runs an effect on a site or a server at most once, whatever is cut off when."""

from collections.abc import Callable, Sequence
from typing import Literal

from sayso.agent.pauses import insist, numbered
from sayso.agent.work import Work
from sayso.errors import SaysoError
from sayso.events import Acted, Acting, Decision, Event


class Unsure(SaysoError):
    """The action was begun, and there is no telling whether it took effect."""


class NotDone(SaysoError):
    """The action certainly had no effect."""


def once(
    work: Work,
    summary: str,
    destination: str,
    key: str,
    approve: Callable[[], str | None],
    act: Callable[[], str],
) -> str:
    """What was observed when this step did the action, now or in an earlier run.

    `approve` returns the id of the decision that allows it, if one is needed. `act` raises `Unsure`
    or `NotDone`; any other end to it counts as unsure too, when the step is next run.
    """
    while (observation := settled(work, key)) is None:
        decision = approve()
        acting = work.step.record(
            Acting(summary=summary, destination=destination, key=key, decision=decision)
        )
        try:
            _close(work, acting, "done", act())
        except Unsure as error:
            _close(work, acting, "unsure", str(error))
        except NotDone as error:
            _close(work, acting, "not_done", str(error))
            raise
    return observation


def settled(work: Work, key: str) -> str | None:
    """The observation if this step has done the action. The user is asked about one in doubt."""
    events = work.step.store.log.events(work.step.task)
    acting = next((e for e in reversed(events) if isinstance(e, Acting) and e.key == key), None)
    if acting is None:
        return None
    acted = outcome_of(acting, events)
    if acted is None or acted.result == "unsure":
        acted = _asked(work, acting, acted.observation if acted else "Sayso was cut off.")
    return acted.observation if acted.result == "done" and acted.id > work.step.since else None


def outcome_of(acting: Acting, events: Sequence[Event]) -> Acted | None:
    outcomes = (e for e in reversed(events) if isinstance(e, Acted) and e.acting == acting.id)
    return next(outcomes, None)


def _asked(work: Work, acting: Acting, cause: str) -> Acted:
    question = Decision(
        kind="question",
        prompt=f"Did this go through: {acting.summary}?",
        why=f"{cause} It may have reached {acting.destination}, so I will not repeat it unasked.",
        options=numbered(["Yes, it went through", "No, it did not"]),
        binds=str(acting.id),
    )
    if insist(work, question).id == "1":
        return _close(work, acting, "done", "You confirmed that it went through.")
    return _close(work, acting, "not_done", "You said that it did not go through.")


def _close(
    work: Work, acting: Acting, result: Literal["done", "not_done", "unsure"], observation: str
) -> Acted:
    """Written even if the user has stopped the task meanwhile: it happened all the same."""
    acted = Acted(acting=acting.id, result=result, observation=observation)
    return work.step.store.log.append(work.step.task, acted)
