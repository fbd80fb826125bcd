"""A battle's file on disk. It is opened afresh for each save, and trusted only if nobody has touched it."""

import os
import secrets
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from battlemap.controller.store import as_damage
from battlemap.files.drafts import drafting
from battlemap.files.safe import copy_file, keep_copy, made_backup_folder
from battlemap.files.saved import database
from battlemap.files.saved.contents import Contents
from battlemap.rules.core.errors import BadInput, SaveFailed

# In seconds. The window stands still while a save waits for another program's lock.
_PATIENCE = 0.15
_LOCKED = "is locked by another program"
_CHANGED = "has been changed in another window, or by another program"


def _is_lock(error: Exception) -> bool:
    return getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    """Turn an error in writing `path` into a `SaveFailed`."""
    try:
        yield
    except (OSError, sqlite3.Error, BadInput) as error:
        cause = f"it {_LOCKED}" if _is_lock(error) else getattr(error, "strerror", error)
        raise SaveFailed(f"{path} cannot be written ({cause})") from None


def read(path: Path, patience: float = database.PATIENCE) -> tuple[Contents, int]:
    """Return a file's contents, migrated to today's format, and the format that the file is in."""
    try:
        with as_damage("its index"):
            with closing(database.connect(path, patience)) as connection:
                version = database.format_of(path)
                contents = Contents.read(connection, has_pictures=version > 1)
            for number in range(version + 1, database.FORMAT + 1):
                from battlemap.files.migrations import MIGRATIONS

                contents = MIGRATIONS[number](contents)
    except sqlite3.Error as error:
        raise BadInput(_LOCKED if _is_lock(error) else f"is damaged ({error})") from None
    return contents, version


def _keep(path: Path, successor: Contents) -> Path | None:
    """Keep a copy of any file at `path`, which `successor` is about to replace, and return the copy."""
    if not path.is_file():
        return None
    with suppress(OSError, BadInput):
        if (version := database.format_of(path)) < database.FORMAT:
            return keep_copy(path, label=f"format-{version}")
        # A program may save after every order. Each such save holds the last, so one copy serves them all.
        if successor.holds(read(path, _PATIENCE)[0]):
            return copy_file(path, made_backup_folder(path) / "previous.battle")
    return keep_copy(path)


def write_whole(contents: Contents, path: Path) -> Path | None:
    """Write a battle as a new file, and read it back. Return the copy of any file that it replaced."""
    with _writing(path):
        with drafting(path) as draft:
            with closing(database.create(draft)) as connection, connection:
                head = [contents.mode, contents.revision, contents.head, zlib.crc32(contents.head)]
                connection.execute("INSERT INTO head VALUES (?, ?, ?, ?)", head)
                contents.write(connection)
            if read(draft)[0] != contents:
                raise BadInput("it does not read back as it was written")
            kept = _keep(path, contents)
            # SQLite would take what an earlier file of this name left behind as belonging to the new one.
            for ending in ("-journal", "-wal", "-shm"):
                if os.path.lexists(leftover := f"{path.resolve()}{ending}"):
                    Path(leftover).unlink()
        return kept


def signature(path: Path) -> tuple[int, ...]:
    """Return facts about a file that change whenever it is written or replaced."""
    facts = path.stat()
    return facts.st_dev, facts.st_ino, facts.st_size, facts.st_mtime_ns


def write_new(contents: Contents, path: Path) -> tuple["DiskCopy", Path | None]:
    """Write the contents to a new file. Return its `DiskCopy`, and the copy of any file that it replaced."""
    contents = replace(contents, revision=secrets.token_hex(8))
    kept = write_whole(contents, path)
    with _writing(path):
        return DiskCopy(path, contents, signature(path)), kept


class DiskCopy:
    """Keeps the file at `path` up to date with a battle's contents."""

    def __init__(
        self, path: Path, holding: Contents, seen: tuple[int, ...], *, outdated: bool = False
    ) -> None:
        self.path = path.resolve()
        self._revision, self._extent, self._seen = holding.revision, holding.extent, seen
        # Every revision that was this battle's, so that an earlier copy of it is known when it comes back.
        self._own = {holding.revision}
        # A file that is damaged, or of an earlier format, is left as it is until the first save.
        self._outdated = outdated
        # A file that has been found to be something else, and why.
        self._refused: tuple[tuple[int, ...], str] = ((), "")

    def save(self, contents: Contents) -> None:
        """Add what is new to the file, or write it anew if it is outdated or has been touched."""
        with _writing(self.path):
            try:
                now = signature(self.path)
            except FileNotFoundError:
                raise SaveFailed(f"{self.path} has been moved or deleted") from None
            contents = replace(contents, revision=secrets.token_hex(8))
            if self._outdated or now != self._seen or not self._add(contents):
                self._rewrite(contents, now)
            self._revision, self._extent, self._outdated = contents.revision, contents.extent, False
            self._own.add(contents.revision)
            self._seen = signature(self.path)

    def _add(self, contents: Contents) -> bool:
        """Add what is new in one transaction. Return False if another writer has changed the revision."""
        update = "UPDATE head SET revision = ?, body = ?, crc = ? WHERE revision = ?"
        head = [contents.revision, contents.head, zlib.crc32(contents.head), self._revision]
        with closing(database.connect(self.path, _PATIENCE, checked=False)) as connection, connection:
            if ours := bool(connection.execute(update, head).rowcount):
                contents.write(connection, self._extent)
        return ours

    def _rewrite(self, contents: Contents, now: tuple[int, ...]) -> None:
        """Write the file anew, unless it holds something that is not this battle's."""
        if now == self._refused[0]:
            raise SaveFailed(self._refused[1])
        try:
            found, _ = read(self.path, _PATIENCE)
            fault = None if found.revision in self._own else _CHANGED
        except BadInput as error:
            fault = str(error)
        if fault:
            self._refused = (() if fault == _LOCKED else now), f"{self.path} {fault}"
            raise SaveFailed(self._refused[1])
        if not os.access(self.path, os.W_OK):
            raise SaveFailed(f"{self.path} cannot be written (it is read-only)")
        write_whole(contents, self.path)
