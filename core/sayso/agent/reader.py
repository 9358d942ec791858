"""Reads a request in milliseconds: its clauses, the tool that each asks for, and its arguments.

A small language model is poor at this, and slow. The reader is the embedding model with a low-rank
adapter and three heads, trained by `packaging/reader/train_reader.py`. Arguments are always the
user's own words; finding what they refer to is left to each tool.
"""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import torch
import torch.nn.functional as F
from safetensors import safe_open

from sayso.agent.clauses import end_of_reading
from sayso.assets import asset
from sayso.models.catalogue import EMBEDDER
from sayso.models.encoders import Bert

SLOTS = ("source", "target", "text", "name", "new")

# The instruction in a long message stands at its start or its end.
_FIRST_WORDS, _LAST_WORDS = 44, 20
_TOKENS_A_WORD = 6
_JOINING = re.compile(r"^(?:(?:and|then|also|after that)\b[\s,]*)+", re.IGNORECASE)
# Where grammar leaves no doubt that another step follows.
_NEXT_STEP = re.compile(
    r"(?:(?<=[,.;] )|and )then\b|(?:(?<=[,.;] )|and |then )save (?:it|that|this|the|as)\b"
    r"|and (?:add|put) it (?:to|on|in)\b"
    r"|(?:(?<=\w\.[a-z]{2}, )|(?<=\w\.[a-z]{3}, )|(?<=\w\.[a-z]{4}, ))(?:and )?"
    r"(?:add|change|set|update|rename|move|copy|delete|remove|replace|summari[sz]e) "
    r"(?=.*\w\.[a-z]{2,4}\b)",
    re.IGNORECASE,
)
_QUOTED = re.compile(r"""(?<!\w)(?:"[^"]+"|“[^”]+”|'[^']+'|‘[^’]+’)(?!\w)""")


@dataclass(frozen=True)
class Reading:
    text: str
    tools: dict[str, float]
    """The probability of each tool, the likeliest first."""
    slots: dict[str, str]

    @property
    def tool(self) -> str:
        return next(iter(self.tools))

    @property
    def confidence(self) -> float:
        return self.tools[self.tool]

    def without(self, tool: str) -> "Reading":
        rest = {name: chance for name, chance in self.tools.items() if name != tool}
        total = sum(rest.values())
        return replace(self, tools={name: chance / total for name, chance in rest.items()})


class Network(Bert):
    def __init__(self, tuned: dict[str, torch.Tensor]) -> None:
        super().__init__(EMBEDDER, max_tokens=512)
        self.tuned = tuned

    def __call__(
        self, sentences: Sequence[Sequence[str]]
    ) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
        """Logits for each sentence's tool, each word's slot (0 is none), and each clause start."""
        start, end = (self.tokenizer.token_to_id(name) for name in ("[CLS]", "[SEP]"))
        pieces = [
            [self.tokenizer.encode(word, add_special_tokens=False).ids for word in words]
            for words in sentences
        ]
        pieces = [
            [ids[: _TOKENS_A_WORD - 2] + ids[_TOKENS_A_WORD - 2 :][-2:] for ids in row]
            for row in pieces
        ]
        rows = [torch.tensor([start, *(i for ids in row for i in ids), end]) for row in pieces]
        ids = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True)
        pooling = torch.zeros(len(rows), max(map(len, sentences)), ids.shape[1])
        for row, words in enumerate(pieces):
            at = 1
            for word, tokens in enumerate(words):
                pooling[row, word, at : at + len(tokens)] = 1 / max(len(tokens), 1)
                at += len(tokens)
        mask = ids != 0
        states = self.forward(ids, torch.zeros_like(ids), mask)
        whole = (states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)
        by_word = pooling @ states
        return (
            self._head("tool", whole),
            self._head("slot", by_word),
            self._head("clause", by_word)[..., 0],
        )

    def _head(self, name: str, x: torch.Tensor) -> torch.Tensor:
        return F.linear(x, self.tuned[f"{name}.weight"], self.tuned[f"{name}.bias"])


