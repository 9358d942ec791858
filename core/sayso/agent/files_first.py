"""Sends a question to the user's files before the web or the model's own knowledge gets it.

From its words alone, nobody can tell that "When is the website going live?" is in some minutes.
"""

import re

from sayso.agent import prompts
from sayso.agent.reader import Reader
from sayso.events import Proposal

QUESTION = re.compile(
    r"(?:wh(?:at|en|ere|o|om|ose|ich|y)|how|is|are|was|were|does|did|has"
    r"|(?:can|may|must|should|do|am|have|will) (?!you\b))\b",
    re.IGNORECASE,
)
_PARTICULAR = re.compile(r"\b(?:my|our|we|the)\b", re.IGNORECASE)
_NOT_FOR_FILES = re.compile(
    r"\b(?:online|web|internet|today|tonight|now|files?|folders?|you|your)\b|://|www\.", re.I
)
_MISTAKEN_FOR = (
    "talk",
    "browse",
    "operate",
    "send",
    "about",
    "dates",
    "calculate",
    "find",
    "choose",
)
# The reader's probability that the question is a look-up.
_POSSIBLE, _LIKELY = 0.03, 0.1


def files_first(reader: Reader, steps: tuple[Proposal, ...]) -> tuple[Proposal, ...]:
    """With `otherwise`, a look-up that finds nothing gives way to the step that it replaced."""
    step, text = steps[0], steps[0].request
    is_plain = QUESTION.match(text) and not (_NOT_FOR_FILES.search(text) or prompts.pasted(text))
    if len(steps) > 1 or step.tool not in _MISTAKEN_FOR or not is_plain:
        return steps
    chance = reader.read(text).tools["look_up"]
    is_about_a_person = step.tool == "choose" and text.lower().startswith("who")
    if chance < _POSSIBLE and step.tool != "browse" and not is_about_a_person:
        return steps
    is_general = step.tool == "talk" and not _PARTICULAR.search(text)
    is_final = chance >= _LIKELY and step.tool != "choose" and not is_general
    arguments = {} if is_final else {"otherwise": step.model_dump(mode="json")}
    return (Proposal(tool="look_up", request=text, arguments=arguments),)
