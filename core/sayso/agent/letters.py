"""The frame of a reply to a letter. Left to itself, a small model writes as the letter's author."""

import re

_REPLYING = re.compile(r"\b(?:repl(?:y|ies)|respon(?:d|se)|answer|write back|get back)\b", re.I)
_FAREWELL = (
    r"^(?:yours(?: \w+)?|(?:with )?(?:kind|best|warm|warmest|many) (?:regards|wishes|thanks)"
    r"|regards|sincerely(?: yours)?|thanks|best|cheers),?[ \t]*$"
)
_CLOSING = re.compile(_FAREWELL, re.IGNORECASE | re.MULTILINE)
_SIGN_OFF = re.compile(
    rf"{_FAREWELL}\s+(?P<name>[^\W\d_][^\n,@]{{1,40}})(?:,.*)?$", re.IGNORECASE | re.MULTILINE
)
_GREETING = re.compile(r"^(?:Dear|Hi|Hello) (?P<name>[^\n,:]{2,40})[,:]?\s*$", re.MULTILINE)
_FROM = re.compile(r'^From: "?(?P<name>[^\W\d_][^<@"\n]*?)"? *<', re.MULTILINE)
_PURPOSE = re.compile(
    r"\b(?:(?P<say>saying|to say|and say|explaining"
    r"|(?:telling|and tell|to tell) (?:them|him|her))(?: that)?"
    r"|(?:and |to )?(?P<verb>ask|request|accept|declin|disput|confirm"
    r"|query|reject|propos|thank|agree|object)(?:e|ing)?)"
    r"\s+(?P<rest>[^.;\n]+)",
    re.IGNORECASE,
)


def body(letter: str) -> str:
    """The letter without the names and addresses around it."""
    greeting = _GREETING.search(letter)
    start = greeting.end() if greeting else 0
    closing = _CLOSING.search(letter, start)
    return letter[start : closing.start() if closing else None].strip()


def signed(reply: str, letter: str) -> str:
    """The reply, ending with the name to which the letter was addressed."""
    greeting = _GREETING.search(letter)
    is_personal = greeting and not re.search(
        r"(?i)\b(?:sir|madam|customer|all|parents?)\b", greeting["name"]
    )
    name = greeting["name"] if greeting and is_personal else "[Your name]"
    ending = _CLOSING.search(reply)
    return f"{reply[: ending.start() if ending else None].rstrip()}\n\nYours sincerely,\n\n{name}"


def opening(request: str, letter: str) -> str:
    """A greeting and the user's own point, or nothing if `request` asks for no reply."""
    if not (asked := _REPLYING.search(request)):
        return ""
    author = _SIGN_OFF.search(letter) or _FROM.search(letter)
    greeting = f"Dear {author['name'].strip() if author else 'Sir or Madam'},"
    thanks = f"Thank you for your {'email' if letter.startswith('From:') else 'letter'}."
    if not (purpose := _PURPOSE.search(request, asked.end())):
        return f"{greeting}\n\n{thanks} I have read it, and"
    verb = re.sub(r"^(?:declin|disput|propos)$", r"\g<0>e", (purpose["verb"] or "say that").lower())
    rest = re.sub(r"\b(?:them|they)\b", "you", purpose["rest"].rstrip(", "))
    rest = re.sub(r"\bi\b", "I", re.sub(r"\btheir\b", "your", rest))
    if purpose["say"] and len(rest.split()) < 3:
        verb = "say"
    return f"{greeting}\n\n{thanks} I am writing to {verb} {rest}."
