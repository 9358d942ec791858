"""CSV and TSV. Every field that is not the target keeps its bytes."""

import re
from collections.abc import Mapping, Sequence

from sayso.tools.editing.cells import Entry
from sayso.tools.encoding import Decoded, split_lines
from sayso.tools.tables import Table
from sayso.tools.tables.delimited import as_field, find_separator, records


def set_cells(table: Table, file: Decoded, rows: Mapping[int, Sequence[Entry] | None]) -> str:
    """A row that maps to None is removed."""
    lines = split_lines(file.text)
    separator = find_separator(table.path, lines)
    for record in reversed([r for r in records("", lines, separator) if r.number in rows]):
        if (entries := rows[record.number]) is None:
            del lines[record.lines]
            continue
        fields, end = _split("".join(lines[record.lines]), separator)
        for each in entries:
            position = each.column.position
            fields.extend([""] * (position + 1 - len(fields)))
            fields[position] = _like(fields[position], file.with_line_ends(each.text), separator)
        lines[record.lines] = [separator.join(fields) + end]
    return "".join(lines)


def append_row(table: Table, file: Decoded, entries: Sequence[Entry]) -> str:
    lines = split_lines(file.text)
    separator = find_separator(table.path, lines)
    last = next(r for r in records("", lines, separator) if r.number == table.end)
    models, end = _split("".join(lines[last.lines]), separator)
    models.extend([""] * (table.columns[-1].position + 1 - len(models)))
    if not all(model.lstrip().startswith('"') for model in models if model):
        models = [model[: len(model) - len(model.lstrip(" "))] for model in models]
    texts = {each.column.position: file.with_line_ends(each.text) for each in entries}
    row = separator.join(_like(m, texts.get(i, ""), separator) for i, m in enumerate(models))
    lines.insert(last.lines.stop, row + end if end else file.line_end + row)
    return "".join(lines)


def _split(record: str, separator: str) -> tuple[list[str], str]:
    """The fields as they are written, quotes and all, and the line end."""
    body = record.rstrip("\r\n")
    sign = re.escape(separator)
    fields = re.findall(rf'((?: *"(?:[^"]|"")*")?[^{sign}]*){sign}', body + separator)
    return fields, record[len(body) :]


def _like(model: str, text: str, separator: str) -> str:
    written = model.lstrip(" ")
    padding = model[: len(model) - len(written)]
    return padding + as_field(text, separator, in_quotes=written.startswith('"'))
