"""The plain pointer while a hero is in hand: a click on an enemy, or a drop on one, is their fight."""

from functools import partial

from PySide6.QtCore import QPointF, Qt

from battlemap.drawing.ink import Ink
from battlemap.rules.grid.hero_orders import Fight
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.unit import Unit
from battlemap.ui.grid.heroes import fighting
from battlemap.ui.grid.heroes.dragging import DraggingHero
from battlemap.ui.grid.tools.deed_offer import Offer
from battlemap.ui.grid.tools.pointer import GridPointer
from battlemap.ui.map.tool import Grip, Tool


class HeroPointer(GridPointer):
    # The fight that a click would begin: its hero and its target as they stood, and the offer.
    _aimed: tuple[Hero, Unit, Offer] | None = None

    def walking(self, hero: str) -> Tool:
        return DraggingHero(self.map, hero)

    def _fight_at(self, point: QPointF) -> tuple[Hero, Unit, Offer] | None:
        hero = self.map.marks.hero_in_hand()
        if not hero or self.map.view.heroes[hero.id].idle or self.hero_at(point) or self.marker_at(point):
            return None
        enemy = self.unit_at(point)
        if not enemy or not enemy.on_field or not self.planner.table.hostile(hero, enemy):
            return None
        if self._aimed and self._aimed[:2] == (hero, enemy):
            return self._aimed
        return hero, enemy, Offer(self.map, Fight(hero=hero.id, target=enemy.id, damage=hero.damage))

    def _show(self, aimed: tuple[Hero, Unit, Offer] | None) -> None:
        if aimed is not self._aimed:
            self._aimed = aimed
            self.map.point_out(aimed[2].order if aimed else None)
            self.canvas.redraw()

    def move(self, point: QPointF, held: bool) -> None:
        if aimed := self._fight_at(point):
            self.map.preview(None)
            self.canvas.show_hand(pointing=True, grabbing=False)
        self._show(aimed)
        if not aimed:
            super().move(point, held)

    def press(self, point: QPointF, modifiers: Qt.KeyboardModifier) -> bool:
        if modifiers or not (aimed := self._fight_at(point)):
            return super().press(point, modifiers)
        _, enemy, offer = aimed
        self.canvas.take_up(
            Grip(
                self.canvas,
                point,
                partial(self._fight, enemy, offer),
                partial(self._drag, enemy, point, False),
            )
        )
        return True

    def _fight(self, enemy: Unit, offer: Offer) -> None:
        offer.accept(partial(fighting.ask_damage, self.map))
        if offer.refusal:
            self.map.select(enemy)

    def drop(self) -> None:
        self._show(None)
        super().drop()

    def paint(self, ink: Ink) -> None:
        if self._aimed:
            hero, enemy, offer = self._aimed
            result = fighting.forecast(self.planner.table, hero, enemy)
            offer.paint_at(ink, enemy.id, f"{hero.name} fights {enemy.short_name}", result)
