"""The values that the user's words give for a form's fields."""

import re
from collections.abc import Sequence
from datetime import date

from sayso.agent.harness.dates import moments_in, parts_of
from sayso.agent.numbers import with_digits
from sayso.agent.web.aims import quoted_in
from sayso.agent.web.persons import person_in
from sayso.agent.wording import is_form_among, terms
from sayso.tools.web.items import MONEY
from sayso.tools.web.page import TEXT_ROLES, Control

# What a field is for, by its label and its markup. The first that fits counts.
_KINDS = {
    "": r"coupon|promo|voucher|discount|gift|company|search|subject"
    r"|line ?2|addr(?:ess)? ?2|apartment",
    "email": r"e ?-?mail",
    "phone": r"\b(?:tel|(?:tele)?phone|mobile|cell)\b",
    "postcode": r"post(?:al)? ?code|\bzip\b",
    "city": r"\b(?:city|town|level2|suburb|locality)\b|^place\W*$",
    "state": r"\b(?:state|province|level1)\b",
    "street": r"street|line ?1|addr(?:ess)? ?1",
    "address": r"\baddr|(?:deliver|ship|send)\w* to",
    "full name": r"first (?:and|&) last|full name",
    "first name": r"(?:first|given|fore) ?name",
    "last name": r"(?:last|family|sur) ?name",
    "name": r"\b(?:(?:full ?)?name|recipient|customer)\b",
    "birth": r"\b(?:birth\w*|dob|bday)\b",
    "quantity": r"\b(?:quantity|qty|how many|copies|count)\b",
    "party": r"\b(?:guests?|people|party|persons|adults|covers)\b",
    "date": r"\b(?:date\w*|day)\b",
    "time": r"\btime\b",
    "message": r"\b(?:message|comments?|notes?|enquiry|question|feedback|instructions)\b",
}
CONTACT = (
    "email",
    "phone",
    "postcode",
    "city",
    "state",
    "street",
    "address",
    "first name",
    "last name",
    "name",
)
DECLINED = re.compile(
    r"(?i)\b(?:no|not|without|don['’]?t|can['’]?t|cannot|won['’]?t|never|skip|untick|uncheck"
    r"|remove|drop|decline|minus|hold the"
    r"|leave (?:off|out)|take (?:off|out)|(?:turn|switch) off|opt (?:me )?out)\b"
    r"((?:(?!\b(?:but|with|and)\b)[^,.;!?\n])*)"
)
_NO_EXTRAS = re.compile(
    r"(?i)\b(?:no|without|skip|remove|untick)(?: \w+){0,2} (?:extras?|add-?ons?)\b"
)
_OF_NO_ACCOUNT = frozenset(
    "add yes me my order delivery shipping free only want like send day per include".split()  # noqa: SIM905
)


def kind_of(control: Control) -> str:
    typed = {"email": "email", "tel": "phone", "date": "date", "time": "time"}.get(control.kind, "")
    for text in (
        re.sub(r"\(.*\)", "", control.label.lower()),
        control.label.lower(),
        control.hints,
    ):
        for kind, pattern in _KINDS.items():
            if re.search(pattern, text):
                return kind if kind == "birth" else typed or kind.removeprefix("full ")
    return typed or "message" * (control.kind == "textarea")


def is_personal_field(control: Control) -> bool:
    return control.role in TEXT_ROLES and kind_of(control) in (*CONTACT, "birth")


def values_in(words: str, fields: Sequence[Control]) -> dict[Control, str]:
    """For a tick box or a radio button, the value is "on" or "off"."""
    known, found = _by_kind(words), {}
    kinds = {kind_of(each) for each in fields}
    if kinds & {"city", "postcode"} and "street" in known:
        known["address"] = known["street"] if "city" in kinds else known["address"]
    for field in fields:
        value = None
        if field.role in TEXT_ROLES:
            value = _labelled(words, field, fields) or known.get(kind_of(field))
            value = value and written_for(field, value)
        elif field.role == "select":
            value = _option_in(words, field, fields, known)
        elif field.role == "checkbox":
            value = _ticking(words, field)
        elif field.role == "radio":
            option = _option_in(words, as_one(field, fields), fields, known)
            value = "on" if option == field.label else None
        if value:
            found[field] = value
    return found


