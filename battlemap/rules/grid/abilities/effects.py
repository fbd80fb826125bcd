"""What an ability does, once it is set off."""

from collections.abc import Callable
from typing import NamedTuple

from battlemap.rules.core.dice import parse_dice
from battlemap.rules.grid.abilities.events import DeadRaised, HazardLaid, Reminded, RidingOn
from battlemap.rules.grid.abilities.timed_modifiers import lay_on
from battlemap.rules.grid.combat import casualties, morale
from battlemap.rules.grid.combat.events import Struck
from battlemap.rules.grid.combat.targets import can_fire, clash_of, out_of_reach
from battlemap.rules.grid.definitions.ability import AbilityEffect, modifier_of
from battlemap.rules.grid.definitions.reasons import Occasion, Opening, Reason, Why
from battlemap.rules.grid.definitions.vocabulary import Circumstance, EffectKind, Holder
from battlemap.rules.grid.derived import figures
from battlemap.rules.grid.derived.modifiers import Clash, Manner
from battlemap.rules.grid.model.geometry import HALF, row_across
from battlemap.rules.grid.model.markers import Hazard
from battlemap.rules.grid.model.state import Effect
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit_card import UnitType


class Application(NamedTuple):
    """One of an ability's triggers, at work on one unit."""

    holder: str
    ability: str
    trigger: int
    unit: str
    other: str | None
    clash: Clash | None


def _by(ability: str) -> Reason:
    return Reason(Why.ABILITY, ability)


def carry_out(table: GridTable, applied: Application, place: int) -> None:
    ability = table.battle.book.abilities[applied.ability]
    effect = ability.triggers[applied.trigger].effects[place]
    unit = table[applied.unit]
    # A broken ritual reaches a unit that has fled, or has yet to come.
    afar = effect.do is EffectKind.REMINDER or (effect.do is EffectKind.DESTROY and unit.br > 0)
    if effect.do is EffectKind.END or not (unit.on_field or afar):
        return
    if not (
        effect.unless_check
        and table[applied.unit].on_field
        and morale.morale_check(table, applied.unit, _by(ability.name))
    ):
        _EFFECTS[effect.do](table, applied, effect, ability.name)


def _casualties(table: GridTable, applied: Application, effect: AbilityEffect, name: str) -> None:
    table.lead(Struck(table.who(table[applied.unit]), _by(name)))
    casualties.suffer(
        table, applied.unit, [modifier_of(name, effect.amount)], applied.holder, by=applied.holder
    )


def _retreat_check(table: GridTable, applied: Application, effect: AbilityEffect, name: str) -> None:
    morale.owe_check(table, applied.unit, _by(name))


def _morale(table: GridTable, applied: Application, effect: AbilityEffect, name: str) -> None:
    morale.shift_morale(table, applied.unit, parse_dice(effect.amount or "0").bonus, _by(name))


def _modifier(table: GridTable, applied: Application, effect: AbilityEffect, name: str) -> None:
    assert effect.stat
    dice, until = parse_dice(effect.amount or "0"), effect.rounds and max(1, table.turn.round) + effect.rounds
    # What a machine does to its own shots stays with it, whoever mans it.
    own = (
        table.battle.book.abilities[applied.ability].holder is Holder.MACHINE
        and applied.unit == applied.holder
    )
    machine = table[applied.unit].machine if own and Circumstance.FIRING in effect.only_if else None
    lay_on(
        table,
        Effect(
            machine or applied.unit,
            name,
            effect.stat,
            dice.bonus,
            effect.edge,
            until,
            None if machine else applied.holder,
            dice.sides,
            effect.only_if,
            dice.factor,
        ),
    )


def _heal(table: GridTable, applied: Application, effect: AbilityEffect, name: str) -> None:
    casualties.heal(table, applied.unit, [modifier_of(name, effect.amount)], _by(name), applied.holder)


