import json
import os
import socket
import subprocess
import sys
from dataclasses import replace

import pytest
import torch
from safetensors.torch import load_file

from sayso.errors import Cancelled, InputError, SaysoError
from sayso.events import Message
from sayso.learning.rows import Example
from sayso.learning.tuning import running, saving
from sayso.learning.tuning.base import Base
from sayso.learning.tuning.llama import LlamaNetwork
from sayso.learning.tuning.packing import Room, Turn, packs
from sayso.learning.tuning.recipe import Recipe, method_for
from sayso.learning.tuning.running import Setting, train_adapter
from sayso.learning.tuning.trainer import batches
from sayso.models.engine import Prompt, Sampling
from sayso.models.loading import load_engine

QUESTION = (Message(role="user", content="Say it"),)
PAIRS = [
    Example((Message(role="user", content=f"Say it {n * 'now '}"),), "Yes", "No, not today", "Kind")
    for n in range(5)
]
QUICK = Recipe("dpo", epochs=2, batch_size=2, learning_rate=0.01)


@pytest.fixture
def base(tiny_model):
    return Base(str(tiny_model))


@pytest.fixture
def train(base, tmp_path):
    def run(recipe=QUICK, examples=PAIRS, out="a", base=base, **setting):
        lessons = [base.lesson(each) for each in examples]
        setting = Setting(torch.device("cpu"), **setting)
        return train_adapter(base, lessons, recipe, tmp_path / out, setting)

    return run


@pytest.fixture
def engine(tiny_model, tmp_path):
    return load_engine(str(tiny_model), tmp_path / "prepared", kind="fp32")


def assert_same_adapter(one, other):
    one, other = (load_file(each / "adapter_model.safetensors") for each in (one, other))
    difference = sum((one[name] - other[name]).norm() for name in one)
    assert difference < 0.01 * sum(m.norm() for name, m in one.items() if "lora_B" in name)


def test_an_opening_that_turns_share_is_read_once():
    rows = [[Turn([1, 2, n], [4, 5, 0]), Turn([1, 2, n], [4, 6, 7, 0])] for n in (8, 9)]
    (pack,) = packs(rows, Room(100, 100))
    assert pack.tokens.tolist() == [[1, 2, 8, 4, 5, 6, 7, 9, 4, 5, 6, 7]]
    assert pack.positions.tolist() == [[0, 1, 2, 3, 4, 4, 5, 2, 3, 4, 4, 5]]
    assert len(pack.outputs) == 10
    assert [each.rows for each in packs(rows, Room(11, 100))] == [1, 1]


def test_each_epoch_has_every_row_and_keeps_the_partial_batch():
    made = list(batches(range(5), Recipe(epochs=2, batch_size=2)))
    assert list(map(len, made)) == [2, 2, 1, 2, 2, 1]
    assert sorted(row for batch in made[3:] for row in batch) == [0, 1, 2, 3, 4]


def test_an_answer_ends_the_turn_once_whatever_its_text(base):
    answer = base.lesson(Example(QUESTION, good="a<|end|>b")).good.answer
    assert answer.index(257) == len(answer) - 1


@pytest.mark.parametrize(
    ("shapes", "method"), [("g g", "sft"), ("g gb b", "dpo"), ("g b", "kto"), ("b", "kto")]
)
def test_the_method_suits_the_data(shapes, method):
    examples = [
        Example(QUESTION, *("x" if s in each else None for s in "gb")) for each in shapes.split()
    ]
    assert method_for(examples) == method


@pytest.mark.parametrize("backend", ["torch", "mlx"])
def test_the_engine_says_what_the_adapter_was_taught(train, engine, tmp_path, backend):
    ticks, recipe = [], Recipe("sft", backend, epochs=40, learning_rate=0.01)
    result = train(recipe, [Example(QUESTION, good="Yes")], report=ticks.append)
    assert [each.step for each in ticks] == list(range(1, 41))
    assert (ticks[-1].done, ticks[-1].seconds_left, result["backend"]) == (1, 0, backend)
    assert "".join(engine.stream(Prompt(QUESTION), Sampling(8))) != "Yes"
    engine.use_adapter(tmp_path / "a")
    assert "".join(engine.stream(Prompt(QUESTION), Sampling(8))) == "Yes"


