"""Builds dist/Sayso for this system: a Python of its own, with Sayso and the pinned libraries.

Nothing is frozen. Workers start as `python -m`, numba and torch read their own sources, and the
LGPL lets a user replace Qt. It needs micromamba and uv. The recipes for macOS and Windows are
untested: neither has run on its system.
"""

import argparse
import platform
import plistlib
import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import bundle_contents
from building import build_wheel, install, tool
from environment import PYPROJECT, ROOT
from machine import say

_HERE = ROOT / "packaging"
_PYTHON = "3.11"
_VERSION = tomllib.loads(PYPROJECT.read_text(encoding="utf-8"))["project"]["version"]


@dataclass(frozen=True)
class System:
    folder: str
    launcher: str
    resources: str
    """Where `python` and `licences` lie in that folder."""
    interpreter: str
    site: str
    prefix: str
    """Written into the libraries that need a fixed path. OpenSSL looks for its settings there, so
    only an administrator may be able to make it."""
    dress: Callable[[Path], None]
    """Adds the launcher and the icons."""
    pack: Callable[[Path, str], None]


def _dress_for_linux(bundle: Path) -> None:
    for script in ("sayso", "add-to-menu"):
        shutil.copy(_HERE / "linux" / script, bundle)
    for pattern in ("menu.py", "machine.py", "linux/sayso.desktop", "icons/*.png"):
        for file in _HERE.glob(pattern):
            _copy(file, bundle / "share" / file.relative_to(_HERE))


def _dress_for_macos(bundle: Path) -> None:
    contents = bundle / "Contents"
    _copy(_HERE / "macos" / "sayso", contents / "MacOS" / "sayso")
    _copy(_HERE / "icons" / "sayso.icns", contents / "Resources" / "sayso.icns")
    description = {
        "CFBundleExecutable": "sayso",
        "CFBundleIconFile": "sayso.icns",
        "CFBundleIdentifier": "app.sayso.Sayso",
        "CFBundleName": "Sayso",
        "CFBundlePackageType": "APPL",
        "CFBundleShortVersionString": _VERSION,
        "CFBundleVersion": _VERSION,
        "LSArchitecturePriority": ["arm64"],
        "LSMinimumSystemVersion": "14.0",
        "NSHighResolutionCapable": True,
    }
    (contents / "Info.plist").write_bytes(plistlib.dumps(description))


def _dress_for_windows(bundle: Path) -> None:
    for file in ("windows/sayso.cmd", "icons/sayso.ico"):
        shutil.copy(_HERE / file, bundle)


def _pack_for_linux(bundle: Path, name: str) -> None:
    owned_by_nobody_here = ["--owner=0", "--group=0", "--numeric-owner"]
    _run("tar", "-caf", f"{name}.tar.zst", *owned_by_nobody_here, bundle.name, cwd=bundle.parent)


def _pack_for_macos(bundle: Path, name: str) -> None:
    image = bundle.with_name(f"{name}.dmg")
    _run("hdiutil", "create", "-ov", "-volname", "Sayso", "-srcfolder", bundle, image)


def _pack_for_windows(bundle: Path, name: str) -> None:
    compiler = tool("iscc", "Install Inno Setup, and add its folder to PATH.")
    settings = [f"/DVersion={_VERSION}", f"/DBundle={bundle}", f"/O{bundle.parent}", f"/F{name}"]
    _run(compiler, *settings, _HERE / "windows" / "sayso.iss")


_LINUX = System(
    folder="Sayso",
    launcher="sayso",
    resources=".",
    interpreter="bin/python",
    site=f"lib/python{_PYTHON}/site-packages",
    prefix="/opt/sayso/python",
    dress=_dress_for_linux,
    pack=_pack_for_linux,
)
SYSTEMS = {
    "linux": _LINUX,
    "darwin": replace(
        _LINUX,
        folder="Sayso.app",
        launcher="Contents/MacOS/sayso",
        resources="Contents/Resources",
        dress=_dress_for_macos,
        pack=_pack_for_macos,
    ),
    "win32": replace(
        _LINUX,
        launcher="sayso.cmd",
        interpreter="python.exe",
        site="Lib/site-packages",
        prefix=r"C:\Program Files\Sayso\python",
        dress=_dress_for_windows,
        pack=_pack_for_windows,
    ),
}


def build(system: System, bundle: Path, *, precompile: bool) -> None:
    python = bundle / system.resources / "python"
    interpreter, site = python / system.interpreter, python / system.site
    micromamba = tool("micromamba", "See https://mamba.readthedocs.io for its installation.")

    say(f"Fetching Python {_PYTHON}")
    place = [f"--prefix={python}", f"--relocate-prefix={system.prefix}", "--always-copy"]
    source = ["--override-channels", "--channel=conda-forge", f"python={_PYTHON}"]
    _run(micromamba, "create", "--yes", "--quiet", "--no-pyc", *place, *source)
    bundle_contents.trim_python(python)

    say("Installing Sayso and its libraries")
    with tempfile.TemporaryDirectory() as scratch:
        install(interpreter, str(build_wheel(Path(scratch))), pinned=True)
    bundle_contents.trim_programs(python)
    bundle_contents.trim_qt(site / "PySide6")
    bundle_contents.gather_licences(python, site, python.with_name("licences"))
    shutil.copy(_HERE / "bundle_site.py", site / "sitecustomize.py")
    system.dress(bundle)

    if precompile:
        say("Compiling, so that it starts quickly from a read-only place")
        # Archives change files' times. A few libraries hold samples that are not meant to compile.
        options = ["-qq", "-f", "-j0", "--invalidation-mode=unchecked-hash", f"-s={python}"]
        subprocess.run([interpreter, "-I", "-m", "compileall", *options, site.parent])


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(source, target)


def _run(*command: str | Path, cwd: Path | None = None) -> None:
    subprocess.run(command, cwd=cwd, check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=ROOT / "dist", help="in place of dist")
    parser.add_argument("--pack", action="store_true", help="also make an archive or installer")
    parser.add_argument("--quick", action="store_true", help="leave the bytecode to the first run")
    arguments = parser.parse_args()
    system = SYSTEMS.get(sys.platform) or sys.exit(f"There is no recipe for {sys.platform}.")
    bundle = arguments.out.resolve() / system.folder
    if bundle.exists():
        sys.exit(f"{bundle} is there already. Delete it, or give another --out.")
    try:
        build(system, bundle, precompile=not arguments.quick)
    except BaseException:
        shutil.rmtree(bundle, ignore_errors=True)
        raise
    if arguments.pack:
        system.pack(bundle, f"Sayso-{_VERSION}-{sys.platform}-{platform.machine().lower()}")
    print(bundle)


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as error:
        sys.exit(f"{Path(error.cmd[0]).name} failed, for the reason above.")
