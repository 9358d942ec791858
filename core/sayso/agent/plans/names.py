"""Finds the names of people, organisations and places, with the shield's name detector."""

import re
from functools import cached_property
from itertools import groupby
from typing import TYPE_CHECKING

import regex

from sayso.agent.plans.values import Form, Span
from sayso.agent.step import Step
from sayso.privacy.words import split_words
from sayso.store.live import Live

if TYPE_CHECKING:
    from sayso.privacy.reader import Reader

_FORMS: tuple[Form | None, ...] = ("person", "organisation", "place", None)
_LEGAL_FORM = re.compile(
    r"(?:,? [A-Z]\w+){0,2},? (?:Ltd|Limited|Inc\.?|LL[CP]|plc|PLC|GmbH|AG|S\.?A|B\.?V"
    r"|Corp\w*|Co)(?!\w)"
)
_CAPITALS = regex.compile(r"\p{Lu}[\w'’-]+(?: \p{Lu}[\w'’-]+)*")
_AS_A_PERSON = re.compile(
    r"\b(?:Mrs?|Ms|Dr|Prof)\. |[A-Z]\w+ (?:said|asked|agreed|will|to|and I)\b"
)
_THE = re.compile(r"(?i)\bthe [\"“]?$")
_BETWEEN_PARTS = re.compile(r"[-'’&]|\.")


class Names:
    def __init__(self, step: Step) -> None:
        self._step = step
        self._found: dict[str, list[tuple[Form, Span]]] = {}

    def spans(self, form: Form, text: str) -> list[Span]:
        if text not in self._found:
            self._found[text] = self._names_in(text) if self._may_name(text) else []
        wanted = ("person", "organisation") if form == "party" else (form,)
        return [span for kind, span in self._found[text] if kind in wanted]

    def _may_name(self, text: str) -> bool:
        """It takes two capitals together, or one on a word that is no everyday word."""
        rest = re.sub(r"^(?:The|This|That|An?|Each|Any|All|No|Our|Your|If|In|On) ", "", text)
        runs = [run.split() for run in _CAPITALS.findall(rest)]
        return any(
            len(run) > 1 or not self._reader.is_common(run[0].lower()) for run in runs
        ) or bool(_AS_A_PERSON.search(rest))

    def _names_in(self, text: str) -> list[tuple[Form, Span]]:
        """A word with a capital that is also an everyday word, as "Tenant" is, is no name alone."""
        reader, words = self._reader, split_words(text)
        forms: list[Form | None] = []
        for window in reader.windows(words):
            chances = reader.read(words[window.start : window.stop]).entities
            forms += [_FORMS[int(row.argmax())] if row.sum() > 0.5 else None for row in chances]
        for at in range(1, len(words) - 1):
            is_initial = len(words[at - 1].text) == 1 or words[at].text != "."
            if (
                _BETWEEN_PARTS.fullmatch(words[at].text)
                and is_initial
                and forms[at - 1] == forms[at + 1]
            ):
                forms[at] = forms[at - 1]
        found: list[tuple[Form, Span]] = []
        for kind, group in groupby(zip(forms, words, strict=True), key=lambda each: each[0]):
            run = [word for _, word in group]
            start, end = run[0].start, run[-1].end
            if kind is None or (found and start < found[-1][1][1]):
                continue
            if legal := _LEGAL_FORM.match(text, end):
                kind, end = "organisation", legal.end()
            name = re.sub(r"['’]s?$", "", text[start:end])
            is_role = (
                kind != "place"
                and name.istitle()
                and name.isalpha()
                and _THE.search(text, 0, start)
            )
            is_code = name.isupper() and re.match(r"[ -]?\d", text[end:])  # As in "EUR 40".
            is_plain = name.isalpha() and kind != "person" and reader.is_common(name.lower())
            if name[:1].isupper() and len(name) > 1 and not (is_plain or is_role or is_code):
                found.append((kind, (start, start + len(name))))
        return found

    @cached_property
    def _reader(self) -> "Reader":
        from sayso.privacy.loading import load_reader

        step = self._step
        return load_reader(lambda line, done: step.show(Live(line, fraction=done)), step.cancelled)
