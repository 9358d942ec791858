"""What the user allows, carried across a restore. A backup brings history, and never leave.

Sayso keeps no list of what was revoked, as that would itself be a record of erased names. So
whatever is not allowed just before a restore is not allowed after it.
"""

import json
from collections import defaultdict
from datetime import UTC, datetime
from pathlib import Path
from typing import get_args

from sayso.events import APPROVE, Notice
from sayso.store import Store, erasing
from sayso.store.log import encode
from sayso.store.settings import Level, Settings

_FROM_THE_BACKUP = {"theme", "plan_policy", "adapter"}
"""Any other setting stays as it is, so that a new one is safe until it is thought about."""


class Grants:
    def __init__(self, store: Store) -> None:
        """Note what is allowed now."""
        self._store = store
        self._settings = store.settings.get()
        self._places = set(erasing.places_granted(store))
        self._standing = {item.topic for item in store.memories.find("permission")}
        self._policies = store.rules.policies()
        self._rules = store.db.rows(
            "SELECT rule, task, document, state, data FROM rules "
            "WHERE state IN ('on', 'withdrawn') ORDER BY id"
        )
        self.adapters = {adapter.id for adapter in store.adapters.all()}
        self.new_providers: list[str] = []

    def impose(self) -> list[str]:
        """Hold restored rows to it. Returns what the user should be told."""
        self._ask_again()
        return [
            *self._keep_settings(),
            *self._keep_places(),
            *self._keep_standing(),
            *self._keep_rules(),
        ]

    def _keep_settings(self) -> list[str]:
        store, now = self._store, self._settings
        then = store.settings.get()
        added = {
            name: remote.model_copy(update={"name": name, "reviewed": True, "on_device": False})
            for name, remote in then.remotes.items()
            if name not in now.remotes
        }
        merged = dict(now) | {name: getattr(then, name) for name in _FROM_THE_BACKUP}
        hidden = tuple(dict.fromkeys((*now.always_hide, *then.always_hide)))
        merged |= {
            "remotes": now.remotes | added,
            "level": min(now.level, then.level, key=get_args(Level).index),
            "always_hide": [text for text in hidden if text not in now.never_hide],
            "memory": now.memory and then.memory,
        }
        if then.adapter not in {adapter.id for adapter in store.adapters.all()}:
            merged["adapter"] = None
        store.settings.update(**dict(Settings.model_validate(merged)))
        self.new_providers = list(added)
        notes = [
            f"The provider {name} needs its key again, and shows you each send first."
            for name in added
        ]
        return notes + [
            f"{folder} is not granted. Grant it again if Sayso should work there."
            for folder in then.folders
            if not self._is_granted(folder)
        ]

    def _keep_places(self) -> list[str]:
        """A task's own folder and attachments are leave to read, for as long as it lasts."""
        db, lost = self._store.db, defaultdict[str, list[str]](list)
        for task, place in erasing.places_granted(self._store):
            if (task, place) not in self._places:
                lost[task].append(place)
        told = 0
        for task, places in lost.items():
            among = "(SELECT value FROM json_each(?2))"
            db.execute(
                "DELETE FROM events WHERE task = ?1 AND type = 'granted' "
                f"AND json_extract(data, '$.folder') IN {among}",
                task,
                json.dumps(places),
            )
            db.execute(
                "UPDATE events SET data = json_set(data, '$.attachments', json(("
                "SELECT json_group_array(value) FROM json_each(data, '$.attachments') "
                f"WHERE value NOT IN {among}))) WHERE task = ?1 AND type = 'request'",
                task,
                json.dumps(places),
            )
            if names := [Path(place).name for place in places if not self._is_granted(place)]:
                told += 1
                text = f"Restored from a backup, without leave to read {', '.join(names)}."
                # Not by `append`, which would make the task look new, and put off its expiry.
                db.execute(
                    "INSERT INTO events (task, type, time, data) VALUES (?, 'notice', ?, ?)",
                    *(task, datetime.now(UTC).isoformat(), encode(Notice(text=text))),
                )
        return [f"Tasks that no longer have their own folder or attachments: {told}."] * bool(told)

    def _keep_standing(self) -> list[str]:
        memories = self._store.memories
        gone = [item for item in memories.find("permission") if item.topic not in self._standing]
        memories.remove(gone)
        return [f"This standing permission did not come back: {item.text}." for item in gone]

    def _keep_rules(self) -> list[str]:
        """Every rule in force stays, since losing one would allow what it forbids."""
        db, rules = self._store.db, self._store.rules
        # A document with no digest is not watched, and so not read until it is handed in again.
        db.execute("UPDATE policies SET data = json_set(data, '$.digest', '')")
        for path, policy in self._policies.items():
            rules.keep_policy(path, json.dumps(policy))
        allowing = "json_extract(data, '$.effect') = 'allow' AND state IN ('on', 'withdrawn')"
        were_allowing = {row for (row,) in db.rows(f"SELECT id FROM rules WHERE {allowing}")}
        restored = {(doc, data): row for row, doc, data in db.rows(_RULES)}
        numbers: dict[int, int] = {}
        for rule, task, document, state, data in self._rules:
            if row := restored.get((document, data)):
                rules.set_state(row, state)
                were_allowing.discard(row)
            else:
                task = db.value("SELECT id FROM tasks WHERE id = ?", task)
                numbers[rule] = rules.add(
                    data, state, rule=numbers.get(rule), task=task, document=document
                )
        for row in were_allowing:
            rules.set_state(row, "proposed")
        waiting = f"Rules that allow something, and wait for your review: {len(were_allowing)}."
        return [waiting] * bool(were_allowing) + [
            f"The rules from {path} hold. Hand it in again if Sayso should follow its changes."
            for path in sorted(rules.policies().keys() - self._policies.keys())
        ]

    def _ask_again(self) -> None:
        """An approval that the backup holds unused may have been used, or regretted, since."""
        db = self._store.db
        db.execute(
            """UPDATE decisions SET spent_by = event WHERE spent_by IS NULL AND id IN (
                SELECT json_extract(data, '$.decision') FROM events JOIN tasks ON tasks.id = task
                WHERE type = 'answer' AND state != 'done'
                AND (json_extract(data, '$.option') = ? OR json_extract(data, '$.always')))""",
            APPROVE.id,
        )
        db.execute(
            "UPDATE events SET data = json_set(data, '$.stop_reviewing', NULL) "
            "WHERE type = 'answer' AND json_extract(data, '$.stop_reviewing') IS NOT NULL"
        )

    def _is_granted(self, place: str) -> bool:
        return any(map(Path(place).is_relative_to, self._settings.folders))


_RULES = "SELECT id, document, data FROM rules"
