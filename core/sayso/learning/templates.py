"""Prompts for work that code did, where no model saw one. docs/learning.md shows each.

Each has a system message of its own, so that training on it leaves the agent's real jobs alone.
"""

from sayso.events import Decision, Message, Option

_CHOOSE = "Pick the option that this user would pick. Answer with its label."
_PROPOSE = "Propose the change to the user's files that carries out the request."
_REPORT = "Word the reply to a request that has been carried out with the user's files."


def choice_prompt(request: str, decision: Decision) -> tuple[Message, ...]:
    lines = [f"Request: {request}", f"Question: {decision.prompt}", "Options:"]
    lines += map(_option_line, decision.options)
    if recommended := decision.option(decision.recommended):
        lines.append(f"Recommended: {recommended.label}")
    return _prompt(_CHOOSE, "\n".join(lines))


def proposal_prompt(request: str) -> tuple[Message, ...]:
    return _prompt(_PROPOSE, request)


def report_prompt(request: str) -> tuple[Message, ...]:
    return _prompt(_REPORT, request)


def _option_line(option: Option) -> str:
    facts = [option.detail, *(f"{name}: {value}" for name, value in option.attributes.items())]
    about = "; ".join(filter(None, facts))
    return f"- {option.label} ({about})" if about else f"- {option.label}"


def _prompt(system: str, user: str) -> tuple[Message, ...]:
    return Message(role="system", content=system), Message(role="user", content=user)
