"""What the two clients have in common."""

from collections.abc import AsyncGenerator
from dataclasses import dataclass, field
from typing import Protocol

import httpx2

from sayso.privacy.destinations import is_loopback
from sayso.privacy.shielded import Shielded
from sayso.store.settings import Remote

TIMEOUT = httpx2.Timeout(300, connect=10)

_HEADERS = frozenset(
    {"host", "accept", "accept-encoding", "content-type", "content-length", "anthropic-version"}
)


@dataclass
class PartialCall:
    id: str = ""
    name: str = ""
    arguments: str = ""


@dataclass
class Ending:
    """All of a reply but its text. A client fills it in as the stream goes."""

    reason: str | None = None
    """Why the model stopped, in the provider's words. None if the stream was cut."""
    calls: dict[int, PartialCall] = field(default_factory=dict)
    tokens_in: int | None = None
    tokens_out: int | None = None


class Client(Protocol):
    def stream(self, shielded: Shielded, ending: Ending) -> AsyncGenerator[str, None]: ...

    async def models(self) -> list[str]: ...


def connection(remote: Remote, credentials: dict[str, str]) -> httpx2.AsyncClient:
    """Follows no redirect, and sends no header but those that the protocol needs.

    The SDKs add a description of this computer, and keys and account names from the environment
    that may be meant for another provider.
    """

    async def strip(request: httpx2.Request) -> None:
        for name in set(request.headers) - _HEADERS:
            del request.headers[name]
        request.headers.update(credentials | {"user-agent": "Sayso"})

    return httpx2.AsyncClient(
        follow_redirects=False,
        timeout=TIMEOUT,
        trust_env=not (remote.on_device or is_loopback(remote.url)),  # A proxy is elsewhere.
        event_hooks={"request": [strip]},
    )
