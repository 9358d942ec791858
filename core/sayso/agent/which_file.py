"""Which one, when some words fit several files or folders, or fit none exactly."""

import re
from collections.abc import Callable, Sequence
from datetime import datetime
from pathlib import Path

from sayso.agent.choices import Choice, OtherWords, Record, settle, table_of
from sayso.agent.pauses import pick
from sayso.agent.work import Work
from sayso.events import Decision, Option
from sayso.tools.wording import quoted

_ORDERS: dict[str, Callable[[Path], float]] = {
    "(?:bigg|larg|long)(?:est|er)": lambda path: -path.stat().st_size,
    "(?:small|short)(?:est|er)": lambda path: path.stat().st_size,
    "new(?:est|er)|latest|most recent": lambda path: -path.stat().st_mtime,
    "old(?:est|er)|earliest": lambda path: path.stat().st_mtime,
}
SUPERLATIVE = re.compile(rf"\b(?:{'|'.join(_ORDERS)})\b", re.IGNORECASE)
_MOST_GUESSES = 8


def order_in(phrase: str) -> tuple[str, Callable[[Path], float] | None]:
    """The phrase without a word such as "newest", and the key that sorts files as it asks."""
    for words, key in _ORDERS.items():
        rest, count = re.subn(rf"(?i)\b(?:{words})\b(?! than)", "", phrase)
        if count:
            return rest, key
    return phrase, None


def among(work: Work, phrase: str, paths: Sequence[Path]) -> Path | str:
    """One of the paths, which all fit, or else the words that the user gave in place of a pick."""
    if len(paths) == 1:
        return paths[0]
    work.note_sources(paths)
    workspace = work.workspace
    records: list[Record] = [
        {
            "Name": workspace.display(path),
            "Date changed": datetime.fromtimestamp((status := path.stat()).st_mtime),
            "Size in bytes": status.st_size,
            "Type": path.suffix[1:].upper(),
            "Folder": path.parent.name,
        }
        for path in paths
    ]
    choice = Choice(
        table_of("your folders", records),
        wanted=" ".join(SUPERLATIVE.findall(phrase)),
        kind="file",
        noun="fitting file",
        prompt=_prompt(phrase),
        may_delegate=False,
        unlearnt=("folder",),
        takes_other_words=True,
    )
    try:
        chosen = settle(work, choice)
    except OtherWords as other:
        return other.words
    if chosen.why:
        work.step.tell(f"I took {chosen.name}. {chosen.why}")
    return paths[chosen.row.number]


def nearest(work: Work, phrase: str, paths: Sequence[Path], or_new: Path | None) -> Path | str:
    """Like `among`, for guesses, the closest first."""
    offered = dict(enumerate(paths[:_MOST_GUESSES], 1))
    options = [Option(id=str(number), label=work.name(path)) for number, path in offered.items()]
    chosen = pick(
        work,
        Decision(
            kind="choice",
            prompt=_prompt(phrase),
            why="Nothing has quite that name.",
            options=(*options, *([Option(id="new", label=f"Make {or_new}")] if or_new else [])),
            recommended="1",
            recommended_because="It is the closest.",
        ),
    )
    if isinstance(chosen, str):
        return chosen
    return or_new if or_new and chosen.id == "new" else offered[int(chosen.id)]


def _prompt(phrase: str) -> str:
    return f"Which do you mean by {quoted(phrase)}?" if phrase else "Which do you mean?"
