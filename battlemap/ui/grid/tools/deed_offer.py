"""A deed that the GM is pointing at a piece, with any sally that it needs, as the map shows it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF

from battlemap.drawing.grid.heroes import hero_look
from battlemap.drawing.ink import Ink
from battlemap.rules.core.errors import BadInput, Refusal
from battlemap.rules.core.schema import Order
from battlemap.rules.grid.heroes.sally_planner import Sally
from battlemap.rules.grid.orders import Deed
from battlemap.rules.grid.play import sallies
from battlemap.rules.grid.rulebook import rehearse
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.grid.map.sally_marks import comes_from_above, paint_sally, remarks_on
from battlemap.ui.map.callout import Remark, callout
from battlemap.ui.map.rings import paint_brackets


class Offer:
    """An order as it would be given: with its sally, the rules' `refusal` if any, and its risks in words."""

    def __init__(self, gm_map: GridMap, order: Order) -> None:
        self._map, table = gm_map, gm_map.planner.table
        self.sally: Sally | None = None
        self.refusal: Refusal | BadInput | None = None
        self.remarks: list[Remark] = []
        if isinstance(order, Deed):
            order, self.sally = sallies.offer(table, order)
        self.order = order
        try:
            rehearse(table.battle, order)
        except (Refusal, BadInput) as refusal:
            self.refusal = refusal
            if isinstance(order, Deed) and not self.sally and sallies.is_out_of_reach(table, order):
                self.remarks = [Remark("No dash gets near enough")]
            return
        if self.sally:
            self.remarks = remarks_on(table, self.sally)
        elif isinstance(order, Deed) and (risk := sallies.risk_of(table, order)):
            self.remarks = [Remark(risk, warns=True)]

    @property
    def objection(self) -> str:
        return str(self.refusal or "")

    def accept(self, take: Callable[[Order], object]) -> None:
        """Hand the order to `take`. That may ask a player to roll, so a refusal comes first."""
        if not self.refusal:
            take(self.order)
            return
        anyway = partial(take, self.order.model_copy(update={"force": True}))
        self._map.game.complained.emit(
            self.objection, anyway if isinstance(self.refusal, Refusal) and not self.refusal.final else None
        )

    def paint_way(self, ink: Ink) -> None:
        if self.sally and not self.refusal:
            paint_sally(
                ink, self.sally, hero_look(self._map.view.heroes[self.sally.hero]), self._map.canvas.zoom
            )

    def paint_at(self, ink: Ink, target: str, title: str, result: str) -> None:
        """Draw it as aimed at a piece, with a label on the side that the hero does not come from."""
        if sprite := self._map.canvas.battle_scene.sprite(target):
            paint_brackets(
                ink, sprite.pos(), self._map.canvas.zoom, strong=True, whole=True, body=sprite.look.body
            )
            self.paint_way(ink)
            below = comes_from_above(self.sally, sprite.home)
            at = QPointF(sprite.home.x(), sprite.body.bottom() if below else sprite.body.top())
            detail = self.objection or result
            callout(ink, at, title, detail, warns=bool(self.refusal), remarks=self.remarks, below=below)
