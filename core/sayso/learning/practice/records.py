"""What practice writes down as it goes. All of it is model-made."""

from typing import Annotated, Literal

from pydantic import Field

from sayso.agent.forks.model import Stride
from sayso.events import Record
from sayso.events.forks import Fork
from sayso.learning.practice.exercises import Exercise
from sayso.learning.practice.sandbox import Outcome
from sayso.tools.web.page import Page

Source = Literal["explored", "repaired", "taught", "imagined", "recovery"]


class Choice(Record):
    """The move to make at a fork and, if one is known, a move not to make."""

    fork: Fork
    good: int
    bad: int | None = None
    source: Source
    reason: str = ""
    is_personal: bool = False
    """It comes from a copy of the user's folder."""


class Episode(Record):
    """One real attempt at an exercise."""

    type: Literal["episode"] = "episode"
    exercise: Exercise
    strides: tuple[Stride, ...]
    outcome: Outcome
    attempt: int = 0
    is_replay: bool = False
    """It followed a trajectory that the world model had found."""
    pages: dict[str, Page] = Field(default_factory=dict)
    """Those that were new to the atlas."""

    @property
    def transitions(self) -> tuple[Stride, ...]:
        """What a folder's changes are due to is known only if one step made them."""
        kinds = [each.fork.kind for each in self.strides]
        is_known = "tool" not in kinds or (len(kinds) == 1 and len(self.outcome.tools) == 1)
        return self.strides if is_known else ()


class Match(Record):
    """A request, and the gist of the move that met it."""

    goal: str
    gist: str
    site: str


class Dream(Record):
    """What a search in the world model made of an exercise."""

    type: Literal["dream"] = "dream"
    exercise: Exercise
    plan: tuple[str, ...]
    """The words of each move."""
    choices: tuple[Choice, ...] = ()
    match: Match | None = None


class Syllabus(Record):
    """What a round trains the language model on. With it, training goes on from its saved place."""

    type: Literal["syllabus"] = "syllabus"
    choices: tuple[Choice, ...]


Entry = Annotated[Episode | Dream | Syllabus, Field(discriminator="type")]
