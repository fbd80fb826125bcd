"""A place has the same ground in every battle that is fought there."""

import pytest

import battlemap
from tests.rules.war.support import army
from tests.rules.war.test_books import begun, do, state


def at_war(field):
    places = [{"id": "ford", "holder": "crown", "field": field}, {"id": "camp", "holder": "horde"}]
    armies = army("watch", "crown", "ford", "2400 spearmen"), army("host", "horde", "ford", "4000 orcs")
    return begun(*armies, places=places, roads=[{"between": ["ford", "camp"]}])


def battle_in(game):
    do(game, "fight", at="ford")
    return state(game.battle_at("ford"))


def after_a_battle(field):
    first = battle_in(game := at_war(field))
    do(game, "tell", at="ford", winner="crown", losses={"crown": 40, "horde": 40})
    do(game, "edit", army="host", at="ford")
    return game, first


def walls(battle, by=(0, 0)):
    return {((m.at[0] + by[0], m.at[1] + by[1]), m.facing) for m in battle.machines.values() if m.wall}


@pytest.mark.parametrize("field", ["river", "pass", "fort"])
def test_other_armies_fight_on_the_same_ground_and_so_does_the_war_as_a_scenario(field):
    game, first = after_a_battle(field)
    do(game, "disband", members=[each.id for each in state(game).armies["host"].units[3:]])
    again = battlemap.new_battle(game._controller.system.written(state(game)))
    again.start()
    for second in map(battle_in, (game, again)):
        assert (second.field, walls(second)) == (first.field, walls(first))


@pytest.mark.parametrize("field", ["river", "fort"])
def test_far_larger_armies_have_more_land_round_the_same_ground(field):
    game, first = after_a_battle(field)
    do(game, "raise", army="watch", troops="36000 spearmen")
    do(game, "raise", army="host", troops="30000 orcs")
    old, new = first.field, (second := battle_in(game)).field
    west, north = (now - then for now, then in zip(new.labels[0].at, old.labels[0].at, strict=True))
    assert west > 0 and north > 0
    assert all(new.row(y + north)[west : west + old.width] == old.row(y) for y in range(old.height))
    assert walls(first, (west, north)) <= walls(second)
    ours, theirs = ([u.at[0] for u in second.units.values() if u.side == s] for s in ("crown", "horde"))
    assert max(ours) + 5 < min(theirs) or max(theirs) + 5 < min(ours)
    if field == "river":
        assert all(any(each.look == "water" for each in new.row(y)) for y in (0, new.height - 1))
    else:
        assert min(x for (x, _), _ in walls(second)) == 2


def test_a_place_that_is_given_another_kind_of_field_is_laid_out_afresh():
    game, _ = after_a_battle("plain")
    do(game, "place", place={"id": "ford", "field": "plain", "name": "Old Ford"})
    assert state(game).places["ford"].extent
    do(game, "place", place={"id": "ford", "field": "fort"})
    assert not state(game).places["ford"].extent and walls(battle_in(game))
