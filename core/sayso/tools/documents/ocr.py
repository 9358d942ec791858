"""Text in scans and photos, recognised on this device by RapidOCR."""

import functools
import io
import math
import os
import re
import statistics
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from importlib.util import find_spec
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageOps

from sayso.errors import SaysoError
from sayso.tools.content import parsing
from sayso.tools.documents.lines import Line, pages_of
from sayso.tools.documents.model import Page, grid_text, row_line
from sayso.tools.limits import TooLarge

_LONGEST_SIDE = 1600
_SMALLEST_SIDE = 20
_LEGIBLE, _UPRIGHT = 0.6, 0.85
_PROSE_WORDS = 4
_BODY_SIZE, _TITLE_SIZE = 10.0, 14.0


@dataclass(frozen=True)
class _Box:
    """A run of words, on a page that has been turned level. `middle` is measured downwards."""

    text: str
    left: float
    right: float
    middle: float
    height: float


@dataclass(frozen=True)
class _Seen:
    corners: Any
    """By run of words, clockwise from its top left."""
    texts: Sequence[str]
    scores: Sequence[float]

    @property
    def certainty(self) -> float:
        return statistics.fmean(self.scores) if self.scores else 0.0

    @property
    def is_sideways(self) -> bool:
        across, down = (
            np.linalg.norm(self.corners[:, far] - self.corners[:, 0], axis=1) for far in (1, 3)
        )
        return bool(down.sum() > across.sum())


def picture_pages(name: str, content: bytes) -> tuple[Page, ...]:
    """Only a TIFF has several pages. The other frames of a photo are previews or animation."""
    with parsing(name, "a picture"), _open(name, content) as image:
        count = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
    numbers = range(1, count + 1) if count > 1 else [None]
    return tuple(Page(number, "", unread=True) for number in numbers)


def read_picture(path: Path, content: bytes, number: int | None) -> Page:
    if path.suffix.lower() == ".pdf":
        from sayso.tools.documents.pdf import photograph

        image = photograph(path.name, content, number or 1, _LONGEST_SIDE)
    else:
        image = _prepared(path.name, content, number or 1)
    with parsing(path.name, "a picture"):
        boxes = _level(_upright(image)) if min(image.size) >= _SMALLEST_SIDE else []
    if not any(re.search(r"\w\S{2}|[\u3040-\u9fff]{2}", box.text) for box in boxes):
        boxes = []  # A roof or a branch can pass for a letter.
    lines = [line for column in _columns(boxes) for line in _lines(column)]
    return replace(pages_of({number: lines})[0], scanned=True)


def _open(name: str, content: bytes) -> Image.Image:
    try:
        return Image.open(io.BytesIO(content))
    except Image.DecompressionBombError:
        limit = 2 * (Image.MAX_IMAGE_PIXELS or 0) // 10**6
        raise TooLarge(
            f"{name} has more than {limit} million pixels, which is the limit. Scale it down."
        ) from None


