"""The battles and the war that were saved in format 3 open at every step, and hold what they did."""

from pathlib import Path

import pytest

import battlemap
from battlemap.controller.store import lines_of
from tests.files.test_format_2 import inside

FIXTURES = Path(__file__).parents[1] / "fixtures"


def opened(mode):
    return battlemap.open_battle(FIXTURES / f"format-3-{mode}.battle")


@pytest.mark.parametrize("mode", ["grid", "locations", "war"])
def test_every_step_opens(mode):
    outer = opened(mode)
    for file in (each._file for each in (outer, *inside(outer).values())):
        assert all(file.system.view(file.state_at(step)) for step in file.parents)
        assert sum(len(lines_of(file, step)) for step in file.parents) > 5 and not file.damage


def test_the_grid_battle_has_its_heroes_and_conditions_and_plays_on():
    battle = opened("grid")
    assert battle.report()["heroes"]["wren"]["status"] == "down"
    names = {each.name for each in battle._controller.state.conditions}
    assert {"War drums", "Bless", "Web", "Spike growth", "Spikes"} <= names
    assert battle.report()["waiting"] == "Casualties on wolves"
    battle.start()
    battle.autopilot(1)
    assert battle.report()["progress"] == "Round 2"


@pytest.mark.parametrize("name", ["format-1-siege", "format-2/grid", "format-3-grid"])
def test_a_saved_battle_keeps_its_porous_walls_and_so_does_its_scenario(name):
    controller = battlemap.open_battle(FIXTURES / f"{name}.battle")._controller
    assert controller.state.house_rules.walls == "porous"
    assert controller.system.written(controller.state)["house_rules"]["walls"] == "porous"


@pytest.mark.parametrize(("name", "porous"), [("format-1-siege", True), ("format-1-grid", False)])
def test_a_war_takes_porous_walls_only_from_a_battle_that_had_walls(name, porous):
    war = battlemap.open_battle(FIXTURES / f"{name}.battle").next_battle(war=True)
    assert ("porous" in str(war._controller.state.every_battle)) == porous


def test_the_location_battle_has_its_party():
    party = opened("locations")._controller.state.party
    assert (party["cole"].fate, party["ash"].harm[0].text) == ("captured", "Lost an eye")


def test_the_wars_half_fought_battles_play_on_and_are_entered():
    war = opened("war")
    for place in ("ford", "wood"):
        war.battle_at(place).autopilot(1)
        war.give({"do": "result", "at": place, "winner": "crown"})
    assert war.report()["meetings"] == []
