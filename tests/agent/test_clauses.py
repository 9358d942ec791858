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