def as_one(radio: Control, fields: Sequence[Control]) -> Control:
    """A group of radio buttons, as the list that it amounts to."""
    labels = (each.label for each in fields if (each.role, each.group) == ("radio", radio.group))
    return Control(ref="", role="select", label=radio.group, options=tuple(labels))


def quantities(fields: Sequence[Control], number: int) -> dict[Control, str]:
    """The field for how many, if there is one, with its value."""
    boxes = [each for each in fields if each.role in (*TEXT_ROLES, "select")]
    counts = [
        c for c in boxes if kind_of(c) == "quantity" or (c.kind == "number" and not kind_of(c))
    ]
    return {c: option_for(c, str(number)) or str(number) for c in counts[:1]}


def written_for(field: Control, value: str) -> str:
    """A date or a time, in the form that the field's type takes."""
    if field.kind not in ("date", "time"):
        return value
    today = date.today()
    day, clock = day_and_time(value, today)
    if day and day < today.isoformat() and not re.search(r"\d{4}|yester|last", value):
        day = f"{today.year + 1}{day[4:]}"  # A form asks about days to come.
    return (day if field.kind == "date" else clock) or value


def day_and_time(words: str, today: date) -> tuple[str | None, str | None]:
    """As an input of each type takes them."""
    parts = parts_of(words, today, day_first=False)
    day = (
        f"{parts.get('year', today.year)}-{parts['month']:02}-{parts['day']:02}"
        if {"month", "day"} <= parts.keys()
        else None
    )
    return day, f"{parts['hour']:02}:{parts.get('minute', 0):02}" if "hour" in parts else None


def option_for(field: Control, value: str) -> str | None:
    same = (each for each in field.options if terms(each) == terms(value) != [])
    clock = day_and_time(value, date.today())[1] if re.search(r"(?i):\d|[ap]m", value) else None
    timed = (
        each for each in field.options if clock and day_and_time(each, date.today())[1] == clock
    )
    begun = (each for each in field.options if value and terms(each)[:1] == [value])
    return next(same, None) or next(timed, None) or next(begun, None) or _abbreviated(value, field)


def _option_in(
    words: str, field: Control, fields: Sequence[Control], known: dict[str, str]
) -> str | None:
    given = (_labelled(words, field, fields), known.get(kind_of(field)))
    is_timed = any(re.search(r"\d:\d\d|\d ?[ap]m\b", each) for each in field.options)
    for value in filter(None, (*given, known.get("time") if is_timed else None)):
        if option := option_for(field, value):
            return option
    yes, no = (
        next((o for o in field.options if re.match(rf"(?i){each}\b", o)), None)
        for each in ("yes", "no")
    )
    if (
        yes
        and no
        and (met := [word for word in _telling(field.label) if is_form_among(word, terms(words))])
    ):
        return no if _is_declined(words, met) else yes
    return _named(words, field.options)


def _abbreviated(value: str, field: Control) -> str | None:
    """An option by its value in the markup, as "OR" is Oregon's."""
    codes = zip(field.codes, field.options, strict=False)
    return next((option for code, option in codes if value and code.upper() == value.upper()), None)


