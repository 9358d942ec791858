"""Losses and gradients in fp32: torch against TRL, and every other network against torch."""

import json
from dataclasses import replace

import pytest
import torch

from sayso.events import Message
from sayso.learning.reading import read_examples
from sayso.learning.rows import Example
from sayso.learning.tuning.base import Base
from sayso.learning.tuning.network import SCALE, untrained
from sayso.learning.tuning.objectives import Objective
from sayso.learning.tuning.packing import Room
from sayso.learning.tuning.recipe import Recipe
from sayso.learning.tuning.running import Setting, load_network
from sayso.learning.tuning.trainer import Trainer
from sayso.models.lora import Update
from tests.learning.peers import trl_trainer

CPU = Setting(torch.device("cpu"))
TEXTS = [
    ("When does the lease end?", "In May", "The lease ends soon, Ann"),
    ("When is the rent due? " * 16, "On Monday", "On Sunday, or so"),
    ("Name a city", "Paris is one", "No"),
    ("Yes or no?", "yes", "yes or no"),
]
EXAMPLES = [
    Example((Message(role="user", content=asked),), good, bad, "It is brief")
    for asked, good, bad in TEXTS
]


def rows_for(method):
    for number, (asked, good, bad) in enumerate(TEXTS):
        good, bad = ([{"role": "assistant", "content": each}] for each in (good, bad))
        own = {
            "sft": {"completion": good},
            "dpo": {"chosen": good, "rejected": bad},
            "kto": {"completion": good, "label": number % 2 == 0},
        }
        yield {"prompt": [{"role": "user", "content": asked}]} | own[method]


def moved(base, seed=0):
    """An adapter in mid-training, since at the start half of its gradient is zero."""
    torch.manual_seed(seed)
    start = untrained(base.checkpoint, 4)
    return {name: Update(u.down, 0.1 * torch.randn_like(u.up)) for name, u in start.items()}


def ours(base, recipe, lessons, lora, room=None, sparing=False, setting=CPU):
    """The loss of one batch, its gradient, and the network."""
    recipe = replace(recipe, precision=recipe.precision or "fp32")
    objective = Objective(recipe, lessons, base.context)
    network = load_network(base, recipe, setting, untrained(base.checkpoint, 4))
    network.room = room or network.room
    trainer = Trainer(network, objective, recipe)
    trainer.take_reference(objective.lessons)
    network.restore(load_network(base, recipe, setting, lora).state())
    if sparing:
        network.economise()
    return trainer.learn(objective.lessons), network.gradient(), network


def flat(lora):
    return torch.cat([m.flatten() for _, u in sorted(lora.items()) for m in (u.down, u.up)])


def assert_same(one, other, within=1e-3):
    assert one[0] == pytest.approx(other[0], rel=within)
    assert (flat(one[1]) - flat(other[1])).norm() <= within * flat(other[1]).norm()
    assert flat(other[1]).norm() > 1e-3


@pytest.mark.parametrize(
    ("method", "imitation", "seed"),
    [("sft", 0, 0), ("dpo", 0, 0), ("dpo", 0.5, 0), ("kto", 0, 0), ("kto", 0, 1), ("kto", 0, 2)],
)
def test_loss_and_gradient_equal_trls(tiny_model, tmp_path, method, imitation, seed):
    base = Base(str(tiny_model))
    lora, rows = moved(base, seed), list(rows_for(method))
    more = {"loss_type": ["sigmoid", "sft"], "loss_weights": [1, imitation]} if imitation else {}
    peer = trl_trainer(method, tiny_model, rows, tmp_path, 4, per_device_train_batch_size=4, **more)
    matrices = {}
    for name, update in lora.items():
        layer = peer.model.get_base_model().get_submodule(name)
        matrices[name] = down, up = layer.lora_A.default.weight, layer.lora_B.default.weight
        down.data, up.data = update.down.clone(), update.up / SCALE
    loss = peer.compute_loss(peer.model.train(), next(iter(peer.get_train_dataloader())))
    loss.backward()
    theirs = loss.item(), {name: Update(a.grad, b.grad) for name, (a, b) in matrices.items()}
    if method == "kto":  # Its baseline depends on the order of the rows, which TRL has shuffled.
        rows = [{key: row[key] for key in rows[0]} for row in peer.train_dataset]
    (file := tmp_path / "rows").write_text("\n".join(map(json.dumps, rows)))
    lessons = base.lessons(read_examples(file)[0], file)
    assert_same(ours(base, Recipe(method, imitation=imitation), lessons, lora), theirs)


