"""Takes one clause apart: its verbs, the deeds that they cover, and the things that it names."""

import re
from collections.abc import Iterator

from sayso.rules.actions import Deed
from sayso.rules.deeds import ALTERING, KEEPING, LANDING, ON_FILES, OUTGOING, Verb
from sayso.rules.deeds import nouns_in as nouns
from sayso.rules.deeds import verbs_in as verbs
from sayso.rules.mentions import TAKEN, Mention, Scan
from sayso.rules.model import PARTIES, Check
from sayso.rules.stance import Stance
from sayso.rules.words import telling

CONDITION = re.compile(
    r"(?i)\b(?:if|when|whenever|while|whilst|until|once|after|during|without|where|provided"
    r"|as long as|that(?! (?:folder|site|file))|which|who|whose|before|on (?=\w+days|weekends)"
    r"|for|by|via|using)\b[^,;:()]*"
)
TOPIC = re.compile(
    r"(?i)\b(?:about|regarding|concerning|relat(?:ed|ing) to|containing|mentioning|belonging to"
    r"|(?:that|which) (?:contains?|mentions?|holds?|includes?)|such as|including)\b"
)
_EXCEPTION = re.compile(
    r"(?i)\b(?:except(?:ing)?(?: for)?|unless|other than|apart from|aside from|outside|excluding"
    r"|besides|with the exception of|(?:any\w+|but) (?:but|not)|(?:is|are) not (?:in|on|at|from)"
    r"|that do(?:es)? not end)\b"
)
_PHRASE_START = re.compile(r"(?i)[ ,]*(?:(?:only|at|of|for|out|away|up|through|rid of)\b ?)?")
_PHRASE_END = re.compile(
    r"(?i)\b(?:in|inside|into|from|to|on|onto|at|with|via|under|out|outside|off|over|as|by|for|if"
    r"|within|without|when|while|until|unless|except|before|after|that|which|who|whose|is|are|must"
    r"|may|can|should|shall|needs?|requires?|only|first|anywhere|other than|apart|through|during"
    r"|using|alone|untouched|there|here|away|always|never|not|but|so|stays?|remains?|belongs?|be"
    r"|ha(?:s|ve)|gets?)\b"
    r"|[.;:(]| [-–—] "
)
_MODAL = re.compile(
    r"(?i)(?:must|may|can|shall|should|will|is|are|always|never|do|to|ask|before)\b"
)
_APPROVER = re.compile(
    r" (?:in writing )?(?:by|from|of|with)\b[^,;:]*?(?= before| for|[,;:.]|$)| \(.*?\)"
)
_MESSAGES = re.compile(r"(?i)\b(?:e-?mails?|messages?|mail|correspondence)\b(?! address)")
_SPENDING = re.compile(
    r"(?i)\b(?:purchase|order|payment|expense|transaction|spend|limit|cap|max|product)\w*"
)
_HANDS_OFF = re.compile(
    r"(?i)\b(?:(?:read|view)[- ]only|alone|un(?:touch|chang|edit)ed|as (?:it is|they are)"
    r"|hands off|protected folder)"
)
_FOR_GOOD = re.compile(r"(?i)permanent|indefinit|for ?ever|\bretain")
_BOUNDS = ("age", "amount", "budget")
_INSIDE_A_FILE = re.compile(r"(?i)\b(?:rows?|lines?|columns?|cells?|text|entr(?:y|ies)|clauses?)\b")
_AN_ORDER = re.compile(r"(?i)never|do not")
_ARTICLES = re.compile(r"(?i)^(?:(?:the|an?|any|all|our|my|your|no|every|of|only)\s+)+")


