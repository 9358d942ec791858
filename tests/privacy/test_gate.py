import dataclasses

import pytest

from sayso.errors import SaysoError
from sayso.events import Answer, Message, Paused, Sent
from sayso.privacy.gate import disclosure, pass_gate
from sayso.privacy.preferences import Preferences
from sayso.privacy.shielded import Shielded, for_this_device, shield_conversation
from sayso.privacy.standins import StandIns
from sayso.store.settings import Remote

pytestmark = pytest.mark.real_model

FAR = Remote(name="far", url="https://far.example/v1", model="m")


@pytest.fixture
def task(store):
    store.settings.update(remotes={"far": FAR})
    return store.log.create("A task")


@pytest.fixture
def shielded(shield):
    def of(text):
        messages = [Message(role="user", content=text)]
        return shield_conversation(shield, messages, (), Preferences(), StandIns(), lambda: False)

    return of


def answered(store, task, value, option):
    decision = disclosure(FAR, value)
    store.log.append(task, Paused(decision=decision))
    store.log.append(task, Answer(decision=decision.id, option=option))
    return decision.id


def send(store, task, value, decision, remote=FAR):
    return pass_gate(store, task, remote, value, decision, lambda e: store.log.append(task, e))


def test_only_the_shield_makes_a_shielded_value(store, task, shielded):
    with pytest.raises(TypeError):
        Shielded(object(), (), ())
    with pytest.raises((TypeError, ValueError)):
        dataclasses.replace(shielded("Hello"), messages=())
    with pytest.raises(TypeError):
        send(store, task, [Message(role="user", content="Hello")], None)


def test_an_approval_is_needed_and_is_good_once(store, task, shielded):
    hello = shielded("Hello")
    approval = answered(store, task, hello, "approve")
    refused = [
        (hello, None, FAR),
        (hello, answered(store, task, hello, "deny"), FAR),
        (shielded("Hello again"), approval, FAR),
        (hello, approval, FAR.model_copy(update={"url": "https://other.example"})),
    ]
    for attempt in refused:
        with pytest.raises(SaysoError, match="nothing was sent"):
            send(store, task, *attempt)
    assert send(store, task, hello, approval).decision == approval
    with pytest.raises(SaysoError, match="used already"):
        send(store, task, hello, approval)
    assert len(store.log.of_type(Sent)) == 1


def test_real_values_do_not_pass_to_a_server_that_is_merely_on_loopback(store, task):
    near = Remote(name="far", url="http://127.0.0.1:1/v1", model="m", reviewed=False)
    store.settings.update(remotes={"far": near})
    with pytest.raises(SaysoError, match="not on this device"):
        send(store, task, for_this_device([Message(role="user", content="Ada")], ()), None, near)
