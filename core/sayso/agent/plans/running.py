"""Works a graph to its end: pick a legal move, make it, write it down, and repeat.

Nothing is kept but the log. After a pause, an edit or a restart the step begins again, rebuilds the
graph, and finds every finished node finished.
"""

import math
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Protocol

from sayso.agent.oversight import Blocked
from sayso.agent.plans import policies
from sayso.agent.plans.graph import BUDGET, Graph, Node
from sayso.agent.plans.library import Library, stamp_of
from sayso.agent.plans.reviewing import review_plan
from sayso.agent.plans.scope import Scope, unwanted
from sayso.agent.wording import escaped
from sayso.agent.work import Work
from sayso.errors import InputError, SaysoError
from sayso.events import Answer, Message, ModelCall, StepFinished, StepStarted
from sayso.events.plans import Finding, Move, Moved, NodeEdited
from sayso.store.live import Live
from sayso.tools.wording import counted, listed

_DOING = {"split": "Splitting", "solve": "Reading", "check": "Checking", "refine": "Rereading"}
_MOST_NAMED = 20


@dataclass(frozen=True)
class Solution:
    findings: tuple[Finding, ...] = ()
    text: str = ""
    allows: tuple[Move, ...] = ()
    note: str = ""
    remote: str | None = None
    instead_of: str | None = None


class Job(Protocol):
    """One kind of long job: what each move means for it."""

    seconds_a_part: float
    """For a full part with the smallest model on two cores, to judge whether a review is due."""

    def scope(self) -> Scope: ...

    def solve(self, node: Node) -> Solution: ...

    def prompt(self, node: Node) -> list[Message]:
        """What a remote model is given, to solve the node."""

    def read_reply(self, node: Node, call: ModelCall) -> Solution | None:
        """None for a reply that cannot be used."""

    def check(self, node: Node) -> Solution: ...

    def refine(self, node: Node) -> Solution: ...

    def merge(self, node: Node) -> Solution: ...


