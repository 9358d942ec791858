"""Turns the user's words into paths, asking when they fit several things or nothing."""

import re
from collections.abc import Collection, Sequence
from pathlib import Path

import platformdirs

from sayso.agent import which_file
from sayso.agent.matching import FILE_NAME, Matches, best_matches, fitting, mentioned, telling
from sayso.agent.pauses import ask, granted
from sayso.agent.wording import is_pointing, terms
from sayso.agent.work import Work
from sayso.errors import InputError
from sayso.paths import expanded
from sayso.tools.names import fold
from sayso.tools.wording import quoted

_DEMONSTRATIVE = re.compile(r"(?:this|that|these|those|(?:the )?attach\w+)\b", re.IGNORECASE)
_MANY = re.compile(r"^(?:all|every|each|any)\b|^everything|[^s']s(?: (?:in|from|on) .+)?$", re.I)
_IN_FOLDER = re.compile(r"(.+?)\s+(?:are |is )?(?:in|inside|from|out of|on|under)\s+(.+)", re.I)
_USUAL_FOLDERS = {
    "download": platformdirs.user_downloads_path,
    "document": platformdirs.user_documents_path,
    "desktop": platformdirs.user_desktop_path,
    "picture": platformdirs.user_pictures_path,
}


class NotFound(InputError):
    """The words name nothing that is there. It is a reply to the user, not a failure."""

    def __init__(self, phrase: str, noun: str = "file") -> None:
        super().__init__(
            f"I can't find a {noun} like {quoted(phrase)} in the folders that I may use. "
            "Check its name, or give me its full path."
        )


def need_folder(work: Work, otherwise: str | None = None) -> bool:
    """Make sure that there is somewhere to look. False if the user picks `otherwise` instead."""
    why = "No folder has been given to this task yet."
    while not work.workspace.folders:
        usual = [str(path) for find in _USUAL_FOLDERS.values() if (path := find()).is_dir()]
        said = ask(
            work,
            "Which folder should I use? Give its path.",
            why,
            [*usual, *filter(None, [otherwise])],
        )
        if said == otherwise:
            return False
        folder = _usual_folder(said) or expanded(said.strip("\"'"))
        if folder.is_absolute() and folder.is_dir():
            _allowed(work, folder)
        why = f"There is no folder at {quoted(said)}."
    return True


def one_file(
    work: Work,
    phrase: str,
    *,
    suffixes: Collection[str] = (),
    may_be_new: bool = False,
    folders_too: bool = False,
    guess: bool = False,
) -> Path:
    """The file that `phrase` means.

    With `guess`, a lone name of like meaning is taken without asking, which suits reading but not
    changing.
    """
    if not phrase and (named := mentioned(loose_words(work), _files(work, suffixes))):
        phrase = work.name(named[0]) if len(named) == 1 else named[0].stem
    if pointed := _pointed_at(work, phrase, suffixes):
        if isinstance(chosen := _settle(work, phrase, Matches(pointed, sure=True), None), Path):
            return chosen
        phrase = chosen
    is_lost = _DEMONSTRATIVE.match(phrase) and not work.workspace.folders
    if is_lost or not (telling(phrase) or "list" in terms(phrase)):
        why = "Give its name or its path, or attach it to a new message."
        phrase = ask(work, "Which file do you mean?", why)
    is_file_name = FILE_NAME.search(phrase)
    or_new = f"{bare_name(phrase)}{'' if is_file_name else '.md'}" if may_be_new else None
    if _is_path(phrase):
        path = _allowed(work, phrase)
        if path.exists() or (may_be_new and is_file_name):
            return path
    if not work.workspace.attachments or or_new:
        need_folder(work)
    workspace = work.workspace
    paths = _files(work, () if is_file_name else suffixes)
    paths += workspace.subfolders() if folders_too else []
    matches = (_by_name if is_file_name else _by_description)(work, phrase, paths)
    if not matches.paths:
        if or_new:
            return _allowed(work, or_new)
        raise NotFound(phrase)
    if guess and len(matches.paths) == 1 and not is_file_name:
        return matches.paths[0]
    chosen = _settle(work, phrase, matches, or_new)
    if isinstance(chosen, str):
        return one_file(
            work, chosen, suffixes=suffixes, may_be_new=may_be_new, folders_too=folders_too
        )
    return chosen


