"""The browser in the right panel: watch the agent, take the page over, and hand it back."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer, QUrl, Signal
from PySide6.QtWidgets import QWidget

from sayso.events import HANDED_BACK
from sayso_desktop.browser.host import Host, keep_unseen
from sayso_desktop.window.review.panel import Panel
from sayso_desktop.window.session import Session, Watch
from sayso_desktop.window.theme.scale import M, S
from sayso_desktop.window.widgets.controls import Button, Field, IconButton
from sayso_desktop.window.widgets.focus import SKIPPED
from sayso_desktop.window.widgets.labels import Label, announce
from sayso_desktop.window.widgets.layout import Flow, column, row

if TYPE_CHECKING:
    from sayso_desktop.browser.tab import Tab

_WATCHING = "Sayso has the page. The outline shows what it is about to use."
_DRIVING = "You have the page. Your moves are noted, but never a password, code or card."


class BrowserPane(QWidget):
    offered = Signal(bool)
    """Whether the task has a page to show."""
    wanted = Signal()
    """The agent has begun to use the page, or needs the user on it."""

    def __init__(self, session: Session, host: Host, panel: Panel) -> None:
        super().__init__(panel)
        self._session = session
        self._host = host
        self._task: str | None = None
        self._tab: Tab | None = None
        self._back = IconButton("Back", "arrow-left", self._go_back)
        self.address = Field("Address", submit=self._open_typed)
        self.switch = Button("Take over", self.swap, "primary", "hand-grabbing")
        self._state = Label(look="small")
        self._keep = Button("Stay logged in", self._keep_login, "quiet", "key")
        self._view = column()
        top = column(
            Flow((row(self._back, (self.address, 1)), 1), self.switch),
            Flow((self._state, 1), self._keep),
            margins=(M, S, M, S),
        )
        self.setLayout(column(top, (self._view, 1), gap=0))
        self.setAccessibleName("Browser")
        self.setFocusProxy(self.switch)
        self.hide()
        self._takes_over = False
        """The user has asked for a page that is still being brought back."""
        panel.page_wanted.connect(self._take_over)
        host.used.connect(self._used)
        host.closing.connect(self._closing)
        self._watch = Watch(session, self, self._read, self._arrived, always=True)
        self._describe()

    def follow(self, task: str | None) -> None:
        if task != self._task:
            self._task, self._takes_over = task, False
            self._hold(self._host.tab(task))
            self._watch.refresh()

    def load(self) -> None:
        """Bring back a page that was left in another process."""
        if self._task and self._tab is None:
            self._state.setText("Loading the page…")
            showing = partial(self._session.sayso.web.show, self._task)
            self._session.work.call(self, showing, failed=self._state.setText)

    def swap(self) -> None:
        """Take the page over, or hand it back."""
        if self._tab is None or self._task is None:
            return
        takes = not self._tab.traffic.user_drives
        self._tab.let_user_drive(takes)
        self._session.do(partial(self._halt if takes else self._go_on, self._task))
        if takes:
            self._tab.view.setFocus(Qt.FocusReason.TabFocusReason)
        announce(self, self._state.text())

    def _take_over(self) -> None:
        self.wanted.emit()
        self._takes_over = self._tab is None
        if self._tab:
            self._place()
            if self._tab.traffic.user_drives:
                self._tab.view.setFocus(Qt.FocusReason.TabFocusReason)
            else:
                self.swap()

    def _halt(self, task: str) -> None:
        tasks = self._session.sayso.tasks
        if tasks.status(task).state == "running":
            tasks.stop(task)

    def _go_on(self, task: str) -> None:
        """A card that waits was about the page as it was, so the step looks again."""
        sayso = self._session.sayso
        sayso.web.show(task)
        decision = sayso.tasks.status(task).decision
        if decision and HANDED_BACK in decision.options:
            sayso.tasks.answer(decision.id, option=HANDED_BACK.id)
        else:
            sayso.tasks.stop(task)
            sayso.tasks.resume(task)

    def _read(self) -> tuple[str | None, bool, str | None]:
        sayso, task = self._session.sayso, self._task
        if task is None or not sayso.web.was_used(task):
            return task, False, None
        decision = sayso.tasks.status(task).decision
        return task, True, decision.id if decision and HANDED_BACK in decision.options else None

    def _arrived(self, reading: tuple[str | None, bool, str | None]) -> None:
        task, has_page, handed_over = reading
        self.offered.emit(has_page or self._tab is not None)
        if handed_over and task == self._task:
            self.wanted.emit()

    def _used(self, task: str) -> None:
        if task == self._task and (tab := self._host.tab(task)) is not self._tab:
            self._hold(tab)
            (self._take_over if self._takes_over else self.wanted.emit)()

    def _closing(self, task: str) -> None:
        if task == self._task:
            self._hold(None)

    def _hold(self, tab: "Tab | None") -> None:
        if self._tab:
            self._tab.driver_changed.disconnect(self._describe)
            self._tab.page.urlChanged.disconnect(self._describe)
            keep_unseen(self._tab)
        self._tab = tab
        if tab:
            self.offered.emit(True)  # Its key must work before the log has been read again.
            tab.driver_changed.connect(self._describe)
            tab.page.urlChanged.connect(self._describe)
        self._place()
        self._describe()

    def showEvent(self, event: object) -> None:
        # Later: Qt hides and shows the whole window while it takes in its first web view.
        QTimer.singleShot(0, self, self._place)

    hideEvent = showEvent

    def _place(self) -> None:
        if self._tab is None or self.isVisible() == (self._tab.view.parent() is self):
            return
        if not self.isVisible():
            keep_unseen(self._tab)
            return
        view, was_active = self._tab.view, self.isActiveWindow()
        view.hide()
        view.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen, False)
        self._view.addWidget(view)
        view.show()
        if was_active:  # For its first web view the window is made anew, and would lose the keys.
            self.activateWindow()

    def _describe(self) -> None:
        tab = self._tab
        drives = bool(tab and tab.traffic.user_drives)
        self.address.setText(
            tab.page.url().toString(QUrl.ComponentFormattingOption.EncodeUnicode) if tab else ""
        )
        self.address.setCursorPosition(0)
        self.address.setReadOnly(not drives)
        self._back.setEnabled(drives)
        if tab:  # A page that takes no keys would not let Tab out again.
            tab.view.setProperty(SKIPPED, not drives)
            if not drives and tab.view.isAncestorOf(self.window().focusWidget() or self):
                self.switch.setFocus()
        self.switch.setEnabled(tab is not None)
        self.switch.set_label("Hand back" if drives else "Take over")
        self._state.setText(_DRIVING if drives else _WATCHING if tab else "")
        self._keep.setVisible(bool(tab and tab.signed_in))

    def _go_back(self) -> None:
        if self._tab:
            self._tab.view.back()

    def _open_typed(self) -> None:
        if (
            self._tab
            and self._tab.traffic.user_drives
            and (why := self._tab.open_typed(self.address.text()))
        ):
            self._session.failed.emit(why)

    def _keep_login(self) -> None:
        def kept(site: str) -> None:
            self._session.told.emit(
                f"Later tasks stay logged in to {site}. Settings can undo that."
            )

        if self._task:
            self._session.work.call(
                self, partial(self._session.sayso.web.keep_login, self._task), kept
            )
