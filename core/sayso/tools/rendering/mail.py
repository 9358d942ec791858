"""Text to an unsent email, which a mail program opens as a draft."""

import email.policy
import re
from email.message import EmailMessage

from sayso.errors import InputError
from sayso.tools.wording import quoted

_FIELD = re.compile(r"\s*\**(From|To|Cc|Bcc|Subject)\**:\**[ \t]*(.*)\n?", re.IGNORECASE)


def render_mail(text: str) -> bytes:
    """Leading "To:", "Cc:", "Bcc:", "From:" and "Subject:" lines become the header."""
    message = EmailMessage(email.policy.SMTP)
    while (field := _FIELD.match(text)) and field[1] not in message:
        name, value = field[1].capitalize(), " ".join(field[2].split())
        try:
            if value:
                message[name] = value if name == "Subject" else _recipients(value)
        except (ValueError, IndexError, AttributeError):
            raise InputError(f"{quoted(value)} is not an address. Mend the {name} line.") from None
        text = text[field.end() :]
    message["X-Unsent"] = "1"
    message.set_content(text.strip("\n") + "\n", cte="quoted-printable")
    return message.as_bytes()


def _recipients(value: str) -> str:
    return value.replace(";", ",")
