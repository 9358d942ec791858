"""What the user is asked before a site is visited, told something, or sent a form."""

import contextlib
import re
import socket
from collections.abc import Collection, Sequence
from urllib.parse import unquote_plus, urlsplit

from sayso.agent import oversight
from sayso.agent.pauses import approve, respond
from sayso.agent.work import Work
from sayso.errors import SaysoError
from sayso.events import CANCEL, HANDED_BACK, Decision, Message, Passage, Sent
from sayso.privacy.kinds import IDENTIFIERS, MARKED
from sayso.privacy.preferences import Preferences
from sayso.privacy.standins import STAND_IN
from sayso.rules.actions import Action, Deed
from sayso.store.live import Live
from sayso.tools.web import addresses
from sayso.tools.web.items import MONEY, NAME, PRICE, Fields
from sayso.tools.web.page import Control, Page
from sayso.tools.web.tab import Tab
from sayso.tools.wording import listed, quoted

SEARCHING = "I am looking for {} on a website."
"""The shield reads sentences. Alone, a word such as "kayak" looks to it like a name."""
_YOURS = {
    "login": "log in",
    "code": "enter the code",
    "payment": "enter the payment details",
    "captcha": "answer the CAPTCHA",
}
_BUYING = re.compile(r"(?i)\b(?:order|buy|pay|purchase|book|reserve|donate|check ?out)\b")
_TOTAL = re.compile(r"(?i)\b(?:total|to pay|due)\b")
_MACHINERY = re.compile(
    r"(?i)csrf|xsrf|token|nonce|viewstate|session|stamp"
    r"|validation|^_|\bsig|hash"
)
_RANDOM = re.compile(r"\d{8}|(?=\S*\d)(?=\S*[A-Za-z])[\w+/=-]{12}")
_MOST_AMOUNTS = 12


class Stuck(SaysoError):
    """The errand cannot go on. Its message says what was seen, and what the user can do."""


def to_visit(work: Work, tab: Tab, url: str) -> None:
    """Raises `Stuck` for an address that may not open, and `Refused` if the user says no."""
    site = addresses.site_of(url)
    if why := addresses.refusal(url, tab.typed):
        raise Stuck(why)
    action = Action("browse", ("visit",), f"Open {site}", site=url)
    if addresses.is_among(url, tab.sites):
        oversight.permit(work, action)
    else:
        card = Decision(
            kind="approval",
            prompt=f"Visit {site}?",
            why="You did not name this site, and Sayso has not been there before.",
            preview=url,
            warnings=tuple(oversight.check(work, action)),
        )
        approve(work, card)
    if site not in tab.typed and (why := addresses.refusal(url, tab.typed, _numbers_of(url))):
        raise Stuck(why)
    tab.sites.add(site)


def to_put_in_address(work: Work, url: str, *, is_composed: bool) -> None:
    """An address that no page offered is read by the shield; any other, for what was typed."""
    parts = urlsplit(url)
    text = unquote_plus(f"{parts.path} {parts.query} {parts.fragment}")
    lines = (line for sent in _sent(work) for line in sent.messages[0].content.splitlines())
    typed = (line.partition(": ")[2].casefold() for line in lines)
    words = re.sub(r"[/&=_]+", " ", text).strip()
    if any(len(each) > 4 and each in text.casefold() for each in typed) or (
        is_composed and words and is_personal(work, words)
    ):
        to_disclose(work, url, [f"Address: {url}"], "This address holds a personal detail.")


def to_disclose(work: Work, url: str, lines: Sequence[str], why: str) -> None:
    """Each line is "Label: value". What this site has been told already is not asked again."""
    site = addresses.site_of(url)
    told = [each.messages[0].content for each in _sent(work) if each.destination == site]
    if not (lines := [line for line in lines if not any(line in each for each in told)]):
        return
    text = "\n".join(lines)
    action = Action("browse", ("type",), f"Tell {site}", site=url, text=text, leaves=True)
    card = Decision(
        kind="disclosure",
        prompt=f"Give this to {site}?",
        why=why,
        preview=text,
        destination=site,
        warnings=(*oversight.check(work, action), *_unencrypted(url)),
    )
    note_sent(work, url, text, approve(work, card).decision)


def note_sent(work: Work, url: str, text: str, decision: str, hidden: int = 0) -> None:
    said = (Message(role="user", content=text),)
    site = addresses.site_of(url)
    work.step.record(
        Sent(destination=site, url=url, model="", messages=said, decision=decision, hidden=hidden)
    )


def shielded_query(work: Work, query: str) -> tuple[str, int]:
    """The query less its personal details, and how many those were."""
    passage = _shielded(work, SEARCHING.format(query))
    before, after = SEARCHING.split("{}")
    left = passage.outgoing.removeprefix(before).removesuffix(after)
    left = re.sub(rf"(?:{STAND_IN.pattern})(?:['’]s)?", "", left, flags=STAND_IN.flags)
    return " ".join(left.split()), sum(detail.action != "send" for detail in passage.details)


def is_personal(work: Work, text: str) -> bool:
    details = _shielded(work, text).details
    return any(d.kind in (*IDENTIFIERS, MARKED) or d.action != "send" for d in details)


