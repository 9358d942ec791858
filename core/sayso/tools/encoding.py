"""Text as people save it, and the way back to the same bytes."""

import codecs
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass

from sayso.tools.content import Unreadable

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_LINE_END = re.compile(r"\r\n|\r|\n")
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0e-\x1f]")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_ODD_SPACES = str.maketrans("\u00a0\u2007\u2009\u202f", "    ", "\u00ad\u200b\ufeff")


@dataclass(frozen=True)
class Decoded:
    text: str
    """With the file's own line ends."""
    encoding: str = "utf-8"
    mark: bytes = b""

    @property
    def line_end(self) -> str:
        ends: Counter[str] = Counter(_LINE_END.findall(self.text[:100_000]))
        return ends.most_common(1)[0][0] if ends else "\n"

    def with_line_ends(self, text: str) -> str:
        return _LINE_END.sub(self.line_end, text)

    def encode(self, text: str) -> bytes:
        """Raises UnicodeEncodeError when the file's encoding has no room for a character."""
        return self.mark + text.encode(self.encoding)


def decode(name: str, content: bytes, declared: str | None = None) -> Decoded:
    decoded = _decode(name, content, declared)
    sample = _COLOUR_CODE.sub("", decoded.text[:8000])
    if len(_CONTROL.findall(sample)) > 2 + len(sample) // 50:
        raise Unreadable(f"{name} is not text, or is damaged. Check that it is the right file.")
    return decoded


def plain(text: str) -> str:
    """With plain line ends, and none of the control characters that no reader wants."""
    return _CONTROL.sub("", _COLOUR_CODE.sub("", _LINE_END.sub("\n", text)))


def readable(text: str) -> str:
    """`plain`, and with one spelling for each accent and space, so that equal words are equal."""
    text = unicodedata.normalize("NFC", plain(text)).translate(_ODD_SPACES)
    return "\n".join(line.rstrip(" \t") for line in text.split("\n"))


def split_lines(text: str) -> list[str]:
    """Lines with their ends. Unlike `str.splitlines`, only a line end ends a line."""
    return re.findall(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+", text)


def _decode(name: str, content: bytes, declared: str | None) -> Decoded:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            if decoded := _attempt(content.removeprefix(mark), encoding, mark):
                return decoded
            raise Unreadable(f"{name} is damaged: it is not whole {encoding.upper()} text.")
    for candidate in (_unmarked_utf16(content), "utf-8", declared):
        if candidate and (decoded := _attempt(content, candidate)):
            return decoded
    as_utf8 = content.decode("utf-8", "replace")
    if len(re.findall(r"[^\x00-\x7f\ufffd]", as_utf8)) > 2 * as_utf8.count("\ufffd"):
        line = as_utf8.count("\n", 0, as_utf8.index("\ufffd")) + 1
        raise Unreadable(
            f"{name} is damaged at line {line}: it mixes UTF-8 with another encoding. "
            "Open it, and save it again as UTF-8."
        )
    return _attempt(content, _legacy_encoding(content)) or Decoded(
        content.decode("latin-1"), "latin-1"
    )


def _attempt(content: bytes, encoding: str, mark: bytes = b"") -> Decoded | None:
    try:
        return Decoded(content.decode(encoding), encoding, mark)
    except (UnicodeError, LookupError):
        return None


def _unmarked_utf16(content: bytes) -> str | None:
    even, odd = content[0:4000:2], content[1:4000:2]
    for high, low, encoding in ((odd, even, "utf-16-le"), (even, odd, "utf-16-be")):
        if high.count(0) > len(high) // 4 + 4 * low.count(0):
            return encoding
    return None


def _legacy_encoding(content: bytes) -> str:
    """Windows-1252, unless whole words lie outside ASCII, as in Russian or Japanese.

    Detectors mistake a few Western accents for other code pages, so they see only the rest.
    """
    sample = content[:200_000]
    in_runs = sum(map(len, re.findall(rb"[\x80-\xff]{3,}", sample)))
    if in_runs < 8 or in_runs * 3 < len(re.findall(rb"[\x80-\xff]", sample)):
        return "cp1252"
    from charset_normalizer import from_bytes

    best = from_bytes(content).best()
    return best.encoding if best else "cp1252"
