import pytest

from sayso.events import (
    Answer,
    Feedback,
    Intent,
    ModelCall,
    Operation,
    Outcome,
    Paused,
    Reply,
    Request,
    StateChanged,
    StepFinished,
    StepStarted,
)
from sayso.events.views import standing_text
from sayso_desktop.window.conversation.timeline import Effect, Said, timeline, waiting_decision
from tests.window.driver import approval, choice

MOVE = Operation(action="move", path="a", target="b")
DONE = StateChanged(state="done")


def numbered(*events):
    return [event.model_copy(update={"id": n}) for n, event in enumerate(events, start=1)]


def entries(*events):
    return list(timeline(numbered(*events)).values())


def test_a_step_is_one_line_without_its_arguments_or_model_calls():
    (step,) = entries(
        StepStarted(tool="read", title="Reading a.pdf", request="", arguments={"path": "secret"}),
        ModelCall(job="x", prompt=(), output="secret", model="m"),
        StepFinished(step=1, summary="Two pages", detail="The text"),
    )
    assert (step.title, step.summary, step.detail) == ("Reading a.pdf", "Two pages", "The text")
    assert "secret" not in repr(step)


@pytest.mark.parametrize(
    ("decision", "answer", "title"),
    [
        (choice(), {"option": "3"}, "You chose Pixa Swift"),
        (choice(), {"text": "none"}, "You said “none”"),
        (approval(), {"option": "approve"}, "You approved"),
        (approval(draft="a"), {"option": "approve", "edited": "b"}, "You edited and approved"),
        (approval(draft="a"), {"option": "approve", "edited": ""}, "You edited and approved"),
        (approval(), {"option": "deny", "reason": "too soon"}, "You said no: “too soon”"),
    ],
)
def test_an_answered_decision_says_what_was_answered(decision, answer, title):
    (line,) = entries(Paused(decision=decision), Answer(decision=decision.id, **answer))
    assert line.title == title


def test_a_decision_waits_only_while_its_task_does():
    events = [Paused(decision=(asked := choice())), StateChanged(state="waiting")]
    assert waiting_decision(events) == asked
    events.append(StateChanged(state="stopped"))
    assert waiting_decision(events) is None
    assert entries(*events)[0].title == "Withdrawn"


def test_undo_is_offered_for_the_latest_change_that_stands():
    first = [Intent(summary="One", operations=(MOVE,)), Outcome(intent=1, completed=1)]
    second = [Intent(summary="Two", operations=(MOVE,)), Outcome(intent=3, completed=1)]
    undo = [Intent(summary="Undo", operations=(MOVE,), undoes=3), Outcome(intent=5, completed=1)]
    assert entries(*first, *second, DONE) == [Effect("One"), Effect("Two", can_undo=True)]
    assert entries(*first, *second, *undo, DONE) == [
        Effect("One", can_undo=True),
        Effect("Two", undone=True),
    ]
    assert entries(*first, StateChanged(state="running")) == [Effect("One")]


@pytest.mark.parametrize("completed", [0, 1])
def test_a_change_that_failed_says_how_far_it_got(completed):
    (effect,) = entries(
        Intent(summary="Move", operations=(MOVE, MOVE)),
        Outcome(intent=1, completed=completed, error="The disk is full."),
        DONE,
    )
    assert effect.problem == f"{completed} of 2 changes made. The disk is full."
    assert effect.can_undo == bool(completed)


@pytest.mark.parametrize(
    "later",
    [
        [],
        [Feedback(reply=2, kind="pick")],
        [Feedback(reply=2, kind="edit", text="mine"), Feedback(reply=3, kind="up")],
        [Feedback(reply=2, kind="pick"), Reply(text="c", alternative_to=2)],
    ],
)
def test_the_version_shown_is_the_one_that_the_agent_builds_on(later):
    events = numbered(
        Request(text="Hi"), Reply(text="a"), Reply(text="b", alternative_to=2), *later
    )
    said = timeline(events)[2]
    texts = {version.reply.id: version.text for version in said.versions}
    assert texts[said.picked or max(texts)] == standing_text(events, events[1])


def test_a_change_is_reported_once_with_its_undo():
    step, said = entries(
        StepStarted(tool="move", title="Moving", request=""),
        Intent(summary="Move a_b", operations=(MOVE,)),
        Outcome(intent=2, completed=1),
        StepFinished(step=1, summary="Moved a_b"),
        Reply(text="Moved a\\_b."),
        DONE,
    )
    assert (step.summary, said.effect) == ("", Effect("Move a_b", can_undo=True))


def test_a_new_version_of_an_old_reply_stays_with_its_request():
    shown = entries(
        Request(text="one"), Reply(text="a"), Request(text="two"), Reply(text="b", alternative_to=2)
    )
    assert [type(entry) for entry in shown] == [Request, Said, Request]
