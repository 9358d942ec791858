"""Privacy: exactly what left, how the shield is set, and the shield for other apps."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from sayso.app import Departure
from sayso.events import Option
from sayso_desktop.window import wording
from sayso_desktop.window.conversation.timeline import sent_text
from sayso_desktop.window.pages.parts import Page, empty_state, section
from sayso_desktop.window.pages.paste_box import PasteBox
from sayso_desktop.window.session import Session, Watch
from sayso_desktop.window.theme import icon
from sayso_desktop.window.theme.scale import XS, L, M, S, em
from sayso_desktop.window.widgets.controls import Button, Field, Tabs
from sayso_desktop.window.widgets.dialogs import confirm
from sayso_desktop.window.widgets.fold import Fold
from sayso_desktop.window.widgets.labels import Label, Line
from sayso_desktop.window.widgets.layout import Flow, column, frame, refill, row
from sayso_desktop.window.widgets.options import Options
from sayso_desktop.window.widgets.text import TextBlock

_AT_A_TIME = 20
_LEVELS = (
    Option(id="strict", label="Strict", detail="Hides the most, even where the answer may suffer."),
    Option(id="balanced", label="Balanced", detail="Sends only the details that the task needs."),
    Option(id="open", label="Open", detail="Sends more. Names, contacts and numbers stay hidden."),
)


class PrivacyPage(Page):
    def __init__(self, session: Session) -> None:
        tabs = Tabs({"sent": "What left", "shield": "The shield", "paste": "Paste box"})
        self._views = {
            "sent": Ledger(session),
            "shield": Shield(session),
            "paste": PasteBox(session),
        }
        about = (
            "What goes to a provider, and each personal detail given "
            "to a site, is listed here first."
        )
        super().__init__("Privacy", about, tabs, *self._views.values())
        tabs.chosen.connect(self._turn)
        self._turn("sent")

    def _turn(self, chosen: str) -> None:
        for name, view in self._views.items():
            view.setVisible(name == chosen)


class Ledger(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._departures: list[Departure] = []
        self._most = _AT_A_TIME
        self._total = Label(look="muted")
        self._list = column()
        self._more = Button("Show earlier", self._show_more, "quiet")
        self.setLayout(column(self._total, self._list, self._more))
        self._more.hide()
        Watch(session, self, session.sayso.privacy.sent, self._show)

    def _show(self, departures: list[Departure]) -> None:
        self._departures = departures
        left = [each for each in departures if not each.sent.on_device]
        places = wording.listing(list(dict.fromkeys(each.sent.destination for each in left)))
        tokens = sum((each.tokens_in or 0) + (each.tokens_out or 0) for each in left)
        counted = f", using {wording.count(tokens, 'token')}" if tokens else ""
        self._total.setText(f"{wording.count(len(left), 'send')} to {places}{counted}.")
        self._total.setVisible(bool(left))
        self._more.setVisible(len(left) > self._most)
        about = "When a task uses a provider, every word that it sends will be listed here."
        cards = [_departure(each) for each in left[: self._most]]
        refill(self._list, cards or [empty_state("lock-key", "Nothing has left", about)])

    def _show_more(self) -> None:
        self._most += _AT_A_TIME
        self._show(self._departures)


def _departure(departure: Departure) -> QWidget:
    sent = departure.sent
    facts = [f"{wording.count(sent.hidden, 'detail')} hidden"]
    if departure.tokens_in is not None:
        facts.append(f"{departure.tokens_in:,} tokens sent, {departure.tokens_out or 0:,} received")
    facts.append("reviewed by you" if sent.decision else "sent without a review")

    def inside() -> QWidget:
        text = TextBlock("Exactly what left", sent_text(sent), tallest=em(22))
        return frame(
            column(
                Label(f"{sent.model} at {sent.url}" if sent.model else sent.url, "small"),
                text,
                margins=M,
            ),
            "well",
        )

    when = Label(wording.moment(sent.time), "small", wrap=False)
    top = row((Line(departure.title, "strong"), 1), when, margins=(XS, 0, XS, 0))
    fold = Fold(icon("cloud-arrow-up"), f"To {sent.destination}", " · ".join(facts), inside)
    return frame(column(top, fold, gap=XS, margins=(M, M, M, S)), "card")


class Shield(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        privacy = session.sayso.privacy
        self._levels = Options(_LEVELS)
        self._levels.picked.connect(lambda level: session.do(partial(privacy.set_level, level)))
        self._always = _Words(session, "Always hide", "A project's name", privacy.always_hide)
        self._never = _Words(session, "Never hide", "Your firm's name", privacy.never_hide)
        forget = Button("Forget them", self._offer_to_forget)
        self.setLayout(
            column(
                section(
                    "Level", "Detection can miss things, so look over each send.", self._levels
                ),
                section("Always hide", "Hidden wherever they appear.", self._always),
                section("Never hide", "Sent as they are, even if they look personal.", self._never),
                section("Your corrections", "The shield learns from your marks.", action=forget),
                gap=L,
            )
        )
        session.settings_changed.connect(self._draw)
        self._draw()

    def _draw(self) -> None:
        settings = self._session.settings
        self._levels.set_current(settings.level)
        self._always.show_words(settings.always_hide)
        self._never.show_words(settings.never_hide)

    def _offer_to_forget(self) -> None:
        session = self._session

        def forget() -> None:
            done = "The corrections are forgotten."
            forgetting = session.sayso.privacy.forget_corrections
            session.work.command(self, forgetting, lambda _: session.told.emit(done))

        terms = Label("The shield goes back to how it came. Your two lists stay.", "muted")
        confirm(self, "Forget your corrections?", [terms], "Forget", forget, "danger")


class _Words(QWidget):
    def __init__(self, session: Session, name: str, hint: str, add: Callable[[str], None]) -> None:
        super().__init__()
        self._session = session
        self._keep = add
        self._field = Field(name, f"{hint}, for example", self._add)
        button = Button("Add", self._add)
        button.setAccessibleName(f"Add to {name}")
        self._chips = Flow(gap=XS)
        self.setLayout(column(row((self._field, 1), button), self._chips))

    def show_words(self, words: Sequence[str]) -> None:
        refill(self._chips, [self._chip(word) for word in words])

    def _chip(self, word: str) -> QWidget:
        unlist = partial(self._session.sayso.privacy.unlist, word)
        chip = Button(word, partial(self._session.do, unlist), "chip", "x")
        chip.setAccessibleName(f"Remove {word}")
        return chip

    def _add(self) -> None:
        if word := self._field.text().strip():
            self._session.work.command(
                self, partial(self._keep, word), lambda _: self._field.clear()
            )
