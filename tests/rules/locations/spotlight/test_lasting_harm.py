"""What a location battle costs a PC stays on their record."""

from battlemap.rules.locations.scenario.writing import scenario
from tests.rules.locations.support import HERO, Battle, ally, foe

SCARRED = HERO | {"harm": ["a lost eye"], "slots": [2, 1], "slots_left": [1], "hp": 20, "current_hp": 9}
PERILS = [{"name": "Cut", "pcs": [{"damage": "3"}]}, {"name": "Maim", "pcs": [{"injury": "4"}]}]


def hurt():
    game = Battle(ally("a"), foe("b"), party=[SCARRED], perils=PERILS)
    for name in ("Cut", "Maim"):
        game.do("peril", name=name, pcs=["ash"])
    return game


def test_a_rest_mends_damage_but_not_an_injury():
    ash = hurt().state.party["ash"]
    assert ash.harm_text == "a lost eye; 3 damage; injury 4 on the Injuries & Setbacks table"
    rested = ash.rested()
    assert rested.harm_text == "a lost eye; injury 4 on the Injuries & Setbacks table"
    assert (rested.slots, rested.hp) == ((2, 1), 20)


def test_the_gm_clears_some_harm_and_the_rest_keeps_its_source():
    game = hurt()
    game.do("edit-pc", pc="ash", harm=["3 damage", "a limp"])
    ash = game.state.party["ash"]
    assert [(cost.source, cost.text) for cost in ash.harm] == [("The GM", "a limp"), ("Cut", "3 damage")]
    assert game.costs() == "3 damage"
    assert game.do("edit-pc", pc="ash", harm=[]) == ["Ash: Harm cleared"]
    assert game.report["party"]["ash"]["costs"] == []


def test_a_scenario_keeps_slots_wounds_harm_and_fate():
    game = hurt()
    game.do("edit-pc", pc="ash", fate="captured")
    again = Battle(ally("a"), foe("b"), party=scenario(game.state)["party"])
    assert again.state.party["ash"].character == game.state.party["ash"].character
    assert again.costs() == ""
