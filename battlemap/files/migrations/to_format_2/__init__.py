"""From format 1: lines of text become `Told` events, rows are compressed, and pictures are stored apart."""

import json
from base64 import b64decode
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache

from battlemap.controller.store import UNREADABLE
from battlemap.files.migrations.to_format_2.lines import as_event
from battlemap.files.saved.contents import Contents, Row
from battlemap.files.saved.database import compact, packed
from battlemap.files.saved.differences import Edit
from battlemap.files.saved.parts import digest, keep_part, keep_picture
from battlemap.rules.core.system import Json

_RENAMED = {"lore": "book"}


def migrate(old: Contents) -> Contents:
    new = replace(old, steps=[], parts={}, pictures={})

    @cache
    def new_key(name: str, key: str) -> str:
        # A part that is missing or damaged is left out, and only the steps that need it will not open.
        if key not in old.parts or digest(body := old.parts[key]) != key:
            return key
        if name in ("image", "portraits") and (part := json.loads(body)):
            for image in [part] if name == "image" else part.values():
                image["content"] = keep_picture(new.pictures, b64decode(image["content"]))
            body = compact(part)
        return keep_part(new.parts, body)

    def converted(row: Row) -> Row:
        with suppress(*UNREADABLE):
            if row.is_sound:
                said, change = json.loads(row.said), json.loads(row.change)
                said = [said["order"], *(as_event(old.mode, line) for line in said["entries"])]
                parts = {
                    _RENAMED.get(name, name): new_key(name, key)
                    for name, key in change.get("parts", {}).items()
                }
                change = {"edits": list(_edits(change)), "parts": parts}
                return Row.made(row.id, row.parent, row.whole, packed(compact(said)), packed(compact(change)))
        return row.as_damaged()

    new.steps += map(converted, old.steps)
    return new


def _edits(change: Json) -> Iterator[Edit]:
    yield from ([[name], value] for name, value in change.get("set", {}).items())
    for name, items in change.get("put", {}).items():
        yield from ([[name, key], item] for key, item in items.items())
    yield from ([[name, key]] for name, keys in change.get("drop", {}).items() for key in keys)
