"""Carrying a hero, for the GM to put down on a square or with a unit."""

from collections.abc import Callable

from battlemap.drawing.grid.heroes import HeroLook, hero_look
from battlemap.drawing.grid.looks import centre_of
from battlemap.drawing.ink import Ink
from battlemap.rules.core.system import Json
from battlemap.rules.grid.model.geometry import Square
from battlemap.rules.grid.model.unit import Unit
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.grid.tools.base import PickingSquare


class CarryingHero(PickingSquare):
    """A tool that puts a hero down on a square, or on the unit that is there."""

    hint = "Click a square, or a unit for them to ride with · Esc cancels"
    for_a_unit = False

    def __init__(
        self, gm_map: GridMap, look: HeroLook, at: Square, put: Callable[[Square, Unit | None], object]
    ) -> None:
        super().__init__(gm_map, at)
        self._look, self._put = look, put

    def commit(self) -> None:
        self.canvas.put_down()
        self.map.game.attempt(lambda: self._put(self.at, self.unit_at(centre_of(self.at))))

    def paint(self, ink: Ink) -> None:
        with ink.aside(centre_of(self.at).x(), centre_of(self.at).y(), opacity=0.8):
            self._look.paint(ink)


def put_hero(gm_map: GridMap, key: str, at: Square, unit: Unit | None) -> None:
    """Put a hero on a square or with a friendly unit, as the GM's edit and at no cost."""
    table = gm_map.planner.table
    if not unit or table.hostile(hero := table.hero(key), unit):
        gm_map.game.order("place", unit=key, to=at)
    elif unit.id != hero.unit:
        beside: Json = {"do": "place", "unit": key, "to": unit.at}
        gm_map.game.submit_all([beside, {"do": "join", "hero": key, "unit": unit.id}])


def place_hero(gm_map: GridMap, key: str) -> CarryingHero:
    shown = gm_map.view.heroes[key]
    return CarryingHero(
        gm_map, hero_look(shown), shown.hero.at, lambda at, unit: put_hero(gm_map, key, at, unit)
    )
