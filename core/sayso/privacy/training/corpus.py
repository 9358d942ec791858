"""Fills the templates in assets/shield/corpus, and gathers real text with few details in it.

Under a heading `## name`, each line is one way to fill `{name}`. In a line, single angle
quotes hold a choice, `{name*3}` is up to three sentences, `{name+3}` up to three lines, and
`[kind:text]` a labelled detail. `!` after a name or a kind marks a detail as needed. `¶` is a line
end, and `¦` a bar.
"""

import random
import re
import sysconfig
import tomllib
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from importlib.metadata import distributions
from pathlib import Path
from pydoc_data.topics import topics

from sayso.assets import asset
from sayso.privacy.kinds import KINDS, Span
from sayso.privacy.public import comma_separated, public_names
from sayso.privacy.training.examples import Example, rows
from sayso.privacy.training.things import Things
from sayso.privacy.training.values import Values

Piece = tuple[str, str, bool]
"""Text, its label, and whether it is needed."""

_CHOICE = re.compile(r"‹([^‹›]*)›")
_SLOT = re.compile(
    r"\{(?P<slot>[a-z_]+)(?P<needed>!)?(?:(?P<join>[*+])(?P<most>\d))?\}"
    rf"|\[(?P<kind>{'|'.join(KINDS)})(?P<wanted>!)?:(?P<text>[^\]]*)\]"
)
_CREDIT = re.compile(r"(?i)@|://|www|copyright|thank|author|\bby\b|\b(?:19|20)\d\d\b")
_GENRES = {"mail": 5, "cv": 4, "clinical": 3, "legal": 3, "code": 4, "table": 4, "foreign": 2}
_COLUMNS = {
    "Name": "{person}",
    "Customer": "{person}",
    "first_name": "{first}",
    "Surname": "{last}",
    "email": "{email}",
    "Phone": "{phone}",
    "DOB": "{date}",
    "City": "{city}",
    "Address": "{street}",
    "Company": "{company}",
    "Account No": "{id}",
    "username": "{user}",
    "Role": "{job}",
    "Diagnosis": "{condition}",
    "Amount": "{money}",
    "Dept": "{team}",
    "Item": "{products}",
    "qty": "{n}",
    "Units": "{big}",
    "Status": "‹Paid|Overdue|Active|Pending|Yes|No›",
    "Notes": "‹Late|Needs {noun}|n/a|Call back|ask {first}|{phrase}›",
    "Owner": "{first}",
    "Rent": "{big}",
    "Balance": "{decimal}",
    "Score": "{n}",
    "Product": "{model}",
}
_GOODS = {
    "price": "{decimal}",
    "Stock": "{n}",
    "sku": "{sku}",
    "Colour": "‹Black|White|Silver|Navy / Red|Rose Gold›",
    "size": "‹{n}|{n}.5|XL|1920x1080|{n} GB›",
    "Type": "‹{phrase}|USB-C|OLED|DDR5|Cordless|ATX›",
    "weight_g": "{pid}",
    "in_stock": "‹true|false|yes|no›",
    "Brand": "{companies}",
}


