"""The exports load in the real TRL trainers and in mlx-lm, and train for a step."""

from types import SimpleNamespace

import datasets
import pytest

from sayso.workers import export as worker
from tests.learning.peers import trl_trainer
from tests.learning.story import teach


@pytest.fixture
def export(store, tmp_path):
    for story in teach(store, 2, "Hi"):
        story.choose("2", reason="In stock")
        story.review("approve")
        story.review("deny", draft="Oi")

    def run(format, name):
        out = str(tmp_path / name)
        worker.run(store, lambda _: None, format, out, raw=True, split=True)
        return tmp_path / "set"

    teach(store, 60, "Hey", kind="up")
    return run


@pytest.mark.parametrize("name", ["set.jsonl", "set.parquet"])
@pytest.mark.parametrize("method", ["sft", "dpo", "kto"])
def test_trl_takes_a_step(export, tiny_model, tmp_path, monkeypatch, method, name):
    monkeypatch.setattr("sayso.workers.export.lot", lambda _: 1)  # The pairs are few.
    monkeypatch.setattr(datasets.config, "HF_UPDATE_DOWNLOAD_COUNTS", False)
    rows = datasets.load_dataset(str(export(method, name)), cache_dir=tmp_path)["train"]
    trainer = trl_trainer(
        method, tiny_model, rows, tmp_path, max_steps=1, per_device_train_batch_size=2
    )
    assert len(trainer.train_dataset) == len(rows) >= 4
    assert trainer.train().training_loss > 0
    assert any(p.any() for name, p in trainer.model.named_parameters() if "lora_B" in name)


def test_mlx_lm_takes_a_step(export, tiny_model, tmp_path, request):
    import mlx.core as mx
    from mlx.optimizers import Adam
    from mlx.utils import tree_flatten
    from mlx_lm import load
    from mlx_lm.tuner import TrainingArgs, linear_to_lora_layers, train
    from mlx_lm.tuner.datasets import CacheDataset, load_dataset

    model, tokenizer = load(str(tiny_model))
    asked = SimpleNamespace(data=export("mlx", "set"), train=True, test=False, mask_prompt=True)
    rows, kept_back, _ = load_dataset(asked, tokenizer)
    assert len(rows) + len(kept_back) == 66
    linear_to_lora_layers(model.freeze(), 2, {"rank": 2, "scale": 2, "dropout": 0})
    args = TrainingArgs(batch_size=1, iters=1, adapter_file=str(tmp_path / "a.safetensors"))
    mx.disable_compile()  # On Linux it runs a C++ compiler for a minute.
    request.addfinalizer(mx.enable_compile)
    train(model, Adam(1e-3), CacheDataset(rows), args=args)
    assert any(m.any() for name, m in tree_flatten(model.parameters()) if "lora_b" in name)
