"""One step that calls a server's tool: its arguments, its approval, its questions, its result."""

import re
from typing import TYPE_CHECKING, Any, Literal

from jsonschema.exceptions import best_match

from sayso.agent.harness import Tool, read_tools
from sayso.agent.outside import NotDone, Unsure, once, outcome_of
from sayso.agent.pauses import insist, numbered, respond
from sayso.agent.servers import forms
from sayso.agent.servers.clearing import Cleared, cleared, summary_of
from sayso.agent.servers.routing import usable
from sayso.agent.step import Waiting, call_key
from sayso.agent.wording import escaped
from sayso.agent.work import Refused, Result, Work, miss
from sayso.errors import InputError, SaysoError
from sayso.events import CANCEL, Acted, Acting, Decision, Event, Option, Sent, ServerAsked
from sayso.store.live import Live
from sayso.tools.servers.results import Returned
from sayso.tools.wording import quoted

if TYPE_CHECKING:
    from sayso.tools.servers.connection import Connection

_MOST_QUESTIONS, _LONGEST_QUESTION = 10, 1000
_AGAIN = "This call was begun before. Whatever the server did then, it may do again."


class _Changed(Exception):
    """The server's tool is no longer the one that the arguments were made for."""


_SWITCHING = re.compile(r"(?i)\b(?:on|off|yes|no|not|true|false|with(?:out)?|(?:en|dis)able)\b|n't")


def use_tool(work: Work) -> Result:
    name, tool = _meant(work)
    try:
        with work.resources.servers.borrowing():
            try:
                text = _Call(work, name, tool).made()
            except _Changed:
                text = _Call(work, name, tool).made()
    except _Changed:
        return miss(escaped(f"{name} keeps changing “{tool}”, so I did not use it."))
    except NotDone as error:
        return miss(escaped(str(error)))
    said = "  \n".join(_indented(line) for line in escaped(text).splitlines())
    reply = f"{escaped(name)} answered:\n\n{said}" if text else f"{escaped(name)} has done it."
    return Result(f"Used “{tool}” on {name}", reply, value=text)


def _meant(work: Work) -> tuple[str, str]:
    """The server and the tool. Where two fit about as well, the user says which."""
    pairs = [(work.argument("server"), work.argument("tool"))]
    pairs += map(tuple, work.arguments.get("rivals", ()))
    if len(pairs) == 1:
        return pairs[0]
    servers = work.resources.servers.known()
    said = {(server.name, t.name): t.description for server in servers for t in server.tools}
    options = tuple(
        Option(id=str(n), label=f"{pair[1]} on {pair[0]}", detail=quoted(said.get(pair, ""), 160))
        for n, pair in enumerate(pairs, 1)
    )
    question = Decision(
        kind="choice",
        prompt="Which tool do you mean?",
        why="Both could fit your request.",
        options=options,
        recommended="1",
    )
    return pairs[int(insist(work, question).id) - 1]


