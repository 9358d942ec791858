"""The rounds of a run: explore, imagine, explain and train, each in its share of the time."""

import gc
import random
import shutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from sayso.agent.forks.foresight import Foresight, SelfModel, WorldModel
from sayso.agent.forks.meanings import Meanings
from sayso.agent.forks.policy import Policy
from sayso.learning.adapters.files import read_adapter
from sayso.learning.practice import reasons, syllabus
from sayso.learning.practice.checking import Pair
from sayso.learning.practice.clock import Clock, Phase
from sayso.learning.practice.course import Course
from sayso.learning.practice.curriculum import Curriculum
from sayso.learning.practice.explorer import Teach
from sayso.learning.practice.exploring import Field, replays_in, trusted_dreams
from sayso.learning.practice.hindsight import choices_in
from sayso.learning.practice.journal import Journal
from sayso.learning.practice.order import Desk, Run
from sayso.learning.practice.records import Choice, Dream, Episode, Syllabus
from sayso.learning.practice.sandbox import Sandbox
from sayso.learning.rows import Example, Row
from sayso.learning.tuning import budget
from sayso.learning.tuning.base import Base
from sayso.learning.tuning.objectives import Lesson
from sayso.learning.tuning.recipe import Recipe
from sayso.learning.tuning.running import Setting, train_adapter
from sayso.learning.writing import replacing
from sayso.models.downloads import Report
from sayso.models.encoders import Embedder
from sayso.models.engine import Engine, never
from sayso.tools.web.protocol import Browser

_RECIPE = Recipe("dpo", epochs=1, learning_rate=8e-4, imitation=1.0, rationale=0.1)
_LEAST_ROWS = 4
_MOST_EMPTY_HANDED = 30
"""Attempts that a round may make past its time, to have anything to learn from."""
_EXPLAINED = 0.05
"""The share of the rows that get a reason, which doubles their length."""
_PAIRS_AT_A_TIME = 4


@dataclass(frozen=True)
class Ground:
    """All that a run uses from outside."""

    course: Course
    shapes: Mapping[str, float]
    load_engine: Callable[[], Engine]
    browser: Browser | None
    start: Path | None
    """The folder of the adapter from which it goes on."""
    teach: Teach | None
    own_rows: Callable[[], Sequence[Row]]
    tell: Report
    pace: Callable[[], None]
    now: Callable[[], float]


