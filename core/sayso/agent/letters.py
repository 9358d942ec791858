"""The opening of a reply to a letter. Left to itself, a small model writes the letter again."""

import re

_REPLYING = re.compile(r"\b(?:repl(?:y|ies)|respon(?:d|se)|answer|write back|get back)\b", re.I)
_SIGN_OFF = re.compile(
    r"^(?:yours(?: \w+)?|(?:with )?(?:kind|best|warm|many) (?:regards|wishes|thanks)|regards"
    r"|sincerely(?: yours)?|thanks|best|cheers),?\s*\n\s*(?P<name>[^\W\d_][^\n,@]{1,40})(?:,.*)?$",
    re.IGNORECASE | re.MULTILINE,
)
_FROM = re.compile(r'^From: "?(?P<name>[^\W\d_][^<@"\n]*?)"? *<', re.MULTILINE)
_PURPOSE = re.compile(
    r"\b(?:(?P<say>saying|to say|and say|explaining"
    r"|(?:telling|and tell|to tell) (?:them|him|her))(?: that)?"
    r"|(?:and |to )?(?P<verb>ask|request|accept|declin|disput|confirm"
    r"|query|reject|propos|thank|agree|object)(?:e|ing)?)"
    r"\s+(?P<rest>[^.;\n]+)",
    re.IGNORECASE,
)


def opening(request: str, letter: str) -> str:
    """A greeting and the user's own point, or nothing if `request` asks for no reply."""
    if not (asked := _REPLYING.search(request)):
        return ""
    signed = _SIGN_OFF.search(letter) or _FROM.search(letter)
    greeting = f"Dear {signed['name'].strip() if signed else 'Sir or Madam'},"
    thanks = f"Thank you for your {'email' if letter.startswith('From:') else 'letter'}."
    if not (purpose := _PURPOSE.search(request, asked.end())):
        return f"{greeting}\n\n{thanks} I have read it, and"
    verb = re.sub(r"^(?:declin|disput|propos)$", r"\g<0>e", (purpose["verb"] or "say that").lower())
    rest = re.sub(r"\b(?:them|they)\b", "you", purpose["rest"].rstrip(", "))
    rest = re.sub(r"\bi\b", "I", re.sub(r"\btheir\b", "your", rest))
    if purpose["say"] and len(rest.split()) < 3:
        verb = "say"
    return f"{greeting}\n\n{thanks} I am writing to {verb} {rest}."
