"""Being given a rule or a policy in a conversation, and saying what the rules are."""

from collections.abc import Sequence
from dataclasses import replace

from sayso.agent.oversight import note_quoted
from sayso.agent.pauses import confirm
from sayso.agent.wording import bullets, escaped
from sayso.agent.work import Result, Work, miss
from sayso.events import Proposal
from sayso.rules import relations, typed
from sayso.rules.book import Rulebook
from sayso.rules.describing import in_words
from sayso.rules.hints import effects_of
from sayso.rules.model import Rule
from sayso.tools.wording import counted, listed, quoted

_WHY = "This is how Sayso read it. A rule holds in every task, until you turn it off."


def add_rule(work: Work) -> Result:
    from sayso.rules.reading import read_words

    words, rest = typed.split(work.words)
    book, reading = Rulebook(work.step.store), read_words(words)
    rules = reading.rules
    if not rules:
        return miss(
            "I could not read a rule in that. Say what I must never do, or what I should ask "
            "about first, as in “Never delete anything in the Contracts folder”."
        )
    _review(work, rules, f"Turn {'this rule' if len(rules) == 1 else 'these rules'} on?")
    with work.step.store.db.transaction():
        numbers = book.propose(rules, work.step.task)
        book.accept(numbers)
    is_private = work.step.store.log.task(work.step.task).private
    notes = ["This task is private, so the rule goes when the task does."] if is_private else []
    notes += [f"I read no rule in {quoted(each.quote)}" for each in reading.leftovers]
    then = (Proposal(tool="reread", request=rest),) if rest else ()
    return replace(_turned_on(book, numbers, notes), then=then)


def add_policy(work: Work) -> Result:
    """Only here, and on the Rules page, does a document's text become rules."""
    book, paths = Rulebook(work.step.store), work.attachments
    work.note_sources(paths)
    numbers = [number for path in paths for number in book.read(path, effects_of)]
    names = listed([path.name for path in paths])
    if not numbers:
        return Result(
            "Found no rules", escaped(f"I found no rules in {names}. I read English only.")
        )
    if waiting := [r for r in map(book.get, numbers) if r.state in ("proposed", "withdrawn")]:
        _review(work, waiting, f"Take {counted(len(waiting), 'rule')} from {names}?")
    book.accept(numbers)
    policies = [each for each in book.policies() if each.path in map(str, paths)]
    doubtful = [quoted(e.quote, 200) for p in policies for e in p.leftovers if e.is_doubtful]
    notes = [f"I could not turn these into rules: {listed(doubtful)}"] if doubtful else []
    return _turned_on(book, numbers, notes)


def list_rules(work: Work) -> Result:
    rules = Rulebook(work.step.store).in_force()
    if not rules:
        return Result("Read the rules", "No rule is on. Say “Never …”, or open the Rules page.")
    for rule in rules:
        note_quoted(work, rule)
    return Result("Read the rules", _listed(rules))


def _review(work: Work, rules: Sequence[Rule], prompt: str) -> None:
    lines = (
        f"{'No longer in the document: ' * (rule.state == 'withdrawn')}{rule.text}\n    "
        f"{in_words(rule)}"
        for rule in rules
    )
    confirm(work, prompt, _WHY, "\n".join(lines))


def _turned_on(book: Rulebook, numbers: Sequence[int], notes: Sequence[str]) -> Result:
    in_force = book.in_force()
    own = [rule for rule in in_force if rule.id in numbers]
    clashes = [c.why for c in relations.conflicts(in_force) if {c.stricter, c.looser} & {*numbers}]
    return Result(f"Turned on {counted(len(own), 'rule')}", _listed(own), notes=(*clashes, *notes))


def _listed(rules: Sequence[Rule]) -> str:
    lines = [
        escaped(f"Rule {rule.id}: {rule.text.rstrip('.')}. {in_words(rule)}") for rule in rules
    ]
    return f"{bullets(lines)}\n\nYou can change rules on the Rules page."
