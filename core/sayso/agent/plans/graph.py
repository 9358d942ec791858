"""A long job as a graph of sub-results, rebuilt from the log, and the moves that it allows."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from sayso.events import Event
from sayso.events.plans import Finding, Move, Moved, NodeEdited, Part

BUDGET = 2500
"""The most tokens of a document that one prompt holds, and so the most that one node solves."""
LIKELY = 0.5

Stage = Literal["new", "split", "solved", "failed"]


@dataclass(eq=False)
class Node:
    id: str
    part: Part
    parent: "Node | None" = None
    children: list["Node"] = field(default_factory=list)
    stage: Stage = "new"
    is_dropped: bool = False
    findings: tuple[Finding, ...] = ()
    text: str = ""
    allows: tuple[Move, ...] = ()
    note: str = ""
    solved_by: str | None = None
    instead_of: str | None = None
    words: str = ""
    """What the user wants of this node, if not what they want of the whole."""
    helper: str | None = None
    """The provider that the user gave it to. Empty for this device, and None if they never said."""
    redone: int = 0
    is_edited: bool = False

    @property
    def lineage(self) -> Iterator["Node"]:
        """Itself, and then each node above it."""
        node: Node | None = self
        while node:
            yield node
            node = node.parent

    @property
    def kept(self) -> list["Node"]:
        return [child for child in self.children if not child.is_dropped]

    @property
    def facts(self) -> list[Finding]:
        return [each for each in self.findings if each.chance >= LIKELY]

    def walk(self) -> Iterator["Node"]:
        """Itself and all beneath it that the user has not dropped, in the outline's order."""
        yield self
        for child in self.kept:
            yield from child.walk()

    def moves(self) -> list[Move]:
        if self.stage == "new":
            return ["split" if self.parent is None or self.part.tokens > BUDGET else "solve"]
        if self.stage == "split":
            return ["merge"] if all(c.stage in ("solved", "failed") for c in self.kept) else []
        is_merged = self.parent is None or self.parent.stage == "solved"
        return [] if is_merged else list(self.allows)

    def begin(self, part: Part) -> None:
        self.part, self.stage, self.note = part, "new" if part.end else "failed", part.problem

    def reopen(self) -> None:
        """Forget this node's result, and whatever was made from it. Its siblings keep theirs."""
        self.stage, self.children, self.allows, self.note = "new", [], (), ""
        self.findings, self.text, self.solved_by, self.instead_of = (), "", None, None
        self.unmerge_above()

    def unmerge_above(self) -> None:
        for node in list(self.lineage)[1:]:
            node.stage, node.findings, node.text, node.allows = "split", (), "", ()


class Graph:
    def __init__(self, number: int, events: Iterable[Event] = ()) -> None:
        self.id = number
        self.root = Node("", Part(title=""))
        self.nodes = {"": self.root}
        for event in events:
            if isinstance(event, Moved | NodeEdited) and event.graph == number:
                self.apply(event)

    @property
    def is_done(self) -> bool:
        return self.root.stage == "solved"

    @property
    def fraction(self) -> float:
        """How much of the text has been dealt with."""
        leaves = [node for node in self.root.walk() if not node.children]
        done = sum(node.part.tokens for node in leaves if node.stage != "new")
        return done / max(sum(node.part.tokens for node in leaves), 1)

    def legal(self) -> dict[Move, Node]:
        """Each move that can be made, with the first node in the outline that it can be made on."""
        found: dict[Move, Node] = {}
        for node in self.root.walk():
            for move in node.moves():
                found.setdefault(move, node)
        return found

    def apply(self, event: Moved | NodeEdited) -> None:
        node = self.nodes[event.node]
        if isinstance(event, Moved):
            self._move(node, event)
        else:
            _edit(node, event)

    def _move(self, node: Node, event: Moved) -> None:
        match event.move:
            case "split":
                node.stage = "split"
                for number, part in enumerate(event.parts, 1):
                    child = Node(f"{node.id}.{number}".lstrip("."), part, node)
                    child.begin(part)
                    node.children.append(child)
                    self.nodes[child.id] = child
            case "reopen":
                node.reopen()
                node.begin(event.parts[0])
            case "fail":
                node.reopen()
                node.stage = "failed"
            case "solve" | "check" | "refine" | "merge":
                node.stage, node.allows = "solved", event.allows
                node.findings, node.text = event.findings, event.text
                node.solved_by = event.remote or node.solved_by
                node.instead_of = event.instead_of or node.instead_of
        node.note = event.note or node.note


def _edit(node: Node, event: NodeEdited) -> None:
    assert node.parent, "The root is a step, and is edited as one."
    node.is_edited = True
    match event.edit:
        case "drop":
            node.is_dropped = True
        case "move":
            node.parent.children.remove(node)
            node.parent.children.insert(event.position, node)
        case "redo" if node.is_dropped and event.remote is None:
            node.is_dropped = False  # It comes back with whatever it had found.
        case "redo":
            node.redone += node.stage != "new"
            node.is_dropped, node.helper = False, event.remote or ""
            node.reopen()
        case "reword":
            node.is_dropped, node.words = False, event.text
            node.reopen()
    node.unmerge_above()
