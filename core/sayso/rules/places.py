"""Whether a path or a party is the one that a rule names."""

import os
import re
from fnmatch import fnmatchcase
from functools import lru_cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

from sayso.rules.words import stems, words
from sayso.tools.names import fold

_SYSTEM = frozenset("home users tmp var private mnt media volumes srv run".split())  # noqa: SIM905
_MAKERS = {"chatgpt": "openai", "claude": "anthropic", "gemini": "googleapis", "twitter": "x"}
_CHATBOTS = ("chatgpt.com", "openai.com", "claude.ai", "gemini.google.com", "copilot.microsoft.com")


def is_in(path: Path, place: str) -> bool:
    """`place` is a full path, or names or patterns that may lie at any depth: "HR/Reviews"."""
    whole = Path(os.path.expanduser(place))  # noqa: PTH111 (Path's own raises on "~$draft.docx")
    if whole.is_absolute() and os.path.lexists(whole):
        return Path(fold(str(path))).is_relative_to(fold(os.path.realpath(whole)))
    wanted = [part for part in re.split(r"[/\\]", place) if part not in ("", "~", ".", "**")]
    if whole.is_absolute() and wanted and _own_parts(whole):
        wanted = list(_own_parts(whole))
    parts = _own_parts(path)
    return bool(wanted) and any(
        all(map(_is_called, parts[start:], wanted)) for start in range(len(parts) - len(wanted) + 1)
    )


def short_name(path: Path, folders: int = 2) -> str:
    """The file's name and its nearest folders, which is what says what it is."""
    return "/".join(_own_parts(path)[-1 - folders :])


def is_party(address: str, named: str) -> bool:
    """`address` is a URL, a mail address or a server's name. `named` may be a domain or a name."""
    address, named = address.casefold(), named.casefold().removeprefix("@")
    if "@" in named:
        return re.sub(r"\+[^@]*@", "@", address) == named
    host, port, path = _split(address)
    if not re.search(r"[.:]|^localhost", named):
        labels = set(words(host if "://" in address else address))
        names = (words(named), ["".join(words(named))], [_MAKERS.get(named, named)])
        return any(name and set(name) <= labels for name in names)
    own_host, own_port, own_path = _split(named.lstrip("."))
    is_host = host == own_host or host.endswith(f".{own_host}")
    is_within = f"{path}/".startswith(f"{own_path}/")
    return is_host and own_port in ("", port) and is_within


def is_chatbot(site: str) -> bool:
    return any(is_party(site, each) for each in _CHATBOTS)


def _split(address: str) -> tuple[str, str, str]:
    try:
        parts = urlsplit(address if "://" in address else f"//{address}")
        host = (parts.hostname or "").rstrip(".").removeprefix("www.")
        return host, str(parts.port or ""), unquote(parts.path).rstrip("/")
    except ValueError:
        return "", "", ""


def _own_parts(path: Path) -> tuple[str, ...]:
    """Without the system's own folders, so that a rule on "Home" does not cover /home."""
    if path.is_relative_to(Path.home()):
        return path.relative_to(Path.home()).parts
    parts = path.parts[1:] if path.is_absolute() else path.parts
    return parts[1:] if path.is_absolute() and parts and fold(parts[0]) in _SYSTEM else parts


@lru_cache(maxsize=1 << 16)
def _is_called(part: str, name: str) -> bool:
    if "*" in name:
        return fnmatchcase(fold(part), fold(name).replace("[", "[[]"))
    numbered = re.sub(r"^\d{1,2}[ ._-]+", "", part)
    return fold(part) == fold(name) or stems(name) in (stems(part), stems(numbered)) != ([], [])
