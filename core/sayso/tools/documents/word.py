"""DOCX: the body with its tables and text boxes, then notes, headers and footers."""

import re
from collections import Counter
from collections.abc import Iterator

from lxml import etree

from sayso.tools import limits
from sayso.tools.content import check_package, parsing, unpack
from sayso.tools.documents.model import Page, grid_text
from sayso.tools.encoding import readable
from sayso.tools.markup import Element, parse_xml

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
TEXT_PART = re.compile(r"word/(header|document|footnotes|endnotes|footer)\d*\.xml")
_READING_ORDER = ("header", "document", "footnotes", "endnotes", "footer")
_SPECIAL = {f"{W}tab": "\t", f"{W}br": "\n", f"{W}cr": "\n", f"{W}noBreakHyphen": "-"}
# Text that is struck out by a tracked change, or is the older of two copies of a drawing.
_NOT_SHOWN = (
    f"{W}del",
    f"{W}moveFrom",
    f"{W}pPr",
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback",
)


def open_word(name: str, content: bytes) -> dict[str, bytes]:
    with parsing(name, "a Word document"):
        check_package(name, content)
        parts = unpack(content)
        if not any(part.startswith("word/document") for part in parts):
            raise ValueError("no main part")
        return parts


def read_word(name: str, content: bytes) -> Page:
    parts = open_word(name, content)
    kinds = {part: found[1] for part in sorted(parts) if (found := TEXT_PART.fullmatch(part))}
    with parsing(name, "a Word document"):
        reader = _Reader(name, parts)
        texts = [
            reader.text(parse_xml(parts[part]))
            for part in sorted(kinds, key=lambda part: _READING_ORDER.index(kinds[part]))
        ]
    return Page(None, "\n\n".join(dict.fromkeys(filter(None, texts))), frozenset(reader.headings))


def text_nodes(holder: Element) -> Iterator[tuple[Element, str]]:
    """What a paragraph shows, piece by piece. Paragraphs of its text boxes are left out."""
    for node in holder:
        if node.tag == f"{W}t":
            yield node, node.text or ""
        elif node.tag in _SPECIAL:
            yield node, _SPECIAL[str(node.tag)]
        elif node.tag not in (*_NOT_SHOWN, f"{W}p"):
            yield from text_nodes(node)


def paragraph_text(paragraph: Element) -> str:
    return "".join(text for _, text in text_nodes(paragraph))


def setting(holder: Element | None, path: str) -> str:
    """The value of a property, such as "pPr/pStyle"."""
    found = None if holder is None else holder.find(W + path.replace("/", f"/{W}"))
    return "" if found is None else found.get(f"{W}val", "on")


def _outermost(holder: Element, *tags: str) -> Iterator[Element]:
    for node in holder:
        if node.tag in tags:
            yield node
        elif node.tag not in _NOT_SHOWN:
            yield from _outermost(node, *tags)


class _Reader:
    def __init__(self, name: str, parts: dict[str, bytes]) -> None:
        self._name = name
        styles, numbering = (
            parse_xml(parts[part]) if part in parts else etree.Element("none")
            for part in ("word/styles.xml", "word/numbering.xml")
        )
        self._styles = {style.get(f"{W}styleId"): style for style in styles}
        schemes = {node.get(f"{W}abstractNumId"): node for node in numbering}
        self._lists = {
            node.get(f"{W}numId"): schemes.get(setting(node, "abstractNumId"))
            for node in numbering.iterfind(f"{W}num")
        }
        self._restarts = {
            (node.get(f"{W}numId"), int(level.get(f"{W}ilvl", 0))): setting(level, "startOverride")
            for node in numbering.iterfind(f"{W}num")
            for level in node.iterfind(f"{W}lvlOverride")
        }
        self._counts: dict[str, Counter[int]] = {}
        self.headings: set[str] = set()

    def text(self, holder: Element) -> str:
        pieces: list[str] = []
        in_list = False
        for text, is_item in self._blocks(holder):
            if text:
                pieces += ["\n" if is_item and in_list else "\n\n", text]
                in_list = is_item
        return "".join(pieces[1:])

    def _blocks(self, holder: Element) -> Iterator[tuple[str, bool]]:
        for node in _outermost(holder, f"{W}p", f"{W}tbl"):
            if node.tag == f"{W}tbl":
                yield self._table(node), False
            else:
                yield self._paragraph(node)
                yield from self._blocks(node)

    def _paragraph(self, paragraph: Element) -> tuple[str, bool]:
        text = readable(paragraph_text(paragraph)).strip()
        style = self._styles.get(setting(paragraph, "pPr/pStyle"))
        marker = self._marker(paragraph, style) if text else ""
        is_styled = setting(style, "name").lower().startswith(("heading", "title"))
        if text and (is_styled or (_is_bold(paragraph) and len(text) < 60 and text[-1] != ".")):
            self.headings.add(marker + text)
            return marker + text, False
        return marker + text, bool(marker)

    def _marker(self, paragraph: Element, style: Element | None) -> str:
        """The bullet or the number, such as "4.2", that Word draws before a paragraph."""
        number = setting(paragraph, "pPr/numPr/numId") or setting(style, "pPr/numPr/numId")
        scheme = self._lists.get(number)
        depth = int(setting(paragraph, "pPr/numPr/ilvl") or setting(style, "pPr/numPr/ilvl") or 0)
        levels = [] if scheme is None else scheme.findall(f"{W}lvl")
        if depth >= len(levels):
            return ""
        if setting(levels[depth], "numFmt") == "bullet":
            return "- "
        counts = self._counts.setdefault(number, Counter())
        counts[depth] += 1
        for deeper in range(depth + 1, len(levels)):
            counts[deeper] = 0

        def numeral(found: re.Match[str]) -> str:
            level = min(int(found[1]) - 1, depth)
            start = self._restarts.get((number, level)) or setting(levels[level], "start")
            value = max(counts[level], 1) + int(start or 1) - 1
            return _numeral(value, setting(levels[level], "numFmt"))

        label = re.sub(r"%([1-9])", numeral, setting(levels[depth], "lvlText"))
        return f"{label} " if label else ""

    def _table(self, table: Element) -> str:
        limits.check_depth(1 + len(list(table.iterancestors(f"{W}tbl"))), self._name)
        rows = [list(_outermost(row, f"{W}tc")) for row in _outermost(table, f"{W}tr")]
        first_row = [p for cell in rows[0] for p in cell.iter(f"{W}p")] if rows else []
        headed = all(map(_is_bold, first_row)) or bool(setting(table, "tr/trPr/tblHeader"))
        headings = set(self.headings)
        text = grid_text([[self.text(cell) for cell in row] for row in rows], headed=headed)
        self.headings = headings  # A bold cell heads a column, not a section.
        return text


def _is_bold(paragraph: Element) -> bool:
    runs = [node.getparent() for node, text in text_nodes(paragraph) if text.strip()]
    return bool(runs) and all(setting(run, "rPr/b") in ("on", "1", "true") for run in runs)


def _numeral(value: int, form: str) -> str:
    if form.endswith("Letter") and value < 1000:
        text = chr(ord("a") + (value - 1) % 26) * ((value - 1) // 26 + 1)
    elif form.endswith("Roman") and value < 40:
        units = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
        text = "x" * (value // 10) + units[value % 10]
    else:
        return str(value)
    return text.upper() if form.startswith("upper") else text
