"""Applies words such as "shorter" or "put it in Notes instead" to the work that they are about."""

from collections.abc import Mapping, Sequence

from sayso.agent.progress import Progress
from sayso.agent.reader import Reading
from sayso.agent.toolbox import TOOLS, WRITING
from sayso.events import Proposal

AMENDING = ("revise", "correct", "retry")
"""What the reader says of words that are about earlier work."""

_MAKING_A_FILE = ("save", "create", "convert")
_SELF_CONTAINED = ("look_up", "calculate", "dates")
_READING_THE_WHOLE_REQUEST = (*WRITING, "choose", "query_table", "tidy", "lead")

Steps = tuple[Proposal, ...]


def amended(reading: Reading, now: Progress) -> Steps:
    """The steps to take instead, or none if the words ask for something new."""
    if reading.tool == "retry":
        return now.unfinished
    if now.unfinished:
        return _under_way(reading, now.unfinished)
    if now.last_done is None or reading.tool not in AMENDING:
        return ()
    if now.last_done.tool == "talk" and reading.tool == "correct":
        return (Proposal(tool="talk", request=reading.text),)
    if now.last_done.tool in (*WRITING, "lead"):
        return (Proposal(tool="revise", request=reading.text),)
    return _applied(reading, (now.last_done,))


def with_first(
    steps: Sequence[Proposal], request: str | None = None, arguments: Mapping[str, object] = {}
) -> Steps:
    first = steps[0]
    changed = {"request": request or first.request, "arguments": {**first.arguments, **arguments}}
    return (first.model_copy(update=changed), *steps[1:])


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
