"""A backup's file: a ZIP of the database and the adapters, sealed if there is a passphrase.

A sealed file is `_SEALED`, a salt, and then the ZIP under Cobblestone-256 (C2SP's chunked AES-GCM),
with a key from Argon2id at RFC 9106's second recommended cost.
"""

import errno
import json
import lzma
import re
import secrets
import shutil
import unicodedata
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import IO, cast

from sayso.errors import InputError, SaysoError

Advance = Callable[[float], None]

_SEALED = b"Sayso backup, sealed, format 1\n"
_SALT_BYTES = 16
_COMMITMENT_BYTES = 56
"""A Cobblestone message starts by committing to its key, which tells a wrong one from damage."""
_CHUNK_BYTES = 1 << 20
_MANIFEST = "sayso-backup.json"
_MOST_MANIFEST_BYTES = 10 << 20
_FORMAT = 1
_MEMBER = re.compile(r"sayso\.db|adapters/[\w-]+/[\w-][\w.-]*", re.ASCII)
_BAD_ZIP = (
    *(zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OverflowError),
    *(KeyError, TypeError, ValueError, RuntimeError),
)


def members(folder: Path) -> list[str]:
    """Those of a home's files that a backup holds."""
    files = [folder / "sayso.db", *sorted(folder.glob("adapters/*/*"))]
    names = [file.relative_to(folder).as_posix() for file in files if file.is_file()]
    return list(filter(_MEMBER.fullmatch, names))


def pack(folder: Path, out: IO[bytes], passphrase: str | None, advance: Advance) -> None:
    names = members(folder)
    total, done = sum((folder / name).stat().st_size for name in names), 0
    sealing = _Sealing(out, passphrase) if passphrase else None
    target = cast(IO[bytes], sealing or out)
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(_MANIFEST, json.dumps({"format": _FORMAT, "files": names}))
        for name in names:
            with (
                (folder / name).open("rb") as source,
                archive.open(name, "w", force_zip64=True) as member,
            ):
                while chunk := source.read(_CHUNK_BYTES):
                    done += member.write(chunk)
                    advance(done / total)
    if sealing:
        sealing.finish()


def is_sealed(file: Path) -> bool:
    if not file.is_file():
        return False
    with file.open("rb") as source:
        return source.read(len(_SEALED)) == _SEALED


def unpack(file: Path, folder: Path, passphrase: str | None) -> None:
    """Write nothing but a database and adapters' files, and only under `folder`."""
    plain = _unsealed(file, folder / "plain.zip", passphrase) if is_sealed(file) else file
    with plain.open("rb") as source:
        if source.read(2) != b"PK":
            raise not_a_backup(file)
        try:
            with zipfile.ZipFile(source) as archive:
                _extract(archive, file, folder)
        except _BAD_ZIP as error:
            raise damaged_backup(file) from error
        except OSError as error:
            if error.errno not in (None, errno.EINVAL):  # The disk's fault, and not the file's.
                raise
            raise damaged_backup(file) from error


def not_a_backup(file: Path) -> InputError:
    return InputError(f"{file.name} is not a backup of Sayso's. Nothing was changed.")


def damaged_backup(file: Path) -> InputError:
    return InputError(
        f"{file.name} is damaged or cut short. Nothing was changed. Try another copy."
    )


def newer_backup(file: Path) -> InputError:
    return InputError(f"{file.name} was made by a newer version of Sayso. Update Sayso first.")


def _extract(archive: zipfile.ZipFile, file: Path, folder: Path) -> None:
    if _MANIFEST not in archive.namelist():
        raise not_a_backup(file)
    with archive.open(_MANIFEST) as source:
        manifest = json.loads(source.read(_MOST_MANIFEST_BYTES))
    if manifest["format"] > _FORMAT:
        raise newer_backup(file)
    names = set(manifest["files"])
    if "sayso.db" not in names or not all(map(_MEMBER.fullmatch, names)):
        raise not_a_backup(file)
    needed = sum(archive.getinfo(name).file_size for name in names)
    if 2 * needed > shutil.disk_usage(folder).free:  # Once here, and once in the database.
        raise SaysoError(
            f"Restoring {file.name} needs {2 * needed / 1e6:,.0f} MB of free space, which the "
            "disk lacks. Nothing was changed."
        )
    for name in names:
        archive.extract(name, folder)


class _Sealing:
    """As much of a file as ZipFile needs."""

    def __init__(self, out: IO[bytes], passphrase: str) -> None:
        from cryptography.cobblestone import Cobblestone256Encryptor

        salt = secrets.token_bytes(_SALT_BYTES)
        out.write(_SEALED + salt)
        self._out = out
        self._cipher = Cobblestone256Encryptor(_key(passphrase, salt), context=_SEALED)

    def write(self, data: bytes) -> int:
        self._out.write(self._cipher.update(data))
        return len(data)

    def flush(self) -> None:
        self._out.flush()

    def finish(self) -> None:
        self._out.write(self._cipher.finalize())


def _unsealed(file: Path, plain: Path, passphrase: str | None) -> Path:
    from cryptography.cobblestone import Cobblestone256Decryptor
    from cryptography.exceptions import InvalidTag

    if not passphrase:
        raise InputError(f"{file.name} has a passphrase. Give it, and try again.")
    with file.open("rb") as source, plain.open("wb") as out:
        source.seek(len(_SEALED))
        salt, commitment = source.read(_SALT_BYTES), source.read(_COMMITMENT_BYTES)
        if len(commitment) < _COMMITMENT_BYTES:
            raise damaged_backup(file)
        cipher = Cobblestone256Decryptor(_key(passphrase, salt), context=_SEALED)
        try:
            cipher.update(commitment)
        except InvalidTag:
            raise InputError(f"That passphrase does not open {file.name}. Try again.") from None
        try:
            while chunk := source.read(_CHUNK_BYTES):
                out.write(cipher.update(chunk))
            out.write(cipher.finalize())
        except InvalidTag:
            raise damaged_backup(file) from None
    return plain


def _key(passphrase: str, salt: bytes) -> bytes:
    from cryptography.hazmat.primitives.kdf.argon2 import Argon2id

    # Keyboards and systems differ in how they compose an accent.
    secret = unicodedata.normalize("NFKC", passphrase).encode("utf-8", "surrogatepass")
    return Argon2id(salt=salt, length=32, iterations=3, lanes=4, memory_cost=1 << 16).derive(secret)
