"""Plays an exercise with the real agent, on a scratch copy or a practice site."""

import shutil
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path

from sayso.agent.loop import Agent
from sayso.errors import Cancelled, InputError, SaysoError
from sayso.events import Event, Granted, Paused, Request, StepStarted
from sayso.events.views import HAND_OVER
from sayso.learning.practice import reward
from sayso.learning.practice.confinement import Fence, PracticeResources, ScratchStore
from sayso.learning.practice.course import Course
from sayso.learning.practice.exercises import SITE, Exercise
from sayso.learning.practice.folders import Snapshot, folder_changes, lay_out, snapshot
from sayso.learning.practice.reward import Outcome
from sayso.learning.practice.sites.errands import SHOP
from sayso.learning.practice.sites.layout import site_at
from sayso.learning.practice.sites.server import Portal
from sayso.learning.practice.users import Conversation
from sayso.models.engine import Engine, never
from sayso.tools.web import addresses
from sayso.tools.web.protocol import Browser
from sayso.tools.web.shop import Shop

__all__ = ["Outcome", "Sandbox", "Snapshot", "folder_changes", "snapshot"]

_MOST_PAUSES = 12
_SECONDS_BETWEEN_POLLS = 0.05


class Sandbox:
    """Plays one exercise at a time. The engine and the browser stay their owner's."""

    def __init__(self, course: Course, engine: Engine, browser: Browser | None = None) -> None:
        self._course = course
        self._root = Path(tempfile.mkdtemp(dir=course.scratch))
        self._store = ScratchStore(self._root / "home")
        self._fence = Fence(browser) if browser else None
        self._servers = ExitStack()
        self.resources = PracticeResources(self._store, engine, self._fence)
        self.events: list[Event] = []
        """The log of the latest episode."""

    def play(self, exercise: Exercise, cancelled: Callable[[], bool] = never) -> Outcome:
        """Raises `Cancelled` once `cancelled` is true. That is polled from another thread."""
        play = self._on_site if exercise.is_web else self._in_folder
        outcome = play(exercise, cancelled)
        tools = tuple(event.tool for event in self.events if isinstance(event, StepStarted))
        return outcome.model_copy(update={"tools": tools})

    def close(self) -> None:
        self._servers.close()
        self.resources.servers.close()
        self._store.close()
        shutil.rmtree(self._root, ignore_errors=True)

    def _in_folder(self, exercise: Exercise, cancelled: Callable[[], bool]) -> Outcome:
        if (folder := self._course.folders.get(exercise.place)) is None:
            raise InputError(f"Exercise {exercise.id} is on a folder that this course lacks.")
        root = self._root / folder.place.replace(":", "-") / folder.name
        before = folder.with_props(exercise.props)
        lay_out(root, before, folder.times)
        talk = self._episode(exercise, root, "", cancelled)
        after = snapshot(root) if root.is_dir() else {}
        is_answered = reward.is_answered(exercise, self.events, root)
        rank = reward.rank_in_folder(exercise, before, after) if is_answered else None
        changes = folder_changes(before, after)
        outcome = reward.outcome(rank, talk, has_acted=bool(changes))
        return outcome.model_copy(update={"changes": changes})

    def _on_site(self, exercise: Exercise, cancelled: Callable[[], bool]) -> Outcome:
        if self._fence is None:
            raise SaysoError("There is no browser, so Sayso cannot practise on a site.")
        url, read_ledger = self._serve(exercise)
        self._fence.site = addresses.site_of(url)
        try:
            talk = self._episode(exercise, None, url, cancelled)
            ledger = read_ledger()
            rank = reward.rank_on_site(exercise, ledger, self._fence.last_page)
        finally:
            self._fence.close()
        return reward.outcome(rank, talk, has_acted=bool(ledger))

    def _serve(self, exercise: Exercise) -> tuple[str, Callable[[], dict[str, str]]]:
        """The address of the exercise's site, as at its start, and a way to read its ledger."""
        if exercise.place == SHOP:
            self._shop.orders.clear()
            self._shop.baskets.clear()
            return self._shop.url, self._ordered
        if (site := site_at(exercise.place)) is None:
            raise InputError(f"Exercise {exercise.id} is on a site that this course lacks.")
        self._portal.show(site)
        return self._portal.url, lambda: self._portal.ledger

    def _ordered(self) -> dict[str, str]:
        lines = [line for order in self._shop.orders for line in order.lines.items()]
        return {name: str(sum(n for each, n in lines if each == name)) for name, _ in lines}

    @cached_property
    def _portal(self) -> Portal:
        self._servers.callback((portal := Portal()).close)
        return portal

    @cached_property
    def _shop(self) -> Shop:
        self._servers.callback((shop := Shop()).close)
        return shop

    def _episode(
        self, exercise: Exercise, root: Path | None, url: str, cancelled: Callable[[], bool]
    ) -> Conversation:
        self._store.reset(root)
        log, talk = self._store.log, Conversation(exercise.user, url)
        task = log.create(exercise.kind)
        if root:
            log.append(task, Granted(folder=str(root)))
        log.append(task, Request(text=exercise.request.replace(SITE, url)))
        with self._watched(task, cancelled):
            for _ in range(_MOST_PAUSES):
                log.set_state(task, "running")
                if cancelled():
                    break
                Agent(self._store, self.resources).run(task)
                self.events = log.events(task)
                pause = _pause_in(self.events) if log.task(task).state == "waiting" else None
                if not (answer := pause and talk.answer(pause.decision)):
                    break
                log.append(task, answer)
        if cancelled():
            raise Cancelled
        return talk

    @contextmanager
    def _watched(self, task: str, cancelled: Callable[[], bool]) -> Iterator[None]:
        """Stop the task as a user would, which the agent notices even in mid-generation."""
        over = threading.Event()

        def watch() -> None:
            while not over.wait(_SECONDS_BETWEEN_POLLS):
                if cancelled():
                    self._store.log.set_state(task, "stopped")
                    return self._store.db.close()
            return None

        (watcher := threading.Thread(target=watch, daemon=True)).start()
        try:
            yield
        finally:
            over.set()
            watcher.join()


def _pause_in(events: list[Event]) -> Paused | None:
    """None if the agent only reports that it has failed, which asks nothing of the user."""
    if [event.tool for event in events if isinstance(event, StepStarted)][-1:] == [HAND_OVER]:
        return None
    return [event for event in events if isinstance(event, Paused)][-1]
