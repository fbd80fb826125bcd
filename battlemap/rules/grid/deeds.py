"""What an ability does, once it is set off."""

from collections.abc import Callable
from typing import NamedTuple

from battlemap.rules.core.dice import parse_dice
from battlemap.rules.core.log import Cue, pool_working
from battlemap.rules.core.overlay import named
from battlemap.rules.grid import attack, casualties, figures, morale
from battlemap.rules.grid.ability import Outcome, modifier_of
from battlemap.rules.grid.cards import UnitType
from battlemap.rules.grid.features import Hazard
from battlemap.rules.grid.geometry import HALF, feet, row_across
from battlemap.rules.grid.standing import Clash, Manner
from battlemap.rules.grid.state import Effect
from battlemap.rules.grid.table import GridTable
from battlemap.rules.grid.targeting import can_fire, clash_of, out_of_reach
from battlemap.rules.grid.timed import lay_on
from battlemap.rules.grid.vocabulary import Deed


class Doing(NamedTuple):
    """One of an ability's triggers, at work on one unit."""

    holder: str
    ability: str
    trigger: int
    unit: str
    other: str | None
    clash: Clash | None


def carry_out(table: GridTable, doing: Doing, place: int) -> None:
    ability = table.battle.lore.abilities[doing.ability]
    effect = ability.triggers[doing.trigger].effects[place]
    if effect.do is Deed.END or not (table[doing.unit].on_field or effect.do is Deed.REMINDER):
        return
    if not (
        effect.unless_check
        and table[doing.unit].on_field
        and morale.morale_check(table, doing.unit, ability.name)
    ):
        _DEEDS[effect.do](table, doing, effect, ability.name)


def _casualties(table: GridTable, doing: Doing, effect: Outcome, name: str) -> None:
    table.say("ability", f"{name} struck ", named(table[doing.unit]))
    casualties.suffer(table, doing.unit, [modifier_of(name, effect.amount)], doing.holder, by=doing.holder)


def _retreat_check(table: GridTable, doing: Doing, effect: Outcome, name: str) -> None:
    morale.owe_check(table, doing.unit, name)


def _morale(table: GridTable, doing: Doing, effect: Outcome, name: str) -> None:
    morale.shift_morale(table, doing.unit, parse_dice(effect.amount or "0").bonus, name)


def _modifier(table: GridTable, doing: Doing, effect: Outcome, name: str) -> None:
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


def _heal(table: GridTable, doing: Doing, effect: Outcome, name: str) -> None:
    casualties.heal(table, doing.unit, [modifier_of(name, effect.amount)], name, doing.holder)


def _raise(table: GridTable, doing: Doing, effect: Outcome, name: str) -> None:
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


def _rally(table: GridTable, doing: Doing, effect: Outcome, name: str) -> None:
    if table[doing.unit].routing:
        morale.rally(table, doing.unit, name)


def _rout(table: GridTable, doing: Doing, effect: Outcome, name: str) -> None:
    if table[doing.unit].fighting and not morale.steadfast(table, table[doing.unit]):
        morale.rout(table, doing.unit, name)


def _destroy(table: GridTable, doing: Doing, effect: Outcome, name: str) -> None:
    casualties.destroy(table, doing.unit, name)


def _hazard(table: GridTable, doing: Doing, effect: Outcome, name: str) -> None:
    unit = table[doing.unit]
    hazard = Hazard(
        name, row_across(unit.at, unit.facing, HALF + 1), effect.amount or "0", effect.only_if, unit.id
    )
    if hazard not in table.hazards:
        table.hazards += (hazard,)
        table.say("ability", f"{name} set before ", named(unit), note="On the 5 squares along its front")


def _could_attack(table: GridTable, doing: Doing, *, firing: bool) -> str | None:
    """The target of the attack that set this off, if the unit could attack it too."""
    unit, target = table[doing.unit], table.piece(doing.clash.target) if doing.clash else None
    able = unit.fighting and (not firing or can_fire(table, unit))
    if not target or not able or not target.on_field or target.id in (unit.id, unit.machine):
        return None
    return None if out_of_reach(table, unit, target, firing=firing) else target.id


def _volley(table: GridTable, doing: Doing, effect: Outcome, name: str) -> None:
    unit, target = table[doing.unit], _could_attack(table, doing, firing=False)
    skirmisher = UnitType.SKIRMISHER in unit.card.types
    if target and skirmisher and clash_of(table, unit, table.piece(target)).manner is Manner.SHOT:
        attack.attack(table, unit.id, target, _occasion(name))


def _attack_again(table: GridTable, doing: Doing, effect: Outcome, name: str) -> None:
    firing = doing.clash is not None and doing.clash.manner is Manner.FIRING
    if target := _could_attack(table, doing, firing=firing):
        attack.attack(table, doing.unit, target, _occasion(name), firing)


def _occasion(name: str) -> str:
    """An ability that shares a plain attack's name must not pass for one."""
    return f"{name} (ability)" if name in (attack.ACTION, attack.OPPORTUNITY, attack.GUARD) else name


def _ride_through(table: GridTable, doing: Doing, effect: Outcome, name: str) -> None:
    unit = table[doing.unit]
    if unit.id == table.turn.active and doing.other and doing.other != unit.id:
        half = figures.speed(table, unit) / 2
        table.note_turn(unit.id, spent=half, halted=False, through=doing.other)
        note = f"It has {feet(half)} left, which may take it into or through them"
        table.say("ability", f"{name}: ", named(unit), " may ride on", note=note)


def _reminder(table: GridTable, doing: Doing, effect: Outcome, name: str) -> None:
    table.say("reminder", f"{name}, for the GM to judge: ", named(table[doing.unit]), note=effect.text)


_DEEDS: dict[Deed, Callable[[GridTable, Doing, Outcome, str], None]] = {
    Deed.CASUALTIES: _casualties,
    Deed.RETREAT_CHECK: _retreat_check,
    Deed.MORALE: _morale,
    Deed.MODIFIER: _modifier,
    Deed.HEAL: _heal,
    Deed.RAISE: _raise,
    Deed.RALLY: _rally,
    Deed.ROUT: _rout,
    Deed.DESTROY: _destroy,
    Deed.HAZARD: _hazard,
    Deed.VOLLEY: _volley,
    Deed.ATTACK_AGAIN: _attack_again,
    Deed.RIDE_THROUGH: _ride_through,
    Deed.REMINDER: _reminder,
}
