"""Runs the scripts in a page's frames, and joins what they read. Used off the GUI thread."""

import json
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from PySide6.QtWebEngineCore import QWebEngineFrame

from sayso.tools.web.addresses import site_of
from sayso_desktop.browser.tab import WORLD, Tab

T = TypeVar("T")
Reading = dict[str, Any]

_SECONDS_TO_ANSWER = 8
_MOST_FRAMES = 12


class OnGui(Protocol):
    def __call__(self, function: Callable[[], T], /) -> T: ...


class Silent(Exception):
    """The page's scripts did not answer: it hangs, or has crashed."""


@dataclass(frozen=True)
class _Frame:
    handle: QWebEngineFrame
    parent: int
    holder: str
    """The ref of its element in the parent."""


class Frames:
    """A control's ref is its frame's number, a dot, and its ref there. The page is frame 0."""

    def __init__(self, tab: Tab, on_gui: OnGui) -> None:
        self._tab = tab
        self._on_gui = on_gui
        self._inner: dict[int, _Frame] = {}

    def call(self, frame: int, name: str, *arguments: object) -> Any:
        """None if the frame has gone, or is between two documents."""
        if frame and frame not in self._inner:
            return None
        return self._run(self._inner[frame].handle if frame else None, name, arguments)

    def on(self, ref: str, name: str, *arguments: object) -> Any:
        frame, _, own = ref.partition(".")
        return self.call(int(frame), name, own, *arguments)

    def aim(self, ref: str) -> Reading:
        """Where a control is in the view, or else why it cannot be clicked."""
        spot: Reading = self.on(ref, "aim") or {"gone": True}
        frame = self._inner.get(int(ref.partition(".")[0]))
        while frame and "x" in spot:
            corner = self.call(frame.parent, "cornerOf", frame.holder) or {}
            spot = {axis: spot[axis] + corner[axis] for axis in "xy" if axis in corner}
            frame = self._inner.get(frame.parent)
        return spot

    def read(self, seek: tuple[str, ...]) -> Reading | None:
        if (page := self.call(0, "read", seek)) is None:
            return None
        self._inner = {}
        waiting = [(0, self._on_gui(self._tab.page.mainFrame), _numbered(page, 0, ""))]
        for parent, handle, reading in waiting:
            holders = reading.pop("frames")
            for child in self._on_gui(handle.children)[:_MOST_FRAMES] if holders else ():
                inner = self._run(child, "read", [seek]) if len(waiting) < _MOST_FRAMES else None
                if inner and (holder := _holder(inner, holders)):
                    number = len(waiting)
                    self._inner[number] = _Frame(child, parent, holder)
                    is_foreign = site_of(inner["url"]) not in ("", site_of(page["url"]))
                    origin = inner["url"] if is_foreign else ""
                    waiting.append((number, child, _numbered(inner, number, origin)))
        for _, _, inner in waiting[1:]:
            for key in ("controls", "forms", "lists", "alerts", "secrets"):
                page[key] += inner[key]
            page["text"] += f"\n{inner['text']}"
        del page["size"]
        return dict(page)

    def _run(self, frame: QWebEngineFrame | None, name: str, arguments: object) -> Any:
        script = f"globalThis.sayso && JSON.stringify(sayso.{name}(...{json.dumps(arguments)}))"
        answer: Future[object] = Future()

        def start() -> None:
            if self._tab.has_crashed or (frame and not frame.isValid()):
                answer.set_result(None)
            else:
                (frame or self._tab.page).runJavaScript(script, WORLD, answer.set_result)

        self._on_gui(start)
        for _ in range(_SECONDS_TO_ANSWER * 10):
            if wait([answer], 0.1).done:
                text = answer.result()
                return json.loads(text) if isinstance(text, str) and text else None
            if self._tab.has_crashed or self._tab.is_loading:
                return None
        if frame:  # An advert that hangs is no reason to give up on the page.
            return None
        raise Silent


def _holder(inner: Reading, holders: list[Reading]) -> str | None:
    """Qt does not say which element holds a frame, so its size and address have to."""
    fitting = [each for each in holders if [each["width"], each["height"]] == inner["size"]]
    fitting.sort(key=lambda each: each["src"] != inner["url"])
    if not fitting:
        return None
    holders.remove(fitting[0])
    return str(fitting[0]["ref"])


def _numbered(reading: Reading, frame: int, origin: str) -> Reading:
    for form in reading["forms"]:
        form["ref"] = f"{frame}.{form['ref']}"
    for control in reading["controls"]:
        form = control.get("form") and f"{frame}.{control['form']}"
        control.update(ref=f"{frame}.{control['ref']}", form=form or "", origin=origin)
    for item in (item for items in reading["lists"] for item in items):
        item["controls"] = [f"{frame}.{ref}" for ref in item["controls"]]
    return reading
