"""What an ability does, once it is set off."""

from collections.abc import Callable
from typing import NamedTuple

from battlemap.narration.log import Cue, pool_working
from battlemap.rules.core.dice import parse_dice
from battlemap.rules.core.overlay import named
from battlemap.rules.grid.abilities.definition import AbilityEffect, modifier_of
from battlemap.rules.grid.abilities.modifiers import Clash, Manner
from battlemap.rules.grid.abilities.timed_modifiers import lay_on
from battlemap.rules.grid.abilities.vocabulary import EffectKind
from battlemap.rules.grid.combat import attack, casualties, morale
from battlemap.rules.grid.combat.targets import can_fire, clash_of, out_of_reach
from battlemap.rules.grid.model import figures
from battlemap.rules.grid.model.geometry import HALF, feet, row_across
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


def carry_out(table: GridTable, doing: Application, place: int) -> None:
    ability = table.battle.lore.abilities[doing.ability]
    effect = ability.triggers[doing.trigger].effects[place]
    if effect.do is EffectKind.END or not (table[doing.unit].on_field or effect.do is EffectKind.REMINDER):
        return
    if not (
        effect.unless_check
        and table[doing.unit].on_field
        and morale.morale_check(table, doing.unit, ability.name)
    ):
        _EFFECTS[effect.do](table, doing, effect, ability.name)


def _casualties(table: GridTable, doing: Application, effect: AbilityEffect, name: str) -> None:
    table.say("ability", f"{name} struck ", named(table[doing.unit]))
    casualties.suffer(table, doing.unit, [modifier_of(name, effect.amount)], doing.holder, by=doing.holder)


def _retreat_check(table: GridTable, doing: Application, effect: AbilityEffect, name: str) -> None:
    morale.owe_check(table, doing.unit, name)


def _morale(table: GridTable, doing: Application, effect: AbilityEffect, name: str) -> None:
    morale.shift_morale(table, doing.unit, parse_dice(effect.amount or "0").bonus, name)


def _modifier(table: GridTable, doing: Application, effect: AbilityEffect, name: str) -> None:
    assert effect.stat
    dice, until = parse_dice(effect.amount or "0"), effect.rounds and max(1, table.turn.round) + effect.rounds
    lay_on(
        table,
        Effect(
            doing.unit,
            name,
            effect.stat,
            dice.bonus,
            effect.edge,
            until,
            doing.holder,
            dice.sides,
            effect.only_if,
        ),
    )


def _heal(table: GridTable, doing: Application, effect: AbilityEffect, name: str) -> None:
    casualties.heal(table, doing.unit, [modifier_of(name, effect.amount)], name, doing.holder)


def _raise(table: GridTable, doing: Application, effect: AbilityEffect, name: str) -> None:
    unit, pool = table[doing.unit], [modifier_of(name, effect.amount)]
    gained, faces = table.roll_pool(pool, f"{name}: {unit.name}", doing.holder, casualties.MOST_BR)
    table.change(unit.id, br=unit.br + gained, raised=unit.raised + gained)
    table.say(
        "ability",
        f"{name}: the dead rose for ",
        named(unit),
        note=f"BR {unit.br} rises to {unit.br + gained}",
        workings=[f"Raised: {pool_working(pool, faces)}"],
        badge=f"+{gained}",
    )
    table.cues.append(Cue("gain", unit.id, text=f"+{gained}"))


def _rally(table: GridTable, doing: Application, effect: AbilityEffect, name: str) -> None:
    if table[doing.unit].routing:
        morale.rally(table, doing.unit, name)


def _rout(table: GridTable, doing: Application, effect: AbilityEffect, name: str) -> None:
    if table[doing.unit].fighting and not morale.steadfast(table, table[doing.unit]):
        morale.rout(table, doing.unit, name)


def _destroy(table: GridTable, doing: Application, effect: AbilityEffect, name: str) -> None:
    casualties.destroy(table, doing.unit, name)


def _hazard(table: GridTable, doing: Application, effect: AbilityEffect, name: str) -> None:
    unit = table[doing.unit]
    hazard = Hazard(
        name, row_across(unit.at, unit.facing, HALF + 1), effect.amount or "0", effect.only_if, unit.id
    )
    if hazard not in table.hazards:
        table.hazards += (hazard,)
        table.say("ability", f"{name} set before ", named(unit), note="On the 5 squares along its front")


def _could_attack(table: GridTable, doing: Application, *, firing: bool) -> str | None:
    """The target of the attack that set this off, if the unit could attack it too."""
    unit, target = table[doing.unit], table.piece(doing.clash.target) if doing.clash else None
    able = unit.fighting and (not firing or can_fire(table, unit))
    if not target or not able or not target.on_field or target.id in (unit.id, unit.machine):
        return None
    return None if out_of_reach(table, unit, target, firing=firing) else target.id


def _volley(table: GridTable, doing: Application, effect: AbilityEffect, name: str) -> None:
    unit, target = table[doing.unit], _could_attack(table, doing, firing=False)
    skirmisher = UnitType.SKIRMISHER in unit.card.types
    if target and skirmisher and clash_of(table, unit, table.piece(target)).manner is Manner.SHOT:
        attack.attack(table, unit.id, target, _occasion(name))


def _attack_again(table: GridTable, doing: Application, effect: AbilityEffect, name: str) -> None:
    firing = doing.clash is not None and doing.clash.manner is Manner.FIRING
    if target := _could_attack(table, doing, firing=firing):
        attack.attack(table, doing.unit, target, _occasion(name), firing)


def _occasion(name: str) -> str:
    """An ability that shares a plain attack's name must not pass for one."""
    return f"{name} (ability)" if name in (attack.ACTION, attack.OPPORTUNITY, attack.GUARD) else name


def _ride_through(table: GridTable, doing: Application, effect: AbilityEffect, name: str) -> None:
    unit = table[doing.unit]
    if unit.id == table.turn.active and doing.other and doing.other != unit.id:
        half = figures.speed(table, unit) / 2
        table.note_turn(unit.id, spent=half, halted=False, through=doing.other)
        note = f"It has {feet(half)} left, which may take it into or through them"
        table.say("ability", f"{name}: ", named(unit), " may ride on", note=note)


def _reminder(table: GridTable, doing: Application, effect: AbilityEffect, name: str) -> None:
    table.say("reminder", f"{name}, for the GM to judge: ", named(table[doing.unit]), note=effect.text)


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
