"""Finds an order to read that opens a request, as in "Read a.docx and add milk to b.md".

The reader takes such an opening for the place of the change, which is right for "Open b.md and add
milk", and otherwise drops a step that the user asked for.
"""

import re

_FILE = r"""[^.,;"“'‘]+(?:\.\w+)*\.[a-z]\w{1,4}"""
_OPENING = re.compile(
    r"(?:(?:please|first|(?:can|could|would) you),? )*"
    r"(?:(?P<shown>read|show|display)|open|view|check|review|(?:look|go) (?:at|over|through)) "
    rf"""["“'‘]?{_FILE}["”'’]?(?: for me| first)?,? """
    r"(?=and (?:also )?(?:add|append|put|insert|change|set|update|replace|remove|delete|trash"
    r"|rename|move|copy|create|make an? (?:new )?folder) (?P<rest>.+))",
    re.IGNORECASE | re.DOTALL,
)
_QUOTATION = re.compile(r"""(?<!\w)["“'‘].+?["”'’](?!\w)""")
_POINTING = re.compile(r"(?i)\b(?:it|its|that|this|there|them)\b")
_A_PLACE = re.compile(r"(?i)\w\.[a-z]\w{1,4}\b|\b(?:my|our) [\w -]*list\b")


def end_of_reading(text: str) -> int | None:
    """Where the next step begins, if the request opens with a reading that is a step of its own."""
    if not (opening := _OPENING.match(text)):
        return None
    rest = _QUOTATION.sub("", opening["rest"])
    is_elsewhere = _A_PLACE.search(rest) and not _POINTING.search(rest)
    return opening.end() if opening["shown"] or is_elsewhere else None
