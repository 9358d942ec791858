"""EML: who wrote to whom, then the message."""

import email
import email.policy
import re
from email.message import MIMEPart

from sayso.tools import limits
from sayso.tools.content import parsing
from sayso.tools.documents.model import Page
from sayso.tools.encoding import decode, plain, readable

_SHOWN = ("From", "To", "Cc", "Bcc", "Subject", "Date")
# Python's quoted-printable decoder knows this only with no padding and with a line feed.
_SOFT_BREAK = re.compile(rb"=[ \t]*(?:\r\n?|\n)")


def read_mail(name: str, content: bytes) -> Page:
    with parsing(name, "an email"):
        sent = _SOFT_BREAK.sub(b"=\n", _as_sent(name, content))
        message = email.message_from_bytes(sent, policy=email.policy.default)
        limits.check_depth(_depth(message), name)
        lines = [f"{field}: {message[field]}" for field in _SHOWN if message[field]]
        if attached := [part.get_filename() or "unnamed" for part in message.iter_attachments()]:
            lines.append(f"Attachments: {', '.join(attached)}")
        bodies = (message.get_body((kind,)) for kind in ("plain", "html"))
        body = next(filter(None, (_text(name, part) for part in bodies if part is not None)), "")
    return Page(None, readable("\n\n".join(filter(None, ["\n".join(lines), body]))))


def _depth(part: MIMEPart) -> int:
    return 1 + max(map(_depth, part.iter_parts()), default=0)


def _as_sent(name: str, content: bytes) -> bytes:
    """An editor may have saved the message again, with a mark or in an encoding of its own."""
    head = re.split(rb"\r?\n\r?\n", content, maxsplit=1)[0]
    if head.isascii() and b"\0" not in head:
        return content.lstrip()
    return decode(name, content).text.lstrip().encode()


def _text(name: str, part: MIMEPart) -> str:
    payload = part.get_payload(decode=True)
    if not isinstance(payload, bytes):
        return ""
    charset = part.get_content_charset()
    # These encodings are valid UTF-8 too, so `decode` would not try them.
    if charset and charset.startswith(("iso-2022", "utf-7")):
        text = payload.decode(charset, "replace")
    else:
        text = decode(name, payload, None if charset == "iso-8859-1" else charset).text
    if part.get_content_subtype() == "html":
        from sayso.tools.documents.web import read_html

        return read_html(name, text).text
    if str(part.get_param("format")).lower() == "flowed":
        joint = "" if str(part.get_param("delsp")).lower() == "yes" else " "
        text = re.sub(r"(?<!\n--) \n(?=[^\n>])", joint, plain(text))
    return text.strip()
