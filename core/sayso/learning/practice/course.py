"""All the exercises that there are: on the sample, on the user's folders and on practice sites."""

import shutil
import tempfile
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from random import Random

from filelock import FileLock, Timeout

from sayso.assets import asset
from sayso.errors import InputError
from sayso.events import Event, Feedback, StateChanged, StepFinished, StepStarted, UndoRequest
from sayso.learning.practice.chores import CHORES, chore
from sayso.learning.practice.exercises import Exercise
from sayso.learning.practice.folders import Folder, copy_of
from sayso.learning.practice.sites import plans
from sayso.learning.practice.sites.errands import ERRANDS, SHOP, errand, order
from sayso.learning.practice.sites.layout import site_at
from sayso.store.home import default_home, private_folder
from sayso.store.log import Log

KINDS = {
    "move": "moving files",
    "copy": "copying files",
    "rename": "renaming files",
    "delete": "deleting files",
    "make_folder": "making folders",
    "create": "making files",
    "append": "adding to lists and notes",
    "replace": "changing words in a file",
    "remove_line": "taking lines out of a file",
    "pick": "picking from a table",
    "look_up": "looking things up",
    "find": "finding files",
    "switch": "switching a site's settings",
    "option": "choosing options on a site",
    "text": "changing details on a site",
    "row": "acting on a site's lists",
    "action": "making requests on a site",
    "visit": "finding pages on a site",
    SHOP: "ordering from a shop",
}
WEB_KINDS = frozenset({*ERRANDS, SHOP})
MOST_FOLDERS = 10

_KINDS_OF_TOOL = {kind: (kind,) for kind in CHORES} | {
    "tidy": ("move", "make_folder"),
    "save": ("create",),
    "remove_text": ("remove_line",),
    "choose": ("pick",),
    "query_table": ("look_up",),
    "read": ("look_up",),
    "list": ("find",),
    "browse": (*ERRANDS, SHOP),
}
_USUAL = {"look_up": 0.4, "find": 0.4, SHOP: 0.1}
"""These teach little for the time that they take. Any other kind has 1."""
_WENT_WRONG = 4
_RECENT_TASKS = 300
_SITES_TRIED = 50
_PREFIX = "course-"


class Course:
    """Reads each folder once, at the start. `scratch` holds nothing of it after `close`."""

    def __init__(self, scratch: Path, folders: Sequence[Path] = ()) -> None:
        if len(folders) > MOST_FOLDERS:
            raise InputError(f"Practice takes at most {MOST_FOLDERS} folders. Pick fewer.")
        skipped = (default_home().resolve(), scratch.resolve())
        copies = [copy_of(folder, "folder", skipped) for folder in folders]
        copies.append(copy_of(asset("sample"), "sample"))
        self.folders = {each.place: each for each in copies}
        self.kinds = dict(KINDS)
        with FileLock(private_folder(scratch) / "courses.lock"):
            _sweep(scratch)
            self.scratch = Path(tempfile.mkdtemp(prefix=_PREFIX, dir=scratch)).resolve()
            self._lock = _lock_of(self.scratch)
            self._lock.acquire()

    def exercise(self, kind: str, seed: int, place: str | None = None) -> Exercise | None:
        """The same for the same arguments. None if `place` has nothing of this kind."""
        if kind not in self.kinds:
            raise InputError(f"There is no kind “{kind}”. There are: {', '.join(self.kinds)}.")
        name = f"{kind}:{seed}" + (f"@{place}" if place else "")
        rng = Random(name)
        for each in [place] if place else self._places(kind, rng):
            if made := self._made(kind, each, rng):
                return made.model_copy(update={"id": name})
        return None

    def close(self) -> None:
        self._lock.release()
        shutil.rmtree(self.scratch, ignore_errors=True)

    def _places(self, kind: str, rng: Random) -> list[str]:
        """In the order in which they are tried."""
        if kind in CHORES:
            return rng.sample(list(self.folders), len(self.folders))
        if kind == SHOP:
            return [SHOP]
        domains = rng.choices(list(plans.domains()), k=_SITES_TRIED)
        return [f"site:{domain}-{rng.randrange(10**6)}" for domain in domains]

    def _made(self, kind: str, place: str, rng: Random) -> Exercise | None:
        folder: Folder | None = self.folders.get(place)
        if kind in CHORES:
            return chore(kind, folder, rng) if folder else None
        if kind == SHOP:
            return order(rng) if place == SHOP else None
        site = site_at(place)
        return errand(kind, place, site, rng) if site else None


def shapes(log: Log) -> dict[str, float]:
    """The share of practice that each kind should get. The shares add up to 1.

    Up to half of it follows the tools of past tasks, and never their text. A task that went wrong
    counts four times.
    """
    tasks = sorted((t for t in log.tasks() if not t.private), key=lambda task: task.updated)
    used: Counter[str] = Counter()
    for task in tasks[-_RECENT_TASKS:]:
        events = log.events(task.id)
        tools = {event.tool for event in events if isinstance(event, StepStarted)}
        used.update(dict.fromkeys(tools, _WENT_WRONG if any(map(_is_setback, events)) else 1))
    usual = {kind: _USUAL.get(kind, 1.0) for kind in KINDS}
    own = dict.fromkeys(KINDS, 0.0)
    for tool in used.keys() & _KINDS_OF_TOOL.keys():
        kinds = _KINDS_OF_TOOL[tool]
        for kind in kinds:
            own[kind] += used[tool] * usual[kind] / sum(usual[each] for each in kinds)
    scale = min(1.0, sum(usual.values()) / (sum(own.values()) or 1))
    weights = {kind: usual[kind] + scale * own[kind] for kind in KINDS}
    return {kind: weight / sum(weights.values()) for kind, weight in weights.items()}


def _is_setback(event: Event) -> bool:
    match event:
        case StepFinished(result="failed" | "denied") | StateChanged(state="failed"):
            return True
        case UndoRequest() | StepStarted(tool="undo" | "repair") | Feedback(kind="down"):
            return True
    return False


def _lock_of(folder: Path) -> FileLock:
    return FileLock(folder / "lock", timeout=0, thread_local=False)


def _sweep(scratch: Path) -> None:
    """Remove what a killed run left behind."""
    for folder in scratch.glob(f"{_PREFIX}*"):
        with suppress(Timeout):
            with _lock_of(folder):
                pass
            shutil.rmtree(folder, ignore_errors=True)
