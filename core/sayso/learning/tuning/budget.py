"""About how much memory and time a run needs, from the model's sizes alone. Light to import."""

from collections.abc import Sequence

from sayso.learning.tuning.recipe import Precision, Recipe
from sayso.models.files import Checkpoint
from sayso.models.machine import this_machine

_LIBRARIES = 700e6
_SECONDS_TO_LOAD = 15
_EFFORT_OF_A_TRIAL = 8000
_USUAL_PASS = 768
_BYTES_A_WEIGHT = {"fp32": 2.0, "bf16": 2.0, "4bit": 0.75}
"""Weights stay in the checkpoint's 16 bits. In 4 bits, the embeddings still do."""
_STATES_A_LAYER = 15
"""How many hidden states' worth a layer keeps for each token, for the way back."""
_OPERATIONS_A_SECOND = {"core": 45e9, "apple": 1.5e12, "card": 10e12}


def weight_bytes(model: Checkpoint, precision: Precision) -> float:
    return model.parameters * _BYTES_A_WEIGHT[precision]


def bytes_a_token(model: Checkpoint, precision: Precision) -> int:
    """Kept for the way back. Redoing the layers instead saves nearly all of it."""
    config = model.config.get("text_config") or model.config
    states = config.get("hidden_size", 1) * config.get("num_hidden_layers", 1) * _STATES_A_LAYER
    return int(states) * (4 if precision == "fp32" else 2)


def effort(recipe: Recipe, tokens: int) -> int:
    """Tokens read, counting each way. `tokens` is the length of all the rows together."""
    once, an_epoch = {"dpo": (1, 2), "kto": (1, 3)}.get(recipe.method or "", (0, 2))
    return tokens * (once + an_epoch * recipe.epochs)


def forecast(
    model: Checkpoint, recipe: Recipe, lengths: Sequence[int], speed: float | None
) -> tuple[float, int]:
    """The seconds and bytes of a run and its trial. `speed` is an earlier one's, if any."""
    machine = this_machine()
    usual: Precision = "bf16" if machine.graphics_memory or machine.apple_silicon else "fp32"
    work = effort(recipe, sum(lengths)) + _EFFORT_OF_A_TRIAL
    seconds = _SECONDS_TO_LOAD + work / (speed or usual_speed(model))
    precision = recipe.precision or usual
    kept = max(*lengths, min(sum(lengths), _USUAL_PASS)) * bytes_a_token(model, precision)
    return seconds, round(_LIBRARIES + weight_bytes(model, precision) + kept)


def usual_speed(model: Checkpoint) -> float:
    """In tokens a second, counting each way."""
    machine = this_machine()
    if machine.graphics_memory > model.parameters:
        operations = _OPERATIONS_A_SECOND["card"]
    elif machine.apple_silicon:
        operations = _OPERATIONS_A_SECOND["apple"]
    else:
        operations = _OPERATIONS_A_SECOND["core"] * machine.cores
    return operations / (2 * model.parameters)
