"""Requests to carry text from one file to another, as in "add the actions in a.md to b.md".

The reader marks only words that are to be written as they stand. Here they have to be found first.
"""

import re
from pathlib import Path

from sayso.agent.matching import FILE_NAME, fitting, mentioned, telling
from sayso.agent.plans.asking import is_plural
from sayso.agent.wording import is_pointing
from sayso.events import Proposal
from sayso.tools.documents import READABLE
from sayso.tools.tables import TABLES
from sayso.tools.workspace import Workspace

_LONGEST = 300
_POLITE = r"(?i)(?:(?:please|now|(?:can|could|would) you),? )*"
_ADD = r"(?:add|append|put|copy|paste)"
_WHAT = r"(?P<what>(?:the|its|all|every)\b[\w '’-]+?)"
_TO = (
    r" (?:to|into|on|onto) (?:the end of |a new file (?:called |named )?)?"
    r"(?P<target>[^,;]+?)(?:,? please)?[.?!]?"
)
_PART = (
    re.compile(rf"{_POLITE}{_ADD} {_WHAT} (?:from|in|out of) (?P<source>[^,;]+?){_TO}"),
    re.compile(
        rf"{_POLITE}(?:read|open|check|(?:look|go) (?:at|through)) (?P<source>[^,;]+?),? "
        rf"(?:and then|and|then) {_ADD} {_WHAT}{_TO}"
    ),
)
_WHOLE = re.compile(
    rf"{_POLITE}(?:append|paste|{_ADD} (?:the (?:contents?|text) of|everything (?:in|from))) "
    rf"(?P<source>[^,;]+?){_TO}"
)


def carrying(request: str, workspace: Workspace) -> tuple[Proposal, ...]:
    """The steps, if the request names a document to take text from and a file to add it to."""
    if len(request := request.strip()) > _LONGEST:
        return ()
    if (whole := _WHOLE.fullmatch(request)) and _is_between_files(whole, workspace):
        return (Proposal(tool="append", request=request, arguments=whole.groupdict()),)
    part = next(filter(None, (each.fullmatch(request) for each in _PART)), None)
    if not (part and _is_between_files(part, workspace)) or is_pointing(part["what"]):
        return ()
    what, source = re.sub(r"(?i)^its\b", "the", part["what"]), part["source"]
    if what.lower().startswith("every") or any(map(is_plural, what.split())):
        tool, words = "gather", f"List {what} in {source}"
    else:
        tool, words = "look_up", f"What is {what} in {source}?"
    return Proposal(tool=tool, request=words, arguments={"source": source}), adding(part["target"])


def adding(target: str) -> Proposal:
    """The step that adds what the one before it found."""
    arguments = {"text": "it", "target": target}
    return Proposal(tool="append", request=f"add it to {target}", arguments=arguments)


def _is_between_files(said: re.Match[str], workspace: Workspace) -> bool:
    """Rows of a table are picked, and what lies in a folder is moved."""

    def meant(phrase: str, paths: list[Path]) -> list[Path]:
        return fitting(phrase, paths, workspace.folders) if telling(phrase) else []

    source, target = said["source"], said["target"]
    files, folders = list(workspace.files()), list(workspace.subfolders())
    if any(meant(phrase, folders) for phrase in (source, target)):
        return False
    name = source.rpartition(" ")[0]  # As in "the lentil soup recipe".
    sources = meant(source, files) or mentioned(name, meant(name, files))
    suffixes = {path.suffix.lower() for path in sources}
    is_a_document = bool(suffixes) and suffixes <= set(READABLE) - set(TABLES)
    is_new = FILE_NAME.search(target) and " " not in target
    return is_a_document and bool(meant(target, files) or is_new or target.endswith(" list"))
