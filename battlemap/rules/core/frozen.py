"""Changed copies of frozen dataclasses, which the rules make all the time."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import fields, make_dataclass, replace
from functools import cache
from operator import attrgetter
from typing import Any, TypeVar

D = TypeVar("D")


def evolve(thing: D, changes: Mapping[str, Any]) -> D:
    """Return a changed copy, as `dataclasses.replace` does, in a fifth of the time."""
    kind: type = type(thing)
    copy: D = _copier(kind)(thing, changes)
    return copy


def fields_except(kind: Any, left_out: Collection[str]) -> Callable[[Any], tuple[Any, ...]]:
    """Make a function that reads all of a dataclass's fields but these, so that a new field is read too."""
    names = [each.name for each in fields(kind)]
    if unknown := set(left_out).difference(names):
        raise TypeError(f"{kind.__name__} has no field {min(unknown)}")
    return attrgetter(*(name for name in names if name not in left_out))


@cache
def _copier(kind: Any) -> Callable[[Any, Mapping[str, Any]], Any]:
    names = [each.name for each in fields(kind)]
    if hasattr(kind, "__post_init__") or len(names) < 2:
        return lambda thing, changes: replace(thing, **changes)
    # A frozen class sets each field by a slow detour. So fill in a twin that is not frozen, and rename it.
    twin = make_dataclass(kind.__name__, names, slots=hasattr(kind, "__slots__"), eq=False, repr=False)
    values, known = attrgetter(*names), frozenset(names)

    def copy(thing: Any, changes: Mapping[str, Any]) -> Any:
        made = twin(*values(thing))
        for name, value in changes.items():
            if name not in known:
                raise TypeError(f"{kind.__name__} has no field {name}")
            setattr(made, name, value)
        made.__class__ = kind
        return made

    return copy
