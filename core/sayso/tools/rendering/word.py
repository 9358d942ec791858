"""Markdown to DOCX, with Word's own heading and list styles."""

import io
from collections.abc import Sequence
from typing import Any

import docx
from docx.shared import Mm, Pt, RGBColor
from docx.text.paragraph import Paragraph

from sayso.tools.content import pack, unpack
from sayso.tools.rendering.blocks import Run, blocks


def render_word(text: str) -> bytes:
    document = _blank()
    following: dict[int, tuple[int, int]] = {}  # By depth: the next number, and its list's id.
    for block in blocks(text):
        depth = "" if block.level < 2 else f" {min(block.level, 3)}"
        match block.kind:
            case "table":
                table = document.add_table(0, len(block.rows[0]), style="Table Grid")
                for index, row in enumerate(block.rows):
                    for cell, runs in zip(table.add_row().cells, row, strict=False):
                        _fill(cell.paragraphs[0], runs, bold=index == 0)
                document.add_paragraph()
            case "heading":
                _fill(document.add_heading(level=block.level), block.runs)
            case "item" if block.number is not None:
                paragraph = document.add_paragraph(style=f"List Number{depth}")
                expected, list_id = following.get(block.level, (-1, 0))
                if block.number != expected:
                    list_id = _new_list(document, paragraph, block.number)
                following[block.level] = block.number + 1, list_id
                paragraph._p.get_or_add_pPr().get_or_add_numPr().get_or_add_numId().val = list_id
                _fill(paragraph, block.runs)
            case "item":
                _fill(document.add_paragraph(style=f"List Bullet{depth}"), block.runs)
            case "quote":
                _fill(document.add_paragraph(style="Quote"), block.runs)
            case _:
                style = f"List Continue{depth}" if block.level else None
                _fill(document.add_paragraph(style=style), block.runs)
    saved = io.BytesIO()
    document.save(saved)
    return pack(unpack(saved.getvalue()))


def _blank() -> Any:
    document: Any = docx.Document()
    document.core_properties.author = document.core_properties.comments = ""
    section = document.sections[0]
    section.page_width, section.page_height = Mm(210), Mm(297)
    section.left_margin = section.right_margin = Mm(25)
    document.styles["Normal"].font.name = "Calibri"
    document.styles["Normal"].font.size = Pt(11)
    for level in range(1, 7):
        document.styles[f"Heading {level}"].font.color.rgb = RGBColor(0, 0, 0)
    return document


def _new_list(document: Any, paragraph: Any, start: int) -> int:
    """Word counts on through the whole document unless each list has a numbering of its own."""
    numbering = document.part.numbering_part.element
    styled = numbering.num_having_numId(paragraph.style.element.pPr.numPr.numId.val)
    own = numbering.add_num(styled.abstractNumId.val)
    own.add_lvlOverride(0).add_startOverride(start)
    return int(own.numId)


def _fill(paragraph: Paragraph, runs: Sequence[Run], *, bold: bool = False) -> None:
    for run in runs:
        font = paragraph.add_run(run.text).font
        font.bold = bold or run.bold or None
        font.italic, font.strike = run.italic or None, run.struck or None
        if run.code:
            font.name = "Consolas"
