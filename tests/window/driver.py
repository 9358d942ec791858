"""Uses the real window as a person would: by what each control is called."""

from PySide6.QtCore import QCoreApplication, QEvent, Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QMenu, QTextEdit, QWidget

from sayso.events import APPROVE, DENY, Decision, Detail, Option, Passage, Paused, Request
from sayso_desktop.window.shell import Window

PATIENCE_MS = 20_000


class Idle:
    """A runner that does nothing, so that a test can write a task's events itself."""

    def __init__(self, store, browser):
        pass

    def run(self, task):
        pass

    def warm_up(self):
        pass

    def close(self):
        pass


class Driver:
    def __init__(self, qtbot, sayso, store, host=None):
        self.qtbot, self.sayso, self.store, self.log = qtbot, sayso, store, store.log
        self.window = Window(sayso, host)
        self.window.session.look_for_model()
        self.window.resize(1024, 640)
        self.window.show()
        self.activate()

    def activate(self):
        self.window.activateWindow()
        self.until(self.window.isActiveWindow)
        self.settle()

    def close(self):
        for dialog in self.window.findChildren(QWidget):
            if dialog.isWindow():
                dialog.close()
        self.window.quit()
        self.window.deleteLater()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def until(self, condition, timeout=PATIENCE_MS):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=timeout)
        return condition()

    def settle(self):
        """Let every command finish, and the window catch up with the log."""
        session = self.window.session
        for _ in range(2):
            self.until(lambda: session.work.idle)
            session.poll()
            QApplication.processEvents()
        # A widget that is shown before it has a parent flashes up as a window, and takes the focus.
        assert QApplication.activeWindow() is not None

    def task(self, request, *events, state="done", show=True):
        task = self.log.create(request)
        self.add(task, Request(text=request), *events, state=state)
        if show:
            self.until(lambda: task in self.window.sidebar.tasks)
            self.window.open_task(task)
            self.settle()
        return task

    def ask(self, decision):
        return self.task("Do the thing", Paused(decision=decision), state="waiting")

    def add(self, task, *events, state=None):
        stored = [self.log.append(task, event) for event in events]
        if state:
            self.log.set_state(task, state)
        self.settle()
        return stored[-1] if stored else None

    def logged(self, kind):
        self.settle()
        return [event for _, event in self.log.of_type(kind)]

    def all(self, name, kind=QWidget):
        widgets = self.window.findChildren(kind)
        return [each for each in widgets if each.isVisible() and each.accessibleName() == name]

    def find(self, name, kind=QWidget, timeout=PATIENCE_MS):
        return self.until(lambda: self.all(name, kind), timeout)[-1]

    def click(self, name):
        button = self.find(name, QAbstractButton)
        self.until(button.isEnabled)
        self.qtbot.mouseClick(button, Qt.MouseButton.LeftButton)

    def pick(self, label):
        menu = self.until(lambda: [m for m in self.window.findChildren(QMenu) if m.isVisible()])[0]
        next(action for action in menu.actions() if action.text() == label).trigger()
        menu.close()
        self.activate()

    def type(self, name, text, enter=False):
        field = self.find(name)
        self.qtbot.keyClicks(field, text)
        if enter:
            self.qtbot.keyClick(field, Qt.Key.Key_Return)

    def press(self, key, modifier=Qt.KeyboardModifier.NoModifier):
        self.qtbot.keyClick(QApplication.focusWidget() or self.window, key, modifier)

    def text(self):
        """All that can be read in the window."""
        labels = [each.text() for each in self.window.findChildren(QLabel) if each.isVisible()]
        boxes = [e.toPlainText() for e in self.window.findChildren(QTextEdit) if e.isVisible()]
        return "\n".join([*labels, *boxes])

    def see(self, text, timeout=PATIENCE_MS):
        self.until(lambda: text in self.text(), timeout)


def choice():
    rows = {"Norvik View": "75 Hz", "Halden Pro": "60 Hz", "Pixa Swift": "165 Hz"}
    options = [
        Option(id=str(number), label=name, attributes={"refresh_rate": rate})
        for number, (name, rate) in enumerate(rows.items(), start=1)
    ]
    return Decision(
        kind="choice",
        prompt="Which monitor?",
        why="Three cost the same.",
        options=options,
        recommended="2",
        recommended_because="It is rated best.",
    )


def approval(**fields):
    return Decision(kind="approval", prompt="Save it?", options=(APPROVE, DENY), **fields)


def disclosure(original, hidden=(), sent=()):
    details, outgoing = [], original
    for number, text in enumerate([*hidden, *sent], start=1):
        start = original.index(text)
        fate = {"action": "send", "why": "Needed"}
        if text in hidden:
            fate = {"action": "replace", "becomes": f"[PERSON_{number}]", "why": "A name"}
            outgoing = outgoing.replace(text, fate["becomes"])
        details.append(Detail(start=start, end=start + len(text), kind="person", **fate))
    details.sort(key=lambda detail: detail.start)
    passages = (
        Passage(label="Request", original="Reply 🙂", outgoing="Reply 🙂"),
        Passage(label="Letter", original=original, outgoing=outgoing, details=details),
    )
    return Decision(
        kind="disclosure",
        prompt="Send this?",
        options=(APPROVE, DENY),
        destination="cloud",
        preview="\n\n".join(passage.outgoing for passage in passages),
        passages=passages,
    )
