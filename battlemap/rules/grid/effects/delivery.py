"""How an effect arrives: from whom, where it falls, and whom it reaches there."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from battlemap.rules.grid.definitions.effect import Effect
from battlemap.rules.grid.derived.modifiers import Clash
from battlemap.rules.grid.derived.zones import area_now
from battlemap.rules.grid.effects.harm import Blow
from battlemap.rules.grid.model.areas import Area, cells_of
from battlemap.rules.grid.model.condition import Condition
from battlemap.rules.grid.model.geometry import HALF, box_around
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.machine import Machine
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Unit

USUAL_DC = 13
# More cells than any unit stands in.
WHOLE_UNIT = 10**9


class Delivery(NamedTuple):
    """One use of an ability, a spell or a condition, falling on a `target` or on an `area`."""

    name: str
    # The unit or hero that it comes from. The GM's blast has none.
    user: str | None = None
    target: str | None = None
    area: Area | None = None
    dc: int = USUAL_DC
    # How many levels the slot is above the spell's.
    upcast: int = 0
    concentration: bool = False
    # The unit that its area leaves, and the side whose army it passes over.
    spared_unit: str | None = None
    spared_side: str = ""
    # How many creatures use it at once.
    times: int = 1
    # Of a unit's spell: how many cast it, each at a target of their own.
    casters: int = 0
    tests_each_once: bool = False
    # Where the target has walked into it: how many of the target's cells it covers.
    cells_entered: int = 0
    # It comes from a lasting area. And the heroes with the target whom that catches too.
    of_lasting_area: bool = False
    riders: tuple[str, ...] = ()
    # The target's turn is only now starting, so it counts as the next.
    as_turn_starts: bool = False
    # Of an ability: the other unit and the attack in whatever set it off, and whether a machine holds it.
    other: str | None = None
    clash: Clash | None = None
    of_machine: bool = False
    # It is a spell, and no breath or ability.
    magical: bool = False
    slot: int = 0

    def blow(self, effect: Effect, rolled: Sequence[int] | None = None) -> Blow:
        """Return the effect's damage and save, with these totals or else at the average of its dice."""
        harm = effect.harm(self.upcast)
        totals = [int(dice.average) for dice, _ in harm] if rolled is None else rolled
        parts = tuple(zip(totals, (kind for _, kind in harm), strict=True))
        dc, cancels = effect.dc or self.dc, effect.save_cancels or effect.attack
        return Blow(parts, effect.save, dc, cancels, self.magical, to_hit=dc - 8 if effect.attack else None)

    def unit(self, table: GridTable) -> str | None:
        """Return its user if that is a unit, which gets the credit for the casualties."""
        return self.user if self.user in table.battle.units else None


def sparing_of(table: GridTable, condition: Condition) -> Delivery:
    """Return as much of a condition's delivery as says whom it spares."""
    hero = table.heroes.get(condition.source)
    own = ((hero and hero.unit) or condition.source) if condition.follows_source else None
    return Delivery(condition.name, spared_unit=own, spared_side=condition.spared_side)


def delivery_of(table: GridTable, condition: Condition) -> Delivery:
    """Return how a condition that is on the field delivers what its hooks do."""
    return sparing_of(table, condition)._replace(
        user=condition.source if condition.source in table.battle.everyone else None,
        area=area_now(table, condition) if condition.area else None,
        upcast=condition.upcast,
        magical=condition.magical,
        slot=condition.slot,
    )


def is_spared(table: GridTable, delivery: Delivery, piece: Unit | Hero) -> bool:
    armies = table.battle.armies
    return piece.id == delivery.spared_unit or armies[piece.side] == armies.get(delivery.spared_side)


def units_reached(table: GridTable, delivery: Delivery) -> Iterator[tuple[Unit, int]]:
    """Yield each unit that it falls on, in the order listed, with the cells of it that count."""
    if not delivery.area:
        if delivery.target in table.battle.units:
            yield table[delivery.target], delivery.cells_entered or WHOLE_UNIT
        return
    cells = cells_of(delivery.area)
    left, top, right, bottom = cells.box
    reach = max(right - left, bottom - top) // 2 + HALF + 1
    tested = delivery.user if delivery.tests_each_once else None
    for unit in table.near(((left + right) // 2, (top + bottom) // 2), reach):
        count = cells.count(box_around(unit.at))
        if count and not is_spared(table, delivery, unit) and tested not in unit.awed_by:
            yield unit, count * delivery.times


def machines_reached(table: GridTable, delivery: Delivery) -> list[Machine]:
    """Return the machines and walls that it falls on, but for one that the spared unit mans."""
    if not delivery.area:
        return [table.machine(delivery.target)] if delivery.target in table.machines else []
    cells, spared = cells_of(delivery.area), delivery.spared_unit
    machines = map(table.machine, table.machines)
    return [m for m in machines if m.on_field and not (spared and m.guard == spared) and cells.count(m.box)]


def heroes_reached(table: GridTable, delivery: Delivery) -> list[Hero]:
    """Return the heroes that it falls on. One who rides with a unit is on its centre square."""
    if not delivery.area:
        return [table.hero(key) for key in (delivery.target, *delivery.riders) if key and key in table.heroes]
    cells = cells_of(delivery.area)
    heroes = (hero for hero in map(table.hero, table.heroes) if table.is_present(hero))
    return [h for h in heroes if cells.count((*h.at, *h.at)) and not is_spared(table, delivery, h)]
