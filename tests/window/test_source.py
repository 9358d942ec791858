from PySide6.QtCore import QUrl
from PySide6.QtGui import QTextCursor

from sayso.events import Citation, Reply

QUOTE = "The rent is <b>£900</b>."


def highlighted(box):
    cursor, marked = QTextCursor(box.document()), ""
    while cursor.movePosition(cursor.MoveOperation.NextCharacter, cursor.MoveMode.KeepAnchor):
        marked += cursor.selectedText() * cursor.charFormat().fontUnderline()
        cursor.clearSelection()
    return marked.strip()


def cite(ui, path, **more):
    path.write_text("🙂 Before.\n\n" * 80 + f"{QUOTE}\n\nAfter.", "utf-8")
    citation = Citation(path=str(path), quote=QUOTE, **more)
    return ui.task("Rent?", Reply(text="It is £900. [1] Or [2].", citations=[citation]))


def test_a_mark_opens_its_passage_highlighted_and_in_view(ui, tmp_path, opened):
    cite(ui, path := tmp_path / "lease.txt")
    reply = ui.find("Reply")
    assert reply.toHtml().count('href="cite:') == 1
    reply.follow(QUrl("cite:1"))
    box = ui.find("Source")
    assert highlighted(box) == QUOTE
    ui.until(lambda: box.viewport().rect().contains(box.cursorRect().center()))
    ui.click("Open the file")
    assert opened == [QUrl.fromLocalFile(path)]
    ui.click("Close the panel")
    assert box.toPlainText() == ""


def test_ocr_and_a_changed_file_are_pointed_out(ui, tmp_path):
    cite(ui, path := tmp_path / "lease.txt", scanned=True)
    ui.click("Open lease.txt (OCR)")
    ui.see("read from a picture")
    path.write_text("Something else.")
    ui.click("Open lease.txt (OCR)")
    ui.see("no longer holds the passage")


def test_the_passage_goes_when_its_folder_is_revoked(ui, tmp_path):
    task = ui.task("Rent?")
    ui.log.record_source(task, str(tmp_path))
    (path := tmp_path / "lease.txt").write_text(QUOTE, "utf-8")
    ui.add(task, Reply(text="Here", citations=[Citation(path=str(path), quote=QUOTE)]))
    ui.click("Open lease.txt")
    box = ui.find("Source")
    ui.sayso.folders.revoke(tmp_path)
    ui.until(lambda: not box.toPlainText())
