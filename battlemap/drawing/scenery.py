"""The small things that stand on the ground: trees, reeds, stones, houses, tents and the like."""

from itertools import pairwise
from math import cos, sin, tau
from random import Random

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainterPath

from battlemap.drawing.ink import Ink, pen
from battlemap.drawing.palette import faded

_CROWNS = [("#7F9B5B", "#9DB574"), ("#74914F", "#92AC69"), ("#8AA463", "#A8BE80")]
_TREE_SHADE, _TREE_EDGE = faded("#2F3D1E", 0.28), pen("#4F6637", 1)
_GRASS, _REED = pen(faded("#8A7F52", 0.5), 0.9), pen("#5E7350", 1.1)


def tree(ink: Ink, x: float, y: float, luck: Random) -> None:
    radius = luck.uniform(10, 14.5)
    crown, light = luck.choice(_CROWNS)
    ink.disc(QPointF(x + 2, y + 3), radius, _TREE_SHADE)
    ink.disc(QPointF(x, y), radius, crown, _TREE_EDGE)
    ink.disc(QPointF(x - radius * 0.2, y - radius * 0.25), radius * 0.56, light)


def _blades(x: float, y: float, tall: float) -> list[QLineF]:
    return [QLineF(x + lean * 2.4, y, x + lean * 4.2, y - tall + abs(lean) * 1.5) for lean in (-1, 0, 1)]


def tuft(ink: Ink, x: float, y: float, luck: Random) -> None:
    ink.lines(_blades(x, y, luck.uniform(5, 7)), _GRASS)


def reeds(ink: Ink, x: float, y: float, luck: Random) -> None:
    ink.style(None, pen("#7FA3A6", 1.6)).drawLine(QLineF(x - 8, y + 2, x + 8, y + 2))
    ink.lines(_blades(x, y, luck.uniform(7, 11)), _REED)


def bush(ink: Ink, x: float, y: float, luck: Random) -> None:
    for step in (-3, 3, 0):
        ink.disc(
            QPointF(x + step, y - (0 if step else 2.5)), luck.uniform(2.8, 4), "#A5A468", pen("#787543", 0.8)
        )


def pebble(ink: Ink, x: float, y: float, luck: Random) -> None:
    ink.disc(QPointF(x, y), luck.uniform(1.4, 3.4), "#E4DCC2", pen("#7C8A80", 0.8))


def stone(ink: Ink, x: float, y: float, luck: Random, size: float = 5) -> None:
    turn, radius = luck.uniform(0, tau), size * luck.uniform(0.7, 1.2)
    points = []
    for corner in range(6):
        angle, out = turn + corner * tau / 6, radius * luck.uniform(0.75, 1.1)
        points.append((x + cos(angle) * out, y + sin(angle) * out))
    ink.polygon(points, luck.choice(["#BDB7A8", "#B0A999", "#C8C2B3"]), pen("#6B6558", 0.9))
    shaded = sorted(points, key=sum)[3:]
    ink.polygon([(x, y), *sorted(shaded, key=lambda p: p[0] - p[1])], faded("#4A4438", 0.22))


def crag(ink: Ink, x: float, y: float, luck: Random) -> None:
    stone(ink, x, y, luck, 15)


def house(ink: Ink, x: float, y: float, luck: Random) -> None:
    wide, deep = luck.uniform(22, 30), luck.uniform(14, 18)
    with ink.aside(x, y, angle=luck.uniform(-16, 16) + luck.choice([0, 0, 90])):
        ink.box(QRectF(-wide / 2 + 2, -deep / 2 + 2.5, wide, deep), faded("#3B3226", 0.22))
        ink.box(QRectF(-wide / 2, -deep / 2, wide, deep), "#C9976F", 0, pen("#6E4B32", 1))
        ink.box(QRectF(-wide / 2, 0, wide, deep / 2), "#AD7A55", 0, pen("#6E4B32", 0.8))


