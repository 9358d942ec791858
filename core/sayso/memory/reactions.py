"""What the user's feedback on a reply teaches. It needs no model, so front ends run it."""

from collections.abc import Sequence

from sayso.events import Event, Feedback, ModelCall, Reply, StepStarted
from sayso.memory import styles
from sayso.memory.notebook import Notebook


def react(notebook: Notebook, feedback: Feedback) -> list[str]:
    """Returns the habits that were learnt, in words."""
    log = notebook.store.log
    reply = log.event(notebook.task, feedback.reply)
    if feedback.kind == "down":
        notebook.retract(feedback.reply)
    if not (isinstance(reply, Reply) and reply.call):
        return []
    events = [event for event in log.events(notebook.task) if event.id < reply.id]
    step = next(event for event in reversed(events) if isinstance(event, StepStarted))
    if feedback.kind == "edit":
        style = styles.shown_by_edit(reply.text, feedback.text)
    elif feedback.kind == "up" and step.tool == "revise":
        style = styles.asked_for(step.request)
    else:
        return []
    return styles.keep_habits(notebook, style, job_behind(events), feedback.id)


def job_behind(events: Sequence[Event]) -> str:
    """The job that began the latest text, however often it has been rewritten since."""
    jobs = [event.job for event in events if isinstance(event, ModelCall)]
    return next((job for job in reversed(jobs) if job in styles.JOBS), "write")