def some_files(work: Work, phrase: str) -> list[Path]:
    """The files or folders that `phrase` means: one, a list of them, or all of a kind."""
    if is_pointing(phrase) or fold(phrase) in ("those files", "these files"):
        return [path for path in work.focus if path.exists()] or [one_file(work, "")]
    names = re.split(r"\s*,\s*(?:and\s+)?|\s+and\s+", phrase)
    if len(names) > 1 and not any(fold(p.name) == fold(phrase) for p in work.workspace.files()):
        return list(dict.fromkeys(path for name in names for path in some_files(work, name)))
    is_many = _MANY.search(phrase) and not FILE_NAME.search(phrase)
    if is_many and (found := all_of_kind(work, phrase)):
        return found
    return [one_file(work, phrase, folders_too=True)]


def all_of_kind(work: Work, phrase: str) -> list[Path]:
    """The files in "all the PDFs in Downloads"."""
    within = None
    if ((parts := _IN_FOLDER.fullmatch(phrase)) and (within := sure_folder(work, parts[2]))) or (
        parts and not telling(parts[2])
    ):
        phrase = parts[1]
    if not work.workspace.attachments:
        need_folder(work)
    workspace = work.workspace
    return fitting(phrase, workspace.files(within), workspace.folders)


def sure_folder(work: Work, phrase: str) -> Path | None:
    """The folder that `phrase` names, if it plainly names one."""
    if _is_path(phrase):
        return path if (path := _allowed(work, phrase)).is_dir() else None
    is_named = _matching_folders(work, phrase).sure or _usual_folder(phrase)
    return one_folder(work, phrase) if is_named else None


def one_folder(work: Work, phrase: str, *, may_be_new: bool = False) -> Path:
    """The folder that `phrase` means. With no telling word in it, that is the granted one."""
    if is_pointing(phrase) and (folders := [path for path in work.focus if path.is_dir()]):
        return folders[0]
    if _is_path(phrase) and ((path := _allowed(work, phrase)).is_dir() or may_be_new):
        return path
    words = [word for word in telling(phrase) if word not in ("top", "main", "root")]
    matches = _matching_folders(work, phrase)
    if not matches.sure and not (may_be_new and work.workspace.folders):
        if usual := _usual_folder(phrase):
            if not work.workspace.folders:
                return _allowed(work, usual)
            matches = Matches([*work.workspace.folders, usual], sure=False)
        elif not work.workspace.folders:
            need_folder(work)
            return one_folder(work, phrase, may_be_new=may_be_new)
    if not matches.sure and not words:
        matches = Matches(list(work.workspace.folders), sure=True)
    if not matches.sure and may_be_new:
        return _allowed(work, bare_name(phrase))
    if not matches.sure:
        matches = Matches(list(dict.fromkeys([*matches.paths, *work.workspace.folders])), False)
    chosen = _settle(work, phrase, matches, None)
    return one_folder(work, chosen) if isinstance(chosen, str) else _allowed(work, chosen)


def bare_name(phrase: str) -> str:
    """The name in "my Taxes folder"."""
    name = re.sub(r"^(?:(?:my|the|our|an?|new)\s+)+", "", phrase, flags=re.IGNORECASE)
    name = re.sub(
        r"^(?:folder|directory|file)\s+(?:called|named)\s+", "", name, flags=re.IGNORECASE
    )
    return re.sub(r"\s+(?:folder|directory|subfolder|file)$", "", name, flags=re.I).strip("\"'“”/ ")


def folder_in_passing(work: Work) -> str:
    """A real folder that the request names after "to" or "in", outside any argument."""
    for place in re.findall(r"\b(?:to|into|in|under)\s+(?=(\S+(?: \S+){0,2}))", loose_words(work)):
        if len(named := mentioned(place, work.workspace.subfolders())) == 1:
            return str(named[0])
    return ""


