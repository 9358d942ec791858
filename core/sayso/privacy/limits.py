"""How much may be shielded at once. Light to import, so that a refusal is quick."""

from sayso.errors import InputError

LIMIT = 400_000


def check_length(characters: int) -> None:
    if characters > LIMIT:
        raise InputError(
            f"That is {characters:,} characters, and the limit for a remote model is {LIMIT:,} "
            "at once. Nothing was sent. Split the text, or use the model on this device."
        )
