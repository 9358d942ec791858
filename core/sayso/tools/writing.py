"""Plans that write a file, add to it, or replace words in it."""

from pathlib import Path
from typing import NoReturn

from sayso.errors import InputError
from sayso.tools import rows
from sayso.tools.changes import CannotEdit, Change, Words, content_or_none
from sayso.tools.content import Unreadable, read_bytes
from sayso.tools.documents import HTML, parse_document
from sayso.tools.editing.phrases import NotFound, find_pattern
from sayso.tools.editing.text import ITEM, append_text, is_list, replace_text
from sayso.tools.editing.web import append_html, replace_html
from sayso.tools.edits import Edit, typed
from sayso.tools.encoding import decode
from sayso.tools.rendering import render
from sayso.tools.tables import RECORDS, TABLES, NoTable
from sayso.tools.tables.records import check_json
from sayso.tools.wording import counted, quoted
from sayso.tools.workspace import Workspace


def plan_write(ws: Workspace, path: str | Path, text: str) -> Change:
    """The suffix gives the format. Text for DOCX, PDF and HTML is read as Markdown."""
    place = ws.resolve(path, writing=True)
    edit = Edit(ws, place, content_or_none(place))
    if edit.old is None:
        return _written(edit, typed(text), (f"Create {edit.name}", f"Created {edit.name}"))
    words = f"Overwrite {edit.name}", f"Overwrote {edit.name}"
    return _written(edit, typed(text), words, f"{edit.name} exists, and all of it is replaced.")


def plan_append(ws: Workspace, path: str | Path, text: str) -> Change:
    """New lines follow the style of the list that the file ends with."""
    place, text = ws.resolve(path, writing=True), typed(text).strip("\n")
    edit = Edit(ws, place, content_or_none(place))
    if not text.strip():
        raise InputError(f"There is nothing to add to {edit.name}. Say what to add.")
    lines = [line for line in text.split("\n") if line.strip()]
    added = counted(len(lines), "line")
    words = f"Add {added} to {edit.name}", f"Added {added} to {edit.name}"
    if edit.old is None:
        words = f"Create {edit.name} with {added}", f"Created {edit.name} with {added}"
    if not edit.old:
        if edit.suffix == ".md" and is_list(text.split("\n")) and not text.startswith("#"):
            text = "\n".join(line if ITEM.match(line) else f"- {line}" for line in lines)
        return _written(edit, text, words)
    if edit.suffix in TABLES:
        return rows.append_lines(edit, lines)
    if edit.suffix == ".docx":
        from sayso.tools.editing.word import append_word

        return edit.to_bytes(append_word(edit.name, edit.old, text), words)
    if edit.suffix in (".pdf", ".eml"):
        before = _whole_text(place, edit.old)
        return _redrawn(edit, before, f"{before}\n\n{text}", words)
    file = decode(edit.name, edit.old)
    appended = append_html(file, text) if edit.suffix in HTML else append_text(file, text)
    return edit.to_text(file, appended, words)


def plan_replace(ws: Workspace, path: str | Path, old: str, new: str) -> Change:
    """Every occurrence of `old` as whole words. With `new` empty, an emptied line goes too."""
    place, old, new = ws.resolve(path, writing=True), typed(old), typed(new)
    content = read_bytes(place)
    edit = Edit(ws, place, content)

    def words(count: int) -> Words:
        where = f"{edit.name}{f' ({count} times)' if count > 1 else ''}"
        if not new:
            return f"Remove {quoted(old)} from {where}", f"Removed {quoted(old)} from {where}"
        what = f"{quoted(old)} with {quoted(new)} in {where}"
        return f"Replace {what}", f"Replaced {what}"

    if edit.suffix == ".docx":
        from sayso.tools.editing.word import replace_word

        edited, count = replace_word(edit.name, content, old, new)
        return edit.to_bytes(edited, words(count))
    if edit.suffix in (".pdf", ".eml"):
        before = _whole_text(place, content)
        pattern = find_pattern(edit.name, old, [before])
        after = replace_text(before, pattern, new)
        return _redrawn(edit, before, after, words(len(pattern.findall(before))))
    if edit.suffix in TABLES:
        try:
            return rows.replace_in_cells(edit, old, new, words)
        except (NotFound, NoTable):  # It may stand in a title or a header.
            if edit.suffix == ".xlsx" or not rows.is_harmless(new):
                raise
    file = decode(edit.name, content)
    if edit.suffix in HTML:
        text, count = replace_html(edit.name, file.text, old, new)
    else:
        pattern = find_pattern(edit.name, old, [file.text])
        text = replace_text(file.text, pattern, file.with_line_ends(new))
        count = len(pattern.findall(file.text))
    if edit.suffix in RECORDS:
        try:
            check_json(edit.name, text)
        except Unreadable:
            raise CannotEdit(f"That would leave {edit.name} as broken JSON.") from None
    return edit.to_text(file, text, words(count))


def _written(edit: Edit, text: str, words: Words, warning: str = "") -> Change:
    rendered = _rendered(edit, text)
    if isinstance(rendered, bytes):
        return edit.to_bytes(rendered, words, [warning])
    file = decode(edit.name, edit.old or b"")
    if not edit.old and edit.suffix == ".csv" and not rendered.isascii():
        rendered = "\ufeff" + rendered  # Without the mark, Excel garbles the accents.
    return edit.to_text(file, file.with_line_ends(rendered), words, [warning])


def _rendered(edit: Edit, text: str) -> bytes | str:
    if edit.suffix != ".pdf":
        return render(edit.path, text)
    from sayso.tools.rendering.pdf import NoGlyph

    try:
        return render(edit.path, text)
    except NoGlyph as error:
        _offer_as_word(edit, str(error), text)


def _whole_text(place: Path, content: bytes) -> str:
    document = parse_document(place, content)
    if any(page.unread for page in document.pages):
        raise InputError(
            f"{place.name} has scanned pages, which a copy would lose. "
            "Convert it to DOCX, check the text, and edit that."
        )
    return document.text


def _redrawn(edit: Edit, before: str, after: str, words: Words) -> Change:
    """For formats that can only be made anew. That loses nothing only in Sayso's own drafts."""
    if edit.suffix == ".pdf":
        why = f"{edit.name} is a PDF, whose text cannot be changed without losing its layout."
        _offer_as_word(edit, why, after)
    from sayso.tools.rendering.mail import render_mail

    if render_mail(before) != edit.old:
        why = f"{edit.name} is a saved email, and an edit would lose its headers and attachments."
        edit.offer_copy(why, render_mail(after))
    return edit.to_bytes(render_mail(after), words)


def _offer_as_word(edit: Edit, why: str, text: str) -> NoReturn:
    from sayso.tools.rendering.word import render_word

    edit.offer_copy(why, render_word(text), ".docx")
