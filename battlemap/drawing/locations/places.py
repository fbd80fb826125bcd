"""A location as a named area that holds both line-ups, their engagements and the PCs."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import ceil

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath

from battlemap.drawing.ink import CENTRE, Ink, paragraph, pen, plain, width_of
from battlemap.drawing.palette import CREAM, GOLD, INK, NIGHT, faded, mix
from battlemap.drawing.sprites import SameAtAnyZoom
from battlemap.drawing.tokens import paint_badge
from battlemap.rules.core.modifiers import signed
from battlemap.rules.locations.model.region import Terrain

HEIGHT, HEADER = 340, 76
_PITCH, _EDGE, _FEWEST, _MOST = 110, 14, 3, 4
NARROWEST, WIDEST = (count * _PITCH + 2 * _EDGE for count in (_FEWEST, _MOST))
HERO_RADIUS, _PLATE_PITCH = 21, 56
EMBER = "#C4500F"
TERRAIN_COLOURS = {
    Terrain.FAVOURABLE: "#2E6B3C",
    Terrain.AVERAGE: "#4E3B28",
    Terrain.DIFFICULT: "#A85A10",
    Terrain.VERY_DIFFICULT: "#7A2D66",
    Terrain.IMPASSABLE: "#2B2622",
}
Point = tuple[float, float]


def width_for(most: int) -> int:
    """Return the width of a location whose longer line-up has `most` units."""
    return min(_MOST, max(_FEWEST, most)) * _PITCH + 2 * _EDGE


def plate_for(count: int) -> tuple[float, float] | None:
    """Return the size of the plates that so many units have in two rows, or None if they have squares."""
    return (_MOST * _PITCH / ceil(count / 2) - 6, _PLATE_PITCH - 4) if _MOST < count <= 2 * _MOST else None


def line_up(count: int, most: int, *, enemy: bool) -> tuple[list[Point], float]:
    """Return where each of a side's tokens stands, and their size. A crowd shrinks to fit the location."""
    rows = max(range(1, 40), key=lambda rows: min(_MOST / ceil(count / rows), 1.1 / rows))
    across = ceil(count / rows)
    size = min(1, _MOST / across, 1.1 / rows)
    wide = deep = _PITCH * size
    if plate_for(count):
        rows, across, size = 2, ceil(count / 2), 1
        wide, deep = _MOST * _PITCH / across, _PLATE_PITCH
    left, y = -min(most, _MOST) * _PITCH / 2, -32 if enemy else 105
    # The first rank is the one nearest the other side.
    away = -deep if enemy else deep
    return [
        (left + (n % across + 0.5) * wide, y + (n // across - (rows - 1) / 2) * away) for n in range(count)
    ], size


def hero_point(place: int, count: int, width: float) -> QPointF:
    step = min(2 * HERO_RADIUS + 5, (width - 70) / max(1, count - 1))
    return QPointF(width / 2 - 32 - (count - 1 - place) * step, HEIGHT / 2 + 7)


def initials(name: str, party: Iterable[str]) -> str:
    """Return a PC's initial, or two letters if another PC's name begins with the same."""
    alike = [other for other in party if other != name and other[:1].upper() == name[:1].upper()]
    letters = [(place, letter) for place, letter in enumerate(name) if place and letter.isalnum() and alike]
    own = (letter for place, letter in letters if all(other[place : place + 1] != letter for other in alike))
    return name[:1].upper() + next(own, letters[0][1] if letters else "")


def paint_hero(
    ink: Ink, name: str, centre: QPointF, radius: float, *, well: bool = True, party: Iterable[str] = ()
) -> None:
    mark = initials(name, party)
    ink.disc(centre, radius, GOLD if well else "#9C978C", pen(INK, radius / 10))
    ink.centred(mark, centre, round(radius * (0.9 if mark[1:] else 1.1)), NIGHT)


def terrain_text(terrain: Terrain) -> str:
    plain_going = terrain in (Terrain.AVERAGE, Terrain.IMPASSABLE)
    return terrain.label if plain_going else f"{terrain.label} {signed(terrain.modifier)}"


@dataclass(frozen=True, slots=True)
class PlaceLook:
    name: str
    icon: str
    terrain: Terrain
    cover: bool
    width: int
    # The enemy's colour and the party's; and whether anyone stands in each half.
    colours: tuple[str, str]
    held: tuple[bool, bool]
    # Each engagement: from the foot of the enemy's token to the head of the party's.
    links: tuple[tuple[Point, Point], ...]
    # Each PC's name, and whether they are well.
    heroes: tuple[tuple[str, bool], ...]
    # The name and the icon of the event being played here.
    event: tuple[str, str] | None = None
    distant: bool = False
    # Every PC's name, to tell these apart from.
    party: tuple[str, ...] = ()

    @property
    def body(self) -> QRectF:
        return QRectF(-self.width / 2, -HEIGHT / 2, self.width, HEIGHT)

    def legible(self, least: int) -> "PlaceLook":
        return replace(self, distant=True) if least > 20 else self

    def at_zoom(self, zoom: float) -> "PlaceLook":
        return replace(self, distant=True) if zoom < 0.3 else self

    def paint(self, ink: Ink) -> None:
        body, outline = self.body, QPainterPath()
        outline.addRoundedRect(body, 16, 16)
        ink.shadow(body, 16, 9)
        if self.event:
            for spread in (22, 13):
                ink.shape(outline, None, pen(faded("#FF8A2B", 0.25), spread))
        with ink.inside(outline):
            for colour, top, bottom in zip(self.colours, (body.top(), 37), (37, body.bottom()), strict=True):
                half = QRectF(body.left(), top - 1, self.width, bottom - top + 2)
                ink.box(half, mix("#F6EFDA", colour, 0.09))
            ink.box(
                QRectF(body.left(), body.top(), self.width, HEADER), "#F3CD98" if self.event else "#E3D5AE"
            )
            ink.box(QRectF(body.left(), body.top() + HEADER, self.width, 1.5), faded(INK, 0.3))
        ink.shape(outline, None, pen(EMBER, 4) if self.event else pen("#6B5B41", 2.4))
        self._paint_heading(ink)
        if not self.distant and not self.held[0]:
            text, y = ("No enemy here", -30) if self.held[1] else ("No troops here", 37)
            ink.text(text, 0, y, 28, faded(INK, 0.55), "italic", align=CENTRE)
        for start, end in self.links:
            self._paint_link(ink, QPointF(*start), QPointF(*end))
        for place, (name, well) in enumerate(self.heroes):
            centre = hero_point(place, len(self.heroes), self.width)
            paint_hero(ink, name, centre, HERO_RADIUS, well=well, party=self.party)

    def _paint_link(self, ink: Ink, start: QPointF, end: QPointF) -> None:
        middle, path = (start + end) / 2, QPainterPath(start)
        path.cubicTo(QPointF(start.x(), middle.y() + 6), QPointF(end.x(), middle.y() - 6), end)
        ink.shape(path, None, pen(NIGHT, 10 if self.distant else 4.5))
        if len(self.links) <= _MOST and not self.distant:
            paint_badge(ink, "swords", middle)

    def _paint_heading(self, ink: Ink) -> None:
        left, top, room = -self.width / 2 + 72, -HEIGHT / 2, self.width - 86
        ink.icon(self.icon, QPointF(left - 34, top + 38), 46, INK)
        if self.distant:
            ink.text(self.name, left, top + 38, 56, INK, "bold", room=room, least=36)
            return
        ink.text(self.name, left, top + 26, 38, "#241D14", "serif", room=room, least=26)
        taken = ink.text(
            terrain_text(self.terrain), left, top + 58, 20, TERRAIN_COLOURS[self.terrain], "bold"
        )
        if self.cover:
            ink.text(" · Cover", left + taken, top + 58, 20, INK, "bold")
        if self.event:
            name, icon = self.event
            width = min(self.width - 40, width_of(name, 20, "bold") + 58)
            pill = QRectF(self.width / 2 - 16 - width, top - 25, width, 36)
            ink.box(pill, EMBER, 18, pen(CREAM, 2))
            ink.icon(icon, QPointF(pill.left() + 23, pill.center().y()), 24, CREAM)
            ink.text(name, pill.left() + 41, pill.center().y(), 20, "#FFFFFF", "bold", room=width - 52)


@dataclass(frozen=True, slots=True)
class Proclamation(SameAtAnyZoom):
    """The card that shows the current scene of a battle that has no map."""

    heading: str
    title: str
    icon: str
    text: str
    heroes: tuple[str, ...]

    body = QRectF(-380, -255, 760, 510)

    def paint(self, ink: Ink) -> None:
        ink.shadow(self.body, 18, 12)
        ink.box(self.body, "#F6EFDA", 18, pen("#6B5B41", 2.4))
        ink.box(self.body.adjusted(12, 12, -12, -12), None, 10, pen(faded(INK, 0.3), 1))
        ink.icon(self.icon, QPointF(0, -175), 92, EMBER)
        ink.text(self.heading, 0, -102, 17, EMBER, "caps", align=CENTRE, room=680)
        ink.text(self.title, 0, -56, 60, "#241D14", "serif", align=CENTRE, room=680, least=30)
        runs = plain(self.text, INK)
        size = next((size for size in range(30, 14, -2) if paragraph(runs, size, 640, "italic")[1] < 165), 14)
        ink.wrapped(runs, -320, -2, size, 640, "italic")
        step = min(130, 680 / max(1, len(self.heroes)))
        for place, name in enumerate(self.heroes):
            x = (place - (len(self.heroes) - 1) / 2) * step
            paint_hero(ink, name, QPointF(x, 186), HERO_RADIUS, party=self.heroes)
            ink.centred(name, QPointF(x, 223), 16, INK, step - 6)
