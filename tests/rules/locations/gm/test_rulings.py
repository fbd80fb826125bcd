"""The GM's rulings and edits."""

import pytest

from battlemap.rules.core.errors import BadInput
from tests.rules.locations.support import HERO, Battle, ally, foe, march, melee, two, volley


def test_rally_and_separate():
    game = melee({"broken": True})
    game.refuses("Only a broken unit", "rally", units="b")
    game.do("rally", units=["a", "b"])
    game.do("separate", units="b")
    assert game.figures("a", "status engaged at") == ("ready", [], "front")
    game.refuses("Only an engaged unit", "separate", units="a")


def test_a_modifier_renews_and_runs_out():
    game = Battle(ally("a", at="keep"))
    for _ in range(2):
        game.do("modify", units="a", name="Hymn", test="morale", amount=2, turns=2)
    game.end_turn()
    game.do("morale-check", two(6), units="a")
    assert (game.asked[0].needed, game["a"]["status"]) == (6, "ready")
    game.end_turn()
    assert game.state.units["a"].effects == ()


def test_a_modifier_is_for_one_kind_of_roll_until_lifted():
    game = melee()
    game.do("modify", units="a", name="Fog", test="attack", edge="disadvantage")
    game.do("a attack", two(12), two(6), target="b")
    game.do("morale-check", two(8), units="a")
    game.do("lift", units=["a", "A"], name="fog")
    game.refuses("no modifier", "lift", units="a", name="fog")
    with pytest.raises(BadInput, match="needs an amount"):
        game.do("modify", units="a", name="Nothing", test="move")


def test_a_new_type_brings_its_figures_but_for_those_given():
    game = melee()
    game.do("a edit", type="ogre warband", morale=5)
    assert game.figures("a", "armour move morale range engaged") == (7, 7, 5, None, ["b"])
    game.do("a edit", armour="none", range="any")
    assert game.figures("a", "armour morale range") == (None, 5, 999)
    assert game.do("a edit", morale=5) == []


def test_changing_sides_ends_engagements_and_company():
    game = melee(party=[HERO | {"unit": "a"}])
    game.do("a edit", side="enemy")
    assert (game.line_up(side="enemy"), game["b"]["engaged"]) == (["b", "a"], [])
    assert game.state.party["ash"].unit is None


def test_an_edited_status_counts_for_the_points_and_rolls_nothing():
    game = melee()
    game.do("b edit", status="destroyed")
    assert (game.state.turn.lost, game["a"]["engaged"]) == (("b",), [])
    game.do("b edit", status="broken")
    assert (game.state.turn.lost, game.line_up(side="enemy")) == ((), ["b"])


def test_placing_moves_reorders_and_engages():
    game = Battle(ally("a", at="keep"), ally("c"), foe("b"))
    game.do("a place", engage="b", place=1)
    assert (game.line_up(), game["b"]["engaged"]) == (["a", "c"], ["a"])
    game.refuses("at Front, not with a", "a place", to="hills", engage="b")
    game.do("a place", to="hills")
    assert game["b"]["engaged"] == []


def test_a_reinforcement_inherits_nothing_from_a_removed_unit_of_its_id():
    game = march(ways={"rear-front": "difficult"})
    game.do("a move", two(2), to="front")
    with pytest.raises(BadInput, match="already a unit"):
        game.do("reinforce", unit=ally("A"))
    game.do("remove", units="a")
    game.do("reinforce", unit=ally("a"))
    game.do("a move", to="camp")
    assert game["a"]["at"] == "camp"


def test_changed_ground_counts_at_once():
    game = volley()
    game.do("location", at="front", cover=True, name="The ford", routes={"rear": "impassable"})
    assert "7: no effect" in game.do("a shoot", two(8), target="b")[0]
    game.do("next")
    game.refuses("The way to The ford is impassable", "a move", to="the ford")
    with pytest.raises(BadInput, match="no route leads"):
        game.do("location", at="front", routes={"keep": "average"})


def test_points_and_house_rules_change_in_play():
    game = melee(house_rules={"friendly_fire": True})
    game.do("points", victory_points=4)
    game.do("house-rules", rules={"first": "enemy"})
    assert (game.report["victory_points"], game.report["up"]) == (4, "enemy")
    assert game.state.house_rules.friendly_fire


def test_nothing_acts_before_the_start():
    melee(start=False).refuses("has not started", "a attack", target="b")
