"""One condition of a beat, as a sentence with pick-lists."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QComboBox, QSpinBox, QWidget

from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.story.beats import BeatRules
from battlemap.rules.core.story.model import BeatCondition, Box, Cause
from battlemap.ui.prepare.workshop import Workshop
from battlemap.ui.story.pointing import MarkingArea, PointingAtPiece
from battlemap.ui.widgets.basics import Button, side_by_side
from battlemap.ui.widgets.numbers import NumberBox

_CAUSES = {
    Cause.ROUND: "a {period} starts",
    Cause.DESTROYED: "this is destroyed",
    Cause.ROUTS: "this unit routs or breaks",
    Cause.FALLS: "this hero or commander falls",
    Cause.ENTERS: "a side enters a place",
    Cause.STRENGTH: "a side's strength is under",
    Cause.AFTER: "some {period}s after a beat",
    Cause.WON: "this event is won",
    Cause.LOST: "this event is lost",
    Cause.EVENT_POINTS: "Event Points reach",
    Cause.VICTORY_POINTS: "Victory Points reach",
    Cause.TAKEN: "a place is taken",
}
# The least, the usual and the most.
_NUMBERS = {
    Cause.ROUND: (1, 2, 10_000),
    Cause.STRENGTH: (1, 50, 100),
    Cause.AFTER: (0, 1, 10_000),
    Cause.EVENT_POINTS: (0, 3, 1000),
    Cause.VICTORY_POINTS: (0, 3, 1000),
}
_ON_THE_MAP = (Cause.DESTROYED, Cause.ROUTS, Cause.FALLS)


def _fill(box: QComboBox, options: Mapping[str, str], chosen: str) -> None:
    box.clear()
    for key, name in options.items():
        box.addItem(name[:40], key)
    box.setCurrentIndex(max(0, box.findData(chosen)))
    box.setVisible(bool(options))


class Sentence(QWidget):
    """A row of pick-lists for one condition. `nothing` is the entry for having none."""

    def __init__(
        self, workshop: Workshop, story: BeatRules[Any], given: BeatCondition | None, nothing: str
    ) -> None:
        super().__init__()
        self._workshop, self._cast = workshop, story.cast(workshop.battle)
        self.cause, self.piece, self.side, self.place = (QComboBox(self) for _ in range(4))
        self.number: QSpinBox = NumberBox(0, 10_000, 1)
        self.point = Button("On the map", self._point, icon="spotted")
        self._area = given.area if given else None
        parts = (self.cause, self.number, self.piece, self.side, self.place, self.point)
        names = ("When", "How many", "Which", "Which side", "Where", "Point it out on the map")
        for widget, name in zip(parts, names, strict=True):
            widget.setAccessibleName(name)
        side_by_side(self, *parts).addStretch()
        captions = {each.value: _CAUSES[each].format(period=story.period) for each in story.causes}
        _fill(self.cause, {"": nothing} | captions, given.cause.value if given else "")
        self.cause.currentIndexChanged.connect(lambda: self._follow(None))
        self._follow(given)

    @property
    def _cause(self) -> Cause | None:
        return Cause(self.cause.currentData()) if self.cause.currentData() else None

    def _follow(self, given: BeatCondition | None) -> None:
        """Show the fields that the chosen cause needs, with the values of `given` if there is one."""
        cause, names, now = self._cause, self._cast.names, given or BeatCondition(Cause.ROUND)
        named = cause in (*_ON_THE_MAP, Cause.AFTER, Cause.WON, Cause.LOST)
        _fill(self.piece, self._cast.choices(cause) if cause and named else {}, now.name)
        sides = {"": "by anyone", **names.sides} if cause is Cause.TAKEN else names.sides
        _fill(self.side, sides if cause in (Cause.ENTERS, Cause.STRENGTH, Cause.TAKEN) else {}, now.side)
        _fill(self.place, names.places if cause in (Cause.ENTERS, Cause.TAKEN) else {}, now.at)
        low, usual, high = _NUMBERS.get(cause or Cause.ROUND, (0, 0, 0))
        self.number.setRange(low, high)
        self.number.setValue(given.number if given else usual)
        self.number.setSuffix("%" if cause is Cause.STRENGTH else "")
        self.number.setVisible(cause in _NUMBERS)
        self.point.setVisible(cause in (*_ON_THE_MAP, Cause.ENTERS, Cause.TAKEN))
        self._mark(self._area)

    def _mark(self, area: Box | None) -> None:
        self._area, marked = area, area and self._cause is Cause.ENTERS
        self.point.relabel("{}, {} to {}, {}".format(*area) if area and marked else "On the map")

    def _point(self) -> None:
        """Let the GM point out the piece, the location or the area on the map."""
        box = self.piece if self._cause in _ON_THE_MAP else self.place
        if box is self.place and self._cast.names.size:
            MarkingArea(self._workshop, self.window(), self._mark).begin()
        else:
            among = [box.itemData(index) for index in range(box.count())]
            PointingAtPiece(
                self._workshop, self.window(), among, lambda key: box.setCurrentIndex(box.findData(key))
            ).begin()

    def condition(self) -> BeatCondition | None:
        if not (cause := self._cause):
            return None
        piece, side, place = (box.currentData() or "" for box in (self.piece, self.side, self.place))
        found = BeatCondition(cause, piece, self.number.value() if cause in _NUMBERS else 0, side, place)
        if cause is Cause.ENTERS and not place:
            if not self._area:
                raise BadInput("mark the area on the map")
            return replace(found, area=self._area)
        if not piece and cause in (*_ON_THE_MAP, Cause.AFTER):
            raise BadInput("there is nothing yet for that condition to name")
        return found
