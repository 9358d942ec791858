"""Commands that start, answer and manage tasks."""

from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sayso.errors import InputError
from sayso_desktop.cli.console import emit, printable, say

if TYPE_CHECKING:
    from sayso.app import Sayso

Task = Annotated[str, typer.Argument(help="The task's id.", show_default=False)]
Json = Annotated[bool, typer.Option("--json", help="Print each event as a line, then the status.")]
Attach = Annotated[list[Path] | None, typer.Option(help="A file that the task may read.")]
Remote = Annotated[str | None, typer.Option(help="Ask this remote model for help.")]
Lead = Annotated[bool, typer.Option("--lead", help="Let that model choose the steps too.")]
Yes = Annotated[bool, typer.Option("--yes", help="Do not ask first.")]


class Rating(StrEnum):
    up = "up"
    down = "down"
    edit = "edit"
    pick = "pick"
    note = "note"


def register(app: typer.Typer) -> None:
    app.command()(run)
    app.command("say")(follow_up)
    for each in (answer, resume, stop, undo, redo, feedback, tasks, delete):
        app.command()(each)


def run(
    request: Annotated[
        list[str], typer.Argument(help="What you would like done.", show_default=False)
    ],
    folder: Annotated[Path | None, typer.Option(help="A folder that the task may work in.")] = None,
    attach: Attach = None,
    remote: Remote = None,
    lead: Lead = False,
    private: Annotated[
        bool, typer.Option("--private", help="Learn nothing from it, and erase it when it ends.")
    ] = False,
    plan: Annotated[bool, typer.Option("--plan", help="Show the plan before running it.")] = False,
    json: Json = False,
) -> None:
    """Start a task."""
    from sayso_desktop.cli.following import follow, with_browser

    with with_browser() as sayso:
        if not (sayso.settings.welcomed or sayso.tasks.all(limit=1)):
            say("What Sayso stores stays on this device, and relies on the disk's encryption.")
        task = sayso.tasks.start(
            " ".join(request),
            folder=folder,
            attachments=attach or (),
            remote=remote,
            lead=lead,
            private=private,
            review=plan,
        )
        follow(sayso, task, after=0, json=json)


def answer(
    decision: Annotated[str, typer.Argument(help="The decision's id.", show_default=False)],
    option: Annotated[str | None, typer.Option(help="The id of an option.")] = None,
    text: Annotated[str | None, typer.Option(help="Your own words. They never approve.")] = None,
    reason: Annotated[str | None, typer.Option(help="Why, or what to do instead.")] = None,
    draft: Annotated[
        typer.FileText | None,
        typer.Option(
            help="With --option approve: a file holding your edit of the draft.",
            encoding="utf-8-sig",
        ),
    ] = None,
    always: Annotated[
        bool, typer.Option("--always", help="Take up the decision's offer for next time.")
    ] = False,
    json: Json = False,
) -> None:
    """Answer a decision, and go on."""
    from sayso.events import Answer
    from sayso_desktop.cli.following import follow, with_browser

    try:
        edited = draft.read() if draft else None
    except UnicodeDecodeError:
        raise InputError("The draft is not UTF-8 text. Save it as UTF-8, and try again.") from None
    with with_browser() as sayso:
        task = sayso.tasks.answer(
            decision, option=option, text=text, reason=reason, edited=edited, always=always
        )
        given = [e for e in sayso.tasks.events(task) if isinstance(e, Answer)][-1]
        follow(sayso, task, after=given.id - 1, json=json)


def follow_up(
    task: Task,
    text: Annotated[str, typer.Argument(help="Your next message.", show_default=False)],
    attach: Attach = None,
    remote: Remote = None,
    lead: Lead = False,
    json: Json = False,
) -> None:
    """Follow up in a task, or steer it."""
    command(
        task,
        json,
        lambda s: s.tasks.say(task, text, attachments=attach or (), remote=remote, lead=lead),
    )


def resume(task: Task, json: Json = False) -> None:
    """Go on with a task that was stopped, failed or is waiting."""
    command(task, json, lambda sayso: sayso.tasks.resume(task))


def stop(task: Task) -> None:
    """Stop a task, wherever it is running."""
    from sayso.app import Sayso

    with Sayso() as sayso:
        sayso.tasks.stop(task)
        say(f"Task {task} is {sayso.tasks.status(task).state}.")


def undo(task: Task, json: Json = False) -> None:
    """Take back a task's latest change to files."""
    command(task, json, lambda sayso: sayso.tasks.undo(task))


def redo(task: Task, remote: Remote = None, json: Json = False) -> None:
    """Write the latest answer anew, or take back a choice made for you."""
    command(task, json, lambda s: s.tasks.redo(task, _latest_reply(s, task), remote=remote))


def feedback(
    task: Task,
    kind: Rating,
    text: Annotated[str, typer.Argument(help="The corrected reply, or the note.")] = "",
    reply: Annotated[
        int | None, typer.Option(help="A reply's event id, if not the latest.")
    ] = None,
) -> None:
    """Rate, correct, pick or comment on a reply."""
    from sayso.app import Sayso

    with Sayso() as sayso:
        sayso.tasks.feedback(task, reply or _latest_reply(sayso, task), kind.value, text)
    say("Recorded.")


def tasks(
    search: Annotated[str, typer.Option(help="Only tasks that hold these words.")] = "",
    json: Annotated[bool, typer.Option("--json", help="Print a status object for each.")] = False,
) -> None:
    """List tasks, those that wait for you first."""
    from sayso.app import Sayso

    with Sayso() as sayso:
        found = sayso.tasks.all(search)
        if not (found or json):
            say("No task holds that." if search else 'No tasks yet. Try: sayso run "Hello"')
        for task in found:
            if json:
                from sayso_desktop.cli.following import status_line

                emit(status_line(sayso.tasks.status(task.id)) | {"title": task.title})
            else:
                print(
                    printable(f"{task.id}  {task.state:8} {task.decision_id or '':10} {task.title}")
                )


def delete(task: Task, yes: Yes = False) -> None:
    """Erase a task from the disk."""
    from sayso.app import Sayso
    from sayso_desktop.cli.folders import accept

    with Sayso() as sayso:
        accept(sayso.tasks.loss_from_deleting(task), yes)
        sayso.tasks.delete(task)
    say("Erased.")


def command(task: str, json: bool, give: Callable[["Sayso"], None]) -> None:
    from sayso_desktop.cli.following import follow, with_browser

    with with_browser() as sayso:
        after = max((event.id for event in sayso.tasks.events(task)), default=0)
        give(sayso)
        follow(sayso, task, after, json=json)


def _latest_reply(sayso: "Sayso", task: str) -> int:
    """An answer or a draft is preferred to a report such as "Saved"."""
    from sayso.events import Reply

    sayso.tasks.status(task)
    replies = [event for event in sayso.tasks.events(task) if isinstance(event, Reply)]
    if not replies:
        raise InputError(f"Task {task} has no reply yet.")
    answers = [reply for reply in replies if reply.call or reply.delegable or reply.decided]
    return (answers or replies)[-1].id
