"""What the release that wrote format 2 saved opens whole, reads as it did, and plays on.

`format-2/as-read.json` is what that release read from the files beside it.
"""

import json
import shutil
from pathlib import Path

import pytest

import battlemap
from battlemap.controller.controller import Controller
from battlemap.files.armies import read_armies
from battlemap.files.library import library, own
from battlemap.files.opening import open_to_play
from battlemap.files.saved import database
from battlemap.files.saved.backups import originals_of

FOLDER = Path(__file__).parents[1] / "fixtures" / "format-2"
# Lines are worded as they are read, and this one has other words now.
REWORDED = ("Crown: No enemy is still fighting", "Crown: No troops are still fighting against Crown")
AS_READ = json.loads((FOLDER / "as-read.json").read_text(encoding="utf-8").replace(*REWORDED))
MODES = ("grid", "locations", "war")


def inside(war):
    files = {key: war._file.inner(key) for key in war._file.head.inner}
    return {key: battlemap.Battle(Controller(file, library), file) for key, file in files.items()}


def reading(battle):
    battles = {key: reading(each) for key, each in inside(battle).items()}
    return {
        "report": battle.report(),
        "log": battle.log(),
        "players": battle.log(players=True),
        "battles": battles,
    }


def narrowed(now, then):
    """Leave out of a report the keys that later releases have added."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: narrowed(value, then[key]) for key, value in now.items() if key in then}
    if isinstance(now, list | tuple) and isinstance(then, list) and len(now) == len(then):
        return [narrowed(*pair) for pair in zip(now, then, strict=True)]
    return now


def assert_reads(now, name):
    assert narrowed(now, AS_READ[name]) == AS_READ[name]


@pytest.fixture
def copied(tmp_path):
    return lambda mode: Path(shutil.copy(FOLDER / f"{mode}.battle", tmp_path))


@pytest.mark.parametrize("mode", MODES)
def test_it_reads_as_it_did_before_and_after_its_format_is_raised(mode, copied):
    original = (path := copied(mode)).read_bytes()
    assert_reads(reading(battlemap.open_battle(path)), mode)
    assert path.read_bytes() == original
    open_to_play(path)[0].save()
    assert database.format_of(path) == database.FORMAT
    assert [each.read_bytes() for each in originals_of(path)] == [original]
    assert_reads(reading(battlemap.open_battle(path)), mode)


@pytest.mark.parametrize("mode", MODES)
def test_every_step_opens_and_undo_leads_back_to_the_start(mode):
    outer = battlemap.open_battle(FOLDER / f"{mode}.battle")
    assert outer._controller.restore_points()
    for battle in (outer, *inside(outer).values()):
        controller, file = battle._controller, battle._file
        for step in file.parents:
            assert file.system.view(file.state_at(step)) and file.step_at(step).order["do"]
        end, position = controller.state, controller.position
        while controller.can_undo:
            battle.undo()
        assert controller.state == file.state_at(0) != end
        for _ in range(position):
            battle.redo()
        assert (controller.state, file.damage) == (end, None)


def test_the_roll_that_was_waiting_is_finished_with_the_die_already_thrown():
    battle = battlemap.open_battle(FOLDER / "grid.battle")
    battle.start()
    [attack] = [event for event in battle.steps()[-1].events if type(event).__name__ == "Attacked"]
    assert (attack.attacker.id, attack.throw.faces[0], battle.report()["waiting"]) == ("watch", 17, None)


@pytest.mark.parametrize("mode", ["grid", "locations"])
def test_a_battle_plays_on_and_is_saved(mode, copied):
    battle = battlemap.Battle(*open_to_play(path := copied(mode)))
    battle.start()
    battle.autopilot(3)
    assert battle.report()["progress"] != AS_READ[mode]["report"]["progress"]
    assert reading(battlemap.open_battle(path)) == reading(battle)


def test_a_wars_half_fought_battles_play_on_and_then_the_war_does(copied):
    war = battlemap.Battle(*open_to_play(path := copied("war")))
    settled, *half_fought = inside(war).values()
    assert [each.report()["mode"] for each in half_fought] == ["grid", "locations"]
    assert settled.report()["over"]
    for battle in half_fought:
        progress = battle.report()["progress"]
        battle.autopilot(1)
        assert battle.report()["progress"] != progress
    for place in ("ford", "wood"):
        war.give({"do": "result", "at": place, "winner": "crown"})
    war.give({"do": "advance", "days": 2})
    assert war.report()["day"] == AS_READ["war"]["report"]["day"] + 2
    assert reading(battlemap.open_battle(path)) == reading(war)


def test_a_war_that_was_saved_as_a_scenario_opens_and_fights():
    war = battlemap.open_battle(FOLDER / "war.toml", seed=1)
    assert_reads(war.report(), "war scenario")
    war.start()
    war.give({"do": "settle", "at": "ford"})
    assert war.report()["meetings"] == ["wood"]


def test_an_army_file_opens_and_is_deployed():
    army = battlemap.open_battle(FOLDER / "army.toml")
    assert_reads(army.report(), "army")
    battle = battlemap.new_battle({"mode": "grid"})
    battle.give({"do": "deploy", **read_armies(FOLDER / "army.toml", battle._file.system)["crown"]})
    assert set(battle.report()["units"]) == {"pikes", "bows", "watch"}


def test_every_entry_of_a_library_works_as_it_did(home):
    shutil.copytree(FOLDER / "library", home / "library")
    now, then = played_with_the_library(), dict(AS_READ["library"])
    # The rules for these kinds have changed since, so they read alike only until they have been cast.
    for name in ("Our wound", "Our hinder", "Our heal"):
        assert now.pop(name)[:4] == then.pop(name)[:4]
    assert narrowed(now, then) == then


def played_with_the_library():
    """Return the logs of battles that use every entry of the GM's own library."""
    logs = {}
    for spell in own("spells").values():
        units = [
            {"id": "foot", "side": "blue", "at": [10, 10], "br": 20, "current_br": 10, "initiative": 9},
            {"id": "orcs", "side": "red", "at": [10, 15], "creatures": [{"name": "Orc", "count": 100}]},
        ]
        hero = {"id": "ilsa", "unit": "foot", "slots": [1] * 9, "spell_dc": 20, "spells": [spell["name"]]}
        battle = battlemap.new_battle({"mode": "grid", "units": units, "heroes": [hero]}, seed=1)
        battle.start()
        friendly = spell["name"] in ("Our heal", "Our blessing")
        aim = {"target": "foot" if friendly else "orcs"}
        if spell["name"] == "Our wall":
            aim = {"at": [[16, 8], [16, 12]]}
        battle.give({"do": "cast", "hero": "ilsa", "spell": spell["name"], "force": True} | aim)
        logs[spell["name"]] = battle.log()
    held = {
        holder: [each["name"] for each in own("abilities").values() if each.get("holder", "unit") == holder]
        for holder in ("unit", "commander", "machine")
    }
    units = [
        {"id": f"u{n}", "side": "red", "at": [10 + 6 * n, 30], "creatures": [{"name": name, "count": 6}]}
        for n, name in enumerate(own("creatures"))
    ]
    foot = {"id": "foot", "side": "blue", "at": [10, 10], "br": 20, "abilities": held["unit"]}
    grid = {
        "mode": "grid",
        "units": [foot | {"commander": {"name": "Hale", "abilities": held["commander"]}}, *units],
        "machines": [{"id": "bolt", "template": "ballista", "guard": "foot", "abilities": held["machine"]}],
        "heroes": [each | {"id": each["name"], "unit": "foot"} for each in own("party").values()],
    }
    report = battlemap.new_battle(grid, seed=1).report()
    logs["grid"] = {key: report[key] for key in ("units", "heroes", "machines")}
    units = [
        {"id": "foot", "side": "party", "at": "bridge"},
        {"id": "trolls", "side": "enemy", "type": "Trolls", "at": "bridge"},
    ]
    scenario = {"mode": "locations", "locations": [{"id": "bridge"}], "units": units}
    battle = battlemap.new_battle(scenario | {"party": [{"name": "Ash"}]}, seed=1)
    battle.start()
    battle.give({"do": "event", "name": "Flood", "at": "bridge"})
    battle.give({"do": "twist", "name": "Loose tiles"})
    battle.give({"do": "outcome", "won": False, "tolls": True}, choices=["failed"])
    return logs | {"locations": battle.log()}


