"""Tests one check against one case, in code alone. The answer is yes, no, or None for unknown."""

import operator
import time
from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import cache

from sayso.rules.actions import Action
from sayso.rules.cases import Case, text_of
from sayso.rules.details import Detect, detail_in
from sayso.rules.model import PARTIES, SUBJECTS, Check
from sayso.rules.money import money, sums_in
from sayso.rules.places import is_chatbot, is_in, is_party, short_name
from sayso.rules.words import stems, telling, words

Answer = bool | None

_COMPARISONS = {">": operator.gt, ">=": operator.ge, "<": operator.lt, "<=": operator.le}
_DAY = 24 * 60 * 60


def all_of(answers: Iterable[Answer]) -> Answer:
    seen = set()
    for answer in answers:
        if answer is False:
            return False
        seen.add(answer)
    return None if None in seen else True


def any_of(answers: Iterable[Answer]) -> Answer:
    return negated(all_of(map(negated, answers)))


def negated(answer: Answer) -> Answer:
    return None if answer is None else not answer


def families(checks: Sequence[Check]) -> list[list[Check]]:
    """Groups of which each must hold, by any of its members. The costly subjects come last."""
    alone = [[check] for check in checks if check.kind not in (*PARTIES, *SUBJECTS)]
    shared = ([check for check in checks if check.kind in kinds] for kinds in (PARTIES, SUBJECTS))
    return [*alone, *filter(None, shared)]


class Checker:
    """For one round of checks, in which a text is searched once however many cases share it."""

    def __init__(self, detect: Detect | None = None) -> None:
        self._detect = cache(detect) if detect else None
        self._stems = cache(lambda text: frozenset(stems(text)))
        self._detail_in = cache(detail_in)

    def holds(self, check: Check, case: Case, *, lifts: bool = False) -> Answer:
        """With `lifts`, a yes would lift the rule, so it is given less readily."""
        action, path, values = case.action, case.subject, check.values
        if check.kind in ("place", "target", "type", "age") and not path:
            return lifts  # A rule on files says nothing of a step that touches none.
        match check.kind:
            case "place":
                return bool(path and any(is_in(path, place) for place in values))
            case "target":
                landing = case.into or case.path
                return bool(landing and any(is_in(landing, place) for place in values))
            case "type":
                is_folder = path and lifts and (path.is_dir() or not path.suffix)
                return bool(is_folder or (path and path.suffix[1:].lower() in values))
            case "age":
                return _is_aged(case, values)
            case "count":
                return _compared(Decimal(len(action.paths)), values)
            case "amount" | "budget":
                return _is_priced(case, check, lifts=lifts)
            case "tool":
                known = (stems(action.tool), stems(action.destination))
                return any(set(stems(name)) <= {*known[0], *known[1]} for name in values)
            case "party":
                return _is_with(case, values, lifts=lifts)
            case "remote":
                return action.to_model or (action.leaves and is_chatbot(action.site))
            case "outsider":  # Only the user knows which addresses are their own people's.
                return None if case.recipient else action.leaves
            case "detail":
                return self._has_detail(case, values)
            case "mark":
                return self._is_marked(case, values)
            case "about":
                return self._is_about(case, values, lifts=lifts)

    def _has_detail(self, case: Case, kinds: tuple[str, ...]) -> Answer:
        action = case.action
        known = action.details
        if self._detail_in(action.text, kinds, self._detect if known is None else _told(known)):
            return True
        if not (case.path and action.leaves and known is None):
            return False
        held = text_of(case.path)  # A server is given the path, and sends what the file holds.
        return None if held is None else bool(self._detail_in(held, kinds, self._detect))

    def _is_marked(self, case: Case, marks: Sequence[str]) -> Answer:
        held = text_of(case.path) if case.path else ""
        name = short_name(case.subject) if case.subject else ""
        text = " ".join(words(f"{name} {case.action.text} {held or ''}"))
        is_found = any(f" {' '.join(words(mark))} " in f" {text} " for mark in marks)
        return is_found or (None if held is None else False)

    def _is_about(self, case: Case, topics: Sequence[str], *, lifts: bool) -> bool:
        """Whether the topic's own words are there. If not, a model is asked."""
        action = case.action
        said = set(stems(short_name(case.subject))) if case.subject else set()
        if not case.subject or (action.leaves and not lifts):
            said |= self._stems(_words_of(action))
        if case.subject and not lifts and any(is_in(case.subject, each) for each in topics):
            return True  # A folder of that very name, however far up.
        return any(set(telling(topic)) <= said for topic in topics)


def _words_of(action: Action) -> str:
    return f"{action.tool if action.destination else ''} {action.summary} {action.text}"


@cache
def _told(kinds: frozenset[str]) -> Detect:
    return lambda _: kinds


def _compared(value: Decimal, quantity: Sequence[str]) -> bool:
    return bool(_COMPARISONS[quantity[0]](value, Decimal(quantity[1])))


def _is_aged(case: Case, quantity: Sequence[str]) -> Answer:
    try:
        changed = case.path.lstat().st_mtime if case.path else None
    except OSError:
        return None
    return None if changed is None else _compared(Decimal(time.time() - changed) / _DAY, quantity)


def _is_priced(case: Case, check: Check, *, lifts: bool) -> Answer:
    is_spending = "buy" in case.deeds
    written = case.action.amounts or ([] if is_spending else sums_in(case.action.text))
    sums = [found for each in written if (found := money(each))]
    if not sums:
        return None if is_spending else lifts
    currency = check.values[2]
    if any(each.currency not in ("", currency) for each in sums):
        return None
    fits = _compared(max(each.amount for each in sums), check.values)
    # One purchase can break a month's budget, but cannot show that it is kept.
    is_settled = check.kind == "amount" or fits == check.values[0].startswith(">")
    return fits if is_settled else None


def _is_with(case: Case, parties: Sequence[str], *, lifts: bool) -> Answer:
    action = case.action
    if "mail" in case.deeds and not case.recipient:
        return None
    if lifts and "buy" in case.deeds and not action.site:
        return None  # A server's name does not say which shop it buys from.
    others = [] if lifts and case.recipient else [action.site, action.destination]
    addresses = [each for each in (case.recipient, *others) if each]
    if not addresses:
        return None if case.deeds & {"buy", "visit", "download", "submit"} else lifts
    return any(is_party(address, party) for address in addresses for party in parties)
