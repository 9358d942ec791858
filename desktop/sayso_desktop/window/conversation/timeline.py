"""Turns a task's events into the entries of its conversation. There is no Qt here."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath
from typing import Literal

from sayso.events import (
    DECIDE,
    DENY,
    MORE,
    SKIP,
    Answer,
    Browsed,
    Decision,
    Event,
    Feedback,
    Granted,
    Intent,
    Notice,
    Outcome,
    Paused,
    Recalled,
    Reply,
    Request,
    Sent,
    State,
    StateChanged,
    StepFinished,
    StepStarted,
)
from sayso.events.proof import Verdict
from sayso_desktop.window import wording

Tone = Literal["muted", "accent", "attention", "danger"]


@dataclass(frozen=True)
class Folded:
    """One line, with more under it: a step, a send, or a decision that is over."""

    glyph: str
    title: str
    summary: str = ""
    detail: str = ""
    detail_format: str = "text"
    tone: Tone = "muted"
    state: str = ""
    """In words, what only the glyph would say."""


@dataclass(frozen=True)
class Effect:
    summary: str
    problem: str = ""
    undone: bool = False
    can_undo: bool = False


@dataclass(frozen=True)
class Version:
    reply: Reply
    text: str
    thumb: str = "clear"
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Said:
    """A reply, with every other version of it."""

    versions: tuple[Version, ...]
    picked: int | None = None
    """The id of the reply that the user picked or edited since the newest was written."""
    effect: Effect | None = None
    """The change to files that this reply reports."""
    last: bool = False
    """Whether it is the task's latest reply."""

    @property
    def standing(self) -> int:
        """The place of the version that was picked, or else of the newest."""
        ids = [version.reply.id for version in self.versions]
        return ids.index(self.picked or ids[-1])


Entry = Request | Folded | Effect | Said | Decision | Notice

_ONLY_TALK = ("review", "drop", "about", "remember", "list_memories")
"""Steps that do nothing but reply."""
_WAYS_OUT = {
    DECIDE.id: "You left it to Sayso",
    SKIP.id: "You skipped",
    MORE.id: "You asked for others",
}
_VERDICTS: dict[str, tuple[str, Tone]] = {
    "verified": ("shield-check", "accent"),
    "failed": ("x-circle", "danger"),
    "unchecked": ("question", "attention"),
}
_STEP_ENDS: dict[str, tuple[str, Tone, str]] = {
    "ok": ("check", "muted", "Done"),
    "denied": ("prohibit", "muted", "Denied"),
    "failed": ("warning-circle", "danger", "Failed"),
    "abandoned": ("minus-circle", "muted", "Left unfinished"),
}


def state_of(events: Sequence[Event]) -> State:
    return next((e.state for e in reversed(events) if isinstance(e, StateChanged)), "running")


def waiting_decision(events: Sequence[Event]) -> Decision | None:
    if state_of(events) != "waiting":
        return None
    last = next((e for e in reversed(events) if isinstance(e, Paused | Answer)), None)
    return last.decision if isinstance(last, Paused) else None


def timeline(events: Sequence[Event]) -> dict[int, Entry]:
    """The entries in order, each under the id of the event that began it."""
    entries: dict[int, Entry] = {}
    answers = {e.decision: e for e in events if isinstance(e, Answer)}
    outcomes = {e.intent: e for e in events if isinstance(e, Outcome)}
    waiting = waiting_decision(events)
    first_of: dict[int, int] = {}
    latest_request = 0
    for event in events:
        match event:
            case Request():
                entries[latest_request := event.id] = event
            case Notice():
                entries[event.id] = event
            case Granted(folder=folder):
                entries[event.id] = Folded("folder-simple", f"May work in {PurePath(folder).name}")
            case StepStarted(title=title) if event.tool not in _ONLY_TALK:
                entries[event.id] = Folded("circle-dashed", title)
            case StepFinished() if isinstance(step := entries.get(event.step), Folded):
                glyph, tone, state = _STEP_ENDS[event.result]
                entries[event.step] = Folded(
                    glyph, step.title, event.summary, event.detail, tone=tone, state=state
                )
            case Paused(decision=decision) if decision is waiting:
                entries[event.id] = decision
            case Paused(decision=decision):
                answer = answers.get(decision.id)
                # Marks only redraw the same disclosure, and edits the same plan.
                if not (answer.marks if answer else decision.kind == "plan"):
                    entries[event.id] = _settled(decision, answer)
            case Intent() if event.id in outcomes:
                _add_effect(entries, event, outcomes[event.id])
            case Recalled(text=text):
                entries[event.id] = Folded("brain", "From memory", text)
            case Browsed() if line := _browsed(event):
                _add_move(entries, event, line)
            case Verdict():
                glyph, tone = _VERDICTS[event.result]
                entries[event.id] = Folded(
                    glyph, event.heading, event.gist, event.report, tone=tone
                )
            case Sent():
                entries[event.id] = _sent(event)
            case Reply():
                first = first_of[event.id] = event.alternative_to or event.id
                said = entries.pop(first, None) if first > latest_request else entries.get(first)
                earlier = said.versions if isinstance(said, Said) else ()
                entries[first] = Said((*earlier, Version(event, event.text)))
            case Feedback() if isinstance(said := entries.get(first_of.get(event.reply, 0)), Said):
                entries[first_of[event.reply]] = _with_feedback(said, event)
    if state_of(events) != "running":
        _offer_undo(entries, events)
    return _without_echoes(entries)


def key_of(entries: dict[int, Entry], event: int) -> int | None:
    """Of the entry that shows an event, or else of the last one to begin before it."""
    for key, entry in entries.items():
        if isinstance(entry, Said) and any(each.reply.id == event for each in entry.versions):
            return key
    return max((key for key in entries if key <= event), default=None)


