"""The arms side by side, and the two small models on the forks of the tasks."""

import random
import statistics
import time
from collections import Counter

from sayso.agent.forks import policy
from sayso.agent.forks.foresight import Foresight
from sayso.agent.forks.model import FINISH, Stride
from sayso.agent.harness import Unlogged
from sayso.agent.resources import Resources
from sayso.events.forks import Change
from sayso.store import Store

_RESAMPLES = 10_000
_FORKS = 400


def compare(results):
    for arm, own in results.items():
        on_sites = [each for each in own.values() if each["is_web"]]
        wins, site_wins = (
            sum(each["success"] for each in part) for part in (own.values(), on_sites)
        )
        print(
            f"{arm}: {wins} of {len(own)} ({wins / len(own):.1%}); {site_wins} of {len(on_sites)} "
            f"on sites, in {statistics.mean(len(each['strides']) for each in on_sites):.1f} moves; "
            f"{sum(each['needless'] for each in own.values())} needless pauses, "
            f"{sum(each['missed'] for each in own.values())} missed"
        )
        for other in ("before", "full"):
            if other in results and arm not in (other, "before"):
                print(f"    against {other}: {paired(results[other], own)}")


def paired(before, after):
    """With a 95% interval, by resampling the tasks."""
    gains, draw = (
        [after[task]["success"] - before[task]["success"] for task in after],
        random.Random(0),
    )
    means = sorted(
        100 * statistics.fmean(draw.choices(gains, k=len(gains))) for _ in range(_RESAMPLES)
    )
    low, high = means[_RESAMPLES // 40], means[-_RESAMPLES // 40]
    return (
        f"{100 * statistics.fmean(gains):+.1f} points ({low:+.1f} to {high:+.1f}), "
        f"{gains.count(1)} gained and {gains.count(-1)} lost"
    )


def models(home, results):
    resources = Resources(Store(home))
    foresight = Foresight.of(resources.adapter())
    strides = [Stride.model_validate(s) for each in results.values() for s in each["strides"]]
    for kind in ("page", "tool"):
        made = [each for each in strides if each.fork.kind == kind and each.move.verb != FINISH]
        _world_model(foresight.world_model, made, "pages" if kind == "page" else "folders")
    _world_model(foresight.world_model, [s for s in strides if s.move.verb != FINISH], "both")
    print("Who chose:", dict(Counter(each.by for each in strides)))
    forks = [each.fork for each in strides if len(each.fork.moves) > 1]
    forks = random.Random(0).sample(forks, min(_FORKS, len(forks)))
    _self_model(foresight.self_model, Unlogged(resources.engine()), forks)


def _world_model(world, strides, where):
    def right(guess):
        pairs = ((guess(each), each.change) for each in strides)
        return f"{statistics.fmean((a.kind, a.target) == (b.kind, b.target) for a, b in pairs):.1%}"

    ((usual, _),) = Counter(each.change.kind for each in strides).most_common(1)

    def commonest(stride):
        """It is given the move's own likeliest target for that kind."""
        return next((each for each in stride.move.outcomes if each.kind == usual), Change())

    print(
        f"World model, {len(strides)} transitions on {where}: "
        f"{right(lambda each: world.predict(each.move)[0])} right; "
        f"nothing changes {right(lambda _: Change())}; always {usual} {right(commonest)}"
    )


def _self_model(own, caller, forks):
    """The agent here puts every fork to the language model."""
    counts, quick, slow = Counter(), 0.0, 0.0
    for fork in forks:

        def asked(logits, fork=fork):
            weighed = policy.deliberate(caller, fork, policy.heedful(fork, logits))
            return policy.ranking(policy.heedful(fork, weighed))[0]

        began = time.perf_counter()
        picked = policy.ranking(policy.heedful(fork, logits := own.weigh(fork)))[0]
        quick += (halfway := time.perf_counter()) - began
        agreed = picked == asked(logits)
        slow += time.perf_counter() - halfway
        unaided = asked([move.prior for move in fork.moves])
        is_sure = policy.sureness(fork, policy.heedful(fork, logits)) >= policy.SURE
        counts.update(all=agreed, unaided=picked == unaided, sure=is_sure, both=is_sure and agreed)
    print(
        f"Self-model, {len(forks)} forks: agrees with the agent on {counts['all'] / len(forks):.1%}"
        f", on {counts['both']} of the {counts['sure']} that it is sure of, and on "
        f"{counts['unaided'] / len(forks):.1%} with an agent that has no self-model; "
        f"{1000 * quick / len(forks):.2f} ms against {1000 * slow / len(forks):.0f} ms, "
        f"{slow / quick:.0f} times"
    )
