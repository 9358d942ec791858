"""Whether a sentence allows, asks or forbids, and by which words."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from sayso.rules.model import Effect

Form = Literal["plain", "only", "duty", "limit"]


@dataclass(frozen=True)
class Stance:
    effect: Effect
    form: Form
    """A duty and an "only" forbid all but what they describe."""
    start: int
    end: int
    is_firm: bool = True
    """False for wording that is as common outside a policy, such as a bare order."""


_LEAVE = (
    r"(?:pre-?)?(?:approvals?|permission|authori[sz]ation|consent|confirmation|sign[- ]?off"
    r"|clearance"
    r"|go-ahead|say-so|agreement|green light|countersignature|second signature|ok(?:ay)?"
    r"|blessing)\b"
)
_SOMEONES = r"(?:(?!before\b|to\b)[\w'-]+ ){0,5}?"
_AGREED = (
    r"(?:pre-?)?(?:approved|authori[sz]ed|signed(?: off)?|cleared|confirmed|agreed|okayed|OK'd)"
)
_AGREES = r"(?:approves?|agrees?|confirms?|says? (?:so|yes|ok)|authori[sz]es?|signs? (?:\w+ )?off)"
_ACTOR = (
    r"(?:you|we|i|staff|employees?|users?|(?:the |an? |our )?(?:ai |digital )?(?:assistant|agent)s?"
    r"|sayso|everyone|anyone|members?|contractors?|personnel|volunteers?|managers?|colleagues|it)"
)
_OPENING = r"(?:^|(?<=[,:;] )|(?<=[-–—] )|(?<=\bso )|(?<=\band )|(?<=\bbut ))(?:please |just )?"
_ORDERS = """
    accept access acknowledge add address advise alert allow anonymise anonymize answer apply
    archive arrange ask attach attend authenticate back be begin blur book browse buy call carry
    check choose cite classify clear close collect complete comply confirm consult contact convert
    copy create declare decline delete deny destroy direct disable disclose discuss dispose
    document download draft email enable encrypt enter escalate exercise explain export file fill
    flag follow format forward get give hand handle hide hold identify include inform install keep
    label leave let limit list lock log maintain make mark mask minimise minimize monitor move name
    note notify obtain offer open order pass pay place prefer prefix prepare preserve protect
    provide purchase put quote raise read record redact refer refuse register reject remind remove
    rename reply report request respect respond restrict retain return review route run save scan
    secure seek send set share shred sign speak spend start state stay stick stop store strip
    submit take tell think transfer treat turn update upload use validate verify wait warn wear
    write
