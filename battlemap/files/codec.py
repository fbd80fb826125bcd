"""States as JSON, whole or as the difference from the state before."""

import dataclasses
from collections.abc import Callable
from hashlib import sha256
from typing import Any, get_origin, get_type_hints

from pydantic import TypeAdapter

from battlemap.rules.core.system import Json, RuleSystem


class Codec:
    """Works for any rule system's state, field by field.

    A change is {"set": {field: value}, "put": {field: {id: value}}, "drop": {field: [id]},
    "parts": {field: hash}}, and a whole state is the change from nothing. A field marked `bulky`
    is stored apart under its hash, once however many steps use it.
    """

    def __init__(self, state_type: type) -> None:
        self.state_type = state_type
        hints = get_type_hints(state_type)
        self.fields: dict[str, TypeAdapter[Any]] = {name: TypeAdapter(hint) for name, hint in hints.items()}
        self.by_id = {name for name, hint in hints.items() if get_origin(hint) is dict}
        self.bulky = {field.name for field in dataclasses.fields(state_type) if field.metadata.get("bulky")}

    def change(self, before: Any, after: Any) -> tuple[Json, dict[str, bytes]]:
        """What turns `before`, which may be None, into `after`; and the bulky parts that it names."""
        change: Json = {"set": {}, "put": {}, "drop": {}, "parts": {}}
        parts = {}
        for name, adapter in self.fields.items():
            old, new = getattr(before, name, None), getattr(after, name)
            if before is not None and (old is new or (name not in self.by_id and old == new)):
                continue
            if name in self.bulky:
                body = adapter.dump_json(new)
                change["parts"][name] = key = digest(body)
                parts[key] = body
            elif name in self.by_id and old is not None and _in_step(old, new):
                fresh = {key: item for key, item in new.items() if key not in old or old[key] is not item}
                change["put"][name] = adapter.dump_python(fresh, mode="json")
                change["drop"][name] = [key for key in old if key not in new]
            else:
                change["set"][name] = adapter.dump_python(new, mode="json")
        change["put"], change["drop"] = _filled(change["put"]), _filled(change["drop"])
        return _filled(change), parts

    def apply(self, before: Any, changes: list[Json], part: Callable[[str, TypeAdapter[Any]], Any]) -> Any:
        """The state after the changes. `part(hash, adapter)` loads a bulky part."""
        values = {} if before is None else {name: getattr(before, name) for name in self.fields}
        for change in changes:
            for name, value in change.get("set", {}).items():
                values[name] = self.fields[name].validate_python(value)
            for name, items in change.get("put", {}).items():
                values[name] = values[name] | self.fields[name].validate_python(items)
            for name, keys in change.get("drop", {}).items():
                values[name] = {key: item for key, item in values[name].items() if key not in keys}
            for name, key in change.get("parts", {}).items():
                values[name] = part(key, self.fields[name])
        return self.state_type(**values)


_CODECS: dict[type, Codec] = {}


def codec_for(system: RuleSystem[Any]) -> Codec:
    if system.state_type not in _CODECS:
        _CODECS[system.state_type] = Codec(system.state_type)
    return _CODECS[system.state_type]


def digest(body: bytes) -> str:
    return sha256(body).hexdigest()


def _filled(table: Json) -> Json:
    return {key: value for key, value in table.items() if value}


def _in_step(old: Json, new: Json) -> bool:
    """Whether putting and dropping alone would leave the keys in their new order."""
    return list(new) == [key for key in old if key in new] + [key for key in new if key not in old]
