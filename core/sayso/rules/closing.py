"""The files that rules close to a step, which its tools then neither see nor open."""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

from sayso.events import Answer, Event, Request, RuleMet
from sayso.rules.actions import Action
from sayso.rules.book import Rulebook
from sayso.rules.verdicts import findings
from sayso.store import Store

_WITHOUT_READING = frozenset({"copy", "move", "rename", "make_folder", "delete", "tidy", "undo"})


def reading(tool: str, paths: Sequence[Path], history: Sequence[Event]) -> Action:
    """What is read while a remote model leads is bound for that model."""
    request = next((event for event in reversed(history) if isinstance(event, Request)), None)
    remote = (request.remote or "") if request and request.lead else ""
    return Action(
        tool,
        ("read",),
        f"Read {paths[0].name}" + (f" and {len(paths) - 1:,} more" if paths[1:] else ""),
        paths=tuple(paths),
        destination=remote,
        leaves=bool(remote),
        to_model=bool(remote),
        details=frozenset(),
    )


def closed_to(
    store: Store, task: str, tool: str, history: Sequence[Event]
) -> Callable[[Path], bool] | None:
    """A file that a rule asks about opens once the user has approved reading it in this task."""
    deeds = {"read", "send"} if reading(tool, [Path()], history).leaves else {"read"}
    rules = [
        rule
        for rule in Rulebook(store).in_force()
        if rule.effect != "allow"
        and (deeds & {*rule.deeds} or not (rule.deeds or rule.proviso))
        and (not rule.proviso or any(check.kind in ("place", "mark") for check in rule.when))
    ]
    if not rules or tool in _WITHOUT_READING:
        return None
    approved = cache(lambda: _approved(store.log.events(task)))

    def is_closed(path: Path) -> bool:
        found = findings(rules, [reading(tool, [path], history)])
        # Whether a file may be sent at all is asked with the disclosure, which shows its text.
        asks = any("read" in each.rule.deeds or not each.rule.deeds for each in found)
        return bool(found) and (
            found[0].verdict == "stop" or (asks and str(path) not in approved())
        )

    return is_closed


def _approved(events: Sequence[Event]) -> set[str]:
    approved: set[str] = set()
    asked: tuple[str, ...] = ()
    for event in events:
        if isinstance(event, RuleMet):
            asked = event.paths if event.verdict == "ask" else ()
        elif isinstance(event, Answer):
            approved.update(asked if event.approved else ())
            asked = asked if event.text else ()
    return approved
