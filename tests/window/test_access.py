"""Every page, card and dialog: named, reachable, whole and legible."""

import pytest
from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QApplication, QLabel

from sayso.events import Reply
from sayso_desktop.window.pages.appearance import step_text_size
from sayso_desktop.window.widgets.controls import Button, IconButton
from sayso_desktop.window.widgets.labels import Label
from sayso_desktop.window.widgets.layout import column, frame
from tests.window import audit
from tests.window.driver import Idle
from tests.window.screens import screens

CHECKS = (audit.unnamed, audit.clipped, audit.faint, audit.unreachable)


@pytest.mark.parametrize(("theme", "text_size"), [("light", 100), ("dark", 200)])
def test_every_screen_holds_in_a_small_window(start, store, tmp_path, theme, text_size):
    store.settings.update(theme=theme, text_size=text_size)
    ui = start(_runner=Idle)
    (folder := tmp_path / "Papers").mkdir()
    faults = []
    for screen in screens(ui, folder):
        window = QApplication.activeWindow()
        faults += [f"{screen}: {fault}" for check in CHECKS for fault in check(window)]
        if window.size().expandedTo(QSize(1024, 640)) != QSize(1024, 640):
            faults.append(f"{screen}: needs {window.size()}")
    assert not faults, "\n".join(faults)


def test_the_checks_find_what_they_look_for(qtbot):
    pale, cut, lost = Label("Pale"), Label("Cut " * 40), Button("Lost")
    pale.setStyleSheet("color: gray; background: darkgray")
    cut.setFixedHeight(5)
    lost.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    qtbot.addWidget(window := frame(column(IconButton("", "x"), cut, pale, lost)))
    with qtbot.waitActive(window):
        window.show()
    found = [list(check(window)) for check in CHECKS]
    for (fault,), words in zip(found, ("no name", "Cut", "Pale", "Lost"), strict=True):
        assert words in fault


def test_the_text_size_changes_at_once_and_stays_within_its_range(ui):
    ui.task("Hello", Reply(text="Hi"))
    parts = [ui.find(name) for name in ("Reply", "Your message", "Message", "Copy", "Rules")]
    parts += [each for each in ui.window.findChildren(QLabel) if each.isVisible()]

    def sizes(*steps):
        for by in steps:
            step_text_size(ui.window.session, by)
        ui.settle()
        return [each.fontInfo().pixelSize() for each in parts]

    usual = sizes(-1)
    assert sizes(*[1] * 5) == pytest.approx([2 * size for size in usual], abs=1)
    assert ui.sayso.settings.text_size == 200
    ui.settle()
    assert list(audit.clipped(ui.window)) == []
    assert sizes(0) == usual
