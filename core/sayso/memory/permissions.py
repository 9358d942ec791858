"""Standing permissions: one tool, in one folder, for changes that can be undone."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from sayso.events import Operation
from sayso.memory.notebook import Notebook
from sayso.store.memories import Item

_APPROVALS_BEFORE_OFFERING = 3
_VERBS = {
    "append": "add to files",
    "replace": "replace text in files",
    "remove_text": "take lines out of files",
    "create": "make new files",
    "save": "save drafts",
    "convert": "convert files",
    "copy": "copy files",
    "move": "move files",
    "rename": "rename files",
    "make_folder": "make folders",
    "tidy": "sort files",
}
_MAKING = ("create", "save", "convert")


@dataclass(frozen=True)
class Scope:
    tool: str
    folder: Path

    @classmethod
    def of(cls, tool: str, operations: Sequence[Operation]) -> "Scope | None":
        """None for what no permission covers: deleting, and saving over a file."""
        if tool not in _VERBS or any(
            each.action in ("trash", "remove_folder") or (tool in _MAKING and each.before)
            for each in operations
        ):
            return None
        paths = [Path(path) for each in operations for path in (each.path, each.target) if path]
        holding = (f for f in paths[0].parents if all(f in path.parents for path in paths))
        return cls(tool, folder) if (folder := next(holding, None)) else None

    @property
    def topic(self) -> str:
        return f"{self.tool}:{self.folder}"

    def in_words(self, folder_name: str) -> str:
        return f"{_VERBS[self.tool]} in {folder_name} without asking"


def covering(notebook: Notebook, scope: Scope) -> Item | None:
    topics = (Scope(scope.tool, folder).topic for folder in (scope.folder, *scope.folder.parents))
    return next(filter(None, (notebook.item("permission", topic) for topic in topics)), None)


def is_earned(notebook: Notebook, scope: Scope) -> bool:
    past = notebook.lessons("approval", scope.topic, _APPROVALS_BEFORE_OFFERING)
    plain = sum(each.data["as_shown"] for each in past)
    return notebook.is_writable and plain == _APPROVALS_BEFORE_OFFERING
