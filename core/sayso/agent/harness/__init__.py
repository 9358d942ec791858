"""Turns a request and any JSON-Schema tools into one step."""

from sayso.agent.harness.proposing import Harness
from sayso.agent.harness.suggestion import Caller, Suggestion, Unlogged
from sayso.agent.harness.tools import Tool, read_tools

__all__ = ["Caller", "Harness", "Suggestion", "Tool", "Unlogged", "read_tools"]
