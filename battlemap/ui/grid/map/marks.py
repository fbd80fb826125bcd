"""What the GM's map shows beyond the battle itself: reach, targets, the selection and the plan in hand."""

from dataclasses import replace

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath

from battlemap.drawing.grid.contours import region
from battlemap.drawing.grid.heroes import RADIUS, hero_look
from battlemap.drawing.grid.looks import centre_of
from battlemap.drawing.ink import Ink, pen
from battlemap.drawing.palette import ALARM, CREAM, GOLD, INK, NIGHT, PATH, faded
from battlemap.drawing.stamps import stamp, stamp_in_pixels
from battlemap.drawing.tokens import BODY, TokenLook, paint_badge, paint_token
from battlemap.rules.grid.combat.targets import has_flanks
from battlemap.rules.grid.model.geometry import Facing
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.movement.reach import covered_rows
from battlemap.rules.grid.options import Plan, Planner
from battlemap.rules.grid.orders import Deed
from battlemap.rules.grid.play import sallies
from battlemap.rules.grid.play.hero_turns import no_deed, not_their_turn
from battlemap.ui.grid.map.auras import Aura, auras_of, paint_aura, paint_caption
from battlemap.ui.grid.map.sally_marks import paint_sally, reach_of_hero
from battlemap.ui.map.callout import callout
from battlemap.ui.map.canvas import Canvas
from battlemap.ui.map.paths import paint_path
from battlemap.ui.map.rings import paint_active, paint_brackets, paint_selected
from battlemap.ui.play.open_battle import OpenBattle

HANDLE_PIXELS = 11
_MOST_AURAS = 12


