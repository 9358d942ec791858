"""Grammars and scores for a model that can only be asked to go on from a text.

No grammar dialect is common to all servers, so the output is checked here, byte by byte. Where it
strays it is cut, the likeliest token that does fit is put in its place, and the model goes on.
"""

import contextlib
import math
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from functools import cache

import llguidance

from sayso.errors import SaysoError
from sayso.models.engine import Grammar
from sayso.models.vocabulary import check, matcher_for


@dataclass(frozen=True)
class Token:
    text: bytes
    """Empty for the end of the model's turn."""
    likeliest: tuple[tuple[bytes, float], ...] = ()
    """What might have stood here, with log-probabilities, likeliest first."""


Continue = Callable[[str, int], Generator[Token, None, None]]
"""Given the model's turn so far and a limit, yields its next tokens."""

_MOST_REPAIRS = 48
_UNLISTED = -20.0
_CLOSERS = b'"]}),. '


def steer(
    go_on: Continue, prefill: str, grammar: Grammar | None, max_tokens: int
) -> Generator[str, None, bool]:
    """As `Engine.stream`."""
    stem = prefill.rstrip(" ")  # A space belongs to the token after it.
    if grammar is None:
        return (yield from _freely(go_on(stem, max_tokens), skip_space=stem != prefill))
    output = _Output(prefill[len(stem) :], grammar)
    for _ in range(_MOST_REPAIRS):
        if output.settle():
            yield from output.fresh()
            return True
        if max_tokens <= 0:
            return False
        with contextlib.closing(go_on(stem + output.text.rstrip(" "), max_tokens)) as tokens:
            repeated = len(output.text) - len(output.text.rstrip(" "))
            for sent in tokens:
                max_tokens -= 1
                token, repeated = _without_spaces(sent, repeated), 0
                if token is None:
                    continue
                kept_to_it = output.add(token)
                yield from output.fresh()
                if output.ended:
                    return True
                if not kept_to_it:
                    break
    raise SaysoError("The server's model will not keep to the form that is asked. Try another.")


def rate(go_on: Continue, prefill: str, options: Sequence[str]) -> list[float]:
    """Each option's log-probability, as far as the token that sets it apart from the others."""
    stem = prefill.rstrip(" ")
    rests = {i: (prefill[len(stem) :] + option).encode() for i, option in enumerate(options)}
    scores = [0.0] * len(options)
    pending = [(stem, rests)] if options else []
    while pending:
        written, rests = pending.pop()
        with contextlib.closing(go_on(written, 1)) as tokens:
            first = next(tokens, Token(b""))
        listed = [each for each in first.likeliest or [(first.text, 0.0)] if each[0]]
        sharing: dict[bytes, dict[int, bytes]] = {}
        for index, rest in rests.items():
            fitting = [(t, p) for t, p in listed if rest.startswith(t) or t.startswith(rest)]
            if rest and not fitting:
                scores[index] += min([_UNLISTED, *(p - math.log(2) for _, p in listed)])
            elif rest:
                # The longest is how the model would spell it, though a lone space may be likelier.
                text, log_probability = max(fitting, key=lambda f: (len(f[0][: len(rest)]), f[1]))
                scores[index] += log_probability
                sharing.setdefault(text, {})[index] = rest[len(text) :]
        for text, group in sharing.items():
            if len(set(group.values())) > 1 and text.decode(errors="ignore").encode() == text:
                pending.append((written + text.decode(), group))
    return scores


def _freely(tokens: Generator[Token, None, None], skip_space: bool) -> Generator[str, None, bool]:
    with contextlib.closing(tokens):
        for token in tokens:
            if not token.text:
                return True
            if piece := token.text.removeprefix(b" " * skip_space).decode(errors="replace"):
                yield piece
            skip_space = False
    return False


def _without_spaces(token: Token, count: int) -> Token | None:
    """A token less the spaces that are written already. None if that is all there is to it."""
    spaces = b" " * count
    if count and token.text == spaces:
        return None
    likeliest = [(text.removeprefix(spaces), p) for text, p in token.likeliest if text != spaces]
    return Token(token.text.removeprefix(spaces), tuple(likeliest)) if count else token


class _Output:
    """Text that is always the start of `opening` followed by a sentence of the grammar."""

    def __init__(self, opening: str, grammar: Grammar) -> None:
        self.ended = False
        self._matcher = matcher_for(_byte_tokenizer(), opening, grammar)
        self._written = b""
        self._shown = len(opening)

    @property
    def text(self) -> str:
        return self._written.decode(errors="ignore")

    def fresh(self) -> list[str]:
        piece = self.text[self._shown :]
        self._shown += len(piece)
        return [piece] if piece else []

    def settle(self) -> bool:
        """Write what the grammar forces, and finish any character. Returns whether that ends it."""
        self._write(self._matcher.compute_ff_bytes())
        while self.text.encode() != self._written and not self.ended:
            self._write(self._way_out())
        return self.ended

    def add(self, token: Token) -> bool:
        """Write the token, or else what comes nearest to it. Returns whether it was the token."""
        candidates = [token.text, *(text for text, _ in token.likeliest)]
        for rank, text in enumerate(candidates):
            fitting = self._matcher.validate_tokens(list(text)) if text else 0
            if self._matcher.is_accepting() and not fitting:
                self.ended = True
                return True
            # A token such as `",` may run past the grammar's end, or on in another way.
            if text[:fitting].strip() or 0 < fitting == len(text):
                self._write(text[:fitting])
                return rank == 0 and fitting == len(text)
        self._write(self._way_out())
        return False

    def _way_out(self) -> bytes:
        allowed = self._matcher.compute_logit_bias()
        check(self._matcher)
        return bytes([next(b for b in (*_CLOSERS, *range(32, 256), *range(32)) if allowed[b])])

    def _write(self, text: bytes) -> None:
        if text:
            self._matcher.consume_tokens(list(text))
            check(self._matcher)
            self._written += text
        self.ended = self._matcher.is_stopped()


@cache
def _byte_tokenizer() -> llguidance.LLTokenizer:
    return llguidance.LLTokenizer("byte")