def _prepared(name: str, content: bytes, number: int) -> Image.Image:
    with parsing(name, "a picture"), _open(name, content) as file:
        file.seek(number - 1)
        file.draft("RGB", (_LONGEST_SIDE, _LONGEST_SIDE))
        image = ImageOps.exif_transpose(file)
        if image.mode.startswith("I"):  # Sixteen bits a pixel, which `convert` would clip.
            image = Image.fromarray((np.asarray(image) // 256).astype(np.uint8))
        image = image.convert("RGBA")
        # A till receipt or a long screenshot is limited by its area, so that it stays legible.
        side = max(_LONGEST_SIDE, _LONGEST_SIDE * math.sqrt(max(image.size) / min(image.size) / 2))
        image.thumbnail((side, side))
        return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")


@functools.cache
def _engine() -> Any:
    """Given no path, RapidOCR may download a model. ONNX Runtime reports usage unless told."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    try:
        import onnxruntime
        from rapidocr import RapidOCR
    except ImportError as error:
        raise SaysoError(f"Text recognition cannot start: {error}. Install Sayso again.") from error
    onnxruntime.disable_telemetry_events()
    threads = os.environ.get("OMP_NUM_THREADS", "")
    return RapidOCR(
        params={
            "Global.log_level": "critical",
            "Global.text_score": 0.0,
            "Global.use_cls": False,
            "Global.max_side_len": 4 * _LONGEST_SIDE,
            "EngineConfig.onnxruntime.intra_op_num_threads": int(threads)
            if threads.isdigit()
            else -1,
            "Det.model_path": _bundled("det"),
            "Det.limit_side_len": 256,  # It enlarges any picture that is narrower.
            "Rec.model_path": _bundled("rec"),
            "Rec.rec_batch_num": 1,  # A batch is padded to its longest line.
        }
    )


def _bundled(job: str) -> str:
    package = find_spec("rapidocr")
    folder = Path(package.origin or "").with_name("models") if package else Path()
    for path in sorted(folder.glob(f"*_{job}_*.onnx")):
        return str(path)
    raise SaysoError(f"Text recognition lacks its models in {folder}. Install Sayso again.")


def _look(image: Image.Image) -> _Seen:
    found = _engine()(image)
    if not getattr(found, "txts", None):
        return _Seen(np.zeros((0, 4, 2)), (), ())
    return _Seen(np.asarray(found.boxes, float), found.txts, found.scores)


def _upright(image: Image.Image) -> _Seen:
    """A page may lie on its side or its head. It is read the way up that reads best."""
    seen = _look(image)
    if seen.is_sideways:
        seen = _look(image := image.rotate(90, expand=True))
    if seen.texts and seen.certainty < _UPRIGHT:
        seen = max(seen, _look(image.rotate(180)), key=lambda each: each.certainty)
    return seen


def _level(seen: _Seen) -> list[_Box]:
    along = (seen.corners[:, 1] - seen.corners[:, 0]).sum(0)
    tilt = math.atan2(along[1], along[0])
    turn = np.array([[math.cos(tilt), -math.sin(tilt)], [math.sin(tilt), math.cos(tilt)]])
    return [
        _Box(" ".join(text.split()), x.min(), x.max(), y.mean(), y[2:].mean() - y[:2].mean())
        for (x, y), text, score in zip(
            (seen.corners @ turn).transpose(0, 2, 1), seen.texts, seen.scores, strict=True
        )
        if score >= _LEGIBLE and text.strip()
    ]


def _columns(boxes: Sequence[_Box]) -> list[Sequence[_Box]]:
    """Running text in two columns is read down each. A form or a table is read across."""
    prose = [box for box in boxes if len(box.text.split()) >= _PROSE_WORDS]
    for gutter in sorted(box.left - box.height / 2 for box in prose):
        left = [box for box in prose if box.right <= gutter]
        right = [box for box in prose if box.left >= gutter]
        runs_on = min(sum(box.text[0].islower() for box in side) for side in (left, right))
        if runs_on >= 2 and len(left) + len(right) >= 0.85 * len(prose):
            before = [box for box in boxes if box.left < gutter]
            return [before, *_columns([box for box in boxes if box.left >= gutter])]
    return [boxes] if boxes else []


def _lines(boxes: Sequence[_Box]) -> list[Line]:
    usual = max(statistics.median(box.height for box in boxes), 1.0)
    rows: list[list[_Box]] = []
    for box in sorted(boxes, key=lambda box: box.middle):
        if rows and box.middle - rows[-1][0].middle < usual / 2:
            rows[-1].append(box)
        else:
            rows.append([box])
    for row in rows:
        row.sort(key=lambda box: box.left)
    texts = _row_texts([_cells(row, usual) for row in rows])
    scale = 1.2 * _BODY_SIZE / usual
    return [
        Line(
            text,
            row[0].left * scale,
            row[-1].right * scale,
            -row[0].middle * scale,
            # Heights are too rough to tell sizes of type apart, except for a title's.
            _TITLE_SIZE if min(box.height for box in row) > 1.4 * usual else _BODY_SIZE,
        )
        for row, text in zip(rows, texts, strict=True)
    ]


def _cells(row: Sequence[_Box], usual: float) -> list[str]:
    cells = [row[0].text]
    for before, box in pairwise(row):
        if box.left - before.right > usual:
            cells.append(box.text)
        else:
            cells[-1] += f" {box.text}"
    return cells


def _row_texts(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """Two cells are a label and its value. More are a table, if a row of words heads them."""
    for width, run in groupby(rows, len):
        first, *rest = run
        if width > 2 and rest and not re.search(r"\d", "".join(first)):
            yield "; ".join(first)
            yield from (row_line(zip(first, row, strict=True)) for row in rest)
        else:
            yield from (grid_text([row], headed=False) for row in (first, *rest))
