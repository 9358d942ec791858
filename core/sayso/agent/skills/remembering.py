"""Being told to remember something, to forget it, or to say what is remembered."""

from sayso.agent.pauses import confirm
from sayso.agent.recalling import check_memorable, note_use
from sayso.agent.wording import bullets, escaped, is_form_among, terms
from sayso.agent.work import Result, Work, miss
from sayso.errors import InputError
from sayso.memory import statements
from sayso.store.erasing import erase_memory
from sayso.tools.wording import listed, quoted

_MOST_LISTED = 20


def remember(work: Work) -> Result:
    notebook, fact = work.notebook, work.words
    if not notebook.is_writable:
        cause = "This task is private" if notebook.before else "Memory is switched off"
        return Result("Remembered nothing", f"{cause}, so I will not remember that.")
    try:
        check_memorable(work, fact)
    except InputError as refusal:
        return Result("Remembered nothing", escaped(str(refusal)))
    old = statements.contradicted(fact, notebook.store.memories.find())
    topic, data = statements.classified(fact)
    notebook.keep("preference", topic, fact, work.step.since, data, replacing=old)
    replaced = [item for item in old if item.text != fact]
    note_use(work, replaced)
    instead = f" It replaces {listed([quoted(i.text) for i in replaced])}." if replaced else ""
    return Result("Remembered it", escaped(f"I'll remember: {quoted(fact, len(fact))}.{instead}"))


def forget(work: Work) -> Result:
    said = set(terms(work.words)) - {"preference", "habit", "rule", "thing", "memory", "note"}
    items = [
        item
        for item in work.notebook.store.memories.find()
        if all(is_form_among(word, terms(item.text)) for word in said)
    ]
    if not items:
        return miss("I remember nothing like that. The Memory page lists all that I do.")
    note_use(work, items)
    why = "It is erased, also from the prompts that it was used in."
    confirm(work, "Forget this?", why, "\n".join(item.text for item in items))
    for item in items:
        erase_memory(work.step.store, item)
    return Result("Forgot it", "That is forgotten.")


def list_memories(work: Work) -> Result:
    items = work.notebook.store.memories.find(before=work.notebook.before)[::-1]
    if not items:
        return Result("Read my memory", "Nothing yet. Say “From now on, …” and I will keep to it.")
    note_use(work, items[:_MOST_LISTED])
    lines = bullets([escaped(item.text) for item in items], _MOST_LISTED)
    return Result("Read my memory", f"{lines}\n\nYou can change these on the Memory page.")
