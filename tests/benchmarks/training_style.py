"""Whether 60 pieces of feedback teach a style, through the real product and with memory off.

    python -m tests.benchmarks.training_style HOME [collect] [train] [style] [steps] --data DATA

A simulated user wants a few short bullets and no greeting. They rewrite most replies that are not
like that, by rule, and give the rest a thumb down. HOME keeps Sayso's data between the stages.
"""

import argparse
import json
import os
import re
import sys
import time
from contextlib import closing
from pathlib import Path

from sayso.app import Recipe, Sayso
from sayso.events import SKIP, Reply
from sayso.models.catalogue import FALLBACK
from sayso.store import Store

EVENTS, PAIRED_STEPS = 60, 300
TAUGHT, TUNING, REPORTED = (
    part.splitlines()[1:]
    for part in Path(__file__).with_name("training_requests.txt").read_text().split("#")[1:]
)
MARKER = re.compile(r"^\s*(?:[-*•]|\d+[.)])\s+")
GREETING = re.compile(
    r"\W*(?:hi|hello|hey|dear|greetings|good (?:morning|afternoon|evening)|sure|certainly"
    r"|of course|i hope (?:this|you))\b",
    re.IGNORECASE,
)


def follows(reply):
    """One to five bullets and nothing else, in 60 words at most."""
    lines = [line for line in reply.splitlines() if line.strip()]
    are_bullets = all(re.match(r"\s*[-*•] \S", line) for line in lines)
    is_short = 1 <= len(lines) <= 5 and len(reply.split()) - len(lines) <= 60
    return are_bullets and is_short and not any(map(GREETING.match, lines))


def restyled(reply):
    lines = reply.replace("**", "").splitlines()
    listed = [MARKER.sub("", line).partition(". ")[0] for line in lines if MARKER.match(line)]
    sentences = [each for line in lines for each in re.split(r"(?<=[.!?])\s+", line)]
    points = []
    for point in listed if len(listed) > 1 else sentences:
        while len(point.split()) > 16 and (cut := re.search(r"(.{20,})(?:[,:;] | and )", point)):
            point = cut[1]
        if 2 < len(point.split()) <= 19 and not GREETING.match(point) and point[-1] != ":":
            points.append(f"- {point.strip(' .,')}")
    return "\n".join(points[:3])


def ask(sayso, request):
    task = sayso.tasks.start(request)
    while (decision := sayso.tasks.wait(task).decision) and decision.option(SKIP.id):
        sayso.tasks.answer(decision.id, option=SKIP.id)  # It gives no row.
    replies = [each for each in sayso.tasks.events(task) if isinstance(each, Reply)]
    return task, replies[-1] if replies else None


def collect(sayso, _):
    given = 0
    for number, request in enumerate(TAUGHT[:EVENTS]):
        task, reply = ask(sayso, request)
        if reply is None:  # Sayso paused instead.
            continue
        better = restyled(reply.text)
        if follows(reply.text):
            sayso.tasks.feedback(task, reply.id, "up")
        elif follows(better) and number % 4:
            sayso.tasks.feedback(task, reply.id, "edit", better)
        else:
            sayso.tasks.feedback(task, reply.id, "down")
        given += 1
    print(f"{given} events: {sayso.learning.summary().feedback}")


def train(sayso, options):
    sayso.learning.adapters.use(None)
    recipe = Recipe(**options.recipe)
    print(sayso.learning.plan(recipe))
    start = time.perf_counter()
    result = sayso.learning.train(recipe).wait()
    del result["samples"], result["trial"]
    print(json.dumps(result, indent=1), f"In all: {time.perf_counter() - start:.0f} s", sep="\n")


def style(sayso, options):
    requests = TUNING if options.tuning else REPORTED
    for adapter in (sayso.learning.adapters.all()[0].id, None)[: 1 if options.tuning else 2]:
        sayso.learning.adapters.use(adapter)
        replies = [reply.text if (reply := ask(sayso, each)[1]) else "" for each in requests]
        print(*replies[: 16 if adapter else 0], sep="\n\n")
        count = sum(map(follows, replies))
        print(f"{adapter or 'The base'}: {count} of {len(replies)} follow the style", flush=True)


def steps(sayso, options):
    sys.path.append(str(Path(__file__).parents[2] / "packaging" / "harness"))
    from rows import FILES, is_right

    files = [options.data / FILES[name] for name in ("BFCL multiple", "BFCL live simple")]
    rows = [json.loads(line) for file in files for line in file.read_bytes().splitlines()]
    rights = []
    for adapter in (None, sayso.learning.adapters.all()[0].id):
        sayso.learning.adapters.use(adapter)
        found = [sayso.steps.first(r["request"], r["tools"]).wait() for r in rows[:PAIRED_STEPS]]
        calls = ([each.get(key) for key in ("kind", "tool", "arguments")] for each in found)
        rights.append([is_right(row, *call) for row, call in zip(rows, calls, strict=False)])
    pairs = list(zip(*rights, strict=True))
    print(
        f"Calls right, of {len(pairs)}: {sum(rights[0])} before and {sum(rights[1])} after "
        f"({pairs.count((True, False))} lost, {pairs.count((False, True))} gained)"
    )


def main():
    stages = {each.__name__: each for each in (collect, train, style, steps)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home", type=Path)
    parser.add_argument("stages", nargs="*", default=list(stages))
    parser.add_argument("--data", type=Path, help="the public rows, for the steps")
    parser.add_argument("--model", default=FALLBACK)
    parser.add_argument("--recipe", type=json.loads, default={}, help="settings, as JSON")
    parser.add_argument("--tuning", action="store_true", help="use the requests for tuning")
    options = parser.parse_args()
    os.environ["SAYSO_MODEL"] = options.model
    with closing(Store(options.home)) as store:
        store.settings.update(memory=False)
    with Sayso(options.home) as sayso:
        for name in options.stages:
            stages[name](sayso, options)


if __name__ == "__main__":
    main()
