"""Tells the things in a clause that each break its rule from those that must all hold."""

import re
from collections.abc import Iterator
from itertools import pairwise

from sayso.rules.clauses import Clause
from sayso.rules.mentions import TAKEN, Mention
from sayso.rules.model import PARTIES, QUANTITIES, SUBJECTS

_OR_ANYTHING = re.compile(
    r"(?i)\b(?:or|and) (?:any(?:thing| other| files?)|everything|files|the)\b"
)
_FOR_INSTANCE = re.compile(
    r"(?i)[\w -]+(?:\(|:|,? (?:such as|including|like|e\.g\.|for example))\W*"
    r"(?:(?:e\.g|i\.e|see|the|any\w*|every\w*|address\w*|files?|at|in|under)\b\W*)*$"
)
_OR = re.compile(r"(?i)(?: files?)?,? (?:n?or|and(?= (?:any|every)thing))\b(?!.*\b(?:it|them)\b)")
_AN_OBJECT = re.compile(r"(?i)\b(?:any\w*|every\w*|files?|documents?)\b")


def alternatives(clause: Clause, mentions: list[Mention]) -> Iterator[list[Mention]]:
    """ "Contracts or anything in Legal" are two things to guard, not one that is both."""
    kinds = [m for m in mentions if m.check.kind in ("about", "type", "detail", "mark")]
    places = [m for m in mentions if m.check.kind == "place" and m.start not in clause.exception]
    if kinds and places and _OR_ANYTHING.search(clause.text, kinds[0].start, places[0].start):
        yield [each for each in mentions if each not in places]
        yield [each for each in mentions if each not in kinds or each.start > places[0].start]
        return
    if pair := _either(clause, mentions):
        for dropped in reversed(pair):
            own = [m for m in mentions if m.check.kind != dropped.check.kind]
            own += [m for m in mentions if m not in own and m.start in clause.exception]
            yield from alternatives(clause, sorted(own, key=lambda each: each.start))
        return
    named = [m for m in mentions if m.check.kind in ("place", "party", "type")]
    is_instance = (
        kinds and named and _FOR_INSTANCE.match(clause.text, kinds[0].start, named[0].start)
    )
    if is_instance and kinds[0].check.kind == "about" and named[0].start not in clause.exception:
        yield [each for each in mentions if each != kinds[0]]
        yield [each for each in mentions if each not in named]
        return
    types = [m for m in kinds if m.check.kind == "type" and m.start not in clause.exception]
    topics = [
        m for m in kinds if types and m.check.kind == "about" and m.start <= types[0].start < m.end
    ]
    if topics:  # "Photos or signed contracts"
        yield [each for each in mentions if each not in topics]
    yield [each for each in mentions if not (topics and each in types)]


def _either(clause: Clause, mentions: list[Mention]) -> tuple[Mention, Mention] | None:
    """Two things of different kinds with an "or" between them: "over $50 or from a.example"."""
    if clause.stance.form not in ("plain", "limit"):
        return None
    named = (m for m in mentions if m.check.kind != "about" and m.start not in clause.exception)
    for one, other in pairwise(named):
        kinds, gap = {one.check.kind, other.check.kind}, clause.scan.rest[one.end : other.start]
        is_alike = len(kinds) == 1 or kinds <= {*PARTIES} or kinds <= {*SUBJECTS}
        # In "delete files in Legal or send to a.example", it is the same files that are sent.
        is_the_same = (
            any(one.end <= verb.start < other.start for verb in clause.verbs)
            and one.check.kind not in (*QUANTITIES, *PARTIES)
            and not _AN_OBJECT.search(gap)
        )
        if _OR.match(gap) and not (is_alike or is_the_same or TAKEN in gap):
            return one, other
    return None
