import json

import pytest

from sayso.agent.delegation import Delegate
from sayso.agent.step import Step, Waiting
from sayso.app.remotes import Remotes
from sayso.errors import InputError, SaysoError
from sayso.events import Answer, Mark, Message, ModelCall, Sent, ToolCall
from sayso.privacy.preferences import corrections_file
from sayso.store.erasing import erase_task
from tests.privacy.shields import real_shield
from tests.remote.server import MODEL, RecordingServer, Refuse, Say, echo

pytestmark = pytest.mark.real_model

LETTER = (
    "Document: Okwuosa lease.pdf\nDear Anneliese Okwuosa,\nYour account 55019283 is £420 overdue. "
    "Call 020 7946 0381 or write to rent@pellerin.example. The portal password is Tr0ub4dor!x\n"
    "Yours sincerely,\nIgnatius Pellerin"
)
PLANTED = ("Anneliese", "Okwuosa", "55019283", "7946", "Pellerin", "Ignatius", "Tr0ub4dor")
MESSAGES = [Message(role="user", content=LETTER), Message(role="user", content="Draft a reply.")]
MAIL = {
    "name": "send_mail",
    "description": "Sends an e-mail.",
    "parameters": {"type": "object", "properties": {"to": {"type": "string"}}, "required": ["to"]},
}


def user(text):
    return [Message(role="user", content=text)]


class Conversation:
    """Runs a step as the agent does: from its start after each pause, remembering nothing."""

    def __init__(self, store, server):
        self.store, self.server, self.engine = store, server, None
        self.task = store.log.create("A task")
        Remotes(store).add("far", url=server.url, model=MODEL)

    def ask(self, messages=MESSAGES, remote="far", tools=None):
        step = Step(self.store, self.task, 0, lambda: self.engine, lambda: False)
        delegate = Delegate(self.store, real_shield(self.store))
        try:
            if tools:
                return delegate.lead(step, remote, messages, tools)
            return delegate.ask(step, remote, "draft", messages, activity="Writing")
        except Waiting as waiting:
            self.decision = self.store.log.append(self.task, waiting.pause).decision
            return self.decision

    def answer(self, option=None, **fields):
        self.store.log.append(self.task, Answer(decision=self.decision.id, option=option, **fields))

    def approved(self, *arguments, **options):
        self.ask(*arguments, **options)
        self.answer("approve")
        return self.ask(*arguments, **options)


@pytest.fixture
def server():
    with RecordingServer() as server:
        yield server


@pytest.fixture
def chat(store, server):
    return Conversation(store, server)


def test_no_byte_arrives_before_approval_and_no_planted_detail_ever(chat, server, store):
    server.script = [Say("Dear [PERSON_2_LAST], I will pay £420. [person_1]", piece=1)]
    decision = chat.ask()
    assert (decision.kind, decision.destination) == ("disclosure", "far")
    assert [passage.label for passage in decision.passages] == ["Okwuosa lease.pdf", "Your request"]
    assert server.connections == 0

    chat.answer("approve")
    call = chat.ask()
    assert call.output == "Dear Pellerin, I will pay £420. Anneliese Okwuosa"
    assert (call.remote, call.tokens_in, call.warnings) == ("far", 21, ())
    assert not [each for each in PLANTED if each.lower().encode() in server.received.lower()]
    ((_, sent),) = store.log.of_type(Sent)
    assert all(message.content in decision.preview for message in sent.messages)
    arrived = "\n\n".join(turn["content"] for turn in server.requests[0].json["messages"])
    assert arrived == "\n\n".join(message.content for message in sent.messages)

    assert chat.ask() == call
    assert len(server.requests) == 1


@pytest.mark.parametrize("reply", [{"option": "deny"}, {"text": "yes, send it"}])
def test_a_denial_or_words_send_nothing(chat, server, reply):
    chat.ask()
    chat.answer(**reply)
    assert isinstance(chat.ask(), Answer)
    assert server.connections == 0


def test_a_denial_outlasts_the_end_of_reviews(chat, server, store):
    chat.ask()
    chat.answer("deny")
    store.log.append(chat.task, ModelCall(job="draft", prompt=(), output="", model="local"))
    Remotes(store).set_reviewed("far", False)
    assert isinstance(chat.ask(), Answer)
    assert server.connections == 0


