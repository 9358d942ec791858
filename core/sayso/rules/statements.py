"""Cuts a policy into statements that each stand alone, whatever list or table they were in."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from sayso.rules.stance import plain, stance_of
from sayso.rules.tables import Cells, as_a_row, cells_of, cells_under, readings
from sayso.tools.documents import Document, Page

_MARKER = re.compile(
    r"\s*(?:(?:[-*+•◦▪●○■‣·–—☐☑✓✔✗✘❌✅]|\(?(?:\d{1,3}|[a-zA-Z]|[ivx]{1,4})[.)]"
    r"|\d+(?:\.\d+)+\.?|\**(?:Rule |[A-Z]{1,3}-?)\d{1,3}[.:)]\**)\s+)+(?:\[[ x]\]\s+)?"
)
_HEADING = re.compile(r"#{1,6}\s+(.+?)[\s#]*|\*\*([^*.]{1,60})\*\*|([A-Z][A-Z\d &,/'-]{3,40})")
_RULER = re.compile(r"[\s|:=*_-]*|<!--.*-->|(?:page )?\d+(?: of \d+)?", re.IGNORECASE)
_SENTENCE_END = re.compile(
    r"(?<!\be\.g)(?<!\bi\.e)(?<!\betc)(?<!\b[MD]r)(?<!\bM[r]s)(?<!\bMs)(?<!\b[A-Z])(?<!\bNo)"
    r"(?<!\bvs)(?<!\bSt)([.!?]+[\"”’)*]*)\s+(?=[\"“(*`]*[A-Z\d£$€~/])"
)
_FOLLOWING = re.compile(
    r"(?i)(?:\bdo(?:ing)? )?(?:\b(?:any|all|one|each) of )?\b(?:the following|these|the below)\b"
    r"(?: (?:kinds|types|categories) of)?(?: (?!is|are|must|may|can|should|shall|need|require"
    r"|to\b|in\b|with)(?P<noun>\w+))?"
)
_ITEM_END = re.compile(r"[;,.]?(?: (?:and|or))?[.;,]?$")
_REQUIREMENTS = re.compile(r"(?i)\b(?:requirements|obligations|duties|responsibilities)$")
LONGEST = 1000
"""A longer sentence is listed, with no `text`, and not read."""


@dataclass(frozen=True)
class Statement:
    text: str
    """What is read: the sentence, made whole with its list's or its table's words."""
    quote: str
    page: int | None
    heading: str = ""
    context: str = ""
    """The words before it, to which "it" or "them" would point."""
    lead: str = ""
    """The words that introduce its list, where `text` has taken them in."""

    @property
    def shown(self) -> str:
        whole = f"{self.lead}: {_ITEM_END.sub('', plain(self.quote))}" if self.lead else self.text
        return whole[:1].upper() + whole[1:]


@dataclass(frozen=True)
class _Block:
    text: str
    page: int | None
    depth: int | None = None
    """How far a list's item is set in. None for a paragraph."""
    is_heading: bool = False
    cells: Cells = ()


def statements(document: Document) -> Iterator[Statement]:
    heading, before = "", ""
    leads: list[tuple[int, str]] = []
    """The open introductions to lists, outermost first, each with the depth of its own line."""
    blocks = _joined([block for page in document.pages for block in _blocks(page)])
    for above, block, following in zip([None, *blocks], blocks, [*blocks[1:], None], strict=False):
        if block.is_heading and not _is_a_rule_itself(block.text):
            heading, before, leads = plain(block.text).rstrip(":"), "", []
            continue
        if block.cells:
            for text in readings(block.cells):
                yield Statement(_headed(heading, text), block.text, block.page, heading)
            continue
        ends_a_list = above and above.depth is not None
        is_item = block.depth is not None or (_is_fragment(block.text) and not ends_a_list)
        depth = block.depth if block.depth is not None else 0 if is_item else -1
        leads = [each for each in leads if each[0] < depth or _is_under(each, block, depth)]
        sentences = _sentences(block.text)
        for number, sentence in enumerate(sentences):
            if len(sentence) > LONGEST:
                yield Statement("", sentence[:LONGEST] + "…", block.page, heading)
                continue
            text, lead = plain(sentence), ""
            if number == 0 and leads:
                text = _introduced(leads[-1][1], text)
                lead = "" if plain(sentence).startswith(text) else leads[-1][1]
            elif not sentence.endswith((".", "!", ":")):
                text = as_a_row(text)
            is_last = number == len(sentences) - 1
            if is_last and following and _introduces(sentence, block, following):
                leads.append((-1 if block.depth is None else depth, text.rstrip(":. ")))
                before = text
                continue
            if is_item and number == 0:
                text = _headed(heading, text, is_marked=block.depth is not None)
            context = before if number or block.depth is None or not leads else leads[-1][1]
            yield Statement(text, sentence, block.page, heading, context, lead)
            before = text


