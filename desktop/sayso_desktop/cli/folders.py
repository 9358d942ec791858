"""`sayso folders`: the folders that every task may work in."""

from pathlib import Path
from typing import TYPE_CHECKING

import typer

from sayso_desktop.cli.console import consent, finish, printable, say
from sayso_desktop.cli.tasks import Yes

if TYPE_CHECKING:
    from sayso.app import Loss


def register(app: typer.Typer) -> None:
    folders = typer.Typer(help="Grant folders to every task, or revoke them.", no_args_is_help=True)
    folders.command("list")(list_folders)
    for command in (grant, sample, index, revoke):
        folders.command()(command)
    app.add_typer(folders, name="folders")


def list_folders() -> None:
    """List the granted folders."""
    from sayso.app import Sayso

    with Sayso() as sayso:
        if not (folders := sayso.folders.all()):
            say("No folder is granted. Grant one with: sayso folders grant DIR")
        for folder in folders:
            print(printable(str(folder)))


def grant(folder: Path) -> None:
    """Let every task work in a folder."""
    from sayso.app import Sayso

    with Sayso() as sayso:
        print(printable(str(sayso.folders.grant(folder))))


def sample() -> None:
    """Grant your own copy of the sample folder, and print its path."""
    from sayso.app import Sayso

    with Sayso() as sayso:
        print(sayso.folders.grant_sample())


def index() -> None:
    """Read the granted folders now, so that no question has to wait for it."""
    from sayso.app import Sayso

    with Sayso() as sayso:
        result = finish(sayso.folders.index())
    for reason in result["skipped"]:
        say(reason)
    print(f"Files read: {result['read']:,}. Skipped: {len(result['skipped']):,}.")


def revoke(folder: Path, yes: Yes = False) -> None:
    """Withdraw a folder, and erase what tasks copied from it."""
    from sayso.app import Sayso

    with Sayso() as sayso:
        accept(sayso.folders.loss_from_revoking(folder), yes)
        sayso.folders.revoke(folder)
    say("Revoked.")


def accept(loss: "Loss", yes: bool) -> None:
    """Say what erasing would cost, and go on only with the user's consent."""
    say(f"Text will be erased from: {', '.join(loss.tasks) or 'no task'}.")
    for path in loss.versions:
        say(f"Saved versions of {path} go too, so changes to it cannot be undone.")
    for rule in loss.rules:
        say(f"This rule will go: {rule}")
    for adapter in loss.adapters:
        say(f"The adapter {adapter} was trained on this text. It is kept, and may repeat it.")
    if loss.damaged:
        say("The damaged database that was kept aside may hold this text too, and goes whole.")
    consent("Erase?", yes)
