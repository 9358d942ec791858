"""Turns the user's latest words, and whatever was under way, into the next steps."""

import math
import re
from dataclasses import replace
from functools import partial

from sayso.agent import prompts
from sayso.agent.amending import AMENDING, Steps, amended, narrowed, with_first
from sayso.agent.carrying import carrying
from sayso.agent.criteria.lexicon import SUPERLATIVES
from sayso.agent.criteria.sources import is_named_in
from sayso.agent.facets import FACETS
from sayso.agent.files_first import files_first
from sayso.agent.forks.calls import arguments_for, fork_for
from sayso.agent.harness import Caller, Suggestion, Tool
from sayso.agent.matching import FILE_NAME
from sayso.agent.plans.routing import with_long_jobs, with_review, without_review
from sayso.agent.progress import Progress
from sayso.agent.reader import Reader, Reading
from sayso.agent.resources import Resources
from sayso.agent.servers import USE_TOOL, one_more, routed
from sayso.agent.toolbox import CHANGING, IMPOSSIBLE, TOOLS, WRITING
from sayso.agent.web.routing import is_for_the_browser, parted
from sayso.events import Answer, Message, Proposal, RedoRequest, Request, UndoRequest
from sayso.memory import statements
from sayso.models.engine import Prompt
from sayso.rules import typed
from sayso.tools.tables import TABLES
from sayso.tools.workspace import Workspace

_DROP = (Proposal(tool="drop", request=""),)
_TAKING_PASTED_TEXT = (*WRITING, "append", "create")
_NO_STEP_ALONE = ("talk", "vague", "drop", *AMENDING)
_SURE, _SURE_ENOUGH_FOR_A_PROVIDER = 0.6, 0.75
_SHORTLIST = 3
_PLAINLY = 0.97
# Where grammar overrules the reader: writing is not sending, and "May I…?" orders no change.
_DRAFTING = re.compile(
    r"(?i)(?:please |can you )?(?:write|draft|compose)\b"
    r"|I (?:need|want) an? (?:\w+ )?(?:e-?mail|letter|message|note) (?:to|for)\b"
)
_ONLY_POINTING = re.compile(r"(?i)(?:please |just )?(?:do|fix|handle|finish) (?:it|that|this)\W*")
_CROSSING_OFF = re.compile(
    r"(?i)(?:take|cross|strike) (?P<text>.+) off (?:of )?(?P<source>it|there|that)\W*"
)
_ASKING_LEAVE = re.compile(r"(?i)(?:can|may|must|am|are) (?:I|we) (?!have|get)[^.]+\?")
_PICKING = re.compile(rf"(?i)\b(?:pick|choose|select|recommend|{'|'.join(SUPERLATIVES)})\b")
_BOOKING = re.compile(r"(?i)\b(?:book|buy|order|reserve|pay|track|status|online)\b")
_ADVICE = re.compile(r"(?i)\b(?:how|why|when|did|was|way to|tips?|explain)\b")
_A_SERVER = re.compile(r"(?i)\b(?:mcp|server|tool)\b")
_OPEN_ENDED = ("talk", "write", "browse", "operate")
_ON_MEMORY = ("remember", "forget", "list_memories")


def plan(resources: Resources, caller: Caller, now: Progress, workspace: Workspace) -> Steps:
    if not isinstance(now.cue, Request) or now.cue.lead:
        return _steps(resources, caller, now, workspace)
    text, is_asked = without_review(now.cue.text)
    is_wanted = is_asked or now.cue.review
    now = replace(now, cue=now.cue.model_copy(update={"text": text}))
    steps = narrowed(text, now) or _steps(resources, caller, now, workspace)
    return with_review(steps, is_wanted=is_wanted)


def _steps(resources: Resources, caller: Caller, now: Progress, workspace: Workspace) -> Steps:
    match now.cue:
        case UndoRequest():
            return (Proposal(tool="undo", request=""),)
        case RedoRequest(reply=reply, remote=remote):
            again = Proposal(tool="redo", request="", arguments={"reply": reply, "remote": remote})
            # A draft that was waiting to be saved is offered again, in its new version.
            saving = [s for s in now.unfinished if now.was_interrupted and s.tool == "save"]
            return (again, *saving)
        case Request(text=text, attachments=attached) if order := typed.order_in(
            text, has_attachment=bool(attached), is_steering=now.was_interrupted
        ):
            resumed = now.unfinished if now.was_interrupted else ()
            return (Proposal(tool=order[0], request=order[1]), *resumed)
        case Request(text=text, lead=True):
            return (Proposal(tool="lead", request=text),)
        case Request() as message:
            return _for_message(resources, caller, message, now, workspace)
        case Answer(text=text, reason=reason) if words := text or reason:
            return narrowed(words, now) or _after_refusal(resources, caller, words, now)
    return _DROP


