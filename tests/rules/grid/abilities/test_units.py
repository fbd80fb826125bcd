"""Each unit's ability, where it applies and where it does not, and several at once."""

import pytest

from tests.rules.grid.support import (
    ARCHERS,
    FAR,
    STOUT,
    UNSEEN,
    aim,
    ambuscade,
    engine,
    first_roll,
    having,
    led,
    machine,
    told,
    wall,
)
from tests.support import duel, patch, unit

CHARGERS = having("ferocious-charge", types="cavalry", at=[20, 18], speed=600)


@pytest.mark.parametrize(("kind", "edge"), [("infantry", True), ("spear", True), ("cavalry", False)])
def test_born_warriors(kind, edge):
    game = duel(having("born-warriors", types="spear" if edge else "infantry"), {"types": kind})
    assert aim(game) == "+2 against DR 12" + ", advantage" * edge


def test_skirmishers_have_advantage_against_born_warriors():
    assert aim(duel(ARCHERS, having("born-warriors"))) == "+2 against DR 12"
    assert aim(duel(None, having("born-warriors"))) == "+2 against DR 12"
    assert aim(duel(ARCHERS)) == "+2 against DR 12, disadvantage"


@pytest.mark.parametrize(
    ("verb", "keys", "status"),
    [
        ("b kill-commander", {}, "destroyed"),
        ("casualties", {"units": "b", "amount": 10}, "destroyed"),
        ("break-ritual", {"units": "c"}, "destroyed"),
        ("rout", {"units": "b"}, "fighting"),
        ("a kill-commander", {}, "fighting"),
        ("c kill-commander", {}, "fighting"),
    ],
)
def test_bound_by_ritual(verb, keys, status):
    game = duel(None, None, unit("c", "red", 50, 30, **having("bound-by-ritual", bound_to="b")))
    game.do(verb, **keys)
    assert game["c"]["status"] == status
    game.refuses("no ritual", "break-ritual", units="a")


@pytest.mark.parametrize("rule", ["opportunity", "forbidden"])
def test_cautious_retreat(rule):
    game = duel(having("cautious-retreat"), rules={"leaving_melee": rule})
    game.do("a move", to=[20, 15])
    assert game.figures("a", "at br") == ([20, 15], 10)
    assert first_roll(duel(None, having("cautious-retreat")), "a move", to=[20, 15]).unit == "b"


@pytest.mark.parametrize(("check", "left"), [(12, 21), (11, 19)])
def test_ferocious_charge(check, left):
    game = duel(CHARGERS, STOUT | {"morale": "shaken"})
    game.do("a charge", 15, 1, 2, check, target="b", to=[20, 20])
    assert (game["b"]["br"], game["a"]["movement_left"]) == (left, 300)
    game.do("a move", to=[20, 32])
    assert game.figures("a", "at br") == ([20, 32], 10)


@pytest.mark.parametrize(
    ("a", "faces", "left"),
    [({"at": [20, 19]}, (15, 1), 23), ({"types": "infantry"}, (15, 1), 23), ({}, (2,), 24)],
    ids=["20 ft", "on foot", "a miss"],
)
def test_no_ferocious_charge(a, faces, left):
    game = duel(CHARGERS | a, STOUT)
    game.do("a charge", *faces, target="b", to=[20, 20])
    assert game["b"]["br"] == left
    game.refuses("ends its movement", "a move", to=[20, 19])


def test_a_charge_counts_ground_covered_and_not_its_cost():
    game = duel(CHARGERS | {"at": [20, 19]}, STOUT, terrain=[patch(0, 20, 59, 20, "difficult")])
    game.do("a charge", 15, 1, target="b", to=[20, 20])
    assert game["b"]["br"] == 23


