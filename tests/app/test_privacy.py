import pytest

from sayso.app.privacy import Privacy
from sayso.errors import InputError
from sayso.events import ModelCall, Sent


@pytest.fixture
def privacy(store):
    return Privacy(store)


def test_each_send_is_listed_with_the_tokens_of_its_own_reply(privacy, store):
    task = store.log.create("A letter")
    sent = Sent(destination="far", url="https://far.example", model="m", messages=())
    reply = ModelCall(job="j", prompt=(), output="", model="m", remote="far", tokens_in=7)
    for event in (sent, sent, reply, sent.model_copy(update={"on_device": True})):
        store.log.append(task, event)
    assert [each.tokens_in for each in privacy.sent()] == [None, 7, None]
    assert {each.title for each in privacy.sent()} == {"A letter"}
    assert (privacy.sent_count(), privacy.sent_count("another")) == (2, 0)


def test_a_phrase_is_on_one_list_at_most(privacy, store):
    privacy.always_hide("Project Heron")
    privacy.never_hide(" project  heron ")
    settings = store.settings.get()
    assert (settings.always_hide, settings.never_hide) == ((), ("project  heron",))
    privacy.unlist("PROJECT HERON")
    assert store.settings.get().never_hide == ()


def test_bad_input_is_refused_before_any_model_loads(privacy, tmp_path):
    for attempt in (
        lambda: privacy.set_level("paranoid"),
        lambda: privacy.always_hide(" "),
        lambda: privacy.shield("x" * 400_001),
        lambda: privacy.shield(b"\x00\x01\x02\x03\xff" * 50),
        lambda: privacy.shield(tmp_path / "absent.txt"),
    ):
        with pytest.raises(InputError):
            attempt()
