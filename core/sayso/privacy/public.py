"""Famous people, products and institutions: names that say nothing about the user."""

import tomllib
from collections.abc import Sequence
from functools import cache

from sayso.assets import asset
from sayso.privacy.words import Word, split_words

GROUPS = ("people", "software", "products", "companies", "institutions")


@cache
def public_names() -> dict[str, list[str]]:
    lists = tomllib.loads(asset("shield", "public.toml").read_text(encoding="utf-8"))
    return {group: comma_separated(lists[group]) for group in GROUPS}


def comma_separated(text: str) -> list[str]:
    return [" ".join(item.split()) for item in text.split(",")]


def public_groups(words: Sequence[Word]) -> list[str | None]:
    """For each word, the group of the longest listed name that it is part of."""
    folded = [word.text.casefold() for word in words]
    groups: list[str | None] = [None] * len(words)
    for start, first in enumerate(folded):
        for name, group in _by_first_word().get(first, ()):
            if groups[start] is None and folded[start : start + len(name)] == name:
                groups[start : start + len(name)] = [group] * len(name)
    return groups


@cache
def _by_first_word() -> dict[str, list[tuple[list[str], str]]]:
    index: dict[str, list[tuple[list[str], str]]] = {}
    for group, names in public_names().items():
        for name in names:
            words = [word.text.casefold() for word in split_words(name)]
            index.setdefault(words[0], []).append((words, group))
    return {first: sorted(names, key=lambda n: -len(n[0])) for first, names in index.items()}
