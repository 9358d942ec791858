"""The telling words of a text, in a form that ignores case and endings."""

import re
import unicodedata
from functools import lru_cache

_FILLER = frozenset(
    """a about after all also always am an and another any anyone anything anywhere are as at be
    been before being both but by can could did do does e each eg either else etc even ever
    every everything for from g had has have here i ie if in inside into is it its just like may
    me must my never no nor not nothing of on one only onto or other our own please s shall
    should so some someone something such than that the their them then there these they this
    those to under up us was we were what whatever when where which who will with within would
    you your yourself
    """.split()  # noqa: SIM905
)
_GENERIC = frozenset(
    """able action activity address advance agent ai allowed amount assistant attempt
    automatically case circumstance command company computer content copy cost costing data
    delay detail directly directory do doc document domain done employee everybody everyone
    exception existing explicit file firm folder following form found function given good held
    individual info information instead internet item itself kept kind listed located machine
    made make material member money new nobody office ones online organisation organization
    original others otherwise outgoing own page paper paperwork people permanently permitted
    person personnel practice price priced prior reason record request saved sayso service
    single site sort staff stored strictly stuff subfolder system team thing time tool total try
    type use used user value version way web webpage website whatsoever work worth written
    """.split()  # noqa: SIM905
)


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    word = re.sub(r"(?<=\w\w)ie[sd]$", "y", word)
    word = re.sub(r"(?<=[^siu])s$", "", word) if len(word) > 3 else word
    word = re.sub(r"(?<=\w{3})(?:ing|ed|e)$", "", word)
    return re.sub(r"(?<=\w\w)(\w)\1$", r"\1", word)


def words(text: str) -> list[str]:
    text = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", text)
    text = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return re.findall(r"[^\W\d_]+|\d+", text.casefold())


def stems(text: str) -> list[str]:
    return [stem(word) for word in words(text) if word not in _FILLER]


_GENERIC_STEMS = frozenset(map(stem, _GENERIC))


def telling(text: str) -> list[str]:
    """The stems that narrow something down: "signed contracts", of "any signed contract files"."""
    return [each for each in stems(text) if each not in _GENERIC_STEMS]


def likeness(one: str, other: str) -> float:
    """The share of their stems that two texts have in common."""
    ours, theirs = set(stems(one)), set(stems(other))
    return len(ours & theirs) / max(len(ours | theirs), 1)
