"""Talking, drafting, summing up and revising: the tools whose reply a language model writes."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from sayso.agent import prompts
from sayso.agent.composing import compose, transform
from sayso.agent.locating import NotFound, one_file
from sayso.agent.matching import telling
from sayso.agent.pauses import ask
from sayso.agent.work import Result, Work
from sayso.events import Proposal
from sayso.tools.documents import READABLE, Document


def talk(work: Work) -> Result:
    return _on_pasted_text(work) or compose(work, "talk", _sources(work, required=False))


def write(work: Work) -> Result:
    result = _on_pasted_text(work) or compose(work, "write", _sources(work, required=False))
    where = {key: work.argument(key) for key in ("name", "target") if work.argument(key)}
    if where or prompts.asks_for_file(work.words):
        return replace(result, then=(Proposal(tool="save", request=work.words, arguments=where),))
    return result


def summarise(work: Work) -> Result:
    if parts := prompts.pasted(work.words):
        return transform(work, "summarise", *parts)
    if not (telling(work.argument("source")) or work.focus) and work.last_written:
        return transform(work, "summarise", work.words, work.last_written.text)
    return compose(work, "summarise", _sources(work, required=True))


def revise(work: Work) -> Result:
    if earlier := work.last_written:
        return transform(work, "rewrite", work.words, earlier.text)
    if work.attachments or prompts.pasted(work.words):
        return talk(work)
    text = ask(work, "Which text should I change? Paste it here.", "Nothing has been written yet.")
    return transform(work, "rewrite", work.words, text)


def _on_pasted_text(work: Work) -> Result | None:
    parts = prompts.pasted(work.words)
    job = parts and not work.request.attachments and prompts.job_on_pasted_text(parts[0])
    return transform(work, job, *parts) if job and parts else None


def _sources(work: Work, *, required: bool) -> list[Document]:
    phrase = work.argument("source")
    paths: Sequence[Path] = work.arguments.get("files") or ()
    if not paths and (phrase or required) and not prompts.pasted(work.words):
        try:
            if len(work.attachments) > 1 and not telling(phrase):
                paths = work.attachments
            else:
                paths = [one_file(work, phrase, suffixes=READABLE, guess=True)]
        except NotFound:
            if not work.attachments:
                raise
    return [work.read(Path(path)) for path in paths or work.attachments]
