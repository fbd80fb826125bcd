"""A grid battle as the GM sees it, with every figure worked out."""

from dataclasses import dataclass

from battlemap.rules.core.modifiers import total
from battlemap.rules.core.sides import Side
from battlemap.rules.grid import figures, rounds
from battlemap.rules.grid.field import Field
from battlemap.rules.grid.state import Effect, GridBattle, Morale, Turn, Unit
from battlemap.rules.grid.table import GridTable


@dataclass(frozen=True, slots=True)
class UnitView:
    unit: Unit
    side: Side
    modifier: int
    attack: int
    dr: int
    speed: int
    initiative: int
    stealth: int
    range: int
    morale: Morale
    morale_reasons: tuple[str, ...]
    conditions: tuple[str, ...]
    effects: tuple[Effect, ...]
    opponents: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Strength:
    """A side's BR that is still fighting, and what it began with."""

    side: Side
    br: int
    starting: int


@dataclass(frozen=True, slots=True)
class GridView:
    name: str
    field: Field
    sides: dict[str, Side]
    units: dict[str, UnitView]
    order: tuple[str, ...]
    turn: Turn
    movement_left: float
    strengths: tuple[Strength, ...]
    over: bool
    winner: str | None
    winners: tuple[str, ...]

    @property
    def active(self) -> UnitView | None:
        return self.units[self.turn.active] if self.turn.active else None


def unit_view(table: GridTable, unit: Unit) -> UnitView:
    level, reasons = figures.morale(table, unit)
    return UnitView(
        unit,
        table.battle.sides[unit.side],
        total(figures.br_modifier(table, unit)),
        total(figures.attack_bonus(table, unit)),
        figures.BASE_DR + total(figures.defence(table, unit)),
        figures.speed(table, unit),
        figures.initiative(unit),
        figures.stealth(unit),
        figures.shooting_range(table, unit),
        level,
        tuple(reasons),
        tuple(figures.conditions(table, unit)),
        tuple(effect for effect in table.effects if effect.unit == unit.id),
        tuple(enemy.id for enemy in table.opponents(unit)),
    )


def view_of(battle: GridBattle) -> GridView:
    table, verdict = GridTable(battle), rounds.outcome(battle)
    active = battle.turn.active
    return GridView(
        battle.name,
        battle.field,
        battle.sides,
        {unit.id: unit_view(table, unit) for unit in battle.units.values()},
        battle.order,
        battle.turn,
        figures.movement_left(table, table[active]) if active else 0,
        tuple(_strength(battle, side) for side in battle.sides.values()),
        verdict is not None,
        verdict.winner if verdict else None,
        tuple(rounds.winners(battle, verdict)),
    )


def _strength(battle: GridBattle, side: Side) -> Strength:
    units = [unit for unit in battle.units.values() if unit.side == side.id]
    return Strength(
        side, sum(unit.br for unit in units if unit.fighting), sum(unit.card.br for unit in units)
    )
