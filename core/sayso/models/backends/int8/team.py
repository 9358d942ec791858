"""Threads that work through a list of steps together, each step cut into parts.

Parts are taken from one numbered queue, and a part waits only for the parts of earlier steps. No
thread waits for another to turn up, so a busy or slow core just takes fewer.
"""

import functools
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, NamedTuple

import numpy as np
import torch
from numba import types

from sayso.models.backends.int8.compiling import Array, kernel
from sayso.models.backends.int8.vectors import instruction
from sayso.models.machine import this_machine

_TAKEN, _DONE = 0, 16  # On separate cache lines.
_SPINS = 2000
_lent = ContextVar("threads that torch has lent", default=0)
_yield = types.ExternalFunction(
    "SwitchToThread" if sys.platform == "win32" else "sched_yield", types.int32()
)


class Queue(NamedTuple):
    counters: Array
    starts: Array
    """The number of each step's first part, and lastly of all the parts."""


def size() -> int:
    return _lent.get() or min(torch.get_num_threads(), this_machine().cores)


@contextmanager
def without_torch_threads() -> Iterator[None]:
    """After each operation torch's threads spin for a while, on the cores that the team needs."""
    threads, token = torch.get_num_threads(), _lent.set(size())
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)
        _lent.reset(token)


def run(work: Callable[..., None], parts: Sequence[int] | Array, *arguments: object) -> None:
    """Call `work(queue, thread, *arguments)` on every thread. It loops: `take`, `finish`."""
    queue = Queue(np.zeros(2 * _DONE, np.int64), np.concatenate([[0], np.cumsum(parts)]))
    for thread in range(1, size()):
        _helpers().submit(work, queue, thread, *arguments)
    work(queue, 0, *arguments)


@functools.cache
def _helpers() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(this_machine().cores, "sayso-int8")


@kernel
def take(queue: Queue, step: int) -> tuple[int, int, int]:
    """The next step, part and number of parts, once it can begin. At the end, no parts."""
    ticket, last = _add(queue.counters, _TAKEN, 1), len(queue.starts) - 1
    while step < last and ticket >= queue.starts[step + 1]:
        step += 1
    spins = 0
    while _read(queue.counters, _DONE) < queue.starts[step]:
        spins += 1
        if spins > _SPINS:
            _yield()
    parts = queue.starts[step + 1] - queue.starts[step] if step < last else 0
    return step, ticket - queue.starts[step], parts


@kernel
def finish(queue: Queue) -> None:
    _add(queue.counters, _DONE, 1)


@kernel
def share(count: int, part: int, parts: int) -> tuple[int, int]:
    """Where one part's stretch of `count` things starts and ends."""
    return count * part // parts, count * (part + 1) // parts


@instruction
def _add(_: Any, counters: Any, index: Any, amount: Any) -> Any:
    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        data = context.make_array(counters)(context, builder, values[0]).data
        return builder.atomic_rmw("add", builder.gep(data, [values[1]]), values[2], "seq_cst")

    return types.int64(counters, types.intp, types.int64), generate


@instruction
def _read(_: Any, counters: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        data = context.make_array(counters)(context, builder, values[0]).data
        return builder.load_atomic(builder.gep(data, [values[1]]), "acquire", 8)

    return types.int64(counters, types.intp), generate
