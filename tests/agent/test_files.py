import pytest

from sayso.events import Paused, Reply
from sayso.tools.documents import read_document

LIST = "shopping list.md"


@pytest.mark.parametrize(
    ("request_", "gone", "written"),
    [
        (
            "put tea, jam and rye flour on the shopping list",
            [],
            {LIST: b"- bread\n- oat milk\n- tea\n- jam\n- rye flour\n"},
        ),
        (
            'Add "salt and vinegar" to my shopping list',
            [],
            {LIST: b"- bread\n- oat milk\n- salt and vinegar\n"},
        ),
        ("take the milk off my shopping list", [], {LIST: b"- bread\n"}),
        ("Replace Bread with bagels in the shopping list", [], {LIST: b"- bagels\n- oat milk\n"}),
        ("Add soap to my packing list", [], {"packing list.md": b"- soap\n"}),
        ("create a file called hi.txt saying hello there", [], {"hi.txt": b"hello there\n"}),
        (
            "rename ticket.pdf to boarding pass",
            ["Downloads/ticket.pdf"],
            {"Downloads/boarding pass.pdf": b"a ticket"},
        ),
        ("Move the manual to Home", ["Downloads/manual.pdf"], {"Home/manual.pdf": b"a manual"}),
        ("copy holiday.jpg into a folder called Photos", [], {"Photos/holiday.jpg": b"a photo"}),
        ("Delete ticket.pdf", ["Downloads/ticket.pdf"], {}),
        (
            "move all the PDFs in Downloads to Home",
            ["Downloads/manual.pdf", "Downloads/ticket.pdf"],
            {"Home/manual.pdf": b"a manual", "Home/ticket.pdf": b"a ticket"},
        ),
    ],
)
def test_a_change_is_one_approval_and_one_undo(chat, files, request_, gone, written):
    before = files()
    assert chat.say(request_).decision.kind == "approval"
    assert chat.approve().state == "done"
    assert files() == {name: text for name, text in before.items() if name not in gone} | written
    chat.tasks.undo(chat.task)
    assert (chat.wait().state, files()) == ("done", before)


def test_a_cell_is_found_by_its_row_and_column(chat, files):
    before = files()["monitors.csv"]
    chat.say("Change the price of Fir 32 to 259 in monitors.csv")
    chat.approve()
    assert files()["monitors.csv"] == before.replace(b"279", b"259")


def test_a_new_row_puts_each_value_under_a_column_of_its_kind(chat, files):
    chat.say("Add a row to expenses.csv: 2026-05-01, Stamps, Office, £4.20")
    chat.approve()
    assert files()["expenses.csv"].decode().endswith("2026-05-01,Stamps,Office,£4.20\n")


def test_tidy_asks_how_previews_every_move_and_undoes_in_one_step(chat, files):
    before = files()
    assert chat.say("Sort out my Downloads folder").decision.kind == "question"
    preview = chat.answer(option="kind").decision.preview
    assert all(name in preview for name in ("holiday.jpg", "manual.pdf", "ticket.pdf"))
    assert "film.mp4.part" in chat.approve().answer
    assert {"Downloads/Images/holiday.jpg", "Downloads/film.mp4.part"} <= files().keys()
    chat.tasks.undo(chat.task)
    assert (chat.wait().state, files()) == ("done", before)


def test_tidy_does_not_ask_what_it_was_told(chat):
    assert chat.say("organise Downloads by year").decision.kind == "approval"


def test_undo_asks_before_it_overwrites_a_later_edit(chat, folder, files):
    chat.say("Add eggs to my shopping list")
    chat.approve()
    (folder / LIST).write_bytes(b"my later edit")
    chat.tasks.undo(chat.task)
    assert chat.wait().decision.warnings
    chat.answer(option="deny")
    assert files()[LIST] == b"my later edit"


def test_a_folder_that_is_not_granted_raises_a_card(chat, tmp_path):
    (outside := tmp_path / "outside").mkdir()
    (outside / "diary.txt").write_text("Dear diary")
    decision = chat.say(f"Show me {outside}/diary.txt").decision
    assert (decision.kind, str(outside) in decision.prompt) == ("approval", True)
    assert "Dear diary" not in repr(chat.tasks.events(chat.task))
    assert "Dear diary" in chat.approve().answer


def test_with_no_folder_it_asks_for_one_and_then_for_the_grant(chat, folder):
    assert chat.say("When does my lease end?", folder=None).decision.kind == "question"
    assert chat.answer(text=str(folder)).decision.kind == "approval"
    assert "28 February 2027" in chat.approve().answer


