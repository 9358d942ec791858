import email
import email.policy
import io
import subprocess
import sys

import docx
import pytest

from sayso.errors import InputError
from sayso.tools import CannotEdit, NotGranted, plan_append, plan_replace, plan_write
from sayso.tools.content import unpack
from sayso.tools.documents import read_document
from sayso.tools.tables import read_table

DRAFT = "# Reply\n\nDear **Łukasz** <b>,\nПривет & 你好\n\n3. one\n4. two\n\nSigned: _____"


@pytest.mark.parametrize("name", ["a.docx", "a.pdf", "a.html"])
def test_markdown_is_rendered(ws, root, do, name):
    change = plan_write(ws, f"New/Deep/{name}", DRAFT)
    assert list(root.iterdir()) == []
    do(change)
    text = read_document(root / "New/Deep" / name).text
    assert "Reply\n\nDear Łukasz <b>,\nПривет & 你好\n\n3. one\n" in text
    assert text.endswith("Signed: _____")


def test_planning_in_another_process_binds_the_same(ws, root):
    names = ["a.docx", "a.pdf", "a.eml", "a.xlsx"]
    script = (
        "import sys, time; now = time.time; time.time = lambda: now() + 90000\n"
        "from sayso.tools import *; ws = Workspace([sys.argv[1]])\n"
        f"print(*(plan_write(ws, name, {DRAFT!a}).binds for name in {names}))"
    )
    elsewhere = subprocess.check_output([sys.executable, "-c", script, root], text=True)
    assert elsewhere.split() == [plan_write(ws, name, DRAFT).binds for name in names]


def test_email_is_unsent_and_can_be_edited(ws, root, do):
    do(plan_write(ws, "a.eml", "To: zoe@example.com\nSubject: Grüße\n\nSee you on Monday."))
    do(plan_replace(ws, "a.eml", "Monday", "Friday"))
    message = email.message_from_bytes((root / "a.eml").read_bytes(), policy=email.policy.default)
    assert (message["To"], message["Subject"], message["X-Unsent"]) == (
        "zoe@example.com",
        "Grüße",
        "1",
    )
    assert message.get_content().strip() == "See you on Friday."


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
def test_text_never_becomes_a_formula(ws, root, do, name):
    do(plan_write(ws, name, "| a | b |\n|---|---|\n| =1+1 | -2 |"))
    assert read_table(root / name).rows[0].values == {"a": "=1+1", "b": -2}
    content = (root / name).read_bytes()
    assert b"'=1" in content or b"<f>" not in unpack(content)["xl/worksheets/sheet1.xml"]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("* a\r\n* b\r\n", "* a\r\n* b\r\n* tea\r\n"),
        ("9) a", "9) a\n10) tea"),
        ("- [x] a\n  - detail\n\n", "- [x] a\n  - detail\n- [ ] tea\n\n"),
        ("- a\n- b\n- c\n\nAsk Bo.\n", "- a\n- b\n- c\n- tea\n\nAsk Bo.\n"),
        ("milk\neggs\n", "milk\neggs\ntea\n"),
        ("", "tea\n"),
    ],
)
def test_append_follows_the_list(ws, put, do, before, after):
    path = put("list.txt", before)
    do(plan_append(ws, path, "tea"))
    assert path.read_bytes() == after.encode()


def test_append_offers_to_create(ws):
    assert plan_append(ws, "list.md", "tea").summary == "Create list.md with 1 line"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_edits_keep_encoding_line_ends_and_mode(ws, put, do, encoding):
    path = put("a.md", "Zoë’s\r\n- Tea\n- steak\r\n- green tea bags".encode(encoding))
    path.chmod(0o640)
    do(plan_replace(ws, path, "Tea", ""))
    do(plan_replace(ws, path, "tea", ""))
    do(plan_replace(ws, path, "zoë's", r"Léa\1"))
    assert path.read_bytes() == "Léa\\1\r\n- steak\r\n- green bags".encode(encoding)
    assert path.stat().st_mode & 0o777 == 0o640


def test_a_part_of_a_word_or_number_is_not_replaced(ws, put):
    path = put("a.txt", "steak for 1,150")
    for old in ("tea", "150"):
        with pytest.raises(InputError, match="only part of longer"):
            plan_replace(ws, path, old, "x")


def test_docx_is_edited_across_runs_and_nothing_else_changes(ws, put, do):
    document, saved = docx.Document(), io.BytesIO()
    paragraph = document.add_paragraph("Rent is ")
    paragraph.add_run("£1,").bold = True
    paragraph.add_run("150 a month").italic = True
    document.sections[0].footer.paragraphs[0].text = "£1,150"
    for item in ("milk", "eggs"):
        document.add_paragraph(item, "List Bullet")
    document.save(saved)
    path = put("a.docx", saved.getvalue())
    assert "(2 times)" in do(plan_replace(ws, path, "£1,150", "£1,200")).summary
    do(plan_replace(ws, path, "milk", ""))
    do(plan_append(ws, path, "- tea"))
    first, *items = docx.Document(path).paragraphs
    assert [(run.text, run.bold, run.italic) for run in first.runs] == [
        ("Rent is ", None, None),
        ("£1,200", True, None),
        (" a month", None, True),
    ]
    assert [(p.text, p.style.name) for p in items] == [
        ("eggs", "List Bullet"),
        ("tea", "List Bullet"),
    ]
    before, after = unpack(saved.getvalue()), unpack(path.read_bytes())
    assert {n for n in before if before[n] != after[n]} == {"word/document.xml", "word/footer1.xml"}


def test_html_markup_is_not_touched(ws, put, do):
    path = put("a.html", '<body><ul><li class="tea">tea &copy;</li></ul></body>')
    do(plan_replace(ws, path, "tea", "<jam>"))
    do(plan_append(ws, path, "oil"))
    assert path.read_text() == (
        '<body><ul><li class="tea">&lt;jam&gt; &copy;</li>\n<li>oil</li></ul></body>'
    )


def test_what_cannot_be_kept_is_offered_as_a_copy(ws, sample, put, do):
    put("old.txt", "é\n".encode("cp1252"))
    put("locked.txt", "a\n").chmod(0o444)
    cases = {
        "old.txt": ("Windows-1252", "old (edited).txt"),
        "locked.txt": ("read-only", "locked (edited).txt"),
        "Home/Lease.pdf": ("layout", "Home/Lease (edited).docx"),
        "Home/Insurance renewal.eml": ("headers", "Home/Insurance renewal (edited).eml"),
    }
    for name, (cause, copy) in cases.items():
        before = (sample / name).read_bytes()
        with pytest.raises(CannotEdit, match=cause) as refusal:
            plan_append(ws, name, "Łódź")
        do(refusal.value.copy)
        assert read_document(sample / copy).text.endswith("Łódź")
        assert (sample / name).read_bytes() == before


def test_a_letter_that_a_pdf_cannot_show_is_never_dropped(ws):
    with pytest.raises(CannotEdit, match="cannot draw") as refusal:
        plan_write(ws, "a.pdf", "שלום")
    assert refusal.value.copy.summary == "Save it as a.docx"


def test_refusals(ws, put):
    put("file")
    with pytest.raises(NotGranted):
        plan_write(ws, "../a.txt", "x")
    for name, cause in {
        "file/a.txt": "not a folder",
        "a.png": "cannot write",
        "a.json": "JSON",
    }.items():
        with pytest.raises(InputError, match=cause):
            plan_write(ws, name, "x")
