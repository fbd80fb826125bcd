"""Run by test_projector.py, with a laptop, a projector and a TV of twice the pixel density."""

from math import hypot

import pytest
from PySide6.QtWidgets import QApplication

from tests.support import scenario, unit
from tests.ui.gm import settle
from tests.ui.players.support import pixels
from tests.ui.players.test_projector import window_of

PROJECTOR, TV = "projector, 1280×720", "tv, 2560×1440"


@pytest.fixture
def table(gm):
    """A pond ten squares across, to be measured on the screen."""
    pond = {"from": [25, 5], "to": [34, 34], "look": "water"}
    gm.open(scenario(unit("a", "blue", 5, 5), unit("b", "red", 55, 35), terrain=[pond]))
    return gm


def set_up(gm, **values):
    gm.menu("Players", "Display and true scale…")
    gm.fill(**values)
    assert gm.form is None


def square_in_mm(window, inches):
    image = pixels(window)
    if window.setup.rotation % 180:
        line = [image.pixelColor(image.width() // 2, y) for y in range(image.height())]
    else:
        line = [image.pixelColor(x, image.height() // 2) for x in range(image.width())]
    wet = sum(colour.blue() > colour.red() and colour.lightness() > 90 for colour in line)
    return wet / 10 * inches * 25.4 / hypot(image.width(), image.height())


def test_a_square_measures_what_was_asked_on_each_display(table):
    set_up(table, display=PROJECTOR, true_scale=True, diagonal="60", millimetres="25,4")
    assert window_of(table).isFullScreen() and window_of(table).screen().name() == "projector"
    assert square_in_mm(window_of(table), 60) == pytest.approx(25.4, rel=0.02)

    # The bar is a quarter of the diagonal: on a 32-inch TV, 203 mm.
    set_up(table, display=TV, true_scale=True, bar="203", span="A unit's width", millimetres="100")
    assert (window_of(table).screen().name(), pixels(window_of(table)).width()) == ("tv", 2560)
    assert square_in_mm(window_of(table), 32) == pytest.approx(20, rel=0.02)
    set_up(table, rotation="A quarter clockwise")
    assert square_in_mm(window_of(table), 32) == pytest.approx(20, rel=0.02)

    table.restart()
    set_up(table, display=PROJECTOR)
    window = window_of(table)
    assert square_in_mm(window, 60) == pytest.approx(25.4, rel=0.02)
    shot = window.shot
    table.key("Space", "+")
    assert window.shot == shot and shot.left() % 20 == shot.top() % 20 == 0
    table.key("Ctrl+Shift+Down")
    assert window.shot == shot.translated(0, 20)


def test_the_window_leaves_with_its_display_and_returns_with_it(table):
    table.key("F5")
    table.come_back()
    screen = window_of(table).screen()
    assert screen.name() == "projector"
    QApplication.instance().screenRemoved.emit(screen)
    settle()
    assert [each for each in QApplication.topLevelWidgets() if each.isVisible()] == [table.window]
    assert "display has gone" in table.notice
    table.key("Space")
    QApplication.instance().screenAdded.emit(QApplication.screens()[1])
    assert window_of(table).screen().name() == "projector" and window_of(table).view.ringed == ("b",)
