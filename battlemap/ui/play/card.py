"""What the unit cards of both modes share: figures that can be typed over in place, and chips."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit

from battlemap.drawing.ink import CENTRE, Ink, fitted, font, width_of
from battlemap.drawing.palette import GOLD, THEME, faded
from battlemap.drawing.tokens import TokenLook, paint_chip
from battlemap.ui.play.open_battle import OpenBattle
from battlemap.ui.widgets.basics import Page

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


class _Editor(QLineEdit):
    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            self.hide()
        return super().event(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.hide()


class CardPanel(Page):
    def __init__(self, game: OpenBattle, done_editing: Callable[[], object]) -> None:
        super().__init__()
        self.game = game
        self._done_editing = done_editing
        self._editing = ("", "", "")
        self.editor = _Editor(self)
        self.editor.setFont(font(15, "bold"))
        self.editor.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.editor.returnPressed.connect(self._commit)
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
        self.spot(
            ink, key, rect, f"{tip}\nClick to type over it.".strip(), lambda: self._edit(key, value, rect)
        )

    def _edit(self, key: str, value: str, rect: QRectF) -> None:
        self._editing = (self.unit_id or "", key, value)
        self.editor.setAccessibleName(key)
        self.editor.setGeometry(rect.toRect())
        self.editor.setText(value)
        self.editor.selectAll()
        self.editor.show()
        self.editor.setFocus()

    def _commit(self) -> None:
        (unit, key, before), text = self._editing, self.editor.text().strip()
        self._done_editing()
        if text != before:
            number = key != "name" and re.fullmatch(r"[-+−]?\d{1,9}", text)
            keys = self.type_over(unit, key, int(text.replace("−", "-"))) if number else {key: text}
            self.edit(unit, keys)

    def edit(self, unit: str, keys: Mapping[str, object]) -> None:
        self.game.order("edit", unit=unit, **keys)

    def type_over(self, unit: str, key: str, typed: int) -> Mapping[str, object]:
        """The keys of the edit that makes this figure read `typed`."""
        return {key: typed}

    def draw_title(self, ink: Ink, look: TokenLook, name: str, kind: str, detail: str) -> None:
        room = self.room - 62
        paint_chip(ink, look, QPointF(PAD + 26, 30), 52)
        ink.text(name, PAD + 62, 14, fitted(name, 24, "serif", room, 17), THEME.text, "serif", room=room)
        ink.text(kind, PAD + 62, 36, 12, THEME.side(look.colour), "bold", room=room)
        ink.text(detail, PAD + 62, 52, 12, THEME.muted, room=room)
        self.spot(ink, "detail", QRectF(PAD + 58, 28, room, 32), f"{kind}\n{detail}")
        self.editable(ink, "name", name, QRectF(PAD + 58, 1, room + 4, 27), name)

    def draw_tiles(self, ink: Ink, tiles: list[Tile], y: float) -> None:
        width = (self.room - 6 * (len(tiles) - 1)) / len(tiles)
        for place, tile in enumerate(tiles):
            rect = QRectF(PAD + place * (width + 6), y, width, 46)
            ink.box(rect, THEME.raised, 6)
            ink.text(
                tile.value,
                rect.center().x(),
                y + 16,
                fitted(tile.value, 17, "bold", width - 6, 11),
                THEME.text,
                "bold",
                CENTRE,
            )
            ink.text(tile.caption, rect.center().x(), y + 35, 11, THEME.muted, "", CENTRE)
            self.editable(ink, tile.key, tile.value, rect, tile.tip)

    def lay_chips(self, chips: Iterable[Chip], y: float) -> list[tuple[Chip, QRectF]]:
        x, laid = float(PAD), []
        for chip in chips:
            width = min(self.room, width_of(chip.text, 11, "bold") + 18)
            if x + width > PAD + self.room:
                x, y = PAD, y + 26
            laid.append((chip, QRectF(x, y, width, 21)))
            x += width + 5
        return laid

    def draw_chips(self, ink: Ink, laid: list[tuple[Chip, QRectF]], kind: str = "chip") -> None:
        for place, (chip, rect) in enumerate(laid):
            ink.box(rect, faded(GOLD, 0.16) if chip.lit else THEME.raised, 10)
            colour = THEME.accent if chip.lit else THEME.text
            ink.text(
                chip.text, rect.center().x(), rect.center().y(), 11, colour, "bold", CENTRE, rect.width() - 12
            )
            self.spot(ink, f"{kind} {place}", rect, chip.tip, chip.click)
