"""What a tool is given, and what it gives back."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

from sayso.agent.resources import Resources
from sayso.agent.step import Step
from sayso.errors import Cancelled
from sayso.events import (
    Citation,
    Event,
    Granted,
    ModelCall,
    Proposal,
    Reply,
    Request,
    StepFinished,
)
from sayso.events.views import standing
from sayso.memory.notebook import Notebook
from sayso.rules.closing import closed_to
from sayso.store.live import Live
from sayso.tools.documents import Document, read_document
from sayso.tools.workspace import Workspace
from sayso.turns import give_way


@dataclass(frozen=True)
class Result:
    summary: str
    """What happened, in a line, for the folded step."""
    reply: str = ""
    outcome: Literal["ok", "denied", "failed", "abandoned"] = "ok"
    detail: str = ""
    files: tuple[Path, ...] = ()
    value: str = ""
    call: ModelCall | None = None
    """The model call that wrote `reply`."""
    alternative_to: int | None = None
    citations: tuple[Citation, ...] = ()
    notes: tuple[str, ...] = ()
    """Caveats, kept apart from the reply so that they are not saved with it."""
    then: tuple[Proposal, ...] = ()
    """Steps to take next, ahead of the rest of the plan."""
    decided: bool = False
    """The reply reports a choice that was made for the user."""


def miss(reply: str) -> Result:
    """The step could not do what was asked, so the rest of the plan is dropped."""
    return Result("Could not do this", reply, outcome="failed")


class Refused(Exception):
    """The user said no. Their answer is in the log, and the planner reads its reason."""

    def __init__(self, summary: str = "You said no") -> None:
        self.summary = summary


@dataclass(frozen=True)
class Work:
    step: Step
    resources: Resources
    history: list[Event]
    """The task before this step."""
    tool: str
    words: str
    """What the user said."""
    arguments: Mapping[str, Any]
    again: int = 0
    """How many times the user has asked for this step to be done again."""

    def argument(self, name: str) -> str:
        return str(self.arguments.get(name) or "").strip()

    @property
    def notebook(self) -> Notebook:
        return self.step.notebook

    @property
    def request(self) -> Request:
        return next(event for event in reversed(self.history) if isinstance(event, Request))

    @property
    def remote(self) -> str | None:
        """The provider that this step should use, if any."""
        return (
            self.argument("remote") or None if "remote" in self.arguments else self.request.remote
        )

    @property
    def workspace(self) -> Workspace:
        is_closed = closed_to(self.step.store, self.step.task, self.tool, self.history)
        return workspace_of(self.step, self.history, is_closed)

    @property
    def attachments(self) -> list[Path]:
        """Those of the latest message that had any, less earlier ones that have since gone."""
        if own := self.request.attachments:
            return [Path(path) for path in own]
        given = [e.attachments for e in self.history if isinstance(e, Request) and e.attachments]
        return [path for path in map(Path, given[-1] if given else ()) if path.is_file()]

    @property
    def focus(self) -> list[Path]:
        """The files that "it" or "them" would mean."""
        for event in reversed(self.history):
            match event:
                case Request(attachments=files) | StepFinished(files=files) if files:
                    return [Path(path) for path in files]
        return []

    @property
    def last_written(self) -> Reply | None:
        """The latest reply that a model wrote, as the user left it."""
        replies = [e for e in self.history if isinstance(e, Reply) and e.call]
        return standing(self.history, replies[-1]) if replies else None

    @property
    def last_value(self) -> str:
        """The text that "it" would mean: what was last written, found or worked out."""
        found = [e for e in self.history if isinstance(e, StepFinished) and e.value]
        written = self.last_written
        if written and not (found and found[-1].id > written.id):
            return written.text
        return found[-1].value if found else ""

    def note_sources(self, paths: Iterable[Path]) -> None:
        """Call this before a path's name or text goes into the log, so that it can be erased."""
        store, paths = self.step.store, list(paths)
        self.step.touched.update(paths)
        with store.db.transaction():
            for folder in {path if path.is_dir() else path.parent for path in paths}:
                store.log.record_source(self.step.task, str(folder))

    def name(self, path: Path) -> str:
        self.note_sources([path])
        return self.workspace.display(path)

    def read(self, path: Path) -> Document:
        path = self.workspace.resolve(path)
        self.note_sources([path])

        def watch(fraction: float) -> None:
            give_way()
            if self.step.cancelled():
                raise Cancelled
            self.step.show(Live("Reading a scan", fraction=fraction))

        return read_document(path, watch)


def workspace_of(
    step: Step, history: Iterable[Event], is_closed: Callable[[Path], bool] | None = None
) -> Workspace:
    store = step.store
    granted = [event.folder for _, event in store.log.of_type(Granted, step.task)]
    attached = [path for e in history if isinstance(e, Request) for path in e.attachments]
    folders = [*granted, *store.settings.get().folders]
    return Workspace(list(map(Path, folders)), list(map(Path, attached)), store.home, is_closed)


def beyond_me(work: Work, reply: str) -> Result:
    """A miss with which a remote model might do better, and is offered if there is one."""
    names = [] if work.remote else list(work.step.store.settings.get().remotes)
    offer = [f"You can redo this with {' or '.join(names)}, after seeing what would be sent."]
    return replace(miss(reply), notes=tuple(offer if names else ()))
