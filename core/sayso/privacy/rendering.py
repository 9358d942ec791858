"""Writes the outgoing text."""

from collections.abc import Iterable

from sayso.events import Detail, Passage
from sayso.privacy.coarsening import Calendar, rough
from sayso.privacy.routing import Fate
from sayso.privacy.standins import StandIns


def render(
    label: str, text: str, fates: Iterable[Fate], stand_ins: StandIns, calendar: Calendar | None
) -> Passage:
    details, pieces, done = [], [], 0
    for fate in fates:
        span = fate.span
        becomes = _becomes(fate, span.of(text), stand_ins, calendar)
        pieces += [text[done : span.start], becomes]
        done = span.end
        details.append(
            Detail(
                start=span.start,
                end=span.end,
                kind=span.kind,
                action=fate.action,
                becomes=becomes,
                why=fate.why,
            )
        )
    outgoing = "".join(pieces) + text[done:]
    return Passage(label=label, original=text, outgoing=outgoing, details=tuple(details))


def _becomes(fate: Fate, value: str, stand_ins: StandIns, calendar: Calendar | None) -> str:
    if fate.action == "send":
        return value
    if fate.action == "withhold":
        return ""
    kind = fate.span.kind
    label = stand_ins.issue(kind, value)
    hint = calendar.interval(label, value) if calendar and kind == "date" else None
    if fate.action == "coarsen":
        hint = ", ".join(filter(None, (rough(kind, value), hint)))
    return f"[{label}: {hint}]" if hint else f"[{label}]"
