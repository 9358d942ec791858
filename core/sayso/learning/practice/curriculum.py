"""Which exercise comes next: kinds that sometimes succeed and sometimes fail come most often."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence

from sayso.errors import SaysoError
from sayso.learning.practice.course import Course
from sayso.learning.practice.exercises import Exercise
from sayso.learning.practice.records import Episode

_RECENT = 200
_FLOOR = 0.1
_VISITS_A_SITE = 2
"""Exercises in a row on one site, by which the world model comes to know its pages."""
_TRIES = 200


class Curriculum:
    def __init__(
        self, course: Course, shapes: Mapping[str, float], *, has_browser: bool = True
    ) -> None:
        self._course, self._shapes, self._has_browser = course, shapes, has_browser

    def next(self, draw: random.Random, episodes: Sequence[Episode]) -> Exercise:
        firsts = [e for e in episodes if not (e.attempt or e.is_replay)][-_RECENT:]
        weights = self._weights(firsts)
        sites = [each.exercise.place for each in firsts if each.exercise.is_web and each.strides]
        site = sites[-1] if sites and sites.count(sites[-1]) < _VISITS_A_SITE else None
        for _ in range(_TRIES):
            kind, seed = draw.choices(list(weights), list(weights.values()))[0], _seed(draw)
            exercise = self._course.exercise(kind, seed)
            if exercise and exercise.is_web and site:
                exercise = self._course.exercise(kind, seed, site) or exercise
            if exercise and (self._has_browser or not exercise.is_web):
                return exercise
        raise SaysoError("Practice could make no task from these folders.")

    def on_site(self, draw: random.Random, site: str, kinds: Sequence[str]) -> Exercise | None:
        return self._course.exercise(draw.choice(kinds), _seed(draw), site)

    def _weights(self, firsts: Sequence[Episode]) -> dict[str, float]:
        """An attempt that met no fork could have gone no other way, and so teaches nothing."""
        tried = Counter(each.exercise.kind for each in firsts)
        forked = Counter(each.exercise.kind for each in firsts if each.strides)
        won = Counter(each.exercise.kind for each in firsts if each.outcome.success)
        weights = {}
        for kind in self._course.kinds:
            rate = (won[kind] + 0.5) / (tried[kind] + 1)
            open_to_change = (forked[kind] + 0.5) / (tried[kind] + 0.5)
            weights[kind] = (_FLOOR + 4 * rate * (1 - rate)) * open_to_change**2
            weights[kind] *= self._shapes.get(kind, 1.0)
        return weights


def _seed(draw: random.Random) -> int:
    return draw.getrandbits(48)
