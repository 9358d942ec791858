"""Shields text that is bound for another app. It stores and sends nothing."""

from collections.abc import Sequence
from typing import Any

from sayso.events import Mark
from sayso.privacy.preferences import Preferences
from sayso.privacy.shield import Shield
from sayso.store import Store
from sayso.workers.jobs import Progress, Report

_loaded: dict[Store, Shield] = {}


def run(
    store: Store,
    report: Report,
    text: str,
    level: str | None,
    question: str | None,
    marks: Sequence[dict[str, Any]],
) -> dict[str, Any]:
    if store not in _loaded:
        _loaded[store] = Shield.load(store, lambda *news: report(Progress(*news)))
    preferences = Preferences.of(store.settings.get(), map(Mark.model_validate, marks), level)
    passage, stand_ins = _loaded[store].passage(text, question, preferences)
    return {"passage": passage.model_dump(), "stand_ins": stand_ins.values}
