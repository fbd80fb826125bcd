"""Preparing a location map: selecting, adding and joining locations, and putting units in them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QKeyEvent

from battlemap.drawing.ink import Ink, pen
from battlemap.drawing.locations.backdrop import route_pen
from battlemap.drawing.locations.places import NARROWEST, PlaceLook
from battlemap.drawing.palette import CREAM, PATH
from battlemap.drawing.tokens import TokenLook
from battlemap.rules.locations.model.region import Landmark, Terrain
from battlemap.rules.locations.model.state import ENEMY, PARTY
from battlemap.ui.locations.forms import spotlight
from battlemap.ui.locations.map.gm_map import LocationMap
from battlemap.ui.locations.prepare import forms
from battlemap.ui.locations.tools.dragging import DraggingLocation, DraggingPC
from battlemap.ui.map.callout import callout
from battlemap.ui.map.tool import ARROWS, ENTER, Grip, Tool
from battlemap.ui.prepare.selecting import PrepareTool, SelectingPointer
from battlemap.ui.prepare.workshop import Workshop

_MOST_GHOSTS = 8
_STEP = 100


def _outline(ink: Ink, body: QRectF) -> None:
    ink.box(body.adjusted(-6, -6, 6, 6), None, 20, pen(PATH, 3 / ink.painter.transform().m11(), (3, 2.5)))


def _paint_ghosts(ink: Ink, looks: list[TokenLook], at: QPointF) -> None:
    for place, look in reversed(list(enumerate(looks[:_MOST_GHOSTS]))):
        with ink.aside(at.x() + 16 * place, at.y() - 10 * place, opacity=0.8):
            replace(look, badges=(), ready=False, size=1).paint(ink)


class LocationSelector(SelectingPointer):
    map: LocationMap

    def shift(self, start: QPointF, end: QPointF) -> None:
        scene, units = self.scene, self.workshop.chosen
        other, place = scene.token_at(end, units[0]), scene.prop_at(end)
        if place and other and len(units) == 1:
            planner = self.map.planner
            if plan := planner.place(planner.table[units[0]], place, planner.table[other]):
                self.game.do(plan.order)
        elif place:
            self.game.order("arrange", units=units, to=place)

    def paint_shift(self, ink: Ink, start: QPointF, end: QPointF) -> None:
        scene = self.scene
        if place := scene.prop_at(end):
            _outline(ink, scene.props[place].body)
        _paint_ghosts(
            ink, [scene.tokens[key].look for key in self.game.selection if key in scene.tokens], end
        )

    def fixture_at(self, point: QPointF) -> Tool | None:
        gm_map, scene = self.map, self.map.scene
        grip = partial(Grip, self.canvas, point)
        if pc := scene.hero_at(point):
            return grip(partial(spotlight.hero, gm_map, pc), partial(DraggingPC, gm_map, pc))
        if place := gm_map.heading_at(point):
            return grip(
                partial(forms.location, gm_map, place), partial(DraggingLocation, gm_map, place, point)
            )
        if scene.prop_at(point):
            return None
        between = scene.art.route_at(point, 22)
        fixed = partial(self.game.complain, "A route moves with the locations that it joins")
        return grip(partial(forms.route, gm_map, between), fixed) if between else None


class AddingLocation(PrepareTool):
    hint = "Click where the location goes · Esc stops"

    def __init__(self, workshop: Workshop, icon: Landmark) -> None:
        super().__init__(workshop)
        self._icon, sides = icon, workshop.battle.sides
        colours = (sides[ENEMY].colour, sides[PARTY].colour)
        self._look = PlaceLook(
            name=icon.label,
            icon=icon,
            terrain=Terrain.AVERAGE,
            cover=False,
            width=NARROWEST,
            colours=colours,
            held=(False, False),
            links=(),
            heroes=(),
        )

    def use(self, start: QPointF, end: QPointF) -> None:
        forms.new_location(self.map, self._icon, (round(end.x()), round(end.y())))

    def key(self, event: QKeyEvent) -> bool:
        here = self.canvas.centre if self.point is None else self.point
        if event.key() in ARROWS:
            self.move(here + QPointF(*ARROWS[event.key()]) * _STEP, False)
        elif event.key() in ENTER:
            self.use(here, here)
        return event.key() in (*ARROWS, *ENTER)

    def preview(self, ink: Ink, start: QPointF, end: QPointF) -> None:
        with ink.aside(end.x(), end.y(), opacity=0.7):
            self._look.paint(ink)


class PickingLocation(PrepareTool):
    """A tool whose arrows go from one location to the next, and for which Enter is a click on it."""

    def place_at(self, point: QPointF | None) -> str | None:
        return None if point is None else self.scene.prop_at(point)

    def key(self, event: QKeyEvent) -> bool:
        places, here = list(self.workshop.battle.region.locations), self.place_at(self.point)
        if places and event.key() in ARROWS:
            index = places.index(here) + sum(ARROWS[event.key()]) if here else 0
            self.move(self.scene.props[places[index % len(places)]].home, False)
        elif event.key() in ENTER and (point := self.point) is not None:
            self.game.attempt(lambda: self.use(point, point))
        return event.key() in (*ARROWS, *ENTER)

    def preview(self, ink: Ink, start: QPointF, end: QPointF) -> None:
        if place := self.place_at(end):
            _outline(ink, self.scene.props[place].body)


class AddingRoute(PickingLocation):
    hint = "Drag from one location to another, or click one and then the other · Esc stops"

    def __init__(self, workshop: Workshop, terrain: Terrain) -> None:
        super().__init__(workshop)
        self._terrain = terrain
        self._first: str | None = None

    def use(self, start: QPointF, end: QPointF) -> None:
        one, other = self._first or self.place_at(start), self.place_at(end)
        self._first = one if one == other and not self._first else None
        if one and other and one != other:
            self.game.submit("route", between=(one, other), terrain=self._terrain)

    def drop(self) -> None:
        self.start = self._first = None

    def preview(self, ink: Ink, start: QPointF, end: QPointF) -> None:
        super().preview(ink, start, end)
        if first := self._first or self.place_at(self.start):
            for stroke in (pen(CREAM, 26), route_pen(self._terrain, 8)):
                ink.style(None, stroke).drawLine(self.scene.props[first].home, end)


class PlacingUnits(PickingLocation):
    """A tool that puts units down. `put` is given the location that is clicked."""

    hint = "Click a location to put them there · Esc stops"

    def __init__(
        self, workshop: Workshop, looks: Callable[[], list[TokenLook]], put: Callable[[str], object]
    ) -> None:
        super().__init__(workshop)
        self._looks, self._put = looks, put

    def use(self, start: QPointF, end: QPointF) -> None:
        if place := self.place_at(end):
            self._put(place)
        elif not self.workshop.battle.region.locations:
            self.game.complain("Units stand in locations: add one from the Map tab first")

    def preview(self, ink: Ink, start: QPointF, end: QPointF) -> None:
        super().preview(ink, start, end)
        _paint_ghosts(ink, looks := self._looks(), end)
        if len(looks) > 1:
            callout(ink, end - QPointF(0, 60), f"{len(looks)} units")
