"""Rebuilds the shield's weights: `python -m sayso.privacy.training DATA`."""

import argparse
import sys
import tempfile
from pathlib import Path

from safetensors.torch import save_file
from torch import nn

from sayso.assets import asset
from sayso.errors import SaysoError
from sayso.models.loading import load_engine
from sayso.privacy.detector import Detector
from sayso.privacy.loading import load_reader, shipped
from sayso.privacy.tagger import Tagger
from sayso.privacy.training.judging import judged
from sayso.privacy.training.routing import episodes, improve, routing_examples, warm_up
from sayso.privacy.training.tagging import lessons, tagging_examples, train_tagger

_TAGGER_EPOCHS, _WARM_UP_EPOCHS, _PPO_EPOCHS = 4, 4, 3


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m sayso.privacy.training")
    parser.add_argument("data", type=Path, help="the public data folder")
    parser.add_argument("--out", type=Path, default=asset("shield"))
    parser.add_argument("--policy-only", action="store_true", help="keep the shipped tagger")
    parser.add_argument(
        "--judge",
        nargs=2,
        metavar=("MODEL", "FILE"),
        help="also train on your own lines of text and question, as a local model judges them",
    )
    given = parser.parse_args()
    given.out.mkdir(parents=True, exist_ok=True)
    reader = load_reader()
    if given.policy_only:
        tagger = shipped(Tagger(), "tagger")
    else:
        tagger = train_tagger(
            list(lessons(reader, tagging_examples(given.data))), _TAGGER_EPOCHS, print
        )
        _save(tagger, given.out / "tagger.safetensors")
    detector, examples = Detector(reader, tagger), list(routing_examples(given.data))
    if given.judge:
        with tempfile.TemporaryDirectory() as scratch:
            judge = load_engine(given.judge[0], Path(scratch))
            examples += judged(judge, detector, Path(given.judge[1]))
    course = list(episodes(detector, examples))
    start = warm_up(course, _WARM_UP_EPOCHS)
    _save(start, given.out / "policy-warm-up.safetensors")
    _save(improve(start, course, _PPO_EPOCHS, print), given.out / "policy.safetensors")


def _save(model: nn.Module, file: Path) -> None:
    save_file({name: weight.half() for name, weight in model.state_dict().items()}, file)


if __name__ == "__main__":
    try:
        main()
    except SaysoError as error:
        sys.exit(str(error))
