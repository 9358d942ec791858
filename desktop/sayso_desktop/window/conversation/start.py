"""What a new task shows before the first message."""

import json
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from sayso.assets import asset
from sayso_desktop.window import wording
from sayso_desktop.window.conversation.composer import Draft
from sayso_desktop.window.folders import choose_folder, sample_folder
from sayso_desktop.window.session import Session
from sayso_desktop.window.theme import icon
from sayso_desktop.window.theme.scale import XS, L, M, S
from sayso_desktop.window.widgets.controls import Action, Tile
from sayso_desktop.window.widgets.labels import Glyph, Label, logo
from sayso_desktop.window.widgets.layout import STRETCH, Scroller, column, refill, row

_MOST = 5
_GLYPHS = {
    "talk": "chat-teardrop-text",
    "private draft": "shield-check",
    "choose": "scales",
    "tidy": "folders",
    "look up": "magnifying-glass",
}


class Start(Scroller):
    suggested = Signal(object)

    def __init__(self, session: Session) -> None:
        self._tiles = QGridLayout()
        self._tiles.setSpacing(S)
        for index in range(2):
            self._tiles.setColumnStretch(index, 1)
        title, self._where = Label("What would you like done?", "title"), Label(look="muted")
        for label in (title, self._where):
            label.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        mark = row(STRETCH, Glyph(logo(), 3.2, centred=True), STRETCH)
        parts = (STRETCH, mark, XS, title, self._where, L, self._tiles, STRETCH)
        super().__init__(column(*parts, margins=(0, 0, 0, L)))
        self._session = session
        self._folders: tuple[str, ...] | None = None
        session.settings_changed.connect(self._draw)
        self._draw()

    def _draw(self) -> None:
        session = self._session
        if session.settings.folders == self._folders:
            return
        self._folders = session.settings.folders
        if names := [Path(folder).name for folder in self._folders]:
            self._where.setText(
                f"Sayso can work in {wording.listing(names)}, and asks before it changes anything."
            )
        else:
            self._where.setText("Ask anything, attach a file, or give Sayso a folder to work in.")
        refill(self._tiles, [])
        for index, tile in enumerate(self._offers()):
            self._tiles.addWidget(tile, *divmod(index, 2))

    def _offers(self) -> list[QWidget]:
        session = self._session
        shop = _tile("globe", "Web", "Order sparkling water from the demo shop", self.try_shop)
        if sample := sample_folder(session):
            return [*(self._suggestion(sample, **each) for each in suggestions()), shop]
        choose = partial(choose_folder, session, self)
        try_sample = partial(session.do, session.sayso.folders.grant_sample)
        return [
            _tile("folder-plus", "Your files", "Choose a folder to work in", choose),
            _tile("flask", "Just looking", "Try the sample folder", try_sample),
            shop,
        ]

    def try_shop(self) -> None:
        def suggest(url: str) -> None:
            self.suggested.emit(Draft(f"Order sparkling water from {url}"))

        self._session.work.command(self, self._session.sayso.web.start_shop, suggest)

    def _suggestion(self, sample: Path, job: str, request: str, attach: str = "") -> QWidget:
        draft = Draft(request, (sample / attach,) if attach else ())
        glyph = _GLYPHS.get(job.casefold(), "sparkle")
        return _tile(glyph, job, request, lambda: self.suggested.emit(draft))


def suggestions() -> list[dict[str, str]]:
    """One for each job, then others to fill the grid."""
    every = json.loads(asset("sample_requests.json").read_text(encoding="utf-8"))
    firsts = list({each["job"]: each for each in reversed(every)}.values())
    chosen = [*firsts, *(each for each in reversed(every) if each not in firsts)][:_MOST]
    return [each for each in every if each in chosen]


def _tile(glyph: str, caption: str, text: str, action: Action) -> Tile:
    words = column(Label(caption, "caption"), Label(text), STRETCH, gap=2)
    return Tile(text, row(Glyph(icon(glyph, "accent"), 1.4), (words, 1), gap=M, margins=M), action)
