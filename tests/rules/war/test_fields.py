"""A place has the same ground in every battle that is fought there."""

from zlib import crc32

import pytest

import battlemap
from tests.rules.war.support import army
from tests.rules.war.test_books import begun, do, state


def at_war(field, **more):
    places = [{"id": "ford", "holder": "crown", "field": field, **more}, {"id": "camp", "holder": "horde"}]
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


@pytest.mark.parametrize(
    ("field", "sections", "ground"),
    [("river", 0, 1688726978), ("pass", 0, 2054564972), ("fort", 7, 2156650763)],
)
def test_an_extent_that_was_stored_before_fields_were_broad_gives_the_ground_that_it_gave(
    field, sections, ground
):
    extent = {"abreast": 9, "depths": [15, 21], "sections": sections}
    found = battle_in(at_war(field, extent=extent)).field
    assert (
        crc32(str([[(e.look.value, e.height) for e in found.row(y)] for y in range(found.height)]).encode())
        == ground
    )


def test_a_siege_lends_its_ladders_and_the_roster_does_not_keep_them():
    first = battle_in(game := at_war("fort"))
    assert any(unit.card.ladders for unit in first.units.values())
    assert all(first.machines["gate"].guard and each.abilities for each in first.machines.values())
    game.battle_at("ford").start()
    do(game.battle_at("ford"), "finish", winner="crown")
    do(game, "result", at="ford")
    assert not any(troop.grid.ladders for troop in state(game).armies["host"].units)


def test_the_gm_s_own_walls_are_manned_and_stormed_and_keep_abilities_of_their_own():
    wall = {"template": "stone wall", "facing": "south", "side": "crown"}
    machines = [
        wall | {"id": "west", "at": [20, 20], "sections": 2, "abilities": ["bound-by-nature"]},
        wall | {"id": "gate", "at": [30, 20], "template": "gate"},
        wall | {"id": "east", "at": [35, 20], "sections": 2},
    ]
    ground = {
        "mode": "grid",
        "map": {"width": 60, "height": 60},
        "sides": [{"id": "crown"}],
        "machines": machines,
    }
    battle = battle_in(at_war("plain", ground=ground))
    held = {key: [each.id for each in wall.abilities] for key, wall in battle.machines.items() if wall.guard}
    assert (held["west-1"], held["gate"], held["east-2"]) == (
        ["bound-by-nature"],
        ["cover", "hot-oil"],
        ["cover"],
    )
    assert {20, 25, 35, 40} <= {unit.at[0] for unit in battle.units.values() if unit.card.ladders}
