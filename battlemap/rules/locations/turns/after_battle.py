"""After the battle: survivors of the destroyed, and advancements for the rest."""

from collections.abc import Collection
from dataclasses import dataclass
from fractions import Fraction

from battlemap.rules.core.dice import Dice
from battlemap.rules.core.errors import Refusal
from battlemap.rules.core.questions import Roll
from battlemap.rules.locations import orders
from battlemap.rules.locations.model.state import Advancement, LocationBattle, Unit
from battlemap.rules.locations.model.table import LocationTable
from battlemap.rules.locations.turns.events import AdvancementEarned, SurvivorsRolled


@dataclass(frozen=True, slots=True)
class Remnant:
    percent: int
    state: str


# By the d4.
REMNANTS = {
    1: Remnant(0, ""),
    2: Remnant(30, "all incapacitated"),
    3: Remnant(50, "half fled lightly hurt, the rest incapacitated"),
    4: Remnant(70, "three quarters fled lightly hurt, the rest incapacitated"),
}


def surviving(unit: Unit) -> int:
    return unit.count * REMNANTS[unit.survivors or 1].percent // 100


def remnant_text(face: int, count: int, keeps: bool | None) -> str:
    """Word the result of a roll for survivors. `keeps` is None for a unit with no advancements."""
    remnant = REMNANTS[face]
    if not remnant.percent:
        return "None survive"
    heads = f" ({count * remnant.percent // 100} of {count})" if count else ""
    rebuilt = "" if keeps is None else f". It {'keeps' if keeps else 'loses'} its advancements if rebuilt"
    return f"{remnant.percent}% survive{heads}: {remnant.state}{rebuilt}"


def survivors_text(unit: Unit) -> str:
    return remnant_text(unit.survivors or 1, unit.count, unit.keeps if unit.advancements else None)


def _require_over(table: LocationTable) -> None:
    table.require(table.battle.verdict, "That is for after the battle, and no winner is recorded yet")


def roll_survivors(table: LocationTable, _: orders.RollSurvivors) -> None:
    fallen = [unit for unit in table.units() if not unit.on_field and unit.survivors is None]
    if not fallen:
        raise Refusal("No destroyed unit is waiting for its roll", final=True)
    _require_over(table)
    for unit in fallen:
        (face,) = table.roll(
            Roll((4,), f"Survivors: {unit.short_name}", "None, 30%, 50% or 70%", unit=unit.id)
        )
        keeps, coin = face == 4, None
        if face == 3 and unit.advancements:
            coin = table.roll_dice(Dice((2,)), f"{unit.short_name}: a 2 keeps its advancements", unit.side)
            keeps = coin.total == 2
        table.change(unit.id, survivors=face, keeps=keeps)
        table.record(
            SurvivorsRolled(table.who(unit), face, unit.count, keeps if unit.advancements else None, coin)
        )


def advance(table: LocationTable, order: orders.Advance) -> None:
    """Roll a new advancement for each unit."""
    units = [table[key] for key in table.ids_on_field(order.units)]
    _require_over(table)
    for unit in units:
        table.require(not unit.earned, f"{unit.name} already earned an advancement in this battle")
    for unit in units:
        roll = Roll((10,), f"Advancement: {unit.short_name}", "On the table of 10", unit=unit.id)
        had, faces = set(unit.advancements) - {Advancement.OWN_TRAIT}, table.roll(roll)
        while (earned := list(Advancement)[faces[-1] - 1]) in had:
            faces += table.roll(roll)
        table.change(unit.id, earned=earned, advancements=tuple(dict.fromkeys((*unit.advancements, earned))))
        table.record(AdvancementEarned(table.who(unit), earned, faces))


def share_left(battle: LocationBattle, sides: Collection[str]) -> Fraction:
    """Return the share of their units that these sides still have. A broken unit counts as half."""
    own = [unit for unit in battle.everyone.values() if unit.side in sides]
    return Fraction(sum(1 if unit.broken else 2 for unit in own if unit.on_field), 2 * len(own) or 1)
