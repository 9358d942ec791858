"""The events of a long job's graph, and of the user's changes to a plan."""

from typing import Any, Literal

from pydantic import Field

from sayso.events.base import BaseEvent, Record

Move = Literal["split", "solve", "check", "refine", "merge"]
Policy = Literal["fixed", "model"]
Edit = Literal["reword", "move", "drop", "redo"]


class Proposal(Record):
    """A step that has not run yet."""

    tool: str
    request: str
    """The part of the user's words that this step serves."""
    arguments: dict[str, Any] = Field(default_factory=dict)
    confidence: float = 1.0


class Part(Record):
    """What a node is about: a file, or a run of its sentences."""

    title: str
    path: str = ""
    start: int = 0
    end: int = 0
    tokens: int = 0
    stamp: str = ""
    """The file's size and time, by which a later change to it is noticed."""
    problem: str = ""
    """Why the file could not be read, or not all of it."""


class Finding(Record):
    topic: str
    """Which of the things that were asked for this is, in the user's words."""
    value: str
    """The date, amount or name. Empty where the sentence itself is the fact."""
    quote: str
    path: str
    sentence: int
    """Its place among the file's sentences."""
    chance: float = 1.0
    """How likely it is to be what was asked for. The answer lists those from a half up."""
    is_by_meaning: bool = False
    """No form or grammar shows that it is wanted, so it stands or falls by its `fit`."""
    is_literal: bool = False
    """The sentence has every word that the user used for it."""
    fit: float | None = None
    """The model's measure of how well the sentence fits the topic, once it has been checked."""
    nearness: float = 0.0
    """The encoder's measure of the same."""
    margin: float | None = None
    """For one particular thing: above 0 if the extractive reader takes this to be it."""


class Moved(BaseEvent):
    """One move on one node. A graph is nothing but these and the user's edits, in order."""

    type: Literal["moved"] = "moved"
    graph: int
    """The `StepStarted` that began the job."""
    node: str
    """Such as "3.2". The root is the empty string."""
    move: Move | Literal["fail", "reopen", "resume"]
    """No policy picks the last three. Two revise the plan, and one hands it to a later step."""
    policy: Policy | None = None
    parts: tuple[Part, ...] = ()
    findings: tuple[Finding, ...] = ()
    text: str = ""
    allows: tuple[Move, ...] = ()
    """Whether there is anything left in this result to check or to refine."""
    remote: str | None = None
    instead_of: str | None = None
    """The provider that was to have solved it, and could not or was not allowed to."""
    note: str = ""


class NodeEdited(BaseEvent):
    type: Literal["node_edited"] = "node_edited"
    graph: int
    node: str
    edit: Edit
    text: str = ""
    position: int = 0
    """Its new place among its siblings, from 0."""
    remote: str | None = None
    """With a redo: who does it. None is this device."""


class StepsEdited(BaseEvent):
    """The steps that have not begun, as the user has left them."""

    type: Literal["steps_edited"] = "steps_edited"
    steps: tuple[Proposal, ...]
    numbers: tuple[int, ...]
    """The number of each in the outline, which it keeps wherever it is moved."""
