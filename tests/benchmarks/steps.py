"""Measures `sayso step --jsonl` on the reported half of the public rows, against llama.cpp.

    python -m tests.benchmarks.steps DATA [--only speed|quality] [--timed N] [--tuning]

The peer runs the same model as Q8_0 on as many threads, with every tool in its prompt and a JSON
grammar for the call. It is timed on the BFCL-multiple rows, each right after Sayso's step.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import mean, median

import jsonschema
import psutil

from sayso.models.catalogue import FALLBACK
from sayso.models.downloads import require_folder

sys.path.append(str(Path(__file__).parents[2] / "packaging" / "harness"))
from rows import is_right, read_rows

TIMED = "BFCL multiple"


class Command:
    """The real command, kept open and asked one line at a time."""

    def __init__(self, model, home):
        self._process = subprocess.Popen(
            [sys.executable, "-c", "from sayso_desktop.cli import main; main()", "step", "--jsonl"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"SAYSO_MODEL": model, "SAYSO_HOME": home},
            text=True,
        )

    def __call__(self, row):
        line = json.dumps({"request": row["request"], "tools": row["tools"]})
        print(line, file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline())

    def close(self):
        self._process.communicate()


class Peer:
    def __init__(self, gguf):
        from llama_cpp import Llama

        threads = int(os.environ.get("OMP_NUM_THREADS") or psutil.cpu_count(logical=False))
        self._llama = Llama(
            str(gguf), n_ctx=4096, n_threads=threads, n_threads_batch=threads, verbose=False
        )

    def __call__(self, row):
        calls = [
            {
                "type": "object",
                "properties": {"name": {"const": tool["name"]}, "arguments": tool["parameters"]},
                "required": ["name", "arguments"],
            }
            for tool in row["tools"]
        ]
        system = (
            'Call one of these tools. Reply with JSON: {"name": ..., "arguments": {...}}\n'
            + json.dumps(row["tools"])
        )
        reply = self._llama.create_chat_completion(
            [{"role": "system", "content": system}, {"role": "user", "content": row["request"]}],
            response_format={"type": "json_object", "schema": {"anyOf": calls}},
            temperature=0,
            max_tokens=200,
        )
        try:
            call = json.loads(reply["choices"][0]["message"]["content"])
        except ValueError:
            return {"kind": "unreadable"}
        return {"kind": "call", "tool": call["name"], "arguments": call["arguments"]}


def timed(propose, row):
    start = time.perf_counter()
    step = propose(row)
    seconds = time.perf_counter() - start
    right = is_right(row, step.get("kind"), step.get("tool"), step.get("arguments"))
    return step | {"seconds": seconds, "right": right, "row": row}


def fits(step):
    if step.get("kind") != "call":
        return step.get("kind") in ("question", "answer", "decline") and bool(step["text"])
    tool = next(each for each in step["row"]["tools"] if each["name"] == step["tool"])
    return jsonschema.Draft202012Validator(tool["parameters"]).is_valid(step["arguments"])


def report(name, steps):
    seconds = [step["seconds"] for step in steps]
    right = sum(step["right"] for step in steps)
    print(
        f"{name}: {right} of {len(steps)} right ({right / len(steps):.1%}), "
        f"{sum(map(fits, steps))} fit their schema, "
        f"{mean(seconds):.2f} s a step (median {median(seconds):.2f})",
        flush=True,
    )
    if kinds := sorted({step["row"]["kind"] for step in steps if "kind" in step["row"]}):
        recall = {k: mean(s["right"] for s in steps if s["row"]["kind"] == k) for k in kinds}
        each = ", ".join(f"{kind} {share:.1%}" for kind, share in recall.items())
        print(f"  balanced accuracy {mean(recall.values()):.1%} ({each})")


def report_confidence(steps):
    error = 0
    for low, high in ((0, 0.5), (0.5, 0.7), (0.7, 0.85), (0.85, 1.01)):
        if band := [step for step in steps if low <= step.get("confidence", -1) < high]:
            said, was = (mean(step[key] for step in band) for key in ("confidence", "right"))
            error += abs(said - was) * len(band) / len(steps)
            print(f"  confidence {said:.2f}: {was:.0%} of {len(band)} right")
    print(f"Expected calibration error: {error:.3f}")


def report_many_tools(sayso, sets):
    """The timed rows again, each with its own tools among 200 that the worker has seen before."""
    others = {tool["name"]: tool for row in sets["BFCL irrelevance"] for tool in row["tools"]}
    others |= {tool["name"]: tool for row in sets["When2Call"] for tool in row["tools"]}
    steps = []
    for row in [sets[TIMED][0], *sets[TIMED]]:
        own = {tool["name"] for tool in row["tools"]}
        more = [tool for name, tool in others.items() if name not in own][: 200 - len(own)]
        steps.append(timed(sayso, row | {"tools": more + row["tools"]}))
    report(f"{TIMED} among {len(steps[0]['row']['tools'])} tools", steps[1:])
    print(f"  the first sight of those tools took {steps[0]['seconds']:.2f} s")


def measure_quality(sayso, sets):
    every = []
    for name in sorted(sets, reverse=True):
        steps = [timed(sayso, row) for row in sets[name]]
        report(name, steps)
        every += steps
    report_confidence(every)


def measure_speed(sayso, peer, sets, count):
    warm_up = {"request": "Fly", "tools": [{"name": "fly", "parameters": {"type": "object"}}]}
    sayso(warm_up), peer(warm_up)
    sets = sets | {TIMED: sets[TIMED][:count]}
    ours, theirs = zip(*((timed(sayso, row), timed(peer, row)) for row in sets[TIMED]), strict=True)
    report(TIMED, ours)
    report(f"{TIMED}, llama.cpp", theirs)
    ratio = sum(step["seconds"] for step in ours) / sum(step["seconds"] for step in theirs)
    print(f"Seconds a step, against llama.cpp: {ratio:.2f}")
    report_many_tools(sayso, sets)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", choices=["speed", "quality"])
    parser.add_argument("--model", default=FALLBACK)
    parser.add_argument("--gguf", type=Path, help="without one, it is made from the model")
    parser.add_argument("--timed", type=int, metavar="N", help="time only the first N rows")
    parser.add_argument("--tuning", action="store_true", help="use the tuning half instead")
    options = parser.parse_args()

    sets = read_rows(options.data, reported=not options.tuning)
    with tempfile.TemporaryDirectory() as home, closing(Command(options.model, home)) as sayso:
        if options.only != "quality":
            from tests.benchmarks.engine_gguf import write_q8

            gguf = options.gguf or write_q8(require_folder(options.model), Path(home) / "q8.gguf")
            measure_speed(sayso, Peer(gguf), sets, options.timed)
        if options.only != "speed":
            measure_quality(sayso, sets)


if __name__ == "__main__":
    main()
