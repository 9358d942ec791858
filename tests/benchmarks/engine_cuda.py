"""Generation on an NVIDIA card, beside transformers' `generate` in bf16.

    python -m tests.benchmarks.engine_cuda [MODEL]...

With no model it makes two, with random weights and the catalogue's shapes, and needs no network.
Guessing ahead is switched off, so that the figure does not depend on the text.
"""

import json
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import torch
import transformers
from tokenizers import Tokenizer, decoders, models, pre_tokenizers

from sayso.models import decoding
from sayso.models.chat import Chat
from sayso.models.downloads import fetch, require_folder
from sayso.models.engine import Sampling
from sayso.models.loading import load_engine
from tests.models.tiny import TEMPLATE, ask, drain

ROUNDS, GENERATED = 3, 128
PROMPT = ask("Write a long story about a lighthouse keeper.")
SIZES = (
    "vocab_size",
    "hidden_size",
    "intermediate_size",
    "num_hidden_layers",
    "num_attention_heads",
    "num_key_value_heads",
    "head_dim",
)
SHAPES = {
    "SmolLM2 360M": ("llama", 49_152, 960, 2560, 32, 15, 5, 64),
    "Qwen3 1.7B": ("qwen3", 151_936, 2048, 6144, 28, 16, 8, 128),
}


def write_random(folder, family, *sizes):
    sizes = dict(zip(SIZES, sizes, strict=True))
    config = transformers.AutoConfig.for_model(
        family, **sizes, tie_word_embeddings=True, max_position_embeddings=8192
    )
    config.bos_token_id, config.eos_token_id = None, config.vocab_size - 1
    torch.manual_seed(0)
    with torch.device("cuda"):
        model = transformers.AutoModelForCausalLM.from_config(config, dtype=torch.bfloat16)
    model.save_pretrained(folder)
    pieces = sorted(pre_tokenizers.ByteLevel.alphabet())
    pieces += [f"w{n}" for n in range(config.vocab_size - len(pieces) - 2)]
    tokenizer = Tokenizer(models.BPE({piece: n for n, piece in enumerate(pieces)}, []))
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = decoders.ByteLevel()
    tokenizer.add_special_tokens(["<|start|>", "<|end|>"])
    tokenizer.save(str(folder / "tokenizer.json"))
    settings = {"eos_token": "<|end|>", "chat_template": TEMPLATE}
    (folder / "tokenizer_config.json").write_text(json.dumps(settings))
    return folder


def rate(write):
    start = time.perf_counter()
    write()
    torch.cuda.synchronize()
    return GENERATED / (time.perf_counter() - start)


@torch.no_grad()
def errors(backend, model):
    """How far each one's logits are from fp32's, in passes that cross a graph's span of slots."""
    tokens = torch.randint(model.config.vocab_size, (1, 540)).cuda()
    theirs = model(tokens).logits[0, 500:].float().cpu()
    exact = model.float()(tokens).logits[0, 500:].cpu()
    tokens = tokens[0].tolist()
    backend.read(tokens[:500], 0, 0)
    passes = [(at, 1) for at in range(500, 520)] + [(at, 5) for at in range(520, 540, 5)]
    ours = torch.cat([torch.tensor(backend.read(tokens[at : at + n], at, n)) for at, n in passes])
    return [float((each - exact).std() / exact.std()) for each in (ours, theirs)]


def compare(name, folder):
    engine = load_engine(str(folder), Path(tempfile.gettempdir()), "cuda")
    model = transformers.AutoModelForCausalLM.from_pretrained(folder, dtype=torch.bfloat16).cuda()
    tokens = torch.tensor([Chat(folder).encode(PROMPT)]).cuda()

    def ours():
        if drain(engine.stream(PROMPT, Sampling(GENERATED)))[1]:
            sys.exit("The model stopped early, so the two counts differ.")

    def theirs():
        model.generate(tokens, do_sample=False, min_new_tokens=GENERATED, max_new_tokens=GENERATED)

    rounds = [(rate(ours), rate(theirs)) for _ in range(ROUNDS + 1)][1:]
    sayso, peer = map(median, zip(*rounds, strict=True))
    print(f"{name}: Sayso {sayso:.0f}, generate {peer:.0f} tokens/s ({sayso / peer:.1f} times)")
    sayso, peer = errors(engine.backend, model)
    print(f"  error of the logits against fp32: Sayso {sayso:.1%}, transformers {peer:.1%}")


def main(*names):
    decoding.repeated = lambda _: []
    print(torch.cuda.get_device_name(), torch.__version__, transformers.__version__)
    fetch(names, lambda line, _: print(line, file=sys.stderr))
    for name in names:
        compare(name, require_folder(name))
    for name in () if names else SHAPES:
        with tempfile.TemporaryDirectory() as folder:
            compare(f"{name}, random weights", write_random(Path(folder), *SHAPES[name]))


if __name__ == "__main__":
    main(*sys.argv[1:])
