"""Generation on an NVIDIA card, beside transformers' `generate` in bf16.

    python tests/benchmarks/engine_cuda.py [MODEL]...

Guessing ahead is switched off, so that the figure does not depend on the text.
"""

import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import torch
import transformers

from sayso.events import Message
from sayso.models import decoding
from sayso.models.catalogue import FALLBACK
from sayso.models.chat import Chat
from sayso.models.downloads import fetch, require_folder
from sayso.models.engine import Prompt, Sampling
from sayso.models.loading import load_engine

ROUNDS, GENERATED = 5, 128
PROMPT = Prompt((Message(role="user", content="Write a long story about a lighthouse keeper."),))


def rate(write):
    start = time.perf_counter()
    count = write()
    torch.cuda.synchronize()
    return count / (time.perf_counter() - start)


def compare(name):
    fetch([name], lambda line, _: print(line, file=sys.stderr))
    folder = require_folder(name)
    engine = load_engine(name, Path(tempfile.gettempdir()), "cuda")
    model = transformers.AutoModelForCausalLM.from_pretrained(folder, dtype=torch.bfloat16).cuda()
    tokens = torch.tensor([Chat(folder).encode(PROMPT)]).cuda()

    def ours():
        pieces = engine.stream(PROMPT, Sampling(GENERATED))
        try:
            while True:
                next(pieces)
        except StopIteration as end:
            if end.value:
                sys.exit("The model stopped early, so the two counts differ.")
        return GENERATED

    def theirs():
        length = {"min_new_tokens": GENERATED, "max_new_tokens": GENERATED}
        return model.generate(tokens, do_sample=False, **length).shape[1] - tokens.shape[1]

    rounds = [(rate(ours), rate(theirs)) for _ in range(ROUNDS + 1)][1:]
    sayso, peer = map(median, zip(*rounds, strict=True))
    print(f"{name}: Sayso {sayso:.0f}, generate {peer:.0f} tokens/s ({sayso / peer:.1f} times)")


if __name__ == "__main__":
    decoding.repeated = lambda _: []
    print(torch.cuda.get_device_name(), torch.__version__, transformers.__version__)
    for each in sys.argv[1:] or [FALLBACK]:
        compare(each)
