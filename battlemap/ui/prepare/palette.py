"""A painted list of things to pick: headings, grids of tiles, and rows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QScrollArea

from battlemap.drawing.ink import CENTRE, RIGHT, Ink, pen, plain
from battlemap.drawing.palette import CREAM, INK, THEME, faded
from battlemap.ui.map.tool import ARROWS, ENTER
from battlemap.ui.widgets.basics import Page

_PAD, _GAP = 10, 5


@dataclass(frozen=True)
class Item:
    name: str
    click: Callable[[], object]
    icon: str = ""
    chosen: bool = False
    tip: str = ""
    detail: str = ""
    # Of the patch behind its icon.
    colour: str = ""
    # A row's bar.
    share: float | None = None


@dataclass(frozen=True)
class Section:
    """A titled group in a palette. With one column its items are rows, and with more they are tiles."""

    heading: str
    items: Sequence[Item]
    columns: int = 1
    note: str = ""


class Palette(Page):
    """A page of things to click. With the focus, the arrows choose an item and Enter clicks it."""

    def __init__(self, name: str, sections: Callable[[], Sequence[Section]]) -> None:
        super().__init__()
        self._sections = sections
        self._current = 0
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def compose(self, ink: Ink) -> float:
        y, room = 4.0, self.width() - 2 * _PAD
        for section in self._sections():
            if section.heading:
                ink.text(section.heading, _PAD + 2, y + 12, 10, THEME.muted, "caps", room=room)
                y += 24
            y = self._draw_items(ink, section, y)
            if section.note:
                y += ink.wrapped(plain(section.note, THEME.muted), _PAD + 2, y, 11, room - 4) + _GAP
        if self.hasFocus() and self.spots:
            self._current = min(self._current, len(self.spots) - 1)
            ink.box(self.spots[self._current].rect, None, 6, pen(THEME.text, 1, (3, 3)))
        return y + 2

    def _draw_items(self, ink: Ink, section: Section, y: float) -> float:
        across = section.columns
        width = (self.width() - 2 * _PAD + _GAP) / across
        if across == 1:
            height = 40 if any(item.detail and item.share is None for item in section.items) else 30
        else:
            height = 50 if any(item.icon for item in section.items) else 31
        gap = 2 if across == 1 else _GAP
        for number, item in enumerate(section.items):
            row, column = divmod(number, across)
            rect = QRectF(_PAD + column * width, y + row * height, width - _GAP, height - gap)
            if item.chosen:
                ink.box(rect, faded(THEME.accent, 0.16), 6, pen(THEME.accent, 1.3))
            elif across > 1:
                ink.box(rect, THEME.raised, 6)
            (_draw_row if across == 1 else _draw_tile)(ink, item, rect)
            name = item.name if all(spot.name != item.name for spot in self.spots) else f"{item.name} {y}"
            self.spot(ink, name, rect, item.tip or item.name, item.click)
        return y + -(-len(section.items) // across) * height

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self.spots or event.key() not in (*ARROWS, *ENTER):
            event.ignore()
        elif event.key() in ARROWS:
            self._step(*ARROWS[event.key()])
        elif click := self.spots[min(self._current, len(self.spots) - 1)].click:
            click()

    def _step(self, east: int, south: int) -> None:
        here = self.spots[min(self._current, len(self.spots) - 1)].rect.center()
        beyond = [n for n, spot in enumerate(self.spots) if (spot.rect.center().y() - here.y()) * south > 1]
        nearest = min(beyond, key=lambda n: QLineF(here, self.spots[n].rect.center()).length(), default=None)
        self._current = (self._current + east) % len(self.spots) if nearest is None else nearest
        area = viewport.parentWidget() if (viewport := self.parentWidget()) else None
        if isinstance(area, QScrollArea):
            area.ensureVisible(0, round(self.spots[self._current].rect.center().y()))
        self.update()


def _draw_icon(ink: Ink, item: Item, centre: QPointF, size: float) -> None:
    if not item.colour:
        ink.icon(item.icon, centre, size - 4, THEME.accent if item.chosen else THEME.text)
        return
    patch = QRectF(centre.x() - size / 2, centre.y() - size / 2, size, size)
    ink.box(patch, item.colour, 5)
    light = sum(bytes.fromhex(item.colour[1:])) > 400
    ink.icon(item.icon, centre, size - 6, INK if light else CREAM)


def _draw_tile(ink: Ink, item: Item, rect: QRectF) -> None:
    middle, room = rect.center(), rect.width() - 2
    if item.icon:
        _draw_icon(ink, item, QPointF(middle.x(), rect.top() + 16), 24)
    y, size, style = (rect.bottom() - 9, 11, "") if item.icon else (middle.y(), 12, "bold")
    ink.text(item.name, middle.x(), y, size, THEME.text, style, align=CENTRE, room=room, least=9)


def _draw_row(ink: Ink, item: Item, rect: QRectF) -> None:
    x, y, right = rect.left() + 33, rect.center().y(), rect.right() - 6
    _draw_icon(ink, item, QPointF(rect.left() + 15, y), 22)
    if item.share is not None:
        taken = ink.text(item.detail, right, y - 4, 11, THEME.muted, align=RIGHT)
        ink.text(item.name, x, y - 4, 12, THEME.text, "bold", room=right - x - taken - 6)
        ink.bar(QRectF(x, y + 6, right - x, 4), item.share, THEME.side(item.colour), THEME.line)
        return
    ink.text(item.name, x, y - 8 if item.detail else y, 13, THEME.text, room=right - x)
    ink.text(item.detail, x, y + 9, 11, THEME.muted, room=right - x)