def _by_kind(words: str) -> dict[str, str]:
    found = person_in(words).details
    moments = [words[start:end] for start, end in moments_in(words)]
    for moment in moments:
        day, clock = day_and_time(moment, date.today())
        found |= {kind: moment for kind, part in (("date", day), ("time", clock)) if part}
    if party := re.search(
        r"(?i)\bfor (\d\d?)\b(?![:./]| ?[ap]m)|\b(\d\d?) (?:people|guests|adults)",
        with_digits(words),
    ):
        found["party"] = party[1] or party[2]
    if count := re.search(
        r"(?i)\b(?:make (?:it|that)|quantity(?: of| to|:)?) (\d+)", with_digits(words)
    ):
        found["quantity"] = count[1]
    saying = re.search(
        r"(?i)\b(?:saying|that says|asking|(?:tell|ask)(?:ing)? them)(?: that|:)? "
        r"(.+?)(?:\.? (?:My (?:name|e-?mail)|I (?:do not|don't) want)\b|$)",
        words,
    )
    if saying:
        found["message"] = next(iter(quoted_in(saying[1])), saying[1])
    return found


def _labelled(words: str, field: Control, fields: Sequence[Control]) -> str | None:
    """As in `city: Leeds`, `set the title to "Draft"` and `"Draft" as the title`."""

    def spelled(control: Control) -> str:
        label = re.sub(r"(?i)\(.*?\)|\b(?:your|enter|the)\b", "", control.label)
        return r"\W+".join(map(re.escape, re.findall(r"\w+", label)))

    if not (label := spelled(field)):
        return None
    others = "|".join(filter(None, map(spelled, fields)))
    value = r"""(?:["“]([^"”]*)["”]|'([^']*)')"""
    ends = (
        r"[;\n]|\.(?:\s|$)|$|(?:,| and|, and| with) (?:the |my )?"
        rf"(?:{others}|click|press|then)\b"
    )
    quoting = (
        rf"\b{label}(?: field| box)?(?: (?:is|to|as|with|of)| ?[:=])? ?{value}",
        rf"{value} (?:in|into|as|for) (?:the |my )?{label}\b",
    )
    bare = (
        rf"\b{label}(?: field| box)?(?: (?:is|to)| ?[:=]) ?(.+?)(?={ends})",
        rf"(?:^|[,:;] ){label} ([^,]+?)(?=,|{ends})",
    )
    # A name, an address or a contact has a shape of its own, which says better where it ends.
    has_shape = kind_of(field) in CONTACT and kind_of(field) in person_in(words).details
    for pattern in quoting if has_shape else (*quoting, *bare):
        if match := re.search(pattern, words, re.IGNORECASE):
            return next(each for each in match.groups() if each is not None)
    return None


def _telling(label: str) -> list[str]:
    plain = terms(MONEY.sub("", re.sub(r"\(.*?\)", "", label)))
    return [word for word in plain if word not in _OF_NO_ACCOUNT] or plain


def _named(words: str, labels: Sequence[str]) -> str | None:
    """The one whose own words the user has used. A bare number names nothing."""
    said = terms(person_in(words).rest)
    shared = (
        set.intersection(*(set(_telling(each)) for each in labels)) if len(labels) > 1 else set()
    )
    own = {label: [w for w in _telling(label) if w not in shared] for label in labels}
    met = [
        label
        for label, its in own.items()
        if any(len(word) > 1 and word.isalpha() for word in its)
        and all(word in said for word in its if word.isalpha() or len(labels) > 4)
        and not _is_declined(words, its)
    ]
    met = met or [each for each in labels if re.search(rf"(?i)\bsize:? {re.escape(each)}\b", words)]
    return max(met, key=lambda label: len(own[label]), default=None)


def _ticking(words: str, field: Control) -> str | None:
    own, said = _telling(field.label), terms(words)
    met = [word for word in own if is_form_among(word, said)]
    if (met and _is_declined(words, met)) or (_NO_EXTRAS.search(words) and not field.required):
        return "off"
    return "on" if own and (len(met) == len(own) or len(met) > 1 + len(own) // 3) else None


def _is_declined(words: str, own: Sequence[str]) -> bool:
    return any(is_form_among(word, own) for each in DECLINED.findall(words) for word in terms(each))
