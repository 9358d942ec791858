"""The open task's plan and browser, which take turns in the panel. Each is made on first need."""

from functools import cached_property
from typing import TYPE_CHECKING

from sayso_desktop.browser.host import Host
from sayso_desktop.window.review.panel import Panel
from sayso_desktop.window.session import Session
from sayso_desktop.window.widgets.controls import Button

if TYPE_CHECKING:
    from sayso_desktop.window.review.browsing import BrowserPane
    from sayso_desktop.window.review.outline import Outline


class Panes:
    def __init__(self, session: Session, host: Host, panel: Panel) -> None:
        self._session, self._host, self._panel = session, host, panel
        self._is_in_view = self._has_followed = False
        self.browser_button = Button("Browser", self._show_browser, "quiet", "globe")
        self.plan_button = Button("Plan", self.show_plan, "quiet", "list-numbers")
        self.browser_button.hide()
        self.plan_button.hide()

    @cached_property
    def outline(self) -> "Outline":
        from sayso_desktop.window.review.outline import Outline

        outline = Outline(self._session, self._panel)
        outline.offered.connect(self.plan_button.setVisible)
        outline.wanted.connect(self._offer_plan)
        return outline

    @cached_property
    def browser(self) -> "BrowserPane":
        from sayso_desktop.window.review.browsing import BrowserPane

        browser = BrowserPane(self._session, self._host, self._panel)
        browser.offered.connect(self.browser_button.setVisible)
        browser.wanted.connect(self._offer_browser)
        return browser

    def make(self) -> "tuple[Outline, BrowserPane]":
        return self.outline, self.browser

    def follow(self, task: str | None, *, is_in_view: bool) -> None:
        self._is_in_view = is_in_view
        self._has_followed |= task is not None
        if self._has_followed:
            for pane in self.make():
                pane.follow(task)

    def has_browser(self) -> bool:
        return self._is_in_view and not self.browser_button.isHidden()

    def go_to_browser(self) -> None:
        self._show_browser()
        self._panel.take_focus()

    def go_to_plan(self) -> None:
        self.show_plan()
        self._panel.take_focus()

    def show_plan(self) -> None:
        self._panel.host("Plan", self.outline)

    def _offer_plan(self) -> None:
        """Nothing that the user is looking over gives way to it."""
        if self._panel.isHidden():
            self.show_plan()

    def _show_browser(self) -> None:
        self._panel.host("Browser", self.browser)
        self.browser.load()

    def _offer_browser(self) -> None:
        if self._is_in_view and (self._panel.isHidden() or self._panel.hosted):
            self._show_browser()
