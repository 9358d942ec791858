import hashlib
import os
import re
import subprocess
import sys

import pytest

from sayso.errors import InputError
from sayso.events import Request, StepFinished, StepStarted
from sayso.learning.practice.chores import CHORES
from sayso.learning.practice.course import KINDS, Course, shapes
from sayso.learning.practice.exercises import SITE, Exercise
from sayso.learning.practice.folders import lay_out
from sayso.learning.practice.wordings import library

DIGEST = """
import hashlib, pathlib, sys
from sayso.learning.practice.course import KINDS, Course
course = Course(pathlib.Path(sys.argv[1]))
made = [course.exercise(kind, seed).model_dump_json() for kind in KINDS for seed in range(4)]
print(hashlib.sha256("".join(made).encode()).hexdigest())
"""


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("scratch"))
    yield course
    course.close()


@pytest.mark.parametrize("kind", KINDS)
def test_exercises_are_whole_varied_and_storable(course, kind):
    made = [course.exercise(kind, seed) for seed in range(40)]
    assert len({each.request for each in made}) >= 35
    for each in made:
        assert Exercise.model_validate_json(each.model_dump_json()) == each
        assert (SITE in each.request) == each.is_web
        said = f"{each.request} {each.user.facts['intent']}".replace(SITE, "")
        assert not re.search(r"[{}\[\]|]", said)
        assert each.goal or each.answer or each.found


def test_every_wording_says_all_that_its_form_must():
    for kind, forms in library("files.toml").items():
        templates = {
            name: text.strip().splitlines() for name, text in forms.items() if name != "best"
        }
        assert sum(map(len, templates.values())) >= 24, kind
        for plain, *others in templates.values():
            for line in others:
                assert set(re.findall(r"{\w+}", line)) == set(re.findall(r"{\w+}", plain)), line


def test_another_process_makes_the_same_exercises(course, tmp_path):
    made = [course.exercise(kind, seed).model_dump_json() for kind in KINDS for seed in range(4)]
    command = [sys.executable, "-c", DIGEST, str(tmp_path)]
    printed = subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": "7"}, text=True)
    assert printed.strip() == hashlib.sha256("".join(made).encode()).hexdigest()


def test_a_place_gives_more_exercises_there(course):
    place = course.exercise("row", 1).place
    assert {course.exercise("row", seed, place).place for seed in range(5)} == {place}
    assert course.exercise("move", 1, place) is None
    assert course.exercise("row", 1, "sample") is None
    with pytest.raises(InputError, match="no kind"):
        course.exercise("juggle", 1)


def test_exercises_on_a_picked_folder_use_its_own_files(tmp_path):
    content = {
        "Boat": None,
        "Boat/rigging.md": b"- shackles\n- mainsheet\n- spare halyard\n",
        "sails.csv": b"model;weight\nStorm;4,5\nGenoa;9,0\nJib;6,2\n",
    }
    lay_out(tmp_path / "mine", content, {})
    course = Course(tmp_path / "scratch", [tmp_path / "mine"])
    place = next(each for each in course.folders if each != "sample")
    for kind in CHORES:
        made = course.exercise(kind, 0, place)
        assert made.origin == "folder"
        assert all(prop.like in content for prop in made.props)
        assert made.user.facts.get("file", "sails.csv") in content
    course.close()


def test_a_folder_with_no_table_has_no_picks(tmp_path):
    lay_out(tmp_path / "mine", {"scan.pdf": b"not a PDF"}, {})
    course = Course(tmp_path / "scratch", [tmp_path / "mine"])
    place = next(each for each in course.folders if each != "sample")
    assert course.exercise("pick", 0, place) is None
    assert [each.kind for each in course.exercise("move", 0, place).goal] == ["create", "move"]
    assert course.exercise("pick", 0).origin == "sample"
    course.close()


def test_shapes_follow_past_tools_and_most_of_all_failures(store):
    usual = shapes(store.log)
    for tool, result, private in [
        ("copy", "ok", False),
        ("move", "denied", False),
        ("delete", "failed", True),
    ]:
        task = store.log.create("Task", private=private)
        store.log.append(task, Request(text="rename rename rename"))
        step = store.log.append(task, StepStarted(tool=tool, title="", request="rename"))
        store.log.append(task, StepFinished(step=step.id, summary="", result=result))
    weights = shapes(store.log)
    assert usual["move"] == usual["copy"] > usual["shop"] > 0
    assert weights["move"] > weights["copy"] > weights["delete"] == weights["rename"] > 0
    assert sum(weights.values()) == pytest.approx(1)
