"""Which requests are for the browser. The reader knows no addresses, and no open page."""

import re

from sayso.agent.progress import Progress
from sayso.agent.web.aims import aims_in
from sayso.events import Proposal
from sayso.tools.web import addresses

BROWSE = "browse"
_KEEPING = re.compile(
    r"(?i)(?:,? (?:and then|and|then)|[.;]) ((?:save|add|put|append) (?:it|that|this|the \w+)"
    r" (?:to|as|in|on) (?!(?:\w+ )?(?:basket|cart|bag|trolley))\S.*)"
)
_ABOUT_THE_ADDRESS = re.compile(
    r"(?i)\W*(?:please )?(?:write|draft|compose|remember|forget|note"
    r"|rewrite|reword|proofread|replace"
    r"|rename|never|always|don't|do not|(?:create|make) an? (?:\w+ )?(?:file|note)"
    r"|(?:add|append|put) (?!.*\b(?:basket|cart|bag|trolley)\b).*\b"
    r"(?:list|notes?|file|\.md|\.txt))\b"
)
_ON_THE_PAGE = re.compile(r"(?i)\b(?:page|site|website|shop|article|there|basket|cart|result)\b")
_ONLY_IN_A_BROWSER = ("buy", "add", "check_out", "press", "untick", "back", "scroll", "download")
_A_SITE = re.compile(r"(?i)\bth(?:is|e|at) (?:\w+ )?(?:shop|store|(?:web)?site)\b")
_LONGEST_ORDER = 600


def is_for_the_browser(text: str, now: Progress) -> bool:
    if addresses.written_in(text):
        return len(text) < _LONGEST_ORDER and not _ABOUT_THE_ADDRESS.match(text)
    if _A_SITE.search(text) and aims_in(text)[0].verb in ("buy", "add"):
        return True
    latest = now.unfinished[0] if now.unfinished else now.last_done
    if latest is None or latest.tool != BROWSE:
        return False
    aim = aims_in(text)[0]
    is_on_files = re.search(r"(?i)\.[a-z]{2,4}\b|\b(?:folder|my files?|undo)\b", text)
    is_instruction = aim.verb in (*_ONLY_IN_A_BROWSER, "pick", "enter", "fill", "expand")
    return (is_instruction and (aim.verb == "download" or not is_on_files)) or bool(
        _ON_THE_PAGE.search(text)
    )


def parted(text: str) -> tuple[Proposal, str]:
    """The errand, and any words after it that say where to keep what it finds."""
    keeping = None if aims_in(text)[-1].verb == "download" else _KEEPING.search(text)
    errand = text[: keeping.start()] if keeping else text
    return Proposal(tool=BROWSE, request=errand), keeping[1] if keeping else ""
