"""Whole look-ups, with the real small models."""

import re
from pathlib import Path

import pytest

from sayso.agent import claims, composing, evidence, shelf
from sayso.agent.files_first import is_on_own_affairs
from sayso.agent.owners import _is_same
from sayso.errors import SaysoError
from sayso.events import ModelCall, Notice, Reply, StepFinished
from sayso.tools import indexing
from sayso.tools.documents import Passage
from tests.tools.test_ocr import picture, saved

pytestmark = pytest.mark.real_model


@pytest.fixture
def passports(folder):
    (folder / "one.txt").write_text("Passport\nName: Anna Berg\nPassport number: X1111111\n")
    (folder / "Tomas").mkdir()
    (folder / "Tomas/passport.txt").write_text("Passport\nPassport number: Y2222222\n")


def test_a_like_fact_about_something_else_is_not_an_answer(chat):
    answer = chat.say("When does my gym membership end?").answer
    assert answer.startswith("I did not find that in your files. I read 5 files.")
    assert all(name in answer for name in ("manual.pdf", "ticket.pdf", "holiday.jpg"))
    assert "manual.pdf is damaged" in chat.events(StepFinished)[0].detail


def test_a_question_goes_to_the_files_first_and_then_where_it_was_bound(
    chat, new_chat, engine, folder
):
    (folder / "minutes.md").write_text("# Website\n\nWe agreed to go live on December 2.")
    assert "December 2" in chat.say("When is the website going live?").answer
    engine.replies = ["Six minutes."]
    assert new_chat().say("How long do I boil an egg?").answer == "Six minutes."


def test_it_asks_whose_and_keeps_to_the_answer(chat, passports):
    options = chat.say("What is my passport number?").decision.options
    assert [each.label for each in options[:3]] == ["Anna Berg", "Tomas", "All of them"]
    for answer in (chat.answer(option="2").answer, chat.say("What's my passport number?").answer):
        assert ("Y2222222" in answer, "X1111111" in answer) == (True, False)


def test_it_does_not_ask_when_the_question_says_whose(chat, passports):
    answer = chat.say("What is Anna's passport number?").answer
    assert ("X1111111" in answer, "Y2222222" in answer) == (True, False)
    assert chat.say("What is Clara's passport number?").answer.startswith("I did not find")


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("Sam", "Samuel Okafor", True),
        ("Ms Raman", "Priya Raman", True),
        ("Mr Okafor", "Mrs Okafor", False),
        ("Helen Okafor", "Samuel Okafor", False),
        ("Paul Ng", "Paula Ng", False),
    ],
)
def test_who_is_one_person(one, other, same):
    assert _is_same(one, other) == same


def test_the_last_bill_is_the_latest_of_its_kind(chat, folder):
    for kind, year in [*(("Gas", year) for year in range(2001, 2017)), ("Water", 2020)]:
        text = f"# {kind} bill\n\nDate: 3 March {year}\n\nThe amount due is £{year % 100}."
        (folder / f"bill {year * 7 % 23}.md").write_text(text)
    answer = chat.say("How much was my last gas bill?").answer
    assert re.findall(r"£\d+", answer) == ["£16"]


def test_each_of_two_questions_is_answered_or_said_to_be_missing(chat):
    answer = chat.say("When does the lease end, and how much is the rent?").answer
    assert ("28 February 2027" in answer, "£1,150" in answer) == (True, True)
    answer = chat.say("How much is the rent and who is my dentist?").answer
    assert "£1,150" in answer
    assert "I found no answer to “who is my dentist?” I read 5 files." in answer


def test_an_answer_from_a_photo_is_marked(chat, folder):
    lines = [(20, "Your locker number is 4417.")]
    (folder / "IMG_1.jpg").write_bytes(saved(picture(lines), "JPEG"))
    answer = chat.say("What is my locker number?").answer
    assert "4417" in answer
    assert "read by OCR" in answer
    assert chat.events(Reply)[0].citations[0].scanned


def test_a_quote_that_the_file_no_longer_holds_is_never_shown(chat, folder, monkeypatch):
    monkeypatch.setattr(indexing, "stamp_of", lambda _: "1 unchanged")
    assert "£1,150" in chat.say("How much is the rent?").answer
    (folder / "Home/lease.md").write_text("The rent is £999 a month.")
    answer = chat.say("How much is the rent?").answer
    assert ("£1,150" in answer, "£999" in answer) == (False, True)


def test_files_that_there_was_no_time_for_are_named_and_read_next_time(chat, monkeypatch):
    with monkeypatch.context() as hurried:
        hurried.setattr(shelf, "_SECONDS_FOR_TEXT", 1e-9)
        hurried.setattr(evidence, "_SECONDS_FOR_MORE_TEXT", 1e-9)
        answer = chat.say("How much is the rent?").answer
    assert "I read 0 files. I have not finished reading" in answer
    assert "Home/lease.md" in answer
    assert "£1,150" in chat.say("How much is the rent?").answer


