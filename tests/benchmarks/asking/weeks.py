"""Fifty tasks for each simulated user, and then a change of taste.

Every request leaves at least five rows and states no goal, so every one is the user's to decide.
Users take up the offer to choose alone when it comes.
"""

from statistics import fmean, median

from .requests import KINDS, draw
from .sessions import attempt, opened, start_afresh, summary
from .users import User

_TASKS, _AFTER_THE_CHANGE, _FEWEST = 50, 12, 5


def main(options):
    runs, always, never, corrections, sizes = [], [], [], [], []
    with opened(options.data) as sayso:
        for number in range(options.users):
            user = User(options.data, number + (0 if options.tuning else 1000))
            kinds = KINDS if options.mixed else [KINDS[number % len(KINDS)]]
            requests = [_request(options, user, kinds) for _ in range(_TASKS + _AFTER_THE_CHANGE)]
            sizes += [len(request.fitting) for request in requests]
            start_afresh(sayso)
            sayso.memory.set_enabled(False)
            last = requests[_TASKS - 10 : _TASKS]
            always += [attempt(sayso, user, request) for request in last]
            never += [attempt(sayso, user, request, never_ask=True) for request in last]
            sayso.memory.set_enabled(True)
            runs.append([attempt(sayso, user, request) for request in requests[:_TASKS]])
            user.change_taste()
            corrections.append(_until_it_asks(sayso, user, requests[_TASKS:]))
            marks = (
                "?+-"[(o.unasked_fit is not None) + (o.unasked_fit is False)] for o in runs[-1]
            )
            line = "".join(
                str(o.pauses) if m == "?" else m for o, m in zip(runs[-1], marks, strict=True)
            )
            print(f"{kinds[0]:<9}{line}", flush=True)
    early, late = ([o for run in runs for o in run[at : at + 10]] for at in (0, _TASKS - 10))
    fall = 1 - fmean(o.pauses for o in late) / fmean(o.pauses for o in early)
    unasked = [o.unasked_fit for run in runs for o in run if o.unasked_fit is not None]
    print(f"A request leaves {median(sizes):.0f} rows at the median.")
    print(summary("Sayso, tasks 1 to 10", early), summary("Sayso, tasks 41 to 50", late), sep="\n")
    print(summary("Always ask, 41 to 50", always), summary("Never ask, 41 to 50", never), sep="\n")
    print(f"{fall:.0%} fewer interruptions; {sum(unasked)} of {len(unasked)} unasked picks fit.")
    print(f"Corrections after a change of taste, until it asks each time: {corrections}")


def _request(options, user, kinds):
    kind, random = user.random.choice(kinds), user.random
    while True:
        limits = random.randint(2, 4)
        request = draw(options.data, kind, random, tuning=True, limits=limits, with_goal=False)
        if sum(bool(row["price"]) for row in request.fitting) >= _FEWEST:
            return request


def _until_it_asks(sayso, user, requests):
    """Corrections before the first two tasks in a row that begin with a pause."""
    corrections = asked = 0
    for request in requests:
        outcome = attempt(sayso, user, request)
        corrections += outcome.corrected
        asked = asked + 1 if outcome.pauses and not outcome.corrected else 0
        if asked == 2:
            break
    return corrections
