"""Each conversion is judged on logits, since both loaders pass over tensors that they lack."""

import gguf
import mlx.core as mx
import numpy as np
import peft
import pytest
import torch
from mlx.utils import tree_flatten
from mlx_lm.tuner.utils import linear_to_lora_layers, load_adapters
from mlx_lm.utils import load_model

from sayso.errors import InputError
from sayso.learning.adapters import files
from sayso.models.files import Checkpoint
from tests.models.tiny import edit_json, reference, write_adapter

TOKENS = [[5, 300, 41, 7, 299, 12, 88]]


@pytest.fixture(params=["llama", "qwen3"])
def model(request, family_model):
    return Checkpoint.read(family_model(request.param))


def in_peft(model, adapter=None):
    network = reference(model.folder)
    network = peft.PeftModel.from_pretrained(network, adapter) if adapter else network
    return network(torch.tensor(TOKENS)).logits.detach()


def mlx_model(model):
    rope = model.config["rope_parameters"]
    scaling = None if rope["rope_type"] == "default" else rope
    own = {"rope_theta": rope["rope_theta"], "rope_scaling": scaling}
    return load_model(model.folder, model_config=own)[0]


def logits_of(mlx_network):
    return torch.tensor(np.array(mlx_network(mx.array(TOKENS))))


def assert_matches(logits, source, model):
    torch.testing.assert_close(logits, source, atol=1e-3, rtol=0)
    assert (logits - in_peft(model)).abs().max() > 0.1


def test_peft_to_mlx_and_back(model, tmp_path):
    projections = ("q_proj", "k_proj", "down_proj")
    source = in_peft(model, write_adapter(tmp_path / "a", model.folder, projections))
    files.write_mlx(files.read_adapter(tmp_path / "a", model), "tiny", tmp_path / "b")
    assert_matches(logits_of(load_adapters(mlx_model(model), tmp_path / "b")), source, model)
    files.write_peft(files.read_adapter(tmp_path / "b", model), "tiny", tmp_path / "c")
    assert_matches(in_peft(model, tmp_path / "c"), source, model)


def test_mlx_lms_own_adapter_on_the_last_layer_to_peft_and_back(model, tmp_path):
    network, settings = mlx_model(model).freeze(), {"rank": 3, "scale": 20.0, "dropout": 0.0}
    linear_to_lora_layers(network, 1, settings)
    mx.random.seed(0)
    trained = {
        name: 0.02 * mx.random.normal(each.shape)
        for name, each in tree_flatten(network.trainable_parameters())
    }
    source = logits_of(network.load_weights(list(trained.items()), strict=False))
    mx.save_safetensors(str(tmp_path / "adapters.safetensors"), trained)
    (config := tmp_path / "adapter_config.json").write_text("{}")
    edit_json(config, num_layers=1, lora_parameters=settings, model="mlx-community/tiny-4bit")
    lora = files.read_adapter(tmp_path, model)
    files.write_peft(lora, "tiny", tmp_path / "b")
    assert_matches(in_peft(model, tmp_path / "b"), source, model)
    files.write_mlx(lora, "tiny", tmp_path / "c")
    assert_matches(logits_of(load_adapters(mlx_model(model), tmp_path / "c")), source, model)


def test_gguf_changes_llama_cpps_weights_as_the_source_does_transformers(model, tmp_path):
    """tests/benchmarks/training_gguf.py does the same in llama.cpp itself."""
    projections = ("q_proj", "k_proj", "v_proj", "gate_proj")
    source = in_peft(model, write_adapter(tmp_path / "a", model.folder, projections))
    files.write_gguf(files.read_adapter(tmp_path / "a", model), model, tmp_path / "a.gguf")
    reader, network = gguf.GGUFReader(tmp_path / "a.gguf"), reference(model.folder)
    fields = {name: field.contents() for name, field in reader.fields.items()}
    family = model.config["model_type"]
    assert (fields["general.architecture"], fields["adapter.type"]) == (family, "lora")
    tensors = {each.name: torch.tensor(each.data) for each in reader.tensors}
    for number, layer in enumerate(network.model.layers):
        attention = layer.self_attn
        parts = {"attn_q": attention.q_proj, "attn_k": attention.k_proj, "attn_v": attention.v_proj}
        for name, linear in (parts | {"ffn_gate": layer.mlp.gate_proj}).items():
            down, up = (tensors.pop(f"blk.{number}.{name}.weight.lora_{half}") for half in "ab")
            change = up @ down * fields["adapter.lora.alpha"] / len(down)
            if family == "llama" and name in ("attn_q", "attn_k"):
                heads = change.split(attention.head_dim)
                change = torch.cat([half for head in heads for half in (head[::2], head[1::2])])
            linear.weight += change
    assert not tensors
    assert_matches(network(torch.tensor(TOKENS)).logits, source, model)


def test_a_mix_is_the_weighted_sum_of_its_parts(model, tmp_path):
    shapes = {"a": ("q_proj", "up_proj"), "b": ("up_proj", "o_proj")}
    folders = [write_adapter(tmp_path / name, model.folder, own) for name, own in shapes.items()]
    parts = [(files.read_adapter(f, model), w) for f, w in zip(folders, (0.7, -0.4), strict=True)]
    files.write_peft(files.mixed(parts), "tiny", tmp_path / "mix")
    network = reference(model.folder)
    for lora, weight in parts:
        for name, update in lora.items():
            network.get_submodule(name).weight += weight * update.up @ update.down
    assert_matches(in_peft(model, tmp_path / "mix"), network(torch.tensor(TOKENS)).logits, model)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda f: (f / "adapters.safetensors").write_bytes(b"x"), "damaged"),
        (lambda f: (f / "adapter_config.json").unlink(), "missing"),
        (lambda f: edit_json(f / "adapter_config.json", fine_tune_type="dora"), "plain LoRA"),
        (lambda f: edit_json(f / "adapter_config.json", lora_parameters={}), "no scale"),
        (lambda _: None, "does not fit"),
    ],
)
def test_an_adapter_that_cannot_be_used_is_explained(family_model, tmp_path, spoil, message):
    made_for, other = (Checkpoint.read(family_model(each)) for each in ("llama", "qwen3"))
    lora = files.read_adapter(write_adapter(tmp_path / "a", made_for.folder), made_for)
    files.write_mlx(lora, "tiny", tmp_path / "b")
    spoil(tmp_path / "b")
    with pytest.raises(InputError, match=message):
        files.read_adapter(tmp_path / "b", other)