def test_a_shot_at_chargers_amid_their_target_is_resolved_against_both():
    game = duel(CHARGERS, STOUT, unit("c", "red", 35, 24, **ARCHERS))
    game.do("a charge", 15, 1, 1, 15, target="b", to=[20, 20])
    game.do("a move", to=[20, 24])
    game.end(2)
    game.do("c attack", 15, 3, 2, 3, target="a")
    assert (game["a"]["br"], game["b"]["br"]) == (8, 19)
    game.do("a place", to=[20, 15])
    game.end(3)
    game.do("c attack", 15, 3, 1, target="a")
    assert (game["a"]["br"], game["b"]["br"]) == (7, 19)


def test_flaming_missiles():
    marks = [engine(guard="b", flammable=True), wall(at=[30, 25], flammable=True), wall("stone", at=[10, 25])]
    game = duel(ARCHERS | having("flaming-missiles", siege_damage="1d6"), FAR, machines=marks)
    game.refuses("only if it is flammable", "a attack", target="stone")
    assert aim(game, target="wall") == "+2 against AC 15"
    game.do("a attack", 13, 6, target="gun")
    assert (machine(game, "gun", "hp"), game["b"]["br"]) == ((24,), 10)
    assert aim(duel(ARCHERS, FAR, machines=marks), target="gun") == "+2 against DR 12, advantage"


def test_horde_counts_each_touching_friend_that_has_it():
    horde = having("horde")
    others = [unit("c", "blue", 25, 20, **horde), unit("d", "blue", 15, 15, **horde)]
    game = duel(horde, horde, *others, unit("plain", "blue", 15, 20), unit("apart", "blue", 21, 14, **horde))
    assert [game[name]["dr"] for name in ("a", "b", "c", "plain", "apart")] == [14, 12, 13, 12, 12]
    assert aim(game) == "+4 against DR 12"


@pytest.mark.parametrize(("known", "edge"), [("B", True), ("goblin", True), ("orc", False)])
def test_known_enemy(known, edge):
    goblins = {"creatures": [{"name": "Goblin", "count": 100}]}
    game = duel(having("known-enemy", known_enemies=known, initiative=9), goblins)
    assert aim(game) == "+2 against DR 12" + ", advantage" * edge


@pytest.mark.parametrize(("faces", "left"), [((15, 1, 10), 18), ((15, 1, 9), 16), ((2,), 19)])
def test_monstrous_attack(faces, left):
    game = duel(having("monstrous-attack"), {"br": 19})
    game.do("a attack", *faces, target="b")
    assert game["b"]["br"] == left


def test_specialized_skirmishers():
    experts = ARCHERS | having("specialized-skirmishers")
    assert aim(duel(experts, FAR | experts)) == "+4 against DR 12, advantage"
    assert aim(duel(experts, experts)) == "+2 against DR 10, disadvantage"


@pytest.mark.parametrize(
    ("a", "faces"),
    [
        ({"types": "cavalry"}, (1, 2)),
        ({"types": "cavalry", "side": "red"}, (1, 2)),
        ({"types": "cavalry", "flying": True}, ()),
        ({}, ()),
    ],
    ids=["cavalry", "friends too", "flying", "on foot"],
)
def test_spikes_hurt_cavalry_once_a_move(a, faces):
    game = duel(a | {"at": [12, 20]}, having("spikes"))
    game.do("b place", to=[50, 34])
    game.do("a move", *faces, to=[27, 20])
    assert game.figures("a", "at br") == ([27, 20], 10 - sum(faces))


def test_spikes_hurt_before_a_guard_strikes_and_the_gm_can_clear_them():
    game = duel({"types": "cavalry", "at": [20, 15]}, having("spikes"))
    game.do("b edit", guarding=True)
    game.do("a move", 1, 2, 15, 1, to=[20, 20])
    assert game["a"]["br"] == 6
    game.controller.undo()
    game.refuses("no hazard", "clear-hazard", at=[23, 22])
    game.do("clear-hazard", at=[22, 22])
    game.do("a move", 15, 1, to=[20, 20])
    assert game["a"]["br"] == 9


