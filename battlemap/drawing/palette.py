"""The colours. The map is the same in both themes; the panels around it change."""

from dataclasses import dataclass

from PySide6.QtGui import QColor

Colour = QColor | str

PAPER = "#EBE2C6"
INK = "#3B3226"
CREAM = "#FBF6E6"
NIGHT = "#1B1F26"
GOLD = "#E9B44C"
ALARM = "#D8432F"
PATH = "#173A63"


def faded(colour: Colour, alpha: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(alpha)
    return result


def mix(one: Colour, other: Colour, share: float) -> QColor:
    """Blend two colours: a `share` of 0 gives `one`, and of 1 gives `other`."""
    a, b = QColor(one), QColor(other)
    channels = zip((a.red(), a.green(), a.blue()), (b.red(), b.green(), b.blue()), strict=True)
    red, green, blue = (round(x + (y - x) * share) for x, y in channels)
    return QColor(red, green, blue)


@dataclass
class Theme:
    dark: bool = True
    window: str = "#14171C"
    panel: str = "#1B1F26"
    raised: str = "#262B34"
    line: str = "#333A45"
    text: str = "#ECE8DF"
    muted: str = "#A3A9B4"
    faint: str = "#6C7480"
    accent: str = GOLD
    good: str = "#7CC496"
    bad: str = "#F08C7D"

    def side(self, colour: Colour) -> QColor:
        """Adjust a side's colour so that it reads well as text or a bar on a panel."""
        base = QColor(colour)
        saturation = min(0.75, base.hslSaturationF() * 1.25)
        return QColor.fromHslF(max(0, base.hslHueF()), saturation, 0.72 if self.dark else 0.36)

    def become(self, dark: bool) -> None:
        vars(self).update(vars(Theme() if dark else _LIGHT))


_LIGHT = Theme(
    dark=False,
    window="#EAE5D8",
    panel="#F8F5EC",
    raised="#EAE4D4",
    line="#D2CAB6",
    text="#26221B",
    muted="#5F5A4E",
    faint="#948D7C",
    accent="#8A5C00",
    good="#23703F",
    bad="#B03320",
)
THEME = Theme()
