import re
from pathlib import Path

import pytest
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QApplication

import sayso_desktop.window
from sayso_desktop.window.theme import icon, theme
from sayso_desktop.window.theme.colors import DARK, LIGHT
from tests.window.audit import MARKS, TEXT, contrast

GROUNDS = ["canvas", "sidebar", "surface", "sunken", "hover", "selected", "accent_soft"]
DRAWN = [
    *((ink, ground) for ink in ("text", "muted", "accent", "attention") for ground in GROUNDS),
    *(("text", ground) for ground in ("attention_soft", "danger_soft", "coarse_soft", "added")),
    ("danger", "danger_soft"),
    ("accent", "added"),
    ("literal", "sunken"),
]
"""What code paints for itself, in documents and lists."""


@pytest.fixture(params=["light", "dark"])
def colors(qapp, request):
    theme().choose(request.param)
    yield theme().colors
    theme().choose("system")


def rules():
    """Each selector of the style sheet in use, with what it inherits from its plainer forms."""
    sheet = re.sub(r"/\*.*?\*/", "", QApplication.instance().styleSheet())
    declared = {}
    for selectors, body in re.findall(r"([^{}]+)\{([^}]*)\}", sheet):
        found = re.findall(r"([\w-]+): [^;]*?(#\w{6}|transparent)", body)
        values = {name.replace("border-color", "border"): color for name, color in found}
        for selector in selectors.split(","):
            declared.setdefault(selector.strip(), {}).update(values)
    for selector, values in declared.items():
        plainer = (each for each in sorted(declared, key=len) if selector.startswith(each))
        if values and ":disabled" not in selector:
            yield selector, {k: v for each in plainer for k, v in declared[each].items()}


def grounds(colors, values):
    ground = values.get("background", "transparent")
    return [getattr(colors, each) for each in GROUNDS] if ground == "transparent" else [ground]


def test_text_meets_wcag_aa_in_every_state_of_the_style_sheet(colors):
    pairs = [(getattr(colors, ink), getattr(colors, ground), ink) for ink, ground in DRAWN]
    for selector, values in rules():
        for ink in ("color", "placeholder-text-color"):
            if ink in values and "::indicator" not in selector and "QProgressBar" not in selector:
                pairs += [(values[ink], ground, selector) for ground in grounds(colors, values)]
        if "selection-color" in values:
            pairs.append(
                (values["selection-color"], values["selection-background-color"], selector)
            )
    color, role = QApplication.palette().color, QPalette.ColorRole
    for ink, ground in (
        (role.WindowText, role.Window),
        (role.Text, role.Base),
        (role.Text, role.AlternateBase),
        (role.PlaceholderText, role.Base),
        (role.ButtonText, role.Button),
        (role.HighlightedText, role.Highlight),
        (role.Link, role.Base),
    ):
        pairs.append((color(ink).name(), color(ground).name(), ink.name))
    assert len(pairs) > 100
    assert [pair for pair in pairs if contrast(*pair[:2]) < TEXT] == []


def test_fields_ticks_and_the_focus_have_an_edge_that_meets_wcag_aa(colors):
    fields = ("QLineEdit", "QComboBox", "QPlainTextEdit", 'QFrame[look="field"]')
    edges = {
        selector: values["border"]
        for selector, values in rules()
        if selector in fields or selector.endswith((":focus", "::indicator", "item:selected"))
        if '"bare"' not in selector
    }
    assert len(edges) > 15
    around = [getattr(colors, each) for each in GROUNDS]
    assert [s for s, edge in edges.items() if min(contrast(edge, g) for g in around) < MARKS] == []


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
