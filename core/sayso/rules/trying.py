"""Reads the description of an action, so that the user can see what their rules would say."""

import re
from collections.abc import Sequence
from pathlib import Path

from sayso.rules.actions import Action, Deed
from sayso.rules.cases import ADDRESS
from sayso.rules.clauses import Clause
from sayso.rules.deeds import OUTGOING
from sayso.rules.model import Kind
from sayso.rules.money import sums_in
from sayso.rules.places import is_in
from sayso.rules.stance import Stance, plain
from sayso.rules.words import stems, telling

_MOST = 10_000


def described(words: str, files: Sequence[Path]) -> Action:
    """A file that is named is looked for among `files`. One that is not there is taken as said."""
    text = plain(words)
    named = [path.name for path in files if " " in path.name and path.name.lower() in text.lower()]
    for name in sorted(named, key=len)[-1:]:  # Else only its last word would be taken for the name.
        text = re.sub(rf"(?i)[\"`]?((?:\S*/)?{re.escape(name)})[\"`]?", r'"\1"', text)
    clause = Clause(f"Never {text[:1].lower()}{text[1:]}", Stance("forbid", "plain", 0, 5))
    before = {each: clause.text[: each.start] for each in clause.scan.found}
    is_carried = clause.does("move", "copy", "rename", "download")
    landings = [m for m in before if is_carried and re.search(r"to (?:\w+ )?\W?$", before[m])]

    def values(kind: Kind, *, landing: bool = False) -> list[str]:
        own = (each for each in before if each.check.kind == kind and (each in landings) == landing)
        return [value for each in own for value in each.check.values]

    deeds = _deeds(clause)
    topics = [value for each in clause.topics() for value in each.check.values]
    is_on_files = bool(set(deeds) - {"visit", "buy", "write", "call", *OUTGOING})
    path = _path(values("place"), topics, values("type"), files, is_sure=is_on_files)
    paths: tuple[Path, ...] = (path,) if path else ()
    if count := values("count"):  # "Delete 8 files in Inbox"
        like = Path(*values("place")[:1], "file")
        paths = tuple(
            like.with_name(f"file {n + 1}") for n in range(min(int(float(count[1])), _MOST))
        )
    parties = [each for each in values("party") if "@" not in each]
    leaves = bool(set(deeds) & {*OUTGOING, "buy"})
    return Action(
        next(iter(values("tool")), clause.verbs[0].word if clause.verbs else "talk"),
        deeds,
        text.rstrip("."),
        paths=paths,
        into=tuple(_into(path, place) for place in values("place", landing=True)[:1]),
        site=next((f"https://{each}" for each in parties if "." in each), ""),
        destination=next((each for each in parties if "." not in each), ""),
        amounts=tuple(sums_in(text)),
        recipients=tuple(ADDRESS.findall(text)) if clause.does("mail", "send") else (),
        text=text,
        leaves=leaves,
        to_model=leaves and clause.scan.has("remote"),
    )


def _deeds(clause: Clause) -> tuple[Deed, ...]:
    """A rule's verb covers all that it might mean. An action does just one of those things."""
    if not clause.deeds:
        return ("visit",) if clause.scan.has("party") else ("write",)
    first = clause.deeds[0]
    return ("submit", "buy") if first == "buy" else (first,)


def _path(
    places: Sequence[str],
    topics: Sequence[str],
    suffixes: Sequence[str],
    files: Sequence[Path],
    *,
    is_sure: bool,
) -> Path | None:
    if not (places or topics or suffixes):
        return None
    wanted = set(telling(topics[0])) if topics else set()
    for path in files:
        is_named = all(is_in(path, place) for place in places) and wanted <= {*stems(path.name)}
        if is_named and (not suffixes or path.suffix[1:].lower() in suffixes):
            return path
    if not (places or is_sure):
        return None
    folders = [place for place in places if not Path(place).suffix]
    name = next((place for place in places if Path(place).suffix), "")
    name = name or (topics[0] if topics else "a file") + "".join(f".{s}" for s in suffixes[:1])
    return Path(*folders[::-1], name)


def _into(path: Path | None, place: str) -> Path:
    if Path(place).suffix:
        return path.parent / place if path else Path(place)
    return Path(place, path.name if path else "a file")
