"""Tree search inside the world model. It makes trajectories without touching a site or a folder.

The self-model proposes the branches, best first, and rolls out the ones that were not taken.
"""

import heapq
import itertools
import math
import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from sayso.agent.forks.foresight import SelfModel, WorldModel
from sayso.agent.forks.meanings import Meanings
from sayso.agent.forks.model import FINISH, Stride
from sayso.agent.forks.policy import ranking
from sayso.agent.web.ways import Way, place_of, unsent
from sayso.agent.web.weighing import fork_at
from sayso.events.forks import Change, Fork
from sayso.learning.practice import atlas
from sayso.learning.practice.exercises import Exercise
from sayso.learning.practice.records import Choice, Dream, Source
from sayso.tools.web.page import Page

_MOST_EXPANSIONS = 30
_DOUBT = 0.08
"""What a nat of the self-model's doubt costs, where a move costs 1."""
_RIVALS = 2
_MOST_WRONG_TURNS = 8
_FAR = 4


@dataclass(frozen=True)
class Mind:
    meanings: Meanings
    own: SelfModel
    world: WorldModel


@dataclass(frozen=True)
class _Node:
    mind: Mind
    goal: str
    page: Page | None
    """None for one that has never been seen."""
    past: tuple[Stride, ...] = ()

    @cached_property
    def offer(self) -> tuple[Fork, list[Way]]:
        assert self.page
        return fork_at(self.page, self.goal, self.past, self.mind.meanings)

    @cached_property
    def logits(self) -> list[float]:
        return self.mind.own.weigh(self.offer[0])

    @property
    def state(self) -> object:
        page = self.page
        sent = sum(each.change.kind == "send" for each in self.past)
        return page and (place_of(page.url), len(page.controls)), tuple(unsent(self.past)), sent

    @property
    def is_finished(self) -> bool:
        return bool(self.past) and self.past[-1].move.verb == FINISH


