"""The duel as a set piece: the heroes facing their foe, over the last blow and the ten rounds."""

from dataclasses import replace

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QBrush, QLinearGradient

from battlemap.drawing.ink import CENTRE, Ink, fitted, pen, width_of
from battlemap.drawing.palette import ALARM, CREAM, GOLD, NIGHT, faded
from battlemap.drawing.tokens import TokenLook, paint_chip, plain_look
from battlemap.rules.core.views import Companion, DuelScene, Sight
from battlemap.ui.players.panels.plates import DARK, SMALLEST, Looks, Plate, runs_of

# It is drawn this tall, and no wider than this.
_HIGH, _WIDEST = 920, 1720
_PORTRAIT, _MIDDLE, _MOST_HEROES, _MOST_SLASHES = 280, 200, 8, 14


def duel(view: Sight, scene: DuelScene, looks: Looks, room: QRectF) -> Plate:
    rect = QRectF(0, 0, min(room.width(), _WIDEST), min(room.height(), _HIGH))
    rect.moveCenter(room.center())
    side = view.sides[scene.side]
    icon = scene.icon or looks.get(scene.foe.id, plain_look(side, "swords")).icon
    foe = replace(plain_look(side, icon), portrait=scene.picture, shaken=scene.foe.down)
    shown = scene.heroes[:_MOST_HEROES]
    heroes = [
        (each, replace(looks.get(each.id, plain_look(side, "hero")), shaken=each.down)) for each in shown
    ]
    half = (rect.width() - _MIDDLE) / 2

    def paint(ink: Ink) -> None:
        wash = QLinearGradient(rect.topLeft(), rect.topRight())
        for stop, colour in (0, heroes[0][1].colour if heroes else NIGHT), (0.5, NIGHT), (1, side.colour):
            wash.setColorAt(stop, faded(colour, 0.3))
        for fill in (NIGHT, QBrush(wash)):
            ink.box(rect.adjusted(2, 2, -2, -2), fill, 15)
        with ink.aside(rect.left(), rect.top()):
            centre = rect.width() / 2
            ink.text("The duel", centre, 62, 56, GOLD, "serif", CENTRE)
            ink.icon("swords", QPointF(centre, 250), 130, faded(GOLD, 0.9))
            if len(heroes) == 1:
                _champion(ink, *heroes[0], half / 2 + 20, half - 60, DARK.good)
            else:
                _party(ink, heroes, QRectF(56, 70, half - 70, 520))
            _foe(ink, scene, foe, rect.width() - half / 2 - 20, half - 60)
            _last_blow(ink, view, scene, centre, rect.height() - 250, rect.width() - 120)
            _rounds(ink, scene, QRectF(70, rect.height() - 180, rect.width() - 140, 160))

    return Plate(rect, (scene, foe, heroes, view.sides), paint, GOLD)


def _champion(ink: Ink, who: Companion, look: TokenLook, x: float, room: float, colour: str) -> None:
    """Draw one who has a half of the plate to themselves."""
    paint_chip(ink, look, QPointF(x, 70 + _PORTRAIT / 2), _PORTRAIT)
    ink.text(who.name, x, 402, 76, DARK.text, "serif", CENTRE, room, least=40)
    ink.text(who.player, x, 456, 28, DARK.muted, align=CENTRE, room=room)
    ink.text(who.line, x, 512, 44, DARK.bad if who.down else DARK.text, "bold", CENTRE, room)
    if who.health is not None:
        ink.bar(
            QRectF(x - 220, 556, 440, 18), who.health, colour if who.health > 0.25 else DARK.bad, DARK.line
        )


