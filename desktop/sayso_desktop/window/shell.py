"""The main window: puts the parts together, and moves between tasks and pages."""

from importlib import import_module

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QMainWindow, QSplitter, QStackedWidget, QWidget

from sayso.app import Sayso
from sayso_desktop.browser.host import Host
from sayso_desktop.window import menus
from sayso_desktop.window.conversation.view import Conversation
from sayso_desktop.window.panes import Panes
from sayso_desktop.window.review.panel import Panel
from sayso_desktop.window.session import Session
from sayso_desktop.window.sidebar import Sidebar
from sayso_desktop.window.status import StatusLine
from sayso_desktop.window.task_actions import TaskActions
from sayso_desktop.window.theme import theme
from sayso_desktop.window.theme.scale import em
from sayso_desktop.window.widgets.controls import Button, IconButton
from sayso_desktop.window.widgets.dialogs import confirm
from sayso_desktop.window.widgets.focus import move_focus
from sayso_desktop.window.widgets.labels import Label, Line, announce, logo
from sayso_desktop.window.widgets.layout import column, frame, header, row
from sayso_desktop.window.widgets.toast import Toast

_PAGES = {
    "Welcome": "Welcome",
    "Privacy": "PrivacyPage",
    "Memory": "MemoryPage",
    "Rules": "RulesPage",
    "Learning": "LearningPage",
    "Settings": "SettingsPage",
}
"""Each page's class. Its module has the page's name, and is loaded on first use."""
_EMS_FOR_THREE_COLUMNS = 92
_FRAME = QSize(16, 48)
"""Room for the title bar and borders, whose size is not known until the window is shown."""
_SMALLEST = QSize(760, 500)


