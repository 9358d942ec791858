"""What the rules did to a task."""

from typing import Literal

from sayso.events.base import BaseEvent


class RuleMet(BaseEvent):
    """A rule stopped an action, or made Sayso ask about it."""

    type: Literal["rule_met"] = "rule_met"
    rule: int
    action: str
    """The action's summary."""
    about: str = ""
    """For a rule that a model judges: what the model saw, by which it knows the like again."""
    verdict: Literal["stop", "ask"]
    paths: tuple[str, ...] = ()
    """Files that the step wanted to read. It may, once the user has approved."""
