"""Reads a server's definition in the usual JSON form, and parts it from its secrets."""

import json
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import urlsplit

from pydantic import BaseModel, Field, ValidationError

from sayso.errors import InputError, SaysoError
from sayso.paths import expanded
from sayso.privacy.secrets import find_secrets
from sayso.store.keys import Keys
from sayso.store.servers import Server

_REFERENCE = re.compile(r"\$\{(?:env:|input:)?(?P<name>[\w-]+)(?::-(?P<default>[^}]*))?\}")
_SECRET_FLAG = re.compile(r"(?i)--?[\w-]*(?:key|token|secret|password|header)(?:=|$)")
_LONG_ID = re.compile(r"(?<=/)(?=[\w=-]*\d)[\w=-]{20,}")
_STRING_OR_SLACK = re.compile(r'("(?:\\.|[^"\\])*")|//[^\n]*|/\*.*?\*/|,(?=\s*[}\]])', re.DOTALL)


class _Entry(BaseModel, coerce_numbers_to_str=True, allow_inf_nan=False):
    command: str = ""
    args: list[str] = Field(default_factory=list)
    cwd: str | None = None
    env: dict[str, str] | None = None
    url: str = ""
    serverUrl: str = ""
    httpUrl: str = ""
    headers: dict[str, str] | None = None
    type: str = ""


@dataclass(frozen=True)
class Definition:
    server: Server
    secrets: dict[str, str]


def entries_in(text: str) -> dict[str, object]:
    """The servers of a settings file, by name. Editors allow comments and a last comma in one."""
    text = re.sub(r"(?m)^\s*```\w*\s*$", "", text)  # As copied from a README.
    for _ in range(2):  # A comment may stand between a comma and its bracket.
        text = _STRING_OR_SLACK.sub(lambda match: match[1] or "\n" * match[0].count("\n"), text)
    try:
        found = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"This is not JSON: {error}.") from error
    if isinstance(found, dict):
        found = found["mcp"] if isinstance(found.get("mcp"), dict) else found
        if isinstance(servers := found.get("mcpServers") or found.get("servers"), dict):
            return servers
    raise InputError('It lists no server. The form is {"mcpServers": {"name": {"command": …}}}.')


def defined(name: str, given: object) -> Definition:
    """Every value in `env` and `headers` counts as a secret, since no name shows which are."""
    if not re.fullmatch(r"[\w@][\w @./-]{0,59}", name := name.strip()):
        raise InputError("Name the server with up to 60 letters, digits or dashes.")
    try:
        entry = _Entry.model_validate(given)
    except ValidationError as error:
        fault = error.errors(include_input=False)[0]
        where = f"`{fault['loc'][0]}`: {fault['msg']}" if fault["loc"] else "It is not an object"
        raise InputError(f"The definition of {name} cannot be used. {where}.") from None
    url = (entry.url or entry.serverUrl or entry.httpUrl).strip()
    if bool(url) == bool(entry.command.strip()):
        raise InputError(f"Give {name} either a command to run or an address, and not both.")
    if entry.type == "sse":
        raise InputError(f"{name} uses the old SSE transport. Give its streamable HTTP address.")
    vault = _Vault()
    if url:
        headers = {key: vault.keep(value, key) for key, value in (entry.headers or {}).items()}
        server = Server(name=name, url=_address(url, vault), headers=headers)
    else:
        env = {key: vault.keep(value, key) for key, value in (entry.env or {}).items()}
        flags = ["", *entry.args]
        words = [
            _argument(word, flag, vault) for flag, word in zip(flags, entry.args, strict=False)
        ]
        folder = str(expanded(entry.cwd).resolve()) if entry.cwd else None
        server = Server(
            name=name, command=(_program(entry.command), *words), env=env, folder=folder
        )
    return Definition(server.model_copy(update={"secrets": tuple(vault.values)}), vault.values)


def revealed(server: Server, keys: Keys) -> Definition:
    """The server with each reference filled in, to be used at once and never stored."""
    used: dict[str, str] = {}

    def value(match: re.Match[str]) -> str:
        name = match["name"]
        kept = keys.kept(server.key_for(name)) if name in server.secrets else None
        if (found := kept or os.environ.get(name) or match["default"]) is None:
            raise SaysoError(
                f"{server.name} needs {name}, which is not in the keyring. "
                f"Set the environment variable {name}, or add the server again."
            )
        used[name] = _REFERENCE.sub(from_environment, found)
        return used[name]

    def from_environment(match: re.Match[str]) -> str:
        return os.environ.get(match["name"], match["default"] or match[0])

    def filled(texts: Mapping[str, str]) -> dict[str, str]:
        return {key: _REFERENCE.sub(value, text) for key, text in texts.items()}

    changes = {
        "command": tuple(_REFERENCE.sub(value, word) for word in server.command),
        "url": server.url and _REFERENCE.sub(value, server.url),
        "env": filled(server.env),
        "headers": filled(server.headers),
    }
    return Definition(server.model_copy(update=changes), used)


class _Vault:
    def __init__(self) -> None:
        self.values: dict[str, str] = {}

    def keep(self, value: str, label: str = "") -> str:
        """The reference that takes the value's place."""
        if _REFERENCE.sub("", value).strip() in ("", "Bearer"):
            return value
        name = re.sub(r"\W", "_", label.upper())
        if not name or name in self.values:
            name = f"SECRET_{len(self.values) + 1}"
        self.values[name] = value
        return f"${{{name}}}"

    def sift(self, text: str) -> str:
        found = {span.of(text) for span in find_secrets(text)}
        for secret in sorted(found, key=len, reverse=True):
            text = text.replace(secret, self.keep(secret)) if secret in text else text
        return text


def _program(command: str) -> str:
    """A relative path would lead elsewhere from the next working folder."""
    path = expanded(command.strip())
    is_path = os.sep in command or "/" in command
    return str(path.absolute() if is_path and "${" not in command else path)


def _argument(word: str, flag: str, vault: _Vault) -> str:
    if _SECRET_FLAG.fullmatch(flag) and not word.startswith("-"):
        return vault.keep(word)
    if named := _SECRET_FLAG.match(word):
        return named[0] + vault.keep(word[named.end() :])
    if "${" in word or os.path.exists(word):  # noqa: PTH110  (It takes any text, however long.)
        return word
    return vault.sift(word)


def _address(url: str, vault: _Vault) -> str:
    base, mark, query = url.partition("#")[0].partition("?")
    try:
        parts = urlsplit(base)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable or re.search(r"\s", url):
        raise InputError("That is not a web address. One looks like https://example.com/mcp.")
    if parts.username or parts.password:
        raise InputError("Give the address with no password, and send that in a header instead.")
    path = _LONG_ID.sub(lambda match: vault.keep(match[0]), parts.path)
    return f"{parts.scheme}://{parts.netloc}{path}{mark}{vault.keep(query, 'query')}"
