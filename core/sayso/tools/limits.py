"""Past these sizes Sayso refuses at once and names the limit. It never reads just a part."""

from sayso.errors import InputError

MEGABYTE = 1_000_000
FILE_BYTES = 100 * MEGABYTE
UNPACKED_BYTES = 500 * MEGABYTE
ROWS = 500_000
FILES = 100_000
DEPTH = 64


class TooLarge(InputError):
    """The input is past one of the limits."""


def check_rows(count: int, name: str) -> None:
    if count > ROWS:
        raise TooLarge(f"{name} has more than {ROWS:,} rows, which is the limit. Split it up.")


def check_files(count: int, name: str) -> None:
    if count > FILES:
        raise TooLarge(
            f"{name} holds more than {FILES:,} files, which is the limit. Choose a smaller folder."
        )


def check_depth(depth: int, name: str) -> None:
    if depth > DEPTH:
        raise TooLarge(
            f"{name} is nested more than {DEPTH} levels deep, which is the limit. "
            "Use a part of it that is less deep."
        )
