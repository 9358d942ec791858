"""What an exercise on a folder can be about, and how a person would name it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path, PurePosixPath
from random import Random
from typing import TypeVar

from sayso.errors import SaysoError
from sayso.learning.practice.exercises import Prop
from sayso.learning.practice.folders import LIST_MARK, Folder, text_of
from sayso.learning.practice.wordings import library, say, words_of
from sayso.tools.names import is_unfinished
from sayso.tools.tables import TABLES, Table, parse_table

T = TypeVar("T")

_PLAIN = (".md", ".txt")
_LONGEST_TEXT = 200_000
_MOST_ROWS = 2000
_INVENTED = 0.65
_cached_text = lru_cache(512)(text_of)


class Unfit(Exception):
    """This draw gives no sound exercise. Another may."""


class Scene:
    """A folder, with the props of one exercise.

    The sample is small, so most of its exercises are about a file that is made for them.
    """

    def __init__(self, folder: Folder, rng: Random) -> None:
        self.folder, self.rng = folder, rng
        self.props: list[Prop] = []
        self.content = folder.content
        self.things = library("things.toml")

    def one_of(self, options: list[T]) -> T:
        if not options:
            raise Unfit
        return self.rng.choice(options)

    def invent(self, what: str) -> str:
        return say(self.things[what], self.rng)

    def add(self, prop: Prop) -> str:
        self.props.append(prop.model_copy(update={"path": self.free(prop.path)}))
        self.content = self.folder.with_props(self.props)
        return prop.path

    def free(self, path: str) -> str:
        if path.casefold() in map(str.casefold, self.content):
            raise Unfit
        return path

    @property
    def subfolders(self) -> list[str]:
        return sorted(path for path, content in self.content.items() if content is None)

    def somewhere(self, name: str) -> str:
        return str(PurePosixPath(self.rng.choice(["", *self.subfolders]), name))

    def any_file(self) -> str:
        like = self.one_of([each for each in self.folder.files if not is_unfinished(Path(each))])
        if not self._invents():
            return like
        suffix = self.rng.choice([".pdf", ".pdf", ".docx", ".xlsx", ".jpg", ".png", ".txt", ".zip"])
        like = self.one_of([each for each in self.folder.files if each.endswith(suffix)])
        stem = self.invent("pictures" if suffix in (".jpg", ".png") else "documents")
        return self.add(Prop(path=self.somewhere(self.styled(stem) + suffix), like=like))

    def plain_file(self) -> tuple[str, str]:
        """A list or a note, with a line that might be added to it."""
        if not self._invents():
            path = self.one_of([each for each in self._small() if each.lower().endswith(_PLAIN)])
            return path, self.invent("lines")
        kind = self.rng.choice(self.things["lists"])
        new, *items = self.rng.sample(kind["items"].split("|"), 5)
        stem, suffix = say(kind["name"], self.rng), self.rng.choice(_PLAIN)
        lines = [f"# {stem.capitalize()}\n", *(f"- {item}" for item in items)]
        text = "\n".join(lines if suffix == ".md" else items) + "\n"
        return self.add(Prop(path=self.somewhere(self.styled(stem) + suffix), text=text)), new

    def table(self) -> tuple[str, Table]:
        if self._invents():
            path = self._invented_table()
        else:
            path = self.one_of([p for p in self._small() if Path(p).suffix.lower() in TABLES])
        with suppress(SaysoError):
            table = parse_table(Path(path), self.content[path] or b"")
            if 2 < len(table.rows) <= _MOST_ROWS:
                return path, table
        raise Unfit

    def text(self, path: str) -> str:
        return _cached_text(path, self.content[path])

    def lines(self, path: str) -> list[str]:
        lines = (LIST_MARK.sub("", line).strip() for line in self.text(path).splitlines())
        return [line for line in lines if line and not line.startswith("#")]

    def styled(self, stem: str) -> str:
        joiner = self.rng.choice("   -_")
        return joiner.join((stem.capitalize() if self.rng.random() < 0.4 else stem).split())

    def naming(self, path: str, *, loosely: bool = False) -> str:
        """Words that fit this file and no other."""
        file = PurePosixPath(path)
        stem = spoken(file.stem)
        others = [PurePosixPath(each) for each in self.content if each != path]
        if any(each.name.casefold() == file.name.casefold() for each in others):
            return path
        own = set(words_of(stem))
        if not own or any(own <= set(words_of(each.stem)) for each in others):
            return file.name
        if not loosely and self.rng.random() < 0.45:
            return file.name if self.rng.random() < 0.85 else path
        nouns = self.things["nouns"].get(file.suffix.lower()[1:], "file|")
        noun = "" if own & {"list", "notes", "photo", "letter"} else say(nouns, self.rng)
        return say("[the|the|my|that] {stem}", self.rng, stem=f"{stem} {noun}".strip())

    def naming_folder(self, path: str) -> str:
        name = PurePosixPath(path).name
        if sum(PurePosixPath(each).name.casefold() == name.casefold() for each in self.content) > 1:
            return path
        return say("{name}|{name}|[the|my] {name} folder", self.rng, name=name)

    def twin(self, path: str) -> str:
        """Put a namesake of the file into another folder. Returns words that fit both."""
        file = PurePosixPath(path)
        place = self.one_of([each for each in (".", *self.subfolders) if each != str(file.parent)])
        first = next((each for each in self.props if each.path == path), Prop(path="", like=path))
        self.add(first.model_copy(update={"path": str(place / PurePosixPath(file.name))}))
        return f"the {spoken(file.stem)} file"

    def _invents(self) -> bool:
        return self.folder.origin == "sample" and self.rng.random() < _INVENTED

    def _small(self) -> Iterator[str]:
        return (p for p in self.folder.files if len(self.content[p] or b"") < _LONGEST_TEXT)

    def _invented_table(self) -> str:
        rng, goods = self.rng, self.rng.choice(self.things["goods"])
        makers = rng.sample(self.things["makers"].split("|"), rng.randint(4, 7))
        prices = [goods["price"] * share // 100 for share in rng.sample(range(60, 200, 7), 7)]
        if rng.random() < 0.3:
            prices[:2] = [min(prices)] * 2
        ratings = rng.sample(range(30, 50), 7)
        rows = [
            f"{maker} {self.invent('models')},{price}.00,{rating / 10}"
            for maker, price, rating in zip(makers, prices, ratings, strict=False)
        ]
        rng.shuffle(rows)
        text = "\n".join(["name,price,rating", *rows, ""])
        return self.add(Prop(path=self.somewhere(f"{goods['name']}.csv"), text=text))


def spoken(name: str) -> str:
    return " ".join(re.split(r"[\s_-]+", name.lower())).strip()
