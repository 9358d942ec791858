"""Keys and passwords, found by their form or by the word before them. Needs no model."""

import re
from collections.abc import Iterable, Iterator

from sayso.privacy.kinds import Span

_BY_FORM = re.compile(
    r"-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?s:.*?)(?:-----END [A-Z ]+-----|\Z)"
    r"|(?<![\w-])(?:"
    r"eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*"
    r"|(?:sk|pk|rk|gsk|hf|npm|gh[pousr]|github_pat|glpat|xox[a-z]|xapp|shp[a-z]{2}|whsec|pypi|xai)"
    r"[-_](?=[\w-]*(?:\d|[a-z][A-Z]))[\w-]{12,}"
    r"|(?:AKIA|ASIA)[A-Z0-9]{16}|AIza[\w-]{30,}|ya29\.[\w-]{20,}|SG\.[\w-]{16,}\.[\w-]{16,}"
    r"|\d{8,10}:AA[\w-]{30,}|\$(?:2[aby]|argon2\w*|[156y])\$[\w$./=,+]{16,})"
)
_RANDOM = re.compile(r"(?<![A-Za-z0-9+/])[A-Za-z0-9+/]{20,}={0,2}")
_NAME = (
    r"(?:pass(?:word|wd|phrase|code|wort)|(?<![a-z])(?:pwd?|pass(?=[\"']?[ \t]*=)|pin|otp|cv[vc])"
    r"|secret|token|credentials?|contraseña|mot de passe|senha"
    r"|(?:api|access|secret|private|auth|account|licen[cs]e|signing|encryption)[ _-]?key)"
)
_QUOTED = r"\\?(?P<quote>[\"'`])(?P<quoted>[^\n]{3,200}?)\\?(?P=quote)"
_BY_NAME = re.compile(
    rf"{_NAME}(?:\\?[\"']\]?)?(?:(?P<assigned>[ \t]*(?::=|=>|[:=])[ \t\u2029]*)"
    rf"|(?: (?:for|to|on) [\w .-]{{1,30}}?)? (?:is|was|to|ist|es|est)(?: now)?:? | )"
    rf"(?:{_QUOTED}|(?P<bare>[^\s\"'`]{{3,200}}))",
    re.IGNORECASE,
)
_IN_PLACE = re.compile(
    r"://[^\s:/@]{0,100}:([^\s/]{1,200})@|\b(?:Bearer|Basic) ((?=\S*[\d=])[\w.~+/=-]{8,})"
    r"|\bcurl\b[^\n]{0,200}? (?:-u|--user) [^\s:]+:(\S+)|\bmysql\b[^\n]{0,200}? -p(\S{3,})"
)
_REFERS_ELSEWHERE = re.compile(
    r"[$%<{\[(*]\W*[A-Za-z_ ]*\W*|[A-Za-z_][\w.]*[(\[].*|[A-Za-z_]+(?:\.[A-Za-z_]+)+|\W+"
    r"|(?i:none|null|nil|true|false|str|string|int|bytes|required|optional|undefined|await|new"
    r"|the|your\w*|\w*(?:password|token|secret|key))"
)


def find_secrets(text: str) -> Iterator[Span]:
    for match in _BY_FORM.finditer(text):
        yield Span(*match.span(), "secret")
    for match in _RANDOM.finditer(text):
        if _looks_random(match[0]):
            yield Span(*match.span(), "secret")
    for match in _IN_PLACE.finditer(text):
        if not _REFERS_ELSEWHERE.fullmatch(match[match.lastindex or 0]):
            yield Span(*match.span(match.lastindex or 0), "secret")
    for match in _BY_NAME.finditer(text):
        group = "quoted" if match["quoted"] else "bare"
        value = match[group] if match["quoted"] else match[group].rstrip(".,;:)}")
        # In a sentence, "the password is wrong" gives none away.
        wordlike = not re.search(r"\d|\w[!@#$%^&*_]|[a-z][A-Z]", value)
        said = not (match["assigned"] or match["quoted"])
        if value and not (said and wordlike) and not _REFERS_ELSEWHERE.fullmatch(value):
            yield Span(match.start(group), match.start(group) + len(value), "secret")


def without_secrets(text: str, known: Iterable[str] = ()) -> str:
    """`text` with [SECRET] for every mention of each key and password, and of each one `known`."""
    values = {*known, *(span.of(text) for span in find_secrets(text))} - {""}
    for value in sorted(values, key=len, reverse=True):
        start = r"(?<![^\W_])" if len(value) < 6 else ""  # A long one may follow a flag: -pS3cret.
        text = re.sub(rf"{start}{re.escape(value)}(?![^\W_])", "[SECRET]", text)
    return text


def _looks_random(token: str) -> bool:
    """Names in code change between letters, digits and capitals far less often than keys do."""
    runs = re.findall(r"[A-Z]?[a-z]+|[A-Z]+|\d+", token)
    return len(re.findall(r"\d+", token)) > 1 and len(token) / len(runs) < 3.2
