"""The user's files as a step sees them through the index: what was read, and what was not."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from sayso.agent.wording import escaped, terms
from sayso.agent.work import Work
from sayso.errors import Cancelled, SaysoError
from sayso.events import Citation
from sayso.store.index import Entry, Need, file_of
from sayso.store.live import Live
from sayso.tools import indexing
from sayso.tools.documents import Passage, document_bytes
from sayso.tools.search import query_words
from sayso.tools.wording import counted, listed
from sayso.turns import give_way

_SECONDS_FOR_TEXT = 20.0
_SECONDS_FOR_PICTURES = 15.0
_FEW_PICTURES = 8
_SECONDS_BETWEEN_REPORTS = 0.25
_MOST_NAMED, _MOST_EXPLAINED = 8, 500


class Shelf:
    def __init__(self, work: Work, paths: Sequence[Path]) -> None:
        self._work = work
        self.index = work.step.store.index
        workspace = work.workspace

        def check() -> None:
            now = work.workspace
            if work.step.cancelled() or not set(workspace.folders) <= set(now.folders):
                raise Cancelled

        self.entries = {each.id: each for each in indexing.rescan(self.index, paths, check)}

    @property
    def count(self) -> int:
        """Of the files that were read."""
        return sum(each.passages > 0 for each in self.entries.values())

    @property
    def read(self) -> list[Path]:
        return [Path(each.path) for each in self.entries.values() if each.passages]

    @property
    def skipped(self) -> list[tuple[Path, str]]:
        """Files that were not read, or not wholly, each with the reason."""
        return [
            (path := Path(each.path), each.problem or f"{path.name} has not been read in full yet.")
            for each in self.entries.values()
            if each.problem or each.need in ("text", "pictures")
        ]

    def passages(self, path: Path) -> list[Passage]:
        entry = self.index.entry(path)
        if entry is None or entry.id not in self.entries:
            return []
        self._work.note_sources([path])
        return indexing.stored_passages(self.index, entry)

    def matching(self, text: str, most: int) -> list[Passage]:
        """By their words alone, the best first."""
        keys = self.index.matching(query_words(text), self.entries.keys(), most)
        return [
            Passage(Path(self.entries[file_of(key)].path), *row)
            for key in keys
            for row in self.index.rows(key, 1)
        ]

    def needing(self, *needs: Need, named: bool = False) -> list[Entry]:
        """Those that the request names come first, or alone, and then the quickest to read."""
        asked = set(terms(self._work.words))

        def order(entry: Entry) -> tuple[int, bool, int]:
            path = Path(entry.path)
            shared = asked.intersection(terms(f"{path.parent.name} {path.stem}"))
            return -len(shared), indexing.is_no_document(path), indexing.size_of(entry)

        orders = {each: order(each) for each in self.entries.values() if each.need in needs}
        return sorted((e for e in orders if orders[e][0] or not named), key=orders.__getitem__)

    def catch_up(self, stage: Need, entries: Sequence[Entry], seconds: float | None) -> None:
        """Take these files through one stage, in order, for as long as the user can wait."""
        step, began = self._work.step, time.monotonic()
        shown = began - (_SECONDS_BETWEEN_REPORTS if stage == "pictures" else 0)
        for done, entry in enumerate(entries):
            while True:
                began += give_way()
                if step.cancelled():
                    raise Cancelled
                now = time.monotonic()
                share = 0.0 if seconds is None else (now - began) / seconds
                if share >= 1:
                    return
                if now - shown >= _SECONDS_BETWEEN_REPORTS:
                    activity = indexing.activity(stage, done, len(entries))
                    step.show(Live(activity, fraction=max(done / len(entries), share)))
                    shown = now
                entry = self.entries[entry.id] = indexing.advance(self.index, entry, self._embed)
                if entry.need != stage:
                    break

    def holds(self, passage: Passage) -> bool:
        """Whether the file, as it is on the disk this moment, has these very words on that page."""
        if (entry := self.index.entry(passage.path)) is None:
            return False
        try:
            document = indexing.stored_document(self.index, entry, document_bytes(passage.path))
        except SaysoError:
            document = None
        if document is None:  # It changed without a trace in its size or times.
            self.index.mark(entry.id, "text")
            self.entries[entry.id] = replace(entry, need="text")
            return False
        return any(passage.text in e.text for e in document.pages if e.number == passage.page)

    def coverage(self) -> str:
        """For a reply, in Markdown."""
        waiting = [each for each in self.entries.values() if each.need in ("text", "pictures")]
        faulty = [each for each in self.entries.values() if each.problem]
        said = f"I read {counted(self.count, 'file')}."
        if faulty:
            said += f" I could not read {self._named(faulty)}."
        if waiting:
            said += (
                f" I have not finished reading {self._named(waiting)}."
                " Ask again and I will go on from there."
            )
        return escaped(said)

    def reasons(self) -> str:
        skipped = self.skipped
        self._work.note_sources(path for path, _ in skipped[:_MOST_EXPLAINED])
        more = [f"And {len(skipped) - _MOST_EXPLAINED:,} more."] * (len(skipped) > _MOST_EXPLAINED)
        return "\n".join([*(reason for _, reason in skipped[:_MOST_EXPLAINED]), *more])

    def _named(self, entries: Sequence[Entry]) -> str:
        """Documents first, since nobody is surprised that a film was not read."""
        paths = sorted((Path(each.path) for each in entries), key=indexing.is_no_document)
        names = [self._work.name(path) for path in paths[:_MOST_NAMED]]
        return listed([*names, *map(str, paths[_MOST_NAMED:])], _MOST_NAMED)

    def _embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        return self._work.resources.embedder.embed(texts)


def shelve(work: Work, paths: Iterable[Path], *, patient: bool = False) -> Shelf:
    """Read what is new or changed. Unless `patient`, only as much as is worth waiting for."""
    shelf = Shelf(work, list(paths))
    texts = shelf.needing("text", "retry")
    if not patient and len(shelf.entries) > 1:
        named = {each.id for each in shelf.needing("text", named=True)}
        texts = [each for each in texts if each.id in named or not indexing.is_heavy(each)]
    shelf.catch_up("text", texts, None if patient else _SECONDS_FOR_TEXT)
    pictures = shelf.needing("pictures")
    if not patient and len(pictures) > _FEW_PICTURES:
        pictures = shelf.needing("pictures", named=True)
    shelf.catch_up("pictures", pictures, None if patient else _SECONDS_FOR_PICTURES)
    return shelf


def cite(work: Work, passage: Passage, quote: str | None = None) -> Citation:
    if quote is not None and quote not in passage.text:
        raise ValueError("A quote must be part of its passage.")
    work.note_sources([passage.path])
    return Citation(
        path=str(passage.path),
        page=passage.page,
        quote=quote or passage.text,
        scanned=passage.scanned,
    )
