"""Builds a collection of documents, and its labels, from a file of model-written sentences.

    file NAME      what each document is called; `one NAME` makes them a single long file
    ask TAG: ...   a request, and the tag of the facts that answer it
    # Heading      a section
    TAGS | ...     a sentence that about a third of the documents have; `TAGS || ...`, all of them
    ...            a sentence with no fact in it, used to fill its section

`[tag:words]` marks a value in a sentence, and `{date}` is filled afresh each time. Every `{person}`
and `{org}` is also a fact under that tag.
"""

import random
import re
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date, timedelta
from pathlib import Path

from sayso.tools.rendering import render

_CHARACTERS_A_DOCUMENT = 7500
_FIRST = """Amara Tom Priya Henrik Lucia Wei Fatima Owen Ingrid Kofi Marta Daniel Yuki Rosa Callum
Noor Stefan Grace Mateo Helen Idris Chloe Viktor Anjali""".split()  # noqa: SIM905
_LAST = """Okafor Whitfield Raman Lindqvist Ferreira Zhang Haddad Pritchard Baker Mensah Kowalski
Stone Tanaka Delgado McBride Rahimi Novak Young Alvarez Brandt""".split()  # noqa: SIM905
_FIRMS = """Norvik Halden Brightwater Kestrel Ashgrove Tidemark Calder Oakhurst Veridian Marlowe
Penrose Stanwick Larkfield Quillon""".split()  # noqa: SIM905
_TRADES = ("Logistics Ltd", "Systems Inc.", "Foods", "Partners LLP", "Engineering GmbH", "Media")
_DATES = ("{d.day} {d:%B %Y}", "{d:%B} {d.day}, {d.year}", "{d:%Y-%m-%d}", "{d:%d/%m/%Y}")
_PLACES = ("Leeds", "Rotterdam", "Denver", "Lyon", "Bristol", "Porto", "Toronto", "Glasgow")
_MARK = re.compile(r"\[([\w,]+):([^\]]+)\]")


@dataclass(frozen=True)
class Fact:
    file: str
    sentence: str
    value: str
    """Empty where the sentence itself is the fact."""
    template: str


@dataclass
class Collection:
    asks: list[tuple[str, str]] = field(default_factory=list)
    facts: dict[str, list[Fact]] = field(default_factory=lambda: defaultdict(list))
    texts: dict[str, str] = field(default_factory=lambda: defaultdict(str))

    def write(self, folder: Path) -> None:
        folder.mkdir(parents=True)
        for name, text in self.texts.items():
            content = render(folder / name, text)
            (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)


def build(source: Path, documents: int) -> Collection:
    chance, made = random.Random(source.stem), Collection()
    sections: dict[str, list[str]] = {}
    (kind, _, name), *lines = (line.partition(" ") for line in source.read_text().splitlines())
    for first, _, rest in lines:
        if first == "ask":
            made.asks.append(tuple(rest.split(": ", 1)))
        elif first == "#":
            section = sections[rest] = []
        elif first:
            section.append(f"{first} {rest}")
    filler = [line for section in sections.values() for line in section if "|" not in line]
    for number in range(1, documents + 1):
        suffix = ".md" if kind == "one" else (".md", ".docx", ".pdf", ".txt")[number % 4]
        file = f"{name}{suffix}" if kind == "one" else f"{name} {number:02}{suffix}"
        for heading, section in sections.items():
            picked = [s for s in section if "||" in s or ("|" in s and chance.random() < 1 / 3)]
            if own := [line for line in section if "|" not in line]:
                padded = sum(any("|" not in s for s in each) for each in sections.values())
                spare = chance.sample(own, len(own)) + chance.sample(filler, len(filler))
                spare = list(dict.fromkeys(spare))
                while spare and sum(map(len, picked)) < _CHARACTERS_A_DOCUMENT / padded:
                    picked.insert(chance.randint(0, len(picked)), spare.pop(0))
            said = [_sentence(line, file, made, chance) for line in picked]
            title = _sentence(heading, file, made, chance)
            made.texts[file] += f"## {title}\n\n{_laid_out(said)}\n\n" if said else ""
    return made


def _laid_out(sentences: list[str]) -> str:
    if all(each.startswith("- ") for each in sentences):
        return "\n".join(sentences)
    if not all(each.endswith((".", "?")) for each in sentences):
        return "\n\n".join(sentences)
    return "\n\n".join(" ".join(sentences[at : at + 4]) for at in range(0, len(sentences), 4))


def _sentence(line: str, file: str, made: Collection, chance: random.Random) -> str:
    tags, _, template = line.rpartition("|")
    values = []

    def fill(slot: re.Match[str]) -> str:
        values.append((slot[1], _value(slot[1], chance)))
        return values[-1][1]

    marked = re.sub(r"\{(\w+)\}", fill, template.strip())
    text = _MARK.sub(r"\2", marked)
    values = [each for each in values if each[0] in ("person", "org")]
    values += [(tag, value) for names, value in _MARK.findall(marked) for tag in names.split(",")]
    for tag, value in [*values, *((tag, "") for tag in tags.strip("| ").split() if tag != "-")]:
        made.facts[tag].append(Fact(file, text.removeprefix("- "), value, template.strip()))
    return text


def _value(slot: str, chance: random.Random) -> str:
    pick, between = chance.choice, chance.randint
    day = date(2026, 1, 1) + timedelta(between(0, 900))
    return {
        "date": pick(_DATES).format(d=day),
        "day": pick(("{d.day} {d:%B}", "{d:%b} {d.day}", "{d:%A} {d.day} {d:%B}")).format(d=day),
        "weekday": f"{date(2026, 1, 5) + timedelta(between(0, 4)):%A}",
        "money": pick(("£{:,}", "${:,}.00", "EUR {:,}", "€{:,}")).format(between(4, 9000) * 5),
        "person": f"{pick(_FIRST)} {pick(_LAST)}",
        "org": f"{pick(_FIRMS)} {pick(_TRADES)}",
        "place": pick(_PLACES),
        "email": f"{pick(_FIRST)}.{pick(_LAST)}@{pick(_FIRMS)}.example".lower(),
        "phone": pick(("020 7946 0{}", "+44 113 496 0{}", "(303) 555-0{}")).format(
            between(100, 199)
        ),
        "ref": f"{pick('ABCDEFGH')}{pick('KLMNPQRS')}-{between(1000, 99999)}",
        "n": str(between(2, 9)),
        "nn": str(between(10, 90)),
    }[slot]
