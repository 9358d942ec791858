"""Plain text and Markdown."""

import re
from collections.abc import Sequence

from sayso.tools.encoding import Decoded, split_lines

ITEM = re.compile(
    r"(?P<indent>[ \t]*)(?:(?P<bullet>[-*+•–☐☑])|(?P<number>\d{1,4})(?P<stop>[.)]))"
    r"(?P<gap>[ \t]+|$)(?P<box>\[[ xX]\](?:[ \t]+|$))?"
)
_LEFT_OF_ITEM = re.compile(rf"(?:{ITEM.pattern}|[ \t]*(?:\[[ xX]\]|#+))?[ \t]*", re.MULTILINE)


def bare(line: str) -> str:
    """A line without its own bullet, number or box."""
    return line[found.end() :].strip() if (found := ITEM.match(line)) else line.strip()


def is_list(lines: Sequence[str]) -> bool:
    """Whether new lines are items, and not paragraphs of prose."""
    return all(ITEM.match(line) for line in lines if line.strip()) or (
        all(line.strip() and len(line) < 200 for line in lines)
    )


def append_text(file: Decoded, addition: str) -> str:
    lines, end = split_lines(file.text), file.line_end
    new = addition.strip("\n").split("\n")
    filled = [index for index, line in enumerate(lines) if line.strip()]
    if not filled:
        return file.text + "".join(line + end for line in new)
    last_item = _last_item(lines, filled) if is_list(new) else None
    if last_item:
        marker, after = last_item
        new = [_marker(marker, n) + bare(line) for n, line in enumerate(filter(str.strip, new), 1)]
    else:
        after = filled[-1]
        is_apart = len(filled) > 1 and filled[-2] < after - 1 and len(lines[after]) > 60
        if is_apart or lines[after].startswith("#") or not is_list(new):
            new.insert(0, "")
    head, rest = "".join(lines[: after + 1]), "".join(lines[after + 1 :])
    if head.endswith(("\n", "\r")):
        return head + end.join(new) + end + rest
    return head + end + end.join(new)


def replace_text(text: str, pattern: re.Pattern[str], new: str) -> str:
    """Taking words out takes a spare space with them, and a line that is left empty."""
    if new:
        return pattern.sub(lambda _: new, text)
    kept = []
    for line in split_lines(pattern.sub(_CUT, text)):
        if _CUT not in line:
            kept.append(line)
        elif not _LEFT_OF_ITEM.fullmatch(line.replace(_CUT, "").rstrip("\r\n")):
            kept.append(_GAP.sub("", line))
    return "".join(kept)


_CUT = "\udfff"  # Half a character: no decoded text can hold it.
_GAP = re.compile(f"(?:(?<= )|^){_CUT} | {_CUT}(?=[.,;:!?\r\n]|$)|{_CUT}")


def _last_item(lines: Sequence[str], filled: Sequence[int]) -> tuple[re.Match[str], int] | None:
    """The last outermost item of the file's closing list, and the line on which that list ends."""
    items = {i: found for i in filled if (found := ITEM.match(lines[i].rstrip("\r\n")))}
    if not items:
        return None
    start = end = max(items)
    while end + 1 < len(lines) and lines[end + 1].strip() and lines[end + 1][0] in " \t":
        end += 1
    later = [lines[index] for index in filled if index > end]
    # A closing remark may follow a list. A new section, or more text than list, ends it.
    if len(later) > min(2, len(items) // 3) or any(line.startswith("#") for line in later):
        return None
    while start - 1 in items or (start > 0 and lines[start - 1][0] in " \t"):
        start -= 1
    run = [found for index, found in items.items() if index >= start]
    return min(reversed(run), key=lambda found: len(found["indent"])), end


def _marker(last: re.Match[str], later_by: int) -> str:
    if last["number"]:
        sign = f"{int(last['number']) + later_by}{last['stop']}"
    else:
        sign = last["bullet"].replace("☑", "☐")
    return f"{last['indent']}{sign}{last['gap'] or ' '}{'[ ] ' if last['box'] else ''}"
