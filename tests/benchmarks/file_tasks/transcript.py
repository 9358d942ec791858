"""A task's events as lines for a reader."""

import json
import textwrap
from collections.abc import Iterable

from sayso.events import Answer, Event, Notice, Paused, Reply, Request, StepStarted


def print_events(events: Iterable[Event]) -> None:
    for event in events:
        match event:
            case Request():
                print_line("user", event.text)
            case StepStarted():
                print_line(
                    "step", f"{event.tool} {json.dumps(event.arguments, ensure_ascii=False)}"
                )
            case Paused(decision=decision):
                labels = [] if decision.needs_approval else [o.label for o in decision.options]
                parts = (decision.prompt, " | ".join(labels), decision.preview)
                print_line(decision.kind, "\n".join(part for part in parts if part))
            case Answer():
                print_line("answer", event.option or event.text or "")
            case Reply():
                print_line("reply", event.text)
            case Notice():
                print_line(event.level, event.text)


def print_line(label: str, text: str) -> None:
    print(f"  {label:<11}{textwrap.indent(text, ' ' * 13).strip()}", flush=True)
