"""Markdown as the window shows it, as it is pasted, and as it is spoken. There is no Qt here."""

import html
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token
    from markdown_it.tree import SyntaxTreeNode

# Qt draws borders and padding only on table cells.
_BOX = '<table width="100%" class="plain"><tr><td class="{}">'
_BOX_END = "</td></tr></table>"
_GRID = '<table class="grid" cellspacing="0">'
_CODE = """<table width="100%" class="plain"><tr><td class="bar">{language}</td>\
<td class="bar" align="right">{copy}</td></tr>\
<tr><td class="code" colspan="2"><pre>{code}</pre></td></tr></table>"""
_NUMBER = re.compile(r"[-+−(]?[^\w\s]? ?\d[\d.,' ]*(?:[^\w\s]|[A-Za-z]{1,3})?\)?")


class Code(NamedTuple):
    language: str
    text: str


class Shown(NamedTuple):
    html: str
    codes: list[Code]
    """The link `copy:N` stands for the Nth."""
    has_table: bool


def shown(text: str, coloured: Mapping[Code, str], *, copyable: bool = True) -> Shown:
    """`coloured` holds HTML for any block of code that has been highlighted."""
    parser, codes = _parser(for_window=True), list[Code]()
    tokens = parser.parse(text)
    _align_numbers(tokens)
    env = {"codes": codes, "coloured": coloured, "copyable": copyable}
    markup = parser.renderer.render(tokens, parser.options, env).rstrip()
    return Shown(markup, codes, _GRID in markup)


def as_html(text: str) -> str:
    """For another program to paste."""
    return str(_parser().render(text))


def as_plain(text: str, *, spoken: bool = False) -> str:
    """With no markup. A table is parted by tabs. What is `spoken` has no code or addresses."""
    from markdown_it.tree import SyntaxTreeNode

    return "\n\n".join(_blocks(SyntaxTreeNode(_parser().parse(text)), spoken))


def _blocks(parent: "SyntaxTreeNode", spoken: bool) -> Iterator[str]:
    for node in parent.children:
        match node.type:
            case "inline":
                yield _words(node, spoken)
            case "fence" | "code_block":
                code = _code_of(node.info, node.content)
                yield f"A block of {code.language} code." if spoken else code.text
            case "bullet_list" | "ordered_list":
                yield "\n".join(_items(node, spoken))
            case "table":
                rows = (row for part in node.children for row in part.children)
                between = ", " if spoken else "\t"
                yield "\n".join(between.join(_blocks(row, spoken)) for row in rows)
            case _:
                yield from _blocks(node, spoken)


def _items(node: "SyntaxTreeNode", spoken: bool) -> Iterator[str]:
    for number, item in enumerate(node.children, int(node.attrs.get("start", 1))):
        mark = f"{number}. " if node.type == "ordered_list" else "" if spoken else "- "
        yield mark + "\n".join(_blocks(item, spoken)).replace("\n", "\n" + " " * len(mark))


def _words(node: "SyntaxTreeNode", spoken: bool) -> str:
    if node.type in ("softbreak", "hardbreak"):
        return "\n"
    if node.type in ("text", "text_special", "code_inline"):
        return node.content
    words = "".join(_words(child, spoken) for child in node.children)
    address = node.attrs.get("href") or node.attrs.get("src")
    return words if spoken or address in (None, words) else f"{words} ({address})"


def _align_numbers(tokens: Sequence["Token"]) -> None:
    """A column of numbers goes to the right, unless the table says otherwise."""
    columns: dict[int, list[tuple[Token, str]]] = {}
    place = 0
    for index, token in enumerate(tokens):
        if token.type in ("th_open", "td_open"):
            columns.setdefault(place, []).append((token, tokens[index + 1].content.strip("*")))
            place += 1
        elif token.type == "tr_open":
            place = 0
        elif token.type == "table_close":
            for cells in columns.values():
                values = [text for _, text in cells[1:] if text not in ("", "-", "–", "—")]
                if values and all(map(_NUMBER.fullmatch, values)):
                    for cell, _ in cells:
                        cell.attrs.setdefault("style", "text-align:right")
            columns = {}


@cache
def _parser(*, for_window: bool = False) -> "MarkdownIt":
    """Escapes HTML, and makes an image a link, so that showing a reply can load nothing."""
    from markdown_it import MarkdownIt  # On first use, to keep the start quick.

    parser = MarkdownIt("js-default", {"html": False, "breaks": True})
    parser.add_render_rule("image", _image)
    if for_window:
        parser.add_render_rule("fence", _code)
        parser.add_render_rule("code_block", _code)
        parser.add_render_rule("blockquote_open", lambda *_: _BOX.format("quote"))
        parser.add_render_rule("blockquote_close", lambda *_: _BOX_END)
        parser.add_render_rule("table_open", lambda *_: _GRID)
    return parser


def _image(_: Any, tokens: Sequence["Token"], index: int, *__: Any) -> str:
    address, label = str(tokens[index].attrGet("src")), tokens[index].content or "image"
    return f'<a href="{html.escape(address)}">{html.escape(label)}</a>'


def _code(_: Any, tokens: Sequence["Token"], index: int, __: Any, env: dict[str, Any]) -> str:
    code = _code_of(tokens[index].info, tokens[index].content)
    link = f'<a href="copy:{len(env["codes"])}">Copy the code</a>'
    env["codes"].append(code)
    return _CODE.format(
        language=html.escape(code.language),
        copy=link * env["copyable"],
        code=env["coloured"].get(code) or html.escape(code.text),
    )


def _code_of(info: str, content: str) -> Code:
    return Code("".join(info.split()[:1]).lower()[:20], content.rstrip("\n"))
