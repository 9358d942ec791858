"""The model to be adapted. It tokenises as the engine that will serve the adapter does."""

from collections.abc import Mapping
from pathlib import Path

from sayso.errors import SaysoError
from sayso.events import Message
from sayso.learning import templates
from sayso.learning.reading import bad_rows
from sayso.learning.rows import Example
from sayso.learning.tuning.objectives import Lesson
from sayso.learning.tuning.packing import Turn
from sayso.models.backends import MAX_CONTEXT
from sayso.models.backends.layout import Layout
from sayso.models.chat import Chat
from sayso.models.downloads import require_folder, unusable
from sayso.models.engine import Prompt
from sayso.models.files import Checkpoint

_USUAL_CONTEXT = 2048


class Base:
    def __init__(self, name: str) -> None:
        self.name = name
        folder = require_folder(name)
        try:
            self._chat = Chat(folder)
            self.checkpoint = Checkpoint.read(folder)
            self.layout = Layout.of(self.checkpoint.config)
        except SaysoError as cause:
            raise unusable(name, cause) from cause
        config = self.checkpoint.config.get("text_config") or self.checkpoint.config
        self.context: int = min(config.get("max_position_embeddings", _USUAL_CONTEXT), MAX_CONTEXT)

    def lesson(self, example: Example) -> Lesson:
        """A reason that would not fit is left out, since the rest can be learnt without it."""
        good, bad = (self._turn(example.prompt, text) for text in (example.good, example.bad))
        why = self._turn(templates.reason_prompt(example), example.reason or None)
        fitting = why if why and len(why) <= self.context else None
        return Lesson(good, bad, fitting, accepted=example.accepted)

    def lessons(self, examples: Mapping[str, Example], file: Path) -> list[Lesson]:
        """All of a file's examples, which come under their places in it."""
        lessons = {place: self.lesson(example) for place, example in examples.items()}
        if too_long := {
            place: f"it has {len(each):,} tokens, and the model reads {self.context:,} at most"
            for place, each in lessons.items()
            if len(each) > self.context
        }:
            raise bad_rows(file, too_long, "Shorten or remove what is named.")
        return list(lessons.values())

    def _turn(self, messages: tuple[Message, ...], text: str | None) -> Turn | None:
        if text is None:
            return None
        rendered = self._chat.render(Prompt(messages))
        prompt, whole = (self._chat.continued(rendered, each) for each in ("", text))
        # Where a token spans the join, the model could not have written it: it had the prompt.
        joined = whole[: len(prompt)] == prompt
        own = whole[len(prompt) :] if joined else self._chat.continued("", text)
        return Turn(prompt, [*own, self._chat.ends[0]])
