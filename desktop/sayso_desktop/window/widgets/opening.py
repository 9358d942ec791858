"""Hands a link or a file to another program."""

from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from sayso.errors import SaysoError
from sayso_desktop.window.widgets.controls import Editor
from sayso_desktop.window.widgets.dialogs import Dialog, confirm
from sayso_desktop.window.widgets.labels import Label

_WEB = ("http", "https", "mailto")
_DOCUMENTS = frozenset(
    """.csv .docx .eml .htm .html .json .jsonl .markdown .md .pdf .tsv .txt .xlsx
    .bmp .jpeg .jpg .png .tif .tiff .webp""".split()  # noqa: SIM905
)


def open_link(parent: QWidget, url: QUrl) -> None:
    """A link's label can lie and its address can carry private text, so the address is shown."""
    encoded = bytes(url.toEncoded().data()).decode()
    address = Editor("Address", encoded, lines=min(8, 1 + len(encoded) // 40))
    address.setReadOnly(True)
    if url.scheme() in _WEB:
        warning = Label("Everything in this address will leave your device.", "muted")
        title = "Open this link?"
        confirm(parent, title, [address, warning], "Open", lambda: QDesktopServices.openUrl(url))
    else:
        reason = Label("Sayso opens only web and e-mail addresses.", "muted")
        dialog = Dialog(parent, "This link stays closed", [address, reason], "Close")
        dialog.cancel_button.hide()
        dialog.open()


def open_file(path: Path) -> None:
    """Open a document. Any other file might be a program, so its folder is opened instead."""
    if not path.exists():
        raise SaysoError(f"{path.name} is no longer in {path.parent}.")
    target = path if path.resolve().suffix.lower() in _DOCUMENTS else path.parent
    if not QDesktopServices.openUrl(QUrl.fromLocalFile(target)):
        raise SaysoError(f"No program on this device offered to open {target}.")
