"""Marches, meetings, battles, and what a battle leaves."""

import json

import pytest

from battlemap.cli import main
from battlemap.files.library import library
from battlemap.files.opening import new_battle, next_battle, open_copy
from battlemap.files.scenarios import read_scenario, write_scenario
from battlemap.rules.armies.force import together
from battlemap.rules.armies.result import result_of
from battlemap.rules.core.errors import BadInput, Refusal
from battlemap.tactics.review import played_so_far
from battlemap.tactics.war.opening import open_battle
from battlemap.tactics.war.settling import SettlingTrial
from tests.rules.war.support import Campaign, army, assert_every_head_is_counted, war


def facing(at="ford", ours="400 spearmen", theirs="100 orcs", *others, **keys):
    return Campaign(army("watch", "crown", at, ours), army("host", "horde", at, theirs), *others, **keys)


def fought(game, at="ford", **keys):
    game.do("fight", at=at, **keys)
    return open_battle(game.controller, game.state.unfinished(at)).state


@pytest.mark.parametrize(
    ("troops", "days"), [("400 spearmen", 6), ("80 light cavalry", 4), ("400 spearmen, ram", 12)]
)
def test_an_army_marches_by_its_pace_and_each_road_s_days_round_up(troops, days):
    game = (
        Campaign(army("a", "crown", "home", troops))
        .do("march", army="a", to="camp")
        .do("advance", days=days - 1)
    )
    assert game["a"].at != "camp"
    assert game.do("advance")["a"].at == "camp" and game.report["places"]["camp"]["holder"] == "crown"


def test_on_a_road_it_is_nowhere_and_can_turn_round():
    game = Campaign(army("a", "crown", "ford", to="moor")).do("advance")
    assert game.report["armies"]["a"]["at"] is None
    assert game.do("march", army="a", to="home").do("advance", days=2)["a"].at == "home"


@pytest.mark.parametrize(("theirs", "where"), [("80 light cavalry", "ford"), ("400 spearmen, ram", "moor")])
def test_enemies_who_meet_on_a_road_meet_at_its_nearer_end(theirs, where):
    game = Campaign(army("a", "crown", "ford", to="camp"), army("b", "horde", "moor", theirs, to="home"))
    game.do("advance", days=30)
    assert (game.report["meetings"], game.state.day) == ([where], 3)
    with pytest.raises(Refusal, match="Enemies face each other"):
        game.do("advance")


def test_a_beat_stops_the_days():
    beats = [
        {"id": "dawn", "when": {"day": 3}, "ask": False},
        {"id": "loss", "when": {"taken": "ford"}, "ask": False},
    ]
    game = Campaign(army("b", "horde", "moor", to="home"), beats=beats)
    assert game.do("advance", days=30).state.day == 3
    assert (game.do("advance", days=30).state.day, game.report["beats"]["loss"]["status"]) == (4, "played")


def test_the_loser_falls_back_and_its_hurt_rejoin_after_a_rest_in_its_own_place():
    game = facing().do(
        "tell", at="ford", winner="horde", losses={"crown": 50, "horde": 20}, captured={"crown": 10}
    )
    assert (game["watch"].at, game.counts("watch"), game.state.places["ford"].holder) == (
        "home",
        (160, 20, 180, 40),
        "horde",
    )
    game.do("march", army="host", to="moor").do("advance", days=6)
    assert game.counts("watch")[:2] == (160, 20)
    assert game.do("advance").counts("watch") == (180, 0, 180, 40) and game.counts("host")[1] == 2
    assert game.do("free", members="watch-spearmen").counts("watch") == (220, 0, 180, 0)


def test_an_army_with_no_road_open_surrenders_and_loses_its_machines():
    game = facing("home", "400 spearmen, ballista", "100 orcs", army("rear", "horde", "ford"))
    with pytest.raises(Refusal, match="No road is open"):
        game.do("withdraw", at="home", side="crown")
    game.do("tell", at="home", winner="horde")
    assert game.counts("watch") == (0, 0, 0, 400) and [each.name for each in game["host"].machines] == [
        "Ballista"
    ]


