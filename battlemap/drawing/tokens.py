"""A unit's token: 100 ft square, centred on the origin."""

from dataclasses import dataclass, replace
from functools import lru_cache, partial
from math import ceil

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QBrush, QLinearGradient, QPainterPath

from battlemap.drawing.handouts import decode
from battlemap.drawing.ink import RIGHT, Ink, fitted, pen, width_of
from battlemap.drawing.palette import CREAM, GOLD, NIGHT, Colour, faded, mix
from battlemap.drawing.stamps import stamp
from battlemap.rules.core.pictures import MOST_PORTRAITS, Image
from battlemap.rules.core.sides import Emblem, Side

BODY = QRectF(-48, -48, 96, 96)
_FRONT = 12
# The share of its width to which a name may be squeezed before it is cut short or left out.
_NARROWEST = 0.78
_BADGE_FILLS = {"+": "#2E6B3C", "−": "#A85A10"}
# The angles of each side's stripes, so that sides differ by more than colour.
_STRIPES = dict(zip(Emblem, [(), (45,), (0,), (90,), (-45,), (), (0, 90), (45, -45)], strict=True))
_decoded = lru_cache(maxsize=MOST_PORTRAITS)(partial(decode, most_side=1024))


@dataclass(frozen=True, slots=True)
class TokenLook:
    """All that decides a token's pixels."""

    colour: str
    emblem: Emblem
    icon: str
    name: str = ""
    # Quarter turns clockwise from north; None for a piece with no front.
    front: int | None = None
    strength: tuple[int, int] | None = None
    badges: tuple[str, ...] = ()
    shaken: bool = False
    # It can act now.
    ready: bool = False
    # Under 1 in a crowd.
    size: float = 1
    # The share of hit points left to the machine that it mans, which `icon` then shows.
    machine: float | None = None
    # Only its own side knows of it.
    veiled: bool = False
    # The GM's picture, in the place of the icon.
    portrait: Image | None = None
    # The least size of its letters.
    least: int = 12
    # How many are standing, which it shows in the place of its BR.
    heads: int | None = None
    # It is one creature, whose BR would be taken for a head count, so it shows no figure.
    lone: bool = False
    # What its figure counts, where that is not heads or BR.
    measure: str = ""
    # The width and the height of the plate that it is in a short crowd, which leaves its name full size.
    plate: tuple[float, float] | None = None

    @property
    def body(self) -> QRectF:
        if self.plate:
            return QRectF(-self.plate[0] / 2, -self.plate[1] / 2, *self.plate)
        return QRectF(BODY.topLeft() * self.size, BODY.size() * self.size)

    def paint(self, ink: Ink) -> None:
        with ink.aside(scale=self.size):
            (_paint_plate if self.plate else paint_token)(ink, self)

    def legible(self, least: int) -> "TokenLook":
        """Return the look with no letter smaller than `least`. A name that cannot fit keeps its last word."""
        least, room = max(12, ceil(least / self.size)), (self.body if self.plate else _face(self)).width() - 7

        def fits(name: str) -> bool:
            return least <= 22 and all(
                width_of(line, least, "bold") * _NARROWEST <= room for line in name_lines(name, room, least)
            )

        name = next(filter(fits, (self.name, self.name.rpartition(" ")[2].strip("0123456789"))), "")
        return replace(
            self,
            name=name,
            least=least,
            badges=tuple(b for b in self.badges if b[0] not in _BADGE_FILLS or least < 15),
        )

    def at_zoom(self, zoom: float) -> "TokenLook":
        pixels = BODY.width() * self.size * zoom
        if pixels >= 36:
            return self
        if pixels >= 22:
            return replace(self, name="")
        return replace(self, name="", strength=None, badges=(), heads=None, lone=False, measure="")


def plain_look(side: Side, icon: str) -> TokenLook:
    return TokenLook(side.colour, side.emblem, icon)


