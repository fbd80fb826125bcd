"""The gestures on a war's map."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt

from battlemap.drawing.ink import Ink, pen
from battlemap.drawing.palette import CREAM, PATH
from battlemap.rules.core.names import counted
from battlemap.rules.war.marching import bound_for
from battlemap.rules.war.state import Army
from battlemap.ui.map.rings import paint_round, paint_selected
from battlemap.ui.map.tool import Grip, Tool
from battlemap.ui.war.gm_map import WarMap

_ROUND_A_PLACE = QRectF(-215, -160, 430, 350)


class _Dragging(Tool):
    def __init__(self, war_map: WarMap) -> None:
        super().__init__(war_map.canvas)
        self.map, self.point = war_map, QPointF()
        self.over: str | None = None

    def move(self, point: QPointF, held: bool) -> None:
        self.point, self.over = point, self.map.scene.prop_at(point)
        self.canvas.redraw()

    def ring(self, ink: Ink) -> None:
        if self.over:
            box = _ROUND_A_PLACE.translated(self.map.scene.props[self.over].home)
            ink.box(box, None, 30, pen(PATH, 3 / self.canvas.zoom, (3, 2)))


class CarryingArmy(_Dragging):
    """Drags an army. It marches to the place that it is dropped on or, `freely`, is put there at once."""

    def __init__(self, war_map: WarMap, army: str, *, freely: bool) -> None:
        super().__init__(war_map)
        self._army, self._freely = war_map.war.armies[army], freely
        self._bound: Army | None = None
        war_map.game.select([army])

    def move(self, point: QPointF, held: bool) -> None:
        super().move(point, held)
        way = bound_for(self.map.war, self._army, self.over) if self.over else None
        self._bound = way[0] if way and not self._freely else None
        name = self.map.war.places[self.over].name if self.over else ""
        marching = f"{counted(way[1], 'day')} to {name}" if way else f"No road leads to {name}"
        self.hint = "Drop it on a place" if not name else f"Put it at {name}" if self._freely else marching

    def release(self, point: QPointF) -> None:
        self.canvas.put_down()
        if self.over and self._freely:
            self.map.game.order("edit", army=self._army.id, at=self.over)
        elif self.over:
            self.map.game.order("march", army=self._army.id, to=self.over)
        else:
            self.map.game.complain(f"Drop {self._army.name} on a place")

    def paint(self, ink: Ink) -> None:
        self.ring(ink)
        if self._bound:
            self.map.scene.paint_ways(ink, [self._bound], self.canvas.in_sight)
        with ink.aside(self.point.x(), self.point.y(), opacity=0.7):
            self.map.scene.tokens[self._army.id].look.paint(ink)


class CarryingPlace(_Dragging):
    def __init__(self, war_map: WarMap, place: str, grip: QPointF) -> None:
        super().__init__(war_map)
        self._sprite, self._place = war_map.scene.props[place], place
        self._offset = self._sprite.home - grip

    def release(self, point: QPointF) -> None:
        self.canvas.put_down()
        self.map.game.order(
            "place", place={"id": self._place, "position": (point + self._offset).toPoint().toTuple()}
        )

    def paint(self, ink: Ink) -> None:
        at = self.point + self._offset
        with ink.aside(at.x(), at.y(), opacity=0.7):
            self._sprite.look.paint(ink)


class WarPointer(Tool):
    """Armies are selected and dragged. A click on a place or a road's days is handed on."""

    def __init__(
        self,
        war_map: WarMap,
        place: Callable[[str], object],
        road: Callable[[str, str], object],
        *,
        preparing: bool,
    ) -> None:
        super().__init__(war_map.canvas)
        self.map, self._place, self._road, self._preparing = war_map, place, road, preparing

    def press(self, point: QPointF, modifiers: Qt.KeyboardModifier) -> bool:
        scene, freely = self.map.scene, self._preparing or bool(modifiers & Qt.KeyboardModifier.ShiftModifier)
        grip = partial(Grip, self.canvas, point)
        complain = self.map.game.complain
        if army := scene.token_at(point):
            carry = partial(CarryingArmy, self.map, army, freely=freely)
            self.canvas.take_up(grip(partial(self.map.game.select, [army]), carry))
        elif road := scene.road_at(point):
            fixed = partial(complain, "A road moves with the places that it joins")
            self.canvas.take_up(grip(partial(self._road, *road), fixed))
        elif place := scene.prop_at(point):
            drag = partial(CarryingPlace, self.map, place, point)
            fixed = partial(complain, "Hold Shift to drag a place")
            self.canvas.take_up(grip(partial(self._place, place), drag if freely else fixed))
        else:
            return False
        return True

    def right_click(self, point: QPointF) -> None:
        if army := self.map.scene.token_at(point):
            self.map.game.select([army])
            self.map.pop_up_on_map(["Unit"], point)

    def paint(self, ink: Ink) -> None:
        for key in () if self._preparing else self.map.game.selection:
            if token := self.map.scene.tokens.get(key):
                paint_round(ink, token, self.canvas.zoom, paint_selected)


class Clicking(Tool):
    """Hands each click on, with the place that it fell on, if any."""

    def __init__(self, war_map: WarMap, hint: str, use: Callable[[QPointF, str | None], object]) -> None:
        super().__init__(war_map.canvas)
        self.map, self.hint, self._use = war_map, hint, use

    def press(self, point: QPointF, modifiers: Qt.KeyboardModifier) -> bool:
        self._use(point, self.map.scene.prop_at(point))
        return True


class DrawingRoad(_Dragging):
    hint = "Drag from one place to another"

    def __init__(self, war_map: WarMap, ask: Callable[[str, str], object]) -> None:
        super().__init__(war_map)
        self._ask = ask
        self._from: str | None = None

    def press(self, point: QPointF, modifiers: Qt.KeyboardModifier) -> bool:
        self._from = self.map.scene.prop_at(point)
        return self._from is not None

    def release(self, point: QPointF) -> None:
        one, other, self._from = self._from, self.map.scene.prop_at(point), None
        self.canvas.redraw()
        if one and other and one != other:
            self._ask(one, other)
        elif one:
            self.map.game.complain("A road must end at another place")

    def drop(self) -> None:
        self._from = self.over = None

    def paint(self, ink: Ink) -> None:
        self.ring(ink)
        if self._from:
            for colour, width in ((CREAM, 7), (PATH, 3)):
                ink.style(None, pen(colour, width / self.canvas.zoom)).drawLine(
                    QLineF(self.map.scene.props[self._from].home, self.point)
                )
