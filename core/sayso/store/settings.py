"""What the user has set. Keys to remote models are never here: see `keys`."""

import json
from collections.abc import Callable
from typing import Literal

from pydantic import Field

from sayso.events import Record
from sayso.events.plans import Policy
from sayso.store.database import Database

Level = Literal["strict", "balanced", "open"]
Asking = Literal["rarely", "balanced", "often"]
Api = Literal["openai", "anthropic"]


class Remote(Record):
    name: str
    url: str
    model: str
    api: Api = "openai"
    on_device: bool = False
    """The user says that this server runs on their own machine, so it may see real values."""
    reviewed: bool = True
    """Whether each shielded send waits for the user's approval."""


class Settings(Record):
    model: str | None = None
    """A hub name or a folder. None leaves the choice to the catalogue."""
    fetched_model: str | None = None
    """What first use ended up with: the catalogue's pick, or its fallback."""
    model_server: str | None = None
    """The name of an on-device remote that stands in for the built-in engine."""
    adapter: str | None = None
    folders: tuple[str, ...] = ()
    """Granted to every task."""
    remotes: dict[str, Remote] = Field(default_factory=dict)
    level: Level = "balanced"
    always_hide: tuple[str, ...] = ()
    never_hide: tuple[str, ...] = ()
    memory: bool = True
    """When off, nothing is remembered or recalled. What is stored stays."""
    asking: Asking = "balanced"
    plan_policy: Policy | None = None
    """Who picks the moves of a long job. None leaves it to what was measured for the model."""
    search: str = "https://duckduckgo.com/html/?q={query}"
    """The page that searches the web."""
    theme: Literal["system", "light", "dark"] = "system"
    text_size: Literal[100, 125, 150, 175, 200] = 100
    """In percent of the system's own."""
    keep_days: int | None = None
    """A task is erased this long after its last event. None keeps it until it is deleted."""
    welcomed: bool = False


class SettingsStore:
    def __init__(self, db: Database) -> None:
        self._db = db

    def get(self) -> Settings:
        rows = self._db.rows("SELECT key, value FROM settings")
        try:
            return Settings.model_validate({key: json.loads(value) for key, value in rows})
        except ValueError as error:
            raise self._db.damaged() from error

    def update(self, **changes: object) -> Settings:
        return self.change(lambda _: changes)

    def change(self, changes_to: Callable[[Settings], dict[str, object]]) -> Settings:
        """Apply changes that depend on the present settings, with no other writer between."""
        with self._db.transaction():
            current = self.get()
            changes = changes_to(current)
            updated = Settings.model_validate(dict(current) | changes)
            for key, value in updated.model_dump(mode="json", include=set(changes)).items():
                self._db.execute("REPLACE INTO settings VALUES (?, ?)", key, json.dumps(value))
        return updated
