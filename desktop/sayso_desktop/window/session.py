"""What the parts of the window share: the `Sayso` object, news of its log, and background work."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Generic, TypeVar, cast

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from sayso.app import Sayso
from sayso.errors import SaysoError
from sayso_desktop.window.work import Work

if TYPE_CHECKING:
    from sayso.app import ModelStatus

T = TypeVar("T")

_POLL_MS = 40
_REST_MS = 250
_STARTING_MS = 250
"""A thread that loads modules any sooner would halve the speed of the first painting."""
_UNREAD = object()


class Session(QObject):
    changed = Signal()
    """Someone, in any process, has written to the store."""
    settings_changed = Signal()
    model_changed = Signal()
    failed = Signal(str)
    cited = Signal(object, object)
    """The user wants to see a citation's passage. With it comes the widget that cites it."""
    told = Signal(str)
    """A passing confirmation, such as "Copied"."""

    def __init__(self, sayso: Sayso, parent: QObject) -> None:
        super().__init__(parent)
        self.sayso = sayso
        self.settings = sayso.settings
        self.work = Work(self)
        self.work.failed.connect(self.failed)
        self._revision = sayso.revision()
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self.poll)
        self._timer.start()
        self.model: ModelStatus | None = None
        """None until `look_for_model` has looked at the disk."""
        self.settings_changed.connect(self.look_for_model)
        QTimer.singleShot(_STARTING_MS, self, self.look_for_model)

    def do(self, command: Callable[[], object]) -> None:
        """Give a command whose result shows through the log, and whose error shows as a toast."""
        self.work.command(self, command, lambda _: self.poll())

    def copy(self, text: str) -> None:
        QGuiApplication.clipboard().setText(text)
        self.told.emit("Copied")

    def look_for_model(self) -> None:
        self.work.command(self, lambda: self.sayso.models.current(), self._found)

    def poll(self) -> None:
        try:
            revision = self.sayso.revision()
            if revision == self._revision:
                return
            self._revision, settings = revision, self.sayso.settings
        except SaysoError as error:
            self.failed.emit(str(error))
            return
        if settings != self.settings:
            self.settings = settings
            self.settings_changed.emit()
        self.changed.emit()

    def close(self) -> None:
        self._timer.stop()
        self.work.close()

    def _found(self, model: "ModelStatus") -> None:
        if model != self.model:
            self.model = model
            self.model_changed.emit()


class Watch(QObject, Generic[T]):
    """Keeps a widget showing a reading of the store, which is taken off the GUI thread.

    Readings are spaced out, since a streaming reply writes twenty times a second. `show` is called
    only with a value that differs from the last. Unless `always`, a hidden widget waits.
    """

    def __init__(
        self,
        session: Session,
        owner: QWidget,
        read: Callable[[], T],
        show: Callable[[T], object],
        *,
        always: bool = False,
    ) -> None:
        super().__init__(owner)
        self._owner = owner
        self._always = always
        self._session = session
        self._read = read
        self._show = show
        self._shown: object = _UNREAD
        self._reading = self._stale = self._is_outdated = False
        self._rest = QTimer(self, interval=_REST_MS, singleShot=True)
        self._rest.timeout.connect(self._catch_up)
        session.changed.connect(self._mark_stale)
        self.refresh()

    def refresh(self) -> None:
        """Read again now."""
        self._stale, self._is_outdated = False, self._reading
        if not self._reading:
            self._reading = True
            self._rest.stop()
            self._session.work.command(self, self._read, self._arrived, self._failed)

    def _mark_stale(self) -> None:
        self._stale = True
        if not (self._reading or self._rest.isActive()):
            self._catch_up()

    def _catch_up(self) -> None:
        if self._stale and (self._always or self._owner.isVisible()):
            self.refresh()
        elif self._stale:
            self._rest.start()

    def _arrived(self, value: T) -> None:
        self._reading = False
        self._rest.start()
        if self._shown is _UNREAD or value != cast(T, self._shown):
            self._shown = value
            self._show(value)
        if self._is_outdated and not self._reading:
            self.refresh()

    def _failed(self, message: str) -> None:
        self._reading = False
        self._session.failed.emit(message)
