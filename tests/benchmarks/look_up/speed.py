"""A folder of 2,000 documents: `python -m tests.benchmarks.look_up.speed FOLDER [PART…]`.

The files and the index are kept in FOLDER. The parts run in this order: `files` writes them,
`first` asks one question with no index, `index` finishes it, and `queries` times questions and a
rescan.
"""

import argparse
import itertools
import shutil
import statistics
import time
from pathlib import Path

from faker import Faker

from sayso.app import Sayso
from sayso.events import StepFinished, StepStarted
from sayso.store import Store
from sayso.tools import Workspace, indexing
from tests.benchmarks.look_up.collection import build, content

DOCUMENTS = 2000
SUFFIXES = (".pdf", ".txt", ".docx", ".md", ".pdf", ".eml", ".txt", ".html", ".md", ".eml")
OPENINGS = {
    "invoice": "Invoice number {number} from {company}. The total of ${sum} is due on {day}.",
    "letter": "Dear {name}, your account {number} with {company} renews on {day} at ${sum} a year.",
    "minutes": "The meeting with {company} was held on {day}. {name} approved a budget of ${sum}.",
    "contract": "This agreement between {company} and {name} ends on {day}. The fee is ${sum}.",
}


def files(root):
    folder, fake = root / "files", Faker()
    fake.seed_instance(0)
    build("household", folder)
    kinds = zip(
        itertools.cycle(SUFFIXES), itertools.cycle([*OPENINGS, "letter", "invoice", "minutes"])
    )
    for number in range(len(Workspace([folder]).files()), DOCUMENTS):
        suffix, kind = next(kinds)
        opening = OPENINGS[kind].format(
            number=fake.bothify("??-#####").upper(),
            company=fake.company(),
            name=fake.name(),
            sum=f"{fake.random_int(20, 9000):,}",
            day=fake.date("%B %d, %Y"),
        )
        text = "\n\n".join([f"# {kind.title()}", opening, *(fake.paragraph(6) for _ in range(5))])
        path = folder / f"Archive/{number // 100}/{kind} {number}{suffix}"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content(path, text))


def first(root):
    shutil.rmtree(root / "home", ignore_errors=True)
    with Sayso(root / "home") as sayso:
        sayso.folders.grant(root / "files")
        began = time.perf_counter()
        status = sayso.tasks.wait(sayso.tasks.start("What's the interest rate on our mortgage?"))
        print(f"First question, with the worker's start: {time.perf_counter() - began:.1f} s")
        print(status.answer)


def index(root):
    with Sayso(root / "home") as sayso:
        began = time.perf_counter()
        result = sayso.folders.index().wait()
        print(f"The rest of the index: {time.perf_counter() - began:.0f} s. {result}")


def queries(root):
    questions, seconds, right = build("household", root / "files"), [], 0
    with Sayso(root / "home") as sayso:
        tasks = sayso.tasks
        tasks.wait(tasks.start("When does my lease end?"))  # Loads the models.
        for question in questions:
            said = tasks.wait(task := tasks.start(question.text)).answer or ""
            is_not_found = said.startswith("I did not find")
            is_right = (
                question.answer in said and not is_not_found if question.answer else is_not_found
            )
            right += is_right
            events = tasks.events(task)
            steps = [e for e in events if isinstance(e, StepStarted | StepFinished)][:2]
            if len(steps) == 2 and steps[0].tool == "look_up":
                seconds.append((steps[1].time - steps[0].time).total_seconds())
    slow = statistics.quantiles(seconds, n=20)[-1]
    print(
        f"{len(seconds)} look-ups with their rescans: median {statistics.median(seconds):.3f} s, "
        f"95th percentile {slow:.3f} s. Right: {right} of {len(questions)}."
    )
    store, rescans = Store(root / "home"), []
    for _ in range(5):
        began = time.perf_counter()
        entries = indexing.rescan(store.index, Workspace([root / "files"]).files(), lambda: None)
        rescans.append(time.perf_counter() - began)
    passages, size = sum(e.passages for e in entries), (root / "home/index.db").stat().st_size
    print(f"Rescan of {len(entries):,} files: median {statistics.median(rescans):.3f} s.")
    print(f"{passages:,} passages, {size / 1e6:.0f} MB.")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (files, first, index, queries)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("parts", nargs="*", default=list(parts))
    options = parser.parse_args()
    for name in options.parts:
        parts[name](options.folder.resolve())
