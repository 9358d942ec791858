"""The rounds of a run: explore, think ahead, attune, explain and train, each in its time."""

import gc
import random
import shutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from safetensors.torch import save

from sayso.agent.forks.foresight import SENSE, Foresight, SelfModel, WorldModel, read_sense
from sayso.agent.forks.meanings import Meanings
from sayso.agent.forks.policy import Policy
from sayso.learning.adapters.files import read_adapter
from sayso.learning.practice import findings, matching, reasons, syllabus
from sayso.learning.practice.checking import Pair
from sayso.learning.practice.clock import Clock, Phase
from sayso.learning.practice.course import Course
from sayso.learning.practice.curriculum import Curriculum
from sayso.learning.practice.explorer import Teach
from sayso.learning.practice.exploring import Field
from sayso.learning.practice.journal import Journal
from sayso.learning.practice.order import Desk, Run
from sayso.learning.practice.records import Choice, Episode, Syllabus
from sayso.learning.practice.sandbox import Sandbox
from sayso.learning.rows import Example, Row
from sayso.learning.scrubbing import Scrub
from sayso.learning.tuning import budget
from sayso.learning.tuning.base import Base
from sayso.learning.tuning.objectives import Lesson
from sayso.learning.tuning.recipe import Recipe
from sayso.learning.tuning.running import Setting, train_adapter
from sayso.learning.writing import replacing
from sayso.models.downloads import Report
from sayso.models.encoders import Embedder
from sayso.models.engine import Engine
from sayso.tools.web.protocol import Browser

_RECIPE = Recipe("dpo", epochs=1, learning_rate=2e-4, imitation=1.0, rationale=0.1)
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
    scrub: Scrub
    tell: Report
    pace: Callable[[], None]
    now: Callable[[], float]


class Coach:
    def __init__(self, run: Run, desk: Desk, ground: Ground) -> None:
        self.run = run
        self._desk, self._ground = desk, ground
        self._clock = Clock(run, ground.now)
        self._journal = Journal(desk.work, run.round)
        self._embedder = Embedder()
        self._meanings = Meanings(self._embedder)
        self._base = Base(run.model)
        self._inherited = Foresight.of(ground.start) if ground.start else None
        self._sense = read_sense(desk.work) or (self._inherited.sense if self._inherited else None)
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
            self._keep(
                round=round + 1, tally=findings.tallied(self.run.tally, self._journal, round)
            )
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
                exercises = [
                    self._curriculum.next(draw, (), set_aside=True) for _ in range(_PAIRS_AT_A_TIME)
                ]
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
        own = self._gather(round, adapter)
        gc.collect()  # The engine and the trainer may not fit in memory together.
        if choices := next(self._journal.of(Syllabus, round)).choices:
            foresight = replace(self._fit(), sense=self._sense)
            self._train(round, [*map(syllabus.example_of, choices), *own], adapter)
            for name, content in foresight.files().items():
                with replacing(self._folder(round) / name) as file:
                    file.write(content)

    def _gather(self, round: int, adapter: Path | None) -> list[Example]:
        """Leave the round's syllabus in the journal. The last round adds the user's own rows."""
        ground, journal, seed = self._ground, self._journal, f"{self.run.seed} {round}"
        earlier = Foresight.of(adapter) if adapter else None
        # The sense knows the practice sites by heart. With it, the ranker would learn to trust it
        # more than it deserves on a new site.
        earlier = replace(earlier, sense=None) if earlier else None
        with self._sandbox(adapter) as (sandbox, engine):
            if not any(journal.of(Syllabus, round)):
                field = Field(
                    sandbox, self._curriculum, journal, self._meanings, earlier, ground.teach
                )
                self._explore(field, seed, round)
                if self.run.method.world_model and self._clock.left_in(round, "rehearse") > 0:
                    field.foresight = self._fit()
                    self._spend(field.imagine(seed), round, "imagine", "Thinking ahead")
                    self._spend(field.rehearse(seed, round), round, "rehearse", "Thinking ahead")
                self._spend(self._attune(round), round, "attune", "Learning what requests mean")
                journal.add(self._syllabus(round, engine, earlier))
            rows = ground.own_rows() if round + 1 == self._clock.rounds else ()
            return [reasons.explained(engine, row).example for row in rows]

    def _explore(self, field: Field, seed: str, round: int) -> None:
        attempts = field.explore(seed)
        self._spend(attempts, round, "explore", "Trying tasks")
        for _ in range(_MOST_EMPTY_HANDED):
            if findings.choices(self._journal, self.run.method):
                break
            next(attempts)

    def _attune(self, round: int) -> Iterator[None]:
        """The round's own matches come first, and then the earlier ones, as far as time allows."""
        journal, draw, matches = self._journal, random.Random(round), []
        for each in reversed(journal.rounds):
            own = findings.matches(journal, each)
            matches += draw.sample(own, len(own))
        rivals = matching.rivals_in(journal.of(Episode)) if self.run.method.failures else {}
        left = partial(self._clock.share_left_in, round, "attune")
        for sense in matching.lessons(self._embedder, self._sense, matches, rivals, left):
            self._sense = sense
            with replacing(self._desk.work / SENSE) as file:
                file.write(save(sense))
            yield

    def _spend(self, work: Iterator[None], round: int, phase: Phase, doing: str) -> None:
        while self._clock.left_in(round, phase) > 0:
            self._tell(doing)
            if next(work, False) is False:
                break
            self._keep()

    def _fit(self) -> Foresight:
        self._tell("Learning what its moves do")
        pace, earlier = self._ground.pace, self._inherited
        found = findings.choices(self._journal, self.run.method)
        choices = [(each.fork, each.good) for each in found]
        own = SelfModel.fitted(choices, pace, earlier.self_model if earlier else None)
        if not self.run.method.world_model:
            return Foresight(own)
        strides = [stride for each in self._journal.of(Episode) for stride in each.transitions]
        world = WorldModel.fitted(strides, pace, earlier.world_model if earlier else None)
        return Foresight(own, world)

    def _syllabus(self, round: int, engine: Engine, earlier: Foresight | None) -> Syllabus:
        self._tell("Giving reasons")
        ranked = syllabus.in_order_of_worth(
            findings.choices(self._journal, self.run.method, round),
            earlier.self_model if earlier else None,
        )
        speed = self.run.speed or budget.usual_speed(self._base.checkpoint)
        seconds = self._clock.left_in(round, "train") - max(
            self._clock.left_in(round, "explain"), 0
        )
        room, chosen, explained = seconds * speed, list[Choice](), 0
        for choice in ranked:
            if room <= 0 and len(chosen) >= _LEAST_ROWS:
                break
            choice = syllabus.scrubbed(choice, self._ground.scrub) if choice.is_personal else choice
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

    def _keep(self, **changes: object) -> None:
        self.run = self.run.model_copy(update={"spent": self._clock.spent, **changes})
        self._desk.keep(self.run)

    def _tell(self, doing: str) -> None:
        self._ground.pace()
        self._desk.check()
        self._ground.tell(self._clock.in_words(self.run.round, doing), self._clock.done)

    def _folder(self, round: int) -> Path:
        return self._desk.work / f"adapter-{round}"


def _effort(lesson: Lesson) -> int:
    """Tokens read, counting each way. A pair is also read once for its reference."""
    asked_why = max(len(lesson.why or ()) - len(lesson), 0)
    return (3 if lesson.is_pair else 2) * len(lesson) + 2 * asked_why
