import functools

import pytest

from tests.learning.story import Story

TEMPLATE = (
    "{% for m in messages %}<|start|>{{ m.role }}\n{{ m.content }}<|end|>{% endfor %}"
    "{% if add_generation_prompt %}<|start|>assistant\n{% endif %}"
)


@pytest.fixture
def story(store):
    return Story(store)


@pytest.fixture(scope="session")
def tiny_model(tmp_path_factory):
    """A Llama with random weights, and a token for each byte."""
    import torch
    import transformers
    from tokenizers import Tokenizer, decoders, models, pre_tokenizers

    folder = tmp_path_factory.mktemp("tiny-model")
    alphabet = sorted(pre_tokenizers.ByteLevel.alphabet())
    tokenizer = Tokenizer(models.BPE({each: n for n, each in enumerate(alphabet)}, []))
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = decoders.ByteLevel()
    tokenizer.add_special_tokens(["<|start|>", "<|end|>"])
    transformers.PreTrainedTokenizerFast(
        tokenizer_object=tokenizer, eos_token="<|end|>", chat_template=TEMPLATE
    ).save_pretrained(folder)
    torch.manual_seed(0)
    config = transformers.LlamaConfig(
        vocab_size=258,
        hidden_size=64,
        intermediate_size=128,
        num_hidden_layers=2,
        num_attention_heads=2,
        max_position_embeddings=512,
        initializer_range=0.1,
        bos_token_id=256,
        eos_token_id=257,
    )
    transformers.LlamaForCausalLM(config).save_pretrained(folder)
    return folder


@pytest.fixture(scope="session")
def family_model(tmp_path_factory):
    """Gives a model of one of the layouts, with random weights and a tokenizer with real merges."""
    from tests.models.tiny import write_model

    return functools.cache(lambda family: write_model(tmp_path_factory.mktemp(family), family))


@pytest.fixture(autouse=True)
def no_usage_reports(monkeypatch):
    """TRL reports its use unless one of these is set."""
    monkeypatch.setenv("CI", "true")
    monkeypatch.setenv("HF_HUB_DISABLE_TELEMETRY", "1")