class Reader:
    def __init__(self, weights: Path | None = None) -> None:
        with safe_open(weights or asset("reader.safetensors"), "pt") as file:
            self._tools: list[str] = json.loads(file.metadata()["tools"])
            names = file.keys()
            self._network = Network({name: file.get_tensor(name).float() for name in names})

    @torch.inference_mode()
    def clauses(self, text: str) -> list[str]:
        """The parts of a request that each ask for a step of their own."""
        words = _words(text)
        if not words:
            return [text]
        _, _, starts = self._network([[word[0] for word in words]])
        quoted = [match.span() for match in _QUOTED.finditer(text)]
        after_reading = end_of_reading(text)
        cuts = [
            word.start()
            for word, logit in list(zip(words, starts[0].tolist(), strict=True))[1:]
            if (logit > 0 or word.start() == after_reading or _NEXT_STEP.match(text, word.start()))
            and not any(start < word.start() < end for start, end in quoted)
        ]
        parts = [text[a:b] for a, b in zip([0, *cuts], [*cuts, len(text)], strict=True)]
        parts[1:] = [_JOINING.sub("", part + " ") for part in parts[1:]]
        return [clause for part in parts if (clause := part.strip(" ,;\n"))] or [text]

    @torch.inference_mode()
    def read(self, clause: str) -> Reading:
        words = _words(clause)
        tools, slots, _ = self._network([[word[0] for word in words] or [""]])
        ranked = sorted(
            zip(self._tools, tools[0].softmax(0).tolist(), strict=True), key=lambda p: -p[1]
        )
        found = {}
        for index, slot in enumerate(SLOTS if words else (), 1):
            chance = slots[0].softmax(1)[:, index].clamp(1e-4, 1 - 1e-4)
            if run := _best_run(torch.logit(chance).tolist()):
                found[slot] = _value(clause, words[run[0]].start(), words[run[1]].end())
        for slot in found.keys() & {"source", "target"}:  # No file's name runs past a full stop.
            found[slot] = re.split(r"(?<=[a-z]{3})[.?!] ", found[slot])[0]
        if found.get("target", "") == found.get("text"):  # A quotation is text, not a place.
            del found["target"]
        elif {"target", "text"} <= found.keys():
            place = rf"\s+(?:to|in|on|into) {re.escape(found['target'])}(?=,|$)"
            found["text"] = re.sub(place, "", found["text"])
        last = max(found, key=lambda slot: clause.rfind(found[slot]), default=None)
        if last == "text" and (rest := _after_colon(clause, found[last])):
            found[last] = rest
        return Reading(clause, dict(ranked), {slot: text for slot, text in found.items() if text})


def _words(text: str) -> list[re.Match[str]]:
    words = list(re.finditer(r"\S+", text))
    return words[:_FIRST_WORDS] + words[_FIRST_WORDS:][-_LAST_WORDS:]


def _best_run(gains: list[float]) -> tuple[int, int] | None:
    """The first and last index of the run with the greatest sum, if any is positive."""
    best, run, total, start = 0.0, None, 0.0, 0
    for index, gain in enumerate(gains):
        if total <= 0:
            total, start = 0.0, index
        total += gain
        if total > best:
            best, run = total, (start, index)
    return run


def _after_colon(clause: str, start: str) -> str:
    """Text that is introduced by a colon runs to the end of the message."""
    match = re.search(rf":\s+({re.escape(start)}.*)", clause, re.DOTALL)
    return match[1].strip() if match else ""


def _value(text: str, start: int, end: int) -> str:
    """The words between two offsets. If they lie mostly in quotation marks, what is quoted."""
    inside = [m for m in _QUOTED.finditer(text) if m.start() < end and start < m.end()]
    if len(inside) == 1 and 2 * len(inside[0][0]) >= end - start:
        return inside[0][0][1:-1]
    return text[start:end].rstrip(".,;:!? ")