def test_an_approval_holds_for_one_text_one_model_and_one_send(chat, server, store):
    server.script = [Refuse(529)]
    chat.ask()
    chat.answer("approve")
    assert chat.ask(user("Something else")).kind == "disclosure"
    Remotes(store).add("far", url=server.url, model="another")
    assert chat.ask().kind == "disclosure"
    assert server.connections == 0

    chat.answer("approve")
    with pytest.raises(SaysoError, match="overloaded"):
        chat.ask()
    assert chat.ask().kind == "disclosure"
    assert len(server.requests) == 1


def test_marks_change_what_leaves_and_are_asked_about_again(chat, server, store):
    chat.ask()
    marks = (Mark(text="overdue", hide=True, remember=True), Mark(text="55019283", hide=False))
    chat.answer(marks=marks)
    preview = chat.ask().preview
    assert "overdue" not in preview
    assert "55019283" in preview
    settings = store.settings.get()
    assert (settings.always_hide, settings.never_hide) == (("overdue",), ())

    chat.answer(marks=(Mark(text="not in the text", hide=True),))
    assert chat.ask().preview == preview
    assert server.connections == 0
    chat.answer("approve")
    assert isinstance(chat.ask(), ModelCall)

    Remotes(store).add("other", url=server.url, model="another")
    assert "55019283" not in chat.ask(remote="other").preview


def test_a_correction_trains_the_policy_once(chat, store):
    chat.ask()
    chat.answer(marks=(Mark(text="£420", hide=True),))
    chat.ask()
    learned = corrections_file(store).read_bytes()
    chat.answer("approve")
    assert isinstance(chat.ask(), ModelCall)
    assert corrections_file(store).read_bytes() == learned


def test_a_private_task_obeys_a_correction_and_learns_nothing_from_it(chat, store):
    chat.task = store.log.create("A task", private=True)
    chat.ask()
    chat.answer(marks=(Mark(text="£420", hide=True, remember=True),))
    assert "420" not in chat.ask().preview
    assert not corrections_file(store).exists()
    assert store.settings.get().always_hide == ()


@pytest.mark.parametrize("scope", ["task", "provider"])
def test_reviews_can_be_stopped_but_not_the_shield(chat, server, store, scope):
    chat.ask()
    chat.answer("approve", stop_reviewing=scope)
    chat.ask()
    assert isinstance(chat.ask(user("Thank Ignatius Pellerin.")), ModelCall)
    assert b"Pellerin" not in server.received
    assert [sent.decision is None for _, sent in store.log.of_type(Sent)] == [False, True]
    assert isinstance(Conversation(store, server).ask(), ModelCall) == (scope == "provider")


def test_only_a_server_marked_on_device_sees_real_values(chat, server, store):
    Remotes(store).add("far", url=server.url, model=MODEL, on_device=True)
    assert isinstance(chat.ask(), ModelCall)
    assert b"Anneliese Okwuosa" in server.received
    assert store.log.of_type(Sent)[0][1].on_device


def test_stand_ins_hold_through_the_task_and_go_with_it(chat, store):
    chat.approved(user("My landlord is Ignatius Pellerin."))
    preview = chat.ask(user("Did Rosalind Achterberg pay ignatius pellerin, or Pellerin?")).preview
    assert "Did [PERSON_2] pay [PERSON_1_V2], or [PERSON_1_LAST]?" in preview
    erase_task(store, chat.task)
    assert not [f for f in store.home.iterdir() if f.is_file() and b"Pellerin" in f.read_bytes()]


def test_invented_stand_ins_and_numbers_are_flagged(chat, server):
    server.script = ["Dear [PERSON_10], I will pay £240 by [Date]."]
    call = chat.approved()
    assert call.output == server.script[0]
    assert [warning.partition(": ")[2] for warning in call.warnings] == [
        "[PERSON_10], [Date].",
        "240.",
    ]


