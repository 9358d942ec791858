"""Which files a long job is about, from words such as "these 30 contracts, except Acme's"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from sayso.agent.locating import NotFound, need_folder, one_file, sure_folder
from sayso.agent.matching import FILE_NAME, KINDS, fitting, telling
from sayso.agent.plans.asking import DOCUMENT_NOUNS, NARROWING, is_many
from sayso.agent.shelf import shelve
from sayso.agent.wording import is_among, is_pointing, terms
from sayso.agent.work import Work
from sayso.tools.documents import PICTURES, READABLE
from sayso.tools.tables import TABLES
from sayso.tools.wording import counted, listed, quoted

_IN_FOLDER = re.compile(r"(.+?) (?:in|inside|from|under) (.+)", re.IGNORECASE)
_SAYING_NOTHING = frozenset(
    terms("each both per which them other whole entire long paperwork correspondence")
)
_ALIKE = (
    frozenset(terms("contract agreement lease nda msa sow licence addendum amendment")),
    frozenset(terms("invoice bill receipt")),
    frozenset(terms("minutes meeting note transcript")),
    frozenset(terms("letter dear")),
    frozenset(terms("email mail message eml")),
)
_TITLED = frozenset(READABLE) - frozenset(TABLES)
_OPENING_PASSAGES = 2
_MOST_PICTURES = 40
_OF_PICTURES = re.compile(r"(?i)scan|photo|picture|image|receipt|jpe?g|png")
_MOST_TO_OPEN = 300


@dataclass(frozen=True)
class Scope:
    files: list[Path]
    note: str = ""
    """Which files the words were taken not to mean."""


def unwanted(work: Work, files: Sequence[Path]) -> set[Path]:
    """The files that words such as "skip the Acme one" or "only the PDFs" leave out."""
    left: set[Path] = set()
    for said in NARROWING.finditer(work.words):
        names = filter(telling, re.split(r",\s*(?:and )?| and ", said["names"]))
        meant = {path for name in names for path in _called(work, name, files)}
        if meant:
            left |= set(files) - meant if said["only"] else meant
        elif said.start() > work.words.find("\n") > 0:
            work.step.tell(f"No file of this plan is called {quoted(said['names'])}.")
    return left


def _called(work: Work, name: str, files: Sequence[Path]) -> list[Path]:
    own = " ".join(word for word in telling(name) if word not in DOCUMENT_NOUNS)
    return fitting(name, files, work.workspace.folders) or (fitting(own, files, []) if own else [])


def scope_of(work: Work, phrase: str) -> Scope:
    """A few pictures may be scans. Many are an album, which would take long to read for nothing."""
    scope = _named(work, phrase)
    pictures = {path for path in scope.files if path.suffix.lower() in PICTURES}
    if len(pictures) <= _MOST_PICTURES or work.request.attachments or _OF_PICTURES.search(phrase):
        return scope
    note = (
        f"I passed over {counted(len(pictures), 'picture')}. Say “in the scans” to have them read."
    )
    return Scope(
        [path for path in scope.files if path not in pictures], f"{scope.note} {note}".strip()
    )


def _named(work: Work, phrase: str) -> Scope:
    if FILE_NAME.search(phrase):
        return Scope([one_file(work, phrase, guess=True)])
    if work.request.attachments or (work.attachments and not work.workspace.folders):
        named = fitting(phrase, work.attachments, []) if not is_many(phrase) else []
        return Scope(named or work.attachments)
    if is_pointing(phrase) and (files := [path for path in work.focus if path.is_file()]):
        return Scope(files)
    within = None
    if parts := _IN_FOLDER.fullmatch(phrase):
        phrase, within = parts[1], sure_folder(work, parts[2]) if telling(parts[2]) else None
    elif "folder" in terms(phrase) and telling(phrase) and (within := sure_folder(work, phrase)):
        phrase = ""
    need_folder(work)
    files = work.workspace.files(within)
    count = re.search(r"(?i)^(?:all )?(?:of )?(?:the|these|those|my|our|all) (\d{1,3}) \w", phrase)
    words = [
        w for w in telling(phrase) if w not in _SAYING_NOTHING and not (count and w == count[1])
    ]
    if not files:
        raise NotFound(phrase or "any")
    return _among(work, phrase, words, files, int(count[1]) if count else None)


def _among(
    work: Work, phrase: str, words: list[str], files: list[Path], count: int | None
) -> Scope:
    if not words:
        return Scope(files)
    named = fitting(" ".join(words), files, work.workspace.folders)
    # "The meeting notes" may be one file, of that very name.
    is_one = len(named) == 1 and phrase.split()[-1].lower() in named[0].stem.lower()
    if named and (is_one or not is_many(phrase) or len(named) == count or words[-1] in KINDS):
        return Scope(named)
    if not is_many(phrase) and words[-1] not in DOCUMENT_NOUNS:
        return Scope([one_file(work, phrase, guess=True)])
    others = [path for path in files if path not in set(named)]
    meant = {*named, *_by_opening(work, words, others)}
    readable = [path for path in files if path.suffix.lower() in READABLE | PICTURES]
    is_the_folder = re.match(r"(?i)(?:\w+ (?:of )?)?(?:these|those)\b", phrase)
    if not meant and len(words) > 1 and not is_the_folder and len(readable) > 1:
        raise NotFound(phrase)
    has_own_folder = any(words[-1] in terms(path.parent.name) for path in named)
    is_all = count in (len(files), len(readable)) or (
        is_the_folder and not (count or has_own_folder)
    )
    if not meant or is_all:
        return Scope(files)
    left = [work.name(path) for path in files if path not in meant]
    note = f"I took {quoted(phrase)} not to mean {listed(left, 5)}." if left else ""
    if count and count != len(meant):
        note = f"You said {count}, and I found {counted(len(meant), 'such file')}. {note}"
    return Scope([path for path in files if path in meant], note.strip())


def _by_opening(work: Work, words: Sequence[str], files: Sequence[Path]) -> list[Path]:
    """A contract may be called "Acme 2026.pdf", and say what it is in its title."""
    kinds = next((group for group in _ALIKE[:1] if words[-1] in ("contract", "agreement")), None)
    kinds = kinds or next((g for g in _ALIKE[1:] if words[-1] in g), frozenset(words[-1:]))
    # A table opens with a row, which may name a contract without being one.
    pool = [path for path in files if path.suffix.lower() in _TITLED][:_MOST_TO_OPEN]
    shelf = shelve(work, pool, patient=True)
    found = []
    for path in pool:
        opening = shelf.passages(path)[:_OPENING_PASSAGES] if path in shelf.read else []
        said = terms(" ".join([path.name, *(f"{p.heading} {p.text[:80]}" for p in opening)]))
        if kinds & set(said) and all(is_among(word, said) for word in words[:-1]):
            found.append(path)
    return found
