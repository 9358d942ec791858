"""Says why a remote model failed, and what to do next."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import httpx2

from sayso.errors import Cancelled, SaysoError
from sayso.store.settings import Remote

_AGAIN = "Try again in a moment."


@contextmanager
def explained(remote: Remote, key: str | None) -> Iterator[None]:
    try:
        yield
    except (SaysoError, Cancelled):
        raise
    except Exception as error:  # A server can answer with anything, and the SDKs do not check it.
        message = _message(remote, error, has_key=bool(key))
        raise SaysoError(message.replace(key, "…") if key and len(key) > 5 else message) from error


def cut_off(remote: Remote) -> SaysoError:
    return SaysoError(f"The reply from {remote.name} broke off before its end. {_AGAIN}")


def _message(remote: Remote, error: Exception, has_key: bool) -> str:
    name, cause = remote.name, error.__cause__ or error
    response, body = getattr(error, "response", None), getattr(error, "body", None)
    if isinstance(response, httpx2.Response) and not response.is_success:
        return _refusal(remote, response, body, has_key)
    if isinstance(cause, httpx2.ConnectError | httpx2.ConnectTimeout | httpx2.ProxyError):
        if "CERTIFICATE" in str(cause):
            return f"The certificate of {remote.url} is not trusted. Check the address."
        return (
            f"{name} cannot be reached at {remote.url}. Check the address, your connection and "
            "that the server is running, then try again."
        )
    if isinstance(cause, httpx2.TimeoutException) or isinstance(error, TimeoutError):
        return f"{name} has stopped answering. {_AGAIN}"
    if isinstance(cause, httpx2.TransportError):
        return str(cut_off(remote))
    if body is not None:
        return f"{name} failed in the middle of its reply{_quoted(body)}. {_AGAIN}"
    return _wrong_protocol(remote)


def _refusal(remote: Remote, response: httpx2.Response, body: Any, has_key: bool) -> str:
    name, status, said = remote.name, response.status_code, _quoted(body)
    add_again = f"add it again in Settings or with `sayso remote add {name}`"
    if 300 <= status < 400:
        return (
            f"{name} redirects to {response.headers.get('location', 'another address')[:200]}, and "
            f"Sayso follows no redirect. If you trust that address, {add_again}."
        )
    if status in (401, 403):
        if has_key:
            return f"{name} did not accept the key{said}. Check the key, and {add_again}."
        return f"{name} needs a key. Set SAYSO_API_KEY, or {add_again}."
    if status == 402 or re.search(r"insufficient_quota|credit balance|billing_", str(body)):
        return f"The account at {name} has no credit left. Add some, or use another model."
    if status == 429:
        wait = response.headers.get("retry-after", "")[:40]
        when = f"in {wait} seconds" if wait.isdigit() else f"after {wait}" if wait else "shortly"
        return f"{name} is getting too many requests from this account. Try again {when}."
    if status == 404:
        return (
            f"{name} has no model “{remote.model}” at {remote.url}{said}. Most addresses end in "
            f"/v1, and `sayso remote test {name}` lists the models."
        )
    if status in (503, 529):
        return f"{name} is overloaded. {_AGAIN}"
    if status >= 500:
        return f"{name} had a fault (HTTP {status}){said}. {_AGAIN}"
    return f"{name} refused the request{said}. Shorten it, or choose another model."


def _wrong_protocol(remote: Remote) -> str:
    return (
        f"{remote.url} did not answer as an {remote.api} server does. "
        "Check the address and the kind of API."
    )


def _quoted(body: Any) -> str:
    while isinstance(body, dict):
        body = body.get("error") or body.get("message") or body.get("detail")
    text = " ".join(str(body or "").split())[:200].rstrip(".")
    return f" (“{text}”)" if text and not text.startswith("<") else ""
