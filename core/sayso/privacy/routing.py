"""Gives every detail its fate: by the policy, within the rules and the user's wishes."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from sayso.events import Treatment
from sayso.privacy.chunks import SENTENCE, Request, chunks_of
from sayso.privacy.corrections import Corrections
from sayso.privacy.detector import Findings
from sayso.privacy.kinds import CIRCUMSTANCES, MARKED, ROUTED, Span
from sayso.privacy.mentions import Key, key_of
from sayso.privacy.policy import CAUTION, HIDE, Policy
from sayso.privacy.preferences import Preferences

_BY_POLICY: tuple[tuple[Treatment, str], ...] = (
    ("send", "The request seems to need it."),
    ("coarsen", "A rough value should be enough."),
    ("replace", "The request does not seem to need it."),
)
_PLAIN_SENTENCE = re.compile(r"[^\W\d_][^\n{}\"\\|\t\u2029]*[.!]")


@dataclass(frozen=True)
class Fate:
    span: Span
    action: Treatment
    why: str


@dataclass(frozen=True)
class Opinion:
    """What the policy makes of one sentence or detail."""

    span: Span
    sentence: Span
    traits: Tensor
    logits: Tensor


@torch.no_grad()
def opinions(policy: Policy, findings: Findings, request: Request, caution: float) -> list[Opinion]:
    found: list[Opinion] = []
    for chunks in chunks_of(findings, request):
        traits = policy.traits([chunks])
        logits = policy(traits, chunks.can_coarsen[None], torch.tensor([caution]))
        sentences = [chunks.spans[home] for home in chunks.homes]
        found += map(Opinion, chunks.spans, sentences, traits[0], logits[0])
    return found


class Router:
    """Decides for all the texts of one send together, so that a value has one fate throughout."""

    def __init__(
        self,
        policy: Policy,
        corrections: Corrections,
        preferences: Preferences,
        texts: Sequence[Findings],
        request: Request,
        hidden_before: Collection[Key],
    ) -> None:
        self._request = request
        self._hidden_before = hidden_before
        self._hide = {key_of(text) for text in preferences.hide}
        self._send = {key_of(text) for text in preferences.send}
        self._opinions = {
            each.text: opinions(policy, each, request, CAUTION[preferences.level]) for each in texts
        }
        self._never_sent = {
            key_of(span.of(each.text))
            for each in texts
            for span in each.spans
            if span.kind not in ROUTED
        }
        votes = defaultdict(list)
        for text, own in self._opinions.items():
            for opinion in own:
                logits = corrections.apply(opinion.logits, opinion.traits)
                votes[opinion.span.kind == SENTENCE, key_of(opinion.span.of(text))].append(logits)
        self._choices = {key: int(torch.stack(own).mean(0).argmax()) for key, own in votes.items()}

    def fates(self, text: str, may_withhold: bool) -> Iterator[Fate]:
        sentences: dict[Span, list[Fate]] = defaultdict(list)
        for opinion in self._opinions[text]:
            if opinion.span.kind != SENTENCE:
                sentences[opinion.sentence].append(self._fate(opinion.span, text))
        reached = 0
        for sentence, fates in sentences.items():
            apart = reached <= sentence.start and fates[-1].span.end <= sentence.end
            if may_withhold and apart and self._stays(sentence.of(text), fates):
                yield Fate(sentence, "withhold", "It is personal, and not part of the request.")
            else:
                yield from fates
            reached = fates[-1].span.end

    def _fate(self, span: Span, text: str) -> Fate:
        key = key_of(span.of(text))
        if key in self._hide or (span.kind == MARKED and key not in self._send):
            return Fate(span, "replace", "You chose to hide it.")
        if key in self._send:
            return Fate(span, "send", "You chose to send it.")
        if key in self._never_sent:
            return Fate(span, "replace", "It points to someone, so it leaves only if you say so.")
        action, why = _BY_POLICY[self._choices[False, key]]
        is_asked_about = self._request.words >= set(key) and not self._request.is_statement
        if action == "send" and not is_asked_about:
            if key in self._hidden_before:
                return Fate(span, "replace", "It was hidden earlier in this task.")
            if span.kind in CIRCUMSTANCES and not self._request.is_question:
                return Fate(span, "replace", "The work can be done with a stand-in for it.")
        return Fate(span, action, why)

    def _stays(self, sentence: str, fates: Sequence[Fate]) -> bool:
        key = key_of(sentence)
        return (
            self._choices[True, key] == HIDE
            and all(fate.action == "replace" for fate in fates)
            and bool(_PLAIN_SENTENCE.fullmatch(sentence))
            and key not in self._send
            and not self._request.words >= set(key)
        )
