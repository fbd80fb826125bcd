"""A beaten army breaks as a whole, where the house rules give a breaking point."""

from tests.support import Game, unit

HALF = {"breaking_point": 50}
ZOMBIES = [{"name": "Zombie", "count": 100}]


def battle(*more, left=4, rules=HALF, **keys):
    worn = [unit(name, "red", x, 30, current_br=left) for name, x in (("b", 10), ("c", 20))]
    return Game(unit("a", "blue", 10, 5), *worn, *more, rules=rules, **keys)


def next_round(game):
    said, now = [], game.state.turn.round
    while game.state.turn.round == now:
        said = game.do(f"{game.state.turn.active} end")
    return said


def hurt(game, *names, to=4):
    for name in names:
        game.do(f"{name} edit", current_br=to)


def test_it_breaks_as_the_next_round_begins_and_the_log_says_why():
    game = battle(left=10)
    hurt(game, "b", "c")
    assert game.report["winner"] is None
    said = " ".join(next_round(game))
    assert "The army of Red broke and fled" in said and "It had 40% of its strength left" in said
    assert "The beaten army has broken" in said
    assert game.report["winner"] == "blue" and game.state.units["b"].routing


def test_it_stands_at_the_breaking_point_and_where_there_is_none():
    for game in (battle(left=5), battle(left=1, rules={})):
        next_round(game)
        assert game.report["winner"] is None


def test_reserves_count_towards_its_strength_and_never_come_once_it_breaks():
    game = battle(unit("late", "red", 40, 30, arrives=3), left=3)
    next_round(game)
    assert game.report["winner"] is None
    hurt(game, "b", "c", to=1)
    assert "late" not in " ".join(next_round(game))
    assert game.report["winner"] == "blue" and game.state.units["late"].secret


def test_of_two_beaten_armies_only_the_worse_breaks():
    game = battle(left=10)
    hurt(game, "b", "c")
    hurt(game, "a", to=3)
    next_round(game)
    assert game.report["winner"] == "red"


def test_the_undead_go_with_the_rest_and_the_last_line_stays():
    dead = unit("dead", "red", 30, 30, creatures=ZOMBIES, current_br=1)
    game = battle(dead, unit("guard", "red", 40, 30, last_line=True, current_br=2))
    assert [key for key, each in game.state.units.items() if each.fighting] == ["a", "guard"]


def test_a_unit_that_is_rallied_fights_on():
    game = battle()
    game.do("b edit", status="fighting")
    next_round(game)
    assert game.state.units["b"].fighting and game.report["winner"] is None


def test_an_army_that_has_held_out_wins_rather_than_breaks():
    game = battle(left=10, objectives=[{"name": "Dawn", "kind": "hold", "side": "red", "round": 1}])
    hurt(game, "b", "c")
    assert "Dawn: they held out until the end of round 1" in " ".join(next_round(game))
    assert game.report["winner"] == "red" and game.state.units["b"].fighting