def sentences_of(words: str) -> list[Statement]:
    """The statements in words that the user typed."""
    return list(statements(Document(Path(), (Page(None, words),))))


def _blocks(page: Page) -> Iterator[_Block]:
    text = re.sub(r"\A---\n.*?\n---\n|^```.*?^```", "", page.text, flags=re.DOTALL | re.MULTILINE)
    header: list[str] = []
    above = ""
    lines = [re.sub(r"^\s*(?:> ?)+", "", line).rstrip() for line in text.split("\n")]
    for at, line in enumerate(lines):
        below = "".join(lines[at + 1 : at + 2])
        if not line.strip():
            header = []
            yield _Block("", page.number)
            continue
        elif _RULER.fullmatch(line):
            continue
        elif "|" in line and (header or re.fullmatch(r"[\s|:]*--[\s|:-]*", below)):
            values = [plain(cell) for cell in line.strip().strip("|").split("|")]
            if header:
                yield _Block(line.strip(), page.number, cells=(*zip(header, values, strict=False),))
            header = header or values
        elif cells := cells_under(above, line):
            yield _Block(line.strip(), page.number, cells=cells)
            continue
        elif cells_under(line, below or "".join(lines[at + 2 : at + 3])):
            pass
        elif title := _title(line.strip(), above, below, page):
            yield _Block(title, page.number, is_heading=True)
        elif marker := _MARKER.match(line):
            yield _Block(line[marker.end() :], page.number, _depth(marker[0]))
        else:
            yield _Block(
                line.strip(),
                page.number,
                cells=() if len(line) > LONGEST else cells_of(plain(line)),
            )
        above = line


def _title(line: str, above: str, below: str, page: Page) -> str:
    bare = line[marker.end() :] if (marker := _MARKER.match(line)) else line
    if line in page.headings or re.fullmatch(r"={3,}|-{3,}", below):
        return bare
    if marked := _HEADING.fullmatch(line[:300]):
        title = marked[marked.lastindex or 0]
        return title[number.end() :] if (number := _MARKER.match(title)) else title
    is_numbered = marker and line[0].isdigit() and not page.headings and len(bare.split()) <= 5
    is_bare = re.fullmatch(r"[A-Z][\w &,/-]+", bare) and not stance_of(bare)
    # "1. Payroll" is an item where a list has been introduced, or where it has a neighbour.
    is_listed = above.endswith(":") or any(
        re.fullmatch(r"\s*\d+[.)] [^.]{1,40}", each) for each in (above, below)
    )
    return bare if is_numbered and is_bare and not is_listed else ""


def _depth(marker: str) -> int:
    """Formats that lose the indent still tell "4.1" from "(a)" and from a bullet."""
    bare = marker.strip()
    rank = bare.rstrip(".").count(".") if bare[0].isdigit() else 3 if bare[-1] in ".)" else 4
    return 5 * (len(marker.expandtabs(4)) - len(marker.expandtabs(4).lstrip())) + rank


def _joined(blocks: list[_Block]) -> list[_Block]:
    """Lines that were only wrapped, also over the end of a page, become one block again."""
    whole: list[_Block] = []
    is_apart = True
    for block in blocks:
        if not block.text:
            is_apart = True
            continue
        last = whole[-1] if whole and not is_apart else None
        if last and _runs_on(last, block):
            whole[-1] = replace(last, text=f"{last.text} {block.text}")
        else:
            whole.append(block)
        is_apart = False
    return whole


