"""Every field of a unit, of its card and of its commander, with values to try that come from its type."""

from dataclasses import MISSING, fields, is_dataclass, replace
from enum import Enum
from fractions import Fraction
from types import NoneType, UnionType
from typing import Union, get_args, get_origin, get_type_hints

from battlemap.rules.grid.definitions.spell import Spell
from battlemap.rules.grid.definitions.uses import Held
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.model.unit_card import Card, Commander

# Where in a unit each class is.
PATHS = {Unit: (), Card: ("card",), Commander: ("commander",)}
FIELDS = [(*path, each.name) for kind, path in PATHS.items() for each in fields(kind)]
# That is the unit's key in the battle.
FIELDS.remove(("id",))
# For the fields whose types allow values that the rules do not.
GIVEN = {
    ("side",): ["green"],
    ("at",): [(21, 25), (21, 20), (25, 20), (15, 25)],
    ("machine",): ["spare"],
    ("amid",): ["a", "c"],
    ("abilities",): [(), (Held("thorns"),), (Held("dread"),), (Held("dread", ended=True),)],
    ("card",): [Card("Giants", 30)],
    ("card", "siege_damage"): ["2d6"],
    ("card", "known_enemies"): [(), ("a", "b")],
    ("commander", "abilities"): [(), (Held("brute"),)],
}
PLAIN = {
    bool: [True, False],
    int: [1, 7, 17],
    str: ["word"],
    Fraction: [Fraction(1, 3)],
    NoneType: [None],
    Spell: [Spell(name="Breath", size=20, damage="2d6")],
}


def samples(kind):
    """Return a few values of a type. One that is not known here fails the test."""
    origin, inner = get_origin(kind), get_args(kind)
    if kind in PLAIN:
        return PLAIN[kind]
    if origin in (UnionType, Union):
        return [value for each in inner for value in samples(each)]
    if origin is tuple and inner[-1] is ...:
        return [(), *((value,) for value in samples(inner[0]))]
    if origin is tuple:
        return [tuple(samples(each)[0] for each in inner)]
    if is_dataclass(kind := origin or kind):
        hints = get_type_hints(kind)
        needed = [each.name for each in fields(kind) if each.default is each.default_factory is MISSING]
        return [kind(**{name: samples(hints[name])[0] for name in needed})]
    assert issubclass(kind, Enum), f"add samples of {kind} to PLAIN"
    return list(kind)


def values_for(path):
    if path in GIVEN:
        return GIVEN[path]
    (kind,) = (kind for kind, start in PATHS.items() if start == path[:-1])
    return samples(get_type_hints(kind)[path[-1]])


def changed(thing, path, value):
    name, *rest = path
    return replace(thing, **{name: changed(getattr(thing, name), rest, value) if rest else value})
