import re
from pathlib import Path

import pytest
from PySide6.QtGui import QColor

import sayso_desktop.window
from sayso_desktop.window.theme import icon, theme
from sayso_desktop.window.theme.colors import DARK, LIGHT

GROUNDS = ["canvas", "sidebar", "surface", "sunken", "hover", "selected", "accent_soft"]
PAIRS = [
    *((ink, ground) for ink in ("text", "muted", "accent", "attention") for ground in GROUNDS),
    *(("text", ground) for ground in ("attention_soft", "danger_soft", "coarse_soft", "added")),
    ("text", "highlight"),
    ("danger", "danger_soft"),
    ("accent", "added"),
    *(("on_accent", ground) for ground in ("accent", "accent_hover", "danger")),
]


def luminance(color):
    linear = [
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4
        for part in QColor(color).getRgbF()[:3]
    ]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("colors", [LIGHT, DARK], ids=["light", "dark"])
def test_text_meets_wcag_aa(colors):
    def contrast(pair):
        dark, light = sorted(luminance(getattr(colors, name)) for name in pair)
        return (light + 0.05) / (dark + 0.05)

    assert [pair for pair in PAIRS if contrast(pair) < 4.5] == []


def test_choosing_a_theme_repaints_the_window_and_its_icons(ui):
    dot = icon("circle-fill", "accent")
    ui.click("Settings")
    for name, colors in (("Dark", DARK), ("Light", LIGHT)):
        ui.click(name)
        ui.until(lambda colors=colors: theme().colors == colors)
        assert ui.window.sidebar.grab().toImage().pixelColor(2, 2).name() == colors.sidebar
        assert dot.pixmap(32, 32).toImage().pixelColor(16, 16).name() == colors.accent
    assert ui.sayso.settings.theme == "light"


def test_colours_are_named_in_one_file():
    sources = Path(sayso_desktop.window.__file__).parent.rglob("*")
    coloured = [
        path.name
        for path in sources
        if path.suffix in (".py", ".qss") and re.search(r"#[0-9a-f]{6}\b", path.read_text("utf-8"))
    ]
    assert coloured == ["colors.py"]
