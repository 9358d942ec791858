"""Errors whose message is written for the user: the cause, then the next step."""


class SaysoError(Exception):
    """Something went wrong that the user can understand, and often mend."""


class InputError(SaysoError):
    """What the user gave cannot be used. The command line exits with status 2."""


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
