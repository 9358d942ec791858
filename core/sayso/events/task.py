"""The events that make up a task. Their JSON is the stored format."""

from typing import Annotated, Any, Literal

from pydantic import Field

from sayso.events.base import BaseEvent, Message, Record, ToolCall
from sayso.events.decisions import APPROVE, Decision, Mark
from sayso.events.forks import Forked, Went
from sayso.events.outside import Acted, Acting
from sayso.events.plans import Moved, NodeEdited, Proposal, StepsEdited
from sayso.events.proof import Looked, Verdict
from sayso.events.rules import RuleMet
from sayso.events.servers import ServerAsked
from sayso.events.web import Browsed

State = Literal["running", "waiting", "done", "stopped", "failed"]


class Request(BaseEvent):
    """The user's words: a first message, a follow-up, or steering in mid-task."""

    type: Literal["request"] = "request"
    text: str
    attachments: tuple[str, ...] = ()
    remote: str | None = None
    """The provider whose help is wanted."""
    ask_where: bool = False
    """Ask whether to write on this device or with a provider."""
    lead: bool = False
    """The provider chooses the steps as well. They still run here."""
    review: bool = False
    """Show the plan, and wait, before running it."""


class RedoRequest(BaseEvent):
    """The user wants another version of a reply, from this device or from a provider."""

    type: Literal["redo"] = "redo"
    reply: int
    remote: str | None = None


class UndoRequest(BaseEvent):
    """The user wants the task's latest change to their files taken back."""

    type: Literal["undo"] = "undo"


class Granted(BaseEvent):
    """The user let this task work inside a folder."""

    type: Literal["granted"] = "granted"
    folder: str


class Planned(BaseEvent):
    """The steps that Sayso means to take. It replaces any earlier plan."""

    type: Literal["planned"] = "planned"
    steps: tuple[Proposal, ...]


class StepStarted(BaseEvent):
    type: Literal["step_started"] = "step_started"
    tool: str
    title: str
    request: str
    arguments: dict[str, Any] = Field(default_factory=dict)


class StepFinished(BaseEvent):
    type: Literal["step_finished"] = "step_finished"
    step: int
    summary: str
    detail: str = ""
    result: Literal["ok", "denied", "failed", "abandoned"] = "ok"
    files: tuple[str, ...] = ()
    """The files that the step was about, so that a follow-up can say "it"."""
    value: str = ""
    """What the step found or wrote, for a later step to use."""


class ModelCall(BaseEvent):
    """One job for a model. A remote call holds real values here; `Sent` holds what left."""

    type: Literal["model_call"] = "model_call"
    job: str
    prompt: tuple[Message, ...]
    output: str
    model: str
    adapter: str | None = None
    remote: str | None = None
    key: str = ""
    """A digest of the inputs, by which a resumed step finds the call instead of repeating it."""
    complete: bool = True
    """False when the output was cut by the limit on its length."""
    scores: tuple[float, ...] = ()
    """Where the job was to weigh options: the log-probability of each. `output` is the best."""
    warnings: tuple[str, ...] = ()
    tokens_in: int | None = None
    tokens_out: int | None = None
    tool_calls: tuple[ToolCall, ...] = ()
    stand_ins: dict[str, str] = Field(default_factory=dict)
    """The real value behind each stand-in of a remote call, so that later calls keep to them."""
    withheld: tuple[str, ...] = ()
    """The sentences of the prompt that stayed on the device."""


class Paused(BaseEvent):
    type: Literal["paused"] = "paused"
    decision: Decision
    call: int | None = None
    """The model call that wrote the decision's draft."""


class Answer(BaseEvent):
    type: Literal["answer"] = "answer"
    decision: str
    option: str | None = None
    text: str | None = None
    """The user's own words. They never approve."""
    reason: str | None = None
    edited: str | None = None
    """The decision's draft as the user changed it."""
    marks: tuple[Mark, ...] = ()
    stop_reviewing: Literal["task", "provider"] | None = None
    """With an approved disclosure: let later shielded sends go without a review."""
    always: bool = False
    """The user takes up the decision's offer."""

    @property
    def approved(self) -> bool:
        return self.option == APPROVE.id


