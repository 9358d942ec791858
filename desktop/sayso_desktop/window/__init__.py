"""The window."""

import gc
import os
import sys
from importlib import import_module


def main() -> int:
    """Open the window, or raise the one that is open. Returns the exit status."""
    # Looking for them reads the metadata of every installed package.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    from sayso.store.home import default_home
    from sayso_desktop.window.instance import Instance

    instance = Instance(default_home())
    with instance.claim() as is_first:
        if not is_first:
            print("Sayso is open already, and has been brought to the front.", file=sys.stderr)
            return 0
        gc.disable()  # Until the window is up: starting makes many objects, and little garbage.
        # Before PySide, which reads the source of every module that is imported after it.
        import_module("sayso.app")
        from sayso_desktop.window.program import run

        return run(instance)
