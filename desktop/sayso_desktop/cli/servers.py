"""`sayso mcp`: add MCP servers, and say what their tools may do."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sayso.errors import InputError, SaysoError
from sayso_desktop.cli.console import emit, finish, printable, say

if TYPE_CHECKING:
    from sayso.app import Added, Leave, Sayso

Name = Annotated[str, typer.Argument(metavar="NAME", help="What you call the server.")]
Tools = Annotated[list[str], typer.Argument(metavar="TOOL...", help="Its tools, by name.")]
Json = Annotated[bool, typer.Option("--json", help="One JSON line each.")]

_LEAVES = {"off": "off", "ask": "asks first", "allow": "runs unasked"}


def register(app: typer.Typer) -> None:
    group = typer.Typer(help="Add MCP servers, and control their tools.", no_args_is_help=True)
    group.command()(add)
    group.command("import")(import_from)
    group.command("list")(show)
    for command in (tools, test, allow, ask, off, remove):
        group.command()(command)
    app.add_typer(group, name="mcp")


def add(
    name: Name,
    command: Annotated[
        list[str] | None, typer.Argument(metavar="[-- COMMAND...]", help="What starts it.")
    ] = None,
    url: Annotated[str, typer.Option(help="Its address, in place of a command.")] = "",
    env: Annotated[
        list[str] | None, typer.Option(help="NAME=VALUE, or NAME alone to be asked for the value.")
    ] = None,
    header: Annotated[
        list[str] | None, typer.Option(help="'Name: value', or the name alone to be asked.")
    ] = None,
    on_device: Annotated[
        bool, typer.Option("--on-device", help="It passes nothing on, and may see real values.")
    ] = False,
    timeout: Annotated[float, typer.Option(help="Seconds to wait for an answer.")] = 60,
) -> None:
    """Add a server, or replace one, and start it once to list its tools."""
    from sayso.app import Sayso

    with Sayso() as sayso:
        added = sayso.servers.add(
            name,
            command=command or (),
            env=_pairs(env, "="),
            url=url,
            headers=_pairs(header, ":"),
            on_device=on_device,
            timeout=timeout,
        )
        _check(sayso, added)


def import_from(
    file: Annotated[Path, typer.Argument(help='JSON with "mcpServers", or - for standard input.')],
) -> None:
    """Add the servers of another program's settings, and start each once to list its tools."""
    from sayso.app import Sayso

    with Sayso() as sayso:
        source = sys.stdin.buffer.read() if str(file) == "-" else file
        _check(sayso, sayso.servers.import_from(source))


def show(json: Json = False) -> None:
    """List the servers."""
    from sayso.app import Sayso

    with Sayso() as sayso:
        servers = sayso.servers.all()
    for each in servers:
        if json:
            emit(each.model_dump(exclude={"tools"}) | {"tools": [t.name for t in each.tools]})
            continue
        on = sum(tool.leave != "off" for tool in each.tools)
        place = "on-device" if each.on_device else "shielded"
        print(printable(f"{each.name}  {on} of {len(each.tools)} on  {place}  {each.address}"))
    if not servers:
        say("There is no server yet. Add one with `sayso mcp add` or `sayso mcp import`.")


def tools(name: Name, json: Json = False) -> None:
    """List a server's tools as it last described them."""
    from sayso.app import Sayso

    with Sayso() as sayso:
        server = sayso.servers.get(name)
    for each in server.tools:
        if json:
            emit(each.model_dump())
            continue
        state = _LEAVES[each.leave] + ("" if each.was is None else ", changed")
        print(printable(f"{each.name}  ({state})  {' '.join(each.description.split())}"))
    if not server.tools:
        say(f"No tool of {name} is known. `sayso mcp test {name}` asks it.")


def test(name: Name) -> None:
    """Start or reach the server, and list its tools afresh. No text is sent."""
    from sayso.app import Sayso

    with Sayso() as sayso:
        result = finish(sayso.servers.check(name))
    say(result["message"])
    for tool in result["tools"]:
        print(printable(tool))


def allow(name: Name, names: Tools) -> None:
    """Let tools run without asking, until the server changes them."""
    _set(name, names, "allow")


def ask(name: Name, names: Tools) -> None:
    """Switch tools on, with an approval for each call."""
    _set(name, names, "ask")


def off(name: Name, names: Tools) -> None:
    """Switch tools off."""
    _set(name, names, "off")


def remove(name: Name) -> None:
    """Forget a server and its secrets."""
    from sayso.app import Sayso

    with Sayso() as sayso:
        sayso.servers.remove(name)
    say(f"Removed {name}.")


def _set(name: str, names: list[str], leave: "Leave") -> None:
    from sayso.app import Sayso

    with Sayso() as sayso:
        for tool in [sayso.servers.get(name).tool(each) for each in names]:
            sayso.servers.set_leave(name, tool, leave)
            say(f"{tool.name}: {_LEAVES[leave]}.")


def _check(sayso: "Sayso", added: "Added") -> None:
    for reason in added.skipped:
        say(f"Skipped. {reason}")
    if added.unsaved:
        names = ", ".join(dict.fromkeys(added.unsaved))
        say(f"There is no keyring here, so set these in the environment for each use: {names}.")
    failed = False
    for name in added.servers:
        try:
            say(f"Added {name}. {finish(sayso.servers.check(name))['message']}")
        except SaysoError as error:
            failed = True
            say(f"Added {name}, with no tools yet. {error} Then run `sayso mcp test {name}`.")
    if failed:
        raise typer.Exit(1)


def _pairs(given: list[str] | None, mark: str) -> dict[str, str]:
    pairs = {}
    for each in given or ():
        name, has_value, value = each.partition(mark)
        if not (name := name.strip()) or " " in name:
            raise InputError(f"Write each as NAME{mark}VALUE, or as NAME alone.")
        pairs[name] = value.strip() if has_value else os.environ.get(name) or _asked(name)
    return pairs


def _asked(name: str) -> str:
    if not sys.stdin.isatty():
        raise InputError(f"{name} has no value. Give one, or set it in the environment.")
    return str(typer.prompt(name, hide_input=True, err=True))
