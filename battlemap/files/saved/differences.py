"""The difference between two JSON values, as a list of edits that keeps the order of an object's keys.

An edit is [path] to drop a key, [path, value] to set one, or [path, start, stop, items] to replace a
stretch of a list. A path is a list of keys.
"""

from collections.abc import Iterator, Mapping
from typing import Any

Edit = list[Any]
# A list this short costs less to store again than to describe the change to.
_SHORT = 4


def edits_between(old: Any, new: Any, path: list[str]) -> Iterator[Edit]:
    """Yield the edits that turn `old` into `new`, both of which lie at `path`."""
    if old == new:
        if isinstance(old, dict) and list(old) != list(new):
            yield [path, new]
    elif isinstance(old, dict) and isinstance(new, dict) and keeps_order(old, new):
        yield from ([[*path, key]] for key in old if key not in new)
        for key, value in new.items():
            if key not in old:
                yield [[*path, key], value]
            elif old[key] is not value:
                yield from edits_between(old[key], value, [*path, key])
    elif isinstance(old, list) and isinstance(new, list) and len(new) > _SHORT:
        start = _common_start(old, new)
        end = _common_start(old[start:][::-1], new[start:][::-1])
        yield [path, start, len(old) - end, new[start : len(new) - end]]
    else:
        yield [path, new]


def apply_edit(edit: Edit, document: dict[str, Any]) -> None:
    """Apply one edit to a document, in place."""
    (*way, key), *change = edit
    for each in way:
        document = document[each]
    match change:
        case []:
            del document[key]
        case [value]:
            document[key] = value
        case _:
            start, stop, items = change
            document[key][start:stop] = items


def keeps_order(old: Mapping[str, Any], new: Mapping[str, Any]) -> bool:
    """Whether setting and dropping alone would leave the keys in their new order."""
    keys = list(new)
    return keys == list(old) or keys == [key for key in old if key in new] + [k for k in new if k not in old]


def _common_start(one: list[Any], other: list[Any]) -> int:
    """Return how many items two lists have in common at their start."""
    unlike = (n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(unlike, min(len(one), len(other)))
