"""The autopilot's use of class features, and the list of what a hero could do."""

import pytest

from battlemap.rules.grid.model.table import GridTable
from battlemap.tactics.grid.heroes.prospects import Prospect, Unranked, prospects, short_list
from battlemap.tactics.pilot import EVERYTHING, Remit, pilot_for
from tests.support import duel, unit

SKELETONS = {"creatures": [{"name": "Skeleton", "count": 300}]}


def champion(calling, level, b=None, *others, **keys):
    hero = {"id": "ash", "unit": "a", "class": calling, "level": level} | keys
    return duel({"initiative": 5, "br": 24}, {"br": 24} | (b or {}), *others, heroes=[hero])


def played_turn(game, remit=EVERYTHING):
    """Return the features that the autopilot uses in the first turn, once the unit has had its action."""
    game.do("a guard")
    given, pilot, controller = [], pilot_for("grid", 1), game.controller
    while (order := getattr(pilot.decide(game.state, remit, given), "order", None)) and order.do != "end":
        controller.give(order, lambda question: tuple(question.thrown))
        given.append(order)
    named = (name for each in given for name in (getattr(each, "spell", ""), *getattr(each, "use", ())))
    return [name for name in named if name in game.state.heroes["ash"].features]


@pytest.mark.parametrize(
    ("calling", "level", "keys", "used"),
    [
        ("barbarian", 5, {}, ["rage"]),
        ("bard", 3, {}, ["bardic-inspiration", "cutting-words"]),
        ("fighter", 9, {"current_hp": 30}, ["second-wind", "action-surge"]),
        ("monk", 5, {}, ["flurry-of-blows", "stunning-strike"]),
        ("monk", 5, {"spent": {"ki": 4}}, ["flurry-of-blows"]),
        ("rogue", 9, {}, ["strike-the-commander"]),
        ("druid", 4, {"slots": []}, ["wild-shape"]),
    ],
)
def test_a_champion_uses_the_features_that_help(calling, level, keys, used):
    assert played_turn(champion(calling, level, **keys)) == used


@pytest.mark.parametrize(
    ("calling", "left", "used"),
    [("monk", 2, []), ("monk", 3, ["flurry-of-blows"]), ("barbarian", 2, []), ("fighter", 2, [])],
)
def test_no_feature_is_spent_on_an_enemy_that_falls_anyway(calling, left, used):
    far = unit("c", "red", 50, 5)
    assert played_turn(champion(calling, 5, {"current_br": left}, far)) == used


def test_a_cleric_channels_against_the_undead_and_not_against_the_living():
    assert played_turn(champion("cleric", 7, SKELETONS, slots=[])) == ["destroy-undead"]
    assert played_turn(champion("cleric", 7, slots=[])) == []


def test_a_players_features_are_spent_only_in_a_play_out():
    assert played_turn(champion("barbarian", 5, player="Di"), Remit(unit="ash")) == []
    assert played_turn(champion("barbarian", 5, player="Di")) == ["rage"]


def listed(game):
    table = GridTable(game.state, quiet=True)
    return list(prospects(table, table.hero("ash")))


def test_the_short_list_is_best_first_and_has_what_a_sally_reaches():
    found = listed(champion("wizard", 5, {"at": [20, 36]}, spells=["fireball", "magic missile", "fog cloud"]))
    best = short_list([each for each in found if isinstance(each, Prospect)], 2)
    assert [(each.title, each.result) for each in best] == [
        ("Fireball on b", "about 6 BR"),
        ("Fight b (AC 13)", "about 2 BR"),
    ]
    assert all("Sally" in each.detail for each in best)


def test_what_cannot_be_done_has_its_reason():
    game = champion("wizard", 5, {"at": [55, 35]}, spells=["fireball", "shatter"], slots_left=[4, 3, 0])
    reasons = {each.spell.id: each.reason for each in listed(game) if isinstance(each, Unranked)}
    assert (reasons["fireball"], reasons["shatter"]) == ("no slot left", "nothing in reach")


def test_a_hidden_enemy_changes_no_word_of_the_list():
    def words(*others):
        hero = {"id": "ash", "unit": "a", "class": "wizard", "level": 15}
        game = duel({"initiative": 5}, {"at": [20, 30]}, *others, heroes=[hero], start=[20, 1] * len(others))
        return [(each.title, each.result) for each in listed(game) if isinstance(each, Prospect)]

    assert words(unit("c", "red", 25, 30, hidden=True)) == words()


def test_a_wizard_sculpts_a_blast_round_friends_and_recovers_slots_in_a_lull():
    assert played_turn(champion("wizard", 11, spells=["circle of death"])) == ["sculpt-spells"]
    assert played_turn(champion("wizard", 5, {"at": [55, 35]}, slots_left=[0])) == ["arcane-recovery"]
