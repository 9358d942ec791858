"""Numbers, times and names, as a person would say them."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path, PurePath


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def size(byte_count: int) -> str:
    if byte_count >= 1e9:
        return f"{byte_count / 1e9:.1f} GB"
    return f"{max(1, round(byte_count / 1e6))} MB"


def moment(time: datetime) -> str:
    local, now = time.astimezone(), datetime.now().astimezone()
    if local.date() == now.date():
        return f"Today, {local:%H:%M}"
    year = "" if local.year == now.year else f" {local.year}"
    return f"{local.day} {local:%b}{year}, {local:%H:%M}"


def listing(names: Sequence[str], most: int = 3) -> str:
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def model_name(name: str) -> str:
    """A hub name without its owner, or a folder without its parents."""
    return PurePath(name).name or name


def place(path: Path) -> str:
    home = Path.home()
    return str("~" / path.relative_to(home)) if path.is_relative_to(home) else str(path)
