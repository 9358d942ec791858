"""`python -m sayso.workers NAME` runs one worker.

A job is the module `sayso.workers.NAME`, with a function
`run(store: Store, report: Report, **arguments) -> dict` whose arguments and result are JSON.
"""

import dataclasses
import importlib
import json
import os
import signal
import sys
import threading
import traceback

from sayso.errors import InputError, SaysoError
from sayso.store import Store


def main(name: str) -> None:
    # Keep the pipe to ourselves: what a library prints goes to standard error.
    pipe = os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(2, 1)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # Let `finally` blocks tidy up.
    if name == "tasks":
        importlib.import_module("sayso.workers.tasks").serve(Store(), sys.stdin)
        return

    def send(**message: object) -> None:
        print(json.dumps(message, default=str), file=pipe, flush=True)

    order = json.loads(sys.stdin.readline())
    threading.Thread(target=_end_with_parent, daemon=True).start()
    try:
        store = Store()
        store.keys.in_memory.update(order["keys"])
        result = importlib.import_module(f"sayso.workers.{name}").run(
            store,
            lambda progress: send(progress=dataclasses.asdict(progress)),
            **order["arguments"],
        )
        send(result=result)
    except SaysoError as error:
        send(error=str(error), input=isinstance(error, InputError))
    except Exception as error:
        traceback.print_exc()
        send(error=f"Sayso hit a fault of its own ({type(error).__name__}: {error}).", input=False)


def _end_with_parent() -> None:
    while os.read(0, 4096):
        pass
    os.kill(os.getpid(), signal.SIGTERM)


if __name__ == "__main__":
    main(sys.argv[1])