def tent(ink: Ink, x: float, y: float, luck: Random) -> None:
    wide, high = luck.uniform(10, 13), luck.uniform(14, 17)
    top, foot, edge = (x, y + 7 - high), y + 7, pen("#6E5433", 0.9)
    ink.polygon(
        [(x - wide, foot), top, (x + wide, foot)], luck.choice(["#F6EFDA", "#F6EFDA", "#DDB892"]), edge
    )
    ink.polygon([(x + 3, foot), top, (x + wide, foot)], faded("#6E5433", 0.25))
    ink.polygon([(x - 3, foot), (x, foot - high / 2), (x + 3, foot)], "#6E5433")


def peak(ink: Ink, x: float, y: float, luck: Random) -> None:
    wide, high, foot = luck.uniform(30, 42), luck.uniform(36, 54), y + 14
    top_x, top_y = x + luck.uniform(-6, 6), foot - high
    left = [(x - wide, foot), (x - wide * 0.5, foot - high * luck.uniform(0.4, 0.6)), (top_x, top_y)]
    right = [(x + wide * 0.45, foot - high * luck.uniform(0.45, 0.65)), (x + wide, foot)]
    ink.polygon([*left, *right, (x + 6, foot + 5)], "#D3CBB6")
    ink.polygon([(top_x, top_y), *right, (x + 6, foot + 5), (x - 4, foot - high * 0.4)], "#A39B88")
    ink.lines([QLineF(*a, *b) for a, b in pairwise([*left, *right])], pen("#6B6558", 1.2))


def mound(ink: Ink, x: float, y: float, luck: Random) -> None:
    wide, high = luck.uniform(18, 27), luck.uniform(12, 18)
    dome = QRectF(x - wide, y + 6 - high, 2 * wide, 2 * high)
    ink.style("#D9C88F").drawChord(dome, 15 * 16, 150 * 16)
    ink.style(None, pen("#8C7440", 1.1)).drawArc(dome, 15 * 16, 150 * 16)
    shade = [
        QLineF(x + wide * n, y + 9 - high * (1 - n * n / 2), x + wide * n - 3, y + 1) for n in (0.3, 0.5, 0.7)
    ]
    ink.lines(shade, pen(faded("#8C7440", 0.6), 0.8))


def dune(ink: Ink, x: float, y: float, luck: Random) -> None:
    wide = luck.uniform(9, 14)
    ink.style(None, pen("#B79F68", 1)).drawArc(QRectF(x - wide, y - 3, 2 * wide, 12), 25 * 16, 130 * 16)


def wave(ink: Ink, x: float, y: float, luck: Random) -> None:
    for left in (x - 9, x):
        ink.style(None, pen("#D5E6E4", 1)).drawArc(QRectF(left, y - 3, 9, 6), 200 * 16, 140 * 16)


def boat(ink: Ink) -> None:
    hull: list[tuple[float, float]] = [(-20, -5), (-6, -8), (10, -7), (24, 0), (10, 7), (-6, 8), (-20, 5)]
    ink.polygon(hull, "#B48A58", pen("#5A4327", 1.2))
    ink.polygon([(0, -15), (6, -7), (7, 0), (6, 7), (0, 15)], "#FBF6E6", pen("#5A4327", 0.9))


def bridge(ink: Ink) -> None:
    deck = QRectF(-50, -14, 100, 28)
    ink.box(deck.translated(2, 4), faded("#3B3226", 0.25))
    ink.box(deck, "#C9AB78", 0, pen("#6E5433", 1.2))
    ink.lines([QLineF(x, -14, x, 14) for x in range(-43, 50, 7)], pen(faded("#6E5433", 0.45), 0.8))
    for top in (-17, 12):
        ink.box(QRectF(-53, top, 106, 5), "#8B6B41", 1, pen("#5A4327", 1))


def broken_bridge(ink: Ink) -> None:
    """Draw the two ends of a bridge, with open water between their ragged edges."""
    edge = [(-60, -22), (-12, -22), (-19, -8), (-11, -2), (-20, 5), (-14, 11), (-22, 22), (-60, 22)]
    for way in (1, -1):
        stump = QPainterPath()
        stump.addPolygon([QPointF(way * x, way * y) for x, y in edge])
        with ink.inside(stump):
            bridge(ink)
