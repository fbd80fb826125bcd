"""Scenarios and cards as the war keeps them: plain JSON, with each picture kept once and named by its key."""

import json
from collections.abc import Mapping
from typing import Any

from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.pictures import Image

_MARK = "stowed-picture"


def stowed(value: Any, pictures: dict[str, Image]) -> str:
    """Its pictures are added to `pictures`."""

    def mark(thing: object) -> object:
        if not isinstance(thing, Image):
            raise BadInput(f"{str(thing)[:40]} is not text, a number, a list or a table")
        pictures[thing.key] = thing
        return {_MARK: thing.key}

    return json.dumps(value, default=mark, separators=(",", ":"))


def plain(value: Any, pictures: dict[str, Image]) -> Any:
    return json.loads(stowed(value, pictures))


def unstowed(text: str, pictures: Mapping[str, Image]) -> Any:
    return json.loads(
        text, object_hook=lambda table: pictures.get(str(table[_MARK])) if _MARK in table else table
    )
