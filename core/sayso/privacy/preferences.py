"""What the user has told the shield. Light to import."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Self, get_args

from sayso.errors import InputError
from sayso.events import Mark
from sayso.store import Store
from sayso.store.settings import Level, Settings


@dataclass(frozen=True)
class Preferences:
    level: Level = "balanced"
    hide: tuple[str, ...] = ()
    send: tuple[str, ...] = ()

    @classmethod
    def of(cls, settings: Settings, marks: Iterable[Mark] = (), level: str | None = None) -> Self:
        """The user's lists, overruled by `marks`, of which the later wins."""
        hidden = dict.fromkeys(settings.never_hide, False)
        hidden |= dict.fromkeys(settings.always_hide, True)
        for mark in marks:
            hidden = {text: hide for text, hide in hidden.items() if not _same(text, mark.text)}
            hidden[mark.text.strip()] = mark.hide
        return cls(
            checked_level(level or settings.level),
            hide=tuple(text for text, hide in hidden.items() if text and hide),
            send=tuple(text for text, hide in hidden.items() if text and not hide),
        )


def checked_level(level: str) -> Level:
    levels: tuple[Level, ...] = get_args(Level)
    for known in levels:
        if level == known:
            return known
    raise InputError(f"There is no level “{level}”. Choose strict, balanced or open.")


def remember(store: Store, text: str, hide: bool | None) -> None:
    """Put `text` on the always-hide list, on the never-hide list, or on neither."""
    if not (text := text.strip()):
        raise InputError("Type the word or phrase that the shield should remember.")

    def changes(now: Settings) -> dict[str, object]:
        lists = {"always_hide": (now.always_hide, True), "never_hide": (now.never_hide, False)}
        return {
            name: [each for each in texts if not _same(each, text)] + [text] * (hide is hides)
            for name, (texts, hides) in lists.items()
        }

    store.settings.change(changes)


def corrections_file(store: Store) -> Path:
    """What the policy has learned from this user: weights, and no text."""
    return store.home / "shield-corrections.safetensors"


def _same(one: str, other: str) -> bool:
    return one.casefold().split() == other.casefold().split()