@pytest.mark.parametrize(("days", "morale"), [(14, ["eager", "shaken"]), (15, ["normal", "normal"])])
def test_a_result_changes_morale_for_a_fortnight(days, morale):
    game = (
        facing()
        .do("tell", at="ford", winner="crown")
        .do("advance", days=days)
        .do("edit", army="host", at="ford")
    )
    units = {each.side: each.morale for each in fought(game).units.values()}
    assert [units["crown"], units["horde"]] == morale


def test_the_holder_has_the_walls_and_an_army_a_day_away_comes_as_reserves():
    game = facing(
        "ford", "400 spearmen", "400 orcs, ram", army("help", "crown", "home"), army("far", "crown", "wood")
    )
    game.do("place", place={"id": "ford", "field": "fort", "holder": "horde"})
    with pytest.raises(Refusal, match="cannot be at Ford in a day"):
        game.do("fight", at="ford", reserves="far")
    battle = fought(game, reserves="help")
    assert {each.side for each in battle.machines.values() if each.wall} == {"horde"}
    assert [key for key, each in battle.units.items() if each.arrives] == ["help-spearmen"]
    with pytest.raises(Refusal, match="in the middle of"):
        game.do("disband", members="watch-spearmen")


@pytest.mark.parametrize("at", ["ford", "wood"])
def test_a_settled_battle_is_one_step_and_can_be_watched_as_it_went(at):
    hero = {"name": "Ilsa", "class": "wizard", "level": 5, "player": "Ada"}
    game = facing(at, "800 spearmen, 300 archers", "300 orcs, 300 goblins").do(
        "raise", army="watch", heroes=[hero]
    )
    before = game.state
    (battle,) = game.do("settle", at=at).state.battles.values()
    assert not game.report["meetings"] and all(
        game.state.record_of(unit.id).battles == 1 for unit in game["watch"].units
    )
    assert game.state.record_of("ilsa").battles == 1
    assert sum(record.felled for record in game.state.records.values())
    assert_every_head_is_counted(game.state, before.raised)
    watched = result_of(
        played_so_far(open_battle(game.controller, battle)), library, together(before.armies.values())
    )
    # Ambushers whom the dice bring on have no head count, and so join no roster.
    assert {key: member for key, (_, member) in watched.members.items() if "ambush" not in key} == {
        each.id: each for each in together(game.state.armies.values()).members
    }
    game.controller.undo()
    assert game.state == before


def test_a_remnant_sits_a_battle_out_until_it_is_merged():
    game = facing("ford", "800 spearmen").do("edit-unit", member="watch-spearmen-1", dead=395)
    assert [key for key, each in fought(game).units.items() if each.side == "crown"] == ["watch-spearmen-2"]
    game.controller.undo()
    game.do("edit-unit", member="watch-spearmen-2", dead=100).do(
        "merge-units", members=["watch-spearmen-2", "watch-spearmen-1"]
    )
    assert len(game["watch"].units) == 1 and game.counts("watch") == (305, 0, 495, 0)


def test_a_hero_is_worn_until_a_day_has_passed_without_battle():
    game = (
        facing()
        .do("raise", army="watch", heroes=[{"name": "Ilsa", "class": "wizard", "level": 5}])
        .do("fight", at="ford")
    )
    game.do("result", at="ford", winner="crown", heroes={"ilsa": {"worn": {"slots_left": [1, 0, 0]}}})
    for days, left in ((1, (1, 0, 0)), (2, (4, 3, 2))):
        position = game.controller.position
        game.do("advance", days=days).do("edit", army="host", at="ford")
        assert fought(game).heroes["ilsa"].slots == left
        game.controller.play_on_from(game.controller.line, position)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"roads": [{"between": ["ford", "frod"]}]}, 'roads #1: there is no place "frod"'),
        ({"roads": [], "armies": [army("a", "crown", "ford", to="camp")]}, "No road leads A to Camp"),
        (
            {"armies": [army("a", "crown", "ford", "200 orks")]},
            'troops: there is no creature, troop or machine "orks"',
        ),
        ({"places": [{"id": f"p{n}"} for n in range(201)]}, "the most is 200"),
        ({"places": [{"id": "a"}, {"id": "A"}], "roads": []}, "given twice"),
    ],
)
def test_bad_input_is_named(change, cause):
    with pytest.raises(BadInput, match=cause):
        new_battle(war() | change)


