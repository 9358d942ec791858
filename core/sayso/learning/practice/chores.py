"""Exercises on a folder, made from whatever it holds."""

import re
from collections import Counter
from collections.abc import Callable
from decimal import Decimal
from pathlib import PurePosixPath
from random import Random
from typing import Any

from sayso.events.forks import Change
from sayso.learning.practice.exercises import Exercise
from sayso.learning.practice.folders import Folder
from sayso.learning.practice.subjects import Scene, Unfit, spoken
from sayso.learning.practice.users import User
from sayso.learning.practice.wordings import library, phrase, say, words_of
from sayso.tools.tables import Column, Table

_DRAWS = 25
_OPEN = 0.07
"""The share of requests that leave out a value, and again of those that fit two files."""
_SHORT_LINE = 8
_LONGEST_NAME = 60


class _Draft(Scene):
    """Gathers what the user knows, how they put it, and what they leave open."""

    def __init__(self, kind: str, folder: Folder, rng: Random) -> None:
        super().__init__(folder, rng)
        self.kind, self.wordings = kind, library("files.toml")[kind]
        self.form = "ask"
        self.facts: dict[str, str] = {}
        self.slots: dict[str, str] = {}
        self.untold: list[str] = []
        self.likes: tuple[str, ...] = ()

    def about(self, path: str, *, loosely: bool = False) -> PurePosixPath:
        self.facts["file"] = path
        if self.rng.random() < _OPEN:
            self.slots["file"] = self.twin(path)
            self.untold.append("file")
        else:
            self.slots["file"] = self.naming(path, loosely=loosely)
        return PurePosixPath(path)

    def knows(self, topic: str, fact: str, said: str = "") -> None:
        self.facts[topic], self.slots[topic] = fact, said or fact
        form = f"without_{topic}"
        if form in self.wordings and self.form == "ask" and self.rng.random() < _OPEN:
            self.form = form
            self.untold.append(topic)

    def quoting(self, text: str) -> str:
        is_bare = len(text.split()) <= 4 and self.rng.random() < 0.6
        return text if is_bare else self.rng.choice(['"{}"', '"{}"', "'{}'"]).format(text)

    def done(self, *goal: Change, **checks: Any) -> Exercise:
        rng, slots = self.rng, self.slots
        plain = self.wordings[self.form].strip().splitlines()[0]
        user = User(
            facts=self.facts | {"intent": say(plain, rng, **slots)},
            untold=tuple(self.untold),
            patience=rng.randint(1, 3),
            likes=self.likes,
        )
        return Exercise(
            id="",
            kind=self.kind,
            origin=self.folder.origin,
            request=phrase(self.wordings[self.form], rng, **slots),
            place=self.folder.place,
            goal=goal,
            user=user,
            props=tuple(self.props),
            **checks,
        )


def chore(kind: str, folder: Folder, rng: Random) -> Exercise | None:
    """None if the folder holds nothing that suits this kind."""
    for _ in range(_DRAWS):
        try:
            return CHORES[kind](_Draft(kind, folder, rng))
        except Unfit:
            continue
    return None


def _destination(draft: _Draft, file: PurePosixPath) -> tuple[str, list[Change]]:
    """The file's path in another folder, and the making of that folder if it is new."""
    places = [each for each in draft.subfolders if each != str(file.parent)]
    if places:
        place, made = draft.one_of(places), []
        draft.knows("folder", place, draft.naming_folder(place))
    else:
        place = draft.free(draft.invent("folders"))
        made = [Change(kind="create", target=place)]
        draft.knows("folder", place, f"a new folder called {place}")
    return draft.free(f"{place}/{file.name}"), made


def _move(draft: _Draft) -> Exercise:
    file = draft.about(draft.any_file())
    target, made = _destination(draft, file)
    return draft.done(*made, Change(kind="move", target=str(file), value=target))


def _copy(draft: _Draft) -> Exercise:
    file = draft.about(draft.any_file())
    target, made = _destination(draft, file)
    return draft.done(*made, Change(kind="create", target=target), original=str(file))


def _rename(draft: _Draft) -> Exercise:
    file = draft.about(draft.any_file())
    stem = draft.styled(say(draft.things["renamed"], draft.rng, old=spoken(file.stem)))
    name = stem + file.suffix
    said = name if draft.rng.random() < 0.55 else draft.quoting(stem)
    draft.knows("name", name, said)
    target = draft.free(str(file.parent / name))
    return draft.done(Change(kind="move", target=str(file), value=target))


def _delete(draft: _Draft) -> Exercise:
    return draft.done(Change(kind="remove", target=str(draft.about(draft.any_file()))))


def _make_folder(draft: _Draft) -> Exercise:
    name = draft.invent("folders")
    path = PurePosixPath(draft.free(draft.somewhere(name) if draft.rng.random() < 0.5 else name))
    if path.parent.name:
        draft.form = "inside"
        draft.knows("folder", str(path.parent), draft.naming_folder(str(path.parent)))
    draft.knows("name", path.name, draft.quoting(path.name))
    return draft.done(Change(kind="create", target=str(path)))


def _create(draft: _Draft) -> Exercise:
    name = draft.styled(draft.invent("notes")) + draft.rng.choice([".txt", ".md"])
    text = draft.invent("sentences")
    draft.knows("name", draft.free(name))
    draft.knows("text", text, draft.rng.choice(['"{}"', '"{}"', "'{}'"]).format(text))
    return draft.done(Change(kind="create", target=name, value=text))


