"""The window answers while a picture is drawn, and Cancel or leaving ends that at once."""

import json
import shutil

import pytest
from PySide6.QtCore import QTimer

from battlemap.files.decoding import reading
from battlemap.ui.widgets.picture_progress import PictureProgress
from tests.files.picture_files import SAMPLES, decoders, svg
from tests.ui.gm import settle
from tests.ui.preparing_gm import drop, new, shop

SLOW = SAMPLES / "slow-filter.svg"


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    monkeypatch.setattr(reading, "MOST_SECONDS", 120)


def progress(gm):
    shown = (each for each in gm.window.findChildren(PictureProgress) if each.isVisible())
    return next((each for each in shown if decoders() and "s more at most" in each.progress.text), None)


def scenario_with(tmp_path, picture):
    shutil.copy(picture, tmp_path / "map.svg")
    unit = {"id": "a", "side": "red", "at": [9, 2], "br": 5}
    (path := tmp_path / "mine.json").write_text(
        json.dumps({"mode": "grid", "map": {"image": "map.svg"}, "units": [unit]})
    )
    return path


def test_the_window_answers_while_a_dropped_picture_is_drawn_and_cancel_stops_it(gm, qtbot):
    new(gm)
    drop(gm, SLOW, wait=False)
    qtbot.waitUntil(lambda: bool(progress(gm)), timeout=60_000)
    assert "slow-filter.svg" in progress(gm).progress.text
    gm.come_back()
    gm.key("Ctrl+2")
    assert not shop(gm).bestiary.isVisible() and decoders()
    gm.push(progress(gm).cancel)
    qtbot.waitUntil(lambda: "cancelled" in gm.notice, timeout=30_000)
    assert gm.controller.position == 0 and not decoders() and not shop(gm).pictures.busy


def test_closing_the_battle_ends_the_drawing(gm, qtbot):
    new(gm)
    drop(gm, SLOW, wait=False)
    qtbot.waitUntil(lambda: bool(decoders()), timeout=60_000)
    gm.window.close_battle()
    settle()
    qtbot.waitUntil(lambda: not decoders(), timeout=30_000)


@pytest.mark.parametrize("route", ["open", "army"])
def test_a_scenarios_picture_can_be_cancelled_and_the_open_battle_stays(gm, tmp_path, route):
    new(gm)
    page, path = gm.page, scenario_with(tmp_path, SLOW)
    clicker = QTimer(interval=20)
    clicker.timeout.connect(lambda: progress(gm) and gm.push(progress(gm).cancel))
    clicker.start()
    gm.window.open(path) if route == "open" else drop(gm, path)
    clicker.stop()
    assert "cancelled" in gm.notice and gm.page is page and not decoders()


@pytest.mark.parametrize(("name", "cause"), [("deep.svg", "too deep"), ("slow-filter.svg", "too slow")])
def test_a_bad_picture_is_refused_with_its_cause(gm, monkeypatch, name, cause):
    if cause == "too slow":
        monkeypatch.setattr(reading, "MOST_SECONDS", 0.5)
    new(gm)
    drop(gm, SAMPLES / name)
    assert name in gm.notice and cause in gm.notice
    assert gm.controller.position == 0 and not decoders()


def test_a_missing_link_is_named_however_the_map_arrives(gm, tmp_path):
    path = svg(tmp_path / "a.svg", '<circle r="9"/><image href="hills.png"/>', height=4)
    gm.window.open(scenario_with(tmp_path, path))
    assert 'without "hills.png"' in gm.notice and gm.state.image
    gm.window.notice.dismiss()
    drop(gm, path)
    assert 'without "hills.png"' in gm.notice
