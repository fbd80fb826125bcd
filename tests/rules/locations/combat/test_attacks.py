"""The ranged and melee tables, footing, saves and breaking."""

import pytest

from battlemap.rules.core.errors import BadInput
from tests.rules.locations.support import HERO, Battle, ally, foe, melee, two, volley


@pytest.mark.parametrize("total", [2, 3, 4])
def test_an_ambush_brings_unengaged_infantry_to_the_shooter(total):
    game = volley()
    game.do("a shoot", two(total), target="b")
    assert game.figures("ambush-1", "side type at engaged armour") == ("enemy", "infantry", "rear", [], 9)


def test_an_ambush_takes_no_id_of_a_reserves():
    game = volley({}, {}, foe("ambush-1", at="camp", reserve=True))
    game.do("a shoot", two(2), target="b")
    game.do("arrive", units="ambush-1")
    assert (game["ambush-1"]["at"], game["ambush-2"]["at"]) == ("camp", "rear")


def test_reserves_count_towards_the_most_units(monkeypatch):
    game = volley({}, {}, foe("late", reserve=True))
    for module in ("combat.attack", "gm.unit_edits"):
        monkeypatch.setattr(f"battlemap.rules.locations.{module}.MOST_UNITS", 3)
    with pytest.raises(BadInput, match="at most 3 units"):
        game.do("reinforce", unit=foe("more"))
    assert "No ambush came" in " ".join(game.do("a shoot", two(2), target="b"))


def test_an_ambush_takes_no_id_that_is_spelt_like_another():
    game = volley({}, {}, foe("Ambush 1", at="rear"))
    game.do("a shoot", two(2), target="b")
    assert game.line_up("rear", "enemy") == ["Ambush 1", "ambush-2"]


@pytest.mark.parametrize("total", [5, 6, 7])
def test_a_shot_of_5_to_7_does_nothing(total):
    game = volley()
    before = game.state.units
    game.do("a shoot", two(total), target="b")
    assert game.state.units == before


@pytest.mark.parametrize(("check", "after"), [(8, ("ready", "front")), (7, ("broken", "camp"))])
def test_a_shot_of_8_tests_morale(check, after):
    game = volley()
    game.do("a shoot", two(8), two(check), target="b")
    assert game.figures("b", "status at") == after


@pytest.mark.parametrize("total", [9, 10, 11, 12])
@pytest.mark.parametrize(("save", "status"), [(9, "ready"), (8, "destroyed")])
@pytest.mark.parametrize(("setting", "verb"), [(volley, "a shoot"), (melee, "a attack")])
def test_9_or_more_destroys_unless_armour_saves(setting, verb, total, save, status):
    game = setting()
    game.do(verb, two(total), two(save), target="b")
    assert game["b"]["status"] == status


def test_cover_is_the_targets_and_a_total_under_2_reads_as_2():
    game = volley(places={"front": {"cover": True}})
    assert "8: the target makes a Morale check" in game.do("a shoot", two(9), two(8), target="b")[0]
    game.controller.undo()
    assert "2: Ambush" in game.do("a shoot", two(2), target="b")[0]
    game = volley(places={"rear": {"cover": True}})
    game.do("a shoot", two(9), two(2), target="b")
    assert game["b"]["status"] == "destroyed"


def test_range_counts_routes_of_any_terrain():
    others = foe("far", at="camp"), foe("here", at="rear")
    game = volley({}, {}, *others, ways={"rear-front": "impassable"})
    game.refuses("Camp is 2 routes away, and the range is 1", "a shoot", target="far")
    for target in ("b", "here"):
        game.do("a shoot", two(9), two(2), target=target)
        assert game[target]["status"] == "destroyed"
        game.controller.undo()


