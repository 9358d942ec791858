"""The kinds of fact that show in a sentence's grammar: deadlines, duties, decisions and the like.

An encoder hears what a sentence is about, and not whether it orders, reports or warns. Each
function here gives a chance. Any but a plain yes or no is left for the model to check.
"""

import re
from collections.abc import Callable
from typing import Literal

from sayso.agent.plans.sentences import Sentence
from sayso.agent.plans.values import Span

Sense = Literal["deadline", "duty", "ban", "action", "decision", "risk", "question"]

_YES, _PROBABLY, _PERHAPS, _NO = 0.95, 0.65, 0.35, 0.0
NEVER = -1.0
"""The sentence says the opposite, however near it is in meaning."""


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern})(?!\w)", re.IGNORECASE)


_UP_TO = _words(
    r"(?:by|before|until|till|no(?:t)? later than|prior to|ahead of|up to"
    r"(?: and including)?|in time for|latest(?: is| on)?)"
    r"(?: (?:the|of|on|at|close|end|business|day|noon|midnight|\d[\d:.]* ?(?:[ap]\.?m\.?)?"
    r"|[A-Z]{3}))*"
    r",? ?$"
)
_AT_THE_LATEST = re.compile(r",? (?:at the (?:very )?latest|is the (?:last|final|deadline|cut))")
_FALLING_DUE = _words(
    r"due|deadlines?|cut-? ?off|payable|(?:last|final|latest|closing|target) (?:\w+ )?"
    r"(?:da(?:y|te))"
    r"|time limit|milestone|(?:closes?|lapses?|matures?)(?: on| at)?|overdue"
)
_ENDING = _words(r"expir(?:es?|y|ation)|runs? out")
_REQUIRED = _words(
    r"shall|must|(?:is|are) (?:required|obliged|obligated|bound|expected) to|(?:is|are) to"
    r"|ha(?:s|ve) to|needs? to|(?:agrees?|undertakes?|covenants?|commits?|promises?) (?:not )?to"
    r"|(?:is|are|be|remains?) (?:\w+ly )?(?:responsible|liable) for|responsibility (?:to"
    r"|of)|falls (?:to|on)|incumbent (?:up)?on|(?:expect|require)s? \w+ to"
    r"|(?:duty|obligation) (?:to|of)|(?:is|are) (?:mandatory|compulsory|required)"
)
_OVER = _words(
    r"was|were|had|did|dated|(?:signed|executed|issued|founded|made)(?= on| as of|:| ?$)"
    r"|entered into"
    r"|since|ago|(?:last|previous(?:ly)?) (?!da(?:y|te))\w+|originally"
    r"|(?:ha(?:s|ve) been|already) \w+ed"
    # A plain past tense: "The panel met on", and not "is expected on".
    r"|^(?:(?!(?:is|are|be|will|to|has|have)\b)\S+ ){1,5}(?:\w{2,}[^e]ed|met|sent|held|took"
    r"|began|came"
    r"|went|wrote|paid|gave|spoke|saw|got|left) (?:(?!(?:is|are|be|will|to)\b)\S+ ){0,4}on(?= $)"
)
_AN_OCCASION = _words(
    r"(?:meeting|party|event|conference|ceremony|(?:open|away) day|holiday|anniversary|birthday)"
    r" (?:is|will be|on)|takes? place|be held|(?:is|are|be) closed|^date(?=:)"
)
_STARTING = _words(
    r"(?:commenc\w+|begins?|starts?|effective|takes? effect|into force|from|as of)"
    r"(?: date)?(?: is| on| from|:)? $"
)
# "Shall" also states how a text is to be read, which binds nobody to do anything.
_NO_ONES_DUTY = _words(
    r"(?:shall|will|must)(?: not)? (?:be (?:governed|construed|deemed|interpreted|read|entitled"
    r"|binding|effective|valid|void|liable|considered|treated as|taken|severed|unaffected)|mean"
    r"|have the (?:right|meaning|same)|include the|apply|prevail|survive|remain|continue|commence"
    r"|constitute|affect|limit|operate as|terminate|expire|renew|inure|take effect)|^nothing"
    r"|^(?:neither|no) [\w ]+ liable for|not (?:be )?(?:liable|responsible) for"
)
_PARTY_WILL = re.compile(
    r"(?:^|, )(?:(?:The|Each|Both) )?(?:[A-Z][\w&.'’-]* ){1,4}(?:party |parties )?will (?!be\b)"
    r"|\b(?:[Yy]ou|[Ww]e|part(?:y|ies)) will (?!be\b)"
)
_BANNED = _words(
    r"(?:shall|must|may|should|will|can) ?(?:not|never)|(?:not|never) (?:be )?(?:allowed|permitted)"
    r"|excluded|ineligible|not eligible|refrain|prohibited|forbidden|banned|agrees? not to"
    r"|^(?:no|neither) [\w ]{1,40} (?:may|shall|can)"
    r"|^do not|^don['’]t|^never|^no \w+ing"
)
_ACTION_LABEL = re.compile(
    r"^\W*(?:action(?: item| point)?s?|to-? ?do|task|next steps?|follow-? ?up|AI)\b[^:.]{0,30}[:–—]"
    r"|^\W*\[ \]|^\W*TODO\b",
    re.IGNORECASE,
)
_ACTION_HEADING = _words(r"actions?|to-? ?dos?|tasks|next steps|follow-? ?ups?")
_SOMEONE = (
    r"(?!(?:It|This|That|There|These|Those|The|An?|Thanks|Welcome|Due|According|Prior|Back|Up)\b)"
    r"@?[A-Z][\w'’.-]*(?: (?:and )?[A-Z][\w'’-]*){0,3}"
)
_TAKEN_ON = re.compile(
    rf"(?:^\W*|[,;:] |\b(?:and|that|so) )(?:{_SOMEONE}|[Tt]he (?:\w+ )?(?:team|chair"
    rf"|secretary)|we|I)"
    r"(?: (?:also|then|now|still|has|have))?"
    r"(?:['’]ll| will(?! (?:be|not|probably|likely)\b)| needs? to| (?:is|are) (?:going )?to"
    r"| (?:agreed|offered|volunteered|promised|undertook|committed) to|(?<=ha[sv]) to| must| should"
    r"| (?:is|are) (?:taking care of|handling|looking into|chasing|following up|picking up)"
    r"| (?:plans|intends|is going) to| can take| said (?:s?he|they) would| (?:takes?|took"
    r"|owns?) (?:on|over|the action))\b"
)
_NAME_TO_VERB = re.compile(rf"^\W*{_SOMEONE} to (?!(?:the|an?|our|their|this|all)\b)[a-z]")
_ASKED_TO = _words(
    r"(?:asked|tasked|assigned|instructed)(?: [\w.]+){0,3} (?:to|with)|^please (?!note|find"
    r"|see|accept)\w+"
    r"|(?:can|could|would) (?:you|someone|(?-i:[A-Z]\w+))|(?:left|up|down) to (?-i:"
    r"(?:[A-Z]\w+ )+)to|(?:remember|don['’]t forget|make sure) to|someone (?:needs|has) to"
)
_DONE = re.compile(r"^\W*\[x\]|\((?:done|completed?|closed)\)|^\W*none\W*$", re.IGNORECASE)
_DECIDED = _words(
    r"decided|resolved (?:to|that)|(?:agreed|concluded|determined) (?:that|on|upon)|approved|voted"
    r"|(?:was|were|(?:we|all|they|team|board|group|committee|members|everyone)(?: \w+ly)?) agreed"
    r"|rejected|adopted|ratified|chosen?|opted|went (?:for|with)|picked|selected"
    r"|confirmed that|settled on|signed off|turned down|ruled out"
    r"|go(?:ing)? with"
    r"|(?:motion|proposal) (?:[\w ]+ )?(?:carried|passed|failed|accepted)|go-ahead|green light"
    r"|^\W*(?:decision|resolved|agreed|resolution)(?= ?:)|decision (?:was|is) (?:to|made|taken)"
)
_UNDECIDED = _words(
    r"no (?:\w+ )?(?:decision|agreement|vote)|not (?:yet )?(?:been )?(?:decided|agreed|approved)"
    r"|(?:yet )?to be (?:decided|agreed|approved)|if approved|nothing was|minutes"
)
_RISK = _words(
    r"risk(?:s|y)?|danger\w*|threat\w*|concern(?:s|ed)?|worr\w+|warn(?:s|ed|ing)|fear\w*|hazard\w*"
    r"|jeopardi\w+|vulnerab\w+|block(?:er|ers|ed)|exposed|cautioned|flagged"
)
_MIGHT = _words(r"could|might|may|if|unless|likely to")
_HARM = _words(
    r"fail\w*|delay\w*|slip\w*|los[est]\w*|miss\w*|overr[ua]n\w*|short(?:age|fall)s?|breach\w*|wipe"
    r"|damag\w+|disrupt\w*|exceed\w*|run out|outage|late|behind|fined?|collaps\w+|harm\w*|stall\w*"
    r"|push(?:ed)? back|hold up|halt\w*|derail\w*|injur\w+"
)
_NO_RISK = _words(r"no (?:\w+ )?(?:risks?|concerns?|dangers?|blockers?|issues?)")
_UNSETTLED = _words(
    r"unclear|unknown|undecided|unresolved|open question|TB[CD]|not (?:yet )?(?:known|clear|sure)"
    r"|to be (?:confirmed|decided|determined)|(?:asked|wondered) (?:whether|if|how|why|who)"
)
_HEADINGS: dict[Sense, re.Pattern[str]] = {
    "deadline": _words(r"deadlines?|due dates?|milestones?"),
    "duty": _words(r"obligations?|duties|responsibilities|requirements|shall|must|agrees to"),
    "ban": _words(r"prohibit\w+|restrictions|not allowed|(?:shall|must|may) not"),
    "action": _ACTION_HEADING,
    "decision": _words(r"decisions?|resolutions?"),
    "risk": _words(r"risks?|concerns|blockers|issues"),
    "question": _words(r"questions"),
}


