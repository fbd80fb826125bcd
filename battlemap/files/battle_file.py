"""The .battle file: every step of a battle, as results. Opening one never runs the rules."""

import json
import os
import secrets
import sqlite3
import zlib
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, Self

from pydantic import TypeAdapter

from battlemap.controller.store import Head, Said, SaveFailed
from battlemap.controller.systems import rule_system, teller_for
from battlemap.files import database
from battlemap.files.backup_folder import keep_original
from battlemap.files.codec import codec_for
from battlemap.files.database import checksum, compact, packed, unpacked
from battlemap.files.parts import Parts
from battlemap.files.stored_events import read_said, step_as_json
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.system import Json, RuleSystem

# A whole state is stored at most this often along a line, and only once the changes since the last one
# outweigh it. So no step is far from one, and whole states never take over a large battle's file.
WHOLE_EVERY = 100
_STATES_KEPT = 32
_HEAD = TypeAdapter(Head)


class _Row(NamedTuple):
    id: int
    parent: int | None
    whole: bool
    crc: int
    said: bytes
    change: bytes


@contextmanager
def _damage(place: str) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        locked = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
        raise BadInput("is locked by another program" if locked else f"is damaged ({error})") from None
    except BadInput:
        raise
    except database.UNREADABLE:
        raise BadInput(f"is damaged ({place} cannot be read)") from None


@contextmanager
def _writing(path: Path | None) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error, BadInput) as error:
        raise SaveFailed(f"{path} cannot be written ({getattr(error, 'strerror', error)})") from None


