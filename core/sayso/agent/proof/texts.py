"""Claims about what a file says."""

import re
from collections import Counter
from dataclasses import dataclass

from sayso.agent.proof.probes import File, Probes, Seen, sample
from sayso.agent.wording import is_form_among, terms
from sayso.store.versions import digest
from sayso.tools.content import Unreadable
from sayso.tools.wording import counted, quoted

_SHORT = 12
_LEAST_SHARE = 0.9
"""A long text loses some words to a file's format: its list numbers, the addresses of links."""
_UNCHANGED = "is as it was before."


@dataclass(frozen=True)
class AsApproved:
    file: File
    digest: str

    def statement(self, probes: Probes) -> str:
        return f"{probes.name(self.file.path)} holds what was approved"

    def probe(self, probes: Probes) -> Seen:
        content, name = probes.content(self.file), self.file.path.name
        if digest(content) == self.digest:
            return True, f"Reopened {name}: its {counted(len(content), 'byte')} are those approved."
        return (
            False,
            f"{name} has {counted(len(content), 'byte')}, and they are not those approved.",
        )


@dataclass(frozen=True)
class Says:
    """With `before`, the words must be new, and nothing that was there may have gone."""

    file: File
    text: str
    before: bytes = b""

    def statement(self, probes: Probes) -> str:
        name, text = probes.name(self.file.path), quoted(self.text)
        return (
            f"{name} has gained {text}, and lost nothing" if self.before else f"{name} says {text}"
        )

    def probe(self, probes: Probes) -> Seen:
        name = self.file.path.name
        try:
            gone, new = changed_lines(probes, self.file, self.before)
        except Unreadable as error:
            return False, str(error)
        had, has = Counter(words_of(" ".join(gone))), Counter(words_of(" ".join(new)))
        wanted = [word for word in words_of(self.text) if word != "and"]
        lacking = [word for word in wanted if has[word] <= had[word]]
        if not new:
            return False, f"{name} {_UNCHANGED if self.before and not gone else 'has no new line.'}"
        if len(lacking) > (0 if len(wanted) <= _SHORT else (1 - _LEAST_SHARE) * len(wanted)):
            return False, f"{name} has {sample(new)}, without {quoted(' '.join(lacking))}."
        if had - has:
            return False, f"{name} has lost {sample(gone)}."
        return True, f"Reopened {name}: it has {sample(new)}."


@dataclass(frozen=True)
class Replaced:
    file: File
    old: str
    new: str
    before: bytes

    def statement(self, probes: Probes) -> str:
        name = probes.name(self.file.path)
        return f"In {name}, {quoted(self.old)} has become {quoted(self.new)}, and no more changed"

    def probe(self, probes: Probes) -> Seen:
        name = self.file.path.name
        gone, new = changed_lines(probes, self.file, self.before)
        if not (gone or new):
            return False, f"{name} {_UNCHANGED}"
        old = _squashed(re.sub(r"(?i)^(?:the|an?|my)\s+", "", self.old))
        strays = [line for line in gone if old not in _squashed(line)]
        if len(strays) == len(gone) and old in _squashed(" ".join(gone)):
            strays = gone[len(self.old.split()) :]  # It ran over the end of a line.
        if strays:
            return False, f"{sample(strays)} has changed, and did not hold {quoted(self.old)}."
        if _squashed(self.new) not in _squashed(" ".join(new)):
            return False, f"{name} has {sample(new or ['nothing'])} in its place."
        return True, f"Reopened {name}: it has {sample(new or ['nothing there'])}."


@dataclass(frozen=True)
class Removed:
    file: File
    text: str
    before: bytes

    def statement(self, probes: Probes) -> str:
        return f"{quoted(self.text)} has gone from {probes.name(self.file.path)}, and no more"

    def probe(self, probes: Probes) -> Seen:
        name = self.file.path.name
        gone, new = changed_lines(probes, self.file, self.before)
        if not gone:
            return False, f"{name} still has every line."
        if strays := [line for line in gone if not self._is_in(line)]:
            return False, f"{name} has lost {sample(strays)}."
        if len("".join(new)) >= len("".join(gone)):
            return False, f"{name} still has {sample(new)}."
        return True, f"Reopened {name}: {sample(gone)} is no longer there."

    def _is_in(self, line: str) -> bool:
        wanted, own = terms(self.text), terms(line)
        is_spelt = _squashed(self.text) in _squashed(line) or _squashed(line) in _squashed(
            self.text
        )
        return is_spelt or all(is_form_among(word, own) for word in wanted)


def changed_lines(probes: Probes, file: File, before: bytes) -> tuple[list[str], list[str]]:
    """The lines that have gone, and those that are new."""
    old, new = Counter(probes.lines(File(file.path, before))), Counter(probes.lines(file))
    return list((old - new).elements()), list((new - old).elements())


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())


def _squashed(text: str) -> str:
    return "".join(words_of(text))
