import pytest

NOTES = """# Meeting

We talked about the budget.

## Action items

- Send the contract to Mia | Jo
- Book the venue
"""
ACTIONS = "- Send the contract to Mia | Jo\n- Book the venue\n"


@pytest.fixture
def todo(folder):
    (folder / "team meeting.md").write_text(NOTES)
    (folder / "todo.md").write_text("- water plants\n")
    return folder / "todo.md"


@pytest.mark.parametrize(
    ("request_", "added"),
    [
        ("Add the action items from team meeting.md to todo.md", ACTIONS),
        ("Read team meeting.md and add its action items to my todo list", ACTIONS),
        ("Put the action items in the team meeting minutes on my todo list", ACTIONS),
        ("List the action items in team meeting.md and add them to todo.md", ACTIONS),
        (
            "Copy the rent from lease.md into todo.md",
            "- The rent is £1,150 a month, due on the first day of each month.\n",
        ),
        ("Append shopping list.md to todo.md", "- bread\n- oat milk\n"),
        ("Put the parcel from Jo on my todo list", "- the parcel from Jo\n"),
    ],
)
def test_what_is_found_in_one_file_is_added_to_another(chat, todo, request_, added):
    chat.say(request_)
    assert chat.approve().verdict.result == "verified"
    assert todo.read_text() == f"- water plants\n{added}"


def test_nothing_is_added_when_nothing_is_found(chat, todo):
    status = chat.say("Add the wifi password from lease.md to todo.md")
    assert (status.state, chat.tools) == ("done", ["look_up"])
    assert todo.read_text() == "- water plants\n"


@pytest.mark.parametrize(
    ("request_", "tool"),
    [
        ("Copy the lease in Home to Downloads", "copy"),
        ("Add the cheapest monitor from monitors.csv to my shopping list", "choose"),
    ],
)
def test_files_in_folders_and_rows_of_tables_are_no_such_text(chat, request_, tool):
    chat.say(request_)
    assert chat.tools[0] == tool
