"""Uses the tools of the user's MCP servers."""

from sayso.agent.servers.calling import use_tool
from sayso.agent.servers.routing import USE_TOOL, led, offered, one_more, routed

__all__ = ["USE_TOOL", "led", "offered", "one_more", "routed", "use_tool"]
