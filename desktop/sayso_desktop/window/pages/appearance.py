"""Light or dark, and the size of the text."""

from functools import partial

from PySide6.QtWidgets import QWidget

from sayso_desktop.window.pages.parts import section
from sayso_desktop.window.session import Session
from sayso_desktop.window.widgets.controls import Tabs, captioned
from sayso_desktop.window.widgets.layout import column

_SIZES = (100, 125, 150, 175, 200)


def step_text_size(session: Session, by: int) -> None:
    """One size up or down, or with 0 back to the system's own."""

    def step() -> None:
        place = _SIZES.index(session.sayso.settings.text_size) + by if by else 0
        session.sayso.set_text_size(_SIZES[min(max(place, 0), len(_SIZES) - 1)])

    session.do(step)


class Appearance(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        sayso = session.sayso
        self._theme = Tabs({"system": "System", "light": "Light", "dark": "Dark"})
        self._theme.setAccessibleName("Theme")
        self._theme.chosen.connect(lambda theme: session.do(partial(sayso.set_theme, theme)))
        self._size = Tabs({str(size): f"{size}%" for size in _SIZES})
        self._size.setAccessibleName("Text size")
        self._size.chosen.connect(lambda size: session.do(partial(sayso.set_text_size, int(size))))
        choices = map(captioned, (self._theme, self._size))
        self.setLayout(column(section("Appearance", "", *choices)))
        session.settings_changed.connect(self._draw)
        self._draw()

    def _draw(self) -> None:
        self._theme.set_current(self._session.settings.theme)
        self._size.set_current(str(self._session.settings.text_size))
