"""How each model has fared on requests like this one, going by the user's own feedback.

It is read from the log each time, so deleting a task takes its part out of the record. A
private task has no part in it.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from sayso.agent.work import Work
from sayso.events import Event, Feedback, Reply, StepStarted

_RECENT_TASKS = 100
_ALIKE = 0.4
_GOOD_ENOUGH = 0.5
# Before any feedback, a model is taken to have done well twice and badly once.
_PRIOR_GOOD, _PRIOR_ALL = 2.0, 3.0


@dataclass(frozen=True)
class Verdict:
    request: str
    remote: str | None
    liked: bool


@dataclass(frozen=True)
class Advice:
    remote: str | None
    """None is this device, which costs nothing and discloses nothing."""
    because: str


def advise(work: Work, remotes: Sequence[str]) -> Advice:
    """This device if it is likely to do, or else the provider with the best record."""
    log = work.step.store.log
    rated = list(dict.fromkeys(task for task, _ in reversed(log.of_type(Feedback))))
    counted = [task for task in rated[:_RECENT_TASKS] if not log.task(task).private]
    verdicts = [each for task in counted for each in _verdicts(log.events(task))]
    here = Advice(None, "It is the most private, and costs nothing.")
    if not (verdicts and remotes):
        return here
    vectors = work.resources.embedder.embed([work.words, *(each.request for each in verdicts)])
    weighted = zip(verdicts, (vectors[1:] @ vectors[0]).tolist(), strict=True)
    alike = [(verdict, weight) for verdict, weight in weighted if weight >= _ALIKE]

    def chance(remote: str | None) -> float:
        own = [(verdict.liked, weight) for verdict, weight in alike if verdict.remote == remote]
        good = sum(weight for liked, weight in own if liked)
        return float((_PRIOR_GOOD + good) / (_PRIOR_ALL + sum(weight for _, weight in own)))

    best = max(remotes, key=chance)
    if chance(None) >= min(_GOOD_ENOUGH, chance(best)):
        return here
    local = [verdict.liked for verdict, _ in alike if verdict.remote is None]
    return Advice(
        best,
        f"On requests like this, you kept {sum(local)} of {len(local)} replies from this device.",
    )


def _verdicts(events: Sequence[Event]) -> list[Verdict]:
    replies: dict[int, Reply] = {}
    requests: dict[int, str] = {}
    liked: dict[int, bool] = {}
    request = ""
    for event in events:
        match event:
            case StepStarted(request=words) if words:
                request = words
            case Reply(call=int()):
                replies[event.id] = event
                requests[event.id] = requests.get(event.alternative_to or 0, request)
            case Feedback(kind="clear"):
                liked.pop(event.reply, None)
            case Feedback(kind="pick") if event.reply in replies:
                first = replies[event.reply].alternative_to or event.reply
                rivals = (
                    each.id for each in replies.values() if first in (each.id, each.alternative_to)
                )
                liked |= {rival: rival == event.reply for rival in rivals}
            case Feedback(kind="up" | "down" | "edit") if event.reply in replies:
                liked[event.reply] = event.kind == "up"
    return [Verdict(requests[id_], replies[id_].remote, good) for id_, good in liked.items()]
