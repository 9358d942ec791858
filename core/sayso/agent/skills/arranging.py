"""Where files live: copying, moving, renaming, making folders, deleting and tidying."""

import re
from collections import Counter
from pathlib import Path

from sayso.agent.changes import make, make_batch
from sayso.agent.locating import (
    all_of_kind,
    bare_name,
    folder_in_passing,
    need_folder,
    one_file,
    one_folder,
    some_files,
)
from sayso.agent.matching import FILE_NAME
from sayso.agent.pauses import ask, insist
from sayso.agent.routines import Routine
from sayso.agent.wording import escaped
from sayso.agent.work import Result, Work
from sayso.events import Decision, Option
from sayso.paths import expanded
from sayso.tools import plan_copies, plan_make_folder, plan_moves, plan_trash
from sayso.tools.changes import Change
from sayso.tools.tidy import SCHEMES, plan_tidy
from sayso.tools.wording import counted, listed

_SCHEME_WORDS = {
    "kind": r"types?|kinds?|categor(?:y|ies)",
    "month": r"months?|monthly|dates?",
    "year": r"years?|yearly",
    "extension": r"extensions?|suffix(?:es)?",
}
_EXCEPTIONS = re.compile(
    r"\b(?:except(?: for)?|but not|leave|skip|exclude|(?:don't|do not) (?:move|touch))\s+"
    r"(.+?)(?:\s+(?:alone|where|but)\b|,|$)",
    re.IGNORECASE | re.MULTILINE,
)


def copy(work: Work) -> Result:
    pairs = _pairs(work, beside_by_default=True)
    return make_batch(
        work, lambda ws, left: plan_copies(ws, [p for p in pairs if p[0] not in left])
    )


def move(work: Work) -> Result:
    pairs = _pairs(work, beside_by_default=False)
    return make_batch(work, lambda ws, left: plan_moves(ws, [p for p in pairs if p[0] not in left]))


def rename(work: Work) -> Result:
    source = one_file(work, work.argument("source"), folders_too=True)
    name = work.argument("name") or work.argument("target")
    target = source.parent / _full_name(
        name or ask(work, f"What should {source.name} be called?"), source
    )
    return make(work, lambda workspace: plan_moves(workspace, [(source, target)]))


def make_folder(work: Work) -> Result:
    name = bare_name(work.argument("name") or ask(work, "What should the folder be called?"))
    if parent := work.argument("target"):
        name = str(one_folder(work, parent, may_be_new=True) / name)
    elif not expanded(name).is_absolute():
        need_folder(work)
    return make(work, lambda workspace: plan_make_folder(workspace, name))


def delete(work: Work) -> Result:
    paths = _without_exceptions(work, some_files(work, work.argument("source")))
    return make_batch(work, lambda ws, left: plan_trash(ws, [p for p in paths if p not in left]))


def tidy(work: Work) -> Result:
    phrase = work.argument("source")
    folder = one_folder(work, phrase)
    name, kept = work.name(folder), _exceptions(work)
    plans = {scheme: plan_tidy(work.workspace, folder, scheme, keep=kept) for scheme in SCHEMES}
    if not any(plan.operations for plan in plans.values()):
        return Result("Nothing to tidy", escaped(f"{name} has no loose files to sort."))
    scheme = _scheme_in(work.words.replace(phrase, " ") if phrase else work.words)
    routine = Routine(work, f"tidy:{folder}", f"To tidy {name}")
    scheme = scheme or routine.recall(_scheme_in) or insist(work, _how(name, plans)).id
    result = make_batch(work, lambda ws, left: plan_tidy(ws, folder, scheme, keep=[*kept, *left]))
    return routine.learnt(result, f"sort {SCHEMES[scheme].lower()}")


def _how(name: str, plans: dict[str, Change]) -> Decision:
    groups = {
        scheme: Counter(Path(each.target).parent.name for each in plan.operations if each.target)
        for scheme, plan in plans.items()
    }
    # A way that would put everything in one folder sorts nothing.
    groups = {scheme: found for scheme, found in groups.items() if len(found) > 1} or groups
    options = tuple(
        Option(
            id=scheme,
            label=SCHEMES[scheme],
            detail=f"{counted(len(found), 'folder')}: {listed(sorted(found), 4)}",
        )
        for scheme, found in groups.items()
    )
    best = options[0].id
    return Decision(
        kind="question",
        prompt=f"How should I sort {name}?",
        why="There is more than one sensible way. You will see every move before it is made.",
        options=options,
        recommended=best,
        recommended_because=f"It sorts {counted(groups[best].total(), 'item')} into "
        f"{counted(len(groups[best]), 'folder')}.",
    )


def _scheme_in(words: str) -> str | None:
    named = [
        (match.start(), scheme)
        for scheme, pattern in _SCHEME_WORDS.items()
        for match in re.finditer(rf"\b(?:{pattern})\b", words, re.IGNORECASE)
    ]
    return max(named)[1] if named else None


def _pairs(work: Work, *, beside_by_default: bool) -> list[tuple[Path, Path]]:
    """Each source with its full new path."""
    sources = _without_exceptions(work, some_files(work, work.argument("source")))
    place, name = work.argument("target"), work.argument("name")
    if FILE_NAME.search(place):
        place, name = "", place
    if name and not place and re.search(r"\b(?:folder|directory) (?:called|named)", work.words):
        place, name = name, ""
    place = place or folder_in_passing(work)
    if not (place or name or beside_by_default):
        place = ask(work, "Which folder should it go to?")
    if "/" in name and not place:
        place, name = str(Path(name).parent), Path(name).name
    folder = one_folder(work, place, may_be_new=True) if place else None
    return [
        (source, (folder or source.parent) / (_full_name(name, source) if name else source.name))
        for source in sources
    ]


def _full_name(name: str, source: Path) -> str:
    """A new name keeps the old suffix, unless it has its own."""
    name = name.strip("\"'“” ")
    return name if source.is_dir() or FILE_NAME.search(name) else name + source.suffix


def _exceptions(work: Work) -> list[Path]:
    return [path for said in _EXCEPTIONS.findall(work.words) for path in all_of_kind(work, said)]


def _without_exceptions(work: Work, paths: list[Path]) -> list[Path]:
    kept = set(_exceptions(work))
    return [path for path in paths if path not in kept]
