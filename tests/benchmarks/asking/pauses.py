"""Precision and recall of pausing, for a new user, on requests of which half need no pause."""

from dataclasses import replace
from random import Random

from .requests import KINDS, draw
from .sessions import attempt, opened, summary
from .users import User

_EACH = 90


def main(options):
    random = Random(options.tuning)
    drawn = {True: {}, False: {}}
    while min(map(len, drawn.values())) < _EACH:
        request = draw(
            *(options.data, random.choice(KINDS), random),
            tuning=options.tuning,
            limits=random.randint(1, 4),
            with_goal=random.random() < 0.7,
        )
        if len(drawn[request.needs_pause]) < _EACH:
            drawn[request.needs_pause][request.text] = request
    requests = [*drawn[True].values(), *drawn[False].values()]
    user, outcomes, silent = User(options.data, options.tuning), [], []
    with opened(options.data) as sayso:
        sayso.memory.set_enabled(False)
        for request in requests:
            outcomes.append(outcome := attempt(sayso, user, request))
            is_wrong = bool(outcome.pauses) != request.needs_pause
            if options.tuning and (is_wrong or (request.fitting and not outcome.succeeded)):
                print(f"{len(request.fitting)} fit, {outcome.pauses} pauses: {request.text}")
            silent.append(
                attempt(sayso, user, request, never_ask=True) if outcome.pauses else outcome
            )
    hits = sum(bool(outcome.pauses) for outcome in outcomes[:_EACH])
    paused = sum(bool(outcome.pauses) for outcome in outcomes)
    print(f"{len(requests)} requests: precision {hits / paused:.1%}, recall {hits / _EACH:.1%}")
    print(f"Of the {sum(bool(r.fitting) for r in requests)} that some row meets:")
    ways = {
        "Sayso": outcomes,
        "Always ask": [replace(each, pauses=max(each.pauses, 1)) for each in outcomes],
        "Never ask": silent,
    }
    for name, found in ways.items():
        print(summary(name, [o for o, r in zip(found, requests, strict=True) if r.fitting]))
