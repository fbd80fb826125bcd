"""Every field of a unit, of its card and of its commander, with values to try that come from its type."""

from dataclasses import MISSING, fields, is_dataclass, replace
from enum import Enum
from fractions import Fraction
from types import NoneType, UnionType
from typing import Union, get_args, get_origin, get_type_hints

from battlemap.rules.grid.definitions.creature_words import CreatureType
from battlemap.rules.grid.definitions.spell import Spell
from battlemap.rules.grid.definitions.uses import Held
from battlemap.rules.grid.model.hero import COMMON_COMMANDER, Hero
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.model.unit_card import Card, Creature, Group

# Where in a unit each class is.
PATHS = {Unit: (), Card: ("card",), Hero: ("commander",)}
FIELDS = [(*path, each.name) for kind, path in PATHS.items() for each in fields(kind)]
# Those are their keys in the battle.
FIELDS.remove(("id",))
FIELDS.remove(("commander", "id"))
_LICH = Creature("word", "21", type=CreatureType.UNDEAD)
# For the fields whose types allow values that the rules do not.
GIVEN = {
    ("side",): ["green"],
    ("at",): [(21, 25), (21, 20), (25, 20), (15, 25)],
    ("machine",): ["spare"],
    ("amid",): ["a", "c"],
    ("abilities",): [(), (Held("thorns"),), (Held("dread"),), (Held("dread", ended=True),)],
    ("card",): [Card("Giants", 30)],
    ("card", "siege_damage"): ["2d6"],
    ("card", "groups"): [(), (Group(Creature("word", "1"), 1),), (Group(_LICH, 1),)],
    ("card", "known_enemies"): [(), ("a", "b")],
    ("commander",): [None, "", "commander-of-c"],
    ("leader",): ["champion"],
    ("commander", "abilities"): [(), ("brute",)],
    ("commander", "uses"): [(Held("brute", ended=True),)],
    ("commander", "creature"): [_LICH.stat_block],
    ("commander", "unit"): ["c"],
}
PLAIN = {
    bool: [True, False],
    int: [1, 7, 17],
    str: ["word"],
    Fraction: [Fraction(1, 3)],
    NoneType: [None],
    Creature: [Creature("word", "1")],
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


def with_field(battle, key, path, value):
    """Return the battle with a field of one unit, or of its card or its commander, changed."""
    unit, characters = battle.units[key], battle.characters
    if path[0] == "commander" and path[1:]:
        commander = characters.get(unit.commander) or replace(COMMON_COMMANDER, id="new")
        characters = characters | {commander.id: changed(commander, path[1:], value)}
        path, value = ("commander",), commander.id
    elif path == ("leader",):
        hero = Hero(id=value, name="", side=unit.side, unit=key, charisma=5, stealthy=True)
        characters = characters | {value: hero}
    return replace(battle, units=battle.units | {key: changed(unit, path, value)}, characters=characters)
