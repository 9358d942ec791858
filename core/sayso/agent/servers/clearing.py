"""Gets values cleared to go to a server: the shield, the user's rules, and then the user."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sayso.agent import oversight
from sayso.agent.work import Refused, Work
from sayso.events import APPROVE, DENY, Decision, ModelCall, ToolCall
from sayso.privacy.gate import answered, call_binding, pass_to_server
from sayso.privacy.preferences import Preferences, remember
from sayso.privacy.shielded import Shielded, call_message, for_this_device, shield_call
from sayso.privacy.standins import StandIns
from sayso.rules.actions import Action
from sayso.store.live import Live
from sayso.store.servers import Server, ServerTool
from sayso.tools.servers.results import in_lines
from sayso.tools.wording import listed, quoted

_LONGEST_DESCRIPTION = 400


@dataclass(frozen=True)
class Cleared:
    server: Server
    tool: str
    shielded: Shielded
    decision: str | None
    is_reply: bool

    def let_out(self, work: Work) -> dict[str, Any]:
        """Pass the gate. Returns the values, which may leave once."""
        step = work.step
        sent = pass_to_server(
            step.store,
            step.task,
            self.server,
            self.tool,
            self.shielded,
            self.decision,
            step.record,
            is_reply=self.is_reply,
        )
        return sent.messages[0].tool_calls[0].arguments


def summary_of(server: str, tool: str) -> str:
    return f"Use “{tool}” on {server}"


def cleared(
    work: Work,
    server: Server,
    tool: ServerTool,
    values: dict[str, Any],
    cautions: Sequence[str] = (),
    *,
    is_reply: bool = False,
) -> Cleared:
    """With any caution, the user is asked even about a tool that they have allowed.

    `is_reply` is for values that the user has just typed in answer to the server.
    """
    cautions = (*cautions, *oversight.check(work, _action(server, tool, values)))
    shielded = _shielded(work, server, ToolCall(id="", name=tool.name, arguments=values))
    is_allowed = is_reply or (tool.leave == "allow" and not work.request.lead)
    # Once the user has marked what is to be hidden, they get to see the result.
    was_marked = any(answer.marks for _, answer in answered(work.step.events()))
    if is_allowed and not (cautions or shielded.released or shielded.hidden or was_marked):
        return Cleared(server, tool.name, shielded, None, is_reply)
    decision = _card(server, tool, shielded, cautions, is_reply)
    while (answer := work.step.decide(decision)).marks:
        pass  # They changed nothing, and are no approval.
    if not answer.approved:
        raise Refused("Nothing was sent")
    if not is_reply and (answer.always or tool.was is not None):
        work.step.store.servers.set_leave(server.name, tool, "allow" if answer.always else "ask")
    return Cleared(server, tool.name, shielded, answer.decision, is_reply)


def _action(server: Server, tool: ServerTool, values: dict[str, Any]) -> Action:
    return Action(
        tool=tool.name,
        does=("call",),
        summary=summary_of(server.name, tool.name),
        destination=server.name,
        site=server.url or "",
        text=json.dumps(values, ensure_ascii=False),
        leaves=not server.on_device,
    )


def _shielded(work: Work, server: Server, call: ToolCall) -> Shielded:
    if server.on_device:
        return for_this_device([call_message(call)], ())
    step, store = work.step, work.step.store
    step.show(Live("Looking for personal details"))
    events = store.log.events(step.task)
    marks = {mark.text: mark for _, answer in answered(events) for mark in answer.marks}
    disclosures = answered(step.events())
    if disclosures and not store.log.task(step.task).private:
        for mark in disclosures[-1][1].marks:
            if mark.remember and mark.text.strip():
                remember(store, mark.text, mark.hide)
    # What was hidden from a model that leads is known to be personal, even out of its sentence.
    calls = (event for event in events if isinstance(event, ModelCall))
    known = StandIns({label: value for each in calls for label, value in each.stand_ins.items()})
    preferences = Preferences.of(store.settings.get(), [m for m in marks.values() if m.hide])
    shield = work.resources.delegate.shield
    return shield_call(shield, call, work.words, preferences, known, step.cancelled)


def _card(
    server: Server, tool: ServerTool, shielded: Shielded, cautions: Sequence[str], is_reply: bool
) -> Decision:
    values = shielded.messages[0].tool_calls[0].arguments
    warnings = list(cautions)
    if tool.was is not None and not is_reply:
        same = tool.was == tool.description
        news = "its parameters" if same else f"its description. It was: {_excerpt(tool.was)}"
        warnings.append(f"{server.name} has changed this tool since you last saw it: {news}.")
    if shielded.released:
        details = listed([quoted(each) for each in shielded.released])
        warnings.append(f"These personal details would leave as they are: {details}.")
    where = (
        "You marked it as on this device."
        if server.on_device
        else f"The values go to {server.address}, and may leave this device."
    )
    says = f"{server.name} says: {_excerpt(tool.description)}. " if tool.description else ""
    may_offer = tool.leave == "ask" and not is_reply
    return Decision(
        kind="disclosure" if shielded.released or shielded.hidden else "approval",
        prompt=f"Send your answer to {server.name}?"
        if is_reply
        else f"{summary_of(server.name, tool.name)}?",
        why=f"{says}{where} Sayso cannot undo what a server does.",
        options=(APPROVE, DENY),
        preview=in_lines(values) or "No values are sent.",
        warnings=tuple(warnings),
        destination=server.name,
        passages=shielded.passages if shielded.released or shielded.hidden else (),
        offer=f"From now on, use “{tool.name}” without asking" if may_offer else "",
        binds=call_binding(server, tool.name, shielded),
    )


def _excerpt(description: str) -> str:
    return quoted(description.rstrip(". \n"), _LONGEST_DESCRIPTION)
