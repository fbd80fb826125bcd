"""A duel's rounds: joining, blows, slots and healing, each way in which it ends, and how that is told."""

import pytest

from battlemap.tactics.driver import Driver
from battlemap.tactics.pilot import EVERYTHING, Halt, Remit, pilot_for
from tests.rules.grid.duel.support import ORCS, called_out, facing, foe, led_by
from tests.rules.grid.support import told
from tests.support import unit

BRAN = {"id": "bran", "name": "Bran", "side": "blue", "at": [28, 22], "level": 9, "hp": 50, "ac": 14}
ORC = led_by({"name": "Orc", "hp": 70})


def hp(game, hero="ash"):
    return game.report["heroes"][hero]["hp"]


def story(game):
    return [line.text for line in game.controller.chronicle(players=True).story(game.controller.position)]


def test_a_hero_whose_turn_is_to_come_joins_for_this_rounds_deed():
    game = called_out(heroes=[BRAN])
    game.do("duel-damage", damage=10)
    game.do("duel-join", hero="bran")
    assert foe(game, "hp full_hp") == (80, 90)
    game.do("interlude-end")
    while game.state.turn.active != "bran":
        game.end()
    game.refuses("no deed left", "stunt", hero="bran", dc=10)
    game.end()
    while game.state.turn.active != "bran":
        game.end()
    game.do("stunt", 10, hero="bran", dc=10)


def test_who_cannot_join():
    early = BRAN | {"initiative": 20}
    game = facing(heroes=[early, BRAN | {"id": "far", "at": [58, 2]}, {"id": "ursk", "unit": "b"}])
    game.do("stunt", 10, hero="bran", dc=10)
    game.end()
    game.refuses("No duel", "duel-join", hero="bran")
    game.do("challenge", hero="ash", target="b")
    for hero, why in (
        ("bran", "no deed left"),
        ("far", "cannot reach"),
        ("ursk", "no enemy"),
        ("ash", "already"),
    ):
        game.refuses(why, "duel-join", hero=hero)
    game.refuses("not in the duel", "duel-damage", hero="bran", damage=3)


def test_a_hero_who_joins_from_hiding_gives_their_unit_away():
    game = called_out(
        ORCS, unit("c", "blue", 48, 25, hidden=True), heroes=[{"id": "sly", "unit": "c", "speed": 60}]
    )
    assert game.state.units["c"].hidden
    game.do("duel-join", 20, 1, hero="sly")
    assert not game.state.units["c"].hidden


def test_damage_goes_to_each_hero_in_turn():
    game = called_out(heroes=[BRAN])
    game.do("duel-join", hero="bran")
    assert game.do("duel-damage", damage=12) == ["Ash hit Grask for 12: 78 of 90 hit points left"]
    assert told(game.do("duel-damage", damage=0), "Bran missed Grask")


@pytest.mark.parametrize(
    ("ac", "dice", "left"),
    [(18, (12,), 60), (18, (13, 7), 50), (2, (1,), 60), (40, (20, 7, 9), 41), (40, (19,), 60)],
)
def test_the_foes_attack_against_a_heros_ac(ac, dice, left):
    game = called_out(ORC, ash={"ac": ac})
    game.do("duel-attack", *dice)
    assert hp(game) == left


def test_the_gm_may_give_an_edge_another_ac_or_the_damage_itself():
    game = called_out(ORC)
    game.do("duel-attack", 19, 4, edge="disadvantage")
    game.do("duel-attack", 17, ac=23)
    game.do("duel-attack", damage=22)
    assert hp(game) == 38


def test_with_no_ac_the_gm_is_asked_and_with_no_hit_points_the_player_is_told():
    game = called_out(ORC, ash={"ac": None, "hp": 0})
    game.do("duel-attack", 12, "no")
    game.do("duel-attack", 1)
    assert told(game.do("duel-attack", 12, "yes", 6), "Grask struck Ash: 9 damage")
    assert hp(game) is None


