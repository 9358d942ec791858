"""The `sayso` command. Commands import what they need when they run, so that it starts quickly."""

import io
import os
import sys

import typer

from sayso.errors import Cancelled, InputError, SaysoError, log_fault, unexpected
from sayso_desktop.cli import (
    adapters,
    folders,
    learning,
    memory,
    models,
    plans,
    remote,
    rules,
    servers,
    shield,
    step,
    tasks,
    web,
)
from sayso_desktop.cli.console import say


def build() -> typer.Typer:
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback(invoke_without_command=True)(_window)
    for commands in (
        tasks,
        plans,
        folders,
        memory,
        rules,
        models,
        remote,
        servers,
        web,
        shield,
        step,
        learning,
        adapters,
    ):
        commands.register(app)
    return app


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        build()(prog_name="sayso")
    except SaysoError as error:
        say(str(error))
        sys.exit(2 if isinstance(error, InputError) else 1)
    except Cancelled:
        say("Cancelled.")
        sys.exit(1)
    except Exception as error:
        if os.environ.get("SAYSO_DEBUG"):
            log_fault(error)
        say(unexpected(error))
        sys.exit(1)


def _window(context: typer.Context) -> None:
    """A private assistant that works on your files. With no command, it opens the window."""
    if context.invoked_subcommand:
        return
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(map(os.environ.get, screens)):
        raise SaysoError(
            'There is no display to open the window on. Use `sayso run "your request"` instead.'
        )
    from sayso_desktop.window import main as open_window

    raise typer.Exit(open_window())
