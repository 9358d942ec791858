"""The settings of a training run, and the method that suits a set of examples. Light to import."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, get_args

from sayso.errors import InputError
from sayso.learning.rows import Example

Method = Literal["sft", "dpo", "kto"]
Backend = Literal["torch", "mlx"]
Precision = Literal["fp32", "bf16", "4bit"]

MAX_RANK = 256


@dataclass(frozen=True)
class Recipe:
    """What is None is picked for the data and the machine."""

    method: Method | None = None
    backend: Backend | None = None
    precision: Precision | None = None
    epochs: int = 3
    rank: int = 8
    batch_size: int = 4
    learning_rate: float = 5e-4
    beta: float = 0.1
    """How firmly DPO and KTO hold the adapter to the base model."""
    imitation: float | None = None
    """The weight of SFT's loss on the good answers, beside DPO's or KTO's."""
    rationale: float = 0.0
    """The weight of the loss on the reasons given."""
    trimmed: bool = False
    """Whether a pair's poor answer is read only a little past the length of its good one."""

    def __post_init__(self) -> None:
        for name, kind in (("method", Method), ("backend", Backend), ("precision", Precision)):
            if (given := getattr(self, name)) not in (None, *get_args(kind)):
                known = ", ".join(get_args(kind))
                raise InputError(f"The {name} must be one of {known}, not “{given}”.")
        for name, count in (("number of epochs", self.epochs), ("batch size", self.batch_size)):
            if count < 1:
                raise InputError(f"The {name} must be 1 or more, not {count}.")
        if not 1 <= self.rank <= MAX_RANK:
            raise InputError(f"The rank must be from 1 to {MAX_RANK}, not {self.rank}.")
        for name, value, usual in (
            ("learning rate", self.learning_rate, Recipe.learning_rate),
            ("beta", self.beta, Recipe.beta),
        ):
            if not 0 < value <= 1:
                raise InputError(
                    f"The {name} must be above 0 and at most 1, not {value}. "
                    f"The usual one is {usual}."
                )
        for name, weight in (("imitation", self.imitation or 0), ("rationale", self.rationale)):
            if not 0 <= weight < math.inf:
                raise InputError(f"The weight of the {name} must be 0 or more, not {weight}.")

    def named(self, method: Method) -> "Recipe":
        """A method that the user names is the published one. One that Sayso picks is improved."""
        if self.method:
            return replace(self, imitation=self.imitation or 0.0)
        imitation = 1.0 if self.imitation is None else self.imitation
        return replace(self, method=method, imitation=imitation, trimmed=True)


def method_for(examples: Sequence[Example]) -> Method:
    """The one that loses least: DPO cannot use a poor answer alone, and SFT cannot use any."""
    pairs = sum(each.good is not None and each.bad is not None for each in examples)
    refusals = sum(each.good is None for each in examples)
    if refusals > pairs:
        return "kto"
    return "dpo" if pairs else "sft"