def test_the_foe_keeps_to_its_quarry_until_they_are_down_and_healing_raises_them():
    game = called_out(heroes=[BRAN | {"hp": 5, "level": 1}])
    game.do("duel-join", hero="bran")
    game.do("duel-attack", 2, 2, hero="bran")
    # Its second attack is not rolled.
    assert told(game.do("duel-attack", 15, 9), "Bran went down")
    assert told(game.do("duel-attack", 2, 2), "missed Ash")
    game.refuses("down", "duel-damage", hero="bran", damage=3)
    game.do("duel-heal", 3, hero="bran", amount="1d4")
    assert (hp(game, "bran"), game.report["heroes"]["bran"]["status"]) == (3, "fighting")


def test_slots_are_crossed_off():
    game = called_out()
    assert game.do("duel-slot", hero="ash", slot=2, why="Smite") == ["Ash spent a slot of 2nd level: Smite"]
    assert game.report["heroes"]["ash"]["slots"] == [2, 0]
    for slot in (2, 9):
        game.refuses("has no slot", "duel-slot", hero="ash", slot=slot)


def test_a_commander_who_falls_dies_and_the_unit_makes_a_retreat_check():
    game = called_out()
    game.do("duel-damage", damage=70)
    game.refuses("decided", "duel-attack")
    game.do("interlude-end", 2, 2)
    assert (game["b"]["status"], game.state.units["b"].commander) == ("routing", None)
    assert story(game)[0] == "Ash struck down Grask in a duel, and the Orcs broke and ran"


@pytest.mark.parametrize(
    ("orders", "ending", "sentence"),
    [
        ([("duel-break-off", {})], "broke-off", "Ash drove off Grask in a duel"),
        ([("duel-withdraw", {"hero": "ash"})], "withdrew", "Grask drove back Ash in a duel"),
        ([("duel-attack", {"damage": 60})], "heroes-down", "Grask beat Ash in a duel"),
        (
            [("duel-attack", {"damage": 1, "ends_round": True})] * 10,
            "out-of-time",
            "Ash fought Grask to a draw",
        ),
    ],
)
def test_the_other_endings(orders, ending, sentence):
    game = called_out()
    for do, keys in orders:
        assert game.report["duel"]["ending"] is None
        game.do(do, **keys)
    assert game.report["duel"]["ending"] == ending
    game.do("interlude-end")
    assert story(game) == [sentence] and game.report["duel"] is None
    assert game.state.leader_of(game.state.units["b"]).name == "Grask"


def test_the_story_tells_it_in_the_gms_words():
    game = called_out()
    log = game.do("interlude-end", 20, 20, fallen="b", outcome="Ash hurled him from the wall.")
    assert log[0] == "Ash struck down Grask in a duel: Ash hurled him from the wall."
    assert story(game)[0] == "Ash hurled him from the wall"


def test_a_duel_outlasts_the_gms_edits():
    game = called_out(heroes=[BRAN])
    game.do("duel-join", hero="bran")
    game.do("duel-damage", hero="bran", damage=20)
    game.do("remove", units="bran")
    game.do("b appoint", commander={"name": "Grask", "creature": "Ogre"})
    assert (game.report["duel"]["heroes"], foe(game, "hp")) == (["ash"], (39,))
    game.do("b kill-commander")
    assert game.report["duel"]["ending"] == "foe-fell"
    game.do("remove", units="b")
    assert (game.report["duel"], game.report["interlude"]) == (None, None)


def test_the_autopilot_finishes_a_duel_by_averages_only_if_it_must():
    game = called_out(ash={"damage": 12})
    pilot = pilot_for("grid", 1)
    assert isinstance(Driver(game.controller, pilot, Remit()).step(), Halt)
    Driver(game.controller, pilot, EVERYTHING).step()
    # Three rounds bring it to half, and it has answered twice: 2 × (45% × 9.5 + 5% × 6.5).
    assert (game.state.leader_of(game.state.units["b"]).wounds, hp(game)) == (36, 42)
    assert story(game)[-1] == "Ash drove off Grask in a duel" and not game.state.interlude
