"""What the agent would do first, without doing it."""

import re
import threading

from sayso.errors import InputError
from sayso.store import Store
from sayso.workers.jobs import Job, Session


class Steps:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._lock = threading.Lock()
        self._session: Session | None = None

    def first(self, request: str, tools: list[dict[str, object]] | None = None) -> Job:
        """The first step for a request, with `tools` in place of the built-in ones if given.

        The result has `kind`, `confidence` and `calibrated`, and `tool` and `arguments`, or `text`.
        Nothing is run or stored. The models stay loaded until `close`.
        """
        if not request.strip():
            raise InputError("The request is empty. Say what you would like done.")
        order = {"request": re.sub(r"[\ud800-\udfff]", "\ufffd", request), "tools": tools}
        with self._lock:
            if self._session is None or not self._session.alive:
                self._end_session()
                self._session = Session("step", self._store.home)
            return Job("step", self._store.home, order, session=self._session)

    def close(self) -> None:
        with self._lock:
            self._end_session()

    def _end_session(self) -> None:
        if self._session:
            self._session.close()
        self._session = None
