"""Values, cues and limits: the part of gathering that needs no model."""

from pathlib import Path

import pytest

from sayso.agent.plans import cues, values
from sayso.agent.plans.bounds import bounds_in
from sayso.agent.plans.sentences import sentences
from sayso.tools.documents import Document, Page, passages


def read(text):
    return sentences(passages(Document(Path("a.md"), (Page(None, text),))))


@pytest.mark.parametrize(
    ("form", "text", "found"),
    [
        ("date", "We may meet on 3rd May, or Sept. 4, 2027", ["3rd May", "Sept. 4, 2027"]),
        ("date", "Clause 4.2.1 and version 10.3 may 5 times apply", []),
        (
            "time",
            "Pay within thirty (30) days, or by Friday",
            ["within thirty (30) days", "Friday"],
        ),
        ("money", "1.250,00 € or $3.5 million, not 40 kg", ["1.250,00 €", "$3.5 million"]),
        ("money", "Item: 4; Amount: 1,200.50", ["1,200.50"]),
        ("phone", "On 2027-03-04 ring +44 113 496 0123.", ["+44 113 496 0123"]),
        ("code", "Order AB-1234 of 2027-03-04 cost $1200", ["AB-1234"]),
    ],
)
def test_values(form, text, found):
    assert [text[start:end] for start, end in values.spans(form, text)] == found


@pytest.mark.parametrize(
    ("text", "are_deadlines"),
    [
        ("The form, issued on 1 May 2026, needs renewing by 8 June 2027.", [False, True]),
        ("It commences on 1 May 2026 and expires on 30 April 2027.", [False, True]),
        ("The signed form is to be returned on 2 May 2027.", [True]),
        ("Invoices are payable within thirty\n(30) days of receipt.", [True]),
        ("Goods that were ordered must be collected on 2 May 2027.", [True]),
        ("The Provider shall:\n(a) deliver the audit on 2 May 2027;", [True]),
        ("| Signed | Due |\n|---|---|\n| 1 May 2026 | 2 May 2027 |", [False, True]),
    ],
)
def test_each_date_is_judged_by_its_own_words(text, are_deadlines):
    sentence = read(text)[-1]
    spans = values.spans("time", sentence.text)
    starts = [0, *(end for _, end in spans)]
    chances = [cues.deadline(sentence, *each) for each in zip(spans, starts, strict=False)]
    assert [chance > 0.5 for chance in chances] == are_deadlines


def test_what_has_happened_is_not_even_doubtful():
    texts = (
        "The board met on 2 May.",
        "Ann posted the plans on 2 May.",
        "It is expected on 2 May.",
    )
    chances = [cues.deadline(read(t)[0], values.spans("time", t)[0], 0) for t in texts]
    assert [chance > 0 for chance in chances] == [False, False, True]


def test_a_lead_holds_for_its_list_and_no_further():
    found = read("The tenant shall:\n- mow the lawn\n- pay\n\nSigned: A. Lee")
    assert [cues.CHANCES["duty"](each) > 0.5 for each in found[1:]] == [True, True, False]
    assert found[-1].text == "Signed: A. Lee"


@pytest.mark.parametrize(
    ("words", "inside", "outside"),
    [
        ("fees over £500", "£500.01", "£500"),
        ("fees of at most 2,000", "$2k", "$2,001"),
        ("deadlines in March", "2031-03-09", "9 April 2027"),
        ("deadlines before June 2027", "31 May 2027", "1 June 2027"),
        ("deadlines between 1 May 2027 and June 2027", "30 June 2027", "within 30 days"),
    ],
)
def test_limits(words, inside, outside):
    rest, bounds = bounds_in(words)
    assert (rest, bounds.admits(inside), bounds.admits(outside)) == (words.split()[0], True, False)