def test_another_architecture_trains_through_peft(train, family_model, tmp_path):
    gemma = Base(str(family_model("gemma3_text")))
    train(base=gemma)
    engine = load_engine(gemma.name, tmp_path / "prepared")
    before = engine.score(Prompt(PAIRS[0].prompt), ["Yes", "No, not today"])
    engine.use_adapter(tmp_path / "a")
    after = engine.score(Prompt(PAIRS[0].prompt), ["Yes", "No, not today"])
    assert after[0] - after[1] > before[0] - before[1] + 1
    with pytest.raises(InputError, match="--backend torch"):
        train(replace(QUICK, backend="mlx"), base=gemma)


@pytest.mark.parametrize("batch_size", [1, 4])
@pytest.mark.parametrize("count", [1, 5])
@pytest.mark.parametrize(("side", "sign"), [("good", 1), ("bad", -1)])
def test_kto_learns_from_feedback_of_one_sign(
    train, engine, tmp_path, side, sign, count, batch_size
):
    examples = [Example(each.prompt, **{side: f"Yes {n}"}) for n, each in enumerate(PAIRS[:count])]
    train(Recipe("kto", batch_size=batch_size, learning_rate=0.005), examples)
    (before,) = engine.score(Prompt(PAIRS[0].prompt), ["Yes 0"])
    engine.use_adapter(tmp_path / "a")
    assert sign * (engine.score(Prompt(PAIRS[0].prompt), ["Yes 0"])[0] - before) > 1


def test_the_reason_is_learnt_only_on_request(train, engine, tmp_path):
    from sayso.learning.templates import reason_prompt

    scores = []
    for weight in (0, 1):
        train(replace(QUICK, rationale=weight), out=str(weight))
        engine.use_adapter(tmp_path / str(weight))
        scores += engine.score(Prompt(reason_prompt(PAIRS[0])), ["Kind"])
    assert scores[1] > scores[0] + 3


@pytest.mark.parametrize("backend", ["torch", "mlx"])
@pytest.mark.parametrize("step", [0, 4])
def test_a_paused_run_goes_on_to_the_same_adapter(train, tmp_path, backend, step):
    def pause(tick):
        if tick.step == step:
            raise Cancelled

    recipe = replace(QUICK, backend=backend)
    with pytest.raises(Cancelled):
        train(recipe, report=pause)
    assert [each.name for each in (tmp_path / "a").iterdir()] == [saving.FILE]
    resumed, whole = train(recipe), train(recipe, out="b")
    assert (resumed["resumed_at"], resumed["first_loss"]) == (step, whole["first_loss"])
    assert_same_adapter(tmp_path / "a", tmp_path / "b")
    assert not (tmp_path / "a" / saving.FILE).exists()


@pytest.mark.parametrize("change", ["none", "rows", "settings", "damage"])
def test_after_a_kill_only_the_same_run_goes_on(train, tmp_path, monkeypatch, change):
    def die(tick):
        if tick.step == 2:
            raise BrokenPipeError  # Like a kill, it gives no chance to save.

    monkeypatch.setattr(saving, "_SECONDS_BETWEEN_SAVES", 0)
    with pytest.raises(BrokenPipeError):
        train(report=die)
    if change == "damage":
        (tmp_path / "a" / saving.FILE).write_bytes(b"half")
    recipe = replace(QUICK, rank=2) if change == "settings" else QUICK
    assert train(recipe, PAIRS[change == "rows" :])["resumed_at"] == 2 * (change == "none")


def test_out_of_memory_halves_the_batch_and_changes_nothing(train, tmp_path, monkeypatch):
    learn, tried = LlamaNetwork.learn, []

    def short_of_memory(network, pack, slopes):
        tried.append(pack.tokens.size)
        learn(network, pack, slopes)  # So that a half-made gradient is left behind.
        if pack.rows > 1 or not network._sparing:
            raise torch.OutOfMemoryError("CUDA out of memory")

    recipe = replace(QUICK, batch_size=5)
    train(recipe, out="b")
    monkeypatch.setattr(LlamaNetwork, "learn", short_of_memory)
    train(recipe)
    assert tried[1] <= tried[0] / 2
    assert_same_adapter(tmp_path / "a", tmp_path / "b")


