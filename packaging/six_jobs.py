"""Runs the six jobs, and opens the window, with whichever Sayso this Python has installed.

It uses the public API and the real models, on a copy of the sample folder. The provider and the
shop are served on loopback. check_install.py runs it.
"""

import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import psutil

from sayso import Decision, Sayso, Status
from sayso_desktop.browser import OffscreenBrowser

_COMMAND = [sys.executable, "-I", "-m", "sayso_desktop.cli"]
_DRAFT = "Thank you for your letter. Would you consider a smaller increase?"


def talk(sayso: Sayso, _: Path) -> None:
    status, _asked = _finish(
        sayso, sayso.tasks.start("Write a birthday message for my brother Anil")
    )
    assert "birthday" in (status.answer or "").lower(), status


def private_draft(sayso: Sayso, sample: Path) -> None:
    before = _files(sample)
    with _provider() as (url, received):
        sayso.remotes.add("provider", url=url, model="any")
        letter = sample / "Home" / "Letter from landlord.pdf"
        request = "Draft a reply to this letter asking for a smaller increase, and save it"
        task = sayso.tasks.start(request, attachments=[letter], remote="provider")
        _, asked = _finish(sayso, task)
    sayso.remotes.remove("provider")
    assert [each.kind for each in asked] == ["disclosure", "approval"], asked
    assert "increase" in received[0], received
    assert "Harcourt" not in received[0], received
    assert _DRAFT in (asked[1].preview or ""), asked
    assert len(_files(sample) - before) == 1


def choose(sayso: Sayso, sample: Path) -> None:
    task = sayso.tasks.start("Add the cheapest 27 inch monitor to my shopping list")
    _, (choice, _approval) = _finish(sayso, task)
    chosen = next(option for option in choice.options if option.id == choice.recommended)
    assert chosen.label in (sample / "Shopping list.md").read_text("utf-8")


def tidy(sayso: Sayso, sample: Path) -> None:
    before = _files(sample)
    task = sayso.tasks.start("Sort out my Downloads folder")
    _finish(sayso, task)
    assert _files(sample) != before
    sayso.tasks.undo(task)
    _finish(sayso, task)
    assert _files(sample) == before


def look_up(sayso: Sayso, _: Path) -> None:
    status, _asked = _finish(sayso, sayso.tasks.start("When does my lease end?"))
    assert "Lease.pdf" in (status.answer or ""), status


def web(sayso: Sayso, _: Path) -> None:
    with subprocess.Popen([*_COMMAND, "web", "shop"], stdout=subprocess.PIPE, text=True) as shop:
        try:
            assert shop.stdout
            request = f"Order sparkling water from {shop.stdout.readline().strip()}."
            details = "My name is Ada Byrne, deliver to 3 Mill Lane, Leeds."
            status, asked = _finish(sayso, sayso.tasks.start(f"{request} {details}"))
        finally:
            shop.terminate()
    assert asked[0].kind == "choice", asked
    assert "1001" in (status.answer or ""), status


def window() -> None:
    """The window starts its worker once it is on the screen."""
    with psutil.Popen(_COMMAND, env=os.environ | {"QT_QPA_PLATFORM": "offscreen"}) as process:
        deadline = time.monotonic() + 300
        while process.poll() is None and not process.children() and time.monotonic() < deadline:
            time.sleep(0.2)
        assert process.poll() is None, "The window closed by itself."
        has_opened = bool(process.children())
        process.terminate()
        assert has_opened, "The window did not open."
        assert process.wait() == 0 or sys.platform == "win32"


def _finish(sayso: Sayso, task: str) -> tuple[Status, list[Decision]]:
    asked = []
    while decision := (status := sayso.tasks.wait(task)).decision:
        asked.append(decision)
        option = "approve" if decision.needs_approval else decision.recommended
        assert option, decision
        sayso.tasks.answer(decision.id, option=option)
    assert status.state == "done", status
    return status, asked


def _files(folder: Path) -> set[Path]:
    return set(folder.rglob("*"))


@contextmanager
def _provider() -> Iterator[tuple[str, list[str]]]:
    """A stand-in for an OpenAI-compatible server: its address, and the bodies that it gets."""
    received: list[str] = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            received.append(self.rfile.read(int(self.headers["Content-Length"])).decode())
            choice = {"index": 0, "delta": {"content": _DRAFT}, "finish_reason": "stop"}
            self.send_response(200)
            self.send_header("Content-Type", "text/event-stream")
            self.end_headers()
            self.wfile.write(f"data: {json.dumps({'choices': [choice]})}\n\n".encode())

        def log_message(self, *_: object, **__: object) -> None:
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/v1", received
        server.shutdown()


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["SAYSO_HOME"] = home
        with Sayso(browser=OffscreenBrowser()) as sayso:
            sample = sayso.folders.grant_sample()
            for job in (talk, private_draft, choose, tidy, look_up, web):
                job(sayso, sample)
                print(f"ok  {job.__name__}", flush=True)
        window()
        print("ok  window")


if __name__ == "__main__":
    main()
