"""What happens on the device after a remote model has replied."""

import json

from sayso.agent.step import Step
from sayso.errors import SaysoError
from sayso.events import APPROVE, DENY, Answer, Decision, Message, ModelCall
from sayso.models.engine import Grammar, Prompt, Sampling
from sayso.privacy.restoring import restore, restore_call
from sayso.privacy.shielded import request_of
from sayso.privacy.standins import StandIns

_ONE_SENTENCE = Grammar(r"start: /[^\n]{10,300}[.!]/")
_LONGEST = 1500
_SURE = 1.5
"""By how much, in log-probability, "Yes" must beat "No". A needless note is worse than none."""


def release_to_network(step: Step, call: ModelCall) -> ModelCall | Answer:
    """Real values enter a link or a network-bound argument only under a disclosure of their own.

    Denied, a link in the reply keeps its stand-ins, and tool calls are not returned at all.
    """
    stand_ins = StandIns(call.stand_ins)
    output = restore(call.output, stand_ins, in_links=True)
    calls = tuple(restore_call(each, stand_ins, in_links=True) for each in call.tool_calls)
    unchanged = set(call.output.splitlines())
    lines = [line for line in output.splitlines() if line not in unchanged]
    lines += [
        f"{real.name} {json.dumps(real.arguments, ensure_ascii=False)}"
        for real, held in zip(calls, call.tool_calls, strict=True)
        if real != held
    ]
    if not lines:
        return call
    answer = step.decide(
        Decision(
            kind="disclosure",
            prompt="Put your real details into this?",
            why=f"{call.remote} wrote them into a link or a request to another service. "
            "Whoever runs that service would see them.",
            options=(APPROVE, DENY),
            preview="\n".join(lines),
            destination="another service",
            binds=call.key,
        )
    )
    if answer.approved:
        return call.model_copy(update={"output": output, "tool_calls": calls})
    return call if calls == call.tool_calls and answer.text is None else answer


def finish_on_device(step: Step, call: ModelCall) -> ModelCall:
    """Let the on-device model add what follows from the sentences that were kept back."""
    if not call.withheld:
        return call
    facts = " ".join(call.withheld)[:_LONGEST]
    setting = (
        f"Question: {request_of(call.prompt)[-_LONGEST:]}\n\nAnswer: {call.output[:_LONGEST]}\n\n"
        f"The answer was written without knowing this: {facts}\n\n"
    )
    try:
        yes, no = step.score(
            "weigh_withheld",
            _prompt(setting + "Does it change the answer? Say Yes or No."),
            ["Yes", "No"],
        )
        if yes - no < _SURE:
            return call
        task = "In one sentence, tell the person who asked how it changes the answer."
        note = step.generate("finish", _prompt(setting + task), Sampling(90), _ONE_SENTENCE)
    except SaysoError as error:  # The reply is paid for and whole, so it is not thrown away.
        warning = f"What stayed on this device was not taken into account. {error}"
        return call.model_copy(update={"warnings": (*call.warnings, warning)})
    if not note.complete:
        return call
    warning = "The last paragraph was added on this device, from sentences that were not sent."
    output = f"{call.output.rstrip()}\n\n{note.output.strip()}"
    return call.model_copy(update={"output": output, "warnings": (*call.warnings, warning)})


def _prompt(text: str) -> Prompt:
    return Prompt((Message(role="user", content=text),))
