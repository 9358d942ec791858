"""Run one measure: `python -m tests.benchmarks.asking DATA pauses|questions|vague|weeks|speed`.

`--tuning` uses the wordings, seeds and rows that Sayso was built on. The others are only reported.
"""

import argparse
import importlib
from pathlib import Path

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("data", type=Path)
parser.add_argument("measure", choices=["pauses", "questions", "vague", "weeks", "speed"])
parser.add_argument("--tuning", action="store_true")
parser.add_argument("--users", type=int, default=9)
parser.add_argument("--mixed", action="store_true", help="each user shops in every catalogue")
options = parser.parse_args()
importlib.import_module(f"{__package__}.{options.measure}").main(options)
