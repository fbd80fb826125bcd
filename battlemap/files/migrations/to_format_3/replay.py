"""Reading format 2's steps as whole JSON states, which share every object that a step left alone."""

import json
from copy import copy
from typing import Any

from battlemap.controller.store import UNREADABLE
from battlemap.files.saved.database import unpacked
from battlemap.files.saved.differences import apply_edit
from battlemap.files.saved.parts import read_part
from battlemap.rules.core.system import Json

# Stands in a state for a bulky part that is missing or damaged.
LOST = object()

# By mode and then by field, with "*" for any item. Under _NEW are the fields that format 1 may lack.
_NEW = "new fields"
_SIDES = {"*": {_NEW: {"temper": "cunning"}}}
_BATTLE: Json = {
    "image": None,
    "frame": None,
    "portraits": {},
    "story": {"beats": {}, "pictures": {}},
    "plot": {"marks": {}, "due": [], "handout": None, "objectives": [], "last_round": None},
}
_UNIT = {"portrait": "", "arrives": None, "stance": None}
_GRID_UNIT: Json = {
    _NEW: _UNIT
    | dict.fromkeys(("machine", "cloak", "amid", "tested", "hindered", "brigade"))
    | {"abilities": [], "hidden": False, "ambush": 0, "fatal": 0, "raised": 0}
    | {"carried": "0", "spent": [], "awed_by": []},
    "card": {
        _NEW: {"alert": True, "large": False, "ladders": False, "siege_damage": "1d4", "known_enemies": []}
        | {"bound_to": "", "typed_br": False, "powers": []},
        "groups": {
            "*": {
                "creature": {
                    _NEW: {"hp": None, "ac": None, "saves": [], "resists": [], "immune": [], "powers": []}
                }
            }
        },
    },
    "commander": {_NEW: {"abilities": [], "pc": False, "hero": ""}},
}
_SCENE = {"caught": [], "words": "", "veiled": False, "round": 1, "foes": None, "note": ""}
_LOCATION_PLAY = {
    "units": {"*": {_NEW: _UNIT}},
    "party": {"*": {_NEW: {"player": ""}}},
    "turn": {_NEW: {"raged": [], "stage": 0}, "scenes": {"*": {_NEW: _SCENE}}},
}
_SINCE_FORMAT_1: dict[str, Json] = {
    "grid": {
        _NEW: _BATTLE
        | {"book": {"abilities": {}}, "machines": {}, "hazards": [], "markers": {}, "interlude": None}
        | {"objective": None, "ranked_by": {}, "heroes": {}, "spells": {}, "lasting": []},
        "sides": _SIDES,
        "units": {"*": _GRID_UNIT},
        "house_rules": {
            _NEW: {
                "types_at_range": False,
                "survivors": "proportion",
                "walls": "porous",
                "scale": 1,
                "deeds": 1,
            }
        },
        "turn": {
            _NEW: {"covered": 0, "through": None, "pinpointed": False}
            | {"heroes": [], "deeds": [], "fought": [], "exposed": False, "scorched": []}
        },
        "effects": {"*": {_NEW: {"dice": [], "only_if": [], "factor": None}}},
        "interlude": {_NEW: {"challenged": ""}},
        "objective": {
            _NEW: {"name": "", "secret": False, "points": 0, "at": None, "count": 1, "escaped": []}
        },
    },
    "locations": {
        _NEW: _BATTLE | {"reserves": {}, "planned": [], "climax": None},
        "sides": _SIDES,
        "rewind": _LOCATION_PLAY,
        **_LOCATION_PLAY,
    },
}


class Replay:
    """Applies one battle's changes, and fills in the fields that a state from format 1 lacks."""

    def __init__(self, mode: str, parts: dict[str, bytes]) -> None:
        self._since, self._parts = _SINCE_FORMAT_1.get(mode, {}), parts
        self._latest: dict[str, tuple[str, Any]] = {}

    def state_after(self, before: Json | None, stored_change: bytes) -> Json:
        """Return the state that a change leads to. `before` is None for a whole state, and is not altered."""
        change = json.loads(unpacked(stored_change))
        state = dict(self._since.get(_NEW, {}) if before is None else before)
        copies: dict[int, Any] = {}
        for edit in change.get("edits", []):
            path, since = edit[0], self._since
            for key in path:
                since = since.get(key) or since.get("*", {})
            if len(edit) > 1:
                _fill(edit[-1], since)
            # Only what lies on the way to an edit is copied, and only once in a step.
            holder = state
            for key in path if len(edit) > 2 else path[:-1]:
                if id(holder[key]) not in copies:
                    holder[key] = copy(holder[key])
                    copies[id(holder[key])] = holder[key]
                holder = holder[key]
            if path == ["rewind"] and edit[-1]:
                # Format 1 stored this, and format 2 never read it.
                edit[-1].pop("asked", None)
            apply_edit(edit, state)
        return state | {name: self._part(name, key) for name, key in change.get("parts", {}).items()}

    def _part(self, name: str, key: str) -> Any:
        if self._latest.get(name, ("",))[0] != key:
            try:
                self._latest[name] = key, json.loads(read_part(self._parts, key))
            except UNREADABLE:
                return LOST
        return self._latest[name][1]


def _fill(value: Any, since: Json) -> None:
    """Give a value, and all within it, the fields that came after format 1."""
    if not since or not isinstance(value, dict | list):
        return
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        _fill(item, since.get("*") or since.get(str(key), {}))
    if isinstance(value, dict):
        value.update({name: default for name, default in since.get(_NEW, {}).items() if name not in value})
