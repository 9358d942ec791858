"""The XML inside Office files."""

from typing import TypeAlias

from lxml import etree

Element: TypeAlias = etree._Element
KEEP_SPACES = "{http://www.w3.org/XML/1998/namespace}space"


def parse_xml(data: bytes) -> Element:
    return etree.fromstring(data, etree.XMLParser(resolve_entities=False, no_network=True))


def xml_bytes(root: Element) -> bytes:
    return etree.tostring(root, xml_declaration=True, encoding="UTF-8", standalone=True)


def remove(node: Element) -> None:
    if (parent := node.getparent()) is not None:
        parent.remove(node)