def first_step(resources: Resources, caller: Caller, request: str) -> Suggestion:
    """What a new task would do first with the built-in tools."""
    steps = _for_the_browser(resources, caller, request, Progress()) or _clarified(
        resources, request, _for_request(resources, caller, request, Progress()), has_files=False
    )
    step = steps[0]
    tool = TOOLS[step.tool]
    suggest = partial(Suggestion, confidence=step.confidence, calibrated=True)
    if step.tool in IMPOSSIBLE:
        return suggest("decline", text=f"No tool can do this: {tool.description}")
    if step.tool == "clarify":
        gaps = resources.vagueness.read(request)
        return Suggestion("question", text=FACETS[gaps.facets[0]].question, confidence=gaps.chance)
    if step.tool == "write" and prompts.says_nothing(request):
        return suggest("question", text="What should it say?")
    if step.tool in ("vague", "revise"):
        return suggest("question", text="What would you like me to do?")
    if missing := [meaning for name, meaning in tool.needs.items() if name not in step.arguments]:
        return suggest("question", text=f"I need to know more. {' '.join(missing)}")
    if step.tool in ("talk", "about", "drop") or (step.tool == "write" and not step.arguments):
        return suggest("answer", text="No tool is needed.")
    return suggest("call", step.tool, step.arguments)


def _for_message(
    resources: Resources, caller: Caller, message: Request, now: Progress, workspace: Workspace
) -> Steps:
    text, remote, attached = message.text, message.remote, message.attachments
    if again := one_more(text, now.last_done):
        return again
    if for_the_browser := _for_the_browser(resources, caller, text, now):
        return for_the_browser
    if carried := carrying(text, workspace):
        return carried
    steps = with_long_jobs(_for_request(resources, caller, text, now, workspace), workspace)
    steps = (_over_a_table(steps[0], workspace), *steps[1:])
    steps = routed(resources, caller, steps, TOOLS)
    if steps[0].tool == USE_TOOL:
        return steps
    is_follow_up = now.last_done and now.last_done.tool != "look_up"
    if (attached or workspace.folders) and not (remote or is_follow_up):
        steps = files_first(resources.reader, steps)
    if not (attached or now.last_done or now.unfinished):
        steps = _clarified(resources, text, steps, has_files=bool(workspace.folders))
    # The user turned to a provider, so a doubtful request is a question for it.
    is_doubtful = len(steps) == 1 and steps[0].confidence < _SURE_ENOUGH_FOR_A_PROVIDER
    if remote and is_doubtful and steps[0].tool not in (*WRITING, "look_up"):
        return (Proposal(tool="talk", request=text),)
    return steps


def _for_the_browser(resources: Resources, caller: Caller, text: str, now: Progress) -> Steps:
    if not is_for_the_browser(text, now):
        return ()
    errand, rest = parted(text, now)
    steps = (errand, *(_for_request(resources, caller, rest, Progress()) if rest else ()))
    return routed(resources, caller, steps, TOOLS) if _A_SERVER.search(text) else steps


def _for_request(
    resources: Resources,
    caller: Caller,
    text: str,
    now: Progress,
    workspace: Workspace | None = None,
) -> Steps:
    if order := statements.order_in(text):
        return (Proposal(tool=order[0], request=order[1]),)
    # In the middle of some work, "I prefer…" is about that work.
    facts, text = statements.split(text, plain_too=not now.unfinished)
    kept = tuple(Proposal(tool="remember", request=fact) for fact in facts)
    if not text:
        return (*kept, *(now.unfinished if now.was_interrupted else ()))
    if _ONLY_POINTING.fullmatch(text) and not (now.last_done or now.unfinished):
        return (*kept, Proposal(tool="vague", request=text))
    readings = _clauses(resources.reader, text)
    earlier = amended(readings[0], now)
    fresh = [
        _proposal(resources, caller, each, workspace) for each in readings[1 if earlier else 0 :]
    ]
    if any(step.tool == "save" for step in fresh):  # That step says where the draft goes.
        fresh = [_without_place(step) if step.tool == "write" else step for step in fresh]
    replaced = {step.tool for step in fresh}
    return (*kept, *(step for step in earlier if step.tool not in replaced), *fresh)


def _without_place(step: Proposal) -> Proposal:
    kept = {name: words for name, words in step.arguments.items() if name not in ("name", "target")}
    return step.model_copy(update={"arguments": kept})


def _over_a_table(step: Proposal, workspace: Workspace) -> Proposal:
    """The reader cannot know that "the cheapest flight" is a row of the user's own flights.csv."""
    words = step.request
    is_picking = _PICKING.search(words) or (step.tool == "browse" and not _BOOKING.search(words))
    if step.tool not in ("browse", "talk", "look_up") or not is_picking or _ADVICE.search(words):
        return step
    tables = (path for path in workspace.files() if path.suffix.lower() in TABLES)
    is_named = any(is_named_in(path, words) for path in tables)
    return Proposal(tool="choose", request=words) if is_named else step


