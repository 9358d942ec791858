"""The settings of a training run."""

from dataclasses import dataclass

from sayso.errors import InputError

_MAX_RANK = 256


@dataclass(frozen=True)
class Recipe:
    epochs: int = 3
    rank: int = 8
    batch_size: int = 1
    learning_rate: float = 5e-4

    def __post_init__(self) -> None:
        for name, count in (("number of epochs", self.epochs), ("batch size", self.batch_size)):
            if count < 1:
                raise InputError(f"The {name} must be 1 or more, not {count}.")
        if not 1 <= self.rank <= _MAX_RANK:
            raise InputError(f"The rank must be from 1 to {_MAX_RANK}, not {self.rank}.")
        if not 0 < self.learning_rate <= 1:
            raise InputError(
                f"The learning rate must be above 0 and at most 1, not {self.learning_rate}. "
                f"The usual one is {Recipe.learning_rate}."
            )
