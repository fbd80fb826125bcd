"""What the autopilot means to do, drawn on the map: one turn, to accept or ignore, or each side's plan."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt

from battlemap.drawing.ink import Ink, pen
from battlemap.drawing.palette import ALARM, PATH
from battlemap.tactics.pilot import Briefing
from battlemap.tactics.playout import Rehearsal
from battlemap.ui.map.canvas import Canvas
from battlemap.ui.map.paths import paint_arrow
from battlemap.ui.map.rings import paint_brackets
from battlemap.ui.map.tool import CommittingTool, Tool
from battlemap.ui.play.controls import PlayControls


class _Sketch(Tool):
    def __init__(self, canvas: Canvas, dropped: Callable[[], object]) -> None:
        super().__init__(canvas)
        self._dropped = dropped

    def press(self, point: QPointF, modifiers: Qt.KeyboardModifier) -> bool:
        if not self.canvas.battle_scene.token_at(point):
            return False
        # Taking up a token is doing without it.
        self.canvas.put_down()
        return self.canvas.tool.press(point, modifiers)

    def drop(self) -> None:
        self._dropped()


class PlanArrows(_Sketch):
    """Draws an arrow for each unit in the plans. Each plan comes with its side's colour."""

    def __init__(
        self, controls: PlayControls, plans: list[tuple[Briefing, str]], dropped: Callable[[], object]
    ) -> None:
        super().__init__(controls.canvas, dropped)
        scene = self.canvas.battle_scene
        self.arrows: list[tuple[QLineF, str]] = []
        for plan, colour in plans:
            for unit, bound in plan.arrows.items():
                token = scene.tokens.get(unit)
                piece = scene.tokens.get(str(bound)) or scene.props.get(str(bound))
                end = piece and piece.body.center() if isinstance(bound, str) else controls.point_of(bound)
                if token and end and (line := QLineF(token.home, end)).length() > 1:
                    margin = min(0.35, 50 / line.length())
                    self.arrows.append(
                        (QLineF(line.pointAt(margin), line.pointAt(1 - margin if piece else 1)), colour)
                    )

    def paint(self, ink: Ink) -> None:
        for line, colour in self.arrows:
            paint_arrow(ink, [line.p1(), line.p2()], colour, self.canvas.zoom, dashed=True)


class Suggestion(_Sketch, CommittingTool):
    def __init__(
        self,
        controls: PlayControls,
        turn: Rehearsal,
        accept: Callable[[], object],
        dropped: Callable[[], object],
    ) -> None:
        super().__init__(controls.canvas, dropped)
        self._accept = accept
        self.unit = turn.decisions[0].unit
        scene = self.canvas.battle_scene
        self._token = scene.tokens.get(self.unit or "")
        self.path = [self._token.home] if self._token else []
        self.targets: list[QRectF] = []
        for cue in turn.cues:
            if cue.kind == "move" and cue.unit == self.unit:
                self.path += map(controls.point_of, cue.path[1:])
        for decision in turn.decisions:
            target: Any = getattr(decision.order, "target", None) or getattr(decision.order, "machine", None)
            if piece := scene.tokens.get(target) or scene.props.get(target):
                self.targets.append(piece.body)
            elif decision.order.do == "move" and (place := scene.props.get(str(vars(decision.order)["to"]))):
                self.path.append(place.body.center())
        facing = getattr(turn.after.units.get(self.unit), "facing", None)
        self._front: int | None = facing.quarters if facing else None

    def commit(self) -> None:
        self._accept()

    def paint(self, ink: Ink) -> None:
        if not self._token:
            return
        zoom, end = self.canvas.zoom, self.path[-1]
        look = replace(self._token.look, front=self._front, badges=(), ready=False)
        if len(self.path) > 1 or look.front != self._token.look.front:
            with ink.aside(end.x(), end.y()):
                with ink.aside(opacity=0.6 if len(self.path) > 1 else 0.9):
                    look.paint(ink)
                ink.box(look.body, None, 7, pen(PATH, 2 / zoom, (3, 2.5)))
        if len(self.path) > 1:
            paint_arrow(ink, self.path, PATH, zoom, dashed=True)
        for body in self.targets:
            paint_brackets(ink, body.center(), zoom, strong=True, whole=True)
            line = QLineF(end, body.center())
            if line.length() > 150:
                margin = 58 / line.length()
                paint_arrow(ink, [line.pointAt(margin), line.pointAt(1 - margin)], ALARM, zoom, dashed=True)
