"""The GM's other orders, and class features, in the middle of a duel."""

import pytest

from battlemap.rules.core.errors import Refusal
from tests.rules.grid.duel.support import DRAGON, ORCS, called_out, facing, foe
from tests.rules.grid.support import told
from tests.support import unit

OTHERS = unit("c", "red", 20, 30, creatures=[{"name": "Orc", "count": 50}], commander={"name": "Other"})
URSK = {"id": "ursk", "unit": "b", "hp": 50}
SWAP = {"do": "move-commander", "unit": "b", "to": "c"}


def against(kind, **keys):
    b, named = (DRAGON, None) if kind == "monster" else (ORCS, kind)
    return called_out(b, OTHERS, heroes=[URSK], foe=named, **keys)


@pytest.mark.parametrize(
    ("kind", "do", "keys"),
    [
        ("commander", "move-commander", {"unit": "b", "to": "c"}),
        ("commander", "move-commander", {"unit": "c", "to": "b"}),
        ("commander", "appoint", {"unit": "b", "commander": {"name": "New"}}),
        ("commander", "appoint", {"unit": "b", "commander": False}),
        ("commander", "make-hero", {"piece": "b"}),
        ("commander", "edit-hero", {"hero": "ursk", "leads": True}),
        ("commander", "merge", {"units": ["c", "b"]}),
        ("ursk", "merge", {"units": ["c", "b"]}),
        ("ursk", "place", {"unit": "ursk", "to": [2, 2]}),
        ("monster", "merge", {"units": ["b", "c"]}),
        ("monster", "recount", {"unit": "b", "count": 2}),
    ],
)
def test_an_order_that_would_swap_the_foe_is_refused(kind, do, keys):
    with pytest.raises(Refusal, match="is in a duel, which must be ended first"):
        against(kind).do(do, **keys)


def test_a_beat_leaves_out_what_would_swap_the_foe():
    game = against("commander", beats=[{"id": "swap", "do": [SWAP]}])
    assert told(game.do("beat", id="swap"), "is in a duel") and foe(game, "name") == ("Grask",)


def test_the_duel_goes_on_through_orders_that_leave_the_foe_alone():
    game = against("commander")
    game.do("duel-damage", damage=10)
    game.do("b split")
    game.do("merge", units=["b", "c"])
    game.do("b appoint", commander={"name": "Grask", "charisma": 3})
    assert foe(game, "name hp") == ("Grask", 60) and not game.report["duel"]["ending"]


@pytest.mark.parametrize(
    ("do", "keys"), [("rout", {"units": "b"}), ("b edit", {"side": "blue"}), ("b edit", {"status": "fled"})]
)
def test_a_foe_who_runs_or_goes_over_has_broken_off(do, keys):
    (game := called_out(ORCS, OTHERS)).do(do, **keys)
    assert game.report["duel"]["ending"] == "broke-off"


@pytest.mark.parametrize(("kind", "gone"), [("commander", "b"), ("ursk", "ursk"), ("commander", "ash")])
def test_removing_either_party_ends_the_duel(kind, gone):
    game = against(kind)
    assert told(game.do("remove", units=gone), "The duel with ") and not game.state.interlude


def test_features_that_fall_on_a_hero_take_no_deed_in_a_duel():
    ash = {"features": ["Rage", "Second Wind", "Lay on Hands", "Turn Undead"], "current_hp": 20}
    game = called_out(
        ash=ash, heroes=[{"id": "bo", "side": "blue", "at": [14, 25], "hp": 9, "current_hp": 1}]
    )
    game.do("cast", hero="ash", spell="rage")
    game.do("duel-attack", 15, 7, 1)
    game.do("cast", 3, hero="ash", spell="second wind")
    assert game.state.heroes["ash"].hp == 25
    game.refuses("waits for the interlude", "cast", hero="ash", spell="turn undead")
    game.refuses("waits for the interlude", "cast", hero="ash", spell="lay on hands", target="bo")
    game.do("duel-join", hero="bo")
    game.do("cast", hero="ash", spell="lay on hands", target="bo")
    assert (game.state.heroes["bo"].hp, game.report["heroes"]["ash"]["features"]["lay-on-hands"]) == (9, 5)
    game.refuses("unhurt", "duel-heal", hero="bo", amount=3)


def test_a_rage_halves_no_breath_and_ends_when_its_hero_goes_down():
    game = called_out(ash={"features": ["Rage"]})
    game.do("cast", hero="ash", spell="rage")
    game.do("duel-attack", damage=20)
    assert game.state.heroes["ash"].hp == 40 and game.state.conditions
    game.do("duel-attack", damage=40)
    assert not game.state.conditions


def test_dice_that_heal_a_hero_in_a_duel_are_their_players():
    (game := called_out(ash={"current_hp": 5})).do("dice", players={"Ana": "typed"})
    game.controller.give(game.controller.read({"do": "duel-heal", "hero": "ash", "amount": "2d4+2"}))
    assert game.controller.waiting.question.unit == "ash"


MONK = {"features": ["Flurry of Blows", "Stunning Strike", "Patient Defense"], "level": 4}


def test_what_goes_with_a_fight_is_crossed_off_and_so_is_patient_defense():
    game = called_out(ash=MONK)
    before = game.state.units
    for feature in ("Flurry of Blows", "Stunning Strike", "Patient Defense", "Patient Defense"):
        log = game.do("cast", hero="ash", spell=feature)
        assert told(log, f"Ash used {feature}") and told(log, "played at the table")
    assert game.state.units == before and not game.state.conditions
    game.refuses("no uses left", "cast", hero="ash", spell="stunning strike")


def test_patient_defense_from_before_the_challenge_halves_nothing_in_the_duel():
    game = facing(ash=MONK)
    game.do("cast", hero="ash", spell="patient defense")
    game.do("challenge", hero="ash", target="b")
    game.do("duel-attack", 15, 7)
    assert game.state.heroes["ash"].hp == 50
