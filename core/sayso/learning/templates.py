"""Prompts for work that code did, where no model saw one. docs/datasets.md shows each.

Each has a system message of its own, so that training on it leaves the agent's real jobs alone.
"""

from sayso.events import WAYS_OUT, Decision, Message, Option
from sayso.learning.rows import Example

_CHOOSE = "Pick the option that this user would pick. Answer with its label."
_PROPOSE = "Propose the change to the user's files that carries out the request."
_REPORT = "Word the reply to a request that has been carried out with the user's files."
_WHY_GOOD = "Why did I like that answer?"
_WHY_POOR = "Why did I dislike that answer?"
_WHY_BETTER = "Why did I prefer that answer to this one?\n\n{}"


def choice_prompt(request: str, decision: Decision) -> tuple[Message, ...]:
    lines = [f"Request: {request}", f"Question: {decision.prompt}", "Options:"]
    lines += (_option_line(each) for each in decision.options if each.id not in WAYS_OUT)
    if recommended := decision.option(decision.recommended):
        lines.append(f"Recommended: {recommended.label}")
    return _prompt(_CHOOSE, "\n".join(lines))


def proposal_prompt(request: str) -> tuple[Message, ...]:
    return _prompt(_PROPOSE, request)


def report_prompt(request: str) -> tuple[Message, ...]:
    return _prompt(_REPORT, request)


def reason_prompt(example: Example) -> tuple[Message, ...]:
    """It goes on from the judged answer, so that training reads their prompt once for both."""
    if example.good is None:
        question = _WHY_POOR
    else:
        question = _WHY_GOOD if example.bad is None else _WHY_BETTER.format(example.bad)
    answer = Message(role="assistant", content=example.good or example.bad or "")
    return *example.prompt, answer, Message(role="user", content=question)


def _option_line(option: Option) -> str:
    facts = [option.detail, *(f"{name}: {value}" for name, value in option.attributes.items())]
    about = "; ".join(filter(None, facts))
    return f"- {option.label} ({about})" if about else f"- {option.label}"


def _prompt(system: str, user: str) -> tuple[Message, ...]:
    return Message(role="system", content=system), Message(role="user", content=user)