class GridMarks:
    def __init__(self, game: OpenBattle, canvas: Canvas) -> None:
        self._game, self._canvas = game, canvas
        self.plan: Plan | None = None
        # The look of a planned unit that is not on the map yet.
        self.newcomer: TokenLook | None = None
        # The selected machine or wall.
        self.machine: str | None = None
        self.hero: str | None = None
        self.refresh()
        canvas.under.append(self._paint_under)
        canvas.over.append(self._paint_over)

    def refresh(self) -> None:
        self.planner = Planner(self._game.controller.state)
        reach = self.planner.reach
        self.reach = region(covered_rows(reach)) if reach and reach.stops else QPainterPath()
        self._heroes_reach: dict[str, list[QPainterPath]] = {}
        self.proposal = self.planner.flight()
        waiting = self._game.controller.waiting
        self.under_way = self.planner.under_way(waiting.order) if waiting else None
        # The dash of a deed that waits for its dice.
        deed = waiting.order if waiting and isinstance(waiting.order, Deed) and waiting.order.sally else None
        self._dash = sallies.offer(self.planner.table, deed)[1] if deed else None
        self.find_auras()

    def find_auras(self) -> None:
        table = self.planner.table
        self.auras = [
            aura for key in self._game.selection[-_MOST_AURAS:] for aura in auras_of(table, table[key])
        ]

    @property
    def idle(self) -> bool:
        """Whether the active unit is free to be given an order."""
        return self.planner.active is not None and not self._game.controller.waiting

    def hero_in_hand(self) -> Hero | None:
        """Return the hero whom the map's gestures are for: the selected one in their turn, or a lone one."""
        table = self.planner.table
        key = self.hero if self.hero in table.turn.heroes else table.turn.active
        if not key or key not in table.heroes or self._game.controller.waiting:
            return None
        hero = table.hero(key)
        # Once a rider has done their deed, the map is their unit's again.
        free = not (no_deed(table, hero) if hero.unit else not_their_turn(table, hero))
        return hero if free and hero.fighting and table.is_present(hero) else None

    def handle(self) -> QPointF | None:
        """Return where the active unit's facing handle is in the scene, if it may turn."""
        unit = self.planner.active
        if not unit or not self.idle or unit.guarding or not has_flanks(self.planner.table, unit):
            return None
        facing: Facing = self.plan.facing if self.plan and self.plan.unit is unit else unit.facing
        return centre_of(unit.at) + QPointF(*facing.step) * (52 + 9 / self._canvas.zoom)

    def _auras_in(self, seen: QRectF) -> list[Aura]:
        return [aura for aura in self.auras if seen.intersects(aura.outline.controlPointRect())]

    def _paint_under(self, ink: Ink) -> None:
        seen = self._canvas.in_sight
        view, hero = self._game.view, self.hero_in_hand()
        if hero and hero.id not in self._heroes_reach:
            self._heroes_reach[hero.id] = reach_of_hero(self.planner.table, hero)
        up = view.heroes[hero.id] if hero else None if self._game.controller.waiting else view.active
        for reach in self._heroes_reach[hero.id] if hero else [self.reach]:
            if up and seen.intersects(reach.controlPointRect()):
                with ink.aside():
                    # Its edges all run along the grid, and filling it unsmoothed is much quicker.
                    ink.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
                    edge = pen(faded(up.side.colour, 0.8), 2 / self._canvas.zoom)
                    edge.setJoinStyle(Qt.PenJoinStyle.MiterJoin)
                    ink.shape(reach, faded(up.side.colour, 0.15), edge)
        for aura in self._auras_in(seen):
            paint_aura(ink, aura, self._canvas.zoom)

    def _paint_over(self, ink: Ink) -> None:
        tokens, zoom = self._canvas.battle_scene.tokens, self._canvas.zoom
        active = self._game.view.turn.active
        for aura in self._auras_in(self._canvas.in_sight):
            paint_caption(ink, aura, zoom)
        for unit in self._game.selection:
            if unit in tokens and (unit != active or len(self._game.selection) > 1):
                paint_selected(ink, tokens[unit].pos(), zoom)
        if active in tokens:
            paint_active(ink, tokens[active].pos(), zoom)
        if self.machine and (chosen := self._canvas.battle_scene.sprite(self.machine)):
            paint_selected(ink, chosen.pos(), zoom, chosen.look.body)
        near = {*self.planner.targets, *self.planner.marks}
        # Every section of a wall in range would be marked, which says little, so only units are.
        for unit in (
            (near | self.planner.charges.keys()) & tokens.keys()
            if self.idle and not self.hero_in_hand()
            else ()
        ):
            paint_brackets(ink, tokens[unit].pos(), zoom, strong=unit in near)
        riders = self._game.view.markers | {key: each.hero for key, each in self._game.view.heroes.items()}
        props, up = self._canvas.battle_scene.props, self._game.view.turn.heroes
        for key, marker in riders.items():
            if key in props and (key == self.hero or (key in up and not self._game.view.heroes[key].idle)):
                ring = pen(CREAM if key == self.hero else GOLD, 3 / zoom)
                ink.disc(props[key].pos(), RADIUS + 2 + 2 / zoom, None, ring)
            if key in props and marker.unit and marker.unit in (active, *self._game.selection):
                # A ring would otherwise be drawn through it.
                rider = props[key]
                with ink.aside(rider.x(), rider.y()):
                    rider.look.at_zoom(zoom).paint(ink)
        if plan := self.plan or (self.proposal if self.idle else self.under_way):
            self._paint_plan(ink, plan, zoom)
        if self._dash:
            paint_sally(ink, self._dash, hero_look(self._game.view.heroes[self._dash.hero]), zoom)
        if (handle := self.handle()) is not None and not (self.plan and self.plan.path):
            stamp_in_pixels(ink, handle, 11, _paint_handle)

    def _paint_plan(self, ink: Ink, plan: Plan, zoom: float) -> None:
        tokens, end = self._canvas.battle_scene.tokens, centre_of(plan.at)
        colour = ALARM if plan.objection else PATH
        look = self.newcomer or tokens[plan.unit.id].look
        if plan.title:
            with ink.aside(end.x(), end.y()):
                with ink.aside(opacity=0.55 if plan.path else 0.9):
                    stamp(ink, QPointF(), BODY.right() + 4, _paint_ghost, look, plan.facing)
                ink.box(BODY, None, 7, pen(colour, 2 / zoom, (3, 2.5)))
        if plan.path:
            paint_path(ink, [centre_of(square) for square in (plan.unit.at, *plan.path)], colour, zoom)
        if not plan.objection and (target := self._canvas.battle_scene.sprite(plan.target or "")):
            paint_brackets(ink, target.pos(), zoom, strong=True, whole=True, body=target.look.body)
            if not plan.path and QLineF(end, target.pos()).length() > 150:
                _paint_sight(ink, QLineF(end, target.pos()), zoom)
        for threat in plan.threats:
            paint_badge(ink, "swords", tokens[threat].pos() + QPointF(-44, -46), ALARM)
        if plan.title and not plan.target:
            above = end - QPointF(0, 52 if plan.path else 52 + 22 / zoom)
            callout(ink, above, plan.title, plan.objection or plan.detail, warns=bool(plan.objection))


def _paint_handle(ink: Ink) -> None:
    ink.disc(QPointF(), 9, GOLD, pen(INK, 1.2))
    ink.icon("turn", QPointF(), 12, NIGHT)


def _paint_ghost(ink: Ink, look: TokenLook, facing: Facing) -> None:
    front = None if look.front is None else facing.quarters
    paint_token(ink, replace(look, front=front, badges=()), shadow=False)


def _paint_sight(ink: Ink, line: QLineF, zoom: float) -> None:
    margin = 62 / line.length()
    ink.style(None, pen(ALARM, 2 / zoom, (1, 3))).drawLine(line.pointAt(margin), line.pointAt(1 - margin))
