"""Works out the step that the agent would take first. It runs and stores nothing."""

import dataclasses
from typing import Any

from sayso.agent.harness import Unlogged, read_tools
from sayso.agent.planner import first_step
from sayso.agent.resources import Resources
from sayso.errors import InputError, SaysoError
from sayso.models.catalogue import chosen_model, chosen_server
from sayso.models.engine import never
from sayso.store import Store
from sayso.workers.jobs import Progress, Report

_loaded: dict[Store, Resources] = {}


def run(store: Store, report: Report, request: str, tools: object) -> dict[str, Any]:
    offered = None if tools is None else read_tools(tools)
    settings = store.settings.get()
    if chosen_server(settings) and not chosen_model(settings):
        raise SaysoError(
            "Whatever goes to your own server is logged, and `sayso step` stores nothing, so it "
            "needs a built-in model. Name one in SAYSO_MODEL."
        )
    if store not in _loaded:
        resources = Resources(store)
        if notice := resources.fetch(lambda *news: report(Progress(*news)), never):
            report(Progress(notice))
        _loaded[store] = resources
    resources = _loaded[store]
    caller = Unlogged(resources.engine())
    try:
        if offered is None:
            step = first_step(resources, caller, request)
        else:
            step = resources.harness.propose(caller, request, offered)
    except SaysoError as error:  # The model has loaded, so the fault lies with this one order.
        raise InputError(str(error)) from error
    fields = dataclasses.asdict(step) | {"confidence": round(step.confidence, 3)}
    if step.tool is None:
        del fields["tool"], fields["arguments"]
    if not step.text:
        del fields["text"]
    return fields
