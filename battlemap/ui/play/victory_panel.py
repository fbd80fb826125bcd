"""The panel over the map when the battle is over: who won, and who is left."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout

from battlemap.drawing.ink import CENTRE, RIGHT, Ink, fitted, pen
from battlemap.drawing.palette import THEME
from battlemap.drawing.tokens import TokenLook, paint_chip
from battlemap.ui.map.canvas import Canvas
from battlemap.ui.widgets.basics import Button, Panel
from battlemap.ui.widgets.rows import RowList

_HEAD, _ROW, _FOOT = 128, 30, 64


@dataclass(frozen=True)
class SurvivorsRow:
    """A row of the table. One that is a `heading` sums up a side."""

    look: TokenLook
    name: str
    cells: tuple[str, ...]
    tip: str = ""
    heading: bool = False


def _column(width: float, place: int, count: int) -> float:
    return width - 14 - (count - 1 - place) * min(150, width * 0.66 / count)


class _Table(RowList):
    def __init__(self) -> None:
        super().__init__("Survivors")
        self.rows: Sequence[SurvivorsRow] = ()

    def heights(self) -> list[float]:
        return [_ROW] * len(self.rows)

    def tip_for(self, index: int) -> str:
        return self.rows[index].tip

    def draw_row(self, ink: Ink, index: int, rect: QRectF) -> None:
        row, y = self.rows[index], rect.center().y()
        style = "bold" if row.heading else ""
        if row.heading:
            ink.box(rect.adjusted(8, 1, 0, -1), THEME.raised, 6)
        paint_chip(ink, row.look, QPointF(26, y), 21)
        ink.text(
            row.name,
            45,
            y,
            13,
            THEME.side(row.look.colour) if row.heading else THEME.text,
            style,
            room=rect.width() * 0.34 - 30,
        )
        for place, cell in enumerate(row.cells):
            ink.text(cell, _column(rect.width(), place, len(row.cells)), y, 12, THEME.text, style, RIGHT)


class VictoryPanel(Panel):
    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self.title = self.subtitle = ""
        self._columns: Sequence[str] = ()
        self.table = _Table()
        self._buttons = QHBoxLayout()
        self._buttons.setContentsMargins(8, 4, 8, 0)
        self._buttons.addStretch()
        column = QVBoxLayout(self)
        column.setContentsMargins(8, _HEAD, 8, 12)
        column.addWidget(self.table)
        column.addLayout(self._buttons)
        canvas.moved.connect(self._place)
        self.hide()

    def add_buttons(self, buttons: Sequence[Button]) -> None:
        self.buttons = buttons
        for button in buttons:
            self._buttons.addWidget(button)

    def fill_in(
        self, title: str, subtitle: str, columns: Sequence[str], rows: Sequence[SurvivorsRow]
    ) -> None:
        self.title, self.subtitle, self._columns, self.table.rows = title, subtitle, columns, rows
        self._place()
        self.table.lay_out()
        self.update()

    def _place(self) -> None:
        space = self._canvas.rect()
        self.resize(
            min(720, space.width() - 24),
            min(_HEAD + _FOOT + 8 + _ROW * len(self.table.rows), space.height() - 24),
        )
        self.move(space.center() - self.rect().center())
        self.raise_()

    def draw(self, ink: Ink) -> None:
        middle, room = self.width() / 2, self.width() - 40
        ink.box(QRectF(self.rect()).adjusted(1, 1, -1, -1), THEME.panel, 12, pen(THEME.accent, 1.2))
        ink.icon("victory", QPointF(middle, 28), 32, THEME.accent)
        ink.text(
            self.title,
            middle,
            61,
            fitted(self.title, 30, "serif", room, 18),
            THEME.text,
            "serif",
            CENTRE,
            room,
        )
        ink.text(self.subtitle, middle, 88, 12, THEME.muted, "", CENTRE, room)
        for place, name in enumerate(self._columns):
            ink.text(
                name,
                8 + _column(self.table.row_width, place, len(self._columns)),
                _HEAD - 11,
                10,
                THEME.muted,
                "caps",
                RIGHT,
            )
