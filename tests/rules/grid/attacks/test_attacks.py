"""Attacks and morale. Unless a test says otherwise both units are BR 10: +2 against DR 12."""

import pytest

from tests.support import duel, patch, unit

HORSE, SPEARS, BOWS = {"types": "cavalry"}, {"types": "spear"}, {"types": "skirmisher"}
FAR = {"at": [20, 32]}


def strike(game, *faces):
    game.do("a attack", *faces, target="b")
    return game["a"]["br"], game["b"]["br"]


@pytest.mark.parametrize(
    ("br", "faces", "after"),
    [
        (10, (1, 3), (7, 10)),
        (10, (9,), (10, 10)),
        (10, (10,), (9, 9)),
        (11, (10, 2), (11, 8)),
        (9, (11,), (9, 10)),
        (10, (11, 4), (10, 6)),
        (100, (1, 2), (98, 10)),
    ],
    ids=["fumble", "miss", "even tie", "stronger tie", "weaker tie", "hit", "a natural 1 never hits"],
)
def test_the_attack_roll(br, faces, after):
    assert strike(duel({"br": br}), *faces) == after


@pytest.mark.parametrize(("check", "morale"), [(10, "normal"), (9, "shaken")])
def test_a_natural_20_always_hits_for_5_and_tests_morale(check, morale):
    game = duel(b={"br": 100})
    assert strike(game, 20, check) == (10, 95)
    assert game.figures("b", "morale status") == (morale, "fighting")


def test_a_failed_critical_check_counts_against_the_retreat_check():
    game = duel(b={"br": 20, "current_br": 12})
    strike(game, 20, 9, 11)
    assert game.figures("b", "br status morale") == (7, "routing", "discouraged")


@pytest.mark.parametrize(
    ("ours", "theirs", "faces", "hit"),
    [
        ("infantry", "spear", (2, 15, 1), True),
        ("spear", "cavalry", (15, 2, 1), True),
        ("spear", "spear", (15, 1), True),
        ("cavalry", "infantry", (15, 1), True),
        ("skirmisher", "infantry", (15, 2), False),
        (["spear", "infantry"], "spear", (2, 15, 1), True),
        (["skirmisher", "infantry"], "spear", (15, 1), True),
        (["skirmisher", "infantry", "spear"], ["spear", "cavalry"], (2,), False),
    ],
)
def test_unit_types_in_melee(ours, theirs, faces, hit):
    assert strike(duel({"types": ours}, {"types": theirs}), *faces) == (10, 9 if hit else 10)


@pytest.mark.parametrize(
    ("faces", "after"),
    [((15, 2, 3), (7, 10)), ((15, 14, 1, 3), (7, 9)), ((1, 15, 1, 3), (6, 10)), ((10, 10), (9, 9))],
    ids=["miss", "hit", "fumble", "an even tie costs exactly 1"],
)
def test_cavalry_against_the_spears_front(faces, after):
    assert strike(duel(HORSE, SPEARS), *faces) == after


def test_spears_do_not_retaliate_to_the_side():
    assert strike(duel(HORSE, SPEARS | {"facing": "east"}), 15, 2) == (10, 10)


def test_destroyed_spears_roll_no_check_but_still_retaliate():
    game = duel(HORSE, SPEARS | {"current_br": 2})
    assert strike(game, 20, 20, 4) == (6, 0)
    assert (game["b"]["status"], game.report["winner"]) == ("destroyed", "blue")


def test_retaliation_is_followed_by_a_retreat_check():
    game = duel({"current_br": 7})
    strike(game, 1, 2, 9)
    assert game["a"]["status"] == "routing"
    assert game.state.units["a"].morale == "shaken"


def test_an_even_tie_checks_the_target_and_then_the_attacker():
    game = duel({"current_br": 6}, {"current_br": 6})
    assert strike(game, 10, 9, 10) == (5, 5)
    assert (game["a"]["status"], game["b"]["status"]) == ("fighting", "routing")


def test_two_units_can_destroy_each_other():
    game = duel({"br": 1}, {"br": 1})
    assert strike(game, 10) == (0, 0)
    assert (game.report["over"], game.report["winner"], game.report["active"]) == (True, None, "a")


