"""Every step passes here first: does it break a rule, and does it still serve the request?"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from sayso.agent import prompts
from sayso.agent.pauses import confirm
from sayso.agent.work import Work
from sayso.errors import SaysoError
from sayso.events import Answer, Paused, Reply, Request, RuleMet, StepFinished
from sayso.privacy.preferences import Preferences
from sayso.rules.actions import Action
from sayso.rules.book import Rulebook
from sayso.rules.judging import Judge
from sayso.rules.model import Rule
from sayso.rules.purpose import drift
from sayso.rules.verdicts import Finding, findings, reasons


class Blocked(SaysoError):
    """A rule forbids the action. The message names the rule and says how it applies."""

    def __init__(self, stops: Sequence[Finding]) -> None:
        super().__init__(" ".join(reasons(stops)))
        self.stops = stops


def check(work: Work, *actions: Action) -> tuple[str, ...]:
    """Cautions for the approval card, which must then be shown whatever permission stands.

    Raises `Blocked` where a rule forbids one of the actions.
    """
    found = examine(work, *actions)
    if stops := [each for each in found if each.verdict == "stop"]:
        _record(work, stops)
        raise Blocked(stops)
    _record(work, found)
    strays = (drift(_asked(work), each) for each in actions if _may_stray(work, each))
    return (*reasons(found), *dict.fromkeys(filter(None, strays)))


def permit(work: Work, action: Action) -> None:
    """`check`, for an action that has no approval of its own. It asks if there is a caution."""
    prompt, why = f"{action.summary}?", " ".join(check(work, action))
    # Looking changes nothing, so one approval does for each page of a site.
    if why and not (action.does == ("visit",) and _was_approved(work, prompt, why)):
        confirm(work, prompt, why, "\n".join(dict.fromkeys((action.summary, action.text))).strip())


def examine(work: Work, *actions: Action, by_code: bool = False) -> list[Finding]:
    """What the rules say, with nothing recorded: for weighing options before one is taken."""
    book = Rulebook(work.step.store)
    if not (rules := book.in_force()):
        return []
    is_judged = not by_code and any(rule.is_judged for rule in rules)
    actions = tuple(_with_sources(work, each) if each.to_model else each for each in actions)
    found = findings(
        rules, actions, _judge(work, book) if is_judged else None, partial(_details, work)
    )
    if not work.request.lead:
        return found
    # The user may take a file out from under a rule. A model may not.
    return [
        replace(each, verdict="stop")
        if each.basis == "escape" and each.rule.effect == "forbid"
        else each
        for each in found
    ]


def note_quoted(work: Work, rule: Rule) -> None:
    """Call this before a rule's words go into the log, so that they go with their document."""
    for document in filter(None, (source.document for source in rule.sources)):
        work.step.store.log.record_source(work.step.task, document)


def _judge(work: Work, book: Rulebook) -> Judge:
    step = work.step
    known = book.precedents(before=step.since)
    is_capable = step.engine.parameters >= prompts.CAPABLE
    return Judge(work.resources.embedder.embed, known, step.score if is_capable else None)


def _details(work: Work, text: str) -> set[str]:
    passage, _ = work.resources.delegate.shield.passage(text, None, Preferences())
    return {detail.kind for detail in passage.details}


def _with_sources(work: Work, action: Action) -> Action:
    """A prompt may hold text from any file that the task has used, by way of earlier replies."""
    if action.paths:
        return action
    earlier = [path for e in work.history if isinstance(e, StepFinished) for path in e.files]
    cited = [each.path for e in work.history if isinstance(e, Reply) for each in e.citations]
    paths = {*work.step.touched, *map(Path, (*earlier, *cited))}
    return replace(action, paths=tuple(sorted(paths)))


def _record(work: Work, found: Sequence[Finding]) -> None:
    """Once for each rule and action, however often the step is run."""
    step = work.step
    known = {(e.rule, e.action, e.verdict) for e in step.events() if isinstance(e, RuleMet)}
    for each in found:
        action = each.case.action
        key = each.rule.id, action.summary, each.verdict
        if key not in known:
            known.add(key)
            note_quoted(work, each.rule)
            read = action.paths if action.does == ("read",) else ()
            work.note_sources([*read, *filter(None, [each.case.subject])])
            met = RuleMet(
                rule=each.rule.id,
                action=action.summary,
                about=each.case.evidence(opens=not read) if each.rule.is_judged else "",
                verdict=each.verdict,
                paths=tuple(map(str, read)),
            )
            step.record(met)


def _was_approved(work: Work, prompt: str, why: str) -> bool:
    events = work.step.events()
    cards = (event.decision for event in events if isinstance(event, Paused))
    same = {card.id for card in cards if card.prompt == prompt and card.why == why}
    return any(isinstance(e, Answer) and e.decision in same and e.approved for e in events)


def _may_stray(work: Work, action: Action) -> bool:
    """A change that was read from the user's own words serves them, unless it was misread.

    That is worth a caution only where it would delete something.
    """
    is_led = work.request.lead or bool(action.site or action.destination)
    return "delete" in action.does or (is_led and not action.to_model)


def _asked(work: Work) -> str:
    events = [*work.history, *work.step.events()]
    said = (event.text for event in events if isinstance(event, Request | Answer))
    return "\n".join(filter(None, said))
