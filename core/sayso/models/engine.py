"""The one protocol behind which every on-device engine stands. It imports no model library."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from sayso.events import Message


@dataclass(frozen=True)
class Prompt:
    messages: tuple[Message, ...]
    prefill: str = ""
    """The opening of the model's turn. Output goes on from it, and does not repeat it."""
    tools: tuple[dict[str, Any], ...] = ()
    """Name, description and parameters of each tool, for the model's own tool template."""


@dataclass(frozen=True)
class Grammar:
    """The outputs that a job admits, in llguidance's Lark dialect."""

    lark: str


@dataclass(frozen=True)
class Sampling:
    max_tokens: int = 512
    temperature: float = 0.0
    repetition_penalty: float = 1.0
    """Applies to tokens of the output alone, so that copying from the prompt is not punished."""
    seed: int | None = None


def never() -> bool:
    return False


class Engine(Protocol):
    """Keeps its attention cache between calls, and reuses whatever prefix a new prompt shares.

    A prompt that does not fit raises `SaysoError`. `cancelled` is polled while the prompt is read
    and after each token; once it is true, the call raises `Cancelled`.
    """

    @property
    def name(self) -> str:
        """The hub name or folder."""

    @property
    def adapter(self) -> Path | None: ...

    @property
    def context(self) -> int:
        """How many tokens a prompt and its output may hold together."""

    @property
    def parameters(self) -> int:
        """The size of the model, or 0 where it is not known."""

    def count_tokens(self, text: str) -> int: ...

    def stream(
        self,
        prompt: Prompt,
        sampling: Sampling,
        grammar: Grammar | None = None,
        cancelled: Callable[[], bool] = never,
    ) -> Generator[str, None, bool]:
        """Yield the output in pieces. Returns False if `max_tokens` cut it short."""

    def score(
        self, prompt: Prompt, options: Sequence[str], cancelled: Callable[[], bool] = never
    ) -> list[float]:
        """The summed log-probability of each option as the start of the output."""

    def use_adapter(self, folder: Path | None) -> None:
        """Switch to a PEFT LoRA adapter, or to none. On `SaysoError` nothing has changed."""
