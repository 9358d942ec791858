"""From choices to rows for the language model, as many as the time allows."""

import random
from collections.abc import Iterable, Sequence

from sayso.agent.forks.foresight import SelfModel
from sayso.agent.forks.model import SHOWN, prompt_of
from sayso.agent.forks.policy import SURE, chances
from sayso.events.forks import Fork, Move
from sayso.learning.practice.records import Choice
from sayso.learning.rows import Example
from sayso.learning.scrubbing import Scrub


def in_order_of_worth(choices: Iterable[Choice], earlier: SelfModel | None) -> list[Choice]:
    """Two that the policy had not mastered, and then one that it had, and so on.

    One that it had mastered needs no poor answer, and so trains a third more quickly.
    """
    unique = list({example_of(each).prompt: each for each in choices}.values())
    random.Random(0).shuffle(unique)
    hard, easy = [], []
    for each in unique:
        logits = earlier.weigh(each.fork) if earlier else [m.prior for m in each.fork.moves]
        if chances(logits)[each.good] < SURE:
            hard.append(each)
        else:
            easy.append(each.model_copy(update={"bad": None}))
    places = [
        *((at / 2, c) for at, c in enumerate(hard)),
        *((at + 0.6, c) for at, c in enumerate(easy)),
    ]
    return [choice for _, choice in sorted(places, key=lambda each: each[0])]


def scrubbed(choice: Choice, scrub: Scrub) -> Choice:
    """With stand-ins for personal details, as in any other training, and with only its words."""
    fork = choice.fork
    goal, *said = scrub([fork.goal, *(move.words for move in fork.moves)])
    moves = tuple(Move(verb=m.verb, words=words) for m, words in zip(fork.moves, said, strict=True))
    is_pair = choice.bad is not None and said[choice.bad] != said[choice.good]
    plain = Fork(kind=fork.kind, goal=goal, moves=moves)
    return choice.model_copy(update={"fork": plain, "bad": choice.bad if is_pair else None})


def example_of(choice: Choice) -> Example:
    moves = choice.fork.moves
    needed = [choice.good, *([] if choice.bad is None else [choice.bad])]
    shown = list(dict.fromkeys([*needed, *range(len(moves))]))[:SHOWN]
    bad = None if choice.bad is None else moves[choice.bad].words
    prompt = prompt_of(choice.fork, shown).messages
    return Example(prompt, moves[choice.good].words, bad, choice.reason)


def as_rows(choices: Sequence[Choice]) -> list[dict[str, object]]:
    """In the shapes that `sayso export` writes, and `sayso train --data` reads."""
    rows = []
    for choice in choices:
        example = example_of(choice)
        prompt = [each.model_dump() for each in example.prompt]
        good, bad = (
            [{"role": "assistant", "content": text}] for text in (example.good, example.bad)
        )
        shape = (
            {"prompt": prompt, "chosen": good, "rejected": bad}
            if example.bad
            else {"messages": prompt + good}
        )
        marks = {"written_by": "model", "source": f"practice: {choice.source}"}
        rows.append(shape | marks | {"reason": choice.reason})
    return list(map(dict, rows))
