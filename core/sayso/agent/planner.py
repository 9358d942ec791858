"""Turns the user's latest words, and whatever was under way, into the next steps."""

import math
from collections.abc import Mapping, Sequence

from sayso.agent import prompts
from sayso.agent.harness import Caller, Suggestion, Tool
from sayso.agent.progress import Progress
from sayso.agent.reader import Reading
from sayso.agent.resources import Resources
from sayso.agent.toolbox import TOOLS
from sayso.events import Answer, Message, Proposal, RedoRequest, Request, UndoRequest
from sayso.models.engine import Prompt

_DROP = Proposal(tool="drop", request="")
_AMENDING = ("revise", "correct", "retry")
_WRITING = ("talk", "write", "revise", "summarise")
_SAVING = ("save", "create", "convert")
_IMPOSSIBLE = ("send", "browse", "operate")
_CHANGING = (
    *_SAVING,
    "append",
    "replace",
    "remove_text",
    "copy",
    "move",
    "rename",
    "delete",
    "tidy",
)

_SURE, _SURE_ENOUGH_ALONE = 0.6, 0.75
_SHORTLIST = 3


def plan(resources: Resources, caller: Caller, now: Progress) -> tuple[Proposal, ...]:
    match now.cue:
        case UndoRequest():
            return (Proposal(tool="undo", request=""),)
        case RedoRequest(reply=reply, remote=remote):
            again = Proposal(tool="redo", request="", arguments={"reply": reply, "remote": remote})
            # A draft that was waiting to be saved is offered again, in its new version.
            saving = [s for s in now.unfinished if now.was_interrupted and s.tool == "save"]
            return (again, *saving)
        case Request(text=text, lead=True):
            return (Proposal(tool="lead", request=text),)
        case Request(text=text, remote=remote):
            steps = _for_request(resources, caller, text, now)
            # The user turned to a provider, so a doubtful request is a question for it.
            is_doubtful = len(steps) == 1 and steps[0].confidence < _SURE_ENOUGH_ALONE
            if remote and is_doubtful and steps[0].tool not in (*_WRITING, "look_up"):
                return (Proposal(tool="talk", request=text),)
            return steps
        case Answer(text=text, reason=reason) if words := text or reason:
            return _after_refusal(resources, caller, words, now)
    return (_DROP,)


def first_step(resources: Resources, caller: Caller, request: str) -> Suggestion:
    """What a new task would do first with the built-in tools."""
    step = _for_request(resources, caller, request, Progress())[0]
    tool, confidence = TOOLS[step.tool], step.confidence
    if step.tool in _IMPOSSIBLE:
        return Suggestion(
            "decline", text=f"No tool can do this: {tool.description}", confidence=confidence
        )
    if step.tool in ("vague", "revise"):
        return Suggestion("question", text="What would you like me to do?", confidence=confidence)
    if missing := [meaning for name, meaning in tool.needs.items() if name not in step.arguments]:
        return Suggestion(
            "question", text=f"I need to know more. {' '.join(missing)}", confidence=confidence
        )
    if step.tool in ("talk", "about", "drop") or (step.tool == "write" and not step.arguments):
        return Suggestion("answer", text="No tool is needed.", confidence=confidence)
    return Suggestion("call", step.tool, step.arguments, confidence=confidence)


def _for_request(
    resources: Resources, caller: Caller, text: str, now: Progress
) -> tuple[Proposal, ...]:
    readings = _clauses(resources, text)
    steps: list[Proposal] = []
    if amended := _amended(readings[0], now):
        steps, readings = list(amended), readings[1:]
        steps = [step for step in steps if step.tool not in {each.tool for each in readings}]
    elif readings[0].tool == "save" and [s.tool in _WRITING for s in now.unfinished[:1]] == [True]:
        steps = [now.unfinished[0]]  # "Save it" came while it was still being written.
    return (*steps, *(_proposal(resources, caller, each) for each in readings))


def _after_refusal(
    resources: Resources, caller: Caller, words: str, now: Progress
) -> tuple[Proposal, ...]:
    """A reason ends the matter, unless it plainly says what to do instead."""
    if now.unfinished and (last := now.unfinished[-1]).tool == "lead":
        return (
            (_DROP,)
            if resources.reader.read(words).tool not in _AMENDING
            else (last.model_copy(update={"request": f"{last.request}\n{words}"}),)
        )
    reading = resources.reader.read(words)
    if reading.confidence < _SURE or reading.tool not in (*_AMENDING, *_CHANGING):
        return (_DROP,)
    if reading.tool == "retry" and now.unfinished and now.unfinished[0].tool in _WRITING:
        return _with_first(now.unfinished, arguments={"remote": None})  # "Write it here instead."
    if reading.tool == "retry":
        return (_DROP,)
    return _amended(reading, now) or (
        (_proposal(resources, caller, reading),) if reading.tool in _CHANGING else (_DROP,)
    )