def test_only_an_unengaged_unit_with_a_range_shoots():
    volley({"type": "infantry"}).refuses("cannot shoot", "a shoot", target="b")
    melee(phase="ranged").refuses("while engaged", "a shoot", target="b")
    volley({}, {}, ally("c")).refuses("not an enemy", "a shoot", target="c")
    game = volley({"type": "ogre-warband", "range": 2}, {"at": "camp"})
    assert "7: no effect" in game.do("a shoot", two(7), target="b")[0]


@pytest.mark.parametrize(
    ("rule", "saves", "after"), [(False, 1, "ready ready"), (True, 3, "destroyed ready")]
)
def test_friendly_fire_follows_the_target_in_line_up_order(rule, saves, after):
    engagements = [["d", "b"], ["c", "b"]]
    game = volley(
        {}, {}, ally("c"), ally("d"), ally("e"), engagements=engagements, house_rules={"friendly_fire": rule}
    )
    game.do("a shoot", two(9), *[two(2), two(8), two(9)][:saves], target="b")
    assert game.statuses("b c d e") == f"destroyed {after} ready"


def test_friendly_fire_on_an_8_tests_morale_and_killing_a_friend_rallies_nobody():
    keys = {"engagements": [["c", "b"]], "house_rules": {"friendly_fire": True}}
    game = volley({}, {}, ally("c"), **keys)
    game.do("a shoot", two(8), two(8), two(7), "rear", target="b")
    assert game.statuses("b c") == "ready broken"
    game = volley({"broken": True}, {}, ally("c"), **keys)
    game.do("a shoot", two(9), two(9), two(9), two(2), target="b")
    assert game.statuses("a b c") == "broken ready destroyed"


@pytest.mark.parametrize("total", [2, 3])
@pytest.mark.parametrize(("save", "status"), [(10, "ready"), (9, "destroyed")])
def test_a_crushing_defeat_allows_a_save_without_the_targets_penalty(total, save, status):
    game = melee({}, {"type": "cavalry"})
    game.do("a attack", two(total), two(save), target="b")
    assert game.statuses("a b") == f"{status} ready"


@pytest.mark.parametrize(("total", "who"), [(4, "a"), (8, "b")])
@pytest.mark.parametrize(("check", "after"), [(8, ("ready", "front")), (7, ("broken", "rear"))])
def test_4_tests_the_attackers_morale_and_8_the_targets(total, who, check, after):
    game = melee()
    game.do("a attack", two(total), two(check), target="b")
    assert game.figures(who, "status at") == after
    assert bool(game["a"]["engaged"]) == bool(game["b"]["engaged"]) == (check == 8)


@pytest.mark.parametrize(
    ("total", "chooser", "choice", "footings"),
    [
        (5, "b", "improve", (0, 1)),
        (5, "b", "worsen", (-1, 0)),
        (7, "a", "improve", (1, 0)),
        (7, "a", "worsen", (0, -1)),
    ],
)
def test_5_and_7_shift_the_footing(total, chooser, choice, footings):
    game = melee()
    game.do("a attack", two(total), choice, target="b")
    assert (game["a"]["footing"], game["b"]["footing"]) == footings
    assert game.asked[-1].unit == chooser


def test_6_does_nothing():
    game = melee()
    before = game.state.units
    game.do("a attack", two(6), target="b")
    assert game.state.units == before


@pytest.mark.parametrize(("choice", "who", "footing"), [("improve", "a", 1), ("worsen", "b", -1)])
def test_the_choice_is_asked_even_at_the_limit(choice, who, footing):
    game = melee({"footing": 1}, {"footing": -1})
    game.do("a attack", two(6), choice, target="b")
    assert game[who]["footing"] == footing


def test_footing_returns_to_its_own_with_the_last_engagement():
    game = melee({"footing": -1}, {}, foe("c"), engagements=[["a", "b"], ["a", "c"]])
    game.do("a attack", two(8), "improve", target="b")
    game.do("destroy", units="b", save=False)
    assert game["a"]["footing"] == 0
    game.do("destroy", units="c", save=False)
    assert game["a"]["footing"] == -1


