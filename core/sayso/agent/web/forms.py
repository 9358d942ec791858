"""Fills a form from the user's words and from memory, asks for the rest, and submits it."""

import re
from collections.abc import Sequence

from sayso.agent.harness import Tool
from sayso.agent.proof import look_before
from sayso.agent.recalling import note_use, stated
from sayso.agent.web import details
from sayso.agent.web.aims import without_addresses
from sayso.agent.web.asking import amended, ask_for, asked_as, later_words
from sayso.agent.web.consent import Stuck
from sayso.agent.web.visit import Moved, Visit
from sayso.agent.wording import terms
from sayso.tools.web import risk
from sayso.tools.web.items import Fields
from sayso.tools.web.page import FIELD_ROLES, TEXT_ROLES, Control, Page
from sayso.tools.wording import quoted

_FAULTING = re.compile(
    r"(?i)^\W*error\b|\b(?:is (?:required|missing|invalid"
    r"|not valid)|please enter)\b"
)
_RAISING = re.compile(r"(?i)increase|increment|more|plus|^\+$")
_SENDING = re.compile(
    r"(?i)\W*(?:submit|send|save|go|ok|done|search|find|apply|continue|next|confirm|book|reserve"
    r"|register|sign up|subscribe|place|request|post)\b"
)
_TIMES_TO_FILL = 3
_SAME_EXTRA = 0.22


def button_of(page: Page, field: Control | None = None) -> Control | None:
    """What submits the field's form, or else the page's fullest form."""

    def merit(button: Control) -> tuple[bool, int, bool]:
        fields = [c for c in page.fields_with(button) if c.region != "nav" and not c.secret]
        return button.region == "dialog", len(fields), bool(_SENDING.match(button.label))

    buttons = [
        each
        for each in page.usable
        if each.role in ("button", "text")
        and (each.submits or _SENDING.match(each.label))
        and (field is None or each.form == field.form)
    ]
    return max(buttons, key=merit, default=None)


def complete(
    visit: Visit,
    fields: Sequence[Control],
    given: dict[Control, str] | None = None,
    *,
    guess: bool = False,
) -> None:
    """`guess` lets the harness place the request's words in fields that no label explains."""
    fields = [c for c in fields if c.role in FIELD_ROLES and not (c.disabled or c.secret)]
    for field, number in (given or {}).items():
        _count_up(visit, field, number)
    fields = [c for c in fields if not (c.readonly and c.filled)]
    request = without_addresses(visit.work.words)
    values = _declined(visit, request, fields) | details.values_in(request, fields) | (given or {})
    if guess:
        values |= _guessed(visit, request, [c for c in fields if not c.filled], values)
    values = _remembered(visit, [c for c in fields if not (c in values or c.filled)]) | values
    values = _as_amended(visit, fields, values)
    skipped = {label for label, words in later_words(visit) if not words}
    groups = {each.group for each in values if each.role == "radio"}
    for field in fields:
        if _is_refused(visit, field, values.get(field, field.value)):
            ask_for(visit, field, fields, _complaint(visit.page, field))
        elif (
            field not in values
            and (_is_wanting(field, fields) or _is_suspect(visit, field))
            and asked_as(field) not in skipped
            and not (field.role == "radio" and field.group in groups)
        ):
            ask_for(visit, field, fields, "")
    if lacking := [c for c in fields if c.required and asked_as(c) in skipped and not c.filled]:
        raise Stuck(f"The form needs {quoted(lacking[0].name)}, so I have not sent it.")
    _set(visit, fields, values)


def amend(visit: Visit, fields: Sequence[Control]) -> None:
    """Change only what the user has asked for on a card, as in "no insurance"."""
    fields = [each for each in fields if not (each.disabled or each.secret)]
    _set(visit, fields, _as_amended(visit, fields, {}))


def _as_amended(
    visit: Visit, fields: Sequence[Control], values: dict[Control, str]
) -> dict[Control, str]:
    for label, words in later_words(visit):
        declined = _declined(visit, "" if label else words, fields)
        values = amended(values | declined, fields, label, words)
    return values


def _set(visit: Visit, fields: Sequence[Control], values: dict[Control, str]) -> None:
    if changes := {c: values[c] for c in fields if c in values and _differs(visit, c, values[c])}:
        visit.fill(changes, "fill")
        raise Moved  # A value may have brought up further fields, or changed the total.


def submit(visit: Visit, button: Control, purpose: str, item: Fields | None = None) -> None:
    page = visit.page
    is_final = item is None and risk.leave_for(button, page) == "send"
    own = page.fields_with(button)
    secrets = [
        c for c in page.controls if c.secret and (c in own or (is_final and c.secret != "login"))
    ]
    if empty := [each for each in secrets if not each.filled]:
        visit.hand_over(empty)
    if is_final:
        look_before(visit.work, visit.tab)
    visit.click(button, purpose, item=item)


def hand_over_any(visit: Visit) -> None:
    """With no other way on, a log-in or a CAPTCHA is what stands in the way."""
    if walls := [c for c in visit.page.controls if c.secret and not c.filled and c.region != "nav"]:
        visit.hand_over(walls)


def was_refused(visit: Visit) -> bool:
    """Whether the form that was last submitted is back, with a complaint about a field."""
    sent = visit.did("submit")
    buttons = visit.page.alike(sent[-1].role, sent[-1].label) if sent else []
    fields = visit.page.fields_with(buttons[0]) if buttons else []
    if any(
        _complaint(visit.page, each)
        or (each.required and each.role in TEXT_ROLES and not each.filled)
        for each in fields
    ):
        return True
    answered = {label for label, _ in later_words(visit)}
    if any(_is_suspect(visit, each) and each.name not in answered for each in fields):
        return True
    complaints = [
        a
        for a in visit.page.alerts
        if re.search(r"(?i)\b(?:error|sorry|invalid|fail\w*|not|declined|wrong|must)\b|n't", a)
    ]
    if sent and (complaints or visit.page.status >= 400):
        said = " ".join(complaints) or visit.page.text
        raise Stuck(f"The site did not accept it. It says: {quoted(' '.join(said.split()), 300)}")
    return False


