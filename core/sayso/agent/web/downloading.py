"""Fetches the files that the user means, and saves them into a granted folder."""

import re
from dataclasses import replace
from pathlib import Path, PurePosixPath

from sayso.agent import oversight
from sayso.agent.changes import make
from sayso.agent.pauses import ask, granted, insist, numbered
from sayso.agent.web.aims import INTO, Aim
from sayso.agent.web.consent import Stuck
from sayso.agent.web.finding import explore, find, target_of
from sayso.agent.web.forms import hand_over_any
from sayso.agent.web.visit import Visit
from sayso.agent.wording import is_form_among, terms
from sayso.agent.work import Result, Work
from sayso.events import Browsed, Decision
from sayso.rules.actions import Action
from sayso.tools.changes import Change, writing
from sayso.tools.names import FreeNames, printable
from sayso.tools.web import addresses
from sayso.tools.web.page import Control, Page
from sayso.tools.wording import counted
from sayso.tools.workspace import Workspace

_A_FILE = re.compile(r"(?i)download|export|\.(?:pdf|csv|xlsx|docx|zip|txt)\b")
_SAYING_NOTHING = re.compile(r"(?i)\b(?:files?|copy|it|this|one|all|every|each|both)\b")
_EVERY = re.compile(r"(?i)\b(?:all|every|each|both)\b")
_MOST_HOPS, _MOST_OFFERED = 2, 8


def keep_download(visit: Visit) -> None:
    """The bytes wait with the task, so they are fetched once, however long the approval takes."""
    if visit.page.download:
        name, path = visit.page.download
        name = printable(PurePosixPath(name.replace("\\", "/")).name).lstrip(". ") or "download"
        step = visit.work.step
        digest = step.store.versions.save(step.task, Path(name), Path(path).read_bytes())
        visit.note("download", "download", label=name, text=digest)


def download(visit: Visit, aim: Aim) -> Result:
    into = INTO.search(aim.rest)
    words = aim.rest[: into.start()] if into else aim.rest
    wanted, is_every = _SAYING_NOTHING.sub("", words), bool(_EVERY.search(words))
    while is_every or not _fetched(visit):
        tried = {(each.url, each.label, each.nth) for each in visit.did("fetch")}
        moves = {c: visit.tab.move("click", c) for c in _files_for(visit.page, wanted)}
        files = [c for c, move in moves.items() if (move.url, move.label, move.nth) not in tried]
        if not files and _fetched(visit):
            break
        links = [each for each in visit.page.usable if each.role in ("link", "button")]
        control = (
            _one_of(visit, files, is_every) if files else find(visit, target_of(wanted), links)
        )
        if control and len(tried) < len(_fetched(visit)) + _MOST_HOPS:
            visit.click(control, "fetch")
            keep_download(visit)
            continue
        hand_over_any(visit)
        if control or not explore(visit):
            raise Stuck("I found no such file to download on this page.")
    return _saved(visit.work, _fetched(visit), _folder_for(visit.work, into[1] if into else ""))


def _fetched(visit: Visit) -> list[Browsed]:
    return [each for each in visit.trail() if each.action == "download"]


def _files_for(page: Page, wanted: str) -> list[Control]:
    """Those that have the most of the words, in their labels, addresses or rows."""
    files = [
        c
        for c in page.usable
        if c.role in ("link", "button") and _A_FILE.search(f"{c.label} {c.href}")
    ]
    texts = {c: terms(f"{c.label} {c.href.rpartition('/')[2]} {_row_of(page, c)}") for c in files}
    around = terms(page.text[:200] + page.title)
    asked = [
        word
        for word in terms(wanted)
        if not is_form_among(word, around)
        or any(is_form_among(word, own) for own in texts.values())
    ]
    met = {c: sum(is_form_among(word, own) for word in asked) for c, own in texts.items()}
    best = max(met.values(), default=0)
    return [c for c in files if met[c] == best] if best * 2 > len(asked) or not asked else []


def _one_of(visit: Visit, files: list[Control], is_every: bool) -> Control:
    if is_every or len({each.href or each.ref for each in files}) == 1:
        return files[0]
    names = [_row_of(visit.page, each) or each.name for each in files[:_MOST_OFFERED]]
    why = f"The page has {counted(len(files), 'file')} that fit."
    card = Decision(kind="choice", prompt="Which file?", why=why, options=numbered(names))
    return files[int(insist(visit.work, card).id) - 1]


def _saved(work: Work, fetched: list[Browsed], folder: Path) -> Result:
    """As one change, which one undo takes back."""
    places, site = tuple(folder / each.label for each in fetched), fetched[-1].url
    oversight.permit(work, Action("browse", ("download",), "Download", site=site, into=places))

    def plan(workspace: Workspace) -> Change:
        names, changes, lines = FreeNames(), [], []
        for each in fetched:
            content = work.step.store.versions.load(work.step.task, each.text)
            path = workspace.resolve(names.claim(folder / each.label), writing=True)
            changes.append(writing(workspace, path, None, content, ("", "")))
            lines.append(f"{path.name}, {len(content):,} bytes, from {addresses.site_of(each.url)}")
        what = workspace.display(path)
        if len(fetched) > 1:
            what = f"{counted(len(fetched), 'file')} in {workspace.display(folder)}"
        return replace(
            Change(f"Save {what}", f"Saved {what}", preview="\n".join(lines)),
            operations=tuple(dict.fromkeys(step for each in changes for step in each.operations)),
            expects={path: state for each in changes for path, state in each.expects.items()},
            contents={name: data for each in changes for name, data in each.contents.items()},
        )

    return make(work, plan)


def _row_of(page: Page, control: Control) -> str:
    items = (item for items in page.lists for item in items if control.ref in item.controls)
    return " ".join(cell.text for item in items for cell in item.cells)


def _folder_for(work: Work, named: str) -> Path:
    roots = list(work.workspace.folders)
    if not roots or re.match(r"[~/]|[A-Z]:\\", named):
        said = (
            named
            if roots or "/" in named
            else ask(work, "Which folder should it go in?", "Give its whole path.")
        )
        return granted(work, lambda: work.workspace.resolve(said, writing=True))
    folders = [
        *roots,
        *(each for root in roots for each in sorted(root.iterdir()) if each.is_dir()),
    ]
    wanted = terms(named or "Downloads")
    if fit := next((each for each in folders if terms(each.name) == wanted), None):
        return fit
    if len(roots) == 1:
        return roots[0] / printable(named) if named and len(named.split()) < 3 else roots[0]
    card = Decision(
        kind="choice",
        prompt="Which folder should it go in?",
        options=numbered(list(map(str, roots))),
    )
    return Path(insist(work, card).label)
