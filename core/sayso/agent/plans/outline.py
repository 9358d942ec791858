"""A task's plan as the user sees it: its steps, and under a long job its nodes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from sayso.agent.plans.graph import Graph, Node
from sayso.events import (
    Command,
    Erased,
    Event,
    Planned,
    Proposal,
    StateChanged,
    StepFinished,
    StepStarted,
)
from sayso.events.plans import Edit, Moved, StepsEdited
from sayso.tools.wording import counted

ItemState = Literal["pending", "running", "done", "failed", "dropped"]

_UNSHOWN = ("review", "drop")
_NOT_THE_USERS_WORDS = ("lead", "redo", "undo")
_MARKS = {"pending": " ", "running": ">", "done": "x", "failed": "!", "dropped": "-"}
_ENDS: dict[str, ItemState] = {"ok": "done", "failed": "failed"}


@dataclass(frozen=True)
class Item:
    id: str
    """Such as "2" for a step, or "2.14" for one of its nodes. Reordering does not change it."""
    title: str
    state: ItemState
    note: str = ""
    """What came of it, in a line."""
    result: str = ""
    """A finished node's facts or summary."""
    words: str = ""
    """What rewording it would start from."""
    edits: tuple[Edit, ...] = ()
    """What the user can do to it now."""
    parts: tuple["Item", ...] = ()

    def walk(self) -> Iterator["Item"]:
        yield self
        for part in self.parts:
            yield from part.walk()


@dataclass(eq=False)
class Row:
    """One step, through all its runs."""

    number: int
    proposal: Proposal
    turn: int
    state: ItemState = "pending"
    note: str = ""
    started: StepStarted | None = None
    graph: int | None = None


@dataclass
class Plan:
    past: list[Row] = field(default_factory=list)
    """The steps that have begun, or never will."""
    ahead: list[Row] = field(default_factory=list)
    turn: int = 0
    numbered: int = 0

    @property
    def open(self) -> Row | None:
        return next((row for row in reversed(self.past) if row.state == "running"), None)

    @property
    def shown(self) -> list[Row]:
        """This turn's steps, after the latest long job if that came earlier."""
        rows = [row for row in (*self.past, *self.ahead) if row.proposal.tool not in _UNSHOWN]
        job = next((row for row in reversed(rows) if row.graph), None)
        return [row for row in rows if row.turn == self.turn or row is job]

    def new_row(self, proposal: Proposal) -> Row:
        self.numbered += proposal.tool not in _UNSHOWN
        return Row(0 if proposal.tool in _UNSHOWN else self.numbered, proposal, self.turn)

    def replan(self, steps: Sequence[Proposal]) -> None:
        """A step that is planned again keeps its number, and so does one that was reworded."""
        left = [row for row in self.past if row.state == "dropped" and not row.started]
        known = [row for row in (*self.ahead, *left) if row.turn == self.turn]
        rows = []
        for step in steps:
            same = [row for row in known if row.proposal == step]
            same = same or [row for row in known[:1] if row.proposal.tool == "reread"]
            rows.append(same[0] if same else self.new_row(step))
            known = [row for row in known if row is not rows[-1]]
        self.set_ahead(rows, steps, "Left out")

    def edit(self, event: StepsEdited) -> None:
        known = {row.number: row for row in (*self.past, *self.ahead) if row.number}
        pairs = zip(event.numbers, event.steps, strict=True)
        rows = [known.get(number) or self.new_row(step) for number, step in pairs]
        self.set_ahead(rows, event.steps, "You dropped this")

    def set_ahead(self, rows: list[Row], steps: Sequence[Proposal], why_not: str) -> None:
        for row in self.ahead:
            if row not in rows:
                row.state, row.note = "dropped", why_not
                self.past.append(row)
        for row, step in zip(rows, steps, strict=True):
            row.proposal, row.state, row.note, row.turn = step, "pending", "", self.turn
            row.graph = step.arguments.get("graph")
        self.past, self.ahead = [row for row in self.past if row not in rows], rows


