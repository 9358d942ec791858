"""The telling words of a text, in a form that ignores case and endings."""

import re
import unicodedata

_FILLER = frozenset(
    """before after
    a about all also always am an and another any anyone anything anywhere are as at be been
    being both but by can could did do does each either else even ever every everything for from had
    has have here i if in inside into is it its just like may me must my never no nor not nothing of
    on one only onto or other our own please s shall should so some someone something such than that
    the their them then there these they this those to under up us was we were what whatever when
    where which who will with within would you your yourself etc eg e g ie""".split()  # noqa: SIM905
)
_GENERIC = frozenset(
    """file document doc data information info item thing content material folder directory
    subfolder detail copy kind type sort form version record paperwork paper new existing single
    individual site website web page webpage address domain internet online money good service
    staff employee user assistant sayso agent ai member team personnel people person
    everyone everybody nobody company firm office organisation organization practice work strictly
    directly permanently automatically circumstance reason time case way tool action activity
    following listed located stored held kept saved found total worth costing cost price priced
    value amount made make done do used use given whatsoever delay exception attempt try allowed
    permitted request otherwise outgoing able itself own computer system machine""".split()  # noqa: SIM905
)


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
