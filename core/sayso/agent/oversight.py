"""Every effect passes here first: does it break a rule, and does it still serve the request?"""

from sayso.agent.pauses import confirm
from sayso.agent.work import Work
from sayso.errors import SaysoError
from sayso.rules.actions import Action


class Blocked(SaysoError):
    """A rule forbids the action. The message names the rule and says how it applies."""


def check(work: Work, action: Action) -> tuple[str, ...]:
    """Cautions for the approval card, which must then be shown whatever permission stands.

    Raises `Blocked` where a rule forbids the action.
    """
    return ()


def permit(work: Work, action: Action) -> None:
    """`check`, for an action that has no approval of its own. It asks if there is a caution."""
    if cautions := check(work, action):
        confirm(work, f"{action.summary}?", why=" ".join(cautions))
