"""The decoding loop that every engine shares."""

from collections.abc import Callable, Generator

import numpy as np

from sayso.errors import Cancelled
from sayso.models.backends import Logits
from sayso.models.engine import Sampling
from sayso.models.vocabulary import FreeText, Guided, Mask

Read = Callable[[list[int], int], Logits]
"""Gives the logits after each of the last so many tokens."""

_MIN_P = 0.05
_GUESS_LENGTHS = (0, 2, 5, 5, 5, 5, 11)
"""By the length of the match. The CPU reads six tokens at a time."""


def decode(
    read: Read,
    prompt: list[int],
    hint: list[int],
    rule: FreeText | Guided,
    sampling: Sampling,
    ends: frozenset[int],
    cancelled: Callable[[], bool],
) -> Generator[int, None, bool]:
    """Yield tokens, and return whether the output ended by itself. `hint` may come first.

    A pass through the network costs about the same for one token as for several. So tokens that
    the grammar forces are read along with the next, and so is a guess at what follows: wherever
    the guess proves right, the logits are already there. Neither changes the output.
    """
    tokens, limit = prompt.copy(), len(prompt) + sampling.max_tokens
    random = np.random.default_rng(sampling.seed)
    guessed: list[int] = []
    ahead: dict[int, Logits] = {}
    while not rule.finished:
        if cancelled():
            raise Cancelled
        chosen = rule.forced()
        if not chosen:
            allowed = rule.allowed()
            if rule.finished:
                break
            if len(tokens) not in ahead or guessed[: len(tokens)] != tokens:
                guess = hint if len(tokens) == len(prompt) else repeated(tokens)
                guess = rule.admitted(guess[: limit - len(tokens)])
                guessed = tokens + guess
                ahead = dict(enumerate(read(guessed, len(guess) + 1), len(tokens)))
            chosen = [choose(ahead[len(tokens)], allowed, tokens[len(prompt) :], sampling, random)]
            if chosen[0] in ends:
                break
        room = limit - len(tokens)
        yield from chosen[:room]
        if len(chosen) > room:
            return False
        rule.accept(chosen)
        tokens += chosen
    return True


def repeated(tokens: list[int]) -> list[int]:
    """What followed the latest tokens when they last occurred. A longer match guesses further."""
    array = np.array(tokens)
    after = np.flatnonzero(array[:-1] == array[-1]) + 1
    matched = 1 if len(after) else 0
    while 0 < matched < min(len(_GUESS_LENGTHS) - 1, len(tokens)):
        longer = after[(after > matched) & (array[after - matched - 1] == array[-matched - 1])]
        if not len(longer):
            break
        after, matched = longer, matched + 1
    if not matched:
        return []
    return tokens[after[-1] :][: _GUESS_LENGTHS[matched]]


def choose(
    logits: Logits,
    allowed: Mask | None,
    written: list[int],
    sampling: Sampling,
    random: np.random.Generator,
) -> int:
    scores = logits.copy()
    if sampling.repetition_penalty != 1 and written:
        seen, penalty = scores[written], sampling.repetition_penalty
        scores[written] = np.where(seen > 0, seen / penalty, seen * penalty)
    if allowed is not None:
        scores[~allowed] = -np.inf
    if sampling.temperature <= 0:
        return int(scores.argmax())
    odds = np.exp((scores - scores.max()) / sampling.temperature, dtype=np.float64)
    likely = np.flatnonzero(odds >= _MIN_P)
    return int(random.choice(likely, p=odds[likely] / odds[likely].sum()))
