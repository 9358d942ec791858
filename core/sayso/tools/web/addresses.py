"""Which addresses may open. Pure functions: nothing here looks a name up or connects."""

import ipaddress
import re
from collections.abc import Collection, Iterable
from urllib.parse import SplitResult, unquote, urlsplit

_LOCAL_ENDINGS = (".localhost", ".local", ".internal", ".lan", ".home", ".home.arpa", ".corp")
_ENDINGS = (
    "com|org|net|edu|gov|int|io|co|uk|de|fr|es|it|nl|eu|ca|au|nz|ie|ch|at|se|no|dk|fi|jp|us|in"
    "|info|biz|shop|store|app|dev|ai|me|tv|example|test"
)
_WRITTEN = re.compile(
    rf"""(?:\b[a-z][a-z+.-]*://[^\s<>"“”]+
    |(?<![\w@./\\-])(?:localhost(?=[:/])|\d{{1,3}}(?:\.\d{{1,3}}){{3}}|www\.[\w.-]+\w
        |(?:[a-z\d-]+\.)+(?-i:{_ENDINGS}))(?![\w@-]|\.\w)(?::\d+)?(?:/[^\s<>"“”]*)?)""",
    re.IGNORECASE | re.VERBOSE,
)
_NUMERIC = re.compile(r"(?:0x[\da-f]*|\d+)$")
_CARRYING_IPV4 = tuple(map(ipaddress.ip_network, ("::ffff:0:0/96", "64:ff9b::/96", "::/96")))


def written_in(text: str) -> list[str]:
    """The addresses in a text, as they stand there."""
    return [_unpunctuated(match[0]) for match in _WRITTEN.finditer(text)]


def complete(address: str) -> str:
    """With a scheme, which the user may have left out."""
    if re.match(r"(?i)[a-z][a-z+.-]*:(?!\d)", address):
        return address
    return f"{'http' if is_private(f'http://{address}') else 'https'}://{address}"


def site_of(url: str) -> str:
    """What an approval covers: a host, or on a private network one port of it."""
    if (parts := _split(url)) is None or not (host := _host(parts)):
        return ""
    if not is_private(url):
        return host.removeprefix("www.")
    port = parts.port or (443 if parts.scheme in ("https", "wss") else 80)
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def is_among(url: str, sites: Collection[str]) -> bool:
    """A public site takes in its subdomains."""
    site = site_of(url)
    is_below = not is_private(url) and any(site.endswith(f".{each}") for each in sites)
    return bool(site) and (site in sites or is_below)


def refusal(url: str, typed: Collection[str], resolved: Iterable[str] = ()) -> str | None:
    """Why an address may not open, whoever approves.

    `typed` are the sites that the user wrote, and `resolved` the numbers that its name stands for.
    """
    parts = _split(url)
    if parts and parts.scheme not in ("http", "https"):
        return f"Only http and https addresses open, and this one begins with “{parts.scheme}:”."
    if parts is None or not parts.hostname:
        return "That is not a whole web address."
    if "@" in parts.netloc:
        return "An address with a name or a password in it does not open."
    if site_of(url) not in typed and (is_private(url) or any(map(_is_private_host, resolved))):
        return f"{site_of(url)} is on this computer or its network, and opens only if you type it."
    return None


def is_private(url: str) -> bool:
    parts = _split(url)
    return parts is None or _is_private_host(_host(parts))


def _is_private_host(host: str) -> bool:
    try:
        number = ipaddress.ip_address(host)
    except ValueError:
        # A browser reads 0x7f.1 and 2130706433 as numbers. No public site is written so.
        is_number = bool(_NUMERIC.match(host.rpartition(".")[2]))
        return is_number or "." not in host or host.endswith(_LOCAL_ENDINGS)
    if any(number in network for network in _CARRYING_IPV4):
        number = ipaddress.IPv4Address(int(number) & 0xFFFFFFFF)
    return not number.is_global or number.is_multicast


def _split(url: str) -> SplitResult | None:
    try:
        parts = urlsplit(url.strip().replace("\\", "/"))  # As a browser reads it.
        _ = parts.port, _host(parts)
    except ValueError:
        return None
    return parts


def _host(parts: SplitResult) -> str:
    host = unquote(parts.hostname or "")
    return (host if host.isascii() else host.encode("idna").decode()).lower().rstrip(".")


def _unpunctuated(address: str) -> str:
    address = address.rstrip(".,;:!?'’")
    is_unopened = address.count(")") > address.count("(")
    return _unpunctuated(address[:-1]) if is_unopened and address.endswith(")") else address
