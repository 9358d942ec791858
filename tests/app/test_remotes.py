import pytest

from sayso.app.remotes import Remotes
from sayso.errors import InputError, SaysoError
from tests.remote.server import MODEL, RecordingServer

URL = "https://far.example/v1"


@pytest.fixture
def remotes(store):
    return Remotes(store)


def test_a_preset_needs_only_a_key_and_the_key_is_in_no_file(remotes, store):
    for each in remotes.presets():
        kept = remotes.add(each.name, url=each.url, model=each.model, api=each.api, key="k-31337")
        assert kept is False
    assert [each.url for each in remotes.all()] == [each.url for each in remotes.presets()]
    assert not [f for f in store.home.rglob("*") if f.is_file() and b"k-31337" in f.read_bytes()]


@pytest.mark.parametrize(
    "wrong",
    [
        {"name": " "},
        {"model": ""},
        {"api": "gemini"},
        {"key": "line\nbreak"},
        {"url": "far.example"},
        {"url": "ftp://far.example"},
        {"url": "http://far.example:port"},
        {"url": "https://me:secret@far.example"},
        {"url": "https://far.example/?key=secret"},
    ],
)
def test_a_bad_field_is_refused(remotes, wrong):
    with pytest.raises(InputError):
        remotes.add(**{"name": "far", "url": URL, "model": "m"} | wrong)
    assert remotes.all() == []


def test_a_new_address_inherits_neither_key_nor_trust(remotes, store):
    remotes.add("far", url=f"{URL}/chat/completions", model="m", key="key")
    remotes.set_reviewed("far", False)
    remotes.add("far", url=URL, model="larger")
    assert (store.keys.get("far"), remotes.all()[0].reviewed) == ("key", False)
    remotes.add("far", url="https://other.example", model="m")
    assert (store.keys.get("far"), remotes.all()[0].reviewed) == (None, True)


def test_removing_forgets_the_key_and_any_use_as_the_engine(remotes, store):
    remotes.add("near", url=URL, model="m", key="key", on_device=True)
    store.settings.update(model_server="near")
    remotes.remove("near")
    assert (store.keys.get("near"), store.settings.get().model_server) == (None, None)
    with pytest.raises(InputError, match="no remote model"):
        remotes.remove("near")


def test_the_check_lists_models_and_sends_no_text(remotes):
    with RecordingServer(key="right-key") as server:
        remotes.add("far", url=server.url, model=MODEL, key="wrong-key")
        with pytest.raises(SaysoError, match="did not accept the key"):
            remotes.check("far").wait()
        remotes.add("far", url=server.url, model=MODEL, key="right-key")
        assert remotes.check("far").wait()["models"] == [MODEL]
    assert [request.body for request in server.requests] == [b"", b""]
