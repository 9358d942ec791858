"""The entries of the latest rounds, a line each, so that a kill loses only the one under way."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from sayso.errors import SaysoError
from sayso.learning.practice.records import Dream, Entry, Episode, Syllabus

E = TypeVar("E", Episode, Dream, Syllabus)

ROUNDS_KEPT = 5


class Journal:
    def __init__(self, folder: Path, round: int) -> None:
        self._folder = folder
        self._rounds: dict[int, list[Entry]] = {}
        self.turn_to(round)

    def turn_to(self, round: int) -> None:
        """Later entries go under this round. Old rounds are let go, which bounds the disk used."""
        self._round = round
        first = max(round + 1 - ROUNDS_KEPT, 0)
        self._rounds = {n: self._rounds.get(n) or self._read(n) for n in range(first, round + 1)}
        self._path(first - 1).unlink(missing_ok=True)

    @property
    def rounds(self) -> list[int]:
        return list(self._rounds)

    def add(self, entry: Entry) -> None:
        try:
            with self._path(self._round).open("ab") as file:
                file.write(entry.model_dump_json(exclude_none=True).encode() + b"\n")
        except OSError as error:
            raise SaysoError(f"Practice could not save its work: {error.strerror}.") from error
        self._rounds[self._round].append(entry)

    def of(self, kind: type[E], round: int | None = None) -> Iterator[E]:
        """Oldest first, of one round or of all that are kept."""
        for number, entries in self._rounds.items():
            if round in (None, number):
                yield from (each for each in entries if isinstance(each, kind))

    def _read(self, round: int) -> list[Entry]:
        """A line that was cut short is taken off, so that the next does not run on from it."""
        path, entries, whole = self._path(round), [], 0
        reader: TypeAdapter[Entry] = TypeAdapter(Entry)
        if not path.exists():
            return []
        for line in path.read_bytes().split(b"\n")[:-1]:
            try:
                entries.append(reader.validate_json(line))
            except ValidationError:
                break
            whole += len(line) + 1
        os.truncate(path, whole)
        return entries

    def _path(self, round: int) -> Path:
        return self._folder / f"round-{round}.jsonl"
