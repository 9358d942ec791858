"""Uses the window by key events alone. They go to the window, which finds the focus itself."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.window.driver import PATIENCE_MS

_MOST_TABS = 60


class Keyboard:
    def __init__(self, ui):
        self._ui = ui

    def press(self, *keys):
        """Each as it is written in a menu: "Ctrl+N"."""
        for key in keys:
            chord = QKeySequence(key)[0]
            QTest.keyClick(QApplication.focusWindow(), chord.key(), chord.keyboardModifiers())
            QApplication.processEvents()

    def type(self, text):
        for character in text:
            QTest.keyClick(QApplication.focusWindow(), character, Qt.KeyboardModifier.NoModifier)

    def go_to(self, name, timeout=PATIENCE_MS, key="Tab"):
        self._ui.until(lambda: any(each.isEnabled() for each in self._ui.all(name)), timeout)
        for _ in range(_MOST_TABS):
            if self.place == name:
                return
            self.press(key)
        raise AssertionError(f"{key} never comes to {name}")

    def use(self, name, timeout=PATIENCE_MS):
        self.go_to(name, timeout)
        self.press("Return")

    def decision(self, kind, timeout=PATIENCE_MS):
        """Wait for a new card, and go to it."""
        view = self._ui.window.conversation
        self._ui.until(lambda: view.card and view.card.isEnabled(), timeout)
        assert view.card.decision.kind == kind, view.card.decision.prompt
        self.press("F6")
        assert view.card.isAncestorOf(QApplication.focusWidget())
        return view.card.decision

    def answer_dialog(self, text):
        """Type a path into the file dialog."""
        self._ui.until(
            lambda: (dialog := QApplication.activeModalWidget()) and dialog.isActiveWindow()
        )
        self.type(str(text))
        if QApplication.activePopupWidget():  # Its list of completions.
            self.press("Esc")
        self.press("Return")
        self._ui.activate()

    @property
    def place(self):
        return (focused := QApplication.focusWidget()) and focused.accessibleName()
