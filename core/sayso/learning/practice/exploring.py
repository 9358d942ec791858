"""Real attempts at exercises, and the search in the world model that adds to them."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sayso.agent.forks.foresight import Foresight
from sayso.agent.forks.meanings import Meanings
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
_DREAMS_A_REPLAY = 20
_LEAST_REPLAYS = 5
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

    def imagine(self, seed: str, round: int) -> Iterator[None]:
        """First what failed for real, and then new exercises on the sites that have been seen."""
        if not (self.foresight and self.foresight.world_model):
            return
        mind = Mind(self.meanings, self.foresight.self_model, self.foresight.world_model)
        episodes = list(self.journal.of(Episode, round))
        done = {each.exercise.id for each in self.journal.of(Dream)}
        draw = random.Random(f"{seed} {len(done)}")
        done |= {each.exercise.id for each in episodes if each.outcome.success}
        for episode in episodes:
            if episode.strides and episode.exercise.id not in done:
                done.add(episode.exercise.id)
                self._dream(mind, episode.exercise, draw, round, episode)
                yield
        seen = [e.exercise for e in self.journal.of(Episode) if e.exercise.is_web and e.strides]
        sites, kinds = (sorted({getattr(e, name) for e in seen}) for name in ("place", "kind"))
        while sites:
            if exercise := self.curriculum.on_site(draw, draw.choice(sites), kinds):
                self._dream(mind, exercise, draw, round)
            yield

    def _dream(
        self,
        mind: Mind,
        exercise: Exercise,
        draw: random.Random,
        round: int,
        failure: Episode | None = None,
    ) -> None:
        if not exercise.goal or exercise.user.untold:  # Only a real attempt can ask.
            return
        if failure and not exercise.is_web:
            dream = folder_dream(mind, failure.strides[0].fork, exercise)
        else:
            goal = goal_in(exercise.request.replace(SITE, _ANY_ADDRESS))
            dream = SiteSearch(mind, self._atlas.pages(exercise.place), exercise).dream(goal, draw)
        if dream is None:
            return
        self.journal.add(dream)
        replays = sum(each.is_replay for each in self.journal.of(Episode, round))
        if replays < _LEAST_REPLAYS or draw.random() < 1 / _DREAMS_A_REPLAY:
            self._play(exercise, self._explorer(exercise, plan=dream.plan), is_replay=True)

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


def _open_failures(episodes: Sequence[Episode]) -> list[Episode]:
    """The attempts at the latest exercise, if another move might yet do better."""
    last = episodes[-1] if episodes else None
    if last is None or last.is_replay or not last.strides or last.attempt + 1 >= ATTEMPTS:
        return []
    is_faultless = last.outcome.success and not (last.outcome.needless or last.outcome.missed)
    return [] if is_faultless else list(episodes[-last.attempt - 1 :])
