"""The job of summing up many files, or one that is too long for a prompt."""

import re
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np

from sayso.agent import prompts
from sayso.agent.claims import has_new_figure
from sayso.agent.plans.graph import Graph, Node
from sayso.agent.plans.library import Library
from sayso.agent.plans.likeness import Likeness
from sayso.agent.plans.running import Run, Solution, coverage, reasons
from sayso.agent.plans.scope import Scope
from sayso.agent.plans.sentences import tokens_in
from sayso.agent.shelf import cite
from sayso.agent.wording import escaped, is_form_among, terms
from sayso.agent.work import Result, Work
from sayso.events import Citation, Message, ModelCall
from sayso.events.plans import Finding
from sayso.models.engine import Prompt, Sampling
from sayso.tools.tables.values import CURRENCY
from sayso.tools.wording import counted

_TOKENS_FOR_A_SMALL_MODEL = 450
_SUMMARY_TOKENS, _QUOTED_TOKENS = 90, 70
_MOST_SENTENCES = 3
_SUPPORTED = 0.5
_MOST_NEW_WORDS = 0.25
_WORDS_OF_A_SUMMARY = terms(
    """document text section outline state describe discuss cover include including mention provide
    also key main with between while but not such other both they their has"""
)
_REPETITION = 0.6
_ORDER = "Sum it up in two short sentences, with its main names and figures"
_SENTENCE = re.compile(r"\S.*?(?:(?<!\b[A-Z])(?<!\b(?:Mr|Ms|Dr))[.!?](?=\s+[A-Z]|\s*$)|$)")
_IS_PROSE = re.compile(r"[.!?][\"”’)]?$|(?:\S+ ){6}")
_FOCUS = re.compile(r"(?:focus\w* on|especially|in terms of|with regard to|say about) (.+)", re.I)


def digest(work: Work, scope: Scope) -> Result:
    library = Library(work)
    graph = Run(work, library, Digesting(work, library, scope)).finish()
    files = [node for node in graph.root.kept if node.text]
    if not files:
        return Result("Read nothing", coverage(graph), outcome="failed", detail=reasons(graph))
    shown = files if len(files) > 1 else [n for n in files[0].kept if n.text]
    citations: list[Citation] = []
    lines, plain = [], []
    for node in shown:
        plain.append(f"- **{escaped(node.part.title)}**: {escaped(node.text)}")
        citations += [_cited(work, library, each) for each in node.findings[:1]]
        lines.append(f"{plain[-1]} [{len(citations)}]" if node.findings else plain[-1])
    overview = escaped(graph.root.text)
    return Result(
        f"Summed up {counted(len(files), 'file')}",
        "\n\n".join(filter(None, [overview, "\n".join(lines), coverage(graph)])),
        detail=reasons(graph),
        files=tuple(Path(node.part.path) for node in files),
        value="\n\n".join(filter(None, [overview, "\n".join(plain)])),
        citations=tuple(citations),
        notes=_cautions(work, graph),
    )


