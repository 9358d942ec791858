"""Looks down a move before it is made, with the world model and the pages already seen."""

import math
from collections.abc import Sequence

from sayso.agent.forks.foresight import SelfModel, WorldModel
from sayso.agent.forks.model import FINISH, RETURN, Stride
from sayso.events.forks import Fork, Move

_DEPTH = 3
_SURE = math.log(0.8)


def is_dead_end(
    own: SelfModel, world: WorldModel, fork: Fork, move: Move, past: Sequence[Stride]
) -> bool:
    """Whether it should change something and will not, or only leads round pages already seen."""
    if not move.outcomes or move.verb == RETURN:  # A return is for what was seen there.
        return False
    seen = {each.fork.place: each.fork for each in past} | {fork.place: fork}
    made = {(each.fork.place, each.move.words) for each in past}
    for _ in range(_DEPTH):
        change, chance = world.predict(move)
        if change.kind == "nothing":
            return chance > _SURE
        if change.kind != "open" or change.target not in seen:
            return False
        made.add((fork.place, move.words))
        fork = seen[change.target]
        weighed = zip(own.weigh(fork), fork.moves, strict=True)
        fresh = [each for each in weighed if (fork.place, each[1].words) not in made]
        if not fresh:
            return True
        _, move = max(fresh, key=lambda each: each[0])
        if move.verb == FINISH:
            return False
    return True
