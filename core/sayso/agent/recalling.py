"""Brings memories into a step. Each use is logged, so that forgetting can erase it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from sayso.agent.work import Work
from sayso.events import MEMORY_HEADING, Message, Recalled
from sayso.memory import statements, styles
from sayso.memory.recall import nearest
from sayso.privacy.preferences import Preferences
from sayso.store.memories import Item

_RELATED, _MOST = 0.25, 4
_BLANK_NAME = re.compile(r"\[(?:your|my) (?:full )?name\]", re.IGNORECASE)


@dataclass(frozen=True)
class Guidance:
    """What memory has to say about a text that is to be written."""

    facts: Sequence[str]
    style: styles.Style
    name: str = ""
    signature: str = ""
    """What ends this text, in place of the model's own sign-off."""

    @property
    def notes(self) -> list[str]:
        orders = (styles.side_of(name, value).instruction for name, value in self.style.items())
        return [*self.facts, *orders]

    def spoken(self, messages: Sequence[Message]) -> tuple[Message, ...]:
        """Like `given`, for a small model, which takes an "I" in the system's turn for itself."""
        *earlier, request = replace(self, facts=()).given(messages)
        lines = "".join(f"\n- {fact}" for fact in self.facts)
        content = f"About me:{lines}\n\n{request.content}" if lines else request.content
        return (*earlier, Message(role="user", content=content))

    def given(self, messages: Sequence[Message]) -> tuple[Message, ...]:
        """The messages, with the notes in the first, which is the system's."""
        system, *rest = messages
        lines = "".join(f"\n- {' '.join(note.split())}" for note in self.notes)
        content = f"{system.content}\n\n{MEMORY_HEADING}{lines}" if lines else system.content
        return (Message(role="system", content=content), *rest)

    def applied(self, text: str) -> str:
        signed = _BLANK_NAME.sub(lambda _: self.name, text) if self.name else text
        if self.signature:
            signed = f"{styles.enforced(signed, {'sign-off': False})}\n\n{self.signature}"
        return styles.enforced(signed, self.style)


def guidance(work: Work, job: str) -> Guidance:
    traits = styles.wanted(work.notebook, job, work.words)
    facts = stated(work, work.words)
    own = (work.notebook.item("preference", topic) for topic in ("signature", "name"))
    signing = [item for item in own if item and job == "write"][:1]
    note_use(work, [*facts, *signing, *(item for _, item in traits.values())])
    style = {name: value for name, (value, _) in traits.items()}
    name = statements.name_in(signing[0].text) if signing else ""
    is_signed = signing and signing[0].topic == "signature" and styles.is_a_message(work.words)
    signature = name.replace(", ", ",\n", 1) if is_signed else ""
    told = [item.text for item in facts if item.text not in work.words and item not in signing]
    return Guidance(told, style, name.rpartition(", ")[2], signature)


def stated(work: Work, about: str, floor: float = _RELATED, most: int = _MOST) -> list[Item]:
    """The user's stated preferences that bear on something, apart from those on style."""
    embedder = work.resources.embedder
    found = nearest(work.notebook, embedder, "preference", about, floor=floor, most=most)
    return [item for item in found if "style" not in item.data]


def note_use(work: Work, items: Iterable[Item]) -> None:
    if used := {item.id: item for item in items}:
        noted = {event.memory for event in work.step.events() if isinstance(event, Recalled)}
        for item in (used[number] for number in used.keys() - noted):
            work.step.record(Recalled(memory=item.id, source=item.task, text=item.text))


def check_memorable(work: Work, words: str) -> None:
    """Raises `InputError` for words that hold a secret, or someone else's details."""
    found, _ = work.resources.delegate.shield.passage(words, None, Preferences())
    statements.check(words, found)
