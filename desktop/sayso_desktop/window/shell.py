"""The main window: puts the parts together, and moves between tasks and pages."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCloseEvent, QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QMainWindow, QSplitter, QStackedWidget, QWidget

from sayso.app import Loss, Sayso
from sayso_desktop.browser.host import Host
from sayso_desktop.window import wording
from sayso_desktop.window.conversation.view import Conversation
from sayso_desktop.window.pages.learning import LearningPage
from sayso_desktop.window.pages.memory import MemoryPage
from sayso_desktop.window.pages.privacy import PrivacyPage
from sayso_desktop.window.pages.provider_dialog import ProviderDialog
from sayso_desktop.window.pages.rules import RulesPage
from sayso_desktop.window.pages.settings import SettingsPage
from sayso_desktop.window.pages.welcome import Welcome
from sayso_desktop.window.review.browsing import BrowserPane
from sayso_desktop.window.review.outline import Outline
from sayso_desktop.window.review.panel import Panel
from sayso_desktop.window.session import Session
from sayso_desktop.window.sidebar import Sidebar
from sayso_desktop.window.status import StatusLine
from sayso_desktop.window.theme import theme
from sayso_desktop.window.theme.scale import em
from sayso_desktop.window.widgets.controls import Action, Button, IconButton
from sayso_desktop.window.widgets.dialogs import confirm, loss_notes
from sayso_desktop.window.widgets.focus import move_focus
from sayso_desktop.window.widgets.labels import Label, Line, announce, logo
from sayso_desktop.window.widgets.layout import column, frame, header, row
from sayso_desktop.window.widgets.toast import Toast

_PAGES: dict[str, Callable[[Session], QWidget]] = {
    "Welcome": Welcome,
    "Privacy": PrivacyPage,
    "Memory": MemoryPage,
    "Rules": RulesPage,
    "Learning": LearningPage,
    "Settings": SettingsPage,
}
_EMS_FOR_THREE_COLUMNS = 92
_SMALLEST = QSize(760, 500)


class Window(QMainWindow):
    def __init__(self, sayso: Sayso, host: Host | None = None) -> None:
        """`host` is the browser that `sayso` was given."""
        theme().choose(sayso.settings.theme)
        super().__init__()
        self.session = session = Session(sayso, self)
        self.page: str | None = None
        self._pages: dict[str, QWidget] = {}
        self._waiting: set[str] = set()
        self.sidebar = Sidebar(session)
        self.panel = Panel()
        self.conversation = Conversation(session, self.panel)
        self.outline = Outline(session, self.panel)
        self._host = host or Host()
        self.browser = BrowserPane(session, self._host, self.panel)
        self._browse = Button("Browser", self._show_browser, "quiet", "globe")
        self._browse.hide()
        self._plan = Button("Plan", self._show_plan, "quiet", "list-numbers")
        self.status = StatusLine(session)
        self._title = Line(look="strong")
        self._back = IconButton("Back to the tasks", "caret-left", self.panel.dismiss)
        self._delete = IconButton("Delete this task", "trash", self._delete_current)
        self._close = Button("Close and erase", self._delete_current, "quiet", "eye-slash")
        self._header = header(
            self._back, (self._title, 1), self._browse, self._plan, self._close, self._delete
        )
        middle = frame(column(self._header, (self.conversation, 1), gap=0))
        middle.setMinimumWidth(_SMALLEST.width() // 2)
        self.panel.setMinimumWidth(_SMALLEST.width() // 2)
        self._split = QSplitter(childrenCollapsible=False, handleWidth=1)
        self._split.addWidget(middle)
        self._split.addWidget(self.panel)
        self._stack = QStackedWidget()
        self._stack.addWidget(self._split)
        body = row(self.sidebar, (self._stack, 1), gap=0)
        self.setCentralWidget(frame(column((body, 1), self.status, gap=0)))
        self.toast = Toast(self._stack)
        self.setWindowTitle("Sayso")
        self.setMinimumSize(_SMALLEST)
        self.setWindowIcon(logo())
        self.resize(QSize(em(94), em(58)).boundedTo(self.screen().availableSize()))
        self._connect()
        self._add_shortcuts()
        if session.settings.welcomed:
            self.new_task()
        else:
            self.open_page("Welcome")

    def open_task(self, task: str | None) -> None:
        self.page = None
        self._stack.setCurrentWidget(self._split)
        self.conversation.open(task)
        self._describe()

    def new_task(self) -> None:
        self.open_task(None)
        self.conversation.setFocus()

    def open_page(self, name: str) -> None:
        if name not in self._pages:  # Made on first use, to keep the start quick.
            page = self._pages[name] = _PAGES[name](self.session)
            self._stack.addWidget(page)
            if isinstance(page, MemoryPage | RulesPage):
                page.task_wanted.connect(self.open_task)
            elif isinstance(page, Welcome):
                page.shop_wanted.connect(self.conversation.try_shop)
        self.page = name
        self._stack.setCurrentWidget(self._pages[name])
        self._pages[name].setFocus()
        self._describe()

    def offer_to_delete(self, task: str) -> None:
        sayso, work = self.session.sayso, self.session.work

        def deleted(_: None) -> None:
            self.conversation.forget(task)
            self._host.discard(task)
            self.session.poll()
            self.toast.tell("The task is erased.")

        def delete() -> None:
            self.toast.wait("Erasing the task…")
            work.call(self, partial(sayso.tasks.delete, task), deleted)

        def ask(reading: tuple[Loss, int]) -> None:
            loss, sends = reading
            terms = "Its text is erased from this device for good. Your files stay as they are."
            if sends:
                terms += f" The record of {wording.count(sends, 'send')} to a provider goes too."
            title = Label(self.sidebar.tasks[task].title if task in self.sidebar.tasks else "")
            body = [title, Label(terms, "muted"), *loss_notes(loss)]
            confirm(self, "Delete this task?", body, "Delete", delete, "danger")

        def read() -> tuple[Loss, int]:
            return sayso.tasks.loss_from_deleting(task), sayso.privacy.sent_count(task)

        work.command(self, read, ask)

    def focusNextPrevChild(self, forward: bool) -> bool:
        focused = self.focusWidget()
        if focused and not focused.isVisible():  # It has gone from under the keyboard.
            (self._pages[self.page] if self.page else self.conversation).setFocus()
            return True
        return move_focus(self, forward)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._make_room()
        self.toast.place()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.session.work.has_jobs:
            event.ignore()
            terms = Label("Work that you started, such as training, will be cancelled.", "muted")
            confirm(self, "Quit now?", [terms], "Quit", self.quit, "danger")
        else:
            self.session.close()

    def quit(self) -> None:
        """Close without asking."""
        self.session.close()
        self.close()

    def _connect(self) -> None:
        session, sidebar = self.session, self.sidebar
        session.failed.connect(self.toast.warn)
        session.told.connect(self.toast.tell)
        session.settings_changed.connect(self._apply_settings)
        sidebar.new_wanted.connect(self.new_task)
        sidebar.page_wanted.connect(self.open_page)
        sidebar.tasks_changed.connect(self._tasks_changed)
        sidebar.list.opened.connect(self.open_task)
        sidebar.list.entered.connect(self.conversation.setFocus)
        sidebar.list.delete_wanted.connect(self.offer_to_delete)
        self.status.page_wanted.connect(self.open_page)
        self.outline.offered.connect(self._plan.setVisible)
        self.browser.offered.connect(self._browse.setVisible)
        self.browser.wanted.connect(self._offer_browser)
        self.outline.wanted.connect(self._offer_plan)
        self.conversation.plan_wanted.connect(self._show_plan)
        self.panel.toggled.connect(self._panel_toggled)
        self.conversation.task_started.connect(self._task_started)
        self.conversation.composer.provider_wanted.connect(
            lambda: ProviderDialog(session, self).open()
        )

    def _add_shortcuts(self) -> None:
        keys: dict[str, Action] = {
            "Ctrl+N": self.new_task,
            "Ctrl+F": self._search,
            "Ctrl+L": self._write,
            "Ctrl+O": self._attach,
            "Ctrl+Shift+B": self._go_to_browser,
            "Ctrl+Shift+O": self._go_to_plan,
            "F6": self._go_to_decision,
            "Esc": self._escape,
            "Ctrl+Shift+P": partial(self.open_page, "Privacy"),
            "Ctrl+Shift+M": partial(self.open_page, "Memory"),
            "Ctrl+Shift+R": partial(self.open_page, "Rules"),
            "Ctrl+Shift+L": partial(self.open_page, "Learning"),
            "Ctrl+,": partial(self.open_page, "Settings"),
            "Ctrl+Q": self.close,
        }
        for key, action in keys.items():
            QShortcut(QKeySequence(key), self, action)

    def _apply_settings(self) -> None:
        theme().choose(self.session.settings.theme)
        if self.page == "Welcome" and self.session.settings.welcomed:
            self.new_task()

    def _task_started(self, task: str) -> None:
        self.conversation.open(task)
        self.sidebar.watch.refresh()
        self._describe()

    def _tasks_changed(self) -> None:
        tasks, current = self.sidebar.tasks, self.conversation.task
        if current and current not in tasks:  # Deleted, here or from the command line.
            self.conversation.open(None)
            self.conversation.forget(current)
            self._host.discard(current)
        waiting = {task.id for task in tasks.values() if task.state == "waiting"}
        if waiting - self._waiting - {None if self.page else current}:
            announce(self, "A task needs you. Press F6 to go to it.")
        self._waiting = waiting
        self.setWindowTitle(f"Sayso ({len(waiting)})" if waiting else "Sayso")
        self._describe()

    def _describe(self) -> None:
        tasks, task = self.sidebar.tasks, self.conversation.task
        self._header.setVisible(task is not None)
        self._title.setText(tasks[task].title if task in tasks else "")
        self._close.setVisible(self.conversation.is_private)
        self._delete.setVisible(not self.conversation.is_private)
        self.sidebar.set_current(task, self.page)
        self.outline.follow(task)
        self.browser.follow(task)
        running = [each.id for each in tasks.values() if each.state == "running"]
        self.status.follow(None if self.page else task, running)
        self.status.setVisible(self.page != "Welcome")
        self._make_room()

    def _panel_toggled(self, opened: bool) -> None:
        self._make_room()
        if opened:
            self._split.setSizes([4000, 6000] if self.panel.comparison else [5000, 5000])

    def _make_room(self) -> None:
        """In a narrow window, the task list gives way to the panel."""
        reviewing = self.page is None and not self.panel.isHidden()
        crowded = reviewing and self.width() < em(_EMS_FOR_THREE_COLUMNS)
        self.sidebar.setVisible(not crowded and self.page != "Welcome")
        self.sidebar.setFixedWidth(min(em(17.5), self.width() * 3 // 10))
        self._back.setVisible(crowded)

    def _show_browser(self) -> None:
        self.panel.host("Browser", self.browser)
        self.browser.load()

    def _offer_browser(self) -> None:
        if self.page is None and (self.panel.isHidden() or self.panel.hosted):
            self._show_browser()

    def _go_to_browser(self) -> None:
        if self.page is None and not self._browse.isHidden():
            self._show_browser()
            self.panel.take_focus()

    def _show_plan(self) -> None:
        self.panel.host("Plan", self.outline)

    def _offer_plan(self) -> None:
        """Nothing that the user is looking over gives way to it."""
        if self.panel.isHidden():
            self._show_plan()

    def _go_to_plan(self) -> None:
        if self.conversation.task and self.page is None:
            self._show_plan()
            self.panel.take_focus()

    def _delete_current(self) -> None:
        if self.conversation.task:
            self.offer_to_delete(self.conversation.task)

    def _search(self) -> None:
        if self.sidebar.isHidden():
            self.panel.dismiss()
        self.sidebar.search.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def _write(self) -> None:
        self.open_task(self.conversation.task)
        self.conversation.setFocus()

    def _attach(self) -> None:
        self._write()
        self.conversation.composer.pick_attachments()

    def _go_to_decision(self) -> None:
        """To the card, or from it to the panel; with no card here, to the task that has one."""
        card = self.conversation.card
        if card and card.isAncestorOf(self.focusWidget() or self) and self.panel.isVisible():
            self.panel.take_focus()
            return
        waiting = (task for task in self.sidebar.tasks if task in self._waiting)
        if task := self.conversation.task if card else next(waiting, None):
            self.open_task(task)
            self.conversation.go_to_decision()

    def _escape(self) -> None:
        if self.toast.isVisible():
            self.toast.hide()
        elif self.sidebar.search.hasFocus():
            self.sidebar.search.clear()
        elif self.panel.isVisible():
            self.panel.dismiss()
        elif self.page is None:
            self.conversation.stop()
