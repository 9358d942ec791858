"""What to tell the user before a send, and before they rely on its reply."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal

from sayso.events import Passage
from sayso.privacy.destinations import is_loopback
from sayso.privacy.standins import STAND_IN, StandIns, label_of
from sayso.store.settings import Remote

_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_LIST_MARKER = re.compile(r"^\W*\d{1,2}[.)]\s", re.MULTILINE)
_BLANK = re.compile(r"\[(?!\s*[xX]?\s*\])[^\W\d][\w '’/-]{2,40}\](?![(\[:])")
_OTHER_SCRIPT = re.compile(r"[^\W\d\x00-\u036f\u1e00-\u1eff]")
_SHOWN = 6


def cautions_about(remote: Remote, passages: Sequence[Passage]) -> list[str]:
    """What to tell the user before they approve a send."""
    cautions = []
    if remote.url.startswith("http:") and not is_loopback(remote.url):
        cautions.append(
            "This address is not encrypted, so others on the network can read the text."
        )
    if any(len(_OTHER_SCRIPT.findall(passage.outgoing)) > 20 for passage in passages):
        cautions.append("The shield misses more in scripts other than Latin. Read it with care.")
    return cautions


def warnings_about(reply: str, passages: Sequence[Passage], stand_ins: StandIns) -> tuple[str, ...]:
    """`reply` is as the model wrote it, with its stand-ins."""
    own_words = STAND_IN.sub(" ", reply)
    source = "\n".join(passage.original for passage in passages)
    unknown = [
        match[0]
        for match in STAND_IN.finditer(reply)
        if stand_ins.value(label_of(match)) is None and match[0] not in source
    ]
    blanks = [blank for blank in _BLANK.findall(own_words) if blank not in source]
    findings = (
        ("These stand for nothing in your text, so fill them in", unknown + blanks),
        ("The model saw only a rough value here", _rough_values(own_words, passages)),
        ("These numbers are not in your text, so check them", new_numbers(own_words, source)),
    )
    return tuple(f"{lead}: {_listed(items)}." for lead, items in findings if items)


def _rough_values(reply: str, passages: Sequence[Passage]) -> list[str]:
    found = []
    for passage in passages:
        for detail in passage.details:
            rough = detail.becomes.partition(": ")[2].removesuffix("]")
            if detail.action == "coarsen" and rough.casefold() in reply.casefold():
                found.append(f"“{rough}” for “{passage.original[detail.start : detail.end]}”")
    return found


def new_numbers(reply: str, source: str) -> list[str]:
    known = {value for number in _NUMBER.findall(source) for value in _readings(number)}
    known.update(Decimal(run) for run in re.findall(r"\d+", source))
    numbers = _NUMBER.findall(_LIST_MARKER.sub("", reply))
    return [number for number in numbers if not _readings(number) & known]


def _readings(number: str) -> set[Decimal]:
    """1,250.00 and 1.250,00 are both 1250."""
    forms = (number.replace(",", ""), number.replace(".", "").replace(",", "."))
    return {Decimal(form) for form in forms if form.count(".") <= 1}


def _listed(items: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(items))
    more = f" and {len(distinct) - _SHOWN} more" if len(distinct) > _SHOWN else ""
    return ", ".join(distinct[:_SHOWN]) + more
