"""Pointing out where units are to go: a brigade's arrow from its banner, and the goal of a stance."""

from PySide6.QtCore import QPointF

from battlemap.drawing.grid.brigades import Banner, paint_arrow
from battlemap.drawing.grid.looks import centre_of
from battlemap.drawing.grid.scene import GridScene
from battlemap.drawing.ink import Ink, pen
from battlemap.drawing.palette import CREAM, PATH, faded
from battlemap.drawing.tokens import BODY
from battlemap.rules.core.directives import Tactic
from battlemap.rules.grid.model.geometry import SPAN, Square, spot, squares_apart
from battlemap.rules.grid.views.brigades import BrigadeView
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.grid.tools.base import PickingSquare
from battlemap.ui.map.callout import callout
from battlemap.ui.map.canvas import Canvas
from battlemap.ui.map.tool import Grip, Tool

_WORDS = {
    Tactic.ADVANCE: "Advance to here",
    Tactic.FALL_BACK: "Fall back to here",
    Tactic.SCREEN: "Screen this line",
}


def banner_at(canvas: Canvas, point: QPointF) -> Banner | None:
    scene = canvas.battle_scene
    return scene.banner_at(point, canvas.zoom) if isinstance(scene, GridScene) else None


def grip_banner(gm_map: GridMap, point: QPointF) -> Tool | None:
    """Return a tool for a press on a banner: a click selects its brigade, and a drag gives it an order."""
    if not (banner := banner_at(gm_map.canvas, point)):
        return None
    brigade = banner.brigade
    return Grip(
        gm_map.canvas, point, lambda: select_brigade(gm_map, brigade), lambda: Commanding(gm_map, brigade)
    )


def pop_up_on_banner(gm_map: GridMap, point: QPointF) -> bool:
    """Show the menu of the brigade whose banner is at the point, and return whether there is one."""
    if banner := banner_at(gm_map.canvas, point):
        select_brigade(gm_map, banner.brigade)
        gm_map.pop_up_on_map(["Unit/brigade"], point)
    return banner is not None


def select_brigade(gm_map: GridMap, brigade: BrigadeView) -> None:
    gm_map.game.select(key for key in brigade.units if gm_map.view.units[key].unit.on_field)


class Commanding(PickingSquare):
    """A tool that aims a brigade's arrow. With no `tactic`, where the arrow points decides the order."""

    hint = "Point at the enemy to attack, or at ground to go there · Arrows and Enter work too · Esc cancels"

    def __init__(self, gm_map: GridMap, brigade: BrigadeView, tactic: Tactic | None = None) -> None:
        super().__init__(gm_map, brigade.at or (0, 0))
        self._brigade, self._tactic = brigade, tactic
        self._start = self.at

    @property
    def tactic(self) -> Tactic:
        if self._tactic:
            return self._tactic
        view, armies, side = self.map.view, self.map.battle.armies, self._brigade.side.id
        pieces = [(s.unit.at, s.unit.side) for s in view.units.values() if s.unit.fighting]
        pieces += [(m.machine.at, m.machine.side) for m in view.machines.values() if m.machine.blocks]
        enemies = [at for at, owner in pieces if armies.get(owner) != armies[side]]
        there, here = (
            min((squares_apart(at, each) for each in enemies), default=10**6) for at in (self.at, self._start)
        )
        if there <= SPAN:
            return Tactic.ATTACK
        if (far := squares_apart(self.at, self._start)) <= 2:
            return Tactic.HOLD
        return Tactic.FALL_BACK if there - here > far / 2 else Tactic.ADVANCE

    def commit(self) -> None:
        self.canvas.put_down()
        self.map.game.order(
            "command", brigade=self._brigade.name, side=self._brigade.side.id, order=self.tactic, to=self.at
        )

    def paint(self, ink: Ink) -> None:
        tactic, end = self.tactic, centre_of(self.at)
        paint_arrow(ink, centre_of(self._start), end, self._brigade.side.colour, tactic)
        callout(ink, end - QPointF(0, 50), _WORDS.get(tactic, tactic.label), self._brigade.name)


class PickingGoal(PickingSquare):
    hint = "Click the place to go to, or use the arrows and Enter. Esc cancels"

    def __init__(self, gm_map: GridMap, units: list[str], at: Square) -> None:
        super().__init__(gm_map, at)
        self._units = units

    def commit(self) -> None:
        self.canvas.put_down()
        self.map.game.order("stance", units=self._units, stance={"kind": "go-to", "at": self.at})

    def paint(self, ink: Ink) -> None:
        centre = centre_of(self.at)
        ink.box(BODY.translated(centre), faded(CREAM, 0.45), 7, pen(PATH, 2 / self.canvas.zoom, (3, 2.5)))
        ink.icon("start", centre, 56, PATH)
        callout(ink, centre - QPointF(0, 52), f"Go to {spot(self.at)}")