def deadline(sentence: Sentence, span: Span, since: int) -> float:
    """`since` is where the sentence's previous date ends: each is judged by its own words."""
    text, whole = sentence.text, f"{sentence.lead} {sentence.text}"
    before, value, after = text[since : span[0]], text[span[0] : span[1]], text[span[1] :]
    before = " ".join(before.split()) + " "
    is_limit = _UP_TO.search(before) or value.lower().startswith(("within", "net"))
    is_bound = _REQUIRED.search(whole) or _FALLING_DUE.search(text)
    due, bound, over = (
        max((found.end() for found in pattern.finditer(before)), default=0)
        for pattern in (_FALLING_DUE, _REQUIRED, _OVER)
    )
    is_over = over > bound or (_OVER.search(after) and before.strip() in ("", "On", "By"))
    if is_limit or _AT_THE_LATEST.match(after):
        return _PERHAPS if is_over and not (is_bound or _ASKED_TO.search(text)) else _YES
    if due > over:
        return _YES
    if is_over or _STARTING.search(before) or (_AN_OCCASION.search(text) and not is_bound):
        return _NO
    if _is_listed_under(sentence, "deadline") or _FALLING_DUE.search(after[:40]):
        return _YES
    if _REQUIRED.search(whole) and not _NO_ONES_DUTY.search(text):
        return _PROBABLY
    return _PROBABLY if _ENDING.search(before) else _PERHAPS


