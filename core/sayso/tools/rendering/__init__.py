"""Makes a new file's bytes from text, by its suffix. Equal text always gives equal bytes."""

from html import escape
from pathlib import Path

from sayso.errors import InputError
from sayso.tools.documents import HTML
from sayso.tools.tables import DELIMITED, RECORDS
from sayso.tools.tables.delimited import as_field
from sayso.tools.tables.records import check_json

_NOT_WRITTEN = frozenset(
    """.doc .odt .rtf .pages .xls .xlsm .ods .numbers .ppt .pptx .odp .key .msg .epub .zip .exe
    .png .jpg .jpeg .gif .webp .heic .mp3 .wav .mp4 .mov""".split()  # noqa: SIM905
)


def render(path: Path, text: str) -> bytes | str:
    """A format that is text comes back as text, for the caller to encode."""
    suffix = path.suffix.lower()
    if suffix in _NOT_WRITTEN:
        raise InputError(f"Sayso cannot write {suffix} files. Use .docx, .pdf, .xlsx, .md or .txt.")
    if suffix == ".docx":
        from sayso.tools.rendering.word import render_word

        return render_word(text)
    if suffix == ".pdf":
        from sayso.tools.rendering.pdf import render_pdf

        return render_pdf(text)
    if suffix == ".eml":
        from sayso.tools.rendering.mail import render_mail

        return render_mail(text)
    if suffix in DELIMITED | {".xlsx"}:
        from sayso.tools.rendering.sheets import render_workbook, rows_in

        rows, separator = rows_in(path, text), "\t" if suffix == ".tsv" else ","
        if suffix == ".xlsx":
            return render_workbook(rows)
        return "".join(separator.join(as_field(f, separator) for f in row) + "\n" for row in rows)
    if suffix in HTML and not text.lstrip().startswith("<"):
        from sayso.tools.rendering.blocks import markdown

        head = f'<!doctype html>\n<meta charset="utf-8">\n<title>{escape(path.stem)}</title>\n'
        return head + str(markdown().render(text))
    if suffix in RECORDS:
        check_json(f"The text for {path.name}", text)
    return text if text.endswith("\n") or not text else text + "\n"
