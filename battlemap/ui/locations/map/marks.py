"""What the GM's map shows beyond the battle itself: the selection, where it can act, and the plan in hand."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QLineF, QMarginsF, QPointF, QRectF

from battlemap.drawing.ink import Ink, pen
from battlemap.drawing.locations.places import HERO_RADIUS
from battlemap.drawing.locations.scene import LocationScene
from battlemap.drawing.palette import ALARM, PATH
from battlemap.rules.core.questions import Choice
from battlemap.rules.locations.model.state import Unit
from battlemap.rules.locations.turns.options import Plan, Planner
from battlemap.ui.map.callout import callout
from battlemap.ui.map.paths import paint_arrow
from battlemap.ui.map.rings import paint_active, paint_brackets, paint_round, paint_selected
from battlemap.ui.play.gm_map import BattleMap

# Past this many in sight, brackets would be a thicket, and slow to draw.
_MOST_BRACKETS = 24


class LocationMarks:
    def __init__(self, gm_map: BattleMap, scene: LocationScene, actor: Callable[[], Unit | None]) -> None:
        self._game, self._canvas, self._odds = gm_map.game, gm_map.canvas, gm_map.odds
        self._scene, self._actor = scene, actor
        self.plan: Plan | None = None
        # The token and the PC under the pointer, which may be too small to bear a name.
        self.pointed: tuple[str | None, str | None] = (None, None)
        self.targets: list[str] = []
        self.places: list[str] = []
        # Beneath the locations, so that an outline never strikes through the PCs on their edges.
        self._canvas.under.append(self._paint_outlines)
        self._canvas.over.append(self._paint)

    def refresh(self, planner: Planner) -> None:
        """Mark what the selected unit can act on or, while a choice waits, what would answer it."""
        waiting = self._game.controller.waiting
        if waiting:
            options = waiting.question.options if isinstance(waiting.question, Choice) else {}
            view = self._game.view
            self.targets = [
                key
                for key in options
                if key in self._scene.tokens and options[key] == view.units[key].unit.short_name
            ]
            self.places = [key for key in options if key in view.battle.region.locations and not self.targets]
        else:
            unit = self._actor()
            self.targets = planner.targets(unit) if unit else []
            self.places = planner.destinations(unit) if unit else []
        self._canvas.redraw()

    def _paint_outlines(self, ink: Ink) -> None:
        plan = self.plan
        goal = plan.to if plan and not plan.target else None
        for place in self.places:
            if place != goal:
                self._outline(ink, place, PATH, 2.5, (3, 2.5))
        if plan and goal:
            self._outline(ink, goal, ALARM if plan.objection else PATH, 4)

    def _paint(self, ink: Ink) -> None:
        tokens, zoom = self._scene.tokens, self._canvas.zoom
        # The tool's hint stands where the key does.
        self._scene.keyed = not self._canvas.tool.hint
        sight = self._canvas.in_sight
        targets = [tokens[key] for key in self.targets if sight.contains(tokens[key].home)]
        for token in targets if len(targets) <= _MOST_BRACKETS else ():
            paint_round(ink, token, zoom, partial(paint_brackets, strong=True))
        actor = self._actor()
        for key in self._game.selection:
            if key in tokens:
                paint_round(ink, tokens[key], zoom, paint_selected)
                if actor:
                    paint_round(ink, tokens[key], zoom, paint_active)
        if self.plan:
            self._paint_plan(ink, self.plan, zoom)
        elif name_tag := self.name_tag():
            callout(ink, *name_tag)

    def point_at(self, unit: str | None = None, pc: str | None = None) -> None:
        if (unit, pc) != self.pointed:
            self.pointed = (unit, pc)
            self._canvas.redraw()

    def name_tag(self) -> tuple[QPointF, str, str] | None:
        """Return the place and two lines of a label for the PC or nameless token under the pointer."""
        (unit, pc), view = self.pointed, self._game.view
        if pc and pc in self._scene.heroes:
            hero = view.battle.party[pc]
            company = f"With {view.battle.units[hero.unit].name}" if hero.unit else ""
            return self._scene.heroes[pc] - QPointF(0, HERO_RADIUS), hero.name, company
        token = self._scene.tokens.get(unit or "")
        if not unit or not token or token.look.at_zoom(self._canvas.zoom).name:
            return None
        shown = view.units[unit]
        return QPointF(token.home.x(), token.body.top()), shown.unit.name, shown.kind.name

    def _outline(
        self, ink: Ink, place: str, colour: str, width: float, dashes: tuple[float, ...] = ()
    ) -> None:
        zoom = self._canvas.zoom
        body = self._scene.props[place].body + QMarginsF(5, 5, 5, 5) / zoom
        ink.box(body, None, 22, pen(colour, width / zoom, dashes))

    def goal_of(self, plan: Plan) -> QRectF:
        """Return the token or the location at which the plan is aimed."""
        return (self._scene.tokens[plan.target] if plan.target else self._scene.props[plan.to or ""]).body

    def _paint_plan(self, ink: Ink, plan: Plan, zoom: float) -> None:
        tokens, colour = self._scene.tokens, ALARM if plan.objection else PATH
        aim = self.goal_of(plan)
        if plan.target:
            paint_round(ink, tokens[plan.target], zoom, partial(paint_brackets, strong=True, whole=True))
        line = QLineF(tokens[plan.unit.id].home, aim.center())
        if line.length() > 170:
            shaft = [line.pointAt(60 / line.length()), line.pointAt(1 - 74 / line.length())]
            paint_arrow(ink, shaft, colour, zoom)
        if not self._odds.sheet:
            above = QPointF(aim.center().x(), aim.top() - 6)
            callout(ink, above, plan.title, plan.objection or plan.detail, warns=bool(plan.objection))
