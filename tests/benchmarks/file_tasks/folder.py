"""Build the folder, and read it back with none of Sayso's own code."""

import csv
import io
import os
import zipfile
from datetime import datetime, timedelta
from email.message import EmailMessage
from pathlib import Path

import docx
import openpyxl
import pypdfium2
from PIL import Image
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate

from . import contents

Snapshot = dict[str, bytes | None]
"""The bytes of each file by its relative path. A folder has None."""


def build(root: Path) -> None:
    def place(name):
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        return root / name

    for name, text in contents.TEXTS.items():
        place(name).write_bytes(text.encode())
    for name, rows in contents.SHEETS.items():
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.save(place(name))
    style = getSampleStyleSheet()["BodyText"]
    for name, text in contents.PDFS.items():
        story = [Paragraph(line, style) if line else PageBreak() for line in text.splitlines()]
        SimpleDocTemplate(str(place(name))).build(story)
    for name, text in contents.WORD_FILES.items():
        title, *paragraphs = text.splitlines()
        document = docx.Document()
        document.add_heading(title)
        for paragraph in paragraphs:
            document.add_paragraph(paragraph)
        document.save(place(name))
    for name, (sender, subject, body) in contents.MAILS.items():
        mail = EmailMessage()
        mail["From"], mail["To"], mail["Subject"] = sender, "me@example.org", subject
        mail["Date"] = "Mon, 02 Mar 2026 09:30:00 +0000"
        mail.set_content(body)
        place(name).write_bytes(bytes(mail))
    for index, name in enumerate(contents.PICTURES):
        Image.new("RGB", (32, 24), (50 * index, 120, 90)).save(place(name))
    for name in contents.ARCHIVES:
        with zipfile.ZipFile(place(name), "w") as archive:
            archive.writestr("licence.txt", "Free for personal use.")
    for index, path in enumerate(sorted(p for p in root.rglob("*") if p.is_file())):
        modified = (datetime(2025, 1, 6, 12) + timedelta(days=9 * index)).timestamp()
        os.utime(path, (modified, modified))


def snapshot(root: Path) -> Snapshot:
    return {
        path.relative_to(root).as_posix(): path.read_bytes() if path.is_file() else None
        for path in root.rglob("*")
    }


def rows_of(name: str, data: bytes) -> list[list[str]]:
    """A table from its header down, without titles and empty rows."""
    if name.endswith(".xlsx"):
        sheet = openpyxl.load_workbook(io.BytesIO(data)).active
        rows = [["" if cell is None else str(cell) for cell in row] for row in sheet.values]
    else:
        lines = data.decode("utf-8-sig").splitlines()
        rows = list(csv.reader(lines, delimiter=";" if ";" in lines[0] else ","))
    header = next(index for index, row in enumerate(rows) if all(row))
    return [row for row in rows[header:] if any(row)]


def lines_of(name: str, data: bytes) -> list[str]:
    """The lines that are not blank. A file that is not in its suffix's format raises."""
    match Path(name).suffix:
        case ".docx":
            lines = [paragraph.text for paragraph in docx.Document(io.BytesIO(data)).paragraphs]
        case ".pdf":
            with pypdfium2.PdfDocument(data) as pdf:
                lines = "\n".join(p.get_textpage().get_text_range() for p in pdf).splitlines()
        case ".xlsx":
            lines = [" ".join(row) for row in rows_of(name, data)]
        case _:
            lines = data.decode("utf-8-sig").splitlines()
    return [line.rstrip() for line in lines if line.strip()]
