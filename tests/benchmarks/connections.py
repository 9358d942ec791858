"""Records every attempt to connect, in any process: `python -m tests.benchmarks.connections`.

Each suggested request runs to its end on the sample folder, and then the command line trains
on the feedback with the shield on. strace watches the system calls, so native code is seen too. It
needs Linux, strace, and the models on disk.
"""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

from sayso.app import Sayso
from sayso.assets import asset
from sayso.events import Reply

_STRACE = ["strace", "-f", "-qq", "--seccomp-bpf", "-e", "trace=connect,sendto,sendmsg,sendmmsg"]
_SAYSO = [sys.executable, "-m", "sayso_desktop.cli"]


def recorded(name, command):
    """The calls that name an internet address, loopback included."""
    with tempfile.NamedTemporaryFile("r") as trace:
        subprocess.run([*_STRACE, "-o", trace.name, *map(str, command)], check=True)
        attempts = re.findall(r"(?m)^.*sa_family=AF_INET.*$", trace.read())
    print(f"{name}: {len(attempts)} attempts", *attempts[:5], sep="\n  ", flush=True)
    return attempts


def jobs(folder):
    with Sayso() as sayso:
        for sample in json.loads(asset("sample_requests.json").read_text()):
            attached = [folder / sample["attach"]] if "attach" in sample else []
            task = sayso.tasks.start(sample["request"], folder=folder, attachments=attached)
            while decision := (status := sayso.tasks.wait(task)).decision:
                option = "approve" if decision.needs_approval else decision.options[0].id
                sayso.tasks.answer(decision.id, option=option)
            assert status.state == "done", status
            print(f"  {sample['job']}: {status.answer[:60]!r}", flush=True)
            for event in sayso.tasks.events(task):
                if isinstance(event, Reply) and event.call and not attached:
                    sayso.tasks.feedback(task, event.id, "up")


def main():
    with tempfile.TemporaryDirectory() as root, socket.create_server(("127.0.0.1", 0)) as own:
        os.environ["SAYSO_HOME"] = f"{root}/home"
        folder = shutil.copytree(asset("sample"), Path(root, "files"))
        control = f"import socket; socket.create_connection({own.getsockname()})"
        assert recorded("A control, which connects to this script", [sys.executable, "-c", control])
        runs = {
            "The jobs": [sys.executable, "-m", __spec__.name, folder],
            "Training": [*_SAYSO, "train", "--epochs", "1", "--no-trial"],
        }
        return sum(len(recorded(*run)) for run in runs.items())


if __name__ == "__main__":
    sys.exit(jobs(Path(sys.argv[1])) if sys.argv[1:] else bool(main()))
