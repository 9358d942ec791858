"""Blanks secrets that a page repeats, or that the user writes into an errand."""

import json
import re
from collections.abc import Collection
from typing import Any
from urllib.parse import quote_plus

from sayso.tools.cards import passes_luhn

BLANK = "•••"
_SHORTEST = 3
_CARD = re.compile(r"(?<![\d.])[2-6](?:[ -]?\d){14,18}(?!\d)")
_WRITTEN = re.compile(
    r"(?i)(\b(?:pass(?:word|code|phrase)|pwd|pin|cv[cv]|otp|(?:one.time"
    r"|verification|security|2fa) code)"
    r"(?:(?: is| ?[:=]) ?| (?=[\"“']|\S*[\d!#$%&*@_-])))(?:\"[^\"]*\"|“[^”]*”|[^\s,]+)"
)
_NOT_FROM_THE_PAGE = frozenset({"ref", "form", "role", "kind", "document", "secret", "region"})


def without(secrets: Collection[str], value: Any) -> Any:
    """A copy of a JSON value, with those secrets and every card number blanked in its strings."""
    forms = {
        form for each in secrets if len(each) >= _SHORTEST for form in (each, quote_plus(each))
    }
    if not (forms or _CARD.search(json.dumps(value, ensure_ascii=False))):
        return value
    spelled = "|".join(map(re.escape, sorted(forms, key=len, reverse=True)))
    known = re.compile(rf"(?<![^\W_])(?:{spelled})(?![^\W_])") if forms else None

    def clean(part: Any) -> Any:
        match part:
            case str():
                text = known.sub(BLANK, part) if known else part
                return _CARD.sub(_unless_harmless, text) if len(text) > 14 else text
            case list():
                return list(map(clean, part))
            case dict():
                return {
                    key: each if _is_ours(key, each) else clean(each) for key, each in part.items()
                }
        return part

    return clean(value)


def without_written_secrets(words: str) -> str:
    """Sayso would not type them, so there is no reason to keep them."""
    return str(without((), _WRITTEN.sub(lambda match: f"{match[1]}{BLANK}", words)))


def _is_ours(key: str, value: Any) -> bool:
    return key in _NOT_FROM_THE_PAGE or (key == "controls" and value and isinstance(value[0], str))


def _unless_harmless(number: re.Match[str]) -> str:
    return BLANK if passes_luhn(number[0]) else number[0]
