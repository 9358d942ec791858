"""Asks a remote model for help: shield, disclosure, gate, and the reply restored."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from sayso.agent.delegation_finish import finish_on_device, release_to_network
from sayso.agent.step import Step, call_key
from sayso.errors import SaysoError
from sayso.events import Answer, Event, Mark, Message, ModelCall, Paused, Sent
from sayso.models.catalogue import EMBEDDER
from sayso.models.downloads import Report, local_folder
from sayso.models.engine import never
from sayso.privacy.checks import cautions_about, warnings_about
from sayso.privacy.destinations import remote_named, set_reviewed
from sayso.privacy.gate import answered, binding, disclosure, needs_review
from sayso.privacy.limits import check_length
from sayso.privacy.preferences import Preferences, remember
from sayso.privacy.restoring import restore, restore_call, restore_stream
from sayso.privacy.shielded import Shielded, Tool, for_this_device, request_of, shield_conversation
from sayso.privacy.standins import StandIns
from sayso.privacy.weights import DETECTORS
from sayso.remote.provider import Provider
from sayso.rules.actions import Action
from sayso.store import Store
from sayso.store.live import Live
from sayso.store.settings import Remote
from sayso.turns import aside

if TYPE_CHECKING:
    from sayso.privacy.shield import Shield


class Delegate:
    """Keeps the shield warm. All else that it knows comes from the task's own events."""

    def __init__(self, store: Store, shield: "Shield | None" = None) -> None:
        self._store = store
        self._shield = shield

    @property
    def shield(self) -> "Shield":
        """Loaded on first use, and its models fetched if they are lacking."""
        return self._loaded(lambda *_: None)

    def warm_up(self) -> None:
        """Load the shield if its models are on disk."""
        if all(map(local_folder, (DETECTORS[-1], EMBEDDER))):
            self._loaded(lambda *_: None)

    def ask(
        self, step: Step, remote: str, job: str, messages: Sequence[Message], *, activity: str
    ) -> ModelCall | Answer:
        """The reply with real values, or the user's answer if they would not have it sent."""
        result = self._call(step, remote, job, messages, (), activity)
        if isinstance(result, ModelCall):
            result = release_to_network(step, result)
        return finish_on_device(step, result) if isinstance(result, ModelCall) else result

    def lead(
        self,
        step: Step,
        remote: str,
        messages: Sequence[Message],
        tools: Sequence[Tool],
        *,
        activity: str = "Working",
    ) -> ModelCall | Answer:
        """The next turn of a model that may call tools, with real values in their arguments.

        A tool with `"network": True` sends its arguments on, so real values in them are disclosed.
        """
        result = self._call(step, remote, "lead", messages, tools, activity)
        return release_to_network(step, result) if isinstance(result, ModelCall) else result

    def _call(
        self,
        step: Step,
        name: str,
        job: str,
        messages: Sequence[Message],
        tools: Sequence[Tool],
        activity: str,
    ) -> ModelCall | Answer:
        key = call_key(job, name, tuple(messages), tuple(tools))
        if recorded := step.recall(key):
            return recorded
        remote = remote_named(self._store, name)
        check_length(sum(len(message.content) for message in messages))
        if remote.on_device:
            shielded, answer = for_this_device(messages, tools), None
        else:
            shielded, answer = self._reviewed(step, remote, messages, tools)
        if answer and not answer.approved:
            return answer
        decision, stand_ins = answer.decision if answer else None, shielded.stand_ins or StandIns()
        pieces = Provider(self._store, remote).send(
            step.task, shielded, decision, step.record, step.cancelled
        )
        with aside():
            restored = restore_stream(pieces, stand_ins)
            _, (reply, finish) = step.relay(restored, activity, remote.model)
        if not reply.strip() and not finish.tool_calls:
            raise SaysoError(f"{name} sent an empty reply. Try again, or choose another model.")
        online = {tool["name"] for tool in tools if tool.get("network")}
        return step.record(
            ModelCall(
                job=job,
                prompt=tuple(messages),
                output=restore(reply, stand_ins),
                model=remote.model,
                remote=name,
                key=key,
                complete=finish.complete,
                warnings=warnings_about(reply, shielded.passages, stand_ins)
                if shielded.passages
                else (),
                tokens_in=finish.tokens_in,
                tokens_out=finish.tokens_out,
                tool_calls=tuple(
                    call if call.name in online else restore_call(call, stand_ins)
                    for call in finish.tool_calls
                ),
                stand_ins=stand_ins.values,
                withheld=tuple(
                    passage.original[detail.start : detail.end]
                    for passage in shielded.passages
                    for detail in passage.details
                    if detail.action == "withhold"
                ),
            )
        )

    def _reviewed(
        self, step: Step, remote: Remote, messages: Sequence[Message], tools: Sequence[Tool]
    ) -> tuple[Shielded, Answer | None]:
        """What would leave, and the user's answer to it if one is needed."""
        shield = self._loaded(
            lambda line, done: step.show(Live(line, fraction=done)), step.cancelled
        )
        events = self._store.log.events(step.task)
        step.show(Live("Hiding personal details"))
        history = answered(events)
        newest = max((e.id for e in events if isinstance(e, Paused | Sent | ModelCall)), default=0)
        fresh = history[-1] if history and history[-1][1].id > newest else None
        if fresh and fresh[1].marks and not self._store.log.task(step.task).private:
            texts = [passage.original for passage in fresh[0].passages]
            self._learn(shield, texts, request_of(messages), fresh[1].marks)
        preferences = Preferences.of(self._store.settings.get(), _marks(events, remote))
        shielded = shield_conversation(
            shield, messages, tools, preferences, _stand_ins(events), step.cancelled
        )
        # What the user has refused stays refused, even if reviews have since been stopped.
        refused = any(a.preview == shielded.preview and not said.approved for a, said in history)
        ruled = step.oversee(_sending(remote, shielded))
        if not (ruled or fresh or refused or needs_review(remote, events)):
            return shielded, None
        decision = disclosure(
            remote, shielded, (*ruled, *cautions_about(remote, shielded.passages))
        )
        while (answer := step.decide(decision)).marks:
            pass  # They changed nothing, and are no approval.
        if answer.approved and answer.stop_reviewing == "provider":
            set_reviewed(self._store, remote.name, False)
        return shielded, answer

    def _learn(
        self, shield: "Shield", texts: Sequence[str], request: str, marks: Sequence[Mark]
    ) -> None:
        shield.learn(texts, request, marks)
        for mark in marks:
            if mark.remember and mark.text.strip():
                remember(self._store, mark.text, mark.hide)

    def _loaded(self, report: Report, cancelled: Callable[[], bool] = never) -> "Shield":
        if self._shield is None:
            report("Loading the shield", None)
            from sayso.privacy.shield import Shield

            self._shield = Shield.load(self._store, report, cancelled)
        return self._shield


def _sending(remote: Remote, shielded: Shielded) -> Action:
    """Rules see what would really leave: a detail that has a stand-in does not."""
    said = (each for each in shielded.messages if each.role != "system")
    details = (each for passage in shielded.passages for each in passage.details)
    return Action(
        "remote",
        ("send",),
        f"Send this task's text to {remote.name}",
        site=remote.url,
        destination=remote.name,
        text="\n".join(
            f"{each.content} {[c.arguments for c in each.tool_calls] or ''}" for each in said
        ),
        leaves=True,
        details=frozenset(each.kind for each in details if each.action == "send"),
        to_model=True,
    )


def _marks(events: Sequence[Event], remote: Remote) -> list[Mark]:
    """What the user hid holds for the whole task. What they let go holds for one destination."""
    return [
        mark
        for asked, answer in answered(events)
        for mark in answer.marks
        if mark.hide or asked.binds == binding(remote)
    ]


def _stand_ins(events: Sequence[Event]) -> StandIns:
    calls = [event for event in events if isinstance(event, ModelCall)]
    return StandIns({label: value for call in calls for label, value in call.stand_ins.items()})
