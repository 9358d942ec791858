"""Practice: Sayso trains itself on scratch copies and demo sites."""

import secrets
from collections.abc import Sequence
from typing import TYPE_CHECKING

from filelock import Timeout

from sayso.app.tasks import PathLike, existing_folder
from sayso.errors import InputError, SaysoError
from sayso.learning.practice.order import Desk, Method, Run, check_minutes
from sayso.privacy.destinations import remote_named
from sayso.privacy.teaching import terms
from sayso.store import Store
from sayso.workers.jobs import Job

if TYPE_CHECKING:
    from sayso.tools.web.protocol import Browser


class Practice:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._desk = Desk(store.home)

    def start(
        self,
        minutes: float = 30,
        *,
        folders: Sequence[PathLike] = (),
        browser: "Browser | None" = None,
        teacher: str | None = None,
        trial: bool = True,
        _method: Method | None = None,
    ) -> Job:
        """Practise on the sample and on copies of `folders`, in place of any paused run.

        Sites need a `browser` that nothing else uses, which the job closes. `teacher` names a
        provider to which the user has agreed to send the sample tasks. Cancelling the job pauses
        it. The result has `adapter` (None if nothing was learnt), `in_use`, `report` (sentences)
        and, after a trial, what `evaluate` gives.
        """
        check_minutes(minutes)
        agreed = "" if teacher is None else terms(remote_named(self._store, teacher))
        if teacher and folders:
            raise InputError("A teacher sees only the samples. Leave out the folders, or it.")
        run = Run(
            minutes=minutes,
            folders=tuple(dict.fromkeys(str(existing_folder(each)) for each in folders)),
            teacher=teacher,
            agreed=agreed,
            trial=trial,
            method=_method or Method(),
            seed=secrets.randbits(32),
        )
        return self._job(run.model_dump(), browser)

    def paused(self) -> float | None:
        """The minutes that are left of a run that was paused or cut off."""
        run = self._desk.run()
        return None if run is None or self._store.is_locked("training") else run.minutes_left

    def resume(self, *, browser: "Browser | None" = None) -> Job:
        if self._desk.run() is None:
            raise InputError("No practice is paused. `sayso practice` starts a new run.")
        return self._job(None, browser)

    def discard(self) -> None:
        """Give up the paused run."""
        try:
            with self._store.lock("training"):
                self._desk.clear()
        except Timeout:
            raise SaysoError("Sayso is training or practising now. Pause that first.") from None

    def _job(self, order: dict[str, object] | None, browser: "Browser | None") -> Job:
        store = self._store
        return Job("practice", store.home, {"order": order}, store.keys.in_memory, browser=browser)