def _count_up(visit: Visit, field: Control, number: str) -> None:
    """A quantity that cannot be typed has a button to raise it."""
    is_short = field.value.isdecimal() and number.isdecimal() and int(field.value) < int(number)
    if field.readonly and is_short and len(visit.did("count up")) < int(number):
        later = visit.page.controls[visit.page.controls.index(field) + 1 :][:2]
        if button := next((each for each in later if _RAISING.search(each.name)), None):
            visit.click(button, "count up", leave="read")
            raise Moved


def _differs(visit: Visit, field: Control, value: str) -> bool:
    """A page may tidy what is typed, or throw it out, so a value is given only so often."""
    if field.checked is not None:
        is_other = field.checked != (value == "on")
    else:
        is_other = field.value != value
    given = [e for e in visit.tab.moves_here if (e.label, e.text) == (field.label, value)]
    by_hand = any(e.by == "user" and e.label == field.label for e in visit.tab.moves_here)
    is_tidied = given and field.role in TEXT_ROLES and field.filled and not field.error
    if is_other and len(given) >= _TIMES_TO_FILL:
        raise Stuck(f"{quoted(field.name)} would not take {quoted(value)}.")
    return is_other and not (by_hand or is_tidied)


def _is_wanting(field: Control, fields: Sequence[Control]) -> bool:
    if field.role == "radio":
        group = [c for c in fields if (c.role, c.group) == ("radio", field.group)]
        return field == group[0] and len(group) > 1 and not any(c.checked for c in group)
    if field.role == "checkbox":
        return field.required and not field.checked
    if field.filled or field.optional:
        return False
    is_marked = any(each.required for each in fields if each.role in TEXT_ROLES)
    is_usual = (
        details.kind_of(field) in (*details.CONTACT, "date", "time") or field.role == "select"
    )
    return field.required or (is_usual and not is_marked)


def _is_suspect(visit: Visit, field: Control) -> bool:
    """An empty box in a form that came back unexplained may be what the site lacks."""
    sent = visit.did("submit")
    is_back = sent and visit.page.alike(sent[-1].role, sent[-1].label) and visit.page.session.markup
    is_empty = field.role in TEXT_ROLES and not (field.filled or field.optional)
    return bool(is_back and is_empty and details.kind_of(field) != "message")


def _is_refused(visit: Visit, field: Control, value: str) -> bool:
    """A complaint stays on the page until the form is next submitted."""
    moves = [e for e in visit.trail() if (e.action, e.label) == ("type", field.label) or e.acting]
    typed = [each.text for each in moves if not each.acting]
    is_stale, is_same = moves and not moves[-1].acting, value in (field.value, *typed[-1:])
    return bool(
        _complaint(visit.page, field) and field.role in TEXT_ROLES and is_same and not is_stale
    )


def _complaint(page: Page, field: Control) -> str:
    """Marked on the field, or else a line of the page that finds fault with it by name."""
    lines = (*page.alerts, *(each for each in page.text.splitlines() if _FAULTING.search(each)))
    own = set(terms(field.name))
    naming = (line for line in lines if own and line != field.label and own <= set(terms(line)))
    is_answer = page.session.markup or page.alerts
    return field.error or (next(naming, "") if is_answer else "")


def _declined(visit: Visit, words: str, fields: Sequence[Control]) -> dict[Control, str]:
    """The boxes that the user turns down in other words, as "no warranty" does a guarantee."""
    moved = {each.label for each in visit.tab.moves_here}
    boxes = [c for c in fields if c.role == "checkbox" and (c.checked or c.label in moved)]
    boxes = [each for each in boxes if not each.required]
    if not (
        boxes and (phrases := [each for each in details.DECLINED.findall(words) if terms(each)])
    ):
        return {}
    labels = [f"{each.label} {each.hints}" for each in boxes]
    vectors = visit.work.resources.embedder.embed([*labels, *phrases])
    nearness = vectors[len(boxes) :] @ vectors[: len(boxes)].T
    return {boxes[row.argmax()]: "off" for row in nearness if row.max() > _SAME_EXTRA}


def _remembered(visit: Visit, fields: Sequence[Control]) -> dict[Control, str]:
    found: dict[Control, str] = {}
    for field in (each for each in fields if details.is_personal_field(each)):
        for item in stated(visit.work, f"my {details.kind_of(field)}"):
            if value := details.values_in(item.text, fields).get(field):
                note_use(visit.work, [item])
                found[field] = value
                break
    return found


def _guessed(
    visit: Visit, request: str, fields: Sequence[Control], known: dict[Control, str]
) -> dict[Control, str]:
    open_ = {
        "_".join(terms(each.name)) or f"field_{place}": each
        for place, each in enumerate(fields)
        if each.role in TEXT_ROLES and each not in known and not details.is_personal_field(each)
    }
    if not open_ or visit.did("fill"):
        return {}
    properties = {key: {"type": "string", "description": c.name} for key, c in open_.items()}
    schema = {"type": "object", "properties": properties, "required": list(properties)}
    tool = Tool("fill_in_form", visit.page.title or "Fill in a form.", schema)
    taken = {f"known_{place}": value for place, value in enumerate(known.values())}
    filled = visit.work.resources.harness.fill(visit.work.step, request, tool, taken)
    return {open_[key]: str(value) for key, value in filled.items() if str(value) in request}