def _clarified(resources: Resources, text: str, steps: Steps, *, has_files: bool) -> Steps:
    """A vague, open request begins with a question. The user's files get the first try."""
    first = steps[0]
    is_order = first.tool in (*CHANGING, "send", "gather") and first.confidence > _PLAINLY
    is_errand = is_order or (has_files and first.tool not in _OPEN_ENDED)
    if is_errand or first.tool in _ON_MEMORY or prompts.pasted(text) or FILE_NAME.search(text):
        return steps
    if prompts.says_nothing(text) or not resources.vagueness.read(text).is_vague:
        return steps
    is_text = first.tool == "write"
    arguments = {
        **(first.arguments if is_text else {}),
        "then": first.tool if first.tool in ("write", "browse") else "talk",
    }
    later = [step for step in steps[1:] if step.tool in CHANGING and step.confidence > _PLAINLY]
    request = first.request if later else text
    return (Proposal(tool="clarify", request=request, arguments=arguments), *later)


def _after_refusal(resources: Resources, caller: Caller, words: str, now: Progress) -> Steps:
    """A reason ends the matter, unless it plainly says what to do instead."""
    reading = resources.reader.read(words)
    if reading.confidence < _SURE:
        return _DROP
    if reading.tool == "retry":  # It may mean "write it here instead". It never approves.
        was_writing = now.unfinished and now.unfinished[0].tool in WRITING
        return with_first(now.unfinished, arguments={"remote": None}) if was_writing else _DROP
    if steps := amended(reading, now):
        return steps
    return (_proposal(resources, caller, reading),) if reading.tool in CHANGING else _DROP


def _clauses(reader: Reader, text: str) -> list[Reading]:
    """A clause that only adds a wish to the one before it is no step of its own."""
    letters = [each for each in text if each.isalpha()]
    if sum(each.isascii() for each in letters) < len(letters) / 2:
        return [Reading(text, {"talk": 1.0}, {})]  # The reader knows only English.
    if prompts.pasted(text) and (whole := reader.read(text)).tool in _TAKING_PASTED_TEXT:
        return [whole]  # Pasted text is data, whatever its sentences seem to ask for.
    readings: list[Reading] = []
    for reading in map(reader.read, reader.clauses(text)):
        if readings and reading.tool == "correct" and reading.slots:
            reading = reading.without("correct")  # "…then move it to Home" corrects nothing.
        is_aside = reading.tool in _NO_STEP_ALONE or reading.confidence < _SURE
        if readings and (is_aside or readings[-1].tool in ("vague", "drop")):
            end = text.rindex(reading.text) + len(reading.text)
            readings[-1] = reader.read(text[text.index(readings[-1].text) : end])
        else:
            readings.append(reading)
    # What cannot be done ends the plan, so it comes last.
    return sorted(readings, key=lambda each: each.tool in IMPOSSIBLE)


def _proposal(
    resources: Resources, caller: Caller, reading: Reading, workspace: Workspace | None = None
) -> Proposal:
    if crossed := _CROSSING_OFF.fullmatch(reading.text):
        slots = {"text": crossed["text"], "source": crossed["source"]}
        reading = Reading(reading.text, {"remove_text": reading.confidence}, slots)
    if reading.tool == "correct" and reading.slots:  # There is nothing to correct.
        reading = reading.without("correct")
    step = _step(reading, _tool_for(reading), reading.confidence)
    is_open = step.tool == reading.tool  # Grammar has not overruled the reader.
    takes_forks = is_open and workspace and resources.policy.takes_forks
    if takes_forks and workspace and (found := fork_for(reading, step, workspace)):
        step = found[1][resources.policy.choose(caller, found[0])[0]]
    elif is_open and reading.confidence < _SURE and _is_capable(caller):
        name = _second_opinion(caller, reading)
        step = _step(reading, name, reading.tools[name])
    tool = TOOLS[step.tool]
    if any(slot not in step.arguments for slot in tool.needs) and _is_capable(caller):
        schema = Tool(step.tool, tool.description, tool.parameters)
        filled = resources.harness.fill(caller, reading.text, schema, step.arguments)
        return step.model_copy(update={"arguments": step.arguments | filled})
    return step


def _step(reading: Reading, tool: str, chance: float) -> Proposal:
    arguments = arguments_for(tool, reading.slots)
    return Proposal(tool=tool, request=reading.text, arguments=arguments, confidence=chance)


def _tool_for(reading: Reading) -> str:
    if reading.tool == "send" and _DRAFTING.match(reading.text):
        return "write"
    if reading.tool in CHANGING and _ASKING_LEAVE.fullmatch(reading.text):
        return "look_up"
    return reading.tool if reading.tool in TOOLS else "talk"


def _second_opinion(caller: Caller, reading: Reading) -> str:
    names = [name for name in reading.tools if name in TOOLS][:_SHORTLIST]
    menu = "\n".join(f"{name}: {TOOLS[name].description}" for name in names)
    system = Message(role="system", content=f"Name the one tool that the request needs.\n{menu}")
    prompt = Prompt((system, Message(role="user", content=reading.text)))
    scores = dict(zip(names, caller.score("tool", prompt, names), strict=True))
    return max(names, key=lambda name: scores[name] + math.log(reading.tools[name]))


def _is_capable(caller: Caller) -> bool:
    return caller.engine.parameters >= prompts.CAPABLE
