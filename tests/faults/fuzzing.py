"""Generators for the fuzz tests. Each is a function of a seeded `Random`, so a failure repeats.

SAYSO_FUZZ=50 runs fifty times as many cases, on other seeds.
"""

import contextlib
import os
import random
import re

from sayso.errors import SaysoError
from sayso.tools.content import pack, unpack

TIMES = int(os.environ.get("SAYSO_FUZZ", "1"))

ODD = (
    *"\0\t\n\r\x0c\x1a\x85\u00a0\u00ad\u200b\u2028\u202e\ufeff\uffff\u0301İßǅ²½٣５①😀中",
    *"\"'`\\/|,;:.=+-*^%$£€#&<>()[]{}_?!@~ ",
    *("\r\n", "\n\n", "0", "-0", "00", "1e999", "1e-999", "9" * 30, "9" * 400, "nan", "inf"),
)
NUMBERS = """0 1 2 7 12 13 24 31 32 60 99 100 1,234 1.234 1.234,5 .5 5. 1/0 3/4 -3 2026 0000 9999
    99999999999 1e9 $5 £1,150.50 5€ 5k 10% 0% 27in 1920x1080 12:30 25:61 9am 13pm 2026-02-30
    2026-03-01 0001-01-01 9999-12-31 31/02/26 01/02/2026 1st 31st one twenty hundred million half
    and point a dozen zero minus""".split()  # noqa: SIM905
WORDS = """the of to not no never always only unless except but or than more less over under
    between at least most cheapest largest without with per each every before after from until
    today tomorrow next last monday february may days weeks months years hours noon ago dollars
    price inch size name delete send email move files folder ask me must remember forget my is
    order buy add basket https:// http://[ www.example.com a@b.example :99999 password notes.md
    [PERSON_1] [PERSON_ ]( plus times divided by percent sqrt""".split()  # noqa: SIM905
MARKUP = (
    *("# ", "- ", "1. ", "   ", "> ", "```\n", "**", "| a | b |\n|---|---|\n", "| 1 ", "![x](y)"),
    *("<table>", "<tr>", "<td>", "<th>", "</table>", "<ol start=-1>", "<li>", "</ul>", "<pre>"),
    *("<b>", "<br>", "<!--", "<script>", "&#xD800;", "&#0;", "&amp;", "</body>", "<caption>"),
    *("To: ", "Subject: ", "Date: ", "From: <", "=?utf-8?q?", "=?x?b?", "?=", "=\n", "=FF"),
    *("Content-Type: text/html; charset=", "utf-7\n\n", "+2AA-", "idna", "undefined", "hex"),
    *('{"a": ', '"\\ud800"', "[[", "]]", "null", "true", "}\n", '"a"', ", ", "sep=", "Total"),
)


def cases(name, count):
    for number in range(count * TIMES):
        yield random.Random(f"{name} {TIMES} {number}")


def soup(chance, *vocabularies, most=14):
    pieces = (chance.choice(chance.choice(vocabularies)) for _ in range(chance.randint(0, most)))
    return "".join(piece + chance.choice((" ", " ", " ", "")) for piece in pieces)


def mangled(chance, content):
    """Bytes with a few stretches cut, repeated or replaced. In a package, those of one part."""
    if content.startswith(b"PK") and chance.random() < 0.9:
        parts = unpack(content)
        name = chance.choice([name for name in parts if _MATTERS.search(name)])
        return pack(parts | {name: _mangled_xml(chance, parts[name])})
    for _ in range(chance.randint(1, 4)):
        at = chance.randint(0, len(content))
        end = at + chance.choice((0, 0, 1, 3, 20, len(content)))
        new = (b"", content[at:end] * 2, chance.randbytes(2), soup(chance, ODD, MARKUP, most=3))
        piece = chance.choice(new)
        content = (
            content[:at] + (piece if isinstance(piece, bytes) else piece.encode()) + content[end:]
        )
    return content


_MATTERS = re.compile(r"document\.xml$|numbering|sheet\d\.xml$|workbook\.xml|xl/styles|Strings")
_SPOTS = re.compile(rb'(?<==")[^"]*(?=")|(?<=>)[^<>]+(?=<)|<[\w:]+[^<>]*/>| \w+="[^"]*"')
_VALUES = (
    *(b"", b"0", b"-1", b"1e999", b"99999999", b"x", b"A0", b"A1:", b"ZZZZ9", b"A1:XFD99", b"s"),
    *(b"SUM(A:ZZZ)", b"SUM(", b"1/0", b"F2", b"9^9^9", b"#REF!", b"'a'!A1", b"%9", b"0.0%", b"nan"),
)


def _mangled_xml(chance, markup):
    """Still well-formed as a rule, or else it would never get past the XML parser to ours."""
    for _ in range(chance.randint(1, 3)):
        spot = chance.choice(list(_SPOTS.finditer(markup)))
        new = b"" if spot[0][:1] in (b"<", b" ") else chance.choice(_VALUES)
        markup = markup[: spot.start()] + new + markup[spot.end() :]
    return markup


@contextlib.contextmanager
def or_refused(given):
    """A plain refusal is a fair end. Any other error is shown with its input."""
    try:
        yield
    except SaysoError as refusal:
        str(refusal).encode()
    except Exception as error:
        error.add_note(f"On: {given!r:.2000}")
        raise
