"""The first run: get the model, pick a folder, and perhaps add a provider."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from sayso_desktop.window.pages.lists import Folders, Providers
from sayso_desktop.window.pages.model import ModelSetup
from sayso_desktop.window.pages.parts import section
from sayso_desktop.window.session import Session
from sayso_desktop.window.theme.scale import XL, XS, XXL, L, M
from sayso_desktop.window.widgets.controls import Button
from sayso_desktop.window.widgets.labels import Glyph, Label, logo
from sayso_desktop.window.widgets.layout import STRETCH, Flow, Scroller, column, frame, row

_PROMISE = "It works on your own device, stops when a choice is yours, and learns from you."
_STORAGE = "What Sayso stores stays on this device, and relies on the disk's encryption."


class Welcome(QWidget):
    shop_wanted = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._setup = ModelSetup(session)
        self._shop = Button("Try the demo shop", self._try_shop, glyph="globe")
        words = column(Label("Welcome to Sayso", "title"), Label(_PROMISE, "muted"), gap=XS)
        steps = column(
            STRETCH,
            row(Glyph(logo(), 3.6, centred=True), (words, 1), gap=L),
            M,
            section(
                "1. Get the model",
                "After this, Sayso works offline. Online, the first look-up adds a 500 MB model.",
                self._setup,
            ),
            section(
                "2. Pick a folder",
                "Sayso reads only where you let it, and asks before it changes anything.",
                Folders(session),
            ),
            section(
                "3. Add a provider, if you like",
                "For harder writing. You see what would leave, with personal details hidden.",
                Providers(session),
            ),
            section(
                "4. Watch it use the web",
                "A demo shop runs on this computer, so it works offline and sells nothing.",
                action=self._shop,
            ),
            STRETCH,
            gap=M,
            margins=(0, XXL, 0, XL),
        )
        finish = partial(session.do, session.sayso.finish_welcome)
        self._skip = Button("Skip for now", finish, "quiet")
        self._start = Button("Start using Sayso", finish, "primary")
        foot = column(
            Flow((Label(_STORAGE, "muted"), 1), self._skip, self._start), margins=(XL, M, XL, M)
        )
        self.setLayout(column((Scroller(steps), 1), frame(foot, "footer"), gap=0))
        self.setAccessibleName("Welcome")
        self._setup.busy.guard(self._skip)
        self._setup.busy.guard(self._start)
        self._setup.busy.ended.connect(self._enable)
        session.model_changed.connect(self._enable)
        self._enable()

    def _enable(self) -> None:
        ready = bool(self._session.model and self._session.model.ready)
        self._start.setEnabled(ready and not self._setup.busy.working)
        self._shop.setEnabled(self._start.isEnabled())
        self._skip.setHidden(ready)

    def _try_shop(self) -> None:
        self._session.do(self._session.sayso.finish_welcome)
        self.shop_wanted.emit()
