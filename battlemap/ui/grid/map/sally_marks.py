"""What the map shows of a hero's dash: where they can get to, the path, and its words."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainterPath

from battlemap.drawing.grid.contours import region
from battlemap.drawing.grid.heroes import HeroLook
from battlemap.drawing.grid.looks import centre_of
from battlemap.drawing.ink import Ink
from battlemap.drawing.palette import ALARM, PATH
from battlemap.rules.grid.heroes.sally_planner import Sally, planner_for
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.movement.reach import rows_of
from battlemap.ui.map.callout import Remark
from battlemap.ui.map.paths import paint_arrow


def reach_of_hero(table: GridTable, hero: Hero) -> list[QPainterPath]:
    """Return all that the hero can walk to, and then the part from which they can get back to their unit."""
    planner = planner_for(table, hero)
    masks = (planner.walk.reached, planner.round_trips)
    return [region(rows_of([*planner.board.squares(mask)])) for mask in masks if mask]


def remarks_on(table: GridTable, sally: Sally) -> list[Remark]:
    risk = sally.risk(table)
    return [Remark(sally.title(table), sally.one_way), Remark(risk or "Out of harm's way", bool(risk))]


def paint_sally(ink: Ink, sally: Sally, look: HeroLook, zoom: float) -> None:
    """Draw the dash as an arrow, with a head at each end if the hero comes back."""
    points, colour = [centre_of(each) for each in sally.path], ALARM if sally.one_way else PATH
    with ink.aside(points[-1].x(), points[-1].y(), opacity=0.85, scale=0.75):
        look.at_zoom(0).paint(ink)
    if len(points) > 1:
        points[-1] += (points[-2] - points[-1]) * 0.9
        if sally.returns:
            paint_arrow(ink, points[1::-1], colour, zoom)
        paint_arrow(ink, points, colour, zoom, dashed=sally.one_way)


def comes_from_above(sally: Sally | None, point: QPointF) -> bool:
    """Return whether a label above the point would hide the dash."""
    return sally is not None and centre_of(sally.at).y() < point.y() + 20
