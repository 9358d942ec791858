"""Ranking 10,000 options for a user with a full history, and recall among 10,000 memories."""

import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median

import numpy as np

from sayso.agent.choices.field import contenders
from sayso.agent.choices.graph import Graph
from sayso.agent.choices.questions import question_on
from sayso.agent.criteria import read_criteria
from sayso.memory.notebook import Notebook
from sayso.memory.recall import nearest, packed
from sayso.memory.tastes import Taste
from sayso.models.encoders import Embedder
from sayso.store import Store
from sayso.tools.tables import parse_table

_MANY = 10_000


def main(options):
    header, *lines = (options.data / "catalogues" / "monitor.csv").read_text().splitlines()
    rows = [lines[n % len(lines)].replace(",", f" v{n},", 1) for n in range(_MANY)]
    table = parse_table(Path("monitor.csv"), "\n".join([header, *rows]).encode())
    graph, criteria, random = Graph(table), read_criteria("a monitor", table), Random(0)
    embedder, vectors = Embedder(), np.random.default_rng(0)
    with tempfile.TemporaryDirectory() as home:
        store = Store(Path(home))
        notebook = Notebook(store, task := store.log.create("Shopping"))
        for event in range(60):
            shown = np.array(random.sample(range(len(graph.rows)), 32))
            Taste(notebook, "monitor").learn(graph.features.of(shown), event, foreseen=False)
        with store.db.transaction():
            for number in range(_MANY):
                vector = packed(vectors.standard_normal(384, np.float32))
                store.memories.add(task, number, "preference", "", f"Note {number}", {}, vector)

        def rank(graph=graph):
            items = contenders(graph, criteria).items
            forecast = Taste(notebook, "monitor").forecast(graph.features.of(items))
            return items, forecast, np.argsort(-forecast.utility)

        def ask():
            items, forecast, _ = rank()
            return [question_on(each, items, forecast.chances) for each in graph.relations]

        def recall():
            return nearest(notebook, embedder, "preference", "Plan a dinner", floor=0, most=4)

        measures = {
            f"Ranking {len(graph.rows):,} options, with fitting the taste": rank,
            "The same, with building the graph from the table": lambda: rank(Graph(table)),
            "Ranking, and weighing every question": ask,
            f"Recall among {_MANY:,} memories, with embedding the request": recall,
        }
        for name, work in measures.items():
            print(f"{name}: {median(_seconds(work) for _ in range(9)) * 1000:.0f} ms")


def _seconds(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began
