"""The panel over the map when the battle is over: who won, and who is left."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout

from battlemap.controller.bulletin import ending_of
from battlemap.controller.storybook import Kept, Storybook
from battlemap.drawing.ink import CENTRE, RIGHT, Ink, pen
from battlemap.drawing.palette import THEME
from battlemap.drawing.tokens import TokenLook, paint_chip
from battlemap.narration.recaps import text_of
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import listing, mid_sentence
from battlemap.rules.core.sides import Side
from battlemap.ui.map.canvas import Canvas
from battlemap.ui.play.open_battle import OpenBattle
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
    # Words across all the columns.
    story: str = ""


@dataclass(frozen=True)
class SurvivorsTable:
    # None while the battle goes on, and empty if it is drawn.
    winners: Sequence[Side] | None
    subtitle: str
    columns: Sequence[str]
    rows: Sequence[SurvivorsRow]

    @property
    def title(self) -> str:
        if self.winners:
            return f"Victory to {listing(mid_sentence(side.name) for side in self.winners)}"
        return "If it ended now" if self.winners is None else "The battle is drawn"


def _column(width: float, place: int, count: int) -> float:
    return width - 14 - (count - 1 - place) * min(150, width * 0.66 / count)


class _Table(RowList):
    def __init__(self) -> None:
        super().__init__("Survivors")
        self.rows: Sequence[SurvivorsRow] = ()

    def heights(self) -> list[float]:
        return [_ROW] * len(self.rows)

    def tip_for(self, index: int) -> str:
        return self.rows[index].tip or self.rows[index].story

    def draw_row(self, ink: Ink, index: int, rect: QRectF) -> None:
        row, y = self.rows[index], rect.center().y()
        style = "bold" if row.heading else ""
        if row.heading:
            ink.box(rect.adjusted(8, 1, 0, -1), THEME.raised, 6)
        paint_chip(ink, row.look, QPointF(26, y), 21)
        colour = THEME.side(row.look.colour) if row.heading else THEME.text
        room = rect.width() * 0.22 - 50 if row.story else rect.width() * 0.34 - 30
        ink.text(row.name, 45, y, 13, colour, style, room=room)
        ink.text(row.story, rect.width() * 0.22, y, 12, THEME.text, room=rect.width() * 0.78 - 14)
        for place, cell in enumerate(row.cells):
            ink.text(
                cell, _column(rect.width(), place, len(row.cells)), y, 12, THEME.text, style, align=RIGHT
            )


class VictoryPanel(Panel):
    def __init__(self, game: OpenBattle, canvas: Canvas, survivors: Callable[[], SurvivorsTable]) -> None:
        super().__init__(canvas)
        self._game, self._canvas, self._survivors = game, canvas, survivors
        self._outcome: object = None
        self._kept: Kept = {}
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

    def add_buttons(self, *buttons: Button) -> None:
        self.buttons = buttons
        for button in buttons:
            self._buttons.addWidget(button)

    def follow(self, outcome: object) -> None:
        """Open when the battle gets a new outcome, close when it loses one, and stay up to date."""
        if outcome != self._outcome:
            self._outcome = outcome
            self.setVisible(outcome is not None)
        if not self.isHidden():
            self._fill_in()

    def toggle(self) -> None:
        self._fill_in()
        self.setVisible(self.isHidden())
        self._game.hushed.emit()

    def _fill_in(self) -> None:
        table = self._survivors()
        self.title, self.subtitle, self._columns = table.title, table.subtitle, table.columns
        self.table.rows = table.rows
        with suppress(BadInput):
            self._add_the_story(table.rows)
        self._place()
        self.table.lay_out()
        self.update()

    def _add_the_story(self, rows: Sequence[SurvivorsRow]) -> None:
        """Add why the battle ended and what it cost to the subtitle, and each PC's deeds to the rows."""
        chronicle = self._game.controller.chronicle(players=False)
        sight = chronicle.sight()
        if not rows or not (ending := ending_of(Storybook(chronicle, self._kept), sight, chronicle.last)):
            return
        look, party = replace(rows[0].look, colour="#8A5C00", icon="hero"), {pc.id: pc for pc in sight.party}
        deeds = []
        for key, story in ending.deeds:
            fate = f"{party[key].line}. " if party[key].down else ""
            deeds.append(SurvivorsRow(look, party[key].name, (), story=fate + story))
        if deeds:
            self.table.rows = [
                SurvivorsRow(replace(look, icon="victory"), "Deeds", (), heading=True),
                *deeds,
                *rows,
            ]
        told = (ending.why and f"{ending.why}.", text_of(ending.cost), self.subtitle)
        self.subtitle = " ".join(filter(None, told))

    def _place(self) -> None:
        space = self._canvas.rect()
        height = _HEAD + _FOOT + 8 + _ROW * len(self.table.rows)
        self.resize(min(720, space.width() - 24), min(height, space.height() - 24))
        self.move(space.center() - self.rect().center())
        self.raise_()

    def draw(self, ink: Ink) -> None:
        middle, room = self.width() / 2, self.width() - 40
        ink.box(QRectF(self.rect()).adjusted(1, 1, -1, -1), THEME.panel, 12, pen(THEME.accent, 1.2))
        ink.icon("victory", QPointF(middle, 28), 32, THEME.accent)
        ink.text(self.title, middle, 61, 30, THEME.text, "serif", align=CENTRE, room=room, least=18)
        ink.text(self.subtitle, middle, 88, 12, THEME.muted, align=CENTRE, room=room)
        for place, name in enumerate(self._columns):
            x = 8 + _column(self.table.row_width, place, len(self._columns))
            ink.text(name, x, _HEAD - 11, 10, THEME.muted, "caps", align=RIGHT)
