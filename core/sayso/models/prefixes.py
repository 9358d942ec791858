"""Keeps the attention cache of recent prompts, so that no prefix is read twice."""

from collections import OrderedDict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from sayso.errors import Cancelled
from sayso.models.backends import PAGE, Backend, Logits, Tree

_CHUNK = 120
"""Tokens read between two looks at `cancelled`."""


@dataclass(eq=False)
class _Page:
    tokens: tuple[int, ...] = ()
    slots: Any = None
    following: dict[tuple[int, ...], "_Page"] = field(default_factory=dict)


class Reader:
    """Brings the backend's cache to any sequence of tokens by the shortest way.

    Whatever is about to be overwritten is first filed, a page at a time, in a tree of prefixes.
    The tree holds `budget` bytes, and drops the pages that were used longest ago.
    """

    def __init__(self, backend: Backend, budget: int) -> None:
        self._backend = backend
        self._capacity = budget // (PAGE * backend.slot_bytes)
        self._held: list[int] = []
        self._root = _Page()
        self._roots: dict[str | None, _Page] = {None: self._root}
        self._parents: OrderedDict[_Page, _Page] = OrderedDict()

    def read(self, tokens: list[int], outputs: int, cancelled: Callable[[], bool]) -> Logits:
        """The logits after each of the last `outputs` tokens."""
        start = self._approach(tokens, len(tokens) - outputs, cancelled)
        logits = self._backend.read(tokens[start:], start, outputs)
        self._held = tokens.copy()
        return logits

    def read_tree(self, tokens: list[int], tree: Tree, cancelled: Callable[[], bool]) -> Logits:
        """The logits after `tokens`, and then after each token of a tree that grows from them."""
        start = self._approach(tokens, len(tokens) - 1, cancelled)
        trunk = len(tokens) - start
        whole = Tree(
            tokens[start:] + tree.tokens,
            [*range(-1, trunk - 1), *(trunk + parent for parent in tree.parents)],
        )
        logits = self._backend.read_tree(whole, start, len(tree.tokens) + 1)
        self._held = tokens.copy()
        return logits

    def switch(self, adapter: str | None) -> None:
        """What was read under one adapter is of no use to another, so each has its own tree."""
        self._file()
        self._held, self._root = [], self._roots.setdefault(adapter, _Page())

    def _approach(self, tokens: list[int], most: int, cancelled: Callable[[], bool]) -> int:
        """Fill at most `most` slots, leaving under a chunk to read. Returns how many are filled."""
        if cancelled():
            raise Cancelled
        start = min(shared_length(self._held, tokens), most)
        if len(self._held) - start >= PAGE // 2:
            self._file()
        if most - start > 1:
            start = self._recall(tokens[:most], start)
        self._held = tokens[:start]
        while most - start > _CHUNK:
            self._backend.read(tokens[start : start + _CHUNK], start, 0)
            start += _CHUNK
            self._held = tokens[:start]
            if cancelled():
                raise Cancelled
        return start

    def _recall(self, tokens: list[int], have: int) -> int:
        """Restore the pages that match more of `tokens` than the first `have`."""
        path, matched = [self._root], 0
        while path[-1].following and matched == PAGE * (len(path) - 1):
            wanted = tuple(tokens[matched : matched + PAGE])
            following = path[-1].following
            page = following.get(wanted) or max(
                following.values(), key=lambda page: shared_length(page.tokens, wanted)
            )
            if not (length := shared_length(page.tokens, wanted)):
                break
            if matched + length > have:
                self._backend.restore(page.slots, matched)
            path.append(page)
            matched += length
        self._touch(path[1:])
        return max(matched, have)

    def _file(self) -> None:
        path = [self._root]
        for start in range(0, min(len(self._held), self._capacity * PAGE), PAGE):
            tokens, parent = tuple(self._held[start : start + PAGE]), path[-1]
            if tokens not in parent.following:
                page = _Page(tokens, self._backend.save(start, start + len(tokens)))
                parent.following[tokens] = page
                self._parents[page] = parent
            path.append(parent.following[tokens])
        self._touch(path[1:])
        while len(self._parents) > self._capacity:
            page, parent = self._parents.popitem(last=False)
            del parent.following[page.tokens]

    def _touch(self, path: list[_Page]) -> None:
        """A page counts as newer than those after it, so the oldest of all is always a leaf."""
        for page in reversed(path):
            self._parents.move_to_end(page)


def shared_length(one: Sequence[int], other: Sequence[int]) -> int:
    shorter = min(len(one), len(other))
    if one[:shorter] == other[:shorter]:
        return shorter
    return next((i for i in range(shorter) if one[i] != other[i]), shorter)
