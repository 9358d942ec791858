"""Asks for a form's field, and reads what the user has said since their request."""

import re
from collections.abc import Sequence

from sayso.agent.pauses import numbered, respond
from sayso.agent.web import details
from sayso.agent.web.visit import Moved, Visit
from sayso.events import CANCEL, SKIP, Answer, Decision, Paused
from sayso.tools.web.page import TEXT_ROLES, Control
from sayso.tools.wording import quoted

_WITHHOLDING = re.compile(
    r"(?i)\W*(?:(?:I(?:'d| would)? )?(?:rather|prefer) not|I (?:don't|do not"
    r"|won't)\b|leave (?:it|that)|skip\b|n/?a$)"
)
# One answer can fill several fields: by the kind of the first, the question and the other kinds.
_WHOLES = {
    "first name": ("What is the full name?", ("last name",)),
    "street": ("What is the whole address?", ("city", "postcode")),
    "address": ("What is the whole address?", ("city", "postcode")),
}
_MOST_OPTIONS = 12


def asked_as(field: Control) -> str:
    return (field.group or "Option") if field.role == "radio" else field.name


def ask_for(visit: Visit, field: Control, fields: Sequence[Control], complaint: str) -> None:
    """Answers are read from the log, by `later_words`."""
    name, offered = asked_as(field), field.options[:_MOST_OPTIONS]
    prompt = f"What should go in {quoted(name.rstrip(':* '))}?"
    kinds = {details.kind_of(each) for each in fields if not each.filled}
    is_first_part = not complaint and details.kind_of(field) in _WHOLES
    if is_first_part and kinds & set(_WHOLES[details.kind_of(field)][1]):
        prompt = _WHOLES[details.kind_of(field)][0]
    if field.role == "radio":
        offered = tuple(c.label for c in fields if (c.role, c.group) == ("radio", field.group))
    elif field.role == "checkbox":
        prompt, offered = f"The form needs this ticked: {quoted(name, 200)} Shall I?", ("Tick it",)
    card = Decision(
        kind="question",
        prompt=prompt,
        why=f"{visit.site} says: {complaint}"
        if complaint
        else f"The form on {visit.site} asks for it.",
        options=(*numbered(offered), *([] if field.required else [SKIP]), CANCEL),
        binds=f"field\n{name}\n{len(visit.did('submit'))} {len(later_words(visit))}",
    )
    respond(visit.work, card)
    raise Moved


def later_words(visit: Visit) -> list[tuple[str, str]]:
    """What the user has said in this step, each with the field that it was asked for, if any."""
    events = visit.work.step.events()
    cards = {e.decision.id: e.decision for e in events if isinstance(e, Paused)}
    said = []
    for answer in (each for each in events if isinstance(each, Answer) and each.decision in cards):
        card = cards[answer.decision]
        picked = card.option(answer.option)
        if card.binds.startswith("field\n") and picked != CANCEL:
            words = picked.label if picked and picked != SKIP else answer.text or ""
            said.append((card.binds.split("\n")[1], "" if _WITHHOLDING.match(words) else words))
        elif card.needs_approval and not answer.approved:
            said.append(("", answer.text or answer.reason or ""))
    return said


def amended(
    values: dict[Control, str], fields: Sequence[Control], label: str, words: str
) -> dict[Control, str]:
    """An answer may give more than the one field that it was asked for."""
    asked = [each for each in fields if label and asked_as(each) == label]
    lead = {
        "name": "My name is",
        "first name": "My name is",
        "address": "My address is",
        "street": "My address is",
    }
    opening = lead.get(details.kind_of(asked[0]), "") if asked else ""
    is_sentence = re.search(r"(?i)\b(?:my|name|address)\b", words)
    texts = [each for each in fields if each.role in TEXT_ROLES]
    texts += [each for each in fields if details.kind_of(each) == "state"]
    found = details.values_in(
        words if is_sentence else f"{opening} {words}", texts if label else fields
    )
    for field in asked if words else ():
        if field.role in TEXT_ROLES:
            is_part = field in found and (is_sentence or len(found) > 1)
            found[field] = found[field] if is_part else details.written_for(field, words)
        elif field.role == "checkbox":
            found[field] = "on" if re.match(r"(?i)tick|yes|ok|sure|I agree", words) else "off"
        elif field.role == "select" and (option := details.option_for(field, words)):
            found[field] = option
        elif field.role == "radio":
            is_meant = details.option_for(details.as_one(field, asked), words) == field.label
            found |= {field: "on"} if is_meant else details.values_in(words, asked)
    groups = {each.group for each in found if each.role == "radio"}
    kept = {c: v for c, v in values.items() if not (c.role == "radio" and c.group in groups)}
    return kept | found