@pytest.fixture(params=["llama", "qwen2", "qwen3"])
def base(request, family_model):
    return Base(str(family_model(request.param)))


@pytest.mark.parametrize("method", ["sft", "dpo", "kto"])
def test_mlx_and_peft_equal_torch(base, method):
    recipe = Recipe(method, imitation=0.3, rationale=0.2)
    lessons, lora = [base.lesson(each) for each in EXAMPLES], moved(base)
    expected = ours(base, recipe, lessons, lora)
    others = [ours(base, replace(recipe, backend="mlx"), lessons, lora)]
    base.layout = None
    others.append(ours(base, recipe, lessons, lora))
    norm = expected[2].update(1e-3)
    for other in others:
        assert_same(other, expected)
        assert other[2].update(1e-3) == pytest.approx(norm, rel=1e-3)
        steps = [flat(each[2].adapter()) - flat(lora) for each in (other, expected)]
        assert (steps[0] - steps[1]).norm() < 0.02 * steps[1].norm()


@pytest.mark.parametrize("network", ["torch", "mlx", "peft"])
@pytest.mark.parametrize(("room", "sparing"), [(Room(1, 1), True), (Room(5000, 70), False)])
def test_how_rows_are_packed_changes_nothing(family_model, network, room, sparing):
    base = Base(str(family_model("qwen3")))
    lessons, lora = [base.lesson(each) for each in EXAMPLES], moved(base)
    recipe = Recipe("dpo", "mlx" if network == "mlx" else "torch")
    expected = ours(base, Recipe("dpo"), lessons, lora)
    base.layout = None if network == "peft" else base.layout
    assert_same(ours(base, recipe, lessons, lora, room, sparing), expected)


@pytest.mark.parametrize("network", ["torch", "mlx", "peft"])
@pytest.mark.parametrize(("precision", "likeness"), [("bf16", 0.99), ("4bit", 0.8)])
def test_fewer_bits_point_the_same_way(family_model, network, precision, likeness):
    base = Base(str(family_model("qwen2")))
    lessons, lora = [base.lesson(each) for each in EXAMPLES], moved(base)
    loss, gradient, _ = ours(base, Recipe("sft"), lessons, lora)
    base.layout = None if network == "peft" else base.layout
    recipe = Recipe("sft", "mlx" if network == "mlx" else "torch", precision)
    rough_loss, rough, _ = ours(base, recipe, lessons, lora)
    assert 0 < abs(rough_loss - loss) < 0.05 * loss
    assert torch.cosine_similarity(flat(rough), flat(gradient), 0) > likeness


@pytest.mark.skipif(not torch.cuda.is_available(), reason="It needs an NVIDIA card.")
@pytest.mark.parametrize("network", ["torch", "peft"])
@pytest.mark.parametrize(
    ("precision", "likeness"), [("fp32", 0.9999), ("bf16", 0.95), ("4bit", 0.6)]
)
def test_a_card_agrees_with_the_processor(family_model, network, precision, likeness):
    base, recipe = Base(str(family_model("qwen3"))), Recipe("dpo", imitation=1.0)
    lessons, lora = [base.lesson(each) for each in EXAMPLES], moved(base)
    _, gradient, _ = ours(base, recipe, lessons, lora)
    base.layout = None if network == "peft" else base.layout
    card = Setting(torch.device("cuda"))
    _, found, on_card = ours(
        base, replace(recipe, precision=precision), lessons, lora, Room(5000, 70), setting=card
    )
    assert torch.cosine_similarity(flat(found), flat(gradient), 0) > likeness
    assert on_card.update(1e-3) == pytest.approx(flat(found).norm().item(), rel=1e-3)
