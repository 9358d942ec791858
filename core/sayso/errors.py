"""Errors whose message is written for the user: the cause, then the next step."""


class SaysoError(Exception):
    """Something went wrong that the user can understand, and often mend."""


class InputError(SaysoError):
    """What the user gave cannot be used. The command line exits with status 2."""


class Cancelled(Exception):
    """Long work noticed that it is no longer wanted."""
