"""Draws labelled requests from the templates in phrases*.txt and fillers.txt."""

import random
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

_HERE = Path(__file__).parent
_TOKEN = re.compile(r"\\.|<\w+>|\{\w+:|.")

# Which steps are asked for in one breath, and how often.
_WRITING = ("write", "write", "summarise", "talk")
_ACTIONS = (
    "append",
    "replace",
    "remove_text",
    "copy",
    "move",
    "rename",
    "make_folder",
    "delete",
    "create",
    "tidy",
)
_SEQUENCES = (
    (_WRITING, ("save",)),
    (_WRITING, ("save",)),
    (("choose", "look_up", "calculate", "query_table", "dates"), ("append", "append", "save")),
    (("make_folder", "rename"), ("move", "copy")),
    (("look_up", "find"), ("append",)),
    (_ACTIONS, (*_ACTIONS, "read", "list")),
    (("write", "summarise", "find", "revise"), ("send", "save", "revise_then_save", "move")),
)
_NO_POLITE_ENDING = ("drop", "retry", "vague")

Part = Literal["training", "calibration", "test"]
Letters = list[tuple[str, str | None]]


@dataclass(frozen=True)
class Example:
    words: list[str]
    slots: list[str | None]
    tool: str | None
    """None for a request of several clauses."""
    starts: frozenset[int] = frozenset()


class Phrasing:
    def __init__(self, vocabulary: list[str], seed: int, part: Part = "training") -> None:
        self._random = random.Random(seed)
        self._vocabulary = vocabulary
        self._phrases = {
            tool: kept
            for tool, lines in sections(*sorted(_HERE.glob("phrases*.txt"))).items()
            if (kept := [line for line in lines if _part_of(line) == part])
        }
        self._is_training = part == "training"
        self._fillers = sections(_HERE / "fillers.txt")
        self.tools = list(self._phrases)
        self._weights = [
            len(lines) ** 0.6 * (1.4 if tool == "talk" else 1)
            for tool, lines in self._phrases.items()
        ]

    def draw(self) -> Example:
        if self._is_training and self._chance(0.18):
            return self._sequence()
        tool = self._random.choices(self.tools, self._weights)[0]
        template = self._template(tool)
        if tool not in _NO_POLITE_ENDING:
            if self._chance(0.12):
                template += " <tail>"
            if self._chance(0.07):
                template = f"<aside> {template}"
        words, slots = self._words(template + self._random.choice(["", "", ".", "?", "?", "!"]))
        return Example(words, slots, tool)

    def _sequence(self) -> Example:
        firsts, seconds = self._random.choice(_SEQUENCES)
        second = self._random.choice(seconds)
        tools = [self._random.choice(firsts), *second.split("_then_")]
        if self._chance(0.1):
            tools.append(self._random.choice(_ACTIONS))
        words: list[str] = []
        starts = set()
        for tool in tools:
            if words:
                mark, _, joining = re.split(
                    r"(?<![\w])(?=\w|$)()", self._text("<then>"), maxsplit=1
                )
                words[-1] += mark.strip()
                starts.add(len(words))
                words += joining.split()
            words += self._words(self._template(tool, plain=bool(words)))[0]
        return Example(words, [None] * len(words), None, frozenset(starts))

    def _template(self, tool: str, plain: bool = False) -> str:
        lines = self._phrases[tool]
        if plain:
            lines = [line for line in lines if line.startswith("!")]
            # A later step mostly works on what the one before it made.
            pointing = [line for line in lines if re.search(r"\bit\b|<this>", line)]
            lines = pointing if pointing and self._chance(0.5) else lines
        # A line with more alternatives stands for more phrases.
        template = self._random.choices(
            lines, [1 + 0.7 * line.count("|") ** 0.5 for line in lines]
        )[0]
        if template.startswith("!"):
            return ("<ask> " if self._chance(0.1 if plain else 0.35) else "") + template[1:]
        return ("<lead> " if self._chance(0.1) else "") + template

    def _words(self, template: str) -> tuple[list[str], list[str | None]]:
        letters = self._expand(template, None)
        text = "".join(letter for letter, _ in letters)
        words: list[str] = []
        slots: list[str | None] = []
        for match in re.finditer(r"\S+", text):
            word, slot = match[0], letters[match.start()][1]
            if words and not word.strip(".,?!:"):
                words[-1] += word
            elif not (word in ("a", "the", "my", "me") and self._chance(0.05)):
                words.append(self._mistyped(word) if self._chance(0.02) else word)
                slots.append(slot)
        return words, slots

    def _text(self, template: str) -> str:
        return "".join(letter for letter, _ in self._expand(template, None))

    def _expand(self, template: str, slot: str | None) -> Letters:
        return self._choose(iter(_TOKEN.findall(template)), slot)

    def _choose(self, tokens: Iterator[str], slot: str | None) -> Letters:
        """Expand up to the closing bracket, and pick one of the alternatives on the way."""
        alternatives: list[Letters] = [[]]
        for token in tokens:
            if token in ")}":
                break
            if token == "|":
                alternatives.append([])
            elif token == "(" or token[0] == "{":
                alternatives[-1] += self._choose(tokens, token[1:-1] or slot)
            elif token[0] == "<" and len(token) > 1:
                alternatives[-1] += self._expand(self._filler(token[1:-1]), slot)
            else:
                alternatives[-1].append((token[-1], slot))
        return self._random.choice(alternatives)

    def _filler(self, rule: str) -> str:
        match rule:
            case "word":
                return self._random.choice(self._vocabulary)
            case "int":
                return str(int(10 ** self._random.uniform(0.3, 3.7)))
            case "decimal":
                return f"{10 ** self._random.uniform(0, 2.7):.2f}"
        return self._random.choice(self._fillers[rule])

    def _mistyped(self, word: str) -> str:
        if len(word) < 5:
            return word
        at = self._random.randrange(1, len(word) - 1)
        return (
            word[:at]
            + self._random.choice([word[at + 1] + word[at], word[at + 1]])
            + word[at + 2 :]
        )

    def _chance(self, probability: float) -> bool:
        return self._random.random() < probability


def _part_of(line: str) -> Part:
    """A few phrasings are never trained on. Those with alternatives cover too much to spare."""
    held_out: dict[int, Part] = {0: "calibration", 1: "test"}
    return "training" if "|" in line else held_out.get(zlib.crc32(line.encode()) % 20, "training")


def sections(*paths: Path) -> dict[str, list[str]]:
    sections: dict[str, list[str]] = {}
    for line in (line for path in paths for line in path.read_text("utf-8").splitlines()):
        if heading := re.fullmatch(r"\[(\w+)\]", line):
            current = sections.setdefault(heading[1], [])
        elif line and not line.startswith("#"):
            current += line.split(" ; ")
    return sections
