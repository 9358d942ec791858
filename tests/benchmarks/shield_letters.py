"""Drafts replies to 30 invented letters with a real server, through the shield and the gate.

python -m tests.benchmarks.shield_letters --url http://127.0.0.1:8080/v1 --model MODEL
"""

import argparse
import re
import tempfile
from collections import Counter
from pathlib import Path

from sayso.agent.delegation import Delegate
from sayso.agent.step import Step, Waiting
from sayso.app.remotes import Remotes
from sayso.events import Answer, Message, Sent
from sayso.privacy.kinds import IDENTIFIERS
from sayso.privacy.standins import STAND_IN
from sayso.privacy.training.corpus import Corpus
from sayso.store import Store
from tests.benchmarks.shield_measures import stands


def letters(count):
    """From the tagger's own templates, with other values: a test of the path, not of detection."""
    corpus, found = Corpus(seed=30), []
    while len(found) < count:
        if (example := corpus.document()).source == "mail" and len(example.text) > 250:
            found.append(example)
    return found


def draft(store, delegate, letter):
    task = store.log.create("A letter")
    texts = (f"Document: letter.txt\n{letter}", "Draft a short reply to this letter.")
    messages = [Message(role="user", content=text) for text in texts]
    while True:
        step = Step(store, task, 0, lambda: None, lambda: False)
        try:
            return task, delegate.ask(step, "server", "draft", messages, activity="Writing")
        except Waiting as waiting:
            decision = store.log.append(task, waiting.pause).decision
            store.log.append(task, Answer(decision=decision.id, option="approve"))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--url", required=True)
    parser.add_argument("--model", required=True)
    arguments, counts = parser.parse_args(), Counter()
    with tempfile.TemporaryDirectory() as home:
        store = Store(Path(home))
        Remotes(store).add("server", url=arguments.url, model=arguments.model)
        delegate = Delegate(store)
        for letter in letters(30):
            task, call = draft(store, delegate, letter.text)
            ((_, sent),) = store.log.of_type(Sent, task)
            left = STAND_IN.sub(" ", "\n".join(message.content for message in sent.messages))
            planted = [span.of(letter.text) for span in letter.spans if span.kind in IDENTIFIERS]
            flagged = " ".join(call.warnings)
            invented = set(re.findall(r"\d{3,}", call.output)) - set(
                re.findall(r"\d+", letter.text)
            )
            doubtful = {match[0] for match in STAND_IN.finditer(call.output)} | invented
            counts.update(
                {
                    "identifiers planted": len(planted),
                    "identifiers that left": sum(stands(value, left) for value in planted),
                    "drafts with a value restored": any(
                        v in call.output for v in call.stand_ins.values()
                    ),
                    "drafts with a warning": bool(call.warnings),
                    "unknown stand-ins or new numbers": len(doubtful),
                    "of those, not flagged": sum(each not in flagged for each in doubtful),
                }
            )
            print(call.output, *call.warnings, sep="\n", end="\n-----\n", flush=True)
    print(dict(counts))


if __name__ == "__main__":
    main()
