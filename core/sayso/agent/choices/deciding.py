"""Whether to go on, ask or pause, and what is learnt from the user's answers."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from sayso.agent.choices import cards, wishes
from sayso.agent.choices.field import contenders, meeting
from sayso.agent.choices.graph import Items, graph_of
from sayso.agent.choices.questions import MOST_ANSWERS, Question, Span, question_on
from sayso.agent.criteria import read_criteria
from sayso.agent.pauses import Response, follow_up, respond
from sayso.agent.recalling import note_use
from sayso.agent.work import Work
from sayso.events import DECIDE, MORE, NONE, SKIP, Decision, Option
from sayso.memory.asking import Policy
from sayso.memory.tastes import Features, Floats, Forecast, Taste
from sayso.tools.tables import Row, Table
from sayso.tools.wording import counted, listed, quoted

ON_A_CARD = MOST_ANSWERS
_BITS_FOR_AN_INTERRUPTION = 0.4
_TIRING = 1.15
_SURE_OF_TOP_THREE, _SURE_OF_FIRST = 0.9, 0.5
_AS_SAID_BEFORE = 1.0
_RIVALS = 24


@dataclass(frozen=True)
class Choice:
    table: Table
    wanted: str
    kind: str
    """What is being chosen, such as "monitor". Tastes are learnt for each kind."""
    noun: str = "option"
    prompt: str = "Which one would you like?"
    may_delegate: bool = True
    """Whether the user may leave this kind of choice to Sayso for good."""
    describe: Callable[[Option, Row], Option] = lambda option, _: option
    unlearnt: Sequence[str] = ()
    """Relations whose values may name people, and so stay out of memory."""
    takes_other_words: bool = False
    """Words that fit no option raise `OtherWords`, and get no follow-up."""
    unmet: Sequence[str] = ()
    """What is known to be asked for, and shown by none of the options."""


class OtherWords(Exception):
    def __init__(self, words: str) -> None:
        self.words = words


@dataclass(frozen=True)
class Chosen:
    row: Row
    name: str
    why: str
    """Empty when the user picked it."""
    for_the_user: bool = False
    """There were others, and Sayso picked."""


def settle(work: Work, choice: Choice) -> Chosen:
    """Raises `NothingFits`, or `Refused` if the user wants none."""
    deciding = _Deciding(work, choice)
    while (chosen := deciding.next_move()) is None:
        pass
    return chosen


@dataclass(frozen=True)
class _Asked:
    question: Question
    response: Response
    leader: int
    """The item that would have been recommended without the question."""

    @property
    def name(self) -> str:
        return self.question.relation.name

    @property
    def given(self) -> tuple[str, Span] | None:
        """The suggested answer that was picked."""
        number = self.response.number
        return None if number is None else list(self.question.answers.items())[number]


class _Deciding:
    def __init__(self, work: Work, choice: Choice) -> None:
        self._work, self._choice = work, choice
        self._heard: list[Response] = []
        self._asked: list[_Asked] = []
        self._page = 0
        self._graph = graph_of(choice.table)
        self._taste = Taste(work.notebook, choice.kind)
        self._policy = Policy(work.notebook, self._taste.topic)
        self._earlier = wishes.earlier_answers(work, self._graph, choice.kind)
        self._read()
        self._at_first = self._field.items

    def next_move(self) -> Chosen | None:
        """None when the user has narrowed the field, and there is another move to make."""
        items, why = self._narrowed()
        if len(items) == 1 and not (self._field.is_relaxed or self._is_unchecked):
            return self._finish(items, why)
        forecast = self._taste.forecast(self._features(items))
        order = np.argsort(-forecast.utility, kind="stable")
        ranked = items[order]
        because = cards.reason_for(self._graph, ranked[:ON_A_CARD], forecast.lean)
        if self._may_decide(forecast, order[0]):
            self._work.notebook.note("decided", self._taste.topic, self._work.step.since)
            why = f"I chose for you, as you let me. {why} {because}"
            return self._finish(ranked, why, for_the_user=True)
        if question := self._best_question(items, forecast.chances, order):
            card = cards.question_card(question, items, why, self._choice.noun)
            response = self._hear(card, question.relation.name)
            self._asked.append(_Asked(question, response, ranked[0]))
        else:
            start = self._page % math.ceil(len(ranked) / ON_A_CARD) * ON_A_CARD
            ranked = ranked[start : start + ON_A_CARD]
            because = cards.reason_for(self._graph, ranked, forecast.lean)
            response = self._hear(self._card(ranked, len(items), why, because))
            self._page += response.option == MORE
            if (number := response.number) is not None:
                return self._finish(np.roll(ranked, -number), "")
        if response.option == DECIDE:
            return self._finish(ranked, f"{why} {because}", for_the_user=True)
        return None

    def _read(self) -> None:
        """Work out the field from the request, the user's later words and their stated wishes."""
        graph, choice = self._graph, self._choice
        words = [each.words for each in self._heard if each.words]
        self._criteria = read_criteria("\n".join([choice.wanted, *words]), choice.table)
        unchecked = tuple(dict.fromkeys([*self._criteria.unchecked, *choice.unmet]))
        self._criteria = replace(self._criteria, unchecked=unchecked)
        stated = list(wishes.wishes(self._work, graph, choice.kind, self._criteria))
        criteria, used = self._criteria, []
        everything = np.arange(len(graph.rows))
        for wish in (each for each in stated if each.is_firm):
            if len(meeting(graph, filters := (*criteria.filters, *wish.filters), everything)):
                criteria = replace(criteria, filters=filters)
                used.append(wish.item)
        found = contenders(graph, criteria, choice.noun)
        for wish in (each for each in stated if not each.is_firm):
            if 0 < len(kept := meeting(graph, wish.filters, found.items)) < len(found.items):
                wanted = listed(list(map(str, wish.filters)))
                why = f"{found.why} Keeping to your preference for {wanted} leaves {len(kept):,}."
                found = replace(found, items=kept, why=why)
                used.append(wish.item)
        note_use(self._work, used)
        self._field = found

    @property
    def _is_unchecked(self) -> bool:
        """The request asks for a quality that the table cannot show, so no winner is sure."""
        return bool(self._criteria.unchecked) and not self._heard

    def _narrowed(self) -> tuple[Items, str]:
        items, said = self._field.items, []
        for asked in self._asked:
            label, span = asked.given or ("", None)
            relation = asked.question.relation
            if span and len(kept := items[span.mask(relation)[items]]):
                unknown = int((~relation.known[items]).sum())
                label = f"other than {listed(span.labels, 3)}" if span.is_excluded else label
                left_out = f" (leaving out {unknown:,} that give none)" if unknown else ""
                said.append(f"{relation.name} {label}{left_out}")
                items = kept
        skipped = [each.name for each in self._asked if each.response.option == SKIP]
        count = counted(len(items), self._choice.noun)
        so_far = [f"With {listed(said)}, that leaves {count}."] if said else []
        assumed = [f"I assume that any {listed(skipped)} will do."] if skipped else []
        return items, " ".join([self._field.why, *so_far, *assumed])

    def _features(self, items: Items) -> Features:
        features = self._graph.features.of(items).without_labels_of(self._choice.unlearnt)
        fits = np.sum([np.zeros(len(items)), *(e.fits[items] for e in self._earlier.values())], 0)
        return features.plus("as said before?", fits, _AS_SAID_BEFORE)

    def _may_decide(self, forecast: Forecast, best: int) -> bool:
        is_plain = not (self._field.is_relaxed or self._is_unchecked or self._heard)
        return bool(
            is_plain
            and self._is_delegated
            and not (self._work.again or self._taste.is_in_doubt)
            and forecast.top_three[best] >= _SURE_OF_TOP_THREE
            and forecast.first[best] >= _SURE_OF_FIRST
        )

    @property
    def _is_delegated(self) -> bool:
        return self._work.notebook.item("permission", self._taste.topic) is not None

    def _best_question(self, items: Items, chances: Floats, order: Items) -> Question | None:
        if len(items) <= ON_A_CARD or self._field.is_relaxed or self._page:
            return None
        settled = {each.name for each in self._asked} | {
            name for name, each in self._earlier.items() if each.fits[items].any()
        }
        missed = 1 - chances[order[:ON_A_CARD]].sum()
        worth = {
            question.bits * self._policy.worth(relation.name) * missed: question
            for relation in reversed(self._graph.relations)
            if relation.name not in settled and (question := question_on(relation, items, chances))
        }
        cost = _BITS_FOR_AN_INTERRUPTION * self._policy.cost * _TIRING ** len(self._asked)
        return worth[max(worth)] if worth and max(worth) > cost else None

    def _card(self, shown: Items, total: int, why: str, because: str) -> Decision:
        graph, choice = self._graph, self._choice
        compared = cards.compared(graph, self._criteria, shown)
        options = [*map(choice.describe, compared, (graph.rows[item] for item in shown))]
        if total > len(shown):
            options.append(MORE)
            why += f" Here are {len(shown)}. You can say more to narrow them."
        note_use(self._work, [e.item for e in self._earlier.values() if e.fits[shown[0]]])
        may_offer = choice.may_delegate and self._work.notebook.is_writable
        is_offered = may_offer and self._taste.is_known and not self._is_delegated
        if unchecked := self._criteria.unchecked:
            why = f"I could not apply {listed(list(map(quoted, unchecked)))}. Otherwise: {why}"
        return Decision(
            kind="choice",
            prompt=choice.prompt,
            why=why,
            options=(*options, DECIDE, NONE),
            recommended=options[0].id,
            recommended_because=because,
            warnings=tuple(cards.caveats(choice.table, self._criteria)),
            offer=f"Choose a {choice.kind} for me whenever you are sure" if is_offered else "",
        )

    def _hear(self, card: Decision, subject: str = "") -> Response:
        """Words count if they say something that the table can check. Others get a follow-up."""
        while (response := respond(self._work, card)).option is None:
            wordings = (f"{subject} {response.words}".strip(), response.words)
            if words := next(filter(self._is_checkable, wordings), None):
                self._heard.append(response := replace(response, words=words))
                self._page = 0
                self._read()
                return response
            if self._choice.takes_other_words:
                raise OtherWords(response.words)
            card = follow_up(card, response.words)
        self._heard.append(response)
        return response

    def _is_checkable(self, words: str) -> bool:
        said = read_criteria(words, self._choice.table)
        is_elsewhere = self._choice.takes_other_words and said.unused
        return bool(said.filters or said.goals) and not is_elsewhere

    def _finish(self, ranked: Items, why: str, *, for_the_user: bool = False) -> Chosen:
        """Nothing is learnt before this, so that a step that is run again asks the same."""
        item, kind, notebook = ranked[0], self._choice.kind, self._work.notebook
        for asked in self._asked:
            event, answered = asked.response.answer.id, asked.response.option not in (SKIP, DECIDE)
            self._policy.learn(asked.name, event, answered=answered, changed=item != asked.leader)
            if asked.given and asked.name not in self._choice.unlearnt:
                wishes.keep_answer(self._work, kind, asked.name, *asked.given, event)
        for answer in (each.answer for each in self._heard if each.answer.always):
            text = f"May choose a {kind} for you when it is sure"
            notebook.keep("permission", self._taste.topic, text, answer.id)
        if self._heard and not (for_the_user or self._field.is_relaxed):
            self._learn_taste(ranked)
        named = [f.column for f in self._criteria.filters] + [
            g.column for g in self._criteria.goals
        ]
        cared = [each.name for each in self._graph.relations if each.column in named]
        self._policy.note_care(cared, self._work.step.since)
        notes = cards.caveats(self._choice.table, self._criteria) if why else []
        row, name = self._graph.rows[item], self._graph.names[item]
        return Chosen(row, name, " ".join([why, *notes]).strip(), for_the_user)

    def _learn_taste(self, shown: Items) -> None:
        """The pick beat those beside it, and the likeliest of those that its answers ruled out."""
        item, (left, _) = shown[0], self._narrowed()
        everyone = np.union1d(self._at_first, [item])
        utility = self._taste.forecast(self._features(everyone)).utility
        ranked = everyone[np.argsort(-utility, kind="stable")]
        rivals = np.array([*shown, *ranked[~np.isin(ranked, left)][:_RIVALS]])
        if len(rivals) > 1:
            event = self._heard[-1].answer.id
            self._taste.learn(self._features(rivals), event, foreseen=bool(item == ranked[0]))
        self._work.notebook.drop(e.item for e in self._earlier.values() if not e.fits[item])