def test_total_defense():
    game = duel(having("total-defense"), STOUT)
    game.do("a attack", 15, 1, target="b")
    game.end(2)
    game.do("a guard")
    game.end()
    game.do("b end", 15, 1, 3)
    assert game["b"]["br"] == 19


def test_undead_make_no_retreat_checks_but_do_check_morale():
    game = duel(None, having("undead", facing="east"))
    game.do("a attack", 15, 4, 3, target="b")
    assert (game["b"]["status"], game.state.units["b"].morale) == ("fighting", "normal")
    game.do("morale-check", 1, units="b")
    assert game.state.units["b"].morale == "shaken"
    game.refuses("never routs", "rout", units="b")


def test_unorganized_unit():
    rabble = having("unorganized-unit")
    assert aim(duel(rabble)) == "+2 against DR 12, disadvantage"
    assert aim(duel(None, rabble)) == "+2 against DR 12, advantage"
    assert first_roll(duel(rabble), "morale-check", units="a").edge == "disadvantage"
    assert "hidden" in ambuscade(None, rabble | {"at": [20, 29]}, start=(1, 10, 20, 10))["a"]["conditions"]
    assert "hidden" not in ambuscade(rabble, {"at": [20, 29]}, start=(20, 9, 1, 10))["a"]["conditions"]
    assert duel(rabble, rules={"initiative_ties": "unit"}, start=(3, 4)).report["order"] == ["b", "a"]


def test_vicious_ambush():
    game = ambuscade(ARCHERS | having("vicious-ambush"))
    game.do("a attack", *UNSEEN, 19, 19, 1, 1, 15, target="b")
    assert game["b"]["br"] == 20
    game = duel(having("vicious-ambush"))
    game.do("a attack", 15, 1, target="b")
    assert game["b"]["br"] == 9


@pytest.mark.parametrize(("kind", "left"), [("cavalry", 8), ("infantry", 9)])
def test_worg_cavalry(kind, left):
    game = duel(having("worg-cavalry", types=kind))
    game.do("a attack", 15, 1, target="b")
    assert game["b"]["br"] == left


def test_stacked_abilities_take_their_dice_in_the_order_of_resolution():
    stack = ["worg-cavalry", "monstrous-attack", "vicious-ambush", "ferocious-charge"]
    riders = CHARGERS | having(*stack, br=30) | led("intimidate", "lurker", "merciless")
    game = duel(riders, {"br": 40, "facing": "east"})
    game.do("a edit", ambushing=True)
    asked, faces = [], iter([(20,), (2, 3, 4), (9,), (9,), (9,), (11,)])

    def answer(roll):
        asked.append(roll.detail)
        return next(faces)

    charge = {"do": "charge", "unit": "a", "target": "b", "to": [20, 20], "use": "intimidate"}
    game.controller.give(game.controller.read(charge), answer)
    assert asked == [
        "+7 against DR 18",
        "5 (natural 20) + 1d4 (flank) + 1d4 (ambush) + 1d4 (Ferocious charge)"
        " + 2 (Vicious ambush) + 1 (Worg cavalry)",
        "+0 to reach 10 (Ferocious charge)",
        "+0 to reach 10 (Monstrous attack)",
        "+0 to reach 10 (a critical hit)",
        "−2 to reach 10 (flanked, ambushed, Intimidate, at half strength)",
    ]
    target = game.state.units["b"]
    assert (target.br, target.fatal, target.status, target.morale) == (19, 21, "routing", "discouraged")


def test_a_destroyed_target_rolls_nothing_more_but_its_spears_still_land():
    game = duel(CHARGERS | having("ferocious-charge", "monstrous-attack"), {"br": 2, "types": "spear"})
    log = game.do("a charge", 15, 15, 1, 1, 3, target="b", to=[20, 20])
    assert (game["b"]["status"], game["a"]["br"]) == ("destroyed", 7)
    assert not told(log, "Morale check")
