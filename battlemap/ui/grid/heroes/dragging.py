"""Dragging or steering a hero by the rules: to a square, to join a friend, or to fight an enemy."""

from functools import partial

from PySide6.QtCore import QPointF

from battlemap.drawing.grid.heroes import hero_look
from battlemap.drawing.grid.looks import centre_of
from battlemap.drawing.ink import Ink
from battlemap.rules.grid.hero_orders import Fight
from battlemap.rules.grid.heroes.sally_planner import Errand, planner_for
from battlemap.rules.grid.model.geometry import Square, feet
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.orders import Move
from battlemap.rules.grid.play.hero_turns import not_their_turn
from battlemap.ui.grid.heroes import fighting
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.grid.map.sally_marks import paint_sally
from battlemap.ui.grid.tools.deed_offer import Offer
from battlemap.ui.grid.tools.moving_hero import CarryingHero
from battlemap.ui.map.callout import Remark, callout


def go_and_join(gm_map: GridMap, hero: Hero, unit: Unit) -> None:
    """Walk the hero to the unit, by the shortest way, and have them join it."""
    game, way = gm_map.game, planner_for(gm_map.planner.table, hero).way_to(unit)
    if way and (way.cost or hero.unit):
        game.submit("move", unit=hero.id, to=way.at)
    if not game.controller.waiting:
        game.submit("join", hero=hero.id, unit=unit.id)


class DraggingHero(CarryingHero):
    hint = "Drop them on a square, on a friend to join it, or on an enemy to fight it · Esc cancels"

    def __init__(self, gm_map: GridMap, key: str) -> None:
        shown = gm_map.view.heroes[key]
        super().__init__(gm_map, hero_look(shown), shown.hero.at, self._drop_on)
        self._hero = shown.hero
        self._unit: Unit | None = None
        self._fight: Offer | None = None
        gm_map.select_hero(key)

    def aim(self, point: QPointF | None) -> None:
        hero, unit = self._hero, self.unit_at(centre_of(self.at))
        # A hidden enemy is walked over, as if it were not there.
        table = self.planner.table
        unit = (
            unit if unit and unit.on_field and not table.unseen(unit, table.home_of(hero) or hero) else None
        )
        if unit is not self._unit:
            self._unit, self._fight = unit, None
            if unit and table.hostile(hero, unit):
                self._fight = Offer(self.map, Fight(hero=hero.id, target=unit.id, damage=hero.damage))
        self.map.point_out(self._fight.order if self._fight else Move(unit=hero.id, to=self.at))
        self.canvas.redraw()

    def drop(self) -> None:
        self.map.point_out(None)

    def _drop_on(self, at: Square, _: Unit | None) -> None:
        if self._fight:
            self._fight.accept(partial(fighting.ask_damage, self.map))
        elif not self._unit:
            self.map.game.submit("move", unit=self._hero.id, to=at)
        elif self._unit.id != self._hero.unit:
            go_and_join(self.map, self._hero, self._unit)

    def paint(self, ink: Ink) -> None:
        table, hero, unit = self.planner.table, self._hero, self._unit
        if self._fight and unit:
            title = f"{hero.name} fights {unit.short_name}"
            self._fight.paint_at(ink, unit.id, title, fighting.forecast(table, hero, unit))
            return
        planner, above = planner_for(table, hero), centre_of(self.at) - QPointF(0, 22)
        way = (
            planner.way_to(unit)
            if unit
            else planner.to(self.at, Errand())
            if planner.reaches(self.at)
            else None
        )
        if (waits := not_their_turn(table, hero)) or not way or (unit and unit.id == hero.unit):
            super().paint(ink)
            stays = unit and unit.id == hero.unit and f"Stay with {unit.short_name}"
            callout(ink, above, stays or ("No move now" if waits else "Out of reach"), warns=not stays)
        elif unit:
            paint_sally(ink, way._replace(home=None, returns=False), self._look, self.canvas.zoom)
            callout(ink, above, f"Join {unit.short_name}", f"{feet(way.cost)} away")
        else:
            paint_sally(ink, way, self._look, self.canvas.zoom)
            home, risk = table[way.home].short_name if way.home else "", way.risk(table)
            back = f"{'Can get' if way.returns else 'No way'} back to {home}"
            remarks = [Remark(back, way.one_way)] if home else []
            remarks += (
                [Remark(f"If they act or stay here: {risk[0].lower()}{risk[1:]}", True)] if risk else []
            )
            below = self.at[1] > hero.at[1]
            callout(
                ink, above + QPointF(0, 44 * below), f"Move {feet(way.cost)}", remarks=remarks, below=below
            )
