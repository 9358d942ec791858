"""A tool as anyone may describe one, and the check that its description can be used."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any

from jsonschema import Draft202012Validator, SchemaError
from jsonschema.protocols import Validator
from jsonschema.validators import validator_for
from referencing import Registry
from referencing.exceptions import Unresolvable
from referencing.jsonschema import DRAFT202012

from sayso.errors import InputError

Schema = dict[str, Any]

MAX_DEPTH = 64
_WORD = re.compile(r"[A-Z]+s?(?![a-z])|[A-Z]?[^\W\d_A-Z]+|\d+")


@dataclass(frozen=True)
class Tool:
    name: str
    description: str = ""
    parameters: Schema = field(default_factory=dict)
    """A JSON Schema for the object that holds the arguments."""

    @cached_property
    def validator(self) -> Validator:
        # An empty registry, or jsonschema would fetch a `$ref` from the network.
        return _dialect(self.parameters)(self.parameters, registry=Registry())

    @cached_property
    def summary(self) -> str:
        return f"{spoken(self.name)}: {self.description}"

    def spec(self) -> dict[str, Any]:
        return {"name": self.name, "description": self.description, "parameters": self.parameters}


def spoken(name: str) -> str:
    """`getUserID_v2` as "get user id v 2"."""
    return " ".join(_WORD.findall(name)).lower() or name


def read_tools(listed: object) -> list[Tool]:
    """Tools from JSON. Raises `InputError`, naming the tool and what is wrong with it."""
    if not isinstance(listed, list):
        raise InputError("`tools` must be a list.")
    if _depth(listed) > MAX_DEPTH:
        raise InputError(f"`tools` is nested more than {MAX_DEPTH} levels deep. Flatten it.")
    tools = [_read_tool(each, number) for number, each in enumerate(listed, 1)]
    for name, count in Counter(tool.name for tool in tools).items():
        if count > 1:
            raise InputError(f"{count} tools are named “{name}”. Give each a name of its own.")
    return tools


def resolve(reference: str, root: Schema) -> Schema | bool:
    """The part of `root` that a `$ref` points to. Raises `LookupError` if there is none."""
    resource = DRAFT202012.create_resource(root)
    try:
        found = Registry().resolver_with_root(resource).lookup(reference).contents
    except (Unresolvable, ValueError, TypeError) as error:
        raise LookupError(reference) from error
    if not isinstance(found, dict | bool):
        raise LookupError(reference)
    return found


def _read_tool(given: object, number: int) -> Tool:
    if isinstance(given, dict) and isinstance(given.get("function"), dict):
        given = given["function"]  # As OpenAI's API wraps it.
    if not isinstance(given, dict):
        raise InputError(f"Tool {number} must be an object with a `name`.")
    name, description, parameters = map(given.get, ("name", "description", "parameters"))
    if not isinstance(name, str) or not name.strip():
        raise InputError(f"Tool {number} needs a `name`, as text.")
    if not isinstance(description, str | None):
        raise InputError(f"The `description` of “{name}” must be text.")
    if not isinstance(parameters, dict | None):
        raise InputError(f"The `parameters` of “{name}” must be a JSON Schema object.")
    if fault := _fault(json.dumps(parameters or {})):
        raise InputError(f"The `parameters` of “{name}” cannot be used: {fault}.")
    return Tool(name, description or "", parameters or {})


@lru_cache(maxsize=4096)
def _fault(text: str) -> str | None:
    schema = json.loads(text)
    try:
        _dialect(schema).check_schema(schema)
    except SchemaError as error:
        where = "/".join(map(str, error.absolute_path))
        return f"{json.dumps(error.instance)[:60]} is not valid JSON Schema at `{where}`"
    if "object" not in schema.get("type", "object"):
        return "its `type` must be “object”"
    try:
        for part in _parts(schema):
            if _is_circular(part, schema, ()):
                return f"the reference “{part.get('$ref', '#')}” leads only back to itself"
    except LookupError as error:
        return f"the reference “{error.args[0]}” points to nothing inside the schema"
    return None


def _dialect(schema: Schema) -> type[Validator]:
    named = isinstance(schema.get("$schema"), str)
    return validator_for(schema if named else {}, default=Draft202012Validator)


def _parts(schema: Schema | bool) -> Iterator[Schema]:
    """A schema and every schema within it."""
    if isinstance(schema, dict):
        yield schema
        for part in DRAFT202012.subresources_of(schema):
            for each in part if isinstance(part, list) else [part]:
                yield from _parts(each)


def _is_circular(schema: Schema | bool, root: Schema, followed: tuple[str, ...]) -> bool:
    """Whether checking a value against `schema` would never end."""
    if not isinstance(schema, dict):
        return False
    if isinstance(reference := schema.get("$ref"), str) and (
        reference in followed
        or _is_circular(resolve(reference, root), root, (*followed, reference))
    ):
        return True
    beside = [part for key in ("allOf", "anyOf", "oneOf") for part in schema.get(key, ())]
    beside += [schema.get(key, True) for key in ("not", "if", "then", "else")]
    return any(_is_circular(part, root, followed) for part in beside)


def _depth(value: object) -> int:
    depth, level = 0, [value]
    while level := [each for each in level if isinstance(each, dict | list)]:
        depth += 1
        level = [x for each in level for x in (each.values() if isinstance(each, dict) else each)]
    return depth
