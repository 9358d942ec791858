"""What Sayso can do with files. No model is involved here.

A `plan_…` function checks its paths and returns a `Change`, touching nothing. `Effects` carries
one out, and can take it back.
"""

from sayso.tools.changes import CannotEdit, Change
from sayso.tools.effects import Effects, Stale
from sayso.tools.moves import plan_copies, plan_make_folder, plan_moves, plan_trash
from sayso.tools.rows import plan_append_row, plan_remove_row, plan_set_cell
from sayso.tools.tidy import plan_tidy
from sayso.tools.undo import Undo
from sayso.tools.workspace import NotGranted, Workspace
from sayso.tools.writing import plan_append, plan_replace, plan_write

__all__ = [
    "CannotEdit",
    "Change",
    "Effects",
    "NotGranted",
    "Stale",
    "Undo",
    "Workspace",
    "plan_append",
    "plan_append_row",
    "plan_copies",
    "plan_make_folder",
    "plan_moves",
    "plan_remove_row",
    "plan_replace",
    "plan_set_cell",
    "plan_tidy",
    "plan_trash",
    "plan_write",
]
