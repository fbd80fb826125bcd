"""The places in the window for an open battle's map, left panel, card and bar."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QStackedWidget, QWidget

from battlemap.drawing.startup import application
from battlemap.ui.map.canvas import Canvas
from battlemap.ui.map.zoom_bar import ZoomBar
from battlemap.ui.play.card_holder import CardHolder
from battlemap.ui.play.controls import PlayControls
from battlemap.ui.play.dice_bar import BAR_HEIGHT, DiceBar
from battlemap.ui.play.open_battle import OpenBattle
from battlemap.ui.widgets.basics import stacked


class BattleLayout(QObject):
    """The layout of `page`. Prepare and the history put their own parts in its places."""

    def __init__(self, page: QWidget, game: OpenBattle, controls: PlayControls) -> None:
        super().__init__(page)
        self.page, self.canvas, self._game = page, controls.canvas, game
        ZoomBar(self.canvas)
        # The map in sight: the present's, or the history's.
        self.front = self.canvas
        self.dice_bar = DiceBar(game, self.canvas)
        self.side, self.bars = QStackedWidget(), QStackedWidget()
        self.side.addWidget(controls.progress)
        # The bar that shows while no roll is waiting.
        self.bar = controls.bar
        self._card = self._usual_card = controls.card
        self.cards = CardHolder(page, self._card)
        self.bars.setFixedHeight(BAR_HEIGHT)
        self.bars.addWidget(self.bar)
        self.bars.addWidget(self.dice_bar)
        self._column = stacked(page, self.canvas, self.bars)
        if controls.strip:
            stacked(holder := QWidget(), controls.strip)
            self._column.insertWidget(1, holder)
            self.side.currentChanged.connect(lambda index: holder.setVisible(index == 0))
        application().focusChanged.connect(self._watch)

    def _watch(self, old: QWidget | None, new: QWidget | None) -> None:
        """While a question waits, watch the keys of whichever part of the window has them."""
        if old:
            old.removeEventFilter(self)
        if new and self.dice_bar.isVisible() and new.window() is self.page.window():
            new.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Pass the keys of an answer to the dice bar, although the GM has clicked something else."""
        bar = self.dice_bar
        if not isinstance(event, QKeyEvent) or isinstance(watched, QLineEdit) or watched is bar.answer_box:
            return False
        if not (bar.isVisible() and bar.wants(event)):
            return False
        if event.type() == QEvent.Type.KeyPress:
            bar.answer_box.setFocus()
            QApplication.sendEvent(bar.answer_box, event)
        # Accepting the question that precedes a key keeps it from any shortcut.
        event.accept()
        return True

    def refresh_bar(self) -> None:
        """Show the dice bar while a roll or a choice waits, and the usual bar otherwise."""
        waiting = self._game.controller.waiting
        self.cards.fit()
        self.dice_bar.ask(waiting.question if waiting else None)
        was_asking = self.bars.currentWidget() is self.dice_bar
        if not self._game.past:
            self.bars.setCurrentWidget(self.dice_bar if waiting else self.bar)
        if waiting or was_asking:
            self.take_focus()

    def add_map(self, canvas: Canvas) -> None:
        canvas.hide()
        ZoomBar(canvas)
        self._column.insertWidget(0, canvas)

    def show_map(self, canvas: Canvas) -> None:
        """Put this map in front. The card is of the present, so it hides with the present's map."""
        self.front.hide()
        self.front = canvas
        canvas.show()
        if dock := self.cards.parentWidget():
            dock.setVisible(canvas is self.canvas)
        self._column.activate()

    def add_card(self, card: QWidget) -> None:
        card.hide()
        self.cards.column.addWidget(card)

    def show_card(self, card: QWidget | None) -> None:
        """Show a card that has been added or, with None, the mode's own."""
        if (card := card or self._usual_card) is not self._card:
            self._card.hide()
            self._card = card
            card.show()

    def take_focus(self) -> None:
        if self._game.controller.waiting and not self._game.past:
            self.dice_bar.answer_box.setFocus()
        else:
            self.front.setFocus()
