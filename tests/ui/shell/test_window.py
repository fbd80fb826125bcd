import os
import subprocess
import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage, QKeySequence
from PySide6.QtWidgets import QLabel, QTextBrowser

from battlemap.cli import main
from battlemap.drawing import startup
from battlemap.drawing.palette import THEME
from battlemap.files.examples import examples
from battlemap.files.library import srd_notice
from battlemap.ui.grid.command_ids import GUARD
from battlemap.ui.shell.faults import log_path, report_fault
from tests.ui.gm import settle
from tests.ui.grid.test_gestures import field


@pytest.mark.parametrize("example", examples(), ids=lambda example: example.id)
def test_each_example_has_a_picture_and_fits_a_small_laptop(gm, example):
    assert not QImage(str(example.picture)).isNull()
    gm.pick_example(example.id)
    assert gm.state.name == example.name
    assert (gm.window.width(), gm.window.height()) == (1366, 768)
    assert gm.canvas.width() * gm.canvas.height() > 1366 * 768 / 2
    keys = [
        QKeySequence(key).toString()
        for each in gm.window.commands.commands.values()
        for key in each.keys.split()
    ]
    assert "" not in keys
    assert len(keys) == len(set(keys))


def test_a_removed_unit_comes_back_after_a_restart(gm):
    gm.open(field())
    gm.key("Del")
    assert "a" not in gm.canvas.battle_scene.tokens
    gm.restart()
    gm.key("Ctrl+Z")
    assert "a" in gm.canvas.battle_scene.tokens


def test_failing_to_open_a_file_harms_neither_it_nor_the_open_battle(gm, tmp_path):
    gm.open(field())
    damaged = tmp_path / "damaged.battle"
    content = gm.page.game.file.path.read_bytes()[:5000]
    damaged.write_bytes(content)
    gm.with_file("Ctrl+O", damaged)
    assert "damaged.battle: is damaged" in gm.notice
    gm.key("G")
    gm.restart()
    assert gm["a"].guarding
    assert damaged.read_bytes() == content


def test_save_as_moves_play_to_the_new_file_and_the_recent_list(gm, tmp_path):
    gm.open(field(name="Åsa 戦い"))
    first = gm.page.game.file.path
    assert first.name == "Åsa 戦い.battle"
    gm.with_file("Ctrl+S", tmp_path / "Round 2.5")
    gm.key("G", "Ctrl+W")
    gm.restart()
    assert gm.page is None
    assert [card.recent.path for card in gm.window.welcome.recent] == [
        str((tmp_path / "Round 2.5.battle").resolve()),
        str(first),
    ]
    gm.push(gm.window.welcome.recent[0])
    assert gm["a"].guarding


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not let an open file be deleted")
def test_a_battle_that_cannot_be_written_is_not_given_up_unasked(gm, tmp_path):
    gm.open(field())
    gm.page.game.file.path.unlink()
    gm.key("G")
    assert gm.notice.startswith("Not saved:")
    gm.key("Ctrl+Q")
    assert gm.window.isVisible()
    gm.with_file("Ctrl+S", tmp_path / "rescued.battle")
    gm.restart()
    assert gm["a"].guarding


def test_the_theme_and_the_docks_are_remembered(gm):
    gm.open(field())
    gm.menu("View", "Dark theme")
    gm.window.addDockWidget(Qt.DockWidgetArea.LeftDockWidgetArea, gm.window.docks.all[2])
    gm.restart()
    assert gm.window.dockWidgetArea(gm.window.docks.all[2]) == Qt.DockWidgetArea.LeftDockWidgetArea
    assert not THEME.dark
    assert gm.window.grab().toImage().pixelColor(1200, 4).lightness() > 200


def test_a_name_is_never_read_as_markup(gm):
    gm.open(field({"name": "<b>Orcs</b>"}))
    gm.key("G")
    assert "&lt;b&gt;Orcs&lt;/b&gt;" in gm.controls.bar.buttons[GUARD].toolTip()
    gm.key("C")
    naming = [each for each in gm.form.findChildren(QLabel) if "<b>Orcs</b>" in each.text()]
    assert [each.textFormat() for each in naming] == [Qt.TextFormat.PlainText]


def test_about_gives_the_credits_and_the_sheet_gives_the_keys(gm):
    gm.open(field())
    gm.menu("Help", "About Battlemap")
    gm.menu("Help", "Keys and gestures")
    about, sheet = (each.toPlainText() for each in gm.window.findChildren(QTextBrowser))
    assert srd_notice() in about
    assert "End the turn" in sheet


