"""Rebuilds packaging/icons from assets/icon.svg: `.venv/bin/python packaging/build_icons.py`."""

from environment import ROOT
from PIL import Image
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

_ICONS = ROOT / "packaging" / "icons"
_SIZES = (16, 24, 32, 48, 64, 128, 256, 512)


def main() -> None:
    drawing = QSvgRenderer(str(ROOT / "assets" / "icon.svg"))
    pictures = [_drawn(drawing, size) for size in _SIZES]
    for picture in pictures:
        picture.save(_ICONS / f"{picture.width}.png", optimize=True)
    *smaller, largest = pictures
    largest.save(_ICONS / "sayso.ico", sizes=[p.size for p in smaller], append_images=smaller)
    _drawn(drawing, 1024).save(_ICONS / "sayso.icns", append_images=pictures)


def _drawn(drawing: QSvgRenderer, size: int) -> Image.Image:
    image = QImage(size, size, QImage.Format.Format_RGBA8888)
    image.fill(0)
    with QPainter(image) as painter:
        drawing.render(painter)
    return Image.frombytes("RGBA", (size, size), bytes(image.constBits()))


if __name__ == "__main__":
    main()
