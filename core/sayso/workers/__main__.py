"""`python -m sayso.workers NAME` runs one worker, which takes orders until its input closes.

A worker is the module `sayso.workers.NAME`. Each order goes to its function
`run(store: Store, report: Report, **arguments) -> dict`, whose arguments and result are JSON.
The worker `tasks` is the exception: it answers through the log, and gives orders to the browser.
"""

import dataclasses
import importlib
import json
import os
import signal
import sys
import threading
from collections.abc import Iterator
from queue import SimpleQueue
from typing import Any, TextIO

from sayso.errors import InputError, SaysoError, log_fault, unexpected
from sayso.store import Store
from sayso.workers.process import keep_logs_impersonal


def main(name: str) -> None:
    # Keep the pipe to ourselves: what a library prints goes to standard error.
    pipe = os.fdopen(os.dup(1), "w", encoding="utf-8")
    keep_logs_impersonal()
    os.dup2(2, 1)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # Let `finally` blocks tidy up.
    try:
        if name == "tasks":
            importlib.import_module("sayso.workers.tasks").serve(Store(), _orders(), pipe)
        else:
            _serve(name, pipe)
    except SystemExit:
        os._exit(1)  # Unloading torch takes a second, and a front end is waiting.


def _serve(name: str, pipe: TextIO) -> None:
    def send(**message: object) -> None:
        print(json.dumps(message, default=str), file=pipe, flush=True)

    store, orders = None, _orders()
    for order in orders:
        try:
            store = store or Store()
            store.keys.in_memory.update(order["keys"])
            run = importlib.import_module(f"sayso.workers.{name}").run
            if order.get("browser"):
                from sayso.workers.browsing import Borrowed

                order["arguments"]["browser"] = Borrowed(send, orders)
            send(
                result=run(
                    store, lambda p: send(progress=dataclasses.asdict(p)), **order["arguments"]
                )
            )
        except SaysoError as error:
            send(error=str(error), input=isinstance(error, InputError))
        except Exception as error:
            log_fault(error)
            send(error=unexpected(error), input=False)


def _orders() -> Iterator[dict[str, Any]]:
    """Orders from the front end. When it is gone, this process ends, even in mid-work."""
    lines: SimpleQueue[bytes] = SimpleQueue()

    def listen() -> None:
        with open(0, "rb", closefd=False) as source:
            for line in source:
                lines.put(line)
        os.kill(os.getpid(), signal.SIGTERM)

    threading.Thread(target=listen, daemon=True).start()
    while True:
        yield json.loads(lines.get())


if __name__ == "__main__":
    main(sys.argv[1])
