"""What the user's feedback on a reply teaches. It needs no model, so front ends run it."""

from collections.abc import Sequence

from sayso.events import Event, Feedback, ModelCall, Notice, Reply, StepStarted
from sayso.memory import styles
from sayso.memory.notebook import Notebook


def react(notebook: Notebook, feedback: Feedback) -> None:
    log = notebook.store.log
    reply = log.event(notebook.task, feedback.reply)
    if feedback.kind == "down":
        notebook.retract(feedback.reply)
    if not (isinstance(reply, Reply) and reply.call):
        return
    events = [event for event in log.events(notebook.task) if event.id < reply.id]
    steps = [event for event in events if isinstance(event, StepStarted)]
    if feedback.kind == "edit":
        style = styles.shown_by_edit(reply.text, feedback.text)
    elif feedback.kind == "up" and steps and steps[-1].tool == "revise":
        style = styles.asked_for(steps[-1].request)
    else:
        return
    announce(notebook, styles.keep_habits(notebook, style, job_behind(events), feedback.id))


def announce(notebook: Notebook, habits: Sequence[str]) -> None:
    for habit in habits:
        notebook.store.log.append(notebook.task, Notice(text=f"I'll remember this. {habit}"))


def job_behind(events: Sequence[Event]) -> str:
    """The job that began the latest text, however often it has been rewritten since."""
    jobs = [event.job for event in events if isinstance(event, ModelCall)]
    return next((job for job in reversed(jobs) if job in styles.JOBS), "write")
