"""The public rows for steps: how they are split, and when a step counts as right."""

import hashlib
import json
import re
from pathlib import Path
from typing import Any

Row = dict[str, Any]

FILES = {
    "BFCL multiple": "tools/bfcl_multiple.jsonl",
    "BFCL live simple": "tools/bfcl_live_simple.jsonl",
    "BFCL irrelevance": "tools/bfcl_irrelevance.jsonl",
    "When2Call": "asking/when2call.jsonl",
}


def read_rows(data: Path, reported: bool) -> dict[str, list[Row]]:
    """Each set's half for reporting, or its half for tuning, which shares no request with that."""
    sets = {
        name: [json.loads(line) for line in (data / file).read_text("utf-8").splitlines()]
        for name, file in FILES.items()
    }
    held = {row["request"] for rows in sets.values() for row in rows if _is_reported(row)}
    keep = _is_reported if reported else lambda row: row["request"] not in held
    return {name: list(filter(keep, rows)) for name, rows in sets.items()}


def _is_reported(row: Row) -> bool:
    """By the right tool where a row names it, as many rows may share one."""
    key = next(iter(row["accepted"])) if "accepted" in row else row["request"]
    return hashlib.sha256(key.encode()).digest()[0] % 2 == 1


def is_right(row: Row, kind: str, tool: str | None = None, arguments: Any = None) -> bool:
    if "kind" in row:
        return bool(kind == row["kind"])
    if "accepted" not in row:
        return kind in ("decline", "answer")
    return (
        kind == "call"
        and tool in row["accepted"]
        and not mistakes(arguments, row["accepted"][tool])
    )


def mistakes(given: dict[str, Any], accepted: dict[str, list[Any]]) -> int:
    """How many arguments are unknown, wrong or wrongly left out."""
    return len(given.keys() - accepted.keys()) + sum(
        not any(same(given[name], value) for value in values) if name in given else "" not in values
        for name, values in accepted.items()
    )


def same(given: Any, accepted: Any) -> bool:
    if isinstance(accepted, dict):
        if not all(isinstance(values, list) for values in accepted.values()):
            return bool(given == accepted)
        return isinstance(given, dict) and not mistakes(given, accepted)
    if isinstance(accepted, list):
        alike = isinstance(given, list) and len(given) == len(accepted)
        return alike and all(map(same, given, accepted))
    if isinstance(accepted, str):
        return isinstance(given, str) and _plain(given) == _plain(accepted)
    return given == accepted and isinstance(given, bool) == isinstance(accepted, bool)


def _plain(text: str) -> str:
    return re.sub(r"[ ,./\-_*^]", "", text).lower()
