"""The first release, taken from git, so that a benchmark can race it."""

import io
import subprocess
import tarfile
from functools import cache
from pathlib import Path
from tempfile import gettempdir, mkdtemp

COMMIT = "be25b7e"


@cache
def checkout() -> Path:
    """Return a folder that holds the first release's code."""
    folder = Path(gettempdir(), f"battlemap-{COMMIT}")
    if not folder.exists():
        draft = Path(mkdtemp())
        archive = subprocess.check_output(["git", "archive", COMMIT], cwd=Path(__file__).parents[2])
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(draft, filter="data")
        draft.rename(folder)
    return folder
