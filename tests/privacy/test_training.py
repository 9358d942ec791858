import json

import pytest
import torch

from sayso.errors import InputError
from sayso.privacy.policy import COARSEN, HIDE, SEND
from sayso.privacy.training.corpus import Corpus
from sayso.privacy.training.judging import judged
from sayso.privacy.training.routing import episodes, improve, rewards, warm_up
from sayso.privacy.training.tagging import lessons, train_tagger


@pytest.fixture(scope="module")
def corpus():
    return Corpus(seed=1)


def test_templates_are_filled_and_their_labels_line_up(corpus):
    for example in [make() for make in (corpus.document, corpus.post) for _ in range(100)]:
        assert not set("‹›¶¦") & set(example.text)
        assert all("@" in span.of(example.text) for span in example.spans if span.kind == "email")


@pytest.mark.parametrize(
    ("actions", "reward"),
    [
        ([SEND, SEND, SEND], 1.2 - 2 * 0.5**2),
        ([SEND, SEND, HIDE], 1.2 - 2 * 0.05**2),
        ([SEND, COARSEN, HIDE], 0.75 - 2 * 0.05**2),
        ([HIDE, SEND, SEND], 0.0),
    ],
)
def test_the_reward_is_gain_less_the_square_of_the_leak(actions, reward):
    """A sentence, with a detail that is needed and one that is not."""
    gain, leak = torch.tensor([[0.2, 1.0, 0.0]]), torch.tensor([[0.0, 0.0, 0.5]])
    free, homes = torch.ones(1, 3, dtype=torch.bool), torch.zeros(1, 3, dtype=torch.long)
    got = rewards(torch.tensor([[actions]]), gain, leak, free, homes, torch.tensor([2.0]))
    assert got.item() == pytest.approx(reward)


@pytest.mark.real_model
def test_both_heads_learn(corpus, shield):
    detector, posts, said = shield._detector, [corpus.post() for _ in range(4)], []
    train_tagger(list(lessons(detector.reader, posts)), 15, said.append)
    assert float(said[-1].split()[-1]) < float(said[0].split()[-1]) / 2

    course = list(episodes(detector, posts))
    policy = improve(warm_up(course, 40), course, 3, said.append)
    for each in course:
        logits = policy(policy.traits([each.chunks]), each.chunks.can_coarsen[None], torch.ones(1))
        details = each.free & (torch.tensor(each.chunks.homes) != torch.arange(len(each.free)))
        assert torch.equal((logits[0].argmax(1) == SEND)[details], (each.gain > each.leak)[details])


class Judge:
    def score(self, prompt, options):
        return [0.0, -1.0] if "“warfarin”" in prompt.messages[0].content else [-1.0, 0.0]


@pytest.mark.real_model
def test_a_judge_labels_the_users_own_rows(shield, tmp_path):
    file, text = tmp_path / "rows.jsonl", "I am a plumber and I take warfarin."
    file.write_text(json.dumps({"text": text, "question": "Is ibuprofen safe?"}) + "\n{}")
    examples = judged(Judge(), shield._detector, file)
    assert [span.of(text) for span in next(examples).needed] == ["warfarin"]
    with pytest.raises(InputError, match="Line 2"):
        next(examples)