def sent_text(sent: Sent) -> str:
    """Everything in a send, as it left."""
    parts = []
    for message in sent.messages:
        calls = [
            f"{call.name} {json.dumps(call.arguments, ensure_ascii=False)}"
            for call in message.tool_calls
        ]
        parts.append("\n".join(filter(None, [f"{message.role.title()}:", message.content, *calls])))
    if sent.tools:
        parts.append("Tools offered: " + ", ".join(str(tool.get("name")) for tool in sent.tools))
    return "\n\n".join(parts)


def _browsed(event: Browsed) -> str:
    name, text = f"“{event.label}”" if event.label else "a control", f"“{event.text}”"
    ticks = {"on": "Ticked", "off": "Unticked"}
    lines = {
        "arrive": f"Came to {event.url}",
        "click": f"{ticks.get(event.text, 'Pressed')} {name}",
        "type": f"Typed {text} into {name}",
        "select": f"Selected {text} in {name}",
        "enter": f"Pressed Enter in {name}",
        "scroll": "Scrolled down",
        "gather": f"Read {wording.count(len(event.items), 'item')}" if event.items else "",
        "choose": f"Settled on {name}",
        "download": f"Fetched {name}",
    }
    return "" if event.purpose in ("again", "refill") else lines.get(event.action, "")


def _add_move(entries: dict[int, Entry], event: Browsed, line: str) -> None:
    """A run of moves by one hand folds into one entry."""
    glyph, title = (
        ("globe", "In the browser") if event.by == "agent" else ("hand-grabbing", "You took over")
    )
    key, last = next(reversed(entries.items()))
    if isinstance(last, Folded) and last.title == title:
        entries[key] = replace(last, summary=line, detail=f"{last.detail}\n{line}")
    else:
        entries[event.id] = Folded(glyph, title, line, line)


def _sent(sent: Sent) -> Folded:
    if sent.on_device:
        return Folded("laptop", f"Asked {sent.destination}", "on this device", sent_text(sent))
    hidden = f"{wording.count(sent.hidden, 'detail')} hidden" if sent.model or sent.hidden else ""
    return Folded("cloud-arrow-up", f"Sent to {sent.destination}", hidden, sent_text(sent))


def _settled(decision: Decision, answer: Answer | None) -> Folded:
    preview = decision.preview or ""
    line = Folded("minus-circle", "Withdrawn", decision.prompt, preview, decision.preview_format)
    if answer is None:
        return line
    if (option := decision.option(answer.option)) is None:
        return replace(line, glyph="chat-text", title=f"You said “{answer.text}”", tone="accent")
    if answer.approved:
        line = replace(line, glyph="check-circle", title="You approved", tone="accent")
        if answer.edited is None:
            return line
        title = "You edited and approved"
        return replace(line, title=title, detail=answer.edited, detail_format="text")
    if option.id == DENY.id:
        reason = f": “{answer.reason}”" if answer.reason else ""
        return replace(line, glyph="prohibit", title=f"You said no{reason}")
    title = _WAYS_OUT.get(option.id, f"You chose {option.label}")
    return replace(line, glyph="check-circle", title=title, tone="accent")


def _add_effect(entries: dict[int, Entry], intent: Intent, outcome: Outcome) -> None:
    total, problem = len(intent.operations), outcome.error or ""
    if outcome.completed < total:
        problem = f"{outcome.completed} of {wording.count(total, 'change')} made. {problem}".strip()
    undone = entries.get(intent.undoes or 0)
    if intent.undoes and isinstance(undone, Effect) and not outcome.error:
        entries[intent.undoes] = replace(undone, undone=True)
    else:
        entries[intent.id] = Effect(intent.summary, problem)


def _offer_undo(entries: dict[int, Entry], events: Sequence[Event]) -> None:
    """Only the latest change that still stands can be taken back."""
    made = {e.intent for e in events if isinstance(e, Outcome) and e.completed}
    for event in reversed(events):
        if isinstance(event, Intent) and event.undoes is None and event.id in made:
            effect = entries[event.id]
            if isinstance(effect, Effect) and not effect.undone:
                entries[event.id] = replace(effect, can_undo=True)
                return


def _with_feedback(said: Said, feedback: Feedback) -> Said:
    def changed(version: Version) -> Version:
        match feedback.kind:
            case "edit":
                return replace(version, text=feedback.text)
            case "note":
                return replace(version, notes=(*version.notes, feedback.text))
            case "pick":
                return version
        return replace(version, thumb=feedback.kind)

    versions = tuple(changed(v) if v.reply.id == feedback.reply else v for v in said.versions)
    return Said(versions, feedback.reply if feedback.kind in ("edit", "pick") else said.picked)


def _without_echoes(entries: dict[int, Entry]) -> dict[int, Entry]:
    """A step, its effect and its reply often say one thing. The reply is left to say it."""
    since_reply: list[int] = []
    last = max((key for key, entry in entries.items() if isinstance(entry, Said)), default=0)
    for key, said in list(entries.items()):
        if not isinstance(said, Said):
            since_reply = [] if isinstance(said, Request) else [*since_reply, key]
            continue
        reply = said.versions[0].reply
        words = reply.text.replace("\\", "")
        for earlier in since_reply:
            match entries[earlier]:
                case Folded(summary=summary) as line if summary and words.startswith(summary):
                    entries[earlier] = replace(line, summary="")
                case Effect(problem="") as effect if earlier == since_reply[-1] and not reply.call:
                    said = replace(said, effect=effect)
                    del entries[earlier]
        entries[key], since_reply = replace(said, last=key == last), []
    return entries
