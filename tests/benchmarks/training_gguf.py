"""An exported GGUF adapter in llama.cpp itself, against its source in PEFT.

    python -m tests.benchmarks.training_gguf [MODEL]

The adapter is random, on every projection. llama.cpp keeps its attention cache in 16 bits, which
alone moves the logits a little, so that is shown too.
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
import peft
import torch
from llama_cpp import Llama

from sayso.learning.adapters.files import write_gguf, write_peft
from sayso.learning.tuning.network import untrained
from sayso.models.downloads import require_folder
from sayso.models.files import Checkpoint
from sayso.models.lora import Update
from tests.benchmarks.engine_gguf import write_q8
from tests.models.tiny import reference

TEXT = b"The lease ends in May, and the rent is due on the first Monday of each month."


def in_llama_cpp(base, adapter=None):
    llama = Llama(str(base), lora_path=adapter and str(adapter), logits_all=True, verbose=False)
    llama.eval(tokens := llama.tokenize(TEXT))
    return tokens, np.array(llama.scores[: len(tokens)])


def main(name="HuggingFaceTB/SmolLM2-135M-Instruct"):
    model = Checkpoint.read(require_folder(name))
    torch.manual_seed(0)
    lora = {n: Update(u.down, 0.1 * torch.randn_like(u.up)) for n, u in untrained(model, 8).items()}
    with tempfile.TemporaryDirectory() as scratch:
        base = write_q8(model.folder, Path(scratch, "base.gguf"), matrices="F32")
        write_gguf(lora, model, adapter := Path(scratch, "adapter.gguf"))
        write_peft(lora, name, Path(scratch))
        (tokens, plain), (_, adapted) = in_llama_cpp(base), in_llama_cpp(base, adapter)
        network = reference(model.folder).float()
        source_plain = network(torch.tensor([tokens])).logits[0].numpy()
        network = peft.PeftModel.from_pretrained(network, scratch)
        source = network(torch.tensor([tokens])).logits[0].numpy()
    for label, one, other in (
        ("With the adapter, llama.cpp against PEFT", adapted, source),
        ("Without it, llama.cpp against transformers", plain, source_plain),
        ("llama.cpp with it, against without", adapted, plain),
    ):
        print(f"{label}: logits differ by {np.abs(one - other).mean():.3f} on average")


if __name__ == "__main__":
    main(*sys.argv[1:])
