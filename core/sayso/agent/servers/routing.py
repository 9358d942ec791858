"""Decides when a request is for a server's tool, and shows those tools to a model that leads."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from sayso.agent.harness import Caller, Harness, Tool, read_tools
from sayso.agent.harness.tools import spoken
from sayso.agent.resources import Resources
from sayso.agent.work import Result, Work
from sayso.errors import InputError
from sayso.events import ModelCall, Proposal
from sayso.store.servers import Server, ServerTool

if TYPE_CHECKING:
    from sayso.agent.toolbox import Builtin

USE_TOOL = "use_tool"

_NO_BUILTIN_FITS = ("send", "browse", "operate", "vague", "clarify")
_ONLY_WORDS = ("talk", "write", "about")
_NEVER = ("remember", "forget", "list_memories", "undo", "redo", "drop", "lead", "revise", "save")
_ONE_MORE = re.compile(r"(?i)(?:and|same for|what about) ((?:\S+ ){0,2}?\S+?)(?: too| as well)?\W*")
_LEAST_CLAIM, _LEAST_IF_NAMED = -1.5, -4.0
_WORTH_ASKING = 0.25
_LONGEST_REQUEST, _LONGEST_DESCRIPTION = 2000, 1000
_MOST_OFFERED = 24


@dataclass(frozen=True)
class _Entry:
    server: str
    tool: Tool

    def proposal(self, words: str, **more: object) -> Proposal:
        arguments = {"server": self.server, "tool": self.tool.name, "words": words, **more}
        return Proposal(tool=USE_TOOL, request=words, arguments=arguments)


def usable(tool: ServerTool) -> Tool:
    """The tool as the harness takes it. Raises `InputError` if its schema cannot be used."""
    description = " ".join(tool.description.split())[:_LONGEST_DESCRIPTION]
    (read,) = read_tools(
        [{"name": tool.name, "description": description, "parameters": tool.parameters}]
    )
    return read


def routed(
    resources: Resources,
    caller: Caller,
    steps: Sequence[Proposal],
    builtins: Mapping[str, "Builtin"],
) -> tuple[Proposal, ...]:
    """The plan, with a server's tool for each step that it serves better than the built-in one."""
    if not (servers := resources.servers.known()):
        return tuple(steps)
    return tuple(
        _better(resources.harness, caller, servers, step, builtins[step.tool]) or step
        for step in steps
    )


def one_more(text: str, done: Proposal | None) -> tuple[Proposal, ...]:
    """After a call, "and the hall too" is the same call, corrected."""
    if not (done and done.tool == USE_TOOL and (more := _ONE_MORE.fullmatch(text))):
        return ()
    return (done.model_copy(update={"request": f"{done.request}\n{more[1]}"}),)


def offered(work: Work) -> list[dict[str, Any]]:
    """Definitions for a model that leads: of many tools, those most like the request."""
    entries = _by_alias(work.step.store.servers.all())
    if len(entries) > _MOST_OFFERED:
        summaries = [each.tool.summary for each in entries.values()]
        asked, *vectors = work.resources.embedder.embed([work.words, *summaries])
        likeness = dict(zip(entries, (float(each @ asked) for each in vectors), strict=True))
        kept = sorted(entries, key=lambda alias: -likeness[alias])[:_MOST_OFFERED]
        entries = {alias: entries[alias] for alias in kept}
    shape: Mapping[str, Any] = {"type": "object", "properties": {}, "required": []}
    return [
        each.tool.spec() | {"name": alias, "parameters": {**shape, **each.tool.parameters}}
        for alias, each in entries.items()
    ]


def led(work: Work, result: Result) -> Result:
    """A leader's turn, with its call to a server's tool made a step, and its values' types kept."""
    entries = _by_alias(work.step.store.servers.all())
    if not result.then or (entry := entries.get(result.then[0].tool)) is None:
        return result
    call = [e for e in work.step.events() if isinstance(e, ModelCall) and e.tool_calls][-1]
    known = entry.tool.parameters.get("properties", {})
    values = {k: v for k, v in call.tool_calls[0].arguments.items() if k != "request" or k in known}
    step = entry.proposal(result.then[0].request, values=values)
    return replace(result, then=(step, *result.then[1:]))


def _better(
    harness: Harness, caller: Caller, servers: Sequence[Server], step: Proposal, builtin: "Builtin"
) -> Proposal | None:
    words = step.request
    if step.tool in (*_NEVER, USE_TOOL) or not 0 < len(words) <= _LONGEST_REQUEST:
        return None
    named = [server for server in servers if _is_named(server, words)]
    entries = _entries(named or servers)
    spelt = [e for e in entries if _is_an_identifier(e.tool.name) and _says(words, e.tool.name)]
    if not entries or (
        step.tool in _ONLY_WORDS and not (named or spelt or harness.need(words) > 0.5)
    ):
        return None
    ranked = harness.ranked(caller, words, [each.tool for each in spelt or entries])
    evidence = ranked[0][0].evidence
    claim = evidence["fit"] + (evidence["likeness"] - 4) / 2 + 2 * evidence["plain"]
    if not spelt and claim < (_LEAST_IF_NAMED if named else _claim_of(harness, step, builtin)):
        return None
    close = [each.tool for each, chance in ranked if chance > _WORTH_ASKING]
    best, *rivals = (next(each for each in entries if each.tool is tool) for tool in close)
    return best.proposal(words, rivals=[[each.server, each.tool.name] for each in rivals])


def _claim_of(harness: Harness, step: Proposal, builtin: "Builtin") -> float:
    """A built-in tool holds on as far as it fits the words, and the reader was sure of it.

    The reader knows no server's tools, so its word alone counts for little.
    """
    if step.tool in _NO_BUILTIN_FITS:
        return _LEAST_CLAIM
    fit = harness.fit(step.request, Tool(step.tool, builtin.description, builtin.parameters))
    sureness = math.log((step.confidence + 0.001) / (1.001 - step.confidence))
    return _LEAST_CLAIM + max(fit + 3, 0) + max(sureness, 0) / 2


def _is_named(server: Server, words: str) -> bool:
    """A server's name is often a common word, such as "time", so the word alone names none."""
    name = re.escape(server.name)
    pattern = (
        rf"(?<!\w)(?:{name} (?:mcp|server|tool)\b|(?:ask|use|using|via|through) {name}(?!\w))"
        rf"|^{name}[:,]|\b(?:with|in|on|from) {name}\W*(?:,|$)"
    )
    return bool(re.search(pattern, words, re.IGNORECASE))


def _is_an_identifier(name: str) -> bool:
    return " " in spoken(name)


def _says(words: str, name: str) -> bool:
    return bool(re.search(rf"(?<![\w/-]){re.escape(name)}(?![\w/-]|\.\w)", words, re.IGNORECASE))


def _entries(servers: Sequence[Server]) -> list[_Entry]:
    entries = []
    for server in servers:
        for tool in server.tools:
            try:
                entries += [_Entry(server.name, usable(tool))] if tool.leave != "off" else []
            except InputError:  # One bad schema must not cost the user the other tools.
                continue
    return entries


def _by_alias(servers: Sequence[Server]) -> dict[str, _Entry]:
    """Under names that every provider accepts, and that no built-in tool has."""
    entries: dict[str, _Entry] = {}
    for number, each in enumerate(_entries(servers)):
        alias = re.sub(r"[^A-Za-z0-9_-]", "_", f"{each.server[:16]}__{each.tool.name}")[:58]
        entries[f"{alias}_{number}" if alias in entries else alias] = each
    return entries
