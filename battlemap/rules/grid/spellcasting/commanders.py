"""A blow that is aimed past a unit at whoever leads it. The wound lasts, as a duel's does."""

from battlemap.rules.core.characters import Role
from battlemap.rules.core.modifiers import Modifier
from battlemap.rules.grid.combat import morale
from battlemap.rules.grid.combat.casualties import MOST_BR
from battlemap.rules.grid.definitions.effect import Effect
from battlemap.rules.grid.definitions.reasons import Reason, Why
from battlemap.rules.grid.effects.delivery import Delivery, units_reached
from battlemap.rules.grid.effects.events import FoeLeftWith, Untouched
from battlemap.rules.grid.effects.foe import Foe, foe_in, leader_to_fight, wound_person
from battlemap.rules.grid.gm.commanders import fall
from battlemap.rules.grid.magic.events import CommanderWounded
from battlemap.rules.grid.model.interlude import Duel, FoeKind
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Unit


def leader_as_foe(table: GridTable, unit: Unit) -> Foe | None:
    """Return the unit's leader as a duel would find them, if it has one."""
    if unit.card.great_monster or not unit.on_field or not (leader := leader_to_fight(table, unit)):
        return None
    kind = FoeKind.CHAMPION if leader.role is Role.HERO else FoeKind.COMMANDER
    return foe_in(table, unit, Duel(kind, "", (), champion=leader.id))


def strike(table: GridTable, effect: Effect, delivery: Delivery) -> None:
    """Wound the leader of each unit that it reaches. If they fall, the unit makes a retreat check."""
    name = delivery.name
    for unit in [unit for unit, _ in units_reached(table, delivery) if unit.on_field]:
        if not (foe := leader_as_foe(table, unit)):
            table.record(Untouched(table.who(unit), name, "it has no commander"))
            continue
        pool = [Modifier.rolling(name, effect.dice(delivery.upcast))]
        rolled = table.roll_pool(pool, f"{name}: damage", delivery.user, MOST_BR)
        table.record(CommanderWounded(table.who(unit), rolled))
        table.record(FoeLeftWith(max(0, foe.hp - rolled.total), foe.full_hp), direct=True)
        if rolled.total < foe.hp:
            wound_person(table, foe, rolled.total)
        else:
            table.then(fall, unit.id)
            table.then(morale.owe_check, unit.id, Reason(Why.ABILITY, name))
            table.then(morale.check_owed, unit.id)
