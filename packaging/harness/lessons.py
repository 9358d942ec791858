"""Makes endless lessons for the matcher from the model-written tools."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np
import written
from values import Drawn, Values
from written import Parameter, WrittenTool

from sayso.agent.harness.fields import fields_of
from sayso.agent.harness.matcher import Pair, Span, field_pair, need_pair, tool_pair
from sayso.agent.harness.tools import Tool, spoken
from sayso.models.encoders import Embedder

Answer = Span | int | None
"""Words of the request, the number of a choice, or that the request gives no value."""

_OPENINGS = (
    "",
    "",
    "",
    "please ",
    "can you ",
    "could you ",
    "I need to ",
    "I want to ",
    "help me ",
)
_NAMED = (
    " with {n} {v}| with a {n} of {v}|, {n}: {v}|. The {n} is {v}|, where the {n} is {v}|"
    " and {n} = {v}|. Use {v} as the {n}|, given {n} {v}| for the {n} {v}|. Set {n} to {v}"
)
_ALIKE = (
    "city place country state region address landmark airport store hotel restaurant museum",
    "person famous artist musician actor athlete user",
    "company ticker brand store",
    "title artwork game name subject topic text",
    "date period year season weekday month era",
    "food dish product cuisine",
)


@dataclass(frozen=True)
class Lesson:
    pair: Pair
    fits: bool | None = None
    answers: list[list[Answer]] = field(default_factory=list)
    """For each value that is asked for, the answers that are right."""
    is_list: bool = False


class Lessons:
    def __init__(self, rare_words: list[str], embedder: Embedder, seed: int) -> None:
        self._chance = random.Random(seed)
        self._values = Values(rare_words, self._chance)
        self._tools, self._unserved = written.tools("tools-*.txt")
        self._spare = written.tools("options.txt")[0][0].parameters
        self._talk, self._asides = written.lines("talk.txt"), written.lines("asides.txt")
        summaries = embedder.embed([Tool(t.name, t.description).summary for t in self._tools])
        texts = [*self._unserved, *self._talk]
        near = np.argsort(-np.vstack([summaries, embedder.embed(texts)]) @ summaries.T)[:, :7]
        self._near = {
            key: [self._tools[at] for at in row if self._tools[at] is not key]
            for key, row in zip([*self._tools, *texts], near, strict=True)
        }

    def __iter__(self) -> Iterator[Lesson]:
        while True:
            yield from self._served() if self._chance.random() < 0.85 else self._not_served()

    def _served(self) -> Iterator[Lesson]:
        chance = self._chance
        source = chance.choice(self._tools)
        extra = [chance.choice(self._spare), *self._borrowed(source)]
        parameters = [*source.parameters, *(each for each in extra if chance.random() < 0.4)]
        drawn = {each.name: self._values.draw(each) for each in parameters}
        template = self._template(source, parameters)
        request, spans = self._worded(template, drawn)
        tool = self._tool(source, {name: each.schema for name, each in drawn.items()})
        for each, (name, value) in zip(fields_of(tool), drawn.items(), strict=True):
            choices = each.single.choices
            given: list[Answer] = [choices.index(member) for member in value.members]
            answers = (given or spans[name]) if name in spans else [None]
            pair = field_pair(tool, each, request, choices)
            if chance.random() < 0.7:
                yield Lesson(pair, None, [[one] for one in answers], bool(each.item))
        if chance.random() < 0.5:
            yield Lesson(tool_pair(tool, request), fits=True)
        if chance.random() < 0.5:
            other = chance.choice(self._near[source][: chance.choice((2, 4, 6))])
            other = chance.choice(self._tools) if chance.random() < 0.15 else other
            yield Lesson(tool_pair(self._bare(other), request), fits=other is source)
        if source.needs_tool and chance.random() < 0.12:
            yield Lesson(need_pair(request), fits=True)

    def _not_served(self) -> Iterator[Lesson]:
        is_talk = self._chance.random() < 0.4
        text = self._chance.choice(self._talk if is_talk else self._unserved)
        request, _ = self._worded(text, {})
        if is_talk:
            yield Lesson(need_pair(request), fits=False)
        elif re.search(r"\b(my|I have)\b", text):
            yield Lesson(need_pair(request), fits=True)
        if not is_talk or self._chance.random() < 0.4:
            tool = self._bare(self._chance.choice(self._near[text]))
            yield Lesson(tool_pair(tool, request), fits=False)

    def _borrowed(self, source: WrittenTool) -> list[Parameter]:
        """A parameter of another tool, if nothing in this tool's requests could be taken for it."""
        other = self._chance.choice(self._chance.choice(self._tools).parameters)
        own = {each.values.lstrip("*") for each in source.parameters}
        taken = own.union(*(group.split() for group in _ALIKE if own & set(group.split())))
        words = set(
            spoken(" ".join(f"{p.name} {p.description}" for p in source.parameters)).split()
        )
        clash = other.values.lstrip("*") in taken or words & set(spoken(other.name).split())
        return [] if clash else [other]

    def _template(self, source: WrittenTool, parameters: list[Parameter]) -> str:
        chance = self._chance
        text, keep = chance.choice(source.requests), chance.choice((0.5, 0.8, 0.95))
        if chance.random() < 0.06 and not source.description.split()[0].endswith("s"):
            text = source.description[0].lower() + source.description[1:-1]
        while (fewer := _resolve_one(text, chance, keep)) != text:
            text = fewer
        unsaid = [each for each in parameters if f"{{{each.name}}}" not in text]
        for each in unsaid if chance.random() < (0.3 if "{" in text else 0.5) else ():
            if not re.match(r"\+|\w+=x", each.values) and chance.random() < 0.6:
                form = chance.choice(_NAMED.split("|"))
                text = text.rstrip(".?") + form.format(n=spoken(each.name), v=f"{{{each.name}}}")
        return text

    def _worded(self, text: str, drawn: dict[str, Drawn]) -> tuple[str, dict[str, list[Answer]]]:
        chance = self._chance
        opening = chance.choice(_OPENINGS) if text[0].islower() else ""
        if text[-1] not in ".?!" and not re.fullmatch(r"\{\w+\}", text) and chance.random() < 0.8:
            text += "?" if opening.endswith("you ") else "."
        text = opening + text
        before, after = (
            chance.choice(self._asides) * (chance.random() < 0.15 * (text[0] != "{")) for _ in "ab"
        )
        text = f"{before} {text[0].upper()}{text[1:]} {after}".strip()
        request, spans = "", {}
        for index, part in enumerate(re.split(r"\{(\w+)\}", text)):
            if index % 2:
                request, spans[part] = self._with_value(request, drawn[part])
            else:
                request += part
        return request.lower() if chance.random() < 0.08 else request, spans

    def _with_value(self, request: str, value: Drawn) -> tuple[str, list[Answer]]:
        chance = self._chance
        schema = value.schema.get("items", value.schema)
        may_quote = schema.get("type") == "string" and request[-1:] == " "
        quote = chance.choice("''\"") if may_quote and chance.random() < 0.1 else ""
        bracket = len(value.wordings) > 1 and request[-1:] == " " and chance.random() < 0.2
        last = ", " if bracket or request[-1:] == "(" else chance.choice((" and ", ", and ", ", "))
        request += "[" * bracket
        spans: list[Answer] = []
        for index, wording in enumerate(value.wordings):
            request += (
                "" if not index else last if wording is value.wordings[-1] else ", "
            ) + quote
            spans.append((len(request), len(request) + len(wording)))
            request += wording + quote
        return request + "]" * bracket, spans

    def _bare(self, source: WrittenTool) -> Tool:
        spare = [self._chance.choice(self._spare)] * (self._chance.random() < 0.5)
        return self._tool(source, {each.name: {} for each in source.parameters + spare})

    def _tool(self, source: WrittenTool, properties: dict[str, object]) -> Tool:
        tool = Tool(source.name, source.description, {"properties": properties})
        match self._chance.randrange(10):
            case 0:
                return replace(tool, name=f"{self._values.rare_word()}_api.{source.name}")
            case 1:
                return replace(tool, name=f"{self._values.rare_word()}_{self._chance.randrange(5)}")
            case 2:
                return replace(tool, name=f"get_{source.name.split('.')[-1]}")
            case 3:
                about = ", ".join(spoken(name) for name in list(properties)[:3])
                return replace(tool, description=f"{source.description[:-1]}, based on {about}.")
        return tool


def _resolve_one(text: str, chance: random.Random, keep: float) -> str:
    """Settle the innermost choices of wording and optional parts."""
    text = re.sub(r"\(([^()]*\|[^()]*)\)", lambda m: chance.choice(m[1].split("|")), text)
    return re.sub(r"\[([^\[\]]*)\]", lambda m: m[1] * (chance.random() < keep), text)