class Operation(Record):
    """One change to the file system. `before` and `after` are SHA-256 digests of saved versions."""

    action: Literal["write", "copy", "move", "make_folder", "remove_folder", "trash"]
    path: str
    target: str | None = None
    before: str | None = None
    after: str | None = None
    packed: bool = False
    """The saved version is a tar archive, which keeps the modes and times of what was trashed."""


class Intent(BaseEvent):
    """Written before an effect. One with no `Outcome` is checked against reality on recovery."""

    type: Literal["intent"] = "intent"
    summary: str
    operations: tuple[Operation, ...]
    decision: str | None = None
    """The approval that this effect uses up. A standing permission needs none."""
    undoes: int | None = None


class Outcome(BaseEvent):
    type: Literal["outcome"] = "outcome"
    intent: int
    completed: int
    """How many of the intent's operations, from the first, took effect."""
    error: str | None = None


class Sent(BaseEvent):
    """Exactly what left this machine, written before it left."""

    type: Literal["sent"] = "sent"
    destination: str
    url: str
    model: str
    messages: tuple[Message, ...]
    decision: str | None = None
    """The disclosure that this send uses up."""
    tools: tuple[dict[str, Any], ...] = ()
    hidden: int = 0
    on_device: bool = False


class Citation(Record):
    path: str
    page: int | None = None
    quote: str = ""
    scanned: bool = False
    """The quote was recognised in a picture."""


class Reply(BaseEvent):
    """What Sayso says, in Markdown. `call` is None when code wrote it."""

    type: Literal["reply"] = "reply"
    text: str
    call: int | None = None
    model: str | None = None
    remote: str | None = None
    alternative_to: int | None = None
    """The first reply of which this is another version."""
    citations: tuple[Citation, ...] = ()
    delegable: bool = False
    """A provider could write another version, though code wrote this one."""
    decided: bool = False
    """It reports a choice that Sayso made for the user, which a redo hands back to them."""


class Feedback(BaseEvent):
    """The user's view of a reply. An edit's text is the corrected reply; "clear" drops a thumb."""

    type: Literal["feedback"] = "feedback"
    reply: int
    kind: Literal["up", "down", "clear", "edit", "pick", "note"]
    text: str = ""


class Curated(BaseEvent):
    """The user's change to the dataset rows that one piece of feedback gives. The latest stands."""

    type: Literal["curated"] = "curated"
    feedback: int
    """The `Feedback` or `Answer`."""
    dropped: bool = False
    text: str | None = None
    """The answer that they would have wanted."""
    reason: str | None = None


MEMORY_HEADING = "Keep to these notes from the user:"
"""In a prompt, it is followed by one line for each memory, each beginning with a dash."""


class Recalled(BaseEvent):
    """A memory's words are about to be used here. Forgetting it erases them from this task."""

    type: Literal["recalled"] = "recalled"
    memory: int
    source: str
    """The task that taught it."""
    text: str


class Notice(BaseEvent):
    type: Literal["notice"] = "notice"
    text: str
    level: Literal["info", "error"] = "info"
    bad_input: bool = False
    """The error lies in what the user gave, such as a damaged file."""


class StateChanged(BaseEvent):
    type: Literal["state"] = "state"
    state: State


class Erased(BaseEvent):
    """Stands where an event held text from a source that the user has withdrawn."""

    type: Literal["erased"] = "erased"
    was: str


Command = Request | RedoRequest | UndoRequest
"""The events that begin a turn."""

Event = Annotated[
    Command
    | Granted
    | Planned
    | StepsEdited
    | Moved
    | NodeEdited
    | StepStarted
    | StepFinished
    | ModelCall
    | Paused
    | Answer
    | Intent
    | Outcome
    | Acting
    | Acted
    | Browsed
    | Forked
    | Went
    | ServerAsked
    | Looked
    | Verdict
    | RuleMet
    | Sent
    | Reply
    | Feedback
    | Curated
    | Recalled
    | Notice
    | StateChanged
    | Erased,
    Field(discriminator="type"),
]
