"""The browser, on Qt WebEngine. Only `offscreen` is safe to import without Qt.

- `scripts`: what runs in each frame, to read it and to find where to click
- `traffic`: which of a page's requests may leave
- `tab`: one task's page and cookies, on the GUI thread
- `hands`: keeps the user's input and the agent's apart
- `frames`: runs the scripts, and joins the readings of a page's frames
- `devices`: the agent's mouse and keyboard
- `driver`: carries out one order, and waits for the page to settle
- `host`: the core's `Browser`, in a process that has a Qt application
- `offscreen`: the same in a process of its own, for the command line and for scripts
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sayso_desktop.browser.offscreen import OffscreenBrowser

__all__ = ["OffscreenBrowser"]


def __getattr__(name: str) -> object:
    """The window has no use for it, and starts sooner without."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from sayso_desktop.browser.offscreen import OffscreenBrowser

    return OffscreenBrowser
