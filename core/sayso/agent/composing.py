"""Has a language model write a reply: the one on this device, or a provider through the gate."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from sayso.agent import claims, letters, prompts
from sayso.agent.excerpts import excerpt
from sayso.agent.pauses import insist
from sayso.agent.recalling import Guidance, guidance
from sayso.agent.track_record import advise
from sayso.agent.work import Refused, Result, Work
from sayso.events import Answer, Citation, Decision, Message, ModelCall, Option
from sayso.models.engine import Prompt, Sampling
from sayso.privacy.checks import new_numbers
from sayso.tools.documents import Document, Page
from sayso.tools.wording import counted, listed

_REPLY_TOKENS = 600
_TRIES = 3
_HERE = "device"


@dataclass(frozen=True)
class Written:
    call: ModelCall
    text: str
    notes: tuple[str, ...] = ()


def compose(work: Work, job: str, documents: Sequence[Document] = ()) -> Result:
    """A reply to the user's words, in the light of the conversation and of some documents."""
    conversation = prompts.conversation(work.history)
    work = replace(work, words=f"{work.words}\n{work.argument('details')}".strip())
    advice = guidance(work, job)
    if remote := _remote(work):
        given = [prompts.document_message(each.path.name, each.text) for each in documents]
        request = Message(role="user", content=work.words)
        messages = advice.given([prompts.system(job), *conversation, *given, request])
        written = _ask(work, remote, job, messages)
    else:
        written = _compose_here(work, job, conversation, documents, advice)
    written = replace(written, text=advice.applied(written.text))
    paths = tuple(each.path for each in documents)
    return replace(
        _result(written, [note for document in documents for note in document.notes]),
        detail="\n".join(f"Read {work.name(path)}" for path in paths),
        files=paths,
        citations=tuple(Citation(path=str(path)) for path in paths),
    )


def transform(work: Work, job: str, order: str, text: str) -> Result:
    """`text`, rewritten or summed up as `order` says."""

    def is_changed(output: str) -> bool:
        before, after = (re.findall(r"\w+", each.lower()) for each in (text, output))
        return len(after) < len(before) if prompts.wants_shorter(order) else after != before

    # A rewrite changes only what it is told to.
    advice = Guidance((), {}) if job == "rewrite" else guidance(replace(work, words=order), job)
    if remote := _remote(work):
        request = Message(role="user", content=f"{order}:\n\n{text}")
        written = _ask(work, remote, job, advice.given([prompts.system(job), request]))
    else:
        prompts.room(work.step.engine, text, _REPLY_TOKENS)
        prompt = Prompt(advice.given(prompts.on_text(job, order, text)))
        written = _generate(work, job, prompt, is_changed)
    return _result(replace(written, text=advice.applied(written.text)))


def _compose_here(
    work: Work,
    job: str,
    conversation: Sequence[Message],
    documents: Sequence[Document],
    advice: Guidance,
) -> Written:
    engine = work.step.engine
    is_small = 0 < engine.parameters < prompts.CAPABLE
    letter = documents[0].text if len(documents) == 1 and job == "write" else ""
    # An adapter may have learnt how this user likes to begin and end.
    needs_frame = letter and is_small and not engine.adapter
    if opening := letters.opening(work.words, letter) if needs_frame else "":
        documents = [replace(documents[0], pages=(Page(None, letters.body(letter)),))]
    room = prompts.room(engine, " ".join([work.words, *advice.notes]), _REPLY_TOKENS)
    excerpts = [excerpt(work, each, room // len(documents)) for each in documents]
    room -= sum(engine.count_tokens(each.text) for each in excerpts)
    notes = [each.note for each in excerpts if each.note]
    given = [prompts.document_message(each.name, each.text) for each in excerpts]
    if job == "summarise":
        text = "\n\n".join(each.content for each in given)
        prompt = Prompt(advice.given(prompts.on_text(job, work.words, text)))
    else:
        recent = prompts.most_recent(engine, conversation, room)
        if len(recent) < len(conversation):
            notes.append("This task has grown long, so the model saw only its latest messages.")
        example = prompts.WRITING_EXAMPLE if is_small and job == "write" and not documents else ()
        request = prompts.with_documents(given, work.words)
        messages = (prompts.system(job), *example, *recent, request)
        prompt = Prompt((advice.spoken if is_small else advice.given)(messages), opening)
    written = _generate(work, job, prompt, lambda output: not prompts.is_echo(output, work.words))
    source = "\n".join(message.content for message in prompt.messages)
    if documents and job == "summarise":
        kept, struck = claims.without_new_figures(written.text, source)
        if kept and struck:
            written = replace(written, text=kept)
            notes.append(
                f"I left out {counted(struck, 'sentence')} with a figure that the file lacks."
            )
    if documents and (figures := new_numbers(written.text, source)):
        notes.append(
            f"Check the figures: neither the document nor your message has {listed(figures)}."
        )
    notes += _better_elsewhere(work)
    text = letters.signed(written.text, letter) if opening else written.text
    return Written(written.call, text, (*notes, *written.notes))


def _better_elsewhere(work: Work) -> list[str]:
    remotes = [] if work.request.ask_where else list(work.step.store.settings.get().remotes)
    if remotes and (advice := advise(work, remotes)).remote:
        return [f"{advice.because} You can redo this with {advice.remote}."]
    return []


def _generate(work: Work, job: str, prompt: Prompt, is_sound: Callable[[str], bool]) -> Written:
    """Code checks the output, and gives the model further tries with more freedom."""
    for attempt in range(_TRIES):
        seed = work.again * _TRIES + attempt
        sampling = Sampling(_REPLY_TOKENS, 0.8 if seed else 0.0, repetition_penalty=1.1, seed=seed)
        call = work.step.generate(job, prompt, sampling, activity="Writing")
        text = (prompt.prefill + call.output).strip()
        if text and is_sound(text):
            return Written(call, text)
    advice = "The model did not manage that. Say it another way, or use a larger model."
    return Written(call, text, (advice,))


def _ask(work: Work, remote: str, job: str, messages: Sequence[Message]) -> Written:
    call = work.resources.delegate.ask(work.step, remote, job, messages, activity="Writing")
    if isinstance(call, Answer):
        raise Refused("Nothing was sent")
    return Written(call, call.output.strip(), call.warnings)


def _result(written: Written, notes: Sequence[str] = ()) -> Result:
    call = written.call
    cut = [] if call.complete else ["The reply reached its length limit, and stops short."]
    return Result(
        f"Written by {call.remote}" if call.remote else "Written on this device",
        written.text,
        call=call,
        notes=(*notes, *written.notes, *cut),
    )


def _remote(work: Work) -> str | None:
    remotes = work.step.store.settings.get().remotes
    if "remote" in work.arguments or not (work.request.ask_where and remotes):
        return work.remote
    advice = advise(work, list(remotes))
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
        recommended=f"remote:{advice.remote}" if advice.remote else _HERE,
        recommended_because=advice.because,
    )
    chosen = insist(work, decision)
    return None if chosen.id == _HERE else chosen.label
