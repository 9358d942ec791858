"""How many of a policy's rules are found: `python -m tests.benchmarks.rules.found DATA`.

A rule is found if a rule that was read has its words in its source passage, and has its effect.
Each rule that was read answers for one label at most. The held-out policy gives totals only.
"""

import argparse
import re
import tempfile
from dataclasses import dataclass
from pathlib import Path

import docx
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import Paragraph, SimpleDocTemplate, Table

from sayso.rules.hints import effects_of
from sayso.rules.reading import read_policy
from sayso.tools.documents import read_document

from . import held_out, policies

_MARK = re.compile(r"\{(allow|ask|forbid)\|([^}]*)\}")


@dataclass(frozen=True)
class Label:
    effect: str
    words: str
    near: str = ""
    """Other words of the passage, where the rule's own are a cell such as "No"."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds rules/retail_policy.md")
    parser.add_argument("--held-out", action="store_true", help="score the held-out policy too")
    parser.add_argument("--explain", action="store_true", help="show what tuning policies miss")
    parser.add_argument("--code-only", action="store_true", help="read without the encoder")
    options = parser.parse_args()
    hint = None if options.code_only else effects_of
    retail = options.data / "rules" / "retail_policy.md"
    print(f"{'':22}{'found':>14}{'any effect':>12}{'read':>6}{'unlabelled':>12}{'by code':>9}")
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        score(retail, retail_labels(retail), options.explain, hint)
        score(*write(folder / "law-office.md", policies.LAW_OFFICE), options.explain, hint)
        score(*write(folder / "studio.docx", policies.STUDIO), options.explain, hint)
        score(*write(folder / "clinic.pdf", policies.CLINIC), options.explain, hint)
        score(*write(folder / "charity.pdf", policies.CHARITY), options.explain, hint)
        if options.held_out:
            score(*write(folder / "school.pdf", held_out.SCHOOL), False, hint)


def score(path: Path, labels: list[Label], explain: bool, hint) -> None:
    rules = read_policy(read_document(path), hint).rules
    unused, missed = list(rules), []
    for label in labels:
        if fits := [r for r in unused if r.effect == label.effect and holds(r, label)]:
            unused.remove(fits[0])
        else:
            missed.append(label)
    loosely = sum(any(holds(rule, label) for rule in rules) for label in labels)
    spurious = [rule for rule in rules if not any(holds(rule, label) for label in labels)]
    found = len(labels) - len(missed)
    print(
        f"{path.name:22}{found:>5}/{len(labels):<3}{found / len(labels):>5.0%}{loosely:>12}"
        f"{len(rules):>6}{len(spurious):>12}{sum(not rule.is_judged for rule in rules):>9}"
    )
    if explain:
        for line in (
            *(f"missed {each}" for each in missed),
            *(f"extra {r.text}" for r in spurious),
        ):
            print("   ", line)


def holds(rule, label: Label) -> bool:
    passage = squeezed(" ".join(source.quote for source in rule.sources))
    return squeezed(label.words) in passage and squeezed(label.near) in passage


def squeezed(text: str) -> str:
    return re.sub(r"\W+", "", text.casefold())


def retail_labels(path: Path) -> list[Label]:
    lines = path.read_text("utf-8").splitlines()
    assert all(words in lines[line - 1] for line, words, _ in policies.RETAIL)
    return [Label(effect, words) for _, words, effect in policies.RETAIL]


def write(path: Path, parts) -> tuple[Path, list[Label]]:
    """Write a policy in the format of `path`, without its marks."""
    if isinstance(parts, str):
        path.write_text(bare(parts), "utf-8")
        return path, labels_in(parts)
    labels = [
        label
        for kind, content in parts
        for cells in (content if kind == "table" else [[content]])
        for cell in cells
        for label in labels_in(cell, next((c for c in cells if "{" not in c and c[1:]), ""))
    ]
    (write_word if path.suffix == ".docx" else write_pdf)(path, parts)
    return path, labels


def labels_in(text: str, near: str = "") -> list[Label]:
    return [Label(effect, words, near) for effect, words in _MARK.findall(text)]


def bare(text: str) -> str:
    return _MARK.sub(r"\2", text)


def write_word(path: Path, parts) -> None:
    document = docx.Document()
    styles = {"title": "Title", "heading": "Heading 1", "bullet": "List Bullet", "text": None}
    for kind, content in parts:
        if kind != "table":
            document.add_paragraph(bare(content), styles[kind])
            continue
        table = document.add_table(len(content), len(content[0]))
        for row, cells in zip(table.rows, content, strict=True):
            for cell, text in zip(row.cells, cells, strict=True):
                cell.text = bare(text)
    document.save(str(path))


def write_pdf(path: Path, parts) -> None:
    sheet = getSampleStyleSheet()
    styles = {"title": "Title", "heading": "Heading2", "bullet": "Bullet", "text": "BodyText"}
    SimpleDocTemplate(str(path)).build(
        [
            Table([list(map(bare, cells)) for cells in content], spaceBefore=10, spaceAfter=10)
            if kind == "table"
            else Paragraph(bare(content), sheet[styles[kind]], "•" if kind == "bullet" else None)
            for kind, content in parts
        ]
    )


if __name__ == "__main__":
    main()
