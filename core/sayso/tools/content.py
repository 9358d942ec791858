"""The bytes of a file, or a plain account of why they cannot be had."""

import contextlib
import io
import stat
import zipfile
from collections.abc import Iterator
from pathlib import Path

from sayso.errors import InputError, SaysoError
from sayso.tools import limits

_OLD_OFFICE = bytes.fromhex("d0cf11e0a1b11ae1")


class Missing(InputError):
    def __init__(self, path: Path) -> None:
        self.path = path
        super().__init__(f"There is no {path.name} in {path.parent}. Check the name.")


class Unreadable(InputError):
    """The file is there, but is locked, damaged or of a kind that Sayso does not read."""


def read_bytes(path: Path) -> bytes:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            kind = "a folder" if stat.S_ISDIR(status.st_mode) else "not an ordinary file"
            raise Unreadable(f"{path.name} is {kind}. Name a file.")
        if status.st_size > limits.FILE_BYTES:
            raise limits.TooLarge(
                f"{path.name} is larger than {limits.FILE_BYTES // limits.MEGABYTE} MB, "
                "which is the limit for one file. Split it up."
            )
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        raise Missing(path) from None
    except PermissionError:
        raise Unreadable(
            f"{path.name} is locked: another program holds it, or you may not read it. "
            "Close it there, or change its permissions."
        ) from None
    except OSError as error:
        raise Unreadable(f"{path.name} cannot be read: {error.strerror}.") from error


def password_locked(name: str) -> Unreadable:
    return Unreadable(f"{name} is locked with a password. Save a copy without one, and use that.")


@contextlib.contextmanager
def parsing(name: str, kind: str) -> Iterator[None]:
    """Parsers raise all sorts of errors on damaged input. Each means the same to the user."""
    try:
        yield
    except SaysoError:
        raise
    except Exception as error:
        if isinstance(error, RecursionError) or "Excessive depth" in str(error):  # lxml's words.
            limits.check_depth(limits.DEPTH + 1, name)
        raise Unreadable(
            f"{name} is damaged, or is not really {kind}. "
            "Save it again from the program that made it."
        ) from error


def check_package(name: str, content: bytes) -> None:
    """Refuse an Office file that is encrypted, or would unpack to more than the limit."""
    if content.startswith(_OLD_OFFICE):
        if "EncryptedPackage".encode("utf-16-le") in content:
            raise password_locked(name)
        raise Unreadable(f"{name} is in the old Office format. Save it in the current one.")
    with zipfile.ZipFile(io.BytesIO(content)) as package:
        parts = package.infolist()
    if any(part.flag_bits & 1 for part in parts):
        raise password_locked(name)
    if sum(part.file_size for part in parts) > limits.UNPACKED_BYTES:
        raise limits.TooLarge(
            f"{name} unpacks to more than {limits.UNPACKED_BYTES // limits.MEGABYTE} MB, "
            "which is the limit. Split it up."
        )


def unpack(content: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(content)) as package:
        return {name: package.read(name) for name in package.namelist()}


def pack(parts: dict[str, bytes]) -> bytes:
    """An Office package with no times in it, so that equal parts give equal bytes."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as package:
        for name, data in parts.items():
            package.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()
