"""Spells with which a later deed strikes again, and takes no slot."""

from dataclasses import replace

from battlemap.rules.grid.definitions.spell import Spell
from battlemap.rules.grid.effects import laying
from battlemap.rules.grid.magic.aiming import Casting
from battlemap.rules.grid.model.condition import Condition
from battlemap.rules.grid.model.table import GridTable


def slot_held(table: GridTable, user: str, spell: Spell) -> int | None:
    """Return the level at which the user can strike again with the spell, or None if they cannot."""
    if not spell.repeats:
        return None
    held = (each for each in table.conditions if each.kind == "repeat" and each.on == user)
    return next((max(each.slot, spell.level) for each in held if each.name == spell.name), None)


def follow(table: GridTable, casting: Casting) -> None:
    """Begin to count the turns in which the spell repeats or, at a later strike, take up the area it left."""
    spell, user = casting.spell, casting.delivery.user or ""
    if casting.again:
        left = [each for each in table.areas() if (each.source, each.name) == (user, spell.name)]
        table.conditions = tuple(
            each for each in table.conditions if not any(each == area or area.holds(each) for area in left)
        )
    elif spell.repeats:
        turns = spell.repeats + (user == table.turn.active or user in table.turn.heroes)
        held = Condition("repeat", spell.name, user, source=user, concentration=spell.concentration)
        laying.put(table, replace(held, turns=turns, slot=casting.delivery.slot))
