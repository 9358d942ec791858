"""Choosing among any options that can be set out as a table: rows, files or drafts.

- `graph`: the options as items, relations and values
- `field`: which of them a request leaves in the running
- `wishes`: what memory adds to the request
- `questions`: the question that narrows many options most
- `cards`: how a question or a choice is put to the user
- `deciding`: whether to go on, ask or pause, and what is learnt from it
"""

from sayso.agent.choices.deciding import Choice, Chosen, OtherWords, settle
from sayso.agent.choices.field import NothingFits
from sayso.agent.choices.graph import Record, table_of

__all__ = ["Choice", "Chosen", "NothingFits", "OtherWords", "Record", "settle", "table_of"]
