"""What a spell would do, at the average of its dice. It rolls nothing, and changes nothing."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple

from battlemap.rules.grid.definitions.effect import Effect
from battlemap.rules.grid.definitions.vocabulary import EffectKind
from battlemap.rules.grid.effects import blasts, immunity
from battlemap.rules.grid.effects.delivery import WHOLE_UNIT, Delivery, machines_reached, units_reached
from battlemap.rules.grid.effects.ground import walls_reached
from battlemap.rules.grid.effects.harm import STALLS_AT, Casualties
from battlemap.rules.grid.magic.aiming import Casting
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Unit


class Outlook(NamedTuple):
    """What a spell would do to one piece. `loss` is BR or hit points, and is negative for healing."""

    piece: str
    loss: int = 0
    exact: float = 0
    heads: int = 0
    # Of a hindrance or a fear: the share that would fail.
    held: Fraction | None = None
    # Why it would do nothing at all.
    untouched: str = ""
    # So many would fail that it would lose its action. And it is one creature, so `held` is a chance.
    stalls: bool = False
    alone: bool = False


def outlook_of(unit: Unit, lost: Casualties) -> Outlook:
    """Return the outlook for these casualties, of which the unit can lose no more than its BR."""
    most = unit.br
    fallen = lost.fallen * most / lost.exact if lost.exact > most else lost.fallen
    heads = 0 if unit.card.great_monster else round(fallen)
    return Outlook(unit.id, min(lost.rounded(unit)[0], most), min(float(lost.exact), most), heads)


def as_they_fall(effects: Iterable[Effect]) -> Iterator[Effect]:
    """Yield the effects, with what a lasting area does at once in that area's place."""
    for effect in effects:
        yield from effect.on_those_in_it() if effect.do is EffectKind.LASTING else [effect]


def outlooks(table: GridTable, casting: Casting) -> list[Outlook]:
    """Return one outlook for each unit and machine that the spell would affect, over all its effects."""
    found: dict[str, Outlook] = {}
    for effect in as_they_fall(casting.spell.effects):
        for each in _outlooks(table, effect, casting.delivery):
            was = found.get(each.piece, Outlook(each.piece))
            sums = was.loss + each.loss, was.exact + each.exact, was.heads + each.heads
            held = each.held if was.held is None else was.held
            why = each.untouched if was.untouched or each.piece not in found else ""
            found[each.piece] = Outlook(
                each.piece, *sums, held, why, was.stalls or each.stalls, was.alone or each.alone
            )
    return list(found.values())


def _outlooks(table: GridTable, effect: Effect, delivery: Delivery) -> Iterator[Outlook]:
    blow = delivery.blow(effect)
    if effect.definition.on_a_square:
        return
    if hero := table.heroes.get(delivery.target or ""):
        yield _outlook_on_hero(table, effect, delivery, hero)
    elif effect.hurts or not effect.definition.on_ground:
        for unit, cells in units_reached(table, delivery):
            yield outlook_on(table, effect, delivery, unit, cells)
    if effect.do is EffectKind.QUAKE:
        yield from (
            Outlook(wall.id, min(wall.hp, blow.parts[0][0])) for wall in walls_reached(table, delivery)
        )
    elif effect.hurts:
        for machine in machines_reached(table, delivery):
            if (damage := blow.on_machine(machine)) or delivery.target:
                yield Outlook(machine.id, min(machine.hp, damage))


def _outlook_on_hero(table: GridTable, effect: Effect, delivery: Delivery, hero: Hero) -> Outlook:
    """Return the hit points that a hero who is the target would lose or regain, before any save."""
    if why := immunity.wrong_type(effect):
        return Outlook(hero.id, untouched=why)
    lost = sum(n for n, _ in delivery.blow(effect).parts) if effect.hurts else 0
    if effect.definition.aids and effect.do is not EffectKind.SLOTS:
        lost = -_healing(table, effect, delivery)
        lost = lost if hero.hp is None else max(lost, hero.hp - (hero.full_hp or 0))
    return Outlook(hero.id, lost, lost)


def _healing(table: GridTable, effect: Effect, delivery: Delivery) -> int:
    return max(0, int(sum(each.roll.average for each in blasts.healing_dice(table, effect, delivery))))


def outlook_on(
    table: GridTable, effect: Effect, delivery: Delivery, unit: Unit, cells: int = WHOLE_UNIT
) -> Outlook:
    """Return what one effect would do to a unit, of which it covers so many cells."""
    if why := immunity.untouched(effect, unit, table.battle.house_rules):
        return Outlook(unit.id, untouched=why)
    if effect.hurts:
        blow = immunity.sparing(
            delivery.blow(effect), effect, unit, table.battle.house_rules, delivery.upcast
        )
        return outlook_of(unit, blasts.casualties_of(table, effect, delivery, blow, unit, cells))
    if effect.hinders:
        held = blasts.share_held(table, effect, delivery, unit, cells)
        keeps = immunity.withstands(unit, table.battle.house_rules, delivery.slot)
        stalls = held >= STALLS_AT and blasts.can_stall(effect) and not keeps
        return Outlook(unit.id, held=held, stalls=stalls, alone=blasts.is_alone(table, unit))
    if effect.do is EffectKind.CASUALTIES:
        lost = min(unit.br, max(0, effect.dice().average))
        return Outlook(unit.id, int(lost), lost)
    if effect.do is EffectKind.HEAL:
        healed = _healing(table, effect, delivery)
        gained, carried = min(healed, unit.missing_br), unit.carried
        if effect.creatures:
            gained, carried = blasts.br_healed(
                table, unit, healed * (delivery.casters or 1), effect.creatures
            )
        return Outlook(unit.id, -gained, float(carried - unit.carried - gained) if unit.hp else -gained)
    return Outlook(unit.id)
