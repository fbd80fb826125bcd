"""A forecast as a page: the chances, the battle's length and what each unit can expect."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from battlemap.drawing.ink import CENTRE, RIGHT, Ink, plain
from battlemap.drawing.palette import THEME
from battlemap.tactics.forecast import ArmyChance, Forecast
from battlemap.ui.widgets.basics import Page

_GAP, _ROW, _PLOT = 28, 19, 78
# Of each army, in the chart of units; the worst off come first.
_MOST_UNITS = 60


def _colour(forecast: Forecast, side: str) -> QColor:
    return THEME.side(forecast.trial.battle.sides[side].colour)


class Charts(Page):
    def __init__(self) -> None:
        super().__init__()
        self.forecast: Forecast | None = None

    def show_forecast(self, forecast: Forecast | None) -> None:
        self.forecast = forecast
        self.setAccessibleName(forecast.headline if forecast else "")
        self.refresh()

    def compose(self, ink: Ink) -> float:
        forecast, width = self.forecast, self.width() - 10
        if not forecast:
            return 40
        half = (width - _GAP) / 2
        y = 4 + ink.wrapped(plain(forecast.headline, THEME.text), 0, 2, 21, width, "serif") + 4
        for remark in forecast.remarks:
            y += ink.wrapped(plain(remark, THEME.muted), 0, y, 13, width)
        y += 14
        bottoms = self._chances(ink, forecast, y, half), self._lengths(ink, forecast, half + _GAP, y, half)
        tops = [max(bottoms) + 22] * 2
        for army in forecast.armies:
            if any(unit.side in army.sides for unit in forecast.units):
                column = tops.index(min(tops))
                tops[column] = self._army(ink, forecast, army, column * (half + _GAP), min(tops), half)
        return max(tops) - 14

    def _chances(self, ink: Ink, forecast: Forecast, y: float, width: float) -> float:
        """Draw each army's chance with its range, and return the y below them."""
        ink.text(forecast.words.chances_title, 0, y, 11, THEME.muted, "caps")
        for army in forecast.armies:
            colour, track = _colour(forecast, army.sides[0]), QRectF(0, y + 35, width, 10)
            ink.text(army.name, 0, y + 23, 13, THEME.text, "bold", room=width - 115)
            ink.text(army.figure, width, y + 23, 13, colour, "bold", align=RIGHT)
            ink.bar(track, army.chance, colour, THEME.line)
            low, high = (width * end for end in army.range)
            for part in ((low, 4.3, high - low, 1.4), (low, 0, 1.4, 10), (high - 1.4, 0, 1.4, 10)):
                ink.box(QRectF(*part).translated(0, track.top()), THEME.text)
            y += 38
        level = forecast.words.undecided_label
        limit = f", with {forecast.at_limit} at the limit" if forecast.at_limit else ""
        ink.text(f"{level}: {forecast.undecided} of {forecast.runs}{limit}", 0, y + 26, 12, THEME.muted)
        return y + 34

    def _lengths(self, ink: Ink, forecast: Forecast, x: float, y: float, width: float) -> float:
        """Draw a bar for each round in which play-outs ended, and return the y below them."""
        ink.text(forecast.words.lengths_title, x, y, 11, THEME.muted, "caps")
        lengths, floor = forecast.lengths, y + 14 + _PLOT
        if not lengths:
            ink.text("None of them ended", x, y + 23, 13, THEME.muted)
            return y + 34
        usual = f"8 in 10: {forecast.length_within(0.1)} to {forecast.length_within(0.9)}"
        ink.text(usual, x + width, y, 12, THEME.muted, align=RIGHT)
        rounds = range(min(lengths), max(lengths) + 1)
        step, most = min(width / len(rounds), 64), max(lengths.values())
        for place, number in enumerate(rounds):
            count, left = lengths.get(number, 0), x + place * step
            high, share = (_PLOT - 16) * count / most, f"{count / forecast.runs:.0%}"
            ink.box(QRectF(left + step * 0.1, floor - high, step * 0.8, high), THEME.accent, min(2, high / 2))
            if count and step >= 27:
                ink.text(share, left + step / 2, floor - high - 8, 11, THEME.muted, align=CENTRE)
            if place % (int(20 / step) + 1) == 0:
                ink.text(str(number), left + step / 2, floor + 11, 11, THEME.muted, align=CENTRE)
            hint = f"{forecast.period.capitalize()} {number}: {count} of {forecast.runs}"
            self.spot(ink, f"length {number}", QRectF(left, floor - _PLOT, step, _PLOT + 18), hint)
        ink.rule(x, floor, width)
        return floor + 18

    def _army(
        self, ink: Ink, forecast: Forecast, army: ArmyChance, x: float, y: float, width: float
    ) -> float:
        """Draw a row for each of an army's units, and return the y below them."""
        units = [unit for unit in forecast.units if unit.side in army.sides]
        losses, breaks = x + width - 226, x + width - 92
        ink.text(army.name, x, y, 11, _colour(forecast, units[0].side), "caps", room=width - 236)
        ink.text(forecast.words.losses_heading, losses, y, 11, THEME.muted, "caps")
        ink.text("Breaks", breaks, y, 11, THEME.muted, "caps")
        for unit in sorted(units, key=lambda each: (-each.breaks, -each.losses))[:_MOST_UNITS]:
            y += _ROW
            lost = forecast.losses_of(unit)
            colour = _colour(forecast, unit.side)
            ink.text(unit.name, x, y, 12, THEME.text, room=width - 236)
            ink.bar(QRectF(losses, y - 3, 54, 6), unit.losses / unit.strength, colour, THEME.line)
            ink.text(lost, breaks - 14, y, 12, THEME.text, align=RIGHT, room=64)
            ink.bar(QRectF(breaks, y - 3, 50, 6), unit.breaks, THEME.accent, THEME.line)
            ink.text(f"{unit.breaks:.0%}", x + width, y, 12, THEME.text, align=RIGHT)
            hint = f"{unit.name}: the first unit to break in {unit.breaks_first:.0%} of the play-outs"
            self.spot(ink, unit.id, QRectF(x, y - _ROW / 2, width, _ROW), hint)
        if (more := len(units) - _MOST_UNITS) > 0:
            y += _ROW
            ink.text(f"and {more} more, all steadier than these", x, y, 12, THEME.muted)
        return y + 30