class Window(QMainWindow):
    waiting_changed = Signal(int)
    needed = Signal()
    """A new decision waits."""

    def __init__(self, sayso: Sayso, host: Host | None = None) -> None:
        """`host` is the browser that `sayso` was given."""
        looks = theme()
        super().__init__()
        self.session = session = Session(sayso, self)
        self.page: str | None = None
        self._pages: dict[str, QWidget] = {}
        self.waiting: dict[str, str | None] = {}
        """Each task that needs the user, with its decision."""
        self.acts = TaskActions(session, self)
        self.sidebar = Sidebar(session)
        self.panel = Panel()
        self.conversation = Conversation(session, self.panel)
        self._host = host or Host()
        self.panes = panes = Panes(session, self._host, self.panel)
        self.status = StatusLine(session)
        self._title = Line(look="strong")
        self._back = IconButton("Back to the tasks", "caret-left", self.panel.dismiss)
        self._delete = IconButton("Delete this task", "trash", self._delete_current)
        self._close = Button("Close and erase", self._delete_current, "quiet", "eye-slash")
        self._more = IconButton("More for this task", "dots-three-bold", self._offer_actions)
        tools = (panes.browser_button, panes.plan_button, self._close, self._delete, self._more)
        self._header = header(self._back, (self._title, 1), *tools)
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
        # Last, since Qt styles a widget afresh each time that it is put inside another.
        looks.choose(session.settings.theme, session.settings.text_size)
        self.resize(QSize(em(94), em(58)).boundedTo(self.screen().availableSize() - _FRAME))
        self._connect()
        self.menus = menus.menus_of(self)
        menus.fill(self.menuBar(), self.menus)
        if session.settings.welcomed:
            self.new_task()
        else:
            self.open_page("Welcome")

    def open_task(self, task: str | None) -> None:
        self.page = None
        self._stack.setCurrentWidget(self._split)
        self.conversation.open(task)
        self._describe()

    def _open_listed(self, task: str) -> None:
        self.open_task(task)
        if event := self.sidebar.found_at(task):
            self.conversation.go_to(event)

    def new_task(self) -> None:
        self.open_task(None)
        self.conversation.setFocus()

    def open_page(self, name: str) -> None:
        if name not in self._pages:
            module = import_module(f"sayso_desktop.window.pages.{name.lower()}")
            page = self._pages[name] = getattr(module, _PAGES[name])(self.session)
            self._stack.addWidget(page)
            if hasattr(page, "task_wanted"):
                page.task_wanted.connect(self.open_task)
            if hasattr(page, "shop_wanted"):
                page.shop_wanted.connect(self.conversation.try_shop)
        self.page = name
        self._stack.setCurrentWidget(self._pages[name])
        self._pages[name].setFocus()
        self._describe()

    def open_palette(self) -> None:
        from sayso_desktop.window.palette import Palette

        Palette(self).open()

    def come_forward(self) -> None:
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.show()
        self.raise_()
        self.activateWindow()

    def search(self) -> None:
        if self.sidebar.isHidden():
            self.panel.dismiss()
        self.sidebar.search.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def write(self) -> None:
        self.open_task(self.conversation.task)
        self.conversation.setFocus()

    def attach(self) -> None:
        self.write()
        self.conversation.composer.pick_attachments()

    def has_decision(self) -> bool:
        return bool(self.conversation.card or self.waiting)

    def go_to_decision(self) -> None:
        """To the card, or from it to the panel; with no card here, to the task that has one."""
        card = self.conversation.card
        if card and card.isAncestorOf(self.focusWidget() or self) and self.panel.isVisible():
            self.panel.take_focus()
        elif task := self.conversation.task if card else next(iter(self.waiting), None):
            self.open_task(task)
            self.conversation.go_to_decision()

    def focusNextPrevChild(self, forward: bool) -> bool:
        focused = self.focusWidget()
        if focused and not focused.isVisible() and not self.page:  # It has just gone.
            self.conversation.setFocus()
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
        sidebar.list.opened.connect(self._open_listed)
        sidebar.list.entered.connect(self.conversation.setFocus)
        sidebar.list.delete_wanted.connect(self.acts.delete)
        sidebar.list.menu_wanted.connect(lambda task, at: self.acts.offer(task, sidebar.list, at))
        sidebar.list.rename_wanted.connect(self.acts.rename)
        sidebar.task_gone.connect(self._forget)
        self.status.page_wanted.connect(self.open_page)
        self.conversation.plan_wanted.connect(self.panes.show_plan)
        sidebar.list.entered.connect(self._make_room)
        self.panel.toggled.connect(self._panel_toggled)
        self.conversation.task_started.connect(self._task_started)
        self.conversation.composer.provider_wanted.connect(self._add_provider)
        self.acts.erasing.connect(lambda: self.toast.wait("Erasing the task…"))
        self.acts.erased.connect(self._erased)
        theme().changed.connect(self._make_room)
        QShortcut(QKeySequence("Esc"), self, self._escape)

    def _add_provider(self) -> None:
        from sayso_desktop.window.pages.provider_dialog import ProviderDialog

        ProviderDialog(self.session, self).open()

    def _apply_settings(self) -> None:
        settings = self.session.settings
        theme().choose(settings.theme, settings.text_size)
        if not settings.welcomed and self.page != "Welcome":  # Everything may have been erased.
            self.open_page("Welcome")
        elif settings.welcomed and self.page == "Welcome":
            self.new_task()

    def _task_started(self, task: str) -> None:
        self.conversation.open(task)
        self._describe()

    def _tasks_changed(self) -> None:
        was, now = self.waiting, self.sidebar.waiting
        self.waiting = now
        new = {task for task, decision in now.items() if was.get(task) != decision}
        if new - {None if self.page else self.conversation.task}:
            announce(self, "A task needs you. Press F6 to go to it.")
        if new:
            self.needed.emit()
        if len(now) != len(was):
            self.setWindowTitle(f"Sayso ({len(now)})" if now else "Sayso")
            self.waiting_changed.emit(len(now))
        self._describe()

    def _forget(self, task: str) -> None:
        """It has been deleted, here or from the command line."""
        if task == self.conversation.task:
            self.conversation.open(None)
            self._describe()
        self.conversation.forget(task)
        self._host.discard(task)

    def _erased(self, task: str) -> None:
        self._forget(task)
        self.session.poll()
        self.toast.tell("The task is erased.")

    def _describe(self) -> None:
        tasks, task = self.sidebar.tasks, self.conversation.task
        self._header.setVisible(task is not None)
        self._title.setText(tasks[task].title if task in tasks else "")
        self._close.setVisible(self.conversation.is_private)
        self._delete.setVisible(not self.conversation.is_private)
        self.sidebar.set_current(task, self.page)
        self.panes.follow(task, is_in_view=self.page is None)
        running = [each.id for each in tasks.values() if each.state == "running"]
        self.status.follow(None if self.page else task, running)
        self.status.setVisible(self.page != "Welcome")
        self._make_room()

    def _panel_toggled(self, opened: bool) -> None:
        self._make_room()
        if opened:
            self._split.setSizes([4000, 6000] if self.panel.comparison else [5000, 5000])

    def _make_room(self) -> None:
        """In a narrow window, the task list gives way to the panel, unless it has the keys."""
        reviewing = self.page is None and not self.panel.isHidden()
        is_narrow = self.width() < em(_EMS_FOR_THREE_COLUMNS)
        crowded = reviewing and is_narrow and not self.sidebar.is_in_use
        self.sidebar.setVisible(not crowded and self.page != "Welcome")
        self.sidebar.setFixedWidth(min(em(17.5), self.width() * 3 // 10))
        self._back.setVisible(crowded)

    def _delete_current(self) -> None:
        if self.conversation.task:
            self.acts.delete(self.conversation.task)

    def _offer_actions(self) -> None:
        if self.conversation.task:
            self.acts.offer(self.conversation.task, self._more)

    def _escape(self) -> None:
        if self.toast.isVisible():
            self.toast.hide()
        elif self.sidebar.search.hasFocus():
            self.sidebar.search.clear()
        elif self.panel.isVisible():
            self.panel.dismiss()
        elif self.page is None:
            self.conversation.stop()
