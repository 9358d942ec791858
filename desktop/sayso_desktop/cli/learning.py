"""`sayso export` and `sayso train`."""

import contextlib
import json
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from sayso.errors import Cancelled, InputError, SaysoError
from sayso_desktop.cli.console import emit, finish, printable, say

if TYPE_CHECKING:
    from sayso.app import Recipe, TrainingPlan

FormatName = Literal["sft", "dpo", "kto", "mlx", "openai-sft", "openai-dpo", "events"]
AsJson = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
Raw = Annotated[
    bool, typer.Option("--raw", help="Keep personal details. Secrets are dropped all the same.")
]
NoRemote = Annotated[
    bool, typer.Option("--no-remote", help="Leave out rows that hold a remote model's text.")
]


def register(app: typer.Typer) -> None:
    app.command()(export)
    app.command()(train)


def export(
    format: Annotated[FormatName, typer.Option(help="The shape of the rows.")],
    out: Annotated[
        Path | None, typer.Option(help="A file: JSON Lines, or Parquet by its suffix.")
    ] = None,
    since: Annotated[
        str | None, typer.Option(metavar="DATE", help="Only feedback from this date on.")
    ] = None,
    raw: Raw = False,
    no_remote: NoRemote = False,
    split: Annotated[
        bool, typer.Option("--split", help="Make --out a folder, with a card and a file a split.")
    ] = False,
    card: Annotated[bool, typer.Option("--card", help="Write a dataset card beside it.")] = False,
    explain: Annotated[
        bool, typer.Option("--explain", help="Have the model guess each missing reason.")
    ] = False,
    preview: Annotated[
        bool, typer.Option("--preview", help="Print the first rows, and write nothing.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Write your feedback as a dataset, with personal details replaced."""
    from sayso.app import Sayso

    if not (out or preview):
        raise InputError("Name a file with --out, or look at the rows with --preview.")
    start = None if since is None else _date(since)
    with Sayso() as sayso:
        options = {"raw": raw, "split": split, "card": card, "explain": explain}
        place = None if preview else out
        result = finish(
            sayso.learning.export(format, place, since=start, remote=not no_remote, **options)
        )
    if preview:
        lines = [json.dumps(row, ensure_ascii=False) for row in result["preview"]]
    else:
        lines = [f"Wrote {count(result['written'], 'row')} to {result['path']}."]
    _conclude(result, lines or ["There are no rows."], as_json)


def train(
    data: Annotated[
        Path | None, typer.Option(help="Train on this file of exported rows alone. Needs --out.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option(help="The folder for the PEFT adapter that --data makes.")
    ] = None,
    method: Annotated[
        Literal["sft", "dpo", "kto"] | None, typer.Option(help="By default, what suits the rows.")
    ] = None,
    backend: Annotated[
        Literal["torch", "mlx"] | None, typer.Option(help="By default, MLX on Apple Silicon.")
    ] = None,
    precision: Annotated[
        Literal["fp32", "bf16", "4bit"] | None, typer.Option(help="By default, what fits.")
    ] = None,
    epochs: Annotated[int | None, typer.Option(help="Passes over the rows.")] = None,
    rank: Annotated[int | None, typer.Option(help="The rank of the LoRA matrices.")] = None,
    batch_size: Annotated[int | None, typer.Option(help="Rows in each step.")] = None,
    learning_rate: Annotated[float | None, typer.Option(help="The rate at its peak.")] = None,
    beta: Annotated[float | None, typer.Option(help="DPO's and KTO's beta.")] = None,
    imitation: Annotated[
        float | None, typer.Option(help="The weight of SFT's loss beside DPO's or KTO's.")
    ] = None,
    rationale: Annotated[
        float | None, typer.Option(help="The weight of a loss on the reasons given.")
    ] = None,
    matching: Annotated[
        str, typer.Option(metavar="WORDS", help="Only feedback that holds these words.")
    ] = "",
    name: Annotated[str, typer.Option(help="What to call the adapter.")] = "",
    raw: Raw = False,
    no_remote: NoRemote = False,
    no_trial: Annotated[
        bool, typer.Option("--no-trial", help="Keep no rows back, and test and activate nothing.")
    ] = False,
    when_idle: Annotated[
        bool, typer.Option("--when-idle", help="Work only while this computer is idle.")
    ] = False,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on with the paused run, as it was set.")
    ] = False,
    plan: Annotated[
        bool, typer.Option("--plan", help="Show the rows, time and memory, and train nothing.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Train an adapter on your feedback, and use it if it proves to be better."""
    from sayso.app import Sayso

    recipe = _recipe(
        method=method,
        backend=backend,
        precision=precision,
        epochs=epochs,
        rank=rank,
        batch_size=batch_size,
        learning_rate=learning_rate,
        beta=beta,
        imitation=imitation,
        rationale=rationale,
    )
    if (data is None) != (out is None):
        raise InputError("To train on a file, give both the file (--data) and a folder (--out).")
    if data and (matching or no_remote or plan):
        raise InputError("--matching, --no-remote and --plan are for feedback, not for --data.")
    with Sayso() as sayso:
        learning, remote = sayso.learning, not no_remote
        only = [each.feedback for each in learning.entries(matching)] if matching else None
        if plan:
            planned = learning.plan(recipe, only=only, remote=remote)
            return _conclude(vars(planned), _planned(planned), as_json)
        if data and out:
            job = learning.train_on(data, out, recipe, when_idle=when_idle)
        elif resume:
            job = learning.resume(when_idle=when_idle)
        else:
            options = {"raw": raw, "remote": remote, "trial": not no_trial, "when_idle": when_idle}
            job = learning.train(recipe, only=only, name=name or matching, **options)
        try:
            result = finish(job)
        except KeyboardInterrupt:
            with contextlib.suppress(Cancelled, SaysoError):
                job.wait()  # While it saves its place.
            say(f"Paused. {'The same command' if data else '`sayso train --resume`'} goes on.")
            raise typer.Exit(1) from None
    return _conclude(result, _trained(result, learning.adapters.export_warning), as_json)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def standing(result: dict[str, Any]) -> str:
    """Whether a job's adapter is in use, and the command that changes that."""
    adapter = result["adapter"]
    if result["in_use"]:
        return f"Adapter {adapter} is in use. `sayso adapters rollback` takes it back."
    return f"Adapter {adapter} is not in use. `sayso adapters use {adapter}` turns it on."


def _recipe(**given: Any) -> "Recipe":
    from sayso.app import Recipe

    return Recipe(**{name: value for name, value in given.items() if value is not None})


def _planned(plan: "TrainingPlan") -> list[str]:
    lines = [f"{count(plan.rows, 'row')} to train on, by {plan.method.upper()}."]
    if plan.seconds and plan.memory:
        minutes = count(max(round(plan.seconds / 60), 1), "minute")
        lines.append(f"It would take about {minutes}, and {plan.memory / 1e9:.1f} GB of memory.")
    if plan.tasks_needed:
        lines.append(
            f"To prove itself it needs feedback on {count(plan.tasks_needed, 'more task')}."
        )
    return lines


def _trained(result: dict[str, Any], warning: str) -> list[str]:
    how = ", ".join(dict.fromkeys(result[k] for k in ("method", "backend", "device", "precision")))
    lines = [f"Went on from step {result['resumed_at']}."] if result["resumed_at"] else []
    lines.append(
        f"Trained on {count(result['rows'], 'row')} ({how}). Loss: {result['first_loss']:.2f} in "
        f"the first epoch, {result['final_loss']:.2f} in the last."
    )
    if not result["adapter"]:
        return [*lines, f"The adapter is in {result['path']}. {warning}"]
    lines += [result["summary"]] if result["trial"] else []
    return [*lines, standing(result)]


def _date(text: str) -> datetime:
    try:
        return datetime.fromisoformat(text.strip())
    except ValueError:
        raise InputError(
            f"“{text}” is not a date. Write it as 2026-03-01, or 2026-03-01T14:30."
        ) from None


def _conclude(result: dict[str, Any], lines: list[str], as_json: bool) -> None:
    if as_json:
        emit(result)
        return
    skipped = [f"Skipped {number}: {reason}." for reason, number in result["skipped"].items()]
    print(printable("\n".join([*lines, *skipped])))
