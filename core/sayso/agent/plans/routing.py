"""Turns the steps that the reader proposed into long jobs, where that is what was asked for."""

import re
from collections.abc import Sequence
from pathlib import Path

from sayso.agent import prompts
from sayso.agent.carrying import adding
from sayso.agent.criteria.sources import is_named_in
from sayso.agent.matching import KINDS, fitting, telling
from sayso.agent.plans.asking import DOCUMENT_NOUNS, Asked, Files, asked_in, is_many, is_plural
from sayso.agent.plans.topics import Topic, topics_in
from sayso.agent.wording import terms
from sayso.events import Proposal
from sayso.tools.tables import TABLES
from sayso.tools.workspace import Workspace

_STEPS_WORTH_A_REVIEW = 5
_ASKING_FOR_THE_PLAN = re.compile(
    r"[\s,.;]*(?:\b(?:and|but|then|please)\b[\s,]*)*(?:first,? )?"
    r"\b(?:(?:show|give) me|let me (?:see|review|check|edit)|show) (?:the|your|a) (?:plan"
    r"|steps|outline)"
    r" ?(?:first|before (?:you )?(?:start|begin|run|do)\w*(?: it| anything)?)\b[\s,.:]*",
    re.IGNORECASE,
)
_SAVING = re.compile(
    r",? (?:and |then )+(?:save|write|put|export|store) (?:\w+ ){0,3}?(?:as|to|in|into) "
    r"(?:an? (?:\w+ )?(?:called|named) )?(?P<name>.+?)\.?$"
    r"|,? (?:and |then )+(?:add|append) (?:\w+ ){0,3}?(?:to|on|onto) (?P<list>.+?)\.?$"
    r"| (?:to|into) (?P<file>\S+\.\w{2,4})\.?$",
    re.IGNORECASE,
)
_ON_LAYOUT = re.compile(
    r"(?i)(?:please )?(?:include|cite|quote|say|tell|give|show|sort|group|order|with|for each|note"
    r"|make sure|be |do not|don['’]t|mention|state|one per|wh(?:ich|ere|o|en))"
)
_GOING_THROUGH = re.compile(r"(?i)(?:\w+ ){0,3}(?:go|look|read|comb|work) (?:through|over|at)\b")
_TABLES_AMONG_DOCUMENTS = 0.1
_ASKS_FOR_A_LIST = re.compile(r"(?i)\b(?:all|every|each|list|table|summary)\b")
_ABOUT_FILES = re.compile(r"(?i)(?:files?|folders?|names?|sizes?|duplicates?|contents?)$")
_NEVER = ("remember", "forget", "list_memories", "history", "about", "undo", "choose", "revise")
_MAKING, _PLAINLY = ("write", "append", "create", "replace"), 0.9
_ONLY_OPENING = ("read", "list", "find", "look_up", "query_table", "summarise", "talk", "vague")
_BEYOND_FILES = ("talk", "write", "browse", "operate", "send", "calculate", "dates", "clarify")

Steps = tuple[Proposal, ...]


def without_review(text: str) -> tuple[str, bool]:
    """The request less any "show me the plan first", and whether it said so."""
    rest = _ASKING_FOR_THE_PLAN.sub(" ", text).strip()
    return (rest, True) if rest and rest != text.strip() else (text, False)


def with_review(steps: Steps, *, is_wanted: bool) -> Steps:
    """A long job asks by itself, once it knows its parts."""
    if steps[0].tool in ("gather", "summarise") and is_wanted:
        arguments = {**steps[0].arguments, "review": True}
        return (steps[0].model_copy(update={"arguments": arguments}), *steps[1:])
    if is_wanted or len(steps) >= _STEPS_WORTH_A_REVIEW:
        return (Proposal(tool="review", request="", arguments={"asked": is_wanted}), *steps)
    return steps


def with_long_jobs(steps: Steps, workspace: Workspace) -> Steps:
    """The reader may have cut one such request into two clauses, so neighbours are tried joined."""
    files = Files(workspace)
    routed: list[Proposal] = []
    rest = list(steps)
    while rest:
        step = rest.pop(0)
        job = _job(step, files)
        if rest and _may_only_open(step) and _belong_together(job, rest[0], files):
            both = step.model_copy(update={"request": f"{step.request} and {rest[0].request}"})
            if joined := _job(both, files):
                job, rest = joined, rest[1:]
        while job and rest and _ON_LAYOUT.match(rest[0].request) and _is_remark(rest[0], files):
            rest.pop(0)
        routed += job or (step,)
    return tuple(routed)


def _may_only_open(step: Proposal) -> bool:
    return step.tool in _ONLY_OPENING or bool(_GOING_THROUGH.match(step.request))


def _belong_together(job: Steps, following: Proposal, files: Files) -> bool:
    """As "go through the leases" and "list the rents", or "list every date" and "fee in them"."""
    is_open = not job or not job[0].arguments["source"]
    asked = asked_in(following.request, files)
    return is_open and following.tool in _ONLY_OPENING and not (asked and asked.scope)


