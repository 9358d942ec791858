"""A remote model that says which move it would make at a fork."""

import re
import time
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING

from sayso.agent.delegation import Delegate
from sayso.errors import Cancelled, SaysoError
from sayso.events import APPROVE, Answer, Message, ModelCall, Notice, Paused, Sent
from sayso.events.forks import Fork
from sayso.models.engine import never
from sayso.privacy.destinations import remote_named
from sayso.privacy.gate import consent_to_teach
from sayso.privacy.preferences import Preferences
from sayso.privacy.restoring import restore
from sayso.privacy.shielded import Shielded, shield_conversation
from sayso.privacy.standins import StandIns
from sayso.privacy.teaching import MOST_QUESTIONS, terms
from sayso.remote.provider import Finish, Provider
from sayso.rules.actions import Action
from sayso.rules.book import Rulebook
from sayso.rules.verdicts import findings
from sayso.store import Store

if TYPE_CHECKING:
    from sayso.privacy.shield import Shield

_SECONDS_TO_REPLY = 60
_LONGEST_REPLY = 20_000
_BRIEF = Message(
    role="system",
    content="An assistant is carrying out a request, and has several moves open to it. "
    "Reply with the number of the best next move, and nothing else.",
)
_THINKING = re.compile(r"<think>.*?(?:</think>|$)", re.DOTALL)
_NUMBER = re.compile(r"\b\d{1,4}\b")


class Teacher:
    """Make one only after the user has accepted `terms`. A run that resumes gives them as `agreed`.

    `store` is the user's own. The consent and every send go into one task there, which is done
    from the start and holds no request or reply, so that nothing runs it or learns from it.
    """

    def __init__(
        self, store: Store, remote_name: str, shield: "Shield | None" = None, *, agreed: str = ""
    ) -> None:
        self.asked = 0
        self.ended: str | None = None
        """Why it teaches no more, as a sentence for the report."""
        self._store, self._name = store, remote_name
        self._task: str | None = None
        self._picks: dict[str, int | None] = {}
        try:
            self._remote = remote_named(store, remote_name)
            if agreed and agreed != terms(self._remote):
                raise SaysoError("Its address or model has changed since you agreed.")
            self._shield = shield or Delegate(store).shield
        except SaysoError as error:
            self._end(str(error))

    def choose(self, fork: Fork) -> int | None:
        """The index of its move. None if its reply names none, or it teaches no more."""
        question = _question(fork)
        if question not in self._picks and not self.ended:
            try:
                self._picks[question] = _named(self._ask(question), fork)
            except SaysoError as error:
                self._end(str(error))
            except Cancelled:
                self._end(f"It did not reply within {_SECONDS_TO_REPLY} seconds.")
        return self._picks.get(question)

    def close(self) -> None:
        """Sum up in the task, unless the user has deleted it."""
        task, self._task = self._task, None
        if task and self._store.log.latest_id(task, Paused):
            text = f"Questions to {self._name}: {self.asked}. The Privacy page shows each."
            self._store.log.append(task, Notice(text=f"{text} {self.ended or ''}".strip()))
        self.ended = self.ended or "The practice is over."

    def _ask(self, question: str) -> str:
        if self.asked >= MOST_QUESTIONS:
            raise SaysoError(f"It has had the {MOST_QUESTIONS} questions that you agreed to.")
        messages, stand_ins = (_BRIEF, Message(role="user", content=question)), StandIns()
        preferences = Preferences.of(self._store.settings.get())
        shielded = shield_conversation(self._shield, messages, (), preferences, stand_ins, never)
        self._check_rules(shielded)
        task = self._task = self._task or self._open_task()
        reply, finish = self._send(task, shielded)
        call = ModelCall(
            job="teach",
            prompt=messages,
            output=restore(reply, stand_ins),
            model=self._remote.model,
            remote=self._name,
            complete=finish.complete,
            tokens_in=finish.tokens_in,
            tokens_out=finish.tokens_out,
        )
        self._store.log.append(task, call)
        return call.output if finish.complete else ""

    def _send(self, task: str, shielded: Shielded) -> tuple[str, Finish]:
        record, deadline = partial(self._record, task), time.monotonic() + _SECONDS_TO_REPLY
        provider, reply = Provider(self._store, self._remote), ""
        pieces = provider.send(task, shielded, None, record, lambda: time.monotonic() > deadline)
        with closing(pieces):
            try:
                while len(reply) <= _LONGEST_REPLY:
                    reply += next(pieces)
            except StopIteration as end:
                return reply, end.value
        raise SaysoError(f"Its reply ran past {_LONGEST_REPLY:,} characters.")

    def _record(self, task: str, sent: Sent) -> Sent:
        written = self._store.log.append(task, sent)
        self.asked += 1
        return written

    def _check_rules(self, shielded: Shielded) -> None:
        """Nobody is there to be asked, so a rule that would ask stops it too."""
        details = (each for passage in shielded.passages for each in passage.details)
        sending = Action(
            "remote",
            ("send",),
            f"Send a practice question to {self._name}",
            site=self._remote.url,
            destination=self._name,
            text=shielded.messages[-1].content,
            leaves=True,
            details=frozenset(each.kind for each in details if each.action == "send"),
            to_model=True,
        )
        if findings(Rulebook(self._store).in_force(), [sending]):
            raise SaysoError("One of your rules forbids such a send, or wants you asked first.")

    def _open_task(self) -> str:
        log, decision = self._store.log, consent_to_teach(self._remote)
        with self._store.db.transaction():
            task = log.create(f"Practice with {self._name} as the teacher")
            log.append(task, Paused(decision=decision))
            log.append(task, Answer(decision=decision.id, option=APPROVE.id))
            log.set_state(task, "done")
        return task

    def _end(self, why: str) -> None:
        self.ended = f"Practice went on without {self._name} as its teacher. {why}"


def _question(fork: Fork) -> str:
    lines = [f"Request: {fork.goal}"]
    lines += [f"Page: {fork.title}"] * bool(fork.title)
    lines += [f"Done so far: {'; '.join(fork.trail)}"] * bool(fork.trail)
    lines += [f"{number}. {move.words}" for number, move in enumerate(fork.moves, 1)]
    return "\n".join(lines)


def _named(reply: str, fork: Fork) -> int | None:
    """By its words alone, or by the only number on the first line that has one."""
    reply = _THINKING.sub("", reply).casefold()
    moves = [move.words.casefold() for move in fork.moves]
    if (bare := reply.strip(" \n.*`")) in moves:
        return moves.index(bare)
    for words in sorted(moves, key=len, reverse=True):  # Their own numbers name nothing.
        reply = reply.replace(words, " ")
    numbers = next(filter(None, map(_NUMBER.findall, reply.splitlines())), [])
    places = {int(number) - 1 for number in numbers}
    return places.pop() if len(places) == 1 and places <= set(range(len(moves))) else None
