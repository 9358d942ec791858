"""Which requests are for the browser. The reader knows no addresses, and no open page."""

import re

from sayso.agent import prompts
from sayso.agent.progress import Progress
from sayso.agent.web.aims import INTO, aims_in, without_addresses
from sayso.events import Proposal
from sayso.tools.web import addresses

BROWSE = "browse"
_KEEPING = re.compile(
    r"(?i)(?:,? (?:and then|and|then)|[.;]) ((?:save|add|put|append) (?:it|that|this|the \w+)"
    r" (?:to|as|in|on) (?!(?:\w+ )?(?:basket|cart|bag|trolley))\S.*)"
)
_ABOUT_THE_ADDRESS = re.compile(
    r"(?i)\W*(?:please )?(?:write|draft|compose|remember|forget|note"
    r"|rewrite|reword|proofread|replace|my (?:\w+ )?(?:web)?site is"
    r"|is \S+ (?:an? )?(?:scam|safe|legit\w*|phishing|real)"
    r"|rename(?=.*\w\.[a-z]{2,4} (?:to|as) )"
    r"|never|always|don't|do not|(?:create|make) an? (?:\w+ )?(?:file|note)"
    r"|(?:add|append|put) (?!.*\b(?:basket|cart|bag|trolley)\b).*\b"
    r"(?:list|notes?|file|\.md|\.txt))\b"
)
_ABOUT_A_SENDER = re.compile(
    r"(?i)\b(?:my (?:files?|folder|documents)|e-?mails?|letters?|invoices?|receipts?|statements?"
    r"|spen[dt]|paid|notes|spreadsheet|contract)\b"
)
_ON_PASTED_TEXT = re.compile(
    r"(?i)\b(?:reply|answer|summar|translat|correct"
    r"|shorten|fix|make this)"
)
_ON_FILES = re.compile(
    r"(?i)\w\.[a-z]{2,4}\b|\b(?:folder|files?|undo|my "
    r"(?:\w+ )?(?:list|notes))\b"
)
_ON_THE_PAGE = re.compile(r"(?i)\b(?:page|site|website|shop|article|link|basket|cart|result)\b")
_ONLY_IN_A_BROWSER = ("buy", "add", "check_out", "press", "untick", "back", "scroll", "download")
_ONE_MORE = re.compile(r"(?i)^(?:(?:and|now|also),? )+|\b(?:too|as well|also)\W*$")
_A_SITE = re.compile(r"(?i)\bth(?:is|e|at) (?:\w+ )?(?:shop|store|(?:web)?site)\b")
_LONGEST_ORDER = 600


def is_for_the_browser(text: str, now: Progress) -> bool:
    """An address that is only mentioned, as in "the invoice from example.org", is not opened."""
    if len(text) > _LONGEST_ORDER or _ABOUT_THE_ADDRESS.match(text):
        return False
    verb = aims_in(text)[0].verb
    is_on_files = verb != "download" and _ON_FILES.search(without_addresses(text))
    if written := addresses.written_in(text):
        order, _ = prompts.pasted(text) or (text, "")
        is_in_pasted_text = _ON_PASTED_TEXT.search(order) and not addresses.written_in(order)
        is_whole = any(re.match(r"(?i)www\.|\w+://|localhost|\d", each) for each in written)
        is_meant = is_whole or verb in _ONLY_IN_A_BROWSER or not _ABOUT_A_SENDER.search(text)
        return bool(is_meant and not is_in_pasted_text)
    if _A_SITE.search(text) and verb in ("buy", "add"):
        return True
    if not now.has_page or is_on_files:
        return False
    if _ON_THE_PAGE.search(text) or re.match(r"(?i)\W*(?:\w+ )?(?:click|tap|scroll)\b", text):
        return True
    return _latest(now) is not None and (verb != "other" or bool(_ONE_MORE.search(text)))


def parted(text: str, now: Progress) -> tuple[Proposal, str]:
    """The errand, and any words after it that say where to keep what it finds."""
    aims, latest = aims_in(text), _latest(now)
    if latest and aims[0].verb == "other" and _ONE_MORE.search(text):
        earlier = aims_in(latest.request)[-1]
        into = INTO.search(earlier.rest) if earlier.verb == "download" else None
        again = {"download": "download {}", "add": "add {} to the basket", "buy": "order {}"}
        thing = _ONE_MORE.sub("", text).strip(" ,.?")
        text = again.get(earlier.verb, "{}").format(thing) + (into[0] if into else "")
    keeping = None if aims[-1].verb == "download" else _KEEPING.search(text)
    errand = text[: keeping.start()] if keeping else text
    # A bare question after an errand may have nothing to do with the page.
    is_doubtful = aims[0].verb == "read" and not (
        addresses.written_in(text) or _ON_THE_PAGE.search(text)
    )
    arguments = {"here": True, "or_elsewhere": is_doubtful}
    return Proposal(tool=BROWSE, request=errand, arguments=arguments), keeping[1] if keeping else ""


def _latest(now: Progress) -> Proposal | None:
    """The step that was last under way, if it was in the browser."""
    latest = now.unfinished[0] if now.unfinished else now.last_done
    return latest if latest and latest.tool == BROWSE else None