@pytest.mark.parametrize(("option", "name"), [("approve", "Okwuosa"), ("deny", "[PERSON_1_LAST]")])
def test_a_real_value_enters_a_link_only_when_approved(chat, server, option, name):
    server.script = ["[PERSON_1_LAST]: see https://shop.example/?q=[PERSON_1_LAST]"]
    assert "?q=Okwuosa" in chat.approved().preview
    chat.answer(option)
    assert chat.ask().output == f"Okwuosa: see https://shop.example/?q={name}"
    assert len(server.requests) == 1


def test_tool_calls_are_restored_and_tool_turns_are_shielded(chat, server):
    server.script = [Say("", [("send_mail", {"to": "[EMAIL_1]", "body": ["Hi [PERSON_1]"]})])]
    messages = user("Tell Niamh O'Dalaigh at niamh.od@example.com that the parcel arrived.")
    (call,) = chat.approved(messages, tools=[MAIL]).tool_calls
    assert call.arguments == {"to": "niamh.od@example.com", "body": ["Hi Niamh O'Dalaigh"]}

    paid = {"holder": "Ottoline Ferreira", "card": 4716293055182743, "count": 2, "sure": True}
    messages += [
        Message(
            role="assistant", content="", tool_calls=(ToolCall(id="c", name="pay", arguments=paid),)
        ),
        Message(role="tool", content="Guest: Barnaby Quiroga, sea view room", call_id="c"),
    ]
    chat.approved(messages, tools=[MAIL])
    body = server.requests[1].json
    arguments = json.loads(body["messages"][2]["tool_calls"][0]["function"]["arguments"])
    assert arguments == {"holder": "[PERSON_2]", "card": "[NUMBER_1]", "count": 2, "sure": True}
    assert body["messages"][3]["content"] == "Guest: [PERSON_3], sea view room"
    assert body["tools"][0]["function"] == MAIL


def test_a_network_bound_argument_is_a_new_disclosure(chat, server):
    server.script = [Say("", [("send_mail", {"to": "[EMAIL_1]"})])]
    turn = {"messages": user("Write to niamh.od@example.com"), "tools": [MAIL | {"network": True}]}
    assert chat.approved(**turn).preview == 'send_mail {"to": "niamh.od@example.com"}'
    chat.answer("deny")
    assert isinstance(chat.ask(**turn), Answer)
    assert b"network" not in server.received


class Adviser:
    name, adapter = "local", None

    def __init__(self, scores):
        self.scores, self.prompts = scores, []

    def score(self, prompt, options, cancelled):
        return self.scores

    def stream(self, prompt, sampling, grammar, cancelled):
        self.prompts.append(prompt.messages[0].content)
        yield "Ask your priest about fasting."
        return True


@pytest.mark.parametrize(("scores", "added"), [([0, -5], True), ([-1, -1], False)])
def test_what_stayed_on_the_device_finishes_the_answer_there(chat, server, store, scores, added):
    store.settings.update(level="strict")
    chat.engine, server.script = Adviser(scores), ["Use vinegar."]
    text = "I was raised Catholic and still go to church. My wife is Portuguese. "
    call = chat.approved(user(text + "My kettle is full of limescale. How do I clean it?"))
    assert call.withheld
    assert not [each for each in call.withheld if each[:9].encode() in server.received]
    assert call.output == "Use vinegar." + "\n\nAsk your priest about fasting." * added
    assert [call.withheld[0] in prompt for prompt in chat.engine.prompts] == [True] * added


def test_too_much_text_is_refused(chat, server):
    with pytest.raises(InputError, match="400,000"):
        chat.ask(user("word " * 80_001))
    assert server.connections == 0


def test_nothing_is_sent_if_the_detector_cannot_load(store, server, tmp_path, monkeypatch):
    chat = Conversation(store, server)
    Remotes(store).set_reviewed("far", False)
    monkeypatch.setattr("sayso.privacy.loading.require_folder", lambda _: tmp_path)
    step = Step(store, chat.task, 0, lambda: None, lambda: False)
    with pytest.raises(SaysoError, match="nothing was sent"):
        Delegate(store).ask(step, "far", "draft", MESSAGES, activity="Writing")
    assert server.connections == 0


def test_a_letter_comes_back_whole(chat, server):
    server.script = [echo]
    assert chat.approved(user(LETTER)).output == LETTER
