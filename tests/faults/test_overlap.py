"""Several tasks at once: one that waits, or writes at length, holds up no other."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from sayso import turns
from sayso.errors import Cancelled
from sayso.tools.web.addresses import site_of
from sayso.tools.web.protocol import Order
from sayso_desktop.browser import OffscreenBrowser
from tests.faults.crew import until
from tests.remote.server import RecordingServer, Say
from tests.servers.conftest import Notes
from tests.web.sites import Site

WEATHER = "What is the weather in Oslo?"


def goes_ahead_of(slow, sayso, folder):
    sayso.tasks.start("Add jam to my shopping list", folder=folder)
    until(lambda: any(task.state == "waiting" for task in sayso.tasks.all()))
    return sayso.tasks.status(slow).state == "running"


def test_only_one_thread_works_at_a_time_and_each_gets_its_share(monkeypatch):
    monkeypatch.setattr(turns, "SECONDS_A_TURN", 0)
    line, everyone, done = turns.Turns(), threading.Barrier(3), []

    def work(name):
        with line.taken():
            with turns.aside():
                everyone.wait()
            until(lambda: done or len(line._line) == 3)
            for _ in range(4):
                done.append(name)
                threading.Event().wait(0.001)
                done.append(name)
                turns.give_way()

    with ThreadPoolExecutor(3) as threads:
        list(threads.map(work, "abc"))
    assert done[::2] == done[1::2] == done[:6:2] * 4


def test_a_long_answer_takes_turns(sayso, engine, folder, monkeypatch):
    def endless(prompt, sampling, grammar, cancelled):
        while not cancelled():
            yield "and "
        raise Cancelled

    monkeypatch.setattr(turns, "SECONDS_A_TURN", 0.01)
    engine.stream = endless
    slow = sayso.tasks.start("Write a long story about a lighthouse keeper")
    until(lambda: (live := sayso.tasks.live(slow)) and live.text)
    assert goes_ahead_of(slow, sayso, folder)


@pytest.mark.parametrize("as_the_engine", [False, True])
def test_a_slow_provider_holds_up_nothing(sayso, folder, as_the_engine):
    with RecordingServer(Say("Once", ending="hang")) as server:
        sayso.remotes.add("mine", url=server.url, model="test-model", on_device=True)
        if as_the_engine:
            sayso.models.use_server("mine")
        slow = sayso.tasks.start("Write a story", remote=None if as_the_engine else "mine")
        until(lambda: server.requests)
        assert goes_ahead_of(slow, sayso, folder)
        sayso.tasks.stop(slow)


def test_a_slow_server_holds_up_nothing_not_even_a_call_to_itself(sayso, engine, tmp_path):
    engine.parameters, notes = 10**8, Notes(tmp_path / "notes")
    sayso.servers.add("house", command=notes.command, on_device=True)
    sayso._runner.resources.servers.reach("house", lambda: False)
    sayso.servers.set_leave("house", "get_weather", "allow")
    notes.set("fault", "hang")
    slow = sayso.tasks.start(WEATHER)
    until(lambda: notes.calls)
    until(lambda: notes.process.status() == "sleeping")
    notes.set("fault", "")
    assert "Bergen" in sayso.tasks.wait(sayso.tasks.start("What is the weather in Bergen?")).answer
    assert sayso.tasks.status(slow).state == "running"


def test_a_slow_page_holds_up_neither_the_turn_nor_another_page():
    release, line, browser = threading.Event(), turns.Turns(), OffscreenBrowser()
    slow = Site({"/": lambda _: release.wait() and "<title>Slow</title>"})
    quick = Site({"/": "<title>Quick</title>"})

    def visit(task, site):
        with line.taken():
            order = Order(task=task, action="open", text=site.url, sites=(site_of(site.url),))
            return browser.perform(order).title

    with ThreadPoolExecutor(1) as thread:
        try:
            waiting = thread.submit(visit, "one", slow)
            until(lambda: slow.asked)
            assert (visit("two", quick), waiting.done()) == ("Quick", False)
            release.set()
            assert waiting.result() == "Slow"
        finally:
            release.set()
            for each in (browser, slow, quick):
                each.close()


def test_two_tasks_that_change_one_file_lose_neither_change(sayso, new_chat, folder):
    chats = new_chat(), new_chat()
    asked = [
        chat.say(f"Add {item} to my shopping list").decision
        for chat, item in zip(chats, ("jam", "tea"), strict=True)
    ]
    for decision in asked:
        sayso.tasks.answer(decision.id, option="approve")
    (late,) = (chat for chat in chats if chat.wait().state == "waiting")
    assert late.approve().state == "done"
    lines = (folder / "shopping list.md").read_text().splitlines()
    assert sorted(lines) == ["- bread", "- jam", "- oat milk", "- tea"]
