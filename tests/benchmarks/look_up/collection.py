"""A folder of invented documents with questions about it, from one model-written text file.

`=== path` begins a file. Under `=== questions` each line is `question | words that the answer must
hold`, with `-` if the files do not say, and `whose: Name |` between if Sayso should ask that first.
"""

import io
import re
from dataclasses import dataclass
from pathlib import Path

import pypdfium2 as pdfium
from PIL import ImageFilter

from sayso.tools.documents import PICTURES
from sayso.tools.rendering import render


@dataclass(frozen=True)
class Question:
    text: str
    answer: str | None
    whose: str | None = None


def build(name, folder):
    """Writes the files that are not there yet, and returns the questions."""
    source = Path(__file__).with_name(f"{name}.txt").read_text("utf-8")
    _, *parts = re.split(r"^=== (.+)\n", source, flags=re.MULTILINE)
    files = dict(zip(parts[::2], parts[1::2], strict=True))
    lines = files.pop("questions").splitlines()
    for file, text in files.items():
        path = folder / file.replace(".scan", "")
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            is_picture = ".scan" in file or path.suffix in PICTURES
            path.write_bytes(picture(path, text) if is_picture else content(path, text))
    return [_question(*line.split(" | ")) for line in lines]


def content(path, text):
    rendered = text if path.suffix == ".csv" else render(path, text)
    return rendered.encode() if isinstance(rendered, str) else rendered


def picture(path, text, tilt=1.5):
    """Printed, laid askew and a little out of focus."""
    with pdfium.PdfDocument(render(Path("page.pdf"), text)) as pdf:
        image = pdf[0].render(scale=2).to_pil().convert("L")
    image = image.rotate(tilt, expand=True, fillcolor=235).filter(ImageFilter.GaussianBlur(0.6))
    file = io.BytesIO()
    file.name = path.name
    image.save(file)
    return file.getvalue()


def _question(text, *rest):
    whose = rest[0].removeprefix("whose: ") if len(rest) == 2 else None
    return Question(text, None if rest[-1] == "-" else rest[-1], whose)
