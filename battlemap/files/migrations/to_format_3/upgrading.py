"""What an upgrade from format 2 works with.

Each concept's module has a table, `STATES`, of a function for each mode that takes a state's JSON and returns
it upgraded. It never changes what it is given, since the states of a battle share all that they have in
common. Orders and events need no upgrade.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from battlemap.rules.core.system import Json

T = TypeVar("T")

StateUpgrades = dict[str, Callable[[Json], Json]]

# What each function below was last given, and what it returned.
last_calls: dict[object, Any] = {}


def without(old: Json, *keys: str) -> Json:
    return {key: value for key, value in old.items() if key not in keys}


def each(state: Json, field: str, upgrade: Callable[..., Any], *context: Any) -> Json:
    """Return a field that is held by id, such as `units`, with `upgrade(item, *context)` for each item.

    While the context stays equal, only the items that a step has changed are upgraded again.
    """
    items = state[field]
    last_context, given, made = last_calls.get((upgrade, field), (None, {}, {}))
    if context != last_context:
        given, made = {}, {}
    if items is not given:
        made = {
            key: made[key] if key in given and given[key] is item else upgrade(item, *context)
            for key, item in items.items()
        }
    last_calls[upgrade, field] = context, items, made
    upgraded: Json = made
    return upgraded


def remembered(upgrade: Callable[..., T]) -> Callable[..., T]:
    """Make a function return its last result for as long as it is given the very same objects."""

    @wraps(upgrade)
    def call(*values: Any) -> T:
        given = last_calls.get(upgrade, (None,))[0]
        if given is None or list(map(id, given)) != list(map(id, values)):
            last_calls[upgrade] = values, upgrade(*values)
        result: T = last_calls[upgrade][1]
        return result

    return call
