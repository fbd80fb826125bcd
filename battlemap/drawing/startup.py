"""Starting Qt, and saying what to install where it would otherwise abort."""

import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from battlemap.resources import ASSETS
from battlemap.rules.core.errors import BadInput

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

_DEBIAN = "libegl1 libgl1 libglib2.0-0 libfontconfig1 libdbus-1-3 libxkbcommon0"
_DEBIAN_X11 = (
    "libxcb-cursor0 libxcb-icccm4 libxcb-image0 libxcb-keysyms1 libxcb-randr0 libxcb-render-util0"
    " libxcb-shape0 libxcb-xkb1 libxkbcommon-x11-0 libx11-xcb1"
)
_FEDORA = "mesa-libEGL mesa-libGL glib2 fontconfig dbus-libs libxkbcommon"
_FEDORA_X11 = (
    "xcb-util-cursor xcb-util-image xcb-util-keysyms xcb-util-renderutil xcb-util-wm libxkbcommon-x11"
)


def missing_libraries(window: bool) -> str | None:
    """Say what to install before Qt can draw or, with `window`, open a window. None if all is there."""
    try:
        from PySide6 import QtCore, QtWidgets  # noqa: F401

        if window and _platform() == "xcb":
            plugins = Path(QtCore.QLibraryInfo.path(QtCore.QLibraryInfo.LibraryPath.PluginsPath))
            ctypes.CDLL(str(plugins / "platforms" / "libqxcb.so"))
    except (ImportError, OSError) as error:
        if not sys.platform.startswith("linux") or isinstance(error, ModuleNotFoundError):
            return f"Qt cannot be loaded ({error}). Try: pip install --force-reinstall PySide6-Essentials"
        return (
            f"Qt needs a system library that is not installed ({error}).\n"
            f"Debian, Ubuntu: sudo apt install {_DEBIAN}{f' {_DEBIAN_X11}' if window else ''}\n"
            f"Fedora: sudo dnf install {_FEDORA}{f' {_FEDORA_X11}' if window else ''}"
        )
    return None


def missing_display() -> str | None:
    if _platform() == "xcb" and not os.environ.get("DISPLAY"):
        return "there is no display to open a window on. The commands work without one: see battlemap --help"
    return None


def _platform() -> str:
    """Return the Qt platform plugin that a window would use on Linux, or an empty string elsewhere."""
    if not sys.platform.startswith("linux"):
        return ""
    return os.environ.get("QT_QPA_PLATFORM") or ("wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb")


def application(*arguments: str) -> "QApplication":
    """Return the one QApplication, starting it and loading the shipped fonts if need be."""
    from PySide6.QtGui import QFontDatabase
    from PySide6.QtWidgets import QApplication

    running = QApplication.instance()
    app = running if isinstance(running, QApplication) else QApplication(["battlemap", *arguments])
    if not app.property("has_fonts"):
        for font in sorted((ASSETS / "fonts").glob("*.ttf")):
            QFontDatabase.addApplicationFont(str(font))
        app.setProperty("has_fonts", True)
    return app


@contextmanager
def without_display() -> Iterator[None]:
    if advice := missing_libraries(window=False):
        raise BadInput(advice)
    application("-platform", "offscreen")
    yield