class Digesting:
    seconds_a_part = 8.0

    def __init__(self, work: Work, library: Library, scope: Scope) -> None:
        self._work = work
        self._library = library
        self._scope = scope
        self._vectors = Likeness(work).vectors

    def scope(self) -> Scope:
        return self._scope

    def solve(self, node: Node) -> Solution:
        return self._solution(node, self._written(node, self._source(node)), is_checked=False)

    def prompt(self, node: Node) -> list[Message]:
        text = " ".join(self._source(node))
        return [
            prompts.system("summarise"),
            Message(role="user", content=f"{self._order(node)}:\n\n{text}"),
        ]

    def read_reply(self, node: Node, call: ModelCall) -> Solution | None:
        return self._solution(node, " ".join(call.output.split()), is_checked=True)

    def check(self, node: Node) -> Solution:
        """Code strikes out what the source does not bear out."""
        said, kept = _SENTENCE.findall(node.text), self._supported(node.text, self._source(node))
        if kept == said:
            return Solution(node.findings, node.text)
        struck = counted(len(said) - len(kept), "sentence")
        note = f"Struck out {struck} that the text does not bear out"
        return Solution(node.findings, " ".join(kept), ("refine",), note)

    def refine(self, node: Node) -> Solution:
        """The text's own most telling sentences stand in for what was struck out."""
        room = _QUOTED_TOKENS - tokens_in(node.text)
        own = [" ".join(each.quote.split()) for each in self._library.of(node.part)]
        prose = [each for each in own if _IS_PROSE.search(each)]  # No letterhead or greeting.
        quotes = [f"“{each}”" for each in self._telling(node, prose or own, room)]
        return self._solution(node, " ".join([node.text, *quotes]).strip(), is_checked=True)

    def merge(self, node: Node) -> Solution:
        parts = [child for child in node.kept if child.text]
        if len(parts) < 2:
            return Solution(parts[0].findings, parts[0].text) if parts else Solution()
        if node.parent is None and self._is_small:
            return Solution()  # It would run the facts of different files together.
        source = [each for child in parts for each in _SENTENCE.findall(child.text)]
        text = " ".join(self._supported(self._written(node, source), source))
        if not text and node.parent:
            text = " ".join(self._telling(node, source, _QUOTED_TOKENS))
        return Solution(parts[0].findings, text)

    def _written(self, node: Node, source: Sequence[str]) -> str:
        """A small model reads only the most telling sentences, since it loses its way in more."""
        step = self._work.step
        is_small = self._is_small
        room = (
            _TOKENS_FOR_A_SMALL_MODEL
            if is_small
            else prompts.room(step.engine, "", _SUMMARY_TOKENS)
        )
        text = " ".join(self._telling(node, source, room))
        seed = self._work.again + sum(each.redone for each in node.lineage)
        sampling = Sampling(
            _SUMMARY_TOKENS, 0.7 if seed else 0.0, repetition_penalty=1.1, seed=seed
        )
        call = step.generate(
            "summarise", Prompt(prompts.on_text("summarise", self._order(node), text)), sampling
        )
        said = _SENTENCE.findall(" ".join(call.output.split()))
        return " ".join((said if call.complete else said[:-1] or said)[:_MOST_SENTENCES])

    @property
    def _is_small(self) -> bool:
        return self._work.step.engine.parameters < prompts.CAPABLE

    def _telling(self, node: Node, source: Sequence[str], tokens: int) -> list[str]:
        """Central, particular, unrepeated sentences that fit, in their order. At least one."""
        source = list(dict.fromkeys(source))
        vectors = self._vectors(source)
        worth = vectors @ vectors.mean(0)
        worth += [0.12 * bool(re.search(r"\d|\w [A-Z]", each)) for each in source]
        worth += 0.25 / np.arange(1, len(source) + 1)
        if focus := _FOCUS.search(self._words(node)):
            worth += vectors @ self._vectors([focus[1]])[0]
        chosen: list[int] = []
        left, said = set(range(len(source))), np.zeros(len(source))
        while left and tokens > 0:
            best = max(sorted(left), key=lambda at: worth[at] - _REPETITION * said[at])
            left.remove(best)
            if tokens_in(source[best]) <= tokens or not chosen:
                chosen.append(best)
                tokens -= tokens_in(source[best])
                said = np.maximum(said, vectors @ vectors[best])
        return [source[at] for at in sorted(chosen)]

    def _supported(self, summary: str, source: Sequence[str]) -> list[str]:
        """The sentences that keep to the source's words and are near one of its own in meaning."""
        whole = " ".join(source)
        return [
            each
            for each in _SENTENCE.findall(summary)
            if _keeps_to(each, whole)
            and (self._vectors(source) @ self._vectors([each])[0]).max() >= _SUPPORTED
        ]

    def _solution(self, node: Node, text: str, *, is_checked: bool) -> Solution:
        """With the sentence that is nearest to the summary, as its citation."""
        own = self._library.of(node.part)
        at = int((self._vectors([each.text for each in own]) @ self._vectors([text])[0]).argmax())
        place = node.part.start + at
        nearest = Finding(
            topic="", value="", quote=own[at].quote, path=node.part.path, sentence=place
        )
        return Solution((nearest,), text, () if is_checked else ("check",) if text else ("refine",))

    def _source(self, node: Node) -> list[str]:
        return [each.text for each in self._library.of(node.part)]

    def _words(self, node: Node) -> str:
        return next((each.words for each in node.lineage if each.words), self._work.words)

    def _order(self, node: Node) -> str:
        words = self._words(node)
        if words != self._work.words:
            return words
        if re.search(r"(?i)\b(?:one|single|a)[ -](?:line|sentence)\b", words):
            return "Sum it up in one short sentence"
        focus = _FOCUS.search(words)
        return f"{_ORDER}. Focus on {focus[1]}" if focus else _ORDER


def _keeps_to(sentence: str, source: str) -> bool:
    """It has no new figure, currency or name, few new words, and never two of them together."""
    known = {*terms(source), *_WORDS_OF_A_SUMMARY}
    names = terms(" ".join(re.findall(r"(?<= )[A-Z]\w+", sentence)))
    words = [word for word in terms(sentence) if word.isalpha()]
    new = [not (word in known or is_form_among(word, known)) for word in words]
    return not (
        has_new_figure(sentence, source)
        or any(sign not in source for sign in CURRENCY.findall(sentence))
        or any(is_new and word in names for word, is_new in zip(words, new, strict=True))
        or sum(new) > _MOST_NEW_WORDS * len(new)
        or any(map(all, pairwise(new)))
    )


def _cited(work: Work, library: Library, finding: Finding) -> Citation:
    return cite(work, library.whole(finding.path)[finding.sentence].passage, finding.quote)


def _cautions(work: Work, graph: Graph) -> tuple[str, ...]:
    leaves = [node for node in graph.root.walk() if node.text and not node.children]
    sizes = [node.part.tokens for node in leaves if not node.solved_by]
    cautions = []
    if (
        max(sizes, default=0) > _TOKENS_FOR_A_SMALL_MODEL
        and work.step.engine.parameters < prompts.CAPABLE
    ):
        cautions.append("Of each longer part, the model was given only the most telling sentences.")
    if unchecked := sum("check" in node.allows for node in leaves):
        cautions.append(f"{counted(unchecked, 'part')} went unchecked against the text.")
    return tuple(cautions)
