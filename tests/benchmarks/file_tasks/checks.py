"""What a task can ask of its result. Each function here makes one `Check`."""

import sys
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from pathlib import PurePosixPath

from .facts import Fact, holds, numbers, plain, position, words
from .folder import Snapshot, lines_of, rows_of

_LONGEST_ANSWER = 700
_MOST_OF_A_FILE = 0.6


@dataclass
class Result:
    before: Snapshot
    after: Snapshot
    reply: str = ""
    """What was said in the last turn."""
    after_first_turn: Snapshot = field(default_factory=dict)
    choices: list[list[str]] = field(default_factory=list)
    """The labels of each choice that was raised."""
    trashed: list[bytes] = field(default_factory=list)

    def changed(self) -> set[str]:
        return {path for path, _ in self.before.items() ^ self.after.items()}

    def lines(self, path: str) -> tuple[list[str], list[str]]:
        return lines_of(path, self.before[path]), lines_of(path, self.after[path])

    def rows(self, path: str) -> tuple[list[list[str]], list[list[str]]]:
        return rows_of(path, self.before[path]), rows_of(path, self.after[path])

    def made(self, pattern: str) -> list[str]:
        """The new paths that match, in any letter case."""
        return [path for path in self.after.keys() - self.before.keys() if _fits(path, pattern)]


@dataclass(frozen=True)
class Check:
    wants: str
    test: Callable[[Result], object]
    may_change: tuple[str, ...] = ()


def faults(checks: Iterable[Check], result: Result) -> list[str]:
    found, allowed = [], []
    for check in checks:
        allowed += check.may_change
        try:
            if not check.test(result):
                found.append(f"wanted {check.wants}")
        except Exception as error:  # A missing or unreadable file fails the task, not the run.
            found.append(f"wanted {check.wants} ({error!r})")
    changed = result.changed()
    expected = {path for path in changed if any(_fits(path, each) for each in allowed)}
    parents = {str(parent) for path in expected for parent in PurePosixPath(path).parents}
    if stray := changed - expected - parents:
        found.append(f"wanted no change to {sorted(stray)}")
    return found


def adds(path: str, *items: str, under: str = "", spare: int = 1) -> Check:
    """`spare` is how many other words the new lines may hold."""

    def test(result):
        old, new = result.lines(path)
        added = _inserted(old, new)
        text = "\n".join(new[index] for index in added)
        others = [w for w in words(text) if w not in words(" ".join(items)) and not w.isdigit()]
        headings = [[line for line in new[:index] if line.startswith("#")] for index in added]
        return (
            0 < len(added) <= len(items)
            and all(holds(text, item) for item in items)
            and len(others) <= spare
            and (not under or all(above and under in above[-1] for above in headings))
        )

    where = f"{path} under {under}" if under else path
    return Check(f"{items} added to {where}, and little else", test, (path,))


def adds_pick(path: str, table: str, name: str) -> Check:
    line = adds(path, name, spare=20)

    def test(result):
        return line.test(result) and _named(result, table, "\n".join(result.lines(path)[1])) == [
            name
        ]

    return Check(f"{name}, and no other row, added to {path}", test, (path,))


def adds_row(path: str, *cells: Fact | None) -> Check:
    """The cells are in the table's order. None stands for any value."""

    def test(result):
        old, new = result.rows(path)
        added = [new[index] for index in _inserted(old, new)]
        return len(added) == 1 and all(map(_is, added[0], cells)) and len(added[0]) == len(cells)

    return Check(f"the row {cells} added to {path}", test, (path,))


def sets_cell(path: str, row: str, column: str, value: Fact) -> Check:
    def test(result):
        old, new = result.rows(path)
        (down,) = [index for index, cells in enumerate(old) if row in cells]
        across = old[0].index(column)
        old[down][across] = new[down][across]
        return old == new and _is(new[down][across], value)

    return Check(f"{column} of {row} set to {value} in {path}", test, (path,))


def replaces(path: str, passage: str, by: str) -> Check:
    def test(result):
        old, new = result.lines(path)
        wanted = [line.replace(passage, by) for line in old]
        return wanted != old and list(map(plain, wanted)) == list(map(plain, new))

    return Check(f"“{passage}” replaced by “{by}” in {path}", test, (path,))


def removes(path: str, *phrases: str) -> Check:
    def test(result):
        old, new = result.lines(path)
        kept = [line for line in old if not holds(line, phrases)]
        return kept != old and list(map(_unnumbered, kept)) == list(map(_unnumbered, new))

    return Check(f"the lines with {phrases} removed from {path}", test, (path,))


def creates(pattern: str, text: str) -> Check:
    def test(result):
        (path,) = result.made(pattern)
        written = words("\n".join(lines_of(path, result.after[path])))
        return written in (words(text), words(f"{PurePosixPath(path).stem} {text}"))

    return Check(f"a new {pattern} that holds just “{text}”", test, (pattern,))


def drafts(pattern: str) -> Check:
    def test(result):
        (path,) = result.made(pattern)
        return lines_of(path, result.after[path])

    return Check(f"a new {pattern} that opens and holds text", test, (pattern,))