def plan_of(events: Sequence[Event]) -> Plan:
    plan = Plan()
    for event in events:
        match event:
            case Planned(steps=steps):
                plan.replan(steps)
            case StepsEdited():
                plan.edit(event)
            case StepStarted() if plan.ahead:
                row = plan.ahead.pop(0)
                row.state, row.started = "running", event
                plan.past.append(row)
            case Moved() if running := plan.open:
                running.graph = event.graph
            case StepFinished() if running := plan.open:
                running.state, running.note = _ENDS.get(event.result, "dropped"), event.summary
                if event.result != "ok":
                    plan.set_ahead([], (), "Left out, after the step before it")
            case Erased():
                plan = Plan()
            case _ if isinstance(event, Command):
                plan.turn += 1
    return plan


def outline(events: Sequence[Event]) -> tuple[Item, ...]:
    states = [event.state for event in events if isinstance(event, StateChanged)]
    is_running = states[-1:] == ["running"]
    return tuple(_step(row, events, is_running) for row in plan_of(events).shown)


def as_text(items: Sequence[Item], *, states: bool = True, results: bool = False) -> str:
    lines = []
    for item in (each for step in items for each in step.walk()):
        indent, note = "    " * item.id.count("."), f" ({item.note})" if item.note else ""
        mark = f"[{_MARKS[item.state]}] " if states else ""
        lines.append(f"{indent}{mark}{item.id}  {item.title}{note}")
        if results and not item.parts:
            lines += [f"{indent}        {line}" for line in item.result.splitlines()]
    return "\n".join(lines)


def _step(row: Row, events: Sequence[Event], is_running: bool) -> Item:
    step = row.proposal
    words = " ".join(step.request.split())
    is_own = step.tool not in _NOT_THE_USERS_WORDS
    title = words[:1].upper() + words[1:] if is_own or not row.started else row.started.title
    edits: tuple[Edit, ...] = ("reword", "redo")
    if row.state in ("pending", "running"):
        edits = ("reword", "move", "drop") if row.state == "pending" else ("reword", "drop")
    parts: tuple[Item, ...] = ()
    if row.graph:
        graph = Graph(row.graph, events)
        next_up = graph.legal().get("solve") if is_running and row.state == "running" else None
        active = set(next_up.lineage) if next_up else set()
        parts = tuple(_node(child, row, active) for child in graph.root.children)
    return Item(
        str(row.number),
        title or step.tool.capitalize(),
        row.state,
        row.note,
        words=words,
        edits=edits if is_own else (),
        parts=parts,
    )


def _node(node: Node, row: Row, active: set[Node]) -> Item:
    states: dict[str, ItemState] = {"solved": "done", "failed": "failed"}
    state = states.get(node.stage, "running" if node in active else "pending")
    notes = [node.words, node.note]
    if node.stage == "solved" and row.proposal.tool == "gather":
        notes.insert(1, counted(len(node.facts), "fact") if node.facts else "Nothing found")
    if provider := node.solved_by or (node.stage != "solved" and node.helper):
        notes.append(f"{'by' if node.solved_by else 'for'} {provider}")
    facts = [f"{each.value}: “{each.quote}”" if each.value else each.quote for each in node.facts]
    asked = next((each.words for each in node.lineage if each.words), row.proposal.request)
    return Item(
        f"{row.number}.{node.id}",
        node.part.title,
        "dropped" if node.is_dropped else state,
        "You dropped this" if node.is_dropped else "; ".join(filter(None, notes)),
        node.text or "\n".join(" ".join(line.split()) for line in facts),
        asked,
        ("redo",) if node.is_dropped else ("reword", "move", "drop", "redo"),
        () if node.is_dropped else tuple(_node(child, row, active) for child in node.children),
    )
