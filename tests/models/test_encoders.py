import numpy as np
import pytest
import torch
import transformers

from sayso.models.backends import int8
from sayso.models.catalogue import EMBEDDER, EXTRACTOR, RERANKER
from sayso.models.downloads import fetch, require_folder
from sayso.models.encoders import Embedder, Extractor, FrozenBert, Reranker

pytestmark = pytest.mark.real_model

TEXTS = ["The lease ends on 31 May.", "", "Rent is due monthly, by transfer. " * 8, "Café", "a b"]


def reference(name, kind):
    fetch([name], lambda *_: None)
    folder = require_folder(name)
    return transformers.AutoTokenizer.from_pretrained(folder), kind.from_pretrained(folder)


@torch.no_grad()
def test_vectors_are_those_of_transformers_in_the_order_given():
    tokenizer, model = reference(EMBEDDER, transformers.AutoModel)
    means = [model(**tokenizer(t, return_tensors="pt")).last_hidden_state.mean(1) for t in TEXTS]
    embedder = Embedder()
    expected = torch.nn.functional.normalize(torch.cat(means))
    np.testing.assert_allclose(embedder.embed(TEXTS), expected, atol=1e-5)
    assert embedder.embed([]).shape == (0, 384)
    assert np.isfinite(embedder.embed(["word " * 2000, "\ud800"])).all()


@torch.no_grad()
def test_scores_are_those_of_transformers():
    tokenizer, model = reference(RERANKER, transformers.AutoModelForSequenceClassification)
    query, reranker = "When does my lease end?", Reranker()
    pairs = tokenizer([query] * len(TEXTS), TEXTS, padding=True, return_tensors="pt")
    expected = model(**pairs).logits[:, 0].tolist()
    assert reranker.score(query, TEXTS) == pytest.approx(expected, abs=0.3)
    assert reranker.score(query, []) == []


@torch.no_grad()
def test_the_span_and_its_margin_are_those_of_transformers():
    tokenizer, model = reference(EXTRACTOR, transformers.AutoModelForQuestionAnswering)
    question, lead, text = "When does it end?", "Café lease. ", "It ends on 31 May, at noon."
    found = model(**tokenizer(question, lead + text, return_tensors="pt"))
    margin = sum(each[0, 1:].max() - each[0, 0] for each in (found.start_logits, found.end_logits))
    extractor = Extractor()
    span = extractor.find(question, text, lead)
    assert text[span.start : span.end].startswith("31 May")
    assert span.margin == pytest.approx(float(margin), abs=1)
    assert extractor.find("Who is the landlord?", text).margin < 0
    assert extractor.find(question, "", lead).margin < 0


@torch.no_grad()
@pytest.mark.parametrize("rounded", [True, False])
def test_every_layer_is_that_of_transformers_in_8_bits_or_in_floats(monkeypatch, rounded):
    if not rounded:
        monkeypatch.setattr(int8, "is_supported", lambda: False)
    tokenizer, model = reference(EMBEDDER, transformers.AutoModel)
    bert = FrozenBert(require_folder(EMBEDDER))
    for text in TEXTS:
        ids = tokenizer(text).input_ids
        expected = torch.cat(
            model(torch.tensor([ids]), output_hidden_states=True).hidden_states[1:]
        )
        errors = (bert.states(ids) - expected).std((1, 2)) / expected.std((1, 2))
        assert errors.max() < (0.12 if rounded else 1e-4)
