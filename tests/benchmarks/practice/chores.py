"""Tasks on a folder. Each method of `In` makes one, with its check and a reference solution."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

import docx
from PIL import Image
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import Paragraph, SimpleDocTemplate

from ..file_tasks import checks
from ..file_tasks.checks import Check


class Folder:
    def __init__(self, name: str, files: dict[str, str]):
        self.name, self.files = name, files

    def build(self, root: Path) -> None:
        for index, (name, text) in enumerate(self.files.items()):
            path = _placed(root / name)
            if path.suffix == ".pdf":
                style = getSampleStyleSheet()["BodyText"]
                SimpleDocTemplate(str(path)).build([Paragraph(text, style)])
            elif path.suffix == ".docx":
                document = docx.Document()
                document.add_paragraph(text)
                document.save(path)
            elif path.suffix in (".jpg", ".png"):
                Image.new("RGB", (32, 24), (7 * index, 90, 140)).save(path)
            else:
                path.write_bytes(text.encode())


@dataclass(frozen=True)
class Chore:
    kind: str
    request: str
    folder: Folder
    check: Check
    solve: Callable[[Path, Path], object]
    """Given the folder and the trash."""
    picks: tuple[str, ...]
    """What the user would choose among options, the best first."""
    words: str
    """The answer to a question."""
    owes_question: bool = False
    id: str = ""

    is_web = False

    def unclear(self, answer: str) -> "Chore":
        """The request leaves something open, and this is what the user had in mind."""
        return replace(self, owes_question=True, words=answer, picks=(answer, *self.picks))


class In:
    def __init__(self, folder: Folder):
        self._folder = folder

    def move(self, request: str, source: str, into: str) -> Chore:
        target = str(PurePosixPath(into) / PurePosixPath(source).name)
        return self._moved("move", request, source, target, into)

    def rename(self, request: str, source: str, name: str) -> Chore:
        target = str(PurePosixPath(source).with_name(name))
        return self._moved("rename", request, source, target, name)

    def copy(self, request: str, source: str, target: str) -> Chore:
        def solve(root, _):
            shutil.copy(root / source, _placed(root / target))

        picks = (source, str(PurePosixPath(target).parent))
        return self._chore("copy", request, checks.copies(source, target), solve, picks, target)

    def delete(self, request: str, path: str) -> Chore:
        def solve(root, trash):
            (root / path).rename(_placed(trash / path))

        return self._chore("delete", request, checks.trashes(path), solve, (path,), path)

    def make_folder(self, request: str, path: str) -> Chore:
        def solve(root, _):
            (root / path).mkdir()

        picks = (str(PurePosixPath(path).parent),)
        return self._chore("folder", request, checks.makes_folder(path), solve, picks, path)

    def create(self, request: str, path: str, text: str) -> Chore:
        """A `*` in the path stands for a suffix that the request leaves open."""

        def solve(root, _):
            (root / path.replace("*", "txt")).write_text(text, encoding="utf-8")

        picks = (str(PurePosixPath(path).parent),)
        return self._chore("create", request, checks.creates(path, text), solve, picks, text)

    def add(self, request: str, path: str, line: str) -> Chore:
        solve = _editing(path, lambda text: f"{text}{line}\n")
        return self._chore("add", request, checks.adds(path, line), solve, (path,), line)

    def replace(self, request: str, path: str, old: str, new: str) -> Chore:
        solve = _editing(path, lambda text: text.replace(old, new))
        check = checks.replaces(path, old, new)
        return self._chore("replace", request, check, solve, (path, old), new)

    def remove(self, request: str, path: str, phrase: str) -> Chore:
        def without(text):
            (line,) = [line for line in text.splitlines(keepends=True) if phrase in line]
            return text.replace(line, "")

        check, solve = checks.removes(path, phrase), _editing(path, without)
        return self._chore("remove", request, check, solve, (phrase, path), phrase)

    def pick(self, request: str, table: str, name: str, path: str) -> Chore:
        solve = _editing(path, lambda text: f"{text}{name}\n")
        check = checks.adds_pick(path, table, name)
        return self._chore("pick", request, check, solve, (name, path, table), name)

    def _moved(self, kind: str, request: str, source: str, target: str, words: str) -> Chore:
        def solve(root, _):
            (root / source).rename(_placed(root / target))

        check = checks.moves(source, target)
        return self._chore(kind, request, check, solve, (source, words), words)

    def _chore(self, kind, request, check, solve, picks, words) -> Chore:
        names = [PurePosixPath(pick).name for pick in picks]
        picks = tuple(pick for pick in dict.fromkeys((*picks, *names)) if pick.strip("."))
        return Chore(kind, request, self._folder, check, solve, picks, words)


def _editing(path: str, edit: Callable[[str], str]) -> Callable[[Path, Path], object]:
    return lambda root, _: (root / path).write_bytes(
        edit((root / path).read_text("utf-8")).encode()
    )


def _placed(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path