@pytest.mark.parametrize(
    ("friends", "enemies", "footing", "stack", "bonus"),
    [
        (1, 1, 0, True, 0),
        (2, 1, 0, True, 1),
        (3, 2, 0, True, 0),
        (4, 2, 0, True, 1),
        (2, 1, 1, True, 2),
        (2, 1, 1, False, 1),
        (2, 1, -1, False, 0),
        (1, 1, -1, True, -1),
    ],
)
def test_numbers_and_footing(friends, enemies, footing, stack, bonus):
    others = [ally(f"f{n}") for n in range(1, friends)] + [foe(f"e{n}") for n in range(1, enemies)]
    pairs = [["a", "b"], *([each["id"], "b" if each["side"] == "party" else "a"] for each in others)]
    game = melee({"footing": footing}, {}, *others, engagements=pairs, house_rules={"stack_modifiers": stack})
    assert "6: no effect" in game.do("a attack", two(6 - bonus), target="b")[0]


def test_traits_stack_whatever_the_house_rule():
    game = melee({"type": "ogre-warband", "footing": 1}, house_rules={"stack_modifiers": False})
    assert "6: no effect" in game.do("a attack", two(3), target="b")[0]


def test_melee_needs_an_engagement():
    melee(engagements=[]).refuses("not engaged with b", "a attack", target="b")


def test_the_broken_attack_at_a_disadvantage_and_recover_by_a_kill():
    game = melee({"broken": True})
    game.do("a attack", two(12), two(6), target="b")
    game.controller.undo()
    game.do("a attack", two(12), two(9), two(9), target="b")
    assert game.statuses("a b") == "broken ready"
    game.controller.undo()
    game.do("a attack", two(12), two(9), two(8), target="b")
    assert game.statuses("a b") == "ready destroyed"


def test_the_broken_are_attacked_with_advantage_and_save_at_a_disadvantage():
    game = melee({}, {"broken": True})
    game.do("a attack", two(2), two(9), two(12), two(8), target="b")
    assert game["b"]["status"] == "destroyed"


def test_advantage_and_disadvantage_cancel():
    game = melee({"broken": True}, {"broken": True})
    game.do("a attack", two(6), target="b")
    assert game.dice == "2d6"


def test_a_broken_unit_flees_to_the_fewest_enemies_and_again():
    game = Battle(ally("a"), ally("c", at="camp"), foe("b", at="rear"))
    game.do("morale-check", two(7), units="a")
    assert game.line_up("camp") == ["c", "a"]
    game.do("morale-check", two(12), two(7), "hills", units="a")
    assert list(game.asked[-1].options) == ["front", "hills"]
    assert game.figures("a", "status at") == ("broken", "hills")


@pytest.mark.parametrize(("kind", "at"), [("infantry", "front"), ("dragon", "camp")])
def test_only_a_flier_flees_over_impassable_ground(kind, at):
    game = melee({"type": kind}, {}, foe("c", at="rear"), places={"rear": {"terrain": "impassable"}})
    game.do("break", units="a")
    assert game.figures("a", "status at engaged") == ("broken", at, [])


@pytest.mark.parametrize(
    ("answers", "cost"), [(["passed"], ""), (["failed", 17], "injury 17 on the Injuries & Setbacks table")]
)
def test_a_pc_gets_away_from_a_destroyed_unit(answers, cost):
    game = Battle(ally("a"), party=[HERO | {"unit": "a"}])
    game.do("destroy", "camp", *answers, units="a", save=False)
    hero = game.state.party["ash"]
    assert (hero.at, hero.unit, game.costs()) == ("camp", None, cost)


def test_a_pc_flees_with_their_unit_unless_fallen():
    game = Battle(ally("a"), party=[HERO | {"unit": "a"}, {"name": "Bo", "unit": "a"}])
    game.do("edit-pc", pc="bo", fate="dead")
    game.do("break", "rear", units="a")
    assert [hero.at for hero in game.state.party.values()] == ["rear", "front"]
