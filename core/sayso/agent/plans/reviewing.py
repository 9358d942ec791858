"""The pause before a plan is run, where there is enough at stake to be worth one."""

from sayso.agent.pauses import approve
from sayso.agent.plans.outline import as_text, outline
from sayso.agent.work import Result, Work
from sayso.events import Answer, Decision, Paused

_SECONDS_WORTH_A_PAUSE = {"often": 30, "balanced": 180, "rarely": 900}
_PARTS_WORTH_A_PAUSE = {"often": 8, "balanced": 20, "rarely": 200}
_HOW = "You can reword, reorder or drop any step, now or while it runs."


def review(work: Work) -> Result:
    """The step that stands before an ordinary plan."""
    if work.arguments.get("asked"):
        _ask(work, "You asked to see the plan first.")
    elif work.step.store.settings.get().asking != "rarely":
        _ask(work, "This has many steps.")
    return Result("Going ahead")


def review_plan(
    work: Work, graph: int, size: str, parts: int, seconds: float, *, is_sent: bool
) -> None:
    """For a long job that knows its parts, and has not begun on them."""
    events = work.step.store.log.events(work.step.task, after=graph)
    shown = {e.decision.id for e in events if isinstance(e, Paused) and e.decision.kind == "plan"}
    if any(isinstance(e, Answer) and e.decision in shown and e.approved for e in events):
        return  # An edit after the approval is the user's own, and needs no other.
    asking = work.step.store.settings.get().asking
    if work.arguments.get("review"):
        _ask(work, f"You asked to see the plan first. It reads {size}.")
    elif seconds >= _SECONDS_WORTH_A_PAUSE[asking]:
        _ask(work, f"It reads {size}, which may take some minutes.")
    elif is_sent:
        _ask(work, f"It reads {size}, and each part would go to {work.remote}, through the shield.")
    elif parts >= _PARTS_WORTH_A_PAUSE[asking]:
        _ask(work, f"It reads {size}.")


def _ask(work: Work, why: str) -> None:
    steps = outline(work.step.store.log.events(work.step.task))
    preview = as_text(steps, states=False)
    approve(
        work,
        Decision(
            kind="plan", prompt="Go ahead with this plan?", why=f"{why} {_HOW}", preview=preview
        ),
    )
