"""Questions about a folder, each asked as a new task: `python -m tests.benchmarks.look_up`.

An answer is right if it is given as an answer, and quotes the words that the question lists. A
question that the files do not answer is right if the reply says so. A pause is wrong unless the
question calls for it, and so is a missing one.
"""

import argparse
import re
import statistics
import tempfile
import time
from pathlib import Path

from sayso.app import Sayso
from sayso.events import Reply, StepStarted
from sayso.tools.documents import read_document
from tests.benchmarks.look_up.collection import build

TUNING = ("household", "office", "club")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("collections", nargs="*", default=["held_out"], help=", ".join(TUNING))
    parser.add_argument("--keep", type=Path, help="a folder in which to keep files and the index")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        root = (options.keep or Path(temporary)).resolve()
        with Sayso(root / "home") as sayso:
            results = [
                (question, *ask(sayso, root / name, question))
                for name in options.collections
                for question in build(name, root / name)
            ]
        report(results)


def report(results):
    for label, kind in (("Answerable", True), ("Unanswerable", False)):
        own = [right for question, right, *_ in results if bool(question.answer) == kind]
        print(f"{label}: {sum(own)} of {len(own)}")
    _, right, replies, seconds = zip(*results, strict=True)
    print(f"Right: {sum(right)} of {len(right)} ({sum(right) / len(right):.0%})")
    print("Invented quotes: {} of {}".format(*invented(filter(None, replies))))
    print(f"Median task: {statistics.median(seconds):.2f} s")


def ask(sayso, folder, question):
    tasks, began = sayso.tasks, time.perf_counter()
    status = tasks.wait(task := tasks.start(question.text, folder=folder))
    seconds, asked_whose = time.perf_counter() - began, False
    if status.decision and question.whose:
        for option in status.decision.options:
            if not asked_whose and question.whose in option.label:
                tasks.answer(status.decision.id, option=option.id)
                status, asked_whose = tasks.wait(task), True
    events = tasks.events(task)
    reply = next((event for event in reversed(events) if isinstance(event, Reply)), None)
    text = reply.text if reply and status.state == "done" else ""
    is_not_found = text.startswith("I did not find")
    if question.answer is None:
        right = is_not_found
    else:
        is_quoted = (
            any(question.answer in each.quote for each in reply.citations) if text else False
        )
        right = is_quoted and not is_not_found and asked_whose == bool(question.whose)
    if not right:
        tools = [event.tool for event in events if isinstance(event, StepStarted)]
        said = text or (status.decision.prompt if status.decision else status.error)
        print(f"✗ {question.text} [{question.answer}] {tools} {said!r:.220}", flush=True)
    return right, reply, seconds


def invented(replies):
    """Each block quotation is looked for in the cited files, which are read afresh for this."""
    texts, missing, total = {}, 0, 0
    for reply in replies:
        for path in {each.path for each in reply.citations} - texts.keys():
            texts[path] = " ".join(read_document(Path(path)).text.split())
        for block in re.findall(r"(?:^>.*\n?)+", reply.text, re.MULTILINE):
            quote = re.sub(r"^> ?|\\(.)", r"\1", block, flags=re.MULTILINE)
            total += 1
            missing += not any(" ".join(quote.split()) in texts[c.path] for c in reply.citations)
    return missing, total


main()
