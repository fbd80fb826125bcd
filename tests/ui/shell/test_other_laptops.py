"""Other keyboards, touch screens, pasting, and what can be simulated of macOS and Windows."""

import json
import subprocess
import sys
from collections import Counter
from pathlib import Path, PureWindowsPath
from unittest.mock import MagicMock

import pytest
from PIL import Image
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from battlemap.cli import main
from battlemap.files.maps import read_map, read_token
from battlemap.files.opening import file_stem
from battlemap.files.saved.database import address_of
from battlemap.rules.core.errors import BadInput
from battlemap.ui.bestiary.importing import ImportDialog
from battlemap.ui.widgets import keyboards
from tests.support import scenario, unit
from tests.ui.gm import settle

BLOCK = (Path(__file__).parents[2] / "fixtures" / "creatures" / "pasted-2024.txt").read_text("utf-8")
CTRL = Qt.KeyboardModifier.ControlModifier


def field(gm):
    gm.open(
        scenario(unit("a", "blue", 10, 10, facing="east"), unit("b", "red", 23, 10), unit("c", "red", 40, 30))
    )


def press(gm, text, place, modifiers=Qt.KeyboardModifier.NoModifier):
    """`place` is the key's scan code on Windows."""
    code = place + 8 * (sys.platform != "win32")
    event = QKeyEvent(QEvent.Type.KeyPress, ord(text.upper()), modifiers, code, 0, 0, text)
    QApplication.sendEvent(QApplication.focusWidget(), event)
    settle()


def test_a_turn_with_a_cyrillic_layout(gm):
    field(gm)
    press(gm, "п", 34)
    assert gm["a"].guarding
    press(gm, "я", 44, CTRL)
    assert not gm["a"].guarding
    press(gm, "ъ", 27)
    assert gm.page.game.selection == ("b",)
    gm.key("Space")
    assert gm.state.turn.active == "b"


def test_a_turn_with_an_azerty_layout(gm):
    field(gm)
    press(gm, "$", 27)
    assert gm.page.game.selection == ("b",)
    # Its comma is where M would be, and its M is elsewhere.
    before = gm.canvas.tool
    press(gm, ",", 50)
    assert gm.canvas.tool is before
    gm.key("Escape", "G", "Space", "F2")
    assert gm["a"].guarding and gm.state.turn.active == "b"
    panel = gm.page.preparing.workshop.panel
    press(gm, "é", 3, CTRL)
    assert list(panel.pages.values())[1].isVisible()


class Screen:
    def __init__(self, gm):
        self.gm, self.device = gm, QTest.createTouchDevice()

    def touch(self, *fingers):
        """Each is what it does, and where."""
        viewport = self.gm.canvas.viewport()
        events = QTest.touchEvent(viewport, self.device, False)
        for number, (does, where) in enumerate(fingers):
            getattr(events, does)(
                number, where if isinstance(where, QPoint) else self.gm.point(where), viewport
            )
        events.commit()
        settle()

    def tap(self, where):
        self.touch(("press", where))
        self.touch(("release", where))


def test_a_turn_by_touch(gm, qtbot):
    field(gm)
    screen, pointed = Screen(gm), []
    for step in (("press", "a"), ("move", (12, 12)), ("move", (14, 10)), ("release", (14, 10))):
        screen.touch(step)
    assert gm["a"].at == (14, 10)
    gm.page.game.pointed.connect(pointed.append)
    screen.tap("b")
    assert pointed[-1].target == "b" and not gm.state.turn.acted
    screen.tap("b")
    assert gm.state.turn.acted
    zoom, left, right = gm.canvas.zoom, QPoint(200, 200), QPoint(300, 200)
    screen.touch(("press", left), ("press", right))
    for does in ("move", "release"):
        screen.touch((does, left - QPoint(50, 0)), (does, right + QPoint(50, 0)))
    assert gm.canvas.zoom == pytest.approx(2 * zoom, rel=0.05)
    gm.canvas.fit()
    screen.touch(("press", "c"))
    qtbot.waitUntil(lambda: QApplication.activePopupWidget() is not None)
    QApplication.activePopupWidget().close()
    screen.touch(("release", "c"))


@pytest.mark.parametrize("where", ["welcome", "play", "search line"])
def test_a_pasted_stat_block_is_shown_and_then_becomes_a_unit(gm, qtbot, where):
    if where != "welcome":
        field(gm)
    if where == "search line":
        gm.key("F2")
        gm.page.preparing.workshop.open_tab("Units")
    QApplication.clipboard().setText(BLOCK)
    gm.key("Ctrl+V")
    QApplication.clipboard().clear()
    dialog = gm.window.findChild(ImportDialog)
    qtbot.waitUntil(lambda: dialog.reading is not None)
    assert dialog.summary.text().startswith("Pasted text, read as Stat block: 1 creature")
    gm.push(dialog.add_button)
    gm.come_back()
    if where != "welcome":
        gm.type("40")
        gm.click((30, 20))
        assert [(g.creature.name, g.count) for u in gm.state.units.values() for g in u.card.groups] == [
            ("Reed Stalker", 40)
        ]


