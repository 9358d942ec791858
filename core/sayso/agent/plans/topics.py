"""What a user wants gathered, read from words such as "late fees over £50"."""

import re
from dataclasses import dataclass

from sayso.agent.plans.bounds import Bounds, bounds_in
from sayso.agent.plans.cues import Sense
from sayso.agent.plans.values import Form
from sayso.agent.wording import singular, terms

# Each pattern's own words are used up by it. Those inside a group are kept, to narrow the search.
_KINDS: tuple[tuple[str, Form | None, Sense | None], ...] = (
    (r"(?:dead ?line|due date|time limit|cut-? ?off(?: date)?|closing date)s?", "time", "deadline"),
    (
        r"(?:when|what|dates?|things?|anything|everything)\b(.*)\bdue|due(?: when)?",
        "time",
        "deadline",
    ),
    (r"dates? by (?:which|when) .+|by when", "time", "deadline"),
    (r"e-?mail address(?:es)?|e-?mails?", "email", None),
    (r"(?:tele|cell ?)?phones?(?: numbers?)?|(?:mobile|contact) numbers?", "phone", None),
    (r"(?:urls?|(?:web ?)?links?|web ?sites?|web address(?:es)?)", "link", None),
    (r"(?:postal |street |mailing )?address(?:es)?", "address", None),
    (
        r"(?:action(?: item| point)?|(?<!have )(?<!has )(?<!need )(?<!ed )to-? ?do"
        r"(?: item)?|task|next step|follow-? ?up)s?",
        None,
        "action",
    ),
    (
        r"(?:prohibition|restriction|ban)s?|not (?:allowed|permitted)(?: to do)?|forbidden",
        None,
        "ban",
    ),
    (
        r"(?:obligation|requirement|commitment|undertaking)s?|dut(?:y|ies)|responsibilit(?:y|ies)"
        r"|(?:must|ha(?:s|ve) to|(?:required|obliged|needs?) to)(?: do)?|responsible for",
        None,
        "duty",
    ),
    (r"decisions?|resolutions?|decided|agreed", None, "decision"),
    (r"risks?|concerns?|blockers?", None, "risk"),
    (r"(?:open |unanswered |outstanding )?questions?", None, "question"),
    (r"dates?|when", "date", None),
    (r"percentages?|percents?|((?:interest|tax|vat|growth) )rates?", "percent", None),
    (r"periods?|durations?|how long|lengths?", "period", None),
    (r"(?:id )?(?:number|code|id|identifier)s?|(reference(?: number)?s?)", "code", None),
    (
        r"(?:(?:dollar|money|monetary|cash|euro|pound) )?(?:amount|sum)s?(?: of money)?|money"
        r"|(?:dollar|money|monetary|financial) (?:figure|value)s?|how much|prices?|costs?",
        "money",
        None,
    ),
    (
        r"(total|fee|charge|payment|rent|deposit|salar(?:y|ie)|budget|premium|fine|balance"
        r"|expense|refund|wage)s?(?: figures?| amounts?)?$",
        "money",
        None,
    ),
    (
        r"(?:names? of (?:all )?(?:the )?)?(?:compan(?:y|ies)|organi[sz]ations?|firms?"
        r"|business(?:es)?|(?:counter)?part(?:y|ies)|(vendor|supplier|contractor"
        r"|provider)s?)(?: names?)?$",
        "organisation",
        None,
    ),
    (
        r"(?:names? of (?:all )?(?:the )?)?(?:people|persons?|individuals?)(?:['’]s names?)?"
        r"|(?:full )?names?|who|every(?:one|body)|(contact|attendee|signator(?:y|ie)|author)s?$",
        "person",
        None,
    ),
    (r"cit(?:y|ies)|towns?|countr(?:y|ies)|places?|locations?", "place", None),
)
_IDLE = frozenset(
    terms(
        """everyone everybody anywhere here remember much many something aware keep mind
        each everything anything thing key important main different single specific relevant
        mention mentioned named listed stated given found raised reported recorded noted made set
        out appear appears contain contained say says said see know need want
        passage sentence information info regarding concerning related
        relating involved quoted specified appearing upcoming there come comes
        up full complete entire exact taken discussed referred
        us they them he she his her not with assigned"""
    )
)
_OF_NO_TOPIC = frozenset(terms("item clause section detail term provision"))
_THE_FILE_ITSELF = re.compile(
    r"(?i)(?:the |its )?(?:(?:file|document|contract) ?name|file|source)s?"
)
_CATEGORIES: dict[Sense, str] = {
    "deadline": "deadlines",
    "duty": "obligations",
    "ban": "restrictions",
    "action": "action items",
    "decision": "decisions",
    "risk": "risks",
    "question": "questions",
}
_AS_SAID = re.compile(
    r"(?i)(?: (?:are|is|were|was|get|gets|there|anywhere|mentioned|named|listed|stated|given|found"
    r"|involved|quoted|specified|referred to|appear(?:s|ing)?|comes? up|set out))+$"
)
_AND = re.compile(r"\s*,\s*(?:and\s+|or\s+)?|\s+(?:and|or|as well as|plus)\s+|\s*[/&]\s*(?=[a-z])")


