"""The map of a past step. Pointing at a piece shows its card as it was."""

from PySide6.QtCore import QPointF, QRectF, Qt

from battlemap.controller.systems import presenter_for
from battlemap.drawing.ink import Ink, pen, width_of
from battlemap.drawing.palette import GOLD, NIGHT
from battlemap.export import cards
from battlemap.export.staging import stage
from battlemap.rules.core.views import PrintedCard, Sight
from battlemap.ui.map.rings import paint_active, paint_round
from battlemap.ui.map.tool import Tool
from battlemap.ui.map.touch import TouchCanvas


class _Inspector(Tool):
    canvas: "PastMap"

    def move(self, point: QPointF, held: bool) -> None:
        scene = self.canvas.battle_scene
        self.canvas.inspect(scene.token_at(point) or scene.prop_at(point))

    def leave(self) -> None:
        self.canvas.inspect(None)


class PastMap(TouchCanvas):
    def __init__(self, sight: Sight) -> None:
        super().__init__(stage(sight))
        self.battle_scene.setParent(self)
        self.sight = sight
        self.sheet: PrintedCard | None = None
        self._inspected: str | None = None
        self.tool = self.usual_tool = _Inspector(self)
        self.over.append(self._paint)
        self.setAccessibleName("Map of the past")

    def show_sight(self, sight: Sight) -> None:
        self.sight, inspected, self._inspected = sight, self._inspected, ""
        stage(sight, self.battle_scene)
        self.inspect(inspected)

    def inspect(self, piece: str | None) -> None:
        if piece != self._inspected:
            sheets = presenter_for(self.sight.mode).sheets(self.sight) if piece else []
            self._inspected, self.sheet = piece, next((s for s in sheets if s.piece == piece), None)
            self.redraw()

    def _paint(self, ink: Ink) -> None:
        tokens = self.battle_scene.tokens
        for piece in tokens.keys() & self.sight.ringed:
            paint_round(ink, tokens[piece], self.zoom, paint_active)
        with ink.aside():
            ink.painter.resetTransform()
            frame = QRectF(self.viewport().rect())
            edge = pen(GOLD, 6)
            edge.setJoinStyle(Qt.PenJoinStyle.MiterJoin)
            ink.box(frame, None, 0, edge)
            acting = "".join(span.text for span in self.sight.acting)
            text = " · ".join(filter(None, ("Looking back", self.sight.progress, acting)))
            width = min(width_of(text, 13, "bold") + 32, frame.width() - 40)
            ink.box(QRectF(frame.center().x() - width / 2, -10, width, 38), GOLD, 9)
            ink.centred(text, QPointF(frame.center().x(), 14), 13, NIGHT, width - 20)
            if self.sheet:
                on_left = self.pointer is not None and self.pointer.x() > frame.center().x()
                ink.painter.translate(14 if on_left else frame.width() - cards.WIDTH - 14, 40)
                cards.paint_card(ink, self.sheet, self.battle_scene)
