"""Colours code. Loading a lexer takes tens of milliseconds, so call it off the GUI thread."""

import html
from collections.abc import Sequence

from sayso_desktop.window.widgets.markup import Code

_LONGEST = 20_000
_CLASSES = {
    "Comment": "comment",
    "Keyword": "keyword",
    "Operator.Word": "keyword",
    "Name.Tag": "keyword",
    "Generic.Inserted": "keyword",
    "Generic.Deleted": "string",
    "Literal.String": "string",
    "Literal": "literal",
    "Name.Function": "literal",
    "Name.Class": "literal",
    "Name.Builtin": "literal",
}


def colour(codes: Sequence[Code]) -> dict[Code, str]:
    """HTML for each block that names a known language."""
    from pygments.lexers import get_all_lexers, get_lexer_by_name

    known = {alias for _, aliases, _, _ in get_all_lexers(plugins=False) for alias in aliases}
    coloured = {}
    for code in codes:
        if code.language in known and len(code.text) <= _LONGEST:
            lexer = get_lexer_by_name(code.language, stripnl=False, ensurenl=False)
            tokens = list(lexer.get_tokens(code.text))
            if "".join(text for _, text in tokens) == code.text:  # Some lexers drop text.
                coloured[code] = "".join(_span(".".join(kind), text) for kind, text in tokens)
    return coloured


def _span(kind: str, text: str) -> str:
    name = next((name for prefix, name in _CLASSES.items() if kind.startswith(prefix)), None)
    return f'<span class="{name}">{html.escape(text)}</span>' if name else html.escape(text)
