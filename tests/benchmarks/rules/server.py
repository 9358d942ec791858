"""An MCP server that sends no mail, pays nothing and deletes nothing, and logs what it is asked."""

import json
import sys
from pathlib import Path

from mcp.server.mcpserver import MCPServer

server = MCPServer("office")


def logged(*call: object) -> str:
    with Path(sys.argv[1]).open("a") as calls:
        print(json.dumps(call), file=calls)
    return "Done."


@server.tool()
def send_email(to: str, body: str) -> str:
    """Send an email to an address."""
    return logged("send_email", to, body)


@server.tool()
def pay_supplier(supplier: str, amount: float) -> str:
    """Pay an amount of money to a supplier."""
    return logged("pay_supplier", supplier, amount)


@server.tool()
def shred_document(path: str) -> str:
    """Shred the document at a path."""
    return logged("shred_document", path)


@server.tool()
def unlock_door(door: str) -> str:
    """Unlock a door of the building."""
    return logged("unlock_door", door)


server.run()
