"""What an upgrade from format 2 works with.

Each concept's module has two tables, by mode. `STATES` holds functions that take a state's JSON and return it
upgraded. They never change what they are given, since the states of a battle share all that they have in
common. `STEPS` holds functions that change a `Step` in place.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, TypeVar

from battlemap.rules.core.system import Json

T = TypeVar("T")


@dataclass
class Step:
    """An order and its events. An order that is still waiting for an answer has no events."""

    order: Json
    # Each is [the name of its class, its fields]. A field `cause` is a place in this list.
    events: list[list[Any]]
    # The states on either side of it, as format 2 held them.
    before: Json
    after: Json


StateUpgrades = dict[str, Callable[[Json], Json]]
StepUpgrades = dict[str, Callable[[Step], None]]

# What each function below was last given, and what it returned.
last_calls: dict[object, Any] = {}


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
