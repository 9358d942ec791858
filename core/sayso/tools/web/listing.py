"""A page in a few lines, for a model: its controls by number, its items, and its first words."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from sayso.tools.web.items import best_list
from sayso.tools.web.page import FIELD_ROLES, Control, Page

TOKENS = 1400
_MOST_ALIKE, _MOST_OPTIONS, _LONGEST = 3, 6, 70
_SHARES = (0.6, 0.25, 0.15)


@dataclass(frozen=True)
class Listing:
    text: str
    controls: tuple[Control, ...]
    """Number 1 is the first."""


def listing(
    page: Page, bearing: Callable[[str], float], count_tokens: Callable[[str], int]
) -> Listing:
    """`bearing` says how much a text has to do with the request. What has most comes first."""

    def within(lines: list[str], share: float) -> list[str]:
        room = TOKENS * share - 30
        for place, line in enumerate(lines):
            if (room := room - count_tokens(line) - 1) < 0:
                return lines[:place]
        return lines

    def weight(control: Control) -> tuple[bool, float, bool, bool]:
        is_field = control.role in FIELD_ROLES or control.submits
        return control.region == "dialog", bearing(control.name), is_field, control.region == "main"

    seen = Counter[tuple[str, str]]()
    controls = []
    for control in sorted(page.controls, key=weight, reverse=True):
        seen[control.role, control.name] += 1
        if seen[control.role, control.name] <= _MOST_ALIKE:
            controls.append(control)
    numbered = within([f"[{n}] {described(c)}" for n, c in enumerate(controls[:99], 1)], _SHARES[0])
    records = [fields for _, fields in best_list(page)]
    rows = sorted(
        (" | ".join(each.values())[: 2 * _LONGEST] for each in records), key=bearing, reverse=True
    )
    prose = [line[: 3 * _LONGEST] for line in (*page.alerts, *page.text.splitlines()[:40])]
    parts = [
        f"Page: {page.title[:_LONGEST]} ({page.url[:_LONGEST]})",
        f"Controls ({len(numbered)} of {len(page.controls)}):",
        *numbered,
        *([f"Items ({len(rows)}):", *within(rows, _SHARES[1])] if rows else []),
        "Text:",
        *within(prose, _SHARES[2]),
    ]
    return Listing("\n".join(parts), tuple(controls[: len(numbered)]))


def described(control: Control) -> str:
    states = {
        "ticked": control.checked,
        "not ticked": control.checked is False,
        "open": control.expanded,
        "closed": control.expanded is False,
        "required": control.required,
        "disabled": control.disabled,
        "for the user alone": control.secret,
        f"holds “{control.value[:_LONGEST]}”": control.value,
        f"offers {', '.join(control.options[:_MOST_OPTIONS])[: 2 * _LONGEST]}": control.options,
    }
    state = ", ".join(words for words, holds in states.items() if holds)
    return f"{control.role} “{control.name[:_LONGEST]}”{f' ({state})' if state else ''}"
