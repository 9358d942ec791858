"""Sayso: a desktop assistant for people whose work is private.

The public API is what this module exports, with the members that docs/python.md lists for each
name. Anything else is internal, even where its name has no underscore.
"""

import importlib
from typing import TYPE_CHECKING

from sayso.errors import Cancelled, InputError, SaysoError

if TYPE_CHECKING:
    from sayso.app import Item as PlanItem
    from sayso.app import Job, Progress, Recipe, Restored, Sayso, Status, Task
    from sayso.events import Citation, Decision, Option, Reply, Verdict

__all__ = [
    "Cancelled",
    "Citation",
    "Decision",
    "InputError",
    "Job",
    "Option",
    "PlanItem",
    "Progress",
    "Recipe",
    "Reply",
    "Restored",
    "Sayso",
    "SaysoError",
    "Status",
    "Task",
    "Verdict",
]

if not TYPE_CHECKING:

    def __getattr__(name):
        """Every process imports this package, so it loads nothing until asked."""
        if name not in __all__:
            raise AttributeError(f"module 'sayso' has no attribute {name!r}")
        name = {"PlanItem": "Item"}.get(name, name)
        events = importlib.import_module("sayso.events")
        return getattr(events, name, None) or getattr(importlib.import_module("sayso.app"), name)

    def __dir__():
        return __all__
