import functools
import shutil

import pytest
import torch
from huggingface_hub import HfApi, constants, hf_hub_url

from sayso.models import loading
from sayso.models.backends import int8
from sayso.models.backends.cuda import GraphedBackend
from sayso.models.backends.layout import Layout, Weights
from sayso.models.chat import Chat
from sayso.models.files import Checkpoint
from sayso.models.local import LocalEngine
from tests.models.hub import Hub
from tests.models.tiny import write_model


@pytest.fixture(scope="session")
def tiny(tmp_path_factory):
    """The folder of a tiny model, by family. Tests must not change it."""
    return functools.cache(lambda family: write_model(tmp_path_factory.mktemp(family), family))


@pytest.fixture
def own_copy(tiny, tmp_path):
    return shutil.copytree(tiny("qwen3"), tmp_path / "model")


@pytest.fixture(scope="session")
def load(tmp_path_factory):
    """Loads a folder on one kind of backend, or skips the test if this computer has none."""
    cache = tmp_path_factory.mktemp("prepared")

    def load(folder, kind):
        if kind == "graphs":  # The CUDA backend's padding and fixed inputs, run on the CPU.
            checkpoint = Checkpoint.read(folder)
            layout = Layout.of(checkpoint.config)
            weights = Weights(checkpoint, layout)
            backend = GraphedBackend(weights, layout, "cpu", torch.float32, capture=lambda run: run)
            return LocalEngine(str(folder), checkpoint, Chat(folder), backend, 2**24)
        if kind == "mlx":
            pytest.importorskip("mlx_lm")
        if kind == "cuda" and not torch.cuda.is_available():
            pytest.skip("There is no NVIDIA card.")
        if kind == "int8" and not int8.is_supported():
            pytest.skip("This processor lacks AVX2.")
        return loading.load_engine(str(folder), cache, kind)

    return load


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """A hub on loopback and an empty cache, for this process and for the workers that it starts."""
    hub = Hub()
    for name in ("HF_HUB_CACHE", "HF_ASSETS_CACHE"):
        monkeypatch.setenv(name, str(tmp_path / name))
        monkeypatch.setattr(constants, name, str(tmp_path / name))
    monkeypatch.setenv("HF_ENDPOINT", hub.url)
    template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, hub.url)
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
    monkeypatch.setattr(constants, "ENDPOINT", hub.url)
    assert HfApi().endpoint == hub.url
    assert hf_hub_url("a/b", "c").startswith(hub.url)
    monkeypatch.delenv("HF_HUB_OFFLINE", raising=False)
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    yield hub
    hub.close()
