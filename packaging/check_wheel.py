"""Builds the wheel and runs it away from the checkout: `.venv/bin/python packaging/check_wheel.py`.

The wheel gets an environment of its own, which borrows this one's libraries, so that this is
quick enough for every commit. check_install.py is the thorough check.
"""

import os
import subprocess
import sys
import sysconfig
import tempfile
import venv
from pathlib import Path

from building import build_wheel
from environment import ROOT, Environment

_LOOK_AROUND = """
import sayso, sayso_desktop.window
from sayso.app import Sayso
from sayso.assets import asset

with Sayso() as app:
    assert any(app.folders.grant_sample().iterdir())
print(sayso.__path__[0], sayso_desktop.__path__[0], asset(), sep="\\n")
"""


def main(scratch: Path) -> None:
    def run(*command: str | Path) -> str:
        settings = os.environ | {"SAYSO_HOME": str(scratch / "home"), "PYTHONPATH": ""}
        return subprocess.check_output(command, cwd=scratch, env=settings, text=True)

    wheel = build_wheel(scratch)
    own = Environment(scratch / "venv")
    venv.create(own.folder, symlinks=sys.platform != "win32")
    run(sys.executable, "-m", "pip", "--python", own.python, "install", "--no-deps", wheel)
    # Python reads no .pth file in a folder named by another, so the checkout stays out of sight.
    (site,) = own.site_packages()
    (site / "libraries.pth").write_text(sysconfig.get_path("purelib"), encoding="utf-8")

    core, desktop, assets = map(Path, run(own.python, "-c", _LOOK_AROUND).splitlines())
    for built, source in (
        (core, "core/sayso"),
        (desktop, "desktop/sayso_desktop"),
        (assets, "assets"),
    ):
        if not built.is_relative_to(site):
            sys.exit(f"{built} was used in place of the wheel's copy.")
        if missing := _files(ROOT / source) - _files(built):
            sys.exit(f"The wheel lacks these files of {source}: {', '.join(sorted(missing))}")
    sayso = own.program("sayso")
    run(sayso, "--help")
    run(sayso, "tasks")
    run(sayso, "export", "--format", "sft", "--out", "rows.jsonl")  # It starts a worker.
    print(f"{wheel.name} runs.")


def _files(folder: Path) -> set[str]:
    paths = (
        path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts
    )
    return {path.relative_to(folder).as_posix() for path in paths}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder).resolve())