def loose_words(work: Work) -> str:
    """What the user said outside any argument."""
    words = work.words
    for value in filter(None, map(work.argument, ("text", "new", "name", "source", "target"))):
        words = words.replace(value, " ")
    return words


def _files(work: Work, suffixes: Collection[str]) -> list[Path]:
    return [p for p in work.workspace.files() if not suffixes or p.suffix.lower() in suffixes]


def _matching_folders(work: Work, phrase: str) -> Matches:
    workspace = work.workspace
    folders = [*workspace.folders, *workspace.subfolders()]
    name = fold(bare_name(phrase))
    if exact := [
        path for path in folders if name in (fold(path.name), fold(workspace.display(path)))
    ]:
        return Matches(exact, sure=True)
    if not telling(phrase):
        return Matches([], sure=False)
    return best_matches(phrase, folders, workspace.folders, work.resources.embedder)


def _pointed_at(work: Work, phrase: str, suffixes: Collection[str]) -> list[Path]:
    demonstrative = _DEMONSTRATIVE.match(phrase) and not is_pointing(phrase)
    if not (demonstrative or is_pointing(phrase) or not telling(phrase)):
        return []
    paths = (work.attachments if demonstrative else []) or work.focus
    paths = [p for p in paths if p.is_file() and (not suffixes or p.suffix.lower() in suffixes)]
    if "list" in terms(phrase) and not demonstrative:  # "My list" is not the table just read.
        return [path for path in paths if "list" in terms(path.stem)]
    if own := fitting(phrase, paths, []):
        return own
    # "That wish list" is the file of that name, whichever was used last.
    is_named = demonstrative and telling(phrase) and not work.attachments
    return [] if is_named and fitting(phrase, _files(work, suffixes), []) else paths


def _by_name(work: Work, phrase: str, paths: Sequence[Path]) -> Matches:
    """A name with a suffix is exact. Anything else is only a suggestion."""
    said = fold(phrase)
    named = [
        path for path in paths if re.search(rf"(?<![\w.-]){re.escape(fold(path.name))}$", said)
    ]
    if named:
        longest = max(len(path.name) for path in named)
        return Matches([path for path in named if len(path.name) == longest], sure=True)
    roots, embedder = work.workspace.folders, work.resources.embedder
    alike = best_matches(Path(phrase).stem, paths, roots, embedder)
    return Matches(alike.paths if alike.sure else [], sure=False)


def _settle(work: Work, phrase: str, matches: Matches, or_new: str | None) -> Path | str:
    """One of the matches, or else the words that the user gave in place of a pick."""
    if matches.sure:
        return which_file.among(work, phrase, matches.paths)
    chosen = which_file.nearest(work, phrase, matches.paths, Path(or_new) if or_new else None)
    return _allowed(work, chosen) if or_new and chosen == Path(or_new) else chosen


def _by_description(work: Work, phrase: str, paths: Sequence[Path]) -> Matches:
    """In "the latest invoice", "latest" is no part of a name, unless a name holds it."""
    roots, embedder = work.workspace.folders, work.resources.embedder
    matches = best_matches(phrase, paths, roots, embedder)
    plain = which_file.SUPERLATIVE.sub("", phrase)
    if plain != phrase and not fitting(phrase, paths, roots):
        found = fitting(plain, [path for path in paths if path.is_file()], roots)
        return Matches(found, sure=True) if found else matches
    return matches


def _is_path(phrase: str) -> bool:
    return bool(re.match(r"[~/]|\.\.?[/\\]|[A-Za-z]:[/\\]|\S+/\S*(?: \S+)*$", phrase))


def _usual_folder(phrase: str) -> Path | None:
    words = [word for word in terms(phrase) if word != "folder"]
    find = _USUAL_FOLDERS.get(words[0]) if len(words) == 1 else None
    return folder if find and (folder := find()).is_dir() else None


def _allowed(work: Work, path: str | Path) -> Path:
    return granted(work, lambda: work.workspace.resolve(path))
