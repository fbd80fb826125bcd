"""The last few copies of each battle, kept in the data folder in case its own file is damaged."""

import shutil
from contextlib import suppress
from pathlib import Path

from battlemap.files.documents import naming
from battlemap.files.opening import unused_path
from battlemap.files.saved.backup_folder import ORIGINALS, backup_folder, originals_of
from battlemap.files.saved.battle_file import BattleFile
from battlemap.rules.core.errors import BadInput, SaveFailed

COPIES = 5
BATTLES = 50


def _copies_in(folder: Path) -> list[Path]:
    return [each for each in folder.glob("*.battle") if each.stem.isdecimal()]


def backups_of(path: Path) -> list[Path]:
    """Return a battle's numbered backups, newest first."""
    return sorted(_copies_in(backup_folder(path)), key=lambda each: int(each.stem), reverse=True)


def back_up(path: Path, file: BattleFile | None = None) -> None:
    """Copy the battle at `path`; from `file`, if it is open there, whatever has become of its copy on disk.

    A good copy is never pushed out by a damaged one, nor by one that holds nothing new.
    """
    # A backup that fails is not worth interrupting the game for.
    with suppress(OSError, BadInput, SaveFailed):
        file = file or BattleFile.open(path, copy=True)
        folder, earlier = backup_folder(path), backups_of(path)
        newest = _opened_if_whole(earlier[0]) if earlier else None
        if file.damage or (
            newest and (newest.contents.steps, newest.head.inner) == (file.contents.steps, file.head.inner)
        ):
            return
        folder.mkdir(parents=True, exist_ok=True)
        file.save_copy(folder / f"{int(earlier[0].stem) + 1 if earlier else 1}.battle")
        for stale in earlier[COPIES - 1 :]:
            stale.unlink()
        in_use = filter(_copies_in, folder.parent.iterdir())
        folders = sorted(in_use, key=lambda each: each.stat().st_mtime_ns, reverse=True)
        for stale in folders[BATTLES:]:
            _clear(stale)


def _clear(folder: Path) -> None:
    """Delete a battle's backups, but for any original from before its format was raised."""
    if any(folder.glob(ORIGINALS)):
        for copy in _copies_in(folder):
            copy.unlink()
    else:
        shutil.rmtree(folder)


def _opened_if_whole(path: Path) -> BattleFile | None:
    with suppress(OSError, BadInput):
        file = BattleFile.open(path, copy=True)
        return None if file.damage else file
    return None


def last_good(path: Path) -> Path | None:
    """Return the newest backup that is undamaged."""
    with suppress(OSError):
        return next(filter(_opened_if_whole, (*backups_of(path), *originals_of(path))), None)
    return None


def restore(path: Path) -> Path:
    """Copy the last good backup to a new file in the data folder, and return its path."""
    with naming(path):
        if not (copy := last_good(path)):
            raise BadInput("has no backup that opens")
        return Path(shutil.copyfile(copy, unused_path(f"{path.stem} restored")))
