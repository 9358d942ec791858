"""The built-in tools, by the names that the reader knows them by."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from sayso.agent import servers, web
from sayso.agent.plans import gathering, reviewing
from sayso.agent.proof import HAND_OVER, REPAIR, hand_over, repair
from sayso.agent.skills import (
    about,
    arranging,
    browsing,
    choosing,
    clarifying,
    dates,
    editing,
    leading,
    lookup,
    remembering,
    ruling,
    saving,
    sums,
    tabulating,
    undoing,
    writing,
)
from sayso.agent.work import Result, Work
from sayso.events import Reply, StepFinished, StepStarted


@dataclass(frozen=True)
class Builtin:
    run: Callable[[Work], Result]
    title: str
    description: str
    needs: Mapping[str, str] = field(default_factory=dict)
    """Arguments without which it has to ask, each with its meaning."""
    takes: Mapping[str, str] = field(default_factory=dict)
    """Optional arguments."""

    @property
    def arguments(self) -> dict[str, str]:
        return {**self.needs, **self.takes}

    @property
    def parameters(self) -> dict[str, object]:
        return {
            "type": "object",
            "properties": {
                name: {"type": "string", "description": text}
                for name, text in self.arguments.items()
            },
            "required": list(self.needs),
        }


WRITING = ("talk", "write", "revise", "summarise")
IMPOSSIBLE = ("send", "operate")
_EDITING = ("create", "convert", "append", "replace", "remove_text")
_ARRANGING = ("copy", "move", "rename", "make_folder", "delete", "tidy")
_FINDING = ("list", "find", "read", "look_up", "choose", "query_table", "calculate", "dates")
CHANGING = ("save", *_EDITING, *_ARRANGING)
DELEGABLE = (*WRITING, *IMPOSSIBLE, "look_up", "calculate", "dates")
"""Tools that only answer, so that a provider may be asked for another version of the reply."""


def redo(work: Work) -> Result:
    """Run the step that wrote a reply again, on the task as it stood then.

    A choice that Sayso made for the user is handed back to them.
    """
    replies = {event.id: event for event in work.history if isinstance(event, Reply)}
    first = replies[work.arguments["reply"]].alternative_to or work.arguments["reply"]
    before = [event for event in work.history if event.id < first]
    started = [event for event in before if isinstance(event, StepStarted)][-1]
    finished = [event for event in before if isinstance(event, StepFinished)][-1]
    then = replace(
        work,
        history=[event for event in before if event.id < started.id],
        tool=started.tool,
        words=started.request,
        arguments=started.arguments | {"files": finished.files, "remote": work.argument("remote")},
        again=1 + sum(reply.alternative_to == first for reply in replies.values()),
    )
    if replies[first].decided:
        return choosing.choose(then)
    run = TOOLS[started.tool].run if started.tool in (*WRITING, "look_up") else writing.talk
    return replace(run(then), alternative_to=first, then=())


def lead(work: Work) -> Result:
    builtins = [
        {"name": name, "description": TOOLS[name].description, "parameters": TOOLS[name].parameters}
        for name in (*_FINDING, *_EDITING, *_ARRANGING, *["browse"] * bool(work.resources.browser))
    ]
    return servers.led(work, leading.lead(work, [*builtins, *servers.offered(work)]))


_FILE = {"source": "The file to use."}
_FILES = {"source": "The files or folder to act on."}
_FOLDER = {"source": "The folder to look in."}
_TABLE = {"source": "The table to use."}
_NEW_FILE = {"name": "The name of the new file.", "target": "The folder to put it in."}

TOOLS: dict[str, Builtin] = {
    "talk": Builtin(
        lookup.answer, "Answering", "Answer a question or talk, from general knowledge."
    ),
    "write": Builtin(
        writing.write,
        "Drafting",
        "Write a new text, such as a reply to a letter.",
        takes=_FILE | _NEW_FILE,
    ),
    "revise": Builtin(writing.revise, "Revising", "Change the text that was just written."),
    "summarise": Builtin(writing.summarise, "Summing up", "Summarise a document.", takes=_FILE),
    "redo": Builtin(redo, "Writing another version", "Write a reply again."),
    "lead": Builtin(lead, "Asking for the next step", "Let a remote model choose the next step."),
    "save": Builtin(
        saving.save, "Saving", "Save the text that was just written as a file.", takes=_NEW_FILE
    ),
    "convert": Builtin(
        saving.convert, "Converting", "Save a document's text in another format.", _FILE
    ),
    "create": Builtin(
        saving.create,
        "Making a file",
        "Make a new file with given text.",
        takes=_NEW_FILE | {"text": "What the file says."},
    ),
    "append": Builtin(
        editing.append,
        "Adding to a file",
        "Add text to the end of a file or list.",
        {"text": "The text to add."},
        {"target": "The file or list to add to."},
    ),
    "replace": Builtin(
        editing.replace,
        "Editing a file",
        "Replace a passage of a file, or a cell of a table.",
        {"text": "The old text, or the cell, to replace.", "new": "The new text or value."},
        _FILE,
    ),
    "remove_text": Builtin(
        editing.remove_text,
        "Editing a file",
        "Take a line or a word out of a file.",
        {"text": "The text to take out."},
        _FILE,
    ),
    "read": Builtin(browsing.read, "Reading", "Show what a file says.", takes=_FILE),
    "list": Builtin(
        browsing.list_files, "Listing files", "List the files in a folder.", takes=_FOLDER
    ),
    "find": Builtin(
        browsing.find,
        "Searching",
        "Find files by name or by what they mention.",
        {"text": "What to look for."},
        _FOLDER,
    ),
    "look_up": Builtin(
        lookup.look_up,
        "Looking it up",
        "Answer a question by quoting the user's documents.",
        takes=_FILE,
    ),
    "gather": Builtin(
        gathering.gather,
        "Gathering",
        "List every fact of one kind, such as each deadline, across documents.",
        takes={"source": "The documents to read."},
    ),
    "review": Builtin(reviewing.review, "Showing the plan", "Let the user review the plan."),
    "choose": Builtin(
        choosing.choose,
        "Comparing the options",
        "Pick the best row of a table, such as the cheapest product.",
        takes=_TABLE | {"text": "What is wanted.", "target": "A list to add the pick to."},
    ),
    "query_table": Builtin(
        tabulating.query_table,
        "Reading the table",
        "Count, add up, average or list rows of a table.",
        takes=_TABLE,
    ),
    "calculate": Builtin(sums.work_out, "Calculating", "Do arithmetic, or convert units."),
    "dates": Builtin(dates.work_out_date, "Working out the date", "Tell the date, or count days."),
    "copy": Builtin(arranging.copy, "Copying", "Copy files.", _FILES, _NEW_FILE),
    "move": Builtin(
        arranging.move,
        "Moving",
        "Move files into a folder.",
        _FILES | {"target": "The folder to move them to."},
    ),
    "rename": Builtin(
        arranging.rename, "Renaming", "Rename a file or folder.", _FILE | {"name": "Its new name."}
    ),
    "make_folder": Builtin(
        arranging.make_folder,
        "Making a folder",
        "Make a new folder.",
        {"name": "The name of the new folder."},
        {"target": "The folder to make it in."},
    ),
    "delete": Builtin(arranging.delete, "Deleting", "Move files to the system trash.", _FILES),
    "tidy": Builtin(
        arranging.tidy, "Tidying", "Sort a folder's loose files into subfolders.", takes=_FOLDER
    ),
    servers.USE_TOOL: Builtin(servers.use_tool, "Using a tool", "Call a tool of an MCP server."),
    REPAIR: Builtin(repair, "Putting it right", "Mend what failed its check."),
    HAND_OVER: Builtin(hand_over, "Asking what to do", "Report a check that still fails."),
    "undo": Builtin(undoing.undo, "Undoing", "Undo the last change to files."),
    "add_rule": Builtin(ruling.add_rule, "Reading the rule", "Add a rule in the user's words."),
    "add_policy": Builtin(ruling.add_policy, "Reading the policy", "Take a document's rules."),
    "list_rules": Builtin(ruling.list_rules, "Answering", "Say which rules are on."),
    "remember": Builtin(remembering.remember, "Remembering", "Keep a preference of the user's."),
    "forget": Builtin(remembering.forget, "Forgetting", "Erase something from memory."),
    "list_memories": Builtin(remembering.list_memories, "Answering", "Say what is remembered."),
    "history": Builtin(
        about.history, "Checking the log", "Say what this task has changed or sent."
    ),
    "about": Builtin(about.about, "Answering", "Say what Sayso is and can do."),
    "send": Builtin(about.send, "Checking what I can do", "Send a message or make a call."),
    "browse": Builtin(
        web.browse,
        "Browsing",
        "Search the web, or read, fill in, download or order on a site.",
        takes={"site": "The address of the page to begin at."},
    ),
    "operate": Builtin(about.operate, "Checking what I can do", "Control a program or a device."),
    "clarify": Builtin(clarifying.clarify, "Filling in a detail", "Ask for a missing detail."),
    "vague": Builtin(about.vague, "Asking what you mean", "Ask what the user wants."),
    "drop": Builtin(about.drop, "Leaving it", "Do nothing."),
}
