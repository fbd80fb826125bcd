"""Carrying out one effect of an ability, a spell or a condition."""

from collections.abc import Callable, Iterable

from battlemap.rules.core.frozen import evolve
from battlemap.rules.core.modifiers import Modifier
from battlemap.rules.grid.combat import casualties, morale, regeneration
from battlemap.rules.grid.combat.events import Struck
from battlemap.rules.grid.combat.targets import can_fire, clash_of, out_of_reach
from battlemap.rules.grid.definitions.conditions import CONDITIONS, kind_laid_by, what_follows
from battlemap.rules.grid.definitions.effect import Effect
from battlemap.rules.grid.definitions.reasons import Occasion, Opening, Reason, Why
from battlemap.rules.grid.definitions.vocabulary import Circumstance, EffectKind
from battlemap.rules.grid.derived import figures
from battlemap.rules.grid.derived.modifiers import Manner
from battlemap.rules.grid.effects import blasts, ground, harm, hero_harm, immunity, laying
from battlemap.rules.grid.effects.boons import BOONS
from battlemap.rules.grid.effects.delivery import Delivery, heroes_reached, machines_reached, units_reached
from battlemap.rules.grid.effects.events import DeadRaised, Hindered, Reminded, RidingOn, Untouched
from battlemap.rules.grid.model.geometry import HALF, row_across
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.model.unit_card import UnitType

_STALL = Effect(do=EffectKind.CONDITION, condition="stalled")


def carry_out_all(table: GridTable, effects: Iterable[Effect], delivery: Delivery) -> None:
    """Queue the effects in order, and then the retreat checks that they call for."""
    for effect in effects:
        table.then(carry_out, effect, delivery)
    for unit, _ in units_reached(table, delivery):
        table.then(morale.check_owed, unit.id)


def carry_out(table: GridTable, effect: Effect, delivery: Delivery) -> None:
    """Carry the effect out on whatever it reaches. `check_owed` must follow for each unit."""
    if delivery.target in table.battle.units and not _can_reach(effect, table[delivery.target]):
        return
    if delivery.area and lies_on_ground(effect):
        _lay_area(table, effect, delivery)
    elif whole := _ON_ALL_AT_ONCE.get(effect.do):
        whole(table, effect, delivery)
    else:
        for each, cells in list(units_reached(table, delivery)):
            _fall_on_unit(table, effect, delivery, each.id, cells)
        _fall_on_others(table, effect, delivery)


def lies_on_ground(effect: Effect) -> bool:
    """Return whether the effect lays a condition on the ground."""
    kind = CONDITIONS.get(kind_laid_by(effect))
    return kind is not None and kind.on_ground


def _can_reach(effect: Effect, unit: Unit) -> bool:
    # A broken ritual reaches a unit that has fled, or has yet to come.
    return (
        unit.on_field or effect.do is EffectKind.REMINDER or (effect.do is EffectKind.DESTROY and unit.br > 0)
    )


def _lay_area(table: GridTable, effect: Effect, delivery: Delivery) -> None:
    """Lay a condition on the area. Those who are already in it count as entering."""
    laid = laying.condition_from(table, effect, delivery)
    laying.put(table, laid)
    if follows := what_follows(laid.rules.on_entering, effect):
        caught = [unit.id for unit, _ in units_reached(table, delivery)]
        laying.note_struck(table, laid, caught + [hero.id for hero in heroes_reached(table, delivery)])
        for each in follows:
            table.then(carry_out, each, delivery._replace(of_lasting_area=True))


def _fall_on_unit(table: GridTable, effect: Effect, delivery: Delivery, key: str, cells: int) -> None:
    if not table[key].br or blasts.passes_over(table, effect, delivery.name, table[key]):
        return
    if effect.unless_check and table[key].on_field and morale.morale_check(table, key, _reason(delivery)):
        return
    felt = immunity.as_felt(effect, table[key], table.battle.house_rules, delivery.slot)
    if effect.hinders:
        _hinder(table, felt, delivery, table[key], cells)
    elif felt is not effect and effect.do is EffectKind.CONDITION:
        laying.put(table, laid := laying.condition_from(table, felt, delivery, key))
        who = table.who(table[key])
        table.record(
            Hindered(
                who,
                delivery.name,
                None,
                takes_hold=True,
                stalls=False,
                fear=False,
                until=laid.until,
                withstood=True,
            )
        )
    else:
        _apply(table, effect, delivery, table[key])


