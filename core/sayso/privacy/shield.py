"""The shield: finds personal details, decides their fates, and writes what may leave."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Self

import torch

from sayso.events import Mark, Passage
from sayso.models.downloads import Report
from sayso.models.encoders import between_passes
from sayso.models.engine import never
from sayso.privacy.chunks import SENTENCE, Request, asking_part
from sayso.privacy.coarsening import Calendar
from sayso.privacy.corrections import Corrections
from sayso.privacy.detector import Detector, Findings
from sayso.privacy.kinds import ATTRIBUTES, MARKED, ROUTED, Span, Text
from sayso.privacy.limits import LIMIT, check_length
from sayso.privacy.loading import load_reader, shipped
from sayso.privacy.mentions import Mentions, apply_lists, key_of
from sayso.privacy.policy import CAUTION, Policy
from sayso.privacy.preferences import Preferences, corrections_file
from sayso.privacy.rendering import render
from sayso.privacy.routing import Fate, Router, opinions
from sayso.privacy.standins import STAND_IN, StandIns, label_of
from sayso.privacy.tagger import Tagger
from sayso.store import Store
from sayso.store.settings import Settings


class Shield:
    """Gives the same result for the same input, and makes no connection once it is loaded."""

    def __init__(self, detector: Detector, policy: Policy, store: Store | None = None) -> None:
        self._detector = detector
        self._policy = policy.eval()
        self._store = store
        self._recent: dict[tuple[bytes, bool], Findings] = {}

    @classmethod
    def load(
        cls,
        store: Store | None = None,
        report: Report | None = None,
        cancelled: Callable[[], bool] = never,
    ) -> Self:
        """Fetches the two models if they are lacking."""
        reader = load_reader(report, cancelled)
        return cls(
            Detector(reader, shipped(Tagger(), "tagger")), shipped(Policy(), "policy"), store
        )

    @between_passes()
    def passages(
        self,
        texts: Sequence[Text],
        request: str,
        preferences: Preferences,
        stand_ins: StandIns,
        cancelled: Callable[[], bool] = never,
    ) -> list[Passage]:
        """Shield texts that leave together. `stand_ins` gains those that are issued."""
        check_length(sum(len(text.content) for text in texts))
        contents = [text.content for text in texts]
        found = self._find(contents, preferences, stand_ins, cancelled)
        hidden_before = {key_of(value) for value in stand_ins.values.values()}
        asked = self._request(request)
        router = Router(self._policy, self._corrections(), preferences, found, asked, hidden_before)
        fates = [list(router.fates(text.content, text.may_withhold)) for text in texts]
        return _rendered(texts, fates, stand_ins)

    def passage(
        self, text: str, question: str | None, preferences: Preferences
    ) -> tuple[Passage, StandIns]:
        """Shield one text. With no `question` about it, it is its own request."""
        stand_ins, request = StandIns(), question or text
        (passage,) = self.passages([Text("Text", text, True)], request, preferences, stand_ins)
        return passage, stand_ins

    @between_passes()
    def anonymise(self, texts: Sequence[str], marks: Sequence[Mark] = ()) -> list[str]:
        """Replace whatever points to someone, the same way in each text. For exports."""
        settings = self._store.settings.get() if self._store else Settings()
        preferences = Preferences.of(settings, [mark for mark in marks if mark.hide], "balanced")
        stand_ins, sent = StandIns(), {key_of(text) for text in preferences.send}
        fates = [
            [
                Fate(span, "replace", "")
                for span in each.spans
                if span.kind not in ATTRIBUTES and key_of(span.of(each.text)) not in sent
            ]
            for each in self._find(texts, preferences, stand_ins, never)
        ]
        passages = _rendered([Text("", text) for text in texts], fates, stand_ins, intervals=False)
        return [passage.outgoing for passage in passages]

    def learn(self, texts: Sequence[str], request: str, marks: Sequence[Mark]) -> None:
        """Train the policy on the user's corrections to its decisions about `texts`."""
        wishes = {key_of(mark.text): not mark.hide for mark in marks}
        asked = self._request(request)
        lessons = [
            (opinion, wishes[key])
            for each in self._find(texts, Preferences(), StandIns(), never)
            for opinion in opinions(self._policy, each, asked, CAUTION["balanced"])
            if (key := key_of(opinion.span.of(each.text))) in wishes
            and opinion.span.kind in (*ROUTED, SENTENCE)
        ]
        if lessons:
            logits = torch.stack([opinion.logits for opinion, _ in lessons])
            traits = torch.stack([opinion.traits for opinion, _ in lessons])
            self._corrections().learn(logits, traits, [send for _, send in lessons])

    def _request(self, text: str) -> Request:
        return Request.read(self._detector.reader, asking_part(text))

    def _corrections(self) -> Corrections:
        return Corrections(corrections_file(self._store) if self._store else None)

    def _find(
        self,
        texts: Sequence[str],
        preferences: Preferences,
        stand_ins: StandIns,
        cancelled: Callable[[], bool],
    ) -> list[Findings]:
        alone = [self._detected(text, preferences.level == "strict", cancelled) for text in texts]
        values = [(span.of(each.text), span.kind) for each in alone for span in each.spans]
        mentions = Mentions([*values, *stand_ins.known()], self._detector.reader.is_common)
        together = []
        for findings in alone:
            canvas = findings.canvas()
            mentions.spread(canvas)
            apply_lists(canvas, preferences)
            for match in STAND_IN.finditer(findings.text):
                if stand_ins.value(label_of(match)) is not None:  # It would be restored.
                    canvas.paint(Span(*match.span(), MARKED))
            together.append(replace(findings, spans=canvas.spans()))
        return together

    def _detected(self, text: str, wary: bool, cancelled: Callable[[], bool]) -> Findings:
        """A step shields its texts again after each pause, so the latest findings are kept."""
        key = hashlib.sha256(text.encode("utf-8", "surrogatepass")).digest(), wary
        if key not in self._recent:
            while (
                self._recent and sum(len(each.text) + 500 for each in self._recent.values()) > LIMIT
            ):
                del self._recent[next(iter(self._recent))]
            self._recent[key] = self._detector.find(text, wary=wary, cancelled=cancelled)
        return self._recent[key]


def _rendered(
    texts: Sequence[Text],
    fates: Sequence[Sequence[Fate]],
    stand_ins: StandIns,
    intervals: bool = True,
) -> list[Passage]:
    values = [
        (fate.span.kind, fate.span.of(text.content))
        for text, own in zip(texts, fates, strict=True)
        for fate in own
        if fate.action in ("replace", "coarsen")
    ]
    for text in texts:
        stand_ins.reserve(text.content)
    for kind, value in values:  # Whole names first, so that "Ada" can be PERSON_1_FIRST.
        if kind == "person" and " " in value:
            stand_ins.issue(kind, value)
    calendar = Calendar(value for kind, value in values if kind == "date") if intervals else None
    return [
        render(text.label, text.content, own, stand_ins, calendar)
        for text, own in zip(texts, fates, strict=True)
    ]
