"""Which of the real files or folders some words mean. No model can invent a name here."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from sayso.agent.wording import is_among, terms
from sayso.models.encoders import Embedder

_IMAGES = (".jpg", ".jpeg", ".png", ".gif", ".heic", ".webp", ".tif", ".tiff", ".svg", ".bmp")
_SHEETS = (".csv", ".tsv", ".xlsx", ".xls", ".ods", ".numbers")
KINDS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("photo", "image", "picture", "pic"), _IMAGES),
    **dict.fromkeys(("spreadsheet", "sheet", "table", "workbook", "excel"), _SHEETS),
    **dict.fromkeys(("video", "movy", "movie"), (".mp4", ".mov", ".mkv", ".avi", ".webm")),
    **dict.fromkeys(("song", "music", "audio"), (".mp3", ".m4a", ".wav", ".flac", ".ogg")),
    "installer": (".exe", ".msi", ".dmg", ".pkg", ".deb", ".rpm", ".appimage"),
    "word": (".docx", ".doc"),
    "text": (".txt", ".md"),
    "markdown": (".md",),
    "email": (".eml", ".msg"),
    "jpeg": (".jpg", ".jpeg"),
}
# These say what sort of thing is meant. A name need not hold them: "shopping list" is shopping.md.
_GENERIC = frozenset(
    """file folder directory subfolder document doc list everything stuff thing one attached
    attachment own here just only""".split()  # noqa: SIM905
)
_MOST_TO_EMBED = 2000
_RELATED = 0.45
FILE_NAME = re.compile(r"\S\.[A-Za-z][A-Za-z0-9]{0,5}$")


@dataclass(frozen=True)
class Matches:
    paths: list[Path]
    """The best first."""
    sure: bool
    """Whether their names hold every telling word, and so are more than a guess."""


def telling(phrase: str) -> list[str]:
    return [word for word in terms(phrase) if word not in _GENERIC]


def fitting(phrase: str, paths: Sequence[Path], roots: Sequence[Path]) -> list[Path]:
    """Every path whose name, kind or folders account for all the telling words."""
    words = telling(phrase)
    return [path for path in paths if all(_credit(word, path, roots) for word in words)]


def best_matches(
    phrase: str, paths: Sequence[Path], roots: Sequence[Path], embedder: Embedder
) -> Matches:
    words = telling(phrase) or terms(phrase)
    squashed = "".join(terms(phrase))
    ranks: dict[Path, tuple[float, ...]] = {}
    for path in paths:
        credits = [_credit(word, path, roots) for word in words]
        own = terms(path.stem)
        exact = bool(own) and "".join(own) in (squashed, "".join(words))
        in_name = 1.0 in credits or (path.is_file() and 0.9 in credits)
        if exact or (all(credits) and in_name):
            ranks[path] = (exact, sum(credits), sum(word in own for word in terms(phrase)))
    if ranks:
        best = max(ranks.values())
        return Matches([path for path, rank in ranks.items() if rank == best], sure=True)
    if held := mentioned(phrase, [path for path in paths if path.is_file()]):
        return Matches(held, sure=True)
    return Matches(_related(words, paths, roots, embedder), sure=False)


def mentioned(text: str, paths: Sequence[Path]) -> list[Path]:
    """Those whose whole name stands somewhere in `text`; of several, the longest names."""
    words = terms(text)
    lengths = {
        path: len(own) + (path.name.casefold() in text.casefold())
        for path in paths
        if (own := telling(path.stem)) and all(is_among(word, words) for word in own)
    }
    return [path for path, length in lengths.items() if length == max(lengths.values())]


def _credit(word: str, path: Path, roots: Sequence[Path]) -> float:
    own = terms(path.stem)
    if is_among(word, own) or (len(word) > 3 and any(part.startswith(word) for part in own)):
        return 1.0
    suffix = path.suffix.lower()
    if terms(suffix) == [word] or word in terms(suffix) or suffix in KINDS.get(word, ()):
        return 0.9
    root = next((root for root in roots if path.is_relative_to(root)), path.parent)
    return 0.5 if word in terms(str(path.parent.relative_to(root.parent))) else 0.0


def _related(
    words: list[str], paths: Sequence[Path], roots: Sequence[Path], embedder: Embedder
) -> list[Path]:
    """Names that mean much the same, as "groceries" does "shopping"."""
    shared = {path: sum(_credit(word, path, roots) == 1 for word in words) for path in paths}
    nearest = sorted(paths, key=lambda path: -shared[path])[:_MOST_TO_EMBED]
    if not words or not nearest:
        return []
    names = [" ".join(telling(path.stem)) or path.stem for path in nearest]
    vectors = embedder.embed([" ".join(words), *names])
    scores = {
        path: float(likeness) + 0.3 * shared[path] / len(words)
        for path, likeness in zip(nearest, vectors[1:] @ vectors[0], strict=True)
    }
    floor = max(_RELATED, max(scores.values()) - 0.1)
    return sorted((path for path in scores if scores[path] >= floor), key=lambda p: -scores[p])[:4]
