"""Trains on a file of rows with nothing else of Sayso's, on one device or on several.

    accelerate launch -m sayso.learning.tuning --model NAME --data FILE --out DIR

The processes share out each batch and sum their gradients, so the result is that of one alone.
"""

import argparse
import dataclasses
import json
import os
import sys
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from sayso.errors import InputError, SaysoError
from sayso.learning.reading import read_examples
from sayso.learning.tuning.base import Base
from sayso.learning.tuning.recipe import Recipe
from sayso.learning.tuning.running import Setting, train_adapter
from sayso.learning.tuning.trainer import Team, Tick
from sayso.learning.writing import check_folder
from sayso.models.downloads import fetch

_TEXT_SETTINGS = ("method", "backend", "precision")


class _Launched(Team):
    def __init__(self) -> None:
        from accelerate import PartialState

        self.state = PartialState(cpu=not torch.cuda.is_available())
        self.rank, self.size = self.state.process_index, self.state.num_processes

    def total(self, values: NDArray[np.float64]) -> NDArray[np.float64]:
        summed = torch.tensor(values, device=self.state.device)
        torch.distributed.all_reduce(summed)
        return summed.cpu().numpy()


def main() -> None:
    options = vars(_parser().parse_args())
    model, data, out = (options.pop(name) for name in ("model", "data", "out"))
    try:
        recipe = Recipe(**options)
        examples, method = read_examples(data, recipe.method)
        check_folder(out)
        setting = _setting(model)
        base = Base(model)
        lessons = base.lessons(examples, data)
        result = train_adapter(base, lessons, recipe.named(method), out, setting)
    except SaysoError as error:
        print(error, file=sys.stderr)
        sys.exit(2 if isinstance(error, InputError) else 1)
    if setting.team.rank == 0:
        print(json.dumps(result | {"processes": setting.team.size}))
    if isinstance(setting.team, _Launched):
        setting.team.state.destroy_process_group()


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("sayso.learning.tuning", description=__doc__)
    parser.add_argument("--model", required=True, help="a hub name or a folder")
    parser.add_argument("--data", required=True, type=Path, help="rows as Sayso exports them")
    parser.add_argument("--out", required=True, type=Path, help="a folder for the PEFT adapter")
    for each in dataclasses.fields(Recipe):
        if not isinstance(each.default, bool):
            kind: Any = str if each.name in _TEXT_SETTINGS else type(each.default or 0.0)
            parser.add_argument(f"--{each.name.replace('_', '-')}", type=kind, default=each.default)
    return parser


def _setting(model: str) -> Setting:
    """The first process fetches the model, and it alone reports."""

    def tell(message: str, _: float | None) -> None:
        print(message, file=sys.stderr, flush=True)

    def report(tick: Tick) -> None:
        tell(str(tick), None)

    if int(os.environ.get("WORLD_SIZE", 1)) == 1:
        fetch([model], tell)
        return Setting(report=report)
    team = _Launched()
    with team.state.local_main_process_first():
        fetch([model], tell)
    return Setting(team.state.device, team, report if team.rank == 0 else lambda _: None)


if __name__ == "__main__":
    main()
