"""`Sayso`, the one object that front ends and scripts use. It loads no model: workers do."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal, Self

from sayso.app.folders import Folders
from sayso.app.learning import Learning, LearningSummary, TrainingPlan
from sayso.app.memory import Interruptions, Memory, Remembered
from sayso.app.models import Download, ModelOffer, Models, ModelStatus
from sayso.app.plans import Item, Plans
from sayso.app.privacy import Departure, Privacy, Restored
from sayso.app.private import PrivateTasks
from sayso.app.remotes import Preset, Remotes
from sayso.app.rules import Rules, Standing
from sayso.app.servers import Added, Servers
from sayso.app.steps import Steps
from sayso.app.tasks import PathLike, Status, Tasks
from sayso.app.web import Web
from sayso.learning.curating import Entry
from sayso.learning.tuning.recipe import Recipe
from sayso.rules.model import Conflict, Policy, Rule
from sayso.store import Store
from sayso.store.adapters import Adapter, Trial
from sayso.store.erasing import Loss
from sayso.store.live import Live
from sayso.store.log import Task
from sayso.store.servers import Leave, Server, ServerTool
from sayso.store.settings import Remote, Settings
from sayso.tools.web.protocol import Browser
from sayso.workers.jobs import Job, Progress
from sayso.workers.runner import Runner, WorkerRunner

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
        self._private = PrivateTasks(store)
        self.tasks = Tasks(store, self._runner, self._private)
        self.plans = Plans(store, self._runner, self._private)
        self.folders = Folders(store)
        self.models = Models(store)
        self.remotes = Remotes(store)
        self.servers = Servers(store)
        self.privacy = Privacy(store)
        self.memory = Memory(store, self.privacy)
        self.rules = Rules(store)
        self.learning = Learning(store)
        self.steps = Steps(store)
        self.web = Web(store, browser)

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
        self._runner.close()
        self._private.close()
        self.steps.close()
        self.web.close()
        self.privacy.close()
        self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
