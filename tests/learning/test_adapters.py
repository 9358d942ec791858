"""From feedback to an adapter that is tried, used, rolled back, mixed and passed on."""

import json
import shutil
from datetime import timedelta

import pytest

from sayso.app import Sayso
from sayso.errors import InputError, SaysoError
from sayso.learning.adapters import trials
from sayso.learning.adapters.verdicts import in_words, judge
from sayso.privacy.shield import Shield
from sayso.store.adapters import Adapter
from sayso.store.erasing import erase_task, loss_from_task
from sayso.store.settings import Remote
from sayso.workers import adapters as adapter_worker
from sayso.workers import pacing
from sayso.workers import train as worker
from tests.learning.story import Story, teach
from tests.models.tiny import write_adapter

QUICK = {"epochs": 2, "batch_size": 2, "learning_rate": 0.01}


@pytest.fixture
def learning():
    with Sayso() as sayso:
        yield sayso.learning


@pytest.fixture
def steps(monkeypatch):
    """Stands in for the fixed steps, all of which a random model gets wrong."""
    verdicts = {"is_right": lambda engine: True}
    monkeypatch.setattr(trials, "_is_right", lambda engine, *_: verdicts["is_right"](engine))
    monkeypatch.setattr(trials, "_SAMPLE", trials.Sampling(4))
    monkeypatch.setattr("sayso.models.encoders.Embedder", lambda: None)
    monkeypatch.setattr("sayso.agent.harness.Harness", lambda _: None)
    monkeypatch.setattr("sayso.models.catalogue.ENCODERS", ())
    return verdicts


@pytest.fixture
def train(store, tiny_model, monkeypatch, steps):
    """Runs the worker in this process."""
    monkeypatch.setenv("SAYSO_MODEL", str(tiny_model))
    monkeypatch.setenv("SAYSO_ENGINE", "fp32")
    monkeypatch.setattr(worker, "give_way", lambda: None)

    def run(report=lambda _: None, **order):
        return worker.run(store, report, **{"recipe": QUICK, "raw": True} | order)

    return run


@pytest.fixture
def act(store, train):
    return lambda action, **arguments: adapter_worker.run(
        store, lambda _: None, action, **arguments
    )


def save(store, name):
    store.adapters.save(Adapter(id=name, base_model="tiny", method="sft", rows=1, final_loss=1))
    store.adapters.folder(name).mkdir()
    (store.adapters.folder(name) / "adapter_model.safetensors").touch()


def pause_at(step):
    def report(progress):
        if progress.data.get("step") == step:
            raise SystemExit

    return report


def test_little_feedback_trains_an_adapter_that_waits_to_be_chosen(store, story, learning, train):
    story.feedback(story.reply("Hello"), "edit", "Hi")
    story.choose("2")
    story.review("approve")
    story.review("approve", draft="long " * 200)
    denied = Story(store)
    denied.review("deny")
    reports = []
    result = train(reports.append)
    assert (result["method"], result["rows"], result["steps"]) == ("dpo", 3, 4)
    assert result["skipped"] == {
        "it compares no two answers": 1,
        "it is longer than the model reads": 1,
    }
    assert sum(len(each.data.get("losses", ())) for each in reports) == 4
    assert (result["in_use"], store.settings.get().adapter) == (False, None)
    assert "needs feedback on 5 more tasks" in result["summary"]
    (adapter,) = learning.adapters.all()
    assert store.adapters.tasks(adapter.id) == {story.task}
    learning.adapters.use(adapter.id)
    assert store.settings.get().adapter == result["adapter"]


def test_an_adapter_that_proves_better_is_put_to_use(store, learning, train):
    teach(store, 12, "Hi")
    assert (learning.plan().rows, learning.plan().kept_back) == (6, 6)
    result = train()
    assert (result["trial"]["verdict"], result["trial"]["tasks"]) == ("better", 6)
    assert store.settings.get().adapter == result["adapter"]
    assert len(store.adapters.tasks(result["adapter"])) == result["rows"] == 6
    assert all(each["before"] != each["after"] for each in result["samples"])
    assert learning.plan().seconds > 0 < learning.plan().memory
    assert learning.adapters.rollback() is None


def test_an_adapter_that_forgets_its_steps_is_not(store, train, steps):
    teach(store, 12, "Hi")
    steps["is_right"] = lambda engine: engine.adapter is None
    result = train()
    assert (result["trial"]["won"], result["trial"]["verdict"]) == (1, "worse")
    assert result["summary"].startswith("Worse than the model alone at standard steps.")
    assert store.settings.get().adapter is None


