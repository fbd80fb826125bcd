"""The forms that say what the players know, and what their display is like."""

from contextlib import suppress

from pydantic import ValidationError
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QLineEdit

from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import names_of
from battlemap.rules.core.views import Audience
from battlemap.ui.players import displays
from battlemap.ui.players.camera import Camera
from battlemap.ui.players.displays import BAR_SHARE, MM_AN_INCH, SQUARE, UNIT, DisplaySetup, key_of
from battlemap.ui.players.projector import Projector
from battlemap.ui.widgets.basics import screen_of
from battlemap.ui.widgets.forms import Form, Values

_ROTATIONS = {0: "Upright", 90: "A quarter clockwise", 180: "Upside down", 270: "A quarter anticlockwise"}
_LIMITS = {
    "diagonal": "the diagonal must be from 5 to 500 inches",
    "millimetres": "the real size must be from 1 to 1,000 mm",
}


def ask_audience(projector: Projector) -> None:
    controller = projector.controller
    intro = "They see their own sides' hidden units, drawn as hidden. Until a side is marked, they see none."
    if (whole := controller.outermost) is not controller:
        intro += " This holds for the war and all its battles."
    form = Form(projector.owner, "What the players know", intro)
    form.checks("side", "Their sides", names_of(whole.state.sides), whole.audience.sides)
    form.check("figures", "Show the enemy's figures", whole.audience.enemy_figures, "The enemy")

    def keep(values: Values) -> None:
        controller.set_audience(Audience(tuple(values["side"]), values["figures"]))

    form.offer("Keep", keep)


def _number(text: str, what: str) -> float:
    try:
        # No size here runs to thousands with a fraction, so a comma can only be a decimal one.
        return float(text.replace(",", "."))
    except ValueError:
        raise BadInput(f'{what} should be a number, such as 25.4, and not "{text[:20]}"') from None


class DisplayForm(Form):
    def __init__(self, projector: Projector) -> None:
        intro = "For true scale, give the display's diagonal, or measure the gold bar on it with a ruler."
        super().__init__(projector.owner, "The players' display", intro)
        self._projector = projector
        names = {key_of(screen): displays.name_of(screen) for screen in QGuiApplication.screens()}
        self.choice("display", "Display", names, key_of(projector.window.chosen()))
        self.choice("rotation", "Turned", _ROTATIONS)
        self.check("true_scale", "Draw the map at a real size, for miniatures", caption="True scale")
        self.text("diagonal", "Diagonal, in inches")
        self.text("bar", "or the bar, in mm")
        self.choice("span", "The size of", {SQUARE: "A square", UNIT: "A unit's width"})
        self.text("millimetres", "is, in mm")
        self.on_change("display", self._load)
        self.on_change("bar", self._bar_measured)
        self.on_change("true_scale", lambda: self._show_bar(self.values()["true_scale"]))
        self.finished.connect(lambda: self._show_bar(False))
        self._load()
        self.offer("Show it there", self._keep)

    def _screen(self) -> QScreen | None:
        return next((s for s in QGuiApplication.screens() if key_of(s) == self.values()["display"]), None)

    def _load(self) -> None:
        if not (screen := self._screen()):
            return
        setup = displays.setup_of(screen, self._projector.preferences)
        for key, value in setup:
            self.show_value(key, f"{value:g}" if isinstance(self.fields[key], QLineEdit) else value)
        self.show_value("bar", "")
        self._show_bar(setup.true_scale)

    def _show_bar(self, shown: bool) -> None:
        window, screen = self._projector.window, self._screen()
        if shown and screen and not (window.projection and screen_of(window.projection) is screen):
            window.open(screen)
        if window.projection:
            window.projection.measuring = shown
            window.projection.update()

    def _bar_measured(self) -> None:
        with suppress(BadInput):
            inches = _number(self.values()["bar"], "the bar") / BAR_SHARE / MM_AN_INCH
            self.show_value("diagonal", f"{inches:.2f}")

    def _keep(self, values: Values) -> None:
        projector, screen = self._projector, self._screen()
        if not screen:
            raise BadInput("that display is no longer plugged in")
        if values["bar"]:
            _number(values["bar"], "the bar's length")
        try:
            setup = DisplaySetup(
                rotation=values["rotation"],
                true_scale=values["true_scale"],
                diagonal=_number(values["diagonal"], "the diagonal"),
                span=values["span"],
                millimetres=_number(values["millimetres"], "the real size"),
            )
        except ValidationError as error:
            raise BadInput(_LIMITS[str(error.errors()[0]["loc"][0])]) from None
        newly = setup.true_scale and not displays.setup_of(screen, projector.preferences).true_scale
        displays.remember(screen, setup, projector.preferences)
        projector.preferences.set("display", key_of(screen))
        projector.window.open(screen)
        if newly:
            # Miniatures will be standing on it.
            projector.choose_camera(Camera.LOCKED)
