"""Questions until a wanted item is on the card, against the same questions in column order.

The item is drawn at random from a whole catalogue. The user is new, answers truthfully, types a
value that is not suggested, and skips where the item's value is unknown. Each way goes on until the
card shows the item or no question remains. The brand is no column, but is read from the name, so
the baseline is run with it last and with it first.
"""

from random import Random
from statistics import fmean

import numpy as np

from sayso.agent.choices.cards import question_card
from sayso.agent.choices.deciding import ON_A_CARD
from sayso.agent.choices.graph import Graph
from sayso.agent.choices.questions import Span, question_on
from sayso.tools.tables import read_table

from .requests import KINDS
from .users import answer_for

_TARGETS = 200


def main(options):
    random, totals = Random(options.tuning), {}
    ways = {
        "Sayso": lambda questions: max(questions, key=lambda question: question.bits),
        "Column order": lambda questions: min(questions, key=lambda q: q.relation.name == "brand"),
        "Brand first": lambda questions: questions[0],
    }
    for kind in KINDS:
        graph = Graph(read_table(options.data / "catalogues" / f"{kind}.csv"))
        targets = random.sample(range(len(graph.rows)), _TARGETS)
        for name, way in ways.items():
            found = [_search(graph, target, way) for target in targets]
            totals.setdefault(name, []).extend(found)
            print(f"{kind:<9}{len(graph.rows):>6} items  {_line(name, found)}", flush=True)
    for name, found in totals.items():
        print(f"{'all':<23}{_line(name, found)}")
    ours, *theirs = (fmean(count for count, _ in found) for found in totals.values())
    print("Fewer questions by", " and ".join(f"{1 - ours / each:.0%}" for each in theirs))


def _line(name, found):
    asked, reached = (fmean(column) for column in zip(*found, strict=True))
    return f"{name:<13} {asked:.2f} questions, on the card {reached:.0%}"


def _search(graph, target, way):
    wanted = graph.rows[target].text | {"brand": graph.names[target].split()[0]}
    items, asked = np.arange(len(graph.rows)), set()
    utility = graph.features.values @ graph.features.usual
    while True:
        card = items[np.argsort(-utility[items], kind="stable")[:ON_A_CARD]]
        chances = np.full(len(items), 1 / len(items))
        open_ = (r for r in graph.relations if r.name not in asked)
        questions = list(filter(None, (question_on(r, items, chances) for r in open_)))
        if target in card or not questions:
            return len(asked), target in card
        question = way(questions)
        asked.add(question.relation.name)
        option, _ = answer_for(wanted, question_card(question, items, "", "row"), [])
        if option.isdecimal():
            span = list(question.answers.values())[int(option) - 1]
            if span.is_excluded:
                own = wanted[question.relation.name.replace(" ", "_")].lower().split(", ")
                span = Span(tuple(x for x in question.relation.labels if x.lower() == own[0]))
            items = items[span.mask(question.relation)[items]]