def test_a_reversed_taste_proves_worse_on_feedback_that_neither_saw(store, learning, train, act):
    teach(store, 12, "Hi")
    trained = train()["adapter"]
    reverse = act("mix", weights={trained: -1.0}, name="")["adapter"]
    assert store.adapters.tasks(reverse) == store.adapters.tasks(trained)
    trial = act("trial", adapter=reverse)["trial"]
    assert (trial["against"], trial["tasks"], trial["verdict"]) == (trained, 6, "worse")
    learning.adapters.vote(reverse, is_better=False)
    assert "picked it 0 of 1 times" in act("trial", adapter=reverse)["summary"]
    assert store.settings.get().adapter == trained


@pytest.mark.parametrize(
    ("wins", "lost", "verdict", "needed"),
    [
        ([], 0, "unsure", 6),
        ([1] * 5, 0, "unsure", 1),
        ([1] * 6, 1, "better", None),
        ([1] * 6, 2, "worse", None),
        ([1] * 7 + [0] * 3, 0, "unsure", 15),
        ([1, 0] * 5, 0, "unsure", None),
        ([0] * 6, 0, "worse", None),
    ],
)
def test_the_verdict(wins, lost, verdict, needed):
    trial = judge(None, wins, [True] * 50, [False] * lost + [True] * (50 - lost))
    assert (trial.verdict, trial.tasks_needed) == (verdict, needed)
    assert ("needs feedback" in in_words(trial)) == bool(needed)


def test_the_interval_is_wilsons():
    assert judge(None, [1] * 8 + [0] * 2, [], []).interval == pytest.approx((0.49, 0.943), abs=1e-3)


@pytest.mark.real_model
def test_the_fixed_steps_tell_a_sound_model_from_a_spoilt_one(tmp_path):
    from sayso.agent.harness import Harness
    from sayso.models.downloads import fetch, require_folder
    from sayso.models.loading import load_engine
    from tests.fakes import small_models

    fetch([name := "HuggingFaceTB/SmolLM2-135M-Instruct"], lambda *_: None)
    engine, harness = load_engine(name, tmp_path), Harness(small_models()[1])
    some = trials.fixed_steps()[::7]
    sound = sum(trials._is_right(engine, harness, step) for step in some)
    engine.use_adapter(write_adapter(tmp_path / "noise", require_folder(name)))
    assert sum(trials._is_right(engine, harness, step) for step in some) <= sound - 3


def test_training_on_a_file_activates_nothing_and_spares_other_files(store, train, tmp_path):
    (tmp_path / "rows").write_text('{"prompt": "Hi", "completion": "Hello", "label": false}\n')
    (tmp_path / "README.md").write_text("Mine")
    result = train(data=tmp_path / "rows", out=tmp_path)
    assert (result["rows"], result["method"]) == (1, "kto")
    assert json.loads((tmp_path / "adapter_config.json").read_text())["r"] == 8
    assert (tmp_path / "README.md").read_text() == "Mine"
    assert (store.adapters.all(), store.settings.get().adapter) == ([], None)


