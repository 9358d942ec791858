"""Applies words such as "shorter" or "put it in Notes instead" to the work that they are about."""

import re
from collections.abc import Mapping, Sequence

from sayso.agent.plans.asking import NARROWING, is_many
from sayso.agent.progress import Progress
from sayso.agent.reader import Reading
from sayso.agent.toolbox import TOOLS, WRITING
from sayso.events import Proposal

AMENDING = ("revise", "correct", "retry")
"""What the reader says of words that are about earlier work."""

_MAKING_A_FILE = ("save", "create", "convert")
_SELF_CONTAINED = ("look_up", "calculate", "dates")
_READING_THE_WHOLE_REQUEST = (*WRITING, "choose", "query_table", "tidy", "lead")
_LONG_JOBS = ("gather", "summarise")

_SOFTENING = re.compile(r"(?i)^(?:(?:no|yes|ok|but|please|actually|oh|wait|and)\b\W*)+")
_A_FILE = r"(?:the (?!above)(?:\S+ ){0,3}\S+|[A-Z]\S*(?: \S+)?|\S+\.\w{2,4}|\w+ \d+)"
_FILES = re.compile(rf"{_A_FILE}(?:(?:,| and|, and) {_A_FILE})*")
_MORE = re.compile(
    r"(?P<opening>(?:(?:oh|and|also|plus|what about),? )+)?(?:add )?(?P<rest>.+?)"
    r"(?P<ending>,? (?:too|as well))?[.!]?",
    re.IGNORECASE,
)
_A_SUM = re.compile(r"(?i)(?:the )?(?:total|sum|average|mean|median|count)\??")
_AN_ORDER = re.compile(
    r"^(?:then|now|please|can|could|wh\w+|how|show|open|read|list|find|remove|delete|take|move|copy"
    r"|rename|save|undo|write|make|create|change|replace|sort|tidy|tell|thanks?)\b|\?",
    re.IGNORECASE,
)

Steps = tuple[Proposal, ...]


def amended(reading: Reading, now: Progress) -> Steps:
    """The steps to take instead, or none if the words ask for something new."""
    if reading.tool == "retry":
        return now.unfinished
    if now.unfinished:
        return _under_way(reading, now.unfinished)
    if now.last_done and (steps := _more_of_the_same(reading, now.last_done)):
        return steps
    if now.last_done is None or reading.tool not in AMENDING:
        return ()
    if now.last_done.tool in ("rename", "move") and "source" not in reading.slots:
        # The file is no longer where it was.
        return _applied(reading, with_first((now.last_done,), arguments={"source": "it"}))
    if now.last_done.tool == "talk" and reading.tool == "correct":
        return (Proposal(tool="talk", request=reading.text),)
    if now.last_done.tool in (*WRITING, "lead"):
        return (Proposal(tool="revise", request=reading.text),)
    return _applied(reading, (now.last_done,))


def narrowed(words: str, now: Progress) -> Steps:
    """For "skip the Acme one" before, during or after a long job, which keeps what it has."""
    steps = now.unfinished or ((now.last_done,) if now.last_done else ())
    said = NARROWING.match(_SOFTENING.sub("", words))
    if not (steps and steps[0].tool in _LONG_JOBS and said and _FILES.fullmatch(said["names"])):
        return ()
    is_of_a_file = steps[0].tool == "gather" or is_many(str(steps[0].arguments.get("source", "")))
    return with_first(steps, f"{steps[0].request}\n{words}") if is_of_a_file else ()


def with_first(
    steps: Sequence[Proposal], request: str | None = None, arguments: Mapping[str, object] = {}
) -> Steps:
    first = steps[0]
    changed = {"request": request or first.request, "arguments": {**first.arguments, **arguments}}
    return (first.model_copy(update=changed), *steps[1:])


def _more_of_the_same(reading: Reading, done: Proposal) -> Steps:
    """For "and eggs too" after adding to a list, or "and the average?" after a sum."""
    more = _MORE.fullmatch(reading.text)
    if not (more and (more["opening"] or more["ending"])):
        return ()
    is_a_sum = reading.tool == "query_table" or _A_SUM.fullmatch(more["rest"])
    if done.tool == "query_table" and is_a_sum and "source" not in reading.slots:
        return with_first((done,), f"{done.request}\n{reading.text}")
    is_an_order = reading.tool == "append" and "target" in reading.slots
    if done.tool != "append" or is_an_order or _AN_ORDER.search(more["rest"]):
        return ()
    return with_first((done,), arguments={"text": more["rest"]})


def _under_way(reading: Reading, steps: Steps) -> Steps:
    first = steps[0]
    if steps[-1].tool == "lead":
        steps = steps[-1:]  # The leader chooses afresh.
    elif first.tool == "save" and reading.tool == "revise":
        return (Proposal(tool="revise", request=reading.text), *steps)
    elif first.tool in WRITING and reading.tool == "save":
        return (first, Proposal(tool="save", request=reading.text, arguments=reading.slots))
    elif first.tool in WRITING and reading.tool == "correct" and reading.slots and steps[1:]:
        return (first, *with_first(steps[1:], arguments=reading.slots))
    is_new_place = reading.tool == "save" and first.tool in _MAKING_A_FILE
    return _applied(reading, steps) if reading.tool in AMENDING or is_new_place else ()


def _applied(reading: Reading, steps: Steps) -> Steps:
    first = steps[0]
    if reading.tool == "revise" and first.tool not in _READING_THE_WHOLE_REQUEST:
        return ()
    if first.tool in _SELF_CONTAINED:
        return with_first(steps, request=reading.text)
    arguments = dict(reading.slots)
    if "target" in arguments and "target" not in TOOLS[first.tool].arguments:
        arguments["source"] = arguments.pop("target")
    if "text" in arguments and first.tool == "replace":
        arguments["new"] = arguments.pop("text")
    return with_first(steps, f"{first.request}\n{reading.text}", arguments)
