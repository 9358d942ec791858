"""The candidate beside the adapter in use, on exercises that neither has met, in plain words."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sayso.learning.practice.order import Run
from sayso.learning.practice.sandbox import Outcome
from sayso.store.adapters import Practised
from sayso.tools.wording import counted

_KINDS_NAMED = 3


@dataclass(frozen=True)
class Pair:
    kind: str
    before: Outcome
    after: Outcome

    @property
    def gain(self) -> int:
        return self.after.success - self.before.success


def practised(
    run: Run, pairs: Sequence[Pair], kinds: Mapping[str, str], notes: Sequence[str]
) -> Practised:
    return Practised(
        against=run.start,
        gained=sum(each.gain > 0 for each in pairs),
        lost=sum(each.gain < 0 for each in pairs),
        extra_pauses=sum(each.after.needless - each.before.needless for each in pairs),
        report=(*account(run), *notes, *_comparison(pairs, kinds)),
    )


def account(run: Run) -> list[str]:
    tally = run.tally
    said = [
        f"Sayso made {counted(tally.episodes, 'attempt')} at practice tasks, of which "
        f"{tally.successes:,} succeeded, and trained on {counted(tally.rows, 'model-made row')}."
    ]
    if tally.matches:
        said.append(f"It learnt which control or page {counted(tally.matches, 'request')} meant.")
    if tally.imagined:
        dropped = f" It dropped {tally.dropped:,} as unreliable." * bool(tally.dropped)
        said.append(
            f"It worked out {tally.imagined:,} more in its model of the sites and folders, and "
            f"tried {tally.replayed:,} of those for real: {tally.held:,} held.{dropped}"
        )
    return said


def _comparison(pairs: Sequence[Pair], kinds: Mapping[str, str]) -> list[str]:
    if not pairs:
        return []
    before, after = ([getattr(p, side) for p in pairs] for side in ("before", "after"))
    said = [
        f"Of {counted(len(pairs), 'new practice task')}, it now gets "
        f"{sum(each.success for each in after)} right, against {sum(e.success for e in before)} "
        f"before, with {counted(sum(each.needless for each in after), 'needless question')} "
        f"against {sum(each.needless for each in before)}."
    ]
    gains = Counter[str]()
    for pair in pairs:
        gains[pair.kind] += pair.gain
    for opening, sign in (("Better at", 1), ("Worse at", -1)):
        ranked = sorted((k for k in gains if gains[k] * sign > 0), key=lambda k: -abs(gains[k]))
        if named := [f"{kinds[kind]} ({gains[kind]:+})" for kind in ranked[:_KINDS_NAMED]]:
            said.append(f"{opening}: {', '.join(named)}.")
    return said
