import subprocess
import sys
import threading

import pytest

from sayso.errors import SaysoError
from sayso_desktop.window.instance import Instance

PROGRAM = """
from sayso.app import Sayso
from sayso_desktop.window import main, shell

def show(window):
    print(window.width(), window.height(), flush=True)
    shell.QMainWindow.show(window)

Sayso.warm_up = lambda self: None
shell.Window.show = show
shell.Window.come_forward = lambda window: (window.resize(770, 555), window.close())
raise SystemExit(main())
"""


def launch():
    process = subprocess.Popen([sys.executable, "-c", PROGRAM], stdout=subprocess.PIPE, text=True)
    return process, process.stdout.readline().split()


def test_a_second_start_calls_the_first_whose_size_is_kept_and_a_crash_blocks_nothing(home):
    home.mkdir()
    (home / "window.geometry").write_bytes(b"damaged")
    first, _ = launch()
    with first, Instance(home).claim() as is_first:
        assert not is_first
    assert first.returncode == 0
    second, size = launch()
    with second:
        second.kill()
    assert size == ["770", "555"]
    with Instance(home).claim(patience=0) as is_first:
        assert is_first


def test_each_data_folder_has_its_own_window_and_a_hung_one_is_named(tmp_path):
    with Instance(tmp_path / "a").claim(), Instance(tmp_path / "b").claim() as is_first:
        assert is_first
        with pytest.raises(SaysoError, match="does not answer"), Instance(tmp_path / "a").claim(0):
            pass


def test_a_start_takes_the_place_of_a_window_that_is_closing(home):
    holding = threading.Event()

    def close_slowly():
        with Instance(home).claim():
            holding.set()
            while not (home / "locks" / "window.wanted").exists():
                pass

    closing = threading.Thread(target=close_slowly)
    closing.start()
    holding.wait()
    with Instance(home).claim() as is_first:
        assert is_first
    closing.join()


def test_the_start_loads_nothing_that_an_empty_window_does_not_need(store):
    code = """if True:
        import os, sys, sayso_desktop.cli
        from sayso_desktop.window import program, work
        work.Work.command = lambda *_: None  # What is read in the background holds nothing up.
        app, window = program.QApplication([]), program.Window(program.Sayso())
        print(*sys.modules, flush=True)
        os._exit(0)
    """
    store.settings.update(welcomed=True)
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    heavy = {"numpy", "typer", "markdown_it", "qtawesome", "sqlite_utils", "sayso.tools", "psutil"}
    assert heavy.intersection(loaded) == set()
