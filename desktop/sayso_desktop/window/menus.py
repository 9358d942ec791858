"""Every command of the window, in one table that makes the menus, the keys and the palette."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Literal

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu, QMenuBar

from sayso_desktop.window.folders import choose_folder
from sayso_desktop.window.pages.appearance import step_text_size
from sayso_desktop.window.widgets.controls import Action

if TYPE_CHECKING:
    from sayso_desktop.window.shell import Window

Key = QKeySequence.StandardKey
Role = QAction.MenuRole


@dataclass(frozen=True)
class Command:
    label: str
    run: Action
    keys: Sequence[str | Key] = ()
    applies: Callable[[], object] = lambda: True
    role: Role = Role.NoRole
    """Where macOS keeps it."""
    edits: bool = False
    """It is a key of the control that has the focus, which the window must not take."""

    @property
    def sequences(self) -> list[QKeySequence]:
        found = (QKeySequence(key) for key in self.keys)
        return list({each.toString(): each for each in found if not each.isEmpty()}.values())

    @property
    def hint(self) -> str:
        return "".join(key.toString(key.SequenceFormat.NativeText) for key in self.sequences[:1])


Menus = dict[str, list[Command | None]]
"""Under each menu's title, its commands. None is a dividing line."""


def menus_of(window: "Window") -> Menus:
    session, talk, acts, listed = window.session, window.conversation, window.acts, window.sidebar
    panes = window.panes

    def on_task(act: Callable[[str], object]) -> Action:
        return lambda: act(talk.task) if talk.task else None

    def has_task() -> bool:
        return window.page is None and talk.task is not None

    def state_is(*states: str) -> Callable[[], bool]:
        return lambda: has_task() and talk.state in states

    def page(name: str, key: str, role: Role = Role.NoRole) -> Command:
        return Command(name, partial(window.open_page, name), [key], role=role)

    def look(label: str, theme: Literal["system", "light", "dark"]) -> Command:
        choose = partial(session.do, partial(session.sayso.set_theme, theme))
        return Command(label, choose, applies=lambda: session.settings.theme != theme)

    def resume(task: str) -> None:
        session.do(partial(session.sayso.tasks.resume, task))

    return {
        "&File": [
            Command("New task", window.new_task, ["Ctrl+N"]),
            Command("Attach files…", window.attach, ["Ctrl+O"]),
            Command("Give Sayso a folder…", partial(choose_folder, session, window)),
            None,
            Command("Save as Markdown…", on_task(acts.save), ["Ctrl+S"], has_task),
            None,
            page("Settings", "Ctrl+,", Role.PreferencesRole),
            Command("Quit", window.close, ["Ctrl+Q", "Ctrl+W"], role=Role.QuitRole),
        ],
        "&Edit": [
            _editing("Undo", Key.Undo),
            _editing("Redo", Key.Redo),
            None,
            _editing("Cut", Key.Cut),
            _editing("Copy", Key.Copy),
            _editing("Paste", Key.Paste),
            _editing("Select all", Key.SelectAll),
            None,
            Command("Copy the last reply", talk.copy_reply, ["Ctrl+Shift+C"], has_task),
            Command("Copy the task as Markdown", on_task(acts.copy), [], has_task),
            Command("Search tasks", window.search, ["Ctrl+F"]),
        ],
        "&Task": [
            Command("Go to the decision", window.go_to_decision, ["F6"], window.has_decision),
            Command("Write a message", window.write, ["Ctrl+L"]),
            Command("Show the plan", panes.go_to_plan, ["Ctrl+Shift+O"], has_task),
            Command("Show the browser", panes.go_to_browser, ["Ctrl+Shift+B"], panes.has_browser),
            None,
            Command("Stop", talk.stop, ["Ctrl+."], state_is("running")),
            Command("Resume", on_task(resume), ["F5"], state_is("stopped", "failed")),
            None,
            Command("Next task", partial(listed.list.step, 1), ["Ctrl+PgDown", Key.NextChild]),
            Command(
                "Previous task", partial(listed.list.step, -1), ["Ctrl+PgUp", Key.PreviousChild]
            ),
            None,
            Command("Rename…", on_task(acts.rename), ["Shift+F2"], has_task),
            Command("Delete…", on_task(acts.delete), [], has_task),
        ],
        "&View": [
            Command("Command palette…", window.open_palette, ["Ctrl+K"]),
            None,
            page("Privacy", "Ctrl+Shift+P"),
            page("Memory", "Ctrl+Shift+M"),
            page("Rules", "Ctrl+Shift+R"),
            page("Learning", "Ctrl+Shift+L"),
            None,
            look("Light theme", "light"),
            look("Dark theme", "dark"),
            look("The system's theme", "system"),
            None,
            Command("Larger text", partial(step_text_size, session, 1), ["Ctrl++", "Ctrl+="]),
            Command("Smaller text", partial(step_text_size, session, -1), ["Ctrl+-"]),
            Command("Usual text size", partial(step_text_size, session, 0), ["Ctrl+0"]),
            Command("Full screen", partial(_swap_full_screen, window), [Key.FullScreen, "F11"]),
        ],
        "&Help": [
            Command("Keyboard shortcuts", partial(_show_keys, window), ["F1", "Ctrl+/"]),
            Command("About Sayso", partial(_show_about, window), role=Role.AboutRole),
        ],
    }


def fill(bar: QMenuBar, menus: Menus) -> None:
    bar.setAccessibleName("Menus")
    for title, commands in menus.items():
        menu = bar.addMenu(title)
        actions = {_add(menu, command): command for command in commands}
        menu.aboutToShow.connect(partial(_grey_out, actions))
        # A key must work whenever its command applies, which is known only as it is pressed.
        menu.aboutToHide.connect(partial(_grey_out, dict.fromkeys(actions)))


def _add(menu: QMenu, command: Command | None) -> QAction:
    if command is None:
        return menu.addSeparator()
    action = menu.addAction(command.label)
    action.setShortcuts(command.sequences)
    action.setMenuRole(command.role)
    if command.edits:
        action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
    action.triggered.connect(lambda: command.run() if command.applies() else None)
    return action


def _grey_out(actions: dict[QAction, Command | None]) -> None:
    for action, command in actions.items():
        action.setEnabled(command is None or bool(command.applies()))


def _editing(label: str, key: Key) -> Command:
    """Presses the key, which any field, text or web page knows what to do with."""

    def press() -> None:
        if focused := QApplication.focusWidget():
            combination = QKeySequence(key)[0]  # type: ignore[index]
            for kind in (QEvent.Type.KeyPress, QEvent.Type.KeyRelease):
                event = QKeyEvent(kind, combination.key(), combination.keyboardModifiers())
                QApplication.sendEvent(focused, event)

    return Command(label, press, [key], edits=True)


def _swap_full_screen(window: "Window") -> None:
    window.setWindowState(window.windowState() ^ Qt.WindowState.WindowFullScreen)


def _show_keys(window: "Window") -> None:
    from sayso_desktop.window.palette import Palette

    Palette(window, keys_only=True).open()


def _show_about(window: "Window") -> None:
    from importlib.metadata import version

    from sayso_desktop.window.widgets.dialogs import Dialog
    from sayso_desktop.window.widgets.labels import Label
    from sayso_desktop.window.wording import place

    about = "A desktop assistant for people whose work is private. Licensed under Apache-2.0."
    data = f"Your data is in {place(window.session.sayso.home)}."
    body = [Label(about), Label(data, "muted")]
    dialog = Dialog(window, f"Sayso {version('sayso')}", [*body], "Close")
    dialog.cancel_button.hide()
    dialog.open()
