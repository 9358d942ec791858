"""Holds what a language model wrote to the passages that it was given, sentence by sentence."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from sayso.agent.numbers import with_digits
from sayso.agent.wording import is_form_among, terms
from sayso.privacy.checks import new_numbers
from sayso.tools.documents import Passage
from sayso.tools.documents.pieces import sentences

_QUOTED = re.compile(r'"([^"]+)"|“([^”]+)”|«([^»]+)»|(?<!\w)[‘\'](\S.*?\S)[’\'](?!\w)|^> ?(.+)')
_OWN_MARK = re.compile(r" ?\[\d+\]")
_NAME = re.compile(r"(?<=[\w,] )[A-Z][a-z]+")
_SAYS_NOT = re.compile(
    r"(?:not|n['’]t) (?:\w+ ){0,2}?(?:say|state|specif|mention|find|found|includ|contain)"
    r"|\bno (?:information|mention)",
    re.IGNORECASE,
)
_MEASURE = re.compile(
    r"(?i)\b\d[\d.]*(?=\)?[ -](?:minute|hour|day|week|month|year|pound|dollar|euro|per ?cent))"
)
_SOURCE_WORDS = terms("according document file page passage says states reads yes no not")
_SHARE_IN_THE_PASSAGE = 0.5


@dataclass(frozen=True)
class Checked:
    text: str
    """The sentences that have support, each marked with the number of its passage."""
    cited: tuple[Passage, ...]
    left_out: int


def check(reply: str, question: str, passages: Sequence[Passage]) -> Checked:
    cited: list[Passage] = []
    lines, left_out = [], 0
    for line in _OWN_MARK.sub("", reply).splitlines():
        kept = []
        for sentence in _claims(line):
            if support := _support(sentence, question, passages):
                cited += [each for each in support if each not in cited]
                kept.append(" ".join([sentence, *(f"[{cited.index(p) + 1}]" for p in support)]))
            elif _is_aside(sentence):
                kept.append(sentence)
            else:
                left_out += 1
        lines += [" ".join(kept)] if kept or not line.strip() else []
    return Checked("\n".join(lines).strip(), tuple(cited), left_out)


def has_new_figure(sentence: str, source: str) -> bool:
    """In digits, or spelt out before a unit: "five years", but not "the two parties"."""
    spelt = " ".join(_MEASURE.findall(with_digits(sentence)))
    known = f"{source}\n{with_digits(source)}\n1"  # "A year" is one year.
    return bool(
        new_numbers(sentence, f"{source}\n{with_digits(source)}") or new_numbers(spelt, known)
    )


def without_new_figures(reply: str, source: str) -> tuple[str, int]:
    """The reply less each sentence with a figure that the source lacks, and how many went."""
    lines, left_out = [], 0
    for line in reply.splitlines():
        said = _claims(line) if line.strip() else []
        kept = [each for each in said if not has_new_figure(each, source)]
        left_out += len(said) - len(kept)
        if kept == said:
            lines.append(line)
        elif any(map(str.isalpha, "".join(kept))):
            lines.append(" ".join(kept))
    return "\n".join(lines).strip(), left_out


def _claims(line: str) -> list[str]:
    """Its sentences. A quotation of several stays in one piece."""
    quotes = [match.span() for match in _QUOTED.finditer(line)]
    cuts = [at for at, _ in sentences(line) if not any(a < at < b for a, b in quotes)]
    pieces = (line[a:b].strip() for a, b in zip(cuts, [*cuts[1:], len(line)], strict=True))
    return [piece for piece in pieces if piece]


def _is_aside(sentence: str) -> bool:
    return all(word in _SOURCE_WORDS for word in terms(sentence))


def _support(sentence: str, question: str, passages: Sequence[Passage]) -> list[Passage]:
    """The one passage, or else the two, that hold its quotes, figures, names and most words."""
    given = [*terms(question), *_SOURCE_WORDS]
    words = terms(sentence)
    if _is_aside(sentence) or (_SAYS_NOT.search(sentence) and not _QUOTED.search(sentence)):
        said = [each for each in passages if _SAYS_NOT.search(each.text)]
        passages = [] if _is_aside(sentence) else said
    news = [word for word in words if not is_form_among(word, given)] or words
    ranked = sorted(passages, key=lambda each: (-_share(news, [each]), -_share(words, [each])))
    for chosen in [*([each] for each in ranked), ranked[:2]]:
        source = _source(chosen)
        quotes = (_plain(next(filter(None, quote))) for quote in _QUOTED.findall(sentence))
        names = terms(" ".join(_NAME.findall(sentence)))
        if (
            chosen
            and all(quote in _plain(source) for quote in quotes)
            and not has_new_figure(sentence, source)
            and _share([name for name in names if name not in given], chosen) == 1
            and _share(news, chosen) >= _SHARE_IN_THE_PASSAGE
        ):
            return chosen
    return []


def _share(words: Sequence[str], passages: Sequence[Passage]) -> float:
    own = terms(_source(passages))
    return sum(is_form_among(word, own) for word in words) / len(words) if words else 1.0


def _source(passages: Sequence[Passage]) -> str:
    return "\n".join(f"{p.path.name} {p.page or ''}\n{p.heading}\n{p.text}" for p in passages)


def _plain(text: str) -> str:
    """Without what a faithful quotation may change: spacing, case, emphasis and the last stop."""
    text = re.sub(r"[*_\\]", "", text).translate(str.maketrans("‘’“”", "''\"\""))
    return " ".join(text.casefold().split()).strip(".,;:… ")
