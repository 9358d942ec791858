"""Details that have a form: Presidio's recognizers, and patterns for what they leave out."""

import re
from collections.abc import Iterator

from presidio_analyzer import EntityRecognizer
from presidio_analyzer import predefined_recognizers as presidio

from sayso.privacy.kinds import Span
from sayso.privacy.secrets import find_secrets

_MONTH = (
    r"(?:jan(?:uary|uar|vier)?|feb(?:ruary|ruar|rero)?|mar(?:ch|s|zo)?|apr(?:il)?|ma[iy]o?"
    r"|jun[ei]?o?|jul[iy]?o?|aug(?:ust)?|sep(?:t|tember|tembre|tiembre)?|o[ck]t(?:ober|obre|ubre)?"
    r"|nov(?:ember|i?embre)?|de[cz](?:ember)?|enero|abril|agosto|diciembre|février|avril|juin"
    r"|juillet|août|décembre|märz)\b\.?"
)
_DAY = r"(?:3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th|er)?"
_YEAR = r"(?:19|20)\d\d"
DATE = re.compile(
    rf"(?<![\w./:-])(?:{_DAY}\.?(?: of | de |[ \xa0-]){_MONTH}(?:,? (?:de )?{_YEAR}|-{_YEAR}|-\d\d)"
    rf"|{_MONTH}[ \xa0]{_DAY},?[ \xa0](?:{_YEAR}|'\d\d)|{_YEAR}([/.-])[01]?\d\1[0-3]?\d"
    rf"|[0-3]?\d([/.-])[0-3]?\d\2{_YEAR}|[0-3]?\d/[0-3]?\d/\d\d)"
    r"(?![^\WT]|/)",
    re.IGNORECASE,
)

TIMESTAMP = re.compile(
    rf"(?:20[1-9]\d[/-]\d\d[/-]\d\d|\d\d/{_MONTH}/20\d\d|\b{_MONTH} +\d\d?)"
    r"[ T:](?!00:00:00)\d\d:\d\d:\d\d(?:[.,]\d{1,9})?(?:Z| ?[+-]\d\d:?\d\d)?",
    re.IGNORECASE,
)
"""A log's, and so nobody's date. At midnight it may be a database's way to write a birthday."""

