"""Reads a row of a policy's table as sentences."""

import re
from collections.abc import Iterator
from itertools import takewhile

from sayso.rules.deeds import is_verb
from sayso.rules.stance import stance_of

Cells = tuple[tuple[str, str], ...]
"""Each cell of a row, after its column's name."""

_CELL = re.compile(r"(?:^|; )([^:;]{1,40}): (?=\S)")
_ASIDE = re.compile(
    r"(?i)#|no\.?|id|ref\w*|(?:rule|item) (?:no\.?|id|#)|risk.*|owner|reason|why|rationale|severity"
)
_YES = re.compile(r"(?i)(?:yes|y|[✓✔✅]|allow(?:ed)?|permit(?:ted)?|ok|always)\W*")
_NO = re.compile(
    r"(?i)(?:no|n|none|never|[✗✘❌x]|den(?:y|ied)|forbid|block|not (?:needed|required))\W*"
)
_ASK = re.compile(r"(?i)ask(?: first)?|confirm|(?:\w+ ){0,2}approval")
_LEAVE = re.compile(r"(?i)approv|sign[- ]?off|authori[sz]|confirm")
_RULING = re.compile(r"(?i)allow|permit|rule|status|policy|decision|effect|access|handling")
_ORDERS = {"allow": "You may", "forbid": "Never", "ask": "Ask before you"}
_VERDICTS = {"allow": "allowed", "forbid": "not allowed", "ask": "needs approval"}


def cells_of(line: str) -> Cells:
    """The cells of a row as the readers write it: "Folder: Payroll; Rule: read-only"."""
    parts = _CELL.split(line)
    cells = tuple(zip(parts[1::2], parts[2::2], strict=True))
    return cells if len(cells) > 1 and not parts[0] else ()


def cells_under(header: str, line: str) -> Cells:
    """A PDF keeps no columns, but "Masters Yes No" under "Folder Read Edit" can be matched up."""
    names, values = header.split(), line.split()
    count = len(list(takewhile(is_verb, reversed(names))))
    are_marks = all(any(p.fullmatch(v) for p in (_YES, _NO, _ASK)) for v in values[-count:])
    if not (0 < count < min(len(names), len(values)) and are_marks):
        return ()
    first = " ".join(names[:-count]), " ".join(values[:-count])
    return (first, *zip(names[-count:], values[-count:], strict=True))


def as_a_row(line: str) -> str:
    """A line of a PDF's table, where only a capital shows that the ruling is a cell of its own."""
    stance = stance_of(line)
    if not (stance and stance.start and re.match(r"[\w)] [A-Z][a-z]", line[stance.start - 2 :])):
        return line
    subject = re.sub(r"^\d+ ", "", line[: stance.start - 1])
    return f"{subject}: {line[stance.start :]}"


def readings(cells: Cells) -> Iterator[str]:
    """A sentence for each cell that rules on the row's subject, or else the row as it stands."""
    cells = tuple((name, v) for name, v in cells if v.strip("-–— ") and not _ASIDE.fullmatch(name))
    subject: list[str] = []
    rulings: list[str] = []
    for name, value in cells:
        if ruling := _ruling(name, value, is_first=not subject):
            rulings.append(ruling)
        elif not re.match(r"(?i)note|comment|example|descr|content|purpose", name) or not subject:
            subject.append(_named(name, value))
    whole = " ".join(subject)
    for ruling in rulings:
        yield ruling.replace("\0", whole).strip(": ")
    if not rulings:
        yield ": ".join(_named(name, value) for name, value in cells)


def _ruling(name: str, value: str, *, is_first: bool) -> str:
    """What one cell says, with a NUL where the row's subject goes."""
    word = next((e for e, p in (("allow", _YES), ("forbid", _NO)) if p.fullmatch(value)), "")
    own, columns = stance_of(value), stance_of(name)
    if _LEAVE.search(name) and not (own and own.is_firm) and not is_first:
        is_free = word == "forbid" or re.match(r"(?i)no\b|none|self|nobody|n/a", value)
        return "\0: no approval needed" if is_free else f"\0: needs approval ({value})"
    word = word or ("ask" if _ASK.fullmatch(value) else "")
    brief = own.effect if own and own.is_firm and len(value.split()) <= 3 else ""
    verb = re.sub(r"(?i)^(?:may|can) (?:be )?|\?$", "", name).lower()
    if is_verb(verb.split(" ")[0]) and (effect := word or ("" if _RULING.search(name) else brief)):
        return f"\0: {_ORDERS[effect].lower()} {verb}"
    if re.search(r"(?i)remote|cloud|external|third|\bai\b", name) and (effect := word or brief):
        return f"\0: {_ORDERS[effect].lower()} send to {name.lower()}"
    if word and (_RULING.search(name) or word == "ask" or len(value) > 3):
        return f"\0: {_VERDICTS[word]}"
    if re.search(r"(?i)limit|max|cap\b|budget|allowance", name) and re.search(r"\d", value):
        return f"\0: limit {value}"
    if re.search(r"(?i)retention|retain|keep|kept", name) and not (own and own.is_firm):
        return "" if is_first else f"\0 must be kept for {value}"
    if columns and columns.is_firm and columns.form == "plain" and not (own and own.is_firm):
        return f"\0: {name} {value}"
    is_sentence = own and (own.is_firm or (not is_first and len(value.split()) > 2))
    return f"\0: {value}" if is_sentence else ""


def _named(name: str, value: str) -> str:
    is_folder = re.search(r"(?i)folder|director", name) and not re.search(r"(?i)folder|/", value)
    return f'the "{value.strip("`")}" folder' if is_folder else value
