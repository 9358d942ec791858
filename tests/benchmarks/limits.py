"""How quickly input just past each limit is refused: `python -m tests.benchmarks.limits`.

The files are real and the limits are as shipped. A case fails unless its refusal names the limit.
"""

import json
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from sayso import tools
from sayso.errors import InputError
from sayso.privacy.limits import LIMIT, check_length
from sayso.tools import limits
from sayso.tools.content import pack, unpack
from sayso.tools.documents import read_document
from sayso.tools.rendering.sheets import render_workbook
from sayso.tools.rendering.word import render_word

ROWS, DEPTH = limits.ROWS + 1, limits.DEPTH + 1
SHEET, BODY = "xl/worksheets/sheet1.xml", "word/document.xml"


def with_part(package, name, change):
    parts = unpack(package)
    return pack(parts | {name: change(parts.get(name, b""))})


def files():
    book, letter = render_workbook([["name", "price"]]), render_word("Dear Ann")
    filler = b" " * (limits.UNPACKED_BYTES + 1)
    yield "500 MB", "unpacked.docx", (bomb := with_part(letter, "filler", lambda _: filler))
    yield "500 MB", "unpacked.xlsx", bomb

    def lines(form):
        return "".join(map(form.format, range(2, ROWS + 2))).encode()

    yield "500,000", "plain.csv", b"name,price\n" + lines("item {0},{0}\n")
    yield "500,000", "quoted.csv", b"name,price\n" + lines('"item, {0}",{0}\n')
    yield "500,000", "rows.jsonl", lines('{{"price": {0}}}\n')
    yield "500,000", "rows.json", json.dumps([{"price": n} for n in range(ROWS)]).encode()
    rows = lines('<row r="{0}"><c r="A{0}"><v>{0}</v></c><c r="B{0}"><v>1</v></c></row>')
    end = b"</sheetData>"
    yield "500,000", "rows.xlsx", with_part(book, SHEET, lambda xml: xml.replace(end, rows + end))
    for depth in (DEPTH, 100_000):
        yield "64 levels", f"{depth} deep.json", b'{"a":' * depth + b"1" + b"}" * depth
        yield "64 levels", f"{depth} deep.html", b"<div>" * depth + b"text"
        yield "64 levels", f"{depth} deep.docx", with_part(letter, BODY, partial(nested, depth))
        part = b"Content-Type: multipart/mixed; boundary=%d\n\n--%d\n"
        yield "64 levels", f"{depth} deep.eml", b"".join(part % (n, n) for n in range(depth))


def nested(depth, xml):
    tables = b"<w:tbl><w:tr><w:tc>" * depth + b"<w:p/>" + b"</w:tc></w:tr></w:tbl>" * depth
    return xml.replace(b"<w:body>", b"<w:body>" + tables)


def cases(root):
    for suffix in ("txt", "md", "pdf", "docx", "html", "eml", "csv", "xlsx", "json", "jsonl"):
        with (path := root / f"large.{suffix}").open("wb") as file:
            file.truncate(limits.FILE_BYTES + 1)
        yield "100 MB", path.name, partial(read_document, path)
    for limit, name, content in files():
        (root / name).write_bytes(content)
        yield limit, name, partial(read_document, root / name)
    (deep := root / "deep").joinpath(*"d" * DEPTH).mkdir(parents=True)
    yield "64 levels", "deep folder", tools.Workspace([deep]).files
    (many := root / "many").mkdir()
    for number in range(limits.FILES + 1):
        (many / f"{number}.txt").touch()
    workspace = tools.Workspace([root])
    yield "100,000", "listing", tools.Workspace([many]).files
    yield "100,000", "tidying", partial(tools.plan_tidy, workspace, many, "kind")
    yield "100,000", "deleting", partial(tools.plan_trash, workspace, [many])
    yield "400,000", "to a remote model", partial(check_length, LIMIT + 1)


def main():
    failed = 0
    with tempfile.TemporaryDirectory() as folder:
        for limit, name, attempt in cases(Path(folder).resolve()):
            began, said = time.process_time(), "It was not refused."
            try:
                attempt()
            except InputError as refusal:
                said = str(refusal)
            failed += limit not in said
            seconds = time.process_time() - began
            print(f"{limit:10} {name:20} {seconds:6.2f} s", "" if limit in said else said)
    return failed


if __name__ == "__main__":
    sys.exit(main())
