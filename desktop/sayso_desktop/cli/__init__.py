"""The `sayso` command. Commands import what they need when they run, so that it starts quickly."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import TYPE_CHECKING, Annotated

from sayso.errors import Cancelled, InputError, SaysoError, log_fault, unexpected

if TYPE_CHECKING:
    import typer

_COMMANDS = (
    *("tasks", "history", "plans", "folders", "memory", "rules", "models", "remote", "servers"),
    *("web", "shield", "step", "learning", "practice", "adapters", "storage", "doctor"),
)
"""The modules that register commands, in the order of the help."""


def build() -> "typer.Typer":
    import typer

    app = typer.Typer(
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"max_content_width": 120},
    )

    @app.callback(invoke_without_command=True)
    def sayso(
        context: typer.Context,
        version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
    ) -> None:
        """A private assistant that works on your files. With no command, it opens the window."""
        if version:
            from importlib import metadata

            print(f"Sayso {metadata.version('sayso')}")
            raise typer.Exit
        if not context.invoked_subcommand:
            raise typer.Exit(_open_window())

    for module in _COMMANDS:
        import_module(f"sayso_desktop.cli.{module}").register(app)
    return app


@contextmanager
def _without_pandas() -> Iterator[None]:
    """No front end needs it, but where it is installed sqlite-utils spends half a second on it."""
    is_hidden = sys.modules.setdefault("pandas", None) is None  # type: ignore[arg-type]
    try:
        yield
    finally:
        if is_hidden:
            del sys.modules["pandas"]


@_without_pandas()
def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        match sys.argv[1:]:
            case []:  # The window does not wait for the commands to be imported.
                sys.exit(_open_window())
            case [words, *_] if " " in words.strip() and not words.startswith("-"):
                raise InputError(f'That is no command. To ask for it: sayso run "{words}"')
        build()(prog_name="sayso")
    except SaysoError as error:
        _fail(str(error), 2 if isinstance(error, InputError) else 1)
    except Cancelled:
        _fail("Cancelled.", 1)
    except Exception as error:
        if os.environ.get("SAYSO_DEBUG"):
            log_fault(error)
        _fail(unexpected(error), 1)


def _open_window() -> int:
    from sayso_desktop.cli.display import has_display, lacking_for_x11

    if not has_display():
        raise SaysoError(
            'There is no display to open the window on. Use `sayso run "your request"` instead.'
        )
    if library := lacking_for_x11():
        raise SaysoError(f"The window cannot open until the system's {library} is installed.")
    from sayso_desktop.window import main as open_window

    return open_window()


def _fail(message: str, status: int) -> None:
    from sayso_desktop.cli.console import say

    say(message)
    sys.exit(status)