@pytest.mark.parametrize("example", ["dragon-siege", "city-siege"])
def test_on_a_mac_no_key_is_the_system_s_or_has_two_uses_and_no_menu_is_empty(gm, monkeypatch, example):
    gm.window.open(example)
    monkeypatch.setattr(keyboards, "sys", type("sys", (), {"platform": "darwin"}))
    keys = Counter(key.toString() for each in gm.window.commands.commands.values() for key in each.shortcuts)
    assert max(keys.values()) == 1 and "Backspace" in keys
    assert not keys.keys() & {"Ctrl+H", "Ctrl+M", "Ctrl+Space", "Ctrl+F5", "F11"}
    assert not any(menu.isEmpty() for menu in gm.window.header.menus.values())
    russian_g = QKeyEvent(QEvent.Type.KeyPress, ord("П"), Qt.KeyboardModifier.NoModifier, 0, 5, 0, "п")
    assert keyboards.as_us_key(russian_g).text() == "g"


def test_a_file_from_finder_is_passed_on():
    script = (
        "from battlemap.ui.shell.desktop import *; app = DesktopApp.start(); app.file_opened.connect(print);"
        "app.sendEvent(app, QFileOpenEvent('/wars/ford.battle'))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "/wars/ford.battle"


def test_the_display_is_kept_awake_while_the_players_screen_is_on(gm):
    field(gm)
    gm.key("F11")
    assert gm.page.projector.awake
    gm.key("F11")
    assert not gm.page.projector.awake


@pytest.mark.parametrize("failing", ["__enter__", "__exit__"])
def test_a_screensaver_whose_service_has_gone_troubles_nobody(gm, monkeypatch, failing):
    lock = MagicMock()
    getattr(lock, failing).side_effect = RuntimeError("The exit_mode was unsuccessful!")
    monkeypatch.setattr("wakepy.keep.presenting", lambda **_: lock)
    field(gm)
    gm.key("F11", "F11")
    assert getattr(lock, failing).called and not (gm.page.projector.awake or gm.notice)


def test_windows_names_and_shares():
    assert file_stem("Aux. forces") == "Aux battle. forces"
    assert address_of(PureWindowsPath(r"\\nas\games\a b?.battle")) == "file:////nas/games/a%20b%3F.battle"
    assert address_of(PureWindowsPath(r"C:\a.battle")) == "file:///C:/a.battle"


@pytest.mark.parametrize("kind", ["GIF", "AVIF", "JPEG"])
def test_more_kinds_of_picture_and_a_map_that_names_its_picture(tmp_path, kind):
    path = tmp_path / f"map.{'jfif' if kind == 'JPEG' else kind.lower()}"
    Image.new("RGB", (60, 40), "green").save(path, kind)
    (vtt := tmp_path / "a.uvtt").write_text(
        json.dumps({"resolution": {"map_size": {"x": 6, "y": 4}}, "image": path.name})
    )
    assert [(each.width, each.height) for each in (read_map(path), read_token(path), read_map(vtt))] == [
        (60, 40)
    ] * 3
    path.unlink()
    with pytest.raises(BadInput, match="not in the same folder"):
        read_map(vtt)


@pytest.mark.parametrize(("name", "warned"), [("Дружина", False), ("\U00013000\U00014400", True)])
def test_an_export_warns_of_letters_that_no_font_has(gm, tmp_path, capsys, name, warned):
    (path := tmp_path / "a.json").write_text(json.dumps(scenario(unit("a", "blue", 10, 10, name=name))))
    assert main(["export", str(path), str(tmp_path / "a.png")]) == 0
    assert ("no font here has" in capsys.readouterr().err) is warned


@pytest.mark.parametrize("where", ["welcome", "grid", "locations", "war"])
def test_a_pasted_army_list_goes_to_the_form_for_an_army(gm, where):
    if where == "grid":
        field(gm)
    elif where != "welcome":
        gm.window.open({"locations": "city-siege", "war": "ashfang-war"}[where])
        gm.come_back()
        assert gm.page.game.controller.system.mode == where
    army = "The horde:\n- 2,000 orcs\n- goblins x300\n- a ram"
    QApplication.clipboard().setText(army)
    gm.key("Ctrl+V")
    QApplication.clipboard().clear()
    assert not gm.window.findChild(ImportDialog)
    assert army in gm.form.values().values()
