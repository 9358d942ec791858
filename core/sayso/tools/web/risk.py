"""Which uses of a control can be shown to be mere reading or filling in. All others need approval.

A page can lie about its controls, so the browser also holds back what an unapproved order sends.
"""

import re
from typing import Literal
from urllib.parse import parse_qsl, unquote, urlsplit

from sayso.tools.web.page import FIELD_ROLES, TEXT_ROLES, Control, Page

_DEEDS = (
    "add|buy|pay|purchase|delete|remove|erase|destroy|cancel|confirm|submit|send|approve|accept"
    "|(?:un)?subscribe|log ?out|sign ?out|vote|donate|transfer|reserve|place|apply|publish|reset"
)
_ACTING_LABEL = re.compile(
    rf"(?i)^\W*(?:(?:yes|quick|one.click|1.click|re)\W*)?(?:{_DEEDS}|(?:order|book)(?! (?:hist|det"
    r"|stat|summ|rev)))\b|\b(?:(?:buy|order|book|pay) now|(?:complete|finish) (?:my |your )?\w+)\b"
)
_ACTING_ADDRESS = re.compile(rf"(?i)(?:do )?(?:{_DEEDS})(?: (?:to )?(?:\w+))?")
_COMMANDING = ("action", "do", "op", "cmd")
_SEARCHING = re.compile(r"(?i)\b(?:search|find|filter|query|keywords?|look ?up)\b")
_NEXT_PAGE = re.compile(
    r"(?i)\W*(?:(?:go to )?next(?: page| \d+| results?)*|older(?: \w+)?|more(?: results| \w+s)?"
    r"|(?:load|show|see|view)(?: me| \d+| the)? (?:more|next)(?! (?:info"
    r"|detail|about|filter))[\w ()]{0,20})\W*"
    r"|[\[( ]*[>›»→]{1,2}[\]) ]*"
)


def leave_for(control: Control, page: Page) -> Literal["read", "search", "send"]:
    """The leave that a click on it needs. For a text box, `leave_to_enter` covers the Enter key."""
    if control.submits:
        return "send" if _ACTING_LABEL.search(control.label) else leave_to_enter(control, page)
    if control.role in (*FIELD_ROLES, "option"):
        return "read"
    if control.href:
        is_act = _ACTING_LABEL.search(control.label) or looks_like_an_act(control.href)
        return "send" if is_act else "read"
    only_shows = control.role == "tab" or control.expanded is not None
    return "read" if only_shows and not _ACTING_LABEL.search(control.label) else "send"


def leave_to_enter(control: Control, page: Page) -> Literal["search", "send"]:
    """Only a form that fetches results is no submission."""
    form = page.form_of(control)
    if form is None:
        return "search" if is_search_box(control, page) else "send"
    boxes = [each for each in page.fields_with(control) if each.role in TEXT_ROLES]
    is_search = form.is_search or any(is_search_box(each, page) for each in boxes)
    return "search" if is_search and form.method == "get" else "send"


def is_search_box(control: Control, page: Page) -> bool:
    if control.role not in TEXT_ROLES or control.secret or control.kind == "number":
        return False
    form = page.form_of(control)
    is_named = control.hints.split()[:1] in (["q"], ["s"])
    if (
        is_named
        or control.role == "searchbox"
        or _SEARCHING.search(f"{control.label} {control.hints}")
    ):
        return True
    own = [each for each in page.controls if form and each.form == form.ref]
    is_alone = sum(each.role in TEXT_ROLES for each in own) == 1
    is_marked = any(each.submits and _SEARCHING.search(each.label) for each in own)
    return bool(form and is_alone and (form.is_search or is_marked))


def looks_like_an_act(url: str) -> bool:
    """Some sites buy or delete on a plain link, such as /cart/add?id=3 or ?action=delete."""
    parts = urlsplit(url)
    words = [re.sub(r"\.\w+$", "", each) for each in unquote(parts.path).split("/")]
    words += [v if k in _COMMANDING else k for k, v in parse_qsl(parts.query, True)]
    return any(_ACTING_ADDRESS.fullmatch(re.sub(r"[-_]", " ", word)) for word in words)


def next_page(page: Page) -> Control | None:
    for control in reversed(page.usable):
        is_next = "next" in control.hints.split() or _NEXT_PAGE.fullmatch(control.label)
        is_elsewhere = control.href != page.url
        is_alone = is_next and len(page.alike(control.role, control.label)) < 3
        if (
            is_alone
            and is_elsewhere
            and control.role not in FIELD_ROLES
            and not _posts(control, page)
        ):
            return control
    return None


def _posts(control: Control, page: Page) -> bool:
    """A form's "Next" is a step towards a submission."""
    return control.submits and len(page.fields_with(control)) > 1
