"""A planned change to files, as the actions that rules are checked against."""

from collections import defaultdict
from pathlib import Path

from sayso.agent.oversight import Blocked
from sayso.events import Operation
from sayso.rules.actions import Action, Deed
from sayso.rules.cases import addressees
from sayso.rules.places import is_in
from sayso.tools.changes import Change
from sayso.tools.names import FreeNames
from sayso.tools.workspace import Workspace

_WRITABLE = ("pdf", "docx", "md", "txt")


def actions_of(tool: str, change: Change) -> list[Action]:
    groups: dict[tuple[Deed, ...], list[Operation]] = defaultdict(list)
    for operation in change.operations:
        groups[_deeds(operation)].append(operation)
    lines = change.preview.splitlines() if change.preview_format == "diff" else []
    added = "\n".join(line[1:] for line in lines[2:] if line.startswith("+"))
    is_mail = any(each.path.lower().endswith(".eml") for each in change.operations)
    recipients = tuple(addressees(added)) if is_mail else ()
    return [
        Action(
            tool,
            (*deeds, "mail") if recipients else deeds,
            change.summary,
            paths=tuple(Path(each.path) for each in operations),
            into=tuple(Path(each.target) for each in operations if each.target),
            recipients=recipients,
            text=added,
        )
        for deeds, operations in groups.items()
        if not (deeds == ("create",) and _only_makes_room(operations, change))
    ]


def allowed_place(workspace: Workspace, path: Path, blocked: Blocked) -> Path | None:
    """Where a rule that says "only in" or "only as" would have a new file go instead."""
    folders, suffix = [path.parent], path.suffix
    for check in (check for each in blocked.stops for check in each.rule.unless):
        if check.kind in ("place", "target"):
            known = [*workspace.folders, *workspace.subfolders()]
            folders = [f for f in known if any(is_in(f, place) for place in check.values)]
            folders.sort(key=lambda folder: len(folder.parts))
        elif check.kind == "type":
            suffix = next((f".{each}" for each in check.values if each in _WRITABLE), suffix)
    other = folders[0] / path.with_suffix(suffix).name if folders else path
    return FreeNames().claim(other) if other != path else None


def _deeds(operation: Operation) -> tuple[Deed, ...]:
    match operation.action:
        case "write":
            return ("change",) if operation.before else ("create",)
        case "make_folder":
            return ("create",)
        case "trash" | "remove_folder":
            return ("delete",)
        case "copy":
            return ("copy",)
    old, new = Path(operation.path), Path(operation.target or operation.path)
    if old.parent == new.parent:
        return ("rename",)
    return ("move",) if old.name == new.name else ("move", "rename")


def _only_makes_room(operations: list[Operation], change: Change) -> bool:
    """The folders that a move or a copy needs are judged by what lands in them."""
    are_folders = all(each.action == "make_folder" for each in operations)
    return are_folders and any(each.target for each in change.operations)
