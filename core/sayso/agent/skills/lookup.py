"""Answering a question with a passage from the user's files, or saying that it is not there."""

import contextlib
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from sayso.agent import claims
from sayso.agent.answering import ANSWERS, MAY_ANSWER, ON_THE_SUBJECT, SURELY
from sayso.agent.composing import compose
from sayso.agent.evidence import Evidence, gather, glance
from sayso.agent.files_first import QUESTION, is_on_own_affairs, may_be_on_own_affairs
from sayso.agent.locating import NotFound, need_folder, one_file
from sayso.agent.matching import FILE_NAME, telling
from sayso.agent.owners import settle_whose
from sayso.agent.shelf import Shelf, cite
from sayso.agent.skills.writing import talk
from sayso.agent.wording import block_quote, escaped, terms
from sayso.agent.work import Result, Work, beyond_me
from sayso.events import Proposal, StepStarted
from sayso.tools.documents import PICTURES, READABLE, Document, Page, Passage
from sayso.tools.tables import TABLES
from sayso.tools.wording import counted, listed, quoted

_CLOSE_SECOND = 1.0
_POINTING = re.compile(r"(?:this|that|the attached) \w", re.IGNORECASE)
_ANOTHER_QUESTION = re.compile(r"(?i)(?:[,?]? and|\?) (?=(?:wh(?:at|en|ere|o|ich|y)|how)\b)")
_THING = re.compile(r"(?i)\b(?:my|our|the) \w+(?: (?!due|ends?|start|expire|cost|renew)\w+)?")
_IT = r"\b(?:it|they|them)\b"
_AN_AMOUNT = re.compile(r"\bhow (?:much|many)\b", re.IGNORECASE)
_BY_OCR = "read by OCR"
_NOT_FROM_FILES = "That is the model's own answer, and does not come from your files."


def look_up(work: Work) -> Result:
    if (otherwise := work.arguments.get("otherwise")) and not work.again:
        instead = Proposal.model_validate(otherwise)
        return _in_passing(work, ANSWERS) or Result("Found nothing in your files", then=(instead,))
    workspace = work.workspace
    if not (workspace.folders or workspace.attachments):
        has_context = work.last_written or re.search(r"[.!?:]\s+\w", work.words)
        if has_context or work.remote or not need_folder(work, "Answer without my files"):
            return talk(work)
    paths = _named_files(work)
    if paths and (source := re.escape(work.argument("source"))):
        place = rf"(?i),? ?\b(?:in|from|according to|based on) {source},?"
        work = replace(work, words=re.sub(place, "", work.words).strip() or work.words)
    paths = paths or work.workspace.files()
    if len(parts := _parts(work.words)) > 1 and not (work.remote or work.again):
        return _one_by_one(work, parts, paths)
    return _concluded(work, *gather(work, paths))


def answer(work: Work) -> Result:
    """Ordinary talk, unless it is a question that the user's own files plainly answer."""
    is_own = not (work.attachments or work.remote or work.again or work.argument("details"))
    is_question = QUESTION.match(work.words) and len(telling(work.words)) > 1
    if not (is_own and is_question):
        return talk(work)
    if is_on_own_affairs(work.words) and not _may_be_in_the_conversation(work):
        return Result(
            "A question for your files", then=(Proposal(tool="look_up", request=work.words),)
        )
    if found := _in_passing(work, SURELY):
        return found
    result = talk(work)
    if work.workspace.folders and may_be_on_own_affairs(work.words) and not result.files:
        return replace(result, notes=(*result.notes, _NOT_FROM_FILES))
    return result


def _may_be_in_the_conversation(work: Work) -> bool:
    """After talk of some firm, "the company" is that one."""
    steps = [event.tool for event in work.history if isinstance(event, StepStarted)]
    return "talk" in steps or "write" in steps


def _in_passing(work: Work, floor: float) -> Result | None:
    shelf, evidence = glance(work)
    return _concluded(work, shelf, evidence) if evidence and evidence[0].score > floor else None


def _named_files(work: Work) -> list[Path]:
    """A description such as "the lease" only helps to rank: the answer may be in its amendment."""
    if work.request.attachments:
        return [work.workspace.resolve(path) for path in work.attachments]
    phrase = work.argument("source")
    if FILE_NAME.search(phrase) or _POINTING.match(phrase):
        with contextlib.suppress(NotFound):
            return [one_file(work, phrase, suffixes=READABLE | PICTURES, guess=True)]
    return []


def _parts(question: str) -> list[str]:
    """In "When is my rent due, and how much is it?", "it" is the thing last named."""
    parts = _ANOTHER_QUESTION.split(question)
    if not QUESTION.match(parts[0]) or any(len(part.split()) < 3 for part in parts):
        return [question]
    thing = "".join(_THING.findall(parts[0])[-1:]) or "it"
    return [f"{re.sub(_IT, lambda _: thing, part.rstrip('?'))}?" for part in parts]


