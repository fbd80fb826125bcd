"""Pieces on their way to the grid: how they look, and where they would go."""

from dataclasses import replace
from functools import cache

from battlemap.controller.controller import Controller
from battlemap.rules.core.system import Json
from battlemap.rules.grid.model.geometry import Box, Facing, Square, box_around
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.terrain import MOST_SQUARES, Battlefield, Ground
from battlemap.rules.grid.movement.paths import obstacle
from battlemap.rules.grid.rulebook import rehearse
from battlemap.rules.grid.views.gm import GridView, view_of

_KINDS = ("units", "machines", "heroes")
_MOST_CHECKED = 60


@cache
def _empty_field() -> Battlefield:
    return Battlefield(MOST_SQUARES, MOST_SQUARES, (Ground(),), (((MOST_SQUARES, 0),),) * MOST_SQUARES)


class PiecesInHand:
    """Pieces to put down, given as the keys of a `deploy` order. BadInput says why they could go nowhere."""

    def __init__(self, controller: Controller, pieces: Json) -> None:
        self._controller, self.pieces = controller, pieces
        battle: GridBattle = controller.state
        empty = GridBattle(
            battle.name, _empty_field(), battle.sides, {}, (), battle.house_rules, book=battle.book
        )
        empty = replace(empty, alliances=battle.alliances, measures=battle.measures)
        order = controller.read({"do": "deploy", "force": True, **pieces})
        self.view: GridView = view_of(rehearse(empty, order).commit())
        boxes = [box_around(each.unit.at) for each in self.view.units.values()]
        lefts, tops, rights, bottoms = zip(
            *boxes, *(m.machine.box for m in self.view.machines.values()), strict=True
        )
        self.box: Box = (min(lefts), min(tops), max(rights), max(bottoms))
        self.middle: Square = ((self.box[0] + self.box[2]) // 2, (self.box[1] + self.box[3]) // 2)

    def shifted(self, by: Square, quarters: int = 0) -> Json:
        """Return the pieces' keys after a shift, and a turn of the formation by so many quarters."""

        def moved(piece: Json, *, faces: bool) -> Json:
            if "at" not in piece:
                # A hero who rides with a unit.
                return piece
            x, y = (piece["at"][axis] - self.middle[axis] for axis in (0, 1))
            for _ in range(quarters % 4):
                x, y = -y, x
            facing = Facing(piece.get("facing", "north")).turned(quarters)
            at = self.middle[0] + x + by[0], self.middle[1] + y + by[1]
            return piece | {"at": at} | ({"facing": facing} if faces else {})

        return self.pieces | {
            kind: [moved(each, faces=kind != "heroes") for each in self.pieces[kind]]
            for kind in _KINDS
            if kind in self.pieces
        }

    def turned(self, quarters: int) -> "PiecesInHand":
        """Return these pieces with their whole formation turned clockwise by so many quarters."""
        by = (MOST_SQUARES // 2 - self.middle[0], MOST_SQUARES // 2 - self.middle[1])
        return PiecesInHand(self._controller, self.shifted(by, quarters))

    def shift_to(self, square: Square) -> Square:
        """Return the shift that brings the pieces' middle as near to the square as the map's edges allow."""
        field, (left, top, right, bottom) = self._controller.state.field, self.box
        east = max(-left, min(square[0] - self.middle[0], field.width - 1 - right))
        return east, max(-top, min(square[1] - self.middle[1], field.height - 1 - bottom))

    def objection(self, by: Square) -> str | None:
        """Return why the pieces cannot be put down after this shift, if there is a reason."""
        table = GridTable(self._controller.state)
        if not table.battle.field.contains((self.box[2] + by[0], self.box[3] + by[1])):
            return "The map is too small for them"
        for shown in list(self.view.units.values())[:_MOST_CHECKED]:
            unit, at = shown.unit, (shown.unit.at[0] + by[0], shown.unit.at[1] + by[1])
            stranger = replace(unit, id="", abilities=(), commander=None, leader=None, machine=None)
            if unit.on_field and (reason := obstacle(table, stranger, at)):
                return reason
        return None