def _fall_on_others(table: GridTable, effect: Effect, delivery: Delivery) -> None:
    """Carry out the few effects that do anything to heroes or to a machine."""
    if effect.definition.on_heroes or effect.hinders:
        for hero in heroes_reached(table, delivery):
            _fall_on_hero(table, effect, delivery, hero)
    elif effect.do is EffectKind.DESTROY and delivery.target:
        for machine in machines_reached(table, delivery):
            blasts.damage_machine(table, delivery.name, machine.id, machine.hp)


def _fall_on_hero(table: GridTable, effect: Effect, delivery: Delivery, hero: Hero) -> None:
    if why := immunity.wrong_type(effect):
        if delivery.target:
            table.record(Untouched(table.who(hero), delivery.name, why))
    elif effect.hinders and effect.condition and delivery.target == hero.id and not delivery.of_lasting_area:
        if hero.fighting and not hero_harm.resists(table, hero.id, delivery.name, delivery.blow(effect)):
            laying.lay(table, laying.condition_from(table, _STALL, delivery, hero.id))
    elif effect.hinders:
        table.then(hero_harm.catch, hero.id, delivery.name, delivery.blow(effect))
    elif effect.do is EffectKind.CONDITION:
        laying.lay(table, laying.condition_from(table, effect, delivery, hero.id))
    elif boon := BOONS.get(effect.do):
        boon(table, effect, delivery, hero)
    elif effect.do is EffectKind.REMINDER:
        if delivery.target:
            table.record(Reminded(table.who(hero), delivery.name, effect.text))
    elif effect.creatures or delivery.target:
        hero_harm.heal(table, hero.id, blasts.healing_dice(table, effect, delivery), delivery.user)


def _hinder(table: GridTable, effect: Effect, delivery: Delivery, unit: Unit, cells: int) -> None:
    """Take hold of the unit if enough of it fails the save, and cost it an action if half does."""
    share = blasts.share_held(table, effect, delivery, unit, cells)
    takes_hold, fear = share >= harm.HINDERS_AT, not effect.condition
    enough = share >= harm.STALLS_AT and blasts.can_stall(effect)
    stalls = enough and not immunity.withstands(unit, table.battle.house_rules, delivery.slot)
    table.record(
        Hindered(
            who=table.who(unit),
            name=delivery.name,
            percent=int(100 * share),
            takes_hold=takes_hold,
            stalls=stalls,
            fear=fear,
            condition=effect.condition or "",
            until=laying.round_after(table, effect.rounds),
            in_area=delivery.of_lasting_area,
            alone=blasts.is_alone(table, unit),
            withstood=enough and not stalls,
        )
    )
    if delivery.tests_each_once and delivery.user:
        table.change(unit.id, awed_by=(*unit.awed_by, delivery.user))
    if takes_hold and fear:
        _apply(table, effect, delivery, unit)
    elif takes_hold:
        laying.put(table, laying.condition_from(table, effect, delivery, unit.id))
    if stalls:
        laying.put(table, laying.condition_from(table, _STALL, delivery, unit.id))


def _reason(delivery: Delivery) -> Reason:
    return Reason(Why.ABILITY, delivery.name)


