"""What a unit gets from its creatures: undeath, regeneration and siege damage."""

import pytest

from tests.support import Game, duel, saved_and_read, unit


def of(**counts):
    return {"creatures": [{"name": name.replace("_", " "), "count": n} for name, n in counts.items()]}


def facing(monsters, a=None, *others, **keys):
    """`a`, whose turn it is, front to front with `b`, which has these keys."""
    ours = unit("a", "blue", 20, 20, facing="south", initiative=9) | (a or {})
    return Game(ours, unit("b", "red", 20, 25, **monsters), *others, **keys)


@pytest.mark.parametrize("creatures", [of(Skeleton=100), of(Iron_Golem=2), of(Zombie=50, Flesh_Golem=2)])
def test_the_undead_and_constructs_stand_at_half_strength(creatures):
    game = facing(creatures)
    log = game.do("casualties", units="b", amount=game["b"]["br"] - 1)
    assert game.figures("b", "br status abilities") == (1, "fighting", ["undead"])
    assert any("made no retreat check" in line and "Undead" in line for line in log)


def test_one_living_creature_is_enough_to_run_until_it_is_split_off():
    game = facing(of(Skeleton=100, Guard=1))
    assert game["b"]["abilities"] == []
    game.do("b split")
    assert sorted(each["abilities"] for each in game.report["units"].values()) == [[], [], ["undead"]]


def test_the_house_rule_switches_traits_in_mid_battle():
    game = facing(of(Skeleton=100), rules={"by_the_book": True})
    game.do("casualties", 2, units="b", amount=5)
    assert game.figures("b", "status abilities") == ("routing", [])
    game.do("house-rules", rules={"traits": True})
    assert game["b"]["abilities"] == ["undead"]


@pytest.mark.parametrize("typed", [[], ["undead"]])
def test_the_battles_own_undead_ability_counts_once(typed):
    brittle = {"name": "Undead", "modifiers": [{"stat": "dr", "amount": -3, "stacks": True}]}
    game = facing(of(Skeleton=100) | {"abilities": typed}, abilities=[brittle])
    assert game.figures("b", "dr abilities") == (9, ["undead"])
    assert [held.id for held in saved_and_read(game).units["b"].abilities] == typed


TROLLS = of(Troll=5) | {"current_br": 17}


def test_trolls_regain_1_a_turn_up_to_their_starting_br_but_never_a_fatal_loss():
    game = facing(TROLLS | {"fatal": 1})
    strengths = []
    for _ in range(3):
        game.end(2)
        strengths.append(game["b"]["br"])
    assert strengths == [18, 19, 19]


@pytest.mark.parametrize("keys", [{"rules": {"traits": False}}, {}])
def test_nothing_regenerates_with_traits_off_or_a_creature_that_does_not(keys):
    game = facing(TROLLS if keys else of(Troll=5, Orc=1) | {"current_br": 17}, **keys)
    game.end()
    assert game["b"]["br"] == 17


SHOT = {"at": [20, 15], "types": "skirmisher"}
OIL = {"machines": [{"id": "m", "template": "mantlet", "guard": "a", "abilities": ["hot-oil"]}]}
CATAPULT = {
    "id": "m",
    "template": "ballista",
    "guard": "a",
    "casualties": "1",
    "abilities": ["flaming-shots"],
}
KNIGHT = {"heroes": [{"id": "knight", "unit": "a", "range": 300}]}
BLAST = {"at": [20, 25], "size": 10, "damage": 1}


@pytest.mark.parametrize(
    ("ours", "keys", "order", "dice", "given", "stops"),
    [
        ({}, {}, "blast", (), BLAST | {"type": "fire"}, True),
        ({}, {}, "blast", (), BLAST | {"type": "acid"}, True),
        ({}, {}, "blast", (), BLAST | {"type": "cold"}, False),
        ({}, {}, "wound", (), {"units": "b", "amount": 5, "burns": True}, True),
        ({}, {}, "wound", (), {"units": "b", "amount": 5}, False),
        ({}, OIL, "a use", (), {"ability": "hot-oil"}, True),
        (SHOT | {"abilities": "flaming-missiles"}, {}, "a attack", (19, 19, 1), {"target": "b"}, True),
        (SHOT | {"abilities": "flaming-missiles"}, {}, "a attack", (2, 2), {"target": "b"}, False),
        (SHOT, {}, "a attack", (19, 19, 1), {"target": "b"}, False),
        ({"abilities": "flaming-missiles"}, {}, "a attack", (19, 1), {"target": "b"}, False),
        ({"at": [20, 15]}, {"machines": [CATAPULT]}, "a fire", (19,), {"target": "b"}, True),
        (SHOT, KNIGHT, "fight", (), {"hero": "knight", "target": "b", "damage": 8, "burns": True}, True),
        (SHOT, KNIGHT, "fight", (), {"hero": "knight", "target": "b", "damage": 8}, False),
    ],
)
def test_fire_or_acid_stops_regeneration_for_one_turn(ours, keys, order, dice, given, stops):
    game = facing(TROLLS, ours, **keys)
    game.do(order, *dice, **given)
    hurt = game["b"]["br"]
    log = game.do("a end")
    assert game["b"]["br"] == hurt + (not stops)
    assert any("did not regenerate" in line for line in log) == stops
    game.end(2)
    assert game["b"]["br"] == hurt + (not stops) + 1


@pytest.mark.parametrize(
    ("keys", "dice"),
    [
        (of(Ogre=4), "1d4"),
        (of(Hill_Giant=2), "2d10"),
        (of(Purple_Worm=1), "4d10"),
        (of(Treant=1), "4d10"),
        (of(Tarrasque=1), "8d10"),
        (of(Earth_Elemental=1), "2d4"),
        (of(Hill_Giant=1, Purple_Worm=1), "2d10"),
        (of(Hill_Giant=1, Orc=10), "1d4"),
        (of(Treant=1) | {"siege_damage": "1d4"}, "1d4"),
    ],
)
def test_siege_damage_comes_from_size_unless_it_is_typed(keys, dice):
    game = facing(keys)
    assert game["b"]["siege_damage"] == dice
    assert saved_and_read(game).units["b"].card == game.state.units["b"].card


@pytest.mark.parametrize(("traits", "dice"), [(True, (9, 8)), (False, (4,))])
def test_giants_batter_a_wall_with_their_own_dice(traits, dice):
    wall = {"id": "wall", "kind": "wall", "ac": 10, "hp": 60, "side": "red", "at": [20, 23]}
    game = duel(
        of(Hill_Giant=2), {"at": [50, 30], "initiative": -9}, machines=[wall], rules={"traits": traits}
    )
    game.do("a attack", 15, *dice, target="wall")
    assert game.report["machines"]["wall"]["hp"] == 60 - sum(dice)


@pytest.mark.parametrize(
    ("creatures", "listed"),
    [
        (of(Orc=50), []),
        (of(Mummy=5), ["Undead", "Vulnerable to fire", "Not frightened", "Not charmed"]),
        (of(Oni=1), ["Great monster", "Regenerates"]),
        (of(Shadow=10, Orc=10), ["Vulnerable to radiant", "Not frightened", "Not restrained"]),
        (of(Iron_Golem=2), ["Never routs", "Magic Resistance", "Not frightened", "Not charmed"]),
        (of(Hill_Giant=2), ["Siege 2d10"]),
    ],
)
def test_the_card_lists_what_the_creatures_bring(creatures, listed):
    assert [name for name in facing(creatures)["b"]["from_creatures"] if "Cast" not in name] == listed