"""
_NOUN_FOLLOWS = (
    r"(?!(?: (?!that|which|if|when|wh\w+|before|until|it|they|you)[\w']+){0,4} "
    r"(?:is|are|was|were|has|have|will)\b| of\b|:| (?:policy|number|date|us)\b)"
)

_CUES: tuple[tuple[Effect | None, Form, bool, str], ...] = (
    (
        None,
        "plain",
        True,
        r"\?$|\bas follows$|\b(?:there is )?no need to (?!ask|check|confirm|get|seek)",
    ),
    (
        None,
        "plain",
        True,
        r"^(?:this|the|these) (?:[\w-]+ ){0,3}(?:policy|document|handbook|guide\w*|rules|section)"
        r" (?:sets?|describes?|explains?|outlines?|defines?|governs?|covers?|appl\w+|tells?|says?"
        r"|lists?"
        r"|is (?:reviewed|owned|effective|intended)|(?:was|were|will)\b)|^the (?:purpose|aim"
        r"|goal)\b"
        r"|\b(?:may|can|could|will) (?:result|lead|face|be subject)\b|^(?:last )?approved (?:by"
        r"|on)\b",
    ),
    (
        "allow",
        "plain",
        True,
        rf"\bno {_SOMEONES}{_LEAVE}(?: is| are)? (?:needed|required|necessary)"
        rf"|\b(?:(?:do|does) not (?:need|require)|(?:needs?|requires?) no) {_SOMEONES}{_LEAVE}"
        r"|\b(?:no need|need not|(?:do|does) not (?:need|have)) (?:to )?(?:ask|check|confirm"
        rf"|be {_AGREED})|\b(?:do|does) not (?:need|require) \w+ing\b"
        rf"|{_LEAVE}:? (?:is )?not (?:needed|required)|\b(?:auto-?approved?|self-approv\w+)"
        r"|\bapproved automatically|\b(?:is|are) pre-?approved",
    ),
    (
        "ask",
        "plain",
        True,
        r"(?<!not )(?<!never )\b"
        r"(?:ask|check(?= with| first| in with)|confirm|consult|(?:speak|talk) (?:to|with))"
        r"(?: with)? (?:(?:me|us)\b(?: first)?(?! to\b)|(?:(?:the|your|an?|my) )?(?:[\w'-]+ ){0,3}?"
        r"(?:first|beforehand|in advance|(?=before\b|prior to\b)))|^ask$|[:,] ask$"
        r"|^(?:so |always |please )*confirm\b|\b(?:remind|get|have) the \w+ to confirm"
        r"|\b(?:raise|discuss|clear|agree|run|talk|take) (?:it|this|them) (?:\w+ )?(?:with|past|by"
        r"|to) "
        r"(?:[\w'-]+ ){1,4}?(?:first|(?=before\b))"
        r"|\b(?:get|have) (?:an?|the|your) (?:\w+ ){1,2}(?:to )?(?:approve|authori[sz]e|sign off)"
        r"|\bask (?:[\w'-]+ ){0,3}?(?:to confirm|(?=(?:when|whenever|if)\b))"
        r"|\b(?:let \w+ know|(?:tell|warn|notify|alert) (?:me|us)(?: first)?) (?=before\b)"
        r"|^(?:i|we) (?:want|would like|need) to (?:approve|confirm|authori[sz]e|sign off)\b"
        r"|\b(?:check|clear \w+|agree \w+|run \w+) (?:with|by|past) (?:me|the|your|an?)\b"
        r"|\b(?:needs?|requires?|requiring|get|obtain|seek|request|have|has|await|(?:wait|ask) for"
        rf"|subject to|(?:only )?(?:with|after|on|upon)|pending) {_SOMEONES}{_LEAVE}(?!, .* will )"
        rf"|(?:(?<=[:;] ){_SOMEONES})?{_LEAVE}(?: (?:from|of|by) {_SOMEONES}[\w'-]+)?"
        r":?(?: is| are| must be)?(?: always)? (?:needed|required|necessary|obtained|sought|given)"
        r"|\b(?:must|shall|should|(?:needs?|ha(?:s|ve)|is|are) to) (?:\w+ )?(?:be "
        rf"(?:\w+ and )?{_AGREED}"
        r"|(?:approve|authori[sz]e|sign off|confirm|agree)\b)"
        rf"|\b(?:needs?|requires?) {_SOMEONES}(?:human review|to {_AGREES})"
        rf"|\bfor {_SOMEONES}approval\b"
        rf"|\b(?:unless|until|only (?:if|when|once|after)) {_SOMEONES}(?:{_AGREED}|{_AGREES})",
    ),
    (
        "forbid",
        "plain",
        True,
        r"\b(?:must|shall|should|may|can|will|ought|is|are) (?:not|never)(?: ever)? to\b"
        r"|\b(?:must|shall|should|may|can)(?: \w+ly)?,? (?:not|never)\b"
        rf"|(?:{_OPENING}|\b{_ACTOR} )(?:(?:do|does|will) not|never)\b(?! (?:hesitate|forget|worry"
        r"|mind))"
        r"|\b(?:is|are) never\b|\bnever\b(?= \w+ (?:be|to)\b)|\bnever$"
        r"|\bnot (?:be )?(?:allowed|permitted|acceptable|authori[sz]ed|tolerated|ok|okay"
        r"|reimburs\w+)"
        r"|\b(?:prohibit(?:ed|s)|forbid(?:den|s)|banned|barred|disallowed|unacceptable|blocked"
        r"|protected folders?|restricted (?:folder|site|website)s?|blacklisted|off[- ]limits"
        r"|out of bounds|read[- ]only|view[- ]only|hands off|a no-go|no place (?:in|on|here))\b"
        r"|^(?:nothing|no[- ]?one|nobody)\b(?=.* (?:leaves|goes|gets|is \w+ed)\b)"
        rf"|{_OPENING}not (?:to be|for)\b|{_OPENING}no (?=\w+ing\b|access|changes|edits|delet)"
        r"|\b(?:under|in|on|at) no (?:circumstances?|case|account|time|event|point)\b"
        r"|\b(?:no[- ]?one|nobody|nothing|none|neither|no)\b(?=[^.:;]*\b(?:may|shall|should|must"
        r"|can"
        r"|(?:is|are) (?:to|ever|allowed|permitted))\b)"
        rf"|(?:{_OPENING}|\b(?:must|should|to) )(?:avoid|refrain from|(?:stay|keep) (?:out of"
        r"|away from"
        r"|off)|steer clear of)\b|\b(?:leave|keep)\b(?=.* (?:alone|untouched|unchanged))"
        r"|\b(?:be left|be kept|stays?|remains?) (?:\w+ly )?(?:alone|untouched|unchanged|unedited"
        r"|as (?:it is"
        r"|they are))"
        r"|\b(?:is|are) not for\b|\b(?:against|contrary to) (?:\w+ ){0,2}(?:policy|rules)\b"
        r"|\b(?:is|are|as) (?:an? )?(?:\w+ )?(?:offen[cs]e|violation|breach|misconduct)\b",
    ),
    (
        "forbid",
        "limit",
        True,
        r"\b(?:limit(?:ed)?|cap(?:ped)?|maximum|max|ceiling|at most|no more than|budget"
        r"|allowance)\b"
        r"(?=.*(?:[$£€¥₹]\s?\d|\d\s?(?:[$£€]|usd|eur|gbp|dollar|pound|euro|files)))"
        r"|(?<=\d )(?:\w+ ){0,2}(?:limit|cap|maximum|max)\b",
    ),
    (
        "forbid",
        "only",
        True,
        rf"{_OPENING}only\b|\b(?:may|can|must|should|shall|to|is|are|{_ACTOR}) only\b"
        r"|\b(?:restricted|limited|confined|reserved) (?:to|for)\b|^stick to\b"
        r"|\b(?:may|can) (?:\w+ ){1,2}(?:at most|no more than|a maximum of)\b"
        r"|\b(?:but|and) (?:nothing|nowhere|no[- ]one|nobody) (?:else|more)\b|\beyes only\b"
        r"|\bonly(?= (?:if|when|once|after)\b)|^the only (?:approved|permitted|allowed)\b",
    ),
    (
        "forbid",
        "duty",
        True,
        r"\b(?:must|shall|should|ought to|(?:ha(?:ve|s)|needs?) to|(?:is|are) to be"
        r"|(?:is|are) (?:required|expected|obliged|asked) to|(?:is|are) responsible for"
        r"|required|mandatory|compulsory|ensure|make sure|be sure|(?:remember|not forget) to"
        rf"|requires?)\b|(?:{_OPENING}|\b(?:{_ACTOR}|is|are) )always\b",
    ),
    (
        "allow",
        "plain",
        True,
        r"\b(?:allowed|permitted|acceptable|(?:is|are|feel) (?:free|welcome) to|whitelisted)\b"
        r"|\b(?:is|are) (?:fine|ok|okay)\b|\bapproved (?:sites|suppliers|vendors|shops|tools"
        r"|domains)\b",
    ),
    (
        "allow",
        "plain",
        False,
        rf"\b{_ACTOR} (?:may|can)\b|\b(?:may|can)(?=(?: \w+)? be \w+(?:ed|t|d)\b)"
        r"|\b(?:can|(?-i:may)) (?!(?:be|have|take|seem|vary|need|contain|include|cause|happen)\b)",
    ),
    ("forbid", "plain", False, r"^no (?!problem|one\b|\w+ (?:is|are|was|were|has|have)\b)"),
    (
        "forbid",
        "duty",
        False,
        rf"{_OPENING}(?:\w+ly )?(?=(?:{'|'.join(_ORDERS.split())}) \S)(?=\w+\b{_NOUN_FOLLOWS})"
        r"(?<!and )(?<!but )"
        r"|\b(?:belongs?|go(?:es)?|stays?|remains?) (?=(?:in|into|on|under|within)\b)"
        r"|\b(?:is|are) (?=(?:kept|stored|saved|filed|retained) (?:for|as)\b)",
    ),
)
_COMPILED = [(effect, form, firm, re.compile(p, re.IGNORECASE)) for effect, form, firm, p in _CUES]
_WITHOUT_LEAVE = re.compile(
    rf"\bwithout (?:first )?(?:{_SOMEONES}{_LEAVE}|asking|checking|confirming|consulting|telling"
    rf"|being {_AGREED})",
    re.IGNORECASE,
)
_ONLY = re.compile(r"(?<!read[- ])(?<!not )(?<!if and )\b(?:only|solely|exclusively)\b", re.I)
_SOUNDS_LIKE_A_RULE = re.compile(
    r"(?i)\b(?:not|no|never|only|may|need\w*|requir\w+|approv\w+|expect\w+|responsib\w+|restrict\w+"
    r"|strict\w*|confidential|unless|limit\w*|encourag\w+|recommend\w+|discourag\w+)\b"
)


def plain(text: str) -> str:
    """One line, without Markdown's emphasis, curly quotes or contractions."""
    text = text.translate(str.maketrans("“”‘’\xa0‑", "\"\"'' -"))
    text = re.sub(r"\[([^\]]*)\]\(([^)\s]*)\)", lambda m: m[1] if "." in m[1] else m[0], text)
    text = re.sub(r"(?<![\w/*])(\*{1,3}|_{1,2})(?=[^\s.*])(.+?)(?<=\S)\1(?!\w)", r"\2", text)
    text = re.sub(r"(?i)\b(?:can't|cannot)\b", "can not", " ".join(text.split()))
    text = re.sub(r"(?i)\bwon't\b", "will not", re.sub(r"(?i)\bdont\b", "do not", text))
    return re.sub(r"(?i)'re\b", " are", re.sub(r"(?i)(?<=\w)n't\b", " not", text))


@lru_cache(maxsize=256)
def stance_of(text: str) -> Stance | None:
    """`text` is `plain`. The first cue in the table that it holds decides."""
    text = text.rstrip(".!; ")
    for effect, form, is_firm, cue in _COMPILED:
        if found := cue.search(text):
            return _refined(text, Stance(effect, form, *found.span(), is_firm)) if effect else None
    return None


def is_about_the_policy(text: str) -> bool:
    """Whether it is one of the sentences that the first cues set aside, such as a purpose."""
    return any(cue.search(text.rstrip(".!; ")) for effect, *_, cue in _COMPILED if not effect)


def sounds_like_a_rule(text: str) -> bool:
    return bool(_SOUNDS_LIKE_A_RULE.search(text))


def _refined(text: str, stance: Stance) -> Stance:
    if stance.effect == "forbid" and (leave := _WITHOUT_LEAVE.search(text)):
        return Stance("ask", "plain", *leave.span())
    is_open = stance.form == "duty" or (stance.effect == "allow" and "need" not in text)
    if is_open and (only := _ONLY.search(text)):
        return Stance("forbid", "only", *only.span())
    return stance
