"""How the user likes a text to look. The vocabulary is closed, so a habit can name nobody."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from sayso.memory.notebook import Notebook
from sayso.store.memories import Item

ANY_JOB = "*"

_GREETING = re.compile(
    r"\A\s*(?:Subject:.*\n+)?(?:dear|hi|hello|hey|greetings|good (?:morning|afternoon|evening))\b"
    r"(?:[^\n,!:]{0,40}(?:[,!:]|\n))\s*",
    re.IGNORECASE,
)
_SIGN_OFF = re.compile(
    r"\n\s*(?:yours(?: \w+)?|(?:with )?(?:\w+ )?(?:regards|wishes|thanks|love)|sincerely(?: yours)?"
    r"|best|all the best|cheers|warmly|take care),?[ \t]*(?:\n+.{1,50}){0,3}\s*\Z",
    re.IGNORECASE,
)
_BULLET = re.compile(r"^[ \t]*(?:[-*•]|\d+[.)])[ \t]+", re.MULTILINE)
_EMOJI = re.compile(r" ?[\U0001f300-\U0001faff\u2600-\u27bf]\ufe0f?")
_SENTENCE_END = re.compile(r"(?<!\b[A-Z][a-z]\.)(?<!\bMrs\.)(?<=[.!?])\s+(?=[A-Z])|\n+")
_DENIAL = re.compile(
    r"\b(?:no|not|never|without|stop|skip|drop|omit|avoid|hate|dislike|leave out|less|fewer"
    r"|instead of|rather than|over)\b|n['’]t\b",
    re.IGNORECASE,
)
JOBS = {
    "summarise": (r"summar", "In summaries"),
    "write": (r"e-?mail|letter|message|draft", "In drafts"),
    "talk": (r"answer|question", "In answers"),
    "look_up": (r"(?!)", "In answers from files"),
}
_MUCH = 0.6


def _as_bullets(text: str) -> str:
    if len(_BULLET.findall(text)) > 1:
        return text
    start = match.end() if (match := _GREETING.match(text)) else 0
    end = match.start() if (match := _SIGN_OFF.search(text, start)) else len(text)
    points = [
        _BULLET.sub("", each) for each in _SENTENCE_END.split(text[start:end]) if each.strip()
    ]
    body = "\n".join(f"- {each.strip()}" for each in points)
    parts = (text[:start].strip(), body, text[end:].strip())
    return "\n\n".join(filter(None, parts)) if len(points) > 1 else text


def _as_prose(text: str) -> str:
    def sentences(run: re.Match[str]) -> str:
        points = [_BULLET.sub("", line).strip() for line in run[0].splitlines()]
        return " ".join(each if each[-1] in ".!?" else f"{each}." for each in points) + "\n"

    return re.sub(rf"(?:{_BULLET.pattern}\S.*\n?)+", sentences, text, flags=re.MULTILINE).strip()


def _without_greeting(text: str) -> str:
    rest = _GREETING.sub("", text)
    return rest[:1].upper() + rest[1:]


@dataclass(frozen=True)
class Side:
    instruction: str
    words: str = "(?!)"
    """How a user asks for it."""
    enforce: Callable[[str], str] = str
    """A small model ignores most instructions, so code carries out those that it can."""


@dataclass(frozen=True)
class Trait:
    yes: Side
    no: Side
    shown_by: Callable[[str], object] | None = None


TRAITS = {
    "greeting": Trait(
        Side("Begin with a greeting.", r"greet\w*|salutations?|(?:start|begin) with\W+(?:dear|h)"),
        Side("Leave out the greeting.", enforce=_without_greeting),
        _GREETING.match,
    ),
    "sign-off": Trait(
        Side("End with a sign-off.", r"sign[ -]?offs?|sign(?:ed)? (?:it|as)|closings?|signatures?"),
        Side("Leave out the sign-off.", enforce=lambda text: _SIGN_OFF.sub("", text)),
        _SIGN_OFF.search,
    ),
    "bullets": Trait(
        Side("Use bullet points.", r"bullet\w*|as a list", _as_bullets),
        Side(
            "Write in paragraphs, without bullet points.",
            r"paragraphs?|prose|(?:one|a single|full) (?:sentence|line)s?|poem|verse",
            _as_prose,
        ),
        lambda text: len(_BULLET.findall(text)) > 1,
    ),
    "emoji": Trait(
        Side("Use an emoji or two.", r"emojis?|emoticons?"),
        Side("Use no emoji.", enforce=lambda text: _EMOJI.sub("", text)),
        _EMOJI.search,
    ),
    "exclamation": Trait(
        Side("Exclamation marks are welcome.", r"exclamation\w*"),
        Side("Use no exclamation marks.", enforce=lambda text: re.sub(r"!+(?=\s|$)", ".", text)),
        lambda text: "!" in text,
    ),
    "brevity": Trait(
        Side("Keep it short.", r"short(?:er)?|brief(?:er|ly)?|concise|terse|to the point"),
        Side("Go into detail.", r"long(?:er)?|detailed|thorough|in (?:detail|depth)|\d+ words"),
    ),
    "formality": Trait(
        Side("Use a formal tone.", r"formal(?:ly)?|professional"),
        Side("Use a casual tone.", r"casual|informal|friendl\w+|relaxed|chatty|funny"),
    ),
    "spelling": Trait(
        Side("Use British spelling.", r"(?:british|uk) (?:spelling|english)"),
        Side("Use American spelling.", r"(?:american|us) (?:spelling|english)"),
    ),
}
Style = dict[str, bool]
"""The side that is wanted of each trait."""


def asked_for(words: str) -> Style:
    """The style that some words ask for, as in "bullets, and no greeting"."""
    style: Style = {}
    for clause in re.split(r"[,;.]|\b(?:but|and)\b", words):
        for name, trait in TRAITS.items():
            for value, side in ((True, trait.yes), (False, trait.no)):
                if match := re.search(rf"\b(?:{side.words})", clause, re.IGNORECASE):
                    style.setdefault(name, value != bool(_DENIAL.search(clause, 0, match.start())))
    return style


def shown_by_edit(before: str, after: str) -> Style:
    style = {
        name: bool(shows(after))
        for name, trait in TRAITS.items()
        if (shows := trait.shown_by) and bool(shows(before)) != bool(shows(after))
    }
    old, new = (len(_SIGN_OFF.sub("", _without_greeting(each)).split()) for each in (before, after))
    if abs(old - new) > 15 and min(old, new) < _MUCH * max(old, new):
        style["brevity"] = new < old
    # A mark that went with the words around it, or came with new ones, shows no habit.
    if style.get("exclamation") or before.count("!") < 2:
        style.pop("exclamation", None)
    return style


def job_in(words: str) -> str:
    jobs = (job for job, (pattern, _) in JOBS.items() if re.search(pattern, words, re.IGNORECASE))
    return next(jobs, ANY_JOB)


def is_a_message(request: str) -> bool:
    """Whether it asks for something that is signed, and does not itself say how."""
    is_addressed = re.search(r"(?i)e-?mail|letter|message|note|repl", request)
    return bool(is_addressed) and "sign-off" not in asked_for(request)


def side_of(name: str, value: bool) -> Side:
    return TRAITS[name].yes if value else TRAITS[name].no


def contradicted(items: Iterable[Item], style: Style, job: str) -> list[Item]:
    """The items that have nothing left to say once `style` holds for `job`."""
    return [
        item
        for item in items
        if job in (ANY_JOB, item.data["job"]) and item.data["style"].keys() <= style.keys()
    ]


def keep_habits(notebook: Notebook, style: Style, job: str, event: int) -> list[str]:
    """Returns the words of those that are new."""
    kept = []
    for name, value in style.items():
        if wanted(notebook, job, "").get(name, (None,))[0] == value:
            continue
        instruction = side_of(name, value).instruction
        text = f"{JOBS[job][1]}: {instruction[0].lower()}{instruction[1:]}"
        old = contradicted(notebook.store.memories.styles(event), {name: value}, job)
        data = {"job": job, "style": {name: value}}
        if notebook.keep("habit", f"style:{name}", text, event, data, replacing=old):
            kept.append(text)
    return kept


def wanted(notebook: Notebook, job: str, request: str) -> dict[str, tuple[bool, Item]]:
    """Each remembered trait for a job, with its source, unless the request speaks of it."""
    items = notebook.store.memories.styles(notebook.before)
    overruled = asked_for(request)
    return {
        name: (value, item)
        for item in sorted(items, key=lambda item: item.pinned)
        if item.data["job"] in (ANY_JOB, job)
        for name, value in item.data["style"].items()
        if name not in overruled
    }


def enforced(text: str, style: Style) -> str:
    if "```" in text:
        return text
    for name in filter(style.__contains__, TRAITS):
        text = side_of(name, style[name]).enforce(text) or text
    return text
