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
_FOR_A_FACT = re.compile(
    r"(?i)(?:when|where|who|whose|which|what(?:['’]s| is| was| were| did| time| year| date)"
    r"|why (?:did|was|were)|how (?:much|many|long|old|big|often)|did|was|were)\b"
)
_FOR_ADVICE = re.compile(
    r"(?i)\b(?:should|could|would|can|best|good|ways?|usual\w*|typical\w*|average|difference"
    r"|means?|meaning|role|purpose|first|\w{3,}est)\b"
)
# Of these there are many, so "the" means the user's own, unless the question says which.
_ONE_OF_MANY = re.compile(
    r"(?i)\bour \w|\bthe (?:\w+ )??(?:company|firm|business|charity|organi[sz]ation|club|society"
    r"|association|trust|team|board|committee|department|office|branch|shop|factory|school|clinic"
    r"|practice|project|product|campaign|event|conference|meeting|wedding|trip|audit|survey|study"
    r"|report|contract|agreement|lease|policy|invoice|order|loan|grant|budget|account|claim|case"
    r"|house|flat|building|property|car|van|client|customer|supplier|contractor|landlord|tenant"
    r"|patient|doctor|owner|founder|manager|director|candidate|employee)s?\b"
    r"(?! (?:of|that|which|who|behind|called|invented|discovered)\b)"
)
_A_NAME = re.compile(r" (?!I\b)[A-Z][a-z]|\b(?:invent|discover)")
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


def is_on_own_affairs(text: str) -> bool:
    """As "When was the company founded?" is. A model could only make its answer up."""
    is_general = _FOR_ADVICE.search(text) or _A_NAME.search(text) or prompts.pasted(text)
    return bool(_FOR_A_FACT.match(text) and _ONE_OF_MANY.search(text) and not is_general)


def may_be_on_own_affairs(text: str) -> bool:
    return bool(_FOR_A_FACT.match(text) and _PARTICULAR.search(text))


def files_first(reader: Reader, steps: tuple[Proposal, ...]) -> tuple[Proposal, ...]:
    """With `otherwise`, a look-up that finds nothing gives way to the step that it replaced."""
    step, text = steps[0], steps[0].request
    is_plain = QUESTION.match(text) and not (_NOT_FOR_FILES.search(text) or prompts.pasted(text))
    if len(steps) > 1 or step.tool not in _MISTAKEN_FOR or not is_plain:
        return steps
    if step.tool == "talk" and is_on_own_affairs(text):
        return (Proposal(tool="look_up", request=text),)
    chance = reader.read(text).tools["look_up"]
    is_about_a_person = step.tool == "choose" and text.lower().startswith("who")
    if chance < _POSSIBLE and step.tool != "browse" and not is_about_a_person:
        return steps
    is_general = step.tool == "talk" and not _PARTICULAR.search(text)
    is_final = chance >= _LIKELY and step.tool != "choose" and not is_general
    arguments = {} if is_final else {"otherwise": step.model_dump(mode="json")}
    return (Proposal(tool="look_up", request=text, arguments=arguments),)
