"""Build the app that needs no Python, as dist/Battlemap: python packaging/build.py [DIST]

It needs the `build` extra and, on Linux, the X11 libraries that Qt needs, which are copied in.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib.metadata import Distribution, distribution
from pathlib import Path
from tempfile import TemporaryDirectory

from packaging.requirements import Requirement
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QImage

from battlemap.drawing.ink import inking
from battlemap.drawing.startup import without_display
from battlemap.ui.shell.header import paint_logo

HERE = Path(__file__).resolve().parent
X11_LIBRARIES = (
    "libxcb-cursor.so.0",
    "libxcb-icccm.so.4",
    "libxcb-image.so.0",
    "libxcb-keysyms.so.1",
    "libxcb-render-util.so.0",
    "libxcb-shape.so.0",
    "libxcb-xkb.so.1",
    "libxkbcommon-x11.so.0",
)


def draw_icon(path: Path) -> None:
    image = QImage(256, 256, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with without_display(), inking(image) as ink:
        paint_logo(ink, QPointF(128, 128), 232)
    if not image.save(str(path)):
        raise SystemExit(f"{path} cannot be written")


def _required(name: str, seen: set[str]) -> Iterator[Distribution]:
    for requirement in map(Requirement, distribution(name).requires or ()):
        wanted = not requirement.marker or requirement.marker.evaluate({"extra": ""})
        if wanted and (found := distribution(requirement.name)).name not in seen:
            seen.add(found.name)
            yield found
            yield from _required(found.name, seen)


def _system_notices(app: Path) -> Iterator[Path]:
    """Yield Debian's notices for the system libraries that were copied into the app."""
    names = [f"*/{each.name}" for each in (app / "_internal").glob("lib*.so*") if not each.is_symlink()]
    if names and shutil.which("dpkg"):
        owners = subprocess.run(
            ["dpkg", "--search", *names], capture_output=True, text=True, check=False
        ).stdout
        notices = {
            Path("/usr/share/doc", line.partition(":")[0], "copyright") for line in owners.splitlines()
        }
        yield from filter(Path.is_file, notices)


def gather_licences(app: Path) -> None:
    folder, assets = app / "licences", HERE.parent / "assets"
    homes = (sysconfig.get_path("stdlib"), sys.base_prefix)
    notices = {"Python": [path for home in homes for path in Path(home).glob("LICENSE*.txt")]}
    notices["Qt and PySide6"] = list((HERE / "licences").iterdir())
    notices["Battlemap"] = [
        assets / "CREDITS.md",
        assets / "bestiary" / "NOTICE.txt",
        *assets.glob("fonts/*.txt"),
    ]
    for each in _required("battlemap", set()):
        named = (
            file for file in each.files or () if file.name.upper().startswith(("LICEN", "COPYING", "NOTICE"))
        )
        notices[f"{each.name} {each.version}"] = [Path(file.locate()) for file in named]
    notices |= {path.parent.name: [path] for path in _system_notices(app)}
    folder.mkdir()
    for name, paths in notices.items():
        if texts := [path.read_bytes() for path in paths if path.is_file()]:
            (folder / f"{name}.txt").write_bytes(b"\n\n".join(texts))


def build(dist: Path) -> None:
    app = dist / "Battlemap"
    with TemporaryDirectory() as work:
        draw_icon(icon := Path(work, "battlemap.png"))
        command = ["--noconfirm", "--log-level=WARN", f"--distpath={dist}", f"--workpath={work}"]
        subprocess.run(
            [sys.executable, "-m", "PyInstaller", *command, HERE / "battlemap.spec"],
            env=os.environ | {"BATTLEMAP_ICON": str(icon)},
            check=True,
        )
        shutil.copy(icon, app)
    gather_licences(app)
    if extras := {"linux": "linux", "win32": "windows"}.get(sys.platform):
        # The default copy calls CopyFile2 on Windows, which Wine 8 lacks.
        shutil.copytree(HERE / extras, app, copy_function=shutil.copy, dirs_exist_ok=True)
    if sys.platform == "darwin":
        shutil.copytree(app / "licences", dist / "licences", dirs_exist_ok=True)
    if sys.platform == "linux" and (missing := [name for name in X11_LIBRARIES if not any(app.rglob(name))]):
        raise SystemExit(f"The app would not open a window: install {', '.join(missing)} and build again.")
    print(f"Built {app}")


if __name__ == "__main__":
    build(Path(sys.argv[1] if len(sys.argv) > 1 else "dist").resolve())
