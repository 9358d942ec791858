"""A model that cannot be used gets a message that names the cause."""

import hashlib
import os
import subprocess
import sys

import pytest
import torch
from safetensors.torch import load_file, save_file

from sayso.errors import InputError, SaysoError
from sayso.models import loading
from sayso.models.backends import int8
from sayso.models.catalogue import FALLBACK
from sayso.models.downloads import fetch
from sayso.models.engine import Sampling
from sayso.models.loading import load_engine
from sayso.models.machine import Machine
from tests.models.tiny import ask, drain, edit_json, write_adapter, write_model

needs_int8 = pytest.mark.skipif(not int8.is_supported(), reason="This processor lacks AVX2.")


def cut_short(path):
    path.write_bytes(path.read_bytes()[:-100])


def edit_tensors(path, change):
    tensors = {name: tensor.clone() for name, tensor in load_file(path).items()}
    change(tensors)
    save_file(tensors, path)


def configured(**changes):
    return lambda folder: edit_json(folder / "config.json", **changes)


def weights(change):
    return lambda folder: edit_tensors(folder / "model.safetensors", change)


FAULTS = {
    "model.safetensors is damaged": lambda f: cut_short(f / "model.safetensors"),
    "model.safetensors is missing": lambda f: (f / "model.safetensors").unlink(),
    "pickle": lambda f: (f / "model.safetensors").rename(f / "pytorch_model.bin"),
    "GGUF": lambda f: (f / "model.safetensors").rename(f / "model.gguf"),
    "config.json is damaged": lambda f: cut_short(f / "config.json"),
    "tokenizer.json is damaged": lambda f: cut_short(f / "tokenizer.json"),
    "kind of tokenizer": lambda f: edit_json(f / "tokenizer.json", decoder=None),
    "no chat template": lambda f: edit_json(f / "tokenizer_config.json", chat_template=None),
    r"architecture \(novel\) is not supported": configured(model_type="novel"),
    r"architecture \(bert\)": configured(model_type="bert", architectures=["BertModel"]),
    "needs its own code": configured(model_type="novel", auto_map={"AutoModel": "code.Model"}),
    "already quantised": configured(quantization_config={"bits": 4}),
    "does not give the model's sizes": configured(hidden_size="wide"),
    "does not have the size": configured(intermediate_size=64),
    "larger vocabulary": configured(vocab_size=100),
    "lack model.norm.weight": weights(lambda t: t.pop("model.norm.weight")),
    "not numbers": weights(lambda t: t["model.norm.weight"].fill_(torch.nan)),
}


@pytest.mark.parametrize("cause", FAULTS)
def test_a_faulty_folder_names_its_fault(own_copy, tmp_path, cause):
    FAULTS[cause](own_copy)
    with pytest.raises(InputError, match=cause):
        load_engine(str(own_copy), tmp_path / "prepared")


ADAPTER_FAULTS = {
    "adapter_config.json is missing": lambda f: (f / "adapter_config.json").unlink(),
    "is damaged": lambda f: cut_short(f / "adapter_model.safetensors"),
    "pickle": lambda f: (f / "adapter_model.safetensors").rename(f / "adapter_model.bin"),
    "not a plain LoRA": lambda f: edit_json(f / "adapter_config.json", use_dora=True),
    "safetensors is damaged": lambda f: edit_tensors(f / "adapter_model.safetensors", dict.popitem),
    "no attention or MLP": lambda f: edit_tensors(
        f / "adapter_model.safetensors", lambda t: t.update(head=torch.ones(2, 2))
    ),
}


@pytest.mark.parametrize("cause", ADAPTER_FAULTS)
def test_a_faulty_adapter_names_its_fault_and_the_last_one_stays(load, tiny, tmp_path, cause):
    engine = load(tiny("qwen3"), "fp32")
    engine.use_adapter(good := write_adapter(tmp_path / "good", tiny("qwen3")))
    ADAPTER_FAULTS[cause](bad := write_adapter(tmp_path / "bad", tiny("qwen3")))
    with pytest.raises(SaysoError, match=cause):
        engine.use_adapter(bad)
    assert engine.adapter == good


def test_an_adapter_for_a_sibling_of_the_same_shape_is_refused(load, tmp_path):
    folder = write_model(tmp_path / "models--maker--instruct" / "snapshots" / "abc")
    adapter = write_adapter(tmp_path / "adapter", folder)
    edit_json(adapter / "adapter_config.json", base_model_name_or_path="maker/base")
    with pytest.raises(SaysoError, match="made for maker/base"):
        load(folder, "fp32").use_adapter(adapter)


def test_an_adapter_that_is_retrained_in_place_is_read_again(load, tiny, tmp_path):
    engine = load(tiny("qwen3"), "fp32")
    engine.use_adapter(write_adapter(tmp_path / "adapter", tiny("qwen3")))
    before = engine.score(ask("Hello"), ["yes"])
    engine.use_adapter(write_adapter(tmp_path / "adapter", tiny("qwen3"), ("k_proj", "gate_proj")))
    assert engine.score(ask("Hello"), ["yes"]) != pytest.approx(before, abs=0.01)


