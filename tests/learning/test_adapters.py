import json
import shutil

import pytest

from sayso.app import Sayso
from sayso.errors import InputError, SaysoError
from sayso.store.adapters import Adapter
from sayso.store.settings import Remote
from sayso.workers import train as worker
from tests.learning.story import Story


@pytest.fixture
def learning():
    with Sayso() as sayso:
        yield sayso.learning


@pytest.fixture
def train(store, tiny_model, monkeypatch):
    """Runs the worker in this process."""
    monkeypatch.setenv("SAYSO_MODEL", str(tiny_model))
    monkeypatch.setattr(worker, "_give_way", lambda: None)

    def run(data=None, out=None, report=lambda _: None):
        return worker.run(store, report, {"epochs": 2, "batch_size": 2}, data, out, raw=True)

    return run


def save(store, name):
    store.adapters.save(Adapter(id=name, base_model="tiny", method="sft", rows=1, final_loss=1))
    store.adapters.folder(name).mkdir()
    (store.adapters.folder(name) / "adapter_model.safetensors").touch()


def test_feedback_trains_an_adapter_that_is_then_in_use(store, story, learning, train, tiny_model):
    story.feedback(story.reply("Hello"), "edit", "Hi")
    story.choose("2")
    story.review("approve")
    story.review("approve", draft="long " * 200)
    denied = Story(store)
    denied.review("deny")
    reports = []
    result = train(report=reports.append)
    assert (result["rows"], result["steps"]) == (3, 4)
    assert result["skipped"] == {"it accepts no work": 1, "it is longer than the model reads": 1}
    assert [each.data["step"] for each in reports if "loss" in each.data] == [1, 2, 3, 4]
    (adapter,) = learning.adapters()
    assert store.settings.get().adapter == adapter.id == result["adapter"]
    assert adapter.base_model == str(tiny_model)
    assert store.adapters.trained_on(story.task) == [adapter.id]
    assert store.adapters.trained_on(denied.task) == []


def test_training_on_a_file_activates_nothing_and_spares_other_files(store, train, tmp_path):
    (tmp_path / "rows").write_text('{"prompt": "Hi", "completion": "Hello"}\n')
    (tmp_path / "README.md").write_text("Mine")
    assert train(tmp_path / "rows", tmp_path)["rows"] == 1
    assert json.loads((tmp_path / "adapter_config.json").read_text())["r"] == 8
    assert (tmp_path / "README.md").read_text() == "Mine"
    assert (store.adapters.all(), store.settings.get().adapter) == ([], None)


def test_an_over_long_row_in_a_file_is_named(train, tmp_path):
    rows = [{"prompt": "Hi", "completion": text} for text in ("Hello", "long " * 200)]
    (tmp_path / "rows").write_text("\n".join(map(json.dumps, rows)))
    with pytest.raises(InputError, match=r"line 2: .* 512 at most"):
        train(tmp_path / "rows", tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_with_nothing_accepted_it_says_what_to_do(story, train):
    story.review("deny")
    with pytest.raises(InputError, match=r"thumb up.*it accepts no work \(1\)"):
        train()


def test_a_cancelled_run_leaves_the_adapter_in_use(store, story, train):
    def cancel(progress):
        if progress.data:
            raise SystemExit

    save(store, "old")
    store.settings.update(adapter="old")
    story.review("approve")
    with pytest.raises(SystemExit):
        train(report=cancel)
    assert [each.name for each in store.adapters.root.iterdir()] == ["old"]
    assert store.settings.get().adapter == "old"


def test_one_run_at_a_time(store, train):
    with store.lock("training"), pytest.raises(SaysoError, match="training already"):
        train()


def test_a_server_cannot_take_an_adapter(store, train, monkeypatch):
    monkeypatch.delenv("SAYSO_MODEL")
    server = Remote(name="box", url="http://127.0.0.1:1", model="m", on_device=True)
    store.settings.update(model_server="box", remotes={"box": server})
    with pytest.raises(InputError, match="built-in model"):
        train()


def test_an_adapter_for_another_model_is_refused(store, learning):
    save(store, "a")
    store.settings.update(model="other")
    with pytest.raises(InputError, match="trained for tiny"):
        learning.use("a")


def test_rollback_retraces_each_change(store, learning):
    save(store, "a")
    save(store, "b")
    for name in ("a", "b", "b"):
        learning.use(name)
    assert [learning.rollback(), learning.rollback()] == ["a", None]
    with pytest.raises(InputError, match="nothing to roll back"):
        learning.rollback()


@pytest.mark.parametrize(("name", "message"), [("gone", "are gone"), ("other", "no adapter")])
def test_an_adapter_that_is_not_there_changes_nothing(store, learning, name, message):
    save(store, "gone")
    shutil.rmtree(store.adapters.folder("gone"))
    with pytest.raises(InputError, match=message):
        learning.use(name)
    assert store.settings.get().adapter is None