def _is_remark(step: Proposal, files: Files) -> bool:
    is_on_the_answer = re.search(
        r"(?i)\b(?:them|it|each|file|source|page|passage|any(?:thing)?)\b", step.request
    )
    return bool(is_on_the_answer) and step.tool != "save" and not _job(step, files)


def _job(step: Proposal, files: Files) -> Steps:
    if step.tool in (*_NEVER, "gather") or "\n" in step.request or _has_own_text(step, files):
        return ()
    saving = _SAVING.search(step.request)
    words = step.request[: saving.start()] if saving else step.request
    asked = asked_in(words, files)
    is_making = (
        step.tool in _MAKING and step.confidence > _PLAINLY and not _ASKS_FOR_A_LIST.search(words)
    )
    if asked is None or is_making:
        return ()
    if asked.is_summary:
        if not (asked.scope and is_many(asked.scope)):
            return ()
        job = Proposal(tool="summarise", request=words, arguments={"source": asked.scope})
    elif _is_gathering(step, asked, topics_in(asked.wanted), files):
        job = Proposal(tool="gather", request=words, arguments={"source": asked.scope})
    else:
        return ()
    if _is_over_tables(asked, words, files):
        return ()
    if not saving:
        return (job,)
    if saving["list"]:
        return (job, adding(saving["list"]))
    name = saving["name"] or saving["file"]
    is_a_name = re.search(r"\.\w{2,4}$", name) or " as " in saving[0]
    where = {"name" if is_a_name else "target": name}
    return (job, Proposal(tool="save", request=f"save it as {name}", arguments=where))


def _has_own_text(step: Proposal, files: Files) -> bool:
    pasted = prompts.pasted(step.request)
    return bool(pasted) and (step.tool in _BEYOND_FILES or not files.paths)


def _is_gathering(step: Proposal, asked: Asked, topics: Sequence[Topic], files: Files) -> bool:
    if not topics or _wants_files(step, asked, topics):
        return False
    is_known = all(topic.is_known for topic in topics)
    are_several = any(map(is_plural, asked.wanted.split())) or asked.wanted.lower().startswith(
        "who"
    )
    if not asked.scope:
        if step.tool == "query_table" and not topics[0].sense and _has_tables(files):
            return False
        is_own = bool(files.workspace.attachments) or (
            step.tool not in _BEYOND_FILES and step.tool != "list" and bool(files.workspace.folders)
        )
        is_plain = asked.is_exhaustive or (
            is_known and are_several and bool(files.workspace.attachments)
        )
        return is_own and is_plain and (is_known or step.tool != "talk")
    if step.tool in ("browse", "operate") and not files.paths:
        return False
    is_spread = re.match(r"(?i)(?:each|every|all|any|per|these|those)\b", asked.scope)
    is_kind = is_known and are_several and not asked.wanted.lower().startswith("who")
    return bool(
        asked.is_exhaustive or is_spread or is_kind or (are_several and is_many(asked.scope))
    )


def _has_tables(files: Files) -> bool:
    paths = files.workspace.attachments or files.paths
    tables = sum(path.suffix.lower() in TABLES for path in paths)
    return tables > _TABLES_AMONG_DOCUMENTS * len(paths)


def _wants_files(step: Proposal, asked: Asked, topics: Sequence[Topic]) -> bool:
    """As in "list the PDFs in Downloads" and "find every file that mentions Acme"."""
    head = re.split(
        r"(?i)\s(?:that|which|with|about|mentioning|containing|from|in)\b", asked.wanted
    )[0]
    last = (terms(head) or [""])[-1]
    is_files = last in DOCUMENT_NOUNS or last in KINDS or _ABOUT_FILES.search(head)
    if step.tool in ("list", "find"):
        is_relative = re.match(
            r"(?i)(?:that|which|with|about|mention\w*|contain\w*)\b", asked.wanted
        )
        is_sifting = asked.scope.lower().startswith("which")
        return bool(
            is_relative or is_sifting or (is_files and (last != "name" or "file" in asked.wanted))
        )
    return last in ("file", "folder") or (
        not asked.scope and not topics[0].is_known and bool(is_files)
    )


def _is_over_tables(asked: Asked, words: str, files: Files) -> bool:
    """Rows are better listed by a query than by reading them as sentences."""
    paths = files.workspace.attachments or files.paths
    tables = [path for path in paths if path.suffix.lower() in TABLES]
    if Path(asked.scope).suffix.lower() in TABLES:
        return True
    if not tables:
        return False
    if telling(asked.scope):
        named = fitting(asked.scope, paths, files.workspace.folders)
        return set(named or paths) <= set(tables) and not (asked.is_summary and len(named) > 1)
    is_named = not asked.scope and any(is_named_in(path, words) for path in tables)
    return is_named or (len(tables) == len(paths) and not asked.is_summary)
