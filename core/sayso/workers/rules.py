"""Reads a policy document, or tries a described action against the rules."""

from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sayso.models import catalogue
from sayso.models.downloads import fetch
from sayso.rules.book import Rulebook
from sayso.rules.describing import doing
from sayso.rules.judging import Judge
from sayso.rules.model import Effect
from sayso.rules.trying import described
from sayso.rules.verdicts import findings, reasons
from sayso.store import Store
from sayso.tools.workspace import Workspace
from sayso.workers.jobs import Progress, Report, telling

if TYPE_CHECKING:
    from sayso.privacy.shield import Shield


def run(
    store: Store, report: Report, path: str | None = None, action: str = "", folder: str = ""
) -> dict[str, Any]:
    if path:
        report(Progress(f"Reading {Path(path).name}"))
        return {"rules": Rulebook(store).read(Path(path), partial(_effects, report))}
    return _tried(store, report, action, folder)


def _effects(report: Report, sentences: Sequence[str]) -> list[Effect | None]:
    fetch([catalogue.EMBEDDER], telling(report))
    report(Progress("Looking for rules in the other passages"))
    from sayso.rules.hints import effects_of

    return effects_of(sentences)


def _tried(store: Store, report: Report, words: str, folder: str) -> dict[str, Any]:
    book = Rulebook(store)
    rules = book.in_force()
    folders = [*filter(None, [folder]), *store.settings.get().folders]
    action = described(words, Workspace(list(map(Path, folders)), private=store.home).files())
    judge = None
    if any(rule.is_judged and rule.effect != "allow" for rule in rules):
        fetch([catalogue.EMBEDDER], telling(report))
        from sayso.models.encoders import Embedder

        judge = Judge(Embedder().embed, book.precedents())
    found = findings(rules, [action], judge, partial(_details, store))
    return {
        "verdict": found[0].verdict if found else "allow",
        "read_as": doing(action),
        "reasons": reasons(found),
        "rules": list(dict.fromkeys(each.rule.id for each in found)),
    }


def _details(store: Store, text: str) -> set[str]:
    from sayso.privacy.preferences import Preferences

    return {each.kind for each in _shield(store).passage(text, None, Preferences())[0].details}


@cache
def _shield(store: Store) -> "Shield":
    from sayso.privacy.shield import Shield

    return Shield.load(store)
