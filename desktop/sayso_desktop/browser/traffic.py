"""Which of a page's requests may leave, and a tally of those that did."""

from dataclasses import dataclass, field
from typing import Literal

from sayso.tools.web import addresses
from sayso.tools.web.page import Held
from sayso.tools.web.risk import looks_like_an_act

_MADE_IN_THE_PAGE = ("about:", "blob:", "data:")


@dataclass
class Traffic:
    sites: set[str] = field(default_factory=set)
    leave: Literal["read", "search", "send"] = "read"
    user_drives: bool = False
    opening: str = ""
    """An address that the agent was allowed to open, whatever it looks like."""
    touched: bool = False
    """The agent has used this document. Until then it has nothing of the user's to send."""
    sealed: bool = False
    """It is being probed, so not even its loading may send anything."""
    held: Held | None = None
    refused: str = ""
    sent: bool = False
    posted: bool = False
    """The document came in answer to a submitted form."""
    framed: bool = False
    """A frame has begun to load since the order did."""
    calls: int = 0
    """Requests by the document's scripts."""

    def begin(self, leave: Literal["read", "search", "send"]) -> None:
        self.leave, self.held, self.refused, self.sent, self.opening = leave, None, "", False, ""

    def may_navigate(self, url: str, *, is_main: bool, is_form: bool) -> bool:
        if not is_main and url.startswith(_MADE_IN_THE_PAGE):
            return True
        if why := addresses.refusal(url, self.sites):
            self.refused = why if is_main else self.refused
            return False
        self.framed |= not is_main
        if self.user_drives:
            return True
        is_act = looks_like_an_act(url) and url != self.opening and self._is_watched(is_main)
        submits = is_act or (is_form and self.leave == "read")
        if submits and self.leave != "send":
            return self._hold(url, "sends", navigates=True)
        if is_main and not addresses.is_among(url, self.sites):
            return self._hold(url, "site", navigates=True)
        return True

    def may_request(self, url: str, method: str, *, is_main: bool, is_call: bool) -> bool:
        """Every request comes here, a navigation after `may_navigate`."""
        if url.startswith(_MADE_IN_THE_PAGE):
            return True
        is_socket = url.startswith("ws")
        if addresses.refusal(f"http{url[2:]}" if is_socket else url, self.sites):
            return False
        sends = is_socket or method not in ("GET", "HEAD", "OPTIONS")
        sends |= is_call and looks_like_an_act(url)
        if sends and self._is_watched(is_main) and not (self.user_drives or self.leave == "send"):
            return self._hold(url, "sends", navigates=is_main)
        self.sent |= sends or (self.leave == "send" and (is_main or is_call))
        self.calls += is_call
        if is_main:
            self.posted, self.calls = sends, 0
        return True

    def _is_watched(self, is_main: bool) -> bool:
        return is_main or self.touched or self.sealed

    def _hold(self, url: str, why: Literal["site", "sends"], *, navigates: bool) -> bool:
        """What goes to a tracker is just dropped."""
        if navigates or (self.held is None and addresses.is_among(url, self.sites)):
            self.held = Held(url=url, why=why, navigates=navigates)
        return False
