"""Putting units and machines down in Prepare, one with each click."""

from typing import Any

from PySide6.QtCore import QPointF

from battlemap.drawing.grid.looks import area_of, centre_of, look_of, machine_look, square_at
from battlemap.drawing.ink import Ink
from battlemap.drawing.palette import ALARM, PATH
from battlemap.rules.core.system import Json
from battlemap.rules.grid.model.bearings import towards_the_enemy
from battlemap.rules.grid.model.geometry import SQUARE_FEET, Facing, Square
from battlemap.ui.grid.prepare.pieces_in_hand import PiecesInHand
from battlemap.ui.grid.prepare.square_tools import SquareTool, paint_ghosts
from battlemap.ui.map.callout import callout
from battlemap.ui.prepare.workshop import Workshop

# In pixels: farther than a hand knocks the mouse while typing.
_DELIBERATE = 30


class Stamping(SquareTool):
    """A tool that puts pieces down. With `once`, they are then selected and the tool is done."""

    def __init__(
        self, workshop: Workshop, in_hand: PiecesInHand, *, once: bool = False, turned: bool = False
    ) -> None:
        super().__init__(workshop)
        # Until the GM turns it, a single new piece faces the enemy.
        self._once, self._turned = once, turned or once
        self._taken_at = workshop.canvas.pointer
        self._load(in_hand)
        each = "Click to put them down" if once else "Each click puts one down"
        manned = " · On a unit, it is manned" if self._bare_machine else ""
        self.hint = f"{each}{manned} · R turns · Esc stops"

    def _load(self, in_hand: PiecesInHand) -> None:
        self.in_hand, view = in_hand, in_hand.view
        self._bare_machine = not view.units and [m.machine.wall for m in view.machines.values()] == [False]
        self._ghosts: list[tuple[Any, QPointF]] = [
            (machine_look(each), centre_of(each.machine.at))
            for each in view.machines.values()
            if each.machine.wall or not each.machine.guard
        ]
        self._ghosts += [(look_of(each), centre_of(each.unit.at)) for each in view.units.values()]
        # Where it last put one down. Over that, the ghost would only complain.
        self._last: Square | None = None

    def move(self, point: QPointF, held: bool) -> None:
        super().move(point, held)
        pointer, was = self.canvas.pointer, self._taken_at
        if pointer is not None and (was is None or (pointer - was).manhattanLength() > _DELIBERATE):
            # The keys now belong to the piece in hand, and no longer to the line that it was typed in.
            self.canvas.setFocus()
        if not self._turned:
            piece = (self.in_hand.pieces.get("units") or self.in_hand.pieces["machines"])[0]
            wanted = towards_the_enemy(self.workshop.battle, piece["side"], self.square)
            if quarters := wanted.quarters - Facing(piece.get("facing", "north")).quarters:
                self._load(self.in_hand.turned(quarters))

    def turn(self, quarters: int) -> bool:
        self._turned = True
        self._load(self.in_hand.turned(quarters))
        self.canvas.redraw()
        return True

    def use(self, start: QPointF, end: QPointF) -> None:
        by = self.in_hand.shift_to(square_at(end))
        pieces, position = self.in_hand.shifted(by), self.game.controller.position
        if self._bare_machine and (crew := self.scene.token_at(end)):
            pieces["machines"][0] |= {"guard": crew}
        self.workshop.deploy(pieces, select=self._once)
        if self.game.controller.position > position:
            self._last = by
            if self._once:
                self.workshop.hold(self.workshop.pointer)

    def preview(self, ink: Ink, start: QPointF, end: QPointF) -> None:
        if (by := self.in_hand.shift_to(self.square)) == self._last:
            return
        self._last, objection = None, self.in_hand.objection(by)
        paint_ghosts(ink, self._ghosts, by, ALARM if objection else PATH)
        if objection:
            area = area_of(self.in_hand.box).translated(QPointF(*by) * SQUARE_FEET)
            callout(ink, QPointF(area.center().x(), area.top()), objection, warns=True)


def machine_keys(template: Json, side: str, **more: object) -> Json:
    return {"id": template["name"], "template": template["name"], "side": side, "at": (10, 10)} | more


def sample_machine(workshop: Workshop, template: Json) -> PiecesInHand:
    return PiecesInHand(workshop.game.controller, {"machines": [machine_keys(template, workshop.side)]})
