"""The web's settings: where searches go, the log-ins that are kept, and the demo shop."""

from functools import partial

from PySide6.QtWidgets import QWidget

from sayso_desktop.window.pages.parts import item, well
from sayso_desktop.window.session import Session, Watch
from sayso_desktop.window.theme.scale import M
from sayso_desktop.window.widgets.controls import Button, Field
from sayso_desktop.window.widgets.labels import Label
from sayso_desktop.window.widgets.layout import column, refill, row


class WebSettings(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._search = Field("Search page", "Empty for the usual one", self._save)
        self._search.setText(session.settings.search)
        self._search.setCursorPosition(0)
        self._logins = column()
        about = Label("The page that searches the web, with {query} where the words go.", "small")
        search = column(row((self._search, 1), Button("Save", self._save)), about)
        self.setLayout(column(search, self._logins, gap=M))
        Watch(session, self, session.sayso.web.logins, self._show)

    def _save(self) -> None:
        def saved(_: None) -> None:
            self._search.setText(self._session.sayso.settings.search)
            self._session.told.emit("Saved")

        save = partial(self._session.sayso.web.set_search, self._search.text().strip() or None)
        self._session.work.command(self, save, saved)

    def _show(self, sites: list[str]) -> None:
        refill(self._logins, [self._row(site) for site in sites])

    def _row(self, site: str) -> QWidget:
        session = self._session
        forget = Button(
            "Forget", partial(session.do, partial(session.sayso.web.forget_login, site)), "quiet"
        )
        forget.setAccessibleName(f"Forget the log-in to {site}")
        return well(item("key", site, "You stay logged in here", forget))