def test_reading_shows_progress_stops_between_files_and_goes_on(chat, sayso, store, monkeypatch):
    advance, read, shown = indexing.advance, [], []

    def stop_at_the_second(index, entry, embed):
        read.append((entry.path, entry.need))
        if len(read) == 2:
            task = store.log.tasks()[0].id
            shown.append(store.live.get(task).activity)
            sayso.tasks.stop(task)
            store.close()
        return advance(index, entry, embed)

    monkeypatch.setattr(indexing, "advance", stop_at_the_second)
    monkeypatch.setattr(shelf, "_SECONDS_BETWEEN_REPORTS", 0)
    assert chat.say("How much is the rent?").state == "stopped"
    assert shown == ["Reading your files: 1 of 8"]
    sayso.tasks.resume(chat.task)
    assert "£1,150" in chat.wait().answer
    assert len(read) == len(set(read))


def test_without_the_reading_model_it_answers_and_says_so(chat, monkeypatch):
    def offline(*_):
        raise SaysoError("Offline.")

    monkeypatch.setattr("sayso.agent.extracting.fetch", offline)
    monkeypatch.setattr(evidence, "local_folder", lambda _: None)
    assert "£1,150" in chat.say("How much is the rent?").answer
    assert "less exact" in chat.events(Notice)[0].text


def test_a_providers_claims_are_linked_or_left_out(chat, sayso, monkeypatch):
    said = 'You pay £1,150 a month. The lease says "rent is waived in August".'
    call = ModelCall(job="look_up", prompt=(), output=said, model="big", remote="cloud")
    monkeypatch.setattr(composing, "_ask", lambda *_: composing.Written(call, said))
    sayso.remotes.add("cloud", url="https://provider.invalid/v1", model="big")
    answer = chat.say("How much is the rent?", remote="cloud").answer
    assert answer == "You pay £1,150 a month. [1]\n\n[1] **Home/lease.md**"
    assert "£1,150" in chat.events(Reply)[0].citations[0].quote
    assert "left out 1 sentence" in chat.events(Notice)[-1].text


RENT = Passage(Path("lease.pdf"), 1, "The rent is £1,150 a month. It is paid to Ann Lee.")
PETS = Passage(Path("lease.pdf"), 2, "No pets may be kept without the landlord’s consent.")


@pytest.mark.parametrize(
    ("reply", "kept"),
    [
        ("It is £1150 a month.", "It is £1150 a month. [1]"),
        ("It is £1,250 a month.", ""),
        ("The rent is paid to Bob.", ""),
        ("Parking is included.", ""),
        ("The documents do not mention the rent.", ""),
        ('It says "£1,150 a month. It is paid".', 'It says "£1,150 a month. It is paid". [1]'),
        ("> The rent is paid a month late.", ""),
        (
            "No. Pets need “the landlord's consent” [7].\n- Rent is £1,150.",
            "No. Pets need “the landlord's consent”. [1]\n- Rent is £1,150. [2]",
        ),
    ],
)
def test_a_claim_needs_its_quotes_figures_and_names_in_a_passage(reply, kept):
    assert claims.check(reply, "What is the rent?", [RENT, PETS]).text == kept


@pytest.mark.parametrize(
    ("question", "is_own"),
    [
        ("When was the company founded?", True),
        ("Who founded the firm?", True),
        ("How many members does the tennis club have?", True),
        ("What year did our bakery open?", True),
        ("When was the company Microsoft founded?", False),
        ("Who invented the car?", False),
        ("Who was the founder of stoicism?", False),
        ("What is the capital of Peru?", False),
        ("What is the best way to motivate the team?", False),
        ("How do I clean the house quickly?", False),
    ],
)
def test_a_question_about_the_user_s_affairs_is_told_from_a_general_one(question, is_own):
    assert is_on_own_affairs(question) == is_own


@pytest.mark.parametrize("before", [None, "What is 7 * 6?"])
def test_no_model_is_asked_about_the_user_s_affairs(chat, before):
    if before:
        chat.say(before)
    assert chat.say("When was the company founded?").answer.startswith("I did not find that")
    assert not chat.events(ModelCall)


def test_a_model_s_answer_that_might_pass_for_a_look_up_is_marked(chat, engine):
    engine.replies = ["Alexander Bell."]
    assert chat.say("Who invented the telephone?").answer == "Alexander Bell."
    assert "does not come from your files" in chat.events(Notice)[-1].text


@pytest.mark.parametrize(
    ("sentence", "is_kept"),
    [
        ("It runs for five years.", False),
        ("The deposit is £2,000.", False),
        ("The two parties agree on £1,150 for one month.", True),
    ],
)
def test_a_summary_loses_a_figure_that_its_file_lacks(chat, engine, sentence, is_kept):
    engine.replies = [f"It is a lease. {sentence}"]
    answer = chat.say("Summarise lease.md").answer
    assert answer == (f"It is a lease. {sentence}" if is_kept else "It is a lease.")
    assert any("left out 1 sentence" in each.text for each in chat.events(Notice)) != is_kept
