import ast
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
RUNTIME = [Requirement(line) for line in PROJECT["dependencies"]]
DEV = [Requirement(line) for line in PROJECT["optional-dependencies"]["dev"]]
PINS = [
    Requirement(line)
    for line in (ROOT / "packaging" / "pins.txt").read_text(encoding="utf-8").splitlines()
    if not line.startswith("#")
]


def imports(file):
    """The top-level modules that a file imports anywhere, other than Python's own."""
    names = set()
    for node in ast.walk(ast.parse(file.read_bytes(), file)):
        if isinstance(node, ast.Import):
            names.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            names.add(node.module)
    return {name.partition(".")[0] for name in names} - sys.stdlib_module_names


def test_the_source_imports_only_what_the_project_declares():
    def declared_for(file):
        # Code in a `training` folder rebuilds shipped weights, and is run by developers alone.
        requirements = RUNTIME + DEV if file.parent.name == "training" else RUNTIME
        return {canonicalize_name(each.name) for each in requirements} | {"sayso", "sayso-desktop"}

    providers = packages_distributions()
    undeclared = {
        f"{module} in {file.relative_to(ROOT)}"
        for package in ("core", "desktop")
        for file in (ROOT / package).rglob("*.py")
        for module in imports(file)
        if not declared_for(file)
        & set(map(canonicalize_name, [module, *providers.get(module, [])]))
    }
    assert not undeclared, "Declare these in pyproject.toml, then run packaging/pin.py."


def test_the_pins_satisfy_the_project():
    for wanted in RUNTIME + DEV:
        versions = [
            specifier.version
            for pin in PINS
            if pin.name == canonicalize_name(wanted.name)
            for specifier in pin.specifier
        ]
        assert versions, f"{wanted.name} has no pin. Run packaging/pin.py."
        assert all(version in wanted.specifier for version in versions), wanted


def test_each_pin_is_one_version_with_no_address_and_no_gpu_library():
    for pin in PINS:
        assert [(each.operator, "+" in each.version) for each in pin.specifier] == [("==", False)]
        assert not pin.name.startswith(("nvidia", "cuda", "triton"))


def test_the_launcher_needs_only_the_standard_library():
    own = {"launch", "environment", "machine"}
    assert set().union(*(imports(ROOT / "packaging" / f"{name}.py") for name in own)) <= own