def test_no_creature_gains_a_trait_in_mid_fight_until_the_gm_says_so():
    battle = battlemap.open_battle(FOLDER / "monsters.battle")

    def brought():
        units = battle.report()["units"]
        dragon = battle._controller.system.view(battle._controller.state).units["dragon"]
        return units["giants"]["siege_damage"], dragon.has_flanks, units["dragon"]["hp"]

    assert brought() == ("1d4", True, 152)
    battle.give({"do": "house-rules", "rules": {"traits": True}})
    assert brought() == ("2d10", False, 152)


def test_a_wars_battles_have_no_traits_whether_they_have_begun_or_not():
    war = battlemap.open_battle(FOLDER / "war.battle")
    begun = [each._controller.state for each in inside(war).values() if each.report()["mode"] == "grid"]
    assert [each.house_rules.traits for each in begun] == [False, False]
    keys = war._controller.system.written(war._controller.state)["every_battle"]["grid"]
    assert keys["house_rules"]["traits"] is False


def test_hot_oil_is_fire_in_a_battle_or_a_scenario_that_wrote_it_out():
    def burns(battle):
        return battle._controller.state.book.abilities["hot-oil"].triggers[0].effects[0].burns

    assert burns(battlemap.open_battle(FOLDER.parent / "format-2-grid.battle"))
    pour = {"when": ["chosen"], "to": "others", "area": "along-front"}
    pour["effects"] = [{"do": "casualties", "amount": "3"}]
    oil = {"name": "Hot oil", "holder": "machine", "every": 3, "triggers": [pour]}
    units = [{"id": "a", "side": "red", "at": [9, 9], "br": 5}]
    assert burns(battlemap.new_battle({"mode": "grid", "units": units, "abilities": [oil]}))
