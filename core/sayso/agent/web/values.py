"""The stretches of a request that could be a field's new value. None is ever made up."""

import re
from functools import lru_cache

from sayso.agent.web import details
from sayso.agent.web.aims import quoted_in
from sayso.agent.wording import terms
from sayso.tools.web.page import Control

_MOST, _LONGEST = 3, 200
_CUE = re.compile(r"(?i)(?: (?:to(?: be| say| read)?|is(?: now)?|as|be|says?|it['’]s)|:)(?= )")
_ENDING = re.compile(
    r"(?i)(?:,? (?:please|thanks|now|instead|from now on|for me|accordingly)\b|[.?!;,] |[.?!]$).*"
)
_NAME = r"(?:[A-Z][\w'’&.-]*\w|[+£$€]?\d[\w:./-]*\w|[A-Z](?= )|\d|\S+@\S+\w)"
_NAMES = re.compile(rf"(?<![\w'’])(?!I\b){_NAME}(?:(?: | of | & ){_NAME})*")
_PASSED_OVER = re.compile(r"(?i)\b(?:not|of|from|than|was|still(?: \w+){1,5}|no longer)\W*$")
_STOPPING = re.compile(
    r"(?i)\b(?:stop|off|disable|no (?:more|longer)|don['’]?t|opt\w* (?:me )?out)\b"
)
_OPENING = re.compile(r"(?:^|[.?!] )\W*$")


def values_for(field: Control, request: str) -> dict[str, dict[str, float]]:
    """The likeliest first, each with what speaks for and against it."""
    return {text: dict(facts) for text, facts in _values_for(field, request).items()}


@lru_cache(256)
def _values_for(field: Control, request: str) -> dict[str, dict[str, float]]:
    found: dict[str, dict[str, float]] = {}
    tails = (_ENDING.sub("", request[cue.end() :]) for cue in _CUE.finditer(request))
    names = [each for each in _NAMES.finditer(request) if not _only_opens(each)]
    for fact, texts in {
        "value quoted": quoted_in(request),
        "value fits": [
            _ENDING.sub("", each) for each in details.values_in(request, [field]).values()
        ],
        "value is a name": [each[0] for each in names],
        "value follows a cue": [tail.strip(" \"'“”‘’") for tail in tails],
    }.items():
        for text in texts:
            found.setdefault(text, {})[fact] = 1
    for text, facts in found.items():
        facts["value is old"] = bool(_PASSED_OVER.search(request[: max(request.find(text), 0)]))
        facts["value repeats the label"] = bool(set(terms(text)) & set(terms(field.label)))
        facts["value is long"] = min(len(text.split()), 9) / 6
        facts["value is like the last"] = _shape(text) == _shape(field.value)
    usable = [text for text in found if 0 < len(text) < _LONGEST and text != field.value]
    usable.sort(key=lambda text: -sum(WEIGHTS.get(f, 0) * n for f, n in found[text].items()))
    return {details.written_for(field, text): found[text] for text in usable[:_MOST]}


def is_ending(request: str) -> bool:
    """Whether it seems to want something switched off, rather than on."""
    return bool(_STOPPING.search(request))


WEIGHTS = {
    "value quoted": 2.0,
    "value fits": 1.5,
    "value is a name": 1.5,
    "value is old": -1.5,
    "value repeats the label": -1.0,
    "value is long": -1.0,
    "value is like the last": 1.5,
}


def _only_opens(name: re.Match[str]) -> bool:
    """Its capital is that of a sentence."""
    return bool(re.fullmatch(r"[A-Za-z'’]+", name[0])) and bool(
        _OPENING.search(name.string[: name.start()])
    )


def _shape(text: str) -> tuple[bool, ...]:
    return tuple(bool(re.search(kind, text)) for kind in (r"\d", "@", "[A-Z]", "[a-z]"))
