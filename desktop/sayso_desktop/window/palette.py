"""The command palette: type a few letters of any command or task, and press Enter."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QDialog, QHeaderView, QTreeWidget, QTreeWidgetItem

from sayso.app import Task
from sayso_desktop.window.menus import Command
from sayso_desktop.window.theme import theme
from sayso_desktop.window.theme.scale import XL, M, em
from sayso_desktop.window.widgets.controls import Field
from sayso_desktop.window.widgets.labels import Label, announce
from sayso_desktop.window.widgets.layout import column

if TYPE_CHECKING:
    from sayso_desktop.window.shell import Window

_MOST_TASKS = 12
_MOVES = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


def matching(commands: Sequence[Command], search: str) -> list[Command]:
    """Those that hold every word: first where it begins the name, then where it begins a word."""
    words = search.casefold().split()

    def rank(command: Command) -> tuple[bool, bool]:
        name = f" {command.label.casefold()}"
        return not name.startswith(f" {' '.join(words)}"), any(f" {w}" not in name for w in words)

    return sorted((c for c in commands if all(w in c.label.casefold() for w in words)), key=rank)


class Palette(QDialog):
    def __init__(self, window: "Window", *, keys_only: bool = False) -> None:
        """With `keys_only` it is the list of shortcuts, even those that do nothing just now."""
        super().__init__(window, Qt.WindowType.Dialog | Qt.WindowType.FramelessWindowHint)
        self._window = window
        self._commands = [
            command
            for commands in window.menus.values()
            for command in filter(None, commands)
            if not command.edits and command.run != window.open_palette
            if (command.keys if keys_only else command.applies())
        ]
        self._finds_tasks = not keys_only
        self._searching = self._is_chosen = False
        self._shown: list[Command] = []
        name = "Keyboard shortcuts" if keys_only else "Command palette"
        hint = "Find a shortcut" if keys_only else "Find a command or a task"
        self._field = Field(hint, hint, self._choose)
        self._field.installEventFilter(self)
        self._field.textChanged.connect(self._filter)
        self._list = QTreeWidget(columnCount=2)
        self._list.setHeaderHidden(True)
        self._list.setRootIsDecorated(False)
        self._list.setAccessibleName("Matches")
        self._list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._list.header().setStretchLastSection(False)
        self._list.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self._list.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self._list.itemClicked.connect(self._choose)
        self._list.currentItemChanged.connect(self._say_current)
        self._foot = Label(look="small")
        self.setLayout(column(self._field, (self._list, 1), self._foot, margins=M))
        self.setWindowTitle(name)
        self.setAccessibleName(name)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(min(em(40), window.width() - 2 * XL), min(em(28), window.height() - 4 * XL))
        self.move(window.mapToGlobal(QPoint((window.width() - self.width()) // 2, 3 * XL)))
        self._filter()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The arrow keys move in the list while the letters still go to the field."""
        is_press = event.type() == QEvent.Type.KeyPress
        if is_press and isinstance(event, QKeyEvent) and event.key() in _MOVES:
            QApplication.sendEvent(self._list, event)
            return True
        return False

    def _filter(self) -> None:
        self._shown, self._is_chosen = [], False
        self._list.clear()
        self._search()
        self._add([(each, each.hint) for each in matching(self._commands, self._field.text())])

    def _search(self) -> None:
        """One search at a time, however quickly the letters come."""
        session, words = self._window.session, self._field.text()
        if self._finds_tasks and not self._searching:
            self._searching = True
            find = partial(session.sayso.tasks.all, words, _MOST_TASKS)
            session.work.command(self, find, partial(self._found, words))

    def _found(self, words: str, tasks: list[Task]) -> None:
        self._searching = False
        if words != self._field.text():
            self._search()
            return
        opening = [Command(task.title, partial(self._open, task.id)) for task in tasks]
        self._add([(each, "Task") for each in opening])
        if self._is_chosen:
            self._choose()

    def _add(self, matches: Sequence[tuple[Command, str]]) -> None:
        for command, hint in matches:
            item = QTreeWidgetItem(self._list, [command.label, hint])
            item.setForeground(1, theme().ink("muted"))
            item.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            self._shown.append(command)
        if self._shown and not self._list.currentIndex().isValid():
            self._list.setCurrentIndex(self._list.model().index(0, 0))
        if self._shown or self._searching:
            self._foot.setText("Up and Down to move, Enter to choose, Esc to close")
        else:
            self._foot.setText("Nothing has those words.")
            announce(self, self._foot.text())

    def _say_current(self, item: QTreeWidgetItem | None) -> None:
        if item:
            announce(self, f"{item.text(0)} {item.text(1)}")

    def _choose(self) -> None:
        self._is_chosen = self._searching  # Enter may come before the tasks do.
        if self._shown:
            command, self._is_chosen = self._shown[self._list.currentIndex().row()], False
            self.accept()
            self._window.activateWindow()
            if command.applies():
                QTimer.singleShot(0, self._window, command.run)

    def _open(self, task: str) -> None:
        self._window.open_task(task)
        self._window.conversation.setFocus()
