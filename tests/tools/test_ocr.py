"""Real text recognition, on small pictures."""

import io
import os
import socket

import pytest
from PIL import Image, ImageDraw, ImageFont

from sayso.errors import InputError
from sayso.tools import plan_append
from sayso.tools.documents import ocr, parse_document, read_document

NOTE = [(20, "The meter reading was 48213."), (70, "Please pay by 9 June.")]


def picture(lines, left=20, size=(520, 130), mode="RGB", ground="white"):
    image = Image.new(mode, size, ground)
    for top, text, *x in lines:
        font = ImageFont.load_default(26)
        ImageDraw.Draw(image).text((x[0] if x else left, top), text, "black", font)
    return image


def saved(image, format, **options):
    image.save(file := io.BytesIO(), format, **options)
    return file.getvalue()


def test_a_scan_is_read_marked_and_never_edited_and_nothing_is_fetched(put, ws, monkeypatch):
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("It went online."))
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_: pytest.fail("It went online."))
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    ocr._engine.cache_clear()
    path, shares = put("scan.pdf", saved(picture(NOTE), "PDF", resolution=200)), []
    assert parse_document(path, path.read_bytes()).pages[0].unread
    document = read_document(path, shares.append)
    assert document.text.split() == "The meter reading was 48213. Please pay by 9 June.".split()  # noqa: SIM905
    assert (document.pages[0].scanned, document.pages[0].number, shares) == (True, 1, [0])
    assert "OCR" in document.notes[0]
    assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"
    with pytest.raises(InputError, match="scanned pages"):
        plan_append(ws, path, "more")


def test_a_photo_on_its_side_with_no_ground_is_read_in_order(put):
    image = picture(NOTE, mode="RGBA", ground=(0, 0, 0, 0)).rotate(90, expand=True)
    text = read_document(put("photo.PNG", saved(image, "PNG"))).text
    assert text.index("48213") < text.index("9 June")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (saved(Image.new("RGB", (8, 8)), "JPEG"), "no text in a.jpg"),
        (saved(Image.new("L", (9000, 17)), "PNG"), "no text"),
        (b"\xff\xd8 cut", "damaged"),
    ],
    ids=["blank", "thin", "damaged"],
)
def test_a_picture_that_cannot_be_read_is_named(put, content, cause):
    with pytest.raises(InputError, match=cause):
        read_document(put("a.jpg", content))


def lines_of(*rows):
    boxes = [
        ocr._Box(text, 300 * column, 300 * column + 9 * len(text), 20 * line, 16)
        for line, row in enumerate(rows)
        for column, text in enumerate(row)
    ]
    return [line.text for column in ocr._columns(boxes) for line in ocr._lines(column)]


def test_forms_and_tables_are_read_across_and_columns_of_prose_down():
    assert lines_of(("Total", "£8.20")) == ["Total: £8.20"]
    assert (
        lines_of(("Item", "Qty", "Price"), ("Tea", "2", "£3"))[1] == "Item: Tea; Qty: 2; Price: £3"
    )
    left = ["The roof was mended", "in the spring of", "last year by us."]
    right = ["The drains will be", "seen to in the", "autumn of this year."]
    assert lines_of(*zip(left, right, strict=True)) == left + right
