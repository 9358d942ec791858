"""Starts a worker, and says why one ended."""

import contextlib
import logging
import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

from sayso.errors import log_fault, logs_everything

_SECONDS_TO_END = 3
_QUIET_AND_PRIVATE = {
    "DO_NOT_TRACK": "1",
    "HF_HUB_DISABLE_PROGRESS_BARS": "1",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "ORT_DISABLE_TELEMETRY": "1",
    "PRESIDIO_DEVICE": "cpu",
    "TOKENIZERS_PARALLELISM": "false",
    "TRANSFORMERS_VERBOSITY": "error",
}


def spawn(name: str, home: Path) -> subprocess.Popen[str]:
    """Start the worker `name`. It speaks JSON lines, and ends when its standard input closes."""
    return subprocess.Popen(
        # -P: a file in the user's current folder must never be imported in place of a library.
        [sys.executable, "-P", "-m", "sayso.workers", name],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=None if os.environ.get("SAYSO_DEBUG") else subprocess.DEVNULL,
        env=os.environ | _QUIET_AND_PRIVATE | {"SAYSO_HOME": str(home)},
        encoding="utf-8",
        start_new_session=True,  # Ctrl+C is for the front end, which stops the task in good order.
    )


def keep_logs_impersonal() -> None:
    """In a worker: let only `log_fault` reach standard error. Libraries may quote a prompt."""
    sys.excepthook = lambda _, error, __: log_fault(error)
    threading.excepthook = lambda raised: log_fault(raised.exc_value or raised.exc_type())
    if logs_everything():
        return
    logger = logging.getLogger("sayso")
    logger.addHandler(logging.StreamHandler(os.fdopen(os.dup(2), "w", encoding="utf-8")))
    logger.propagate = False
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)


def reap(process: subprocess.Popen[str]) -> None:
    """Wait briefly for a worker that was told to end, kill it if need be, and close its pipes."""
    try:
        process.wait(_SECONDS_TO_END)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()
    for pipe in filter(None, (process.stdin, process.stdout)):
        with contextlib.suppress(OSError):
            pipe.close()


def ended_message(status: int | None) -> str:
    if sys.platform != "win32" and status == -signal.SIGKILL:
        return "Sayso's worker was killed, perhaps because memory ran out."
    return f"Sayso's worker ended unexpectedly (status {status})."
