"""Keeps .venv in step with the pins. Standard library only."""

from __future__ import annotations

import compileall
import hashlib
import importlib.util
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import machine
from machine import SetupError, say

ROOT = Path(__file__).resolve().parents[1]
PYPROJECT = ROOT / "pyproject.toml"
PINS = ROOT / "packaging" / "pins.txt"

_WITH_TOOLS = ".[dev]"
_TORCH_INDEXES = "https://download.pytorch.org/whl"
_GIVE_UP_SOON = ["--retries=1", "--timeout=8"]


class Environment:
    def __init__(self, folder: Path = ROOT / ".venv") -> None:
        self.folder = folder
        self.python = self.program("python")
        self._stamp = folder / "sayso-installed"

    def program(self, name: str) -> Path:
        if sys.platform == "win32":
            return self.folder / "Scripts" / f"{name}.exe"
        return self.folder / "bin" / name

    def site_packages(self) -> list[Path]:
        layouts = ("Lib/site-packages", "lib/python*/site-packages")
        return [site for layout in layouts for site in self.folder.glob(layout)]

    def prepare(self, dev: bool) -> None:
        """Install whatever is missing. With `dev`, that includes the tools that check the code."""
        target = _WITH_TOOLS if dev else "."
        if self._is_current(target):
            return
        self.folder.mkdir(exist_ok=True)
        with _alone(self.folder / "sayso-installing"):
            # The stamp is written last, so a start after an interruption comes back here.
            self._stamp.unlink(missing_ok=True)
            self._install(target)
            self._stamp.write_bytes(self._fingerprint(target))

    def _is_current(self, target: str) -> bool:
        return (
            self.python.exists()
            and self.program("sayso").exists()
            and self._stamp.exists()
            and self._stamp.read_bytes() in map(self._fingerprint, (target, _WITH_TOOLS))
        )

    def _fingerprint(self, target: str) -> bytes:
        """It includes the place and the interpreter, since an environment is tied to both."""
        place = f"{self.folder} {self.python.resolve()} {target}".encode(errors="replace")
        return hashlib.sha256(place + PINS.read_bytes() + PYPROJECT.read_bytes()).digest()

    def _install(self, target: str) -> None:
        say(f"Installing Sayso's libraries in {self.folder}. This can take a few minutes.")
        for site in self.site_packages():
            _forget_half_installed(site)
        if not self._has_pip():
            self._create()
        self._install_torch()
        pinned = ["--constraint", PINS.relative_to(ROOT).as_posix()]
        # Sayso is built in this environment, so that what builds it is pinned too.
        for wanted in (["hatchling", "editables"], ["--no-build-isolation", "--editable", target]):
            if not self._pip(*pinned, *wanted):
                raise _failed("Sayso's libraries")
        # pip compiles no editable package, and with PYTHONDONTWRITEBYTECODE nor does a start.
        for source in ("core", "desktop"):
            compileall.compile_dir(ROOT / source, quiet=2)

    def _create(self) -> None:
        if importlib.util.find_spec("ensurepip") is None:
            machine.install_venv_module()
        for part in ("bin", "Scripts", "lib", "Lib"):
            shutil.rmtree(self.folder / part, ignore_errors=True)
        command = [sys.executable, "-m", "venv", str(self.folder)]
        if subprocess.run(command, stdin=subprocess.DEVNULL, stdout=sys.stderr).returncode:
            raise SetupError(
                f"Python could not make {self.folder}, for the reason above. "
                "Mend that, and start again."
            )

    def _install_torch(self) -> None:
        version = pinned_torch()
        if any(any(site.glob(f"torch-{version}*.dist-info")) for site in self.site_packages()):
            return
        *preferred, ordinary = torch_sources(version, sys.platform, machine.has_nvidia_card())
        if any(self._pip("--no-deps", *source, tentative=True) for source in preferred):
            return
        if preferred:
            say("The build of torch that suits this machine cannot be had. Taking the usual one.")
        if not self._pip("--no-deps", *ordinary):
            raise _failed(f"torch {version}")

    def _pip(self, *arguments: str, tentative: bool = False) -> bool:
        # Standard input and output belong to the command that follows the installation.
        return not subprocess.run(
            [self.python, "-m", "pip", "install", "--disable-pip-version-check", *arguments],
            cwd=ROOT,
            stdin=subprocess.DEVNULL,
            stdout=sys.stderr,
            stderr=subprocess.DEVNULL if tentative else None,
        ).returncode

    def _has_pip(self) -> bool:
        try:
            command = [str(self.python), "-m", "pip", "install", "--help"]
            return not subprocess.run(command, capture_output=True).returncode
        except OSError:
            return False


def pinned_torch() -> str:
    pins = PINS.read_text(encoding="utf-8").splitlines()
    return next(pin.split()[0].partition("==")[2] for pin in pins if pin.startswith("torch=="))


def torch_sources(version: str, platform: str, has_nvidia_card: bool) -> list[list[str]]:
    """pip's arguments for each way to get torch, best first. pip's own sources come before ours.

    PyPI's build has CUDA on Linux, and only there.
    """
    if platform == "linux" and not has_nvidia_card:
        build = "cpu"
    elif platform == "win32" and has_nvidia_card:
        build = "cu130"
    else:
        return [[f"torch=={version}"]]
    wanted = [f"torch=={version}+{build}", *_GIVE_UP_SOON]
    return [wanted, [*wanted, f"--index-url={_TORCH_INDEXES}/{build}"], [f"torch=={version}"]]


def _forget_half_installed(site: Path) -> None:
    """pip takes a package that it was killed in the middle of for a whole one."""
    # pip writes INSTALLER after a package's files, and renames to ~… what it is removing.
    unfinished = [info for info in site.glob("*.dist-info") if not (info / "INSTALLER").exists()]
    for folder in (*unfinished, *site.glob("~*")):
        shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def _alone(lock: Path) -> Iterator[None]:
    """An OS lock, which is let go however its holder ends."""
    with lock.open("a") as handle:
        try:
            if sys.platform == "win32":
                import msvcrt

                msvcrt.locking(handle.fileno(), msvcrt.LK_NBLCK, 1)
            else:
                import fcntl

                fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            raise SetupError(
                "Another start of Sayso is installing its libraries. Try again when it is done."
            ) from None
        yield


def _failed(what: str) -> SetupError:
    return SetupError(
        f"pip could not install {what}, for the reason above. Check the connection and the free "
        "disk space, and start again: what is installed already is kept."
    )
