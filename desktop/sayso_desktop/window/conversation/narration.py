"""What a screen reader is told as a task goes on. There is no Qt here."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from sayso.app import Live
from sayso.events import Event, Notice, Reply, Request, StateChanged
from sayso_desktop.window.widgets.markup import as_plain

_END = re.compile(r"""[.!?…]["'”’)]*(?: ?\[\d+\])* +(?=[^\s\[])|[。！？]|\n+""")
_NO_END = re.compile(r"(?:^\s*\d+|\b[A-Z]|\b(?:Mrs?|Ms|Dr|Prof|St|vs|e\.g|i\.e))\Z")
_OPEN = re.compile(r"(?<!\S)\*+(?=\w)|(?<=\w)\*+(?!\S)")
_COUNT = re.compile(r"\d+")
_RESTS = {"stopped": "Stopped.", "failed": "This did not finish."}


def sentences(markdown: str) -> list[str]:
    text, found, start = as_plain(markdown, spoken=True), [], 0
    for end in _END.finditer(text):
        goes_on = text[end.end() : end.end() + 1].islower() and end[0].endswith(" ")
        if not (goes_on or (end[0] == ". " and _NO_END.search(text[start : end.start()]))):
            found.append(text[start : end.end()])
            start = end.end()
    # Half way through a stream, the marks of bold text have not been closed.
    spoken = (" ".join(_OPEN.sub("", each).split()) for each in (*found, text[start:]))
    return list(filter(_letters, spoken))


class Narrator:
    """Says each sentence of a reply once: as it is streamed, or else when the reply is logged."""

    def __init__(self) -> None:
        self._said: Counter[str] = Counter()
        self._has_replied = False
        self._activity = ""

    def tell(self, fresh: Sequence[Event], live: Live | None) -> Iterator[str]:
        for event in fresh:
            match event:
                case Reply():
                    yield from self._unsaid(sentences(event.text))
                    self._has_replied = True
                case Notice():
                    yield f"Error: {event.text}" if event.level == "error" else event.text
                case StateChanged() if event.state in _RESTS:
                    yield _RESTS[event.state]
            if isinstance(event, Request | StateChanged):
                self._said, self._activity = Counter(), ""
        if live and live.text:
            self._activity = _COUNT.sub("", live.activity)
            yield from self._unsaid(sentences(live.text)[:-1])
            return
        if self._has_replied:  # Not before: a stream outlives its reply by a moment.
            self._said, self._has_replied = Counter(), False
        if live and (activity := _COUNT.sub("", live.activity)) != self._activity:
            self._activity = activity  # A count that goes up is not news.
            yield live.activity

    def _unsaid(self, every: Sequence[str]) -> Iterator[str]:
        """A reply may differ a little from its stream, so sentences are known by their letters."""
        seen: Counter[str] = Counter()
        for sentence in every:
            seen[key := _letters(sentence)] += 1
            if seen[key] > self._said[key]:
                self._said[key] += 1
                yield sentence


def _letters(sentence: str) -> str:
    return "".join(filter(str.isalnum, sentence))
