"""`sayso rules`: what Sayso must not do, and what it must ask about first."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from sayso.paths import expanded
from sayso_desktop.cli.console import emit, finish, printable, say

if TYPE_CHECKING:
    from sayso.app import Policy, Sayso, Standing

Ids = Annotated[list[int], typer.Argument(help="The rules' ids.", show_default=False)]
Accept = Annotated[bool, typer.Option("--accept", help="Turn the rules on unreviewed.")]
Json = Annotated[bool, typer.Option("--json", help="Print an object a line.")]


def register(app: typer.Typer) -> None:
    rules = typer.Typer(help="Set what Sayso may not do.", no_args_is_help=True)
    for command in (add, new):
        rules.command()(command)
    rules.command("list")(list_rules)
    for other in (accept, on, off, remove, forget):
        rules.command()(other)
    rules.command("try")(try_action)
    app.add_typer(rules, name="rules")


def add(
    file: Annotated[Path, typer.Argument(help="A policy document.", show_default=False)],
    accept: Accept = False,
    json: Json = False,
) -> None:
    """Read the rules in a document. Given again, it proposes what has changed."""
    from sayso.app import Sayso

    with Sayso() as sayso:
        ids = finish(sayso.rules.add(file))["rules"]
        path = str(expanded(file).resolve())
        policy = next(each for each in sayso.rules.policies() if each.path == path)
        _review(sayso, ids, policy, accept=accept, json=json)


def new(
    words: Annotated[str, typer.Argument(help="The rule, in your own words.", show_default=False)],
    accept: Accept = False,
    json: Json = False,
) -> None:
    """Add a rule in your own words."""
    from sayso.app import Sayso

    with Sayso() as sayso:
        _review(sayso, sayso.rules.write(words), None, accept=accept, json=json)


def list_rules(json: Json = False) -> None:
    """List the rules, what each has stopped, and their conflicts."""
    from sayso.app import Sayso

    with Sayso() as sayso:
        for path in sayso.rules.changed():
            say(f"{path} has changed. `sayso rules add` proposes its new rules.")
        if not (every := sayso.rules.all()):
            say("There are no rules. Add some with `sayso rules new` or `sayso rules add`.")
        _show(sayso, every, None, json=json)


def accept(
    ids: Annotated[list[int] | None, typer.Argument(help="With none, all that wait.")] = None,
) -> None:
    """Turn proposed rules on, and drop those that their document has dropped."""
    from sayso.app import Sayso

    with Sayso() as sayso:
        chosen = ids or [each.rule.id for each in sayso.rules.all() if each.needs_review]
        sayso.rules.accept(chosen)
    say(f"Accepted {_counted(len(chosen), 'rule')}.")


def on(ids: Ids) -> None:
    """Turn rules on."""
    _switch(ids, on=True)


def off(ids: Ids) -> None:
    """Turn rules off. They stay in the list."""
    _switch(ids, on=False)


def remove(ids: Ids) -> None:
    """Erase rules."""
    from sayso.app import Sayso

    with Sayso() as sayso:
        sayso.rules.remove(ids)
    say("Removed.")


def forget(file: Annotated[Path, typer.Argument(help="A policy document.")]) -> None:
    """Erase the rules that came from a document. The file is not touched."""
    from sayso.app import Sayso

    with Sayso() as sayso:
        sayso.rules.remove_policy(file)
    say("Removed.")


def try_action(
    action: Annotated[str, typer.Argument(help='Such as "delete Contracts/lease.pdf".')],
    folder: Annotated[Path | None, typer.Option(help="Also look here for a named file.")] = None,
    json: Json = False,
) -> None:
    """Say what the rules would do about an action. Nothing is done or stored."""
    from sayso.app import Sayso

    with Sayso() as sayso:
        result = finish(sayso.rules.try_action(action, folder))
    if json:
        emit(result)
        return
    verdicts = {"stop": "Stopped", "ask": "Sayso would ask", "allow": "No rule is in the way"}
    lines = [f"{verdicts[result['verdict']]}. Read as: {result['read_as']}.", *result["reasons"]]
    print(printable("\n".join(lines)))


def _switch(ids: Sequence[int], *, on: bool) -> None:
    from sayso.app import Sayso

    with Sayso() as sayso:
        for each in ids:
            sayso.rules.switch(each, on=on)
    say(f"{_counted(len(ids), 'rule')} turned {'on' if on else 'off'}.")


def _review(
    sayso: "Sayso", ids: Sequence[int], policy: "Policy | None", *, accept: bool, json: bool
) -> None:
    def own() -> "list[Standing]":
        return [each for each in sayso.rules.all() if each.rule.id in ids]

    if accept:
        sayso.rules.accept(ids)
    _show(sayso, own(), policy, json=json)
    is_asked = not json and sys.stdin.isatty() and any(each.needs_review for each in own())
    if is_asked and typer.confirm("Accept these?", err=True):
        sayso.rules.accept(ids)
    summary = _summary(own(), policy)
    if json:
        found = {"rules": [_fields(each) for each in own()]}
        emit({"type": "status", "state": "done", "answer": summary, "decision": None} | found)
    else:
        print(printable(summary))


def _summary(rules: "Sequence[Standing]", policy: "Policy | None") -> str:
    source = f" in {Path(policy.path).name}" if policy else ""
    if not rules:
        return f"No rules were found{source}. Sayso reads rules in English only."
    judged = sum(each.rule.is_judged for each in rules)
    on, waiting = sum(r.rule.is_in_force for r in rules), sum(r.needs_review for r in rules)
    return (
        f"{_counted(len(rules), 'rule')}{source}: {len(rules) - judged} checked by code, "
        f"{judged} judged by a model. {on} on."
    ) + (f" {waiting} to review: `sayso rules accept` takes them." if waiting else "")


def _show(
    sayso: "Sayso", rules: "Sequence[Standing]", policy: "Policy | None", *, json: bool
) -> None:
    ids = {each.rule.id for each in rules}
    conflicts = [c for c in sayso.rules.conflicts() if ids & {c.stricter, c.looser}]
    leftovers = policy.leftovers if policy else ()
    for note in policy.notes if policy else ():
        say(note)
    if json:
        for each in rules:
            emit({"type": "rule"} | _fields(each))
        for kind, records in (("conflict", conflicts), ("leftover", leftovers)):
            for record in records:
                emit({"type": kind} | record.model_dump())
        return
    lines = [line for each in rules for line in _lines(each)]
    lines += [f"Conflict: {each.why}" for each in conflicts]
    if rules and leftovers:
        lines += ["", "Not turned into rules (? marks those that sound like one):"]
        lines += [f"   {'?' if each.is_doubtful else '-'}  {each.quote}" for each in leftovers]
    if lines:
        print(printable("\n".join([*lines, ""])))


def _lines(standing: "Standing") -> list[str]:
    rule = standing.rule
    sources = dict.fromkeys(
        Path(each.document).name + (f", page {each.page}" if each.page else "")
        if each.document
        else "your own words"
        for each in rule.sources
    )
    instead = (
        f" It replaces rule {rule.replaces}." if rule.replaces and standing.needs_review else ""
    )
    below = [
        standing.reading,
        f"Risk: {rule.risk}. From {'; '.join(sources)}.{instead}",
        *(f"Stopped: {each.action} ({each.task})" for each in standing.violations),
    ]
    return [f"{rule.id:>4}  {rule.state:9}  {rule.text}", *(" " * 17 + line for line in below)]


def _fields(standing: "Standing") -> dict[str, Any]:
    rule = standing.rule
    return rule.model_dump() | {
        "scope": standing.scope,
        "condition": standing.condition,
        "checked_by": "model" if rule.is_judged else "code",
        "source": rule.sources[0].quote,
        "violations": [each.model_dump() for each in standing.violations],
    }


def _counted(number: int, noun: str) -> str:
    from sayso.tools.wording import counted

    return counted(number, noun)
