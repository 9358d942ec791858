"""Errors whose message is written for the user: the cause, then the next step."""

import os


class SaysoError(Exception):
    """Something went wrong that the user can understand, and often mend."""


class InputError(SaysoError):
    """What the user gave cannot be used. The command line exits with status 2."""


class DamagedData(SaysoError):
    """A file of Sayso's is no longer a sound database."""


class Cancelled(Exception):
    """Long work noticed that it is no longer wanted."""


def unexpected(error: Exception) -> str:
    """What to tell the user about an error that no one foresaw."""
    if isinstance(error, MemoryError):
        return "Memory ran out. Close other programs, or choose a smaller model."
    if isinstance(error, OSError) and error.strerror:
        where = f" ({error.filename})" if error.filename else ""
        return f"{error.strerror}{where}. Mend that, and try again."
    return (
        f"Sayso hit a fault of its own ({type(error).__name__}: {error}). "
        "Run it with SAYSO_DEBUG=1 for details to report."
    )


def logs_everything() -> bool:
    """Whether the user has asked for messages and libraries' output, which may quote them."""
    return os.environ.get("SAYSO_DEBUG") == "raw"


def log_fault(error: BaseException) -> None:
    """Log where an error arose, leaving out its message and paths, which may be the user's."""
    import logging
    import traceback

    if logs_everything():
        logging.getLogger("sayso").error("".join(traceback.format_exception(error)))
        return
    lines: list[str] = []
    chain: list[BaseException] = []
    cause: BaseException | None = error
    while cause is not None and cause not in chain:
        lines.append(f"{'Caused by' if chain else 'Fault:'} {type(cause).__qualname__}")
        for frame, line in traceback.walk_tb(cause.__traceback__):
            module = frame.f_globals.get("__name__")
            lines.append(f"  {module}, line {line}, in {frame.f_code.co_qualname}")
        chain.append(cause)
        cause = cause.__cause__ or cause.__context__
    logging.getLogger("sayso").error("\n".join(lines))
