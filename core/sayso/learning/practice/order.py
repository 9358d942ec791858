"""What a run of practice was asked for, and how far it has come. Light to import."""

import shutil
from pathlib import Path

from pydantic import Field, ValidationError

from sayso.errors import InputError
from sayso.events import Record
from sayso.learning.writing import replacing

LONGEST = 480
"""In minutes."""


class Method(Record):
    """The parts that docs/practice.md measures. Only its benchmark departs from these."""

    failures: bool = True
    """Learn from successes against failures, and not from successes alone."""
    world_model: bool = True


class Tally(Record):
    episodes: int = 0
    successes: int = 0
    imagined: int = 0
    dropped: int = 0
    """Imagined trajectories that were thrown away, since they or too many of their round failed."""
    replayed: int = 0
    held: int = 0
    matches: int = 0
    """Requests, each with the deed or page that met it."""
    rows: int = 0


class Run(Record):
    minutes: float
    model: str = ""
    start: str | None = None
    """The adapter that was in use, from which this one goes on."""
    folders: tuple[str, ...] = ()
    teacher: str | None = None
    agreed: str = ""
    """The terms on which the user let it teach."""
    trial: bool = True
    method: Method = Field(default_factory=Method)
    seed: int = 0
    adapter: str = ""
    """The id that the candidate will have."""
    round: int = 0
    spent: float = 0.0
    """In seconds."""
    speed: float | None = None
    """Of training, in tokens a second each way."""
    final_loss: float | None = None
    tally: Tally = Field(default_factory=Tally)
    """Of the rounds that are over."""

    @property
    def minutes_left(self) -> float:
        return max(self.minutes - self.spent / 60, 0.0)


class Desk:
    """The folder that holds a run until it ends."""

    def __init__(self, home: Path) -> None:
        self.root = home / "practice"
        self.work = self.root / "run"
        self.scratch = self.root / "scratch"
        self.rows = self.root / "rows.jsonl"
        """What the latest finished run trained on."""

    def run(self) -> Run | None:
        try:
            return Run.model_validate_json((self.work / "run.json").read_bytes())
        except (FileNotFoundError, ValidationError):
            return None

    def begin(self, run: Run) -> None:
        shutil.rmtree(self.work, ignore_errors=True)
        self.work.mkdir(parents=True)
        self.keep(run)

    def keep(self, run: Run) -> None:
        self.check()
        with replacing(self.work / "run.json") as file:
            file.write(run.model_dump_json().encode())

    def check(self) -> None:
        if not self.work.is_dir():
            raise InputError("Practice has stopped, because its files were erased.")

    def clear(self) -> None:
        for folder in (self.work, self.scratch):
            shutil.rmtree(folder, ignore_errors=True)


def check_minutes(minutes: float) -> None:
    if not 0 < minutes <= LONGEST:
        raise InputError(
            f"Practice takes more than 0 and at most {LONGEST} minutes, not {minutes:g}."
        )
