"""What opens in place of the window when the stored data does not."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog

from sayso.app import Sayso
from sayso.errors import DamagedData, SaysoError
from sayso_desktop.window.theme import theme
from sayso_desktop.window.theme.scale import XL, M, em
from sayso_desktop.window.widgets.busy import Busy
from sayso_desktop.window.widgets.controls import Button
from sayso_desktop.window.widgets.labels import Label
from sayso_desktop.window.widgets.layout import STRETCH, Flow, column
from sayso_desktop.window.work import Work

_OFFER = (
    "Sayso can keep the damaged file aside, as it is, and go on with the tasks, memory and "
    "settings that can still be read. Your own files are not affected. If you have a backup, you "
    "can restore it afterwards, in Settings."
)


def opened(open_sayso: Callable[[], Sayso]) -> Sayso | None:
    """None if it cannot be opened, and the user has been told why."""
    while True:
        try:
            return open_sayso()
        except SaysoError as error:
            theme().choose("system")
            if not Trouble(error).exec():
                return None


class Trouble(QDialog):
    """Accepted when Sayso is worth opening again."""

    def __init__(self, error: SaysoError) -> None:
        super().__init__()
        is_damaged = isinstance(error, DamagedData)
        title = "Sayso's database is damaged" if is_damaged else "Sayso cannot open its data"
        self._about = Label(_OFFER if is_damaged else str(error), "muted")
        self._work = Work(self)
        self._quit = Button("Quit", self.reject)
        self._rescue = Button("Keep it aside and go on", self._recover, "primary")
        self._open = Button("Open Sayso" if is_damaged else "Try again", self.accept, "primary")
        self._busy = Busy(self._work, self._quit, self._rescue)
        buttons = Flow(self._quit, self._rescue, self._open)
        self._heading = heading = Label(title, "heading")
        self.setLayout(
            column(heading, self._about, self._busy, STRETCH, buttons, gap=M, margins=XL)
        )
        (self._open if is_damaged else self._rescue).hide()
        self.setWindowTitle("Sayso")
        # Left to Python's collector, it could be destroyed on any thread.
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAccessibleName(title)
        self.setAccessibleDescription(self._about.text())
        self.resize(em(35), em(16))
        self.finished.connect(self._work.close)

    def reject(self) -> None:
        if not self._busy.working:
            super().reject()

    def _recover(self) -> None:
        from sayso.app.storage import recover

        self._busy.call("Reading what is left…", recover, self._recovered)

    def _recovered(self, recovery: object) -> None:
        self._heading.setText("Sayso can go on")
        self._about.hide()
        self._busy.say(str(recovery), "good")
        self._rescue.hide()
        self._open.show()
        self._open.setFocus()
