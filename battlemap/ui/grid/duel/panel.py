"""The duel's panel, under the map: the ten rounds, the foe, the heroes, and a box for the next number."""

from PySide6.QtCore import QMargins, QRectF
from PySide6.QtWidgets import QSizePolicy

from battlemap.drawing.ink import CENTRE, Ink, pen
from battlemap.drawing.palette import GOLD, NIGHT, THEME
from battlemap.narration.grid.duel import tallies
from battlemap.rules.grid.model.interlude import INTERLUDE_ROUNDS
from battlemap.ui.grid.duel.desk import DuelDesk
from battlemap.ui.grid.duel.duellists import Duellists
from battlemap.ui.grid.duel.entry import Entry
from battlemap.ui.grid.duel.foe_card import FoeCard
from battlemap.ui.grid.duel.page import PAD
from battlemap.ui.widgets.basics import Panel, scrolling, side_by_side, timer

_HEIGHT, _TALLEST, _TRACK = 244, 300, 42


class DuelPanel(Panel):
    def __init__(self, desk: DuelDesk) -> None:
        super().__init__()
        self.desk = desk
        self.foe, self.heroes, self.entry = FoeCard(desk), Duellists(desk), Entry(desk)
        self._columns = [scrolling(each) for each in (self.foe, self.heroes, self.entry)]
        row = side_by_side(self, margins=QMargins(0, _TRACK, 0, 2))
        row.setSpacing(1)
        for column, share in zip(self._columns, (34, 41, 25), strict=True):
            column.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            row.addWidget(column, share)
        self.setFixedHeight(_HEIGHT)
        self.setAccessibleName("The duel")
        # Once the map has made room.
        self._look = timer(self, self._show_the_fight)
        self._decided = False
        desk.changed.connect(self._redraw)
        self.hide()

    def refresh(self) -> None:
        desk, began = self.desk, self.isHidden()
        if not (duel := desk.view):
            if self.entry.box.hasFocus():
                desk.map.canvas.setFocus()
            self.hide()
            return
        if began:
            desk.clear()
            self._look.start()
        if self._decided != bool(duel.ending):
            self._decided, desk.typed = bool(duel.ending), ""
        self.heroes.look_around()
        self.show()
        self._redraw()

    def _redraw(self) -> None:
        for page in (self.foe, self.heroes, self.entry):
            page.refresh()
        self._fit()
        self._columns[1].ensureVisible(0, self.heroes.up_at + 24, 0, 24)
        if self.isVisible() and not self.desk.game.busy():
            self.entry.box.setFocus()
        self.update()

    def _fit(self) -> None:
        """Make room for a foe with much to show."""
        self.setFixedHeight(max(_HEIGHT, min(_TALLEST, _TRACK + self.foe.height() + 2)))

    def _show_the_fight(self) -> None:
        if duel := self.desk.view:
            self._fit()
            for piece in (*duel.heroes, duel.unit):
                self.desk.map.look_at(piece)

    def draw(self, ink: Ink) -> None:
        self.fill(ink, THEME.panel)
        ink.painter.fillRect(0, 0, self.width(), 2, GOLD)
        if not (duel := self.desk.view):
            return
        left = PAD + ink.text("The duel", PAD, 21, 21, THEME.accent, "serif") + 16
        wide = (self.width() - left - PAD + 4) / INTERLUDE_ROUNDS
        for number, (dealt, taken) in enumerate(tallies(duel), start=1):
            rect, now = QRectF(left + (number - 1) * wide, 10, wide - 4, 22), number == duel.round
            ink.box(
                rect,
                GOLD if now else THEME.raised if number < duel.round else None,
                6,
                None if number <= duel.round else pen(THEME.line),
            )
            text = f"{dealt} : {taken}" if number < duel.round and wide > 56 else str(number)
            colour = NIGHT if now else THEME.muted if number < duel.round else THEME.faint
            ink.text(text, rect.center().x(), 21, 12, colour, "bold" if now else "", CENTRE, rect.width() - 4)
            about = f"Round {number}: the heroes dealt {dealt}, and took {taken}."
            self.spot(ink, f"round {number}", rect, about if number <= duel.round else f"Round {number}")
        for column in self._columns[1:]:
            ink.painter.fillRect(column.x() - 1, _TRACK, 1, self.height() - _TRACK - 10, THEME.line)
