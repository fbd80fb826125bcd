import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QTransform
from PySide6.QtWidgets import QApplication

from battlemap.ui.command_ids import PLAYERS_WINDOW
from tests.support import scenario, unit
from tests.ui.players.support import pixels, point_of, watched


def opened(gm, *more, **keys):
    units = unit("a", "blue", 10, 10, facing="south", initiative=5), unit("b", "red", 10, 15, br=30), *more
    return watched(gm, scenario(*units, map={"width": 150, "height": 100}, **keys))


def window_of(gm):
    return gm.page.projector.window.projection


def test_an_evening_with_both_windows(gm):
    lurkers = unit("scouts", "blue", 90, 10, hidden=True), unit("wolves", "red", 140, 90, hidden=True)
    window = opened(gm, *lurkers, sides=[{"id": "blue", "dice": "typed"}])
    assert window.isVisible() and gm.window.header.buttons[PLAYERS_WINDOW].caption == "Players: on"
    assert set(window.battle_scene.tokens) == {"a", "b"}
    assert gm.notice.startswith("No side is marked")
    gm.key("Ctrl+Return")
    gm.fill(**{"side/blue": True, "figures": False})
    tokens = window.battle_scene.tokens
    assert {key: token.look.strength for key, token in tokens.items()} == {
        "a": (10, 10),
        "b": None,
        "scouts": (10, 10),
    }

    before = pixels(window)
    gm.key("A", "Return")
    assert gm.controller.waiting
    assert window.shown.prompt[:3] == ("a", "d20", "d20")
    gm.type("19")
    assert window.shown.prompt.roll == "d4" and not window.shown.news
    gm.type("3")
    assert [line.text for line in window.shown.news] == ["a dealt 3 BR to b"]
    after = pixels(window)
    assert after != before

    gm.key("B")
    blank = pixels(window)
    assert {blank.pixel(x, y) for x in range(0, blank.width(), 9) for y in range(0, blank.height(), 9)} == {
        0xFF000000
    }
    gm.key("B")
    assert pixels(window) == after

    gm.hover((120, 20))
    gm.key("P")
    assert window.ping.at.toPoint() == gm.canvas.to_scene(QPointF(gm.point((120, 20)))).toPoint()
    assert window.shot.contains(window.ping.at)
    pinged = pixels(window)
    assert QColor(pinged.pixel(window.to_view(window.ping.at).toPoint())).name() == "#e9b44c"

    gm.restart()
    gm.key("F5")
    assert window_of(gm).view.own == {"a", "scouts"} and window_of(gm).view.veiled == {"b"}
    assert window_of(gm).shown.news[0].text == "a dealt 3 BR to b"
    gm.come_back()
    gm.key("Ctrl+W")
    assert [each for each in QApplication.topLevelWidgets() if each.isVisible()] == [gm.window]


def test_the_three_cameras(gm):
    window = opened(gm, unit("c", "red", 130, 80, initiative=3))
    assert window.shot.contains(point_of((10, 10))) and not window.shot.contains(point_of((130, 80)))
    gm.key("Space")
    assert window.shot.contains(point_of((130, 80)))

    gm.menu("Players", "Follow me")
    gm.key("+", "+", "+", "Ctrl+Left")
    assert (window.shot.center() - gm.canvas.in_sight.center()).manhattanLength() < 1

    gm.menu("Players", "Lock the camera")
    locked = window.shot
    gm.key("Space", "Space", "+", "Ctrl+Z", "F", "P")
    assert window.shot == locked
    gm.key("Ctrl+Shift+Right")
    assert window.shot == locked.translated(20, 0)
    gm.restart()
    gm.key("F5")
    assert window_of(gm).shot == locked.translated(20, 0)


def test_one_key_covers_the_gms_window_and_no_key_uncovers_a_secret(gm):
    gm.open(
        scenario(unit("a", "blue", 10, 10), unit("b", "red", 30, 15), unit("c", "red", 55, 35, reserve=True))
    )
    gm.key("C")
    form = gm.form
    gm.come_back()
    gm.key("F11")
    cover = gm.page.projector.cover.projection
    assert pixels(cover) == gm.window.grab().toImage()
    gm.key("Ctrl+E", "C", "Alt+F", "Ctrl+H", "Del", "F1", "Space", "Ctrl+B")
    assert [each for each in QApplication.topLevelWidgets() if each.isVisible()] == [gm.window]
    gm.click((20, 20))
    assert gm.controller.position == 1
    gm.page.game.order("end", unit="a")
    assert (cover.view.ringed, gm.controller.position) == (("b",), 2)
    gm.window.resize(1200, 700)
    assert pixels(cover) == gm.window.grab().toImage()
    gm.key("Esc")
    assert gm.page.projector.cover.projection is None and gm.form is form


