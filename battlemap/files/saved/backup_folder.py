"""Where a battle's backups lie, and among them the file as it was before its format was raised."""

import shutil
from contextlib import suppress
from hashlib import file_digest, sha256
from os import fsencode
from pathlib import Path

from battlemap.files.safe import replacing
from battlemap.files.saved import database
from battlemap.resources import data_folder
from battlemap.rules.core.errors import BadInput

ORIGINALS = "format-*.battle"


def backup_folder(path: Path) -> Path:
    """Return the folder of the backups of the battle at `path`."""
    mark = sha256(fsencode(path.resolve())).hexdigest()[:8]
    return data_folder() / "backups" / f"{path.stem[:40]} {mark}"


def originals_of(path: Path) -> list[Path]:
    """Return the copies that were kept of a battle before its format was raised, newest first."""
    copies = backup_folder(path).glob(ORIGINALS)
    return sorted(copies, key=lambda each: each.stat().st_mtime_ns, reverse=True)


def keep_original(path: Path) -> None:
    """Copy the file at `path` into its backups if it is a battle of an earlier format."""
    version = database.FORMAT
    with suppress(OSError, BadInput):
        version = database.format_of(path)
    if version >= database.FORMAT:
        return
    folder = backup_folder(path)
    try:
        with path.open("rb") as file:
            mark = file_digest(file, "sha256").hexdigest()[:8]
        folder.mkdir(parents=True, exist_ok=True)
        with replacing(folder / f"format-{version} {mark}.battle") as draft:
            shutil.copyfile(path, draft)
    except OSError as error:
        raise BadInput(
            f"its original, in format {version}, cannot be kept in {folder}: {error.strerror}"
        ) from None
