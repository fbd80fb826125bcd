"""A hero on the map: a round portrait, ringed by what is left of their hit points."""

from dataclasses import dataclass, replace

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath

from battlemap.drawing.ink import Ink, pen, width_of
from battlemap.drawing.palette import ALARM, CREAM, GOLD, INK, NIGHT, faded, mix
from battlemap.drawing.tokens import TokenLook, paint_portrait
from battlemap.rules.grid.views.gm import HeroView

RADIUS = 20
_TITLES = ("Sir", "Dame", "Lord", "Lady", "Brother", "Sister", "Captain", "King", "Queen", "The")
_DISC = QRectF(-RADIUS, -RADIUS, 2 * RADIUS, 2 * RADIUS)


@dataclass(frozen=True, slots=True)
class HeroLook:
    chip: TokenLook
    # A player's hero is ringed in gold.
    played: bool = False
    health: float = 1

    @property
    def body(self) -> QRectF:
        half = max(RADIUS + 2, width_of(self.chip.name, 14, "bold") / 2)
        return QRectF(-half, -RADIUS - 2, 2 * half, 2 * RADIUS + 4)

    def legible(self, least: int) -> "HeroLook":
        return self if least <= 14 else replace(self, chip=replace(self.chip, name=""))

    def at_zoom(self, zoom: float) -> "HeroLook":
        return self if zoom > 0.4 else replace(self, chip=replace(self.chip, name=""))

    def paint(self, ink: Ink) -> None:
        chip, ring = self.chip, _DISC.adjusted(2, 2, -2, -2)
        with ink.aside(opacity=0.7 if chip.veiled else 1):
            ink.disc(QPointF(1, 2), RADIUS + 1, faded("#000000", 0.3))
            ink.disc(QPointF(), RADIUS, NIGHT, pen(CREAM, 1.4, (2, 2) if chip.veiled else ()))
            ink.disc(QPointF(), RADIUS - 4, mix(chip.colour, "#8E8A84", 0.7 * chip.shaken))
            (face := QPainterPath()).addEllipse(QPointF(), RADIUS - 4, RADIUS - 4)
            with ink.inside(face):
                if not paint_portrait(ink, chip, face.boundingRect(), lettered=False):
                    ink.icon("bandage" if chip.shaken else chip.icon, QPointF(), 24, CREAM)
            colour = ALARM if self.health <= 0.25 else GOLD if self.played else CREAM
            ink.style(None, pen(colour, 3)).drawArc(ring, 90 * 16, round(360 * 16 * self.health))
        if chip.name:
            with ink.aside(0, RADIUS + 5):
                ink.haloed(chip.name, 14, INK, CREAM, "bold")


def hero_chip(shown: HeroView) -> TokenLook:
    hero, side = shown.hero, shown.side
    words = hero.name.split()
    name = hero.name if len(hero.name) <= 10 else words[-1 if words[0] in _TITLES else 0][:12]
    return TokenLook(
        side.colour,
        side.emblem,
        hero.icon or "hero",
        name,
        shaken=not hero.fighting,
        veiled=shown.secret,
        portrait=shown.portrait,
    )


def hero_look(shown: HeroView) -> HeroLook:
    hero = shown.hero
    health = (hero.hp or 0) / hero.full_hp if hero.full_hp else float(hero.fighting)
    return HeroLook(hero_chip(shown), bool(hero.player), round(health, 2))