def _runs_on(above: _Block, line: _Block) -> bool:
    if line.depth is not None or line.is_heading or above.is_heading or line.cells or above.cells:
        return False
    if above.text.endswith((":", ";")) or re.match(r"[A-Z][\w ]{1,24}: ", line.text):
        return False
    is_unfinished = re.search(
        r"(?:\b(?:the|an?|to|of|in|or|and|from|with|by|than)|,)$", above.text[-9:]
    )
    is_long = len(above.text) > 55
    return bool(is_unfinished) or (is_long and not line.text[0].isupper()) or above.text[-1] == "."


def _sentences(text: str) -> list[str]:
    parts = _SENTENCE_END.sub("\\1\n", text).split("\n")
    return [part.strip() for part in parts if part.strip()]


def _is_a_rule_itself(heading: str) -> bool:
    stance = stance_of(plain(heading))
    is_order = stance and stance.is_firm and stance.start == 0 and not heading.endswith(":")
    return bool(is_order and re.match(r"(?i)never|do ?n|always|only", heading)) and (
        len(heading.split()) > 3
    )


def _is_fragment(text: str) -> bool:
    return len(text.split()) <= 14 and not text.endswith((".", ":", "!"))


def _is_under(lead: tuple[int, str], block: _Block, depth: int) -> bool:
    """A list that lost its indent begins each item in lower case."""
    return lead[0] == depth and block.text[0].islower()


def _introduces(sentence: str, block: _Block, following: _Block) -> bool:
    if following.is_heading or following.cells:
        return False
    is_deeper = following.depth is not None and following.depth > (block.depth or -1)
    ends_open = sentence.rstrip("*_").endswith((":", "—"))
    return (ends_open and (following.depth is not None or len(following.text) < 200)) or (
        is_deeper and "following" in sentence
    )


def _introduced(lead: str, item: str) -> str:
    """An item with the words that introduce its list, unless it is a rule by itself."""
    own, theirs = stance_of(item), stance_of(lead)
    item = _ITEM_END.sub("", item)
    if re.search(r"(?i)\b(?:observe|follow|note|rules|guidelines|requirements|apply)\b", lead) and (
        not theirs or theirs.form == "duty"
    ):
        return item if own else f"Required: {item}"
    if not theirs:
        return f"{lead}: {item}" if len(lead.split()) <= 8 else item
    if own and own.is_firm and own.form == "plain" and own.effect != "ask":
        return item
    item = item[0].lower() + item[1:] if re.match(r"[A-Z][a-z]+ing\b", item) or own else item
    gap = _FOLLOWING.search(lead)
    names_folders = re.search(r"(?i)(?:folders|directories)$", (gap["noun"] or "") if gap else lead)
    if names_folders and "folder" not in item:
        name = re.split(r" \(| [-–—] |: ", item)[0].strip('`"')
        item = f'the "{name}" folder'
    if gap:
        return f"{lead[: gap.start()]}{item}{lead[gap.end() :]}"
    is_open = theirs.end >= len(lead) or re.search(r"\b(?:to|from|in|before|for|of|on|be)$", lead)
    return f"{lead} {item}" if is_open else f"{lead}: {item}"


def _headed(heading: str, text: str, *, is_marked: bool = False) -> str:
    """Under "Prohibited", an item needs no verb of its own to be a rule."""
    heading = re.sub(r"(?i)^do not'?s$|^don'ts$", "Do not", heading)
    theirs, own = stance_of(heading), stance_of(text)
    is_telling = theirs and theirs.is_firm and theirs.form == "plain"
    if not own and not is_telling and _REQUIREMENTS.search(heading) and ":" not in text:
        return f"Required: {text}" if is_marked and not text.endswith(".") else text
    is_mixed = re.search(r"(?i)\b(?:and|or)\b|^acceptable use", heading)
    if not is_telling or is_mixed or (own and (own.is_firm or own.form == "plain")):
        return text
    return _introduced(heading, text) if len(text.split()) < 4 else f"{heading}: {text}"
