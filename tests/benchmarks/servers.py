"""Which requests reach a server's tool, and with what values, given mcp-server-time and -git.

    python -m tests.benchmarks.servers [--held-out]

Each request starts a real task with the model in SAYSO_MODEL. No call is approved.
"""

import sys
import tempfile
from collections import Counter
from pathlib import Path

from sayso.agent import planner
from sayso.agent.loop import Agent
from sayso.agent.progress import progress_of
from sayso.agent.resources import Resources
from sayso.agent.step import Step
from sayso.agent.work import workspace_of
from sayso.app.servers import Servers
from sayso.events import Paused, Request
from sayso.models.engine import never
from sayso.store import Store


def rows(held_out):
    tuning, kept_apart = (
        Path(__file__).with_name("server_requests.txt").read_text().split("[held out]")
    )
    for line in (kept_apart if held_out else tuning).splitlines():
        if "|" in line and not line.startswith("#"):
            request, tool, values = map(str.strip, line.split("|"))
            yield request, tool, sorted(filter(None, values.split(", ")))


def proposed(store, resources, request):
    """The server's tool that the plan begins with, if any, and the values on its card."""
    task = store.log.create(request)
    store.log.append(task, Request(text=request))
    events = store.log.events(task)
    step = Step(store, task, 0, resources.engine, never)
    first = planner.plan(resources, step, progress_of(events), workspace_of(step, events))[0]
    if first.tool != "use_tool":
        return "-", [first.tool]
    if first.arguments["rivals"]:
        return "asks which", [
            first.arguments["tool"],
            *(tool for _, tool in first.arguments["rivals"]),
        ]
    store.log.set_state(task, "running")
    Agent(store, resources).run(task)
    cards = [e.decision.preview or "" for e in store.log.events(task) if isinstance(e, Paused)]
    lines = "".join(cards).splitlines()
    return first.arguments["tool"], sorted(line.partition(": ")[2] for line in lines)


def main():
    with tempfile.TemporaryDirectory() as home:
        store, counts = Store(Path(home)), Counter()
        resources = Resources(store)
        for name in ("time", "git"):
            command = [sys.executable, "-m", f"mcp_server_{name}"]
            Servers(store).add(name, command=command, on_device=True)
            resources.servers.reach(name, never)
        for request, tool, values in rows("--held-out" in sys.argv):
            chosen, given = proposed(store, resources, request)
            results = {"left to a built-in tool" if tool == "-" else "right tool": chosen == tool}
            if chosen == "asks which" and tool != "-":
                results["right tool among two offered"] = tool in given
            if values:
                results["right tool and values"] = (chosen, given) == (tool, values)
            counts.update(results.items())
            if not all(results.values()):
                print(f"{request}  ->  {chosen} {given}")
        resources.servers.close()
    for measure in dict.fromkeys(measure for measure, _ in counts):
        right = counts[measure, True]
        print(f"{measure}: {right} of {right + counts[measure, False]}")


if __name__ == "__main__":
    main()
