"""Real attempts at exercises, and the search in the world model that adds to them."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from sayso.agent.forks.foresight import Foresight
from sayso.agent.forks.meanings import Meanings, Unread
from sayso.agent.web.wayfinding import goal_in
from sayso.learning.practice.atlas import Atlas
from sayso.learning.practice.curriculum import Curriculum
from sayso.learning.practice.exercises import SITE, Exercise
from sayso.learning.practice.explorer import Explorer, Teach
from sayso.learning.practice.journal import Journal
from sayso.learning.practice.records import Dream, Episode
from sayso.learning.practice.sandbox import Sandbox
from sayso.learning.practice.search import Mind, SiteSearch, folder_dream

ATTEMPTS = 2
_DRAWS_A_KIND, _DREAMS_A_VISIT = 3, 5
"""Of those drawn on a site, the topics that have been dreamt of least are taken."""
_LEAST_REPLAYS, _DREAMS_A_REPLAY = 5, 200
_ANY_ADDRESS = "https://site.example/"


@dataclass
class Field:
    """Each method does one small piece of work a step, so that its caller can keep the time."""

    sandbox: Sandbox
    curriculum: Curriculum
    journal: Journal
    meanings: Meanings
    foresight: Foresight | None
    teach: Teach | None

    def __post_init__(self) -> None:
        self._atlas = Atlas(self.journal.of(Episode))

    def explore(self, seed: str) -> Iterator[None]:
        while True:
            episodes = list(self.journal.of(Episode))
            draw = random.Random(f"{seed} {len(episodes)}")
            failed = _open_failures(episodes)
            exercise = failed[0].exercise if failed else self.curriculum.next(draw, episodes)
            teach = self.teach if failed and exercise.origin == "sample" else None
            explorer = self._explorer(exercise, failed=failed, teach=teach, draw=draw)
            self._play(exercise, explorer, attempt=len(failed))
            yield

    def imagine(self, seed: str) -> Iterator[None]:
        """Ways to the goals, from which the sense learns. The search knows where it is going."""
        if mind := self._mind(Unread()):
            draw = self._draw(f"{seed} imagine")
            dreams = (self._search(mind, each).glimpse(_goal(each)) for each in self._new(draw))
            yield from self._kept(dreams, draw)

    def rehearse(self, seed: str, round: int) -> Iterator[None]:
        """Wrong turns and the ways back: first for what failed for real, and then for new ones."""
        if mind := self._mind(self.meanings):
            draw = self._draw(f"{seed} rehearse")
            mended = (self._mended(mind, each, draw) for each in self._unmended(round))
            new = (self._search(mind, each).dream(_goal(each), draw) for each in self._new(draw))
            yield from self._kept(chain(mended, new), draw)

    def _mind(self, meanings: Meanings) -> Mind | None:
        if not (self.foresight and self.foresight.world_model):
            return None
        return Mind(meanings, self.foresight.self_model, self.foresight.world_model)

    def _draw(self, seed: str) -> random.Random:
        """A resumed run does not dream the same again."""
        return random.Random(f"{seed} {sum(1 for _ in self.journal.of(Dream))}")

    def _search(self, mind: Mind, exercise: Exercise) -> SiteSearch:
        return SiteSearch(mind, self._atlas.pages(exercise.place), exercise)

    def _unmended(self, round: int) -> list[Episode]:
        episodes = list(self.journal.of(Episode, round))
        done = {each.exercise.id for each in self.journal.of(Dream, round)}
        done |= {each.exercise.id for each in episodes if each.outcome.success}
        left = {e.exercise.id: e for e in episodes if e.strides and e.exercise.id not in done}
        return [each for each in left.values() if _is_imaginable(each.exercise)]

    def _mended(self, mind: Mind, failure: Episode, draw: random.Random) -> Dream | None:
        if (exercise := failure.exercise).is_web:
            return self._search(mind, exercise).dream(_goal(exercise), draw)
        return folder_dream(mind, failure.strides[0].fork, exercise)

    def _new(self, draw: random.Random) -> Iterator[Exercise]:
        """Exercises on the sites that have been seen."""
        topics = Counter(each.exercise.topic for each in self.journal.of(Dream))
        seen = [e.exercise for e in self.journal.of(Episode) if e.exercise.is_web and e.strides]
        sites, kinds = (sorted({getattr(e, name) for e in seen}) for name in ("place", "kind"))
        while sites:
            site = draw.choice(sites)
            made = self.curriculum.on_site(draw, site, kinds * _DRAWS_A_KIND)
            if not (made := list(filter(_is_imaginable, made))):
                sites.remove(site)
            for _ in range(min(_DREAMS_A_VISIT, len(made))):
                made.remove(exercise := min(made, key=lambda e: (topics[e.topic], draw.random())))
                topics[exercise.topic] += 1
                yield exercise

    def _kept(self, dreams: Iterable[Dream | None], draw: random.Random) -> Iterator[None]:
        """Each goes into the journal, and a sample is replayed for real."""
        replays = 0
        for dream in dreams:
            if dream:
                self.journal.add(dream)
            if dream and (replays < _LEAST_REPLAYS or draw.random() < 1 / _DREAMS_A_REPLAY):
                replays += 1
                explorer = self._explorer(dream.exercise, plan=dream.plan)
                self._play(dream.exercise, explorer, is_replay=True)
            yield

    def _explorer(
        self,
        exercise: Exercise,
        *,
        failed: Sequence[Episode] = (),
        plan: Sequence[str] = (),
        teach: Teach | None = None,
        draw: random.Random | None = None,
    ) -> Explorer:
        known = self._atlas.pages(exercise.place)
        return Explorer(
            self.meanings, self.foresight, known, failed=failed, plan=plan, teach=teach, draw=draw
        )

    def _play(
        self, exercise: Exercise, explorer: Explorer, *, attempt: int = 0, is_replay: bool = False
    ) -> None:
        self.sandbox.resources.policy = explorer
        outcome = self.sandbox.play(exercise)
        episode = Episode(
            exercise=exercise,
            strides=explorer.strides(outcome.changes),
            outcome=outcome,
            attempt=attempt,
            is_replay=is_replay,
            pages=explorer.pages,
        )
        self.journal.add(episode)
        self._atlas.add(exercise.place, episode.pages)


def _is_imaginable(exercise: Exercise) -> bool:
    """Only a real attempt can ask."""
    return bool(exercise.goal) and not exercise.user.untold


def _goal(exercise: Exercise) -> str:
    return goal_in(exercise.request.replace(SITE, _ANY_ADDRESS))


def _open_failures(episodes: Sequence[Episode]) -> list[Episode]:
    """The attempts at the latest exercise, if another move might yet do better."""
    last = episodes[-1] if episodes else None
    if last is None or last.is_replay or not last.strides or last.attempt + 1 >= ATTEMPTS:
        return []
    is_faultless = last.outcome.success and not (last.outcome.needless or last.outcome.missed)
    return [] if is_faultless else list(episodes[-last.attempt - 1 :])
