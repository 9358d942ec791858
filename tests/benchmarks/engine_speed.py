"""The CPU engine beside llama.cpp's Q8_0: speed, perplexity, memory and the first word.

    python -m tests.benchmarks.engine_speed DATA [speed] [perplexity] [worker]

The two engines take turns, with the same threads and tokens, and each figure is a median.
"""

import json
import os
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import llama_cpp
import numpy as np
import psutil

from sayso.app import Live, Sayso
from sayso.events import Message
from sayso.models.backends.int8 import team
from sayso.models.catalogue import FALLBACK
from sayso.models.chat import Chat
from sayso.models.downloads import fetch, require_folder
from sayso.models.engine import Prompt, Sampling, never
from sayso.models.loading import load_engine
from sayso.models.prefixes import Reader
from tests.benchmarks.engine_gguf import write_q8

ROUNDS, PROMPT, GENERATED, WINDOWS = 5, 512, 64, 8
MESSAGES = (
    "Hello, how are you today?",
    "Write a two-line birthday message for my aunt.",
    "Explain photosynthesis in a sentence.",
    "Give me a name for a grey cat.",
    "Tell me a short joke.",
    "Write a haiku about rain.",
)


def seconds(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def prose(data):
    with (data / "privacy" / "capid_test.jsonl").open() as rows:
        return "\n\n".join(json.loads(row)["context"] for row in rows)


def peer(gguf, **options):
    threads = {"n_threads": team.size(), "n_threads_batch": team.size()}
    return llama_cpp.Llama(str(gguf), n_ctx=1024, verbose=False, **threads, **options)


def speed(data, scratch, gguf):
    """Each engine's own passes, without sampling, and without Sayso's guessing ahead."""
    engine, text = load_engine(FALLBACK, scratch, "int8"), prose(data)
    tokens = Chat(require_folder(FALLBACK)).continued("", text)[: PROMPT + GENERATED]
    prompt, rest = tokens[:PROMPT], tokens[PROMPT:]

    def ours():
        reader = Reader(engine.backend, 0)
        reading = seconds(reader.read, prompt, 1, never)
        steps = (tokens[: PROMPT + n + 1] for n in range(GENERATED))
        return reading, sum(seconds(reader.read, step, 1, never) for step in steps)

    def theirs(model):
        model.reset()
        return seconds(model.eval, prompt), sum(seconds(model.eval, [token]) for token in rest)

    plain, flash = peer(gguf, flash_attn=False), peer(gguf, flash_attn=True)
    runs = {
        "Sayso": ours,
        "llama.cpp": lambda: theirs(plain),
        "llama.cpp, flash attention": lambda: theirs(flash),
    }
    rounds = [{name: run() for name, run in runs.items()} for _ in range(ROUNDS + 1)][1:]
    print(f"{team.size()} threads; llama-cpp-python {llama_cpp.__version__}")
    print(llama_cpp.llama_print_system_info().decode())
    for name in runs:
        reading, writing = np.median([each[name] for each in rounds], axis=0)
        print(f"{name}: reads {PROMPT / reading:.0f}, writes {GENERATED / writing:.1f} tokens/s")

    passage = text.partition("\n\n")[0]
    for name, request in [
        ("a story", "Write a story about a lighthouse keeper."),
        ("a correction", f"Correct the spelling, and change nothing else:\n\n{passage}"),
    ]:
        pieces = engine.stream(Prompt((Message(role="user", content=request),)), Sampling(128))
        next(pieces)
        start = time.perf_counter()
        count = engine.count_tokens("".join(pieces))
        print(f"Sayso streams {name} at {count / (time.perf_counter() - start):.1f} tokens/s")


def perplexity(data, scratch, gguf):
    tokens = Chat(require_folder(FALLBACK)).continued("", prose(data))
    windows = [tokens[n * PROMPT : (n + 1) * PROMPT] for n in range(WINDOWS)]
    model = peer(gguf, logits_all=True)

    def theirs(window):
        model.reset()
        model.eval(window)
        return model.scores[:PROMPT]

    def on(kind):
        backend = load_engine(FALLBACK, scratch, kind).backend
        return lambda window: backend.read(window, 0, PROMPT)

    def loss(logits, window):
        logits = logits[:-1] - logits[:-1].max(1, keepdims=True)
        return np.mean(np.log(np.exp(logits).sum(1)) - logits[range(PROMPT - 1), window[1:]])

    exact = None
    for name, read in {"fp32": on("fp32"), "int8": on("int8"), "llama.cpp": theirs}.items():
        value = np.exp(np.mean([loss(read(window), window) for window in windows]))
        exact = exact or value
        print(f"Perplexity, {name}: {value:.3f} ({value / exact - 1:+.2%})")


def worker(data, scratch, _):
    """Through the whole product, from the request to the first word that a front end sees."""
    load_engine(FALLBACK, scratch)
    os.environ["SAYSO_MODEL"] = FALLBACK
    with Sayso(scratch / "home") as sayso:

        def first_word(message, **options):
            start, found = time.perf_counter(), None
            for update in sayso.tasks.follow(sayso.tasks.start(message, **options)):
                if (isinstance(update, Live) or update.type == "reply") and update.text:
                    found = found or time.perf_counter() - start
            return found or float("inf")

        cold, *warm = map(first_word, MESSAGES)
        print(f"First word: {cold:.1f} s from a cold start")
        print(f"First word, warm: median {median(warm):.2f} s, slowest {max(warm):.2f} s")
        document = scratch / "notes.txt"
        document.write_text(prose(data)[:12_000])
        first_word("Sum up this document.", attachments=[document])
        first_word("Who works as a teacher, according to this file?", attachments=[document])
        for process in psutil.Process().children():
            status = Path(f"/proc/{process.pid}/status").read_text()
            peak = int(status.partition("VmHWM:")[2].split()[0]) * 1024
            print(f"Worker's peak memory, after a long document: {peak / 1e9:.2f} GB")


def main(data, *parts):
    fetch([FALLBACK], lambda line, _: print(line, file=sys.stderr))
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        chosen = [
            each for each in (speed, perplexity, worker) if each.__name__ in parts or not parts
        ]
        gguf = chosen != [worker] and write_q8(require_folder(FALLBACK), scratch / "q8.gguf")
        for part in chosen:
            part(Path(data), scratch, gguf)


if __name__ == "__main__":
    main(*sys.argv[1:])
