"""What every engine promises, whatever does its arithmetic."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import peft
import pytest
import torch

from sayso.errors import Cancelled, SaysoError
from sayso.models.chat import Chat
from sayso.models.engine import Grammar, Sampling
from sayso.remote.own_server import OwnServer
from sayso.store.settings import Remote
from tests.models.served import serving
from tests.models.tiny import TEXT, ask, drain, reference, write_adapter

KINDS = ["int8", "fp32", "graphs", "cuda", "mlx", "transformers"]
ROUNDED = ["int8", "cuda", "mlx"]
if torch.cuda.is_available() or torch.backends.mps.is_available():
    ROUNDED.append("transformers")
SCHEMA = {
    "type": "object",
    "properties": {"city": {"enum": ["Zürich", "東京"]}, "paid": {"type": "boolean"}},
    "required": ["city", "paid"],
    "additionalProperties": False,
    "x-guidance": {"whitespace_flexible": False},
}


@pytest.fixture(params=KINDS)
def kind(request):
    return request.param


@pytest.fixture
def local(load, tiny, kind):
    return load(tiny("qwen3"), kind)


@pytest.fixture(params=[*KINDS, "server"])
def engine(request, load, tiny, store):
    if request.param != "server":
        yield load(tiny("qwen3"), request.param)
        return
    with serving(tiny("qwen3"), load(tiny("qwen3"), "fp32").backend) as url:
        remote = Remote(name="own", url=url, model="tiny", on_device=True)
        store.settings.update(remotes={"own": remote})
        yield OwnServer(store, remote, store.log.create("task"), lambda sent: sent)


def expected_scores(model, folder, prompt, options):
    chat, scores = Chat(folder), []
    start = len(chat.encode(prompt))
    for option in options:
        tokens = torch.tensor(chat.continued(chat.render(prompt), prompt.prefill + option))
        logs = model(tokens[None]).logits[0, :-1, : chat.size].log_softmax(-1)
        scores.append(float(logs.gather(1, tokens[1:, None])[start - 1 :].sum()))
    return scores


def close(expected, kind):
    return pytest.approx(expected, abs=0.25 if kind in ROUNDED else 0.002)


def test_a_stream_stops_at_its_limit_and_says_so(engine):
    short, complete = drain(engine.stream(ask("Hello"), Sampling(max_tokens=4)))
    longer, _ = drain(engine.stream(ask("Hello"), Sampling(max_tokens=9)))
    assert not complete
    assert short
    assert longer.startswith(short)
    assert longer != short


def test_a_seed_repeats_a_sample(engine):
    first, again, other = (
        drain(engine.stream(ask("Hello"), Sampling(8, temperature=1, seed=seed)))
        for seed in (1, 1, 2)
    )
    assert first == again != other


@pytest.mark.parametrize("prefill", ["", "Answer: ", '{"name": "Pa', "é"])
def test_output_keeps_to_its_grammar_wherever_the_prefill_ends(engine, prefill):
    grammar = Grammar(f"start: %json {json.dumps(SCHEMA)}")
    text, complete = drain(engine.stream(ask("Where?", prefill), Sampling(80), grammar))
    assert complete
    assert re.fullmatch(r'\{"city":"(Zürich|東京)","paid":(true|false)\}', text)


def test_a_grammar_can_ask_for_words_of_the_request(engine):
    grammar = Grammar(f"start: W\nW: %regex {json.dumps({'substring_words': TEXT[:50]})} & /.+/")
    text, complete = drain(engine.stream(ask(TEXT), Sampling(80), grammar))
    assert complete
    assert text
    assert text in TEXT


def test_a_grammar_can_spell_a_control_token(engine):
    grammar = Grammar('start: "a<|end|><think>" /[0-9]/')
    text, _ = drain(engine.stream(ask("Go"), Sampling(40), grammar))
    assert re.fullmatch(r"a<\|end\|><think>\d", text)


def test_a_broken_grammar_is_a_message(engine):
    with pytest.raises(SaysoError, match="cannot be enforced"):
        drain(engine.stream(ask("Go"), Sampling(), Grammar("start: missing")))


def test_what_the_model_would_write_scores_highest(engine):
    first = next(engine.stream(ask("Hello"), Sampling(1), Grammar("start: /[a-z]+/")))
    scores = engine.score(ask("Hello"), ["\x01\x02\x03", first])
    assert scores[0] < scores[1] <= 0
    assert engine.score(ask("Hello"), []) == []


def test_cancelling_stops_in_mid_stream_and_leaves_the_engine_usable(engine):
    before, stop = drain(engine.stream(ask("Hello"), Sampling(12))), []
    pieces = engine.stream(ask("Hello"), Sampling(200), cancelled=lambda: bool(stop))
    stop.append(next(pieces))
    with pytest.raises(Cancelled):
        drain(pieces)
    with pytest.raises(Cancelled):
        engine.score(ask("Hello"), ["yes", "no"], lambda: True)
    assert drain(engine.stream(ask("Hello"), Sampling(12))) == before


def test_a_prompt_that_does_not_fit_is_refused_with_the_limit(engine):
    prompt = ask("x y " * engine.context)
    assert engine.count_tokens(prompt.messages[0].content) > engine.context
    with pytest.raises(SaysoError, match=f"{engine.context:,}"):
        drain(engine.stream(prompt, Sampling()))
    with pytest.raises(SaysoError, match=f"{engine.context:,}"):
        engine.score(prompt, ["yes"])


def test_an_adapter_for_another_model_changes_nothing(engine, tiny, tmp_path):
    before = engine.score(ask("Hello"), ["yes", "no"])
    with pytest.raises(SaysoError, match="adapter"):
        engine.use_adapter(write_adapter(tmp_path / "other", tiny("llama")))
    assert engine.adapter is None
    assert engine.score(ask("Hello"), ["yes", "no"]) == pytest.approx(before, abs=0.05)


@pytest.mark.parametrize("family", ["llama", "qwen2", "qwen3"])
def test_logits_are_those_of_transformers(load, tiny, kind, family):
    tokens = np.random.default_rng(0).integers(300, size=150).tolist()
    expected = reference(tiny(family))(torch.tensor([tokens])).logits[0].numpy()
    backend, start = load(tiny(family), kind).backend, 0
    for count in (70, 1, 2, 7, 13, 57):
        logits = backend.read(tokens[start : start + count], start, count)
        error = (logits - expected[start : start + count]).std() / expected.std()
        assert error < (0.08 if kind in ROUNDED else 1e-4)  # Plain AVX2 rounds inputs to 7 bits.
        start += count


def test_scores_are_the_sums_that_transformers_gives(local, tiny, kind):
    options = [" New York", " New Delhi", " New", " yes", " no", " New York", " 東京"]
    prompt = ask(TEXT, "Answer:")
    expected = expected_scores(reference(tiny("qwen3")), tiny("qwen3"), prompt, options)
    assert local.score(prompt, options) == close(expected, kind)


def test_what_was_read_before_does_not_change_a_result(local, load, tiny, kind):
    prompts = [ask(TEXT * 2), ask("Other. " + TEXT), ask(TEXT + " More."), ask(TEXT * 2, "Dear")]
    fresh = [load(tiny("qwen3"), kind).score(prompt, [" yes", " New York"]) for prompt in prompts]
    for prompt, expected in 2 * list(zip(prompts, fresh, strict=True)):
        assert local.score(prompt, [" yes", " New York"]) == pytest.approx(expected, abs=0.05)


def test_an_adapter_gives_what_peft_gives_and_comes_off_again(local, tiny, kind, tmp_path):
    folder, prompt, options = tiny("qwen3"), ask(TEXT, "Answer:"), [" yes", " no", " New York"]
    adapter = write_adapter(tmp_path / "adapter", folder)
    adapted = peft.PeftModel.from_pretrained(reference(folder), adapter)
    plain = local.score(prompt, options)
    for _ in range(2):
        local.use_adapter(adapter)
        assert local.adapter == adapter
        scores = local.score(prompt, options)
        assert scores == close(expected_scores(adapted, folder, prompt, options), kind)
        assert scores != close(plain, kind)
        local.use_adapter(None)
        assert local.score(prompt, options) == pytest.approx(plain, abs=0.05)


def test_streams_from_two_threads_do_not_disturb_each_other(local):
    def write(text):
        return drain(local.stream(ask(text), Sampling(10)))

    texts = ["Hello", TEXT]
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(write, texts)) == [write(text) for text in texts]


def test_another_architecture_runs_through_transformers(load, tiny):
    folder, prompt, options = tiny("gemma3_text"), ask(TEXT, "Answer:"), [" New York", " New Delhi"]
    engine = load(folder, None)
    expected = expected_scores(reference(folder), folder, prompt, options)
    assert drain(engine.stream(prompt, Sampling(5)))[0]
    assert engine.score(prompt, options) == close(expected, "transformers")