def _raise(table: GridTable, applied: Application, effect: AbilityEffect, name: str) -> None:
    unit, pool = table[applied.unit], [modifier_of(name, effect.amount)]
    rolled = table.roll_pool(pool, f"{name}: {unit.name}", applied.holder, casualties.MOST_BR)
    table.change(unit.id, br=unit.br + rolled.total, raised=unit.raised + rolled.total)
    table.record(DeadRaised(table.who(unit), name, rolled, unit.br))


def _rally(table: GridTable, applied: Application, effect: AbilityEffect, name: str) -> None:
    if table[applied.unit].routing:
        morale.rally(table, applied.unit, _by(name))


def _rout(table: GridTable, applied: Application, effect: AbilityEffect, name: str) -> None:
    if table[applied.unit].fighting and not morale.steadfast(table, table[applied.unit]):
        morale.rout(table, applied.unit, _by(name))


def _destroy(table: GridTable, applied: Application, effect: AbilityEffect, name: str) -> None:
    casualties.destroy(table, applied.unit, _by(name))


def _hazard(table: GridTable, applied: Application, effect: AbilityEffect, name: str) -> None:
    unit = table[applied.unit]
    hazard = Hazard(
        name, row_across(unit.at, unit.facing, HALF + 1), effect.amount or "0", effect.only_if, unit.id
    )
    if hazard not in table.hazards:
        table.hazards += (hazard,)
        table.record(HazardLaid(table.who(unit), name))


def _could_attack(table: GridTable, applied: Application, *, firing: bool) -> str | None:
    """The target of the attack that set this off, if the unit could attack it too."""
    unit, target = table[applied.unit], table.piece(applied.clash.target) if applied.clash else None
    able = unit.fighting and (not firing or can_fire(table, unit))
    if not target or not able or not target.on_field or target.id in (unit.id, unit.machine):
        return None
    return None if out_of_reach(table, unit, target, firing=firing) else target.id


def _volley(table: GridTable, applied: Application, effect: AbilityEffect, name: str) -> None:
    unit, target = table[applied.unit], _could_attack(table, applied, firing=False)
    skirmisher = UnitType.SKIRMISHER in unit.card.types
    if target and skirmisher and clash_of(table, unit, table.piece(target)).manner is Manner.SHOT:
        _follow_up(table, applied, target, name, firing=False)


def _attack_again(table: GridTable, applied: Application, effect: AbilityEffect, name: str) -> None:
    firing = applied.clash is not None and applied.clash.manner is Manner.FIRING
    if target := _could_attack(table, applied, firing=firing):
        _follow_up(table, applied, target, name, firing=firing)


def _follow_up(table: GridTable, applied: Application, target: str, name: str, *, firing: bool) -> None:
    assert applied.clash and applied.clash.follow_up, "only the end of an attack sets these effects off"
    applied.clash.follow_up(table, applied.unit, target, Occasion(Opening.ABILITY, name), firing)


def _ride_through(table: GridTable, applied: Application, effect: AbilityEffect, name: str) -> None:
    unit = table[applied.unit]
    if unit.id == table.turn.active and applied.other and applied.other != unit.id:
        half = figures.speed(table, unit) / 2
        table.note_turn(unit.id, spent=half, halted=False, through=applied.other)
        table.record(RidingOn(table.who(unit), name, half))


def _reminder(table: GridTable, applied: Application, effect: AbilityEffect, name: str) -> None:
    table.record(Reminded(table.who(table[applied.unit]), name, effect.text))


_EFFECTS: dict[EffectKind, Callable[[GridTable, Application, AbilityEffect, str], None]] = {
    EffectKind.CASUALTIES: _casualties,
    EffectKind.RETREAT_CHECK: _retreat_check,
    EffectKind.MORALE: _morale,
    EffectKind.MODIFIER: _modifier,
    EffectKind.HEAL: _heal,
    EffectKind.RAISE: _raise,
    EffectKind.RALLY: _rally,
    EffectKind.ROUT: _rout,
    EffectKind.DESTROY: _destroy,
    EffectKind.HAZARD: _hazard,
    EffectKind.VOLLEY: _volley,
    EffectKind.ATTACK_AGAIN: _attack_again,
    EffectKind.RIDE_THROUGH: _ride_through,
    EffectKind.REMINDER: _reminder,
}
