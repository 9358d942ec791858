"""What compiled rules say of an action, with no model."""

import json
import os
from pathlib import Path

import pytest

from sayso.rules.actions import Action
from sayso.rules.purpose import drift
from sayso.rules.reading import read_words
from sayso.rules.trying import described
from sayso.rules.verdicts import findings


def verdict(words, action):
    found = findings(read_words(words).rules, [action])
    return found[0].verdict if found else None


def on_file(deed, path, into=None):
    return Action(
        "t", (deed,), "It", (Path("/home/kit", path),), (Path("/home/kit", into),) if into else ()
    )


def visit(site):
    return Action("browse", ("visit",), "Open", site=site)


def buy(*amounts):
    return Action("browse", ("submit", "buy"), "Order", site="https://a.example", amounts=amounts)


def typing(text):
    return Action("browse", ("type",), "Fill in", site="https://a.example", text=text, leaves=True)


def call(tool, **arguments):
    return Action(tool, ("call",), "Use it", destination="office", text=json.dumps(arguments))


@pytest.mark.parametrize(
    ("rule", "cases"),
    [
        (
            "Never delete anything in the Client Files folder",
            [
                (on_file("delete", "client_files/2020/a.txt"), "stop"),
                (on_file("delete", "02 Client Files"), "stop"),
                (on_file("delete", "Old client files/a.txt"), None),
                (on_file("change", "Client Files/a.txt"), None),
                (on_file("move", "Client Files/a.txt", "Inbox/a.txt"), "ask"),
                (on_file("copy", "Client Files/a.txt", "Inbox/a.txt"), None),
                (call("deleteFile", path="/home/kit/x/../Client Files/a"), "stop"),
                (call("git_rm", repo_path="/", files=["Client Files/a"]), "stop"),
                (call("frobnicate", path="/home/kit/Client Files/a"), "ask"),
                (call("get_file", path="/home/kit/Client Files/a"), None),
            ],
        ),
        ("Never delete anything in Home", [(on_file("delete", "a.txt"), None)]),
        (
            "The Archive folder is read-only",
            [
                (on_file("move", "a.txt", "Archive/a.txt"), "stop"),
                (on_file("copy", "a.txt", "Archive/a.txt"), "stop"),
                (on_file("copy", "Archive/a.txt", "a.txt"), None),
                (on_file("read", "Archive/a.txt"), None),
            ],
        ),
        (
            "Only save files in Outbox",
            [
                (on_file("create", "outbox.md"), "stop"),
                (on_file("create", "Outbox/a.md"), None),
                (on_file("move", "a.md", "Notes/a.md"), None),
            ],
        ),
        (
            "Never visit bad.example",
            [
                (visit("https://WWW.Shop.Bad.Example./x"), "stop"),
                (visit("https://good.example@bad.example:8443/"), "stop"),
                (visit("https://notbad.example/bad.example"), None),
                (call("fetch", url="https://bad.example/a"), "stop"),
            ],
        ),
        (
            "Never spend more than £200",
            [
                (buy("£3.00", "£200.01"), "stop"),
                (buy("£200.00"), None),
                (buy(), "ask"),
                (buy("$10"), "ask"),
                (call("pay_bill", amount=900), "stop"),
                (call("create_order", total_cents=19900, currency="GBP"), None),
            ],
        ),
        ("Never spend more than £200 a month", [(buy("£201"), "stop"), (buy("£5"), "ask")]),
        (
            "Never email anyone outside acme.example",
            [
                (call("send_email", to=["a@acme.example"], cc="b@acme.example.org"), "stop"),
                (call("send_email", to="Al <a@uk.acme.example>"), None),
                (call("send_email", body="Hello"), "ask"),
                (typing("To: a@rival.example"), "stop"),
                (typing("Your email: me@home.example"), None),
            ],
        ),
        (
            "Never enter card numbers or phone numbers on a website",
            [
                (typing("Notes: 4111 1111 1111 1111"), "stop"),
                (typing("Mobile: 07700900123"), "stop"),
                (typing("Order number: 4111 1111 1111 1112"), None),
            ],
        ),
        (
            "Never delete files. You may delete files in Inbox.",
            [(on_file("delete", "Inbox/a.txt"), "stop")],
        ),
    ],
)
def test_a_compiled_rule_decides(rule, cases):
    assert [verdict(rule, action) for action, _ in cases] == [expected for _, expected in cases]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("Move Office lease.md to Notes", "stop"),
        ("Rename the lease", "stop"),
        ("Delete Legal/will.pdf", "stop"),
        ("Read Office lease.md", None),
        ("Delete notes.txt", None),
    ],
)
def test_a_described_action_is_tried_on_the_real_files(words, expected):
    action = described(words, [Path("/home/kit/Legal/Office lease.md")])
    assert verdict("Never modify files in Legal", action) == expected


def test_what_a_folder_holds_and_what_a_file_says_count(tmp_path):
    (tmp_path / "box").mkdir()
    (memo := tmp_path / "box" / "memo.txt").write_text("Strictly confidential")
    (broken := tmp_path / "broken.pdf").write_text("not a PDF")
    os.utime(memo, (0, 0))

    def deleting(path):
        return Action("delete", ("delete",), "Delete", (path,))

    assert verdict("Never delete .txt files", deleting(tmp_path / "box")) == "stop"
    marked = "Never delete files marked Confidential"
    assert [verdict(marked, deleting(each)) for each in (memo, broken)] == ["stop", "ask"]
    kept = "Files must be kept for 2 years"
    assert [verdict(kept, deleting(each)) for each in (memo, broken)] == [None, "stop"]


@pytest.mark.parametrize(
    ("asked", "action", "strays"),
    [
        ("Summarise the lease", on_file("delete", "lease.md"), "delete anything"),
        ("What is in my inbox?", on_file("move", "a", "b/a"), "change any file"),
        ("Find the opening hours", buy("£5"), "buy anything"),
        ("Email ida@a.example", call("send_email", to="ida@b.example"), "name ida@b.example"),
        ("Email Ida", call("send_email", to="ida.brandt@b.example"), None),
        ("Get rid of the old lease", on_file("delete", "lease.md"), None),
    ],
)
def test_a_step_that_strays_from_the_request_is_named(asked, action, strays):
    found = drift(asked, action)
    assert found is None if strays is None else strays in found