def _party(ink: Ink, heroes: list[tuple[Companion, TokenLook]], room: QRectF) -> None:
    step = min(190, room.height() / max(1, len(heroes)))
    y, chip = room.center().y() - step * (len(heroes) - 1) / 2, step * 0.84
    size, x = max(30, min(58, round(step * 0.38))), room.left() + step + 6
    for who, look in heroes:
        paint_chip(ink, look, QPointF(room.left() + chip / 2, y), chip)
        words = y - (0 if who.health is None else step * 0.12)
        small, colour = max(SMALLEST, round(size * 0.58)), DARK.bad if who.down else DARK.text
        taken = width_of(who.line, small, "bold")
        ink.text(who.line, room.right() - taken, words + 2, small, colour, "bold")
        name = DARK.muted if who.down else DARK.text
        ink.text(who.name, x, words, size, name, "serif", room=room.right() - x - taken - 14, least=30)
        if who.health is not None:
            bar = QRectF(x, y + step * 0.16, room.right() - x, max(8, step / 11))
            ink.bar(bar, who.health, DARK.good if who.health > 0.25 else DARK.bad, DARK.line)
        y += step


def _foe(ink: Ink, scene: DuelScene, look: TokenLook, x: float, room: float) -> None:
    _champion(ink, scene.foe, look, x, room, DARK.bad)
    if scene.foe.health is None:
        # A slash for each wound, as long as it was deep. Nothing here is in proportion to its hit points.
        slashes = scene.wounds[-_MOST_SLASHES:]
        for place, damage in enumerate(slashes):
            at, long = x + (place - (len(slashes) - 1) / 2) * 32, 14 + min(damage, 40) * 0.4
            ink.lines([QLineF(at + long / 2, 576 - long, at - long / 2, 576 + long)], pen(ALARM, 8))
    if word := "Fallen" if scene.foe.down else "Bloodied" if scene.bloodied else "":
        ribbon = QRectF(x - 125, 302, 250, 54)
        ink.box(ribbon, NIGHT if scene.foe.down else ALARM, 10, pen(CREAM, 2.5))
        ink.text(word, x, ribbon.center().y(), 32, CREAM, "caps", CENTRE)


def _last_blow(ink: Ink, view: Sight, scene: DuelScene, centre: float, y: float, room: float) -> None:
    if scene.verdict:
        ink.text(scene.verdict, centre, y - 20, 84, GOLD, "serif", CENTRE, room, least=44)
    runs, text = runs_of(view, scene.last_blow), "".join(each.text for each in scene.last_blow)
    size = fitted(text, 32 if scene.verdict else 58, "bold", room, SMALLEST)
    x = centre - min(room, width_of(text, size, "bold")) / 2
    for words, colour, _ in runs:
        left = max(1, centre + room / 2 - x + 2)
        x += ink.text(words, x, y + (46 if scene.verdict else 0), size, colour, "bold", room=left)


def _rounds(ink: Ink, scene: DuelScene, room: QRectF) -> None:
    """Draw the ten rounds. Under each that is played are the damage that the heroes dealt, and took."""
    step, y = room.width() / len(scene.tallies), room.top() + 52
    first = room.left() + step / 2
    ink.lines([QLineF(first, y, room.right() - step / 2, y)], pen(DARK.line, 6))
    ink.lines([QLineF(first, y, first + step * (min(scene.round, len(scene.tallies)) - 1), y)], pen(GOLD, 6))
    for number, (dealt, taken) in enumerate(scene.tallies, start=1):
        at, now, past = QPointF(first + step * (number - 1), y), number == scene.round, number < scene.round
        ink.disc(
            at,
            44 if now else 31,
            GOLD if now else NIGHT,
            pen(CREAM if now else GOLD if past else DARK.faint, 3),
        )
        ink.centred(str(number), at, 46 if now else 30, NIGHT if now else GOLD if past else DARK.muted)
        parts = [(str(dealt), DARK.good), (" : ", DARK.muted), (str(taken), DARK.bad)]
        x = at.x() - sum(width_of(text, 28, "bold") for text, _ in parts) / 2
        for text, colour in parts if past or dealt or taken else ():
            x += ink.text(text, x, y + 72, 28, colour, "bold")
