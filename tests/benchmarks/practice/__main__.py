"""What practice is worth: `python -m tests.benchmarks.practice DIR`.

Each arm practises in a home of its own under DIR, and then sits the tasks. Run it again to go on
from wherever it was cut off. Tune on `--split tuning` alone.
"""

import argparse
import os
from pathlib import Path

from . import figures
from .arms import ARMS, practise, results_of, take_exam
from .splits import SPLITS

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
STEPS = ("practise", "sit", "report")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, metavar="DIR")
    parser.add_argument("--arm", choices=ARMS, nargs="+", default=list(ARMS))
    parser.add_argument("--step", choices=STEPS, nargs="+", default=STEPS)
    parser.add_argument("--minutes", type=float, default=30)
    parser.add_argument("--split", choices=SPLITS, default="held_out")
    options = parser.parse_args()
    os.environ.setdefault("SAYSO_MODEL", MODEL)
    homes = {arm: options.folder.resolve() / arm for arm in options.arm}
    for arm, home in homes.items():
        if "practise" in options.step and ARMS[arm]:
            practise(home, ARMS[arm], options.minutes)
        if "sit" in options.step:
            take_exam(home, options.split, is_practised=bool(ARMS[arm]))
    if "report" in options.step:
        results = {arm: results_of(home, options.split) for arm, home in homes.items()}
        figures.compare(results)
        if "full" in results:
            figures.models(homes["full"], results["full"])


if __name__ == "__main__":
    main()
