"""HTML, edited as text so that the markup stays as it was written."""

import html
import re

from sayso.tools.editing.phrases import find_pattern
from sayso.tools.editing.text import bare, is_list
from sayso.tools.encoding import Decoded

_MARKUP = re.compile(
    r"(<!--.*?-->|<script\b.*?</script>|<style\b.*?</style>|<[a-z/!?](?:\"[^\"]*\"|'[^']*'|[^>])*>)",
    re.IGNORECASE | re.DOTALL,
)
_CLOSING = re.compile(r"(?:</(?:body|html|main|article|section|div)>\s*)*\Z", re.IGNORECASE)


def append_html(file: Decoded, addition: str) -> str:
    closing = _CLOSING.search(file.text)
    at = len(file.text[: closing.start() if closing else None].rstrip())
    lines = addition.strip("\n").split("\n")
    if file.text[:at].lower().endswith(("</ul>", "</ol>")) and is_list(lines):
        at = len(file.text[: at - len("</ul>")].rstrip())
        new = [f"<li>{_escaped(bare(line))}</li>" for line in lines if line.strip()]
    else:
        parts = re.split(r"\n\s*\n", addition.strip())
        new = ["<p>" + _escaped(part).replace("\n", "<br>") + "</p>" for part in parts]
    return file.text[:at] + "".join(file.line_end + each for each in new) + file.text[at:]


def replace_html(name: str, markup: str, old: str, new: str) -> tuple[str, int]:
    pieces = _MARKUP.split(markup)
    texts = {index: html.unescape(pieces[index]) for index in range(0, len(pieces), 2)}
    pattern, total = find_pattern(name, old, texts.values()), 0
    for index, text in texts.items():
        edited, count = pattern.subn(lambda _: new, text)
        if not count:
            continue
        total += count
        # In place where that gives the same text, so that other entities keep their spelling.
        in_place = pattern.sub(lambda _: _escaped(new), pieces[index])
        pieces[index] = in_place if html.unescape(in_place) == edited else _escaped(edited)
        around = "".join(pieces[max(index - 1, 0) : index + 2])
        if re.fullmatch(r"<li\b[^>]*>\s*</li>", around, re.IGNORECASE):
            pieces[index - 1 : index + 2] = "", "", ""
    return "".join(pieces), total


def _escaped(text: str) -> str:
    return html.escape(text, quote=False).encode("ascii", "xmlcharrefreplace").decode()