def test_a_screen_laid_flat_can_be_turned(gm):
    upright = pixels(opened(gm))
    gm.menu("Players", "Display and true scale…")
    gm.fill(rotation="Upside down")
    turned = pixels(window_of(gm)).transformed(QTransform().rotate(180))
    points = [(x, y) for x in range(0, upright.width(), 5) for y in range(0, upright.height(), 5)]
    assert sum(abs(upright.pixelColor(*p).red() - turned.pixelColor(*p).red()) > 40 for p in points) < 20


@pytest.mark.parametrize(
    ("typed", "cause"), [("big", "should be a number"), ("2", "from 5 to 500"), ("nan", "from 5")]
)
def test_a_diagonal_that_cannot_be_is_refused(gm, typed, cause):
    opened(gm)
    gm.menu("Players", "Display and true scale…")
    gm.fill(true_scale=True, diagonal=typed)
    assert cause in gm.form.error.text()


def test_an_events_consequences_wait_for_the_gm_and_stay_revealed(gm):
    gm.pick_example("city-siege")
    gm.key("F5")
    gm.come_back()
    gm.key("Ctrl+Shift+V")
    assert gm.notice == "No Critical Event is being shown"
    gm.page.game.order("event", number=4)
    gm.key("Y")
    event, veiled = window_of(gm).view.spotlight, pixels(window_of(gm))
    assert (event.title, event.successes[0], event.consequences) == ("Fire & Flame", 1, ())
    gm.key("Ctrl+Shift+V")
    assert pixels(window_of(gm)) != veiled
    gm.restart()
    assert [who for who, _ in gm.page.projector.view().spotlight.consequences] == ["PCs", "Units"]


def test_true_scale_and_unplugging_on_simulated_displays(tmp_path):
    """Qt reads its displays once, as it starts, so these run in a process of their own."""
    sizes = {"laptop": (1366, 768, 1), "projector": (1280, 720, 1), "tv": (2560, 1440, 2)}
    screens = [
        {
            "name": name,
            "x": 2000 * n,
            "y": 0,
            "width": w,
            "height": h,
            "logicalDpi": 96 * density,
            "logicalBaseDpi": 96,
        }
        for n, (name, (w, h, density)) in enumerate(sizes.items())
    ]
    (tmp_path / "screens.json").write_text(json.dumps({"screens": screens}))
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-q",
        "-p",
        "no:cacheprovider",
        str(Path(__file__).with_name("on_displays.py")),
    ]
    platform = {"QT_QPA_PLATFORM": "offscreen:configfile=screens.json"}
    done = subprocess.run(command, cwd=tmp_path, env=os.environ | platform, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_opening_a_file_leaves_their_window_open_and_blank(gm):
    assert not opened(gm).blank
    gm.open(scenario(unit("next-week", "blue", 10, 10), unit("b", "red", 10, 15)))
    assert window_of(gm).isVisible() and window_of(gm).blank
    assert gm.notice.startswith("The players' screen is blank")
    gm.come_back()
    gm.key("B")
    assert not window_of(gm).blank


def test_their_screen_can_be_blanked_while_a_roll_waits(gm):
    window = opened(gm, sides=[{"id": "blue", "dice": "typed"}])
    gm.key("A", "Return", "B")
    assert window.blank and gm.controller.waiting
    gm.type("19", "3")
    assert not gm.controller.waiting


def test_the_first_unit_that_they_see_has_its_turn_card_while_a_hidden_one_acts_first(gm):
    pikes = unit("pikes", "blue", 30, 10, player="Ana", initiative=20)
    plain = opened(gm, pikes).shown.hand
    shown = opened(gm, pikes, unit("wolves", "red", 140, 90, hidden=True, initiative=30)).shown.hand
    assert gm.state.turn.active == "wolves"
    assert plain and shown == plain
