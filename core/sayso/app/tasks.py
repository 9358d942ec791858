"""Commands to tasks, and views of them. A command is an event; a worker does the rest.

What only a command needs is imported on need, so that listing tasks starts quickly.
"""

import os
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Literal

from sayso.app.private import PrivateTasks
from sayso.errors import InputError
from sayso.events import (
    APPROVE,
    DENY,
    HANDED_BACK,
    NONE,
    Answer,
    BaseEvent,
    Decision,
    Event,
    Feedback,
    Granted,
    Mark,
    Notice,
    RedoRequest,
    Reply,
    Request,
    State,
    UndoRequest,
)
from sayso.events.proof import Verdict, standing_verdict
from sayso.events.views import latest_answer, latest_turn
from sayso.paths import expanded
from sayso.store import Store, erasing
from sayso.store.erasing import Loss
from sayso.store.live import Live
from sayso.store.log import Task
from sayso.workers.runner import Runner

PathLike = str | os.PathLike[str]

_TITLE_LENGTH = 80
_TIME_TO_TAKE_A_TASK = timedelta(seconds=20)
_POLL_SECONDS = 0.03


@dataclass(frozen=True)
class Status:
    task: str
    state: State
    answer: str | None
    """What Sayso said in the latest turn."""
    decision: Decision | None
    error: str | None = None
    private: bool = False
    verdict: Verdict | None = None
    """What a check of the latest turn found. A task that is done always has one."""


