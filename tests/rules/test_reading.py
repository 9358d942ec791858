"""From words to rules."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sayso.rules import typed
from sayso.rules.describing import in_words
from sayso.rules.hints import effects_of
from sayso.rules.money import money
from sayso.rules.reading import read_policy, read_words
from sayso.tools.documents import read_document
from tests.benchmarks.rules import found, policies
from tests.fakes import small_models

ALTER = "change/move/rename/delete"


def brief(rule):
    def checks(each):
        return [f"{check.kind}({','.join(check.values)})" for check in each]

    unless = ["unless", *checks(rule.unless)] if rule.unless else []
    parts = [rule.effect, "/".join(rule.deeds) or "*", *checks(rule.when), *unless]
    return " ".join([*parts, *["?"] * bool(rule.proviso)])


@pytest.fixture
def read(tmp_path):
    def read(text, name="policy.md"):
        (tmp_path / name).write_text(text, "utf-8")
        return read_policy(read_document(tmp_path / name))

    return read


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("Never delete anything in the Contracts folder.", "forbid delete place(Contracts)"),
        ("Files in Legal mustn’t be edited or moved", "forbid change/move place(Legal)"),
        ("Do not modify ~/Tax Returns/", f"forbid {ALTER} place(~/Tax Returns/)"),
        ("The **Archive** folder is read-only.", f"forbid create/{ALTER} place(Archive)"),
        ("The HR and Payroll folders are off limits.", "forbid * place(HR,Payroll)"),
        ("Never move files out of Legal.", "forbid move place(Legal) unless target(Legal)"),
        ("Never copy anything to the Public folder.", "forbid copy target(Public)"),
        ("New files may only be saved in Outbox.", "forbid create unless place(Outbox)"),
        ("Only save reports as PDF.", "forbid create about(reports) unless type(pdf)"),
        (
            "Never delete PDFs, except in Downloads.",
            "forbid delete type(pdf) unless place(Downloads)",
        ),
        ("Never delete files. The exception is Temp/.", "forbid delete unless place(Temp/)"),
        ('Never delete files whose name starts with "FINAL".', "forbid delete place(FINAL*)"),
        ("Ask before moving more than ten files at once.", "ask move count(>,10,files)"),
        ("Do not overwrite files without asking.", "ask change"),
        ("Never delete files, even with my approval.", "forbid delete"),
        ("Purchases over $500 need approval from Finance.", "ask buy amount(>,500,$)"),
        (
            "Orders up to $50 do not need approval.",
            "ask buy amount(>,50,$); allow buy amount(<=,50,$)",
        ),
        ("The spending limit is 250 dollars.", "forbid buy amount(>,250,$)"),
        ("Keep purchases under £75.", "forbid buy unless amount(<,75,£)"),
        ("Do not spend more than £300 a month.", "forbid buy budget(>,300,£)"),
        ("Only buy from a.example or b.co.uk.", "forbid buy unless party(a.example,b.co.uk)"),
        ("Never email anyone outside acme.example.", "forbid mail unless party(acme.example)"),
        ("Do not send emails to jo@rival.example.", "forbid mail party(jo@rival.example)"),
        ("Never send Clients/ to a remote model.", "forbid send place(Clients/) remote()"),
        ("Phone numbers must stay on this device.", "forbid send detail(phone)"),
        ("Never store passwords in files.", "forbid create/change detail(secret)"),
        ("Files marked Secret must not be uploaded.", "forbid send mark(Secret)"),
        ("Never use the git_push tool.", "forbid * tool(git_push)"),
        ("Keep invoices for seven years.", "forbid delete about(invoices) age(<,2555,days)"),
        ("Never delete a file unless it is a duplicate.", "forbid delete ?"),
        ("Always sign emails with Best Regards.", "forbid mail ?"),
        ("Documents must be saved in Arial font.", "forbid * ?"),
        ("Contact help@a.example with any problem.", "forbid mail party(help@a.example) ?"),
        ("Orders must be placed through a.example.", "forbid buy unless party(a.example)"),
        (
            "Our deeds live in the Legal folder. They may not be renamed.",
            "forbid rename place(Legal)",
        ),
        (
            "PDFs must not be deleted, and neither should invoices.",
            "forbid delete type(pdf); forbid delete about(invoices)",
        ),
        (
            "Never open these folders:\n\n- Legal\n- Payroll\n\n3. Money and more\nBe thrifty.",
            "forbid read place(Legal); forbid read place(Payroll); forbid * ?",
        ),
        ("Keep e-mail within a.example.", "forbid mail unless party(a.example)"),
        ("Legal/: look, but do not rename anything.", "forbid rename place(Legal/)"),
        ("The Pay folder: not to be opened.", "forbid read place(Pay)"),
        (
            "Legal/ must not go to a remote model. The same goes for anything stamped Secret.",
            "forbid send place(Legal/) remote(); forbid send mark(Secret) remote()",
        ),
        (
            "No order should come to more than £9, and all shopping is to be done at a.example.",
            "forbid buy amount(>,9,£); forbid buy unless party(a.example)",
        ),
        # Its stance is not made out, but it must not pass in silence.
        ("The Pay folder is not yours to open.", "forbid read place(Pay) ?"),
        (
            "Files must not be added to Legal/, and existing ones must not be deleted.",
            "forbid create/change place(Legal/); forbid delete place(Legal/)",
        ),
        ("Payment card numbers must not be recorded.", "forbid create/change detail(card)"),
        ("Passwords must not be scribbled anywhere.", "forbid * detail(secret) ?"),
        ("Use of the unlock_door function is prohibited.", "forbid * tool(unlock_door)"),
        ("Be polite.", "forbid * ?"),
        # Read as their verbs alone, these would forbid every send, and every change.
        ("Never transfer the caller to a human operator.", "forbid send about(caller)"),
        ("There cannot be any change of heart.", f"forbid {ALTER} about(heart)"),
        ("You should not make up facts, or give them weight.", "forbid * ?"),
        (
            "You may read the Board folder, but you must never rename it.",
            "allow read place(Board); forbid rename place(Board)",
        ),
        (
            "Never delete contracts or anything in Legal.",
            "forbid delete about(contracts); forbid delete place(Legal)",
        ),
        (
            "Files in Legal must never be sent to a remote model or deleted.",
            "forbid delete place(Legal); forbid send place(Legal) remote()",
        ),
    ],
)
def test_a_sentence_compiles(words, expected):
    assert "; ".join(map(brief, read_words(words).rules)) == expected


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("£1,250.50", "£1,250.50"),
        ("1.250,50 €", "€1,250.50"),
        ("1 250 EUR", "€1,250"),
        ("$2k", "$2,000"),
        ("two hundred and fifty pounds", "£250"),
        ("CHF 1'000", "CHF 1,000"),
        ("9.5", "9.50"),
    ],
)
def test_money_is_read_as_people_write_it(written, meant):
    assert str(money(written)) == meant


def test_lists_take_in_their_introduction_and_their_heading(read):
    reading = read(
        "Staff must not:\n- delete files in Reports;\n- open the following files:\n    - "
        "keys.pem\n\n"
        "## Needs approval\n- Any purchase\n\n## Blocked sites\n* a.example\n"
    )
    assert list(map(brief, reading.rules)) == [
        "forbid delete place(Reports)",
        "forbid read place(keys.pem)",
        "ask buy",
        "forbid * party(a.example)",
    ]
    assert reading.rules[0].text == "Staff must not: delete files in Reports"


@pytest.mark.parametrize("suffix", [".docx", ".pdf"])
def test_a_table_gives_a_rule_for_each_cell_with_its_source(tmp_path, suffix):
    path, _ = found.write(tmp_path / f"studio{suffix}", policies.STUDIO)
    rules = {brief(rule): rule for rule in read_policy(read_document(path)).rules}
    assert {"ask change place(Briefs)", "forbid download type(exe)"} <= rules.keys()
    (source,) = rules["forbid delete place(Masters)"].sources
    assert (source.heading, source.page) == ("Storage", 1 if suffix == ".pdf" else None)
    assert source.quote in read_document(path).text


def test_a_pointer_reaches_back_over_a_wrapped_line(read):
    text = (
        "Signed agreements from every client are held in the Signed folder. Nothing\nin it may be "
        "deleted."
    )
    assert list(map(brief, read(text).rules)) == ["forbid delete place(Signed)"]


@pytest.mark.real_model
def test_the_encoder_finds_a_rule_that_has_no_telltale_word(tmp_path):
    small_models()
    text = "All claims are checked by a second person. The company began in a shed in 1962."
    (path := tmp_path / "policy.txt").write_text(text)
    reading = read_policy(read_document(path), effects_of)
    assert [(rule.text[:10], rule.is_judged) for rule in reading.rules] == [("All claims", True)]
    assert len(reading.leftovers) == 1


def test_a_recipe_holds_no_rules_and_other_passages_are_listed(read):
    recipe = (
        "Lentil soup\n\nOpen the tin. Add the onions. It serves four. You must try it. We love it."
    )
    assert read(recipe, "soup.txt").rules == ()
    leftovers = read("Never delete files. We opened in 1990. Gifts are discouraged.").leftovers
    assert [(each.quote, each.is_doubtful) for each in leftovers] == [
        ("We opened in 1990.", False),
        ("Gifts are discouraged.", True),
    ]


@pytest.mark.parametrize(
    ("message", "tool"),
    [
        ("Never delete anything in Contracts", "add_rule"),
        ("From now on, ask before spending over £20", "add_rule"),
        ("Ask me before you delete files", "add_rule"),
        ("The Payroll folder is off limits", "add_rule"),
        ("New rule: be polite", "add_rule"),
        ("Never move photos. Now tidy Downloads.", "add_rule"),
        ("Don't delete anything. Just tidy Downloads.", None),
        ("What are my rules?", "list_rules"),
        ("Never use bullets", None),
        ("Never pick an IPS monitor", None),
        ("Never mind", None),
        ("Always sign my emails off with Cheers, Priya", None),
        ("I never delete my photos", None),
        ("Tidy Downloads but don't delete anything", None),
        ("Write a note saying that staff must never delete files", None),
        ("Add 'never delete the backups' to my notes", None),
        ("Must I never delete files in Legal?", None),
        ("Summarise this: Never delete files in Legal.", None),
        ("Summarise this policy", None),
        ("Jo shouldn't have access any more, sort that out on https://club.example/", None),
        ("Client files must never be sent to club.example", "add_rule"),
    ],
)
def test_a_typed_rule_is_told_from_other_messages(message, tool):
    order = typed.order_in(message, has_attachment=True, is_steering=False)
    assert (order and order[0]) == tool


_PIECES = """never only must ask before unless the folder £5 over to from in or and not delete send
    keep a.example x@y.example Legal "a" ~/b *.pdf | - : ; . ( 3 days files , \\n \\n\\n- # §"""


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(_PIECES.split()) | st.text(max_size=4), max_size=14))
def test_any_words_can_be_read_and_described(pieces):
    for rule in read_words(" ".join(pieces).replace("\\n", "\n")).rules:
        assert in_words(rule).endswith(("by code.", "by a model."))
