"""Chooses the step: a call, a question, an answer, or a refusal."""

from collections.abc import Mapping, Sequence
from typing import Any

from sayso.agent.harness.drafts import draft
from sayso.agent.harness.suggestion import Caller, Suggestion
from sayso.agent.harness.tools import Tool, spoken
from sayso.models.encoders import Embedder


class Harness:
    def __init__(self, embedder: Embedder) -> None:
        self._embedder = embedder

    def propose(self, caller: Caller, request: str, tools: Sequence[Tool]) -> Suggestion:
        vectors = self._embedder.embed([request, *(tool.summary for tool in tools)])
        likeness = vectors[1:] @ vectors[0]
        if not tools or likeness.max() < 0.3:
            return Suggestion("decline", text="None of my tools can do that.")
        tool = tools[int(likeness.argmax())]
        arguments = self.fill(caller, request, tool, {})
        if lacking := [n for n in tool.parameters.get("required", ()) if n not in arguments]:
            return Suggestion("question", tool.name, arguments, f"Which {spoken(lacking[0])}?")
        return Suggestion("call", tool.name, arguments, confidence=float(likeness.max()))

    def fill(
        self, caller: Caller, request: str, tool: Tool, known: Mapping[str, Any]
    ) -> dict[str, Any]:
        """The required arguments that `known` lacks, as far as the request gives them."""
        lacking = [name for name in tool.parameters.get("required", ()) if name not in known]
        written = draft(caller, request, tool) if lacking else {}
        return {
            name: value
            for name, value in written.items()
            if name in lacking and value != "" and str(value).lower() in request.lower()
        }
