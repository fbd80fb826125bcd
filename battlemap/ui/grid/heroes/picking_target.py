"""Pointing a deed at a unit: those that it can reach are marked, and each says what would come of it."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, Qt

from battlemap.drawing.ink import Ink
from battlemap.drawing.palette import CREAM
from battlemap.rules.core.schema import Order
from battlemap.rules.grid.model.geometry import SPAN, squares_for
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.table import Piece
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.grid.tools.base import GridTool
from battlemap.ui.map.callout import WARNING, callout
from battlemap.ui.map.rings import paint_brackets
from battlemap.ui.map.tool import SteppingTool


class PickingTarget(GridTool, SteppingTool):
    """`order_for` gives None for a piece of the wrong kind. `take` gets the order that was picked."""

    def __init__(
        self,
        gm_map: GridMap,
        hero: Hero,
        verb: str,
        order_for: Callable[[Piece], Order | None],
        result: Callable[[Piece], str],
        take: Callable[[Order], object] | None = None,
    ) -> None:
        super().__init__(gm_map)
        self._verb, self._order_for, self._result, self._take = (
            verb,
            order_for,
            result,
            take or gm_map.game.do,
        )
        table = self.planner.table
        near: list[Piece] = [
            *table.near(hero.at, max(SPAN + 2, squares_for(hero.range))),
            *table.walls_near(hero.at, SPAN),
        ]
        self.candidates = [
            p.id for p in near if (order := order_for(p)) and not self.planner.objection(order)
        ]
        self.target: str | None = self.candidates[0] if len(self.candidates) == 1 else None
        self.objection: str | None = None
        nobody = "" if self.candidates else "Nobody is in reach · "
        self.hint = f"{verb}: {nobody}Click a target, or pick one with the arrows and Enter · Esc cancels"

    def _aim(self, piece: Piece) -> None:
        if order := self._order_for(piece):
            self.target, self.objection = piece.id, self.planner.objection(order)
            self.canvas.redraw()

    def step(self, by: int = 1) -> None:
        if self.candidates:
            place = self.candidates.index(self.target) + by if self.target in self.candidates else 0
            self._aim(self.planner.table.piece(self.candidates[place % len(self.candidates)]))

    def _under(self, point: QPointF) -> Piece | None:
        pieces = (self.piece_at(point), self.unit_at(point))
        return next((each for each in pieces if each and each.on_field and self._order_for(each)), None)

    def move(self, point: QPointF, held: bool) -> None:
        if (piece := self._under(point)) and piece.id != self.target:
            self._aim(piece)

    def press(self, point: QPointF, modifiers: Qt.KeyboardModifier) -> bool:
        self.move(point, True)
        return self._under(point) is not None

    def release(self, point: QPointF) -> None:
        self.commit()

    def commit(self) -> None:
        if self.target and (order := self._order_for(self.planner.table.piece(self.target))):
            self.canvas.put_down()
            self._take(order)

    def paint(self, ink: Ink) -> None:
        for key in {*self.candidates, *filter(None, [self.target])}:
            if sprite := self.canvas.battle_scene.sprite(key):
                aimed = key == self.target
                paint_brackets(
                    ink, sprite.pos(), self.canvas.zoom, strong=aimed, whole=aimed, body=sprite.look.body
                )
        if self.target and (sprite := self.canvas.battle_scene.sprite(self.target)):
            piece, at = self.planner.table.piece(self.target), QPointF(sprite.home.x(), sprite.body.top())
            detail = self.objection or self._result(piece)
            callout(
                ink, at, f"{self._verb}: {piece.short_name}", detail, WARNING if self.objection else CREAM
            )
