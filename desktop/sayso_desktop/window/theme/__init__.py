"""How the window looks: light or dark, with one scale and one set of icons."""

from dataclasses import asdict
from functools import cache
from importlib.resources import files
from string import Template
from typing import cast

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QFontDatabase, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from sayso.app import Remote
from sayso_desktop.window.theme import scale
from sayso_desktop.window.theme.colors import DARK, LIGHT, Colors, Ink
from sayso_desktop.window.theme.icons import GlyphEngine

_SMALLEST_POINTS = 10.5
_SCHEMES = {
    "system": Qt.ColorScheme.Unknown,
    "light": Qt.ColorScheme.Light,
    "dark": Qt.ColorScheme.Dark,
}
_MONOSPACED = ("SF Mono", "Menlo", "Cascadia Mono", "Consolas", "DejaVu Sans Mono")


class Theme(QObject):
    changed = Signal()
    """For what keeps colours or sizes of its own, such as a text document."""

    def __init__(self, app: QApplication) -> None:
        super().__init__(app)
        self.colors = LIGHT
        self._app = app
        self._choice = "system"
        self._inks: dict[Ink, QColor] = {}
        app.setStyle("Fusion")
        font = app.font()
        if QFontDatabase.hasFamily("Inter"):
            font.setFamilies(["Inter"])
        self._points = max(font.pointSizeF(), _SMALLEST_POINTS)
        font.setPointSizeF(self._points)
        app.setFont(font)
        system = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()
        self.monospaced = next(filter(QFontDatabase.hasFamily, _MONOSPACED), system)
        app.styleHints().colorSchemeChanged.connect(self._follow)

    def choose(self, choice: str, text_size: int = 100) -> None:
        """Use "light" or "dark", or follow the "system". `text_size` is in percent."""
        font, points = self._app.font(), self._points * text_size / 100
        if points != font.pointSizeF():
            font.setPointSizeF(points)
            self._app.setFont(font)
        if choice != self._choice:
            self._choice = choice
            self._app.styleHints().setColorScheme(_SCHEMES[choice])
        self._follow()

    def ink(self, role: Ink) -> QColor:
        """A colour that is changed in place, so that icons made with it follow the theme."""
        if role not in self._inks:
            self._inks[role] = QColor(getattr(self.colors, role))
        return self._inks[role]

    def _follow(self) -> None:
        scheme = _SCHEMES[self._choice]
        if scheme == Qt.ColorScheme.Unknown:
            scheme = self._app.styleHints().colorScheme()
        colors = DARK if scheme == Qt.ColorScheme.Dark else LIGHT
        sheet = _style_sheet(colors)
        if sheet == self._app.styleSheet():
            return
        self.colors = colors
        for role, ink in self._inks.items():
            ink.setRgb(QColor(getattr(colors, role)).rgb())
        self._app.setPalette(_palette(colors))
        self._app.setStyleSheet(sheet)
        self.changed.emit()


@cache
def theme() -> Theme:
    return Theme(cast(QApplication, QApplication.instance()))


@cache
def icon(name: str, ink: Ink = "muted") -> QIcon:
    """A Phosphor icon, by its name."""
    return QIcon(GlyphEngine(name, theme().ink(ink), theme().ink("faint")))


def glyph_of(remote: Remote) -> str:
    return "hard-drives" if remote.on_device else "cloud"


def _style_sheet(colors: Colors) -> str:
    pixels = {name: f"{scale.em(size)}px" for name, size in scale.NAMED.items()}
    pixels["header"] = f"{scale.em(2) + scale.L}px"
    template = files(__name__).joinpath("style.qss").read_text(encoding="utf-8")
    return Template(template).substitute(asdict(colors) | pixels)


def _palette(colors: Colors) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(colors.surface), QColor(colors.canvas))
    for roles, color in (
        ((role.WindowText, role.Text, role.ButtonText, role.HighlightedText), colors.text),
        ((role.Base,), colors.surface),
        ((role.AlternateBase,), colors.sunken),
        ((role.PlaceholderText,), colors.muted),
        ((role.Highlight,), colors.highlight),
        ((role.Link, role.LinkVisited, role.Accent), colors.accent),
    ):
        for each in roles:
            palette.setColor(each, QColor(color))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(colors.faint))
    return palette
