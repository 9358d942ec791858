"""Tells a rule that the user types in a conversation from a request, a preference or a question."""

import re

_POLITE = r"(?:(?:please|also|and|ok(?:ay)?|can you|could you)\W+)*"
_DECLARED = re.compile(
    rf"(?is){_POLITE}(?:(?:add|set|make|create|here(?:['’]s| is)) )?(?:(?:it|this) )?(?:an? |my "
    r"|the )?"
    r"(?:new |house |standing )?(?:rule|policy)(?:\s*[:,-]| (?:that|to|saying)\b)\s*(?P<rule>.{5,})"
)
_LASTING = re.compile(
    rf"(?i)^{_POLITE}(?:(?:from now on|in (?:the )?future|going forward|as a rule|remember(?: that"
    r"| to)?)\W+)"
    r"|,? (?:from now on|going forward|in future)(?=\W*$)"
)
_STANDING = re.compile(
    r"(?i)\b(?:never|ever|always|must|(?:may|shall|should) ?(?:not|n['’]t|only)|allowed|forbidden"
    r"|prohibited|off[- ]limits|read[- ]only|needs? (?:my )?approval|any(?:thing)?)\b"
    r"|^(?:ask|check with) (?:me )?(?:first )?before"
)
_FOR_EVER = re.compile(r"(?i)\b(?:never|always)\b")
_NO_ORDER = re.compile(r":\s|\n|\?|^(?:I|[Ww]e)\b")
_GAP = re.compile(r"(?<=[.!])\s+(?=[A-Z])")
_LONGEST = 400
_HANDING_IN = re.compile(
    rf"(?i){_POLITE}(?:(?:follow|obey|adopt|apply|enforce|import|load|add|keep to|stick to|use"
    r"|learn)"
    r" (?:the |all the |our |my )?(?:this|these|attached|rules|polic\w+)\b|here (?:is"
    r"|are) (?:our|my|the) )"
)
_AS_RULES = re.compile(
    r"(?i)\b(?:rules|policy|policies|guidelines)\b(?: (?:in|from|document|file)\b.*"
    r"| from now on)?\W*$"
)
_ASKING_FOR_WORK = re.compile(
    r"(?i)(?:,|\b(?:but|and|so|that)) $|\b(?:saying|says|how|why|what|where|when|whether)\b"
    r"|^(?:tidy|sort|find|show|summari[sz]e|translate|rewrite|edit|change|replace|is|are|do)\b"
)
_THEN_AN_ORDER = re.compile(
    r"(?i)(?:[,;]| [-–—]) (?:(?:so|and|please|can you|could you) )*(?:sort|fix|see to|take care"
    r"|deal with|take \w+ off"
    r"|(?:remove|revoke|change|update|cancel) (?:it|that|this|h\w+|the\w*))\b"
)
_LISTING = re.compile(
    rf"(?i){_POLITE}(?:(?:what|which) (?:are (?:my|your) rules|rules (?:do (?:I|you) (?:have"
    r"|follow)|are (?:on|set|active)))"
    r"|(?:show|list)(?: me)? (?:all )?(?:my|your) rules)\W*"
)


def order_in(message: str, *, has_attachment: bool, is_steering: bool) -> tuple[str, str] | None:
    """The tool and its words, for a message that sets rules or asks for them."""
    message = message.strip()
    if _LISTING.fullmatch(message):
        return "list_rules", message
    if has_attachment and _HANDING_IN.match(message) and _AS_RULES.search(message):
        return "add_policy", message
    return ("add_rule", message) if split(message, is_steering=is_steering)[0] else None


def split(message: str, *, is_steering: bool = False) -> tuple[str, str]:
    """The rules with which a message begins, and the rest of it."""
    if declared := _DECLARED.fullmatch(message):
        return declared["rule"], ""
    gaps = [gap.start() for gap in _GAP.finditer(message, 0, _LONGEST)]
    for end in (len(message), *reversed(gaps)):
        head, rest = message[:end], message[end:].strip()
        words = _LASTING.sub("", head)
        # Beside some work, "don't delete anything" is about that work.
        cue = _FOR_EVER if is_steering or rest else _STANDING
        is_own = len(words) < _LONGEST and not _NO_ORDER.search(words)
        if (words != head or cue.search(words)) and is_own and _is_all_rules(words):
            return words, rest
    return "", message


def _is_all_rules(words: str) -> bool:
    """ "Never use bullets" and "never buy IPS monitors" are tastes, and belong to memory."""
    from sayso.rules.reading import read_words
    from sayso.rules.stance import plain, stance_of

    if _THEN_AN_ORDER.search(words):  # "Jo shouldn't have access, so remove her" gives a reason.
        return False
    reading, stance = read_words(words), stance_of(plain(words))
    rules = [rule for rule in reading.rules if not rule.is_partial]
    is_all_read = {rule.text for rule in rules} == {rule.text for rule in reading.rules}
    if reading.leftovers or not (rules and is_all_read and stance and stance.is_firm):
        return False
    if stance.form == "duty" and not re.search(r"(?i)\b(?:must|shall)\b", words):
        return False  # "Always sign off with Cheers" is a habit.
    # "Tidy up, but never delete…" and "Write that staff must…" ask for work.
    lead = re.sub(r"(?i)^(?:please|always|never|do not)\b.*", "", plain(words)[: stance.start])
    is_an_order = lead.strip() and (
        _ASKING_FOR_WORK.search(lead) or stance_of(f"{lead.split()[0]} it")
    )
    return not is_an_order and all(
        rule.effect != "allow"
        and rule.proviso != rule.text.strip(" .")
        and (
            set(rule.deeds) - {"write", "buy"}
            or any(check.kind != "about" for check in (*rule.when, *rule.unless))
            or rule.effect == "ask"
        )
        for rule in rules
    )
