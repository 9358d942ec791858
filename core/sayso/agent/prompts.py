"""The prompts for writing, and how a conversation is fitted into a model's context."""

import re
from collections.abc import Sequence

from sayso.errors import InputError
from sayso.events import Event, Message, Reply, Request
from sayso.events.views import standing_text
from sayso.models.engine import Engine

# More than this is slow to read on a laptop, and small models lose the thread.
_MOST_PROMPT_TOKENS = 2500
_TEMPLATE_TOKENS = 120

# Above this size, a model needs no opening written for it, and picks tools better than the reader.
CAPABLE = 1_000_000_000

_SYSTEM = {
    "talk": "You are a helpful AI assistant named Sayso.",
    "write": "You are a helpful AI assistant that writes text for the user, ready to send.",
    "summarise": "Provide a concise, objective summary of the input text, using only what it says.",
    "rewrite": "You're an AI assistant for text re-writing. Reply with the new text alone.",
    "look_up": "Answer briefly from the documents alone. If they do not say, answer so.",
}
# Without an example, a small model writes about the recipient instead of to them.
WRITING_EXAMPLE = (
    Message(role="user", content="Write a short get-well message for my aunt"),
    Message(
        role="assistant",
        content="Get well soon, Auntie! I hope you're back on your feet in no time.",
    ),
)
_PASTED = re.compile(
    r"(?P<order>[^\n:]{3,200}?)(?::\s+|:?\n\s*)(?P<text>\S+(?:\s+\S+){4,})", re.DOTALL
)
_SHORTER = re.compile(r"\b(?:short(?:er|en)|brief(?:er)?|concise|condense|trim|too long)\b", re.I)
_SUMMING_UP = re.compile(r"\b(?:summar\w+|sum (?:\w+ )?up|tl;?dr|gist)\b", re.IGNORECASE)
_REWRITING = re.compile(
    r"\b(?:re-?(?:write|phrase|word)|make (?:this|it|the following)|more \w+"
    r"|plain English|simplif|shorten|polish|proof-?read|(?:fix|correct) (?:\w+ )?(?:gramm|spell))",
    re.I,
)
_BARE_ORDER = re.compile(
    r"(?:please |can you )?(?:write|draft)(?: me)? "
    r"(?:an? (?:e-?mail|letter|message|note)|something)"
    r"(?: (?:to|for) (?:my |the )?\w+)?(?: please)?\W*",
    re.IGNORECASE,
)
_FILE_WANTED = re.compile(
    r"\b(?:save|(?:as|in|into|create|make) an? (?:new )?(?:pdf|docx|word doc\w*|\w+ file))\b", re.I
)


def system(job: str) -> Message:
    return Message(role="system", content=_SYSTEM[job])


def document_message(name: str, text: str) -> Message:
    return Message(role="user", content=f"Document: {name}\n{text}")


def pasted(words: str) -> tuple[str, str] | None:
    """The instruction and the text of a message such as "Make this more polite: …"."""
    match = _PASTED.fullmatch(words.strip())
    return (match["order"], match["text"]) if match else None


def job_on_pasted_text(order: str) -> str | None:
    if _SUMMING_UP.search(order):
        return "summarise"
    return "rewrite" if _REWRITING.search(order) else None


def on_text(job: str, order: str, text: str) -> tuple[Message, Message]:
    """Small models obey an order in the system message, and merely repeat one beside the text."""
    if job == "rewrite" and wants_shorter(order):
        order += f". Make it much more concise, in at most {max(len(text.split()) // 2, 5)} words"
    rule = f"{_SYSTEM[job]} Follow this instruction: {order.rstrip('. ')}."
    return Message(role="system", content=rule), Message(role="user", content=text)


def wants_shorter(order: str) -> bool:
    return bool(_SHORTER.search(order))


def with_documents(documents: Sequence[Message], request: str) -> Message:
    """One turn, since some chat templates insist that the user and the model take turns."""
    return Message(
        role="user", content="\n\n---\n".join([*(d.content for d in documents), request])
    )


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


def is_echo(output: str, request: str) -> bool:
    """A small model may give back the request, or the example that it was shown."""
    example = WRITING_EXAMPLE[1].content
    is_example = output.startswith(example.partition("!")[0]) and "aunt" not in request.lower()
    return output == request or is_example


def says_nothing(request: str) -> bool:
    """As in "write an email to my boss"."""
    return bool(_BARE_ORDER.fullmatch(request))
