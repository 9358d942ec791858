import io
from email.message import EmailMessage
from pathlib import Path

import docx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reportlab.pdfgen.canvas import Canvas

from sayso.assets import asset
from sayso.errors import InputError
from sayso.tools import limits
from sayso.tools.content import Missing, Unreadable, pack, unpack
from sayso.tools.documents import Document, Page, parse_document, passages, read_document

NOTE = "Café “Zoë” costs €5.\n\nSecond paragraph."


def drawn(*lines, **options):
    saved = io.BytesIO()
    canvas = Canvas(saved, **options)
    for index, line in enumerate(lines):
        canvas.drawString(72, 700 - 14 * index, line)
    canvas.showPage()
    canvas.save()
    return saved.getvalue()


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_text_however_it_was_saved(put, encoding, end):
    assert read_document(put("a.TXT", NOTE.replace("\n", end).encode(encoding))).text == NOTE


def test_other_code_pages(put):
    text = "Договор аренды заканчивается тридцать первого марта следующего года."
    assert read_document(put("a.txt", text.encode("cp1251"))).text == text


def test_pdf_paragraphs_are_rejoined_and_addresses_are_not():
    text = read_document(asset("sample", "Home", "Letter from landlord.pdf")).text
    assert "Ms Priya Raman\nFlat 3, 42 Alder Grove\nBristol BS6 9ZT\n\n" in text
    assert "tenancy of Flat 3, 42 Alder Grove. He would" in text


def test_pdf_hyphens_and_list_items(put):
    content = drawn(
        "The tenant agrees that at the very end of the fixed ten-",
        "ancy she will hand back the keys of the whole self-",
        "contained flat, together with all of the things below:",
        "1. the cooker",
    )
    assert read_document(put("a.pdf", content)).text == (
        "The tenant agrees that at the very end of the fixed tenancy she will hand back the keys "
        "of the whole self-contained flat, together with all of the things below:\n1. the cooker"
    )


def test_pdf_form_values_are_read(put):
    saved = io.BytesIO()
    canvas = Canvas(saved)
    canvas.drawString(72, 700, "Surname")
    canvas.acroForm.textfield(name="surname", value="Okonkwo", x=150, y=690)
    canvas.showPage()
    canvas.save()
    assert "Okonkwo" in read_document(put("form.pdf", saved.getvalue())).text


def test_docx_has_headers_tables_lists_and_footers():
    text = read_document(asset("sample", "Health", "Clinic letter.docx")).text
    assert text.startswith("Redland Park Clinic")
    assert "\nTest: Ferritin; Result: 9 µg/L; Usual range: 15 to 200\n" in text
    assert "\n- Avoid tea" in text
    assert text.endswith("clinic@redlandpark.example.org")


def test_docx_tracked_changes_read_as_accepted(put):
    document, saved = docx.Document(), io.BytesIO()
    document.add_paragraph("X")
    document.save(saved)
    parts = unpack(saved.getvalue())
    parts["word/document.xml"] = parts["word/document.xml"].replace(
        b"<w:r><w:t>X</w:t></w:r>",
        b"<w:del><w:r><w:delText>ten</w:delText></w:r></w:del><w:ins><w:r><w:t>six</w:t></w:r></w:ins>",
    )
    assert read_document(put("a.docx", pack(parts))).text == "six"


def test_html_reads_as_it_looks(put):
    page = (
        "<style>p{}</style><h1>Fees</h1><p>One\n <b>two</b>&nbsp;é<br>three<!-- no --></p>"
        "<p hidden>unseen</p><ol><li>a<li>b</ol>"
        "<table><tr><th>Item<th>Cost<tr><td>Tea<td>2</table>"
    )
    document = read_document(put("a.html", page.encode("cp1252")))
    assert document.text == "Fees\n\nOne two é\nthree\n\n1. a\n2. b\n\nItem: Tea; Cost: 2"


def test_email_with_only_html_and_an_attachment(put):
    message = EmailMessage()
    message["From"], message["Subject"] = "Zoë <z@example.com>", "Grüße"
    message.set_content("<p>Bis bald</p>", subtype="html")
    message.add_attachment(b"x", "application", "pdf", filename="bill.pdf")
    assert read_document(put("a.eml", message.as_bytes())).text == (
        "From: Zoë <z@example.com>\nSubject: Grüße\nAttachments: bill.pdf\n\nBis bald"
    )


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.pdf", drawn("secret", encrypt="password"), "locked with a password"),
        ("a.pdf", drawn(), "no text"),
        ("a.pdf", b"%PDF-1.4 and no more", "damaged"),
        ("a.docx", b"PK\x03\x04 and no more", "damaged"),
        ("a.xlsx", pack({"a": b""}), "damaged"),
        (
            "a.docx",
            b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + "EncryptedPackage".encode("utf-16-le"),
            "locked",
        ),
        ("a.txt", bytes(range(256)) * 4, "not text"),
        ("a.doc", b"x", "Save it as DOCX"),
        ("a.json", b'{"a": 1,\n}', "line 2"),
        ("a.csv", b'a,b\n"x,1\ny,2\n', "line 2 is never closed"),
        ("a.json", b"[" * 5000 + b"]" * 5000, "64 levels"),
        ("a.json", b'{"a":' * 70 + b"1" + b"}" * 70, "64 levels"),
        ("a.html", b"<div>" * 400 + b"x", "64 levels"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_cause_is_named(put, name, content, cause):
    with pytest.raises(InputError, match=cause):
        read_document(put(name, content))


def test_missing_and_oversized_files(root, put, monkeypatch):
    with pytest.raises(Missing):
        read_document(root / "gone.txt")
    with pytest.raises(Unreadable, match="a folder"):
        read_document(root)
    with (root / "big.txt").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    with pytest.raises(limits.TooLarge, match="100 MB"):
        read_document(root / "big.txt")
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 2_000_000)
    with pytest.raises(limits.TooLarge, match="unpacks to more than 2 MB"):
        read_document(put("a.docx", pack({"word/document.xml": bytes(3_000_000)})))


@settings(deadline=None, max_examples=300)
@given(
    st.sampled_from([".csv", ".tsv", ".json", ".jsonl", ".eml", ".html", ".txt"]),
    st.binary(max_size=60) | st.text('ab1,;.\t"\n\r[]{}:<>-€', max_size=60).map(str.encode),
)
def test_any_bytes_are_read_or_refused_plainly(suffix, content):
    try:
        text = parse_document(Path("a" + suffix), content).text
    except InputError as error:
        text = str(error)
    assert text.encode().decode() == text


@given(st.lists(st.sampled_from(["Dr.", "rent", "Ends.", "1.", "a: b;", "\n", "\n\n", "x, " * 50])))
def test_passages_are_short_exact_and_lose_nothing(words):
    text = " ".join(words)
    pieces = [piece.text for piece in passages(Document(Path("a"), (Page(None, text, {"-"}),)))]
    assert all(piece in text and len(piece.split()) <= 80 for piece in pieces)
    assert " ".join(pieces).split() == text.split()


@pytest.mark.parametrize("end", [b"\r", b"  \r\n"])
def test_a_soft_line_break_in_mail_is_joined_whatever_ends_the_line(put, end):
    content = b"Content-Transfer-Encoding: quoted-printable\n\nAt 10:4=" + end + b"0."
    assert read_document(put("a.eml", content)).text == "At 10:40."