@dataclass(frozen=True)
class Topic:
    label: str
    """The user's words for it."""
    form: Form | None = None
    sense: Sense | None = None
    about: tuple[str, ...] = ()
    """The words that narrow it, as "late" and "fee" do an amount."""
    bounds: Bounds | None = None

    @property
    def name(self) -> str:
        """The label less idle words at either end: "hiring" for "everything about hiring"."""
        words = self.label.split()
        telling = [at for at, word in enumerate(words) if set(terms(word)) - _IDLE] or [
            0,
            len(words),
        ]
        return " ".join(words[telling[0] : telling[-1] + 1])

    @property
    def category(self) -> str:
        """What the model is to call it. Thresholds on a sense were set with these words."""
        if self.sense and not self.about:
            return _CATEGORIES[self.sense]
        # Every sentence of a contract is a clause, so that word would make them all fit.
        return re.sub(r"(?i) (?:clause|section|provision|detail)s?$", "", self.name)

    @property
    def question(self) -> str:
        if re.match(r"(?i)who|when|how |wh(?:at|ich) \w+ \w+s$", self.label):
            return f"{self.label[0].upper()}{self.label[1:]}?"
        return f"What is the {' '.join(map(singular, self.name.split()))}?"

    @property
    def names(self) -> tuple[str, ...]:
        """Those of its words that the user wrote as names."""
        is_shouted = self.label.isupper() or (self.label.istitle() and " " in self.label)
        return tuple(word for word in self.about if word.istitle() and not is_shouted)

    @property
    def names_a_party(self) -> bool:
        """As "the tenant's duties" does, and "safety duties" does not."""
        owner = re.search(r"['’]s? |\b(?:of|to|on) (?:the )?\w|\b(?:must|has|have) ", self.label)
        return bool(self.names or owner)

    @property
    def is_by_meaning(self) -> bool:
        """Whether it takes the model to tell which sentences are wanted."""
        is_narrowed = bool(set(self.about) - set(self.names))
        return is_narrowed or not self.is_known or self.sense in ("decision", "risk")

    @property
    def is_known(self) -> bool:
        return bool(self.form or self.sense)


def topics_in(words: str) -> list[Topic]:
    words, bounds = bounds_in(words)
    pieces = [
        re.sub(r"(?i)^(?:all )?(?:the|every) ", "", each.strip()) for each in _AND.split(words)
    ]
    found = [_topic(each, bounds) for each in pieces if not _THE_FILE_ITSELF.fullmatch(each)]
    return [each for each in dict.fromkeys(found) if each.is_known or each.about]


def _topic(label: str, bounds: Bounds | None) -> Topic:
    """The kind is that of the head noun, which stands last before any "for" or "about"."""
    head, *rest = re.split(
        r"(?i)(?<! by)\s+(?=(?:for|about|on|regarding|under|that|which|do|I|we) )",
        label,
        maxsplit=1,
    )
    if (
        re.match(r"(?i)(?:every|any)thing\b", label)
        and rest
        and rest[0].startswith(("about", "on"))
    ):
        head, rest = "", [label]
    for words, later in ((head, rest), (label, [])) if head else ():
        words = _AS_SAID.sub("", words)
        matches = [
            (found, form, sense)
            for pattern, form, sense in _KINDS
            if (found := re.search(rf"(?<![\w-])(?:{pattern})(?![\w'’-])", words, re.IGNORECASE))
        ]
        if matches:
            found, form, sense = max(matches, key=lambda e: (e[2] == "deadline", e[0].end()))
            kept = [words[: found.start()], *filter(None, found.groups()), words[found.end() :]]
            about = _telling(" ".join([*kept, *later]))
            is_either = found[0].lower() == "who" and about  # "Who is the landlord?"
            return Topic(label, "party" if is_either else form, sense, about, bounds)
    form = bounds.form if bounds else None
    return Topic(label, form, None, _telling(label), bounds)


def _telling(words: str) -> tuple[str, ...]:
    spelled = re.findall(r"[^\W_]+", words)
    return tuple(word for word in spelled if set(terms(word)) - _IDLE - _OF_NO_TOPIC)
