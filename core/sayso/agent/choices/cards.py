"""How a question or a choice is put to the user."""

import numpy as np

from sayso.agent.choices.graph import Graph, Items, Quantity
from sayso.agent.choices.questions import Question
from sayso.agent.criteria import Criteria
from sayso.agent.criteria.lexicon import spoken
from sayso.events import DECIDE, SKIP, Decision, Option
from sayso.memory.tastes import Floats, in_words
from sayso.tools.tables import Column, Row, Table
from sayso.tools.wording import counted, listed, quoted

_NOTICEABLE = 0.5


def question_card(question: Question, items: Items, why: str, noun: str) -> Decision:
    name = question.relation.name
    is_flag = set(question.answers) <= {"yes", "no"}
    options = (
        Option(
            id=str(number),
            label=_capital(label) if is_flag else label,
            detail=counted(int(span.mask(question.relation)[items].sum()), noun),
        )
        for number, (label, span) in enumerate(question.answers.items(), 1)
    )
    return Decision(
        kind="question",
        prompt=f"{_capital(name)}: yes or no?" if is_flag else f"What {name} would suit you?",
        why=f"{why} The {name} narrows them most.",
        options=(*options, SKIP, DECIDE),
    )


def compared(graph: Graph, criteria: Criteria, shown: Items) -> tuple[Option, ...]:
    """With the attributes on which they differ, and those that the request turns on."""
    rows = [graph.rows[item] for item in shown]
    asked = {goal.column for goal in criteria.goals} | {graph.price}
    columns = [
        column
        for column in graph.columns
        if column in asked or len(rows) == 1 or len({row.text[column.name] for row in rows}) > 1
    ]
    return tuple(
        Option(
            id=str(number),
            label=graph.names[item],
            attributes={_capital(spoken(c)): _cell(row, c) for c in columns},
        )
        for number, (item, row) in enumerate(zip(shown, rows, strict=True), 1)
    )


def reason_for(graph: Graph, shown: Items, lean: Floats) -> str:
    """Why the first of `shown` leads: by the user's past picks, or else on the figures."""
    features = graph.features
    edge = features.values[shown[0]] - features.values[shown].mean(0)
    pull = edge * lean[: len(edge)]
    liked = [
        words
        for index in np.argsort(-pull.round(6), kind="stable")
        if pull[index] > _NOTICEABLE and (words := in_words(features.names[index], lean[index]))
    ]
    leads = [
        _superlative(each)
        for each in graph.relations
        if isinstance(each, Quantity) and _leads(each, shown)
    ]
    sentences = [f"Your earlier picks favour {listed(liked[:3])}."] if liked else []
    sentences += [f"It has {listed(leads)} of these."] if leads else []
    usual = (features.values[shown] @ features.usual).round(6)
    if len(shown) > 1 and usual[0] > usual[1:].max():
        return " ".join(sentences) or "It strikes the best balance of the figures."
    return " ".join(sentences) or "None is better on the figures, so it comes down to taste."


def caveats(table: Table, criteria: Criteria) -> list[str]:
    words = listed([quoted(word) for word in dict.fromkeys(criteria.unused)])
    return [*([f"{table.path.name} says nothing about {words}."] if words else []), *table.notes]


def _cell(row: Row, column: Column) -> str:
    value = row.values[column.name]
    return ("no", "yes")[value] if isinstance(value, bool) else row.text[column.name] or "unknown"


def _leads(quantity: Quantity, shown: Items) -> bool:
    if quantity.more_is_better is None or not quantity.known[shown[0]]:
        return False
    gains = quantity.numbers[shown] * (1 if quantity.more_is_better else -1)
    return bool(gains[0] == np.nanmax(gains) > np.nanmin(gains))


def _superlative(quantity: Quantity) -> str:
    if quantity.column.kind == "date":
        return f"the latest {quantity.name}"
    return f"the {'highest' if quantity.more_is_better else 'lowest'} {quantity.name}"


def _capital(words: str) -> str:
    return words[:1].upper() + words[1:]
