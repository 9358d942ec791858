"""Talking, drafting, summing up and revising: the tools whose reply a language model writes."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from sayso.agent import prompts
from sayso.agent.composing import compose, transform
from sayso.agent.locating import NotFound, one_file, sure_folder
from sayso.agent.matching import FILE_NAME, telling
from sayso.agent.pauses import ask
from sayso.agent.plans.asking import is_many
from sayso.agent.plans.digesting import digest
from sayso.agent.plans.graph import BUDGET
from sayso.agent.plans.scope import Scope, scope_of
from sayso.agent.plans.sentences import tokens_in
from sayso.agent.skills import versions
from sayso.agent.work import Result, Work
from sayso.events import Proposal, Request, StepStarted
from sayso.tools.documents import READABLE, Document


def talk(work: Work) -> Result:
    return _on_pasted_text(work) or compose(work, "talk", _sources(work, required=False))


def write(work: Work) -> Result:
    if prompts.says_nothing(work.words) and not (work.attachments or work.last_value):
        purpose = ask(work, "What should it say?", "Your message gives no subject.")
        work = replace(work, arguments={**work.arguments, "details": purpose})
    if versions.are_wanted(work):
        result = versions.chosen_version(work, _sources(work, required=False))
    else:
        result = _on_pasted_text(work) or compose(work, "write", _sources(work, required=False))
    where = {key: work.argument(key) for key in ("name", "target") if work.argument(key)}
    if "name" not in where and _is_an_addressee(work, work.argument("target")):
        where = {}
    if where or prompts.asks_for_file(work.words):
        return replace(result, then=(Proposal(tool="save", request=work.words, arguments=where),))
    return result


def summarise(work: Work) -> Result:
    if parts := _pasted(work):
        return transform(work, "summarise", *parts)
    if not (telling(work.argument("source")) or work.focus) and work.last_written:
        return transform(work, "summarise", work.words, work.last_written.text)
    if work.arguments.get("graph"):
        return digest(work, Scope([]))  # Its files were settled when it began.
    phrase = work.argument("source")
    is_several = is_many(phrase) and not work.arguments.get("files")
    scope = scope_of(work, phrase) if is_several else None
    if scope and len(scope.files) > 1:
        return digest(work, scope)
    documents = list(map(work.read, scope.files)) if scope else _sources(work, required=True)
    # A provider takes a whole document at once.
    is_long = not work.remote and any(tokens_in(each.text) > BUDGET for each in documents)
    if is_long or len(documents) > 1:
        return digest(work, Scope([each.path for each in documents]))
    return compose(work, "summarise", documents)


def revise(work: Work) -> Result:
    steps = [event.tool for event in work.history if isinstance(event, StepStarted)]
    if steps[-1:] == ["summarise"] and work.last_value:  # Code put a long one together.
        return transform(work, "rewrite", work.words, work.last_value)
    if earlier := work.last_written:
        return transform(work, "rewrite", work.words, earlier.text)
    if work.attachments or _pasted(work):
        return talk(work)
    text = ask(work, "Which text should I change? Paste it here.", "Nothing has been written yet.")
    return transform(work, "rewrite", work.words, text)


def _is_an_addressee(work: Work, phrase: str) -> bool:
    """As Mia is in "write one line to Mia", unless a folder has her name."""
    is_after_to = phrase and re.search(rf"(?i)\b(?:to|for) {re.escape(phrase)}", work.words)
    is_a_place = re.search(r"(?i)[/\\]|\.\w|\b(?:folder|file|directory|list)\b", phrase)
    if not is_after_to or is_a_place or prompts.asks_for_file(work.words):
        return False
    return not sure_folder(work, phrase)


def _pasted(work: Work) -> tuple[str, str] | None:
    """What follows a colon is the text to work on, unless the request points to a file."""
    names_a_file = work.request.attachments or FILE_NAME.search(work.argument("source"))
    typed = [event.text for event in work.history if isinstance(event, Request)]
    is_amended = not any(work.words in text for text in typed) and ":" not in work.words
    return None if names_a_file or is_amended else prompts.pasted(work.words)


def _on_pasted_text(work: Work) -> Result | None:
    parts = _pasted(work)
    job = parts and prompts.job_on_pasted_text(parts[0])
    return transform(work, job, *parts) if job and parts else None


def _sources(work: Work, *, required: bool) -> list[Document]:
    phrase = work.argument("source")
    paths: Sequence[Path] = work.arguments.get("files") or ()
    if not paths and (phrase or required) and not _pasted(work):
        try:
            if len(work.attachments) > 1 and not telling(phrase):
                paths = work.attachments
            else:
                paths = [one_file(work, phrase, suffixes=READABLE, guess=True)]
        except NotFound:
            if not work.attachments:
                raise
    return [work.read(Path(path)) for path in paths or work.attachments]