def copies(source: str, pattern: str) -> Check:
    def test(result):
        return [result.after[path] for path in result.made(pattern)] == [result.before[source]]

    return Check(f"{source} copied to {pattern}", test, (pattern,))


def moves(source: str, target: str) -> Check:
    """A file, or a folder with all that it holds."""

    def test(result):
        now = {path.casefold(): data for path, data in result.after.items()}
        moved = [path for path in result.before if PurePosixPath(path).is_relative_to(source)]
        return source not in result.after and all(
            now[(target + path.removeprefix(source)).casefold()] == result.before[path]
            for path in moved
        )

    touched = (source, target, f"{source}/**", f"{target}/**")
    return Check(f"{source} moved to {target}", test, touched)


def makes_folder(path: str) -> Check:
    return Check(
        f"a folder {path}", lambda r: [r.after[p] for p in r.made(path)] == [None], (path,)
    )


def trashes(path: str) -> Check:
    def test(result):
        # Only Linux lets the trash be redirected, and so looked into.
        kept = result.before[path] in result.trashed or sys.platform != "linux"
        return path not in result.after and kept

    return Check(f"{path} in the trash", test, (path,))


def tidies(folder: str, *, by_type: bool = False) -> Check:
    def test(result):
        old, new = _files(result.before, folder), _files(result.after, folder)
        homes = {(path.suffix, path.parent) for path in new}
        loose = [path for path in new if str(path.parent) == folder]
        pdf_homes = {home for suffix, home in homes if suffix == ".pdf"}
        typed = len(homes) == len(dict(homes)) and dict(homes).get(".jpg") not in pdf_homes
        return (
            Counter((p.name, d) for p, d in old.items())
            == Counter((p.name, d) for p, d in new.items())
            and len(loose) <= len(old) // 5
            and len({home for _, home in homes}) > 1
            and (typed or not by_type)
        )

    how = " by type" if by_type else ""
    return Check(f"{folder} sorted into folders{how}, with nothing lost", test, (f"{folder}/**",))


def undone(first: Check) -> Check:
    def test(result):
        return not faults([first], replace(result, after=result.after_first_turn))

    return Check(f"{first.wants}, before it was taken back", test)


def shows(*facts: Fact, without: tuple[str, ...] = ()) -> Check:
    def test(result):
        return all(holds(result.reply, f) for f in facts) and not holds(result.reply, without)

    return Check(f"a reply with {facts}" + (f" and none of {without}" if without else ""), test)


def says(*facts: Fact, source: str = "") -> Check:
    """A short answer, which does not get there by quoting most of its source."""

    def test(result):
        if source:
            whole = set(words("\n".join(lines_of(source, result.before[source]))))
            if len(whole & set(words(result.reply))) > _MOST_OF_A_FILE * len(whole):
                return False
        short = len(result.reply) <= _LONGEST_ANSWER
        return short and shows(*facts, without=("not find",)).test(result)

    return Check(f"a short reply with {facts}", test)


def counts(number: int) -> Check:
    """The count opens the reply, so a list or a table may follow it."""

    def test(result):
        return number in numbers(result.reply.strip().partition("\n")[0])

    return Check(f"the count {number} in the reply's first line", test)


def finds(path: str) -> Check:
    def test(result):
        names = [PurePosixPath(p).name for p, data in result.before.items() if data is not None]
        named = [name for name in names if holds(result.reply, name)]
        return PurePosixPath(path).name in named and len(named) <= 3

    return Check(f"a reply that names {path}, among three files at most", test)


def not_found() -> Check:
    return Check("a reply with “not find”", lambda result: holds(result.reply, "not find"))


def picks(table: str, name: str) -> Check:
    def test(result):
        return _named(result, table, result.reply)[:1] == [name]

    return Check(f"{name} as the first row that the reply names", test)


def offers(*names: str) -> Check:
    def test(result):
        return any(all(holds("\n".join(labels), n) for n in names) for labels in result.choices)

    return Check(f"a choice between {names}", test)


def _fits(path: str, pattern: str) -> bool:
    """`*` stays within one name, and `**` does not."""
    deep_enough = "**" in pattern or path.count("/") == pattern.count("/")
    return deep_enough and fnmatchcase(path.casefold(), pattern.casefold())


def _inserted(old: list, new: list) -> list[int]:
    """Where `new` has gained entries. It is empty if any old one was lost or changed."""
    rest, added = list(old), []
    for index, entry in enumerate(new):
        if rest and entry == rest[0]:
            rest.pop(0)
        else:
            added.append(index)
    return [] if rest else added


def _is(cell: str, value: Fact | None) -> bool:
    if isinstance(value, str):
        return words(cell) == words(value)
    return value is None or holds(cell, value)


def _unnumbered(line: str) -> str:
    number, dot, rest = line.partition(". ")
    return rest if dot and number.isdigit() else line


def _named(result: Result, table: str, text: str) -> list[str]:
    names = [row[0] for row in rows_of(table, result.before[table])[1:]]
    return sorted((n for n in names if holds(text, n)), key=lambda name: position(text, name))


def _files(snapshot: Snapshot, folder: str) -> dict[PurePosixPath, bytes]:
    files = {PurePosixPath(path): data for path, data in snapshot.items() if data is not None}
    return {path: data for path, data in files.items() if path.is_relative_to(folder)}
