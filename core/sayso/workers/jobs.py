"""Work in a process of its own: downloads, exports, training, shielding."""

import contextlib
import json
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import Future, wait
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from sayso.errors import Cancelled, InputError, SaysoError
from sayso.workers.process import ended_message, reap, spawn

if TYPE_CHECKING:
    from sayso.tools.web.protocol import Browser


@dataclass(frozen=True)
class Progress:
    message: str
    fraction: float | None = None
    data: dict[str, Any] = field(default_factory=dict)
    """Whatever else the job reports as it goes, such as a training step's loss."""


Report = Callable[[Progress], None]


def telling(report: Report) -> Callable[[str, float | None], None]:
    """`report`, for the layers that know nothing of jobs."""
    return lambda message, fraction: report(Progress(message, fraction))


class Session:
    """A worker that stays warm, and answers one order at a time."""

    def __init__(
        self, name: str, home: Path, keys: Mapping[str, str] = {}, browser: "Browser | None" = None
    ) -> None:
        """A `browser` is lent to the worker, and closed with it."""
        self._keys = dict(keys)
        self._browser = browser
        self._closed = False
        self._busy = threading.Lock()
        self._process = spawn(name, home)

    def ask(self, report: Report | None = None, /, **arguments: object) -> dict[str, Any]:
        """Block for the result. Raises `SaysoError`, or `Cancelled` if closed meanwhile."""
        with self._busy:
            self._send(arguments=arguments, keys=self._keys, browser=self._browser is not None)
            for line in () if self._closed else self._process.stdout or ():
                match json.loads(line):
                    case {"progress": progress} if report:
                        report(Progress(**progress))
                    case {"browse": order}:
                        from sayso.workers.browsing import answer

                        self._send(page=answer(self._browser, order))
                    case {"result": dict(result)}:
                        return result
                    case {"error": message, "input": bad_input}:
                        raise (InputError if bad_input else SaysoError)(message)
            status = self._process.wait()
        raise Cancelled if self._closed else SaysoError(f"{ended_message(status)} Try again.")

    @property
    def alive(self) -> bool:
        return not self._closed and self._process.poll() is None

    def interrupt(self) -> None:
        """Tell the worker to end, without waiting for it."""
        self._closed = True
        self._process.terminate()

    def close(self) -> None:
        self.interrupt()
        with self._busy:
            reap(self._process)
        if self._browser:
            self._browser.close()

    def _send(self, **message: object) -> None:
        with contextlib.suppress(OSError, ValueError):  # It has ended, which `ask` goes on to say.
            print(json.dumps(message, default=str), file=self._process.stdin, flush=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class Job:
    """A handle on one order, to a worker of its own or to a warm `session`. Only `wait` blocks."""

    def __init__(
        self,
        name: str,
        home: Path,
        arguments: Mapping[str, object],
        keys: Mapping[str, str] = {},
        *,
        session: Session | None = None,
        browser: "Browser | None" = None,
    ) -> None:
        self.history: list[Progress] = []
        """Every report so far, oldest first."""
        self._session = session or Session(name, home, keys, browser)
        self._is_borrowed = session is not None
        self._outcome: Future[dict[str, Any]] = Future()
        threading.Thread(target=self._attend, args=(arguments,), daemon=True).start()

    @property
    def done(self) -> bool:
        return self._outcome.done()

    def cancel(self) -> None:
        self._session.interrupt()

    def wait(self, on_progress: Report | None = None) -> dict[str, Any]:
        """The job's result. Raises `SaysoError` if it failed, and `Cancelled` after `cancel`."""
        seen, finished = 0, False
        while on_progress and not finished:
            finished = bool(wait([self._outcome], timeout=0.05).done)
            for progress in self.history[seen:]:
                seen += 1
                on_progress(progress)
        return self._outcome.result()

    def _attend(self, arguments: Mapping[str, object]) -> None:
        try:
            with contextlib.nullcontext() if self._is_borrowed else self._session:
                result = self._session.ask(self.history.append, **arguments)
        except Exception as error:
            self._outcome.set_exception(error)
        else:
            self._outcome.set_result(result)
