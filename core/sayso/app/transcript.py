"""A task as Markdown: what was said, decided and done, without the prompts behind it."""

import re
import secrets
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePath

from markdown_it import MarkdownIt

from sayso.agent.wording import block_quote, escaped
from sayso.errors import InputError
from sayso.events import (
    Acted,
    Acting,
    Answer,
    Decision,
    Event,
    Intent,
    Notice,
    Outcome,
    Paused,
    Reply,
    Request,
    Sent,
    Verdict,
)
from sayso.events.views import standing
from sayso.store.log import Task
from sayso.tools import disk

_LOADING = re.compile(
    r"\\.|(?<!`)(?P<code>`+)(?!`).+?(?<!`)(?P=code)(?!`)"
    r"|(?P<loads>!(?=\[)|<(?![\s\d=]|https?://[^\s<>]*>))"
)
_LOADING_TOKENS = {"image", "html_inline", "html_block"}
_ACTED = {"done": "Done", "not_done": "Not done", "unsure": "May have been done"}


def as_markdown(task: Task, events: Sequence[Event]) -> str:
    blocks = [f"# {_line(task.title)}", f"{task.created.astimezone():%Y-%m-%d %H:%M}"]
    speaker = None
    for who, block in _said(events):
        if who != speaker:
            blocks.append(f"## {(speaker := who)}")
        blocks.append(block)
    return "\n\n".join(blocks) + "\n"


def save(markdown: str, path: Path, *, replace: bool) -> None:
    """The file is whole or untouched, whatever goes wrong."""
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"{path} is not a file. Give the name of a file to write.")
        if path.exists() and not replace:
            raise InputError(f"{path} exists already. Choose another name.")
        scratch = path.with_name(f".sayso-{secrets.token_hex(4)}.tmp")
        disk.write(path, markdown.encode(), scratch, replacing=path.exists())
    except OSError as error:
        raise InputError(f"{path} could not be written: {error.strerror}.") from error


def _said(events: Sequence[Event]) -> Iterator[tuple[str, str]]:
    decisions = {e.decision.id: e.decision for e in events if isinstance(e, Paused)}
    outcomes = {e.intent: e for e in events if isinstance(e, Outcome)}
    results = {e.acting: e.result for e in events if isinstance(e, Acted)}
    for event in events:
        match event:
            case Request():
                yield "You", block_quote(event.text)
                for path in event.attachments:
                    yield "You", f"Attached: {_line(PurePath(path).name)}"
            case Reply(alternative_to=None):
                yield "Sayso", _reply(standing(events, event))
            case Paused():
                yield "Sayso", _decision(event.decision)
            case Answer() if event.decision in decisions:
                yield "You", _answer(event, decisions[event.decision])
            case Intent() if outcome := outcomes.get(event.id):
                made = f"{outcome.completed} of {len(event.operations)} changes made"
                problem = f" ({made}. {outcome.error})" if outcome.error else ""
                yield "Sayso", _aside("Files", event.summary + problem)
            case Acting():
                yield "Sayso", _aside(_ACTED[results.get(event.id, "unsure")], event.summary)
            case Sent(on_device=False):
                yield "Sayso", _aside("Sent to", event.destination)
            case Verdict():
                yield "Sayso", _aside(event.heading, event.gist)
            case Notice():
                yield "Sayso", _aside("Note", event.text)


def _reply(reply: Reply) -> str:
    sources = [
        f"- \\[{number}] {_line(PurePath(each.path).name)}"
        + f", page {each.page}" * bool(each.page)
        for number, each in enumerate(reply.citations, 1)
    ]
    return "\n\n".join([_inert(reply.text), *(["Sources:", "\n".join(sources)] if sources else [])])


def _decision(decision: Decision) -> str:
    options = []
    for option in () if decision.needs_approval else decision.options:
        facts = ", ".join(f"{name}: {value}" for name, value in option.attributes.items())
        mark = " (recommended)" if option.id == decision.recommended else ""
        options.append("- " + _line(option.label + mark + f" — {facts}" * bool(facts)))
    language = "diff" if decision.preview_format == "diff" else ""
    parts = [
        f"**{_line(decision.prompt)}** {_line(decision.why)}".rstrip(),
        *(_aside("Warning", warning) for warning in decision.warnings),
        "\n".join(options),
        _fenced(decision.preview, language) if decision.preview else "",
    ]
    return "\n\n".join(filter(None, parts))


def _answer(answer: Answer, decision: Decision) -> str:
    option = decision.option(answer.option)
    parts = [
        _aside("Chose", option.label) if option else "",
        "Changed what is hidden." if answer.marks else "",
        *(block_quote(words) for words in (answer.text, answer.reason) if words),
        f"Edited first, to:\n\n{_fenced(answer.edited)}" if answer.edited else "",
    ]
    return "\n\n".join(filter(None, parts))


def _inert(markdown: str) -> str:
    """As in the window, HTML is text and an image is a link, so that no viewer loads anything."""
    lines = re.split(r"\r\n?|\n", markdown.strip())
    parser = MarkdownIt("js-default", {"html": False})
    code: set[int] = set()
    closing = []
    # A fence that was cut off takes in the added paragraph, as it would the rest of the task.
    for token in parser.parse("\n".join([*lines, "", "end"])):
        if token.type in ("fence", "code_block") and token.map:
            code.update(range(*token.map))
            closing = [token.markup] if token.map[1] > len(lines) + 1 else []

    def defused(spare_inline_code: bool) -> str:
        def defuse(match: re.Match[str]) -> str:
            if match["code"] and not spare_inline_code:
                return _LOADING.sub(defuse, match[0].replace("`", "\\`"))
            return "\\" * bool(match["loads"]) + match[0]

        kept = (line if n in code else _LOADING.sub(defuse, line) for n, line in enumerate(lines))
        return "\n".join([*kept, *closing])

    # Backticks can pair up across lines or cells, so a parser has the last word.
    gently = defused(spare_inline_code=True)
    tokens = MarkdownIt("js-default", {"html": True}).parse(gently)
    kinds = {each.type for token in tokens for each in (token, *(token.children or ()))}
    return defused(spare_inline_code=False) if kinds & _LOADING_TOKENS else gently


def _fenced(text: str, language: str = "") -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text.rstrip()}\n{fence}"


def _aside(label: str, text: str) -> str:
    return f"*{label}:* {_line(text)}" if text else f"*{label}*"


def _line(text: str) -> str:
    return escaped(" ".join(text.split()))
