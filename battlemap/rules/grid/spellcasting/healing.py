"""Whether healing has any wound to mend, and how little of it would do."""

from battlemap.rules.grid.definitions.effect import Effect
from battlemap.rules.grid.definitions.vocabulary import EffectKind
from battlemap.rules.grid.effects.delivery import heroes_reached, units_reached
from battlemap.rules.grid.magic.aiming import Casting
from battlemap.rules.grid.magic.preview import outlooks
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Unit


def may_be_hurt(hero: Hero) -> bool:
    """Return whether the hero is hurt or, as their player keeps count, might be."""
    return hero.hp is None or hero.hp != hero.full_hp or not hero.fighting


def _can_mend(table: GridTable, effect: Effect, unit: Unit) -> bool:
    if (effect.creatures or 0) > 1 and any(not hero.fighting for hero in table.riders(unit.id)):
        return True
    grazed = unit.hp and unit.hp[0] < unit.hp[1]
    return bool(grazed) or unit.missing_br > (unit.fatal if effect.creatures else 0)


def require_wounds(table: GridTable, casting: Casting) -> None:
    """Refuse a spell that does nothing but heal, if nobody whom it reaches has a wound that it could mend."""
    spell, delivery = casting.spell, casting.delivery
    if any(each.do is not EffectKind.HEAL for each in spell.effects):
        return
    units = [unit for unit, _ in units_reached(table, delivery)]
    if any(_can_mend(table, each, unit) for each in spell.effects for unit in units):
        return
    if any(map(may_be_hurt, heroes_reached(table, delivery))):
        return
    if not delivery.target:
        table.refuse(f"{spell.name} would reach nobody whom it could heal")
    elif units and units[0].missing_br:
        table.refuse(f"{units[0].name}: only fatal losses, which {spell.name} cannot heal")
    else:
        table.refuse(f"{table.bearer(delivery.target).name}: unhurt")


def least_that_heals(table: GridTable, most: Casting) -> Casting:
    """Return the healing at the lowest rank that mends its target as well as this one would."""
    target = table.actor(most.delivery.target or "")

    def gain(casting: Casting) -> float:
        (outlook,) = outlooks(table, casting)
        if isinstance(target, Unit) and target.hp:
            return min(-outlook.exact, float(target.card.br - target.exact_br))
        return -outlook.loss

    ranks = (most._replace(slot=n, delivery=most.delivery._replace(upcast=n)) for n in range(most.slot))
    return next((each for each in ranks if gain(each) >= gain(most)), most)
