import pytest

from sayso.app import Sayso
from sayso.events import Request, Sent
from sayso.events.forks import Fork, Move
from sayso.learning.practice import teacher as teaching
from sayso.learning.practice.teacher import Teacher
from sayso.privacy.gate import needs_review
from tests.privacy.shields import real_shield
from tests.remote.server import MODEL, RecordingServer, Refuse, Say
from tests.window.driver import Idle

pytestmark = pytest.mark.real_model

MOVES = "open Billing", "choose 15 minutes", "finish"


def fork(goal="Round my entries"):
    moves = tuple(Move(verb=words.split()[0], words=words) for words in MOVES)
    return Fork(kind="page", goal=goal, moves=moves, title="Settings")


@pytest.fixture
def sayso(home):
    with Sayso(home, _runner=Idle) as sayso:
        yield sayso


@pytest.fixture
def hire(sayso, store):
    def at(server):
        sayso.remotes.add("far", url=server.url, model=MODEL)
        return Teacher(store, "far", real_shield(store))

    return at


def test_a_question_is_shielded_and_listed_and_teaches_nothing_else(hire, sayso, store):
    with RecordingServer(Say("2")) as server:
        teacher, asked = hire(server), fork("Set my email to ada.quill@example.org")
        assert [teacher.choose(asked), teacher.choose(asked)] == [1, 1]
        teacher.close()
        assert teacher.choose(fork()) is None
    assert len(server.requests) == sayso.privacy.sent_count() == 1
    assert b"ada.quill" not in server.received
    (departure,) = sayso.privacy.sent()
    arrived = [message["content"] for message in server.requests[0].json["messages"]]
    assert [message.content for message in departure.sent.messages] == arrived
    assert "2. choose 15 minutes" in arrived[-1]
    assert departure.tokens_in == 21
    assert sayso.tasks.status(departure.task).state == "done"
    assert not any(sayso.learning.summary().rows.values())
    assert not sayso.memory.all()


@pytest.mark.parametrize(
    ("reply", "named"),
    [
        ("3", 2),
        ("**2. choose 15 minutes**", 1),
        ("The best is move 1.\nMove 3 would stop too soon.", 0),
        ("<think>1 or 3?</think>\n3", 2),
        ("Open Billing.", 0),
        ("1 or 2", None),
        ("0", None),
        ("4", None),
        ("I cannot finish this.", None),
        ("", None),
    ],
)
def test_a_reply_names_one_move_or_none(reply, named):
    assert teaching._named(reply, fork()) == named


@pytest.mark.parametrize(
    ("reply", "cause"),
    [(Refuse(500), "far"), (Say(ending="hang"), "did not reply"), (Say("1 " * 99), "ran past")],
)
def test_a_failing_provider_ends_the_teaching(hire, monkeypatch, reply, cause):
    monkeypatch.setattr(teaching, "_LONGEST_REPLY", 50)
    if cause == "did not reply":
        monkeypatch.setattr(teaching, "_SECONDS_TO_REPLY", 0)
    with RecordingServer(reply) as server:
        teacher = hire(server)
        assert [teacher.choose(fork()), teacher.choose(fork("Pay"))] == [None, None]
    assert teacher.asked == 1
    assert cause in teacher.ended.partition("teacher.")[2]


def test_the_questions_are_bounded(hire, monkeypatch):
    monkeypatch.setattr(teaching, "MOST_QUESTIONS", 2)
    with RecordingServer(Say("1")) as server:
        teacher = hire(server)
        assert [teacher.choose(fork(goal)) for goal in ("Pay", "Stop", "Go")] == [0, 0, None]
    assert len(server.requests) == 2


@pytest.mark.parametrize(
    "withdraw",
    [
        lambda sayso, task: sayso.tasks.delete(task),
        lambda sayso, task: sayso.tasks.say(task, "Send my diary too"),
        lambda sayso, _: sayso.remotes.remove("far"),
        lambda sayso, _: sayso.remotes.add("far", url=sayso.remotes.all()[0].url, model="other"),
        lambda sayso, _: sayso.rules.accept(sayso.rules.write("Never use a remote model.")),
    ],
    ids=["deleted", "spoken to", "removed", "changed", "ruled out"],
)
def test_nothing_leaves_once_the_consent_no_longer_holds(hire, sayso, withdraw):
    with RecordingServer(Say("1")) as server:
        teacher = hire(server)
        assert teacher.choose(fork()) == 0
        withdraw(sayso, sayso.tasks.all()[0].id)
        assert teacher.choose(fork("Pay")) is None
        teacher.close()
    assert len(server.requests) == 1


def test_the_consent_does_not_cover_the_users_own_words(hire, sayso, store):
    with RecordingServer(Say("1")) as server:
        hire(server).choose(fork())
    ((task, _),), (remote,) = store.log.of_type(Sent), sayso.remotes.all()
    assert not needs_review(remote, store.log.events(task))
    assert needs_review(remote, [*store.log.events(task), Request(text="Hello")])


def test_a_consent_does_not_pass_to_another_model_during_a_pause(sayso, store):
    with RecordingServer(Say("1")) as server:
        sayso.remotes.add("far", url=server.url, model=MODEL)
        agreed = sayso.remotes.terms_of_teaching("far")
        assert Teacher(store, "far", real_shield(store), agreed=agreed).choose(fork()) == 0
        sayso.remotes.add("far", url=server.url, model="other")
        assert Teacher(store, "far", real_shield(store), agreed=agreed).choose(fork()) is None
    assert len(server.requests) == 1


def test_a_teacher_that_is_gone_is_no_fault(store):
    teacher = Teacher(store, "far")
    assert teacher.choose(fork()) is None
    assert "no remote model “far”" in teacher.ended
    assert store.log.tasks() == []
