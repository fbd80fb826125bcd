"""Pointing at the grid: what a hover, a click, a drag or a right click begins."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QKeyEvent

from battlemap.drawing.grid.heroes import RADIUS
from battlemap.drawing.grid.looks import centre_of, square_at
from battlemap.rules.grid.model.areas import cells_of
from battlemap.rules.grid.model.geometry import shared_squares
from battlemap.rules.grid.model.table import Piece
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.options import Plan
from battlemap.ui.grid.map.marks import HANDLE_PIXELS
from battlemap.ui.grid.tools.base import GridTool
from battlemap.ui.grid.tools.commanding import banner_at, grip_banner, pop_up_on_banner
from battlemap.ui.grid.tools.moving import Moving, Turning
from battlemap.ui.grid.tools.moving_hero import place_hero
from battlemap.ui.grid.tools.placing import PlacingUnit, move_machine, move_marker
from battlemap.ui.map.tool import ARROWS, Grip, Tool


class GridPointer(GridTool):
    """The tool in hand between gestures."""

    def walking(self, hero: str) -> Tool:
        """Return the tool that moves a hero by the rules."""
        raise NotImplementedError

    def _on_handle(self, point: QPointF) -> bool:
        handle = self.map.marks.handle()
        return handle is not None and QLineF(handle, point).length() * self.canvas.zoom <= HANDLE_PIXELS

    def attack_on(self, piece: Piece | None) -> Plan | None:
        """Return the attack that a click on the piece would make, if it belongs to an enemy."""
        planner, active = self.planner, self.planner.active
        if not (piece and piece.on_field and piece.side and active and self.map.marks.idle):
            return None
        return planner.attack(active, piece) if planner.table.hostile(active, piece) else None

    def _prop_at(self, point: QPointF, keys: Iterable[str], radius: float) -> str | None:
        props = self.canvas.battle_scene.props
        near = (key for key in keys if key in props and QLineF(props[key].home, point).length() <= radius)
        return next(near, None)

    def marker_at(self, point: QPointF) -> str | None:
        return self._prop_at(point, self.map.battle.markers, 17)

    def hero_at(self, point: QPointF) -> str | None:
        return self._prop_at(point, reversed(self.map.battle.heroes), RADIUS + 1)

    def move(self, point: QPointF, held: bool) -> None:
        small = self.marker_at(point) or self.hero_at(point) or banner_at(self.canvas, point)
        covered = self._on_handle(point) or bool(small)
        unit, shown = None if covered else self.piece_at(point), self.map.marks.plan
        grabs = covered or (unit is not None and unit is self.planner.active)
        self.canvas.show_hand(pointing=bool(unit), grabbing=grabs)
        if not (unit and shown and shown.target == unit.id):
            self.map.preview(self.attack_on(unit), "Click")

    def leave(self) -> None:
        self.drop()

    def press(self, point: QPointF, modifiers: Qt.KeyboardModifier) -> bool:
        gm_map, piece, marker = self.map, self.piece_at(point), self.marker_at(point)
        freely = bool(modifiers & Qt.KeyboardModifier.ShiftModifier)
        if self._on_handle(point) and self.planner.active:
            self.canvas.take_up(Turning(gm_map, self.planner.active))
        elif grip := grip_banner(gm_map, point):
            self.canvas.take_up(grip)
        elif hero := self.hero_at(point):
            carry = partial(place_hero, gm_map, hero) if freely else partial(self.walking, hero)
            self.canvas.take_up(Grip(self.canvas, point, partial(gm_map.select_hero, hero), carry))
        elif marker:
            move_marker(gm_map, gm_map.view.markers[marker], point)
        elif not piece:
            return False
        elif modifiers & Qt.KeyboardModifier.ControlModifier:
            gm_map.game.toggle(piece.id) if isinstance(piece, Unit) else gm_map.select(piece)
        elif freely and not isinstance(piece, Unit):
            move_machine(gm_map, gm_map.view.machines[piece.id], point)
        else:
            click = partial(self._click, piece, None if freely else self.attack_on(piece))
            drag = partial(self._drag, piece, point, freely)
            self.canvas.take_up(Grip(self.canvas, point, click, drag))
        return True

    def _click(self, piece: Piece, attack: Plan | None) -> None:
        spent = self.planner.battle.turn.acted
        if not attack or attack.objection:
            self.map.select(piece)
        # With its action spent, or on a wall out of reach, a click is most likely a wish to see the card.
        if attack and not (attack.objection and (spent or not isinstance(piece, Unit))):
            self.map.game.do(attack.order)

    def _drag(self, unit: Piece, pressed: QPointF, freely: bool) -> Tool | None:
        if not isinstance(unit, Unit):
            self.map.game.complain(f"Hold Shift to drag {unit.name} to another place")
            return None
        grip = pressed - centre_of(unit.at)
        if freely or not unit.on_field:
            return PlacingUnit(self.map, unit.at, partial(self.planner.place, unit), grip)
        return Moving(self.map, unit, grip)

    def right_click(self, point: QPointF) -> None:
        gm_map, piece = self.map, self.piece_at(point)
        if pop_up_on_banner(gm_map, point):
            return
        gm_map.marker, gm_map.square = self.marker_at(point), square_at(point)
        if hero := self.hero_at(point):
            gm_map.select_hero(hero)
        elif piece and piece.id not in gm_map.game.selection and not gm_map.marker:
            gm_map.select(piece)
        self.drop()
        box = (*gm_map.square, *gm_map.square)
        spell = ["Spell"] if any(cells_of(each.area).count(box) for each in gm_map.view.lasting) else []
        gm_map.pop_up_on_map(["Unit/hero"] if hero else spell + self._menu_for(piece), point)

    def _menu_for(self, piece: Piece | None) -> list[str]:
        """Return the sections of the context menu for a right click on this piece, or on bare ground."""
        gm_map = self.map
        if gm_map.marker:
            return ["Marker"]
        if isinstance(piece, Unit):
            return [*(["Unit/turn"] if piece is self.planner.active else []), "Unit/rulings", "Unit/edit"]
        if piece:
            return ["Battle/machine"]
        if any(shared_squares(each, (*gm_map.square, *gm_map.square)) for each in gm_map.view.hazards):
            return ["Hazard"]
        return ["View/zoom", "View/tools", "Battle/set-up", "Battle/pieces"]

    def key(self, event: QKeyEvent) -> bool:
        if event.key() not in ARROWS:
            return False
        if hero := self.map.marks.hero_in_hand():
            self.canvas.take_up(self.walking(hero.id))
        elif self.planner.active and self.map.marks.idle:
            self.canvas.take_up(Moving(self.map, self.planner.active))
        else:
            return False
        return self.canvas.tool.key(event)
