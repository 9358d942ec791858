"""Runs a step under the user's rules, and looks for an allowed way when one stops it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from sayso.agent import oversight
from sayso.agent.matching import fitting, mentioned, telling
from sayso.agent.oversight import Blocked
from sayso.agent.wording import escaped
from sayso.agent.work import Result, Work, workspace_of
from sayso.errors import SaysoError
from sayso.rules.actions import Action, Deed
from sayso.rules.book import Rulebook
from sayso.rules.cases import ADDRESS
from sayso.rules.closing import reading
from sayso.rules.hints import effects_of
from sayso.tools.wording import counted, listed
from sayso.tools.workspace import Closed

Run = Callable[[Work], Result]

_ABOUT_SAYSO = frozenset(
    """drop vague clarify about history undo lead review reread remember forget list_memories
    add_rule add_policy list_rules""".split()  # noqa: SIM905
)
_WRITING = frozenset({"talk", "write", "revise", "summarise", "redo"})
_SEARCHING = frozenset({"look_up", "list", "find", "gather", "digest", "choose", "query_table"})
_ADDRESSED = re.compile(
    rf"(?i)\b(?:to|b?cc|e-?mail|and|message):? (?:\w+ ){{0,3}}[<(]?({ADDRESS.pattern})"
)


def carry_out(work: Work, run: Run) -> Result:
    work.step.oversee = partial(oversight.check, work)
    _notice_changed_policies(work)
    try:
        if work.tool in _ABOUT_SAYSO or not Rulebook(work.step.store).in_force():
            return run(work)
        oversight.permit(work, _step(work))
        return _checked(work, _reading(work, run))
    except Blocked as blocked:
        reply = f"{escaped(str(blocked))} I did not do it."
        return Result("Stopped by a rule", reply, outcome="failed")


def _reading(work: Work, run: Run) -> Result:
    """A closed file that the request names is asked about or refused, and not just missed."""
    closed = _closed(work)
    if named := _named(work, closed):
        oversight.permit(work, reading(work.tool, named, work.history))
        closed = _closed(work)
    opened: set[Path] = set()
    while True:
        try:
            result = _here_if_need_be(work, run)
            break
        except Closed as met:
            if met.path in opened:
                raise
            opened.add(met.path)
            oversight.permit(work, reading(work.tool, [met.path], work.history))
    if closed and work.tool in _SEARCHING:
        note = f"Your rules kept {counted(len(closed), 'file')} out of this."
        return replace(result, notes=(*result.notes, note))
    return result


def _here_if_need_be(work: Work, run: Run) -> Result:
    try:
        return run(work)
    except Blocked as blocked:
        if not blocked.stops[0].case.action.to_model or work.request.lead:
            raise
        work.step.tell(f"{blocked} Nothing was sent, and I am doing it on this device.")
    return run(replace(work, arguments={**work.arguments, "remote": None}))


def _checked(work: Work, result: Result) -> Result:
    """What a model wrote is held to the rules that code can check, before it becomes the reply."""
    if result.call and result.reply:
        written = Action(work.tool, ("write",), "Write this reply", text=result.reply)
        found = oversight.examine(work, written, by_code=True)
        if any(
            each.verdict == "stop" and each.rule.deeds and not each.rule.is_judged for each in found
        ):
            oversight.check(work, written)
    return result


def _step(work: Work) -> Action:
    """A draft to someone counts as mail to them, since the user would only have to press Send."""
    recipients = _ADDRESSED.findall(work.words) if work.tool in ("write", "send") else []
    writes: tuple[Deed, ...] = ("write",) if work.tool in _WRITING else ()
    does: tuple[Deed, ...] = (*writes, "mail") if recipients else writes
    summary = " ".join(work.words.split())[:200].rstrip(".?!") or work.tool
    return Action(work.tool, does, summary, recipients=tuple(recipients), text=work.words)


def _closed(work: Work) -> list[Path]:
    is_closed = work.workspace.is_closed
    return (
        list(filter(is_closed, workspace_of(work.step, work.history).files())) if is_closed else []
    )


def _named(work: Work, closed: Sequence[Path]) -> list[Path]:
    if not closed:
        return []
    workspace, phrase = work.workspace, work.argument("source") or work.argument("target")
    if attached := [path for path in map(Path, work.request.attachments) if path in closed]:
        return attached
    if exact := [path for path in closed if path.name.casefold() in work.words.casefold()]:
        return exact
    others = workspace.files()
    if telling(phrase) and not fitting(phrase, others, workspace.folders):
        return fitting(phrase, closed, workspace.folders)
    return [] if phrase or mentioned(work.words, others) else mentioned(work.words, closed)


def _notice_changed_policies(work: Work) -> None:
    book = Rulebook(work.step.store)
    names = []
    for path in book.changed():
        try:
            book.read(path, effects_of)
        except SaysoError:  # Half saved, perhaps. Its rules stand until it can be read.
            continue
        names.append(path.name)
    if names and any(rule.state in ("proposed", "withdrawn") for rule in book.all()):
        work.step.tell(
            f"{listed(names)} changed, so new rules wait for your review on the Rules page, and in "
            "`sayso rules list`. Until then the old ones hold."
        )
