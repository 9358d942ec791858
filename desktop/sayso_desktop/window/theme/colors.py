"""The two sets of colours. Each ink meets WCAG AA on every ground that it is drawn on."""

from dataclasses import dataclass
from typing import Literal

Ink = Literal["text", "muted", "faint", "accent", "on_accent", "attention", "danger"]


@dataclass(frozen=True)
class Colors:
    canvas: str
    sidebar: str
    surface: str
    """Cards and fields."""
    sunken: str
    hover: str
    selected: str
    line: str
    outline: str
    """The edge of a button or a card, which its words make known."""
    text: str
    muted: str
    faint: str
    """For what is disabled, and at 3:1 for marks that are not text, such as a field's edge."""
    accent: str
    accent_hover: str
    accent_soft: str
    on_accent: str
    attention: str
    attention_soft: str
    danger: str
    danger_soft: str
    literal: str
    """Numbers and names in code."""
    added: str
    coarse_soft: str
    highlight: str


LIGHT = Colors(
    canvas="#fdfdfc",
    sidebar="#f5f5f2",
    surface="#ffffff",
    sunken="#f3f3f0",
    hover="#edede9",
    selected="#e5e6e1",
    line="#e6e6e1",
    outline="#d0d1cb",
    text="#1b201f",
    muted="#5c6461",
    faint="#7a817d",
    accent="#0e6b5e",
    accent_hover="#0a574c",
    accent_soft="#e1f2ed",
    on_accent="#ffffff",
    attention="#8a5200",
    attention_soft="#fdf0d5",
    danger="#b3261e",
    danger_soft="#fce9e7",
    literal="#2456a6",
    added="#d5eee3",
    coarse_soft="#e3ebfb",
    highlight="#b5ded4",
)

DARK = Colors(
    canvas="#181b1b",
    sidebar="#121515",
    surface="#202424",
    sunken="#262b2a",
    hover="#292e2d",
    selected="#2e3433",
    line="#2c3131",
    outline="#434a49",
    text="#e9edeb",
    muted="#a2aca8",
    faint="#7b8582",
    accent="#5fcdb8",
    accent_hover="#7fdcca",
    accent_soft="#1a3631",
    on_accent="#06231e",
    attention="#f0bd62",
    attention_soft="#3b2f17",
    danger="#f59b93",
    danger_soft="#402221",
    literal="#93baf5",
    added="#1c4036",
    coarse_soft="#22324e",
    highlight="#27594f",
)