def test_a_model_too_large_for_memory_is_refused_with_both_sizes(tiny, tmp_path, monkeypatch):
    monkeypatch.setattr(loading, "this_machine", lambda: Machine(memory=5 * 10**8, cores=2))
    with pytest.raises(SaysoError, match=r"needs about 1\.0 GB of memory, and 500 MB is free"):
        load_engine(str(tiny("qwen3")), tmp_path, "fp32")


def test_an_unknown_engine_lists_the_known_ones(tiny, tmp_path, monkeypatch):
    monkeypatch.setenv("SAYSO_ENGINE", "turbo")
    with pytest.raises(InputError, match="int8, fp32"):
        load_engine(str(tiny("qwen3")), tmp_path)


def test_a_processor_without_the_instructions_gets_plain_floats(tiny, tmp_path, monkeypatch):
    monkeypatch.setattr(int8, "is_supported", lambda: False)
    monkeypatch.setattr(loading, "_fits_the_card", lambda _: False)
    monkeypatch.setattr(loading, "this_machine", lambda: Machine(memory=8 * 10**9, cores=2))
    assert type(load_engine(str(tiny("qwen3")), tmp_path).backend).__name__ == "PlainBackend"


def test_shards_load_as_one_file_does(load, tiny, tmp_path):
    sharded = write_model(tmp_path / "sharded", max_shard_size="500KB")
    assert len(list(sharded.glob("*.safetensors"))) > 1
    one, other = (load(f, "fp32").score(ask("Hi"), ["yes"]) for f in (sharded, tiny("qwen3")))
    assert one == other


@needs_int8
def test_weights_are_prepared_once_and_again_after_damage_or_change(own_copy, tmp_path):
    def score_and_stamp():
        score = load_engine(str(own_copy), tmp_path / "prepared", "int8").score(ask("Hi"), ["yes"])
        (file,) = (tmp_path / "prepared").glob("*/head.codes.npy")
        return score, file, file.stat().st_mtime_ns

    score, file, stamp = score_and_stamp()
    assert score_and_stamp() == (score, file, stamp)
    cut_short(file)
    assert score_and_stamp()[0] == score
    weights(lambda tensors: tensors["model.norm.weight"].mul_(2))(own_copy)
    assert score_and_stamp()[0] != score


@needs_int8
def test_nowhere_to_prepare_weights_is_a_message(tiny, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SaysoError, match="could not be prepared in"):
        load_engine(str(tiny("qwen3")), tmp_path / "file" / "prepared", "int8")


@needs_int8
def test_one_wrong_byte_in_a_download_is_noticed(own_copy, tmp_path):
    file = own_copy / "model.safetensors"
    content = file.read_bytes()
    blob = tmp_path / hashlib.sha256(content).hexdigest()
    blob.write_bytes(content[:-4] + bytes([content[-4] ^ 1]) + content[-3:])
    file.unlink()
    file.symlink_to(blob)
    with pytest.raises(SaysoError, match=r"model\.safetensors is damaged"):
        load_engine(str(own_copy), tmp_path / "prepared", "int8")


@needs_int8
def test_any_number_of_threads_gives_the_same_logits(load, tiny, monkeypatch):
    from sayso.models.backends.int8 import team

    backend, results = load(tiny("qwen3"), "int8").backend, []
    for threads in (1, 2, 5):
        monkeypatch.setattr(team, "size", lambda threads=threads: threads)
        results += [backend.read(range(100), 0, 100).tobytes() for _ in range(5)]
    assert len(set(results)) == 1


@needs_int8
def test_the_kernels_for_plain_avx2_agree_and_import_no_transformers(load, tiny, tmp_path):
    script = (
        "import sys, pathlib; from sayso.models.loading import load_engine\n"
        "engine = load_engine(sys.argv[1], pathlib.Path(sys.argv[2]), 'int8')\n"
        "assert 'transformers' not in sys.modules\n"
        "print(*engine.backend.read(range(40), 0, 1)[0])"
    )
    older = {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": "+avx2,+fma,+f16c"}
    command = [sys.executable, "-c", script, tiny("qwen3"), tmp_path]
    printed = subprocess.run(command, env=os.environ | older, capture_output=True, check=True)
    expected = load(tiny("qwen3"), "fp32").backend.read(range(40), 0, 1)[0]
    assert list(map(float, printed.stdout.split())) == pytest.approx(expected.tolist(), abs=0.3)


@pytest.mark.real_model
def test_the_real_model_answers(tmp_path):
    fetch([FALLBACK], lambda *_: None)
    engine = load_engine(FALLBACK, tmp_path)
    text, _ = drain(engine.stream(ask("What is the capital of France?"), Sampling(12)))
    assert "Paris" in text
    assert round(engine.parameters, -7) == 360_000_000
