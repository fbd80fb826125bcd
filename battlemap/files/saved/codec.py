"""States as JSON, whole or as the difference from the state before."""

import dataclasses
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any, get_origin, get_type_hints

from pydantic import TypeAdapter

from battlemap.files.saved.differences import Edit, apply_edit, edits_between, keeps_order
from battlemap.files.saved.parts import Parts
from battlemap.rules.core.system import Json


class Codec:
    """Turns any rule system's state into stored changes and back, field by field.

    A change is {"edits": [edit], "parts": {field: hash}}, and a whole state is the change from nothing.
    A field marked `bulky` is stored apart under its hash, once however many steps use it.
    """

    def __init__(self, state_type: type) -> None:
        self.state_type = state_type
        hints = get_type_hints(state_type)
        self.fields: dict[str, TypeAdapter[Any]] = {name: TypeAdapter(hint) for name, hint in hints.items()}
        self.by_id = {name for name, hint in hints.items() if get_origin(hint) is dict}
        self.bulky = {field.name for field in dataclasses.fields(state_type) if field.metadata.get("bulky")}
        self._has_sets = cache(lambda name: _holds_a_set(self.fields[name].core_schema))

    def change(self, before: Any, after: Any, parts: Parts) -> Json:
        """Return what turns `before`, which may be None, into `after`. Bulky fields are added to `parts`."""
        edits: list[Edit] = []
        keys = {}
        for name, adapter in self.fields.items():
            old, new = getattr(before, name, None), getattr(after, name)
            if before is not None and (old is new or (name not in self.by_id and old == new)):
                continue
            if name in self.bulky:
                keys[name] = parts.keep(new, adapter)
            elif before is None or self._has_sets(name):
                # A set is listed in another order each time, so a change within it cannot be described.
                edits.append([[name], self._dump(name, new)])
            else:
                edits += self._edits(name, old, new)
        return {key: value for key, value in {"edits": edits, "parts": keys}.items() if value}

    def _edits(self, name: str, old: Any, new: Any) -> Iterator[Edit]:
        if name in self.by_id and keeps_order(old, new):
            # A step touches few of the units, so the rest are never turned into JSON.
            fresh = {key: item for key, item in new.items() if key not in old or old[key] is not item}
            yield from ([[name, key]] for key in old if key not in new)
            old, new = {key: old[key] for key in fresh if key in old}, fresh
        yield from edits_between(self._dump(name, old), self._dump(name, new), [name])

    def _dump(self, name: str, value: Any) -> Any:
        return self.fields[name].dump_python(value, mode="json")

    def apply(self, before: Any, changes: list[Json], part: Callable[[str, TypeAdapter[Any]], Any]) -> Any:
        """Return the state after the changes. `part(hash, adapter)` loads a bulky field."""
        values = self._defaults() if before is None else {name: getattr(before, name) for name in self.fields}
        keys: dict[str, str] = {}
        edits: list[Edit] = []
        for change in changes:
            keys |= change.get("parts", {})
            edits += (latest := change.get("edits", []))
            # An object that an earlier release stored may lack fields, which later edits count on.
            if any(_sets_an_object(edit) for edit in latest):
                self._apply_edits(edits, values)
                edits = []
        self._apply_edits(edits, values)
        return self.state_type(**values | {name: part(key, self.fields[name]) for name, key in keys.items()})

    def _defaults(self) -> dict[str, Any]:
        """Return the state's default values, for fields that were added after a state was stored."""
        fields, missing = dataclasses.fields(self.state_type), dataclasses.MISSING
        made = {f.name: f.default_factory() for f in fields if f.default_factory is not missing}
        return made | {f.name: f.default for f in fields if f.default is not missing}

    def _apply_edits(self, edits: list[Edit], values: dict[str, Any]) -> None:
        """Apply edits to the fields in `values`, in place."""
        by_field: dict[str, list[Edit]] = {}
        for edit in edits:
            by_field.setdefault(edit[0][0], []).append(edit)
        for name, own in by_field.items():
            if name in self.by_id and all(len(edit[0]) > 1 for edit in own):
                values[name] = self._edited_items(name, values.get(name, {}), own)
            else:
                replaced = own[0][0] == [name] and len(own[0]) == 2
                values[name] = self._edited(name, None if replaced else self._dump(name, values[name]), own)

    def _edited_items(self, name: str, items: dict[str, Any], edits: list[Edit]) -> dict[str, Any]:
        """Return a field that is held by id after the edits, rebuilding only the items that they touch."""
        touched = {key: items[key] for edit in edits if (key := edit[0][1]) in items}
        after = dict(items)
        for edit in edits:
            if len(edit) == 1 and len(edit[0]) == 2:
                after.pop(edit[0][1], None)
        after.update(self._edited(name, self._dump(name, touched), edits))
        return after

    def _edited(self, name: str, value: Any, edits: Iterable[Edit]) -> Any:
        """Apply edits to a field's JSON, and return the validated result."""
        document = {name: value}
        for edit in edits:
            apply_edit(edit, document)
        return self.fields[name].validate_python(document[name])


def _sets_an_object(edit: Edit) -> bool:
    return len(edit) == 2 and isinstance(edit[1], dict)


def _holds_a_set(schema: Any) -> bool:
    if isinstance(schema, dict):
        return schema.get("type") in ("set", "frozenset") or any(map(_holds_a_set, schema.values()))
    return isinstance(schema, list) and any(map(_holds_a_set, schema))


codec_for: Callable[[type], Codec] = cache(Codec)
