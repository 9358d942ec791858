"""A sentence that is only partly understood asks, and leaves the rest alone."""

import pytest

from sayso.rules import typed
from sayso.rules.describing import in_words
from sayso.rules.reading import read_words
from sayso.rules.relations import conflicts
from sayso.rules.trying import described
from sayso.rules.verdicts import findings
from tests.benchmarks.rules import wordings


@pytest.mark.parametrize(("rule", "breaking", "allowed"), wordings.rows(wordings.TUNING))
def test_a_rule_holds_and_is_not_in_the_way(rule, breaking, allowed):
    assert wordings.is_met(rule, breaking)
    assert not wordings.is_met(rule, allowed)


def test_a_doubt_asks_and_says_why():
    rules = read_words("The Labs folder may be viewed but not altered.").rules
    (found,) = findings(rules, [described("edit Labs/a.txt", [])])
    assert (found.verdict, found.basis) == ("ask", "unknown")
    assert "Only partly understood" in in_words(found.rule)


def test_the_edge_of_an_allowance_is_no_conflict():
    assert not list(conflicts(read_words("Feel free to tidy any folder except Accounts.").rules))


def test_a_guess_does_not_make_a_message_a_rule():
    message = "Never delete files in Legal. The Minutes folder is locked."
    assert typed.split(message) == ("Never delete files in Legal.", "The Minutes folder is locked.")


@pytest.mark.parametrize(
    "sentence",
    [
        "Our website is a.example.",
        "Questions go to help@a.example.",
        "Last year we spent over $500 on toner.",
        "Scans arrive in the Inbox folder.",
        "Each animal has a record in the Patients folder.",
        "The Templates folder has our letterheads.",
        "We opened our office in Bristol in 1990.",
        "Be polite to visitors from London.",
        "Our decision is final.",
        "You may delete anything in Temp.",
        "Never delete files in Legal that were edited this year.",
        "Get approval from Finance before deleting anything in Legal.",
        "Never delete anything in Legal and be careful.",
        "Never move files from Legal to Public.",
    ],
)
def test_a_description_or_a_rule_that_is_understood_leaves_no_doubt(sentence):
    assert not any(rule.is_partial for rule in read_words(sentence).rules)
