"""What practice leaves beside an adapter: a self-model and a world model."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from safetensors.torch import load, save

from sayso.agent.forks.meanings import Sense
from sayso.agent.forks.model import FINISH, Stride
from sayso.agent.forks.ranker import Case, Ranker, reading
from sayso.events.forks import Change, Fork, Move

Pace = Callable[[], None]

_SELF_DECAY, _WORLD_DECAY = 8.0, 0.05
"""The self-model is held near code's opinion, or it learns the practice sites' quirks."""
SELF_MODEL, WORLD_MODEL = "self-model.safetensors", "world-model.safetensors"
SENSE = "sense.safetensors"


@dataclass(frozen=True)
class SelfModel:
    """The agent's own good choices, distilled into a policy that is far quicker than the agent."""

    ranker: Ranker

    @classmethod
    def fitted(
        cls,
        choices: Iterable[tuple[Fork, int]],
        pace: Pace,
        start: Self | None = None,
    ) -> Self:
        return cls(
            Ranker.fitted(
                [(_choice(fork), at) for fork, at in choices],
                _SELF_DECAY,
                pace,
                start.ranker if start else None,
            )
        )

    def weigh(self, fork: Fork) -> list[float]:
        """The log-probability of each move."""
        return self.ranker.rank(_choice(fork))


@dataclass(frozen=True)
class WorldModel:
    """Which of the changes that a move might make it will make."""

    ranker: Ranker

    @classmethod
    def fitted(cls, strides: Iterable[Stride], pace: Pace, start: Self | None = None) -> Self:
        examples = []
        for each in strides:
            possible = [(one.kind, one.target) for one in _outcomes(each.move)]
            if each.move.outcomes and (seen := (each.change.kind, each.change.target)) in possible:
                examples.append((_effect(each.move), possible.index(seen)))
        return cls(Ranker.fitted(examples, _WORLD_DECAY, pace, start.ranker if start else None))

    def predict(self, move: Move) -> tuple[Change, float]:
        """The likeliest change, and its log-probability."""
        if move.verb == FINISH:
            return Change(), 0.0
        ranked = zip(_outcomes(move), self.ranker.rank(_effect(move)), strict=True)
        return max(ranked, key=lambda each: each[1])


@dataclass(frozen=True)
class Foresight:
    self_model: SelfModel
    world_model: WorldModel | None = None
    sense: Sense | None = None
    """With it, the self-model's facts say how well each move matches the request."""

    @classmethod
    def of(cls, adapter: Path) -> Self | None:
        """None for an adapter that did not come from practice."""
        if not (adapter / SELF_MODEL).exists():
            return None
        world = adapter / WORLD_MODEL
        return cls(
            SelfModel(Ranker.read(adapter / SELF_MODEL)),
            WorldModel(Ranker.read(world)) if world.exists() else None,
            read_sense(adapter),
        )

    def files(self) -> dict[str, bytes]:
        models = {SELF_MODEL: self.self_model, WORLD_MODEL: self.world_model}
        files = {name: model.ranker.as_bytes() for name, model in models.items() if model}
        return files | ({SENSE: save(self.sense)} if self.sense else {})


def read_sense(folder: Path) -> Sense | None:
    if not (path := folder / SENSE).exists():
        return None
    with reading(path):
        return load(path.read_bytes())


def _choice(fork: Fork) -> Case:
    return Case([m.facts for m in fork.moves], [m.prior for m in fork.moves], fork.facts)


def _outcomes(move: Move) -> tuple[Change, ...]:
    return Change(), *move.outcomes


def _effect(move: Move) -> Case:
    """Each fact is crossed with the kind of change, which lets a few examples settle a rule."""
    facts = []
    for at, change in enumerate(_outcomes(move)):
        kind = f"{change.kind} {sum(each.kind == change.kind for each in _outcomes(move)[:at])}"
        crossed = {f"{kind}: {name}": value for name, value in move.facts.items()}
        facts.append({kind: 1.0} | crossed)
    return Case(facts, [0.0] * len(facts), {})
