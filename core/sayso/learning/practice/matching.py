"""Teaches the self-model its sense: which of a site's deeds and pages a request is after."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

import torch
import torch.nn.functional as F

from sayso.agent.forks.meanings import Meanings, Sense
from sayso.agent.forks.model import ENDS, Stride, commitment
from sayso.agent.web.ways import ASK
from sayso.learning.practice.exercises import Exercise
from sayso.learning.practice.records import Episode, Match
from sayso.models.adam import Adam
from sayso.models.encoders import Embedder

_RANK, _BATCH, _RATE, _WARM_UP = 16, 32, 1.2e-3, 4
_SHARPNESS = 20.0
_NEAREST = 5


def match_in(exercise: Exercise, strides: Sequence[Stride]) -> Match | None:
    made = commitment(strides)
    if not (made and made.move.gist):
        return None
    return Match(goal=made.fork.goal, gist=made.move.gist, site=exercise.place)


def rivals_in(episodes: Iterable[Episode]) -> dict[str, list[str]]:
    """The gists of the deeds and pages that have been seen on each site."""
    found: dict[str, set[str]] = defaultdict(set)
    for episode in episodes:
        moves = (move for stride in episode.strides for move in stride.fork.moves)
        asides = (move for move in moves if ENDS in move.facts and move.verb != ASK)
        found[episode.exercise.place].update(move.gist for move in asides)
    return {site: sorted(gists) for site, gists in found.items()}


def lessons(
    embedder: Embedder,
    start: Sense | None,
    matches: Sequence[Match],
    rivals: dict[str, list[str]],
    share_left: Callable[[], float],
) -> Iterator[Sense]:
    """The sense after each batch, in which a request has to pick its own gist from all of them.

    Beside each gist stands a wrong one from the same site, which the sense took to be near.
    """
    draw, before = random.Random(len(matches)), Meanings(embedder).with_sense(start)
    torch.manual_seed(0)
    first = start or embedder.blank_lora(_RANK)
    sense = {name: each.clone().requires_grad_() for name, each in first.items()}
    tuned, optimiser = embedder.tuned(sense), Adam(list(sense.values()))
    for step, at in enumerate(range(0, len(matches), _BATCH), 1):
        batch = matches[at : at + _BATCH]
        before.match("", [each.goal for each in batch])  # In one pass, and not in 32.
        wrong = (_rival(each, rivals.get(each.site, ()), before, draw) for each in batch)
        gists = list(dict.fromkeys([*(each.gist for each in batch), *filter(None, wrong)]))
        vectors = tuned.vectors([*(each.goal for each in batch), *gists])
        scores = _SHARPNESS * vectors[: len(batch)] @ vectors[len(batch) :].T
        right = torch.tensor([gists.index(each.gist) for each in batch])
        torch.autograd.backward(F.cross_entropy(scores, right))
        left = min(share_left(), 1 - at / len(matches))
        optimiser.step(_RATE * min(step / _WARM_UP, 1) * max(left, 0.1))
        yield {name: each.detach() for name, each in sense.items()}


def _rival(match: Match, gists: Sequence[str], meanings: Meanings, draw: random.Random) -> str:
    others = [gist for gist in gists if gist != match.gist]
    ranked = sorted(zip(meanings.match(match.goal, others), others, strict=True), reverse=True)
    return draw.choice(ranked[:_NEAREST])[1] if ranked else ""