def test_the_tiles_on_screen_show_the_terrain_where_the_rules_have_it(gm, qtbot):
    gm.open(field(terrain=[{"from": [44, 4], "to": [53, 13], "look": "water"}]))
    settle()
    gm.canvas.viewport().repaint()
    qtbot.waitUntil(lambda: gm.canvas.settled)
    image = gm.canvas.viewport().grab().toImage()
    wet = [x for x in range(40, 58) if (c := QColor(image.pixel(gm.point((x, 8))))).blue() > c.red()]
    assert wet == list(range(44, 54))


def test_export_needs_no_display_and_draws_alike_at_any_scaling(tmp_path):
    bare = {key: value for key, value in os.environ.items() if key not in ("DISPLAY", "QT_QPA_PLATFORM")}
    for scale in "12":
        command = [
            sys.executable,
            "-m",
            "battlemap",
            "export",
            "first-skirmish",
            str(tmp_path / f"{scale}.png"),
            "--width",
            "640",
        ]
        subprocess.run(command, env=bare | {"QT_SCALE_FACTOR": scale}, check=True)
    one, two = QImage(str(tmp_path / "1.png")), QImage(str(tmp_path / "2.png"))
    assert one.width() == 640
    assert one == two


@pytest.mark.parametrize(
    ("out", "width", "cause"),
    [
        ("a.png", "99999", "the width must be"),
        ("a.bmp", "800", "ends in .png, .svg"),
        ("no/a.png", "800", "No such file"),
    ],
)
def test_a_bad_export_is_refused_and_leaves_an_earlier_file_whole(qapp, tmp_path, capsys, out, width, cause):
    (tmp_path / "a.png").write_bytes(b"earlier")
    assert main(["export", "first-skirmish", str(tmp_path / out), "--width", width]) == 2
    assert cause in capsys.readouterr().err
    assert (tmp_path / "a.png").read_bytes() == b"earlier"


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux leaves these libraries to the system")
def test_a_missing_library_or_display_is_named_instead_of_aborting(monkeypatch, capsys):
    def missing(path):
        raise OSError("libxcb-cursor.so.0: cannot open shared object file")

    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.setattr(startup.ctypes, "CDLL", missing)
    assert main([]) == 2
    assert "apt install" in capsys.readouterr().err
    monkeypatch.setattr(startup.ctypes, "CDLL", lambda path: None)
    assert main([]) == 2
    assert "no display" in capsys.readouterr().err


def test_a_damaged_battle_comes_back_from_its_backup(gm):
    gm.pick_example("first-skirmish")
    gm.key("Space", "Space")
    path, state = gm.page.game.file.path, gm.state
    gm.key("Ctrl+W")
    path.write_bytes(damaged := path.read_bytes()[:6000])
    gm.push(gm.window.welcome.recent[0])
    assert "is damaged" in gm.notice
    gm.push(gm.window.notice.offer_button)
    assert (gm.state, path.read_bytes()) == (state, damaged)
    assert gm.page.game.file.path != path


def test_an_unexpected_fault_is_told_and_logged_and_play_goes_on(gm, monkeypatch):
    gm.pick_example("first-skirmish")
    before = gm.state
    with monkeypatch.context() as patch:
        patch.setattr("sys.excepthook", lambda kind, error, trace: report_fault(gm.window.notice, error))
        patch.setattr("battlemap.rules.grid.turns.rounds.end_turn", lambda *_: 1 / 0)
        gm.key("Space")
    assert "Something went wrong (ZeroDivisionError" in gm.notice and str(log_path()) in gm.notice
    assert "ZeroDivisionError: division by zero" in log_path().read_text(encoding="utf-8")
    assert gm.state is before
    gm.key("Space")
    assert gm.state.turn.active != before.turn.active


def test_an_unreadable_recent_folder_does_not_stop_the_launch(gm, monkeypatch):
    gm.pick_example("first-skirmish")
    folder, real = gm.page.game.file.path.parent, os.stat
    gm.quit()

    def stat(path, *others, **keys):
        if str(path).startswith(f"{folder}{os.sep}"):
            raise PermissionError(13, "Permission denied")
        return real(path, *others, **keys)

    monkeypatch.setattr(os, "stat", stat)
    gm.launch()
    assert gm.window.welcome.isVisible() and "Permission denied" in gm.notice
