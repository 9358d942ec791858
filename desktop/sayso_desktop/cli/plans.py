"""Commands that show and change a task's plan."""

import time
from dataclasses import asdict
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from sayso_desktop.cli.console import emit, printable, say
from sayso_desktop.cli.tasks import Json, Task, command

if TYPE_CHECKING:
    from sayso.app import Sayso

_SECONDS_BETWEEN_LOOKS = 0.25

Step = Annotated[str, typer.Argument(help="Its id in the outline, such as 2 or 1.14.")]
Words = Annotated[str, typer.Argument(help="What the step should do.", show_default=False)]


class Policy(StrEnum):
    auto = "auto"
    fixed = "fixed"
    model = "model"


def register(app: typer.Typer) -> None:
    group = typer.Typer(help="See and change a task's plan.", no_args_is_help=True)
    for each in (show, edit, move, drop, redo, add, policy):
        group.command()(each)
    app.add_typer(group, name="plan")


def show(
    task: Task,
    results: Annotated[bool, typer.Option("--results", help="With what each node found.")] = False,
    watch: Annotated[
        bool, typer.Option("--watch", help="Keep it up to date until the task rests.")
    ] = False,
    json: Annotated[bool, typer.Option("--json", help="Print an object for each step.")] = False,
) -> None:
    """Print the outline as it stands, even while the task runs."""
    from sayso.app import Sayso
    from sayso.app.plans import as_text

    with Sayso() as sayso:
        if watch:
            _watch(sayso, task)
        steps = sayso.plans.outline(task)
    if json:
        for step in steps:
            emit(asdict(step))
    elif steps:
        print(printable(as_text(steps, results=results)))
    else:
        say(f"Task {task} has no plan.")


def edit(task: Task, step: Step, text: Words, json: Json = False) -> None:
    """Have a step do something else, or a node look for something else."""
    command(task, json, lambda sayso: sayso.plans.reword(task, step, text))


def move(
    task: Task,
    step: Step,
    position: Annotated[int, typer.Argument(help="Its new place among those beside it, from 1.")],
    json: Json = False,
) -> None:
    """Reorder a step."""
    command(task, json, lambda sayso: sayso.plans.move(task, step, position))


def drop(task: Task, step: Step, json: Json = False) -> None:
    """Leave a step out."""
    command(task, json, lambda sayso: sayso.plans.drop(task, step))


def redo(
    task: Task,
    step: Step,
    remote: Annotated[str | None, typer.Option(help="Give it to this remote model.")] = None,
    json: Json = False,
) -> None:
    """Do one step again and keep the others, or bring back one that was dropped."""
    command(task, json, lambda sayso: sayso.plans.redo(task, step, remote=remote))


def add(task: Task, text: Words, json: Json = False) -> None:
    """Add a step after the others."""
    command(task, json, lambda sayso: sayso.plans.add(task, text))


def policy(choice: Annotated[Policy | None, typer.Argument(show_default=False)] = None) -> None:
    """Show or set who picks the moves of a long job: the model, or a fixed schedule."""
    from sayso.app import Sayso

    with Sayso() as sayso:
        if choice is Policy.auto:
            sayso.plans.use_policy(None)
        elif choice:
            sayso.plans.use_policy("fixed" if choice is Policy.fixed else "model")
        print(sayso.settings.plan_policy or Policy.auto.value)


def _watch(sayso: "Sayso", task: str) -> None:
    """Show the outline on standard error, and take it away again once the task rests."""
    from rich.console import Console
    from rich.live import Live
    from rich.text import Text

    from sayso.app.plans import as_text

    with Live(console=Console(stderr=True), transient=True) as shown:
        while sayso.tasks.status(task).state == "running":
            shown.update(Text(printable(as_text(sayso.plans.outline(task)))))
            time.sleep(_SECONDS_BETWEEN_LOOKS)
