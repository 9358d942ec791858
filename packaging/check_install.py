"""Installs Sayso away from the checkout, with libraries of its own, and runs the six jobs there.

.venv/bin/python packaging/check_install.py wheel         # the working tree, with the pins
.venv/bin/python packaging/check_install.py git           # the latest commit, with no pins
.venv/bin/python packaging/check_install.py dist/Sayso    # a bundle
"""

import argparse
import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from building import build_wheel, install
from bundle import SYSTEMS
from environment import ROOT, Environment

_MODEL = "HuggingFaceTB/SmolLM2-360M-Instruct"
_IS_ITS_OWN = """
import sys, sayso.assets, torch
for path in (sayso.assets.asset("icon.svg"), torch.__file__):
    assert str(path).startswith(sys.prefix), path
"""


def main(what: str, scratch: Path) -> None:
    if what in ("wheel", "git"):
        own = Environment(scratch / "venv")
        venv.create(own.folder, symlinks=sys.platform != "win32")
        source = str(build_wheel(scratch)) if what == "wheel" else f"git+{ROOT.as_uri()}"
        install(own.python, source, pinned=what == "wheel")
        python, sayso = own.python, own.program("sayso")
    else:
        system, bundle = SYSTEMS[sys.platform], Path(what).resolve()
        python = bundle / system.resources / "python" / system.interpreter
        sayso = bundle / system.launcher
        if not sayso.exists():
            sys.exit(f"{what} is neither `wheel`, `git` nor a bundle.")
    settings = {"SAYSO_MODEL": _MODEL, **os.environ, "SAYSO_HOME": str(scratch / "home")}
    settings.pop("PYTHONPATH", None)
    commands: list[list[str | Path]] = [
        [python, "-I", "-c", _IS_ITS_OWN],
        [sayso, "tasks"],
        [python, "-I", ROOT / "packaging" / "six_jobs.py"],
    ]
    for command in commands:
        if subprocess.run(command, cwd=scratch, env=settings).returncode:
            sys.exit("The installed copy failed, for the reason above.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("what", metavar="wheel|git|BUNDLE")
    with tempfile.TemporaryDirectory() as folder:
        main(parser.parse_args().what, Path(folder).resolve())
