"""The models that a worker keeps warm. Each is loaded when it is first needed."""

import contextlib
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from sayso.agent.forks.meanings import Meanings
from sayso.agent.forks.policy import Policy
from sayso.agent.reader import Reader
from sayso.agent.step import Step
from sayso.agent.vagueness import Vagueness
from sayso.errors import SaysoError
from sayso.models import catalogue
from sayso.models.downloads import Report
from sayso.models.encoders import Embedder, Extractor, Reranker
from sayso.models.engine import Engine
from sayso.models.first_use import ensure_models
from sayso.models.loading import load_engine
from sayso.store import Store
from sayso.tools.servers.pool import Pool
from sayso.tools.web.protocol import Browser

if TYPE_CHECKING:
    from sayso.agent.delegation import Delegate
    from sayso.agent.harness import Harness


class Resources:
    may_download = True

    def __init__(self, store: Store, browser: Browser | None = None) -> None:
        self.browser = browser
        self._store = store
        self.servers = Pool(store)
        self._loaded: tuple[str, Engine] | None = None

    def fetch(self, report: Report, cancelled: Callable[[], bool]) -> str | None:
        """Download whatever is lacking. Returns what the user should be told about it."""
        return ensure_models(self._store, report, cancelled).notice

    def engine_for(self, step: Step) -> Engine:
        """The user's own server if they chose one, whose traffic the task logs, or the built-in."""
        if server := catalogue.chosen_server(self._store.settings.get()):
            from sayso.remote.own_server import OwnServer

            return OwnServer(self._store, server, step.task, step.record)
        return self.engine()

    def engine(self) -> Engine:
        """The model and adapter that the settings name at this moment."""
        settings = self._store.settings.get()
        name = catalogue.chosen_model(settings)
        if name is None:
            raise SaysoError("There is no model yet. Get one with `sayso models get`.")
        if self._loaded is None or self._loaded[0] != name:
            self._loaded = None  # Two models may not fit in memory at once.
            self._loaded = name, load_engine(name, catalogue.prepared_folder(self._store.home))
        self._loaded[1].use_adapter(self.adapter())
        return self._loaded[1]

    def adapter(self) -> Path | None:
        """The chosen adapter applies only to the built-in model that it was made for."""
        settings, adapters = self._store.settings.get(), self._store.adapters
        if not settings.adapter or catalogue.chosen_server(settings):
            return None
        fits = adapters.get(settings.adapter).base_model == catalogue.chosen_model(settings)
        return adapters.folder(settings.adapter) if fits else None

    @cached_property
    def policy(self) -> Policy:
        return Policy(Meanings(self.embedder), self.adapter)

    @cached_property
    def reader(self) -> Reader:
        return Reader()

    @cached_property
    def vagueness(self) -> Vagueness:
        return Vagueness()

    @cached_property
    def embedder(self) -> Embedder:
        return Embedder()

    @cached_property
    def reranker(self) -> Reranker:
        return Reranker()

    @cached_property
    def extractor(self) -> Extractor:
        return Extractor()

    @cached_property
    def harness(self) -> "Harness":
        from sayso.agent.harness import Harness

        return Harness(self.embedder)

    @cached_property
    def delegate(self) -> "Delegate":
        from sayso.agent.delegation import Delegate

        return Delegate(self._store)

    def warm_up(self) -> None:
        with contextlib.suppress(SaysoError):  # The first task will say what is wrong.
            self.reader.read("hello")
            self.vagueness.read("hello")
            if not catalogue.chosen_server(self._store.settings.get()):
                self.engine()
