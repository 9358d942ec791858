import socket

import pytest

from sayso.errors import Cancelled, SaysoError
from sayso.events import Message, Sent, ToolCall
from sayso.privacy.shielded import for_this_device
from sayso.remote.provider import Provider
from sayso.store.settings import Remote
from tests.remote.server import MODEL, RecordingServer, Refuse, Say

HELLO = [Message(role="user", content="Hello")]
LOOKUP = {"name": "lookup", "description": "Finds a guest.", "parameters": {"type": "object"}}


@pytest.fixture(params=["openai", "anthropic"])
def api(request):
    return request.param


@pytest.fixture
def provider(store, api):
    def at(url):
        remote = Remote(name="far", url=url, model=MODEL, api=api, on_device=True)
        store.settings.update(remotes={"far": remote})
        return Provider(store, remote)

    return at


@pytest.fixture
def send(store, provider):
    task = store.log.create("A task")

    def to(url, messages=HELLO, tools=(), cancelled=lambda _: False):
        pieces = []
        stream = provider(url).send(
            task,
            for_this_device(messages, tools),
            None,
            lambda sent: store.log.append(task, sent),
            lambda: cancelled(pieces),
        )
        try:
            while True:
                pieces.append(next(stream))
        except StopIteration as end:
            return pieces, end.value

    return to


def test_a_reply_streams_and_is_counted(send):
    with RecordingServer(Say("Grüß dich, 世界", piece=3)) as server:
        pieces, finish = send(server.url)
    assert "".join(pieces) == "Grüß dich, 世界"
    assert len(pieces) == 5
    assert (finish.complete, finish.tokens_in, finish.tokens_out) == (True, 21, 8)


def test_the_send_is_in_the_log_before_it_arrives(send, store):
    with RecordingServer(lambda _: f"{len(store.log.of_type(Sent))}") as server:
        assert send(server.url)[0] == ["1"]


def test_tool_calls_are_joined_from_their_fragments(send):
    calls = [("lookup", {"guest": 'A "B"', "nights": 2}), ("lookup", "")]
    with RecordingServer(Say("", calls)) as server:
        _, finish = send(server.url, tools=[LOOKUP])
    assert [call.arguments for call in finish.tool_calls] == [calls[0][1], {}]
    assert b"Finds a guest." in server.received


def test_a_tool_result_follows_its_call(send, api):
    call = ToolCall(id="c1", name="lookup", arguments={"room": 4})
    messages = [
        *HELLO,
        Message(role="assistant", content="", tool_calls=(call,)),
        Message(role="tool", content="free", call_id="c1"),
        Message(role="user", content="Book it"),
    ]
    with RecordingServer() as server:
        send(server.url, messages, [LOOKUP])
    turns = server.requests[0].json["messages"]
    if api == "openai":
        assert turns[1]["tool_calls"][0]["function"]["arguments"] == '{"room": 4}'
        assert turns[2] == {"role": "tool", "content": "free", "tool_call_id": "c1"}
    else:
        assert [block["type"] for block in turns[1]["content"]] == ["tool_use"]
        assert [block["type"] for block in turns[2]["content"]] == ["tool_result", "text"]


@pytest.mark.parametrize(
    ("turn", "message"),
    [
        (Refuse(401), "needs a key"),
        (Refuse(429, headers={"Retry-After": "17"}), "again in 17 seconds"),
        (Refuse(429, code="insufficient_quota"), "no credit left"),
        (Refuse(529), "overloaded"),
        (Refuse(500, "It broke"), "had a fault.*It broke"),
        (Refuse(404), "has no model “test-model”"),
        (Refuse(400, "Prompt is too long"), "refused the request.*too long"),
        (Say("Half a", ending="error"), "in the middle of its reply.*had an error"),
        (Say("Half a", ending="cut"), "broke off"),
        (Say("", [("lookup", {"room": 4})], ending="length"), "broke off"),
        (Say("", [("lookup", '{"room": ')]), "cannot be read"),
        (Say("", [("lookup", "[1]")]), "cannot be read"),
    ],
)
def test_a_failure_is_explained_and_never_retried(send, turn, message):
    with RecordingServer(turn) as server, pytest.raises(SaysoError, match=message):
        send(server.url)
    assert len(server.requests) == 1


def test_a_reply_at_its_length_limit_is_marked(send):
    with RecordingServer(Say("Half a", ending="length")) as server:
        assert not send(server.url)[1].complete


def test_a_redirect_is_not_followed(send):
    with RecordingServer() as elsewhere:
        redirect = Refuse(307, headers={"Location": f"{elsewhere.url}/chat/completions"})
        with RecordingServer(redirect) as server, pytest.raises(SaysoError, match="no redirect"):
            send(server.url)
    assert elsewhere.connections == 0


def test_a_server_that_is_not_running_is_named(send):
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        with pytest.raises(SaysoError, match="cannot be reached"):
            send(f"http://127.0.0.1:{held.getsockname()[1]}/v1")


def test_stop_works_while_the_server_is_silent(send):
    polls = iter(range(5))
    with RecordingServer(Say("Half", ending="hang")) as server, pytest.raises(Cancelled):
        send(server.url, cancelled=lambda pieces: bool(pieces) and next(polls) == 4)


def test_only_the_stored_key_is_offered(provider, store, monkeypatch):
    for name in ("OPENAI_API_KEY", "OPENAI_ORG_ID", "ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"):
        monkeypatch.setenv(name, "meant-for-another")
    with RecordingServer(key="the-right-key") as server:
        with pytest.raises(SaysoError, match="needs a key"):
            provider(server.url).models()
        store.keys.set("far", "the-wrong-key")
        with pytest.raises(SaysoError, match="did not accept the key"):
            provider(server.url).models()
        store.keys.set("far", "the-right-key")
        assert provider(server.url).models() == [MODEL]
    assert b"meant-for-another" not in server.received
    assert b"stainless" not in server.received


def test_a_server_on_this_device_is_not_reached_through_a_proxy(send, monkeypatch):
    with RecordingServer() as proxy, RecordingServer() as server:
        for name in ("http_proxy", "HTTP_PROXY"):
            monkeypatch.setenv(name, proxy.url)
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        send(server.url)
    assert (proxy.connections, server.connections) == (0, 1)
