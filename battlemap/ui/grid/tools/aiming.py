"""Picking the target of an attack or of a hero's deed, with what would come of it shown first."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, Qt

from battlemap.drawing.grid.looks import centre_of
from battlemap.drawing.ink import Ink
from battlemap.drawing.tokens import BODY
from battlemap.rules.core.schema import Order
from battlemap.rules.grid.heroes.walking import feet_left
from battlemap.rules.grid.model.geometry import SPAN, SQUARE_FEET, squares_apart, squares_for
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.table import Piece
from battlemap.rules.grid.model.unit import Unit
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.grid.tools.base import NO_TARGET, PickingPiece
from battlemap.ui.grid.tools.deed_offer import Offer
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
        squares = max(SPAN + 2, squares_for(hero.range)) + feet_left(table, hero) // SQUARE_FEET
        near: list[Piece] = [*table.near(hero.at, squares), *table.walls_near(hero.at, SPAN)]
        near.sort(key=lambda piece: squares_apart(piece.at, hero.at))
        offers = {piece.id: Offer(gm_map, order) for piece in near if (order := order_for(piece))}
        self.candidates = [key for key, offer in offers.items() if not offer.refusal]
        # Those that need no sally are marked more boldly, and one such is taken for granted.
        self._at_hand = [key for key in self.candidates if not offers[key].sally]
        self.offer: Offer | None = None
        if len(likely := self._at_hand or self.candidates) == 1:
            self.aim(likely[0])
        nobody = "" if self.candidates else "Nobody is in reach · "
        self.hint = f"{verb}: {nobody}Click a target, or pick one with the arrows and Enter · Esc cancels"

    def aim(self, target: str) -> None:
        if order := self._order_for(self.planner.table.piece(target)):
            self.target, self.offer = target, Offer(self.map, order)
            self.map.point_out(self.offer.order)
            self.canvas.redraw()

    def drop(self) -> None:
        self.map.point_out(None)

    def target_at(self, point: QPointF) -> str | None:
        pieces = (self.piece_at(point), self.unit_at(point))
        return next((each.id for each in pieces if each and each.on_field and self._order_for(each)), None)

    def commit(self) -> None:
        if offer := self.offer:
            self.canvas.put_down()
            offer.accept(self._take)
        else:
            self.map.game.complain(NO_TARGET)

    def paint(self, ink: Ink) -> None:
        for key in self.candidates:
            if key != self.target and (sprite := self.canvas.battle_scene.sprite(key)):
                bold = key in self._at_hand
                paint_brackets(ink, sprite.pos(), self.canvas.zoom, strong=bold, body=sprite.look.body)
        if self.target and self.offer:
            piece = self.planner.table.piece(self.target)
            result = "" if self.offer.refusal else self._result(piece)
            self.offer.paint_at(ink, piece.id, f"{self._verb}: {piece.short_name}", result)
