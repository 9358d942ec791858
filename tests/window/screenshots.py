"""Takes the manual's pictures, by using the real window and model on the sample folder.

QT_SCALE_FACTOR=1.5 python -m tests.window.screenshots docs/images
"""

import os
import sys
import tempfile
from pathlib import Path

from PySide6.QtWidgets import QAbstractButton, QApplication

from sayso.events import Reply
from tests.benchmarks.window_speed import in_the_program, rest, until
from tests.remote.server import RecordingServer

DRAFT = "Draft a reply to this letter asking for a smaller increase"


def take(window, _):
    sayso, tasks = window.session.sayso, window.session.sayso.tasks

    def shoot(name):
        rest(1.5)
        path = Path(sys.argv[1], f"{name}.png")
        window.screen().grabWindow(window.winId()).save(str(path))

    def wait(task):
        until(lambda: tasks.get(task).state != "running", 200)
        return task

    def ask(request, **options):
        window.open_task(task := tasks.start(request, **options))
        return wait(task)

    window.resize(1300, 800)
    shoot("welcome")
    sample = sayso.folders.grant_sample()
    sayso.finish_welcome()
    for request in ("When does my lease end?", "Write a short birthday message for my brother"):
        task = ask(request)
        reply = next(each for each in tasks.events(task) if isinstance(each, Reply))
        tasks.feedback(task, reply.id, "up")
    for request in (
        "Remember that I sign my letters as Priya",
        "Never delete anything in the Health folder",
    ):
        task = ask(request)
        if (decision := tasks.status(task).decision) and decision.needs_approval:
            wait(tasks.answer(decision.id, option="approve"))
    ask("Sort out my Downloads folder")
    ask("Add the cheapest 27 inch monitor to my shopping list")
    shoot("choose")
    window.open_palette()
    shoot("palette")
    QApplication.activeModalWidget().close()
    with RecordingServer("Dear Sir, could we agree on a smaller increase?") as server:
        sayso.remotes.add("Example", url=server.url, model="example-large")
        letter = sample / "Home" / "Letter from landlord.pdf"
        task = ask(DRAFT, attachments=[letter], remote="Example")
        shoot("disclosure")
        wait(tasks.answer(tasks.status(task).decision.id, option="approve"))
    for page in ("Privacy", "Memory", "Rules", "Learning", "Settings"):
        window.open_page(page)
        if page == "Privacy":
            rest(1)
            buttons = window.findChildren(QAbstractButton)
            next(b for b in buttons if b.isVisible() and b.property("look") == "fold").click()
        shoot(page.lower())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["SAYSO_HOME"] = home
        in_the_program([take], Path(home))