def test_an_over_long_row_in_a_file_is_named(train, tmp_path):
    rows = [{"prompt": "Hi", "completion": text} for text in ("Hello", "long " * 200)]
    (tmp_path / "rows").write_text("\n".join(map(json.dumps, rows)))
    with pytest.raises(InputError, match=r"line 2: .* 512 at most"):
        train(data=tmp_path / "rows", out=tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_with_nothing_usable_it_says_what_to_do(story, train):
    story.review("deny")
    with pytest.raises(InputError, match=r"a thumb.*it accepts no work \(1\)"):
        train(recipe={"method": "sft"})


def test_if_the_shield_fails_nothing_is_trained(store, story, train, monkeypatch):
    def fail(*_):
        raise SaysoError("The shield could not start.")

    monkeypatch.setattr(Shield, "load", fail)
    story.review("approve")
    with pytest.raises(SaysoError, match="shield"):
        train(raw=False)
    assert store.adapters.all() == []


def test_a_failed_run_leaves_the_adapter_in_use_and_the_feedback(
    store, learning, train, monkeypatch
):
    save(store, "old")
    store.settings.update(adapter="old")
    teach(store, 2, "Hi")
    monkeypatch.setattr("sayso.learning.tuning.llama.LlamaNetwork.update", lambda *_: float("nan"))
    with pytest.raises(SaysoError, match="loss grew"):
        train()
    assert [each.name for each in store.adapters.root.iterdir()] == ["old"]
    assert (store.settings.get().adapter, learning.paused()) == ("old", None)
    assert len(learning.entries()) == 2


def test_a_paused_run_goes_on_with_the_feedback_that_it_began_with(store, learning, train):
    first, *_ = teach(store, 3, "Hi")
    with pytest.raises(SystemExit):
        train(pause_at(2), name="Brief")
    paused = learning.paused()
    assert learning.adapters.all() == []
    assert loss_from_task(store, first.task).adapters == (paused.id,)
    with pytest.raises(InputError, match="--resume"):
        learning.adapters.use(paused.id)
    teach(store, 1, "Hey")
    result = train(**paused.unfinished)
    assert (result["adapter"], result["resumed_at"], result["rows"]) == (paused.id, 2, 3)
    assert (learning.paused(), learning.adapters.all()[0].name) == (None, "Brief")


def test_a_paused_run_starts_afresh_once_one_of_its_tasks_is_deleted(store, learning, train):
    first, *_ = teach(store, 3, "Hi")
    with pytest.raises(SystemExit):
        train(pause_at(2))
    erase_task(store, first.task)
    result = train(**learning.paused().unfinished)
    assert (result["resumed_at"], result["rows"]) == (0, 2)


def test_training_waits_while_a_task_runs(store, story, train):
    story.review("approve")
    lock, said = store.lock(story.task), []

    def report(progress):
        said.append(progress.message.split()[0])
        lock.release()

    lock.acquire()
    train(report, trial=False)
    assert (said[0], said[-1]) == ("Waiting", "Training")


@pytest.mark.parametrize(("quiet_for", "load"), [(120, 0.0), (0, 0.9)])
def test_it_can_wait_until_the_user_and_the_machine_are_idle(
    store, story, monkeypatch, quiet_for, load
):
    def set_scene(quiet_for, load):
        monkeypatch.setattr(pacing, "_QUIET_FOR", timedelta(seconds=quiet_for))
        monkeypatch.setattr(pacing._Load, "of_others", lambda _: load)

    def tell(message, _):
        said.append(message)
        set_scene(0, 0.0)

    said = []
    set_scene(quiet_for, load)
    pacing.Pacer(store, tell, when_idle=False)()
    assert said == []
    pacing.Pacer(store, tell, when_idle=True)()
    assert said == ["Waiting until this computer is idle"]


def test_one_run_at_a_time(store, train):
    with store.lock("training"), pytest.raises(SaysoError, match="training already"):
        train()


def test_a_server_cannot_take_an_adapter(store, train, monkeypatch):
    monkeypatch.delenv("SAYSO_MODEL")
    server = Remote(name="box", url="http://127.0.0.1:1", model="m", on_device=True)
    store.settings.update(model_server="box", remotes={"box": server})
    with pytest.raises(InputError, match="built-in model"):
        train()


def test_an_adapter_goes_out_and_comes_in(store, learning, act, tiny_model, tmp_path):
    outside = write_adapter(tmp_path / "outside", tiny_model)
    first = act("import", folder=str(outside), name="Theirs")["adapter"]
    act("export", adapter=first, format="mlx", out=str(tmp_path / "mlx"))
    assert str(tiny_model.parent) not in (tmp_path / "mlx" / "adapter_config.json").read_text()
    second = act("import", folder=str(tmp_path / "mlx"), name="")["adapter"]
    weights = [
        store.adapters.folder(each) / "adapter_model.safetensors" for each in (first, second)
    ]
    assert weights[0].read_bytes() == weights[1].read_bytes()
    assert store.settings.get().adapter is None
    with pytest.raises(InputError, match="missing"):
        act("import", folder=str(tmp_path), name="")
    assert len(learning.adapters.all()) == len(list(store.adapters.root.iterdir())) == 2


def test_after_a_change_of_model_it_offers_to_train_again(store, story, learning):
    save(store, "a")
    story.review("approve")
    store.settings.update(model="/no/other")
    assert (learning.plan().earlier_model, learning.plan().rows) == ("tiny", 1)
    with pytest.raises(InputError, match="trained for tiny"):
        learning.adapters.use("a")


def test_rollback_retraces_each_change_past_what_was_deleted(store, learning):
    adapters = learning.adapters
    for name in "abc":
        save(store, name)
    for name in "abcc":
        adapters.use(name)
    adapters.delete("b")
    assert not store.adapters.folder("b").exists()
    assert [adapters.rollback(), adapters.rollback()] == ["a", None]
    with pytest.raises(InputError, match="nothing to roll back"):
        adapters.rollback()


@pytest.mark.parametrize(("name", "message"), [("gone", "are gone"), ("other", "no adapter")])
def test_an_adapter_that_is_not_there_changes_nothing(store, learning, name, message):
    save(store, "gone")
    shutil.rmtree(store.adapters.folder("gone"))
    with pytest.raises(InputError, match=message):
        learning.adapters.use(name)
    assert store.settings.get().adapter is None
