"""The text behind a graph's nodes, and how it is cut into parts that a prompt can hold."""

import math
from collections.abc import Sequence
from itertools import accumulate, pairwise
from pathlib import Path

from sayso.agent.plans.graph import BUDGET
from sayso.agent.plans.sentences import Sentence, sentences, tokens_in
from sayso.agent.shelf import shelve
from sayso.agent.work import Work
from sayso.errors import InputError
from sayso.events.plans import Part

_MOST_PARTS = 30
"""Under one node. A longer text is split again."""


class Library:
    def __init__(self, work: Work) -> None:
        self._work = work
        self._read: dict[str, list[Sentence]] = {}

    def files(self, paths: Sequence[Path]) -> tuple[Part, ...]:
        """A part for each file as it is now. One that cannot be read says why."""
        stamps = [stamp_of(path) for path in paths]
        shelf = shelve(self._work, paths, patient=True)
        read, problems = set(shelf.read), dict(shelf.skipped)
        parts = []
        for path, stamp in zip(paths, stamps, strict=True):
            found = self._read[str(path)] = sentences(shelf.passages(path)) if path in read else []
            name = self._work.name(path)
            problem = problems.get(path, "" if found else f"{name} has no text.")
            parts.append(
                Part(
                    title=name,
                    path=str(path),
                    end=len(found),
                    tokens=sum(tokens_in(each.quote) for each in found),
                    stamp=stamp,
                    problem=problem,
                )
            )
        return tuple(parts)

    def whole(self, path: str) -> list[Sentence]:
        if path not in self._read:
            self.files([Path(path)])
        return self._read[path]

    def of(self, part: Part) -> list[Sentence]:
        if not (found := self.whole(part.path)[part.start : part.end]):
            raise InputError(self.files([Path(part.path)])[0].problem or f"{part.title} is empty.")
        return found

    def pieces(self, part: Part) -> tuple[Part, ...]:
        """Runs of about equal size, each ending at a heading where one is near."""
        own = self.of(part)
        sizes = [0, *accumulate(tokens_in(each.quote) for each in own)]
        count = min(max(math.ceil(sizes[-1] / (0.8 * BUDGET)), 2), _MOST_PARTS)
        slack = 0.1 * BUDGET

        def cut_near(aim: float) -> int:
            def cost(at: int) -> float:
                return abs(sizes[at] - aim) - slack * (own[at].heading != own[at - 1].heading)

            return min(range(1, len(own)), key=cost, default=1)

        cuts = sorted({0, len(own), *(cut_near(sizes[-1] * n / count) for n in range(1, count))})
        return tuple(
            Part(
                title=_title(number, own[start:end]),
                path=part.path,
                start=part.start + start,
                end=part.start + end,
                tokens=min(sizes[end] - sizes[start], part.tokens - 1),
            )
            for number, (start, end) in enumerate(pairwise(cuts), 1)
        )


def stamp_of(path: Path) -> str:
    try:
        status = path.stat()
    except OSError:
        return "gone"
    return f"{status.st_size}:{status.st_mtime_ns}"


def _title(number: int, run: Sequence[Sentence]) -> str:
    first, last = run[0].passage.page, run[-1].passage.page
    place = f"Part {number}"
    if first:
        place = f"Page {first}" if first == last else f"Pages {first}–{last}"
    return f"{place}: {run[0].heading[:60]}" if run[0].heading else place
