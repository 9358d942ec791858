import random
import re

import pytest

from sayso.agent.forks import policy
from sayso.agent.forks.foresight import SELF_MODEL, Foresight, SelfModel, WorldModel
from sayso.agent.forks.lookahead import is_dead_end
from sayso.agent.harness import Unlogged
from sayso.errors import SaysoError
from sayso.events import Browsed, Request
from sayso.events.forks import Change
from sayso.learning.adapters.verdicts import judge, with_practice
from sayso.learning.practice.explorer import Explorer
from sayso.learning.practice.findings import trusted_dreams
from sayso.learning.practice.hindsight import choices_in
from sayso.learning.practice.journal import ROUNDS_KEPT, Journal
from sayso.learning.practice.reasons import explained, own_rows
from sayso.learning.practice.records import Episode
from sayso.learning.practice.search import SiteSearch
from sayso.learning.practice.syllabus import example_of, scrubbed
from sayso.store.adapters import Practised
from tests.fakes import ScriptedEngine
from tests.learning.practice.world import EXERCISE, GOAL, PAGES, WAY, episode, meanings, mind, walk

WRONG = (*WAY[:2], "turn off Bills", "click Save")


def words(choices):
    return [
        tuple(None if at is None else each.fork.moves[at].words for at in (each.good, each.bad))
        for each in choices
    ]


def dream(pages=PAGES, seed=0):
    return SiteSearch(mind(), pages, EXERCISE).dream(GOAL, random.Random(seed))


def test_the_world_model_predicts_a_move_that_it_never_saw():
    fork = walk(*WAY)[2].fork
    world = WorldModel.fitted(walk(*WRONG), lambda: None)
    move = next(each for each in fork.moves if each.words == "turn off Newsletter")
    assert world.predict(move)[0] == Change(kind="set", target="Newsletter", value="off")


def test_search_finds_the_shortest_way_and_pairs_it_with_worse_branches():
    found = dream()
    assert found.plan == WAY
    assert ("click Account", "click News") in words(found.choices)


def test_search_finds_the_way_on_from_a_wrong_turn():
    recoveries = [
        c for seed in range(6) for c in dream(seed=seed).choices if c.source == "recovery"
    ]
    assert "click Account" in {words([c])[0][0] for c in recoveries if c.fork.title == "News"}


def test_search_makes_nothing_up_about_a_page_never_seen():
    assert dream({key: page for key, page in PAGES.items() if page.title != "Emails"}) is None


@pytest.mark.parametrize(("held", "kept"), [([], 0), ([True, False, False], 0), ([True] * 3, 1)])
def test_imagined_rows_count_only_if_enough_replays_hold(tmp_path, held, kept):
    journal, other = Journal(tmp_path, 0), EXERCISE.model_copy(update={"id": "other"})
    journal.add(dream())
    for success in held:
        replay = episode(*WAY, success=success, is_replay=True)
        journal.add(replay.model_copy(update={"exercise": other}))
    assert len(trusted_dreams(journal, 0)) == kept


def test_a_success_is_set_against_a_failure_and_its_own_detour():
    attempts = [episode(*WRONG, success=False), episode("click News", *WAY)]
    taught = words(choices_in(attempts))
    assert ("turn off Newsletter", "turn off Bills") in taught
    assert taught[0] == ("click Account", "click News")
    alone = words(choices_in(attempts, failures=False))
    assert alone[0] == ("click News", None)
    assert {bad for _, bad in alone} == {None}


@pytest.mark.parametrize("outcome", [{"success": False}, {"missed": 1}])
def test_neither_a_failure_nor_a_lucky_guess_is_copied(outcome):
    assert list(choices_in([episode(*WAY, **outcome)])) == []


def test_a_row_from_the_users_folder_is_marked_and_keeps_no_real_name():
    theirs = EXERCISE.model_copy(update={"origin": "folder"})
    choice = list(choices_in([episode(*WAY).model_copy(update={"exercise": theirs})]))[2]
    hidden = scrubbed(choice, lambda texts: [re.sub("(?i)newsletter", "X", t) for t in texts])
    assert choice.is_personal
    assert example_of(hidden).good == "turn off X"
    assert "newsletter" not in hidden.model_dump_json().lower()


def test_after_a_failure_another_deed_is_tried():
    fork, failed = walk(*WAY)[2].fork, [episode(*WAY, success=False)]
    first = Explorer(meanings(), None, PAGES).choose(None, fork)[0]
    again = Explorer(meanings(), None, PAGES, failed=failed).choose(None, fork)[0]
    assert fork.moves[first].words == "turn off Newsletter" != fork.moves[again].words


def adapter_with(foresight, folder):
    for name, content in foresight.files().items():
        (folder / name).write_bytes(content)
    return policy.Policy(meanings(), lambda: folder)


