"""Checks the real state against the request. `check` works with no task, store or model."""

from sayso.agent.proof.concluding import conclude, hand_over, repair
from sayso.agent.proof.pages import Lists, look_before
from sayso.agent.proof.places import Absent, Present
from sayso.agent.proof.probes import Claim, File, Probes, check
from sayso.agent.proof.rows import HasRow, IsBest
from sayso.agent.proof.texts import Says
from sayso.events.views import HAND_OVER, REPAIR

__all__ = [
    "HAND_OVER",
    "REPAIR",
    "Absent",
    "Claim",
    "File",
    "HasRow",
    "IsBest",
    "Lists",
    "Present",
    "Probes",
    "Says",
    "check",
    "conclude",
    "hand_over",
    "look_before",
    "repair",
]
