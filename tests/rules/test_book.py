"""Rules as they are kept: merging, conflicts, changed documents and erasing."""

import pytest

from sayso.app import Sayso
from sayso.errors import InputError
from sayso.rules.book import Rulebook


@pytest.fixture
def sayso(home):
    with Sayso(home) as sayso:
        yield sayso


@pytest.fixture
def hand_in(store, tmp_path):
    def hand_in(text, name="policy.md"):
        (tmp_path / "docs").mkdir(exist_ok=True)
        (tmp_path / "docs" / name).write_text(text, "utf-8")
        return Rulebook(store).read(tmp_path / "docs" / name)

    return hand_in


def states(sayso):
    return {each.rule.text: each.rule.state for each in sayso.rules.all()}


def test_two_wordings_of_one_rule_merge_and_it_outlives_either_source(sayso, hand_in, tmp_path):
    typed = sayso.rules.write("Never delete anything in Contracts")
    assert hand_in("Files in the contracts folder must not be erased.") == typed
    (merged,) = sayso.rules.all()
    assert (merged.rule.state, len(merged.rule.sources)) == ("proposed", 2)
    sayso.rules.remove_policy(tmp_path / "docs" / "policy.md")
    assert [len(each.rule.sources) for each in sayso.rules.all()] == [1]


@pytest.mark.parametrize(
    ("one", "other", "conflicts"),
    [
        ("You may delete files in Inbox.", "Never delete files.", True),
        ("Ask before deleting files in Legal.", "Never delete files in Legal.", True),
        ("Purchases up to £100 are allowed.", "Never spend more than £50.", True),
        ("Never spend more than £100.", "Never spend more than £50.", True),
        ("Only buy from a.example.", "Only buy from b.example.", True),
        ("Personal use is allowed.", "Personal use is prohibited.", True),
        ("You may delete files in Inbox.", "Never delete files in Legal.", False),
        ("You may delete files in Inbox.", "Never delete files, except in Inbox.", False),
        ("You may read files in Legal.", "Never delete files in Legal.", False),
        ("Ask before spending over £50.", "Never spend more than £500.", False),
        ("Purchases up to £50 are allowed.", "Purchases over £50 need approval.", False),
    ],
)
def test_conflicts_are_pointed_out(sayso, one, other, conflicts):
    sayso.rules.write(one)
    sayso.rules.write(other)
    assert len(sayso.rules.conflicts()) == conflicts


def test_a_changed_document_proposes_and_the_old_rules_hold_until_then(sayso, hand_in, tmp_path):
    ids = hand_in(
        "Never spend over £50.\nNever rename files.\nNever copy files.\nNever move files."
    )
    sayso.rules.accept(ids)
    sayso.rules.switch(ids[3], on=False)
    assert sayso.rules.changed() == []
    new = "Never spend over £90.\nNever copy files.\nNever move files."
    (tmp_path / "docs" / "policy.md").write_text(new, "utf-8")
    assert [path.name for path in sayso.rules.changed()] == ["policy.md"]
    revised = hand_in(new)
    standing = {"Never copy files.": "on", "Never move files.": "off"}
    assert states(sayso) == standing | {
        "Never spend over £50.": "withdrawn",
        "Never rename files.": "withdrawn",
        "Never spend over £90.": "proposed",
    }
    assert sayso.rules.conflicts() == []
    sayso.rules.accept(revised[-1:])
    assert states(sayso) == standing | {
        "Never rename files.": "withdrawn",
        "Never spend over £90.": "on",
    }


def test_revoking_a_folder_names_its_rules_and_erases_them(sayso, hand_in, tmp_path, home):
    hand_in("Never open the Quillfeather folder. The wombat is our mascot.")
    loss = sayso.folders.loss_from_revoking(tmp_path / "docs")
    assert loss.rules == ("Never open the Quillfeather folder.",)
    sayso.folders.revoke(tmp_path / "docs")
    stored = b"".join(path.read_bytes() for path in home.glob("sayso.db*"))
    assert (sayso.rules.all(), b"Quillfeather" in stored, b"wombat" in stored) == ([], False, False)


@pytest.mark.parametrize(
    "words", ["  ", "The sky is blue", "Never copy files. Hello there.", "x" * 9999]
)
def test_words_that_are_no_rule_add_nothing(sayso, words):
    with pytest.raises(InputError):
        sayso.rules.write(words)
    assert sayso.rules.all() == []
