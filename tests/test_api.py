"""`import battlemap`, beyond what the manual's page runs."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import battlemap
from battlemap.cli import main

FIXTURES = Path(__file__).with_name("fixtures")


def printed(capsys, *words):
    assert main([*words, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize("mode", ["grid", "locations", "war"])
def test_whatever_is_called_json_is_plain_json(capsys, mode):
    path = FIXTURES / f"format-3-{mode}.battle"
    battle = battlemap.open_battle(path)
    # An enum is equal to its string, so only `repr` tells them apart.
    assert repr(battle.report()) == repr(printed(capsys, "check", str(path)))
    battle.start()
    found = [battle.report(), battle.legal_orders(), [step.order for step in battle.steps()]]
    found += [] if mode == "war" else [battle.forecast(1, rounds=1)]
    assert repr(found) == repr(json.loads(json.dumps(found)))


def test_a_script_needs_no_qt_and_the_package_loads_nothing_until_it_is_used():
    script = """
import sys, battlemap
assert "pydantic" not in sys.modules
for name in ("first-skirmish", "open-field"):
    with battlemap.open_battle(name, seed=1) as battle:
        battle.autopilot(1), battle.report(), battle.events(), battle.log(players=True), battle.forecast(1)
assert not any(name.startswith("PySide6") for name in sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_grid_battles_window_does_not_load_the_graph_library():
    script = """
import sys
from PySide6.QtWidgets import QApplication
from battlemap.cli import main
QApplication.exec = lambda *_: int("networkx" in sys.modules or "battlemap.ui.grid" not in sys.modules)
sys.exit(main(["first-skirmish"]))
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_every_public_name_is_there_typed_and_in_the_manual():
    manual = (Path(__file__).parents[1] / "docs" / "scripting.md").read_text(encoding="utf-8")
    methods = [name for name in vars(battlemap.Battle) if not name.startswith("_")]
    assert [name for name in (*battlemap.__all__, *methods) if f"`{name}" not in manual] == []
    assert all(getattr(battlemap, name).__name__ == name for name in battlemap.__all__)
    assert Path(battlemap.__file__).with_name("py.typed").exists()


@pytest.mark.parametrize("name", ["first-skirmish", "open-field"])
def test_it_agrees_with_the_command_line(name, capsys):
    with battlemap.open_battle(name, seed=3) as battle:
        assert battle.forecast(3) == printed(capsys, "forecast", name, "--runs", "3", "--workers", "1")
        battle.start()
        reasons = battle.autopilot(2)
        expected = printed(capsys, "play", name, "--auto", "--seed", "3", "--rounds", "2")
        assert battle.report() | {"autopilot": reasons} == expected
        assert [line for step in battle.steps() for line in step.lines] == battle.log() == expected["log"]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda battle: battle.give({"do": "dance"}), 'no order "dance"'),
        (
            lambda battle: battle.give({"do": "casualties", "units": "orcs", "amount": "1d4"}, dice={}),
            "no d4",
        ),
        (lambda battle: battle.give({"do": "finish"}, dice={"d6": [7]}), "cannot show 7"),
        (lambda battle: battle.forecast(0), "runs go from 1"),
        (lambda battle: battle.autopilot(event_chance=50), "from 0 to 1"),
        (lambda battle: battle.save("battle.txt"), r"ends in \.battle"),
        (lambda battle: battle.export("battle.txt"), r"ends in \.png"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(call, cause):
    with battlemap.open_battle("first-skirmish", seed=1) as battle:
        battle.start()
        before = battle.report()
        with pytest.raises(battlemap.BadInput, match=cause):
            call(battle)
        assert battle.report() == before


def test_a_closed_battle_says_so():
    with battlemap.open_battle("first-skirmish") as battle:
        battle.start()
    with pytest.raises(battlemap.BadInput, match="has been closed"):
        battle.log()


def test_a_saved_file_does_not_follow_later_orders(tmp_path):
    with battlemap.open_battle(FIXTURES / "format-1-secrets.battle") as battle:
        assert battle.report()["waiting"] and battle.legal_orders() == []
        battle.start()
        battle.save(path := tmp_path / "kept.battle")
        kept = path.read_bytes()
        battle.give({"do": "finish"})
        assert path.read_bytes() == kept
        with pytest.raises(battlemap.SaveFailed, match="cannot be written"):
            battle.save(tmp_path / "missing" / "kept.battle")
