"""A mode from another package plays, saves, undoes and exports, with no edit to Battlemap."""

import json
from pathlib import Path

import pytest
from PIL import Image

import battlemap
from battlemap import installed_modes
from battlemap.cli import main
from battlemap.controller.systems import presenter_for, rule_system

SCENARIO = {"mode": "tug-of-war", "name": "The village green"}


@pytest.fixture(autouse=True)
def installed(monkeypatch):
    """The folder holds the mode, and the metadata that pip would have written for it."""
    monkeypatch.syspath_prepend(Path(__file__).with_name("toy"))
    caches = (installed_modes._entry_points, installed_modes.find_mode, rule_system, presenter_for)
    for each in caches:
        each.cache_clear()
    yield
    for each in caches:
        each.cache_clear()


def pull(battle, side, face):
    return battle.give({"do": "pull", "side": side}, dice={"d6": [face]})


@pytest.fixture
def tug():
    with battlemap.new_battle(SCENARIO, seed=1) as battle:
        battle.start()
        pull(battle, "blue", 6)
        battle.give({"do": "cheat", "side": "red"})
        yield battle


def test_it_plays_saves_and_undoes(tug, tmp_path):
    assert pull(tug, "blue", 4).lines == (
        "Blue heaved",
        "  4 = d6 (4)",
        "Victory to Blue: The objective of Blue is met",
    )
    with pytest.raises(battlemap.Refusal, match="is over"):
        pull(tug, "red", 1)
    tug.save(tmp_path / "tug.battle")
    with battlemap.open_battle(tmp_path / "tug.battle") as again:
        assert (again.report(), again.events()) == (tug.report(), tug.events())
        again.undo()
        assert (again.report()["gained"], len(again.legal_orders())) == ({"blue": 6, "red": 0}, 2)
        again.redo()
        assert again.report()["winner"] == "blue"


def test_it_exports_and_keeps_its_secrets(tug, tmp_path):
    for name in ("gm.md", "gm.html", "map.png", "map.svg", "map.pdf", "losses.csv"):
        tug.export(tmp_path / name, width=400)
    tug.export(tmp_path / "players.md", players=True, width=400)
    gm, players = ((tmp_path / name).read_text(encoding="utf-8") for name in ("gm.md", "players.md"))
    assert "Blue heaved" in gm and "Red greased the rope" in gm
    assert "Blue heaved" in players and "greased" not in players
    assert (tmp_path / "losses.csv").read_text(encoding="utf-8-sig").replace('"', "").split() == [
        "Side,Feet",
        "Blue,6",
        "Red,0",
    ]
    with Image.open(tmp_path / "map.png") as picture:
        assert [picture.getpixel((x, 100))[:3] for x in (140, 200)] == [(255, 255, 255), (0, 128, 0)]


def test_the_command_line_plays_it_and_names_the_part_that_it_lacks(tmp_path, capsys):
    (path := tmp_path / "tug.json").write_text(json.dumps(SCENARIO))
    (script := tmp_path / "s.json").write_text(json.dumps({"orders": [{"do": "pull", "side": "red"}]}))
    assert main(["play", str(path), "--script", str(script)]) == 0
    assert "Red heaved" in capsys.readouterr().out
    assert main(["play", str(path), "--auto"]) == 2
    assert 'the mode "tug-of-war" has no autopilot' in capsys.readouterr().err


def test_the_window_says_that_it_has_none_for_it(gm, tug, tmp_path):
    tug.save(tmp_path / "tug.battle")
    with pytest.raises(battlemap.BadInput, match="has no window"):
        gm.window.start(tmp_path / "tug.battle")
    assert gm.window.page is None


def test_another_package_can_neither_take_a_name_nor_stop_the_app():
    assert [mode.name for mode in installed_modes.working_modes()] == [
        "grid",
        "locations",
        "war",
        "tug-of-war",
    ]
    with pytest.raises(battlemap.BadInput, match='"broken" is installed, but cannot be loaded'):
        battlemap.new_battle({"mode": "broken"})
