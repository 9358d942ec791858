"""The second check of a step: does it still serve the user's request?"""

import re
from dataclasses import replace

from sayso.rules.actions import Action, Deed
from sayso.rules.calls import spelt_out
from sayso.rules.cases import cases_of
from sayso.rules.words import words

_ALTERING = (
    r"add|append|put|writ|sav|creat|mak|edit|chang|updat|replac|fix|correct|set\b|mov|renam|cop[yi]"
    r"|sort|tid[yi]|organi|clean|clear|fil(?:e[d ]|ing)|archiv|conver|turn|remov|delet|tak|cross"
    r"|note"
    r"|record|log\b|stor|export|draft|mark|commit|cancel|do\b.*\bsays?|handle|deal|prepar|back"
)
_DELETING = (
    r"delet|remov|eras|trash|bin\b|rid\b|clear|clean|purg|wip|discard|throw|empt|drop|free up|dedup"
    r"|toss|chuck|scrap|junk|ditch|destroy|shred|lose|don.t (?:need|want)|no longer"
)
_BUYING = (
    r"buy|order|purchas|pay|book|reserv|check ?out|subscri|get\b|need|want|renew|donat|send"
    r"|transfer"
    r"|refund|shop|restock|grab|like"
)
_MAILING = (
    r"send|e-?mail|mail|messag|writ|repl|forward|tell|invit|notif|contact|shar|ask|let\b|resp"
)
_ASKED_FOR: dict[Deed, tuple[str, str]] = {
    "delete": ("delete anything", _DELETING),
    "buy": ("buy anything", _BUYING),
    "mail": ("write to anyone", _MAILING),
    "create": ("change any file", _ALTERING),
    "change": ("change any file", _ALTERING),
    "move": ("change any file", _ALTERING),
    "rename": ("change any file", _ALTERING),
}


def drift(asked: str, action: Action) -> str | None:
    """How the action strays from all that the user has said in this task, if it does."""
    for whole in spelt_out(action):
        for case in cases_of(replace(whole, paths=(), into=())):
            for deed, (doing, pattern) in _ASKED_FOR.items():
                is_done = deed in case.deeds and (whole.paths or pattern != _ALTERING)
                if is_done and not re.search(rf"(?i)\b(?:{pattern})", asked):
                    return f"You did not ask to {doing}, so this may not serve your request."
            if case.recipient and not _is_named(case.recipient, asked):
                return f"You did not name {case.recipient}, so this may not serve your request."
    return None


def _is_named(recipient: str, asked: str) -> bool:
    if "@" in asked:
        return recipient.casefold() in asked.casefold()
    names = {word for word in words(recipient.partition("@")[0]) if len(word) > 2}
    return bool(names & set(words(asked)))
