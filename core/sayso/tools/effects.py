"""Carries out changes: an intent in the log, then the act, then the outcome."""

import contextlib
import errno
import os
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path

from sayso.errors import SaysoError
from sayso.events import Intent, Operation, Outcome
from sayso.store import Store
from sayso.tools import disk
from sayso.tools.changes import Change
from sayso.tools.content import read_bytes
from sayso.tools.undo import Undo, reversal
from sayso.tools.workspace import Workspace
from sayso.turns import aside

_INTERRUPTED = "Sayso was stopped before it had finished."
_ADVICE = {
    **dict.fromkeys((errno.ENOSPC, errno.EDQUOT), "Free some space on that disk, and ask again."),
    errno.EROFS: "That disk can only be read. Choose a place that can be written to.",
    **dict.fromkeys(
        (errno.EACCES, errno.EPERM),
        "The file or its folder is read-only, or another program has locked it.",
    ),
}


class Stale(SaysoError):
    """The files are no longer as they were when the change was planned. Nothing was done."""


class Effects:
    def __init__(self, store: Store, task: str, workspace: Workspace) -> None:
        self._store = store
        self._task = task
        self._ws = workspace

    def apply(self, change: Change, decision: str | None, undoes: int | None = None) -> Outcome:
        """A failure part-way is no exception: the outcome says how far the change got."""
        # One at a time in all processes, so that no change comes between another's check and act.
        with aside(), self._store.lock("changes").acquire(timeout=-1):
            return self._apply(change, decision, undoes)

    def _apply(self, change: Change, decision: str | None, undoes: int | None) -> Outcome:
        try:
            self._check(change)
            operations = tuple(self._saved(step, change) for step in change.operations)
            self._check(change)  # Saving large versions takes time.
        except OSError as error:
            raise SaysoError(_explained(error, "the files")) from error
        intent = self._store.log.append(
            self._task,
            Intent(summary=change.summary, operations=operations, decision=decision, undoes=undoes),
        )
        for completed, step in enumerate(operations):
            try:
                self._perform(step, change, intent)
            except OSError as error:
                return self._close(intent, completed, _explained(error, Path(step.path).name))
            except Stale as stale:
                return self._close(intent, completed, str(stale))
        return self._close(intent, len(operations))

    def plan_undo(self) -> Undo | None:
        """For the task's latest effect that has not been undone."""
        history = self._history()
        undone = {i.undoes for i, outcome in history if outcome and not outcome.error}
        for intent, outcome in reversed(history):
            if outcome and outcome.completed and intent.undoes is None and intent.id not in undone:
                return reversal(self._ws, intent, outcome.completed, self._load)
        return None

    def recover(self) -> list[Intent]:
        """Close each open intent by looking at the disk. Returns those that it cannot tell."""
        unsure = []
        for intent in (intent for intent, outcome in self._history() if outcome is None):
            signs = [_has_happened(step) for step in intent.operations]
            completed = len(list(takewhile(bool, signs)))
            if all(sign is False for sign in signs[completed:]):
                self._close_interrupted(intent, completed)
            else:
                unsure.append(intent)
        return unsure

    def settle(self, intent: Intent, happened: bool) -> Outcome:
        """Close an intent on the user's word about the part that `recover` could not tell."""
        signs = [_has_happened(step) for step in intent.operations]
        if happened:
            completed = max((i + 1 for i, sign in enumerate(signs) if sign is not False), default=0)
        else:
            completed = len(list(takewhile(bool, signs)))
        return self._close_interrupted(intent, completed)

    def _check(self, change: Change) -> None:
        for step in change.operations:
            for path, is_changed in _paths(step):
                if step.action in ("move", "trash") or (step.packed and path.is_symlink()):
                    allowed = self._ws.entry(path)
                else:
                    allowed = self._ws.resolve(path, writing=is_changed)
                if allowed != path:
                    raise Stale(f"{path.name} now leads somewhere else, so nothing was changed.")
        for path, state in change.expects.items():
            if not disk.is_still(path, state):
                raise Stale(f"{path.name} has changed since the preview, so nothing was done.")

    def _saved(self, step: Operation, change: Change) -> Operation:
        """Keep the versions that undoing `step` needs, and return it as it goes into the log."""
        path, versions = Path(step.path), self._store.versions
        if step.action == "trash" and step.packed:
            before = versions.save(self._task, path, disk.archive(path))
            return step.model_copy(update={"before": before})
        if step.action == "write" and step.before:
            versions.save(self._task, path, read_bytes(path))
        if step.action == "write" and step.after:
            versions.save(self._task, path, change.contents[step.after])
        return step

    def _perform(self, step: Operation, change: Change, intent: Intent) -> None:
        path = Path(step.path)
        target = Path(step.target or step.path)
        scratch = self._scratch(intent, target)

        def last_look() -> None:
            """Before bytes are lost, of which the saved version may no longer be a copy."""
            if path in change.expects and not disk.is_still(path, change.expects[path]):
                raise Stale(f"{path.name} changed at the last moment, so it was left. Ask again.")

        match step.action:
            case "write" if step.after is None:
                last_look()
                path.unlink()
            case "write" if step.after and step.packed:
                disk.restore(path, change.contents[step.after], scratch)
            case "write" if step.after:
                content = change.contents[step.after]
                disk.write(path, content, scratch, replacing=bool(step.before), last_look=last_look)
            case "copy":
                disk.copy(path, target, scratch)
            case "move":
                disk.move(path, target, scratch)
            case "make_folder":
                path.mkdir()
            case "remove_folder":
                path.rmdir()
            case "trash":
                last_look()
                self._store.trash(path)

    def _scratch(self, intent: Intent, beside: Path) -> Path:
        return beside.with_name(f".sayso-{self._task}-{intent.id}.tmp")

    def _load(self, name: str) -> bytes:
        return self._store.versions.load(self._task, name)

    def _history(self) -> list[tuple[Intent, Outcome | None]]:
        log = self._store.log
        outcomes = {outcome.intent: outcome for _, outcome in log.of_type(Outcome, self._task)}
        return [(intent, outcomes.get(intent.id)) for _, intent in log.of_type(Intent, self._task)]

    def _close_interrupted(self, intent: Intent, completed: int) -> Outcome:
        leftovers = {
            self._scratch(intent, p) for step in intent.operations for p, _ in _paths(step)
        }
        for leftover in leftovers:
            with contextlib.suppress(OSError):
                disk.erase(leftover)
        is_whole = completed == len(intent.operations)
        return self._close(intent, completed, None if is_whole else _INTERRUPTED)

    def _close(self, intent: Intent, completed: int, error: str | None = None) -> Outcome:
        made = intent.operations[:completed]
        for folder in {path.parent for step in made for path, _ in _paths(step)}:
            disk.sync(folder)  # Or else, after a power cut, the log could say more than the disk.
        outcome = Outcome(intent=intent.id, completed=completed, error=error)
        return self._store.log.append(self._task, outcome)


def _paths(step: Operation) -> Iterator[tuple[Path, bool]]:
    """Each path of a step, and whether the step changes it."""
    yield Path(step.path), step.action != "copy"
    if step.target:
        yield Path(step.target), True


def _has_happened(step: Operation) -> bool | None:
    """None when the disk is neither as before the step nor as after it."""
    path, target = Path(step.path), Path(step.target or step.path)
    here, there = os.path.lexists(path), os.path.lexists(target)
    match step.action:
        case "move":
            return None if here == there else there
        case "trash" | "remove_folder":
            return not here
        case _ if step.action == "make_folder" or step.packed:
            return here
    states = {step.before or disk.ABSENT: False, step.after or disk.ABSENT: True}
    try:
        return states.get(disk.content_digest(target))
    except OSError:
        return None


def _explained(error: OSError, name: str) -> str:
    usual = "Check that the disk has room, and that nothing is locked or open in another program."
    cause = (error.strerror or str(error)).rstrip(".")
    return f"Sayso could not change {name}: {cause}. {_ADVICE.get(error.errno or 0, usual)}"