def hand_over(work: Work, page: Page, secrets: Sequence[Control]) -> None:
    """Returns once the user has had this very page, and handed it back."""
    deeds = listed(list(dict.fromkeys(_YOURS[each.secret] for each in secrets if each.secret)))
    card = Decision(
        kind="question",
        prompt=f"Please {deeds} on {addresses.site_of(page.url)} yourself.",
        why="Sayso never types or reads these. Take over the page in the window's browser, "
        "and hand it back when you are done. Do not type them here.",
        options=(HANDED_BACK, CANCEL),
        binds=page.document,
    )
    respond(work, card)


def submission(
    work: Work,
    page: Page,
    control: Control,
    summary: str,
    own: Collection[str],
    item: Fields | None,
) -> Decision:
    """The approval for using a control. `own` are the labels of the fields that were filled in."""
    form, site = page.form_of(control), addresses.site_of(control.origin or page.url)
    target = control.href or (form.action if form else "")
    fields = page.fields_with(control) if form or not (item or control.href) else []
    fields += [c for c in page.controls if c.secret == "payment" and c not in fields and not item]
    shown = [(each, line) for each in fields if (line := _line(each, each.label in own))]
    given = [line for each, line in shown if each.label in own or each.secret]
    defaults = [(each, line) for each, line in shown if line not in given]
    hidden = [
        f"{name}: {value} (hidden)"
        for name, value in (form.hidden if form else ())
        if value
        and value not in (item or {}).values()
        and not (_MACHINERY.search(name) or _RANDOM.search(value))
    ]
    amounts = [] if item else _amounts(page, fields)
    is_elsewhere = addresses.site_of(target) not in ("", site)
    parts = {
        f"Site: {page.url.partition('?')[0]}": [f"It goes to {target}"] * is_elsewhere,
        "Item": [f"{key}: {value}" for key, value in (item or {}).items() if key[0] != "@"],
        "Your values": given,
        "Filled in by the page": [*(line for _, line in defaults), *hidden],
        "Not in view": [f"{name}: {value}" for name, value in (form.unseen if form else ())],
        "Amounts on the page": amounts,
    }
    preview = "\n\n".join(
        "\n  ".join([heading, *lines])
        for heading, lines in parts.items()
        if lines or heading.startswith("Site")
    )
    is_purchase = _BUYING.search(control.label) or (item and PRICE in item)
    totals = [line for line in amounts if _TOTAL.search(line)][-1:] or amounts
    prices = MONEY.findall("\n".join(totals) or (item or {}).get(PRICE, ""))
    does: tuple[Deed, ...] = ("submit", "buy") if is_purchase else ("submit",)
    values = "\n".join([*given, *([f"Item: {item[NAME]}"] if item else amounts)])
    address = target if is_elsewhere else control.origin or page.url
    action = Action(
        "browse", does, summary, site=address, amounts=tuple(prices), text=values, leaves=True
    )
    ticked = [quoted(c.label) for c, _ in defaults if c.role == "checkbox"]
    extras = f"The page ticked {listed(ticked)} by itself. Say so if you would rather go without."
    return Decision(
        kind="approval",
        prompt=f"{summary}?",
        why="This may submit, buy, send or delete something, and Sayso cannot undo it.",
        preview=preview,
        preview_format="form",
        warnings=(*oversight.check(work, action), *([extras] if ticked else [])),
        binds=target.partition("?")[0],
    )


def _shielded(work: Work, text: str) -> Passage:
    preferences = Preferences.of(work.step.store.settings.get())
    work.step.show(Live("Looking for personal details"))
    return work.resources.delegate.shield.passage(text, None, preferences)[0]


def _line(control: Control, is_own: bool) -> str:
    if control.secret:
        return f"{control.name}: {'entered by you' if control.filled else 'empty'}"
    if control.role == "radio":
        return f"{control.group or 'Option'}: {control.label}" if control.checked else ""
    if control.role == "checkbox":
        return (
            f"{control.name}: ticked" if control.checked else f"{control.name}: not ticked" * is_own
        )
    is_shown = control.filled and control.region != "nav"
    return f"{control.name}: {' '.join(control.value.split())}" if is_shown else ""


def _amounts(page: Page, fields: Sequence[Control]) -> list[str]:
    offers = {each.label for each in fields}
    lines = page.text.splitlines()
    found = [
        f"{before} {line}" if MONEY.fullmatch(line) and not MONEY.search(before) else line
        for before, line in zip(["", *lines], lines, strict=False)
        if MONEY.search(line) and line not in offers and len(line) < 160
    ]
    totals = [line for line in found[_MOST_AMOUNTS:] if _TOTAL.search(line)]
    return [line.strip()[-160:] for line in (*found[:_MOST_AMOUNTS], *totals[-3:])]


def _sent(work: Work) -> list[Sent]:
    return [
        each
        for _, each in work.step.store.log.of_type(Sent, work.step.task)
        if not each.model and each.messages
    ]


def _unencrypted(url: str) -> list[str]:
    is_open = url.startswith("http:") and not addresses.is_private(url)
    return ["This site is not encrypted, so others on the network could read it."] * is_open


def _numbers_of(url: str) -> list[str]:
    """A name that does not resolve is left for the browser to report."""
    with contextlib.suppress(OSError, UnicodeError):
        return [str(found[4][0]) for found in socket.getaddrinfo(urlsplit(url).hostname, None)]
    return []
