"""Whether a trial shows an adapter to be better, and how to say so. Light to import."""

import math
from collections.abc import Sequence
from itertools import count
from typing import Literal

from sayso.learning.material import LEAST_TESTED
from sayso.store.adapters import Practised, Trial

_Z = 1.96
_STEPS_FORGIVEN = 0.02
"""The share of the fixed steps that may be lost on balance, since any change flips a close one."""
_WORTH_WAITING_FOR = 500


def judge(
    against: str | None, wins: Sequence[float], before: Sequence[bool], after: Sequence[bool]
) -> Trial:
    """`wins` has a number from 0 to 1 for each task. The rest say which steps each got right."""
    tasks = len(wins)
    won = sum(wins) / tasks if tasks else 0.0
    low, high = interval(won, tasks)
    verdict: Literal["better", "unsure", "worse"] = "unsure"
    if sum(before) - sum(after) > _STEPS_FORGIVEN * len(before) or high < 0.5:
        verdict = "worse"
    elif low > 0.5 and tasks >= LEAST_TESTED:
        verdict = "better"
    return Trial(
        against=against,
        verdict=verdict,
        tasks=tasks,
        won=won,
        interval=(low, high),
        tasks_needed=_needed(won if tasks else 1.0, tasks) if verdict == "unsure" else None,
        steps=len(before),
        steps_before=sum(before),
        steps_after=sum(after),
    )


def with_practice(trial: Trial, practice: Practised | None) -> Trial:
    """Practice tasks that only one of the two got right settle what feedback leaves open."""
    if practice is None or practice.against != trial.against or trial.verdict == "worse":
        return trial
    decided = practice.gained + practice.lost
    low, high = interval(practice.gained / decided if decided else 0.0, decided)
    if high < 0.5:
        return trial.model_copy(
            update={"verdict": "worse", "tasks_needed": None, "by_practice": True}
        )
    if trial.verdict == "unsure" and low > 0.5 and practice.extra_pauses <= 0:
        return trial.model_copy(
            update={"verdict": "better", "tasks_needed": None, "by_practice": True}
        )
    return trial


def interval(share: float, trials: int) -> tuple[float, float]:
    """Wilson's, at 95%."""
    if not trials:
        return 0.0, 1.0
    pull = _Z**2 / trials
    middle, reach = share + pull / 2, math.sqrt(pull * share * (1 - share) + pull**2 / 4)
    return max((middle - reach) / (1 + pull), 0.0), min((middle + reach) / (1 + pull), 1.0)


def in_words(trial: Trial) -> str:
    other = f"adapter {trial.against}" if trial.against else "the model alone"
    verdict = {
        "better": "Better than",
        "unsure": "Not shown to be better than",
        "worse": "Worse than",
    }
    has_forgotten = trial.verdict == "worse" and trial.interval[1] >= 0.5
    where = " at practice tasks" if trial.by_practice else " at standard steps" * has_forgotten
    sentences = [f"{verdict[trial.verdict]} {other}{where}."]
    if trial.tasks:
        sentences.append(
            f"It came nearer to what you wanted in {trial.won:.0%} of {_tasks(trial.tasks)} that "
            f"neither was trained on (95% interval: {trial.interval[0]:.0%} to "
            f"{trial.interval[1]:.0%})."
        )
    sentences.append(
        f"It gets {trial.steps_after} of {trial.steps} standard steps right, "
        f"against {trial.steps_before}."
    )
    if trial.tasks_needed:
        sentences.append(f"To tell, Sayso needs feedback on {_tasks(trial.tasks_needed, 'more ')}.")
    if votes := trial.votes_for + trial.votes_against:
        sentences.append(f"Voting blind, you picked it {trial.votes_for} of {votes} times.")
    return " ".join(sentences)


def _needed(won: float, tasks: int) -> int | None:
    for total in count(max(tasks + 1, LEAST_TESTED)):
        low, high = interval(won, total)
        if low > 0.5 or high < 0.5:
            return total - tasks
        if total > tasks + _WORTH_WAITING_FOR:
            break
    return None


def _tasks(number: int, more: str = "") -> str:
    return f"{number} {more}task{'' if number == 1 else 's'}"
