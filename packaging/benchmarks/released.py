"""The first release, taken from git, so that a benchmark can race it or play against it."""

import io
import subprocess
import sys
import tarfile
from functools import cache
from importlib import import_module
from pathlib import Path
from tempfile import gettempdir, mkdtemp
from typing import Any

COMMIT = "be25b7e"


@cache
def checkout() -> Path:
    """Its tree, with a copy of its autopilot that runs on today's rules as `released_tactics`."""
    folder = Path(gettempdir(), f"battlemap-{COMMIT}")
    if not folder.exists():
        draft = Path(mkdtemp())
        archive = subprocess.check_output(["git", "archive", COMMIT], cwd=Path(__file__).parents[2])
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(draft, filter="data")
        for source in (draft / "battlemap" / "tactics").rglob("*.py"):
            copy = draft / "rival" / "released_tactics" / source.relative_to(draft / "battlemap" / "tactics")
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_text(
                source.read_text("utf-8").replace("battlemap.tactics", "released_tactics"), "utf-8"
            )
        draft.rename(folder)
    return folder


def grid_pilot() -> Any:
    if (rival := str(checkout() / "rival")) not in sys.path:
        sys.path.append(rival)
    return import_module("released_tactics.grid.pilot").GridPilot()
