"""The remote models that the user has added. Nothing here sends any of their text."""

import re
from dataclasses import dataclass
from typing import get_args
from urllib.parse import urlsplit

from sayso.errors import InputError
from sayso.privacy.destinations import remote_named, set_reviewed
from sayso.privacy.teaching import terms
from sayso.store import Store
from sayso.store.settings import Api, Remote, Settings
from sayso.workers.jobs import Job


@dataclass(frozen=True)
class Preset:
    """A provider that needs only a key."""

    name: str
    label: str
    url: str
    model: str
    api: Api = "openai"


_PRESETS = (
    Preset("anthropic", "Anthropic", "https://api.anthropic.com", "claude-sonnet-4-5", "anthropic"),
    Preset("openai", "OpenAI", "https://api.openai.com/v1", "gpt-5-mini"),
    Preset(
        "gemini",
        "Google Gemini",
        "https://generativelanguage.googleapis.com/v1beta/openai",
        "gemini-flash-latest",
    ),
    Preset("mistral", "Mistral", "https://api.mistral.ai/v1", "mistral-medium-latest"),
    Preset("openrouter", "OpenRouter", "https://openrouter.ai/api/v1", "openrouter/auto"),
)


class Remotes:
    """`add` and `remove` may block while the keyring asks to be unlocked."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def presets(self) -> tuple[Preset, ...]:
        return _PRESETS

    def all(self) -> list[Remote]:
        return list(self._store.settings.get().remotes.values())

    def add(
        self,
        name: str,
        *,
        url: str,
        model: str,
        api: str = "openai",
        key: str | None = None,
        on_device: bool = False,
    ) -> bool:
        """Add a remote model, or change one. False means that its key lasts for this run only.

        A key and leave to send unreviewed belong to one address, so a new `url` drops both.
        """
        name, url, model, key = name.strip(), _checked(url), model.strip(), (key or "").strip()
        if not re.fullmatch(r"\w[\w .-]{0,59}", name):
            raise InputError("Name the remote model with up to 60 letters, digits or dashes.")
        if not model:
            raise InputError("Give the model's name, as its provider spells it.")
        if api not in get_args(Api):
            raise InputError(f"There is no API “{api}”. Choose openai or anthropic.")
        if not (key.isascii() and key.isprintable()):
            raise InputError("The key holds a character that no key has. Copy it again.")
        before = self._store.settings.get().remotes.get(name)
        if before and before.url != url:
            self._store.keys.forget(name)
        reviewed = before.reviewed if before and before.url == url else True
        fields = {"name": name, "url": url, "model": model, "api": api}
        remote = fields | {"on_device": on_device, "reviewed": reviewed}
        self._store.settings.change(
            lambda now: (
                {"remotes": now.remotes | {name: remote}}
                | ({} if on_device else _without_server(now, name))
            )
        )
        return self._store.keys.set(name, key) if key else True

    def remove(self, name: str) -> None:
        """Forget a remote model and its key. The record of what was sent to it stays."""
        remote_named(self._store, name)
        self._store.settings.change(
            lambda now: (
                {"remotes": {n: each for n, each in now.remotes.items() if n != name}}
                | _without_server(now, name)
            )
        )
        self._store.keys.forget(name)

    def set_reviewed(self, name: str, reviewed: bool) -> None:
        """Whether each send to this model waits for approval. It is shielded either way."""
        set_reviewed(self._store, name, reviewed)

    def terms_of_teaching(self, name: str) -> str:
        """What would leave with this model as practice's teacher. Have the user agree to it."""
        return terms(remote_named(self._store, name))

    def check(self, name: str) -> Job:
        """Test the address and the key, sending no text.

        The result has `models`, the names on offer, and `message`, a sentence for the user.
        """
        remote_named(self._store, name)
        return Job("check_remote", self._store.home, {"name": name}, self._store.keys.in_memory)


def _without_server(settings: Settings, name: str) -> dict[str, object]:
    return {"model_server": None} if settings.model_server == name else {}


def _checked(url: str) -> str:
    """The API's base address. People often paste that of the chat endpoint itself."""
    url = url.strip().rstrip("/").removesuffix("/chat/completions").removesuffix("/messages")
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable or re.search(r"\s", url):
        raise InputError(f"“{url}” is not a web address. One looks like https://example.com/v1.")
    if parts.username or parts.password or parts.query or parts.fragment:
        raise InputError(
            "Give the address with no password and nothing after a “?”, and the key by itself, "
            "so that it is kept in the keyring."
        )
    return url
