"""Finds the passage that the user named, however its spaces, quotes and capitals were typed."""

import re
import unicodedata
from collections.abc import Iterable

from sayso.errors import InputError
from sayso.tools.wording import quoted

_ALIKE = ("'’‘", '"“”', "-–‑")
_LETTER = r"[^\W\u3040-\u9fff]"


class NotFound(InputError):
    """The text to be replaced is not in the file."""


def find_pattern(name: str, old: str, texts: Iterable[str]) -> re.Pattern[str]:
    """The strictest reading of `old` that occurs. Whole words come first: "tea" is not "steak"."""
    words, texts = unicodedata.normalize("NFC", old).split(), list(texts)
    if not words:
        raise InputError("Say which text to replace.")
    body = r"\s+".join("".join(map(_spellings, word)) for word in words)
    first, last = words[0][0], words[-1][-1]
    start = rf"(?<!{_LETTER})" if re.match(_LETTER, first) else ""
    end = rf"(?!{_LETTER})" if re.match(_LETTER, last) else ""
    # Nor is "50" a part of "1,50" or "50.25".
    start += r"(?<!\d[.,])" if first.isdigit() else ""
    end += r"(?![.,]\d)" if last.isdigit() else ""
    for flags in (re.NOFLAG, re.IGNORECASE):
        pattern = re.compile(start + body + end, flags)
        if any(map(pattern.search, texts)):
            return pattern
    is_inside = any(re.search(body, text, re.IGNORECASE) for text in texts)
    where = "is only part of longer words or numbers in" if is_inside else "is not in"
    raise NotFound(f"{quoted(old)} {where} {name}. Give the text as it stands there.")


def _spellings(character: str) -> str:
    if alike := next((group for group in _ALIKE if character in group), None):
        return f"[{re.escape(alike)}]"
    apart = unicodedata.normalize("NFD", character)
    return re.escape(character) if apart == character else f"(?:{character}|{re.escape(apart)})"
