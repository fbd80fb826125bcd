"""From format 1: lines of text become `Told` events, rows are compressed, and pictures are stored apart."""

import json
import sqlite3
from base64 import b64decode
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter

from battlemap.controller.systems import presenter_for
from battlemap.files.saved.database import UNREADABLE, checksum, compact, packed
from battlemap.files.saved.differences import Edit
from battlemap.files.saved.parts import digest
from battlemap.files.saved.stored_events import step_as_json
from battlemap.narration.log import LogEntry
from battlemap.rules.core.system import Json
from battlemap.rules.core.views import Span

_RENAMED = {"lore": "book"}


@dataclass(frozen=True)
class _Line:
    kind: str
    spans: tuple[Span, ...]
    note: str = ""
    workings: tuple[str, ...] = ()
    badge: str = ""


@dataclass(frozen=True)
class _Said:
    order: Json
    entries: tuple[_Line, ...]


def migrate(old: sqlite3.Connection, new: sqlite3.Connection) -> None:
    # One transaction, so that another window cannot save between two of the reads.
    old.execute("BEGIN")
    [head] = old.execute("SELECT * FROM head LIMIT 2")
    new.execute("INSERT INTO head VALUES (?, ?, ?, ?)", head)
    steps = _Steps(old, new, head[0])
    new.executemany(
        "INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?)", map(steps.row, old.execute("SELECT * FROM steps"))
    )


class _Steps:
    def __init__(self, old: sqlite3.Connection, new: sqlite3.Connection, mode: str) -> None:
        self._old, self._new, self._presenter = old, new, presenter_for(mode)
        self._reader = TypeAdapter(_Said)
        self._parts: dict[str, str] = {}

    def row(self, row: tuple[Any, ...]) -> tuple[Any, ...]:
        """A damaged step stays one, so that the rest of the battle opens as it did."""
        step, parent, whole, crc, said, change = row
        try:
            if crc != checksum(parent, said, change):
                raise ValueError
            said, change = (
                packed(compact(self._said(said))),
                packed(compact(self._change(json.loads(change)))),
            )
        except UNREADABLE:
            return step, parent, whole, -1, b"", b""
        return step, parent, whole, checksum(parent, said, change), said, change

    def _said(self, body: bytes) -> list[Any]:
        said = self._reader.validate_json(body)
        lines = (
            LogEntry(each.kind, each.spans, each.note, each.workings, each.badge) for each in said.entries
        )
        return step_as_json(said.order, map(self._presenter.from_format_1, lines))

    def _change(self, change: Json) -> Json:
        parts = {
            _RENAMED.get(name, name): self._part(name, key) for name, key in change.get("parts", {}).items()
        }
        return {key: value for key, value in {"edits": list(_edits(change)), "parts": parts}.items() if value}

    def _part(self, name: str, key: str) -> str:
        if key not in self._parts:
            # One that is missing or damaged is left out, and only the steps that need it will not open.
            self._parts[key] = key
            for (body,) in self._old.execute("SELECT body FROM parts WHERE hash = ?", [key]):
                if digest(body) == key:
                    body = self._without_pictures(name, body)
                    self._parts[key] = digest(body)
                    self._new.execute(
                        "INSERT OR IGNORE INTO parts VALUES (?, ?)", [digest(body), packed(body)]
                    )
        return self._parts[key]

    def _without_pictures(self, name: str, body: bytes) -> bytes:
        if name not in ("image", "portraits") or not (part := json.loads(body)):
            return body
        for image in [part] if name == "image" else part.values():
            content = b64decode(image["content"])
            image["content"] = digest(content)
            self._new.execute("INSERT OR IGNORE INTO pictures VALUES (?, ?)", [image["content"], content])
        return compact(part)


def _edits(change: Json) -> Iterator[Edit]:
    yield from ([[name], value] for name, value in change.get("set", {}).items())
    yield from (
        [[name, key], item] for name, items in change.get("put", {}).items() for key, item in items.items()
    )
    yield from ([[name, key]] for name, keys in change.get("drop", {}).items() for key in keys)
