"""One-off work in a process of its own: downloads, exports, training, shielding."""

import json
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sayso.errors import Cancelled, InputError, SaysoError
from sayso.workers.process import ended_message, spawn


@dataclass(frozen=True)
class Progress:
    message: str
    fraction: float | None = None
    data: dict[str, Any] = field(default_factory=dict)
    """Whatever else the job reports as it goes, such as a training step's loss."""


Report = Callable[[Progress], None]


class Job:
    """A handle on work in another process. Only `wait` blocks."""

    def __init__(
        self, name: str, home: Path, arguments: Mapping[str, object], keys: Mapping[str, str] = {}
    ) -> None:
        self.history: list[Progress] = []
        """Every report so far, oldest first."""
        self._outcome: dict[str, Any] = {}
        self._cancelled = False
        self._process = spawn(name, home)
        order = json.dumps({"arguments": arguments, "keys": dict(keys)}, default=str)
        self._reader = threading.Thread(target=self._attend, args=(order,), daemon=True)
        self._reader.start()

    @property
    def done(self) -> bool:
        return not self._reader.is_alive()

    def cancel(self) -> None:
        self._cancelled = True
        self._process.terminate()

    def wait(self, on_progress: Report | None = None) -> dict[str, Any]:
        """The job's result. Raises `SaysoError` if it failed, and `Cancelled` after `cancel`."""
        seen, finished = 0, False
        while not finished:
            self._reader.join(0.05)
            finished = self.done
            fresh = self.history[seen:]
            seen += len(fresh)
            for progress in fresh if on_progress else ():
                on_progress(progress)  # type: ignore[misc]
        match self._outcome:
            case {"result": dict(result)}:
                return result
            case {"error": message, "input": bad_input}:
                raise (InputError if bad_input else SaysoError)(message)
        if self._cancelled:
            raise Cancelled
        raise SaysoError(ended_message(self._process.returncode) + " Try again.")

    def _attend(self, order: str) -> None:
        with self._process as process:
            assert process.stdin
            assert process.stdout
            try:
                print(order, file=process.stdin, flush=True)
            except OSError:
                return
            for line in process.stdout:
                message = json.loads(line)
                if "progress" in message:
                    self.history.append(Progress(**message["progress"]))
                else:
                    self._outcome = message
