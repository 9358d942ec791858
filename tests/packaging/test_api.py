"""Holds the public API. docs/python.md says what is public, and api.txt records it with its types.

After adding to that page, run `python -m tests.packaging.test_api` to write api.txt again.
A line of api.txt that changes or goes may break someone's program.
"""

import ast
import inspect
import re
import subprocess
import sys
import tempfile
import textwrap
from functools import reduce
from pathlib import Path

import sayso
import sayso.app
from sayso_desktop.browser import OffscreenBrowser

RECORD = Path(__file__).with_name("api.txt")
PAGE = (Path(__file__).parents[2] / "docs" / "python.md").read_text("utf-8")
TYPES = {name: getattr(sayso, name) for name in sayso.__all__} | {
    "OffscreenBrowser": OffscreenBrowser
}


def rows(section):
    """The code in each cell of each table row."""
    text = PAGE.partition(f"\n## {section}\n")[2].partition("\n## ")[0]
    lines = [line for line in text.splitlines() if line.startswith("| `")]
    return [[re.findall(r"`(.+?)`", cell) for cell in line.split("|")[1:]] for line in lines]


def definition(thing):
    return ast.parse(textwrap.dedent(inspect.getsource(thing))).body[0]


def field_type(kind, name):
    if isinstance(member := inspect.getattr_static(kind, name, None), property):
        return ast.unparse(definition(member.fget).returns)
    owner = next((each for each in kind.__mro__ if name in inspect.get_annotations(each)), None)
    assert owner, f"{kind.__name__} has lost its field {name}."
    fields = [node for node in definition(owner).body if isinstance(node, ast.AnnAssign)]
    return next(ast.unparse(node.annotation) for node in fields if node.target.id == name)


def promised(call):
    """The signature that the page gives. A default of ... stands for any."""
    namespace = {}
    exec(f"def call({call.partition('(')[2]}: ...", namespace)
    return inspect.signature(namespace["call"]).parameters


def check(call, target):
    """Every call that the page allows must reach the same parameters, with the same defaults."""
    wanted, actual = promised(call), inspect.signature(target).parameters
    for place, (name, each) in enumerate(wanted.items()):
        assert name in actual, f"{call} has lost {name}."
        if each.kind is each.POSITIONAL_OR_KEYWORD:
            assert (list(actual).index(name), actual[name].kind) == (place, each.kind), call
        if each.default is ...:
            assert actual[name].default is not each.empty, call
        else:
            assert actual[name].default == each.default, call
    required = {name for name, each in actual.items() if each.default is each.empty}
    assert required <= wanted.keys(), f"{call} has gained a parameter that it requires."


def typed(call, target):
    if target is sayso.Recipe:
        types, result = {name: field_type(target, name) for name in promised(call)}, ""
    else:
        function = definition(target.__init__ if inspect.isclass(target) else target)
        every = [*function.args.args[1:], *function.args.kwonlyargs]
        types = {each.arg: ast.unparse(each.annotation) for each in every}
        result = f" -> {ast.unparse(function.returns)}"
    return [call + result, *(f"    {name}: {types[name]}" for name in promised(call))]


def surface(app):
    lines = []
    for call in (call for calls, *_ in rows("Calls") for call in calls):
        first, *rest = call.partition("(")[0].split(".")
        target = reduce(getattr, rest, TYPES.get(first) or getattr(app, first))
        if inspect.isfunction(target):
            target = target.__get__(object())
        check(call, target)
        lines += typed(call, target)
    for (name,), fields, *_ in rows("Fields"):
        lines += [f"{name}.{field}: {field_type(TYPES[name], field)}" for field in fields]
    for (name,), *_ in rows("Errors"):
        bases = [each.__name__ for each in TYPES[name].__mro__ if each.__name__ in TYPES]
        lines.append(" < ".join([*bases, "Exception"]))
    return lines


def test_the_public_api_is_as_recorded(home):
    with sayso.Sayso(home) as app:
        assert surface(app) == RECORD.read_text("utf-8").splitlines(), __doc__


def test_the_page_lists_exactly_the_exported_names():
    codes = [
        code for part in ("Calls", "Fields", "Errors") for row in rows(part) for code in row[0]
    ]
    assert {match[0] for code in codes if (match := re.match(r"[A-Z]\w+", code))} == TYPES.keys()
    assert sayso.Sayso is sayso.app.Sayso


def test_importing_the_package_loads_nothing_else():
    code = "import sayso, sys; print(*sorted(m for m in sys.modules if m.startswith('sayso')))"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert loaded.split() == ["sayso", "sayso.errors"]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, sayso.Sayso(folder) as app:
        RECORD.write_text("\n".join(surface(app)) + "\n", encoding="utf-8", newline="\n")
