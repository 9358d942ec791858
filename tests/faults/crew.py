"""The task worker's own scheduling, in this process and with a scripted model."""

import time

from sayso.workers.tasks import Crew
from tests.fakes import ScriptedResources


class CrewRunner(Crew):
    def __init__(self, engine, store, browser):
        self.resources = ScriptedResources(store, engine)
        self.resources.browser = browser
        super().__init__(store, lambda: self.resources)

    def close(self):
        for task in self._store.log.tasks():
            if task.state == "running":
                self._store.log.set_state(task.id, "stopped")
        super().close()


def until(condition):
    deadline = time.monotonic() + 120
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return value
