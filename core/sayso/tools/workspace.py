"""The part of the disk that a task may touch. Every path that a tool uses is checked here."""

import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from sayso.errors import InputError, SaysoError
from sayso.paths import expanded
from sayso.tools import limits
from sayso.tools.names import fold, is_bundle, is_hidden, printable
from sayso.tools.wording import quoted

_NAME_BYTES = 255


class NotGranted(SaysoError):
    """The path is outside every granted folder. Granting `folder` would let it be used."""

    def __init__(self, path: Path) -> None:
        self.folder = next(place for place in (path, *path.parents) if os.path.isdir(place))  # noqa: PTH112
        super().__init__(f"Sayso has not been given {self.folder}. Grant that folder first.")


class Closed(SaysoError):
    def __init__(self, path: Path) -> None:
        self.path = path
        super().__init__(f"One of your rules closes {path.name} to Sayso.")


class Workspace:
    """Granted folders may be read and changed, attachments only read, `private` neither."""

    def __init__(
        self,
        folders: Sequence[Path],
        attachments: Sequence[Path] = (),
        private: Path | None = None,
        is_closed: Callable[[Path], bool] | None = None,
    ) -> None:
        """A file that `is_closed` is neither listed nor resolved."""
        self.is_closed = is_closed
        self.folders = tuple(dict.fromkeys(map(_real, folders)))
        self.attachments = tuple(dict.fromkeys(map(_real, attachments)))
        self._private = _real(private) if private else None

    def resolve(self, path: str | Path, *, writing: bool = False) -> Path:
        """The real, absolute place that `path` means, if it may be used. It need not exist."""
        place = _real(self._anchored(_checked(path)))
        if self._is_private(place):
            raise InputError(f"{place} is part of Sayso's own data, which no task may use.")
        attached = any(map(place.is_relative_to, self.attachments))
        if not (self._is_granted(place) or (attached and not writing)):
            raise NotGranted(place)
        if self.is_closed and place.is_file() and self.is_closed(place):
            raise Closed(place)
        return place

    def entry(self, path: str | Path) -> Path:
        """Like `resolve`, for moving or removing: a link means itself, not what it points to."""
        named = self._anchored(_checked(path))
        if not named.is_symlink():
            named = self.resolve(named, writing=True)
        place = self.resolve(named.parent, writing=True) / named.name
        if self._private and self._private.is_relative_to(place):
            raise InputError(f"{place} holds Sayso's own data, so it stays where it is.")
        return place

    def files(self, under: Path | None = None) -> list[Path]:
        roots = [self.resolve(under)] if under else [*self.folders, *self.attachments]
        found: set[Path] = set()
        for root in roots:
            if root.is_file() and not self._is_private(root):
                found.add(root)
            found.update(path for path, is_folder in self._walk(root) if not is_folder)
        if self.is_closed:
            found = {path for path in found if not self.is_closed(path)}
        return sorted(found, key=_order)

    def subfolders(self) -> list[Path]:
        """The folders inside the granted ones, at any depth."""
        found = {path for root in self.folders for path, is_folder in self._walk(root) if is_folder}
        return sorted(found, key=_order)

    def display(self, path: str | Path) -> str:
        """The shortest name by which `resolve` finds `path` again."""
        place = Path(path)
        if not place.is_absolute():
            place = self.resolve(place)
        bases = [*self.folders, *(root.parent for root in (*self.folders, *self.attachments))]
        for base in bases:
            if place != base and place.is_relative_to(base):
                short = place.relative_to(base)
                if self._anchored(short, any_case=False) == place:
                    return printable(short.as_posix())
        if place.is_relative_to(Path.home()):
            return ("~" / place.relative_to(Path.home())).as_posix()
        return str(place)

    def _anchored(self, path: Path, *, any_case: bool = True) -> Path:
        path = expanded(path)
        if path.is_absolute():
            return path
        named = [
            root / Path(*path.parts[1:])
            for root in (*self.folders, *self.attachments)
            if path.parts and fold(path.parts[0]) == fold(root.name)
        ]
        places = [*(folder / path for folder in self.folders), *named]
        if exact := next(filter(os.path.lexists, places), None):
            return exact
        if any_case:
            places = [*(_as_spelled(folder, path) for folder in self.folders), *named]
        if alike := next(filter(os.path.lexists, places), None):
            return alike
        # A new name goes where its folder is, so "Notes/new.md" makes no second "Notes".
        if housed := next((place for place in places if os.path.lexists(place.parent)), None):
            return housed
        return places[0] if places else self._likely_folder(path) / path

    def _likely_folder(self, path: Path) -> Path:
        """With nothing granted: the folder to ask for."""
        home = Path.home()
        if path.parts and os.path.lexists(home / path.parts[0]):
            return home
        if self.attachments:
            return self.attachments[0].parent
        return home / "Documents" if (home / "Documents").is_dir() else home

    def _is_granted(self, place: Path) -> bool:
        return any(map(place.is_relative_to, self.folders))

    def _is_private(self, place: Path) -> bool:
        if self._private is None or not _inside(place, self._private):
            return False
        return not any(
            self._private in folder.parents and place.is_relative_to(folder)
            for folder in self.folders
        )

    def _walk(self, root: Path) -> Iterator[tuple[Path, bool]]:
        """Each visible thing under `root`, and whether it is a folder."""
        pending, count = [] if self._is_private(root) else [(root, 0)], 0
        while pending:
            folder, depth = pending.pop()
            limits.check_depth(depth, root.name)
            for entry in _scan(folder):
                path = folder / entry.name
                if is_hidden(path) or entry.name != printable(entry.name):
                    continue
                if entry.is_symlink():
                    real = _real(path)
                    if (
                        self._is_granted(real)
                        and not self._is_private(real)
                        and os.path.isfile(real)  # noqa: PTH113
                    ):
                        yield real, False
                elif entry.is_file():
                    count += 1
                    limits.check_files(count, root.name)
                    yield path, False
                elif entry.is_dir() and not is_bundle(path) and not self._is_private(path):
                    pending.append((path, depth + 1))
                    yield path, True


def _real(path: Path) -> Path:
    return Path(os.path.realpath(expanded(path)))


def _inside(place: Path, folder: Path) -> bool:
    """In any letter case, since many disks take "sayso" for "Sayso"."""
    return Path(str(place).casefold()).is_relative_to(str(folder).casefold())


def _order(path: Path) -> tuple[str, str]:
    return str(path).casefold(), str(path)


def _checked(path: str | Path) -> Path:
    if "\0" in str(path) or not str(path).strip():
        raise InputError("That is not the name of a file or folder. Give its name or its path.")
    for part in Path(path).parts:
        if len(part.encode(errors="replace")) > _NAME_BYTES:
            raise InputError(f"The name {quoted(part)} is too long for a file. Use a shorter one.")
    return Path(path)


def _scan(folder: Path) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as entries:
            return list(entries)
    except OSError:  # Gone, not a folder, or closed to this user.
        return []


def _as_spelled(folder: Path, relative: Path) -> Path:
    """`folder / relative`, with each part in the letter case that it has on the disk."""
    for part in relative.parts:
        alike = [entry.name for entry in _scan(folder) if fold(entry.name) == fold(part)]
        folder /= alike[0] if len(alike) == 1 else part
    return folder
