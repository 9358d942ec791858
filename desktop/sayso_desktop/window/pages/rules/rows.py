"""One rule, and one policy document, as the Rules page lists them."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from sayso.app import Policy, Standing
from sayso_desktop.window import wording
from sayso_desktop.window.pages.parts import item, well
from sayso_desktop.window.session import Session
from sayso_desktop.window.theme import icon
from sayso_desktop.window.theme.colors import Ink
from sayso_desktop.window.theme.scale import XS, L
from sayso_desktop.window.widgets.controls import Button, Check, IconButton
from sayso_desktop.window.widgets.dialogs import confirm
from sayso_desktop.window.widgets.fold import Fold
from sayso_desktop.window.widgets.labels import Glyph, Label, Line
from sayso_desktop.window.widgets.layout import Flow, Part, column, frame, row
from sayso_desktop.window.widgets.opening import open_file

_EFFECTS: dict[str, tuple[str, Ink]] = {
    "forbid": ("prohibit", "danger"),
    "ask": ("hand-palm", "attention"),
    "allow": ("check-circle", "accent"),
}
_MOST_LEFTOVERS = 200


def rule_row(
    session: Session,
    page: QWidget,
    standing: Standing,
    before: str,
    notes: Sequence[Part],
    open_task: Callable[[str], object],
) -> QWidget:
    """`before` is the wording that this rule would replace."""
    rule = standing.rule
    glyph, ink = _EFFECTS[rule.effect]
    change = f"Was: {before}" if before else ""
    if rule.state == "withdrawn":
        change = "Its document no longer says this. It holds until you accept that."
    words = column(Label(rule.text), Label(standing.reading, "small"), gap=2)
    if change:
        words.addWidget(Label(change, "caption"))
    said = row(Glyph(icon(glyph, "muted" if rule.state == "off" else ink), 1.4), XS, (words, 1))
    controls = _controls(session, page, standing)
    for control in controls:
        control.setAccessibleDescription(" ".join([rule.text, standing.reading, change]).strip())
    line = Flow((said, 1), frame(row(*controls)))
    origins = dict.fromkeys(Path(s.document or "your own words").name for s in rule.sources)
    summary = f"{rule.risk.capitalize()} risk, from {wording.listing([*origins])}"
    folds = [Fold(icon("quotes"), f"Rule {rule.id}", summary, partial(_sources, standing))]
    if stopped := standing.violations:
        title = f"Stopped {wording.count(len(stopped), 'action')}"
        inside = partial(_violations, standing, open_task)
        folds.append(Fold(icon("shield-check"), title, stopped[0].action, inside))
    return well(line, *notes, column(*folds, gap=0))


def policy_row(
    session: Session, page: QWidget, policy: Policy, rules: Sequence[Standing]
) -> QWidget:
    path = Path(policy.path)
    own = sum(any(s.document == policy.path for s in each.rule.sources) for each in rules)

    def offer_to_remove() -> None:
        terms = Label("Its rules are erased, unless they have another source. The file stays.")
        remove = partial(session.do, partial(session.sayso.rules.remove_policy, path))
        confirm(page, f"Remove {path.name}?", [terms], "Remove", remove, "danger")

    about = f"{wording.count(own, 'rule') if own else 'No rules'}, in {wording.place(path.parent)}"
    buttons = (
        IconButton("Open the document", "arrow-square-out", partial(open_file, path)),
        IconButton("Remove the document", "trash", offer_to_remove),
    )
    parts: list[Part] = [item("file-text", path.name, about, *buttons)]
    parts += [Label(note, "small") for note in policy.notes]
    if policy.leftovers:
        doubtful = sum(each.is_doubtful for each in policy.leftovers)
        title = f"{wording.count(len(policy.leftovers), 'passage')} gave no rule"
        summary = f"{doubtful:,} of them may be meant as one" if doubtful else ""
        parts.append(Fold(icon("list-dashes"), title, summary, partial(_leftovers, policy)))
    return well(*parts)


def _controls(session: Session, page: QWidget, standing: Standing) -> list[QWidget]:
    rules, rule = session.sayso.rules, standing.rule
    accept = partial(session.do, partial(rules.accept, [rule.id]))
    remove = partial(session.do, partial(rules.remove, [rule.id]))

    def switch(on: bool) -> None:
        session.do(partial(rules.switch, rule.id, on=on))

    if rule.state == "proposed":
        return [Button("Turn on", accept), IconButton("Discard", "x", remove)]
    if rule.state == "withdrawn":
        return [Button("Drop it", accept), Button("Keep it", partial(switch, True))]
    on = Check("On")
    on.setChecked(rule.is_in_force)
    on.clicked.connect(switch)

    def offer() -> None:
        confirm(page, "Remove this rule?", [Label(rule.text)], "Remove", remove, "danger")

    return [on, IconButton("Remove the rule", "trash", offer)]


def _sources(standing: Standing) -> QWidget:
    lines: list[Part] = []
    for source in standing.rule.sources:
        name = Path(source.document).name if source.document else "Typed by you"
        where = (name, source.page and f"page {source.page}", source.heading)
        lines += [
            Label(f"“{source.quote}”"),
            Line(", ".join(map(str, filter(None, where))), "small"),
        ]
    return frame(column(*lines, gap=XS, margins=(L, 0, 0, XS)))


def _violations(standing: Standing, open_task: Callable[[str], object]) -> QWidget:
    lines = []
    for each in standing.violations:
        button = IconButton("Open its task", "arrow-square-out", partial(open_task, each.task))
        button.setAccessibleDescription(each.action)
        lines.append(row((Line(each.action), 1), button))
    return frame(column(*lines, gap=0, margins=(L, 0, 0, XS)))


def _leftovers(policy: Policy) -> QWidget:
    ordered = sorted(policy.leftovers, key=lambda each: not each.is_doubtful)
    lines: list[Part] = [
        column(Label(f"“{each.quote}”"), Line(each.why, "small"), gap=2)
        for each in ordered[:_MOST_LEFTOVERS]
    ]
    if rest := len(ordered) - len(lines):
        lines.append(Label(f"“sayso rules add” lists the other {rest:,}.", "small"))
    return frame(column(*lines, margins=(L, 0, 0, XS)))
