"""A decision in the terminal: shown, and answered in place."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

import typer

from sayso.app import Sayso
from sayso.errors import InputError
from sayso.events import APPROVE, DENY, MORE, NONE, Decision
from sayso.store.scratch import scratch
from sayso_desktop.cli.console import say

_APPROVING, _DENYING, _EDITING = ("y", "yes", APPROVE.id), ("n", "no", DENY.id), ("e", "edit")


def show(decision: Decision) -> None:
    say(f"\n{decision.prompt}")
    for text in (decision.why, decision.preview and f"\n{decision.preview.rstrip()}\n"):
        if text:
            say(text)
    for warning in decision.warnings:
        say(f"Note: {warning}")
    for option in decision.options:
        is_best = option.id == decision.recommended
        say(f"  [{option.id}] {option.label}{' (recommended)' if is_best else ''}")
        facts = ", ".join(f"{name}: {value}" for name, value in option.attributes.items())
        for line in (option.detail, facts, is_best and decision.recommended_because):
            if line:
                say(f"      {line}")
    if decision.offer:
        say(f"On offer, with --always: {decision.offer}.")


def ask(sayso: Sayso, decision: Decision) -> bool:
    """Take an answer from the keyboard. False means that the user left it waiting."""
    while True:
        try:
            _answer(sayso, decision)
        except typer.Abort:
            say("")
            return False
        except InputError as error:
            say(str(error))
            if decision.id not in {task.decision_id for task in sayso.tasks.all()}:
                return True  # It was answered in the window meanwhile.
        else:
            return True


def _answer(sayso: Sayso, decision: Decision) -> None:
    if not decision.needs_approval:
        said = typer.prompt("Option, or your own words", err=True).strip()
        if decision.option(said):
            always = said not in (NONE.id, MORE.id) and _takes_offer(decision)
            sayso.tasks.answer(decision.id, option=said, always=always)
        else:
            sayso.tasks.answer(decision.id, text=said)
        return
    keys = "y, n, e to edit" if decision.draft is not None else "y, n"
    said = typer.prompt(f"Approve? ({keys}, or say what to change)", err=True).strip()
    if said.lower() in _APPROVING:
        sayso.tasks.answer(decision.id, option=APPROVE.id, always=_takes_offer(decision))
    elif said.lower() in _DENYING:
        reason = typer.prompt("Why? (optional)", default="", show_default=False, err=True)
        sayso.tasks.answer(decision.id, option=DENY.id, reason=reason)
    elif said.lower() in _EDITING and decision.draft is not None:
        edited = _edit(decision.draft, sayso.home)
        if typer.confirm("Approve it with your edits?", err=True):
            sayso.tasks.answer(decision.id, option=APPROVE.id, edited=edited)
        else:
            raise InputError("Your edits were set aside.")
    else:
        sayso.tasks.answer(decision.id, text=said)


def _takes_offer(decision: Decision) -> bool:
    return bool(decision.offer) and typer.confirm(f"{decision.offer}?", err=True)


def _edit(draft: str, home: Path) -> str:
    usual = "notepad" if sys.platform == "win32" else "vi"
    editor = os.environ.get("VISUAL") or os.environ.get("EDITOR") or usual
    with scratch(home) as folder:
        file = folder / "draft.md"
        file.write_text(draft, "utf-8")
        try:
            subprocess.run([*shlex.split(editor), file], check=True)
        except (OSError, subprocess.CalledProcessError):
            raise InputError(f"The editor {editor} did not work. Set EDITOR to another.") from None
        return file.read_text("utf-8-sig", "replace")
