"""Markdown to PDF, in Noto Sans. A character that no font here can draw is never dropped."""

import io
import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from html import escape
from itertools import groupby

import pymupdf_fonts
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.platypus import Flowable, HRFlowable, Paragraph, SimpleDocTemplate, Spacer, Table

from sayso.errors import InputError
from sayso.tools.rendering.blocks import Block, Run, blocks
from sayso.tools.wording import quoted

_FACES = {
    "notos": "NotoSans",
    "notosbo": "NotoSans-Bold",
    "notosit": "NotoSans-Italic",
    "notosbi": "NotoSans-BoldItalic",
    "cascadia": "CascadiaMono",
    "figo": "FiraGO",
}
# PDF readers bring these fonts themselves. Each covers what its old encoding does.
_EAST_ASIAN = {"STSong-Light": "gbk", "HeiseiMin-W3": "shift_jis", "HYSMyeongJo-Medium": "euc_kr"}
# Hebrew to Myanmar, and Khmer: their letters must be reordered or joined, which is not done here.
_NEEDS_SHAPING = re.compile("[\u0590-\u109f\u1780-\u17ff\ufb1d-\ufdff\ufe70-\ufefc]")
_INVISIBLE = re.compile("[\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff]")
_MARGIN = 24 * mm


class NoGlyph(InputError):
    """The text holds a character that Sayso cannot draw in a PDF."""


def render_pdf(text: str) -> bytes:
    _font("notos")
    saved = io.BytesIO()
    SimpleDocTemplate(
        saved,
        pagesize=A4,
        leftMargin=_MARGIN,
        rightMargin=_MARGIN,
        title="",
        author="",
        subject="",
        creator="Sayso",
        invariant=True,
    ).build([_flowable(block) for block in blocks(text)] or [Spacer(1, 1)])
    return saved.getvalue()


def _flowable(block: Block) -> Flowable:
    style = ParagraphStyle("body", fontName="NotoSans", fontSize=10.5, leading=15, spaceAfter=9)
    if any(re.search("[\u3040-\u9fff]{8}", run.text) for run in block.runs):
        style.wordWrap = "CJK"
    if block.kind == "rule":
        return HRFlowable(width="100%", thickness=0.5, spaceBefore=4, spaceAfter=12)
    if block.kind == "table":
        return _table(block, style)
    if block.kind == "heading":
        style.fontSize = {1: 18, 2: 14}.get(block.level, 11.5)
        style.leading, style.spaceBefore, style.spaceAfter = style.fontSize * 1.35, 14, 6
        style.keepWithNext = True
        return Paragraph(_markup(block.runs, bold=True), style)
    style.leftIndent = 20 * (block.level + (block.kind == "quote"))
    if block.kind != "item":
        return Paragraph(_markup(block.runs), style)
    style.spaceAfter, style.spaceBefore = 6, 0
    style.bulletIndent, style.bulletFontName = style.leftIndent - 18, "NotoSans"
    style.bulletFontSize = style.fontSize
    bullet = "•" if block.number is None else f"{block.number}."
    return Paragraph(_markup(block.runs), style, bulletText=bullet)


def _table(block: Block, style: ParagraphStyle) -> Table:
    longest = [
        min(max(sum(len(run.text) for run in cell) for cell in column), 40) + 6
        for column in zip(*block.rows, strict=True)
    ]
    padding = 6 if len(longest) < 9 else 1
    style.fontSize = 10 if len(longest) < 9 else 7
    style.leading = style.fontSize * 1.35
    cells = [
        [Paragraph(_markup(cell, bold=index == 0), style) for cell in row]
        for index, row in enumerate(block.rows)
    ]
    widths = [(A4[0] - 2 * _MARGIN - 12) * share / sum(longest) for share in longest]
    table = Table(cells, widths, repeatRows=1, splitInRow=1, spaceBefore=4, spaceAfter=12)
    table.setStyle(
        [
            ("LINEBELOW", (0, 0), (-1, -1), 0.4, "#999999"),
            ("VALIGN", (0, 0), (-1, -1), "TOP"),
            ("LEFTPADDING", (0, 0), (-1, -1), 0),
            ("RIGHTPADDING", (0, 0), (-1, -1), padding),
        ]
    )
    return table


def _markup(runs: Sequence[Run], *, bold: bool = False) -> str:
    pieces = []
    for run in runs:
        faces = ("notos", "notosit", "notosbo", "notosbi")
        face = "cascadia" if run.code else faces[2 * (bold or run.bold) + run.italic]
        text = _INVISIBLE.sub("", unicodedata.normalize("NFC", run.text)).expandtabs(4)
        fonts = [_font_for(character, face) for character in text]
        for font, group in groupby(zip(fonts, text, strict=True), key=lambda pair: pair[0]):
            piece = escape("".join(character for _, character in group))
            if run.code:
                piece = re.sub(r"(?m)^ +| {2,}", lambda gap: "&nbsp;" * len(gap[0]), piece)
            piece = f'<font name="{font}">{piece}</font>'.replace("\n", "<br/>")
            pieces.append(f"<strike>{piece}</strike>" if run.struck else piece)
    return "".join(pieces)


@cache
def _font_for(character: str, face: str) -> str:
    if not _NEEDS_SHAPING.match(character):
        for code in (face, "notos", "figo", "cascadia"):
            if character.isspace() or ord(character) in _font(code).face.charToGlyph:
                return _FACES[code]
        for name, encoding in _EAST_ASIAN.items():
            if character.encode(encoding, "ignore"):
                pdfmetrics.registerFont(UnicodeCIDFont(name))
                return name
    raise NoGlyph(f"Sayso cannot draw {quoted(character)} in a PDF. A Word document can hold it.")


@cache
def _font(code: str) -> TTFont:
    font = TTFont(_FACES[code], io.BytesIO(pymupdf_fonts.myfont(code)))
    pdfmetrics.registerFont(font)
    return font
