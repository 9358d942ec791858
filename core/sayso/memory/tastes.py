"""What the user goes for in one kind of choice: weights over features, with their uncertainty.

A pick is taken to be a softmax over the options' utilities. The posterior is Laplace's
approximation, refitted from the stored picks, so erasing a task takes its picks out of the model.
Each weight is the sum of a part that all kinds share and a part of the kind's own.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sayso.memory.notebook import Notebook
from sayso.store.memories import Lesson

Floats = NDArray[np.floating[Any]]

_SHARED = "*"
_SHARED_SPREAD, _OWN_SPREAD = 1.0, 2.0
_OWN_PICKS, _OTHER_PICKS = 60, 30
_FADING = 0.99
_AFTER_A_CHANGE = 0.1
_DRAWS = 400
_LEAST_DOUBT = 0.15
_LEADERS = 200
_PICKS_BEFORE_OFFERING, _HITS_BEFORE_OFFERING = 5, 2
_PICKS_AFTER_A_CHANGE = 3
_RECENT = 4


@dataclass(frozen=True)
class Features:
    """Options as rows. A name is "price", "price²" or "panel type=IPS"."""

    names: Sequence[str]
    values: Floats
    usual: Floats
    """The weights of someone about whom nothing is known."""

    def of(self, rows: NDArray[np.intp]) -> "Features":
        return Features(self.names, self.values[rows], self.usual)

    def plus(self, name: str, values: Floats, usual: float) -> "Features":
        joined = np.column_stack([self.values, values])
        return Features([*self.names, name], joined, np.append(self.usual, usual))

    def without_labels_of(self, relations: Sequence[str]) -> "Features":
        """They keep their places, as zeros."""
        kept = [name.partition("=")[0] not in relations for name in self.names]
        return Features(self.names, self.values * kept, self.usual) if relations else self


@dataclass(frozen=True)
class Forecast:
    utility: Floats
    first: Floats
    """Each option's chance of being the user's favourite."""
    top_three: Floats
    chances: Floats
    """Like `first`, but allowing that the model may be wrong, so that none is nought."""
    lean: Floats
    """How far the user's picks have moved each weight."""


