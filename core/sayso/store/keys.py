"""Keys and other secrets: in the system keyring, or else in memory. Never in a file of Sayso's."""

import contextlib
import hashlib
import os
from pathlib import Path

ENVIRONMENT_KEY = "SAYSO_API_KEY"


class Keys:
    """A call may block while the keyring asks to be unlocked, so keep it off the GUI thread."""

    def __init__(self, home: Path) -> None:
        # Two homes on one account must not see each other's keys.
        self._service = "Sayso " + hashlib.sha256(os.fsencode(home)).hexdigest()[:8]
        self.in_memory: dict[str, str] = {}
        """Keys that the keyring would not take. Workers are handed them over a pipe."""

    def set(self, remote: str, key: str) -> bool:
        """Keep a key. False means that there is no keyring, and it lasts for this run only."""
        import keyring

        # Back ends raise errors of their own, and the null one drops writes, so read it back.
        with contextlib.suppress(Exception):
            keyring.set_password(self._service, remote, key)
        if self._from_keyring(remote) == key:
            self.in_memory.pop(remote, None)
            return True
        self.in_memory[remote] = key
        return False

    def get(self, remote: str) -> str | None:
        return self.kept(remote) or os.environ.get(ENVIRONMENT_KEY)

    def kept(self, name: str) -> str | None:
        """Only what was set under this name: never the environment's key, which is a model's."""
        return self.in_memory.get(name) or self._from_keyring(name)

    def forget(self, remote: str) -> None:
        import keyring

        self.in_memory.pop(remote, None)
        with contextlib.suppress(Exception):
            keyring.delete_password(self._service, remote)

    def _from_keyring(self, remote: str) -> str | None:
        import keyring

        try:
            return keyring.get_password(self._service, remote)
        except Exception:
            return None
