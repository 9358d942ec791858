"""The shared loop: what it saves, and that saving it changes nothing."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tokenizers import Tokenizer, decoders, pre_tokenizers
from tokenizers.models import BPE

from sayso.errors import Cancelled
from sayso.models import decoding
from sayso.models.backends import PAGE
from sayso.models.chat import Chat
from sayso.models.engine import Grammar, Sampling, never
from sayso.models.prefixes import Reader
from sayso.models.vocabulary import Vocabulary
from tests.models.tiny import CONTEXT, TEXT, ask, drain


class Slots:
    """A backend whose slots hold their whole prefix, and which checks that each is in place."""

    context, slot_bytes = 1000, 1

    def __init__(self):
        self.slots, self.tokens_read = [], 0

    def read(self, tokens, start, outputs):
        assert [len(slot) for slot in self.slots[:start]] == list(range(1, start + 1))
        del self.slots[start:]
        for token in tokens:
            self.slots.append((*(self.slots[-1] if self.slots else ()), token))
        self.tokens_read += len(tokens)
        return self.slots.copy()

    def save(self, start, end):
        assert start % PAGE == 0 < end - start <= PAGE
        return self.slots[start:end]

    def restore(self, saved, start):
        self.slots[start : start + len(saved)] = saved


@pytest.fixture
def engine(load, tiny):
    return load(tiny("qwen3"), "fp32")


@pytest.fixture
def passes(engine, monkeypatch):
    """How many tokens each pass through the network has read."""
    sizes, read_tree = [], engine.backend.read_tree

    def counted(tree, start, outputs):
        sizes.append(len(tree.tokens))
        return read_tree(tree, start, outputs)

    monkeypatch.setattr(engine.backend, "read_tree", counted)
    return sizes


runs = st.lists(st.tuples(st.integers(0, 1), st.integers(1, 40)), min_size=1, max_size=4)


@settings(deadline=None)
@given(st.lists(runs, max_size=12), st.integers(0, 200))
def test_the_cache_always_holds_exactly_the_prompt(prompts, budget):
    reader = Reader(Slots(), budget)
    for prompt in prompts:
        tokens = [token for token, count in prompt for _ in range(count)]
        assert reader.read(tokens, 1, never) == [tuple(tokens[: n + 1]) for n in range(len(tokens))]
        assert len(reader._parents) * PAGE <= budget


def test_alternating_prefixes_are_each_read_once():
    reader = Reader(backend := Slots(), 1000)
    for ending in range(10, 15):
        for prefix in range(3):
            reader.read([prefix] * 100 + [ending] * 5, 1, never)
    assert backend.tokens_read == 3 * 100 + 15 * 5


def test_the_prefix_in_steady_use_outlives_the_others():
    reader = Reader(backend := Slots(), 20 * PAGE)
    for other in range(1, 10):
        reader.read([0] * 96, 1, never)
        reader.read([other] * 96, 1, never)
    assert backend.tokens_read == 10 * 96 + 8


def test_a_long_prompt_can_be_cancelled_while_it_is_read_and_what_was_read_is_kept():
    reader, tokens = Reader(backend := Slots(), 1000), list(range(900))
    with pytest.raises(Cancelled):
        reader.read(tokens, 1, lambda: backend.tokens_read > 0)
    assert backend.tokens_read < 300
    reader.read(tokens, 1, never)
    assert backend.tokens_read == 900


def test_forced_text_costs_no_pass_of_its_own(engine, passes):
    grammar = Grammar(f'start: "{TEXT[:40]}" /[0-9]/ "{TEXT[:40]}" /[0-9]/ " and so on"')
    text, complete = drain(engine.stream(ask("Go"), Sampling(200), grammar))
    assert complete
    assert text.endswith(" and so on")
    assert len(passes) <= 2


def test_a_hundred_options_take_one_pass(engine, passes):
    assert len(set(engine.score(ask("Pick"), [f"item {n}." for n in range(100)]))) == 100
    assert len(passes) == 1


def test_options_too_many_for_one_pass_score_as_they_do_alone(engine):
    options = [f"{n} is a long option, and unlike the rest" for n in range(30)]
    alone = [engine.score(ask("Pick"), [option])[0] for option in options]
    assert engine.score(ask("Pick"), options) == pytest.approx(alone, abs=0.002)


def test_a_space_counts_the_same_on_either_side_of_the_prefill(engine):
    after = engine.score(ask("Well?", "Answer:"), [" yes", " no", " New York"])
    before = engine.score(ask("Well?", "Answer: "), ["yes", "no", "New York"])
    assert np.ptp(np.subtract(before, after)) < 0.001
    assert np.all(np.less(after, before))
    assert np.exp(before).sum() < 1


def test_a_prefill_that_ends_inside_a_token_is_finished_as_that_token(engine, tiny):
    whole, _ = drain(engine.stream(ask("When?", "in"), Sampling(9), Grammar('start: " May" /.../')))
    rest, _ = drain(engine.stream(ask("When?", "in "), Sampling(9), Grammar('start: "May" /.../')))
    assert whole == " " + rest


def test_guessing_ahead_saves_passes_and_changes_no_output(engine, passes, monkeypatch):
    grammar = Grammar("start: /( yes| no)+/")
    prompt, sampling = ask(" yes no" * 9), Sampling(60)
    guessed, with_guesses = drain(engine.stream(prompt, sampling, grammar)), len(passes)
    monkeypatch.setattr(decoding, "repeated", lambda _: [])
    assert drain(engine.stream(prompt, sampling, grammar)) == guessed
    assert with_guesses < len(passes) - with_guesses


@pytest.mark.parametrize(
    ("tokens", "guess"),
    [
        ([1], []),
        ([1, 2, 3], []),
        ([1, 2, 3, 4, 1], [2, 3]),
        ([1, 2, 7, 8, 9, 2, 5, 1, 2], [7, 8, 9, 2, 5]),
        ([3, 3, 3], [3]),
    ],
)
def test_a_guess_is_what_followed_the_longest_match(tokens, guess):
    assert decoding.repeated(tokens) == guess


def test_output_stops_where_the_context_ends(engine, tiny):
    prompt, endless = ask("x" * (CONTEXT - 30)), Grammar("start: /[0-9]{100}/")
    text, complete = drain(engine.stream(prompt, Sampling(500), endless))
    assert not complete
    assert len(Chat(tiny("qwen3")).encode(prompt)) + engine.count_tokens(text) <= CONTEXT


def test_the_penalty_falls_on_the_output_alone():
    logits, penalised = np.array([2.0, 1.9, -1.0], np.float32), Sampling(repetition_penalty=1.2)
    assert decoding.choose(logits, None, [], penalised, None) == 0
    assert decoding.choose(logits, None, [0], penalised, None) == 1


def test_a_sentencepiece_tokenizer_keeps_its_spaces_and_its_grammar(load, own_copy):
    pieces = [f"<0x{byte:02X}>" for byte in range(256)] + ["▁", "n", "o", "no", "▁no"]
    merges = [("n", "o"), ("▁", "no")]
    tokenizer = Tokenizer(BPE({p: n for n, p in enumerate(pieces)}, merges, byte_fallback=True))
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace(prepend_scheme="first", split=False)
    steps = [decoders.Replace("▁", " "), decoders.ByteFallback(), decoders.Fuse()]
    tokenizer.decoder = decoders.Sequence(steps)
    tokenizer.add_special_tokens(["<|start|>", "<|end|>"])
    tokenizer.save(str(own_copy / "tokenizer.json"))
    engine, grammar = load(own_copy, "fp32"), Grammar('start: "no no é" /[0-9]/')
    for prefill in ("", "Say "):
        text, complete = drain(engine.stream(ask("Well?", prefill), Sampling(), grammar))
        assert (text[:-1], complete) == ("no no é", True)


def test_every_token_is_spelled_as_the_tokenizer_reads_it(tiny):
    chat, text = Chat(tiny("qwen3")), TEXT + " Zürich 東京 😀 <|end|>"
    assert Vocabulary(chat).spell(chat.continued("", text)).decode() == text
