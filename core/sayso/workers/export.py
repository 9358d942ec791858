"""Writes the feedback as a dataset, or shows how it would begin."""

import json
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any

from sayso.errors import InputError
from sayso.learning import cards, templates
from sayso.learning.datasets import scrubbed_events, scrubbed_rows
from sayso.learning.formats import EVENTS, ROW_FORMATS, Json
from sayso.learning.harvest import Scope, Selection, harvest
from sayso.learning.rows import TEST_SHARE, Row, lot
from sayso.learning.writing import check_file, check_folder, is_parquet, replacing, write_records
from sayso.models.downloads import Report as Tell
from sayso.models.engine import Prompt, Sampling
from sayso.store import Store
from sayso.workers.jobs import Report, telling

_PREVIEWED = 3
_A_REASON = Sampling(max_tokens=60, repetition_penalty=1.1)


def run(
    store: Store,
    report: Report,
    format: str,
    out: str | None,
    since: str | None = None,
    raw: bool = False,
    remote: bool = True,
    split: bool = False,
    card: bool = False,
    explain: bool = False,
) -> dict[str, Any]:
    """With no `out`, the result has the first rows as `preview`, and nothing is written."""
    tell, scope = telling(report), Scope(datetime.fromisoformat(since) if since else None, remote)
    files, card_file = _places(store, Path(out), format, split, card) if out else ({}, None)
    most, rows = None if out else _PREVIEWED, list[Row]()
    if format == EVENTS:
        records, skipped = scrubbed_events(store, scope, tell, raw=raw, most=most)
        tasks, total = [record["task"] for record in records], None
    else:
        shape = ROW_FORMATS[format]
        found = harvest(store.log).select(shape.kind, scope)
        first = found.rows[:most]
        selection = Selection(_explained(store, first, tell) if explain else first, found.unused)
        selection = scrubbed_rows(store, selection, tell, raw=raw)
        rows, skipped, total = selection.rows, selection.skipped, len(found.rows)
        records, tasks = [shape.record(row) for row in rows], [row.task for row in rows]
    if not out:
        return {"preview": records[:_PREVIEWED], "rows": total, "skipped": skipped}
    if format == EVENTS and is_parquet(Path(out)):
        records = [_in_columns(record) for record in records]
    parts: dict[str, list[Json]] = {name: [] for name in files}
    for task, record in zip(tasks, records, strict=True):
        parts["test" if split and lot(task) < TEST_SHARE else "train"].append(record)
    for name, path in files.items():
        if parts[name] or name == "train":
            write_records(path, parts[name])
        else:  # mlx-lm and `datasets` both refuse an empty split.
            path.unlink(missing_ok=True)
    if card_file:
        names = {name: path.name for name, path in files.items() if parts[name]}
        with replacing(card_file) as file:
            file.write(cards.card(format, names, len(records), rows, skipped, raw).encode())
    return {
        "path": str(files["train"].parent) if split else out,
        "written": len(records),
        "skipped": skipped,
        "files": {str(files[name]): len(own) for name, own in parts.items() if own},
        "card": card_file and str(card_file),
    }


def _places(
    store: Store, out: Path, format: str, split: bool, card: bool
) -> tuple[dict[str, Path], Path | None]:
    """Each split's file, and the card's. Whatever is wrong with them is found before the work."""
    (check_folder if split else check_file)(out)
    if out.exists() and out.parent.samefile(store.home) and out.stem == store.db.path.stem:
        raise InputError(f"{out} is part of Sayso's own database. Name another file.")
    files = {"train": out}
    card_file = out.with_name(f"{out.stem}.card.md") if card else None
    if split:
        has_suffix = out.suffix.lower() in (".jsonl", ".parquet")
        folder, suffix = (out.with_suffix(""), out.suffix) if has_suffix else (out, ".jsonl")
        tested = "valid" if format == "mlx" else "test"
        files = {"train": folder / f"train{suffix}", "test": folder / f"{tested}{suffix}"}
        card_file = folder / "README.md"
    for path in filter(None, (*files.values(), card_file)):
        check_file(path)
    if card_file and card_file.exists() and cards.TITLE.encode() not in card_file.read_bytes():
        raise InputError(f"The card would replace {card_file}, which is yours. Name another place.")
    return files, card_file


def _explained(store: Store, rows: list[Row], tell: Tell) -> list[Row]:
    """The on-device model guesses a reason wherever the user gave none."""
    from sayso.agent.resources import Resources

    resources, explained = Resources(store), []
    for done, row in enumerate(rows):
        if not row.reason:
            tell(f"Guessing a reason for row {done + 1} of {len(rows)}", done / len(rows))
            prompt = Prompt(templates.reason_prompt(row.example), "Because")
            guess = "".join(resources.engine().stream(prompt, _A_REASON)).partition("\n")[0]
            sentence = guess.partition(". ")[0].rstrip(". ")
            row = replace(row, reason=f"Because{sentence}.", reason_by="model")
        explained.append(row)
    return explained


def _in_columns(event: Json) -> Json:
    """Each type of event has fields of its own, which no one table could hold."""
    shared = {name: event[name] for name in ("task", "id", "time", "type")}
    own = {name: value for name, value in event.items() if name not in shared}
    return shared | {"data": json.dumps(own, ensure_ascii=False)}