class SiteSearch:
    def __init__(self, mind: Mind, pages: Mapping[str, Page], exercise: Exercise) -> None:
        self._mind, self._pages, self._exercise = mind, pages, exercise
        self._wanted = {_plain(each) for each in exercise.goal}
        self._left: dict[object, int] = {}
        """Once a way is known: how many moves remain from each state on it."""
        self._predicted: dict[tuple[str, str], Change] = {}

    def dream(self, goal: str, draw: random.Random) -> Dream | None:
        """The shortest way that can be found, and the way back from a few likely wrong turns."""
        path = self._path_from(_Node(self._mind, goal, self._pages.get(atlas.START)))
        if not path:
            return None
        self._left = {node.state: len(path) - at for at, node in enumerate(path)}
        choices, node = list(self._choices(path, "imagined")), path[0]
        for _ in range(_MOST_WRONG_TURNS):
            if not ((turn := self._wander(node, draw)) and (back := self._path_from(turn))):
                break
            node = turn
            if len(node.past) >= len(path) or node.past != path[len(node.past)].past:
                choices += self._choices(back[:2], "recovery")
        else:
            choices += self._choices(back[1:], "recovery")
        plan = tuple(each.move.words for each in path[-1].past)
        return Dream(exercise=self._exercise, plan=plan, choices=tuple(choices))

    def _path_from(self, start: _Node) -> list[_Node]:
        order, closed = itertools.count(), set[object]()
        frontier = [(0.0, next(order), [start])]
        while frontier and len(closed) < _MOST_EXPANSIONS:
            cost, _, path = heapq.heappop(frontier)
            if self._is_met(node := path[-1]):
                return path
            if node.page is None or node.is_finished or node.state in closed:
                continue
            closed.add(node.state)
            behind = self._left.get(node.state, _FAR * bool(self._left))
            for at, logit in enumerate(node.logits):
                if child := self._child(node, at):
                    left = self._left.get(child.state, _FAR * bool(self._left))
                    entry = cost + 1 - _DOUBT * logit + left - behind, next(order), [*path, child]
                    heapq.heappush(frontier, entry)
        return []

    def _child(self, node: _Node, at: int) -> _Node | None:
        """None if the move would do what nobody asked for."""
        (fork, ways), page = node.offer, node.page
        assert page
        move, control = fork.moves[at], ways[at].control
        key = fork.place, f"{move.words} {move.outcomes}"
        if key not in self._predicted:
            self._predicted[key] = self._mind.world.predict(fork, move)[0]
        change = self._predicted[key]
        after = atlas.after(self._pages, page, control, change)
        is_asked = _plain(change) in self._wanted or self._leads_to_the_deed(change, after)
        if change.kind in ("set", "send") and not is_asked:
            return None
        stride = Stride(fork=fork, chosen=at, by="search", change=change)
        return _Node(self._mind, node.goal, after, (*node.past, stride))

    def _leads_to_the_deed(self, change: Change, page: Page | None) -> bool:
        """As a button does that only brings up a request to confirm."""
        if change.kind != "send" or page is None or any(each[0] == "set" for each in self._wanted):
            return False
        return any(("send", place_of(form.action), "") in self._wanted for form in page.forms)

    def _is_met(self, node: _Node) -> bool:
        if node.page and not node.is_finished:
            return False
        done = {_plain(each.change) for each in node.past if each.change.kind == "send"}
        for at, each in enumerate(node.past):
            if each.change.kind == "send":
                done |= set(map(_plain, unsent(node.past[:at])))
        opened = [each.change for each in node.past if each.change.kind == "open"]
        return self._wanted <= done | set(map(_plain, opened[-1:]))

    def _choices(self, path: Sequence[_Node], source: Source) -> Iterator[Choice]:
        for depth, (node, then) in enumerate(itertools.pairwise(path)):
            good, left = then.past[-1].chosen, len(path) - depth - 1
            rivals = [at for at in ranking(node.logits) if at != good][:_RIVALS]
            bad = next((at for at in rivals if not self._rolls_home(node, at, left)), None)
            yield Choice(fork=node.offer[0], good=good, bad=bad, source=source)

    def _rolls_home(self, node: _Node, at: int, moves: int) -> bool:
        """Whether the self-model, sent down this branch, would do as well."""
        for _ in range(moves):
            child = self._child(node, at)
            if child and self._is_met(child):
                return True
            if child is None or child.page is None or child.is_finished:
                return False
            node, at = child, ranking(child.logits)[0]
        return False

    def _wander(self, node: _Node, draw: random.Random) -> _Node | None:
        """One move of the self-model's own that commits to nothing, right or wrong."""
        for at in sorted(range(len(node.logits)), key=lambda n: -node.logits[n] - _gumbel(draw)):
            child = self._child(node, at)
            if child and child.page and child.past[-1].change.kind in ("open", "reveal"):
                return child
        return None


def folder_dream(mind: Mind, fork: Fork, exercise: Exercise) -> Dream | None:
    """A request about a folder takes one move, so its tree is one deep."""
    if len(exercise.goal) != 1:
        return None
    wanted, ranked = _plain(exercise.goal[0]), ranking(mind.own.weigh(fork))
    fits = {at: _plain(mind.world.predict(fork, fork.moves[at])[0]) == wanted for at in ranked}
    if (good := next((at for at in ranked if fits[at]), None)) is None:
        return None
    bad = next((at for at in ranked if not fits[at]), None)
    choice = Choice(fork=fork, good=good, bad=bad, source="imagined")
    return Dream(exercise=exercise, plan=(fork.moves[good].words,), choices=(choice,))


def _gumbel(draw: random.Random) -> float:
    """Added to log-probabilities, it sorts them into the order of a draw."""
    return -math.log(draw.expovariate(1))


def _plain(change: Change) -> tuple[str, str, str]:
    return change.kind, change.target.rstrip(":* ").casefold(), change.value.strip().casefold()
