"""Simulated users. Their tastes are of a form that Sayso's model does not have.

They weigh ranks where it weighs logarithms, have one attribute that they like at a certain level,
care about one pair of attributes jointly, and like each item a little for no reason at all.
"""

import math
import re
from bisect import bisect_left
from collections import Counter
from random import Random

from sayso.events import DECIDE, SKIP, WAYS_OUT

from .requests import NUMERIC, catalogue

_WHIM, _SLIP = 0.1, 0.15
_SHOWN = {"true": "yes", "false": "no", "": "unknown"}
_WAYS = {"price": -1, "response_time": -1}


class User:
    def __init__(self, data, seed):
        self._data = data
        self.random = Random(seed)
        self.patience = self.random.choice([1, 3, 6])
        """How many questions they answer in one task."""
        self.skipping = self.random.choice([0.0, 0.1, 0.3])
        self.noticing = self.random.choice([0.7, 1.0])
        """How often they correct a pick that is outside their top three."""
        self._tastes = {}

    def change_taste(self):
        """Whoever saved now spends, and the other way about. All else is drawn afresh."""
        self._tastes = {
            kind: self._drawn(kind, thrift=-thrift) for kind, (thrift, _) in self._tastes.items()
        }

    def ranked(self, kind, rows, noise=0.0):
        if kind not in self._tastes:
            self._tastes[kind] = self._drawn(kind, self.random.choice([1, 1, 1, -0.5]))
        worth = self._tastes[kind][1]
        return sorted(rows, key=lambda row: -worth[id(row)] - self.random.gauss(0, noise))

    def answer(self, decision, kind, rows, asked):
        """The option, and the rows that are left after it."""
        options = [option for option in decision.options if option.id not in WAYS_OUT]
        if decision.kind == "choice":
            shown = {o.id: next((r for r in rows if is_shown(r, o)), None) for o in options}
            best = self.ranked(kind, list(filter(None, shown.values())), _SLIP)[:1]
            return next((key for key, row in shown.items() if [row] == best), DECIDE.id), rows
        if asked >= self.patience or self.random.random() < self.skipping:
            return SKIP.id, rows
        return answer_for(self.ranked(kind, rows, _SLIP)[0], decision, rows)

    def _drawn(self, kind, thrift):
        random, rows = self.random, catalogue(self._data, kind)
        worth = {id(row): random.gauss(0, _WHIM) - 6 * (not row["price"]) for row in rows}
        ranks = {c: _ranks(rows, c) for c in (*NUMERIC, "resolution") if c in rows[0]}
        for column, rank in ranks.items():
            weight = random.uniform(0.5, 4) * _WAYS.get(column, 1)
            weight = -thrift * random.uniform(3, 7) if column == "price" else weight
            ideal = random.random() if column == "screen_size" else None
            for key, level in rank.items():
                worth[key] += weight * (level if ideal is None else -abs(level - ideal))
        if len(ranks) > 1:
            one, other = random.sample(list(ranks.values()), 2)
            jointly = random.gauss(0, 1)
            for key in worth:
                worth[key] += jointly * one[key] * other[key]
        for column in sorted(rows[0].keys() - ranks.keys() - {"name"}):
            common = [
                value for value, _ in Counter(r[column] for r in rows).most_common(8) if value
            ]
            liked = {value: random.gauss(0, 1) for value in common if random.random() < 0.4}
            for row in rows:
                worth[id(row)] += liked.get(row[column], 0)
        return thrift, worth


def answer_for(wanted, question, rows):
    """The truthful answer of someone who wants that row, and the rows that it leaves."""
    words = re.fullmatch(r"What (.+) would suit you\?|(.+): yes or no\?", question.prompt)
    column = (words[1] or words[2]).lower().replace(" ", "_")
    options = [option for option in question.options if option.id not in WAYS_OUT]
    labels = [option.label for option in options]
    for option in options:
        if _fits(wanted, column, option.label, labels):
            return option.id, [row for row in rows if _fits(row, column, option.label, labels)]
    return SKIP.id, rows


def is_shown(row, option):
    cells = {name.lower().replace(" ", "_"): text for name, text in option.attributes.items()}
    return row["name"] == option.label and all(
        _SHOWN.get(row[name], row[name]) == text for name, text in cells.items()
    )


def reported(reply, rows):
    """The row that a reply names, if it is one of `rows`."""
    name, _, facts = reply.replace("\\", "").lower().partition("\n")[0].partition("**: ")
    for row in rows:
        cells = [(c.replace("_", " "), v) for c, v in row.items() if c not in ("name", "brand")]
        if name == f"**{row['name'].lower()}" and facts == (
            ", ".join(f"{column} {value}" for column, value in cells if value).lower() + "."
        ):
            return row
    return None


def _fits(row, column, label, labels):
    if not row[column]:
        return False
    cell = _SHOWN.get(row[column], row[column])
    if column in (*NUMERIC, "resolution"):
        ends = [_size(end) for end in label.split(" to ")]
        return ends[0] <= _size(cell) <= ends[-1]
    own, named = set(cell.lower().split(", ")), {each.lower() for each in labels}
    return bool(own - named) if label == "Something else" else label.lower() in own


def _size(text):
    return math.prod(map(float, re.split("[,×]", text)))


def _ranks(rows, column):
    known = sorted(_size(row[column]) for row in rows if row[column])
    return {
        id(row): bisect_left(known, _size(row[column])) / len(known) if row[column] else 0.5
        for row in rows
    }
