"""What the user says about themselves and wants kept: "From now on, no greetings"."""

import re
from collections.abc import Iterable
from typing import Any

from sayso.errors import InputError
from sayso.events import Passage
from sayso.memory import styles
from sayso.privacy.kinds import IDENTIFIERS
from sayso.store.memories import Item

LONGEST = 300

_POLITE = r"(?:(?:please|also|and|actually|fyi|oh|ok(?:ay)?|btw|by the way|can you|could you)\W+)*"
_LASTING = r"from now on|from here on|in (?:the )?future|going forward|by default|as a rule"
_TOLD = [
    re.compile(rf"{_POLITE}(?:{pattern})", re.IGNORECASE | re.DOTALL)
    for pattern in (
        r"(?:remember|keep in mind|bear in mind|do(?:n['’]t| not) forget|for future reference)"
        r"(?: that\b|(?: this)?[:,]|(?= (?:I|my|we|our)\b)| to(?= (?:always|never|use|keep|sign)))"
        r"\s*(?P<fact>.{3,})",
        rf"(?:{_LASTING})[,:]?\s+(?!(?:wh\w+|how|will)\b)(?P<fact>[^?]{{3,}})",
        r"(?P<fact>(?:I|my)\b[^?]{3,}?)[,;-]+ (?:please )?remember(?: that| this)?(?: please)?",
        r"(?P<fact>[^?]{3,}?),? (?:from now on|going forward|in future|by default)",
        r"(?P<fact>(?:always|never)\s+(?!mind\b)[^?]{3,})",
    )
]
# Without "remember", these count only as a whole message.
_MENTIONED = re.compile(
    rf"{_POLITE}(?P<fact>(?:I (?:\w+ly |always |never )?(?:prefer|like my|want my)"
    r"|I (?:always|never|only|usually) (?:want|use|like|need|eat|buy|write|choose|pick|fly"
    r"|travel|book|order|drink|sign|stay|shop)"
    r"|I (?:hate|dislike|can['’]t stand|do(?:n['’]t| not) (?:like|eat))"
    r"|I(?:['’]m| am) (?:allergic to|(?:an? )?(?=veg|left-handed))|my name is|call me(?! an?\b))"
    r"[^?:.,]+)",
    re.IGNORECASE,
)
_FORGETTING = re.compile(
    rf"{_POLITE}(?:forget|stop remembering) (?:(?:that|about) (?=(?:I|my)\b)|(?=my\b)"
    r"|(?:what|everything|all) (?:I (?:said|told you)|you know) about )(?P<fact>.{3,})",
    re.IGNORECASE,
)
_RECALLING = re.compile(
    rf"{_POLITE}(?:what (?:do you|have you) (?:remember(?:ed)?|(?:know|learn\w+)(?= about me))"
    r"|(?:show|list|tell)(?: me)? (?:your|my) (?:memor\w+|preferences))(?: about me)?(?: so far)?",
    re.IGNORECASE,
)
_POINTS = re.compile(
    r"\b(?:it|that|this|these|those|them|the (?:\w+ ){0,2}(?:one|version))\b", re.I
)
_SENTENCES = re.compile(r"(?<=[a-z]{3}[.!?])\s+(?=\S)", re.IGNORECASE)
# Of these there can be only one, so a new value replaces the old.
_FRAMES = {
    "name": r"my name is|call me",
    "signature": r"sign\w* (?:\w+ ){0,3}(?:as|with)",
    "home": r"\bI (?:now )?(?:live|am based) in|\bI(?:'ve| have)? moved to",
    "employer": r"\bI (?:now )?work (?:at|for)",
    "job": r"\bI (?:now )?work as",
    "units": r"\b(?:metric|imperial)\b",
}
_MY_THING = re.compile(r"\bmy ((?:\w+ ){1,3}?)(?:is|are)\b", re.IGNORECASE)
_OWN = re.compile(
    rf"(?:{_FRAMES['name']}|{_FRAMES['signature']}|\bI(?:['’]m| am| live at)"
    r"|\bmy (?:own |work |home |office )?(?:e-?mail|phone|mobile|address|website|number)"
    r"(?: \w+)? is)\W+(?:[^\s,]+[ ,]+){0,2}$",
    re.IGNORECASE,
)
_SOMEONE_ELSE = re.compile(
    r"\b(?:he|she|his|her)\b|\b(?:my|our|the) (?:client|patient|wife|husband|partner|son|daughter"
    r"|child|mother|father|mum|mom|dad|sister|brother|boss|colleague|friend|neighbou?r|tenant)"
    r"(?:['’]s| (?:is|has|was|had|takes|lives|works|suffers|owes|earns))\b",
    re.IGNORECASE,
)
_ATTITUDE = frozenset(
    """an the my to is am are be of in on for and any anymore more longer now always never no
    not do don like love prefer hate dislike want can stand use only really usually""".split()  # noqa: SIM905
)
_NEGATIVE = re.compile(r"\b(?:never|no|not|hate|dislike|avoid)\b|n['’]t\b", re.IGNORECASE)
_RIVAL = re.compile(r"\b(?:instead of|rather than|over|(?<=, )not)\s+(.+)", re.IGNORECASE)


