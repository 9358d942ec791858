"""Writes a task's events as the agent and the user would."""

from sayso.events import (
    APPROVE,
    DENY,
    Answer,
    Decision,
    Feedback,
    Intent,
    Message,
    ModelCall,
    Option,
    Outcome,
    Paused,
    Reply,
    Request,
    UndoRequest,
)

MONITORS = (
    Option(id="1", label="Acme 27", attributes={"price": "199"}),
    Option(id="2", label="Borel 27", detail="in stock"),
    Option(id="3", label="Corvo 27"),
)


class Story:
    def __init__(self, store, request="Write a greeting", private=False):
        self.task = store.log.create(request, private=private)
        self._log = store.log
        self.say(request)

    def add(self, event):
        return self._log.append(self.task, event)

    def say(self, request):
        self.request = request
        self.add(Request(text=request))

    def call(self, output, prefill="", system="Be brief.", **fields):
        prompt = [
            Message(role="system", content=system),
            Message(role="user", content=self.request),
        ]
        prompt += [Message(role="assistant", content=prefill)] if prefill else []
        fields = {"job": "talk", "prompt": prompt, "output": output, "model": "tiny"} | fields
        return self.add(ModelCall(**fields)).id

    def reply(self, text, instead_of=None, **fields):
        call = self.call(text, **fields)
        return self.add(Reply(text=text, call=call, alternative_to=instead_of)).id

    def feedback(self, reply, kind, text="", **fields):
        self.add(Feedback(reply=reply, kind=kind, text=text, **fields))

    def decide(self, decision, call=None, **answer):
        self.add(Paused(decision=decision, call=call))
        self.add(Answer(decision=decision.id, **answer))
        return decision.id

    def choose(self, option, recommended="1", **answer):
        decision = Decision(
            kind="choice", prompt="Which?", options=MONITORS, recommended=recommended
        )
        return self.decide(decision, option=option, **answer)

    def review(self, option, draft="Dear all", **answer):
        decision = approval(draft=draft, preview=f"+{draft}")
        return self.decide(decision, self.call(draft), option=option, **answer)

    def change(self, decision=None, undoes=None):
        intent = self.add(Intent(summary="Save", operations=(), decision=decision, undoes=undoes))
        self.add(Outcome(intent=intent.id, completed=0))
        return intent.id

    def undo(self, intent):
        self.add(UndoRequest())
        return self.change(undoes=intent)


def approval(kind="approval", **fields):
    return Decision(kind=kind, prompt="Go ahead?", options=(APPROVE, DENY), **fields)


def teach(store, tasks, *wanted, kind="edit"):
    """Some tasks, in each of which a reply is corrected to each of `wanted`, or given a thumb."""
    stories = [Story(store, f"Greet guest {number}") for number in range(tasks)]
    for story in stories:
        for text in wanted:
            story.feedback(story.reply("Hello there" if kind == "edit" else text), kind, text)
    return stories
