"""Training time and peak memory, beside TRL's on the same rows.

    python -m tests.benchmarks.training_speed [sft|dpo|kto]... [--model NAME] [--rows N]

Each trainer has a process of its own. Time runs from the rows as text and the weights on disk to
the last step, so it leaves out imports, which would count against TRL. Memory is the process's
peak, or on a card torch's. `--model qwen3-1.7b` makes random weights of that shape.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from faker import Faker

EPOCHS, RANK, RATE = 2, 8, 1e-4
PROMPT_WORDS, ANSWER_WORDS = 200, (25, 55)
PEERS = {
    "whole batches": {},
    "a row at a time": {"split": True},
    "least memory": {"split": True, "activation_checkpointing": True},
}
QWEN3_1_7B = {
    "vocab_size": 151_936,
    "hidden_size": 2048,
    "intermediate_size": 6144,
    "num_hidden_layers": 28,
    "num_attention_heads": 16,
    "num_key_value_heads": 8,
    "head_dim": 128,
    "tie_word_embeddings": True,
}


def make_rows(method, count):
    """Random words, so that no two prompts share more than the model's own system message."""
    fake = Faker()
    fake.seed_instance(0)

    def turn(role, words):
        return [{"role": role, "content": fake.sentence(words, variable_nb_words=False)}]

    for number in range(count):
        good, bad = (turn("assistant", fake.random_int(*ANSWER_WORDS)) for _ in range(2))
        own = {
            "sft": {"completion": good},
            "dpo": {"chosen": good, "rejected": bad},
            "kto": {"completion": good, "label": number % 2 == 0},
        }
        yield {"prompt": turn("user", PROMPT_WORDS)} | own[method]


def write_random_model(folder):
    import torch
    import transformers
    from tokenizers import pre_tokenizers, trainers

    from tests.models.tiny import write_tokenizer

    tokenizer = write_tokenizer(folder)
    alphabet, special = pre_tokenizers.ByteLevel.alphabet(), ["<|start|>", "<|end|>"]
    trainer = trainers.BpeTrainer(
        initial_alphabet=alphabet, special_tokens=special, show_progress=False
    )
    tokenizer.train_from_iterator(map(json.dumps, make_rows("dpo", 100)), trainer)
    template = (
        "{% for m in messages %}<|start|>{{ m.role }}\n{{ m.content }}<|end|>{% endfor %}"
        "{% if add_generation_prompt %}<|start|>assistant\n{% endif %}"
    )
    transformers.PreTrainedTokenizerFast(
        tokenizer_object=tokenizer, eos_token="<|end|>", chat_template=template
    ).save_pretrained(folder)
    config = transformers.Qwen3Config(**QWEN3_1_7B, eos_token_id=tokenizer.token_to_id("<|end|>"))
    with torch.device("cuda" if torch.cuda.is_available() else "cpu"):
        model = transformers.AutoModelForCausalLM.from_config(config, dtype="bfloat16")
    model.save_pretrained(folder)


def run_sayso(method, model, data, out, batch, precision=None):
    from sayso.learning.reading import read_examples
    from sayso.learning.tuning.base import Base
    from sayso.learning.tuning.recipe import Recipe
    from sayso.learning.tuning.running import Setting, train_adapter

    yield
    base = Base(model)
    recipe = Recipe(method, "torch", precision, EPOCHS, RANK, batch, RATE).named(method)
    lessons, ticks = base.lessons(read_examples(data)[0], data), []
    setting = Setting(report=lambda tick: ticks.append((tick.step, time.perf_counter())))
    yield train_adapter(base, lessons, recipe, out, setting)["final_loss"], dict(ticks)