def test_with_no_memory_at_all_it_says_so(train, tmp_path, monkeypatch):
    monkeypatch.setattr(LlamaNetwork, "learn", lambda *_: torch.empty(2**60, dtype=torch.uint8))
    with pytest.raises(SaysoError, match="not enough memory"):
        train()
    assert not (tmp_path / "a").exists()


def test_when_memory_is_short_the_base_is_in_4_bits(train, monkeypatch):
    usual = train(out="b")
    monkeypatch.setattr(running, "_free_memory", lambda _: 1000)
    sparing = train()
    assert (usual["precision"], sparing["precision"]) == ("fp32", "4bit")
    assert sparing["final_loss"] < sparing["first_loss"] / 2


@pytest.mark.parametrize("score", [float("nan"), -1e4])
def test_a_diverging_run_is_explained_and_leaves_nothing(train, tmp_path, monkeypatch, score):
    learn, steps = LlamaNetwork.learn, []

    def worsening(network, pack, slopes):
        learn(network, pack, (lambda s: slopes([score] * len(s))) if steps else slopes)

    monkeypatch.setattr(saving, "_SECONDS_BETWEEN_SAVES", 0)
    monkeypatch.setattr(LlamaNetwork, "learn", worsening)
    with pytest.raises(SaysoError, match="learning rate below"):
        train(replace(QUICK, method="sft"), report=steps.append)
    assert not (tmp_path / "a").exists()


def test_a_full_disk_is_named(train, monkeypatch):
    def full(*_, **__):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("tempfile.mkstemp", full)
    with pytest.raises(SaysoError, match="No space left"):
        train()


@pytest.mark.parametrize(
    "bad",
    [{"epochs": 0}, {"batch_size": -1}, {"rank": 0}, {"rank": 10**6}, {"method": "ppo"}]
    + [{"beta": 0}, {"rationale": -1}, {"imitation": float("nan")}]
    + [{"learning_rate": rate} for rate in (0, 1e300, float("nan"))],
)
def test_a_senseless_recipe_is_refused(bad):
    with pytest.raises(InputError, match="must be"):
        Recipe(**bad)


def test_the_trainer_imports_no_window_shield_or_store():
    code = "import sys, sayso.learning.tuning.__main__; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "sayso.learning.tuning.llama" in loaded
    unwanted = ("PySide6", "presidio", "sayso.store", "sayso.privacy", "sqlite_utils")
    assert [each for each in unwanted if each in loaded] == []


@pytest.mark.skipif(sys.platform != "linux", reason="It names the loopback interface.")
def test_two_processes_under_accelerate_train_what_one_does(train, tiny_model, tmp_path):
    examples = [replace(each, **{"good" if n % 2 else "bad": None}) for n, each in enumerate(PAIRS)]
    rows = [
        {"prompt": e.prompt[0].content, "completion": e.good or e.bad, "label": bool(e.good)}
        for e in examples
    ]
    (tmp_path / "rows").write_text("\n".join(map(json.dumps, rows)))
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = (
        f"-m accelerate.commands.launch --multi_gpu --num_processes 2 --main_process_ip 127.0.0.1 "
        f"--main_process_port {port} -m sayso.learning.tuning --method kto --epochs 2 "
        "--batch-size 2 --learning-rate 0.01 --data rows --out b --model"
    )
    done = subprocess.run(
        [sys.executable, *command.split(), tiny_model],
        cwd=tmp_path,
        env=os.environ | {"GLOO_SOCKET_IFNAME": "lo", "CUDA_VISIBLE_DEVICES": ""},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    two, one = (
        json.loads(done.stdout.splitlines()[-1]),
        train(replace(QUICK, method="kto"), examples),
    )
    assert (two["processes"], two["final_loss"]) == (2, pytest.approx(one["final_loss"], abs=1e-3))
    assert_same_adapter(tmp_path / "a", tmp_path / "b")
