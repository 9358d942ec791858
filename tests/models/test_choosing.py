"""The catalogue, first use, and switching models, up to the command line."""

import json

import pytest
from typer.testing import CliRunner

from sayso.app import Sayso
from sayso.errors import InputError, SaysoError
from sayso.models import catalogue
from sayso.models.downloads import local_folder
from sayso.models.first_use import Fetched, ensure_models
from sayso.models.machine import Machine
from sayso.privacy.weights import DETECTORS
from sayso.store.adapters import Adapter
from sayso.store.settings import Remote
from sayso.workers import fetch
from sayso_desktop.cli import build
from tests.models.tiny import edit_json

GB = 2**30
PICK = "Qwen/Qwen3-1.7B"


def quietly(*_):
    pass


@pytest.fixture
def stocked(hub, tiny, monkeypatch):
    """A hub with everything but the catalogue's pick."""
    for module in ("sayso.models.catalogue", "sayso.app.models", "sayso.workers.fetch"):
        monkeypatch.setattr(f"{module}.this_machine", lambda: Machine(8 * GB, cores=4))
    for name in (catalogue.FALLBACK, catalogue.EMBEDDER, catalogue.RERANKER, *DETECTORS):
        hub.publish(name, tiny("qwen3"))
    return hub


@pytest.fixture
def models(home):
    with Sayso(home) as sayso:
        yield sayso.models


@pytest.mark.parametrize(
    ("machine", "label"),
    [
        (Machine(2 * GB, cores=4), "SmolLM2 360M"),
        (Machine(4 * GB, cores=4), "Qwen3 0.6B"),
        (Machine(32 * GB, cores=2), "Qwen3 0.6B"),
        (Machine(8 * GB, cores=4), "Qwen3 1.7B"),
        (Machine(16 * GB, cores=6), "Qwen3 1.7B"),
        (Machine(16 * GB, cores=8), "Qwen3 4B"),
        (Machine(8 * GB, cores=8, apple_silicon=True), "Qwen3 1.7B"),
        (Machine(16 * GB, cores=8, apple_silicon=True), "Qwen3 4B"),
        (Machine(16 * GB, cores=4, graphics_memory=12 * GB), "Qwen3 4B"),
        (Machine(32 * GB, cores=8, graphics_memory=24 * GB), "Qwen3 8B"),
    ],
)
def test_the_pick_suits_the_machine(machine, label):
    assert catalogue.pick(machine).label == label


def test_first_use_gets_the_pick(stocked, store, tiny):
    stocked.publish(PICK, tiny("qwen3"))
    assert ensure_models(store, quietly) == Fetched(PICK)
    assert local_folder(catalogue.FALLBACK) is None


def test_first_use_falls_back_and_says_so_once(stocked, store):
    fetched = ensure_models(store, quietly)
    assert fetched.model == catalogue.FALLBACK
    assert "Qwen3 1.7B could not be downloaded" in fetched.notice
    stocked.requests.clear()
    assert ensure_models(store, quietly) == Fetched(catalogue.FALLBACK)
    assert not stocked.requests


def test_a_model_named_in_the_environment_has_no_fallback(stocked, store, monkeypatch):
    monkeypatch.setenv("SAYSO_MODEL", "maker/gone")
    with pytest.raises(SaysoError, match="maker/gone"):
        ensure_models(store, quietly)
    assert store.settings.get().fetched_model is None


def test_one_job_gets_all_that_is_lacking(stocked, store, models):
    before = models.current()
    assert (before.name, before.ready, len(before.downloads)) == (PICK, False, 4)
    assert not stocked.requests
    assert models.fetch().wait()["model"] == catalogue.FALLBACK
    after = models.current()
    assert (after.label, after.ready, after.downloads) == ("SmolLM2 360M", True, ())
    assert [offer.name for offer in models.catalogue() if offer.on_disk] == [catalogue.FALLBACK]


def test_the_last_working_model_stays_in_use(stocked, store, own_copy, tiny):
    fetch.run(store, quietly, str(tiny("llama")))
    edit_json(own_copy / "config.json", model_type="novel")
    for name, cause in [(own_copy, "novel"), ("a/b", "no model"), ("Qwen/Qwen3-8B", "too large")]:
        with pytest.raises(SaysoError, match=cause):
            fetch.run(store, quietly, str(name))
    assert store.settings.get().model == str(tiny("llama"))


def test_getting_a_model_again_mends_it(stocked, store):
    fetch.run(store, quietly, catalogue.FALLBACK, use=False)
    file = local_folder(catalogue.FALLBACK) / "tokenizer.json"
    file.write_text("{")
    fetch.run(store, quietly, catalogue.FALLBACK, use=False)
    assert file.read_bytes() == stocked.models[catalogue.FALLBACK]["tokenizer.json"]
    assert store.settings.get().model is None


def test_switching_models_turns_off_an_adapter_for_the_old_one(stocked, store, tiny):
    old = str(tiny("llama"))
    store.adapters.save(Adapter(id="a1", base_model=old, method="sft", rows=1, final_loss=1))
    store.settings.update(adapter="a1")
    assert fetch.run(store, quietly, old)["notice"] is None
    assert "a1" in fetch.run(store, quietly, catalogue.FALLBACK)["notice"]
    assert store.settings.get().adapter is None


def test_only_a_server_marked_on_device_stands_in(store, models):
    remote = Remote(name="own", url="http://127.0.0.1:1/v1", model="llama")
    store.settings.update(remotes={"own": remote})
    for name, cause in [("own", "not marked"), ("other", "no server")]:
        with pytest.raises(InputError, match=cause):
            models.use_server(name)
    store.settings.update(remotes={"own": remote.model_copy(update={"on_device": True})})
    models.use_server("own")
    assert (models.current().label, models.current().server) == ("llama on own", "own")
    store.settings.update(remotes={"own": remote})
    assert models.current().server is None


def test_the_command_line_switches_and_lists(stocked):
    def run(*arguments):
        return CliRunner().invoke(build(), ["models", *arguments], catch_exceptions=False).stdout

    assert run("use", catalogue.FALLBACK) == f"Now using {catalogue.FALLBACK}.\n"
    assert run("list").splitlines()[-1].endswith("in use, on disk")
    rows = [json.loads(line) for line in run("list", "--json").splitlines()]
    assert [row["name"] for row in rows if row["recommended"]] == [PICK]
    with pytest.raises(InputError, match="either"):
        run("use")
