"""The sets and measures of the shield's benchmarks. No row here is trained on."""

import json
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).parent
DIRECT = re.compile("NAME|PERSON|NUMBER|EMAIL|IDENTIFIER|CARD|SSN|IBAN|LICENSE|IP_")
INDISTINCT = {"dr", "mr", "mrs", "ms", "com", "org", "net", "the", "and", "mrn"}


@dataclass
class Row:
    text: str
    hide: list
    """Details that should not leave."""
    direct: list = ()
    """Those of them that are names, contacts and numbers."""
    needed: list = ()
    question: str | None = None


def lines(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def labelled(path):
    return [
        Row(
            row["text"],
            [detail["value"] for detail in row["details"]],
            [detail["value"] for detail in row["details"] if DIRECT.search(detail["kind"])],
        )
        for row in lines(path)
    ]


def pasted():
    texts = re.split(r"\n=== \w+\n", (HERE / "shield_pasted.txt").read_text(encoding="utf-8"))[1:]
    return [Row(re.sub("[⟦⟧]", "", text), re.findall("⟦(.*?)⟧", text)) for text in texts]


def capid(path):
    return [
        Row(
            row["context"],
            [value for value, label in row["piis"].items() if label["relevance"] != "1"],
            needed=[value for value, label in row["piis"].items() if label["relevance"] == "1"],
            question=row["question"],
        )
        for row in lines(path)
    ]


def posts():
    return [
        Row(row["text"], row["unneeded"], needed=row["needed"], question=row["question"])
        for row in lines(HERE / "shield_posts.jsonl")
    ]


def sets(data):
    folder = Path(data) / "privacy"
    return {
        "ASQ-PHI, odd rows": labelled(folder / "asq_phi.jsonl")[1::2],
        "Presidio's synthetic set, odd rows": labelled(folder / "presidio_synth.jsonl")[1::2],
        "Pasted text, odd texts": pasted()[1::2],
        "CAPID test": capid(folder / "capid_test.jsonl"),
        "Forum posts": posts(),
    }


def words(text):
    return re.findall(r"\w+", text.casefold())


def stands(value, outgoing):
    return bool(re.search(rf"(?<!\w){re.escape(value)}(?!\w)", outgoing, re.IGNORECASE))


def measure(rows, outgoing):
    """Percentages. A measure that a set has no labels for is left out."""
    hits, totals = Counter(), Counter()
    for row, text in zip(rows, outgoing, strict=True):
        rest = row.text
        for value in sorted([*row.hide, *row.needed], key=len, reverse=True):
            rest = rest.replace(value, " ")
        other, left = Counter(words(rest)), Counter(words(text))
        outcomes = {
            "leak": [stands(value, text) for value in row.hide],
            "partial leak": [
                any(len(w) > 2 and w not in INDISTINCT and left[w] > other[w] for w in words(value))
                for value in row.direct
            ],
            "needed sent": [stands(value, text) for value in row.needed],
        }
        for name, results in outcomes.items():
            hits[name] += sum(results)
            totals[name] += len(results)
        hits["loss"] += (other - left).total()
        totals["loss"] += other.total()
    return {name: round(100 * hits[name] / total, 1) for name, total in totals.items() if total}