class BattleFile:
    """Steps that cannot be written wait in memory, and go with the next save that works."""

    def __init__(self, connection: sqlite3.Connection, system: RuleSystem[Any], head: Head) -> None:
        self.system = system
        self.head = head
        self.path: Path | None = None
        # Why a battle that ought to have a file has none yet.
        self.unkept: str | None = None
        self.parents: dict[int, int] = {}
        self._connection = connection
        self._codec = codec_for(system)
        self._revision = ""
        self._wholes: set[int] = set()
        self._states: OrderedDict[int, Any] = OrderedDict()
        self._sizes: dict[int, int] = {}
        self._parts = Parts()
        self._new_rows: dict[int, _Row] = {}
        # The file is still in an earlier format, and play goes on in memory until the first save.
        self._outdated = False

    @classmethod
    def new(cls, system: RuleSystem[Any], state: Any, seed: int) -> Self:
        """A battle that is in memory until `save_as`."""
        file = cls(database.create(), system, Head(0, 0, seed))
        file._connection.execute("INSERT INTO head VALUES (?, '', x'', 0)", [system.mode])
        file._record(0, None, state, Said({}, ()))
        file.save(file.head)
        return file

    @classmethod
    def open(cls, path: Path, *, copy: bool = False) -> Self:
        """With `copy`, play goes on in memory and the file is left as it is."""
        with _damage("its index"):
            connection, version = database.connect(path), database.format_of(path)
            if version < database.FORMAT:
                from battlemap.files.migrations import migrated

                connection = migrated(connection, version)
            elif copy:
                with closing(connection) as on_disk:
                    connection = database.in_memory(on_disk)
            try:
                file = cls._load(connection)
            except BaseException:
                connection.close()
                raise
        if not copy:
            file.path, file._outdated = path.resolve(), version < database.FORMAT
        return file

    @classmethod
    def _load(cls, connection: sqlite3.Connection) -> Self:
        [(mode, revision, body, crc)] = connection.execute("SELECT * FROM head LIMIT 2")
        if zlib.crc32(body) != crc:
            raise ValueError
        file = cls(connection, rule_system(mode), _HEAD.validate_json(body))
        file._revision = revision
        index = connection.execute("SELECT id, parent, whole, length(change) FROM steps ORDER BY id")
        for step, parent, whole, size in index:
            if step and not (parent == 0 or parent in file.parents):
                raise BadInput(f"is damaged (step {step} follows no step)")
            if step:
                file.parents[step] = parent
            if whole:
                file._wholes.add(step)
            file._sizes[step] = size
        step = file.head.tip
        while step != file.head.cursor:
            step = file.parents[step]
        file.state_at(step)
        return file

    def state_at(self, step: int) -> Any:
        if step in self._states:
            self._states.move_to_end(step)
            return self._states[step]
        with _damage(f"step {step}"):
            steps = [step]
            while steps[-1] not in self._wholes and self.parents[steps[-1]] not in self._states:
                steps.append(self.parents[steps[-1]])
            before = None if steps[-1] in self._wholes else self._states[self.parents[steps[-1]]]
            changes: list[Json] = [json.loads(unpacked(self._row(each).change)) for each in reversed(steps)]
            state = self._codec.apply(before, changes, partial(self._parts.load, self._stored))
        try:
            self.system.check(state)
        except BadInput as error:
            raise BadInput(f"is damaged (at step {step}, {error})") from None
        return self._keep(step, state)

    def said_at(self, step: int) -> Said:
        with _damage(f"step {step}"):
            return read_said(unpacked(self._row(step).said), self.system)

    def add(self, parent: int, state: Any, said: Said) -> int:
        step = self._next_step
        self._record(step, parent, state, said)
        self.parents[step] = parent
        return step

    def save(self, head: Head) -> None:
        self.head = head
        if self.unkept:
            raise SaveFailed(self.unkept)
        with _writing(self.path):
            if self.path and not self.path.exists():
                raise SaveFailed(f"{self.path} has been moved or deleted")
            if self.path and self._outdated:
                self._raise_format(self.path)
            else:
                self._written(self._write(self._connection))

    def save_as(self, path: Path) -> None:
        """Write the whole battle to `path`, and keep it there from now on."""
        if path.resolve() == self.path and path.exists():
            self.save(self.head)
        else:
            self._move_to(path)

    def _raise_format(self, path: Path) -> None:
        if not os.access(path, os.W_OK):
            raise SaveFailed(f"{path} cannot be written (it is read-only)")
        with closing(database.connect(path)) as on_disk:
            revisions = on_disk.execute("SELECT revision FROM head").fetchall()
        if revisions != [(self._revision,)]:
            raise SaveFailed(f"{path} has been changed in another window")
        self._move_to(path)

    def save_copy(self, path: Path) -> str:
        """Write the whole battle to `path`, and go on where it is kept now. Returns the copy's revision."""
        with _writing(path), closing(database.in_memory(self._connection)) as copy:
            # Another window may have added steps of its own to the file that is being left.
            copy.execute("DELETE FROM steps WHERE id >= ?", [min(self._new_rows, default=self._next_step)])
            copy.execute("UPDATE head SET revision = ?", [self._revision])
            revision = self._write(copy)
            keep_original(path)
            database.write_out(copy, path)
        return revision

    def _move_to(self, path: Path) -> None:
        revision = self.save_copy(path)
        with _writing(path):
            connection = database.connect(path)
        self._connection.close()
        self._connection, self.path, self.unkept, self._outdated = connection, path.resolve(), None, False
        self._written(revision)

    def close(self) -> None:
        self._connection.close()

    @property
    def _next_step(self) -> int:
        return next(reversed(self.parents), 0) + 1

    def _write(self, connection: sqlite3.Connection) -> str:
        """One transaction. The revision changes with each, which shows up a second writer."""
        body, revision = _HEAD.dump_json(self.head), secrets.token_hex(8)
        update = "UPDATE head SET revision = ?, body = ?, crc = ? WHERE revision = ?"
        with connection:
            if not connection.execute(update, [revision, body, zlib.crc32(body), self._revision]).rowcount:
                raise SaveFailed(f"{self.path} has been changed in another window")
            connection.executemany("INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?)", self._new_rows.values())
            parts = ((key, packed(body)) for key, body in self._parts.new.items())
            connection.executemany("INSERT OR IGNORE INTO parts VALUES (?, ?)", parts)
            connection.executemany(
                "INSERT OR IGNORE INTO pictures VALUES (?, ?)", self._parts.new_pictures.items()
            )
        return revision

    def _written(self, revision: str) -> None:
        self._revision = revision
        self._new_rows.clear()
        self._parts.written()

    def _record(self, step: int, parent: int | None, state: Any, said: Said) -> None:
        whole = parent is None or self._whole_is_due(parent)
        before = None if parent is None or whole else self.state_at(parent)
        change, _ = self._codec.change(before, state, self._parts)
        events = said.events(teller_for(self.system.mode))
        told, changed = packed(compact(step_as_json(said.order, events))), packed(compact(change))
        self._new_rows[step] = _Row(step, parent, whole, checksum(parent, told, changed), told, changed)
        self._sizes[step] = len(changed)
        if whole:
            self._wholes.add(step)
        self._keep(step, state)

    def _whole_is_due(self, step: int) -> bool:
        count, size = 1, 0
        while step not in self._wholes:
            step, count, size = self.parents[step], count + 1, size + self._sizes[step]
        return count >= WHOLE_EVERY and size >= self._sizes[step]

    def _keep(self, step: int, state: Any) -> Any:
        self._states[step] = state
        if len(self._states) > _STATES_KEPT:
            self._states.popitem(last=False)
        return state

    def _row(self, step: int) -> _Row:
        if step in self._new_rows:
            return self._new_rows[step]
        row = _Row(*self._connection.execute("SELECT * FROM steps WHERE id = ?", [step]).fetchone())
        if row.crc != checksum(row.parent, row.said, row.change):
            raise ValueError
        return row

    def _stored(self, table: str, key: str) -> bytes:
        query = f"SELECT body FROM {table} WHERE hash = ?"
        body: bytes = self._connection.execute(query, [key]).fetchone()[0]
        # A picture is compressed already.
        return body if table == "pictures" else unpacked(body)
