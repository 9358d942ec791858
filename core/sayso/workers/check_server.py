"""Starts or reaches an MCP server, and notes the tools that it lists."""

from contextlib import closing
from typing import Any

from sayso.models.engine import never
from sayso.store import Store
from sayso.tools.servers.pool import Pool
from sayso.tools.wording import counted
from sayso.workers.jobs import Progress, Report


def run(store: Store, report: Report, name: str) -> dict[str, Any]:
    report(Progress(f"Asking {name} for its tools"))
    with closing(Pool(store)) as pool:
        server, _ = pool.reach(name, never)
    changed = [tool.name for tool in server.tools if tool.was is not None]
    news = f" Changed, and so asked about again: {', '.join(changed)}." if changed else ""
    return {
        "tools": [tool.name for tool in server.tools],
        "message": f"{name} answers, and has {counted(len(server.tools), 'tool')}.{news}",
    }
