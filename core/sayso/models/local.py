"""The engine for a model that runs inside this process, on any backend."""

import codecs
import dataclasses
import threading
from collections.abc import Callable, Generator, Sequence
from pathlib import Path

from sayso.errors import SaysoError
from sayso.models.backends import Backend, Logits, Tree
from sayso.models.chat import Chat
from sayso.models.decoding import decode
from sayso.models.engine import Grammar, Prompt, Sampling, never
from sayso.models.files import Checkpoint, fingerprint
from sayso.models.lora import load_lora
from sayso.models.prefixes import Reader, shared_length
from sayso.models.scoring import log_probabilities
from sayso.models.vocabulary import FreeText, Guided, Vocabulary


class LocalEngine:
    """Streams may be interleaved, and may come from different threads."""

    def __init__(
        self, name: str, checkpoint: Checkpoint, chat: Chat, backend: Backend, cache_bytes: int
    ) -> None:
        self.name = name
        self.adapter: Path | None = None
        self.context = backend.context
        self.parameters = checkpoint.parameters
        self.backend = backend
        self._checkpoint = checkpoint
        self._chat = chat
        self._vocabulary = Vocabulary(chat)
        self._reader = Reader(backend, cache_bytes)
        self._adapter_key: str | None = None
        self._mutex = threading.Lock()

    def count_tokens(self, text: str) -> int:
        return len(self._chat.continued("", text))

    def stream(
        self,
        prompt: Prompt,
        sampling: Sampling,
        grammar: Grammar | None = None,
        cancelled: Callable[[], bool] = never,
    ) -> Generator[str, None, bool]:
        vocabulary = self._vocabulary
        tokens = self._chat.encode(prompt)
        self._check_room(len(tokens) + 1)
        # The prefill may end in the middle of the token that the model would have written, as
        # "Dear " does. So its last token is taken back, and the output has to begin with its text.
        opening = self._open_ending(prompt, tokens[-1])
        hint = [tokens.pop()] if opening else []
        room = min(sampling.max_tokens + len(hint), self.context - len(tokens))
        rule = Guided(vocabulary, opening, grammar) if grammar else FreeText(vocabulary, opening)

        def read(sequence: list[int], outputs: int) -> Logits:
            with self._mutex:
                return vocabulary.fit(self._reader.read(sequence, outputs, cancelled))

        sampling = dataclasses.replace(sampling, max_tokens=room)
        output = decode(read, tokens, hint, rule, sampling, vocabulary.ends, cancelled)
        decoder, skip = codecs.getincrementaldecoder("utf-8")("replace"), len(opening)
        while True:
            try:
                spelling = vocabulary.spell([next(output)])
            except StopIteration as end:
                return bool(end.value)
            if piece := decoder.decode(spelling[skip:]):
                yield piece
            skip = max(skip - len(spelling), 0)

    def score(
        self, prompt: Prompt, options: Sequence[str], cancelled: Callable[[], bool] = never
    ) -> list[float]:
        if not options:
            return []
        chat, vocabulary = self._chat, self._vocabulary
        rendered = chat.render(prompt)
        tokens = chat.continued(rendered, prompt.prefill)
        # An option may share a token with the end of the prompt, so the two are encoded together.
        turn = chat.last_turn(rendered)
        ending = chat.continued(turn, prompt.prefill)
        wholes = [chat.continued(turn, prompt.prefill + option) for option in options]
        kept = min(shared_length(ending, whole) for whole in wholes)
        trunk = tokens[: len(tokens) - len(ending) + kept]
        branches = [
            whole[kept:] if option else [] for option, whole in zip(options, wholes, strict=True)
        ]
        self._check_room(len(trunk) + max(map(len, branches)))
        given = vocabulary.spell(ending[kept:])
        first = vocabulary.extending(given) + vocabulary.within(given) if given else None

        def read_tree(tree: Tree) -> Logits:
            with self._mutex:
                return vocabulary.fit(self._reader.read_tree(trunk, tree, cancelled))

        return log_probabilities(read_tree, branches, first, room=self.context - len(trunk))

    def use_adapter(self, folder: Path | None) -> None:
        key = fingerprint([folder, *sorted(folder.glob("adapter_*"))]) if folder else None
        if key == self._adapter_key:
            return
        lora = load_lora(folder, self._checkpoint) if folder else None
        with self._mutex:
            self.backend.adapt(lora)
            self._reader.switch(key)
            self.adapter, self._adapter_key = folder, key

    def _open_ending(self, prompt: Prompt, last: int) -> bytes:
        """The text of the prefill's last token, if a longer token could take its place."""
        spelling = self._vocabulary.spell([last])
        whole_characters = spelling.decode(errors="ignore").encode() == spelling
        ours = prompt.prefill.encode(errors="replace").endswith(spelling)
        if ours and whole_characters and len(self._vocabulary.extending(spelling)) > 1:
            return spelling
        return b""

    def _check_room(self, needed: int) -> None:
        if needed > self.context:
            raise SaysoError(
                f"That is {needed:,} tokens, and the model reads at most {self.context:,} at once. "
                "Try a shorter text, or one part at a time."
            )
