"""Puts real values back into a reply: whole, as it streams, and inside tool arguments."""

import re
from bisect import bisect_right
from collections.abc import Generator
from typing import Any, TypeVar

from sayso.events import ToolCall
from sayso.privacy.standins import STAND_IN, StandIns, label_of

R = TypeVar("R")

_LINK = re.compile(
    r"\]\(\s*<[^>\n]*"
    r"|(?:://|\bwww\.|\bmailto:[^\s?]{0,200}\?|(?:\]\(|=[\"']?)//"
    r"|(?<=url)\\?[_ -]?\d+[\\\]}>]{0,2}[/?#&])\S*",  # A path added to a restored address.
    re.IGNORECASE,
)
_UNFINISHED = re.compile(r"[!-~]*(?:[\[{<【［][^\]}>】］\n]{0,90}[!-~]*)?\Z")
_LONGEST_WAIT = 2000


def restore(text: str, stand_ins: StandIns, *, in_links: bool = False) -> str:
    """Unknown stand-ins stay as they are.

    So do those inside a link, unless `in_links`: opening it would hand the value to its host.
    """
    links = [] if in_links else [link.span() for link in _LINK.finditer(text)]

    def real(match: re.Match[str]) -> str:
        value = stand_ins.value(label_of(match))
        before = bisect_right(links, (match.start(), len(text))) - 1
        if value is None or (before >= 0 and match.start() < links[before][1]):
            return match[0]
        return value

    return STAND_IN.sub(real, text)


def restore_stream(
    pieces: Generator[str, None, R], stand_ins: StandIns
) -> Generator[str, None, tuple[str, R]]:
    """Yield restored text, holding back whatever may yet become a stand-in or a link.

    Returns the text as it came, and what `pieces` returned.
    """
    received, waiting = [], ""
    try:
        while True:
            received.append(next(pieces))
            waiting += received[-1]
            if settled := _settled(waiting):
                yield restore(waiting[:settled], stand_ins)
                waiting = waiting[settled:]
    except StopIteration as end:
        yield restore(waiting, stand_ins)
        return "".join(received), end.value
    finally:
        pieces.close()


def restore_call(call: ToolCall, stand_ins: StandIns, *, in_links: bool = False) -> ToolCall:
    """It works on parsed arguments, so a quotation mark in a real value cannot break the JSON."""

    def restored(value: Any) -> Any:
        match value:
            case str():
                return restore(value, stand_ins, in_links=in_links)
            case list():
                return [restored(item) for item in value]
            case dict():
                return {restored(key): restored(item) for key, item in value.items()}
        return value

    return call.model_copy(update={"arguments": restored(call.arguments)})


def _settled(text: str) -> int:
    """How much of `text` no later piece can change the meaning of."""
    unfinished = _UNFINISHED.search(text, max(0, len(text) - _LONGEST_WAIT))
    cut = unfinished.start() if unfinished else len(text)
    for pattern in (STAND_IN, _LINK):
        for match in pattern.finditer(text):
            if match.start() < cut <= match.end():
                cut = max(text.rfind(" ", 0, match.start()), 0)
    return cut
