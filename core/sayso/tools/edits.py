"""What all edits of an existing file share: they keep the rest of it, or offer a copy."""

import os
import stat
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

from sayso.errors import SaysoError
from sayso.tools import limits
from sayso.tools.changes import CannotEdit, Change, Words, writing
from sayso.tools.content import unpack
from sayso.tools.encoding import Decoded, plain
from sayso.tools.names import FreeNames
from sayso.tools.wording import quoted
from sayso.tools.workspace import Workspace


@dataclass(frozen=True)
class Edit:
    """One file as it is now (`old` is None if it is missing), and the ways to plan its future."""

    ws: Workspace
    path: Path
    old: bytes | None

    @property
    def name(self) -> str:
        return self.ws.display(self.path)

    @property
    def suffix(self) -> str:
        return self.path.suffix.lower()

    def to_bytes(self, new: bytes, words: Words, warnings: Sequence[str] = ()) -> Change:
        if len(new) > limits.FILE_BYTES:
            most = limits.FILE_BYTES // limits.MEGABYTE
            raise limits.TooLarge(f"{self.name} would pass the limit of {most} MB for one file.")
        if self.old is not None and new != self.old and (why := self._protection(self.old)):
            self.offer_copy(why, new)
        return writing(self.ws, self.path, self.old, new, words, tuple(filter(None, warnings)))

    def to_text(
        self, file: Decoded, new: str, words: Words, warnings: Sequence[str] = ()
    ) -> Change:
        try:
            if self.old is None or file.encode(file.text) == self.old:
                return self.to_bytes(file.encode(new), words, warnings)
            lacks = "cannot be written back exactly"
        except UnicodeEncodeError as error:
            lacks = f"has no {quoted(error.object[error.start])}"
        encoding = file.encoding.replace("cp125", "Windows-125")
        return self.offer_copy(
            f"{self.name} is saved as {encoding}, which {lacks}.", new.encode("utf-8-sig")
        )

    def offer_copy(self, why: str, new: bytes, suffix: str | None = None) -> NoReturn:
        label = "" if self.old is None else " (edited)"
        wanted = self.path.with_name(f"{self.path.stem}{label}{suffix or self.path.suffix}")
        try:
            path = self.ws.resolve(FreeNames().claim(wanted), writing=True)
        except SaysoError:
            raise CannotEdit(why) from None
        what = f"{'it' if self.old is None else 'an edited copy'} as {self.ws.display(path)}"
        raise CannotEdit(why, writing(self.ws, path, None, new, (f"Save {what}", f"Saved {what}")))

    def _protection(self, old: bytes) -> str:
        if not (os.access(self.path, os.W_OK) and self.path.stat().st_mode & stat.S_IWUSR):
            return f"{self.name} is locked against changes (read-only)."
        is_package = self.suffix in (".docx", ".xlsx") and old.startswith(b"PK")
        if is_package and b"_xmlsignatures/" in old and any("_xmlsig" in p for p in unpack(old)):
            return f"{self.name} is digitally signed, and an edit would break the signature."
        return ""


def typed(text: str) -> str:
    """Words from a user or a model, without what no file format can hold."""
    whole = text.encode(errors="replace").decode()
    return plain(whole).translate({0x0C: "\n", 0xFFFE: None, 0xFFFF: None})
