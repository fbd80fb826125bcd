"""Whatever a GM does inside a battle, the war can enter it and Next battle can go on from it."""

import random

import pytest

from battlemap.controller.controller import Controller
from battlemap.files.library import library
from battlemap.files.opening import new_battle, next_battle
from battlemap.files.saved.battle_file import BattleFile
from battlemap.rules.armies.force import together
from battlemap.rules.armies.troop import COUNTS
from battlemap.tactics.war.opening import open_battle
from tests.rules.grid import test_random_play as grid
from tests.rules.locations import test_random_play as locations
from tests.rules.war.support import Campaign

PLAYERS = {"grid": grid, "locations": locations}


def play(rng, controller, gestures):
    player = PLAYERS[controller.system.mode]
    for _ in range(gestures):
        player.attempt(player.next_gesture(rng, controller, forcing=rng.random() < 0.5), controller)
    if controller.waiting:
        controller.undo()


def assert_sound(war):
    members = together(war.armies.values()).members
    assert len({each.id for each in members}) == len(members)
    heads = [each for army in war.armies.values() for troop in army.units for each in troop.heads]
    assert min((getattr(each, which) for each in heads for which in COUNTS), default=0) >= 0
    assert war.records.keys() <= {each.id for each in members}


@pytest.mark.parametrize("mode", PLAYERS)
@pytest.mark.parametrize("seed", range(3))
def test_a_random_battle_leads_to_a_war_whose_random_battles_can_be_entered(mode, seed, tmp_path):
    rng = random.Random(seed)
    first = PLAYERS[mode].battle(rng).controller
    play(rng, first, 60)
    sides = list(first.state.sides)
    first.system.check(next_battle(first, mode, "Next", sides).state_at(0))
    game = Campaign(file=next_battle(first, "war", "Onward", sides))
    for later in rng.sample(list(PLAYERS), 2):
        game.do("place", place={"id": "field", "mode": later})
        for key in [
            key for key, army in game.state.armies.items() if any(not t.is_remnant for t in army.units)
        ]:
            game.do("edit", army=key, at="field")
        if game.state.meetings != ["field"]:
            break
        battle = game.do("fight", at="field").state.unfinished("field")
        play(rng, open_battle(game.controller, battle), 60)
        game.do("result", at="field", winner=battle.line_up.camps[0][0])
        assert_sound(game.state)
    game.file.save_as(path := tmp_path / "war.battle")
    assert Controller(BattleFile.open(path), library).state == game.state
    assert new_battle(game.controller.system.written(game.state)).state_at(0).raised == game.state.raised
