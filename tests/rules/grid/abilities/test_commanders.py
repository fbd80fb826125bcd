"""Each commander's ability, where it applies and where it does not."""

import pytest

from battlemap.rules.core.errors import BadInput
from tests.rules.grid.support import (
    ARCHERS,
    FAR,
    STOUT,
    UNSEEN,
    aim,
    ambuscade,
    check_needs,
    first_roll,
    having,
    led,
    to_round,
    told,
)
from tests.support import duel, unit

GOBLINS = {"creatures": [{"name": "Goblin", "count": 100}]}


def with_friends(a, **keys):
    """`near` is 60 ft from `a`, and `far` 80 ft."""
    return duel(a, FAR | STOUT, unit("near", "blue", 27, 20, **keys), unit("far", "blue", 12, 20, **keys))


def morale(game):
    return [game[name]["morale"] for name in ("a", "near", "far", "b")]


@pytest.mark.parametrize(
    ("kind", "faces", "seen"), [("cavalry", (10, 2, 15), True), ("spear", (10, 2), False)]
)
def test_beast_tamer(kind, faces, seen):
    game = ambuscade(None, led("beast-tamer") | {"at": [20, 29], "types": kind}, start=faces)
    assert ("hidden" not in game["a"]["conditions"]) == seen


def test_born_leader():
    game = duel(led("born-leader"), start=None)
    assert game["a"]["morale"] == "normal"
    game.do("start")
    to_round(game, 3)
    game.do("a kill-commander")
    assert (game["a"]["morale"], game["b"]["morale"]) == ("eager", "normal")


def test_folk_hero():
    game = duel(led("folk-hero"))
    game.do("morale-check", 1, 10, units="a", failure="rout")
    assert (game["a"]["status"], aim(game)) == ("fighting", "+2 against DR 12")


def test_frightful_presence_reaches_enemies_counts_once_and_dies_with_the_commander():
    others = unit("c", "blue", 27, 20, **led("frightful-presence")), unit("far", "red", 12, 20)
    game = duel(led("frightful-presence"), {"at": [20, 27]}, *others)
    assert [check_needs(game, name) for name in ("a", "b", "far")] == [10, 12, 10]
    game.do("a kill-commander")
    game.do("c kill-commander")
    assert check_needs(game, "b") == 10


def test_general():
    game = with_friends(led("general"))
    assert morale(game) == ["courageous", "courageous", "normal", "normal"]
    game.do("far appoint", **led("general"))
    assert morale(game) == ["courageous", "courageous", "courageous", "normal"]
    game.do("far place", to=[24, 15])
    assert morale(game) == ["courageous", "courageous", "courageous", "normal"]


@pytest.mark.parametrize(
    ("verb", "keys"),
    [("a kill-commander", {}), ("rout", {"units": "a"}), ("casualties", {"units": "a", "amount": 10})],
)
def test_the_loss_of_a_general_is_felt_once(verb, keys):
    game = with_friends(led("general"))
    game.do(verb, **keys)
    assert morale(game) == ["normal", "discouraged", "normal", "normal"]


def test_a_general_that_routed_is_over_for_good():
    game = with_friends(led("general"))
    game.do("rout", units="a")
    game.do("rally", units="a")
    game.do("a kill-commander")
    assert morale(game) == ["normal", "discouraged", "normal", "normal"]


def test_abilities_and_cooldowns_go_with_a_commander_who_moves():
    game = with_friends(led("general", "inspire"))
    game.do("a use", ability="inspire", target="a")
    game.do("a move-commander", to="far")
    assert morale(game) == ["normal", "normal", "courageous", "normal"]
    game.refuses("does not have", "a use", ability="inspire", target="a")
    game.end(3)
    game.refuses("ready in round 6", "far use", ability="inspire", target="far")


def test_inspire():
    game = with_friends(led("inspire"))
    for target in ("far", "b"):
        game.refuses(f"Not on {target}", "a use", ability="inspire", target=target)
    with pytest.raises(BadInput, match="needs one"):
        game.do("a use", ability="inspire")
    game.do("a use", ability="inspire", target="near")
    game.do("a guard")
    game.end(7)
    assert game.figures("near", "modifier dr") == (4, 14)
    game.end()
    assert game.figures("near", "modifier dr") == (2, 12)
    to_round(game, 5)
    game.refuses("ready in round 6", "a use", ability="inspire", target="a")
    to_round(game, 6)
    game.do("a use", ability="inspire", target="a")
    game.do("a kill-commander")
    assert game["a"]["dr"] == 14


