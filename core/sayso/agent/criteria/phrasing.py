"""Before criteria are read, a request is put plainly. Afterwards, what is left over is judged."""

import re
from collections.abc import Collection, Sequence
from difflib import get_close_matches

from sayso.agent.criteria.cells import WORD
from sayso.agent.numbers import with_digits
from sayso.agent.wording import singular

# Words of asking, which describe no row.
ASKING = frozenset(
    """add altogether also any anything available average avg recorded logged but buy catalog
    catalogue choose choice come column combined compute calculate cost costing count csv
    currently decent decide display dollar each entry exactly file filter find get give go
    good got has just least less like list listed look looking make many mean median money
    more most much must need nice no non not now number only option out overall own paid pay
    per pick prefer purchase put rather recommend row select sheet show some something spend
    spending spent spreadsheet still suggest sum table tally tell than thank thing total up
    using value want whichever whose without work worth item product instead actually m d ll
    ve t re isn go going ok yes them they top best after help reach support offer run running
    rated made built feature featuring fit sold pl plz take takes included include allow
    allowed possible whatever way s that what""".split()  # noqa: SIM905
)
_PRAISE = frozenset(
    """new great fine quality solid reliable suitable proper basic simple single very really
    absolute absolutely second spare replacement computer pc desktop office home
    """.split()  # noqa: SIM905
)
_PLAINLY = {
    r"’": "'",
    r"\bw/o\b": "without",
    r"\bw/ ?": "with ",
    r"\bones?\b(?![ -]\w*(?:ms|inch|hour|star|bed|stop|day|week|year))": " ",
    r"(?<![\d,])(\d{1,4}),(\d\d?)\b(?!,\d)": r"\1.\2",
    r"\b(?:spend|pay|cost|costing) as little\b(?: as (?:\w+ )?(?:can|possible))?": "cheapest",
    r"\b(?:tops out|is capped|maxes out) at\b": "at most",
    r"\bhalf an hour(?:'s)?": "30 minutes",
    r"\b(under|within|than|most|of|over|least) an? (hour|day|week|month|year)\b": r"\1 1 \2",
    r"(?<=\d) ?(?:an?|per|each|/) ?(?:month|week|year|night|day|unit)\b": " ",
    r"\b(?:non-?stop|direct)\b(?! (?:debit|drive))": "no stops",
}
_WORTH_MENDING = "cheapest expensive biggest largest smallest fastest highest lowest".split()  # noqa: SIM905
_LEADING_IN = frozenset(
    "with has have having without to in from at near within before after by on is no".split()  # noqa: SIM905
)
_ARTICLES = ("a", "an", "the")
_EXPLAINED = "EXPLAINED"


def plainly(line: str, known: Collection[str]) -> str:
    """`known` are the table's own words, towards which a slip of the finger is mended."""
    text = line.lower()
    for pattern, plain in _PLAINLY.items():
        if plain != "no stops" or "stop" in known:
            text = re.sub(pattern, plain, text)

    def mended(word: re.Match[str]) -> str:
        close = get_close_matches(word[0], [*known, *_WORTH_MENDING], 1, 0.82)
        is_slip = close and set(word[0]) <= set(close[0]) and word[0][0] == close[0][0]
        return close[0] if is_slip and singular(word[0]) not in (*known, *ASKING) else word[0]

    return with_digits(re.sub(r"\b[a-z]{6,}\b", mended, text))


def is_a_wish(word: str, text: str, unused: Sequence[str], things: Collection[str]) -> bool:
    """Whether a word that nothing explained stands where a constraint would.

    That is before the name of what is wanted, or after "with", "to", "in" and the like, in a clause
    that is about that thing. In `text`, blanks stand for the words that were explained.
    """
    clause = next(c for c in re.split(r"[,;?!]|\.\s|\bso\b", text) if word in WORD.findall(c))
    words = WORD.findall(re.sub(r"\s{3,}", f" {_EXPLAINED} ", clause))
    place = words.index(word)
    ahead = next((singular(w) for w in words[place:] if w not in (*unused, _EXPLAINED)), None)
    before = [each for each in words[:place] if each not in (*unused, *_ARTICLES)]
    behind = before[-1] if before else None
    is_about_it = _EXPLAINED in words or any(singular(each) in things for each in words)
    is_placed = ahead in things or behind in _LEADING_IN or word.endswith("est") or word.isdecimal()
    is_verb = behind == "to" and before[-2:-1] in (["want"], ["like"], ["need"], ["has"], ["have"])
    return is_about_it and is_placed and not (is_verb or word in _PRAISE)
