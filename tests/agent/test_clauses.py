import pytest

from sayso.agent.clauses import end_of_reading


@pytest.mark.parametrize(
    "marked",
    [
        "Read Clinic letter.docx |and add 'book a test' to todo.md",
        "Please read 'Q3 report.v2.pdf', |and also put milk on my shopping list",
        "Show me packing.txt |and delete it",
        "Open Lease.pdf |and add 'sign it' to todo.md",
        "Look through notes.md |and move ticket.pdf to Travel",
        "Open todo.md and add milk",
        "Open todo.md and add 'print a.pdf' to it",
        "Open a.txt and rename it to b.txt",
        "Check Expenses.xlsx and set the amount of Taxi to 20",
        "Read Lease.pdf and tell me when it ends",
        "Read a.pdf and b.pdf",
        "Add 'read notes.md and add totals' to todo.md",
    ],
)
def test_a_reading_is_a_step_unless_it_only_names_the_place(marked):
    assert end_of_reading(marked.replace("|", "")) == (marked.find("|") if "|" in marked else None)


@pytest.mark.parametrize("target", [" to todo.md", " to my shopping list"])
def test_the_file_is_shown_before_the_change_is_offered(chat, folder, target):
    (folder / "todo.md").write_text("- call the bank\n")
    status = chat.say(f"Read lease.md and add 'renew'{target}")
    assert chat.tools == ["read", "append"]
    assert "28 February 2027" in status.answer
    assert "+- renew" in status.decision.preview


def test_a_change_with_no_place_of_its_own_goes_to_the_file_that_was_read(chat, folder):
    chat.say("Read shopping list.md and add tea")
    assert chat.tools == ["read", "append"]
    chat.approve()
    assert (folder / "shopping list.md").read_text().endswith("- tea\n")


def test_a_file_that_cannot_be_read_is_never_verified(chat):
    status = chat.say("Read Absent.docx and add 'tea' to shopping list.md")
    status = chat.approve() if status.decision else status
    assert "Absent.docx" in status.answer
    assert status.verdict is None or status.verdict.result != "verified"
