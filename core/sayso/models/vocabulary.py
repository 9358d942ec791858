"""A model's tokens as bytes, and the rules that say which of them may come next."""

import bisect
import json
from functools import cached_property

import llguidance
import numpy as np
from numpy.typing import NDArray

from sayso.errors import SaysoError
from sayso.models.backends import Logits
from sayso.models.chat import Chat
from sayso.models.engine import Grammar

Mask = NDArray[np.bool_]


class Vocabulary:
    def __init__(self, chat: Chat) -> None:
        self.size = chat.size
        self.ends = frozenset(chat.ends) | chat.control
        """A model that writes any control token has left its turn."""
        self.stops = sorted(self.ends)
        self._markup = {token: text.encode() for token, text in chat.markup.items()}
        try:
            self.guide = llguidance.LLTokenizer(_without_markup(chat), self.size, chat.ends)
        except ValueError as error:
            raise SaysoError("its kind of tokenizer cannot be held to a grammar") from error

    def fit(self, logits: Logits) -> Logits:
        """One column for each token. A network often has spare columns, and sometimes too few."""
        if (lacking := self.size - logits.shape[1]) > 0:
            return np.pad(logits, [(0, 0), (0, lacking)], constant_values=-np.inf)
        return logits[:, : self.size]

    def spell(self, tokens: list[int]) -> bytes:
        return b"".join(self._markup.get(t) or self.guide.decode_bytes([t]) for t in tokens)

    def extending(self, start: bytes) -> list[int]:
        """The tokens that begin with `start`."""
        spellings, tokens = self._sorted
        first = bisect.bisect_left(spellings, start)
        return tokens[first : bisect.bisect_left(spellings, start + b"\xff", first)]

    def within(self, text: bytes) -> list[int]:
        """The tokens with which `text` begins, short of the whole."""
        spellings, tokens = self._sorted
        places = ((bisect.bisect_left(spellings, text[:n]), n) for n in range(1, len(text)))
        return [tokens[at] for at, n in places if spellings[at : at + 1] == [text[:n]]]

    @cached_property
    def _sorted(self) -> tuple[list[bytes], list[int]]:
        plain = (token for token in range(self.size) if token not in self._markup)
        pairs = sorted((self.spell([token]), token) for token in plain)
        return [spelling for spelling, _ in pairs], [token for _, token in pairs]


def _without_markup(chat: Chat) -> str:
    """A tokenizer in which no text spells markup, or llguidance would make it of a grammar's."""
    tokenizer = json.loads(chat.file.read_bytes())
    ordinary = len(tokenizer["model"]["vocab"])
    tokenizer["added_tokens"] = [
        each | {"content": f"<\ufdd0{each['id']}>"} if each["id"] in chat.markup else each
        for each in tokenizer.get("added_tokens", [])
        if each["id"] >= ordinary or each["id"] not in chat.markup
    ]
    return json.dumps(tokenizer)


class FreeText:
    """Admits any output whose first token begins with `opening`."""

    finished = False

    def __init__(self, vocabulary: Vocabulary, opening: bytes) -> None:
        self._vocabulary = vocabulary
        self._opening = opening

    def forced(self) -> list[int]:
        return []

    def allowed(self) -> Mask | None:
        if not self._opening:
            return None
        mask = np.zeros(self._vocabulary.size, dtype=bool)
        mask[self._vocabulary.extending(self._opening)] = True
        return mask

    def admitted(self, guess: list[int]) -> list[int]:
        return guess

    def accept(self, tokens: list[int]) -> None:
        self._opening = b""


class Guided:
    """Admits `opening` followed by a sentence of the grammar."""

    def __init__(self, vocabulary: Vocabulary, opening: bytes, grammar: Grammar) -> None:
        self._vocabulary = vocabulary
        self._matcher = matcher_for(vocabulary.guide, opening.decode(), grammar)

    @property
    def finished(self) -> bool:
        return self._matcher.is_stopped()

    def forced(self) -> list[int]:
        return self._matcher.compute_ff_tokens()

    def allowed(self) -> Mask:
        bias = self._matcher.compute_logit_bias()
        check(self._matcher)
        mask = np.frombuffer(bias, dtype=np.uint8)[: self._vocabulary.size] > 0
        # To llguidance a control token is only text, which a string in the grammar would admit.
        mask[self._vocabulary.stops] = self._matcher.is_accepting()
        return mask

    def admitted(self, guess: list[int]) -> list[int]:
        return guess[: self._matcher.validate_tokens(guess)] if guess else []

    def accept(self, tokens: list[int]) -> None:
        self._matcher.consume_tokens(tokens)
        check(self._matcher)


def matcher_for(
    guide: llguidance.LLTokenizer, opening: str, grammar: Grammar
) -> llguidance.LLMatcher:
    parts = [{"name": "output", "lark_grammar": grammar.lark}]
    if opening:
        literal = json.dumps(opening, ensure_ascii=False).replace("\x7f", r"\u007f")
        parts.insert(0, {"name": "opened", "lark_grammar": f"start: {literal} @output"})
    source = json.dumps({"grammars": parts}, ensure_ascii=False).encode("utf-8", "replace")
    matcher = llguidance.LLMatcher(guide, source.decode(), log_level=0)
    check(matcher)
    return matcher


def check(matcher: llguidance.LLMatcher) -> None:
    if matcher.is_error():
        cause = matcher.get_error().partition("\n")[0][:200]
        raise SaysoError(f"The form of this step's answer cannot be enforced: {cause}")
