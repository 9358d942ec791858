"""DOCX. Only the parts that hold the text are touched, and in them only the runs concerned."""

import copy
import re

from lxml import etree

from sayso.tools.content import pack, parsing
from sayso.tools.documents.word import TEXT_PART, W, open_word, paragraph_text, setting, text_nodes
from sayso.tools.editing.phrases import find_pattern
from sayso.tools.editing.text import ITEM, append_text, bare, is_list
from sayso.tools.encoding import Decoded
from sayso.tools.markup import KEEP_SPACES, Element, parse_xml, remove, xml_bytes

# What a paragraph may hold, beside text, that must not go with it.
_ANCHORED = [f"{W}{tag}" for tag in ("sectPr", "drawing", "pict", "object", "footnoteReference")]


def append_word(name: str, content: bytes, addition: str) -> bytes:
    parts = open_word(name, content)
    main = next(part for part in parts if part.startswith("word/document"))
    with parsing(name, "a Word document"):
        root = parse_xml(parts[main])
        (body,) = root.iterfind(f"{W}body")
    shown = [n for n in body if n.tag != f"{W}sectPr" and (n.tag != f"{W}p" or _is_in_use(n))]
    model = shown[-1] if shown and shown[-1].tag == f"{W}p" else None
    lines = addition.strip("\n").split("\n")
    style = setting(model, "pPr/pStyle").lower()
    is_item = bool(setting(model, "pPr/numPr")) or "list" in style
    if is_item and is_list(lines):
        texts = [bare(line) for line in lines if line.strip()]
    elif model is not None and ITEM.match(last := paragraph_text(model)) and is_list(lines):
        texts = append_text(Decoded(last), addition)[len(last) + 1 :].split("\n")
    else:
        texts = lines if is_list(lines) else re.split(r"\n\s*\n", addition.strip("\n"))
        if is_item or re.match("heading|title|subtitle", style):
            model = None
    at = body.index(shown[-1]) + 1 if shown else 0
    body[at:at] = [_paragraph(text, model) for text in texts]
    return pack(parts | {main: xml_bytes(root)})


def replace_word(name: str, content: bytes, old: str, new: str) -> tuple[bytes, int]:
    parts = open_word(name, content)
    with parsing(name, "a Word document"):
        roots = {part: parse_xml(data) for part, data in parts.items() if TEXT_PART.fullmatch(part)}
    paragraphs = {part: list(root.iter(f"{W}p")) for part, root in roots.items()}
    pattern = find_pattern(name, old, (paragraph_text(p) for ps in paragraphs.values() for p in ps))
    total = 0
    for part, its_paragraphs in paragraphs.items():
        if count := sum(_replace_in(paragraph, pattern, new) for paragraph in its_paragraphs):
            parts[part] = xml_bytes(roots[part])
            total += count
    return pack(parts), total


def _replace_in(paragraph: Element, pattern: re.Pattern[str], new: str) -> int:
    """The new words take the formatting of the first letter that they replace."""
    whole = paragraph_text(paragraph)
    matches = list(pattern.finditer(whole))
    for found in reversed(matches):
        start, end = found.span()
        if not new and whole[end : end + 1] == " " and whole[start - 1 : start] in ("", " "):
            end += 1
        offset, pending = 0, new
        for node, text in list(text_nodes(paragraph)):
            first, last = start - offset, end - offset
            offset += len(text)
            if first < len(text) and last > 0:
                _set_text(node, text[: max(first, 0)] + pending + text[last:])
                pending = ""
    if matches and not new and not bare(paragraph_text(paragraph)) and _can_go(paragraph):
        remove(paragraph)
    return len(matches)


def _set_text(node: Element, text: str) -> None:
    for piece in re.split(r"([\n\t])", text):
        if piece in ("\n", "\t"):
            node.addprevious(etree.Element(f"{W}br" if piece == "\n" else f"{W}tab"))
        elif piece:
            written = etree.Element(f"{W}t", {KEEP_SPACES: "preserve"})
            written.text = piece
            node.addprevious(written)
    remove(node)


def _paragraph(text: str, model: Element | None) -> Element:
    paragraph = etree.Element(f"{W}p")
    run = etree.SubElement(paragraph, f"{W}r")
    if model is not None:
        if (layout := model.find(f"{W}pPr")) is not None:
            paragraph.insert(0, copy.deepcopy(layout))
        pieces = sorted(text_nodes(model), key=lambda piece: -len(piece[1]))
        for look in pieces[0][0].itersiblings(f"{W}rPr", preceding=True) if pieces else ():
            run.append(copy.deepcopy(look))
        once_only = ("sectPr", "pageBreakBefore", "ins", "del", "pPrChange", "rPrChange")
        etree.strip_elements(paragraph, *(W + tag for tag in once_only))
    _set_text(etree.SubElement(run, f"{W}t"), text)
    return paragraph


def _is_in_use(paragraph: Element) -> bool:
    return bool(paragraph_text(paragraph).strip()) or any(True for _ in paragraph.iter(*_ANCHORED))


def _can_go(paragraph: Element) -> bool:
    """A cell, a header and the body must each end with a paragraph."""
    marks = (f"{W}bookmarkStart", f"{W}bookmarkEnd", f"{W}commentRangeStart", f"{W}del")
    if any(True for _ in paragraph.iter(*_ANCHORED, *marks, f"{W}fldChar")):
        return False
    neighbours = (paragraph.getprevious(), paragraph.getnext())
    return any(node is not None and node.tag == f"{W}p" for node in neighbours)
