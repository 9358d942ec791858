import configparser
import os
import plistlib
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")


def make(folder, names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()


def files(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def test_the_bundle_keeps_every_qt_module_that_the_source_imports(launcher):
    source = "".join(path.read_text("utf-8") for path in (ROOT / "desktop").rglob("*.py"))
    assert set(re.findall(r"PySide6\.Qt(\w+)", source)) <= launcher("bundle_contents").QT_MODULES


def test_qt_is_trimmed_in_each_systems_layout(launcher, tmp_path):
    kept = {
        "QtCore.abi3.so",
        "QtCore.pyd",
        "Qt6WebEngineCore.dll",
        "QtWebEngineProcess.exe",
        "Qt/lib/libQt6Core.so.6",
        "Qt/lib/QtWebEngineCore.framework/Helpers/QtWebEngineProcess.app/Contents/Info.plist",
        "Qt/libexec/QtWebEngineProcess",
        "Qt/plugins/platforms/libqxcb.so",
        "plugins/styles/qmodernwindowsstyle.dll",
    }
    dropped = {
        "QtCharts.abi3.so",
        "Qt6Quick3D.dll",
        "designer.exe",
        "Qt/lib/libQt6VirtualKeyboard.so.6",
        "Qt/lib/QtGraphs.framework/QtGraphs",
        "Qt/plugins/platforminputcontexts/libqtvirtualkeyboardplugin.so",
        "Qt/plugins/wayland-graphics-integration-server/libplugin.so",
        "Qt/qml/QtQuick/qmldir",
    }
    make(tmp_path, kept | dropped)
    launcher("bundle_contents").trim_qt(tmp_path)
    assert files(tmp_path) == kept


@posix
@pytest.mark.parametrize("platform", ["linux", "darwin"])
def test_a_launcher_finds_its_python_through_a_link(launcher, tmp_path, platform):
    system, bundle = launcher("bundle").SYSTEMS[platform], tmp_path / "My apps é"
    python = bundle / system.resources / "python" / system.interpreter
    python.parent.mkdir(parents=True)
    python.write_text('#!/bin/sh\nprintf "%s\\n" "$@"\nexit 3\n')
    python.chmod(0o755)
    system.dress(bundle)
    (tmp_path / "link").symlink_to(bundle / system.launcher)
    ended = subprocess.run([tmp_path / "link", "run", "a $b"], capture_output=True, text=True)
    assert ended.stdout.splitlines() == ["-I", "-m", "sayso_desktop.cli", "run", "a $b"]
    assert ended.returncode == 3


def test_the_mac_and_windows_recipes_name_files_that_they_lay(launcher, tmp_path):
    systems = launcher("bundle").SYSTEMS
    systems["darwin"].dress(tmp_path)
    described = plistlib.loads((tmp_path / "Contents" / "Info.plist").read_bytes())
    systems["win32"].dress(tmp_path)
    assert files(tmp_path) == {
        "Contents/Info.plist",
        f"Contents/MacOS/{described['CFBundleExecutable']}",
        f"Contents/Resources/{described['CFBundleIconFile']}",
        systems["win32"].launcher,
        "sayso.ico",
    }


def test_a_bundle_hides_the_users_own_python_from_its_workers(tmp_path):
    names = "PYTHONPATH", "PYTHONHOME", "PYTHONNOUSERSITE"
    code = (
        f"import os, runpy; runpy.run_path({str(ROOT / 'packaging' / 'bundle_site.py')!r}); "
        f"print(*map(os.environ.get, {names}))"
    )
    settings = os.environ | dict.fromkeys(names[:2], str(tmp_path))
    printed = subprocess.check_output([sys.executable, "-I", "-c", code], env=settings, text=True)
    assert printed.split() == ["None", "None", "1"]


@posix
def test_the_menu_entry_starts_the_program_and_goes_without_trace(launcher, tmp_path):
    menu = launcher("menu")
    entry = configparser.ConfigParser(interpolation=None)
    entry.read(menu.add(Path('/opt/100% "my" apps/sayso'), tmp_path), encoding="utf-8")
    fields = entry["Desktop Entry"]
    command = shlex.split(fields["Exec"].replace("\\\\", "\\").replace("%%", "%"))
    assert command == ['/opt/100% "my" apps/sayso']
    assert f"icons/hicolor/48x48/apps/{fields['Icon']}.png" in files(tmp_path)
    menu.remove(tmp_path)
    assert files(tmp_path) == set()
