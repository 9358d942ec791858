"""What is particular to the user's own server. The conformance suite covers the rest."""

import pytest

from sayso.errors import SaysoError
from sayso.events import Sent
from sayso.models.engine import Grammar, Sampling
from sayso.models.steering import Token, rate, steer
from sayso.remote.own_server import OwnServer
from sayso.store.settings import Remote
from tests.models.tiny import ask, drain
from tests.remote.server import RecordingServer, Refuse, Say


@pytest.fixture
def task(store):
    return store.log.create("task")


@pytest.fixture
def engine_for(store, task):
    def make(server, **marks):
        remote = Remote(name="own", url=server.url, model="llama", on_device=True)
        store.settings.update(remotes={"own": remote.model_copy(update=marks)})
        return OwnServer(store, remote, task, lambda sent: store.log.append(task, sent))

    return make


def test_every_request_is_written_down(engine_for, store, task):
    with RecordingServer(Say(" Ann,")) as server:
        assert drain(engine_for(server).stream(ask("Hi", "Dear "), Sampling())) == ("Ann,", True)
    (sent,) = [event for event in store.log.events(task) if isinstance(event, Sent)]
    assert sent.on_device
    assert [each.model_dump() for each in sent.messages] == server.requests[0].json["messages"]
    assert sent.messages[-1].content == "Dear"


@pytest.mark.parametrize("reviewed", [True, False])
def test_a_server_that_has_lost_its_mark_gets_nothing(engine_for, reviewed):
    with RecordingServer() as server:
        engine = engine_for(server, on_device=False, reviewed=reviewed)
        with pytest.raises(SaysoError, match="nothing was sent"):
            engine.score(ask("Ann's diagnosis"), ["yes"])
    assert server.connections == 0


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Refuse(404), "has no model"),
        (Say(ending="cut"), "broke off"),
        (Say(ending="error"), "failed in the middle"),
    ],
)
def test_a_failure_names_its_cause(engine_for, reply, cause):
    with RecordingServer(reply) as server, pytest.raises(SaysoError, match=cause):
        drain(engine_for(server).stream(ask("Hi"), Sampling()))


def test_a_server_that_is_not_running_is_named_as_such(engine_for):
    with RecordingServer() as server:
        engine = engine_for(server)
    with pytest.raises(SaysoError, match="cannot be reached"):
        drain(engine.stream(ask("Hi"), Sampling()))


def test_a_server_with_no_log_probabilities_still_ranks_its_own_answer_first(engine_for):
    with RecordingServer(Say("no")) as server:
        yes, no = engine_for(server).score(ask("Well?"), ["yes", "no"])
    assert yes < no


def scripted(table):
    """Goes on by a table of the likeliest tokens after each text."""

    def go_on(written, limit):
        for _ in range(limit):
            likeliest = tuple((t.encode(), p) for t, p in table.get(written, {"": 0}).items())
            yield Token(likeliest[0][0], likeliest)
            written += likeliest[0][0].decode()

    return go_on


def test_a_token_that_strays_gives_way_to_the_likeliest_that_fits():
    go_on = scripted({"In": {" fact": -1, " Rome": -2, " Paris": -3}})
    assert drain(steer(go_on, "In ", Grammar('start: "Paris" | "Rome"'), 9)) == ("Rome", True)


def test_options_are_followed_until_they_part():
    go_on = scripted({"In": {" New": -1, " Rome": -2}, "In New": {" Delhi": -0.5, " York": -3}})
    assert rate(go_on, "In ", ["New York", "New Delhi", "Rome", "Oslo"]) == [-4, -1.5, -2, -20]