def _clauses(resources: Resources, text: str) -> list[Reading]:
    """A clause that only adds a wish to the one before it is no step of its own."""
    reader = resources.reader
    letters = [each for each in text if each.isalpha()]
    if sum(each.isascii() for each in letters) < len(letters) / 2:
        return [Reading(text, {"talk": 1.0}, {})]  # The reader knows only English.
    if prompts.pasted(text) and (whole := reader.read(text)).tool in (
        *_WRITING,
        "append",
        "create",
    ):
        return [whole]  # Pasted text is data, whatever its sentences seem to ask for.
    readings: list[Reading] = []
    for reading in map(reader.read, reader.clauses(text)):
        if readings and reading.tool == "correct" and reading.slots:
            reading = reading.without("correct")  # "…then move it to Home" corrects nothing.
        is_aside = (
            reading.tool in ("talk", "vague", "drop", *_AMENDING) or reading.confidence < _SURE
        )
        if readings and (is_aside or readings[-1].tool in ("vague", "drop")):
            start, end = (
                text.index(readings[-1].text),
                text.rindex(reading.text) + len(reading.text),
            )
            readings[-1] = reader.read(text[start:end])
        else:
            readings.append(reading)
    # What cannot be done ends the plan, so it comes last.
    return sorted(readings, key=lambda each: each.tool in _IMPOSSIBLE)


def _amended(reading: Reading, now: Progress) -> tuple[Proposal, ...]:
    """The earlier work with these words applied, if they are about it."""
    steps = now.unfinished or ((now.last_done,) if now.last_done else ())
    is_new_place = reading.tool == "save" and now.unfinished and steps[0].tool in _SAVING
    if not steps or not (reading.tool in _AMENDING or is_new_place):
        return ()
    first, words = steps[0], reading.text
    if reading.tool == "retry":
        return now.unfinished
    if first.tool in _WRITING and not now.unfinished:
        is_talk = first.tool == "talk" and reading.tool == "correct"
        return (Proposal(tool="talk" if is_talk else "revise", request=words),)
    if first.tool == "save" and reading.tool == "revise":
        return (Proposal(tool="revise", request=words), *now.unfinished)
    if first.tool in ("look_up", "calculate", "dates"):
        return _with_first(steps, request=words) if reading.tool == "correct" else ()
    if first.tool in _WRITING and reading.slots and steps[1:]:
        return (first, *_with_first(steps[1:], arguments=reading.slots))
    arguments = dict(reading.slots)
    known = TOOLS[first.tool].needs.keys() | TOOLS[first.tool].takes.keys()
    if "target" in arguments and "target" not in known:
        arguments["source"] = arguments.pop("target")
    if "text" in arguments and first.tool == "replace":
        arguments["new"] = arguments.pop("text")
    if reading.tool == "revise" and first.tool not in (*_WRITING, "choose", "query_table", "tidy"):
        return ()
    return _with_first(steps, request=f"{first.request}\n{words}", arguments=arguments)


def _with_first(
    steps: Sequence[Proposal], request: str | None = None, arguments: Mapping[str, object] = {}
) -> tuple[Proposal, ...]:
    first = steps[0]
    changed = {"request": request or first.request, "arguments": {**first.arguments, **arguments}}
    return (first.model_copy(update=changed), *steps[1:])


def _proposal(resources: Resources, caller: Caller, reading: Reading) -> Proposal:
    name = _tool_for(caller, reading)
    tool = TOOLS[name]
    arguments = {k: v for k, v in reading.slots.items() if k in tool.needs or k in tool.takes}
    spare = [value for slot, value in reading.slots.items() if slot not in arguments]
    missing = [slot for slot in tool.needs if slot not in arguments]
    if len(spare) == len(missing) == 1:
        arguments[missing[0]] = spare[0]
    elif missing and caller.engine.parameters >= prompts.CAPABLE:
        schema = Tool(name, tool.description, tool.parameters)
        arguments |= resources.harness.fill(caller, reading.text, schema, arguments)
    return Proposal(
        tool=name, request=reading.text, arguments=arguments, confidence=reading.confidence
    )


def _tool_for(caller: Caller, reading: Reading) -> str:
    if reading.tool not in TOOLS:  # It amends something, and there is nothing to amend.
        return (
            "talk"
            if reading.tool == "retry"
            else "append"
            if {"text", "target"} <= reading.slots.keys()
            else "talk"
        )
    if reading.confidence >= _SURE or caller.engine.parameters < prompts.CAPABLE:
        return reading.tool
    names = [name for name in reading.tools if name in TOOLS][:_SHORTLIST]
    menu = "\n".join(f"{name}: {TOOLS[name].description}" for name in names)
    prompt = Prompt(
        (
            Message(role="system", content=f"Name the one tool that the request needs.\n{menu}"),
            Message(role="user", content=reading.text),
        )
    )
    scores = caller.score("tool", prompt, names)
    return max(zip(names, scores, strict=True), key=lambda p: p[1] + math.log(reading.tools[p[0]]))[
        0
    ]
