"""Models with random weights, small enough to make in a test, and a tokenizer with real merges."""

import json

import torch
import transformers
from safetensors.torch import save_file
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, trainers

from sayso.events import Message
from sayso.models.engine import Prompt

TEXT = (
    'The lease ends in May, and the rent is due on Monday. {"name": "Paris", "age": 31} '
    "Dear Ann, please answer yes or no. New York and New Delhi are cities. user assistant system"
)
TEMPLATE = (
    "{% if tools %}<|start|>system\n{{ tools | tojson }}<|end|>{% endif %}"
    "{% for m in messages %}<|start|>{{ m.role }}\n{{ m.content }}<|end|>{% endfor %}"
    "{% if add_generation_prompt %}<|start|>assistant\n"
    "{% if enable_thinking is false %}<think></think>{% endif %}{% endif %}"
)
# Sizes that divide by nothing in particular show up mistakes in padding.
FAMILIES = {
    "llama": {
        "hidden_size": 72,
        "intermediate_size": 150,
        "num_attention_heads": 6,
        "num_key_value_heads": 2,
        "tie_word_embeddings": True,
        "rope_parameters": {
            "rope_type": "llama3",
            "rope_theta": 5000.0,
            "factor": 4.0,
            "low_freq_factor": 1.0,
            "high_freq_factor": 4.0,
            "original_max_position_embeddings": 64,
        },
    },
    "qwen2": {"hidden_size": 64, "num_attention_heads": 2, "num_key_value_heads": 2},
    "qwen3": {"num_attention_heads": 4, "num_key_value_heads": 2, "head_dim": 128},
    "gemma3_text": {"num_key_value_heads": 1, "head_dim": 16, "sliding_window": 8},
}
CONTEXT = 400


def ask(text, prefill="", tools=()):
    return Prompt((Message(role="user", content=text),), prefill, tools)


def drain(pieces):
    """A stream's whole text, and what it returned."""
    text = ""
    while True:
        try:
            text += next(pieces)
        except StopIteration as end:
            return text, end.value


def write_tokenizer(folder, template=TEMPLATE):
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = decoders.ByteLevel()
    alphabet = pre_tokenizers.ByteLevel.alphabet()
    trainer = trainers.BpeTrainer(vocab_size=400, initial_alphabet=alphabet, show_progress=False)
    tokenizer.train_from_iterator([TEXT], trainer)
    tokenizer.add_special_tokens(["<|start|>", "<|end|>"])
    tokenizer.add_tokens(["<think>", "</think>"])
    folder.mkdir(parents=True, exist_ok=True)
    tokenizer.save(str(folder / "tokenizer.json"))
    settings = {"eos_token": "<|end|>", "chat_template": template}
    (folder / "tokenizer_config.json").write_text(json.dumps(settings))
    return tokenizer


def write_model(folder, family="qwen3", **saving):
    tokenizer = write_tokenizer(folder)
    usual = {
        "vocab_size": tokenizer.get_vocab_size() + 7,
        "hidden_size": 128,
        "intermediate_size": 192,
        "num_hidden_layers": 2,
        "max_position_embeddings": CONTEXT,
        "initializer_range": 0.1,
        "bos_token_id": None,
        "eos_token_id": tokenizer.token_to_id("<|end|>"),
    }
    torch.manual_seed(0)
    config = transformers.AutoConfig.for_model(family, **usual | FAMILIES[family])
    model = transformers.AutoModelForCausalLM.from_config(config)
    for parameter in model.parameters():
        if parameter.ndim == 1:  # Norms and biases start at values that would hide a mistake.
            parameter.data += 0.3 * torch.randn_like(parameter)
    model.save_pretrained(folder, **saving)
    return folder


def reference(folder):
    return transformers.AutoModelForCausalLM.from_pretrained(folder).eval().requires_grad_(False)


def write_adapter(
    folder, model, projections=("q_proj", "v_proj", "o_proj", "up_proj", "down_proj")
):
    torch.manual_seed(1)
    tensors = {}
    for name, layer in reference(model).named_modules():
        if name.endswith(projections):
            at = f"base_model.model.{name}"
            tensors[f"{at}.lora_A.weight"] = 0.1 * torch.randn(4, layer.in_features)
            tensors[f"{at}.lora_B.weight"] = 0.1 * torch.randn(layer.out_features, 4)
    folder.mkdir(exist_ok=True)
    save_file(tensors, folder / "adapter_model.safetensors")
    config = {"peft_type": "LORA", "r": 4, "lora_alpha": 8, "target_modules": projections}
    (folder / "adapter_config.json").write_text(json.dumps(config))
    return folder


def edit_json(path, **changes):
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))
