"""The panel over the log, which shows whichever card matters now."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from battlemap.rules.locations.model.state import Phase
from battlemap.ui.locations.map.gm_map import LocationMap
from battlemap.ui.locations.panels.climax_card import ClimaxCard
from battlemap.ui.locations.panels.event_card import EventCard
from battlemap.ui.locations.panels.party_card import PartyCard
from battlemap.ui.locations.panels.unit_card import UnitCard
from battlemap.ui.widgets.basics import Page, stacked


class Cards(QWidget):
    def __init__(self, gm_map: LocationMap) -> None:
        super().__init__()
        self._map = gm_map
        self.unit, self.scene, self.party = UnitCard(gm_map), EventCard(gm_map), PartyCard(gm_map)
        self.climax, self.wants_party = ClimaxCard(gm_map), False
        self._cards = (self.unit, self.scene, self.party, self.climax)
        stacked(self, *self._cards)

    @property
    def current(self) -> Page:
        turn = self._map.battle.turn
        if self._map.game.selection:
            return self.unit
        if self.wants_party:
            return self.party
        if turn.phase is Phase.FINAL and self._map.battle.climax:
            return self.climax
        return self.scene if turn.scenes and turn.phase is Phase.SPOTLIGHT else self.party

    def refresh(self) -> None:
        current = self.current
        for card in sorted(self._cards, key=lambda card: card is current):
            card.setVisible(card is current)
        current.resize(self.width(), current.height())
        current.refresh()
        # Left to itself it keeps the height of an earlier card, and centres this one out of sight.
        self.setFixedHeight(current.height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.refresh()
