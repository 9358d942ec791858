import itertools

import peft
import pytest
import torch
import transformers

from sayso.errors import InputError, SaysoError
from sayso.events import Message
from sayso.learning import lora
from sayso.learning.objectives import Tokens, sft
from sayso.learning.recipe import Recipe
from sayso.learning.rows import Example
from sayso.learning.trainer import batches
from sayso.models.engine import Prompt, Sampling
from sayso.models.loading import load_engine

QUESTION = (Message(role="user", content="Say it"),)


@pytest.fixture
def base(tiny_model):
    return lora.Base(str(tiny_model))


@pytest.fixture
def rows(base):
    return [base.tokens(Example(QUESTION, good=text)) for text in ("Yes", "No, not today")]


def load(folder):
    return transformers.AutoModelForCausalLM.from_pretrained(folder)


def test_loss_and_gradients_equal_those_of_a_padded_batch_with_masked_prompts(tiny_model, rows):
    ours, theirs = load(tiny_model), load(tiny_model)
    width = max(map(len, rows))
    tokens = [row.prompt + row.good + [0] * (width - len(row)) for row in rows]
    labels = [[-100] * len(row.prompt) + row.good + [-100] * (width - len(row)) for row in rows]
    expected = theirs(input_ids=torch.tensor(tokens), labels=torch.tensor(labels)).loss
    expected.backward()
    positions = []
    ours.lm_head.register_forward_hook(lambda _, __, logits: positions.append(logits.shape[1]))
    loss = sum(sft(ours, rows))
    loss.backward()
    torch.testing.assert_close(loss, expected)
    for mine, other in zip(ours.parameters(), theirs.parameters(), strict=True):
        torch.testing.assert_close(mine.grad, other.grad)
    assert positions == [len(row.good) for row in rows]


def test_each_epoch_has_every_row_and_keeps_the_partial_batch():
    rows = [Tokens([number], [0], []) for number in range(5)]
    made = list(batches(rows, Recipe(epochs=2, batch_size=2)))
    assert list(map(len, made)) == [2, 2, 1, 2, 2, 1]
    assert sorted(row.prompt[0] for batch in made[3:] for row in batch) == [0, 1, 2, 3, 4]


def test_an_answer_ends_the_turn_once_whatever_its_text(base):
    answer = base.tokens(Example(QUESTION, good="a<|end|>b")).good
    assert answer.index(257) == len(answer) - 1


def test_the_engine_says_what_the_adapter_was_taught(base, tiny_model, tmp_path):
    row, reports = base.tokens(Example(QUESTION, good="Yes")), []
    recipe = Recipe(epochs=40, learning_rate=0.01)
    run = lora.train_adapter(base, [row], sft, recipe, tmp_path / "a", on_step=reports.append)
    assert [each.step for each in reports] == list(range(1, 41))
    assert run.final_loss < run.first_loss / 2
    engine = load_engine(str(tiny_model), tmp_path / "prepared", kind="transformers")
    assert "".join(engine.stream(Prompt(QUESTION), Sampling(8))) != "Yes"
    engine.use_adapter(tmp_path / "a")
    assert "".join(engine.stream(Prompt(QUESTION), Sampling(8))) == "Yes"
    in_peft = peft.PeftModel.from_pretrained(load(tiny_model), tmp_path / "a")
    assert sum(sft(in_peft, [row])).item() == pytest.approx(run.final_loss, abs=0.05)


def test_it_learns_as_much_when_memory_is_short(base, rows, tmp_path, monkeypatch):
    recipe = Recipe(epochs=4, learning_rate=0.01)
    usual = lora.train_adapter(base, rows, sft, recipe, tmp_path / "a")
    monkeypatch.setattr(lora, "_free_memory", lambda _: 0)
    sparing = lora.train_adapter(base, rows, sft, recipe, tmp_path / "b")
    assert sparing.final_loss == pytest.approx(usual.final_loss, abs=0.2)
    assert sparing.final_loss < sparing.first_loss - 0.5


def not_a_number(model, batch):
    return (share * float("nan") for share in sft(model, batch))


def out_of_memory(model, batch):
    raise torch.OutOfMemoryError("CUDA out of memory")


@pytest.mark.parametrize(
    ("objective", "message"), [(not_a_number, "learning rate below"), (out_of_memory, "memory")]
)
def test_a_failed_run_is_explained_and_leaves_nothing(base, rows, tmp_path, objective, message):
    with pytest.raises(SaysoError, match=message):
        lora.train_adapter(base, rows, objective, Recipe(), tmp_path / "a")
    assert not (tmp_path / "a").exists()


def test_a_loss_that_keeps_growing_leaves_no_adapter(base, rows, tmp_path):
    def worsening(model, batch):
        return (share * next(factors) for share in sft(model, batch))

    factors = itertools.count(1)
    with pytest.raises(SaysoError, match="loss grew"):
        lora.train_adapter(base, rows, worsening, Recipe(), tmp_path / "a")
    assert not (tmp_path / "a").exists()


@pytest.mark.parametrize(
    "bad",
    [{"epochs": 0}, {"batch_size": -1}, {"rank": 0}, {"rank": 10**6}]
    + [{"learning_rate": rate} for rate in (0, 1e300, float("nan"))],
)
def test_a_senseless_recipe_is_refused(bad):
    with pytest.raises(InputError, match="must be"):
        Recipe(**bad)