class Taste:
    def __init__(self, notebook: Notebook, kind: str | None) -> None:
        """With no `kind` there is nothing to learn, and the usual weights hold."""
        self._notebook = notebook
        self._kind = kind or ""
        self.topic = f"choose:{kind}"
        self.picks = notebook.lessons("pick", self.topic, _OWN_PICKS) if kind else []
        every = notebook.lessons("pick", None, _OTHER_PICKS) if kind else []
        self._changed_at = self._last_change()
        self._fit([each for each in every if each.topic != self.topic])

    @property
    def is_known(self) -> bool:
        """Whether recommendations have been right often enough to offer deciding alone."""
        recent = self._current[-_PICKS_BEFORE_OFFERING:]
        hits = sum(each.data["foreseen"] for each in recent)
        return len(recent) == _PICKS_BEFORE_OFFERING and hits >= _HITS_BEFORE_OFFERING

    @property
    def is_in_doubt(self) -> bool:
        """Corrections suggest that it has changed, and too few picks have been seen since."""
        return bool(self._changed_at) and len(self._current) < _PICKS_AFTER_A_CHANGE

    def forecast(self, options: Features) -> Forecast:
        own, shared = (self._columns(scope, options.names) for scope in (self.topic, _SHARED))
        lean = self._mean[own] + self._mean[shared]
        utility = (options.values @ (options.usual + lean)).round(6)
        # Features that no pick has shown keep their prior spread.
        random = np.random.default_rng(0)
        fitted = self._root @ random.standard_normal((self._root.shape[1], _DRAWS))
        unseen = np.hypot((own < 0) * _OWN_SPREAD, (shared < 0) * _SHARED_SPREAD)
        noise = fitted[own] + fitted[shared]
        noise += unseen[:, None] * random.standard_normal(noise.shape)
        leaders = np.argsort(-utility, kind="stable")[:_LEADERS]
        drawn = utility[leaders, None] + options.values[leaders] @ noise
        ranked = np.sort(drawn, axis=0)
        first, top_three = np.zeros((2, len(utility)))
        first[leaders] = (drawn >= ranked[-1]).mean(1)
        top_three[leaders] = (drawn >= ranked[-3:][0]).mean(1)
        broad = np.exp(((utility - utility.max()) / 2).clip(-20))
        doubt = max(_LEAST_DOUBT, 3 / (3 + len(self._current)))
        chances = doubt * broad / broad.sum() + (1 - doubt) * first / first.sum()
        return Forecast(utility, first, top_three, chances, lean)

    def learn(self, options: Features, event: int, *, foreseen: bool) -> None:
        """The user picked the first of `options` over the others."""
        if not self._kind:
            return
        differ = np.ptp(options.values, axis=0) > 0
        self._notebook.note(
            "pick",
            self.topic,
            event,
            names=[name for name, kept in zip(options.names, differ, strict=True) if kept],
            values=options.values[:, differ].round(2).tolist(),
            usual=options.usual[differ].tolist(),
            foreseen=foreseen,
        )

    def leanings(self) -> Mapping[str, float]:
        """Each weight that the picks have settled, in standard deviations from nought."""
        usual = {
            name: weight
            for pick in self.picks
            for name, weight in zip(pick.data["names"], pick.data["usual"], strict=True)
        }
        own, shared = (self._columns(scope, list(usual)) for scope in (self.topic, _SHARED))
        weights = np.array(list(usual.values())) + self._mean[own] + self._mean[shared]
        spread = np.linalg.norm(self._root[own] + self._root[shared], axis=1)
        return dict(zip(usual, (weights / spread).tolist(), strict=True))

    @property
    def _current(self) -> list[Lesson]:
        return [each for each in self.picks if each.event > self._changed_at]

    def _last_change(self) -> int:
        """The later of two corrections that came close together among choices made alone."""
        wrong = [each.event for each in self._notebook.lessons("correction", self.topic, 20)]
        right = [each.event for each in self._notebook.lessons("decided", self.topic, 200)]
        close = (
            b for a, b in pairwise(wrong) if sum(a < each < b for each in right) <= _RECENT - 2
        )
        return max(close, default=0)

    def _columns(self, scope: str, names: Sequence[str]) -> NDArray[np.intp]:
        """-1, for a feature that no pick has shown, is a row of zeros."""
        return np.array([self._index.get((scope, name), -1) for name in names], np.intp)

    def _fit(self, others: Sequence[Lesson]) -> None:
        picks = sorted([*self.picks, *others], key=lambda each: each.event)
        keys = {(_SHARED, name) for each in picks for name in each.data["names"]}
        keys |= {(each.topic, name) for each in picks for name in each.data["names"]}
        self._index = {key: number for number, key in enumerate(sorted(keys))}
        longest = max((len(each.data["values"]) for each in picks), default=1)
        design = np.zeros((len(picks), longest, len(keys)))
        offset = np.full((len(picks), longest), -np.inf)
        for row, pick in enumerate(picks):
            values = np.array(pick.data["values"])
            for scope in (_SHARED, pick.topic):
                design[row][: len(values), self._columns(scope, pick.data["names"])] = values
            offset[row, : len(values)] = values @ pick.data["usual"]
        weight = _FADING ** np.arange(len(picks))[::-1]
        weight[[each.event < self._changed_at for each in picks]] *= _AFTER_A_CHANGE
        spread = np.array(
            [_SHARED_SPREAD if on == _SHARED else _OWN_SPREAD for on, _ in self._index]
        )
        mean, precision = _mode(design, offset, weight, spread)
        self._mean = np.append(mean, 0.0)
        root = np.linalg.inv(np.linalg.cholesky(precision)).T
        self._root = np.vstack([root, np.zeros(len(keys))])


def _mode(design: Floats, offset: Floats, weight: Floats, spread: Floats) -> tuple[Floats, Floats]:
    """The posterior's mode and its precision there, by damped Newton steps."""

    def judged(at: Floats) -> tuple[float, Floats]:
        logits = offset + design @ at
        logits -= np.logaddexp.reduce(logits, axis=1, keepdims=True)
        return float(np.sum((at / spread) ** 2) / 2 - weight @ logits[:, 0]), np.exp(logits)

    at = np.zeros(len(spread))
    loss, chance = judged(at)
    while True:
        expected = np.einsum("po,pof->pf", chance, design)
        slope = at / spread**2 - weight @ (design[:, 0] - expected)
        counts = weight[:, None] * chance
        pick, option = np.nonzero(counts > 1e-4)
        scaled = (design[pick, option] - expected[pick]) * np.sqrt(counts[pick, option])[:, None]
        precision = scaled.T @ scaled + np.diag(spread**-2)
        step = np.linalg.solve(precision, slope)
        while (trial := judged(at - step))[0] > loss + 1e-9:
            step /= 2
        if loss - trial[0] < 1e-3:
            return at, precision
        at, (loss, chance) = at - step, trial


def in_words(name: str, weight: float) -> str:
    """What a weight of this sign favours, or nothing where that cannot be put simply."""
    if name.endswith(("²", "?")):
        return ""
    relation, _, value = name.partition("=")
    if not value:
        return f"{'higher' if weight > 0 else 'lower'} {relation}"
    if value in ("yes", "no"):
        return relation if (value == "yes") == (weight > 0) else f"not {relation}"
    return f"{relation} {value}" if weight > 0 else ""
