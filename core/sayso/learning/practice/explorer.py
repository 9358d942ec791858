"""The policy as it practises: it notes what it sees, and after a failure it tries other moves."""

import math
import random
from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from sayso.agent.forks.foresight import Foresight
from sayso.agent.forks.meanings import Meanings
from sayso.agent.forks.model import FINISH, Stride, commitment
from sayso.agent.forks.policy import Policy, chances
from sayso.agent.harness import Caller
from sayso.events.forks import Change, Chooser, Fork
from sayso.learning.practice import atlas
from sayso.learning.practice.records import Episode
from sayso.tools.web.page import Page

Teach = Callable[[Fork], int | None]

_TEMPERATURE = 1.0
_FAILED_DEED, _FAILED_WAY, _NEW_PAGE = -8.0, -1.0, 1.5


class Explorer(Policy):
    """One attempt. It follows `plan` if it has one, and else the teacher, and else its own mind."""

    def __init__(
        self,
        meanings: Meanings,
        foresight: Foresight | None,
        known: Mapping[str, Page],
        *,
        failed: Sequence[Episode] = (),
        plan: Sequence[str] = (),
        teach: Teach | None = None,
        draw: random.Random | None = None,
    ) -> None:
        super().__init__(meanings, lambda: None)
        self.pages: dict[str, Page] = {}
        self._strides: list[Stride] = []
        self._foresight, self._known, self._plan, self._teach = foresight, known, plan, teach
        self._draw = draw or random.Random(0)
        self._failed = Counter[tuple[str, str]]()
        for stride in (stride for episode in failed for stride in episode.strides):
            is_way = stride.change.kind in ("open", "reveal")
            self._failed[stride.fork.place, stride.move.words] += 1 if is_way else 0
        self._deeds = {_deed(episode.strides) for episode in failed}

    @property
    def foresight(self) -> Foresight | None:
        return self._foresight

    @property
    def takes_forks(self) -> bool:
        return True

    def choose(
        self, caller: Caller, fork: Fork, past: Sequence[Stride] = ()
    ) -> tuple[int, Chooser]:
        chosen, by = self._pick(caller, fork, past)
        if fork.kind == "tool":  # What it changes is known only when the episode ends.
            self._strides.append(Stride(fork=fork, chosen=chosen, by=by))
        return chosen, by

    def saw(self, stride: Stride, before: Page, after: Page) -> None:
        is_pristine = all(each.change.kind not in ("set", "send") for each in self._strides)
        found = {} if self._strides else {atlas.START: before, f"open {stride.fork.place}": before}
        if stride.change.kind == "send" or (
            stride.change.kind in ("open", "reveal") and is_pristine
        ):
            found[atlas.key_of(stride.change, before)] = after
        for key, page in found.items():
            if key not in self._known:
                self.pages.setdefault(key, atlas.kept(page))
        self._strides.append(stride)

    def strides(self, changes: Sequence[Change]) -> tuple[Stride, ...]:
        """`changes` are those of the folder, which can be put down to a step if it was alone."""
        if [each.fork.kind for each in self._strides] == ["tool"] and changes:
            return (self._strides[0].model_copy(update={"change": changes[-1]}),)
        return tuple(self._strides)

    def _pick(self, caller: Caller, fork: Fork, past: Sequence[Stride]) -> tuple[int, Chooser]:
        words = [move.words for move in fork.moves]
        if self._plan:
            wanted = (*self._plan, FINISH)[min(len(self._strides), len(self._plan))]
            if found := [each for each in (wanted, FINISH) if each in words]:
                return words.index(found[0]), "search"
        if self._teach and (taught := self._teach(fork)) is not None:
            return taught, "teacher"
        weighed = self.weigh(caller, fork, past)
        if not self._deeds:
            return weighed.best, weighed.by
        logits = [own + self._urge(fork, at) for at, own in enumerate(weighed.logits)]
        return self._draw.choices(range(len(words)), chances(logits, _TEMPERATURE))[0], "chance"

    def _urge(self, fork: Fork, at: int) -> float:
        """Away from what the failed attempts did, and towards pages that have not been seen."""
        move = fork.moves[at]
        opens = [f"open {each.target}" for each in move.outcomes if each.kind == "open"]
        is_new = opens and opens[0] not in self._known and opens[0] not in self.pages
        return (
            _FAILED_DEED * ((fork.place, move.words) in self._deeds)
            + _FAILED_WAY * math.sqrt(self._failed[fork.place, move.words])
            + _NEW_PAGE * bool(is_new)
        )


def _deed(strides: Sequence[Stride]) -> tuple[str, str]:
    made = commitment(strides)
    return (made.fork.place, made.move.words) if made else ("", "")
