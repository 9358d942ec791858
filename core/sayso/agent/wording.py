"""Words in: the terms by which texts are matched. Words out: file text set safely in Markdown."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher

EMAIL = r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+"
_FILLER = frozenset(
    """a about all am an and any are as at be been by called can could did do does every for from
    had has have how i if in inside into is it its me my named of on or our please s should so that
    the their there these this those to was we were what when where which who will with would you
    your""".split()  # noqa: SIM905
)
_POINTING = re.compile(
    r"(?:it|them|that|this|these|those|there|here|some|in (?:it|there)|that one|this one|its name"
    r"|the (?:answer|result|winner|reply|draft|summary|same|copy|new (?:one|file)))",
    re.IGNORECASE,
)
_MARKUP = re.compile(r"[\\`*\[<|]|(?<!\w)_|^(?=[#>])", re.MULTILINE)
_IRREGULAR = {"mice": "mouse", "loaves": "loaf", "knives": "knife", "shelves": "shelf"}
_TYPO_LIKENESS = 0.82


def terms(text: str) -> list[str]:
    """The telling words of a text or a file's name, folded and made singular."""
    text = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", text)
    text = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    text = re.sub(r"\bto[ _-]do\b", "todo", text.casefold())
    return [singular(word) for word in re.findall(r"[^\W\d_]+|\d+", text) if word not in _FILLER]


def singular(word: str) -> str:
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if len(word) > 4 and word.endswith("ies"):
        return word[:-3] + "y"
    if re.search(r"(?:x|ch|sh|ss)es$", word):
        return word[:-2]
    return word[:-1] if len(word) > 2 and re.search(r"[^siu]s$", word) else word


def is_among(word: str, others: Iterable[str]) -> bool:
    """Whether `word` is one of `others`, but for a slip of the finger."""
    return any(
        word == other
        or (
            len(word) > 4
            and word.isalpha()
            and word[0] == other[0]
            and SequenceMatcher(None, word, other).ratio() > _TYPO_LIKENESS
        )
        for other in others
    )


def is_form_among(word: str, others: Iterable[str]) -> bool:
    """Like `is_among`, also taking "sailing" for "sail"."""
    others = list(others)
    return is_among(word, others) or _root(word) in map(_root, others)


def _root(word: str) -> str:
    root = re.sub(r"(?<=\w{3})(?:ation|ment|ing|ed|al|ly|er|e|y)$", "", word)
    return re.sub(r"(\w)\1$", r"\1", root)


def is_pointing(phrase: str) -> bool:
    """Whether the phrase only points at something said before."""
    return bool(_POINTING.fullmatch(phrase.strip()))


def escaped(text: str) -> str:
    return _MARKUP.sub(lambda match: "\\" + match[0], text)


def block_quote(text: str) -> str:
    return "  \n".join(f"> {line}".rstrip() for line in escaped(text).splitlines())


def bullets(lines: Sequence[str], most: int = 40) -> str:
    more = [f"and {len(lines) - most:,} more"] if len(lines) > most else []
    return "\n".join(f"- {line}" for line in [*lines[:most], *more])


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    def line(cells: Sequence[str]) -> str:
        return "| " + " | ".join(escaped(" ".join(cell.split())) for cell in cells) + " |"

    return "\n".join([line(header), "|" + " --- |" * len(header), *map(line, rows)])
