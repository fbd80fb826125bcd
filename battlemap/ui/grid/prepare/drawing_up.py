"""Drawing an army up along the line that the GM drags."""

from functools import lru_cache, partial

from PySide6.QtCore import QPointF

from battlemap.drawing.grid.looks import centre_of, square_at
from battlemap.drawing.ink import Ink
from battlemap.drawing.tokens import TokenLook
from battlemap.rules.armies.force import Force
from battlemap.rules.armies.formation import Front, Post, deployment, posts_for, usual_files
from battlemap.rules.armies.muster import in_words
from battlemap.rules.armies.troop import Troop
from battlemap.rules.core.errors import BadInput
from battlemap.rules.grid.fitting import is_fitted
from battlemap.rules.grid.model.bearings import outwards, towards_the_enemy
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.model.unit_card import is_rated
from battlemap.rules.grid.scenario.army import PITCH
from battlemap.ui.grid.prepare.square_tools import FacingStroke, paint_ghosts
from battlemap.ui.map.callout import callout
from battlemap.ui.prepare.workshop import Workshop

_ICONS = {"cavalry": "horse", "skirmisher": "bow", "spear": "spears"}


def is_open_to_fitting(battle: GridBattle) -> bool:
    """Return whether a new army may have the battle fitted: it has not begun, and the GM has set no BR."""
    rated = all(is_rated(unit.card) for unit in battle.units.values())
    return rated and not battle.turn.round and battle.house_rules.scale == 1


class DrawingUp(FacingStroke):
    hint = "Drag along the army's front, or click its middle · R turns it · Esc stops"

    def __init__(self, workshop: Workshop, force: Force, *, fit: bool) -> None:
        super().__init__(workshop)
        self._force, self._fit = force, fit
        self._posts = lru_cache(maxsize=1)(self._draw_up)

    def _front(self, start: QPointF, end: QPointF) -> Front:
        battle, side = self.workshop.battle, self.workshop.side
        middle = battle.field.board.clamp(square_at((start + end) / 2))
        if not self.is_drag(start, end):
            facing = towards_the_enemy(battle, side, middle).turned(self._turned)
            return Front(middle, facing, usual_files(len(self._force.units)))
        across, down = (abs(a - b) for a, b in zip(square_at(start), square_at(end), strict=True))
        facing = outwards(battle, side, middle, across=across >= down).turned(2 * self._turned)
        return Front(middle, facing, max(across, down) // PITCH + 1)

    def _draw_up(self, front: Front, side: str, _step: int) -> dict[str, Post] | str:
        try:
            return posts_for(self.workshop.battle, side, self._force, front)
        except BadInput as error:
            return str(error)

    def use(self, start: QPointF, end: QPointF) -> None:
        battle, library = self.workshop.battle, self.game.controller.library
        pieces = deployment(battle, self.workshop.side, self._force, self._front(start, end), library)
        orders = [{"do": "deploy", **pieces}]
        if self._fit and not is_fitted(battle):
            orders.append({"do": "fit"})
        self.workshop.hold(self.workshop.pointer)
        self.game.submit_all(orders)

    def preview(self, ink: Ink, start: QPointF, end: QPointF) -> None:
        controller, front = self.game.controller, self._front(start, end)
        posts = self._posts(front, self.workshop.side, controller.line[controller.position])
        if isinstance(posts, str):
            callout(ink, end - QPointF(0, 36), posts, warns=True)
            return
        side = self.map.battle.sides[self.workshop.side]
        look = partial(TokenLook, side.colour, side.emblem, front=front.facing.quarters)
        paint_ghosts(
            ink, [(look(_icon(troop)), centre_of(posts[troop.id].at)) for troop in self._force.units]
        )
        callout(ink, end - QPointF(0, 56), in_words(self._force))


def _icon(troop: Troop) -> str:
    by_type = (_ICONS[kind] for kind in troop.grid.types or () if kind in _ICONS)
    return troop.grid.icon or next(by_type, "swords")
