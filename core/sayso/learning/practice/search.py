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
from sayso.agent.forks.model import FINISH, MOST_MOVES, RETURN, Stride
from sayso.agent.forks.policy import heedful, ranking
from sayso.agent.web.ways import ASK, Way, place_of, unsent
from sayso.agent.web.weighing import fork_at
from sayso.events.forks import Change, Fork, Move
from sayso.learning.practice import atlas
from sayso.learning.practice.exercises import Exercise
from sayso.learning.practice.matching import match_in
from sayso.learning.practice.records import Choice, Dream, Source
from sayso.tools.web.page import Page

_MOST_EXPANSIONS = 14
_DOUBT = 0.08
"""What a nat of the self-model's doubt costs, where a move costs 1."""
_RIVALS = 2
_LABELLED = 0.4
"""The share of a wandering's states from which the way on is worked out."""
_NOISE, _SECOND_CHANCE = 0.5, 0.6
_FAR, _HASTE = 6, 2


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
        self._mind, self._pages, self._exercise = mind, atlas.closed(pages), exercise
        self._wanted = {_plain(each) for each in exercise.goal}
        self._is_a_visit = exercise.goal[-1].kind == "open"
        self._left = atlas.distances(self._pages, exercise.goal[-1].target)

    def glimpse(self, goal: str) -> Dream | None:
        """The shortest way that can be found, and no more."""
        path = self._path_to(goal)
        return self._dream(path) if path else None

    def dream(self, goal: str, draw: random.Random) -> Dream | None:
        """The shortest way, and the way on from a few likely wrong turns."""
        if not (path := self._path_to(goal)):
            return None
        choices, node = list(self._choices(path, "imagined")), path[0]
        while len(node.past) < MOST_MOVES:
            turn = self._wander(node, draw)
            is_wanted = node.past and (turn is None or draw.random() < _LABELLED)
            if is_wanted and (back := self._path_from(node)):
                choices += self._choices(back[: None if turn is None else 2], "recovery")
            if turn is None:
                break
            node = turn
        return self._dream(path, choices)

    def _dream(self, path: Sequence[_Node], choices: Sequence[Choice] = ()) -> Dream:
        exercise, strides = self._exercise, path[-1].past
        plan, match = tuple(each.move.words for each in strides), match_in(exercise, strides)
        return Dream(exercise=exercise, plan=plan, choices=tuple(choices), match=match)

    def _path_to(self, goal: str) -> list[_Node]:
        start = _Node(self._mind, goal, self._pages.get(atlas.START))
        return self._path_from(start) if len(self._left) > 1 else []

    def _path_from(self, start: _Node) -> list[_Node]:
        """A branch is imagined only when its turn comes."""
        order, closed = itertools.count(), set[object]()
        frontier: list[tuple[float, int, float, list[_Node], int | None]] = [
            (0, 0, 0, [start], None)
        ]
        while frontier and len(closed) < _MOST_EXPANSIONS:
            _, _, cost, path, taken = heapq.heappop(frontier)
            if taken is not None:
                if (child := self._child(path[-1], taken)) is None:
                    continue
                path = [*path, child]
            if self._is_met(node := path[-1]):
                return path
            if node.page is None or node.is_finished or node.state in closed:
                continue
            closed.add(node.state)
            for at, (logit, move) in enumerate(zip(node.logits, node.offer[0].moves, strict=True)):
                spent = cost + 1 - _DOUBT * logit
                heapq.heappush(
                    frontier, (spent + self._guess(node, move), next(order), spent, path, at)
                )
        return []

    def _guess(self, node: _Node, move: Move) -> int:
        """About how many moves remain after this one."""
        if not move.outcomes:
            return 0
        if (first := move.outcomes[0]).kind == "open":
            return _HASTE * self._left.get(first.target, _FAR)
        return _HASTE * max(self._left.get(node.offer[0].place, _FAR) - 1, 0)

    def _child(self, node: _Node, at: int) -> _Node | None:
        """None if the move would do what nobody asked for."""
        (fork, ways), page = node.offer, node.page
        assert page
        move, control = fork.moves[at], ways[at].control
        if ways[at].verb == ASK:  # What the user would say cannot be imagined.
            return None
        if move.verb == RETURN and ("for a deed" in move.facts) == self._is_a_visit:
            return None  # The right page, for the wrong reason.
        change = self._mind.world.predict(move)[0]
        after = atlas.after(self._pages, page, control, change)
        is_asked = _plain(change) in self._wanted or self._leads_to_the_deed(change, after)
        unset = {each for each in self._wanted if each[0] == "set"} - set(
            map(_plain, unsent(node.past))
        )
        if (change.kind in ("set", "send") and not is_asked) or (change.kind == "send" and unset):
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
        """The self-model's own next move, right or wrong. None once it commits itself."""
        fork = node.offer[0]
        logits = heedful(fork, node.logits)
        for at in sorted(range(len(logits)), key=lambda n: -logits[n] - _NOISE * _gumbel(draw)):
            child, move = self._child(node, at), fork.moves[at]
            kind = child.past[-1].change.kind if child else move.outcomes[0].kind
            if child and child.page and kind in ("open", "reveal"):
                return child
            if kind not in ("open", "reveal") and draw.random() > _SECOND_CHANCE:
                break
        return None


def folder_dream(mind: Mind, fork: Fork, exercise: Exercise) -> Dream | None:
    """A request about a folder takes one move, so its tree is one deep."""
    if len(exercise.goal) != 1:
        return None
    wanted, ranked = _plain(exercise.goal[0]), ranking(mind.own.weigh(fork))
    fits = {at: _plain(mind.world.predict(fork.moves[at])[0]) == wanted for at in ranked}
    if (good := next((at for at in ranked if fits[at]), None)) is None:
        return None
    bad = next((at for at in ranked if not fits[at]), None)
    choice = Choice(
        fork=fork, good=good, bad=bad, source="imagined", is_personal=exercise.origin == "folder"
    )
    return Dream(exercise=exercise, plan=(fork.moves[good].words,), choices=(choice,))


def _gumbel(draw: random.Random) -> float:
    """Added to log-probabilities, it sorts them into the order of a draw."""
    return -math.log(draw.expovariate(1))


def _plain(change: Change) -> tuple[str, str, str]:
    return change.kind, change.target.rstrip(":* ").casefold(), change.value.strip().casefold()
