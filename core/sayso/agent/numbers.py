"""Numbers and dates as people write them."""

import re

NUMBER = r"(?:\d+(?:\.\d+)?|\.\d+)"
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?"
)
_DAY = r"\d{1,2}(?:st|nd|rd|th)?\b"
NUMERIC_DATE = r"\d\d?[/.]\d\d?[/.]\d{2,4}"
DATE = (
    rf"(?i:\b(?:\d{{4}}-\d\d?-\d\d?|{NUMERIC_DATE}"
    rf"|(?:{_DAY}(?: of)? {_MONTH}|{_MONTH} (?:the )?{_DAY})(?:,? \d{{4}})?))"
)

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
fifteen sixteen seventeen eighteen nineteen""".split()  # noqa: SIM905
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()  # noqa: SIM905
_VALUES = {word: n for n, word in enumerate(_SMALL)} | {w: 20 + 10 * n for n, w in enumerate(_TENS)}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 1000, "million": 1_000_000}
_COMPOUND = rf"(?:{'|'.join(_TENS)})(?:[ -](?:{'|'.join(_SMALL[1:10])}))?"
_BELOW_100 = rf"(?:{_COMPOUND}|{'|'.join(reversed(_SMALL))})\b"
_SCALED = rf"(?:a|\d+(?:\.\d+)?|{_BELOW_100})(?: (?:{'|'.join(_SCALES)}))+\b"
_SPELLED = re.compile(
    rf"\b(?:{_SCALED}(?:(?: and)? (?:{_SCALED}|{_BELOW_100}))*|{_BELOW_100})", re.IGNORECASE
)


def with_digits(text: str) -> str:
    """Spelled-out numbers become figures, and figures lose their thousands commas."""
    text = re.sub(r"(?<![\d.,])\d{1,3}(?:,\d{3})+(?![\d,])", lambda n: n[0].replace(",", ""), text)
    return _SPELLED.sub(_figure, text)


def _figure(match: re.Match[str]) -> str:
    total, group = 0.0, 0.0
    for word in re.split(r"[ -]", match[0].lower()):
        if word in ("thousand", "million"):
            total, group = total + group * _SCALES[word], 0
        elif word in _SCALES:
            group *= _SCALES[word]
        elif word != "and":
            group += 1 if word == "a" else _VALUES[word] if word in _VALUES else float(word)
    return f"{total + group:.10g}"