@pytest.mark.parametrize("facing", ["east", "south", "west"])
def test_a_flanking_hit_marks_the_target_until_its_turn(facing):
    game = duel(b={"facing": facing})
    assert strike(game, 15, 1, 2, 10) == (10, 7)
    assert game.figures("b", "conditions morale") == (["flanked", "in-combat"], "normal")
    game.end()
    assert game["b"]["conditions"] == ["in-combat"]


def test_a_miss_does_not_flank():
    game = duel(b={"facing": "south"})
    strike(game, 5)
    assert "flanked" not in game["b"]["conditions"]


def test_a_flanking_critical_makes_one_retreat_check_for_two_reasons():
    game = duel(b={"br": 14, "facing": "east"})
    assert strike(game, 20, 2, 10, 10) == (10, 7)
    assert game.figures("b", "status morale") == ("fighting", "shaken")


def test_a_check_sees_that_the_casualties_left_it_outnumbered():
    game = duel(b={"current_br": 6})
    strike(game, 15, 1, 11)
    assert game.figures("b", "status morale") == ("routing", "discouraged")


def test_a_routing_unit_makes_no_retreat_check_but_still_drops():
    game = duel(b={"br": 20, "current_br": 11, "routing": True})
    strike(game, 15, 1)
    assert game["b"]["morale"] == "shaken"


def test_casualties_lower_the_modifier_and_dr():
    game = duel()
    strike(game, 15, 1)
    assert game.figures("b", "modifier dr") == (1, 11)


def test_an_unorganized_unit_has_disadvantage_on_attacks_and_checks():
    assert strike(duel({"commander": False}), 15, 2) == (10, 10)
    game = duel(b={"commander": False, "facing": "east"})
    strike(game, 15, 1, 1, 20, 9)
    assert game["b"]["conditions"] == ["routing", "flanked", "in-combat", "unorganized"]


@pytest.mark.parametrize(
    ("level", "needed"),
    [
        *[("breaking", 19), ("desperate", 17), ("discouraged", 13), ("shaken", 11), ("normal", 9)],
        *[("eager", 7), ("courageous", 5), ("inspired", 1), ("unbreakable", 1)],
    ],
)
def test_a_morale_check_adds_the_level_and_charisma(level, needed):
    game = duel({"morale": level, "commander": {"charisma": 1}})
    game.do("morale-check", needed, units="a", failure="rout")
    assert game["a"]["status"] == "fighting"
    if needed > 1:
        game.do("morale-check", needed - 1, units="a", failure="rout")
        assert game["a"]["status"] == "routing"


def test_a_natural_20_does_not_pass_a_check_and_morale_stays_on_the_scale():
    game = duel({"morale": "breaking", "commander": {"charisma": -1}}, {"br": 20})
    assert game.do("morale-check", 20, units="a")[0] == "a wavered: Morale check 9, needed 10"
    assert game["a"]["morale"] == "breaking"


@pytest.mark.parametrize(("second", "morale"), [(9, "normal"), (10, "shaken")])
def test_outnumbered_at_twice_its_br(second, morale):
    assert duel(None, None, unit("c", "green", 25, 15, br=second))["a"]["morale"] == morale


@pytest.mark.parametrize(("base", "level"), [("breaking", "inspired"), ("unbreakable", "unbreakable")])
def test_the_last_line_is_never_under_inspired(base, level):
    assert duel({"morale": base, "last_line": True})["a"]["morale"] == level


def test_a_shot_has_advantage_and_neither_flanks_nor_meets_spears():
    archers = {"types": ["skirmisher", "cavalry"]}
    assert strike(duel(archers, FAR | SPEARS), 2, 15, 3) == (10, 7)
    assert strike(duel(archers, FAR | {"facing": "south"}), 2, 15, 3) == (10, 7)


