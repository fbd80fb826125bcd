"""The last few copies of each battle, kept in the data folder in case its own file is damaged."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from battlemap.controller.store import as_damage
from battlemap.files.documents import naming
from battlemap.files.library import entries_in, keep
from battlemap.files.opening import unused_path
from battlemap.files.safe import (
    Replaced,
    backup_folder,
    backups_root,
    copy_file,
    keep_copy,
    made_backup_folder,
    origin_of,
    unused,
)
from battlemap.files.saved import disk_copy
from battlemap.files.saved.battle_file import BattleFile
from battlemap.rules.core.errors import BadInput, SaveFailed

COPIES = 5
BATTLES = 50
_UNSAVED = "unsaved.battle"


def _copies_in(folder: Path) -> list[Path]:
    numbered = (each for each in folder.glob("*.battle") if each.stem.isdecimal())
    return sorted(numbered, key=lambda each: int(each.stem), reverse=True)


def _folders() -> list[Path]:
    """Return the folders that have numbered backups, the latest first."""
    in_use = filter(_copies_in, backups_root().iterdir())
    return sorted(in_use, key=lambda each: each.stat().st_mtime_ns, reverse=True)


def backups_of(path: Path) -> list[Path]:
    """Return a battle's numbered backups, newest first."""
    return _copies_in(backup_folder(path))


def originals_of(path: Path) -> list[Path]:
    """Return the copies that were kept of a battle before its format was raised, newest first."""
    copies = backup_folder(path).glob("format-*.battle")
    return sorted(copies, key=lambda each: each.stat().st_mtime_ns, reverse=True)


def back_up(path: Path, file: BattleFile | None = None) -> None:
    """Copy the battle at `path`; from `file`, if it is open there, whatever has become of its copy on disk.

    A copy is only ever pushed out by one that is sound, and holds all of it and something new.
    """
    # A backup that fails is not worth interrupting the game for.
    with suppress(OSError, BadInput, SaveFailed):
        file = file or BattleFile.open(path, copy=True)
        earlier = backups_of(path)
        newest = next(_whole(earlier), None)
        if file.damage or (
            newest
            and newest[0] == earlier[0]
            and (newest[1].contents.steps, newest[1].head.inner) == (file.contents.steps, file.head.inner)
        ):
            return
        if newest and not file.contents.holds(newest[1].contents):
            # Another battle has taken the name, or this one has lost steps.
            keep_copy(path, newest[0])
        file.save_copy(made_backup_folder(path) / f"{int(earlier[0].stem) + 1 if earlier else 1}.battle")
        for stale in earlier[COPIES - 1 :]:
            stale.unlink()
        for folder in _folders()[BATTLES:]:
            _thin(_copies_in(folder))


def keep_unsaved(path: Path, file: BattleFile) -> None:
    """Write a battle whose own file cannot be written among that file's backups."""
    with suppress(OSError, BadInput, SaveFailed):
        file.save_copy(made_backup_folder(path) / _UNSAVED)


def take_unsaved(path: Path, file: BattleFile) -> Path | None:
    """Clear away what `keep_unsaved` left. If it has steps that `file` lacks, keep it and return the copy."""
    copy = backup_folder(path) / _UNSAVED
    with suppress(OSError):
        if not copy.exists() or not (found := next(_whole([copy]), None)):
            return None
        kept = None if file.contents.holds(found[1].contents) else keep_copy(path, copy)
        copy.unlink()
        return kept
    return None


def _thin(copies: list[Path]) -> None:
    """Delete the copies that are older than the newest sound one."""
    if len(copies) > 1 and (newest := next(_whole(copies), None)):
        for stale in copies[copies.index(newest[0]) + 1 :]:
            stale.unlink()


def _whole(copies: list[Path]) -> Iterator[tuple[Path, BattleFile]]:
    """Yield those of the copies that are undamaged, each with its battle."""
    for copy in copies:
        with suppress(OSError, BadInput):
            if not (file := BattleFile.open(copy, copy=True)).damage:
                yield copy, file


def last_good(path: Path) -> Path | None:
    """Return the newest backup that is undamaged, even if it was made before the file was moved."""
    with suppress(OSError):
        if found := next(_whole([*backups_of(path), *originals_of(path)]), None):
            return found[0]
        if path.suffix.lower() == ".battle":
            return _from_before_a_move(path)
    return None


def _from_before_a_move(path: Path) -> Path | None:
    """Find a backup with the file's seed and set-up, or else one of a file of its name that has gone."""
    # The file may be too damaged to open, so its bytes are searched.
    content, namesake = path.read_bytes(), None
    for folder in _folders()[:BATTLES]:
        if found := next(_whole(_copies_in(folder)), None):
            (copy, file), was_at = found, origin_of(folder)
            if b'"seed":%d,' % file.head.seed in content and file.contents.steps[0].change[:64] in content:
                return copy
            if was_at and was_at.name == path.name and not was_at.exists():
                namesake = namesake or copy
    return namesake


def remains_of(path: Path) -> BattleFile | None:
    """Return all that can be read of a battle that is too damaged to open, if anything can."""
    with suppress(OSError, BadInput), as_damage("its index"):
        file = BattleFile.of(disk_copy.read(path)[0])
        if damage := file.contents.damage():
            file.damage = f"is damaged ({damage})"
            return file.sound()
    return None


def restore(path: Path) -> Path:
    """Copy the last good backup to a new file in the data folder, and return its path."""
    with naming(path):
        if not (copy := last_good(path)):
            raise BadInput("has no backup that opens")
        return copy_file(copy, unused_path(f"{path.stem} restored"))


def bring_back(replaced: Replaced) -> Path | None:
    """Copy a replaced file to a new name beside where it was, and return that. Library entries go back in."""
    was_at = replaced.was_at
    if entries := entries_in(replaced.copy, was_at):
        keep(was_at.stem, entries)
        return None
    with naming(was_at):
        was_at.parent.mkdir(parents=True, exist_ok=True)
        return copy_file(replaced.copy, unused(was_at.parent, f"{was_at.stem[:50]} restored", was_at.suffix))
