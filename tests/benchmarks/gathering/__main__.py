"""Recall and precision of gathered facts, for both policies and for one plain prompt.

    python -m tests.benchmarks.gathering tuning|held_out [--ways fixed model plain] [--only WORD]

Each request goes through a real task, on a collection 20 times the context budget.
"""

import argparse
import re
import tempfile
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from sayso.agent import prompts
from sayso.agent.loop import Agent
from sayso.agent.plans.graph import BUDGET
from sayso.agent.resources import Resources
from sayso.app import Sayso
from sayso.events import Message, ModelCall, StepStarted
from sayso.events.plans import Moved
from sayso.models.engine import Engine, Prompt, Sampling
from tests.benchmarks.gathering.corpus import Collection, Fact, build

TIMES_THE_BUDGET = 20
_NAMES = ("person", "org")
_PLAIN_REPLY_TOKENS = 400


class InProcess:
    def __init__(self, store, browser):
        self._store, self.resources = store, Resources(store)

    def run(self, task):
        Agent(self._store, self.resources).run(task)

    def close(self):
        pass


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("split", choices=["tuning", "held_out"])
    parser.add_argument("--ways", nargs="+", default=["fixed", "model", "plain"])
    parser.add_argument("--only", default="", help="A pattern for the collection and tag to run.")
    parser.add_argument("--errors", action="store_true", help="Print what was missed or wrong.")
    options = parser.parse_args()
    rows: dict[str, list[Counter]] = {way: [] for way in options.ways}
    with (
        tempfile.TemporaryDirectory() as scratch,
        Sayso(Path(scratch, "home"), _runner=InProcess) as sayso,
    ):
        engine = sayso._runner.resources.engine()
        for source in sorted((Path(__file__).parent / options.split).glob("*.txt")):
            made, tokens = _of_full_size(source, engine)
            made.write(folder := Path(scratch, source.stem))
            print(f"{source.stem}: {len(made.texts)} files, {tokens:,} tokens", flush=True)
            for tag, request in made.asks:
                for way in options.ways if re.search(options.only, f"{source.stem} {tag}") else ():
                    began, wanted = time.monotonic(), _distinct(made.facts[tag], tag)
                    if way == "plain":
                        row = _plain(engine, made, request, wanted)
                    else:
                        row = _planned(sayso, way, folder, request, wanted, options.errors)
                    row.update(wanted=len(wanted), seconds=time.monotonic() - began)
                    rows[way].append(row)
                    print(f"  {tag:13}{way:6}{_figures([row])}", flush=True)
    for way, own in rows.items():
        recall, precision = (sum(_shares(r)[at] for r in own) / len(own) for at in (0, 1))
        print(f"{way:6}{_figures(own)}; mean of {len(own)} requests {recall:.1%}, {precision:.1%}")


def _of_full_size(source: Path, engine: Engine) -> tuple[Collection, int]:
    for documents in range(30, 100, 2):
        made = build(source, documents)
        if (
            tokens := sum(map(engine.count_tokens, made.texts.values()))
        ) >= TIMES_THE_BUDGET * BUDGET:
            return made, tokens
    raise SystemExit(f"{source} has too few sentences to fill its documents.")


def _distinct(facts: Sequence[Fact], tag: str) -> list[Fact]:
    """A name counts once for each file, and so does a sentence that is repeated word for word."""
    keys = ((f.file, f.value, "" if tag in _NAMES else f.sentence) for f in facts)
    return list(dict(zip(keys, facts, strict=True)).values())


def _planned(
    sayso: Sayso, policy: str, folder: Path, request: str, wanted: list[Fact], errors: bool
) -> Counter:
    """A listed fact is right if its file, its sentence and any value are those of a wanted one."""
    sayso.plans.use_policy(policy)
    task = sayso.tasks.start(request, folder=folder)
    while (decision := sayso.tasks.status(task).decision) and decision.kind == "plan":
        sayso.tasks.answer(decision.id, option="approve")
    events = sayso.tasks.events(task)
    merges = [e for e in events if isinstance(e, Moved) and e.move == "merge" and not e.node]
    listed = merges[-1].findings if merges else ()
    left, wrong = list(wanted), []
    for each in listed:
        same = [f for f in left if _is_same(f, Path(each.path).name, each.value, each.quote)]
        if same:
            left.remove(same[0])
        else:
            wrong.append(re.sub(r"\d+", "0", f"{each.value} | {each.quote}"))
    if errors:
        if not merges:
            tools = [e.tool for e in events if isinstance(e, StepStarted)]
            print("    not gathered:", tools, sayso.tasks.status(task))
        for mark, lines in (("-", [fact.template for fact in left]), ("+", wrong)):
            for line, count in Counter(lines).most_common(6):
                print(f"    {mark}{count} {line}")
    calls = sum(isinstance(event, ModelCall) for event in events)
    sayso.tasks.delete(task)
    right = len(wanted) - len(left)
    return Counter(found=right, right=right, listed=len(listed), calls=calls)


def _is_same(fact: Fact, file: str, value: str, quote: str) -> bool:
    ours, theirs = _folded(value), _folded(fact.value)
    is_value = not (theirs and ours) or ours in theirs or theirs in ours
    is_name = bool(ours) and ours == theirs and not re.search(r"\d|day|month|week", ours)
    is_sentence = _folded(fact.sentence) in _folded(quote) or (
        len(quote) > len(fact.sentence) / 2 and _folded(quote) in _folded(fact.sentence)
    )
    return file == fact.file and is_value and (is_sentence or is_name)


def _plain(engine: Engine, made: Collection, request: str, wanted: list[Fact]) -> Counter:
    """As much text as the whole context holds. Any line with a fact in it is right."""
    text = "\n\n".join(f"Document: {name}\n{each}" for name, each in made.texts.items())
    while engine.count_tokens(text) > min(engine.context, 8192) - _PLAIN_REPLY_TOKENS - 200:
        text = text[: int(len(text) * 0.97)]
    ask = Message(role="user", content=f"{text}\n\n---\n{request}\nGive one to a line.")
    sampling = Sampling(_PLAIN_REPLY_TOKENS, repetition_penalty=1.1)
    reply = "".join(engine.stream(Prompt((prompts.system("look_up"), ask)), sampling))
    lines = list(dict.fromkeys(_folded(line) for line in reply.splitlines() if line.strip()))
    left, right = list(wanted), 0
    for line in lines:
        said = {fact.value or fact.template: fact for fact in left if _is_in(fact, line)}
        left = [fact for fact in left if fact not in said.values()]
        right += bool(said)
    return Counter(found=len(wanted) - len(left), right=right, listed=len(lines), calls=1)


def _is_in(fact: Fact, line: str) -> bool:
    words = _folded(fact.sentence).split()
    is_reworded = sum(word in line.split() for word in words) >= 0.6 * len(words)
    return _folded(fact.value) in line if fact.value else is_reworded


def _folded(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.casefold()))


def _shares(row: Counter) -> tuple[float, float]:
    """Recall and precision. An answer that lists nothing has neither."""
    return row["found"] / max(row["wanted"], 1), row["right"] / max(row["listed"], 1)


def _figures(rows: Sequence[Counter]) -> str:
    total = sum(rows, Counter())
    recall, precision = _shares(total)
    return (
        f"recall {recall:6.1%} of {total['wanted']:4}, precision {precision:6.1%} of "
        f"{total['listed']:4}, {total['calls'] / len(rows):4.0f} calls, "
        f"{total['seconds'] / len(rows):3.0f} s"
    )


if __name__ == "__main__":
    main()