# Presidio's own e-mail recognizer fetches a list of suffixes, and refuses addresses at ".local".
_EMAIL = re.compile(
    r"(?<![\w.+%-])(?!git@)\w[\w.+%'-]{0,63}(?:@| ?[\[(]at[\])] ?)"
    r"[\w-]+(?:(?:\.| ?[\[(]dot[\])] ?)[\w-]+)*(?<=[^\W\d]{2})"
)
_URL = re.compile(
    r"(?:\bhttps?://(?:[\w.:%-]{1,100}@)?|\bwww\.|(?<![\w@.-])(?=[\w.-]{2,60}\.(?:com|org|net|io|me|dev|co)/\w))"
    r"(?P<host>[\w.-]+)(?::\d+)?(?P<path>[^\s\"'<>\\|,)\]]*)(?<![.;:!?])",
    re.IGNORECASE,
)
_REFERENCE_SITE = re.compile(
    r"(?:^|\.)(?:localhost|127\.0\.0\.1|0\.0\.0\.0|example\.(?:com|org)|w3\.org|wikipedia\.org"
    r"|python\.org|pypi\.org|npmjs\.(?:com|org)|mozilla\.org|apache\.org|gnu\.org|debian\.org"
    r"|ubuntu\.com|readthedocs\.io|stackoverflow\.com|arxiv\.org|doi\.org|schema\.org|gov(?:\.uk)?"
    r"|googleapis\.com|openai\.com|anthropic\.com|jsdelivr\.net|cloudflare\.com|unpkg\.com)$"
    r"|^(?:docs|developer|learn|schemas)\.(?!google\.com)",
    re.IGNORECASE,
)
_LABEL = (
    r"(?:mrn|ssn|nhs|npi|iban|vin|passport|licen[cs]e|acct|policy|account|member(?:ship)?|claim|case"
    r"|file|invoice|order|booking|record|reference|ref|serial|tracking|application|docket|(?<![a-z])id"
    r"|ending(?: in)?|sort code)"
)
_FORMS = (
    ("number", r"(?<![\w.,$£€#-])(?!\d{1,3}0{4,}\b)\d{8,}(?![\w]|[.,]\d)"),
    ("number", r"(?<![\w.-])\d{3}-\d\d-\d{4}(?![\w-])|(?<![\w.-])\d{4}(?:[ -]\d{4}){3}(?![\w-])"),
    (
        "number",
        rf"(?i)\b{_LABEL}\b\.?(?: (?:number|no|nr|num|id|is)\b\.?){{0,2}}[ :#\u2029]{{1,4}}"
        r"(?P<value>(?=(?:[a-z/:-]*\d){4})[a-z0-9]+(?:[/:-][a-z0-9]+)*)(?![\w%]|[.,]\d)",
    ),
    ("address", r"\b[A-Z]{1,2}\d[A-Z\d]? \d[ABD-HJLNP-UW-Z]{2}\b|\b[A-Z]\d[A-Z] \d[A-Z]\d\b"),
    ("address", r"(?<![\d.])-?\d{1,2}\.\d{4,}, ?-?\d{1,3}\.\d{4,}(?!\d|, ?-?\d)"),
    (
        "handle",
        r"(?:/home/|/Users/|:\\{1,2}Users\\{1,2})(?!(?:user|runner|Public)\b)(?P<value>[\w.-]+)",
    ),
    ("handle", r"(?<![\w/])/?u/[\w-]{3,}"),
    ("phone", r"(?<![\w+])\+\d{1,4}(?:[ .-]?\(?\d{1,5}\)?){2,6}(?<=\d\d)(?<=[\d ().+-]{9})"),
    ("phone", r"(?<![\w.-])0\d{2,4} \d{3,4} ?\d{3,4}(?![\w-])"),
    ("phone", r"(?<![\w.-])(?:\(\d{3}\) ?|\d{3}[.-])\d{3}[ .-]\d{4}(?![\w-])"),
)
_COMPILED = [(kind, re.compile(pattern)) for kind, pattern in _FORMS]
_WORTH_CHECKING = re.compile(r"(?<![\w+(])[+(]?(?:[A-Z]{2})?\w*\d(?:[\w:().-]| (?=[A-Z]*\d)){6,90}")
_NOBODYS_ADDRESS = re.compile(r"127\.|0\.0\.0\.0|255\.|::1?$|8\.8\.|1\.1\.1\.1|\d\.\d\.\d+\.\d+$")


class Patterns:
    def __init__(self) -> None:
        self._recognizers: list[tuple[str, EntityRecognizer]] = [
            ("phone", presidio.PhoneRecognizer(supported_regions=("US", "GB"), leniency=2)),
            ("number", presidio.CreditCardRecognizer()),
            ("number", presidio.IbanRecognizer()),
            ("number", presidio.CryptoRecognizer()),
            ("number", presidio.IpRecognizer()),
            ("number", presidio.MacAddressRecognizer()),
            ("number", presidio.UkNinoRecognizer()),
        ]

    def find(self, text: str) -> Iterator[Span]:
        """Where two overlap, the later is the surer."""
        for kind, pattern in _COMPILED:
            for match in pattern.finditer(text):
                yield Span(*match.span("value" if "value" in pattern.groupindex else 0), kind)
        yield from self._recognized(text)
        yield from (Span(*match.span(), "date") for match in DATE.finditer(text))
        yield from (Span(*match.span(), "email") for match in _EMAIL.finditer(text))
        yield from find_secrets(text)
        for match in _URL.finditer(text):
            if not _REFERENCE_SITE.search(match["host"]) and "." in match["host"]:
                yield Span(*match.span(), "url")

    def _recognized(self, text: str) -> Iterator[Span]:
        """Presidio compares every result with every other, so it gets one short run at a time."""
        for run in _WORTH_CHECKING.finditer(text):
            if sum(map(str.isdigit, run[0])) < 6 or re.search(r"\d\d:\d\d:\d\d(?!:)", run[0][:21]):
                continue
            for kind, recognizer in self._recognizers:
                for found in recognizer.analyze(run[0], recognizer.supported_entities, None) or ():  # type: ignore[arg-type]
                    value = run[0][found.start : found.end]
                    if found.score >= 0.4 and not _NOBODYS_ADDRESS.match(value):
                        yield Span(run.start() + found.start, run.start() + found.end, kind)
