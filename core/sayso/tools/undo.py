"""Plans the way back from an effect, from the files as they are now."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from sayso.events import Intent, Operation
from sayso.store.versions import digest
from sayso.tools import disk
from sayso.tools.changes import Change, content_or_none, diff, folders_to_make
from sayso.tools.names import FreeNames
from sayso.tools.workspace import Workspace


@dataclass(frozen=True)
class Undo:
    intent: int
    change: Change
    conflicts: tuple[str, ...] = ()
    """Later edits that undoing would overwrite. The user must be asked first."""


def reversal(ws: Workspace, intent: Intent, completed: int, load: Callable[[str], bytes]) -> Undo:
    """What is already back is passed over, so an undo that failed part-way can be tried again."""
    plan = _Plan(ws, load)
    for step in reversed(intent.operations[:completed]):
        plan.reverse(step)
    has_diff = any(step.action == "write" and not step.packed for step in plan.steps)
    change = Change(
        summary=f"Undo “{intent.summary}”",
        done=f"Undid “{intent.summary}”" if plan.steps else "Nothing could be changed back",
        operations=tuple(plan.steps),
        preview="\n".join(plan.diffs if has_diff else plan.lines),
        preview_format="diff" if has_diff else "moves",
        warnings=tuple(plan.warnings),
        skipped=tuple(plan.skipped),
        expects=plan.expects,
        contents=plan.contents,
    )
    return Undo(intent.id, change, tuple(plan.conflicts))


class _Plan:
    def __init__(self, ws: Workspace, load: Callable[[str], bytes]) -> None:
        self._ws, self._load = ws, load
        self._names = FreeNames()
        self._leaving: set[Path] = set()
        self.steps: list[Operation] = []
        self.expects: dict[Path, str] = {}
        self.contents: dict[str, bytes] = {}
        self.skipped: list[tuple[Path, str]] = []
        self.diffs: list[str] = []
        self.lines: list[str] = []
        self.warnings: list[str] = []
        self.conflicts: list[str] = []

    def reverse(self, step: Operation) -> None:
        path, target = Path(step.path), Path(step.target or step.path)
        match step.action:
            case "write":
                self._write_back(self._ws.resolve(path, writing=True), step)
            case "copy":
                self._trash_copy(self._ws.entry(target), step)
            case "move":
                self._move_back(self._ws.entry(target), path)
            case "make_folder":
                self._remove_folder(self._ws.entry(path))
            case "trash":
                self._restore(path, step)

    def _write_back(self, path: Path, step: Operation) -> None:
        name, current = self._ws.display(path), content_or_none(path)
        now = None if current is None else digest(current)
        if now == step.before:
            return
        if now is None:
            self.conflicts.append(f"{name} has been moved or deleted since. Undoing puts it back.")
        elif now != step.after:
            self.conflicts.append(f"{name} has been edited since. Undoing would lose that edit.")
        old = self._load(step.before) if step.before else None
        if old is not None:
            self.contents[digest(old)] = old
            self._make_room(path)
        if old is None and now != step.after:  # It holds the user's own work by now.
            self.steps.append(Operation(action="trash", path=str(path), packed=True))
            self.lines.append(f"{name} → Trash")
        else:
            self.steps.append(
                Operation(action="write", path=str(path), before=now, after=step.before)
            )
        if old is None:
            self._leaving.add(path)
        self.expects[path] = now or disk.ABSENT
        self.diffs.append(diff(name, current, old))

    def _trash_copy(self, path: Path, step: Operation) -> None:
        name, now = self._ws.display(path), disk.content_digest(path)
        if now == disk.ABSENT:
            return
        if now != step.after:
            self.conflicts.append(f"{name} has been edited since. Undoing moves it to the trash.")
        self._take_away(path, Operation(action="trash", path=str(path)), f"{name} → Trash", now)

    def _move_back(self, path: Path, origin: Path) -> None:
        if not os.path.lexists(path):
            if not os.path.lexists(origin):
                self.skipped.append((path, "it has been moved or deleted since"))
            return
        home = self._free(origin, leaving=path)
        step = Operation(action="move", path=str(path), target=str(home))
        line = f"{self._ws.display(path)} → {self._ws.display(home)}"
        self._take_away(path, step, line, disk.stamp(path))

    def _remove_folder(self, path: Path) -> None:
        if path.is_symlink() or not path.is_dir():
            return
        if set(path.iterdir()) <= self._leaving:
            step = Operation(action="remove_folder", path=str(path))
            line = f"Remove the empty folder {self._ws.display(path)}"
            self._take_away(path, step, line, disk.stamp(path))
        else:
            self.skipped.append((path, "other things have been put in it since"))

    def _restore(self, path: Path, step: Operation) -> None:
        if not step.before:
            self.skipped.append((path, "no copy was kept, so restore it from the system's trash"))
            return
        home = self._free(path)
        self.contents[step.before] = self._load(step.before)
        self.steps.append(Operation(action="write", path=str(home), after=step.before, packed=True))
        self.lines.append(f"Trash → {self._ws.display(home)}")

    def _take_away(self, path: Path, step: Operation, line: str, state: str) -> None:
        self._leaving.add(path)
        self.expects[path] = state
        self.steps.append(step)
        self.lines.append(line)

    def _free(self, wanted: Path, leaving: Path | None = None) -> Path:
        """The old name, or one beside it if something new has taken that."""
        wanted = self._ws.resolve(wanted.parent, writing=True) / wanted.name
        self._make_room(wanted)
        if leaving and disk.is_same_entry(leaving, wanted):
            return wanted
        home = self._names.claim(wanted) if os.path.lexists(wanted) else wanted
        if home != wanted:
            self.warnings.append(f"{wanted.name} is taken now, so it comes back as {home.name}.")
        self.expects[home] = disk.ABSENT
        return home

    def _make_room(self, path: Path) -> None:
        for folder in folders_to_make(self._ws, path.parent):
            if folder not in self.expects:
                self.expects[folder] = disk.ABSENT
                self.steps.append(Operation(action="make_folder", path=str(folder)))