class Run:
    def __init__(self, work: Work, library: Library, job: Job) -> None:
        self._work = work
        self._library = library
        self._job = job
        step = work.step
        self.graph = Graph(_graph_number(work), step.store.log.events(step.task))

    def finish(self) -> Graph:
        graph, step = self.graph, self._work.step
        if graph.root.stage == "new":
            scope = self._job.scope()
            parts = self._library.files(scope.files)
            self._record(Moved(graph=graph.id, node="", move="split", parts=parts, note=scope.note))
        elif not any(isinstance(event, Moved) for event in step.events()):
            self._record(Moved(graph=graph.id, node="", move="resume"))
        self._drop_unwanted()
        self._reopen_changed()
        if not any(node.stage == "solved" for node in graph.nodes.values()):
            self._offer_review()
        policy = policies.policy_for(step)
        while not graph.is_done:
            move, node = policies.pick(step, graph, policy)
            if node is graph.root and self._reopen_changed():
                continue
            doing = f"{_DOING[move]} {_place(node)}" if move in _DOING else "Putting it together"
            step.show(Live(doing, fraction=graph.fraction))
            self._record(self._made(move, node).model_copy(update={"policy": policy}))
        return graph

    def _made(self, move: Move, node: Node) -> Moved:
        """A node that fails is left out, and the job goes on without it."""
        job, moved = self._job, partial(Moved, graph=self.graph.id, node=node.id)
        try:
            if move == "split":
                return moved(move=move, parts=self._library.pieces(node.part))
            make = {"check": job.check, "refine": job.refine, "merge": job.merge}.get(
                move, self._solve
            )
            return moved(move=move, **vars(make(node)))
        except (InputError, Blocked) as error:
            if node.parent is None:
                raise
            return moved(move="fail", note=str(error))

    def _solve(self, node: Node) -> Solution:
        """What a provider cannot or may not do is done here, and so is the rest of its share."""
        if (remote := self._helper(node)) is None:
            return self._job.solve(node)
        messages, work = self._job.prompt(node), self._work
        activity = f"{remote} is reading {_place(node)}"
        try:
            call = work.resources.delegate.ask(
                work.step, remote, work.tool, messages, activity=activity
            )
        except SaysoError as error:
            note = f"{remote} could not be used: {error}"
        else:
            if isinstance(call, Answer):
                note = f"Nothing was sent to {remote}."
            elif solution := self._job.read_reply(node, call):
                return replace(solution, remote=remote)
            else:
                note = f"{remote}'s reply was not in the form asked for."
        work.step.tell(f"{note} Its parts are done on this device instead.")
        return replace(self._job.solve(node), note=note, instead_of=remote)

    def _helper(self, node: Node) -> str | None:
        owner = next((each for each in node.lineage if each.helper is not None), None)
        remote = owner.helper if owner else self._work.remote
        share = (owner or self.graph.root).walk()
        return remote if remote and all(each.instead_of != remote for each in share) else None

    def _drop_unwanted(self) -> None:
        files = {Path(node.part.path): node for node in self.graph.root.children}
        for path in unwanted(self._work, list(files)):
            if not files[path].is_edited:
                self._record(NodeEdited(graph=self.graph.id, node=files[path].id, edit="drop"))

    def _reopen_changed(self) -> bool:
        """A result stands only for the bytes that it came from."""
        stale = [n for n in self.graph.root.kept if n.part.stamp != stamp_of(Path(n.part.path))]
        parts = self._library.files([Path(node.part.path) for node in stale]) if stale else ()
        for node, part in zip(stale, parts, strict=True):
            note = "It changed, and was read again" if not part.problem else ""
            self._record(
                Moved(graph=self.graph.id, node=node.id, move="reopen", parts=(part,), note=note)
            )
        return bool(stale)

    def _offer_review(self) -> None:
        files = [node for node in self.graph.root.kept if node.stage != "failed"]
        tokens = sum(node.part.tokens for node in files)
        seconds = self._job.seconds_a_part * sum(max(n.part.tokens / BUDGET, 0.3) for n in files)
        words = max(round(3 * tokens // 4, -2), 100)
        size = f"{counted(len(files), 'file')}, about {counted(words, 'word')}"
        parts = sum(math.ceil(node.part.tokens / BUDGET) for node in files)
        is_sent = len(files) > 1 and bool(self._work.remote)
        review_plan(self._work, self.graph.id, size, parts, seconds, is_sent=is_sent)

    def _record(self, event: Moved | NodeEdited) -> None:
        self.graph.apply(self._work.step.record(event))


def coverage(graph: Graph) -> str:
    """How many files were read, and the name of each that was not, or not wholly."""
    files = graph.root.children
    failed = [node for node in graph.root.walk() if node.stage == "failed"]
    dropped = [child for node in graph.root.walk() for child in node.children if child.is_dropped]
    read = [node for node in files if node.stage == "solved" and not node.is_dropped]
    lines = [f"I read {counted(len(read), 'file')}."]
    if failed:
        lines.append(f"I could not read {listed(list(map(_place, failed)), _MOST_NAMED)}.")
    if partly := [node for node in read if node.part.problem]:
        lines.append(f"I could read only part of {listed(list(map(_place, partly)), _MOST_NAMED)}.")
    if dropped:
        lines.append(f"You left out {listed(list(map(_place, dropped)), _MOST_NAMED)}.")
    return escaped(" ".join(filter(None, [*lines, graph.root.note])))


def reasons(graph: Graph) -> str:
    return "\n".join(
        node.note for node in graph.root.walk() if node.stage == "failed" or node.part.problem
    )


def _place(node: Node) -> str:
    file, *parts = [each.part.title for each in reversed(list(node.lineage))][1:]
    return f"{file} ({parts[-1].partition(':')[0].lower()})" if parts else file


def _graph_number(work: Work) -> int:
    """A job that was narrowed, or set aside and asked for again, goes on from where it was."""
    if "graph" in work.arguments:
        return int(work.arguments["graph"] or work.step.since)
    aside = {
        e.step for e in work.history if isinstance(e, StepFinished) and e.result == "abandoned"
    }
    graphs = {event.graph for event in work.history if isinstance(event, Moved)}
    last = next((e for e in reversed(work.history) if e.id in graphs), None)
    if not isinstance(last, StepStarted) or last.tool != work.tool or work.again:
        return work.step.since
    is_narrowed = work.words.startswith(f"{last.request}\n")
    return (
        last.id
        if is_narrowed or (last.request == work.words and last.id in aside)
        else work.step.since
    )
