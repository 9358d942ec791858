"""What the harness gives, and what it needs of its caller."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

from sayso.events import ModelCall
from sayso.models.engine import Engine, Grammar, Prompt, Sampling

Kind = Literal["call", "question", "answer", "decline"]


@dataclass(frozen=True)
class Suggestion:
    kind: Kind
    tool: str | None = None
    """The tool to call, or the one that a question is about."""
    arguments: dict[str, Any] = field(default_factory=dict)
    """For a question, those that are known so far."""
    text: str = ""
    confidence: float = 0.0
    calibrated: bool = False
    """Whether `confidence` was fitted to outcomes with the model and adapter in use."""


class Caller(Protocol):
    """The way to the model. A task's `Step` is one, and logs each call."""

    @property
    def engine(self) -> Engine: ...

    def generate(
        self, job: str, prompt: Prompt, sampling: Sampling, grammar: Grammar | None = None
    ) -> ModelCall: ...

    def score(self, job: str, prompt: Prompt, options: Sequence[str]) -> list[float]: ...


@dataclass(frozen=True)
class Unlogged:
    """A caller that stores nothing."""

    engine: Engine

    def generate(
        self, job: str, prompt: Prompt, sampling: Sampling, grammar: Grammar | None = None
    ) -> ModelCall:
        pieces, text = self.engine.stream(prompt, sampling, grammar), ""
        while True:
            try:
                text += next(pieces)
            except StopIteration as end:
                return ModelCall(
                    job=job,
                    prompt=prompt.messages,
                    output=text,
                    model=self.engine.name,
                    complete=end.value,
                )

    def score(self, job: str, prompt: Prompt, options: Sequence[str]) -> list[float]:
        return self.engine.score(prompt, options)
