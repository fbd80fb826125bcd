"""The brigades as the GM sees them."""

from dataclasses import dataclass

from battlemap.rules.core.directives import Tactic
from battlemap.rules.core.sides import Side
from battlemap.rules.grid.gm.brigades import middle_of
from battlemap.rules.grid.model.geometry import Square
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.model.unit import Unit


@dataclass(frozen=True, slots=True)
class BrigadeView:
    name: str
    side: Side
    order: Tactic | None
    to: Square | None
    units: tuple[str, ...]
    # Of those that are still fighting: their middle, and their posts where the order gives any.
    at: Square | None
    posts: tuple[Square, ...]


def brigades_of(battle: GridBattle) -> tuple[BrigadeView, ...]:
    found: dict[tuple[str, str], list[Unit]] = {}
    for unit in battle.units.values():
        if unit.brigade:
            found.setdefault((unit.side, unit.brigade.name), []).append(unit)
    return tuple(_view(name, battle.sides[side], units) for (side, name), units in found.items())


def _view(name: str, side: Side, units: list[Unit]) -> BrigadeView:
    fighting, told = (
        [unit for unit in units if unit.fighting],
        units[0].brigade and units[0].brigade.directive,
    )
    parts = (unit.brigade.directive for unit in fighting if unit.brigade)
    return BrigadeView(
        name=name,
        side=side,
        order=told.kind if told else None,
        to=told.at if told else None,
        units=tuple(unit.id for unit in units),
        at=middle_of(fighting) if fighting else None,
        posts=tuple(part.post for part in parts if part and part.post),
    )
