"""Works out what a call to a server's tool would do, from its name and its arguments."""

import json
import os
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from sayso.rules.actions import Action, Deed
from sayso.rules.cases import ADDRESS
from sayso.rules.deeds import deeds_of
from sayso.rules.money import sums_in
from sayso.rules.words import words

_LOOKING = "get list show status log diff find query describe check count lookup fetch"
_OTHER_VERBS: dict[str, tuple[Deed, ...]] = {
    **dict.fromkeys(_LOOKING.split(), ("read",)),
    **dict.fromkeys(("set", "commit", "reset", "patch", "cancel", "merge", "modify"), ("change",)),
    **dict.fromkeys(("rm", "drop", "clear", "unlink"), ("delete",)),
    **dict.fromkeys(("push", "reply", "invite", "notify"), ("send",)),
    "change": ("change",),
    "write": ("create", "change"),
}
_PATH_KEY = re.compile(r"path|file|folder|dir|repo|source|src|dest|target|attach")
_LANDING_KEY = re.compile(r"dest|target|^to|new|output")
_MONEY_KEY = re.compile(r"amount|price|total|cost|fee|charge")
_RECIPIENT_KEY = re.compile(r"^(?:to|b?cc)(?:$|_|[a-z]*address)|recipient|attendee|invitee")
_URL = re.compile(r"https?://[^\s\"'<>]+")


def spelt_out(action: Action) -> list[Action]:
    """A call, with its deeds, paths, sums and recipients, and a visit for each address in it."""
    if action.does != ("call",):
        return [action]
    try:
        fields = list(_fields(json.loads(action.text), ""))
    except (ValueError, RecursionError):
        fields = [("", action.text)]
    deeds = _deeds(action.tool)
    sources, targets = _paths(fields)
    if not {"move", "copy", "rename"} & set(deeds):
        sources, targets = [*sources, *targets], []
    amounts = _amounts(fields)
    is_message = "mail" in deeds or ("send" in deeds and re.search("mail|message", action.tool))
    recipients = [
        address
        for key, value in fields
        if _RECIPIENT_KEY.search(key) or (is_message and "mail" in key)
        for address in ADDRESS.findall(value) or ([value] if is_message else [])
    ]
    spent: tuple[Deed, ...] = ("buy",) if amounts and "read" not in deeds else ()
    mailed: tuple[Deed, ...] = ("mail", "send") if is_message or recipients else ()
    call = replace(
        action,
        does=tuple(dict.fromkeys(("call", *deeds, *spent, *mailed))),
        paths=(*action.paths, *sources),
        into=(*action.into, *targets * max(len(sources), 1))[: max(len(sources), 1)],
        amounts=(*action.amounts, *amounts),
        recipients=(*action.recipients, *recipients),
        text="\n".join(f"{key.replace('_', ' ')}: {value}" for key, value in fields),
        # A server on this device that sends mail still sends it away.
        leaves=action.leaves or bool(mailed) or "send" in deeds,
    )
    urls = [value for _, value in fields if _URL.fullmatch(value)]
    return [
        call,
        *(replace(call, does=(*call.does, "visit"), site=url, leaves=True) for url in urls),
    ]


def _deeds(tool: str) -> tuple[Deed, ...]:
    """The first verb decides: "get_order" buys nothing. "Order" after "place" is no noun."""
    names = words(tool)
    if {"order", "payment", "purchase"} & set(names) and names[0] in (
        "place",
        "create",
        "make",
        "submit",
    ):
        return ("buy",)
    known = (_OTHER_VERBS.get(name) or (deeds_of(name) if name != "file" else ()) for name in names)
    found = [deeds for deeds in known if deeds]
    is_about_mail = found[:1] == [("mail",)] and len(found) > 1  # "email_search"
    return found[is_about_mail] if found else ()


def _fields(value: Any, key: str) -> Iterator[tuple[str, str]]:
    match value:
        case dict():
            for name, each in value.items():
                inner = "_".join(words(str(name)))
                is_held = _RECIPIENT_KEY.search(key) or (
                    _MONEY_KEY.search(key) and inner == "value"
                )
                yield from _fields(each, key if is_held else inner)
        case list():
            for each in value:
                yield from _fields(each, key)
        case str() | int() | float():
            yield key, str(value)


def _paths(fields: list[tuple[str, str]]) -> tuple[list[Path], list[Path]]:
    """A relative path lies in the folder that the call names, if it names one."""
    named = [
        (key, Path(os.path.expanduser(value.removeprefix("file://"))))  # noqa: PTH111
        for key, value in fields
        if "\n" not in value and "\0" not in value and 0 < len(value) < 1000
        if not _URL.match(value) and not ADDRESS.fullmatch(value)
        if _PATH_KEY.search(key) or re.match(r"~?/\w|[A-Za-z]:\\|file://", value)
    ]
    base = next((path for _, path in named if path.is_absolute() and os.path.isdir(path)), None)  # noqa: PTH112
    is_a_base = base and any(not path.is_absolute() for _, path in named)
    sources: list[Path] = []
    targets: list[Path] = []
    for key, path in named:
        if not (is_a_base and path == base):
            whole = base / path if base else path
            real = os.path.realpath(whole) if whole.is_absolute() else os.path.normpath(whole)
            (targets if _LANDING_KEY.search(key) else sources).append(Path(real))
    return sources, targets


def _amounts(fields: list[tuple[str, str]]) -> list[str]:
    currency = next((value for key, value in fields if "currency" in key), "")
    return [
        f"{float(value) / 100:.2f} {currency}" if "cents" in key and value.isdecimal() else each
        for key, value in fields
        if _MONEY_KEY.search(key) and re.search(r"\d", value)
        for each in sums_in(value) or [f"{value} {currency}".strip()]
    ]
