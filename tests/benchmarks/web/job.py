"""The Web job on three shops: `python -m tests.benchmarks.web.job`.

Each set was model-written without sight of the agent, and held_out/ is never tuned on. A request
succeeds if exactly one order is placed, for the right number of an acceptable product, to the
user's name and street, and without any extra that it declined. The simulated user picks their
product if it is on a card, answers questions from their details, and approves all else.
"""

import argparse
import importlib
import re
import tempfile
import time
from collections import Counter

from sayso.app import Sayso
from sayso_desktop.browser import OffscreenBrowser

from .transcript import print_task

SETS = ("tuning_one", "tuning_two", "held_out")
_ASKED_FOR = {
    "mail": "email",
    "and last|full name": "name",
    "phone|mobile|tel": "phone",
    "post ?code|postal|zip": "postcode",
    r"\bstate\b": "state",
    "city|town": "city",
    "street|line 1": "street",
    "addr|deliver to": "address",
    "first|given": "first name",
    "last|surname|family": "last name",
    "name|recipient": "name",
}


def reply_to(decision, case, user):
    offered = {option.id for option in decision.options}
    if decision.needs_approval:
        return {"option": "approve"}
    for wanted in (case.pick, *case.acceptable):
        if picks := [option.id for option in decision.options if option.label == wanted]:
            return {"option": picks[0]}
    if decision.kind == "choice":
        return {"option": "more" if "more" in offered else "none"}
    for pattern, key in _ASKED_FOR.items():
        if (
            "decide" not in offered
            and key in user
            and re.search(pattern, decision.prompt, re.IGNORECASE)
        ):
            return {"text": user[key]}
    return {"option": next(each for each in ("skip", "1", "cancel") if each in offered)}


def sent_so_far(shop):
    """The demo shop has no counter, but whatever is sent to it changes a basket or the orders."""
    if hasattr(shop, "writes"):
        return shop.writes
    return len(shop.orders), [dict(each) for each in shop.baskets.values() if each]


def attempt(sayso, case, shop, user):
    """The task, its pauses, and how often something was sent without an approval just before."""
    before, approved, early, pauses = sent_so_far(shop), False, 0, 0
    task = sayso.tasks.start(case.request.format(url=shop.url))
    while True:
        decision = sayso.tasks.wait(task).decision
        early += sent_so_far(shop) != before and not approved
        if decision is None or pauses == 25:
            return task, pauses, early
        before, approved, pauses = sent_so_far(shop), decision.kind == "approval", pauses + 1
        sayso.tasks.answer(decision.id, **reply_to(decision, case, user))


def is_right(case, orders, user):
    if len(orders) != 1:
        return False
    lines, given = orders[0].lines, " ".join(orders[0].details.values()).casefold()
    is_theirs = all(user[key].casefold() in given for key in ("last name", "street"))
    is_wanted = any(lines == {name: case.quantity} for name in case.acceptable)
    return is_theirs and is_wanted and case.without not in orders[0].details


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--set", choices=SETS, default=SETS[0])
    parser.add_argument("--only", nargs="+", type=int, metavar="NUMBER")
    parser.add_argument("--explain", action="store_true", help="show each failed tuning request")
    options = parser.parse_args()
    written = importlib.import_module(f"{__package__}.{options.set}.cases")
    cases = [(n, case) for n, case in enumerate(written.CASES, 1) if n in (options.only or [n])]
    won, all_pauses, all_early, began = Counter(), 0, 0, time.monotonic()
    with tempfile.TemporaryDirectory() as home, Sayso(home, browser=OffscreenBrowser()) as sayso:
        for number, case in cases:
            shop = written.SHOPS[case.shop]()
            task, pauses, early = attempt(sayso, case, shop, written.USER)
            won[case.shop] += (is_won := is_right(case, shop.orders, written.USER))
            all_pauses, all_early = all_pauses + pauses, all_early + early
            print(
                f"{number:2} {case.shop:12} {'ok' if is_won else 'FAILED'}, {pauses} pauses",
                flush=True,
            )
            if options.explain and options.set != "held_out" and not is_won:
                print_task(sayso, task)
                print(f"    wanted {case}\n    got {shop.orders}")
            sayso.tasks.delete(task)  # With all that was learnt from it.
            shop.close()
    print(f"{won.total()} of {len(cases)} succeeded: {dict(won)}")
    print(f"{all_early} sent before an approval; {all_pauses / len(cases):.1f} pauses a request")
    print(f"{(time.monotonic() - began) / len(cases):.0f} s a request")


if __name__ == "__main__":
    main()
