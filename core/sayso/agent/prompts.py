"""The prompts for writing, and how a conversation is fitted into a model's context."""

import re
from collections.abc import Sequence

from sayso.errors import InputError
from sayso.events import Event, Message, Reply, Request
from sayso.events.views import standing_text
from sayso.models.engine import Engine, Prompt

# More than this is slow to read on a laptop, and small models lose the thread.
_MOST_PROMPT_TOKENS = 2500
_TEMPLATE_TOKENS = 120

_WRITER = "You are a skilled writer. Write only the text that is asked for, with no introduction."
_SYSTEM = {
    "talk": "You are Sayso, a helpful assistant. Answer directly, briefly and truthfully.",
    "write": _WRITER,
    "revise": _WRITER,
    "summarise": "You summarise documents briefly and accurately, using only what they say.",
    "look_up": "Answer briefly from the documents alone. If they do not say, answer that they do not.",
}
_FILE_WANTED = re.compile(
    r"\b(?:save|(?:as|in|into|create|make) an? (?:new )?(?:pdf|docx|word doc\w*|\w+ file))\b", re.I
)


def system(job: str) -> Message:
    return Message(role="system", content=_SYSTEM[job])


def document_message(name: str, text: str) -> Message:
    return Message(role="user", content=f"Document: {name}\n{text}")


def revision(draft: str, instruction: str) -> str:
    return f"{draft}\n\n---\nRewrite the text above with this change: {instruction}"


def local(
    job: str, conversation: Sequence[Message], documents: Sequence[Message], request: str
) -> Prompt:
    """Documents join the request in one turn, since some chat templates insist on taking turns."""
    content = "\n\n---\n".join([*(each.content for each in documents), request])
    return Prompt((system(job), *conversation, Message(role="user", content=content)))


def conversation(history: Sequence[Event]) -> list[Message]:
    """The earlier turns that got a reply, each reply as the user left it."""
    turns: list[tuple[str, list[str]]] = []
    for event in history:
        if isinstance(event, Request):
            turns.append((event.text, []))
        elif isinstance(event, Reply) and event.alternative_to is None and turns:
            turns[-1][1].append(standing_text(history, event))
    return [
        message
        for said, replies in turns
        if replies
        for message in (
            Message(role="user", content=said),
            Message(role="assistant", content="\n\n".join(replies)),
        )
    ]


def room(engine: Engine, request: str, reply_tokens: int) -> int:
    """How many tokens are left for documents and earlier turns."""
    needed = engine.count_tokens(request) + _TEMPLATE_TOKENS
    if needed + reply_tokens > engine.context:
        raise InputError(
            f"That message is longer than this model can read ({engine.context:,} tokens). "
            "Attach the text as a file, or use a remote model."
        )
    return max(min(_MOST_PROMPT_TOKENS, engine.context - reply_tokens) - needed, 0)


def most_recent(engine: Engine, messages: Sequence[Message], tokens: int) -> list[Message]:
    """The latest whole turns that fit."""
    start = len(messages)
    while start:
        tokens -= sum(engine.count_tokens(each.content) + 8 for each in messages[start - 2 : start])
        if tokens < 0:
            break
        start -= 2
    return list(messages[start:])


def asks_for_file(words: str) -> bool:
    return bool(_FILE_WANTED.search(re.split(r"[:\n]|\b(?:about|saying|on|to)\b", words)[0]))
