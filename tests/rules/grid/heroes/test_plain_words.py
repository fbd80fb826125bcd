"""Refusals and lines about heroes that must make sense when they are read aloud."""

from tests.rules.grid.duel.support import facing
from tests.rules.grid.support import told
from tests.support import unit

MAGE = {"name": "Archmage", "br": 2, "creatures": [{"name": "Archmage", "count": 1}]}
RESERVES = unit("c", "red", 50, 30)


def story(game):
    step = game.controller.step(game.controller.position)
    return [line.text for line in game.controller.presenter.story(step.events)]


def test_a_deed_that_is_too_far_says_how_far():
    game = facing({"at": [55, 20]})
    game.refuses("does not touch b, 620 ft away", "fight", hero="ash", target="b", damage=8)
    game.refuses(
        "620 ft away, and cannot get near enough", "fight", hero="ash", target="b", damage=8, sally=True
    )


def test_a_step_to_the_edge_of_the_unit_is_no_dash():
    assert told(facing({"at": [55, 20]}).do("move", unit="ash", to=[22, 20]), "Ash stepped out of a")


def test_no_slot_is_spent_on_a_step_into_the_heros_own_unit():
    game = facing(ash={"spells": ["misty step"]})
    game.refuses("is with a already", "cast", hero="ash", spell="misty step", target="a")


def test_one_who_is_down_does_not_go_down_again():
    game = facing({}, unit("d", "blue", 5, 5), ash={"current_hp": 0})
    assert not told(game.do("casualties", "down", units="a", amount=99), "went down")


def test_a_unit_of_one_creature_is_struck_down_whole():
    (game := facing(MAGE, RESERVES)).do("fight", hero="ash", target="b", damage=19)
    assert story(game) == ["Ash struck down Archmage"]
    (game := facing(MAGE, RESERVES)).do("blast", at=[20, 26], size=20, damage=900, type="fire")
    assert story(game) == ["A blast slew Archmage"]


def test_a_sally_is_not_told_as_that_of_whoever_counters_it():
    foe = {"id": "ursk", "unit": "b", "spells": ["counterspell"], "slots": [0, 0, 1]}
    game = facing({"at": [20, 32]}, ash={"spells": ["burning hands"]}, heroes=[foe])
    game.do("cast", "yes", 1, hero="ash", spell="burning hands", target="b", sally=True)
    assert story(game)[0] == "ursk countered Ash's Burning hands"


def test_a_summoned_unit_has_no_commander_to_call_out_or_strike():
    druid = {"id": "ursk", "unit": "b", "spells": ["conjure animals"], "slots": [0, 0, 1]}
    game = facing(ash={"features": ["Strike the Commander"], "range": 600}, heroes=[druid])
    game.do("cast", hero="ursk", spell="conjure animals", at=[25, 24], force=True)
    (wolves,) = game.state.summoned
    game.refuses("no commander", "challenge", hero="ash", target=wolves)
    assert "unorganized" not in game[wolves]["conditions"]
    game.do("place", unit=wolves, to=[27, 20])
    assert told(
        game.do("fight", hero="ash", target=wolves, damage=1, use="strike the commander"), "no commander"
    )


def test_a_strike_at_a_commander_is_told_with_its_damage():
    game = facing({"at": [20, 27]}, ash={"features": ["Strike the Commander"], "range": 80, "level": 2})
    game.do("fight", 4, 2, hero="ash", target="b", damage=1, use="strike the commander")
    assert story(game)[-1] == "Ash used Strike the Commander, which dealt 9 damage to the commander of b"
