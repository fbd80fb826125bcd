"""Creatures that cast: their spells are their unit's powers."""

from fractions import Fraction

import pytest

import battlemap
from battlemap.files.library import library
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.views import Audience
from battlemap.rules.grid.scenario.army import written_army
from battlemap.rules.grid.views.players import public_view
from tests.support import Game, next_state, saved_and_read, scenario, unit

ZAP = {"name": "Zap", "level": 1, "range": 200, "damage": "30", "per_level": "15", "kind": "wound"}
WITCH = {"name": "Witch", "cr": "5", "count": 1, "hp": 40, "spell_dc": 21, "slots": [1, 0, 1]}
WITCH |= {"spells": ["zap", "fireball", "detect gossip", "misty step"], "innate": {"web": 1, "fog cloud": 0}}
ORCS = {"creatures": [{"name": "Orc", "count": 400}]}


def coven(**changes):
    return unit("a", "blue", 20, 20, creatures=[WITCH | changes], initiative=9), unit(
        "b", "red", 20, 28, **ORCS
    )


def witches(**changes):
    return Game(*coven(**changes), spells=[ZAP])


def test_a_unit_has_the_spells_that_the_library_or_the_scenario_knows_and_that_it_can_use():
    assert list(witches()["a"]["powers"]) == ["fireball", "web", "fog-cloud", "zap"]


def test_a_spell_takes_the_lowest_slot_that_will_do_and_grows_with_it():
    game = witches(count=2)
    # Each of the two kills two orcs of BR 1/5, and then four.
    for lost, slots in ((Fraction(4, 5), [0, 0, 1]), (Fraction(12, 5), [0, 0, 0])):
        game.do("a power", power="zap", target="b")
        orcs = game.state.units["b"]
        assert (80 - orcs.br + orcs.carried, game["a"]["slots"]) == (lost, slots)
        game.end(2)
    game.refuses("Zap: no slot left", "a power", power="zap", target="b")


@pytest.mark.parametrize(
    ("keys", "why"),
    [
        ({"power": "fireball", "slot": 1}, "needs a slot of 3rd level"),
        ({"power": "zap", "slot": 2}, "no slot of 2nd level left"),
        ({"power": "web", "slot": 3}, "takes no slot"),
    ],
)
def test_a_slot_that_will_not_do_is_refused(keys, why):
    witches().refuses(why, "a power", target="b", **keys)


@pytest.mark.parametrize(("count", "dc", "lost"), [(1, 21, 10), (3, 21, 30), (1, 2, 6)])
def test_all_who_stand_cast_at_once_at_their_own_dc(count, dc, lost):
    game = witches(count=count, spell_dc=dc)
    log = game.do("a power", *[2] * 8, power="fireball", at=[20, 28])
    assert (80 - game["b"]["br"], game["a"]["slots"]) == (lost, [1, 0, 0])
    assert log[0].startswith("a cast Fireball") and any("With a slot of 3rd level" in line for line in log)


def test_an_innate_spell_has_its_uses_and_takes_no_slot():
    game = witches()
    game.do("place", unit="b", to=[20, 26])
    for name in ("web", "fog cloud"):
        assert "slot" not in " ".join(game.do("a power", power=name, at=[20, 24]))
        game.end(2)
    powers = game["a"]["powers"]
    assert (powers["web"], powers["fog-cloud"], game["a"]["slots"]) == ("used up", "ready", [1, 0, 1])


def test_a_unit_counters_a_spell_with_its_own_slot():
    wizard = {"id": "ilsa", "unit": "b", "slots": [0, 0, 1], "spells": ["fireball"]}
    mine, theirs = coven(spells=["counterspell"])
    game = Game(mine, theirs | {"at": [20, 26], "initiative": 20}, heroes=[wizard])
    game.do("cast", "yes", hero="ilsa", spell="fireball", at=[20, 20])
    assert game.figures("a", "br slots") == (4, [1, 0, 0])
    assert "counterspell" not in game["a"]["powers"]


def spent(**changes):
    game = witches(**changes)
    game.do("a power", power="zap", target="b")
    return game


def test_what_is_spent_goes_with_a_split_a_merge_a_scenario_and_an_army():
    game = spent(count=4)
    game.do("a split")
    assert [each["slots"] for each in game.report["units"].values() if each["slots"]] == [[0, 0, 1]] * 2
    game.do("merge", units=[key for key in game.state.units if key != "b"])
    system = game.controller.system
    for again in (saved_and_read(game), system.set_up(written_army(game.state, "blue"), library)):
        assert again.units["a"].card == game.state.units["a"].card
        for key in ("slots", "powers"):
            assert system.report(again)["units"]["a"][key] == game["a"][key]
    assert game["a"]["slots"] == [0, 0, 1]


def test_the_next_battle_and_the_gms_word_restore_them():
    game = spent()
    following = game.controller.system.report(next_state(game.controller, ["blue"]))["units"]["a"]
    game.do("a edit", rested=True)
    assert (following["slots"], following["powers"]) == ([1, 0, 1], game["a"]["powers"])
    assert game["a"]["slots"] == [1, 0, 1]


def test_a_war_keeps_its_casters_spells_and_a_quiet_day_restores_them():
    first = battlemap.new_battle(scenario(*coven(), spells=[ZAP]))
    war = first.next_battle(war=True)
    war.start()
    for army in war.report()["armies"]:
        war.give({"do": "place", "place": {"id": "field"}})
        war.give({"do": "edit", "army": army, "at": "field"})
    war.give({"do": "fight", "at": "field"})
    battle = war.battle_at("field")
    battle.start()
    battle.give({"do": "power", "unit": "a", "power": "zap", "target": "b", "force": True})
    battle.give({"do": "finish", "winner": "blue"})
    war.give({"do": "result", "at": "field"})
    days = []
    for _ in range(3):
        days += [
            t.grid.cast for each in war._controller.state.armies.values() for t in each.units if t.id == "a"
        ]
        war.give({"do": "advance", "force": True})
    assert days == [("witch: 1",), ("witch: 1",), ()]


def test_the_players_learn_nothing_of_the_spells_of_an_enemy_whose_figures_are_withheld():
    audience = Audience(("red",), enemy_figures=False)
    seen = [public_view(witches(**keys).state, audience) for keys in ({}, {"spells": [], "innate": {}})]
    assert seen[0] == seen[1]


def test_a_reinforcement_brings_its_spells_from_the_library():
    game = Game(unit("a", "blue", 20, 20))
    game.do("reinforce", unit=unit("b", "red", 40, 20, creatures=[{"name": "Mage", "count": 2}]))
    assert game["b"]["powers"]["fireball"] == "ready"
    with pytest.raises(BadInput, match="misty"):
        game.do("b power", power="misty step", at=[41, 20], force=True)