class Coach:
    def __init__(self, run: Run, desk: Desk, ground: Ground) -> None:
        self.run = run
        self._desk, self._ground = desk, ground
        self._clock = Clock(run, ground.now)
        self._journal = Journal(desk.work, run.round)
        self._meanings = Meanings(Embedder())
        self._base = Base(run.model)
        self._inherited = Foresight.of(ground.start) if ground.start else None
        has_browser = ground.browser is not None
        self._curriculum = Curriculum(ground.course, ground.shapes, has_browser=has_browser)

    @property
    def adapter(self) -> Path | None:
        """The latest round's, if any round has had something to learn from."""
        trained = (self._folder(round) for round in reversed(range(self.run.round)))
        return next((folder for folder in trained if folder.is_dir()), None)

    @property
    def rows(self) -> list[Choice]:
        return [choice for each in self._journal.of(Syllabus) for choice in each.choices]

    def practise(self) -> None:
        while (round := self.run.round) < self._clock.rounds:
            earlier = self.adapter
            self._round(round, earlier or self._ground.start)
            self._keep(round=round + 1, tally=self._tally(round))
            if earlier and earlier != self.adapter:
                shutil.rmtree(earlier)
            if round + 1 < self._clock.rounds:
                self._journal.turn_to(round + 1)

    def check(self) -> list[Pair]:
        """Both adapters on new exercises, until the time is up."""
        pairs: list[Pair] = []
        draw = random.Random(f"check {self.run.seed}")
        with self._sandbox(None) as (sandbox, engine):
            while not pairs or self._clock.left > 0:
                exercises = [self._curriculum.next(draw, ()) for _ in range(_PAIRS_AT_A_TIME)]
                outcomes = []
                for folder in (self._ground.start, self.adapter):
                    engine.use_adapter(folder)
                    sandbox.resources.policy = Policy(self._meanings, lambda: engine.adapter)
                    for exercise in exercises:
                        self._tell("Comparing before and after, on new tasks")
                        outcomes.append(sandbox.play(exercise))
                kinds, half = [each.kind for each in exercises], len(exercises)
                pairs += map(Pair, kinds, outcomes[:half], outcomes[half:])
        return pairs

    def _round(self, round: int, adapter: Path | None) -> None:
        ground, seed = self._ground, f"{self.run.seed} {round}"
        foresight = Foresight.of(adapter) if adapter else None
        is_last = round + 1 == self._clock.rounds
        with self._sandbox(adapter) as (sandbox, engine):
            if not any(self._journal.of(Syllabus, round)):
                field = Field(
                    sandbox,
                    self._curriculum,
                    self._journal,
                    self._meanings,
                    foresight,
                    ground.teach,
                    never,
                )
                self._explore(field, seed, round)
                if self.run.method.world_model and self._clock.left_in(round, "imagine") > 0:
                    field.foresight = self._fit()
                    self._spend(field.imagine(seed, round), round, "imagine", "Thinking ahead")
                self._journal.add(self._syllabus(round, engine, foresight))
            own = (
                [reasons.explained(engine, row).example for row in ground.own_rows()]
                if is_last
                else []
            )
        del sandbox, engine
        gc.collect()  # The engine and the trainer may not fit in memory together.
        choices = next(self._journal.of(Syllabus, round)).choices
        if choices:
            foresight = self._fit()
            self._train(round, [*map(syllabus.example_of, choices), *own], adapter)
            for name, content in foresight.files().items():
                with replacing(self._folder(round) / name) as file:
                    file.write(content)

    def _explore(self, field: Field, seed: str, round: int) -> None:
        attempts = field.explore(seed)
        self._spend(attempts, round, "explore", "Trying tasks")
        for _ in range(_MOST_EMPTY_HANDED):
            if self._choices():
                break
            next(attempts)

    def _spend(self, work: Iterator[None], round: int, phase: Phase, doing: str) -> None:
        while self._clock.left_in(round, phase) > 0:
            self._tell(doing)
            if next(work, False) is False:
                break
            self._keep()

    def _choices(self, round: int | None = None) -> list[Choice]:
        journal, failures = self._journal, self.run.method.failures
        real = choices_in(journal.of(Episode, round), failures=failures)
        rounds = journal.rounds if round is None else [round]
        imagined = [
            c for n in rounds for dream in trusted_dreams(journal, n) for c in dream.choices
        ]
        if not failures:
            imagined = [
                c.model_copy(update={"bad": None}) for c in imagined if c.source != "recovery"
            ]
        return [*imagined, *real]

    def _fit(self) -> Foresight:
        self._tell("Learning what its moves do")
        pace, earlier = self._ground.pace, self._inherited
        choices = [(each.fork, each.good) for each in self._choices()]
        own = SelfModel.fitted(choices, pace, earlier.self_model if earlier else None)
        if not self.run.method.world_model:
            return Foresight(own)
        strides = [stride for each in self._journal.of(Episode) for stride in each.transitions]
        return Foresight(
            own,
            WorldModel.fitted(strides, pace, earlier.world_model if earlier else None),
        )

    def _syllabus(self, round: int, engine: Engine, earlier: Foresight | None) -> Syllabus:
        self._tell("Giving reasons")
        ranked = syllabus.in_order_of_worth(
            self._choices(round), earlier.self_model if earlier else None
        )
        speed = self.run.speed or budget.usual_speed(self._base.checkpoint)
        seconds = self._clock.left_in(round, "train") - max(
            self._clock.left_in(round, "explain"), 0
        )
        room, chosen, explained = seconds * speed, list[Choice](), 0
        for choice in ranked:
            if room <= 0 and len(chosen) >= _LEAST_ROWS:
                break
            is_due = explained <= _EXPLAINED * len(chosen) and choice.source != "explored"
            if is_due and (not explained or self._clock.left_in(round, "explain") > 0):
                reason = reasons.reason_for(engine, syllabus.example_of(choice))
                choice, explained = choice.model_copy(update={"reason": reason}), explained + 1
            chosen.append(choice)
            room -= _effort(self._base.lesson(syllabus.example_of(choice)))
        return Syllabus(choices=tuple(chosen))

    def _train(self, round: int, examples: Sequence[Example], adapter: Path | None) -> None:
        def report(_: object) -> None:
            self._tell("Training")
            self._keep()

        base, ground = self._base, self._ground
        lessons = [each for each in map(base.lesson, examples) if len(each) <= base.context]
        start = read_adapter(adapter, base.checkpoint) if adapter else None
        recipe = _RECIPE if self.run.method.failures else replace(_RECIPE, method="sft")
        setting = Setting(report=report, pace=ground.pace, clock=ground.now)
        began = ground.now()
        result = train_adapter(base, lessons, recipe, self._folder(round), setting, start)
        speed = sum(map(_effort, lessons)) / (ground.now() - began)
        self._keep(
            final_loss=result["final_loss"], speed=self.run.speed if result["resumed_at"] else speed
        )

    @contextmanager
    def _sandbox(self, adapter: Path | None) -> Iterator[tuple[Sandbox, Engine]]:
        engine = self._ground.load_engine()
        engine.use_adapter(adapter)
        with closing(Sandbox(self._ground.course, engine, self._ground.browser)) as sandbox:
            yield sandbox, engine

    def _tally(self, round: int) -> object:
        journal, so_far = self._journal, self.run.tally
        episodes = [each for each in journal.of(Episode, round) if not each.is_replay]
        dreams, held = list(journal.of(Dream, round)), replays_in(journal, round)
        more = {
            "episodes": len(episodes),
            "successes": sum(each.outcome.success for each in episodes),
            "imagined": len(dreams),
            "dropped": len(dreams) - len(trusted_dreams(journal, round)),
            "replayed": len(held),
            "held": sum(held),
            "rows": sum(len(each.choices) for each in journal.of(Syllabus, round)),
        }
        return so_far.model_copy(update={k: getattr(so_far, k) + n for k, n in more.items()})

    def _keep(self, **changes: object) -> None:
        self.run = self.run.model_copy(update={"spent": self._clock.spent, **changes})
        self._desk.keep(self.run)

    def _tell(self, doing: str) -> None:
        self._ground.pace()
        self._desk.check()
        clock, round = self._clock, self.run.round
        which = (
            f"Round {round + 1} of {clock.rounds}: {doing.lower()}"
            if round < clock.rounds
            else doing
        )
        left = (
            f"about {minutes} min left"
            if (minutes := int(clock.left / 60 + 0.5)) > 0
            else "nearly done"
        )
        self._ground.tell(f"{which}, {left}", clock.done)

    def _folder(self, round: int) -> Path:
        return self._desk.work / f"adapter-{round}"


def _effort(lesson: Lesson) -> int:
    """Tokens read, counting each way. A pair is also read once for its reference."""
    return (3 if lesson.is_pair else 2) * len(lesson) + 2 * max(
        len(lesson.why or ()) - len(lesson), 0
    )
