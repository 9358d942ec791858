"""Uses the real program as a screen reader's user would: X key events in, AT-SPI out.

    /usr/bin/python3 tests/benchmarks/screen_reader.py .venv/bin/sayso

It needs Debian's xvfb, xdotool, dbus, at-spi2-core, python3-gi and gir1.2-atspi-2.0, and the model
on disk. The display, the D-Bus session and the home are its own. It prints all that it hears.
"""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack

LAUNCHER = "/usr/libexec/at-spi-bus-launcher"
PAGES = {"Privacy": "p", "Memory": "m", "Rules": "r", "Learning": "l", "Settings": None}
ROLES = {"push button", "toggle button", "check box", "radio button", "combo box", "text", "list"}
PATIENCE = 120


class Listener:
    def __init__(self):
        import gi

        gi.require_version("Atspi", "2.0")
        from gi.repository import Atspi, GLib

        self.said, self.focused = [], ""
        self._atspi, self._loop = Atspi, GLib.MainContext.default()
        self._listener = Atspi.EventListener.new(self._hear)
        for kind in ("object:announcement", "object:state-changed:focused"):
            self._listener.register(kind)

    def _hear(self, event):
        if event.type == "object:announcement":
            self.said.append(event.any_data)
            print(f"  said: {event.any_data}")
        elif event.detail1 and (name := event.source.get_name()) != self.focused:
            self.focused = name
            print(f"  focus: {name} ({event.source.get_role_name()})")

    def rest(self, seconds):
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            if not self._loop.iteration(False):
                time.sleep(0.02)

    def until(self, condition):
        end = time.monotonic() + PATIENCE
        while not condition():
            if time.monotonic() > end:
                raise TimeoutError([node.get_name() for node in self.controls()])
            self.rest(0.3)

    def press(self, *keys):
        for key in keys:
            subprocess.run(["xdotool", "key", key], check=True)
            self.rest(0.3)

    def send(self, text):
        subprocess.run(["xdotool", "type", text], check=True)
        self.press("Return")

    def use(self, name):
        self.until(lambda: any(node.get_name() == name for node in self.controls()))
        for _ in range(40):
            if self.focused == name:
                return self.press("Return")
            self.press("Tab")
        raise LookupError(f"Tab never comes to {name}")

    def text_of(self, name):
        node = next(node for node in self.controls() if node.get_name() == name)
        return self._atspi.Text.get_text(node, 0, -1)

    def has_heard(self, words):
        return lambda: any(words in each for each in self.said)

    def controls(self):
        state = self._atspi.StateType
        apps = children(self._atspi.get_desktop(0))
        nodes = [window for app in apps for window in children(app)]
        while nodes:
            node = nodes.pop()
            node.clear_cache()
            has = node.get_state_set().contains
            if has(state.SHOWING) and has(state.ENABLED):
                if node.get_role_name() in ROLES:
                    yield node
                nodes += children(node)


def children(node):
    return list(filter(None, map(node.get_child_at_index, range(node.get_child_count()))))


def check(user):
    walked = {}

    def walk(screen):
        user.rest(1.5)
        walked[screen] = [node.get_name() for node in user.controls()]

    user.until(lambda: list(user.controls()))
    subprocess.run(
        ["xdotool", "search", "--onlyvisible", "--name", "^Sayso", "windowfocus"], check=True
    )
    walk("Welcome")
    user.use("Use the sample folder")
    user.use("Start using Sayso")
    walk("New task")

    user.send("Write a short story about a lighthouse keeper")
    user.until(user.has_heard("Writing"))
    before = user.said.index("Writing") + 1
    user.until(lambda: len(user.said) > before)
    streamed = not any(node.get_name() == "Reply" for node in user.controls())
    user.until(lambda: any(node.get_name() == "Reply" for node in user.controls()))
    walk("Reply")
    sentences = user.said[before:]
    reply = user.text_of("Reply")

    user.press("ctrl+n")
    user.send("Add the cheapest 27 inch monitor to my shopping list")
    user.until(user.has_heard("Your choice"))
    stayed = user.focused == "Message"
    walk("Choice")
    user.press("F6", "Down", "Return")
    user.until(user.has_heard("Needs your approval"))
    walk("Approval")
    user.press("F6")
    arrived = user.focused.startswith("Needs your approval")
    user.use("Approve")
    user.until(lambda: any(node.get_name() == "Undo" for node in user.controls()))
    for page, key in PAGES.items():
        user.press(f"ctrl+shift+{key}" if key else "ctrl+comma")
        walk(page)

    for screen, names in walked.items():
        print(f"{screen}: {len(names)} controls, {names.count('')} unnamed")
    results = {
        "Every control has a name": all(all(names) for names in walked.values()),
        f"The reply came in {len(sentences)} parts, the first as it streamed": streamed,
        "They add up to the reply's own text": " ".join(sentences).split() == reply.split(),
        "A new decision left the focus in the text box": stayed,
        "F6 went to it": arrived,
    }
    for claim, holds in results.items():
        print(f"{claim}: {'yes' if holds else 'NO'}")
    return all(results.values())


def inside(program):
    with ExitStack() as stack:

        def start(*command):
            process = subprocess.Popen(command)
            stack.callback(process.wait)
            stack.callback(process.terminate)

        start(LAUNCHER, "--launch-immediately")
        time.sleep(1)
        user = Listener()
        start(program)
        return 0 if check(user) else 1


def main(program):
    with tempfile.TemporaryDirectory() as folder:
        ours = {
            "SAYSO_HOME": f"{folder}/home",
            "XDG_RUNTIME_DIR": folder,
            "GSETTINGS_BACKEND": "memory",
            "QT_QPA_PLATFORM": "xcb",
            "QT_LINUX_ACCESSIBILITY_ALWAYS_ON": "1",
        }
        theirs = {key: value for key, value in os.environ.items() if key != "AT_SPI_BUS_ADDRESS"}
        private = ["xvfb-run", "-a", "-s", "-screen 0 1024x640x24", "dbus-run-session", "--"]
        command = [*private, sys.executable, "-u", __file__, program, "inside"]
        return subprocess.run(command, env=theirs | ours, check=False).returncode


if __name__ == "__main__":
    sys.exit(inside(sys.argv[1]) if sys.argv[2:] == ["inside"] else main(sys.argv[1]))
