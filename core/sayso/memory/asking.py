"""The policy that asks. It learns from each question whether that was worth the interruption."""

from collections.abc import Sequence

from sayso.memory.notebook import Notebook
from sayso.store.memories import Lesson

_SKIPPED, _ANSWERED, _CHANGED_THE_RESULT = 0.0, 0.6, 1.0
_PRIOR_QUESTIONS = 3
_FADING = 0.93
_REMEMBERED = 200
_COSTS = {"rarely": 2.4, "balanced": 1.0, "often": 0.4}


class Policy:
    """Covers one sort of question, such as those that narrow a choice of monitors."""

    def __init__(self, notebook: Notebook, sort: str) -> None:
        self._notebook = notebook
        self._sort = sort
        self._past = notebook.lessons("question", sort, _REMEMBERED)
        self._patience = _mean(notebook.lessons("question", None, _REMEMBERED), _ANSWERED)
        self._cared = notebook.lessons("care", sort, _REMEMBERED)
        self.cost = _COSTS[notebook.store.settings.get().asking]
        """What an interruption costs this user, where 1 is the usual."""
        self.is_curious = self.cost < 1

    def worth(self, subject: str) -> float:
        """Of a question about `subject`, where 1 is that of a first question to a new user."""
        own = [each for each in self._past if each.data["subject"] == subject]
        named = sum(subject in each.data["subjects"] for each in self._cared)
        return _mean(own, self._patience) / _ANSWERED * (1 + named / (len(self._cared) + 1))

    def is_worth_asking(self, subject: str, chance: float) -> bool:
        """Given the chance that the answer matters. A new user is asked when it is over a half."""
        return chance * self.worth(subject) ** 3 > (1 - chance) * self.cost**3

    def note_care(self, subjects: Sequence[str], event: int) -> None:
        """A request spoke of these by itself."""
        if subjects:
            self._notebook.note("care", self._sort, event, subjects=subjects)

    def learn(self, subject: str, event: int, *, answered: bool, changed: bool) -> None:
        worth = _SKIPPED if not answered else _CHANGED_THE_RESULT if changed else _ANSWERED
        self._notebook.note("question", self._sort, event, subject=subject, worth=worth)


def _mean(lessons: Sequence[Lesson], prior: float) -> float:
    weights = [_FADING**age for age in reversed(range(len(lessons)))]
    total = sum(weight * each.data["worth"] for weight, each in zip(weights, lessons, strict=True))
    return float(total + _PRIOR_QUESTIONS * prior) / (sum(weights) + _PRIOR_QUESTIONS)
