import random
from contextlib import closing

import pytest

from sayso.agent.forks.foresight import SENSE, Foresight
from sayso.agent.forks.meanings import Meanings, Unread
from sayso.agent.forks.policy import Policy
from sayso.agent.web.weighing import fork_at
from sayso.errors import SaysoError
from sayso.learning.practice import findings
from sayso.learning.practice.clock import Clock
from sayso.learning.practice.course import Course
from sayso.learning.practice.curriculum import Curriculum
from sayso.learning.practice.journal import Journal
from sayso.learning.practice.matching import lessons, rivals_in
from sayso.learning.practice.order import Method, Run
from sayso.learning.practice.records import Match
from sayso.learning.practice.search import Mind, SiteSearch
from tests.fakes import small_models
from tests.learning.practice.world import EXERCISE, GOAL, PAGES, WAY, episode, meanings, mind

NEWSLETTER, BILLS = "turn off Newsletter - Emails", "turn off Bills - Emails"
ODD_GOAL = "No more bills, as I call your gossip"


@pytest.fixture(scope="module")
def sense():
    matches = [Match(goal=ODD_GOAL, gist=NEWSLETTER, site="site")] * 32 * 6
    *_, last = lessons(small_models()[1], None, matches, {"site": [NEWSLETTER, BILLS]}, lambda: 1)
    return last


def favourite(own):
    return fork_at(PAGES["open /mail"], ODD_GOAL, (), own)[0].moves[0].words


def test_a_sense_learns_what_a_request_means_and_leaves_the_embedder_alone(sense):
    taught = meanings().with_sense(sense)
    assert favourite(taught) == "turn off Newsletter"
    assert favourite(Meanings(small_models()[1])) == "turn off Bills"
    assert taught.nearness(GOAL, ["Bills"]) == meanings().nearness(GOAL, ["Bills"])


def test_the_sense_comes_and_goes_with_its_adapter(sense, tmp_path):
    for name, content in Foresight(mind().own, None, sense).files().items():
        (tmp_path / name).write_bytes(content)
    in_use = [tmp_path]
    policy = Policy(meanings(), lambda: in_use[-1])
    assert favourite(policy.meanings) == "turn off Newsletter"
    in_use.append(None)
    assert favourite(policy.meanings) == "turn off Bills"
    (tmp_path / SENSE).write_bytes(b"half a file")
    with pytest.raises(SaysoError, match=r"sense.*damaged.*rollback"):
        Foresight.of(tmp_path)


def test_a_search_that_reads_nothing_still_finds_the_match():
    unread = Mind(Unread(), mind().own, mind().world)
    dream = SiteSearch(unread, PAGES, EXERCISE).glimpse(GOAL)
    assert (dream.plan, dream.choices) == (WAY, ())
    assert dream.match == Match(goal=GOAL, gist=NEWSLETTER, site="site")


def test_a_success_gives_a_match(tmp_path):
    (journal := Journal(tmp_path, 0)).add(episode(*WAY))
    assert [each.gist for each in findings.matches(journal, 0)] == [NEWSLETTER]


def test_a_failure_gives_rivals_and_no_match(tmp_path):
    failed = episode(*WAY, success=False)
    (journal := Journal(tmp_path, 0)).add(failed)
    assert findings.matches(journal, 0) == []
    assert {NEWSLETTER, BILLS, "show the page: Account"} <= set(rivals_in([failed])["site"])


def test_before_and_after_are_compared_on_domains_that_are_never_practised(tmp_path):
    def domains(count, **choice):
        made = (curriculum.next(draw, (), **choice) for _ in range(count))
        return {each.place.rpartition("-")[0] for each in made if each.topic}

    with closing(Course(tmp_path)) as course:
        curriculum, draw = Curriculum(course, {}), random.Random(0)
        checked, practised = domains(30, set_aside=True), domains(300)
    assert len(checked) >= 3
    assert len(practised) >= 30
    assert not checked & practised


def test_with_no_world_model_its_time_goes_to_exploring():
    with_it, without = (
        Clock(Run(minutes=5, trial=False, method=Method(world_model=each)), lambda: 0.0)
        for each in (True, False)
    )
    assert without.left_in(0, "imagine") == without.left_in(0, "explore")
    assert without.left_in(0, "explore") > with_it.left_in(0, "imagine")
    assert without.left_in(0, "train") == pytest.approx(with_it.left_in(0, "train")) == 300
