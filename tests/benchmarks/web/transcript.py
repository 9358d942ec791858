from sayso.events import Browsed, Notice, Paused, Reply, Request, StepStarted


def print_task(sayso, task):
    for event in sayso.tasks.events(task):
        match event:
            case Request() | Reply() | Notice():
                print(f"    {event.type}: {event.text[:400]!r}")
            case StepStarted():
                print(f"    tool: {event.tool}")
            case Paused(decision=decision):
                labels = [option.label for option in decision.options]
                print(f"    {decision.kind}: {decision.prompt} {decision.preview or labels!r}")
            case Browsed() if event.action != "skip":
                what = event.label or event.url.partition("//")[2].partition("/")[2]
                names = [item["Name"] for item in event.items] or ""
                print(
                    f"      {event.action} {what!r} {event.text[:60]!r} [{event.purpose}] {names}"
                )
