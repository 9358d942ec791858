"""Leak, loss and speed of the shield, beside Presidio alone and joined with the same BERT.

python -m tests.benchmarks.shield DATA [--spacy en_core_web_lg]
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


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data")
    parser.add_argument("--spacy", default="en_core_web_lg", help="its name or its folder")
    arguments = parser.parse_args()
    shield, measured = Shield.load(), sets(arguments.data)
    systems = {"Sayso": at_level(shield, "balanced"), **peers(arguments.spacy)}
    for system in systems.values():
        system("Warm up with Ada Okafor on 020 7946 0000.", None)
    for title, rows in measured.items():
        for name, system in systems.items():
            outgoing, speed = timed(system, rows)
            print(f"{title} | {name} | {measure(rows, outgoing)} | {speed} a second", flush=True)
    prose = "\n\n".join(row.text for row in measured["CAPID test"]) * 5
    for size, names in ((25_000, systems), (400_000, ["Sayso"])):
        for name in names:
            _, speed = timed(systems[name], [Row(prose[:size], [])])
            print(f"One text of {size} characters | {name} | {speed} a second", flush=True)
    rows = measured["CAPID test"]
    for level in ("open", "strict"):
        outgoing, _ = timed(at_level(shield, level), rows)
        print(f"CAPID test | Sayso, {level} | {measure(rows, outgoing)}", flush=True)


if __name__ == "__main__":
    main()
