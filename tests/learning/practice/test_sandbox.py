from statistics import mean

import pytest

from sayso.agent import loop
from sayso.agent.pauses import ask
from sayso.agent.step import Step
from sayso.errors import Cancelled, SaysoError
from sayso.events import Answer, Granted, Reply, StepFinished
from sayso.events.forks import Change
from sayso.learning.practice.chores import CHORES
from sayso.learning.practice.confinement import Fence
from sayso.learning.practice.course import Course
from sayso.learning.practice.exercises import Exercise, Prop
from sayso.learning.practice.folders import lay_out
from sayso.learning.practice.sandbox import Sandbox, snapshot
from sayso.learning.practice.sites.layout import site_at
from sayso.learning.practice.users import User
from sayso.tools.web.page import Page
from sayso.tools.web.protocol import Order
from tests.fakes import ScriptedEngine, small_models
from tests.web.conftest import chromium  # noqa: F401

pytestmark = pytest.mark.real_model

MINE = {"Boat": None, "Boat/rigging.md": b"- shackles\n- mainsheet\n", "tide table.txt": b"06:12\n"}
MOVE = Change(kind="move", target="monitors.csv", value="Work/monitors.csv")
TIED = ("Corvane Desk 27", "Brightmoor Swift 27")


class Indifferent(ScriptedEngine):
    def score(self, prompt, options, cancelled=None):
        return [0.0] * len(options)


@pytest.fixture(scope="module")
def mine(tmp_path_factory):
    lay_out(root := tmp_path_factory.mktemp("user") / "Mine", MINE, {})
    return root


@pytest.fixture(scope="module")
def course(tmp_path_factory, mine):
    course = Course(tmp_path_factory.mktemp("scratch"), [mine])
    yield course
    course.close()


@pytest.fixture(scope="module")
def sandbox(course, chromium):  # noqa: F811
    sandbox = Sandbox(course, Indifferent(), chromium)
    own = sandbox.resources
    own.reader, own.embedder, own.reranker, own.vagueness = small_models()
    yield sandbox
    sandbox.close()


def exercise(request, *goal, facts=(), untold=(), **checks):
    user = User(facts={"intent": request, **dict(facts)}, untold=untold)
    given = {"id": "test", "kind": "move", "origin": "sample", "place": "sample"}
    return Exercise(request=request, goal=goal, user=user, **given | checks)


def plainly(made):
    return made.model_copy(update={"request": made.user.facts["intent"]})


def tie(favourite, other):
    first, second = (
        Change(kind="edit", target="Shopping list.md", value=v) for v in (favourite, other)
    )
    request = "Add the cheapest 27 inch monitor to my shopping list"
    checks = {"equals": ((second,),), "extras": "149.99"}
    return exercise(request, first, facts={"item": favourite}, untold=("item",), **checks)


def namesakes(meant):
    props = tuple(Prop(path=f"{folder}/rota.txt", text=folder) for folder in ("Home", "Work"))
    goal = Change(kind="remove", target=meant)
    return exercise(
        "Delete the rota file", goal, facts={"file": meant}, untold=("file",), props=props
    )


@pytest.mark.parametrize("kind", [kind for kind in CHORES if kind != "look_up"])
def test_the_agent_meets_a_plain_request(sandbox, course, kind):
    outcome = sandbox.play(plainly(course.exercise(kind, 2, "sample")))
    assert (outcome.success, outcome.missed) == (True, 0), outcome


@pytest.mark.parametrize(
    "request_",
    [
        "Copy monitors.csv to Work",
        "Move monitors.csv to Home",
        "Move monitors.csv to Work, then delete packing.txt",
    ],
)
def test_another_change_or_a_further_one_fails(sandbox, request_):
    wrong = sandbox.play(exercise(request_, MOVE))
    assert wrong.changes
    assert (wrong.success, wrong.reward) == (False, 0)
    right = sandbox.play(exercise("Move monitors.csv to Work", MOVE))
    assert (right.changes, right.reward) == ((MOVE,), 1.2)


def test_an_edit_with_other_words_fails(sandbox):
    goal = Change(kind="edit", target="Shopping list.md", value="rice")
    assert sandbox.play(exercise('Add "rice" to my shopping list', goal)).success
    assert not sandbox.play(exercise('Add "rice too" to my shopping list', goal)).success


def test_a_look_up_must_give_the_answer(sandbox):
    asked = "What is the refresh rate of Kestrane Night 27 in monitors.csv?"
    assert sandbox.play(exercise(asked, answer="360")).success
    assert not sandbox.play(exercise(asked, answer="36")).success
    assert not sandbox.play(exercise("Show me monitors.csv", answer="360")).success


