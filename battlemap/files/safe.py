"""Writing a file so that whatever it replaces is kept, and finding those copies again."""

import filecmp
import os
import shutil
import time
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from itertools import count
from pathlib import Path

from battlemap.files.drafts import drafting
from battlemap.resources import data_folder

# Each folder of backups holds a file of this name, with the path of the file that they are copies of.
_NOTE = "copies-of.txt"
# How the names of the copies begin that `replaced_files` lists.
_LISTED = ("replaced ", "format-", "previous.")


def backups_root() -> Path:
    return data_folder() / "backups"


def backup_folder(path: Path) -> Path:
    """Return the folder of the backups of the file at `path`."""
    mark = sha256(os.fsencode(path.resolve())).hexdigest()[:8]
    return backups_root() / f"{path.stem[:40]} {mark}"


def made_backup_folder(path: Path) -> Path:
    """Return the folder of a file's backups, ready to be written in."""
    (folder := backup_folder(path)).mkdir(parents=True, exist_ok=True)
    if not (folder / _NOTE).exists():
        with drafting(folder / _NOTE) as draft:
            draft.write_bytes(os.fsencode(path.resolve()))
    return folder


def origin_of(folder: Path) -> Path | None:
    """Return the path of the file whose backups a folder holds, if that is known."""
    with suppress(OSError):
        return Path(os.fsdecode((folder / _NOTE).read_bytes()))
    return None


def unused(folder: Path, stem: str, suffix: str) -> Path:
    """Return a path in the folder that nothing has, numbering the name if need be."""
    paths = (folder / f"{stem}{f' {n}' if n > 1 else ''}{suffix}" for n in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def copy_file(source: Path, target: Path) -> Path:
    """Copy a file in one move, for no more eyes than the source, and return `target`."""
    with drafting(target) as draft:
        shutil.copyfile(source, draft)
        with suppress(OSError):
            draft.chmod(source.stat().st_mode & 0o666 | 0o600)
    return target


def keep_copy(path: Path, source: Path | None = None, label: str = "replaced") -> Path:
    """Keep the file at `path` for good, or `source` as a version of it, and return the copy.

    The copy goes among the file's backups or, if those cannot be written, beside it.
    """
    source, name = source or path, f"{label} {time.strftime('%Y-%m-%d %H.%M.%S')}"
    try:
        folder = made_backup_folder(path)
        for earlier in folder.glob(f"{label} *"):
            if filecmp.cmp(earlier, source, shallow=False):
                earlier.touch()
                return earlier
        return copy_file(source, unused(folder, name, path.suffix))
    except OSError:
        return copy_file(source, unused(path.parent, f"{path.stem[:40]} {name}", path.suffix))


def write_file(path: Path, content: bytes, keeping: bytes | None = None) -> Path | None:
    """Write a file, and return the copy of any other that it replaced.

    A caller that knows what is lost gives that as `keeping`, to be kept in place of the whole file.
    """
    kept = None
    with drafting(path) as draft:
        if keeping:
            draft.write_bytes(keeping)
            kept = keep_copy(path, draft)
        draft.write_bytes(content)
        if keeping is None and path.is_file() and not filecmp.cmp(path, draft, shallow=False):
            kept = keep_copy(path)
    return kept


@dataclass(frozen=True)
class Replaced:
    copy: Path
    was_at: Path
    when: float


def replaced_files() -> list[Replaced]:
    """Return the copies that have been kept of replaced files, the latest first."""
    found = []
    for folder in backups_root().glob("*"):
        with suppress(OSError):
            if was_at := origin_of(folder):
                copies = (each for each in folder.iterdir() if each.name.startswith(_LISTED))
                found += [Replaced(each, was_at, each.stat().st_mtime) for each in copies]
    return sorted(found, key=lambda each: each.when, reverse=True)


def where_kept(copy: Path, name: object) -> str:
    """Say where to find what was replaced in the file of that name."""
    return f"What was replaced in {name} is kept as {copy}"
