"""Replies that code writes: what Sayso can and cannot do, and what it has done."""

import re

from sayso.agent.pauses import ask
from sayso.agent.wording import bullets, escaped
from sayso.agent.work import Result, Work, beyond_me
from sayso.events import Intent, Outcome, Paused, Proposal, Sent
from sayso.events.views import latest_turn
from sayso.models import catalogue
from sayso.tools.wording import counted

_ABILITIES = """\
I'm Sayso, an assistant that runs on your own computer. I can:

- **Write and talk**: answer, draft, rewrite and sum up, and work out sums and dates exactly.
- **Look things up** in your PDF, Word, email, text and spreadsheet files, and quote the passage.
- **Choose and count** from a table, and stop for you when there is a tie.
- **Edit and tidy** files. You see each change first, and can undo it.
- **Browse**: read a page, fill in a form or order from a shop, stopping before any submit.
- **Ask a remote model** if you want one, with personal details hidden and after your review.

I can't send messages or control other programs, unless you add a tool server that does."""
_SHIELD = (
    "If you do, personal details are replaced first and you see the exact text before it goes, "
    "because detection can miss. What I store is not encrypted, so keep your disk's encryption on."
)
_PRIVACY = re.compile(
    r"(?i)\b(?:priva|confiden|secure|safe|leav|cloud|upload|shar|stor|data|offline)"
)


def about(work: Work) -> Result:
    model = catalogue.chosen_model(work.step.store.settings.get()) or "a model"
    privacy = (
        f"I'm using {catalogue.label(model)}. Your messages and files stay on this computer "
        "unless you choose to send something to a remote model."
    )
    if _PRIVACY.search(work.words):
        return Result("Described Sayso", f"{escaped(privacy)} {_SHIELD}")
    return Result("Described Sayso", f"{_ABILITIES}\n\n{escaped(privacy)}")


def history(work: Work) -> Result:
    completed = {e.intent: e.completed for e in work.history if isinstance(e, Outcome)}
    changes = [
        escaped(event.summary + ("" if done == len(event.operations) else " (only in part)"))
        for event in work.history
        if isinstance(event, Intent) and (done := completed.get(event.id))
    ]
    sends = [event for event in work.history if isinstance(event, Sent) and not event.on_device]
    files = (
        f"These changes were made in this task:\n\n{bullets(changes)}"
        if changes
        else "No file has been changed in this task."
    )
    places = " and ".join(dict.fromkeys(event.destination for event in sends))
    left = (
        f"{counted(len(sends), 'request')} went to {escaped(places)}."
        if sends
        else "Nothing from it has left this computer."
    )
    return Result("Read the task's log", f"{files}\n\n{left}")


def drop(work: Work) -> Result:
    pauses = [event.decision for event in latest_turn(work.history) if isinstance(event, Paused)]
    if pauses and pauses[-1].kind == "disclosure":
        return Result(
            "Left it", "Understood. That was not sent. I can write it on this device instead."
        )
    return Result("Left it", "Understood. I've left that as it is.")


def send(work: Work) -> Result:
    return beyond_me(
        work,
        "I can't send, post or read messages, or make calls. I can write the text for you, "
        "and save it as an unsent email that your mail program opens.",
    )


def operate(work: Work) -> Result:
    return beyond_me(
        work,
        "That is beyond me: I work only with text and with the files in the folders that you give "
        "me. I can't set reminders, make pictures, or run other programs or devices.",
    )


def vague(work: Work) -> Result:
    words = ask(work, "What would you like me to do?", "I could not tell from your message.")
    reading = work.resources.reader.read(words)
    tool = "talk" if reading.tool in ("vague", "retry", "correct") else reading.tool
    return Result(
        "Asked what you meant", then=(Proposal(tool=tool, request=words, arguments=reading.slots),)
    )
