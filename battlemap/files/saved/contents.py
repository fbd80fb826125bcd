"""All that a battle file holds, as rows in memory. The file on disk is only ever a copy of this."""

import json
import sqlite3
import zlib
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from battlemap.controller.store import UNREADABLE
from battlemap.files.saved.database import checksum, unpacked
from battlemap.files.saved.parts import digest, read_part
from battlemap.rules.core.errors import BadInput


class Row(NamedTuple):
    """One stored step. `said` holds its order and events, and `change` what it did to the state."""

    id: int
    parent: int | None
    whole: bool
    crc: int
    said: bytes
    change: bytes

    @classmethod
    def made(cls, step: int, parent: int | None, whole: bool, said: bytes, change: bytes) -> Self:
        """Return a row with its checksum worked out."""
        return cls(step, parent, whole, checksum(parent, said, change), said, change)

    @classmethod
    def gap(cls, step: int) -> Self:
        """Return a row that only holds the place of a step that was lost to damage."""
        return cls.made(step, 0, False, b"", b"")

    @property
    def is_gap(self) -> bool:
        return not self.said and self.is_sound

    def as_damaged(self) -> Self:
        """Return an empty row in its place in the tree, which fails its checksum."""
        return self._replace(whole=not self.id, crc=-1, said=b"", change=b"")

    @property
    def is_sound(self) -> bool:
        try:
            return self.crc == checksum(self.parent, self.said, self.change)
        except TypeError:
            return False


@dataclass
class Contents:
    mode: str
    revision: str = ""
    head: bytes = b""
    # A step's id is its place here. Parts are compressed, and are by their hash, as pictures are.
    steps: list[Row] = field(default_factory=list)
    parts: dict[str, bytes] = field(default_factory=dict)
    pictures: dict[str, bytes] = field(default_factory=dict)

    @classmethod
    def read(cls, connection: sqlite3.Connection, *, has_pictures: bool = True) -> Self:
        with connection:
            # One transaction, so that another window cannot save between two of the reads.
            connection.execute("BEGIN")
            [(mode, revision, head, crc)] = connection.execute("SELECT * FROM head LIMIT 2")
            steps = [Row(*row) for row in connection.execute("SELECT * FROM steps ORDER BY id")]
            parts = dict(connection.execute("SELECT * FROM parts"))
            pictures = dict(connection.execute("SELECT * FROM pictures")) if has_pictures else {}
        if zlib.crc32(head) != crc or not steps or not isinstance(mode, str):
            raise ValueError
        require_tree(steps)
        return cls(mode, revision, head, steps, parts, pictures)

    @property
    def extent(self) -> tuple[int, int, int]:
        """How many steps, parts and pictures it has. None is ever removed, so this says what a copy holds."""
        return len(self.steps), len(self.parts), len(self.pictures)

    def holds(self, other: Self) -> bool:
        """Whether this has every step of `other`, as a battle has of its own earlier saves."""
        has_parts = other.parts.keys() <= self.parts.keys() and other.pictures.keys() <= self.pictures.keys()
        return has_parts and self.steps[: len(other.steps)] == other.steps

    def write(self, connection: sqlite3.Connection, beyond: tuple[int, int, int] = (0, 0, 0)) -> None:
        """Insert the steps, parts and pictures that a copy of the extent `beyond` lacks."""
        connection.executemany("INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?)", self.steps[beyond[0] :])
        for table, stored, had in (("parts", self.parts, beyond[1]), ("pictures", self.pictures, beyond[2])):
            if len(stored) > had:
                connection.executemany(f"INSERT INTO {table} VALUES (?, ?)", list(stored.items())[had:])

    def damage(self) -> str | None:
        """Describe the first thing that is not as it was stored, if there is one."""
        if steps := self.damaged_steps():
            return f"step {steps[0]} cannot be read"
        if self.damaged_parts():
            return "a part of its map or its rules cannot be read"
        if self.damaged_pictures():
            return "a picture cannot be read"
        return None

    def damaged_steps(self) -> list[int]:
        fields = _fields_set_by(self.steps[0])

        def is_marked_rightly(row: Row) -> bool:
            return (row.whole == 1 and fields <= _fields_set_by(row)) or (row.whole == 0 and row.id > 0)

        return [row.id for row in self.steps if not (row.is_sound and is_marked_rightly(row))]

    def damaged_pictures(self) -> list[str]:
        pictures = self.pictures.items()
        return [key for key, body in pictures if not isinstance(body, bytes) or digest(body) != key]

    def damaged_parts(self) -> list[str]:
        damaged = []
        for key in self.parts:
            try:
                read_part(self.parts, key)
            except UNREADABLE:
                damaged.append(key)
        return damaged


def require_tree(steps: list[Row]) -> None:
    """Raise `BadInput` unless the steps are numbered in order, and each follows an earlier one."""
    for place, row in enumerate(steps):
        if row.id != place or not (row.parent in range(place) if place else row.parent is None):
            raise BadInput(f"is damaged (step {row.id} follows no step)")


def _fields_set_by(row: Row) -> set[str]:
    """Return the fields that a step sets anew."""
    # No checksum covers the mark of a whole state, but only such a state sets every field.
    try:
        return {edit[0][0] for edit in json.loads(unpacked(row.change))["edits"] if len(edit[0]) == 1}
    except UNREADABLE:
        return set()