def paint_token(ink: Ink, look: TokenLook, *, shadow: bool = True) -> None:
    if shadow and not look.veiled:
        ink.shadow(BODY, 7, 4)
    if look.ready:
        ink.box(BODY.adjusted(-6, -6, 6, 6), GOLD, 12, pen("#8A5C00", 1.2))
    with ink.aside(opacity=0.68 if look.veiled else 1):
        _paint_body(ink, look)
    if look.veiled:
        ink.box(BODY, None, 7, pen(CREAM, 3, (2.4, 2.4)))
    face = _face(look)
    middle = face.center().x()
    lettered = bool(look.name or look.strength)
    pictured = paint_portrait(ink, look, face.adjusted(4, 4, -4, -4), lettered=lettered)
    if lettered:
        ink.icon(look.emblem, face.topLeft() + QPointF(11, 11), 14, mix(look.colour, CREAM, 0.75))
    bottom = face.bottom() - (19 if look.strength else 5)
    top = face.top() + 4
    lines = name_lines(look.name, face.width() - 7, look.least)
    largest = 18 if len(lines) == 1 else 14
    size = min((fitted(line, largest, "bold", face.width() - 7, look.least) for line in lines), default=0)
    for line in reversed(lines):
        _paint_name(ink, line, QPointF(middle, bottom - size / 2), size, face.width() - 5)
        bottom -= size + 1
    if look.machine is not None:
        paint_plaque(ink, QRectF(middle - 22, top + 1, 52, min(bottom - top, 56)), look.icon, look.machine)
    elif not pictured:
        ink.icon(look.icon, QPointF(middle, (top + bottom) / 2 + 1), min(bottom - top - 2, 68), CREAM)
    if look.strength:
        figure = look.strength[0] if look.heads is None else look.heads
        told = (str(figure), look.measure) if look.least <= 17 and not look.lone else ("", "")
        _paint_strength(ink, face, *look.strength, *told)
    _paint_badges(ink, look.badges, face)


def _paint_plate(ink: Ink, look: TokenLook) -> None:
    """Draw a wide token, with its icon beside its name or, for want of room, behind it."""
    body = look.body
    ink.shadow(body, 7, 3)
    if look.ready:
        ink.box(body.adjusted(-4, -4, 4, 4), GOLD, 10, pen("#8A5C00", 1.2))
    _paint_body(ink, look, frame=body)
    beside = body.adjusted(36, 0, 0, 0)
    lines = name_lines(look.name, beside.width() - 7, look.least)
    fits = all(width_of(line, max(14, look.least), "bold") <= beside.width() - 7 for line in lines)
    face, side = (beside, 32) if lines and fits else (body, body.height() - 8)
    picture = QRectF(body.left() + 5 if face is beside else -side / 2, -side / 2, side, side)
    with ink.aside(opacity=1 if fits else 0.18):
        if not paint_portrait(ink, look, picture, lettered=False):
            ink.icon(look.icon, picture.center(), side, CREAM)
    room = face.width() - 7
    lines = name_lines(look.name, room, look.least)
    size = min((fitted(line, 18, "bold", room, look.least) for line in lines), default=0)
    for row, line in enumerate(lines):
        y = (row - (len(lines) - 1) / 2) * (size + 1)
        _paint_name(ink, line, QPointF(face.center().x(), y), size, room + 2)
    for place, badge in enumerate(look.badges):
        with ink.aside(body.left() + 9 + 18 * place, body.top() + 5, scale=0.75):
            paint_badge(ink, badge, QPointF())


def _paint_name(ink: Ink, line: str, at: QPointF, size: int, room: float) -> None:
    squeeze = max(_NARROWEST, min(1, room / (width_of(line, size, "bold") + 0.5)))
    with ink.aside(at.x(), at.y()):
        ink.painter.scale(squeeze, 1)
        ink.centred(line, QPointF(), size, "#FFFFFF", room / squeeze)


def name_lines(name: str, room: float, least: int = 14) -> list[str]:
    """Split a name that is too wide for `room` into the two lines that are nearest in width."""
    words = name.split()
    if len(words) < 2 or width_of(name, max(14, least), "bold") <= room:
        return [name] if name else []
    parted = ([" ".join(words[:at]), " ".join(words[at:])] for at in range(1, len(words)))
    return min(parted, key=lambda lines: max(width_of(line, 14, "bold") for line in lines))


def paint_plaque(ink: Ink, rect: QRectF, icon: str, health: float) -> None:
    """Draw a machine's icon on a wooden board, with a bar of hit points once it has lost some."""
    ink.box(rect, "#D9B47C", 4, pen("#54381C", 1.4))
    ink.icon(icon, rect.center(), min(rect.width(), rect.height()) - 5, "#33230F")
    if health < 1:
        ink.bar(QRectF(rect.left() + 3, rect.bottom() - 7, rect.width() - 6, 5), health, GOLD, NIGHT)


def _paint_badges(ink: Ink, badges: tuple[str, ...], face: QRectF) -> None:
    """Draw up to five badges inside the token's top corners, where they cover nothing of a neighbour's."""
    left, right, top = face.left() + 11, face.right() - 11, face.top() + 11
    places = (right, top), (right, top + 20), (left, top + 20), (left, top), (right - 20, top)
    for badge, (x, y) in zip(badges, places, strict=False):
        with ink.aside(x, y, scale=0.8):
            paint_badge(ink, badge, QPointF())