def test_an_attachment_does_not_grant_its_folder(chat, engine, folder):
    engine.replies = ["Dear landlord"]
    lease = folder / "Home/lease.md"
    status = chat.say(
        "Draft a reply to this letter and save it as a PDF", folder=None, attachments=[lease]
    )
    assert "£1,150" in engine.prompts[0].messages[-1].content
    assert str(lease.parent) in status.decision.prompt
    assert chat.approve().decision.draft == "Dear landlord"
    chat.approve()
    [saved] = lease.parent.glob("*.pdf")
    assert read_document(saved).text == "Dear landlord"


@pytest.mark.parametrize("words", ["approve", "yes, go ahead"])
def test_yes_in_words_neither_approves_nor_ends_the_task(chat, files, words):
    before = files()
    asked = chat.say("Add tea to my shopping list").decision
    again = chat.answer(text=words).decision
    assert (again.preview, files()) == (asked.preview, before)
    chat.approve()
    assert files()["shopping list.md"].endswith(b"- tea\n")


@pytest.mark.parametrize(
    ("first", "then", "shown"),
    [
        ("Add tea to my shopping list", "and jam too", "+- jam"),
        ("Add tea to my shopping list", "also clean sponges", "+- clean sponges"),
        ("Add tea to my shopping list", "take oat milk off it", "-- oat milk"),
        ("Rename monitors.csv to a.csv", "actually call it b.csv", "a.csv → b.csv"),
        ("Copy monitors.csv to Home", "now rename the copy to b.csv", "Home/b.csv"),
    ],
)
def test_a_follow_up_builds_on_the_change_before_it(chat, first, then, shown):
    chat.say(first)
    chat.approve()
    assert shown in chat.say(then).decision.preview


def test_two_files_that_fit_are_a_choice(chat, folder):
    (folder / "lease.txt").write_text("The old lease")
    options = chat.say("Delete the lease").decision.options
    assert {option.label for option in options[:2]} == {"Home/lease.md", "lease.txt"}
    assert options[1].label in chat.answer(text="the second one").decision.preview


def test_a_name_that_is_not_there_is_never_swapped_for_another(chat):
    assert "can't find" in chat.say("Delete budget.xlsx").answer
    assert not chat.events(Paused)


def test_a_damaged_file_is_named_as_such(chat, folder):
    status = chat.say("Summarise this", attachments=[folder / "Downloads/manual.pdf"])
    assert (status.state, "manual.pdf" in status.error) == ("failed", True)


def test_look_up_quotes_the_passage_with_its_file(chat, folder):
    answer = chat.say("How much is the rent?").answer
    [citation] = chat.events(Reply)[0].citations
    assert "£1,150 a month" in answer
    assert "Home/lease.md" in answer
    assert citation.quote in (folder / "Home/lease.md").read_text("utf-8")


def test_look_up_says_when_it_is_not_there_and_names_what_it_could_not_read(chat):
    answer = chat.say("What is my passport number?").answer
    assert "did not find" in answer
    assert "manual.pdf" in answer


def test_a_document_too_long_for_the_model_is_not_cut_silently(chat, engine, folder):
    filler = "\n\n".join(f"Clause {n} concerns the upkeep of hedge number {n}." for n in range(500))
    (folder / "long.txt").write_text(f"{filler}\n\nThe deposit is returned within ten days.")
    engine.replies = ["A letter"]
    chat.say("Write a letter about the deposit based on long.txt")
    assert "returned within ten days" in engine.prompts[0].messages[-1].content
    assert "too long for the model" in repr(chat.tasks.events(chat.task))


def test_words_after_a_colon_are_an_instruction_when_a_file_is_named(chat, engine):
    engine.replies = ["No pets."]
    chat.say("Summarise lease.md: keep to what it says about animals")
    assert "No pets may be kept" in engine.prompts[0].messages[-1].content


def test_a_row_is_removed_by_what_it_holds(chat, files):
    before = files()["monitors.csv"]
    chat.say("Remove Damson 27 from monitors.csv")
    chat.approve()
    assert files()["monitors.csv"].splitlines() == [
        row for row in before.splitlines() if b"Damson" not in row
    ]


def test_a_file_that_is_named_only_when_asked_can_be_new(chat, files):
    assert chat.say("add marmalade").decision.prompt == "Which file do you mean?"
    chat.answer(text="pantry.txt")
    chat.approve()
    assert files()["pantry.txt"].strip() == b"marmalade"


def test_listing_and_finding(chat):
    assert chat.say("How many PDFs are in Downloads?").answer.startswith("2 files")
    assert "Home/lease.md" in chat.say("which files mention pets?").answer


def test_what_it_says_that_it_did_comes_from_the_log(chat):
    chat.say("Add eggs to my shopping list")
    chat.answer(option="deny")
    assert "No file has been changed" in chat.say("what did you change?").answer
    chat.say("Add jam to my shopping list")
    chat.approve()
    assert LIST in chat.say("what did you change?").answer
