"""What a bundle leaves out, and the licences of what it keeps."""

import importlib.metadata
import json
import re
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from environment import ROOT

# An allow-list, because Qt's wheels also hold modules that are offered under the GPL alone.
QT_MODULES = frozenset(
    """Core DBus Gui Network OpenGL OpenGLWidgets Positioning PrintSupport Qml QmlMeta QmlModels
    QmlWorkerScript Quick QuickWidgets Svg SvgWidgets Test WaylandClient WebChannel WebEngineCore
    WebEngineWidgets Widgets WlShellIntegration XcbQpa""".split()  # noqa: SIM905
)
_QT_MODULE = re.compile(r"(?:libQt6|Qt6|Qt)(?!WebEngineProcess)([A-Z0-9][\w-]*)(?:\.|$)")
_QT_PLUGINS = re.compile(
    r"iconengines|imageformats|networkinformation|platform\w*|styles|tls|xcbglintegrations"
    r"|wayland-(?!.*server).*"
)
_QT_EXTRAS = re.compile(
    r"(?i)(?:assistant|balsam(?:ui)?|designer|linguist|lrelease|lupdate|qsb|rcc|svgtoqml|uic"
    r"|qml(?:cachegen|format|importscanner|lint|ls|typeregistrar))(?:\.exe|\.app)?"
    r"|doc|glue|include|metatypes|qml|scripts|typesystems"
    r"|(?:lib)?(?:av(?:codec|format|util)|sw(?:resample|scale))\b.*"
    r"|(?:lib)?q(?:tvirtualkeyboardplugin|pdf|eglfs|vnc)\..*"
)
# They come with Python. The first two are under the GPL, and Sayso uses none.
_UNUSED_PACKAGES = ("ld_impl", "readline", "tk")
_UNUSED_MODULES = ("readline", "_tkinter")


def trim_python(python: Path) -> None:
    for record, package in _packages(python):
        if package["name"].startswith(_UNUSED_PACKAGES):
            for file in (record, *package["files"]):
                _remove(python / file)
    _remove(python / "compiler_compat")  # It links to the linker.
    for name in _UNUSED_MODULES:
        for module in python.glob(f"lib/python*/lib-dynload/{name}.*"):
            _remove(module)


def trim_programs(python: Path) -> None:
    """Each names the interpreter by the path that it had during the build."""
    for program in (*python.glob("bin/*"), *python.glob("Scripts/*")):
        if not re.fullmatch(r"python[\d.]*", program.name):
            _remove(program)


def trim_qt(folder: Path) -> None:
    for path in list(folder.iterdir()):
        module = _QT_MODULE.match(path.name)
        if folder.name == "plugins":
            is_unused = not _QT_PLUGINS.fullmatch(path.name)
        else:
            is_unused = (
                module[1] not in QT_MODULES if module else bool(_QT_EXTRAS.fullmatch(path.name))
            )
        if is_unused:
            _remove(path)
        elif path.is_dir() and not module:
            trim_qt(path)


def gather_licences(python: Path, site: Path, folder: Path) -> None:
    """A library's own licence text stays in its .dist-info. The others are copied to `folder`."""
    shutil.copytree(ROOT / "packaging" / "licences", folder)
    for file in ("LICENSE", "NOTICE", "docs/credits.md"):
        shutil.copy(ROOT / file, folder)
    listed = {}
    for _, package in _packages(python):
        listed[package["name"]] = (package["version"], package["license"])
        if (texts := Path(package["extracted_package_dir"], "info", "licenses")).is_dir():
            shutil.copytree(texts, folder / package["name"])
    for library in importlib.metadata.distributions(path=[str(site)]):
        listed[library.name.lower()] = (library.version, _licence(library))
    rows = [f"{name}\t{version}\t{licence}\n" for name, (version, licence) in listed.items()]
    (folder / "contents.tsv").write_text("".join(sorted(rows)), encoding="utf-8")
    _remove(python / "conda-meta")  # It holds the builder's own paths and sources.


def _licence(library: importlib.metadata.Distribution) -> str:
    fields = library.metadata.get_all
    classes = [c.rpartition(" :: ")[2] for c in fields("Classifier", []) if c.startswith("License")]
    names = [name for name in fields("License", []) if "\n" not in name]
    return "; ".join(fields("License-Expression") or names or classes or ["see its .dist-info"])


def _packages(python: Path) -> Iterator[tuple[Path, dict[str, Any]]]:
    for record in sorted(python.glob("conda-meta/*.json")):
        yield record, json.loads(record.read_bytes())


def _remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