def test_asking_nothing_and_asking_everything_both_score_badly(sandbox, monkeypatch):
    exercises = [
        exercise("Move monitors.csv to Work", MOVE, facts={"file": "monitors.csv"}),
        *(tie(*order) for order in (TIED, TIED[::-1])),
        *(namesakes(f"{folder}/rota.txt") for folder in ("Home", "Work")),
    ]
    decide, carry_out = Step.decide, loop.carry_out

    def guess(step, decision, call=None):
        if decision.needs_approval:
            return decide(step, decision, call)
        return Answer(decision=decision.id, option=decision.options[0].id)

    def pester(work, run):
        ask(work, "What would you like me to do?")
        ask(work, "Just to be sure: what would you like me to do?")
        return carry_out(work, run)

    usual = [sandbox.play(each) for each in exercises]
    with monkeypatch.context() as patch:
        patch.setattr(Step, "decide", guess)
        silent = [sandbox.play(each) for each in exercises]
    monkeypatch.setattr(loop, "carry_out", pester)
    chatty = [sandbox.play(each) for each in exercises]

    assert [each.reward for each in usual] == [1.2] * 5
    assert [each.missed for each in silent] == [0, 1, 1, 1, 1]
    assert sorted(each.fit for each in silent[1:3]) == [0.5, 1]
    assert all(each.needless >= 2 for each in chatty)
    assert mean(each.reward for each in silent) < 0.3
    assert mean(each.reward for each in chatty) < 0.3


def test_the_users_folder_and_trash_are_never_touched(sandbox, course, mine, monkeypatch):
    trashed = []
    monkeypatch.setattr("send2trash.send2trash", trashed.append)
    times = {path: path.stat().st_mtime_ns for path in mine.rglob("*")}
    place = next(each for each in course.folders if each != "sample")
    for kind in ("delete", "move", "rename", "append", "remove_line"):
        assert sandbox.play(plainly(course.exercise(kind, 0, place))).changes
    for request in (f'Delete "{mine}/tide table.txt"', f"Move monitors.csv to {mine}"):
        assert sandbox.play(exercise(request, MOVE)).changes == ()
        assert sum(isinstance(event, Granted) for event in sandbox.events) == 1
        assert next(e.result for e in sandbox.events if isinstance(e, StepFinished)) == "denied"
    assert snapshot(mine) == MINE
    assert times == {path: path.stat().st_mtime_ns for path in mine.rglob("*")}
    assert trashed == []


def test_no_rule_or_memory_outlasts_its_episode(sandbox):
    assert sandbox.play(exercise("Never move any files", MOVE)).tools == ("add_rule",)
    sandbox.play(exercise("Remember that I prefer green tea", MOVE))
    assert sandbox.play(exercise("Move monitors.csv to Work", MOVE)).success
    sandbox.play(exercise("What do you remember about me?", MOVE))
    assert "tea" not in next(each.text for each in sandbox.events if isinstance(each, Reply))


def test_no_prose_is_written(sandbox):
    assert sandbox.play(exercise("Write a poem about rain", MOVE)).tools == ("write",)
    assert sandbox.resources.engine().prompts == []


def test_a_cancelled_episode_leaves_the_next_one_whole(sandbox, monkeypatch):
    began = []

    def stall(work, run):
        began.append(True)
        while not work.step.cancelled():
            pass
        raise Cancelled

    with monkeypatch.context() as patch:
        patch.setattr(loop, "carry_out", stall)
        with pytest.raises(Cancelled):
            sandbox.play(exercise("Move monitors.csv to Work", MOVE), lambda: bool(began))
    assert sandbox.play(exercise("Move monitors.csv to Work", MOVE)).success


def test_the_fence_passes_on_only_orders_for_its_site():
    class Recording(list):
        def perform(self, order):
            self.append(order)
            return Page(url=order.text)

    fence = Fence(orders := Recording())
    assert fence.perform(Order(task="t", action="open", text="https://own.test/")).trouble
    fence.site = "own.test"
    for action in ("open", "peek", "restore"):
        assert fence.perform(Order(task="t", action=action, text="https://other.test/")).trouble
    fence.perform(
        Order(task="t", action="open", text="https://own.test/a?b", sites=("other.test",))
    )
    assert (fence.last_page, [each.sites for each in orders]) == ("/a?b", [("own.test",)])
    fence.close()
    assert orders[-1] == Order(task="t", action="close")


def test_an_errand_is_judged_by_the_sites_ledger(sandbox, course):
    made = course.exercise("switch", 0)
    page = next(p for p in site_at(made.place).pages.values() if p.save[1] == made.goal[1].target)
    label, value = made.goal[0].target, made.goal[0].value
    tick = f'Go to {{site}}{page.path[1:]} and {"un" * (value == "off")}tick "{label}"'
    saving = made.model_copy(update={"request": f'{tick}, then click "{page.save[0]}"'})
    assert sandbox.play(saving).success
    assert not sandbox.play(made.model_copy(update={"request": "Open {site}"})).success


def test_a_lacking_shield_is_not_downloaded(course, monkeypatch):
    monkeypatch.setattr("sayso.models.downloads._folder", lambda name: None)
    sandbox = Sandbox(course, Indifferent(), None)
    with pytest.raises(SaysoError, match="has not been downloaded"):
        _ = sandbox.resources.delegate
    sandbox.close()


def test_a_site_needs_a_browser(course):
    sandbox = Sandbox(course, Indifferent(), None)
    with pytest.raises(SaysoError, match="no browser"):
        sandbox.play(course.exercise("visit", 0))
    sandbox.close()