def test_the_language_model_is_asked_only_when_the_self_model_is_unsure(tmp_path):
    fork = walk(*WAY)[2].fork
    deeds = (move for move in fork.moves if "explores" not in move.facts)
    level = fork.model_copy(
        update={"moves": tuple(move.model_copy(update={"prior": 0.0}) for move in deeds)}
    )
    own, engine = adapter_with(Foresight(mind().own), tmp_path), ScriptedEngine("turn off Bills")
    assert own.choose(Unlogged(engine), fork) == (0, "self-model")
    assert engine.prompts == []
    chosen, by = own.choose(Unlogged(engine), level)
    assert (level.moves[chosen].words, by) == ("turn off Bills", "model")


def test_a_model_ranks_the_looks_but_cannot_end_the_looking():
    fork = walk(*WAY)[0].fork
    eager = {"finish": 50.0, "click News": 5.0}
    logits = policy.heedful(fork, [eager.get(move.words, 0.0) for move in fork.moves])
    assert fork.moves[policy.ranking(logits)[0]].words == "click News"


def test_the_deed_for_which_it_came_back_outweighs_another_look():
    there = (*WAY[:2], "open News", "back to Newsletter")
    first, again = (walk(*way, WAY[2])[-1].move for way in (WAY[:2], there))
    assert again.prior > first.prior + policy._CAUTION
    saving = walk(*there, *WAY[2:4])[-1].fork
    assert not any("came back for it" in move.facts for move in saving.moves)


def test_a_self_model_learns_a_choice_and_a_later_one_goes_on_from_it():
    fork = walk(*WAY)[0].fork
    taught = SelfModel.fitted([(fork, 1)], lambda: None)
    later = SelfModel.fitted([], lambda: None, taught)
    assert taught.weigh(fork)[1] > mind().own.weigh(fork)[1] + 0.5
    assert later.weigh(fork) == taught.weigh(fork)


def test_a_move_that_changes_nothing_is_a_dead_end():
    strides = walk(*WAY)
    idle = [each.model_copy(update={"change": Change()}) for each in strides[2:3]]
    world = WorldModel.fitted([*strides[:2], *idle], lambda: None)
    verdicts = [is_dead_end(mind().own, world, s.fork, s.move, ()) for s in strides[1:3]]
    assert verdicts == [False, True]


def test_a_damaged_self_model_is_named(tmp_path):
    (tmp_path / SELF_MODEL).write_bytes(b"half a file")
    with pytest.raises(SaysoError, match=r"self-model.*damaged.*rollback"):
        Foresight.of(tmp_path)


def test_a_kill_loses_only_the_entry_that_was_being_written(tmp_path):
    Journal(tmp_path, 0).add(first := episode(*WAY))
    with (tmp_path / "round-0.jsonl").open("ab") as file:
        file.write(first.model_dump_json().encode()[:200])
    Journal(tmp_path, 0).add(second := episode(*WRONG, success=False))
    assert list(Journal(tmp_path, 0).of(Episode)) == [first, second]


def test_old_rounds_are_let_go(tmp_path):
    journal = Journal(tmp_path, 0)
    for number in range(ROUNDS_KEPT + 3):
        journal.turn_to(number)
        journal.add(episode())
    assert len(list(tmp_path.iterdir())) == len(list(journal.of(Episode))) == ROUNDS_KEPT


def test_a_demonstration_gets_a_reason_unless_its_task_is_private(store):
    for private in (False, True):
        task = store.log.create("Newsletter", private=private)
        store.log.append(task, Request(text="Stop the newsletter at example.org"))
        for by, label in (("agent", "News"), ("user", "Account")):
            store.log.append(
                task, Browsed(action="click", url="https://example.org/", label=label, by=by)
            )
    (row,) = own_rows(store.log)
    row = explained(ScriptedEngine("Because settings are there."), row)
    assert (row.example.good, row.reason_by) == ("click Account", "model")
    assert row.example.reason == "Because settings are there."
    assert "click News" in row.example.prompt[-1].content


@pytest.mark.parametrize(
    ("gained", "lost", "changes", "steps_lost", "verdict"),
    [
        (12, 1, {}, 0, "better"),
        (3, 1, {}, 0, "unsure"),
        (1, 12, {}, 0, "worse"),
        (12, 1, {"extra_pauses": 1}, 0, "unsure"),
        (12, 1, {"against": "another"}, 0, "unsure"),
        (12, 1, {}, 5, "worse"),
    ],
)
def test_practice_promotes_only_a_clear_gain_at_no_cost(gained, lost, changes, steps_lost, verdict):
    trial = judge(None, [], [True] * 50, [False] * steps_lost + [True] * (50 - steps_lost))
    facts = {"against": None, "gained": gained, "lost": lost, "extra_pauses": 0, "report": ()}
    assert with_practice(trial, Practised(**facts | changes)).verdict == verdict
