"""`sayso storage`: how long tasks are kept, backups, and erasing everything."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from sayso.errors import InputError
from sayso_desktop.cli.console import consent, finish, printable, say
from sayso_desktop.cli.tasks import Yes


def register(app: typer.Typer) -> None:
    group = typer.Typer(help="Back up, restore or erase what Sayso keeps.", no_args_is_help=True)
    for command in (show, keep, backup, restore, discard, recover, erase):
        group.command()(command)
    app.add_typer(group, name="storage")


def show() -> None:
    """Show what is stored, where, and for how long."""
    from sayso.app import Sayso
    from sayso.models.files import size_text

    with Sayso() as sayso:
        usage = sayso.storage.usage()
        print(printable(f"{sayso.home} relies on the disk's encryption."))
        print(f"Tasks: {usage.tasks:,}. {_period(sayso.settings.keep_days)}")
        for name, size in usage.bytes.items():
            print(f"{size_text(max(size, 1e6)):>9}  {name}")
        for aside in sayso.storage.asides():
            print(printable(f"{size_text(max(aside.bytes, 1e6)):>9}    {aside.path}"))


def keep(
    days: Annotated[str, typer.Argument(help="A number of days, or `forever`.")], yes: Yes = False
) -> None:
    """Erase each task this many days after its last event."""
    from sayso.app import Sayso

    try:
        period = None if days.strip().lower() == "forever" else int(days)
    except ValueError:
        raise InputError(f"“{days}” is no number of days. Give one, or `forever`.") from None
    with Sayso() as sayso:
        if period is not None and (overdue := sayso.storage.overdue(period)):
            say(f"Older tasks that will be erased now, with what they taught: {len(overdue):,}.")
            consent("Erase?", yes)
        sayso.storage.keep_for(period)
    say(_period(period))


def backup(
    file: Annotated[Path, typer.Argument(help="A file to write, or a folder for one.")],
    passphrase: Annotated[
        bool, typer.Option("--passphrase", help="Encrypt it, with one asked for or piped in.")
    ] = False,
    replace: Annotated[bool, typer.Option("--replace", help="Write over the file.")] = False,
) -> None:
    """Write a backup. It holds no key, cookie or tool server."""
    from sayso.app import Sayso

    with Sayso() as sayso:
        secret = _passphrase(twice=True) if passphrase else None
        result = finish(sayso.storage.back_up(file, passphrase=secret, replace=replace))
    print(printable(result["file"]))
    who = "It cannot be opened without the passphrase." if secret else "It is not encrypted."
    say(f"Tasks backed up: {result['tasks']:,}. {who}")


def restore(
    file: Annotated[Path, typer.Argument(help="A backup, or a folder that was kept aside.")],
    yes: Yes = False,
) -> None:
    """Put a backup in the place of the present data, which is kept aside."""
    from sayso.app import Sayso

    with Sayso() as sayso:
        is_sealed = sayso.storage.needs_passphrase(file)
        say("The backup's tasks, memory and adapters will take the place of the present ones.")
        consent("Restore?", yes)
        secret = _passphrase(twice=False) if is_sealed else None
        result = finish(sayso.storage.restore(file, passphrase=secret))
    for note in result["notes"]:
        say(note)
    say(f"Tasks restored: {result['tasks']:,}. The earlier data is kept in {result['aside']}.")


def discard(yes: Yes = False) -> None:
    """Erase the data that restores and recoveries have kept aside."""
    from sayso.app import Sayso

    with Sayso() as sayso:
        if not (asides := sayso.storage.asides()):
            say("Nothing is kept aside.")
            return
        for aside in asides:
            say(f"{aside.path} will be erased.")
        consent("Erase?", yes)
        for aside in asides:
            aside.discard()
    say("Erased.")


def recover() -> None:
    """Keep a damaged database aside, and go on with what can be read in it."""
    from sayso.app import storage

    say(str(storage.recover()))
    say("If you have a backup, `sayso storage restore FILE` brings it back.")


def erase(yes: Yes = False) -> None:
    """Erase everything that Sayso keeps. Your own files are not touched."""
    from sayso.app import Sayso

    with Sayso() as sayso:
        say("Every task, memory, rule, adapter, setting, key and log-in will be erased for good,")
        say("with the data that is kept aside and your copy of the sample folder.")
        consent("Erase everything?", yes)
        sayso.storage.erase_everything()
    say("Erased. Your folders, exports and backups, and the downloaded models, are as they were.")


def _period(days: int | None) -> str:
    if days is None:
        return "Each is kept until you delete it."
    return f"Each is erased {days:,} day{'s' * (days != 1)} after its last event."


def _passphrase(*, twice: bool) -> str:
    """Never an argument, which other users of the computer can see."""
    if not sys.stdin.isatty():
        return sys.stdin.buffer.readline().decode("utf-8-sig", "surrogateescape").rstrip("\r\n")
    return str(typer.prompt("Passphrase", hide_input=True, confirmation_prompt=twice, err=True))
