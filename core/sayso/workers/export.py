"""Writes the feedback as a dataset."""

import json
from datetime import datetime
from pathlib import Path
from typing import Any

from sayso.errors import InputError
from sayso.learning.datasets import scrubbed_events, scrubbed_rows
from sayso.learning.formats import EVENTS, ROW_FORMATS, Json
from sayso.learning.writing import check_file, is_parquet, write_records
from sayso.store import Store
from sayso.workers.jobs import Progress, Report


def run(
    store: Store, report: Report, format: str, out: str, since: str | None, raw: bool
) -> dict[str, Any]:
    def tell(message: str, fraction: float | None) -> None:
        report(Progress(message, fraction))

    path, start = Path(out), datetime.fromisoformat(since) if since else None
    check_file(path)
    if path.exists() and path.parent.samefile(store.home) and path.stem == store.db.path.stem:
        raise InputError(f"{path} is part of Sayso's own database. Name another file.")
    if format == EVENTS:
        records, skipped = scrubbed_events(store, tell, since=start, raw=raw)
        if is_parquet(path):
            records = [_in_columns(record) for record in records]
    else:
        shape = ROW_FORMATS[format]
        selection = scrubbed_rows(store, shape.kind, tell, since=start, raw=raw)
        records, skipped = [shape.record(row) for row in selection.rows], selection.skipped
    write_records(path, records)
    return {"path": out, "written": len(records), "skipped": dict(skipped.most_common())}


def _in_columns(event: Json) -> Json:
    """Each type of event has fields of its own, which no one table could hold."""
    shared = {name: event[name] for name in ("task", "id", "time", "type")}
    own = {name: value for name, value in event.items() if name not in shared}
    return shared | {"data": json.dumps(own, ensure_ascii=False)}
