"""Lets a language model say which details an answer needs, where there are no labels."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from sayso.errors import InputError
from sayso.events import Message
from sayso.models.engine import Engine, Prompt
from sayso.privacy.detector import Detector
from sayso.privacy.kinds import ROUTED
from sayso.privacy.training.examples import Example, rows

_QUESTION = (
    "Someone wrote:\n{text}\n\nThey ask: {question}\n\n"
    "Would an adviser who was not told “{detail}” give a worse answer? Say Yes or No."
)


def judged(judge: Engine, detector: Detector, file: Path) -> Iterator[Example]:
    """The rows of `file`, each with `text` and `question`, labelled on this device."""
    for number, row in enumerate(rows(file), 1):
        match row:
            case {"text": str(text), "question": str(question)}:
                example = Example("judged", text, tuple(detector.find(text).spans), question)
            case _:
                raise InputError(f"Line {number} of {file} needs “text” and “question”.")
        routed = [span for span in example.spans if span.kind in ROUTED]
        needed = [span for span in routed if _is_needed(judge, text, question, span.of(text))]
        yield replace(example, needed=frozenset(needed))


def _is_needed(judge: Engine, text: str, question: str, detail: str) -> bool:
    asked = _QUESTION.format(text=text, question=question, detail=detail)
    yes, no = judge.score(Prompt((Message(role="user", content=asked),)), ["Yes", "No"])
    return yes > no
