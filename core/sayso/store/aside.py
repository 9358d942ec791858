"""Data that a restore replaced, and damaged databases. Both are kept until they are discarded."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal, cast

from sayso.store.home import private_folder, remove, size_of

Cause = Literal["replaced", "damaged"]

_TIME = "%Y%m%d-%H%M%S-%f"
_NAME = re.compile(r"(replaced|damaged)-(\d{8}-\d{6}-\d{6})")


@dataclass(frozen=True)
class Aside:
    path: Path
    """A folder. One that was `replaced` can be restored as a backup can."""
    cause: Cause
    time: datetime

    @property
    def bytes(self) -> int:
        return size_of(self.path)

    def discard(self) -> None:
        remove(self.path)


def new_aside(home: Path, cause: Cause) -> Aside:
    """Its folder is not made yet."""
    now = datetime.now(UTC)
    return Aside(private_folder(home / "aside") / f"{cause}-{now.strftime(_TIME)}", cause, now)


def asides(home: Path) -> list[Aside]:
    """Newest first."""
    found = [
        Aside(path, cast(Cause, name[1]), datetime.strptime(name[2], _TIME).replace(tzinfo=UTC))
        for path in home.glob("aside/*")
        if (name := _NAME.fullmatch(path.name))
    ]
    return sorted(found, key=lambda aside: aside.time, reverse=True)
