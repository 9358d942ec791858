"""Runs practice, and puts what comes of it through the usual trial."""

import gc
import shutil
from contextlib import ExitStack, closing, suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from filelock import Timeout

from sayso.errors import InputError, SaysoError
from sayso.learning.adapters import choosing
from sayso.learning.datasets import scrubber
from sayso.learning.practice.order import Desk, Run
from sayso.learning.rows import Row
from sayso.learning.scrubbing import scrub_row
from sayso.learning.writing import write_records
from sayso.models import catalogue
from sayso.models.downloads import Report as Tell
from sayso.models.downloads import fetch
from sayso.privacy.weights import DETECTORS
from sayso.store import Store
from sayso.store.adapters import Adapter
from sayso.tools.web.protocol import Browser
from sayso.workers import adapters
from sayso.workers.jobs import Report, telling
from sayso.workers.pacing import Pacer, give_way

if TYPE_CHECKING:
    from sayso.learning.practice.coach import Coach
    from sayso.learning.practice.course import Course


def run(
    store: Store,
    report: Report,
    order: dict[str, Any] | None = None,
    browser: Browser | None = None,
) -> dict[str, Any]:
    """With no `order`, the paused run goes on."""
    give_way()
    try:
        with store.lock("training"):
            return _Practice(store, report, browser).run(order)
    except Timeout:
        raise SaysoError(
            "Sayso is training already, or practising. Wait for that run, or pause it."
        ) from None


class _Practice:
    def __init__(self, store: Store, report: Report, browser: Browser | None) -> None:
        self._store, self._report, self._browser = store, report, browser
        self._desk = Desk(store.home)
        self._tell: Tell = telling(report)
        self._pace = Pacer(store, self._tell, when_idle=False)
        self._scrub_for = scrubber(store, self._tell, raw=False)
        self._own_rows = cache(self._read_own_rows)

    def run(self, order: dict[str, Any] | None) -> dict[str, Any]:
        adapters.refuse_a_server(self._store)
        run = self._settled(Run.model_validate(order)) if order else self._desk.run()
        if run is None:
            raise InputError("No practice is paused. `sayso practice` starts a new run.")
        fetch([run.model, *(each.name for each in catalogue.ENCODERS)], self._tell)
        if self._browser:
            with suppress(SaysoError):  # Without the shield, the tasks that type into a site fail.
                fetch(DETECTORS[-1:], self._tell)
        self._tell("Getting ready to practise", None)
        from sayso.learning.practice.course import Course

        folders = list(map(Path, run.folders))
        with closing(Course(self._desk.scratch, folders)) as course:
            if order:
                self._desk.begin(run)
            adapter, report = self._practise(run, course)
        self._desk.clear()
        result = {"adapter": adapter and adapter.id, "report": report, "in_use": False}
        if adapter and run.trial:
            gc.collect()
            result |= adapters.promote(
                self._store, adapters.paced(self._report, self._pace), adapter
            )
        return result

    def _settled(self, run: Run) -> Run:
        """With a teacher, nothing of the user's is in play, their adapter included."""
        model = adapters.fetched_model(self._store, self._tell)
        start = None if run.teacher else choosing.in_use(self._store, model)
        return run.model_copy(
            update={"model": model, "start": start, "adapter": self._store.adapters.new_id()}
        )

    def _practise(self, run: Run, course: "Course") -> tuple[Adapter | None, list[str]]:
        from sayso.learning.practice import checking
        from sayso.learning.practice.coach import Coach, Ground
        from sayso.learning.practice.course import shapes
        from sayso.learning.practice.teacher import Teacher
        from sayso.models.loading import load_engine

        store = self._store
        start = run.start and store.adapters.folder(choosing.intact(store, run.start).id)
        with ExitStack() as stack:
            teacher = run.teacher and stack.enter_context(
                closing(Teacher(store, run.teacher, agreed=run.agreed))
            )
            ground = Ground(
                course=course,
                shapes={} if teacher else shapes(store.log),
                load_engine=lambda: load_engine(run.model, catalogue.prepared_folder(store.home)),
                browser=self._browser,
                start=start or None,
                teach=teacher.choose if teacher else None,
                own_rows=list if teacher else self._own_rows,
                scrub=lambda texts: self._scrub_for("")(texts),
                tell=self._tell,
                pace=self._pace,
                now=self._pace.clock,
            )
            coach = Coach(run, self._desk, ground)
            coach.practise()
            notes = [teacher.ended] if teacher and teacher.ended else []
        if coach.adapter is None:
            nothing = "No attempt gave anything to learn from, so there is no adapter."
            return None, [*checking.account(coach.run), *notes, nothing]
        pairs = coach.check() if run.trial else []
        adapter = Adapter(
            id=run.adapter,
            base_model=run.model,
            method="practice",
            rows=coach.run.tally.rows,
            final_loss=coach.run.final_loss,
            practice=(found := checking.practised(coach.run, pairs, course.kinds, notes)),
        )
        self._enrol(adapter, coach)
        return adapter, list(found.report)

    def _enrol(self, adapter: Adapter, coach: "Coach") -> None:
        from sayso.learning.practice.syllabus import as_rows

        store, run = self._store, coach.run
        assert coach.adapter
        write_records(self._desk.rows, as_rows(coach.rows))
        shutil.copytree(coach.adapter, store.adapters.folder(adapter.id), dirs_exist_ok=True)
        own = () if run.teacher else self._own_rows()
        store.adapters.save(adapter, store.adapters.tasks(run.start) | {row.task for row in own})

    def _read_own_rows(self) -> list[Row]:
        """They pass the shield, as for any training, and are never written down."""
        from sayso.learning.practice.reasons import own_rows

        return [scrub_row(row, self._scrub_for(row.task)) for row in own_rows(self._store.log)]