def test_two_inspirations_count_once():
    game = with_friends(led("inspire"), **led("inspire"))
    game.do("a use", ability="inspire", target="a")
    game.end(2)
    game.do("near use", ability="inspire", target="a")
    assert game["a"]["modifier"] == 4


def test_intimidate_must_be_chosen_and_is_spent_only_on_a_hit():
    game = duel(led("intimidate"), STOUT)
    game.do("a attack", 15, 1, target="b")
    game.end(2)
    game.do("a attack", 2, target="b", use="intimidate")
    game.end(2)
    game.do("a attack", 15, 1, 9, target="b", use="intimidate")
    assert game["b"]["status"] == "routing"
    game.end(2)
    game.refuses("ready in round 8", "a attack", target="b", use="intimidate")
    duel(led("intimidate")).refuses("is chosen with attack", "a use", ability="intimidate")


def test_lurker():
    assert aim(ambuscade(ARCHERS | led("lurker")), after=UNSEEN) == "+3 against DR 14, advantage"
    assert aim(duel(led("lurker"))) == "+2 against DR 12"


@pytest.mark.parametrize(("a", "survivors"), [(led("merciless"), 60), ({}, 64)])
def test_merciless(a, survivors):
    game = duel(a | {"initiative": 9}, GOBLINS)
    game.do("a attack", 15, 4, target="b")
    assert game["b"]["survivors"] == survivors


def test_necromancer_gains_once_for_each_other_unit_nearby_that_loses():
    game = duel(having("monstrous-attack"), STOUT, unit("n", "red", 27, 22, **led("necromancer")))
    game.do("a attack", 15, 1, 1, target="b")
    assert (game["b"]["br"], game.figures("n", "br zombies")) == (21, (11, 10))
    game.do("casualties", units=["a", "b", "n"], amount=1)
    assert game.figures("n", "br zombies") == (12, 30)
    game.do("n place", to=[28, 22])
    game.do("casualties", units="b", amount=1)
    assert game["n"]["br"] == 12


def test_rally():
    game = with_friends(led("rally"), routing=True)
    for target in ("a", "far"):
        game.refuses("Not on", "a use", ability="rally", target=target)
    game.do("a use", ability="rally", target="near")
    assert game["near"]["status"] == "fighting"
    game.refuses("ready in round 6", "a use", ability="rally", target="near")
    with_friends(led("rally")).refuses("Not on", "a use", ability="rally", target="near")
    game = with_friends(led("rally") | {"routing": True}, routing=True)
    game.refuses("while routing", "a use", ability="rally", target="near")


@pytest.mark.parametrize(
    ("abilities", "strength", "bonus"), [(["show-of-force"], 4, 4), (["show-of-force"], 1, 2), ([], 4, 2)]
)
def test_show_of_force(abilities, strength, bonus):
    game = duel(led(*abilities, charisma=2, strength=strength))
    assert (game["a"]["initiative"], check_needs(game, "a")) == (bonus, 10 - bonus)


def test_stealth_expert():
    game = duel(led("stealth-expert") | {"stealth": 1}, FAR)
    assert (first_roll(game, "a hide").detail, check_needs(game, "a")) == ("+3, against b", 10)


def test_synchronized_volley():
    caller = ARCHERS | led("synchronized-volley")
    game = duel(
        caller,
        FAR | STOUT,
        unit("one", "blue", 27, 20, **caller),
        unit("two", "blue", 13, 20, initiative=-1, **ARCHERS),
        unit("far", "blue", 28, 26, **ARCHERS),
        unit("short", "blue", 20, 14, range=100, **ARCHERS),
        unit("foot", "blue", 15, 14),
        unit("routed", "blue", 26, 14, routing=True, **ARCHERS),
    )
    log = game.do("a attack", 2, 2, 19, 19, 1, 19, 19, 2, target="b")
    assert game["b"]["br"] == 21
    assert [line.split()[2] for line in log if line.startswith("Synchronized volley:")] == ["one", "two"]
    game.end(2)
    game.do("one guard")


def test_no_volley_follows_melee_or_goes_on_at_a_destroyed_target():
    caller, friend = ARCHERS | led("synchronized-volley"), unit("c", "blue", 27, 18, **ARCHERS)
    assert not told(duel(caller, None, friend).do("a attack", 2, 2, target="b"), "volley")
    assert not told(duel(caller, FAR | {"br": 1}, friend).do("a attack", 19, 19, 1, target="b"), "volley")
