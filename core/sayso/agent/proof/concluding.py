"""Ends a task with a verdict. A failure gets one repair, and then goes to the user."""

from collections.abc import Iterator, Sequence

from sayso.agent.changes import make
from sayso.agent.pauses import confirm, numbered, respond
from sayso.agent.proof import pages
from sayso.agent.proof.deeds import Deed, deeds_of, unjudged, waits_in
from sayso.agent.proof.places import Absent, AsNamed, Copied, Present
from sayso.agent.proof.probes import Claim, Probes, finding
from sayso.agent.proof.reasoning import claims_about, claims_unmet
from sayso.agent.proof.rows import CellSet, IsBest
from sayso.agent.proof.texts import AsApproved
from sayso.agent.wording import escaped
from sayso.agent.work import Refused, Result, Work
from sayso.events import (
    Acting,
    BaseEvent,
    Command,
    Decision,
    Event,
    Finding,
    Intent,
    Planned,
    Proposal,
    StateChanged,
    StepFinished,
    StepStarted,
    Verdict,
)
from sayso.events.views import HAND_OVER, REPAIR, is_mending
from sayso.store.live import Live
from sayso.tools.changes import Change, content_or_none, writing
from sayso.tools.wording import quoted
from sayso.tools.workspace import Workspace

_UNDO = Proposal(tool="undo", request="", arguments={"mending": True})


def conclude(work: Work) -> list[BaseEvent]:
    """What to write when the plan has run out. `work.history` is the whole task."""
    done, recent = StateChanged(state="done"), unjudged(work.history)
    turn = max((event.id for event in recent if isinstance(event, Command)), default=0)
    steps = [e.tool for e in recent if isinstance(e, StepStarted) and e.id > turn]
    if HAND_OVER in steps:
        return [done]
    findings = [each for _, _, each in _examined(work)]
    verdict = Verdict.of([*findings, *_left_undone(recent)] if findings else ())
    if verdict.result != "failed":
        return [verdict, done] if verdict.findings else [done]
    ends = [e.result for e in recent if isinstance(e, StepFinished) and e.id > turn]
    if REPAIR in steps and "denied" in ends:  # The user has turned the repair down.
        return [verdict, done]
    tool = HAND_OVER if REPAIR in steps or steps == ["undo"] else REPAIR
    return [verdict, Planned(steps=(Proposal(tool=tool, request=""),))]


def repair(work: Work) -> Result:
    """Put right the first step that failed. Whatever that changes is approved like any change."""
    failures = [each for each in _examined(work) if each[2].result == "failed"]
    if not failures:
        return Result("It is as asked after all")
    deed, deeds = failures[0][0], deeds_of(work)
    failed = [claim for owner, claim, _ in failures if owner is deed]
    fault = failures[0][2].evidence
    lost = next((each for each in failed if isinstance(each, AsApproved)), None)
    if lost and lost.file.content is None:
        return make(work, lambda workspace: _written_again(work, workspace, lost, fault))
    if deed.all(Acting):
        why = f"{fault} If the site is only slow to list it, a second try would do it twice."
        confirm(work, "It does not seem to have gone through. Try once more?", why)
    others = {each.started.id: each for each, _, _ in failures if each is not deed}
    steps = [deed.proposal, *(each.proposal for each in others.values() if not each.written)]
    if deed.started.tool == "lead":
        steps = [Proposal(tool="lead", request=f"{deed.work.words}\n\nIt is not done. {fault}")]
    elif not (lost or deed.all(Acting)) and _went_astray(deed, failed):
        steps = list(_afresh(work, deeds[deeds.index(deed) :], failed))
    reply = escaped(f"{fault} That is not what you asked for, so I am trying once more.")
    return Result("Trying once more", reply, then=tuple(steps))


def hand_over(work: Work) -> Result:
    verdict = next(event for event in reversed(work.history) if isinstance(event, Verdict))
    changes = [deed for deed in deeds_of(work) if deed.operations and deed.started.tool != "undo"]
    question = Decision(
        kind="question",
        prompt="The result is not what you asked for. What should I do?",
        why=verdict.gist,
        options=numbered(["Leave it as it is", *(["Undo my last change"] if changes else [])]),
        preview=verdict.report,
    )
    response = respond(work, question)
    if response.words:
        raise Refused("You said what to do instead")
    reply = escaped(f"This was not done as you asked. {verdict.gist}")
    undo = (Proposal(tool="undo", request=""),) if response.number == 1 else ()
    return Result("Left it to you", reply, then=undo)


def _examined(work: Work) -> Iterator[tuple[Deed, Claim, Finding]]:
    deeds, waits = deeds_of(work), waits_in(work.history)
    claims = [(d, c) for at, d in enumerate(deeds) for c in claims_about(d, deeds[at + 1 :], waits)]
    claims += [(deeds[-1], claim) for claim in claims_unmet(work, deeds)]
    if claims:
        work.step.show(Live("Checking the result"))
        probes = Probes(work.workspace, pages.peeking(work))
        for deed, claim in claims:
            yield deed, claim, finding(claim, probes).model_copy(update={"step": deed.started.id})


def _left_undone(events: Sequence[Event]) -> Iterator[Finding]:
    """A request with a step that did not succeed is not verified by its other ones."""
    asked = {
        e.id: e for e in events if isinstance(e, StepStarted) and e.request and not is_mending(e)
    }
    ends = [e for e in events if isinstance(e, StepFinished) and e.step in asked]
    turn = max((event.id for event in events if isinstance(event, Command)), default=0)
    is_led = any(step.tool == "lead" for step in asked.values())  # It finds another way.
    for request, end in {asked[end.step].request: end for end in ends}.items():
        was_passed_over = end.result == "failed" and end.id > turn and not is_led
        if was_passed_over or (end is ends[-1] and end.result != "ok"):
            claim = f"{quoted(request)} is done"
            yield Finding(claim=claim, result="unchecked", evidence="It was not carried out.")


def _went_astray(deed: Deed, failed: Sequence[Claim]) -> bool:
    """Whether the step did take effect, and the effect is the wrong one."""
    if any(isinstance(each, Present | Absent) for each in failed):
        return False
    wrong = AsNamed | CellSet | Copied | IsBest
    return bool(deed.written) or any(isinstance(each, wrong) for each in failed)


def _afresh(work: Work, deeds: Sequence[Deed], failed: Sequence[Claim]) -> Iterator[Proposal]:
    """Undo these steps, the last first, and take them again with what the probe found out."""
    yield from (_UNDO for deed in deeds for _ in deed.all(Intent))
    first, *later = deeds
    arguments = dict(first.started.arguments)
    for claim in failed:
        if isinstance(claim, CellSet) and (address := claim.address(Probes(work.workspace))):
            arguments |= {"text": address, "source": str(claim.file.path)}
    yield first.proposal.model_copy(update={"arguments": arguments})
    # A step that an earlier one asked for will be asked for again.
    own = (deed for deed in later if deed.started.request != first.started.request)
    yield from (deed.proposal for deed in own if deed.operations)


def _written_again(work: Work, workspace: Workspace, lost: AsApproved, fault: str) -> Change:
    path = workspace.resolve(lost.file.path, writing=True)
    content, name = work.step.store.versions.load(work.step.task, lost.digest), work.name(path)
    words = f"Write {name} again", f"Wrote {name} again"
    caution = (f"{fault} This writes what you approved, in place of what it holds now.",)
    return writing(workspace, path, content_or_none(path), content, words, caution)
