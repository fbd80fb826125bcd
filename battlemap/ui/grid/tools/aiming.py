"""Picking the target of an attack or of a hero's deed, with what would come of it shown first."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF, Qt

from battlemap.drawing.grid.looks import centre_of
from battlemap.drawing.ink import Ink
from battlemap.drawing.tokens import BODY
from battlemap.rules.core.errors import Refusal
from battlemap.rules.core.schema import Order
from battlemap.rules.grid.model.geometry import SPAN, squares_for
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.table import Piece
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.rulebook import rehearse
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.grid.tools.base import NO_TARGET, PickingPiece
from battlemap.ui.map.callout import callout
from battlemap.ui.map.rings import paint_brackets


class Aiming(PickingPiece):
    hint = "Point at a target, or pick one with the arrows · Click or Enter attacks · Esc cancels"

    def __init__(self, gm_map: GridMap, unit: Unit, targets: list[str], firing: bool) -> None:
        super().__init__(gm_map)
        self._unit, self.candidates, self.firing = unit, targets, firing

    def aim(self, target: str) -> None:
        self.target, piece = target, self.planner.table.piece(target)
        self.canvas.bring_into_sight(BODY.translated(centre_of(piece.at)))
        self.map.preview(self.planner.attack(self._unit, piece, self.firing), "Enter or click")

    def target_at(self, point: QPointF) -> str | None:
        piece = self.piece_at(point)
        return piece.id if piece and piece.id in self.candidates else None

    def press(self, point: QPointF, modifiers: Qt.KeyboardModifier) -> bool:
        if super().press(point, modifiers):
            return True
        self.canvas.put_down()
        return self.canvas.tool.press(point, modifiers)


class PickingTarget(PickingPiece):
    """The tool that points a deed at a piece.

    `order_for` makes the order for a piece, or None for one of the wrong kind. `result` words what would come
    of it, and `take` gets the order that was picked.
    """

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
        self._verb, self._order_for, self._result = verb, order_for, result
        self._take = take or gm_map.game.do
        table = self.planner.table
        near: list[Piece] = [
            *table.near(hero.at, max(SPAN + 2, squares_for(hero.range))),
            *table.walls_near(hero.at, SPAN),
        ]
        self.candidates = [
            p.id for p in near if (order := order_for(p)) and not self.planner.objection(order)
        ]
        self.target = self.candidates[0] if len(self.candidates) == 1 else None
        self.objection: str | None = None
        nobody = "" if self.candidates else "Nobody is in reach · "
        self.hint = f"{verb}: {nobody}Click a target, or pick one with the arrows and Enter · Esc cancels"

    def aim(self, target: str) -> None:
        if order := self._order_for(self.planner.table.piece(target)):
            self.target, self.objection = target, self.planner.objection(order)
            self.canvas.redraw()

    def target_at(self, point: QPointF) -> str | None:
        pieces = (self.piece_at(point), self.unit_at(point))
        return next((each.id for each in pieces if each and each.on_field and self._order_for(each)), None)

    def commit(self) -> None:
        game = self.map.game
        if not (self.target and (order := self._order_for(self.planner.table.piece(self.target)))):
            game.complain(NO_TARGET)
            return
        self.canvas.put_down()
        # `take` may ask a player to roll, so whatever the rules would refuse is refused first.
        try:
            rehearse(self.planner.battle, order)
        except Refusal as refusal:
            anyway = partial(self._take, order.model_copy(update={"force": True}))
            game.complained.emit(refusal.reason, None if refusal.final else anyway)
        else:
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
            callout(ink, at, f"{self._verb}: {piece.short_name}", detail, warns=bool(self.objection))
