"""HTML: the text that a reader of the page would see. Nothing that it refers to is loaded."""

import re
from collections import Counter

from bs4 import BeautifulSoup
from bs4.dammit import EncodingDetector
from bs4.element import NavigableString, Tag

from sayso.tools import limits
from sayso.tools.documents.model import Page, grid_text
from sayso.tools.encoding import Decoded, decode, readable

_UNSEEN = frozenset({"script", "style", "template", "noscript", "svg", "iframe", "object"})
_HEADINGS = frozenset({"title", "h1", "h2", "h3", "h4", "h5", "h6"})
_PARAGRAPHS = _HEADINGS | {"p", "ul", "ol", "dl", "blockquote", "section", "article", "table", "hr"}
_LINES = frozenset(
    {"div", "li", "tr", "td", "th", "dt", "dd", "header", "footer", "nav", "address", "caption"}
)
_INVISIBLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_LINE, _PARAGRAPH = "\x01", "\x02"  # Wishes for a break. Neighbouring ones make just one.


def decode_html(name: str, content: bytes) -> Decoded:
    declared = EncodingDetector.find_declared_encoding(content, is_html=True) or ""
    # Browsers read a page that claims Latin-1 as Windows-1252, and a false "UTF-16" not at all.
    return decode(name, content, None if re.match(r"iso-8859-1$|latin|utf", declared) else declared)


def read_html(name: str, markup: str) -> Page:
    headings: set[str] = set()
    items: Counter[int] = Counter()

    def text_of(tag: Tag, depth: int) -> str:
        limits.check_depth(depth, name)
        if (
            tag.name in _UNSEEN
            or tag.has_attr("hidden")
            or _INVISIBLE.search(str(tag.get("style")))
        ):
            return ""
        if tag.name == "br":
            return "\n"
        if tag.name == "pre":
            return _PARAGRAPH + tag.get_text() + _PARAGRAPH
        if tag.name == "table" and not tag.find(["table", *_HEADINGS]):
            rows = [row.find_all(["td", "th"], recursive=False) for row in tag.find_all("tr")]
            if any(len(row) > 1 for row in rows):
                cells = [[_laid_out(text_of(cell, depth + 2)) for cell in row] for row in rows]
                grid = grid_text(cells, headed=all(cell.name == "th" for cell in rows[0]))
                caption = text_of(tag.caption, depth + 1) if tag.caption else ""
                return _PARAGRAPH + caption + grid + _PARAGRAPH
        text = "".join(
            text_of(child, depth + 1) if isinstance(child, Tag) else re.sub(r"\s+", " ", str(child))
            for child in tag.children
            if isinstance(child, Tag) or type(child) is NavigableString
        )
        if tag.name in _HEADINGS:
            headings.add(_laid_out(text))
        if tag.name == "li":
            items[id(tag.parent)] += 1
            text = _marker(tag, items[id(tag.parent)]) + text.strip(" " + _LINE + _PARAGRAPH)
        edge = _PARAGRAPH if tag.name in _PARAGRAPHS else _LINE if tag.name in _LINES else ""
        return edge + text + edge

    # The leading tag stops Beautiful Soup from warning that a short text looks like a file name.
    soup = BeautifulSoup("<html>" + readable(markup), "lxml")
    return Page(None, _laid_out(text_of(soup, 0)), frozenset(headings))


def _marker(item: Tag, place: int) -> str:
    if item.parent and item.parent.name == "ol":
        start = re.match(r"\d{1,6}", str(item.parent.get("start")))
        return f"{place - 1 + (int(start[0]) if start else 1)}. "
    return "- "


def _laid_out(text: str) -> str:
    def gap(found: re.Match[str]) -> str:
        if _PARAGRAPH in found[0] or found[0].count("\n") > 1:
            return "\n\n"
        return "\n" if found[0].strip(" ") else " "

    return re.sub(f"[ \n{_LINE}{_PARAGRAPH}]+", gap, text).strip()
