"""MiniWoB++: `python -m tests.benchmarks.web.miniwob [--split held-out]`.

The pages come with `pip install --no-deps miniwob`.
Each episode is an ordinary task: "On ADDRESS, UTTERANCE". A script added to the page seeds it,
starts it, and reports its utterance and its reward to the server here. The simulated user approves
whatever is shown, and lets every question go. Success is a raw reward of 1.
"""

import argparse
import importlib.util
import tempfile
import threading
import time
from collections import Counter
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from sayso.app import Sayso
from sayso.tools.web.addresses import site_of
from sayso.tools.web.protocol import Order
from sayso_desktop.browser import OffscreenBrowser

from .transcript import print_task

SPLITS = {
    "tuning": """click-button click-link click-checkboxes click-option choose-list enter-text
        focus-text click-dialog-2 click-tab-2 click-collapsible click-menu navigate-tree
        search-engine use-autocomplete multi-layouts""".split(),  # noqa: SIM905
    "held-out": """click-button-sequence click-checkboxes-large click-scroll-list enter-text-2
        enter-date click-collapsible-2 click-menu-2 multi-orderings form-sequence-3
        phone-book""".split(),  # noqa: SIM905
}
REPORTED_SEEDS = range(5)
_STARTING = """<script>addEventListener("load", () => setTimeout(() => {
  const tell = (what, value) => { new Image().src = `/told?${what}=${encodeURIComponent(value)}`; };
  const end = core.endEpisode;
  core.endEpisode = (...given) => { end(...given); tell("reward", WOB_RAW_REWARD_GLOBAL); };
  core.EPISODE_MAX_TIME = 3600000;
  Math.seedrandom(%d);
  core.startEpisodeReal();
  const said = core.getUtterance();
  tell("utterance", said.utterance ?? said);
}));</script>"""


class Pages(SimpleHTTPRequestHandler):
    def do_GET(self):
        parts = urlsplit(self.path)
        if parts.path == "/told":
            for key, (value,) in parse_qs(parts.query).items():
                self.server.told.setdefault(key, value)
            body = b""
        elif parts.path.startswith("/miniwob/") and parts.path.endswith(".html"):
            page = Path(self.directory, parts.path[1:]).read_bytes()
            body = page + (_STARTING % self.server.seed).encode()
        else:
            return super().do_GET()
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        return self.wfile.write(body)

    def log_message(self, *_):
        pass


def episode(sayso, browser, server, name, seed):
    url = f"http://127.0.0.1:{server.server_port}/miniwob/{name}.html"
    server.seed, server.told = seed, {}
    browser.perform(Order(task="utterance", action="peek", text=url, sites=(site_of(url),)))
    while "utterance" not in server.told:
        time.sleep(0.05)
    task = sayso.tasks.start(f"On {url}, {server.told['utterance']}")
    for _ in range(30):
        decision = sayso.tasks.wait(task).decision
        if decision is None or "reward" in server.told:
            break
        option = "approve" if decision.needs_approval else decision.options[-1].id
        sayso.tasks.answer(decision.id, option=option)
    sayso.tasks.stop(task)
    return task, float(server.told.get("reward", 0)) == 1


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=SPLITS, default="tuning")
    parser.add_argument("--only", nargs="+", metavar="TASK")
    parser.add_argument("--seeds", nargs="+", type=int, help="tune on others than 0 to 4")
    parser.add_argument("--explain", action="store_true", help="show each failed tuning episode")
    options = parser.parse_args()
    folder = Path(importlib.util.find_spec("miniwob").origin).with_name("html")
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Pages, directory=folder))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    browser, won, seeds = OffscreenBrowser(), Counter(), options.seeds or REPORTED_SEEDS
    names = [name for name in SPLITS[options.split] if name in (options.only or [name])]
    with tempfile.TemporaryDirectory() as home, Sayso(home, browser=browser) as sayso:
        for name in names:
            for seed in seeds:
                task, is_won = episode(sayso, browser, server, name, seed)
                won[name] += is_won
                if options.explain and options.split == "tuning" and not is_won:
                    print_task(sayso, task)
            print(f"{name:26} {won[name]} of {len(seeds)}", flush=True)
    print(f"{options.split}: {won.total()} of {len(names) * len(seeds)}")


if __name__ == "__main__":
    main()
