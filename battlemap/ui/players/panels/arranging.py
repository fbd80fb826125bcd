"""Where each panel goes, and what room that leaves for the action."""

from collections.abc import Callable, Collection, Iterable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRectF

from battlemap.controller.bulletin import Bulletin
from battlemap.ui.players.panels import banners, duel, flanks, top
from battlemap.ui.players.panels.plates import MARGIN, Looks, Plate

# Each can be switched off. The names are those of the menu.
PANELS = {
    "turns": "The turns to come",
    "strength": "Each side's strength",
    "card": "What a player can do",
    "recap": "What has happened",
    "party": "The party and its objectives",
    "news": "The last result",
    "prompt": "The roll that is wanted",
    "scene": "Scenes, duels and the ending",
}
_LEFT, _RIGHT, _SCENE, _FOOT, _GAP = 450, 420, 640, 150, 14


class Arrangement(NamedTuple):
    plates: list[Plate]
    # The part of the screen in which the camera keeps the action.
    clear: QRectF


def _stack(makers: Iterable[Callable[[QRectF], Plate | None]], room: QRectF) -> list[Plate]:
    """Make each plate in the room that is left under the one before."""
    plates = []
    for make in makers:
        if plate := make(QRectF(room)):
            plates.append(plate)
            room.setTop(plate.rect.bottom() + _GAP)
    return plates


def arrange(shown: Bulletin, looks: Looks, screen: QRectF, wanted: Collection[str]) -> Arrangement:
    """Lay out the wanted panels on the screen."""
    view, inner = shown.view, screen.adjusted(MARGIN, MARGIN, -MARGIN, -MARGIN)
    strengths = top.strengths(view, screen) if "strength" in wanted else None
    right = strengths.rect.left() - _GAP - 6 if strengths else inner.right()
    tops = [strengths, top.turns(view, looks, shown.badge, right) if "turns" in wanted else None]
    middle = inner.adjusted(0, top.BAND + _GAP if any(tops) else 0, 0, 0)
    if view.handout:
        return Arrangement([each for each in (*tops, banners.handout(view.handout, middle)) if each], middle)
    if shown.ending and "scene" in wanted:
        aside = max(0, (middle.width() - 1300) / 2)
        end = banners.ending(view, shown.ending, middle.adjusted(aside, 0, -aside, 0))
        return Arrangement([each for each in (*tops, end) if each], middle)
    if view.duel and "scene" in wanted:
        asked = banners.prompt(shown.prompt, middle) if shown.prompt and "prompt" in wanted else None
        return Arrangement(
            [each for each in (*tops, duel.duel(view, view.duel, looks, middle), asked) if each], middle
        )

    feet = [banners.news(view, shown.news, middle) if "news" in wanted else None]
    if shown.prompt and "prompt" in wanted:
        lift = feet[0].rect.height() + _GAP if feet[0] else 0
        feet.append(banners.prompt(shown.prompt, middle.adjusted(0, 0, 0, -lift)))
    # The room for the action does not change with each banner, or the camera would never rest.
    clear = middle.adjusted(0, 0, 0, -_FOOT if {"news", "prompt"} & {*wanted} else 0)
    middle.setBottom(min([clear.bottom(), *(each.rect.top() - _GAP for each in feet if each)]))

    if view.spotlight and "scene" in wanted:
        lefts, width = [partial(flanks.scene, view.spotlight)], _SCENE
    else:
        makers = {"card": flanks.card, "recap": flanks.recap}
        lefts, width = [partial(make, shown) for key, make in makers.items() if key in wanted], _LEFT
    left = _stack(lefts, QRectF(middle.left(), middle.top(), width, middle.height()))
    rights = [partial(flanks.goals, view), partial(flanks.party, view, looks)] if "party" in wanted else []
    others = _stack(rights, QRectF(middle.right() - _RIGHT, middle.top(), _RIGHT, middle.height()))
    clear.setLeft(max([clear.left(), *(each.rect.right() + _GAP for each in left)]))
    clear.setRight(min([clear.right(), *(each.rect.left() - _GAP for each in others)]))
    return Arrangement([each for each in (*tops, *left, *others, *feet) if each], clear)