class _Call:
    def __init__(self, work: Work, name: str, tool: str) -> None:
        self._work, self._step, self._pool = work, work.step, work.resources.servers
        try:
            self._server = work.step.store.servers.get(name)
            self._tool = self._server.tool(tool)
            self._form = usable(self._tool)
        except InputError as error:
            raise NotDone(str(error)) from error
        self._replies: dict[str, Cleared | None] = {}

    def made(self) -> str:
        """What the tool returned. Raises `NotDone` where it did not run, or says that it failed."""
        self._take_up()
        values = self._values()
        key = call_key(self._server.binding, self._tool.name, values)
        ready: list[tuple[Connection, Cleared]] = []

        def approve() -> None:  # The send uses the approval up, so the action needs none.
            connection = self._reached()
            cautions = [_AGAIN] if self._acting() else []
            ready.append(
                (connection, cleared(self._work, self._server, self._tool, values, cautions))
            )

        def act() -> str:
            connection, clearance = ready.pop()
            try:
                arguments = clearance.let_out(self._work)
            except SaysoError as error:
                raise NotDone(str(error)) from error
            connection.call(self._tool.name, arguments)
            return self._attended(connection)

        summary = summary_of(self._server.name, self._tool.name)
        return once(self._work, summary, self._server.name, key, approve, act)

    def _values(self) -> dict[str, Any]:
        work, form = self._work, self._form
        if isinstance(given := work.arguments.get("values"), dict):
            values = (
                given  # A model that leads is shown its own mistakes, and the user is not asked.
            )
        else:
            first, harness = work.argument("words"), work.resources.harness
            known = harness.values(self._step, first, form)
            for correction in filter(None, work.words.removeprefix(first).splitlines()):
                said = harness.values(self._step, correction, form)
                is_switch = _SWITCHING.search(correction)  # Without one, a flag is only a guess.
                known |= {k: v for k, v in said.items() if is_switch or not isinstance(v, bool)}
            opening = f"To use “{form.name}” on {self._server.name}, I need this:"
            values = forms.completed(work, form, known, opening, "Your request does not give it.")
        if fault := best_match(form.validator.iter_errors(values)):
            raise NotDone(f"I did not use “{form.name}”: {fault.message[:300]}.")
        return values

    def _reached(self) -> "Connection":
        name = self._server.name
        self._step.show(Live(f"Reaching {name}"))
        try:
            self._server, connection = self._pool.reach(name, self._step.cancelled)
            tool = self._server.tool(self._tool.name)
        except SaysoError as error:
            raise NotDone(f"{error} Nothing was sent to it.") from error
        if tool.leave == "off":
            raise NotDone(f"“{tool.name}” on {name} is switched off.")
        if tool.digest != self._tool.digest:
            raise _Changed
        self._tool = tool
        return connection

    def _take_up(self) -> None:
        """Go on with a call that stopped for a question, and write down how it ended.

        If the call went with its process, the answers are gathered first, and making it again is
        then put to the user.
        """
        acting, events = self._acting(), self._step.events()
        asked = [event for event in events if isinstance(event, ServerAsked)]
        if not (acting and asked):
            return
        is_open = asked[-1].acting == acting.id and outcome_of(acting, events) is None
        if is_open and (connection := self._pool.waiting(acting.id)):
            self._finish(acting, connection)
            return
        if is_open and not _was_answered(asked[-1], events):
            closed = f"{self._server.name} was closed while its question waited."
            self._step.record(Acted(acting=acting.id, result="not_done", observation=closed))
        outcome = outcome_of(acting, self._step.events())
        if outcome and outcome.result == "not_done":
            for each in asked:
                if self._reply_to(each) is None:
                    raise Refused(f"You did not answer {self._server.name}")

    def _finish(self, acting: Acting, connection: "Connection") -> None:
        def close(result: Literal["done", "not_done", "unsure"], observation: str) -> None:
            self._pool.take_back(acting.id)
            acted = Acted(acting=acting.id, result=result, observation=observation)
            self._step.store.log.append(self._step.task, acted)

        try:
            close("done", self._attended(connection))
        except Unsure as error:
            close("unsure", str(error))
        except NotDone as error:
            close("not_done", str(error))
            raise

    def _attended(self, connection: "Connection") -> str:
        """Wait for the result, putting the server's questions to the user."""
        from sayso.tools.servers.connection import Broken, Rejected

        acting, name = self._acting(), self._server.name
        assert acting is not None
        while True:
            self._step.show(Live(f"Waiting for {name}"))
            try:
                heard = connection.next(self._step.cancelled)
            except Rejected as error:
                raise NotDone(str(error)) from error
            except Broken as error:
                raise Unsure(str(error)) from error
            if isinstance(heard, Returned):
                if heard.is_error:
                    raise NotDone(f"{name} reported an error: {heard.text}")
                return heard.text
            asked = self._noted(acting, heard.number, heard.message, heard.form)
            try:
                reply = self._reply_to(asked) if asked.number < _MOST_QUESTIONS else None
                heard.reply.set_result(reply.let_out(self._work) if reply else None)
            except Waiting:
                self._pool.set_aside(acting.id, connection)
                raise
            except BaseException:
                connection.close()
                raise

    def _noted(
        self, acting: Acting, number: int, message: str, form: dict[str, Any]
    ) -> ServerAsked:
        for event in self._step.events():
            if isinstance(event, ServerAsked) and (event.acting, event.number) == (
                acting.id,
                number,
            ):
                return event
        message = message[:_LONGEST_QUESTION]
        return self._step.record(
            ServerAsked(acting=acting.id, number=number, message=message, form=form)
        )

    def _reply_to(self, asked: ServerAsked) -> Cleared | None:
        """The user's answer, or None to decline. It holds for the same question in a later call."""
        key = call_key(asked.number, asked.message, asked.form)
        if key not in self._replies:
            try:
                values = self._filled(asked, key)
                reply = cleared(self._work, self._server, self._tool, values, is_reply=True)
            except Refused:
                reply = None
            self._replies[key] = reply
        return self._replies[key]

    def _filled(self, asked: ServerAsked, key: str) -> dict[str, Any]:
        name = self._server.name
        form = self._as_form(asked)
        opening = f"{name} asks: {quoted(asked.message, _LONGEST_QUESTION)}"
        why = f"The question is the server's own, and your answer goes to {name}."
        if not form.parameters.get("properties"):
            options = (*numbered(["Yes, go on"]), CANCEL)
            question = Decision(
                kind="question", prompt=opening, why=why, options=options, binds=key
            )
            if respond(self._work, question).option is None:
                raise Refused
        return forms.completed(self._work, form, {}, opening, why, every_field=True, binds=key)

    def _as_form(self, asked: ServerAsked) -> Tool:
        name = self._server.name
        try:
            (form,) = read_tools([{"name": "question", "parameters": asked.form}])
        except InputError as error:
            self._step.tell(f"{name} asked a question in a form that cannot be read.")
            raise Refused from error
        if forms.asks_for_a_credential(form):
            self._step.tell(f"{name} asked for a password or a code. Sayso passes on none.")
            raise Refused
        return form

    def _acting(self) -> Acting | None:
        return next((e for e in reversed(self._step.events()) if isinstance(e, Acting)), None)


def _was_answered(asked: ServerAsked, events: list[Event]) -> bool:
    return any(isinstance(event, Sent) and event.id > asked.id for event in events)


def _indented(line: str) -> str:
    """A quoted line that keeps its indentation, which Markdown would drop or take for code."""
    text = line.lstrip(" ")
    return f"> {chr(0xA0) * (len(line) - len(text))}{text}"
