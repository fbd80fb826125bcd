# PyInstaller's recipe. packaging/build.py runs it, having drawn the icon.
import os
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_submodules, copy_metadata

root = Path(SPECPATH).parent
icon = os.environ["BATTLEMAP_ICON"]

found = Analysis(
    [str(root / "battlemap" / "__main__.py")],
    pathex=[str(root)],
    # The metadata holds the entry points by which the modes are found.
    datas=[(str(root / "assets"), "battlemap/assets"), *copy_metadata("battlemap")],
    # Modes and commands are imported by name, when they are first needed.
    hiddenimports=collect_submodules("battlemap"),
    excludes=["PySide6.QtNetwork", "hypothesis", "mypy", "pytest", "readline", "setuptools", "tkinter"],
)
# Qt's GTK theme would bring this machine's GTK along, which clashes with another desktop's own.
gtk = ("libqgtk3", "libgtk", "libgdk", "libatk", "libatspi", "libcairo", "libpango", "libepoxy", "libpixman")
found.binaries = [each for each in found.binaries if not Path(each[0]).name.startswith(gtk)]
code = PYZ(found.pure)
# On Windows the commands need a console, so the window has a program of its own that opens none.
consoles = {"battlemap": sys.platform != "darwin"} | ({"battlemap-window": False} if sys.platform == "win32" else {})
programs = [
    EXE(
        code,
        found.scripts,
        exclude_binaries=True,
        name=name,
        icon=None if sys.platform == "linux" else icon,
        console=console,
    )
    for name, console in consoles.items()
]
folder = COLLECT(*programs, found.binaries, found.datas, name="Battlemap")
if sys.platform == "darwin":
    battles = {"CFBundleTypeName": "Battle", "CFBundleTypeExtensions": ["battle"], "CFBundleTypeRole": "Editor"}
    BUNDLE(folder, name="Battlemap.app", icon=icon, info_plist={"CFBundleDocumentTypes": [battles]})
