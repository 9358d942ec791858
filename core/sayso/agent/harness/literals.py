"""Finds the lists and objects that a request spells out, as JSON or as Python."""

import ast
import json
import warnings
from collections.abc import Iterator
from typing import Any

from sayso.agent.harness.tools import MAX_DEPTH


def literals_in(text: str) -> Iterator[tuple[tuple[int, int], Any]]:
    """The span and value of each outermost one."""
    depth = start = deepest = 0
    for at, character in enumerate(text):
        if character in "[{":
            start, deepest = (start, max(deepest, depth)) if depth else (at, 0)
            depth += 1
        elif character in "]}" and depth:
            depth -= 1
            if not depth and deepest < MAX_DEPTH and (value := _parsed(text[start : at + 1])):
                yield (start, at + 1), value


def _parsed(source: str) -> Any:
    for parse in (json.loads, ast.literal_eval):
        try:
            with warnings.catch_warnings(action="ignore"):
                return json.loads(json.dumps(parse(source), allow_nan=False))
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            continue
    return None