def split(message: str, *, plain_too: bool) -> tuple[list[str], str]:
    """The statements in a message, in the user's own words, and the rest of it."""
    message = message.strip()
    mention = _MENTIONED.fullmatch(message.rstrip(".!"))
    if plain_too and mention and not _POINTS.search(message):
        return [mention["fact"].strip()], ""
    facts, rest, sentences = [], [], _SENTENCES.split(message)
    for index, sentence in enumerate(sentences):
        told = (pattern.fullmatch(sentence.rstrip(".!? ")) for pattern in _TOLD)
        match = next(filter(None, told), None)
        is_question = sentence.endswith("?") and not re.match(r"(?i)c\w+ you", sentence)
        if match and not is_question and not _introduces_text(match["fact"]):
            facts.append(match["fact"].strip())
        elif _introduces_text(sentence):
            rest += sentences[index:]  # What follows is pasted, and writes no memory.
            break
        else:
            rest.append(sentence)
    return facts, " ".join(rest) if facts else message


def check(fact: str, found: Passage) -> None:
    """Refuse a secret, or a detail of someone else. `found` is the shield's reading of `fact`."""
    if len(fact) > LONGEST:
        raise InputError(f"A memory can hold {LONGEST} characters. Say it more briefly.")
    if any(detail.kind == "secret" for detail in found.details):
        raise InputError("That holds a password or key, and Sayso remembers none.")
    if _SOMEONE_ELSE.search(fact) or any(
        detail.kind in IDENTIFIERS and not _OWN.search(fact, 0, detail.start)
        for detail in found.details
    ):
        raise InputError(
            "That is about another person, and a memory could turn up in any task, so Sayso will "
            "not keep it. Put it in a file instead, where it can be looked up."
        )


def classified(fact: str) -> tuple[str, dict[str, Any]]:
    """The topic and data of the item that holds `fact`."""
    for topic, pattern in _FRAMES.items():
        if re.search(pattern, fact, re.IGNORECASE):
            return topic, {}
    about_text = r"\b(?:writ|repl|respon|text|tone|keep (?:it|things)|be\b|use\b)"
    style, job = styles.asked_for(fact), styles.job_in(fact)
    is_ambiguous = style.keys() <= {"brevity", "formality"} and job == styles.ANY_JOB
    if style and (not is_ambiguous or re.search(about_text, fact, re.IGNORECASE)):
        return f"style:{'+'.join(sorted(style))}", {"job": job, "style": style}
    thing = _MY_THING.search(fact)
    return (f"my {thing[1].strip().lower()}" if thing else ""), {}


def contradicted(fact: str, items: Iterable[Item]) -> list[Item]:
    topic, data = classified(fact)
    if "style" in data:
        on_style = (item for item in items if "style" in item.data)
        return styles.contradicted(on_style, data["style"], data["job"])
    rival = _RIVAL.search(fact)
    words, rejected = _subject(fact), _subject(rival[1]) if rival else set()

    def is_contradicted(old: Item) -> bool:
        own = _subject(old.text)
        is_opposed = is_negative(old.text) != is_negative(fact)
        return bool(own) and (
            set(map(_positive, own)) == set(map(_positive, words))
            or (is_opposed and bool(words) and words <= own)
            or (bool(rejected) and rejected <= own <= words and not is_negative(old.text))
        )

    stated = (item for item in items if item.kind == "preference")
    return [item for item in stated if (topic and item.topic == topic) or is_contradicted(item)]


def name_in(fact: str) -> str:
    """Of a fact whose topic is "name" or "signature"."""
    rest = re.split(rf"(?i){_FRAMES['name']}|{_FRAMES['signature']}", fact)[-1]
    return rest.strip(" .\"'“”")


def order_in(message: str) -> tuple[str, str] | None:
    """The tool and its words, for a message about memory itself."""
    message = message.strip().rstrip(".!?")
    if _RECALLING.fullmatch(message):
        return "list_memories", message
    match = _FORGETTING.fullmatch(message)
    return ("forget", match["fact"]) if match else None


def is_firm(fact: str) -> bool:
    return is_negative(fact) or bool(re.search(r"\b(?:only|always|must)\b", fact, re.IGNORECASE))


def is_negative(fact: str) -> bool:
    return bool(_NEGATIVE.search(without_rival(fact)))


def without_rival(fact: str) -> str:
    """ "IPS", of "IPS rather than VA"."""
    return re.sub(r"(?!over [$£€\d])" + _RIVAL.pattern, "", fact, flags=re.IGNORECASE)


def _positive(word: str) -> str:
    return re.sub(r"^(?:un|non)(?=\w{4})|(?<=wire)(?:less|d)$", "", word)


def _subject(text: str) -> set[str]:
    words = set(re.findall(r"\w\w+", text.lower())) - _ATTITUDE
    return {word.removesuffix("s") for word in words}


def _introduces_text(sentence: str) -> bool:
    return bool(re.search(r":\s|\n", sentence))
