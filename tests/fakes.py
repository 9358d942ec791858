"""A scripted language model, and a runner that works in this process.

The reader, the embedder and the reranker stay real: they are small.
"""

import threading
from concurrent.futures import ThreadPoolExecutor
from functools import cache, cached_property

from sayso.agent.delegation import Delegate
from sayso.agent.loop import Agent
from sayso.agent.reader import Reader
from sayso.agent.resources import Resources
from sayso.agent.vagueness import Vagueness
from sayso.app import Sayso
from sayso.errors import Cancelled
from sayso.models import catalogue
from sayso.models.downloads import fetch
from sayso.models.encoders import Embedder, Extractor, Reranker
from sayso.models.engine import never
from tests.privacy.shields import real_shield


class Stall:
    """A reply that says a few words, and then waits to be cancelled."""

    def __init__(self):
        self.reached = threading.Event()


class ScriptedEngine:
    """Gives its replies in order. A reply may be text, a `Stall` or an exception."""

    name = "scripted"
    adapter = None
    context = 4096
    parameters = 0

    def __init__(self, *replies):
        self.replies = list(replies)
        self.prompts = []

    def count_tokens(self, text):
        return len(text.split())

    def stream(self, prompt, sampling, grammar=None, cancelled=never):
        self.prompts.append(prompt)
        reply = self.replies.pop(0)
        if isinstance(reply, Exception):
            raise reply
        if isinstance(reply, Stall):
            yield "Once upon"
            reply.reached.set()
            while not cancelled():
                threading.Event().wait(0.01)
            raise Cancelled
        yield from reply.splitlines(keepends=True)
        return True

    def score(self, prompt, options, cancelled=never):
        self.prompts.append(prompt)
        best = self.replies.pop(0)
        return [0.0 if option == best else -20.0 for option in options]

    def use_adapter(self, folder):
        self.adapter = folder


@cache
def small_models():
    fetch([each.name for each in catalogue.ENCODERS], lambda *_: None)
    return Reader(), Embedder(), Reranker(), Vagueness()


@cache
def shared_extractor():
    fetch([catalogue.EXTRACTOR], lambda *_: None)
    return Extractor()


class ScriptedResources(Resources):
    def __init__(self, store, engine):
        super().__init__(store)
        self._engine = engine
        self.reader, self.embedder, self.reranker, self.vagueness = small_models()

    @cached_property
    def delegate(self):
        return Delegate(self._store, real_shield(self._store))

    @property
    def extractor(self):
        return shared_extractor()

    def fetch(self, report, cancelled):
        return None

    def engine(self):
        return self._engine


class ThreadRunner:
    def __init__(self, store, engine, browser=None):
        self._store = store
        self.resources = ScriptedResources(store, engine)
        self.resources.browser = browser
        self._pool = ThreadPoolExecutor(1)
        self._runs = []

    def run(self, task):
        self._runs.append(self._pool.submit(self._work, task))

    def warm_up(self):
        pass

    def close(self):
        for task in self._store.log.tasks():
            if task.state == "running":
                self._store.log.set_state(task.id, "stopped")
        self._pool.shutdown()
        self.resources.servers.close()
        for run in self._runs:
            run.result()

    def _work(self, task):
        with self._store.lock(task).acquire(timeout=10):
            Agent(self._store, self.resources).run(task)
        self._store.close()


def scripted_sayso(home, engine, browser=None):
    return Sayso(
        home, browser=browser, _runner=lambda store, _: ThreadRunner(store, engine, browser)
    )
