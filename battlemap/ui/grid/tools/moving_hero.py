"""Dragging or steering a hero: walking, joining a unit, or being put down by the GM."""

from collections.abc import Callable

from PySide6.QtCore import QPointF

from battlemap.drawing.grid.heroes import HeroLook, hero_look
from battlemap.drawing.grid.looks import centre_of
from battlemap.drawing.ink import Ink
from battlemap.drawing.palette import ALARM, PATH
from battlemap.rules.core.system import Json
from battlemap.rules.grid.model.geometry import Square, feet
from battlemap.rules.grid.model.unit import Unit
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.grid.tools.base import PickingSquare
from battlemap.ui.map.callout import callout
from battlemap.ui.map.paths import paint_path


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


class WalkingHero(CarryingHero):
    """A tool that moves a hero by the rules. Dropped on a friend, they walk to it and join it."""

    hint = "Drop them on a square, or on a friendly unit to join it · Esc cancels"

    def __init__(self, gm_map: GridMap, key: str) -> None:
        shown = gm_map.view.heroes[key]
        super().__init__(gm_map, hero_look(shown), shown.hero.at, self._walk)
        self._hero = shown.hero

    def _friend(self) -> Unit | None:
        unit = self.unit_at(centre_of(self.at))
        return unit if unit and unit.on_field and not self.planner.table.hostile(self._hero, unit) else None

    def _walk(self, at: Square, _: Unit | None) -> None:
        game, key, friend = self.map.game, self._hero.id, self._friend()
        game.submit("move", unit=key, to=at)
        if friend and game.controller.state.heroes[key].at == at and not game.controller.waiting:
            game.submit("join", hero=key, unit=friend.id)

    def paint(self, ink: Ink) -> None:
        up = self._hero.id == self.planner.battle.turn.active
        walk, friend = self.map.marks.walk if up else None, self._friend()
        cost = walk.cost(self.at) if walk else None
        steps = walk.path(self.at) if walk and cost else (self._hero.at, self.at)
        if self.at != self._hero.at:
            paint_path(
                ink, [centre_of(each) for each in steps], PATH if cost else ALARM, self.canvas.zoom, 10
            )
        super().paint(ink)
        walk_there = f"Join {friend.short_name}" if friend else f"Move {feet(cost or 0)}"
        title = walk_there if cost is not None else "Out of reach" if walk else "No move now"
        callout(ink, centre_of(self.at) - QPointF(0, 22), title, warns=cost is None)
