"""`sayso memory`: what Sayso remembers, and how much it asks."""

import dataclasses
from typing import Annotated

import typer

from sayso_desktop.cli.console import emit, printable, say

Memory = Annotated[str, typer.Argument(help="The memory's id.", show_default=False)]


def register(app: typer.Typer) -> None:
    memory = typer.Typer(help="See and change what Sayso remembers.", no_args_is_help=True)
    memory.command("list")(list_memories)
    for command in (edit, pin, forget, on, off, asking):
        memory.command()(command)
    app.add_typer(memory, name="memory")


def list_memories(
    json: Annotated[bool, typer.Option("--json", help="Print an object for each.")] = False,
) -> None:
    """List preferences, habits, procedures, tastes and permissions, each with its task."""
    from sayso.app import Sayso

    with Sayso() as sayso:
        for each in sayso.memory.all():
            if json:
                emit(dataclasses.asdict(each))
            else:
                mark = " (pinned)" if each.pinned else ""
                print(printable(f"{each.id:>4}  {each.kind:10}  {each.task}  {each.text}{mark}"))


def edit(memory: Memory, text: str) -> None:
    """Put a memory in your own words."""
    from sayso.app import Sayso

    with Sayso() as sayso:
        sayso.memory.edit(memory, text)
    say("Changed.")


def pin(
    memory: Memory, off: Annotated[bool, typer.Option("--off", help="Unpin it.")] = False
) -> None:
    """Always recall a memory, and let only your own words replace it."""
    from sayso.app import Sayso

    with Sayso() as sayso:
        sayso.memory.pin(memory, not off)
    say("Unpinned." if off else "Pinned.")


def forget(memory: Memory) -> None:
    """Erase a memory, or revoke a permission."""
    from sayso.app import Sayso

    with Sayso() as sayso:
        sayso.memory.forget(memory)
    say("Forgotten.")


def on() -> None:
    """Remember and recall."""
    _switch(True)


def off() -> None:
    """Remember and recall nothing. What is stored stays."""
    _switch(False)


def asking(amount: Annotated[str, typer.Argument(help="rarely, balanced or often.")]) -> None:
    """Set how readily Sayso asks a question that it could do without."""
    from sayso.app import Sayso

    with Sayso() as sayso:
        sayso.memory.set_asking(amount)
    say("Set.")


def _switch(enabled: bool) -> None:
    from sayso.app import Sayso

    with Sayso() as sayso:
        sayso.memory.set_enabled(enabled)
    say(f"Memory is {'on' if enabled else 'off'}.")
