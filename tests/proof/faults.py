"""Silent failures: each happens once, beneath the agent, which goes on to report success."""

import contextlib
from dataclasses import replace
from unittest.mock import patch

from sayso.agent.skills import choosing, editing
from sayso.tools import disk
from sayso.tools.tables import read_table


@contextlib.contextmanager
def _once(owner, name, instead):
    """The first call goes to `instead`, which is handed the real function first."""
    real, fired = getattr(owner, name), []

    def either(*arguments, **options):
        fired.append(True)
        return (real if fired[1:] else lambda *a, **o: instead(real, *a, **o))(
            *arguments, **options
        )

    with patch.object(owner, name, either):
        yield fired


def _nothing(*_, **__):
    return None


def write_lost():
    return _once(disk, "write", _nothing)


def write_cut_short():
    def half(write, path, content, scratch, **options):
        write(path, content[: len(content) * 2 // 3], scratch, **options)

    return _once(disk, "write", half)


def move_lost():
    return _once(disk, "move", _nothing)


def copy_empty():
    return _once(disk, "copy", lambda _, source, target, scratch: target.touch())


def trash_lost():
    import send2trash  # Not before the trash has been moved: it reads its place on import.

    return _once(send2trash, "send2trash", _nothing)


def _neighbour(rows, number):
    at = [row.number for row in rows].index(number)
    return rows[at - 1 if at else 1]


def wrong_row_set():
    def beside(plan, workspace, path, number, *rest):
        return plan(workspace, path, _neighbour(read_table(path).rows, number).number, *rest)

    return _until_repaired("plan_set_cell", beside)


def wrong_row_removed():
    def beside(plan, workspace, path, number, *rest):
        return plan(workspace, path, _neighbour(read_table(path).rows, number).number, *rest)

    return _until_repaired("plan_remove_row", beside)


def wrong_line_removed():
    def other(plan, workspace, path, old, new):
        lines = [each.strip("-0123456789. ") for each in path.read_text().splitlines()]
        return plan(workspace, path, [e for e in lines if e and old not in e][-1], new)

    return _until_repaired("plan_replace", other)


@contextlib.contextmanager
def _until_repaired(name, instead):
    """A change is planned again after its approval, so the fault lasts until it is written."""
    real, write, fired = getattr(editing, name), disk.write, []

    def written(*arguments, **options):
        fired.append(True)
        write(*arguments, **options)

    def planned(*arguments):
        return real(*arguments) if fired else instead(real, *arguments)

    with patch.object(editing, name, planned), patch.object(disk, "write", written):
        yield fired


def wrong_row_chosen():
    def beside(settle, work, choice):
        chosen = settle(work, choice)
        row = _neighbour(choice.table.rows, chosen.row.number)
        return replace(chosen, row=row, name=next(iter(row.text.values())))

    return _once(choosing, "settle", beside)


class _Forgetful(list):
    """Keeps an order just long enough to thank the customer for it."""

    def __init__(self, earlier):
        super().__init__(earlier)
        self.fired, self._kept = [], len(earlier)

    def __iter__(self):
        orders = self[:]
        if len(self) > self._kept and not self.fired:
            self.fired.append(self.pop())
        return iter(orders)


@contextlib.contextmanager
def form_refused(shop):
    shop.orders = _Forgetful(shop.orders)
    yield shop.orders.fired
