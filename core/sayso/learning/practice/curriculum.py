"""Which exercise comes next: kinds that sometimes succeed and sometimes fail come most often."""

import random
import zlib
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import islice

from sayso.errors import SaysoError
from sayso.learning.practice.course import Course
from sayso.learning.practice.exercises import Exercise
from sayso.learning.practice.records import Episode

_RECENT = 200
_FLOOR = 0.1
_TRIES = 200
_RIVALS = 3
_SET_ASIDE = 9
"""One domain in so many is never practised, so that the check has sites that are really new."""


class Curriculum:
    def __init__(
        self, course: Course, shapes: Mapping[str, float], *, has_browser: bool = True
    ) -> None:
        self._course, self._shapes, self._has_browser = course, shapes, has_browser

    def next(
        self, draw: random.Random, episodes: Sequence[Episode], *, set_aside: bool = False
    ) -> Exercise:
        """A site is of a domain that has been seen little."""
        firsts = [e for e in episodes if not (e.attempt or e.is_replay)]
        weights = self._weights(firsts[-_RECENT:])
        seen = Counter(_domain(each.exercise) for each in firsts if each.strides)
        for _ in range(_TRIES):
            kind = draw.choices(list(weights), list(weights.values()))[0]
            made = (self._course.exercise(kind, _seed(draw)) for _ in range(_TRIES))
            fitting = (each for each in made if not each or _serves(each, set_aside))
            exercise = next(fitting, None)
            if exercise and exercise.is_web:
                rivals = [exercise, *filter(None, islice(fitting, _RIVALS))]
                exercise = min(rivals, key=lambda each: seen[_domain(each)])
            if exercise and (self._has_browser or not exercise.is_web):
                return exercise
        raise SaysoError("Practice could make no task from these folders.")

    def on_site(self, draw: random.Random, site: str, kinds: Sequence[str]) -> list[Exercise]:
        """One of each kind that the site has."""
        made = (self._course.exercise(kind, _seed(draw), site) for kind in kinds)
        return list(filter(None, made))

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


def _serves(exercise: Exercise, set_aside: bool) -> bool:
    domain = _domain(exercise)
    return not domain or (zlib.crc32(domain.encode()) % _SET_ASIDE == 0) == set_aside


def _domain(exercise: Exercise) -> str:
    """Empty for a folder, and for the shop."""
    return exercise.place.rpartition("-")[0] if exercise.is_web else ""


def _seed(draw: random.Random) -> int:
    return draw.getrandbits(48)