def _duty(sentence: Sentence) -> float:
    text = _NO_ONES_DUTY.sub(" ", sentence.text)
    if sentence.text.lower().startswith("nothing"):
        return _NO
    if _REQUIRED.search(text) or _is_listed_under(sentence, "duty"):
        return _YES
    return _PROBABLY if _PARTY_WILL.search(text) or _BANNED.search(text) else _NO


def _ban(sentence: Sentence) -> float:
    is_banned = _BANNED.search(_NO_ONES_DUTY.sub(" ", sentence.text))
    return _YES if is_banned or _is_listed_under(sentence, "ban") else _NO


def _action(sentence: Sentence) -> float:
    text = sentence.text
    if _DONE.search(text):
        return _NO
    if _ACTION_LABEL.search(text) or _is_listed_under(sentence, "action"):
        return _YES
    if _TAKEN_ON.search(text) or _NAME_TO_VERB.search(text) or _ASKED_TO.search(text):
        return _YES if not _DECIDED.search(text) else _PERHAPS
    return _PERHAPS if _ACTION_HEADING.search(sentence.heading) else _NO


def _decision(sentence: Sentence) -> float:
    if _UNDECIDED.search(sentence.text):
        return NEVER
    return _YES if _DECIDED.search(sentence.text) or _is_listed_under(sentence, "decision") else _NO


def _risk(sentence: Sentence) -> float:
    text = sentence.text
    if _NO_RISK.search(text):
        return NEVER
    if _RISK.search(text) or _is_listed_under(sentence, "risk"):
        return _YES
    return _NO if not _HARM.search(text) else _PROBABLY if _MIGHT.search(text) else _PERHAPS


def _question(sentence: Sentence) -> float:
    is_open = sentence.text.endswith("?") or _UNSETTLED.search(sentence.text)
    return _YES if is_open or _is_listed_under(sentence, "question") else _NO


def _is_listed_under(sentence: Sentence, sense: Sense) -> bool:
    """As an item under "Action items", or after "The tenant shall:"."""
    return sentence.is_item and bool(_HEADINGS[sense].search(sentence.lead or sentence.heading))


def subject(sentence: Sentence) -> str:
    """The words that say whose duty it is: those before "shall", or after "by"."""
    text = f"{sentence.lead} {sentence.text}"
    verb = _REQUIRED.search(text) or _BANNED.search(text) or re.search(r"\bwill\b", text)
    if verb is None:
        return f"{sentence.heading} {text}"
    agents = re.findall(
        r"\b(?:by|responsibility of|duty of) ((?:\S+ ?){1,3})", text[verb.start() :]
    )
    return " ".join([text[: verb.start()].rpartition(", ")[2] or text[: verb.start()], *agents])


CHANCES: dict[Sense, Callable[[Sentence], float]] = {
    "duty": _duty,
    "ban": _ban,
    "action": _action,
    "decision": _decision,
    "risk": _risk,
    "question": _question,
}
