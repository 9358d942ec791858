"""Finds in a sentence the things that code can check: places, sites, sums, details and tools."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from sayso.rules import quantities
from sayso.rules.deeds import is_verb
from sayso.rules.details import DETAILS, GROUPS
from sayso.rules.model import Check, Kind
from sayso.rules.words import telling

TAKEN = "§"
"""Stands in for each character of a mention, so that its words are not read twice."""

Values = Callable[[re.Match[str]], Sequence[str] | None]
"""What a match names. None where it turns out to be no mention."""

_SUFFIX = (
    r"(?i:pdf|docx?|xlsx?|xlsm|pptx?|csv|tsv|txt|md|jsonl?|eml|html?|xml|rtf|odt|ods|zip|rar|7z|gz"
    r"|tar|exe|msi|dmg|bat|ps1|jpe?g|png|gif|heic|mp[34]|mov|wav|tmp|bak|log|env|key|pem|ics|db|sql"
    r"|ya?ml|toml|ini|kdbx)\b"
)
_TYPES = {
    r"pdfs?": "pdf",
    r"(?:excel (?:file|workbook|sheet)|spreadsheet|workbook)s?": "xlsx xls xlsm ods csv tsv",
    r"word (?:doc(?:ument)?|file|format)s?|(?<=as )word|docx": "docx doc",
    r"photo(?:graph)?s?|pictures?|images?|jpe?gs?|pngs?": "jpg jpeg png gif heic webp tif tiff",
    r"videos?": "mp4 mov mkv avi webm",
    r"executables?|installers?": "exe msi dmg pkg bat sh app deb",
    r"zip(?:s| files?| archives?)": "zip",
    r"csvs?": "csv",
    r"xlsx": "xlsx",
    r"markdown": "md",
    r"(?:plain[ -])?text files?": "txt",
}
_NAME = r"\b[A-Z\d][\w&'+-]*(?: (?:& )?[A-Z\d][\w&'+-]*){0,3}"
_QUOTED = r"\"[^\"]{1,80}\"|`[^`]{1,80}`|(?<!\w)'[^']{1,80}'(?!\w)"
_AND = r"(?:,? (?:and|or|nor) |, )(?:the |my |our )?"
_NAMES = rf"(?:{_QUOTED}|{_NAME})(?:{_AND}(?:{_QUOTED}|{_NAME})){{0,30}}"
_FOLDER = r"(?i:(?:sub-?)?folders?|director(?:y|ies))\b"
_NOT_A_NAME = re.compile(
    r"(?i)(?:(?:the|any|all|no|each|every|this|that|a|an|our|my|your|new|never|only|i|sayso|not"
    r"|protected|restricted|\w+days?)\b ?)+"
)
_PREPOSITION = re.compile(
    r"in(?:to|side)?|within|under|from|to|of|on(?:to)?|at|outside|with|except"
)
_DESCRIBED = re.compile(
    r" (?!(?:is|are|as|at|by|in|on|or|to|if|and|but|for|from|with\w*|un(?:less|til|der)|needs?|ha"
    r"(?:s|ve)"
    r"|requires?|stays?|remains?|addresses|must|may|can|shall|should|will|wh\w+|that|before|after"
    r"|only|first|except|old\w*|new\w*|over|out|into|alone|not|never|ever|again|marked|drive|\w+"
    r"(?:ly|ed|ing))\b)[a-z]"
)
NO_PLACE = re.compile(
    r"English|French|German|Spanish|Italian|Chinese|Welsh|January|February|March|April|May|June"
    r"|July|August|September|October|November|December"
)

_MAIL = r"[\w.+*-]*@[\w-]+(?:\.[\w-]+)+"
_SITE = (
    rf"(?i)(?:https?://|(?<![\w/\\.~-]))(?:www\.|\*\.)?(?P<site>(?:(?:[a-z\d-]+\.)+(?!{_SUFFIX})"
    r"[a-z]{2,12}|localhost|\d{1,3}(?:\.\d{1,3}){3})\b(?::\d+)?(?:/[\w/-]*)?)"
)
_ENDING = r"(?i)(?<!\w)\.((?:[a-z]+\.)?[a-z]{2,4})(?= (?:sites?|websites?|domains?|addr))"
_REMOTE = (
    r"(?i)\b(?:(?:(?:remote|cloud|online|external|hosted|third[- ]party|public|outside|generative)"
    r"(?:[ -](?:based|hosted))?(?: or \w+)? )+(?:(?:ai|language) )?(?:models?|ais?|llms?|chatbots?"
    r"|assistants?)(?: (?:service|tool|provider|system)s?)?|(?:ai|llm|model) (?:service|provider"
    r"|tool|model|chatbot)s?|(?:remote|cloud) providers?|chatbots?)\b"
)
_OUTSIDER = (
    r"(?i)\b(?:outside (?:of )?(?:the|our|this|my) (?:company|firm|office|practice|organi[sz]ation"
    r"|business|team|clinic|charity|school|domain)|third[- ]part(?:y|ies)|externally|outsiders?"
    r"|external (?:part(?:y|ies)|recipients?|(?:e-?mail )?address(?:es)?|people|contacts?))\b"
)
_THIS_DEVICE = (
    r"(?i)(?:(?<=off )|(?<=from )|(?<=on )|(?<=leave )|(?<=leaves )|outside )(?:of )?(?:this|the|my"
    r"|your|our) (?:\w+ )?(?:device|computer|machine|laptop|pc)s?\b|\blocal(?:ly)?\b|\bon[- ]device"
    r"|\b(?:to|in|into) the cloud\b"
)
_NAME_PATTERN = (
    r"(?i:(?:whose names? |with (?:a )?names? (?:that )?|named |that )?(?P<how>start|begin|end"
    rf"|contain|includ|with|has|have)\w* (?:with |in )?)(?P<text>{_QUOTED}|\w*[_-][\w-]*"
    r"|[A-Z]{2,})"
    r"(?i: in (?:the|its|their) (?:file ?)?names?)?"
)
_MARK = (
    r"(?i:(?:that (?:is|are) )?(?:marked|labell?ed|stamped|classified|tagged)(?: as)?) "
    rf"({_NAMES}|[a-z]+(?: or [a-z]+)?)|(?i:(?:that )?(?:contain|mention)\w* (?:the words? )?)"
    rf"((?:{_QUOTED})(?:{_AND}(?:{_QUOTED}))*)"
)
_PATH = (
    rf"[`\"]([^`\"]*(?:[/\\*]|\.{_SUFFIX})[^`\"]*)[`\"]"
    r"|((?:~|\b[A-Za-z]:|(?<![\w/]))[/\\][\w.*&/\\-]+(?: [A-Z\d][\w./\\-]*)*(?<!\.))"
    r"|(?<![\w/])([\w.-]+/(?!\w)|[A-Z][\w-]*(?:/[A-Z\d*][\w.*-]*)+/?(?<!\.)"
    rf"|(?:[\w*-]+/)*[\w*-]+(?:\.[\w-]+)*\.{_SUFFIX})"
)
_PLAIN_FOLDERS = (
    r"\b(?:[Tt]he|[Mm]y|[Oo]ur|in|from) ((?!(?:same|right|correct|proper|shared|other|own|relevant"
    r"|appropriate|approved|that|this|a|any|its|their|your|the|my|our)\b)[a-z][\w-]*"
    r"(?: [a-z][\w-]*)?"
    rf"(?:{_AND}[a-z][\w-]*){{0,5}}) {_FOLDER}"
)
_PLAIN_PLACE = (
    r"(?i)\b(?:files?|documents?|anything|everything|nothing) (?:in|from|under|inside) "
    r"(?:the|my|our) (?!(?:future|past|meantime|cloud|process|first)\b)([a-z]+)"
    r"(?=\W*$|[,;]| (?:is|are|must|may|can|shall|should|to|without|unless|except)\b)"
)
_USUAL_FOLDERS = r"(?i)(?:(?<=\bmy )|(?<=\bthe )(?=desk)|(?<=\bin )(?=down))(?:desktop|downloads)\b"
_TOOL = rf"(?:{_QUOTED}|[\w-]+)"
_TOOLS = (
    rf"(?i)\b(?:the|any|my|our) ({_TOOL}(?:{_AND}{_TOOL})*) (?:mcp (?:server)?|tool|command)s?\b"
)


@dataclass(frozen=True)
class Mention:
    check: Check
    start: int
    end: int


class Scan:
    """A sentence from which mentions are taken, the most distinctive kinds first."""

    def __init__(self, text: str) -> None:
        self.rest = text
        self.found: list[Mention] = []
        self._take("party", _MAIL, lambda m: [m[0].lower().lstrip("*")])
        self._take("party", _SITE, lambda m: [m["site"].lower().rstrip("/")])
        self._take("party", _ENDING, lambda m: [f".{m[1].lower()}"])
        self._take("remote", _REMOTE, lambda _: [])
        self._take("outsider", _OUTSIDER, lambda _: [])
        device = re.search(_THIS_DEVICE, self.rest)
        self.names_this_device = bool(device)
        self.blank(*(device.span() if device else (0, 0)), TAKEN)
        for check, start, end in quantities.found_in(self.rest):
            self._add(check, start, end)
        self._take("place", _NAME_PATTERN, _name_pattern)
        self._take("mark", _MARK, lambda m: _names(m[1] or m[2]))
        self._take("type", rf"[`\"]?(?<![\w/*])\*?\.({_SUFFIX})[`\"]?", lambda m: [m[1].lower()])
        self._take("place", rf"(?:{_PATH})(?: {_FOLDER})?", _path)
        self._take("place", rf"({_NAMES})(?: shared)? {_FOLDER}", _some_names)
        self._take("place", rf"{_FOLDER}(?: called| named)?:? ({_NAMES})", _some_names)
        self._take("place", _PLAIN_FOLDERS, _some_names, group=1)
        self._take("place", _USUAL_FOLDERS, lambda m: [m[0]])
        self._take(
            "tool", _TOOLS, lambda m: [name for name in _names(m[1]) if _is_a_tool(name)] or None
        )
        self._take("tool", r"`?\b([a-z]+(?:_[a-z]+)+)\b`?", lambda m: [m[1]])

    def has(self, *kinds: Kind) -> bool:
        return any(each.check.kind in kinds for each in self.found)

    def take_details(self) -> None:
        for pattern, kinds in (*GROUPS.items(), *((d.named_by, (k,)) for k, d in DETAILS.items())):
            self._take_words("detail", pattern, kinds)

    def take_plain_places(self) -> None:
        """As in "files in the archive", where only the files show that it is a folder."""
        self._take("place", _PLAIN_PLACE, lambda m: [m[1]] if telling(m[1]) else None, group=1)

    def take_types(self) -> None:
        for pattern, suffixes in _TYPES.items():
            self._take_words("type", pattern, suffixes.split())

    def take_names(self, kind: Kind, verb_ends: Sequence[int] = ()) -> None:
        """Capitalised names after a preposition or a verb, which only the rule's verb can place."""
        for match in re.finditer(rf"\b([a-z]+) (?:the |my |our )?({_NAMES})(?![\w'])", self.rest):
            is_placed = _PREPOSITION.fullmatch(match[1]) or (
                match.end(1) in verb_ends and kind == "party"
            )
            names = tuple(
                name
                for name in _names(match[2])
                if name[0].isalpha() and not NO_PLACE.fullmatch(name)
            )
            # In "Acme invoices", the name only describes something else.
            if (
                is_placed
                and names
                and match[2][0] != "'"
                and not _DESCRIBED.match(self.rest, match.end())
            ):
                is_source = match[1] in ("in", "inside", "under") and "into" not in self.rest
                self._add(Check(kind="place" if is_source else kind, values=names), *match.span(2))

    def blank(self, start: int, end: int, mark: str) -> None:
        """Take words out that name nothing to check."""
        if end > start:
            self.found = [each for each in self.found if not start <= each.start < end]
            self.rest = self.rest[:start] + mark.rjust(end - start) + self.rest[end:]

    def _take_words(self, kind: Kind, pattern: str, values: Sequence[str]) -> None:
        self._take(kind, rf"(?i)\b(?:{pattern})\b", lambda _: values)

    def _take(self, kind: Kind, pattern: str, values: Values, group: int = 0) -> None:
        for match in re.finditer(pattern, self.rest):
            if (found := values(match)) is not None and TAKEN not in match[group]:
                self._add(Check(kind=kind, values=tuple(found)), match.start(group), match.end())

    def _add(self, check: Check, start: int, end: int) -> None:
        self.found.append(Mention(check, start, end))
        self.rest = self.rest[:start] + TAKEN * (end - start) + self.rest[end:]


def _names(listed: str) -> list[str]:
    return [name for name in _each(listed) if name.strip()]


def _some_names(match: re.Match[str]) -> list[str] | None:
    return _names(match[1]) or None


def _each(listed: str) -> Iterator[str]:
    for part in re.findall(rf"{_QUOTED}|{_AND}|(?:(?!{_AND}).)+", listed):
        if part[0] in "\"'`":
            yield part[1:-1]
        elif not re.fullmatch(_AND, part):
            yield part[found.end() :] if (found := _NOT_A_NAME.match(part)) else part


def _is_a_tool(name: str) -> bool:
    return bool(telling(name)) and not re.search(r"able$|ed$|^(?:same|right|proper|correct)$", name)


def _path(match: re.Match[str]) -> list[str] | None:
    path = match[match.lastindex or 0]
    return None if all(map(is_verb, path.split("/"))) else [path]  # "Edit/Delete"


def _name_pattern(match: re.Match[str]) -> list[str] | None:
    how, text = match["how"].lower(), match["text"].strip("\"'`,.")
    if how in ("start", "begin"):
        return [f"{text}*"]
    if how == "end":
        return [f"*{text}", f"*{text}.*"]
    return [f"*{text}*"] if "name" in match[0].lower() else None