class Tasks:
    def __init__(self, store: Store, runner: Runner, private: PrivateTasks) -> None:
        self._store = store
        self._log = store.log
        self._runner = runner
        self._private = private

    def start(
        self,
        request: str,
        *,
        folder: PathLike | None = None,
        attachments: Sequence[PathLike] = (),
        remote: str | None = None,
        ask_where: bool = False,
        lead: bool = False,
        private: bool = False,
        review: bool = False,
    ) -> str:
        """Start a task and return its id at once.

        `folder` is granted to this task alone. `remote` names a provider to write with, and with
        `lead` it chooses the steps too. `ask_where` asks each time who should write.
        With `review`, the plan waits for approval.
        A `private` task teaches Sayso nothing, and is erased by `Sayso.close` unless it is waiting.
        """
        event = self._request(request, attachments, remote, ask_where, lead)
        event = event.model_copy(update={"review": review})
        granted = existing_folder(folder) if folder is not None else None
        title = " ".join(event.text.split())
        if len(title) > _TITLE_LENGTH:
            title = title[: _TITLE_LENGTH - 1].rstrip() + "…"
        with self._store.db.transaction():
            task = self._log.create(title, private=private)
            self._private.hold(task)
            if granted:
                self._log.record_source(task, str(granted))
                self._log.append(task, Granted(folder=str(granted)))
            self._log.append(task, event)
            self._log.set_state(task, "running")
        self._runner.run(task)
        return task

    def say(
        self,
        task: str,
        text: str,
        *,
        attachments: Sequence[PathLike] = (),
        remote: str | None = None,
        ask_where: bool = False,
        lead: bool = False,
    ) -> None:
        """Follow up, or steer a task that is under way. A decision that waits is withdrawn."""
        self._command(task, self._request(text, attachments, remote, ask_where, lead))

    def answer(
        self,
        decision: str,
        *,
        option: str | None = None,
        text: str | None = None,
        reason: str | None = None,
        edited: str | None = None,
        marks: Sequence[Mark] = (),
        stop_reviewing: Literal["task", "provider"] | None = None,
        always: bool = False,
    ) -> str:
        """Answer with an option, in words, or with marks on a disclosure. Returns the task.

        Words never approve. Marks change what would leave, so the disclosure is shown again.
        `always` takes up the decision's offer.
        """
        task, asked = self._log.decision(decision)
        if [option is not None, bool(text and text.strip()), bool(marks)].count(True) != 1:
            raise InputError("Answer with either an option or your own words.")
        if option is not None and asked.option(option) is None:
            offered = ", ".join(each.id for each in asked.options)
            advice = f"The options are: {offered}." if offered else "Answer it in words."
            raise InputError(f"Decision {decision} has no option “{option}”. {advice}")
        if edited is not None and (asked.draft is None or option != APPROVE.id):
            raise InputError("Only a draft that you approve can be edited.")
        if marks and asked.kind != "disclosure":
            raise InputError("Only a disclosure has details to mark.")
        if stop_reviewing and (asked.kind != "disclosure" or option != APPROVE.id):
            raise InputError("Reviews can be stopped only while approving a disclosure.")
        if always and not asked.offer:
            raise InputError(f"Decision {decision} offers nothing for next time.")
        if always and option in (None, DENY.id, NONE.id):
            raise InputError("The offer can be taken up only while you approve or choose.")
        if text and HANDED_BACK in asked.options:  # It may be the very secret.
            raise InputError("Do this in the window's browser, and then choose “I have done it”.")
        event = Answer(
            decision=decision,
            option=option,
            text=_storable(text) if text else None,
            reason=_storable(reason) if reason else None,
            edited=None if edited == asked.draft else edited,
            marks=tuple(marks),
            stop_reviewing=stop_reviewing,
            always=always,
        )
        self._command(task, event)
        return task

    def stop(self, task: str) -> None:
        """Stop at once, even in mid-generation. `resume` goes on from there."""
        with self._store.db.transaction():
            if self._log.task(task).state in ("running", "waiting"):
                self._log.set_state(task, "stopped")

    def resume(self, task: str) -> None:
        """Go on with a task that was stopped, failed or cut off. Any other is left as it is."""
        if self._log.task(task).state not in ("waiting", "done"):
            self._command(task, None)

    def undo(self, task: str) -> None:
        """Take back the latest change that the task made to files."""
        self._command(task, UndoRequest())

    def redo(self, task: str, reply: int, *, remote: str | None = None) -> None:
        """Write another version of a reply, on this device or with a provider.

        For a reply that is `decided`, the choice comes back to the user.
        """
        earlier = self._reply(task, reply)
        if not (earlier.call or earlier.decided or (earlier.delegable and remote)):
            raise InputError("No model wrote that reply, so it has no other version.")
        self._check_remote(remote)
        if earlier.decided:
            from sayso.memory.notebook import Notebook

            Notebook(self._store, task).retract(reply)
        self._command(task, RedoRequest(reply=reply, remote=remote))

    def feedback(
        self,
        task: str,
        reply: int,
        kind: Literal["up", "down", "clear", "edit", "pick", "note"],
        text: str = "",
    ) -> None:
        """Rate a reply, pick it among its versions, correct it, or leave a note on it."""
        from sayso.memory.notebook import Notebook
        from sayso.memory.reactions import react

        self._reply(task, reply)
        if kind in ("edit", "note") and not text.strip():
            raise InputError(f"The {kind} is empty.")
        with self._store.db.transaction():
            given = self._log.append(task, Feedback(reply=reply, kind=kind, text=_storable(text)))
            react(Notebook(self._store, task), given)

    def rename(self, task: str, title: str) -> None:
        title = " ".join(_storable(title).split())
        if not title:
            raise InputError("The title is empty. Give the task a name.")
        if len(title) > _TITLE_LENGTH:
            raise InputError(f"A title can have {_TITLE_LENGTH} characters, not {len(title):,}.")
        self._log.rename(task, title)

    def markdown(self, task: str) -> str:
        """What was said, decided and done, with each reply as the user left it."""
        from sayso.app import transcript

        return transcript.as_markdown(self.get(task), self.events(task))

    def save_markdown(self, task: str, path: PathLike, *, replace: bool = False) -> None:
        from sayso.app import transcript

        transcript.save(self.markdown(task), expanded(path).resolve(), replace=replace)

    def loss_from_deleting(self, task: str) -> Loss:
        return erasing.loss_from_task(self._store, task)

    def delete(self, task: str) -> None:
        """Erase the task from the disk. It rewrites the database, so it can take a moment."""
        self._log.task(task)
        erasing.erase_task(self._store, task)

    def all(self, search: str = "", limit: int | None = None) -> list[Task]:
        """Those that wait first, then the newest. `search` is plain words, all to be found."""
        return [self._settled(task) for task in self._log.tasks(search, limit)]

    def excerpt(self, task: Task, search: str) -> str:
        """The passage that made a search find the task. It is empty if the title did."""
        return self._log.search.excerpt(task.id, task.title, search)

    def found_at(self, task: Task, search: str) -> int | None:
        """The id of the event that holds that passage."""
        hit = self._log.search.hit(task.id, task.title, search)
        return hit.event if hit else None

    def get(self, task: str) -> Task:
        return self._settled(self._log.task(task))

    def status(self, task: str) -> Status:
        row = self.get(task)
        events = self._log.events(task)
        errors = [e.text for e in events if isinstance(e, Notice) and e.level == "error"]
        return Status(
            task=task,
            state=row.state,
            answer=latest_answer(events),
            decision=self._log.decision(row.decision_id)[1] if row.decision_id else None,
            error=errors[-1] if errors and row.state == "failed" else None,
            private=row.private,
            verdict=standing_verdict(latest_turn(events), is_done=row.state == "done"),
        )

    def events(self, task: str, after: int = 0) -> list[Event]:
        return self._log.events(task, after)

    def live(self, task: str) -> Live | None:
        """What a running task is doing now, with its reply so far."""
        return self._store.live.get(task)

    def follow(self, task: str, after: int = 0) -> Iterator[Event | Live]:
        """Yield events, and changes to what is live, until the task rests."""
        shown = None
        while True:
            running = self.get(task).state == "running"
            live = self.live(task)
            for event in self._log.events(task, after):
                after = event.id
                yield event
            if not running:
                return
            if live and live != shown and live == self.live(task):
                yield (shown := live)
            time.sleep(_POLL_SECONDS)

    def wait(self, task: str) -> Status:
        """Block until the task is done, waiting, stopped or failed."""
        for _ in self.follow(task):
            pass
        return self.status(task)

    def _command(self, task: str, event: BaseEvent | None) -> None:
        with self._store.db.transaction():
            self._private.hold(task)
            if event:
                self._log.append(task, event)
            self._log.set_state(task, "running")
        self._runner.run(task)

    def _request(
        self,
        text: str,
        attachments: Sequence[PathLike],
        remote: str | None,
        ask_where: bool,
        lead: bool,
    ) -> Request:
        from sayso.tools.web.addresses import written_in
        from sayso.tools.web.secrecy import without_written_secrets

        if not text.strip():
            raise InputError("The request is empty. Say what you would like done.")
        if lead and remote is None:
            raise InputError("Name the remote model that should lead the task.")
        self._check_remote(remote)
        files = [expanded(path).resolve() for path in attachments]
        for file in files:
            if file.is_dir():
                raise InputError(f"{file} is a folder. Attach a file, or grant the folder.")
            if not file.is_file():
                raise InputError(f"There is no file {file}. Check its name, and attach it again.")
        return Request(
            text=_storable(without_written_secrets(text) if written_in(text) else text),
            attachments=tuple(map(str, files)),
            remote=remote,
            ask_where=ask_where,
            lead=lead,
        )

    def _check_remote(self, remote: str | None) -> None:
        if remote is not None:
            from sayso.privacy.destinations import remote_named

            remote_named(self._store, remote)

    def _reply(self, task: str, reply: int) -> Reply:
        if not isinstance(event := self._log.event(task, reply), Reply):
            raise InputError(f"Task {task} has no reply {reply}.")
        return event

    def _settled(self, task: Task) -> Task:
        """A task left running by a front end that was killed is marked as stopped."""
        overdue = (
            task.state == "running" and datetime.now(UTC) - task.updated > _TIME_TO_TAKE_A_TASK
        )
        if not overdue or self._store.is_locked(task.id):
            return task
        with self._store.db.transaction():
            if self._log.task(task.id) == task:
                self._log.append(
                    task.id, Notice(text="Sayso was closed in the middle of this task.")
                )
                self._log.set_state(task.id, "stopped")
        return self._log.task(task.id)


def existing_folder(folder: PathLike) -> Path:
    path = expanded(folder).resolve()
    if not path.is_dir():
        cause = f"{path} is a file, not a folder" if path.exists() else f"There is no folder {path}"
        raise InputError(f"{cause}. Check its name and try again.")
    return path


def _storable(text: str) -> str:
    """Bytes that a terminal could not decode arrive as lone surrogates, which JSON cannot hold."""
    return text.strip().encode("utf-8", "replace").decode()
