"""Brings up every page, card, panel and dialog in turn, with something on it."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from sayso.app import Live
from sayso.events import (
    APPROVE,
    CANCEL,
    DECIDE,
    DENY,
    HANDED_BACK,
    NONE,
    SKIP,
    Citation,
    Decision,
    Intent,
    Message,
    Notice,
    Operation,
    Option,
    Outcome,
    Reply,
    RuleMet,
    Sent,
    StepFinished,
    StepStarted,
)
from sayso_desktop.window.pages.storage import StorageSettings
from sayso_desktop.window.widgets.controls import Button, Tabs
from tests.learning.story import teach
from tests.window.driver import approval, disclosure

ANSWER = """## Your spending

You spent **£1,284.50**, most of it on `travel`. See [the tariff](https://example.invalid). [1]

| Month | Category | Amount |
|---|---|---|
| March | Travel | £41.50 |
| April | Office supplies | £1,243.00 |

```python
def total(rows):  # In pounds.
    return sum(row["amount"] for row in rows if row["amount"] > 0)
```

> Receipts are kept for six years.
"""
LETTER = "Dear Ana Ruiz,\n\nYour asthma review is with Dr Bo Li on Tuesday. Bring your inhaler."
DIFF = "--- list.md\n+++ list.md\n@@ -1,2 +1,2 @@\n Milk\n-Eggs\n+Halden Pro 27 monitor, £149\n"
MOVES = "\n".join(f"Downloads/scan {n}.pdf → Downloads/Documents/scan {n}.pdf" for n in range(20))
FEATURES = ("resolution", "refresh_rate", "panel_type", "warranty")
MONITORS = {
    "Norvik View 27": ("2560x1440", "75 Hz", "IPS", "3 years"),
    "Halden Pro 27": ("1920x1080", "165 Hz", "VA", "1 year"),
}
_TABBED = ("Learning", "Privacy")
CARDS = {
    "choice": Decision(
        kind="choice",
        prompt="Which monitor?",
        why="Two cost the same.",
        options=[
            *(
                Option(id=name, label=name, attributes=dict(zip(FEATURES, values, strict=True)))
                for name, values in MONITORS.items()
            ),
            DECIDE,
            NONE,
        ],
        recommended="Halden Pro 27",
        recommended_because="You have picked the faster screen before.",
        offer="Choose among monitors for me from now on, when my taste is clear",
    ),
    "question": Decision(kind="question", prompt="Which address should it go to?", options=[SKIP]),
    "approval": approval(preview=DIFF, preview_format="diff", draft="Milk"),
    "rule conflict": approval(
        why="Two rules disagree about this, and the stricter one asks.",
        preview="Delete Inbox/old notes.txt",
        warnings=["Rule 1: “Ask before deleting files.” Rule 2 would allow it."],
    ),
    "moves": approval(preview=MOVES, preview_format="moves"),
    "disclosure": disclosure(LETTER, hidden=["Ana Ruiz", "Bo Li"], sent=["asthma"]),
    "plan": Decision(
        kind="plan", prompt="Go ahead?", preview="1. Read\n2. Sum up", options=(APPROVE, DENY)
    ),
    "hand-over": Decision(
        kind="question",
        prompt="Please log in on shop.example yourself.",
        why="Sayso never types or reads these.",
        options=(HANDED_BACK, CANCEL),
    ),
}


def screens(ui, folder):
    """Yields the name of each. The window that is active is the one to look at."""
    ui.sayso.remotes.add("cloud", url="https://provider.invalid/v1", model="big")
    ui.sayso.folders.grant(folder)
    for part in (_tasks, _pages, _dialogs):
        for name in part(ui, folder):
            for _ in range(2):  # What wraps is laid out again once its width is known.
                ui.settle()
            yield name


def _tasks(ui, folder):
    yield "start"
    (lease := folder / "lease.txt").write_text("The rent is £900 a month.", "utf-8")
    task = ui.task("What did I spend in the spring?", state="running")
    step = ui.add(task, StepStarted(tool="read", title="Reading expenses.csv", request="Spend"))
    said = (Message(role="user", content="Sum this up"),)
    ui.add(
        task,
        StepFinished(step=step.id, result="failed", summary="One row is damaged", detail="Row 4"),
        Sent(destination="cloud", url="https://provider.invalid", model="big", messages=said),
    )
    made = ui.add(task, Intent(summary="Moved", operations=[Operation(action="move", path="a")]))
    ui.add(task, Outcome(intent=made.id, completed=1))
    ui.store.live.show(task, Live("Writing", "big", "You spent", 0.4))
    yield "streaming"
    cited = [Citation(path=str(lease), quote="The rent is £900 a month.")]
    first = ui.add(task, Reply(text="Less.", call=1))
    ui.add(task, Reply(text=ANSWER, call=2, citations=cited, alternative_to=first.id), state="done")
    yield "reply"
    ui.add(task, Notice(text="The provider did not answer.", level="error"), state="failed")
    ui.click("Open lease.txt")
    yield "source"
    for name, decision in CARDS.items():
        ui.ask(decision)
        yield f"card: {name}"


def _pages(ui, folder):
    sayso, window = ui.sayso, ui.window
    task = window.conversation.task
    ui.store.memories.add(task, 1, "procedure", "tidy:x", "To tidy Downloads: sort by year", {})
    sayso.rules.accept(sayso.rules.write("Never delete files"))
    sayso.rules.write("You may delete files in Inbox")
    ui.add(task, RuleMet(rule=1, action="Delete a.txt", verdict="stop"))
    sayso.privacy.always_hide("Heron")
    teach(ui.store, 1, "Hello", kind="up")
    for page in ("Memory", "Rules", "Learning", "Privacy", "Settings"):
        window.open_page(page)
        yield page
        for tabs in filter(Tabs.isVisible, window.findChildren(Tabs) * (page in _TABBED)):
            for tab in tabs.findChildren(Button)[1:]:
                tab.click()
                yield f"{page}: {tab.accessibleName()}"
    ui.store.settings.update(welcomed=False)
    yield "Welcome"
    sayso.finish_welcome()
    ui.settle()


def _dialogs(ui, folder):
    ui.window.open_page("Settings")
    buttons = ("Add a provider", "Add your own server", "Add a server", f"Revoke {folder.name}")
    openers = {name: partial(ui.click, name) for name in (*buttons, "Back up", "Erase everything")}
    window, sealed = ui.window, folder.with_name("sealed.sayso-backup")
    backing_up = ui.sayso.storage.back_up(sealed, passphrase="a horse")
    ui.until(lambda: backing_up.done)
    task = ui.log.tasks()[0].id
    openers |= {
        "Restore": partial(window.findChild(StorageSettings)._offer_to_restore, sealed),
        "Rename": partial(window.acts.rename, task),
        "Delete": partial(window.acts.delete, task),
        "Palette": window.open_palette,
    }
    for name, open_it in openers.items():
        open_it()
        dialog = ui.until(QApplication.activeModalWidget)
        ui.until(dialog.isActiveWindow)
        yield f"dialog: {name}"
        ui.press(Qt.Key.Key_Escape)
        ui.activate()
