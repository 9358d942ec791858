"""What has left this machine, how the shield is set, and the shield for text bound elsewhere."""

import re
import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, get_args

from sayso.errors import InputError
from sayso.events import Mark, ModelCall, Passage, Sent
from sayso.privacy.checks import warnings_about
from sayso.privacy.limits import check_length
from sayso.privacy.preferences import checked_level, corrections_file, remember
from sayso.privacy.restoring import restore
from sayso.privacy.standins import StandIns
from sayso.store import Store
from sayso.store.settings import Level
from sayso.tools.encoding import decode
from sayso.workers.jobs import Job, Session


@dataclass(frozen=True)
class Departure:
    """One send. Its tokens are None where no reply came, or the provider did not count them."""

    task: str
    title: str
    sent: Sent
    tokens_in: int | None
    tokens_out: int | None


@dataclass(frozen=True)
class Restored:
    text: str
    warnings: tuple[str, ...]


class Privacy:
    levels: tuple[str, ...] = get_args(Level)

    def __init__(self, store: Store) -> None:
        self._store = store
        self._mutex = threading.RLock()
        self._session: Session | None = None

    def sent(self) -> list[Departure]:
        """Every send, newest first. Those to an on-device server have `sent.on_device`."""
        log = self._store.log
        sends = log.of_type(Sent)
        departures = []
        for task in {task for task, _ in sends}:
            title = log.task(task).title
            replies = [call for _, call in log.of_type(ModelCall, task) if call.remote]
            reply = None
            own = [sent for owner, sent in sends if owner == task]
            events: list[Sent | ModelCall] = [*own, *replies]
            for event in sorted(events, key=lambda event: -event.id):
                if isinstance(event, ModelCall):
                    reply = event
                    continue
                tokens = (reply.tokens_in, reply.tokens_out) if reply else (None, None)
                departures.append(Departure(task, title, event, *tokens))
                reply = None
        return sorted(departures, key=lambda departure: -departure.sent.id)

    def sent_count(self, task: str | None = None) -> int:
        """How many sends have left this machine, in all or for one task. Cheap."""
        return int(
            self._store.db.value(
                "SELECT count(*) FROM events WHERE type = 'sent' AND task = coalesce(?, task) "
                "AND NOT json_extract(data, '$.on_device')",
                task,
            )
        )

    def shield(
        self,
        text: str | bytes | Path,
        level: str | None = None,
        *,
        question: str | None = None,
        marks: Sequence[Mark] = (),
    ) -> Job:
        """Shield text, or a file's, for another app. Nothing is sent, and the text is not stored.

        The result has `passage`, for `Passage.model_validate`, and `stand_ins`. Give it whole to
        `restore`. Marks to be remembered go on the user's lists. The models stay loaded.
        """
        if level is not None:
            checked_level(level)
        text = _document_text(text) if isinstance(text, Path) else _text(text)
        check_length(len(text) + len(question or ""))
        for mark in marks:
            if mark.remember:
                remember(self._store, mark.text, mark.hide)
        order = {"text": text, "level": level, "question": question and _text(question)}
        with self._mutex:
            if self._session is None or not self._session.alive:
                self.close()
                self._session = Session("shield", self._store.home)
            arguments = order | {"marks": [mark.model_dump() for mark in marks]}
            return Job("shield", self._store.home, arguments, session=self._session)

    def restore(self, reply: str | bytes, shielded: Mapping[str, Any]) -> Restored:
        """Put the real values into another app's reply. `shielded` is the result of `shield`."""
        reply = _text(reply)
        stand_ins = StandIns(shielded["stand_ins"])
        text = restore(reply, stand_ins)
        warnings = warnings_about(reply, [Passage.model_validate(shielded["passage"])], stand_ins)
        if text != restore(reply, stand_ins, in_links=True):
            warnings += ("A link keeps its stand-in, because opening it would reveal the value.",)
        return Restored(text, warnings)

    def set_level(self, level: str) -> None:
        self._store.settings.update(level=checked_level(level))

    def always_hide(self, text: str) -> None:
        remember(self._store, text, hide=True)

    def never_hide(self, text: str) -> None:
        remember(self._store, text, hide=False)

    def unlist(self, text: str) -> None:
        """Take `text` off whichever list holds it. The lists are in `Sayso.settings`."""
        remember(self._store, text, hide=None)

    def forget_corrections(self) -> None:
        """Return to the shipped policy, dropping what it has learned from the user's marks."""
        corrections_file(self._store).unlink(missing_ok=True)

    def close(self) -> None:
        """End the worker that `shield` keeps warm."""
        with self._mutex:
            if self._session:
                self._session.close()
            self._session = None


def _text(given: str | bytes) -> str:
    """Half a surrogate pair is no character, so another takes its place and positions hold."""
    text = decode("The input", given).text if isinstance(given, bytes) else given
    return re.sub(r"[\ud800-\udfff]", "\ufffd", text)


def _document_text(file: Path) -> str:
    """A table that is text already keeps its layout."""
    from sayso.tools.content import read_bytes
    from sayso.tools.documents import read_document

    if file.suffix.lower() in (".csv", ".tsv", ".json", ".jsonl"):
        return decode(file.name, read_bytes(file)).text
    document = read_document(file)
    if not document.text.strip() and document.notes:
        raise InputError(" ".join(document.notes))
    return document.text
