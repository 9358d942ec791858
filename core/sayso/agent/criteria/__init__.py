"""Reads what is wanted from a table, in terms of that table's real columns and values."""

from sayso.agent.criteria.model import Criteria, Filter, Goal, is_comparable
from sayso.agent.criteria.reading import read_criteria

__all__ = ["Criteria", "Filter", "Goal", "is_comparable", "read_criteria"]
