"""The one gate. It checks that a send is allowed, and writes it down before it leaves."""

import hashlib
from collections.abc import Callable, Sequence

from sayso.errors import SaysoError
from sayso.events import APPROVE, DENY, Answer, Decision, Event, Paused, Request, Sent
from sayso.privacy.destinations import remote_named
from sayso.privacy.shielded import Shielded
from sayso.privacy.teaching import terms
from sayso.store import Store
from sayso.store.servers import Server
from sayso.store.settings import Remote


def binding(remote: Remote) -> str:
    """An approval holds for one model at one address."""
    return hashlib.sha256(repr((remote.url, remote.model, remote.api)).encode()).hexdigest()


def consent_to_teach(remote: Remote) -> Decision:
    """One approval for all that a run of practice asks. It holds in a task with no request."""
    return Decision(
        kind="disclosure",
        prompt=f"Let {remote.name} teach during practice?",
        options=(APPROVE, DENY),
        preview=terms(remote),
        destination=remote.name,
        binds=f"teaching {binding(remote)}",
    )


def disclosure(remote: Remote, shielded: Shielded, warnings: Sequence[str] = ()) -> Decision:
    hidden = {0: "No detail is", 1: "1 detail is"}.get(
        shielded.hidden, f"{shielded.hidden} details are"
    )
    return Decision(
        kind="disclosure",
        prompt=f"Send this to {remote.name}?",
        why=f"It would leave this device for {remote.model} at {remote.url}. {hidden} hidden. "
        "The shield can miss one, so read it first.",
        options=(APPROVE, DENY),
        preview=shielded.preview,
        warnings=tuple(warnings),
        destination=remote.name,
        passages=shielded.passages,
        binds=binding(remote),
    )


def answered(events: Sequence[Event]) -> list[tuple[Decision, Answer]]:
    """A task's disclosures that have an answer, oldest first."""
    asked = {event.decision.id: event.decision for event in events if isinstance(event, Paused)}
    return [
        (asked[event.decision], event)
        for event in events
        if isinstance(event, Answer)
        and event.decision in asked
        and asked[event.decision].kind == "disclosure"
    ]


def needs_review(remote: Remote, events: Sequence[Event]) -> bool:
    approved = [(asked.binds, answer) for asked, answer in answered(events) if answer.approved]
    waived = any(b == binding(remote) and a.stop_reviewing == "task" for b, a in approved)
    if not any(isinstance(event, Request) for event in events):  # Else the user's words may leave.
        waived |= any(binds == consent_to_teach(remote).binds for binds, _ in approved)
    return remote.reviewed and not remote.on_device and not waived


def pass_gate(
    store: Store,
    task: str,
    remote: Remote,
    shielded: Shielded,
    decision: str | None,
    record: Callable[[Sent], Sent],
) -> Sent:
    """Record one send, which uses up `decision`, or refuse it. It trusts the log alone."""
    if not isinstance(shielded, Shielded):
        raise TypeError("Only a Shielded value may leave.")
    with store.db.transaction():
        now, events = remote_named(store, remote.name), store.log.events(task)
        approved = any(
            answer.approved
            and (asked.id, asked.binds, asked.preview) == (decision, binding(now), shielded.preview)
            for asked, answer in answered(events)
        )
        allowed = approved or (decision is None and not needs_review(now, events))
        if binding(now) != binding(remote) or not allowed:
            raise SaysoError(f"This send to {remote.name} is not approved, so nothing was sent.")
        if shielded.stand_ins is None and not now.on_device:
            raise SaysoError(f"{remote.name} is not on this device, so nothing was sent to it.")
        return record(
            Sent(
                destination=remote.name,
                url=remote.url,
                model=remote.model,
                messages=shielded.messages,
                tools=shielded.tools,
                decision=decision,
                hidden=shielded.hidden,
                on_device=now.on_device,
            )
        )


def call_binding(server: Server, tool: str, shielded: Shielded) -> str:
    """An approval holds for exact arguments, to one definition of a tool, on one server."""
    parts = server.binding, server.on_device, server.tool(tool).digest, shielded.preview
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def pass_to_server(
    store: Store,
    task: str,
    server: Server,
    tool: str,
    shielded: Shielded,
    decision: str | None,
    record: Callable[[Sent], Sent],
    *,
    is_reply: bool = False,
) -> Sent:
    """Like `pass_gate`, for a call to a server's tool, or the user's reply to its question."""
    if not isinstance(shielded, Shielded):
        raise TypeError("Only a Shielded value may leave.")
    with store.db.transaction():
        now, events = store.servers.get(server.name), store.log.events(task)
        binds, leave = call_binding(now, tool, shielded), now.tool(tool).leave
        asked = store.log.decision(decision)[1] if decision else None
        if asked:
            answers = (e for e in events if isinstance(e, Answer) and e.decision == asked.id)
            allowed = asked.binds == binds and any(answer.approved for answer in answers)
        else:
            allowed = is_reply or leave == "allow"
        if shielded.released and not (asked and asked.kind == "disclosure"):
            allowed = False
        if leave == "off" or binds != call_binding(server, tool, shielded) or not allowed:
            raise SaysoError(f"This call to {server.name} is not approved, so nothing was sent.")
        if shielded.stand_ins is None and not now.on_device:
            raise SaysoError(f"{server.name} is not on this device, so nothing was sent to it.")
        return record(
            Sent(
                destination=server.name,
                url=server.address,
                model=tool,
                messages=shielded.messages,
                decision=decision,
                hidden=shielded.hidden,
                on_device=now.on_device,
            )
        )
