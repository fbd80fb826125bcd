"""The brigades as the GM sees them."""

from dataclasses import dataclass

from battlemap.rules.core.sides import Side
from battlemap.rules.grid.gm.brigades import middle_of
from battlemap.rules.grid.model.brigade import Task
from battlemap.rules.grid.model.geometry import Square
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.model.unit import Unit


@dataclass(frozen=True, slots=True)
class BrigadeView:
    name: str
    side: Side
    order: Task | None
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
    views = []
    for (side, name), units in found.items():
        fighting, brigade = [unit for unit in units if unit.fighting], units[0].brigade
        assert brigade
        posts = tuple(unit.brigade.post for unit in fighting if unit.brigade and unit.brigade.post)
        at = middle_of(fighting) if fighting else None
        views.append(
            BrigadeView(
                name, battle.sides[side], brigade.order, brigade.to, tuple(u.id for u in units), at, posts
            )
        )
    return tuple(views)
