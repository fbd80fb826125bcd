"""Any battle that can be reached is written as a scenario, an army and a next battle, and read back."""

import random

import pytest

from battlemap.files.armies import read_armies
from battlemap.files.opening import open_copy
from battlemap.files.scenarios import write_scenario
from battlemap.rules.core.names import fold
from tests.rules.grid import test_random_play as grid_play
from tests.rules.locations import test_random_play as location_play
from tests.support import next_state


def in_any_order(scenario):
    """Built-in abilities and spells that nobody holds any more are not brought back."""
    own = {each["name"]: each for each in scenario.get("abilities", ()) if each["name"] in grid_play.HOMEBREW}
    held = {fold(name) for hero in scenario.get("heroes", ()) for name in hero["spells"]}
    spells = {each["name"]: each for each in scenario.get("spells", ()) if fold(each["name"]) in held}
    return scenario | {
        "abilities": own,
        "spells": spells,
        "engagements": set(map(frozenset, scenario.get("engagements", ()))),
    }


def read_back(path, scenario):
    write_scenario(path, scenario)
    return open_copy(path)[0].state


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("player", [grid_play, location_play], ids=["grid", "locations"])
def test_whatever_is_reached_can_be_written_and_read(player, seed, tmp_path):
    rng, path = random.Random(seed), tmp_path / "written.toml"
    controller = player.battle(rng).controller
    system = controller.system
    for _ in range(8):
        for _ in range(30):
            player.attempt(player.next_gesture(rng, controller, forcing=True), controller)
        state, written = controller.state, system.written(controller.state)
        again = read_back(path, written)
        assert in_any_order(system.written(again)) == in_any_order(written)
        assert len(again.units) >= sum(unit.status in ("fighting", "ready") for unit in state.units.values())

        side = rng.choice(list(state.sides))
        army = system.army(state, side)
        assert {unit.side for unit in read_back(path, army).units.values()} <= {side}
        if army.get("units"):
            assert len(read_armies(path, system)[side]["units"]) == len(army["units"])

        sequel = read_back(path, system.written(next_state(controller, list(state.sides))))
        assert sequel.name == "Next" and not sequel.units.keys() - {
            *state.units,
            *getattr(state, "reserves", ()),
        }
