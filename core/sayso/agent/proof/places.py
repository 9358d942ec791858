"""Claims about where files are."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from sayso.agent.matching import telling
from sayso.agent.proof.probes import Probes, Seen
from sayso.agent.wording import is_form_among, terms
from sayso.tools.moves import reason_to_stay
from sayso.tools.wording import counted, listed, quoted


@dataclass(frozen=True)
class Present:
    paths: Sequence[Path]

    def statement(self, probes: Probes) -> str:
        return f"{_names(probes, self.paths)} {'exists' if len(self.paths) == 1 else 'exist'}"

    def probe(self, probes: Probes) -> Seen:
        if missing := [path for path in self.paths if not probes.exists(path)]:
            return False, f"There is no {_names(probes, missing)}."
        return True, f"Found {_names(probes, self.paths)}."


@dataclass(frozen=True)
class Absent:
    paths: Sequence[Path]

    def statement(self, probes: Probes) -> str:
        return f"{_names(probes, self.paths)} {'has' if len(self.paths) == 1 else 'have'} gone"

    def probe(self, probes: Probes) -> Seen:
        if left := [path for path in self.paths if probes.exists(path) and probes.is_spelt(path)]:
            return False, f"Still there: {_names(probes, left)}."
        return True, f"No longer there: {_names(probes, self.paths)}."


@dataclass(frozen=True)
class Copied:
    copies: Sequence[tuple[Path, str]]
    """Each with the digest of its original."""

    def statement(self, probes: Probes) -> str:
        return f"The copy matches its original: {_names(probes, [path for path, _ in self.copies])}"

    def probe(self, probes: Probes) -> Seen:
        if odd := [path for path, digest in self.copies if probes.digest(path) != digest]:
            return False, f"Missing or not the same: {_names(probes, odd)}."
        return True, f"Read {counted(len(self.copies), 'item')} back, and every byte matches."


@dataclass(frozen=True)
class AsNamed:
    """The place that was acted on is one that the request's words could mean."""

    paths: Sequence[Path]
    phrase: str
    role: str

    def statement(self, probes: Probes) -> str:
        return f"The {self.role} is the one that you called {quoted(self.phrase)}"

    def probe(self, probes: Probes) -> Seen:
        said = telling(Path(self.phrase).stem)
        for path in self.paths:
            own = terms(f"{path.parent.name} {path.stem}" if self.role == "folder" else path.stem)
            if any(is_form_among(word, own) or word in "".join(own) for word in said):
                return True, f"It is {probes.name(path)}."
        return False, f"It is {_names(probes, self.paths)}."


@dataclass(frozen=True)
class NoneLeft:
    folder: Path
    kind: str
    suffixes: Sequence[str]

    def statement(self, probes: Probes) -> str:
        return f"No {self.kind} is left in {probes.name(self.folder)}"

    def probe(self, probes: Probes) -> Seen:
        entries = probes.listing(self.folder)
        left = [p for p in entries if p.suffix.lower() in self.suffixes and not reason_to_stay(p)]
        if left:
            return False, f"Still there: {_names(probes, left)}."
        return True, f"Listed {probes.name(self.folder)}: {counted(len(entries), 'other item')}."


def _names(probes: Probes, paths: Sequence[Path]) -> str:
    shown = [probes.name(path) for path in paths[:3]]
    return listed([*shown, *([f"{len(paths) - 3:,} more"] if paths[3:] else [])])
