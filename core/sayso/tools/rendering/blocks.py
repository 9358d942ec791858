"""Markdown as a flat list of blocks, from which both DOCX and PDF are drawn."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode


@dataclass(frozen=True)
class Run:
    text: str
    bold: bool = False
    italic: bool = False
    code: bool = False
    struck: bool = False


@dataclass(frozen=True)
class Block:
    kind: Literal["paragraph", "heading", "item", "quote", "code", "rule", "table"]
    runs: list[Run] = field(default_factory=list)
    level: int = 0
    """Of a heading, or how deep in lists the block stands."""
    number: int | None = None
    """Of an item in a numbered list."""
    rows: list[list[list[Run]]] = field(default_factory=list)


def markdown() -> MarkdownIt:
    """A line break in a draft is meant, as in an address. HTML and images stay text."""
    parser = MarkdownIt("commonmark", {"html": False, "breaks": True, "maxNesting": 200})
    return parser.enable(["table", "strikethrough"]).disable(["image", "reference"])


def blocks(text: str) -> list[Block]:
    # A blank to be filled in or signed on, "____", is no rule and no emphasis.
    text = re.sub(r"_{3,}", lambda blank: r"\_" * len(blank[0]), text)
    return list(_blocks(SyntaxTreeNode(markdown().parse(text)), 0))


def _blocks(holder: SyntaxTreeNode, depth: int) -> Iterator[Block]:
    for node in holder.children:
        match node.type:
            case "paragraph":
                kind: Literal["quote", "paragraph"]
                kind = "quote" if holder.type == "blockquote" else "paragraph"
                yield Block(kind, list(_runs(node)), depth)
            case "heading":
                yield Block("heading", list(_runs(node)), int(node.tag[1]))
            case "fence" | "code_block":
                yield Block("code", [Run(node.content.rstrip("\n"), code=True)], depth)
            case "hr":
                yield Block("rule")
            case "table":
                rows = (row for part in node.children for row in part.children)
                yield Block(
                    "table", rows=[[list(_runs(cell)) for cell in row.children] for row in rows]
                )
            case "bullet_list" | "ordered_list":
                for number, item in enumerate(node.children, int(node.attrs.get("start", 1))):
                    yield from _item(item, number if node.tag == "ol" else None, depth + 1)
            case _:
                yield from _blocks(node, depth)


def _item(item: SyntaxTreeNode, number: int | None, depth: int) -> Iterator[Block]:
    inside = list(_blocks(item, depth))
    runs = inside.pop(0).runs if inside and inside[0].kind == "paragraph" else []
    yield Block("item", runs, depth, number)
    yield from inside


def _runs(holder: SyntaxTreeNode, style: Run = Run("")) -> Iterator[Run]:
    for node in holder.children:
        match node.type:
            case "text" | "code_inline" if node.content:
                yield replace(style, text=node.content, code=node.type == "code_inline")
            case "softbreak" | "hardbreak":
                yield Run("\n")
            case _:
                yield from _runs(
                    node,
                    replace(
                        style,
                        bold=style.bold or node.type == "strong",
                        italic=style.italic or node.type == "em",
                        struck=style.struck or node.type == "s",
                    ),
                )
                if node.type == "link" and node.markup != "autolink":
                    yield replace(style, text=f" ({node.attrs['href']})")
