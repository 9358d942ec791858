"""`Sayso`, the one object that front ends and scripts use. It loads no model: workers do."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Literal, Self

from sayso.app.private import PrivateTasks
from sayso.app.tasks import PathLike, Status, Tasks
from sayso.app.upkeep import Upkeep
from sayso.store import Store
from sayso.store.adapters import Adapter, Trial
from sayso.store.erasing import Loss
from sayso.store.live import Live
from sayso.store.log import Task
from sayso.store.servers import Leave, Server, ServerTool
from sayso.store.settings import Remote, Settings
from sayso.workers.jobs import Job, Progress
from sayso.workers.runner import Runner, WorkerRunner

if TYPE_CHECKING:
    from sayso.app.folders import Folders
    from sayso.app.learning import Learning, LearningSummary, TrainingPlan
    from sayso.app.memory import Interruptions, Memory, Remembered
    from sayso.app.models import Download, ModelOffer, Models, ModelStatus
    from sayso.app.plans import Item, Plans
    from sayso.app.practice import Practice
    from sayso.app.privacy import Departure, Privacy, Restored
    from sayso.app.remotes import Preset, Remotes
    from sayso.app.rules import Rules, Standing
    from sayso.app.servers import Added, Servers
    from sayso.app.steps import Steps
    from sayso.app.storage import Storage
    from sayso.app.web import Web
    from sayso.learning.curating import Entry
    from sayso.learning.tuning.recipe import Recipe
    from sayso.rules.model import Conflict, Policy, Rule
    from sayso.tools.web.protocol import Browser

# Each part of `Sayso`, and each of these types, is imported when it is first used.
_ON_NEED = {
    "sayso.app.learning": ("LearningSummary", "TrainingPlan"),
    "sayso.app.memory": ("Interruptions", "Remembered"),
    "sayso.app.models": ("Download", "ModelOffer", "ModelStatus"),
    "sayso.app.plans": ("Item",),
    "sayso.app.privacy": ("Departure", "Restored"),
    "sayso.app.remotes": ("Preset",),
    "sayso.app.rules": ("Standing",),
    "sayso.app.servers": ("Added",),
    "sayso.learning.curating": ("Entry",),
    "sayso.learning.tuning.recipe": ("Recipe",),
    "sayso.rules.model": ("Conflict", "Policy", "Rule"),
}

if not TYPE_CHECKING:  # A type checker would take any misspelt name for one of these.

    def __getattr__(name: str) -> object:
        for module, names in _ON_NEED.items():
            if name in names:
                return getattr(import_module(module), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = [
    "Adapter",
    "Added",
    "Conflict",
    "Departure",
    "Download",
    "Entry",
    "Interruptions",
    "Item",
    "Job",
    "LearningSummary",
    "Leave",
    "Live",
    "Loss",
    "ModelOffer",
    "ModelStatus",
    "Policy",
    "Preset",
    "Progress",
    "Recipe",
    "Remembered",
    "Remote",
    "Restored",
    "Rule",
    "Sayso",
    "Server",
    "ServerTool",
    "Settings",
    "Standing",
    "Status",
    "Task",
    "TrainingPlan",
    "Trial",
]


class Sayso:
    """Safe to use from any thread. Close it, or use it in `with`, to end its worker."""

    def __init__(
        self,
        home: PathLike | None = None,
        *,
        browser: Browser | None = None,
        _runner: Callable[[Store, Browser | None], Runner] = WorkerRunner,
    ) -> None:
        """Tasks go online only with a `browser`: see `sayso_desktop.browser.OffscreenBrowser`."""
        self._store = store = Store(Path(home) if home is not None else None)
        self._runner = _runner(store, browser)
        try:
            self._private = PrivateTasks(store)
            self._upkeep = Upkeep(store)
        except BaseException:
            store.close()  # A damaged database can be kept aside only once nothing has it open.
            raise
        self.tasks = Tasks(store, self._runner, self._private)
        self._browser = browser

    @cached_property
    def plans(self) -> Plans:
        from sayso.app.plans import Plans

        return Plans(self._store, self._runner, self._private)

    @cached_property
    def folders(self) -> Folders:
        from sayso.app.folders import Folders

        return Folders(self._store)

    @cached_property
    def models(self) -> Models:
        from sayso.app.models import Models

        return Models(self._store)

    @cached_property
    def remotes(self) -> Remotes:
        from sayso.app.remotes import Remotes

        return Remotes(self._store)

    @cached_property
    def servers(self) -> Servers:
        from sayso.app.servers import Servers

        return Servers(self._store)

    @cached_property
    def privacy(self) -> Privacy:
        from sayso.app.privacy import Privacy

        return Privacy(self._store)

    @cached_property
    def memory(self) -> Memory:
        from sayso.app.memory import Memory

        return Memory(self._store, self.privacy)

    @cached_property
    def rules(self) -> Rules:
        from sayso.app.rules import Rules

        return Rules(self._store)

    @cached_property
    def learning(self) -> Learning:
        from sayso.app.learning import Learning

        return Learning(self._store)

    @cached_property
    def practice(self) -> Practice:
        from sayso.app.practice import Practice

        return Practice(self._store)

    @cached_property
    def steps(self) -> Steps:
        from sayso.app.steps import Steps

        return Steps(self._store)

    @cached_property
    def web(self) -> Web:
        from sayso.app.web import Web

        return Web(self._store, self._browser)

    @cached_property
    def storage(self) -> Storage:
        from sayso.app.storage import Storage

        return Storage(self._store, self._end_workers)

    @property
    def home(self) -> Path:
        return self._store.home

    @property
    def settings(self) -> Settings:
        return self._store.settings.get()

    def set_theme(self, theme: Literal["system", "light", "dark"]) -> None:
        self._store.settings.update(theme=theme)

    def set_text_size(self, percent: int) -> None:
        self._store.settings.update(text_size=percent)

    def finish_welcome(self) -> None:
        self._store.settings.update(welcomed=True)

    def revision(self) -> object:
        """A cheap value that, within one thread, changes whenever any process has written."""
        return self._store.db.revision()

    def warm_up(self) -> None:
        """Start the worker and load the models that are on disk. Nothing is downloaded."""
        self._runner.warm_up()

    def close(self) -> None:
        """End the worker. A task in mid-step is left stopped, and can be resumed."""
        self._upkeep.close()
        self._end_workers()
        self._private.close()
        if "web" in vars(self):
            self.web.close()
        if self._browser:
            self._browser.close()
        self._store.close()

    def _end_workers(self) -> None:
        """Each starts again when it is needed."""
        self._runner.close()
        for name in ("steps", "privacy"):
            if part := vars(self).get(name):
                part.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
