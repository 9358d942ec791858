"""The store, browser and models of practice, none of which reaches anything of the user's."""

import sqlite3
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar
from urllib.parse import urlsplit

from sayso.agent.resources import Resources
from sayso.agent.step import Step
from sayso.agent.work import Refused
from sayso.events import BaseEvent, Granted
from sayso.models.downloads import Report, require_folder
from sayso.models.engine import Engine, Grammar, Prompt, Sampling, never
from sayso.privacy.weights import DETECTORS
from sayso.store import Store
from sayso.store.log import Log
from sayso.tools import disk
from sayso.tools.web import addresses
from sayso.tools.web.page import Page, Trouble
from sayso.tools.web.protocol import Browser, Order

if TYPE_CHECKING:
    from sayso.agent.delegation import Delegate

E = TypeVar("E", bound=BaseEvent)


class _OneGrant(Log):
    folder: Path | None = None

    def append(self, task: str, event: E) -> E:
        if isinstance(event, Granted) and Path(event.folder) != self.folder:
            raise Refused("Practice keeps to its own folder")
        return super().append(task, event)


class ScratchStore(Store):
    """It starts each episode blank, apart from the index of the scratch files."""

    def __init__(self, home: Path) -> None:
        super().__init__(home)
        self.log = self._log = _OneGrant(self.db)
        self.settings.update(memory=False)
        self._blank = sqlite3.connect(":memory:", check_same_thread=False)
        with closing(sqlite3.connect(self.db.path)) as live:
            live.backup(self._blank)

    def reset(self, folder: Path | None) -> None:
        """`folder` is the only one that can be granted, whatever the user approves."""
        with closing(sqlite3.connect(self.db.path)) as live:
            live.execute("PRAGMA synchronous = OFF")
            self._blank.backup(live)
        self.db.execute("PRAGMA synchronous = OFF")
        self._log.folder = folder
        disk.erase(self.home / "trash")

    def trash(self, path: Path) -> None:
        (trash := self.home / "trash").mkdir(exist_ok=True)
        path.rename(trash / str(len(list(trash.iterdir()))))

    def close(self) -> None:
        self._blank.close()
        super().close()


class Fence:
    """A browser that reaches one site, or none."""

    def __init__(self, browser: Browser) -> None:
        self._browser = browser
        self._tasks: set[str] = set()
        self.site = ""
        self.last_page = ""
        """The path and query of the page in view."""

    def perform(self, order: Order) -> Page:
        wanted = [order.text] if order.action in ("open", "peek", "restore") else []
        if not self.site or any(addresses.site_of(url) != self.site for url in wanted):
            return Page(trouble=Trouble(kind="refused", text="Practice keeps to its own site."))
        self._tasks.add(order.task)
        page = self._browser.perform(order.model_copy(update={"sites": (self.site,)}))
        if page.url and order.action != "peek":
            parts = urlsplit(page.url)
            self.last_page = parts.path + f"?{parts.query}" * bool(parts.query)
        return page

    def close(self) -> None:
        """Close the episode's pages, with their cookies. The browser is its owner's to close."""
        self.site = self.last_page = ""
        while self._tasks:
            self._browser.perform(Order(task=self._tasks.pop(), action="close"))


class PracticeResources(Resources):
    may_download = False

    def __init__(self, store: Store, engine: Engine, browser: Browser | None) -> None:
        super().__init__(store, browser)
        self._given = engine

    def fetch(self, report: Report, cancelled: Callable[[], bool]) -> None:
        return None

    @cached_property
    def delegate(self) -> "Delegate":
        """Its shield reads what is typed into a site."""
        require_folder(DETECTORS[-1])
        return super().delegate

    def engine(self) -> Engine:
        return self._given

    def engine_for(self, step: Step) -> Engine:
        return _Terse(self._given)


class _Terse:
    """Writes no prose, which takes seconds and which no exercise is checked on."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self.name, self.adapter = engine.name, engine.adapter
        self.context, self.parameters = engine.context, engine.parameters

    def count_tokens(self, text: str) -> int:
        return self._engine.count_tokens(text)

    def stream(
        self,
        prompt: Prompt,
        sampling: Sampling,
        grammar: Grammar | None = None,
        cancelled: Callable[[], bool] = never,
    ) -> Generator[str, None, bool]:
        if grammar:
            return (yield from self._engine.stream(prompt, sampling, grammar, cancelled))
        yield "(Unwritten.)"
        return True

    def score(
        self, prompt: Prompt, options: Sequence[str], cancelled: Callable[[], bool] = never
    ) -> list[float]:
        return self._engine.score(prompt, options, cancelled)

    def use_adapter(self, folder: Path | None) -> None:
        self._engine.use_adapter(folder)
        self.adapter = self._engine.adapter
