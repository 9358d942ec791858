"""Adds Sayso to your applications menu on Linux, or takes it out. Standard library only."""

import argparse
import os
import re
import shutil
import sys
from pathlib import Path

import machine

_HERE = Path(__file__).resolve().parent


def add(command: Path, data: Path) -> Path:
    """`data` is the user's XDG data folder. Returns the entry."""
    for source, target in _icons(data).items():
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target)
    template = (_HERE / "linux" / "sayso.desktop").read_text(encoding="utf-8")
    entry = _entry(data)
    entry.parent.mkdir(parents=True, exist_ok=True)
    entry.write_text(template.replace("Exec=sayso", f"Exec={_quoted(command)}"), encoding="utf-8")
    return entry


def remove(data: Path) -> None:
    for file in (_entry(data), *_icons(data).values()):
        file.unlink(missing_ok=True)


def _entry(data: Path) -> Path:
    return data / "applications" / "sayso.desktop"


def _icons(data: Path) -> dict[Path, Path]:
    theme = data / "icons" / "hicolor"
    return {
        icon: theme / f"{icon.stem}x{icon.stem}" / "apps" / "sayso.png"
        for icon in (_HERE / "icons").glob("*.png")
    }


def _quoted(command: Path) -> str:
    """An entry's reader unescapes twice: first the value, and then each argument."""
    argument = re.sub(r'(["`$\\])', r"\\\1", str(command)).replace("%", "%%")
    return '"' + argument.replace("\\", "\\\\").replace("\n", "\\n") + '"'


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", nargs="?", help="the `sayso` program, if not this checkout's")
    parser.add_argument("--remove", action="store_true")
    arguments = parser.parse_args()
    data = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share")
    if arguments.remove:
        remove(data)
        print("Sayso is out of the menu. Your tasks and settings are kept.")
        return
    wanted = arguments.command or str(_HERE.parent / ".venv" / "bin" / "sayso")
    if not (command := shutil.which(wanted)):
        sys.exit(f"There is no program {wanted}. Install Sayso first, or give the program's path.")
    machine.require_qt_libraries(on_screen=True)  # A start from the menu would fail unseen.
    print(f"Sayso is in the menu: {add(Path(command).absolute(), data)}")


if __name__ == "__main__":
    try:
        main()
    except machine.SetupError as error:
        sys.exit(str(error))
