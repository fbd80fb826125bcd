"""The parts of a scenario that a war keeps for its battles, as JSON text that names its pictures by key."""

import json
from collections.abc import Mapping

from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.pictures import Image
from battlemap.rules.core.system import Json

_MARK = "stowed-picture"


def to_json(keys: Json, pictures: dict[str, Image]) -> str:
    """Write a scenario's keys as text, and add their pictures to `pictures`."""

    def mark(thing: object) -> object:
        if not isinstance(thing, Image):
            raise BadInput(f"{str(thing)[:40]} is not text, a number, a list or a table")
        pictures[thing.key] = thing
        return {_MARK: thing.key}

    return json.dumps(keys, default=mark, separators=(",", ":"))


def from_json(text: str, pictures: Mapping[str, Image]) -> Json:
    """Read such text back, with its pictures. Blank text has no keys."""
    keys: Json = json.loads(
        text or "{}", object_hook=lambda table: pictures.get(str(table[_MARK])) if _MARK in table else table
    )
    return keys