@pytest.mark.parametrize("example", ["keep-siege", "open-field"])
def test_a_scenario_beside_the_war_gives_a_place_its_ground(tmp_path, example):
    controller = open_copy(example)[0]
    write_scenario(tmp_path / "ground.toml", controller.system.written(controller.state))
    scenario = war(army("a", "crown", "ford"), army("b", "horde", "ford", "200 orcs"))
    scenario["places"][1]["field"] = "ground.toml"
    (path := tmp_path / "war.json").write_text(json.dumps(scenario))
    game = Campaign(**read_scenario(path))
    battle = fought(game)
    assert type(battle) is type(controller.state) and len(battle.units) == 2
    assert game.do("settle", at="ford").report["meetings"] == []


@pytest.mark.parametrize("example", ["dragon-siege", "keep-siege", "city-siege"])
def test_a_war_begins_with_a_battle_s_survivors_and_can_be_written_and_read(example, tmp_path):
    controller = open_copy(example, seed=2)[0]
    sides = list(controller.state.sides)
    game = Campaign(file=next_battle(controller, "war", "Onward", sides))
    assert sum(len(each.units) for each in game.state.armies.values()) >= len(controller.state.units)
    for key in list(game.state.armies):
        game.do("march", army=key, to="field")
    game.do("advance", days=9)
    game.do("settle", at=game.report["meetings"][0])
    write_scenario(path := tmp_path / "war.toml", game.controller.system.written(game.state))
    again = Campaign(**read_scenario(path))
    assert [again.counts(key) for key in again.state.armies] == [
        game.counts(key) for key in game.state.armies
    ]


def test_the_command_line_plays_and_reports_a_war(tmp_path, capsys):
    (script := tmp_path / "s.json").write_text(json.dumps({"orders": [{"do": "advance", "days": 9}] * 2}))
    assert main(["play", "ashfang-war", "--script", str(script), "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert (report["day"], report["meetings"], report["armies"]["wolves"]["at"]) == (3, ["ford"], None)
    assert main(["forecast", "ashfang-war"]) == main(["odds", "ashfang-war", "watch", "host"]) == 2


def test_the_forecast_of_a_battle_to_settle_goes_by_the_share_lost_as_settling_does():
    game = facing("wood", "2400 spearmen", "800 orcs").do("fight", at="wood")
    battle = game.state.unfinished("wood")
    inner = open_battle(game.controller, battle)
    inner.begin()
    for number in (1, 2, 3):
        inner.give(inner.read({"do": "edit", "unit": f"watch-spearmen-{number}", "status": "destroyed"}))
    inner.give(inner.read({"do": "finish"}))
    trial = SettlingTrial("locations", inner.state, 1, line_up=battle.line_up)
    assert [ending.winner for _, ending in trial.endings(iter([0]))] == ["enemy"]


def test_a_settled_battle_is_watched_as_it_went_even_after_the_map_has_changed():
    game, twin = (
        Campaign(army("watch", "crown", "moor"), army("host", "horde", "camp", "100 orcs", to="moor"))
        .do("advance", days=2)
        .do("settle", at="moor")
        for _ in range(2)
    )
    (battle,) = game.state.battles.values()
    # The side of the field that an army stands on is the one that it came from.
    x, y = game.state.places["moor"].position
    far_side = 2 * x - game.state.places["camp"].position[0]
    game.do("place", place={"id": "camp", "position": [far_side, y]})
    assert open_battle(game.controller, battle).state == open_battle(twin.controller, battle).state


def test_an_army_in_the_middle_of_a_battle_is_offered_no_march():
    game = facing("ford", "400 spearmen", "100 orcs", army("far", "crown", "home")).do("fight", at="ford")
    marching = {each.army for each in game.controller.system.legal_orders(game.state) if each.do == "march"}
    assert marching == {"far"}