def paint_badge(ink: Ink, name: str, centre: QPointF, fill: Colour = NIGHT) -> None:
    """Draw a badge. `name` is an icon's, or a signed number."""
    ink.disc(centre, 12, _BADGE_FILLS.get(name[0], fill), pen(CREAM, 1.6))
    if name[0] in _BADGE_FILLS:
        ink.centred(name, centre, 14 if len(name) < 3 else 11, CREAM)
    else:
        ink.icon(name, centre, 15, GOLD if name in ("effect", "crown", "general") else CREAM)


def paint_chip(ink: Ink, look: TokenLook, centre: QPointF, size: float) -> None:
    """Draw the token as a small picture for a panel, without its name or figures."""
    stamp(ink, centre, size / 2 + 1, _paint_chip, look.at_zoom(0), size)


def _paint_chip(ink: Ink, look: TokenLook, size: float) -> None:
    with ink.aside(scale=size / BODY.width()):
        _paint_body(ink, replace(look, front=None), radius=14)
        if not paint_portrait(ink, look, BODY.adjusted(7, 7, -7, -7), lettered=False):
            ink.icon(look.icon, QPointF(), 70, CREAM)


def paint_portrait(ink: Ink, look: TokenLook, frame: QRectF, *, lettered: bool) -> bool:
    """Draw the portrait, and return whether there is one. The side's colour stays round it."""
    if not look.portrait or (image := _decoded(look.portrait)).isNull():
        return False
    with ink.aside(opacity=0.6 if look.shaken or look.veiled else 1):
        ink.image(image, frame, cropped=True)
    if lettered:
        foot = frame.adjusted(-1, frame.height() - (48 if look.strength else 30), 1, 1)
        shade = QLinearGradient(0, foot.top(), 0, foot.top() + 20)
        shade.setColorAt(0, faded(look.colour, 0))
        shade.setColorAt(1, faded(look.colour, 0.92))
        ink.box(foot, QBrush(shade))
        ink.disc(frame.topLeft() + QPointF(7, 7), 10, look.colour)
    return True


def _face(look: TokenLook) -> QRectF:
    """Return the token's body without its front edge."""
    trims = [(0, _FRONT, 0, 0), (0, 0, -_FRONT, 0), (0, 0, 0, -_FRONT), (_FRONT, 0, 0, 0)]
    return BODY if look.front is None else BODY.adjusted(*trims[look.front])


def _paint_body(ink: Ink, look: TokenLook, radius: float = 7, frame: QRectF = BODY) -> None:
    colour = mix(look.colour, "#8E8A84", 0.55 if look.shaken else 0)
    light = QLinearGradient(0, -48, 0, 48)
    light.setColorAt(0, colour.lighter(118))
    light.setColorAt(1, colour.darker(106))
    body = QPainterPath()
    body.addRoundedRect(frame, radius, radius)
    ink.shape(body, QBrush(light))
    with ink.inside(body):
        for angle in _STRIPES[look.emblem]:
            with ink.aside(angle=angle):
                stripes = [QLineF(n, -70, n, 70) for n in range(-66, 67, 11)]
                ink.lines(stripes, pen(faded("#000000", 0.13), 3.5))
        if look.front is not None:
            with ink.aside(angle=90 * look.front):
                ink.box(QRectF(-48, -48, 96, _FRONT), CREAM)
                for x in (-26, 0, 26):
                    ink.polygon([(x - 8, -38), (x + 8, -38), (x, -46)], colour.darker(135))
    ink.shape(body, None, pen(colour.darker(230), 2))


def _paint_strength(ink: Ink, face: QRectF, br: int, starting: int, figure: str, measure: str) -> None:
    y = face.bottom() - 11
    after = ink.text(measure, face.right() - 4, y + 2, 10, "#FFFFFF", "bold", align=RIGHT) if measure else 0
    ink.text(figure, face.right() - 5 - after, y, 17, "#FFFFFF", "bold", align=RIGHT)
    taken = max(20, width_of(figure, 17, "bold") + after) if figure else 0
    bar = QRectF(face.left() + 7, y - 3.5, face.width() - 17 - taken, 7)
    ink.bar(bar, br / starting, GOLD if 2 * br <= starting else CREAM, faded("#000000", 0.45), NIGHT)
