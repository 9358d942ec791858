"""Leak, loss and speed of the shield, beside Presidio alone and joined with the same BERT.

python -m tests.benchmarks.shield DATA [--spacy en_core_web_lg] [--only speed|quality]
"""

import argparse
import time

import tldextract
from presidio_analyzer import AnalyzerEngine
from presidio_analyzer.nlp_engine import SpacyNlpEngine
from transformers import pipeline

from sayso.privacy.preferences import Preferences
from sayso.privacy.shield import Shield
from sayso.privacy.weights import DETECTORS
from tests.benchmarks.shield_measures import Row, measure, sets


def peers(spacy_model):
    tldextract.extract = tldextract.TLDExtract(suffix_list_urls=())  # Else it asks the network.
    engine = SpacyNlpEngine([{"lang_code": "en", "model_name": spacy_model}])
    analyzer = AnalyzerEngine(nlp_engine=engine)
    bert = pipeline("ner", DETECTORS[-1], aggregation_strategy="first", stride=32, device="cpu")

    def by_presidio(text):
        return [(found.start, found.end) for found in analyzer.analyze(text, "en")]

    def by_both(text):
        return by_presidio(text) + [(found["start"], found["end"]) for found in bert(text)]

    return {
        "Presidio": lambda text, _: blanked(text, by_presidio(text)),
        "Presidio + BERT": lambda text, _: blanked(text, by_both(text)),
    }


def blanked(text, spans):
    letters = list(text)
    for start, end in spans:
        letters[start:end] = "*" * (end - start)
    return "".join(letters)


def at_level(shield, level):
    return lambda text, question: shield.passage(text, question, Preferences(level))[0].outgoing


def timed(system, rows):
    """The outgoing texts, and the characters a second."""
    start = time.perf_counter()
    outgoing = [system(row.text, row.question) for row in rows]
    return outgoing, round(sum(len(row.text) for row in rows) / (time.perf_counter() - start))


def measure_quality(shield, systems, measured):
    for title, rows in measured.items():
        for name, system in systems.items():
            print(f"{title} | {name} | {measure(rows, timed(system, rows)[0])}", flush=True)
    rows = measured["CAPID test"]
    for level in ("open", "strict"):
        outgoing, _ = timed(at_level(shield, level), rows)
        print(f"CAPID test | Sayso, {level} | {measure(rows, outgoing)}", flush=True)


def measure_speed(systems, measured):
    for system in systems.values():
        system("Warm up with Ada Okafor on 020 7946 0000.", None)
    prose = "\n\n".join(row.text for row in measured["CAPID test"]) * 5
    for title, rows, names in (
        ("80 ASQ-PHI questions", measured["ASQ-PHI, odd rows"][:80], systems),
        ("30 CAPID posts", measured["CAPID test"][:30], systems),
        ("One text of 25,000 characters", [Row(prose[:25_000], [])], systems),
        ("One text of 400,000 characters", [Row(prose[:400_000], [])], ["Sayso"]),
    ):
        for name in names:
            print(f"{title} | {name} | {timed(systems[name], rows)[1]} a second", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data")
    parser.add_argument("--spacy", default="en_core_web_lg", help="its name or its folder")
    parser.add_argument("--only", choices=["speed", "quality"])
    arguments = parser.parse_args()
    shield, measured = Shield.load(), sets(arguments.data)
    systems = {"Sayso": at_level(shield, "balanced"), **peers(arguments.spacy)}
    if arguments.only != "quality":  # First, because the shield remembers what it has read.
        measure_speed(systems, measured)
    if arguments.only != "speed":
        measure_quality(shield, systems, measured)


if __name__ == "__main__":
    main()