class Clause:
    def __init__(self, text: str, stance: Stance) -> None:
        self.text, self.stance = text, stance
        self.scan = scan = Scan(text)
        if stance.effect != "forbid":  # The name in "ask the Director" is no party to anything.
            approver = _APPROVER.match(text, stance.end)
            scan.blank(stance.start, approver.end() if approver else stance.end, ":")
        elif re.search(r"(?i)under no|stay|keep|only$|off", text[stance.start : stance.end]):
            is_a_verb = text[stance.start : stance.end].lower().endswith("only")
            scan.blank(stance.start, stance.start if is_a_verb else stance.end, ":")
        self.timing = self._timing()
        self.verbs = self._verbs()
        self.deeds = self._deeds()
        if not self.deeds or self.does(*OUTGOING, "write", "create", "call"):
            scan.take_details()
        has_only_nouns = self.verbs and all(verb.is_noun for verb in self.verbs)
        if stance.form != "duty" or (self.deeds and not has_only_nouns):
            is_abroad = self.does(*OUTGOING, "visit", "buy", "download") or self.says("use")
            ends = [verb.end for verb in self.verbs]
            scan.take_names("party" if is_abroad and not self.does("read") else "place", ends)
        if self.does(*ON_FILES, "send"):
            scan.take_plain_places()
        if not self.deeds or set(self.deeds) - {"buy", "visit", "write"}:
            scan.take_types()
        self.deeds = self._widened()
        self.exception = self._exception()

    def does(self, *deeds: Deed) -> bool:
        return any(deed in self.deeds for deed in deeds)

    def says(self, *words: str) -> bool:
        return any(verb.word in words for verb in self.verbs)

    def topics(self) -> Iterator[Mention]:
        """What the verbs act on, where that is a kind of thing and no name: "signed contracts"."""
        rest = self.scan.rest
        first = self.verbs[0] if self.verbs else None
        # In "it must stay" and "it must not leave", the subject is what is acted on.
        states = ("stay", "remain", "belong", *(["leave"] if self.stance.start else []))
        is_passive = first and (first.is_passive or first.word in states)
        spans = [self._phrase(found.end()) for found in TOPIC.finditer(rest)]
        spans += [self._phrase(verb.end) for verb in self.verbs if not is_passive]
        objects = " ".join(rest[start:end] for start, end in spans)
        has_object = re.search(rf"(?i)\b(?!(?:it|them|these|or|and)\b)\w|{TAKEN}", objects)
        if is_passive or (not has_object and self.deeds and self.stance.start):
            spans.append(self._phrase(self._subject_start(), is_subject=True))
        if not first and self.deeds:  # "Leave the contracts alone."
            spans.append(self._phrase(self.stance.end))
        if (found := _EXCEPTION.search(rest)) and found[0].lower() not in ("unless", "outside"):
            spans.append(self._phrase(found.end()))
        for start, end in dict.fromkeys(spans):
            if names := tuple(name for name in self._listed(start, end) if telling(name)):
                yield Mention(Check(kind="about", values=names), start, end)

    def _timing(self) -> range:
        """In a duty such as "make a copy before deleting", the words that say when it applies."""
        found = re.search(r"(?i)\b(?:before|when|whenever|prior to) [^,;]*", self.scan.rest)
        return range(*found.span()) if found and self.stance.form == "duty" else range(0)

    def _verbs(self) -> list[Verb]:
        rest = _HANDS_OFF.sub(lambda found: " " * len(found[0]), self.scan.rest)
        if rest != self.scan.rest:
            return []
        found = verbs(rest)
        if self.timing:
            return [verb for verb in found if verb.start in self.timing]
        if re.search(r"(?i)(?:,| but| and) $", rest[: self.stance.start]) and _AN_ORDER.match(
            rest, self.stance.start
        ):
            found = [
                v for v in found if v.start > self.stance.start
            ] or found  # "Look, but do not…"
        # In "ask before deleting" and "approval for deleting", the condition is the very deed.
        own = "before|for|when|if" if self.stance.effect != "forbid" else "$"
        asides = [m.span() for m in CONDITION.finditer(rest) if not re.match(own, m[0], re.I)]
        found = [v for v in found if not any(a < v.start < b for a, b in asides)] or found
        if all(verb.word in ("place", "use", "go") for verb in found) and (named := nouns(rest)):
            return [named[0], *(verb for verb in found if verb.word != "place")]
        return found

    def _deeds(self) -> tuple[Deed, ...]:
        if self.says("place") and re.search(r"(?i)\borders?\b", self.text):
            return ("buy",)
        if _HANDS_OFF.search(self.text):
            return ("create", *ALTERING)
        deeds = [deed for verb in self.verbs for deed in verb.deeds]
        if self.says("remove", "delete", "erase") and _INSIDE_A_FILE.search(self.scan.rest):
            return ("change",)
        deeds += self._kept() if self.says(*KEEPING) else ()
        if self.scan.names_this_device and self.stance.form != "plain":
            return ("send",)
        if self.scan.has("amount", "budget") and not {"write", "change"} & set(deeds):
            return ("buy",)
        is_mail = _MESSAGES.search(self.scan.rest) and not self.scan.has("remote")
        if is_mail and (deeds == ["send"] or self.says("go")) and not self.timing:
            return ("mail",)
        return tuple(dict.fromkeys(deeds))

    def _kept(self) -> tuple[Deed, ...]:
        """What "keep" and "stay" rule out depends on where, or for how long."""
        scan = self.scan
        if self.says("go") and scan.has("party"):
            return ("visit", "send")
        is_duty = self.stance.form != "plain"
        if scan.has(*PARTIES) or (is_duty and scan.names_this_device):
            return ("send",)
        if is_duty and (scan.has("age") or _FOR_GOOD.search(self.text)):
            return ("delete",)
        where = rf"\b(?:in|into|under|on|within|inside) (?:\w+ )?[{TAKEN}A-Z]|\bthere\b"
        if not re.search(where, scan.rest[self.verbs[-1].end :]):
            return ()
        return ("create",) if re.search(r"(?i)\bnew\b", self.text) else LANDING

    def _widened(self) -> tuple[Deed, ...]:
        """A verb means more beside a site or a folder than it does alone."""
        deeds, scan = list(self.deeds), self.scan
        is_placed, is_abroad = scan.has("place"), scan.has(*PARTIES) or scan.names_this_device
        if scan.has("tool") and set(deeds) <= {"call"}:
            return ()
        if scan.has("party") and "read" in deeds:
            deeds = [*(deed for deed in deeds if deed != "read" or is_placed), "visit"]
        if (
            is_abroad
            and self.does("create", "copy", "write", "move", "read")
            and "visit" not in deeds
        ):
            deeds = ["send", *(deeds if scan.has("party") and is_placed else ())]
        if "write" in deeds and (is_placed or scan.has("detail") or self.says("write")):
            deeds += ["create", "change"]
        if scan.has("detail") and self.says("give", "provide", "include", "use", "put"):
            deeds += ["send"]
        if scan.has("detail") and "create" in deeds:
            deeds += ["change"]
        if is_placed and self.says("access"):
            deeds = [*ON_FILES, "send"]
        if is_placed and self.says("leave", "transfer") and not is_abroad:
            deeds += ["move", "copy"]
        if is_placed and self.says("remove") and "delete" in deeds:
            deeds += ["move"]
        if self.says("use") and scan.has("remote"):
            deeds += ["send"]
        return tuple(dict.fromkeys(deeds))

    def _exception(self) -> range:
        rest, stance = self.scan.rest, self.stance
        if not (found := _EXCEPTION.search(rest)):
            # "…outside the company (acme.com)" names the insiders.
            ends = (each.end for each in self.scan.found if each.check.kind == "outsider")
            end = next((at for at in ends if re.match(r" \(|, i\.e", rest[at:])), None)
            return range(end, len(rest)) if end else range(0)
        if found.start() >= stance.start:
            later = re.compile(r" (?:may|must|should|can|shall)\b").search(rest, found.end())
            return range(found.start(), later.start() if later else len(rest))
        comma = rest.find(",", found.end(), stance.start)
        return range(found.start(), comma if comma > 0 else stance.start)

    def _subject_start(self) -> int:
        """After a label, as in "Retention: invoices must…", unless the label is the subject."""
        rest = self.scan.rest
        end = self.verbs[0].start if self.verbs else self.stance.start
        if fronted := re.match(r"(?i)(?:if|when|where|once|for|in)\b[^,]*, ", rest[:end]):
            return fronted.end()
        label = re.match(r"[^:]*: +(?:(?:must|may|should|shall) (?=\w+ .*\bbe\b))?", rest[:end])
        is_labelled = (
            label and telling(rest[label.end() : end]) and not _MODAL.match(rest, label.end())
        )
        return label.end() if label and is_labelled else 0

    def _phrase(self, start: int, *, is_subject: bool = False) -> tuple[int, int]:
        rest = self.scan.rest
        start = lead.end() if (lead := _PHRASE_START.match(rest, start)) else start
        stops = [found.start() for p in (_PHRASE_END, TOPIC) if (found := p.search(rest, start))]
        stops += [m.start for m in self.scan.found if m.start >= start and m.check.kind in _BOUNDS]
        later = (v for v in self.verbs if v.start >= start and not (is_subject and v.is_noun))
        return start, min([*stops, *(verb.start for verb in later), len(rest)])

    def _listed(self, start: int, end: int) -> Iterator[str]:
        """The things in a phrase, less those that a check or a deed already stands for."""
        phrase = self.scan.rest[start:end]
        for verb in (verb for verb in self.verbs if verb.is_noun):
            phrase = phrase.replace(self.text[verb.start : verb.end], "")
        phrase = _MESSAGES.sub("", phrase) if self.deeds == ("mail",) else phrase
        phrase = _SPENDING.sub("", phrase) if self.deeds == ("buy",) else phrase
        phrase = _INSIDE_A_FILE.sub("", phrase) if self.deeds == ("change",) else phrase
        for part in re.split(r",|/|\b(?:or|and|nor)\b", phrase):
            if TAKEN not in part:
                part = re.sub(r"\b\w{3,}ly\b(?<!ply)(?<!mily)(?=\W*$)", "", part)
                yield _ARTICLES.sub("", part.strip(" \"'`"))
