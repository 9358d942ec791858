from types import SimpleNamespace

import pytest

from sayso.agent.track_record import advise
from sayso.events import Feedback, Reply, StepStarted
from sayso.models.catalogue import EMBEDDER
from sayso.models.downloads import fetch
from sayso.models.encoders import Embedder

pytestmark = pytest.mark.real_model


@pytest.fixture(scope="module")
def embedder():
    fetch([EMBEDDER], lambda *_: None)
    return Embedder()


@pytest.fixture
def advised(store, embedder):
    def advised(words):
        resources, step = SimpleNamespace(embedder=embedder), SimpleNamespace(store=store)
        return advise(SimpleNamespace(words=words, step=step, resources=resources), ["a", "b"])

    return advised


def rate(store, kind, remote=None, private=False):
    task = store.log.create("A task", private=private)
    request = "Write a cover letter for a nursing job"
    store.log.append(task, StepStarted(tool="write", title="Writing", request=request))
    reply = store.log.append(task, Reply(text="Dear Sir", call=1, remote=remote))
    store.log.append(task, Feedback(reply=reply.id, kind=kind))


def test_a_provider_is_proposed_only_where_this_device_has_done_badly(store, advised):
    assert advised("Draft a cover letter for a teaching job").remote is None
    for _ in range(3):
        rate(store, "down")
    rate(store, "up", remote="b")
    advice = advised("Draft a cover letter for a teaching job")
    assert advice.remote == "b"
    assert "0 of 3" in advice.because
    assert advised("How long do I boil an egg?").remote is None


def test_a_private_task_leaves_no_record(store, advised):
    for _ in range(3):
        rate(store, "down", private=True)
    assert advised("Draft a cover letter for a teaching job").remote is None
