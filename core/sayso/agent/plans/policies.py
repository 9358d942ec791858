"""Who picks the next legal move: the model, by scoring each, or a fixed schedule."""

from sayso.agent import prompts
from sayso.agent.plans.graph import Graph, Node
from sayso.agent.step import Step
from sayso.events import Message
from sayso.events.plans import Move, Policy
from sayso.models import catalogue
from sayso.models.engine import Prompt

_SCHEDULE: tuple[Move, ...] = ("split", "solve", "check", "refine", "merge")
# From tests/benchmarks/gathering.
_MEASURED: dict[str, Policy] = {catalogue.FALLBACK: "fixed"}
_BRIEF = Message(
    role="system",
    content="You steer a long job, to get a complete and correct result in few moves.\n"
    "split: cut a long text into parts.\nsolve: work on one part.\n"
    "check: test a doubtful result.\nrefine: improve a result that may have missed something.\n"
    "merge: join finished results. They cannot be checked or refined afterwards.\n"
    "Answer with one move.",
)


def policy_for(step: Step) -> Policy:
    """The user's choice, or what measured better. Of other models, only a large one steers."""
    if chosen := step.store.settings.get().plan_policy:
        return chosen
    engine = step.engine
    is_capable = engine.parameters >= prompts.CAPABLE
    return _MEASURED.get(engine.name, "model" if is_capable else "fixed")


def pick(step: Step, graph: Graph, policy: Policy) -> tuple[Move, Node]:
    legal = graph.legal()
    moves = [move for move in _SCHEDULE if move in legal]
    if policy == "fixed" or len(moves) == 1:
        return moves[0], legal[moves[0]]
    prompt = Prompt((_BRIEF, Message(role="user", content=_described(graph, moves))), "Move:")
    scores = step.score("move", prompt, [f" {move}" for move in moves])
    best = moves[scores.index(max(scores))]
    return best, legal[best]


def _described(graph: Graph, moves: list[Move]) -> str:
    """The graph in counts, so that the prompt stays short and holds no text of the user's."""
    open_moves = [move for node in graph.root.walk() for move in node.moves()]
    done = sum(node.stage == "solved" for node in graph.root.walk())
    lines = [f"{move}: possible on {open_moves.count(move)}" for move in moves]
    return "\n".join([f"Finished parts: {done}", *lines, "Which move is next?"])
