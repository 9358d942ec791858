"""Turns a template into one of the sentences that it stands for.

`a|b` is either, `[a|b]` is either within a sentence, `[a|]` may be left out; `{name}` is a slot.
"""

import re
import tomllib
from functools import cache
from random import Random
from typing import Any

from sayso.assets import asset

_INNERMOST = re.compile(r"\[([^\[\]]*)\]")
_SLOT = re.compile(r"\{(\w+)\}")
_DRESSED = 0.3


@cache
def library(*parts: str) -> dict[str, Any]:
    return tomllib.loads(asset("practice", *parts).read_text("utf-8"))


def say(template: str, rng: Random, /, **slots: str) -> str:
    """A line break parts alternatives as `|` does. A slot with no value stays as it is."""
    text = "|".join(line for line in template.splitlines() if line.strip())
    while match := _INNERMOST.search(text):
        text = text[: match.start()] + rng.choice(match[1].split("|")) + text[match.end() :]
    text = re.sub(r" (?=[,.?!:](?: |$))", "", " ".join(rng.choice(text.split("|")).split()))
    return _SLOT.sub(lambda slot: slots.get(slot[1], slot[0]), text)


def phrase(template: str, rng: Random, /, **slots: str) -> str:
    """A whole message, now and then with the small talk that people put around one."""
    manners, text = library("manners.toml"), say(template, rng)
    if rng.random() < _DRESSED:
        opening = text if re.match(r"I\b", text) else text[0].lower() + text[1:]
        text = f"{say(manners['openers'], rng)} {opening}"
    if rng.random() < _DRESSED and not text.endswith("?") and not _ends_in_free_text(text):
        text += say(manners["closers"], rng)
    if rng.random() < 0.6:
        text = text[0].upper() + text[1:]
    return _SLOT.sub(lambda slot: slots.get(slot[1], slot[0]), text)


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())


def _ends_in_free_text(text: str) -> bool:
    """No one could tell where such a value ends and the small talk begins."""
    return text.endswith(("{text}", "{new}", "{name}", "{value}", "{details}"))