def _one_by_one(work: Work, parts: Sequence[str], paths: Sequence[Path]) -> Result:
    shown: list[Evidence] = []
    missing = []
    for part in parts:
        asking = replace(work, words=part)
        shelf, found = gather(asking, paths)
        if not (own := _answering(_settled(asking, shelf, found))[:1]):
            missing.append(quoted(part, 200))
        shown += [each for each in own if all(each.quote != other.quote for other in shown)]
    if not shown:
        return _not_there(work, shelf, [])
    result = _quoted(work, shelf, shown)
    if not missing:
        return result
    rest = f"I found no answer to {escaped(listed(missing))} {shelf.coverage()}"
    return replace(result, reply=f"{result.reply}\n\n{rest}")


def _settled(work: Work, shelf: Shelf, found: list[Evidence]) -> list[Evidence]:
    """Only what is about the person meant. A name that was not offered is searched for."""
    while isinstance(evidence := settle_whose(work, found), str):
        work = replace(work, words=f"{work.words.rstrip('? ')}, for {evidence.title()}?")
        found = gather(work, [Path(each.path) for each in shelf.entries.values()])[1]
    return evidence


def _concluded(work: Work, shelf: Shelf, found: list[Evidence]) -> Result:
    evidence = _settled(work, shelf, found)
    if work.remote or work.again:
        if near := [each.passage for each in evidence if each.score > ON_THE_SUBJECT]:
            return _with_help(work, shelf, near)
        if work.again:
            return talk(work)
    if summed := _over_rows(work, evidence):
        return summed
    if shown := _answering(evidence):
        return _quoted(work, shelf, shown)
    return _not_there(work, shelf, [each for each in evidence[:1] if each.score > MAY_ANSWER])


def _answering(evidence: Sequence[Evidence]) -> list[Evidence]:
    """The best passage, and any that has as good a claim and says something else."""
    if wanted := [each for each in evidence if each.is_wanted]:
        return wanted
    if evidence and evidence[0].is_latest and evidence[0].score > ANSWERS:
        return [evidence[0]]
    close = [
        each
        for each in evidence
        if each.score > ANSWERS and each.standing > evidence[0].standing - _CLOSE_SECOND
    ]
    by_answer = {tuple(terms(each.answer)): each for each in reversed(close)}
    return [each for each in close if each in by_answer.values()][:3]


def _over_rows(work: Work, evidence: list[Evidence]) -> Result | None:
    """An amount that is spread over rows of a table is a sum, and one row would mislead."""
    close = [each for each in evidence if each.relevance > evidence[0].relevance - 3]
    paths = {each.passage.path for each in close}
    if len(close) < 2 or len(paths) > 1 or not _AN_AMOUNT.search(work.words):
        return None
    path = paths.pop()
    if path.suffix.lower() not in TABLES or evidence[0].score < MAY_ANSWER:
        return None
    adding = Proposal(tool="query_table", request=work.words, arguments={"source": work.name(path)})
    return Result("Found it in a table", then=(adding,))


def _quoted(work: Work, shelf: Shelf, shown: Sequence[Evidence]) -> Result:
    unread = sum(each.need in ("text", "pictures") for each in shelf.entries.values())
    return Result(
        f"Searched {counted(shelf.count, 'file')}",
        _quotations(work, shown),
        detail=shelf.reasons(),
        files=(shown[0].passage.path,),
        value=shown[0].line.lstrip("-*• "),
        citations=tuple(cite(work, each.passage, each.quote) for each in shown),
        notes=(f"I have not yet read {counted(unread, 'file')}, which may say more.",)
        * (unread > 0),
    )


def _with_help(work: Work, shelf: Shelf, passages: Sequence[Passage]) -> Result:
    """A language model answers, and only what the passages bear out is kept."""
    work.note_sources(each.path for each in passages)
    documents = [Document(each.path, (Page(each.page, each.text),)) for each in passages]
    result = compose(work, "look_up", documents)
    checked = claims.check(result.reply, work.words, passages)
    if not checked.cited:
        return _not_there(work, shelf, [])
    sources = [f"[{n}] {_place(work, each)}" for n, each in enumerate(checked.cited, 1)]
    cut = f"I left out {counted(checked.left_out, 'sentence')} that the passages do not bear out."
    return replace(
        result,
        reply="\n\n".join([checked.text, "  \n".join(sources)]),
        citations=tuple(cite(work, each) for each in checked.cited),
        notes=(*result.notes, *[cut] * (checked.left_out > 0)),
    )


def _not_there(work: Work, shelf: Shelf, nearest: Sequence[Evidence]) -> Result:
    if not shelf.count and len(skipped := shelf.skipped) == 1 and not shelf.needing("pictures"):
        work.read(skipped[0][0])  # Raises the error that names the cause.
    reply = f"I did not find that in your files. {shelf.coverage()}"
    if nearest:
        reply += f"\n\nThis comes closest, but may not answer it. {_quotations(work, nearest)}"
    return replace(
        beyond_me(work, reply),
        summary="Found nothing",
        detail=shelf.reasons(),
        citations=tuple(cite(work, each.passage, each.quote) for each in nearest),
    )


def _quotations(work: Work, shown: Sequence[Evidence]) -> str:
    return "\n\n".join(
        f"From {_place(work, each.passage)} [{number}]:\n\n{block_quote(each.quote)}"
        for number, each in enumerate(shown, 1)
    )


def _place(work: Work, passage: Passage) -> str:
    page = f", page {passage.page}" if passage.page else ""
    return f"**{escaped(work.name(passage.path))}**{page}{f' ({_BY_OCR})' * passage.scanned}"