def run_trl(method, model, data, out, batch, split=False, **settings):
    import torch
    import transformers

    from tests.learning.peers import trl_trainer

    class Clock(transformers.TrainerCallback):
        def on_step_end(self, args, state, control, **_):
            ticks[state.global_step] = time.perf_counter()

    yield
    ticks, on_card = {}, torch.cuda.is_available()
    at_once = batch if not split else 2 if method == "kto" else 1  # Its KTO refuses 1.
    if method != "sft":
        settings["precompute_ref_log_probs"] = True
    if on_card:
        settings |= {"device": "cuda", "dtype": "bfloat16"}
    trainer = trl_trainer(
        method,
        model,
        [json.loads(line) for line in data.read_text().splitlines()],
        out,
        RANK,
        num_train_epochs=EPOCHS,
        learning_rate=RATE,
        per_device_train_batch_size=at_once,
        gradient_accumulation_steps=batch // at_once,
        logging_strategy="epoch",
        **settings,
    )
    trainer.add_callback(Clock())
    trainer.train()
    yield trainer.state.log_history[-2]["loss"], ticks


def measure_here(order):
    import torch

    run = run_trl if order.pop("peer") else run_sayso
    if torch.cuda.is_available():
        torch.ones(1, device="cuda")
    with tempfile.TemporaryDirectory() as out:
        stages = run(**order | {"data": Path(order["data"]), "out": Path(out)})
        next(stages)
        start = time.perf_counter()
        loss, ticks = next(stages)
        seconds = time.perf_counter() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
    peak = torch.cuda.max_memory_allocated() if torch.cuda.is_available() else peak
    last_epoch = ticks[max(ticks)] - ticks[max(ticks) // EPOCHS]
    print(json.dumps({"seconds": seconds, "last_epoch": last_epoch, "peak": peak, "loss": loss}))


def measure(name, beside=None, **order):
    command = [sys.executable, "-m", __spec__.name, "--order", json.dumps(order, default=str)]
    quiet = os.environ | {"CI": "true", "HF_HUB_OFFLINE": "1"}
    done = subprocess.run(command, capture_output=True, text=True, env=quiet)
    if done.returncode:
        print(f"{order['method']}, {name}: failed\n{done.stderr[-1500:]}", flush=True)
        return None
    found = json.loads(done.stdout.splitlines()[-1])
    line = (
        f"{order['method']}, {name}: {found['seconds']:.1f} s ({found['last_epoch']:.2f} in the "
        f"last epoch), {found['peak'] / 1e9:.2f} GB, loss {found['loss']:.3f}"
    )
    if beside:
        whole, epoch, memory = (found[k] / beside[k] for k in ("seconds", "last_epoch", "peak"))
        line += f". Sayso: {whole:.2f} ({epoch:.2f}) times as fast, in {1 / memory:.0%} of it"
    print(line, flush=True)
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("methods", nargs="*", default=["dpo", "sft", "kto"])
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--rows", type=int, default=12)
    parser.add_argument("--batch", type=int, default=4)
    parser.add_argument("--peers", nargs="*", choices=PEERS, default=list(PEERS))
    parser.add_argument("--4bit", action="store_true", help="also run Sayso's 4-bit base")
    parser.add_argument("--order", type=json.loads, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.order:
        return measure_here(options.order)

    from sayso.models.downloads import fetch, require_folder

    with tempfile.TemporaryDirectory() as scratch:
        model, data = options.model, Path(scratch, "rows.jsonl")
        if model == "qwen3-1.7b":
            write_random_model(model := Path(scratch, "model"))
        fetch([str(model)], lambda *_: None)
        for method in options.methods:
            data.write_text("\n".join(map(json.dumps, make_rows(method, options.rows))))
            folder = require_folder(str(model))
            order = {"method": method, "model": folder, "data": data, "batch": options.batch}
            ours = measure("Sayso", peer=False, **order)
            if vars(options)["4bit"]:
                measure("Sayso in 4 bits", peer=False, precision="4bit", **order)
            for name in options.peers:
                measure(f"TRL, {name}", ours, peer=True, **order, **PEERS[name])
    return None


if __name__ == "__main__":
    main()
