"""Talking, drafting, summing up and revising: the tools whose reply a language model writes."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from sayso.agent import prompts
from sayso.agent.excerpts import excerpt
from sayso.agent.locating import NotFound, one_file
from sayso.agent.matching import telling
from sayso.agent.pauses import ask, insist
from sayso.agent.work import Refused, Result, Work
from sayso.events import Answer, Citation, Decision, Message, Option, Proposal
from sayso.models.engine import Sampling
from sayso.tools.documents import READABLE, Document

_REPLY_TOKENS = 600
_HERE = "device"


def talk(work: Work) -> Result:
    return compose(work, "talk", [work.read(path) for path in work.attachments])


def write(work: Work) -> Result:
    result = compose(work, "write", _sources(work, required=False))
    wants_file = (
        work.argument("name") or work.argument("target") or prompts.asks_for_file(work.words)
    )
    if wants_file and not work.again:
        where = {key: work.argument(key) for key in ("name", "target") if work.argument(key)}
        return replace(result, then=(Proposal(tool="save", request=work.words, arguments=where),))
    return result


def summarise(work: Work) -> Result:
    if not (telling(work.argument("source")) or work.focus) and work.last_written:
        return revise(work)
    return compose(work, "summarise", _sources(work, required=True))


def revise(work: Work) -> Result:
    if earlier := work.last_written:
        return compose(work, "revise", [], draft=earlier.text)
    if work.attachments:
        return talk(work)
    draft = ask(work, "Which text should I change? Paste it here.", "Nothing has been written yet.")
    return compose(work, "revise", [], draft=draft)


def compose(
    work: Work, job: str, documents: Sequence[Document], draft: str | None = None
) -> Result:
    """Have a model write the reply: the one on this device, or a provider through the gate."""
    request = prompts.revision(draft, work.words) if draft else work.words
    conversation = [] if draft else prompts.conversation(work.history)
    notes = [note for document in documents for note in document.notes]
    if remote := _remote(work):
        given = [prompts.document_message(each.path.name, each.text) for each in documents]
        messages = [
            prompts.system(job),
            *conversation,
            *given,
            Message(role="user", content=request),
        ]
        call = work.resources.delegate.ask(work.step, remote, job, messages, activity="Writing")
        if isinstance(call, Answer):
            raise Refused("Nothing was sent")
    else:
        engine = work.step.engine
        room = prompts.room(engine, request, _REPLY_TOKENS)
        excerpts = [excerpt(work, each, room // len(documents)) for each in documents]
        room -= sum(engine.count_tokens(each.text) for each in excerpts)
        recent = prompts.most_recent(engine, conversation, room)
        notes += [each.note for each in excerpts if each.note]
        if len(recent) < len(conversation):
            notes.append("This task has grown long, so the model saw only its latest messages.")
        given = [prompts.document_message(each.name, each.text) for each in excerpts]
        call = work.step.generate(
            job,
            prompts.local(job, recent, given, request),
            Sampling(
                _REPLY_TOKENS,
                temperature=0.8 if work.again else 0.0,
                repetition_penalty=1.1,
                seed=work.again,
            ),
            activity="Writing",
        )
    if not call.complete:
        notes.append("The reply reached its length limit, and stops short.")
    text = call.output.strip()
    paths = tuple(each.path for each in documents)
    return Result(
        f"Written by {call.remote}" if call.remote else "Written on this device",
        text or "The model wrote nothing. Try saying it another way.",
        detail="\n".join(f"Read {work.name(path)}" for path in paths),
        files=paths,
        call=call if text else None,
        citations=tuple(Citation(path=str(path)) for path in paths),
        notes=(*notes, *call.warnings),
    )


def _sources(work: Work, *, required: bool) -> list[Document]:
    phrase = work.argument("source")
    paths: Sequence[Path] = work.arguments.get("files") or ()
    if not paths and (phrase or required) and not _is_pasted(work.words):
        try:
            if len(work.attachments) > 1 and not telling(phrase):
                paths = work.attachments
            else:
                paths = [one_file(work, phrase, suffixes=READABLE, guess=True)]
        except NotFound:
            if not work.attachments:
                raise
    return [work.read(Path(path)) for path in paths or work.attachments]


def _is_pasted(words: str) -> bool:
    """Whether the text to work on is in the message itself."""
    return bool(re.search(r"[:\n]\s*\S+(\s+\S+){8}", words))


def _remote(work: Work) -> str | None:
    if "remote" in work.arguments:
        return work.argument("remote") or None
    request = work.request
    remotes = work.step.store.settings.get().remotes
    if not (request.ask_where and remotes):
        return request.remote
    options = [
        Option(id=_HERE, label="This device", detail="Nothing leaves this computer."),
        *(
            Option(id=f"remote:{name}", label=name, detail=f"{each.model}, through the shield.")
            for name, each in remotes.items()
        ),
    ]
    decision = Decision(
        kind="choice",
        prompt="Who should write this?",
        why="You asked to choose each time.",
        options=tuple(options),
        recommended=_HERE,
        recommended_because="It is the most private.",
    )
    chosen = insist(work, decision)
    return None if chosen.id == _HERE else chosen.label
