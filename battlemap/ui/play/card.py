"""What the unit cards of both modes share: figures that can be typed over in place, and chips."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QCursor, QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QMenu

from battlemap.drawing.ink import CENTRE, RIGHT, Ink, font, width_of
from battlemap.drawing.palette import GOLD, THEME, Colour, faded
from battlemap.drawing.tokens import TokenLook, paint_chip
from battlemap.rules.core.sides import Side
from battlemap.ui.play.gm_map import GmMap
from battlemap.ui.widgets.basics import Page, menu_text

PAD = 15


@dataclass(frozen=True)
class Tile:
    """A figure, and the key of the edit order that types over it."""

    key: str
    value: str
    caption: str
    tip: str


@dataclass(frozen=True)
class Chip:
    text: str
    tip: str
    lit: bool = False
    click: Callable[[], object] | None = None
    # If it is given, a click only offers this in a menu, as what it does is too much for a stray click.
    offer: str = ""


class _Editor(QLineEdit):
    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            self.hide()
        return super().event(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.hide()


class CardPanel(Page):
    """A card over the log. A subclass says which kind of map its `map` is."""

    def __init__(self, gm_map: GmMap) -> None:
        super().__init__()
        self.map, self.game = gm_map, gm_map.game
        self._editing = ("", "", "")
        self.editor = _Editor(self)
        self.editor.setFont(font(15, "bold"))
        self.editor.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.editor.returnPressed.connect(lambda: self.game.attempt(self._commit))
        self.editor.hide()

    @property
    def unit_id(self) -> str | None:
        return self.game.selection[-1] if self.game.selection else None

    @property
    def room(self) -> int:
        return self.width() - 2 * PAD

    def refresh(self) -> None:
        self.editor.hide()
        super().refresh()

    def editable(self, ink: Ink, key: str, value: str, rect: QRectF, tip: str) -> None:
        edit = partial(self.game.attempt, partial(self._edit, key, value, rect))
        self.spot(ink, key, rect, f"{tip}\nClick to type over it.".strip(), edit)

    def _edit(self, key: str, value: str, rect: QRectF) -> None:
        self.game.require_free()
        self._editing = (self.unit_id or "", key, value)
        self.editor.setAccessibleName(key)
        self.editor.setGeometry(rect.toRect())
        self.editor.setText(value)
        self.editor.selectAll()
        self.editor.show()
        self.editor.setFocus()

    def _commit(self) -> None:
        (unit, key, before), text = self._editing, self.editor.text().strip()
        if text != before:
            number = key != "name" and re.fullmatch(r"[-+−]?\d{1,9}", text)
            keys = self.type_over(unit, key, int(text.replace("−", "-"))) if number else {key: text}
            # If it is turned down, the text stays to be corrected.
            self.edit(unit, keys)
        if not self.game.controller.waiting:
            self.map.canvas.setFocus()

    def edit(self, unit: str, keys: Mapping[str, object]) -> None:
        self.game.submit("edit", unit=unit, **keys)

    def type_over(self, unit: str, key: str, typed: int) -> Mapping[str, object]:
        """Return the keys of the edit that makes this figure read `typed`."""
        return {key: typed}

    def draw_title(self, ink: Ink, look: TokenLook, name: str, kind: str, detail: str) -> None:
        room = self.room - 62
        paint_chip(ink, look, QPointF(PAD + 26, 30), 52)
        ink.text(name, PAD + 62, 14, 24, THEME.text, "serif", room=room, least=17)
        ink.text(kind, PAD + 62, 36, 12, THEME.side(look.colour), "bold", room=room)
        ink.text(detail, PAD + 62, 52, 12, THEME.muted, room=room)
        self.spot(ink, "detail", QRectF(PAD + 58, 28, room, 32), f"{kind}\n{detail}")
        self.editable(ink, "name", name, QRectF(PAD + 58, 1, room + 4, 27), name)

    def draw_tiles(self, ink: Ink, tiles: list[Tile], y: float) -> None:
        width = (self.room - 6 * (len(tiles) - 1)) / len(tiles)
        for place, tile in enumerate(tiles):
            rect = QRectF(PAD + place * (width + 6), y, width, 46)
            middle = rect.center().x()
            ink.box(rect, THEME.raised, 6)
            ink.text(
                tile.value, middle, y + 16, 17, THEME.text, "bold", align=CENTRE, room=width - 6, least=11
            )
            ink.text(tile.caption, middle, y + 35, 11, THEME.muted, align=CENTRE)
            self.editable(ink, tile.key, tile.value, rect, tile.tip)

    def draw_meter(
        self, ink: Ink, tile: Tile, whole: int, y: float, colour: Colour, mark: Colour | None = None
    ) -> QRectF:
        """Draw a figure that can be typed over, "of" its whole, above a bar. Return where the whole is."""
        right = PAD + self.room
        ink.text(tile.caption, PAD, y, 12, THEME.muted)
        taken = ink.text(f"of {whole}", right, y + 1, 12, THEME.muted, align=RIGHT) + 6
        width = max(56, ink.text(tile.value, right - taken, y, 17, THEME.text, "bold", align=RIGHT) + 20)
        ink.bar(QRectF(PAD, y + 14, self.room, 7), int(tile.value) / (whole or 1), colour, THEME.line, mark)
        self.editable(
            ink, tile.key, tile.value, QRectF(right - taken - width + 4, y - 14, width, 27), tile.tip
        )
        return QRectF(right - taken + 4, y - 14, taken + 8, 27)

    def draw_chips(self, ink: Ink, chips: Iterable[Chip], top: float, kind: str = "chip") -> float:
        """Draw the chips in rows, and return where the next thing goes, which is `top` if there are none."""
        x, y, below = float(PAD), top, top
        for place, chip in enumerate(chips):
            width = min(self.room, width_of(chip.text, 11, "bold") + 18)
            if x + width > PAD + self.room:
                x, y = PAD, y + 26
            rect = QRectF(x, y, width, 21)
            ink.box(rect, faded(GOLD, 0.16) if chip.lit else THEME.raised, 10)
            ink.centred(chip.text, rect.center(), 11, THEME.accent if chip.lit else THEME.text, width - 12)
            self.spot(
                ink,
                f"{kind} {place}",
                rect,
                chip.tip,
                partial(self._offer, chip) if chip.offer else chip.click,
            )
            x, below = x + width + 5, y + 31
        return below

    def _offer(self, chip: Chip) -> None:
        menu = QMenu(self)
        menu.aboutToHide.connect(menu.deleteLater)
        menu.addAction(menu_text(chip.offer), lambda: chip.click and chip.click())
        # Clear of the pointer, so that a double click does not take it.
        menu.popup(QCursor.pos() + QPoint(0, 14))

    def command_chip(self, text: str, tip: str, command: str, *, lit: bool = False) -> Chip:
        return Chip(text, tip, lit, partial(self.map.run, command))

    def reserve_chip(self, pieces: Iterable[str], *, announced: bool) -> Chip:
        """Return the switch that tells the players of reserves on the grid, or makes them secret again."""
        switch = self.game.ordering("arrange", pieces=list(pieces), announced=not announced)
        if announced:
            return Chip(
                "Announced", "The players see that it is coming. Click to make it secret.", click=switch
            )
        return Chip(
            "Secret · Announce", "The players know nothing of it. Click to show it to them.", True, switch
        )

    def selection_chips(self) -> list[Chip]:
        count = len(self.game.selection)
        return [Chip(f"{count} units selected", "Rulings apply to them all.", True)] if count > 1 else []


def draw_side(
    ink: Ink, side: Side, figure: str, share: float | None, y: float, right: float, mark: Colour | None = None
) -> None:
    """Draw a row of the left panel: a side's name and a figure, above a bar if there is a `share`."""
    colour = THEME.side(side.colour)
    ink.icon(side.emblem, QPointF(23, y), 16, colour)
    taken = ink.text(figure, right, y, 12, THEME.muted, align=RIGHT)
    ink.text(side.name, 38, y, 13, THEME.text, "bold", room=right - taken - 44)
    if share is not None:
        ink.bar(QRectF(PAD, y + 14, right - PAD, 5), share, colour, THEME.line, mark)