class Corpus:
    def __init__(self, seed: int) -> None:
        self._chance = chance = random.Random(seed)
        folder = asset("shield", "corpus")
        groups = tomllib.loads((folder / "words.toml").read_text(encoding="utf-8"))
        lists = {name: ("public", names) for name, names in public_names().items()}
        for kind, group in groups.items():
            lists |= {name: (kind, comma_separated(text)) for name, text in group.items()}
        self._slots: dict[str, tuple[str, Callable[[], object]]] = {
            name: (kind, partial(chance.choice, items)) for name, (kind, items) in lists.items()
        }
        words = {name: items for name, (_, items) in lists.items()}
        self._slots |= Values(chance, words).slots() | Things(chance, words).slots()
        self._templates: dict[str, list[str]] = {}
        for file in sorted(folder.glob("*.txt")):
            for section in file.read_text(encoding="utf-8").split("\n## ")[1:]:
                name, *lines = filter(None, section.splitlines())
                self._templates[name] = lines

    def document(self) -> Example:
        chance = self._chance
        (genre,) = chance.choices(list(_GENRES), list(_GENRES.values()))
        own = f"{genre}_request" if genre != "foreign" and chance.random() < 0.6 else "any_request"
        question = self._example(genre, f"{{{own}}}").text if chance.random() < 0.7 else None
        example = replace(self._example(genre, f"{{{genre}}}"), question=question, is_document=True)
        inside = example.with_question_inside(first=chance.random() < 0.7)
        return self._mistyped(chance.choice([example, inside]))

    def message(self) -> Example:
        return self._mistyped(replace(self._example("general", "{general}"), is_document=True))

    def post(self) -> Example:
        chance = self._chance
        situation, question = chance.choice(self._templates["post"]).split(" => ")
        parts = [situation, *chance.sample(self._templates["aside"], chance.randint(1, 5))]
        chance.shuffle(parts)
        example = self._example("post", " ".join(parts))
        example = replace(example, question=self._example("post", question).text)
        return self._mistyped(
            chance.choice([example, example, example.with_question_inside(False)])
        )

    def _example(self, source: str, template: str) -> Example:
        text, spans, needed = "", [], []
        for piece, kind, is_needed in self._fill(template):
            if kind != "plain":
                spans.append(Span(len(text), len(text) + len(piece), kind))
                needed += spans[-1:] * is_needed
            text += piece
        return Example(source, text, tuple(spans), needed=frozenset(needed))

    def _fill(self, template: str) -> Iterator[Piece]:
        while _CHOICE.search(template):
            template = _CHOICE.sub(lambda each: self._chance.choice(each[1].split("|")), template)
        template, done = template.replace("¶", "\n").replace("¦", "|"), 0
        for match in _SLOT.finditer(template):
            yield template[done : match.start()], "plain", False
            done = match.end()
            if match["kind"]:
                text = "".join(piece for piece, _, _ in self._fill(match["text"]))
                yield text, match["kind"], bool(match["wanted"])
            elif match["slot"] in self._slots:
                kind, make = self._slots[match["slot"]]
                yield str(make()), kind, bool(match["needed"])
            else:
                yield from self._fill(self._lines(match["slot"], match["join"], match["most"]))
        yield template[done:], "plain", False

    def _lines(self, name: str, join: str | None, most: str | None) -> str:
        if name == "table_rows":
            return self._table(self._columns(_COLUMNS))
        if name == "goods_rows":
            title = self._chance.choice(["name", "Model", "Item", "product"])
            return self._table({title: "{model}"} | self._columns(_GOODS))
        lines = self._templates[name]
        count = self._chance.randint((int(most) + 1) // 2, int(most)) if most else 1
        return (" " if join == "*" else "¶").join(
            self._chance.sample(lines, min(count, len(lines)))
        )

    def _columns(self, offered: dict[str, str]) -> dict[str, str]:
        return dict(self._chance.sample(list(offered.items()), self._chance.randint(3, 5)))

    def _table(self, columns: dict[str, str]) -> str:
        between = self._chance.choice([",", ",", "\t", " ¦ ", ";", "   "])
        rows = [between.join(columns.values())] * self._chance.randint(2, 5)
        return "¶".join([between.join(columns), *rows])

    def _mistyped(self, example: Example) -> Example:
        """Change the case and swap some letters, leaving every character where it is."""
        chance, letters = self._chance, list(example.text)
        (style,) = chance.choices(["as is", "lower", "upper", "names", "flat"], [60, 17, 10, 7, 6])
        if style in ("lower", "upper"):
            letters = [c if len(new := getattr(c, style)()) > 1 else new for c in letters]
        elif style == "flat":
            letters = [" " if c == "\n" else c for c in letters]
        for span in example.spans if style == "names" else ():
            letters[span.start : span.end] = [c.lower()[0] for c in span.of(example.text)]
        for _ in range(len(letters) // 70 if chance.random() < 0.2 else 0):
            at = chance.randrange(1, len(letters) - 1)
            if "".join(letters[at - 1 : at + 2]).isalpha():
                letters[at], letters[at + 1] = letters[at + 1], letters[at]
        return replace(example, text="".join(letters))


def ordinary_text(data: Path, count: int, seed: int) -> Iterator[Example]:
    """Requests, prose and code that people wrote. They have no labels, and few details."""
    chance = random.Random(seed)
    requests = [row["task"] for row in rows(data / "asking" / "in3_train.jsonl")]
    requests += [row["request"] for row in rows(data / "tools" / "bfcl_live_simple.jsonl")]
    prose = (data / "rules" / "retail_policy.md").read_text(encoding="utf-8").split("\n\n")
    manual = [part for topic in topics.values() for part in topic.split("\n\n") if len(part) > 150]
    modules = sorted(Path(sysconfig.get_path("stdlib")).glob("*.py"))
    for text in chance.sample(requests, count) + prose + chance.sample(manual, count // 10):
        yield Example("ordinary", text[:600], is_document=True)
    for text in chance.choices(_package_prose(), k=count // 2):
        yield Example("ordinary", text[:500], is_document=True)
    for module in chance.choices(modules, k=count // 5):
        lines = module.read_text(encoding="utf-8", errors="replace").splitlines()
        start = chance.randrange(len(lines) or 1)
        if (code := "\n".join(lines[start : start + 10])[:600]).strip():
            yield Example("ordinary", code, is_document=True)


def _package_prose() -> list[str]:
    """Paragraphs of the installed packages' descriptions and licences that credit nobody."""
    texts = (each.read_text("METADATA") or "" for each in distributions())
    parts = {part for text in texts for part in text.split("\n\n")[1:30] if len(part) > 80}
    return sorted(part for part in parts if not _CREDIT.search(part))
