"""Turns a tool's schema into a flat list of fields, and values for those back into arguments."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from sayso.agent.harness.tools import Schema, Tool, resolve, spoken

Path = tuple[str, ...]

_SCALARS = {bool: "boolean", int: "integer", float: "number", str: "string"}
_LEGEND = re.compile(
    r"\b(\d{1,4})'?(?: (?:for|is|means|represents|corresponds to) |: | ?= ?)([^\d,.;()]{2,40})"
)
_LEVELS = 4
"""How far objects are opened. A schema may refer to itself, and so have no bottom."""


@dataclass(frozen=True, eq=False)
class Field:
    path: Path
    schema: Schema
    """With references followed, and the branches of a union joined."""
    required: bool
    """Whether no call can be made without it."""
    accepts: Callable[[Any], bool]
    item: "Field | None" = None
    """What an array holds."""

    @cached_property
    def name(self) -> str:
        return " ".join(map(spoken, self.path))

    @property
    def type(self) -> str:
        return str(self.schema["type"])

    @property
    def description(self) -> str:
        return str(self.schema.get("description", ""))

    @property
    def single(self) -> "Field":
        """The field that one value, or one item of a list, has to fit."""
        return self.item or self

    @cached_property
    def legend(self) -> dict[int, str]:
        """What the description says that each number stands for, as in "1 for tea, 2 for milk"."""
        found = {int(number): words for number, words in _LEGEND.findall(self.description)}
        return found if self.type == "integer" and len(found) > 1 else {}

    @property
    def choices(self) -> list[Any]:
        listed = self.schema.get("enum", [True, False] if self.type == "boolean" else [])
        return [choice for choice in listed if choice is not None]

    def label(self, choice: object) -> str:
        if isinstance(choice, bool):
            return "yes" if choice else "no"
        return spoken(self.legend.get(choice, str(choice)) if type(choice) is int else str(choice))

    @cached_property
    def kind(self) -> Literal["choice", "number", "structure", "text"]:
        """How its value, or each item of it, is to be found."""
        if self.single.choices:
            return "choice"
        if self.single.type in ("integer", "number"):
            return "number"
        return "structure" if self.single.type in ("object", "array") else "text"


def fields_of(tool: Tool) -> list[Field]:
    """Every field, in the schema's order. An object with named members gives one for each."""
    return list(_members(tool, _flattened(tool.parameters, tool.parameters), (), required=True))


def assemble(tool: Tool, values: Mapping[Path, Any]) -> dict[str, Any]:
    """The arguments that hold `values`. An optional object that lacks a member is left out."""

    def build(schema: Schema, path: Path) -> dict[str, Any]:
        built = {}
        for name, _, member in _properties(schema, tool.parameters):
            if (*path, name) in values:
                built[name] = values[*path, name]
            elif _is_opened(member, path):
                inner = build(member, (*path, name))
                whole = inner and inner.keys() >= set(member.get("required", ()))
                if whole or name in schema.get("required", ()):
                    built[name] = inner
        return built

    return build(_flattened(tool.parameters, tool.parameters), ())


def outline(schema: Schema, root: Schema, levels: int = _LEVELS) -> Schema:
    """The shape of a schema, with nothing required, in the keywords that every grammar has."""
    flat = _flattened(schema, root)
    if "enum" in flat:
        return {"enum": flat["enum"] or [None]}
    shape: Schema = {"type": flat["type"]} if flat["type"] != "any" else {}
    if levels and flat["type"] == "array":
        shape["items"] = outline(_items(flat), root, levels - 1)
    if levels and (members := list(_properties(flat, root))):
        shape["properties"] = {name: outline(each, root, levels - 1) for name, _, each in members}
        shape["additionalProperties"] = False
    return shape


def _members(tool: Tool, schema: Schema, path: Path, required: bool) -> Iterator[Field]:
    for name, written, member in _properties(schema, tool.parameters):
        needed = required and name in schema.get("required", ())
        if _is_opened(member, path):
            yield from _members(tool, member, (*path, name), needed)
            continue
        item = None
        if member["type"] == "array":
            inner = _flattened(_items(member), tool.parameters)
            item = Field((*path, name), inner, needed, _check(tool, _items(member)))
        yield Field((*path, name), member, needed, _check(tool, written), item)


def _check(tool: Tool, schema: Schema | bool) -> Callable[[Any], bool]:
    return tool.validator.evolve(schema=schema).is_valid


def _is_opened(schema: Schema, path: Path) -> bool:
    return bool(schema.get("properties")) and schema["type"] == "object" and len(path) < _LEVELS


def _properties(schema: Schema, root: Schema) -> Iterator[tuple[str, Schema | bool, Schema]]:
    """Each member's name, its schema as written, and the same flattened."""
    named = schema.get("properties", {})
    undescribed = {name: True for name in schema.get("required", ()) if name not in named}
    for name, written in (named | undescribed).items():
        yield name, written, _flattened(written, root)


def _items(schema: Schema) -> Schema:
    items = schema.get("prefixItems") or schema.get("items")
    if isinstance(items, list):
        return {"anyOf": items}
    return items if isinstance(items, dict) else {}


def _flattened(schema: Schema | bool, root: Schema) -> Schema:
    """One schema with one `type`, to guide the search. The original has the last word."""
    if not isinstance(schema, dict):
        return {"type": "any"}
    parts = [resolve(schema["$ref"], root)] if "$ref" in schema else []
    parts += schema.get("allOf", ())
    flat: Schema = {}
    for part in (*(_flattened(each, root) for each in parts), _union(schema, root), schema):
        joined = {
            "properties": flat.get("properties", {}) | part.get("properties", {}),
            "required": [*flat.get("required", ()), *_names(part.get("required"))],
        }
        flat |= {key: value for key, value in part.items() if (key, value) != ("type", "any")}
        flat |= {key: value for key, value in joined.items() if key in flat}
    if "const" in flat:
        flat["enum"] = [flat["const"]]
    used = ("$ref", "allOf", "anyOf", "oneOf")
    return {key: value for key, value in flat.items() if key not in used} | {"type": _type(flat)}


def _union(schema: Schema, root: Schema) -> Schema:
    listed = [*schema.get("anyOf", ()), *schema.get("oneOf", ())]
    branches = [each for part in listed if (each := _flattened(part, root))["type"] != "null"]
    if not branches:
        return {}
    if all("enum" in each for each in branches):
        return {"enum": [choice for each in branches for choice in each["enum"]]}
    if all(each["type"] in ("object", "any") for each in branches):
        members = {k: v for each in branches for k, v in each.get("properties", {}).items()}
        shared = set.intersection(*(set(each.get("required", ())) for each in branches))
        return branches[0] | {"properties": members, "required": sorted(shared)}
    return branches[0] | {"type": [each["type"] for each in branches]}


def _names(required: object) -> list[str]:
    return required if isinstance(required, list) else []


def _type(schema: Schema) -> str:
    named = schema.get("type", [])
    types = [named] if isinstance(named, str) else [each for each in named if each != "null"]
    if types:
        return "any" if len(set(types)) > 1 and "string" in types else str(types[0])
    if schema.get("enum"):
        return _SCALARS.get(type(schema["enum"][0]), "any")
    return "object" if schema.get("properties") else "array" if "items" in schema else "any"