def _apply(table: GridTable, effect: Effect, delivery: Delivery, unit: Unit) -> None:
    """Carry the effect out on one unit, which has not escaped it."""
    name, why, pool = delivery.name, _reason(delivery), [Modifier.rolling(delivery.name, effect.dice())]
    if effect.burns:
        regeneration.burn(table, unit.id)
    match effect.do:
        case EffectKind.CASUALTIES if delivery.cells_entered:
            casualties.suffer(table, unit.id, pool, unit.id, by=delivery.unit(table))
        case EffectKind.CASUALTIES:
            table.lead(Struck(table.who(unit), why))
            casualties.suffer(table, unit.id, pool, delivery.user, by=delivery.unit(table))
        case EffectKind.RETREAT_CHECK:
            morale.owe_check(table, unit.id, why)
        case EffectKind.MORALE:
            morale.shift_morale(table, unit.id, effect.dice().bonus, why)
        case EffectKind.MODIFIER | EffectKind.CONDITION | EffectKind.HAZARD:
            _lay(table, effect, delivery, unit)
        case EffectKind.HEAL:
            _heal(table, effect, delivery, unit)
        case EffectKind.RAISE:
            rolled = table.roll_pool(pool, f"{name}: {unit.name}", delivery.user, casualties.MOST_BR)
            table.change(unit.id, br=unit.br + rolled.total, raised=unit.raised + rolled.total)
            table.record(DeadRaised(table.who(unit), name, rolled, unit.br))
        case EffectKind.RALLY if unit.routing:
            morale.rally(table, unit.id, why)
        case EffectKind.ROUT if unit.fighting and not morale.steadfast(table, unit):
            morale.rout(table, unit.id, why)
        case EffectKind.DESTROY:
            casualties.destroy(table, unit.id, why)
        case EffectKind.VOLLEY | EffectKind.ATTACK_AGAIN:
            _attack_again(table, effect, delivery, unit)
        case EffectKind.RIDE_THROUGH if unit.id == table.turn.active and delivery.other != unit.id:
            half = figures.speed(table, unit) / 2
            table.note_turn(unit.id, spent=half, halted=False, through=delivery.other)
            table.record(RidingOn(table.who(unit), name, half))
        case EffectKind.REMINDER:
            table.record(Reminded(table.who(unit), name, effect.text))


def _lay(table: GridTable, effect: Effect, delivery: Delivery, unit: Unit) -> None:
    """Lay a condition on the unit, on its machine, or on the squares along its front."""
    own_machine = delivery.of_machine and unit.id == delivery.user
    if lies_on_ground(effect):
        front = row_across(unit.at, unit.facing, HALF + 1)
        laying.lay(table, evolve(laying.condition_from(table, effect, delivery), {"box": front}), unit.id)
    elif own_machine and unit.machine and Circumstance.FIRING in effect.only_if:
        # What a machine does to its own shots stays with it, whoever mans it.
        laying.lay(table, laying.condition_from(table, effect, delivery._replace(user=None), unit.machine))
    else:
        laying.lay(table, laying.condition_from(table, effect, delivery, unit.id))


def _heal(table: GridTable, effect: Effect, delivery: Delivery, unit: Unit) -> None:
    pool, roller, carried = blasts.healing_dice(table, effect, delivery), delivery.user, None
    if effect.creatures:
        each = table.roll_pool(pool, f"{delivery.name}: healing", roller, casualties.MOST_BR).total
        gained, carried = blasts.br_healed(table, unit, each * (delivery.casters or 1), effect.creatures)
        pool = [Modifier(f"{each} hit points for each of {effect.creatures}", gained)]
    casualties.heal(table, unit.id, pool, _reason(delivery), roller, carried)
    for hero in table.riders(unit.id) if effect.creatures and effect.creatures > 1 else ():
        if not hero.fighting and not hero.lost:
            hero_harm.heal(table, hero.id, [Modifier(delivery.name, each)])


def _attack_again(table: GridTable, effect: Effect, delivery: Delivery, unit: Unit) -> None:
    """Attack the target of the attack that has just ended, if the unit can. A volley must be a shot."""
    clash, volley = delivery.clash, effect.do is EffectKind.VOLLEY
    assert clash and clash.follow_up, "only the end of an attack sets these effects off"
    target, firing = table.piece(clash.target), clash.manner is Manner.FIRING and not volley
    able = unit.fighting and (not firing or can_fire(table, unit))
    if not able or not target.on_field or target.id in (unit.id, unit.machine):
        return
    if out_of_reach(table, unit, target, firing=firing):
        return
    if not volley or (
        UnitType.SKIRMISHER in unit.card.types and clash_of(table, unit, target).manner is Manner.SHOT
    ):
        clash.follow_up(table, unit.id, target.id, Occasion(Opening.ABILITY, delivery.name), firing)


_ON_ALL_AT_ONCE: dict[EffectKind, Callable[[GridTable, Effect, Delivery], None]] = {
    EffectKind.DAMAGE: blasts.deal_damage,
    EffectKind.THICKET: ground.roughen,
    EffectKind.WALL: ground.raise_wall,
    EffectKind.QUAKE: ground.quake,
}
