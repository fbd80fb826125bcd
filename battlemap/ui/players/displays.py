"""What is remembered of each display: its real size, the size of a square on it, and which way is up."""

from contextlib import suppress
from math import hypot
from typing import Annotated, Literal

from pydantic import BaseModel, Field, TypeAdapter, ValidationError
from PySide6.QtGui import QScreen

from battlemap.ui.preferences import Preferences

MM_AN_INCH = 25.4
# In the scene's units, for both modes. A location's token is as wide as a grid unit.
SQUARE, UNIT = 20, 100
# The share of the diagonal that the measuring bar takes.
BAR_SHARE = 0.25


class DisplaySetup(BaseModel, frozen=True):
    rotation: Literal[0, 90, 180, 270] = 0
    true_scale: bool = False
    # In inches.
    diagonal: Annotated[float, Field(ge=5, le=500)] = 40
    # So many of the scene's units are so many millimetres.
    span: Literal[20, 100] = 20
    millimetres: Annotated[float, Field(ge=1, le=1000)] = MM_AN_INCH

    def zoom_on(self, screen: QScreen) -> float | None:
        """Return the zoom that draws the map at true scale on this screen, or None if that is off."""
        # Qt's pixels are counted across the screen, so their density cancels out.
        if not self.true_scale:
            return None
        return diagonal_pixels(screen) / (self.diagonal * MM_AN_INCH) * self.millimetres / self.span


_SETUPS = TypeAdapter(dict[str, DisplaySetup])


def diagonal_pixels(screen: QScreen) -> float:
    return hypot(screen.size().width(), screen.size().height())


def key_of(screen: QScreen) -> str:
    """Return the key of a display's settings. With a serial number, it is the same in any socket."""
    return "|".join((screen.manufacturer(), screen.model(), screen.serialNumber() or screen.name()))


def name_of(screen: QScreen) -> str:
    size = screen.size() * screen.devicePixelRatio()
    return f"{screen.model() or screen.name() or 'Display'}, {size.width()}×{size.height()}"


def _setups(preferences: Preferences) -> dict[str, DisplaySetup]:
    with suppress(ValidationError):
        return _SETUPS.validate_json(preferences.text("displays"))
    return {}


def setup_of(screen: QScreen, preferences: Preferences) -> DisplaySetup:
    """Return the settings saved for a display, or else the size that it claims, which may be wrong."""
    claimed = hypot(screen.physicalSize().width(), screen.physicalSize().height()) / MM_AN_INCH
    return _setups(preferences).get(key_of(screen)) or DisplaySetup(
        diagonal=round(min(max(claimed, 5), 500), 1)
    )


def remember(screen: QScreen, setup: DisplaySetup, preferences: Preferences) -> None:
    preferences.set("displays", _SETUPS.dump_json(_setups(preferences) | {key_of(screen): setup}).decode())
    preferences.sync()
