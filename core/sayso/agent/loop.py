"""The loop: read the log, make the one move that it calls for, and write that down."""

from sayso.agent import planner
from sayso.agent.changes import recover
from sayso.agent.choices import NothingFits
from sayso.agent.locating import NotFound
from sayso.agent.overseen import carry_out
from sayso.agent.pauses import confirm
from sayso.agent.plans.revising import can_go_on, revised
from sayso.agent.progress import Progress, progress_of
from sayso.agent.proof import conclude
from sayso.agent.resources import Resources
from sayso.agent.step import Step, Waiting
from sayso.agent.toolbox import CHANGING, DELEGABLE, TOOLS
from sayso.agent.wording import escaped
from sayso.agent.work import Refused, Result, Work, miss, workspace_of
from sayso.errors import Cancelled, InputError, SaysoError, log_fault, unexpected
from sayso.events import (
    BaseEvent,
    Event,
    Intent,
    Notice,
    Planned,
    Reply,
    Request,
    StateChanged,
    StepFinished,
    StepStarted,
    UndoRequest,
)
from sayso.store import Store
from sayso.store.live import Live
from sayso.turns import give_way

STEPS_BEFORE_ASKING = 40


class Agent:
    def __init__(self, store: Store, resources: Resources) -> None:
        self._store = store
        self._resources = resources

    def run(self, task: str) -> None:
        """Work until the task is done, waits, fails or is stopped. The caller holds its lock."""
        log = self._store.log
        while True:
            give_way()
            events = log.events(task)
            states = [event for event in events if isinstance(event, StateChanged)]
            if not states or states[-1].state != "running":
                self._store.live.clear(task)
                return
            now = progress_of(events)
            step = self._step(
                task, since=(now.open_step or now.cue or events[-1]).id, epoch=states[-1].id
            )
            try:
                written = self._outcome(step, events, now)
                with self._store.db.transaction():
                    for event in written:
                        step.record(event)
                    self._store.live.clear(task)
            except Cancelled:
                continue

    def _step(self, task: str, since: int, epoch: int) -> Step:
        """Every command from the user changes the state, and so cancels the move under way."""
        step: Step = Step(
            self._store,
            task,
            since,
            engine=lambda: self._resources.engine_for(step),
            cancelled=lambda: self._store.log.latest_id(task, StateChanged) != epoch,
        )
        return step

    def _outcome(self, step: Step, events: list[Event], now: Progress) -> list[BaseEvent]:
        try:
            return self._move(step, events, now)
        except Cancelled:
            raise
        except Waiting as waiting:
            return [waiting.pause, StateChanged(state="waiting")]
        except SaysoError as error:
            notice = Notice(text=str(error), level="error", bad_input=isinstance(error, InputError))
        except Exception as error:
            log_fault(error)
            notice = Notice(text=unexpected(error), level="error")
        return [notice, StateChanged(state="failed")]

    def _move(self, step: Step, events: list[Event], now: Progress) -> list[BaseEvent]:
        if now.open_step:
            return self._carry_out(step, events, now, now.open_step)
        if now.cue:
            if not isinstance(now.cue, UndoRequest):
                self._fetch_models(step)
            steps = planner.plan(self._resources, step, now, workspace_of(step, events))
            return [Planned(steps=steps)]
        if now.ahead:
            next_step = now.ahead[0]
            if next_step.tool == "reread":  # The user has put this step in their own words.
                asked = Progress(cue=Request(text=next_step.request))
                steps = planner.plan(self._resources, step, asked, workspace_of(step, events))
                return [Planned(steps=(*steps, *now.ahead[1:]))]
            title = TOOLS[next_step.tool].title
            return [StepStarted(title=title, **next_step.model_dump(exclude={"confidence"}))]
        return conclude(Work(step, self._resources, events, "check", "", {}))

    def _carry_out(
        self, step: Step, events: list[Event], now: Progress, started: StepStarted
    ) -> list[BaseEvent]:
        history = [event for event in events if event.id < started.id]
        work = Work(
            step, self._resources, history, started.tool, started.request, started.arguments
        )
        try:
            if any(isinstance(event, Intent) for event in step.events()):
                result = recover(work)  # Cut off in mid-effect: never act twice.
            elif now.cue:
                result = Result("Set aside for your new message", outcome="abandoned")
            else:
                if now.steps_this_turn % STEPS_BEFORE_ASKING == 1 and now.steps_this_turn > 1:
                    confirm(work, f"That was {STEPS_BEFORE_ASKING} steps. Shall I go on?")
                if started.tool != "undo":
                    self._fetch_models(step)
                step.show(Live(started.title))
                result = carry_out(work, TOOLS[started.tool].run)
        except (NotFound, NothingFits) as missing:
            result = miss(escaped(str(missing)))
        except Refused as refusal:
            result = Result(refusal.summary, outcome="denied")
        except SaysoError as error:
            has_acted = any(isinstance(event, Intent) for event in step.events())
            if has_acted or not can_go_on(error, started, now.ahead, CHANGING):
                raise
            result = miss(escaped(str(error)))
        return _events_for(result, started, now)

    def _fetch_models(self, step: Step) -> None:
        def report(message: str, fraction: float | None) -> None:
            step.show(Live(message, fraction=fraction))

        if notice := self._resources.fetch(report, step.cancelled):
            step.record(Notice(text=notice))


def _events_for(result: Result, started: StepStarted, now: Progress) -> list[BaseEvent]:
    written: list[BaseEvent] = [
        StepFinished(
            step=started.id,
            summary=result.summary,
            detail=result.detail,
            result=result.outcome,
            files=tuple(map(str, result.files)),
            value=result.value,
        )
    ]
    if result.reply:
        call = result.call
        written.append(
            Reply(
                text=result.reply,
                call=call.id if call else None,
                model=call.model if call else None,
                remote=call.remote if call else None,
                alternative_to=result.alternative_to,
                citations=result.citations,
                delegable=started.tool in DELEGABLE,
                decided=result.decided,
            )
        )
    written.extend(Notice(text=note) for note in result.notes)
    if result.then:
        written.append(Planned(steps=(*result.then, *now.ahead)))
    elif result.outcome == "failed":
        written.extend(revised(started, now.ahead, CHANGING))
    return written