@pytest.mark.parametrize(("height", "reach"), [(0, 120), (39, 140), (40, 160), (-40, 120)])
def test_height_adds_to_range(height, reach):
    def at(distance):
        hill = [patch(20, 20, 20, 20, height=height)]
        return duel(BOWS | {"range": 120}, {"at": [20, 24 + distance // 20]}, terrain=hill)

    assert strike(at(reach), 2, 15, 1) == (10, 9)
    at(reach + 20).refuses(f"the range is {reach} ft", "a attack", target="b")


def test_what_cannot_be_attacked():
    duel(b={"at": [20, 26]}).refuses("40 ft away", "a attack", target="b")
    duel(BOWS, None, unit("c", "red", 30, 20)).refuses("while in combat", "a attack", target="c")
    duel({"routing": True}).refuses("no action while routing", "a attack", target="b")
    duel(alliances=[["blue", "red"]]).refuses("not an enemy", "a attack", target="b")
    duel().refuses("not the turn", "b attack", target="a")
    assert duel().refuses("itself", "a attack", target="a", force=True).final
    assert duel(b={"current_br": 0}).refuses("not on the field", "a attack", target="b").final


@pytest.mark.parametrize("first", ["guard", "disengage"])
def test_one_action_a_turn_unless_the_gm_insists(first):
    game = duel()
    game.do(f"a {first}")
    assert not game.refuses("already took an action", "a attack", target="b").final
    log = game.do("a attack", 15, 1, target="b", force=True)
    assert log[0] == "The GM overrules: a already took an action this turn"
    assert game["b"]["br"] == 9


@pytest.mark.parametrize(
    ("br", "faces", "after"),
    [
        (11, (2, 3), (11, 7)),
        (9, (2, 3), (6, 10)),
        (9, (11, 3), (6, 10)),
        (10, (2,), (9, 9)),
        (11, (1, 2), (9, 10)),
    ],
)
def test_house_rule_contest(br, faces, after):
    assert strike(duel({"br": br}, rules={"failed_attack": "contest"}), *faces) == after


def test_house_rule_ranged_retaliation():
    off = {"ranged_retaliation": False}
    assert strike(duel(BOWS, FAR), 1, 1, 2) == (8, 10)
    assert strike(duel(BOWS, FAR, rules=off), 1, 1) == (10, 10)
    assert strike(duel(rules=off), 1, 2) == (8, 10)


@pytest.mark.parametrize(("dice", "faces", "left"), [("2d6+1", (6, 5), 18), (3, (), 27)])
def test_house_rule_spear_retaliation(dice, faces, left):
    game = duel(HORSE | {"br": 30}, SPEARS, rules={"spear_retaliation": dice})
    assert strike(game, 2, 2, *faces) == (left, 10)


@pytest.mark.parametrize(("rule", "faces", "left"), [("contact", (15, 1, 1, 10), 8), ("start", (15, 1), 9)])
def test_house_rule_flank_from(rule, faces, left):
    game = duel({"at": [26, 17]}, rules={"flank_from": rule})
    game.do("a move", to=[25, 25])
    assert strike(game, *faces) == (10, left)


def test_a_unit_that_the_gm_puts_on_a_flank_began_there():
    game = duel(rules={"flank_from": "start"})
    game.do("a place", to=[25, 25])
    assert strike(game, 15, 1, 1, 10) == (10, 8)


def test_the_log_explains_every_number():
    game = duel({"br": 12}, SPEARS | {"facing": "east", "commander": {"charisma": -1}, "initiative": -1})
    assert game.do("a attack", 4, 15, 3, 2, 12, target="b") == [
        "a flanked b: BR 10 falls to 5",
        "17 = d20 (4, 15; advantage: infantry against spears) + 2 (BR 12) against DR 12: a hit",
        "DR 12 = 10 + 2 (BR 10)",
        "From the side: +1d4 casualties and a retreat check",
        "Casualties: 5 = 1d4 (3; hit) + 1d4 (2; flank)",
        "b wavered: Retreat check 9, needed 10",
        "9 = d20 (12) − 2 (shaken, outnumbered) − 1 (commander's Charisma) against 10",
        "Cause: flanked, at half strength",
        "b routed: It failed a retreat check",
        "b lost heart: Normal to shaken: at half strength",
        "Victory to Blue: No troops are still fighting against Blue",
    ]


def test_the_log_explains_edges_that_cancel_and_ties():
    game = duel({"br": 11, "commander": False}, SPEARS)
    assert game.do("a attack", 10, 1, target="b")[1] == (
        "12 = d20 (10; advantage: infantry against spears; disadvantage: unorganized; they cancel)"
        " + 2 (BR 11) against DR 12: a hit, by BR 11 against 10"
    )
