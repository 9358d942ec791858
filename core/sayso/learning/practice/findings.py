"""What the journal adds up to: the choices to learn from, and the counts for the report."""

from sayso.learning.practice.hindsight import choices_in
from sayso.learning.practice.journal import Journal
from sayso.learning.practice.matching import match_in
from sayso.learning.practice.order import Method, Tally
from sayso.learning.practice.records import Choice, Dream, Episode, Match, Syllabus

MUST_HOLD = 0.7
"""The share of a round's replays that must succeed, or all that it imagined is dropped."""


def choices(journal: Journal, method: Method, round: int | None = None) -> list[Choice]:
    """Of one round, or of all that are kept."""
    rounds = journal.rounds if round is None else [round]
    imagined = [c for n in rounds for dream in trusted_dreams(journal, n) for c in dream.choices]
    if not method.failures:
        imagined = [c.model_copy(update={"bad": None}) for c in imagined if c.source != "recovery"]
    return [*imagined, *choices_in(journal.of(Episode, round), failures=method.failures)]


def matches(journal: Journal, round: int) -> list[Match]:
    won = (each for each in journal.of(Episode, round) if each.outcome.success)
    real = (match_in(each.exercise, each.strides) for each in won if not each.is_replay)
    imagined = (each.match for each in trusted_dreams(journal, round))
    return list(filter(None, (*real, *imagined)))


def trusted_dreams(journal: Journal, round: int) -> list[Dream]:
    replays = _replays(journal, round)
    refuted = {each.exercise.id for each in replays if not each.outcome.success}
    if not replays or sum(each.outcome.success for each in replays) < MUST_HOLD * len(replays):
        return []
    return [each for each in journal.of(Dream, round) if each.exercise.id not in refuted]


def tallied(so_far: Tally, journal: Journal, round: int) -> Tally:
    episodes = [each for each in journal.of(Episode, round) if not each.is_replay]
    dreams, replays = list(journal.of(Dream, round)), _replays(journal, round)
    return Tally(
        episodes=so_far.episodes + len(episodes),
        successes=so_far.successes + sum(each.outcome.success for each in episodes),
        imagined=so_far.imagined + len(dreams),
        dropped=so_far.dropped + len(dreams) - len(trusted_dreams(journal, round)),
        replayed=so_far.replayed + len(replays),
        held=so_far.held + sum(each.outcome.success for each in replays),
        matches=so_far.matches + len(matches(journal, round)),
        rows=so_far.rows + sum(len(each.choices) for each in journal.of(Syllabus, round)),
    )


def _replays(journal: Journal, round: int) -> list[Episode]:
    """One that met no fork says nothing of the world model."""
    return [each for each in journal.of(Episode, round) if each.is_replay and each.strides]
