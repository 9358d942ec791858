"""Check the tasks with no model: `python -m tests.benchmarks.practice.soundness`.

Each must fail when nothing is done, and succeed by its reference solution. On a site, that goes
over HTTP, by the links and forms that the pages really hold.
"""

import shutil
import tempfile
from itertools import accumulate
from pathlib import Path
from urllib.parse import urlencode, urljoin
from urllib.request import ProxyHandler, build_opener

import lxml.html

from ..file_tasks.folder import snapshot
from .chores import Chore
from .errands import Errand
from .markup import address_of
from .server import Server
from .site import Deed, Form, slug
from .sitting import is_done
from .splits import SPLITS, tasks_of

_MOST_CLICKS = 3


def is_sound_chore(chore: Chore, scratch: Path) -> bool:
    if not (original := scratch / chore.folder.name).exists():
        chore.folder.build(original)
    folder, trash = scratch / chore.id / "folder", scratch / chore.id / "trash"
    first = snapshot(shutil.copytree(original, folder))
    was_done = is_done(chore, first, folder, trash)
    chore.solve(folder, trash)
    return not was_done and is_done(chore, first, folder, trash)


def is_sound_errand(errand: Errand) -> bool:
    with Server(errand.site) as server:
        _fetch(server, "/")
        was_done = errand.is_done(server)
        _solve(errand, server)
        return not was_done and errand.is_done(server) and len(errand.place.trail) <= _MOST_CLICKS


def _solve(errand: Errand, server: Server) -> None:
    place, page = errand.place, _fetch(server, "/")
    for path in accumulate(f"/{part}" for part in place.path.split("/") if part):
        page = _follow(server, page, path)
    if not isinstance(thing := place.thing, Form | Deed):
        return
    action = address_of(place.path, thing)
    if isinstance(thing, Deed) and thing.confirm:
        page = _follow(server, page, action)
    (form,) = [form for form in page.forms if form.action == action]
    if isinstance(thing, Form):
        (field,) = [field for field in thing.fields if field.label == errand.key]
        form.fields[field.name] = slug(errand.value) if field.options else errand.value
    _fetch(server, action, urlencode(form.form_values()).encode())


def _follow(server: Server, page, path: str):
    if not page.xpath("//a[@href=$path]", path=path):
        raise SystemExit(f"{server.site.name} has no link to {path}.")
    return _fetch(server, path)


def _fetch(server: Server, path: str, data: bytes | None = None):
    with _OPENER.open(urljoin(server.url, path), data) as response:
        return lxml.html.fromstring(response.read().decode())


_OPENER = build_opener(ProxyHandler({}))


def main() -> None:
    earlier = set()
    for split in SPLITS:
        tasks = tasks_of(split)
        with tempfile.TemporaryDirectory() as scratch:
            for task in tasks:
                if not (
                    is_sound_errand(task) if task.is_web else is_sound_chore(task, Path(scratch))
                ):
                    raise SystemExit(f"{task.id} of {split} is not sound.")
        used = {task.request for task in tasks} | {task.site.name for task in tasks if task.is_web}
        used |= {Path(n).name.lower() for t in tasks if not t.is_web for n in t.folder.files}
        if shared := used & earlier:
            raise SystemExit(f"The splits share {sorted(shared)}.")
        earlier |= used
        on_sites, unclear = sum(t.is_web for t in tasks), sum(t.owes_question for t in tasks)
        print(f"{split}: {len(tasks)} sound tasks, {on_sites} on sites, {unclear} owe a question")


if __name__ == "__main__":
    main()
