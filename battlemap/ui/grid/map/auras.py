"""The ground that a unit's abilities and machine reach."""

from dataclasses import dataclass

from PySide6.QtCore import QMarginsF, QPointF, QRectF
from PySide6.QtGui import QPainterPath, QPolygonF, QTransform

from battlemap.drawing.grid.looks import area_of, centre_of
from battlemap.drawing.ink import Ink, pen, width_of
from battlemap.drawing.palette import CREAM, faded
from battlemap.drawing.stamps import stamp_in_pixels
from battlemap.rules.grid.abilities import triggers
from battlemap.rules.grid.combat.targets import can_fire
from battlemap.rules.grid.definitions.ability import Ability, Scope, Trigger
from battlemap.rules.grid.definitions.vocabulary import Spread, When, Whom
from battlemap.rules.grid.model.geometry import feet
from battlemap.rules.grid.model.table import GridTable, box_of
from battlemap.rules.grid.model.unit import Unit

_HELPFUL, _HARMFUL, _RANGE = "#8A5C00", "#6B2F8F", "#3B3226"


@dataclass(frozen=True)
class Aura:
    """The area of an ability or a machine's range. A unit is within it if any of its squares is."""

    outline: QPainterPath
    caption: str
    colour: str


def _ring(area: QRectF, reach: int = 0) -> QPainterPath:
    path = QPainterPath()
    path.addRoundedRect(area + QMarginsF(reach, reach, reach, reach), 6, 6)
    return path


def aura_of(table: GridTable, unit: Unit, ability: Ability, scope: Scope) -> Aura:
    origin = triggers.origin_of(table, unit, ability)
    colour = _HARMFUL if scope.to in (Whom.ENEMIES, Whom.AN_ENEMY, Whom.OTHERS) else _HELPFUL
    if scope.area is Spread.ALONG_FRONT:
        return Aura(_ring(area_of(triggers.front_of(origin))), ability.name, colour)
    reach = (
        triggers.feet_reached(table, unit, ability, scope)
        if isinstance(scope, Trigger)
        else scope.within or 0
    )
    outline = _ring(area_of(box_of(origin if scope.area is Spread.IN_RANGE else unit)), reach)
    if scope.area is Spread.IN_FRONT:
        far, wedge, centre = reach + 60, QPainterPath(), centre_of(unit.at)
        turned = QTransform.fromTranslate(centre.x(), centre.y()).rotate(90 * unit.facing.quarters)
        wedge.addPolygon(
            turned.map(QPolygonF([QPointF(), QPointF(-far, -far), QPointF(far, -far), QPointF()]))
        )
        outline &= wedge
    return Aura(outline, ability.name, colour)


def auras_of(table: GridTable, unit: Unit) -> list[Aura]:
    """Return the unit's standing auras and its machine's range. Those of one shape share a caption."""
    found: list[Aura] = []
    for held in table.held_by(unit) if unit.on_field else ():
        ability = table.battle.book.abilities[held.id]
        scopes = [*ability.modifiers, *(each for each in ability.triggers if When.CHOSEN not in each.when)]
        for scope in [each for each in scopes if each.within is not None and not held.ended]:
            aura = aura_of(table, unit, ability, scope)
            twin = next((each for each in found if each.outline == aura.outline), None)
            if not twin:
                found.append(aura)
            elif ability.name not in twin.caption:
                found[found.index(twin)] = Aura(aura.outline, f"{twin.caption} · {ability.name}", twin.colour)
    if unit.machine and unit.on_field and can_fire(table, unit):
        machine = table.machine(unit.machine)
        reach = machine.range or 0
        found.append(Aura(_ring(area_of(machine.box), reach), f"{machine.name}: {feet(reach)}", _RANGE))
    return found


def paint_aura(ink: Ink, aura: Aura, zoom: float, *, strong: bool = False) -> None:
    wash = None if aura.colour == _RANGE else faded(aura.colour, 0.26 if strong else 0.1)
    ink.shape(aura.outline, wash, pen(faded(aura.colour, 0.85), 1.6 / zoom, (4, 3)))


def paint_caption(ink: Ink, aura: Aura, zoom: float) -> None:
    top = aura.outline.boundingRect()
    at, half = QPointF(top.center().x(), top.top() - 8 / zoom), width_of(aura.caption, 12, "bold") / 2 + 8
    stamp_in_pixels(ink, at, half, Ink.haloed, aura.caption, 12, aura.colour, CREAM, "bold")
