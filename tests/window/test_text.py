"""Text stays text, whoever wrote it."""

import pytest
from PySide6.QtCore import QPoint, Qt, QUrl
from PySide6.QtGui import QGuiApplication, QTextDocumentFragment
from PySide6.QtWidgets import QLabel

from sayso.assets import asset
from sayso.events import APPROVE, Decision, Notice, Option, Paused, Reply
from sayso_desktop.window.theme import theme
from sayso_desktop.window.widgets.controls import Button
from sayso_desktop.window.widgets.labels import as_tip
from sayso_desktop.window.widgets.markup import as_plain
from tests.window.keyboard import Keyboard
from tests.window.screens import ANSWER

PICTURE = asset("icon.svg")
MARKUP = f'<b>bold</b> <img src="{PICTURE}">'


@pytest.mark.parametrize(
    "text",
    [MARKUP, f"![logo]({PICTURE})", f"![logo][1]\n\n[1]: {PICTURE}", f"```\n</pre>{MARKUP}\n```"],
)
def test_a_reply_loads_no_image_and_takes_no_html(ui, text):
    ui.task("Hello", Reply(text=text))
    reply = ui.find("Reply")
    assert not any(style.isImageFormat() for style in reply.document().allFormats())
    assert (MARKUP if MARKUP in text else "logo") in reply.toPlainText()


def test_a_letter_keeps_its_line_breaks(ui):
    ui.task("Hello", Reply(text="Yours,\nAna"))
    assert ui.find("Reply").toPlainText() == "Yours,\nAna"


def test_a_wide_table_scrolls_and_breaks_no_number(ui):
    cells = "|" + "1920x1080|" * 14
    ui.task("Hello", Reply(text="\n".join([cells, "|" + "---|" * 14, cells])))
    reply = ui.find("Reply")
    ui.until(reply.horizontalScrollBar().isVisible)
    assert reply.document().find("1920x1080").block().layout().lineCount() == 1
    assert reply.viewport().height() >= reply.document().size().height()


def test_numbers_in_a_table_go_to_the_right(ui):
    ui.task("Hello", Reply(text=ANSWER))
    found = (ui.find("Reply").document().find(each) for each in ("Amount", "£41.50", "March"))
    right = [bool(each.blockFormat().alignment() & Qt.AlignmentFlag.AlignRight) for each in found]
    assert right == [True, True, False]


@pytest.mark.parametrize("language", ["python", "html", "no-such-language"])
def test_code_is_coloured_unchanged_and_copied_by_keys(ui, language):
    code = f"if x:\n\n    print('{MARKUP}')  # &amp;"
    ui.task("Hello", Reply(text=f"```{language}\n{code}\n```"))
    ui.settle()
    reply, keys = ui.find("Reply"), Keyboard(ui)
    assert code in reply.toPlainText()
    assert (theme().colors.attention in reply.toHtml()) == (language != "no-such-language")
    keys.go_to("Reply")
    keys.press("Tab", "Return")
    assert QGuiApplication.clipboard().text() == code


def test_a_reply_is_copied_as_text_as_html_and_as_markdown(ui):
    ui.task("Hello", Reply(text=ANSWER))
    Keyboard(ui).press("Ctrl+Shift+C")
    copied = QGuiApplication.clipboard().mimeData()
    assert "See the tariff (https://example.invalid)." in copied.text()
    assert "March\tTravel\t£41.50" in copied.text()
    assert "<td>March</td>" in copied.html()
    assert copied.data("text/markdown").data().decode() == ANSWER


def test_plain_text_keeps_lists_and_loses_escapes():
    text = "Moved a\\_b.txt:\n\n3. One\n   - under\n4. Two"
    assert as_plain(text) == "Moved a_b.txt:\n\n3. One\n   - under\n4. Two"


def test_no_label_guesses_at_html(ui):
    options = [Option(id="1", label=MARKUP, attributes={MARKUP: MARKUP}), APPROVE]
    decision = Decision(kind="choice", prompt=MARKUP, why=MARKUP, options=options)
    ui.task(MARKUP, Notice(text=MARKUP), Paused(decision=decision), state="waiting")
    assert {label.textFormat() for label in ui.window.findChildren(QLabel)} == {
        Qt.TextFormat.PlainText
    }


def test_tooltips_and_buttons_show_text_as_it_is(qapp):
    assert QTextDocumentFragment.fromHtml(as_tip(MARKUP)).toPlainText() == MARKUP
    assert Button("Q&A.pdf").shortcut().isEmpty()


def test_a_link_opens_only_after_its_address_is_shown(ui, opened):
    ui.task("Hello", Reply(text="[Your bank](https://example.invalid/?q=Ana)"))
    reply = ui.find("Reply")
    reply.setFocus()
    ui.qtbot.mouseClick(
        reply.viewport(), Qt.MouseButton.LeftButton, pos=reply.cursorRect().center() + QPoint(9, 0)
    )
    assert ui.find("Address").toPlainText() == "https://example.invalid/?q=Ana"
    assert opened == []
    ui.click("Open")
    assert opened == [QUrl("https://example.invalid/?q=Ana")]


def test_a_link_that_is_not_to_the_web_stays_closed(ui, opened):
    ui.task("Hello", Reply(text="A link"))
    ui.find("Reply").follow(QUrl.fromLocalFile(PICTURE))
    ui.see("stays closed")
    ui.click("Close")
    assert opened == []