def _append(draft: _Draft) -> Exercise:
    path, line = draft.plain_file()
    if line.casefold() in draft.text(path).casefold():
        raise Unfit
    draft.about(path)
    draft.knows("text", line, draft.quoting(line))
    return draft.done(Change(kind="edit", target=path, value=line))


def _short_line(draft: _Draft, path: str) -> str:
    """One whose words are not all in any other."""
    lines = draft.lines(path)
    line = draft.one_of([each for each in lines if len(each.split()) <= _SHORT_LINE])
    own = set(words_of(line))
    if re.search(r"[\"'“”{}]", line) or sum(own <= set(words_of(each)) for each in lines) > 1:
        raise Unfit
    return line


def _replace(draft: _Draft) -> Exercise:
    path, new = draft.plain_file()
    text, old = draft.text(path).casefold(), _short_line(draft, path)
    if text.count(old.casefold()) > 1 or new.casefold() in text:
        raise Unfit
    draft.about(path)
    draft.knows("text", old, draft.quoting(old))
    draft.knows("new", new, draft.quoting(new))
    return draft.done(Change(kind="edit", target=path, value=new), loses=old)


def _remove_line(draft: _Draft) -> Exercise:
    path, _ = draft.plain_file()
    line = _short_line(draft, path)
    draft.about(path)
    draft.knows("text", line, draft.quoting(line if line[1:] != line[1:].lower() else line.lower()))
    return draft.done(Change(kind="edit", target=path, value=line), loses=line)


def _labels_and_figures(draft: _Draft, table: Table) -> tuple[Column, Column]:
    """The column that names each row, and one of numbers."""
    texts = [each for each in table.columns if each.kind == "text"]
    names = [
        c for c in texts if len({r.text[c.name] for r in table.rows} - {""}) == len(table.rows)
    ]
    names = [c for c in names if all(len(row.text[c.name]) <= _LONGEST_NAME for row in table.rows)]
    numbers = [each for each in table.columns if each.kind == "number"]
    prices = [each for each in numbers if spoken(each.name) == "price"]
    return draft.one_of(names[:1]), draft.one_of(numbers + prices * 3)


def _pick(draft: _Draft) -> Exercise:
    rng, (source, table) = draft.rng, draft.table()
    label, column = _labels_and_figures(draft, table)
    figures = [(v, row) for row in table.rows if isinstance(v := row.values[column.name], Decimal)]
    name, thing = spoken(column.name), spoken(PurePosixPath(source).stem).removesuffix("s")
    is_least = name == "price" or (name != "rating" and rng.random() < 0.5)
    best = (min if is_least else max)(figure for figure, _ in figures)
    tied = [row for figure, row in figures if figure == best]
    path, _ = draft.plain_file()
    if len(tied) > 3 or any(row.text[label.name] in draft.text(path) for row in tied):
        raise Unfit
    rng.shuffle(tied)
    names = [row.text[label.name] for row in tied]
    draft.untold += ["item"] * (len(tied) > 1)
    draft.likes = tuple(tied[0].text.values())
    bests = draft.wordings["best"]
    wanted = bests.get(name, bests["least" if is_least else "most"])
    draft.facts |= {"item": names[0], "file": path, "table": source}
    draft.slots |= {
        "best": say(wanted, rng, thing=thing, column=name, table=PurePosixPath(source).name),
        "file": draft.naming(path, loosely=True),
    }
    first, *others = (Change(kind="edit", target=path, value=each) for each in names)
    extras = " ".join(cell for row in tied for key, cell in row.text.items() if key != label.name)
    return draft.done(first, equals=tuple((each,) for each in others), extras=extras)


def _look_up(draft: _Draft) -> Exercise:
    if draft.folder.origin == "sample" and draft.rng.random() < 0.7:
        known = draft.rng.choice(draft.things["questions"])
        draft.form, draft.slots["question"] = "question", say(known["ask"], draft.rng)
        return draft.done(answer=known["answer"])
    source, table = draft.table()
    label, column = _labels_and_figures(draft, table)
    row = draft.one_of([each for each in table.rows if each.text[column.name]])
    name = row.text[label.name]
    if sum(name.casefold() in each.text[label.name].casefold() for each in table.rows) > 1:
        raise Unfit
    draft.facts |= {"file": source, "item": name}
    draft.slots |= {"file": draft.naming(source), "item": name, "column": spoken(column.name)}
    return draft.done(answer=row.text[column.name])


def _find(draft: _Draft) -> Exercise:
    if draft.rng.random() < 0.5:
        path = draft.any_file()
        said = draft.naming(path, loosely=True)
    else:
        texts = {path: set(words_of(draft.text(path))) for path in draft.folder.files[:40]}
        counts = Counter(root for words in texts.values() for root in {w[:5] for w in words})
        path = draft.one_of([each for each in texts if texts[each]])
        rare = [w for w in sorted(texts[path]) if w.isalpha() and len(w) > 6 and counts[w[:5]] == 1]
        draft.form, said = "mention", draft.one_of(rare)
    draft.facts |= {"text": said, "file": path}
    draft.slots |= {"file": said, "word": said}
    return draft.done(found=path)


CHORES: dict[str, Callable[[_Draft], Exercise]] = {
    "move": _move,
    "copy": _copy,
    "rename": _rename,
    "delete": _delete,
    "make_folder": _make_folder,
    "create": _create,
    "append": _append,
    "replace": _replace,
    "remove_line": _remove_line,
    "pick": _pick,
    "look_up": _look_up,
    "find": _find,
}
