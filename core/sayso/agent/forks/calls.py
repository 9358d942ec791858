"""The fork at a request about files: which tool, and which of the user's words go where."""

import math
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import permutations
from pathlib import Path, PurePosixPath

from sayso.agent.locating import bare_name
from sayso.agent.matching import FILE_NAME, fitting, mentioned, telling
from sayso.agent.reader import Reading
from sayso.agent.toolbox import CHANGING, TOOLS
from sayso.events import Proposal
from sayso.events.forks import Change, Fork, Move
from sayso.tools.tables import TABLES
from sayso.tools.workspace import Workspace

_ON_FILES = (*CHANGING, "choose")
_RIVALS = 3
_PLAUSIBLE = 0.02
"""No other tool is set beside one that only answers, unless the reader gives it this chance."""
_LEAST_LOG = -6.0
_REARRANGED = -4.0
_LONGEST_VALUE = 8


def fork_for(
    reading: Reading, first: Proposal, workspace: Workspace
) -> tuple[Fork, list[Proposal]] | None:
    """`first` is what code would do. None if the request is plainly not about changing files."""
    floor = 0 if first.tool in _ON_FILES else _PLAUSIBLE
    rivals = [
        n for n, p in reading.tools.items() if n in _ON_FILES and n != first.tool and p > floor
    ]
    if not (workspace.folders and rivals):
        return None
    folder, moves = _Folder(workspace), dict[str, tuple[Move, Proposal]]()
    for tool in (first.tool, *rivals[:_RIVALS]):
        chance = first.confidence if tool == first.tool else reading.tools[tool]
        own = first.arguments if tool == first.tool else arguments_for(tool, reading.slots)
        for rank, arguments in enumerate(_arrangements(tool, own, is_first=tool == first.tool)):
            step = Proposal(
                tool=tool, request=first.request, arguments=arguments, confidence=chance
            )
            move = folder.move(step, is_first=tool == first.tool, is_rearranged=rank > 0)
            moves.setdefault(move.words, (move, step))
    ranked = sorted(moves.values(), key=lambda each: -each[0].prior)
    fork = Fork(kind="tool", goal=reading.text, moves=tuple(move for move, _ in ranked))
    return fork, [step for _, step in ranked]


def arguments_for(name: str, slots: Mapping[str, str]) -> dict[str, str]:
    """Words that the tool has no place for go to the one argument that it lacks."""
    tool = TOOLS[name]
    arguments = {slot: words for slot, words in slots.items() if slot in tool.arguments}
    spare = [words for slot, words in slots.items() if slot not in arguments]
    missing = [slot for slot in tool.needs if slot not in arguments]
    return arguments | ({missing[0]: spare[0]} if len(spare) == len(missing) == 1 else {})


def _arrangements(
    tool: str, arguments: Mapping[str, str], *, is_first: bool
) -> Iterator[dict[str, str]]:
    """As read, and then with each two of the arguments changed over."""
    yield dict(arguments)
    for one, other in permutations(TOOLS[tool].arguments, 2) if is_first else ():
        if one in arguments and (other not in arguments or one < other):
            swapped = {one: other, other: one}
            yield {swapped.get(slot, slot): words for slot, words in arguments.items()}


class _Folder:
    def __init__(self, workspace: Workspace) -> None:
        self._roots = workspace.folders
        self._paths = [*workspace.files(), *workspace.subfolders()]
        self._meant = cache(self._find)

    def move(self, step: Proposal, *, is_first: bool, is_rearranged: bool) -> Move:
        tool, arguments = TOOLS[step.tool], step.arguments
        odds = math.log(max(step.confidence, math.exp(_LEAST_LOG)))
        facts = {
            f"is {step.tool}": 1.0,
            "reader": odds / 3,
            "rearranged": float(is_rearranged),
            "lacks an argument": float(any(slot not in arguments for slot in tool.needs)),
        }
        for slot, words in arguments.items():
            facts |= {f"{step.tool} {slot} is {sort}": 1.0 for sort in self._sorts(words)}
        told = (f"{slot}={' '.join(w.split()[:_LONGEST_VALUE])}" for slot, w in arguments.items())
        return Move(
            verb=step.tool,
            words=f"{step.tool}({', '.join(told)})",
            thing=tool.description,
            outcomes=self._outcomes(arguments) if step.tool in _ON_FILES else (),
            facts={name: value for name, value in facts.items() if value},
            prior=(0.0 if is_first else odds - 1) + _REARRANGED * is_rearranged,
        )

    def _sorts(self, words: str) -> list[str]:
        found = self._meant(words)
        if not found:
            return ["a new name" if FILE_NAME.search(words) else "words"]
        sort = "a folder" if found[0].is_dir() else "a file"
        is_table = found[0].suffix.lower() in TABLES
        return [sort, *["a table"] * is_table, *["one of several"] * (len(found) > 1)]

    def _outcomes(self, arguments: Mapping[str, str]) -> tuple[Change, ...]:
        """The same six for every tool. Which a tool makes is for the world model to learn."""
        source, target = (self._path(arguments.get(slot, "")) for slot in ("source", "target"))
        text = arguments.get("new") or arguments.get("text", "")
        name = PurePosixPath(bare_name(arguments.get("name", "")) or source.name)
        name = PurePosixPath(f"{name}{source.suffix * (not name.suffix)}")
        new = str((target if "target" in arguments else source.parent) / name)
        return (
            Change(kind="create", target=new, value=text),
            Change(kind="create", target=str(target), value=text),
            Change(kind="edit", target=str(source), value=text),
            Change(kind="edit", target=str(target), value=text),
            Change(kind="move", target=str(source), value=new),
            Change(kind="remove", target=str(source)),
        )

    def _path(self, words: str) -> PurePosixPath:
        if not (found := self._meant(words)):
            return PurePosixPath(bare_name(words))
        root = next(
            (root for root in self._roots if found[0].is_relative_to(root)), found[0].parent
        )
        return PurePosixPath(found[0].relative_to(root).as_posix())

    def _find(self, words: str) -> list[Path]:
        if not telling(words):
            return []
        named = [
            path for path in self._paths if path.name.casefold() == bare_name(words).casefold()
        ]
        if named or FILE_NAME.search(words):
            return named or mentioned(words, self._paths)
        return mentioned(words, self._paths) or fitting(words, self._paths, self._roots)
