"""Walls, gates, ladders and rubble."""

import pytest

from battlemap.rules.core.errors import BadInput
from tests.rules.grid.support import ARCHERS, FAR, UNSEEN, aim, assault, engine, machine, told, wall
from tests.support import duel, patch, unit

CURTAIN = {"at": [2, 23], "sections": 12}
FIRST = {"initiative": 5}


def test_sections_lie_in_a_line_across_their_facing():
    game = duel(machines=[wall(at=[40, 5], facing="east", sections=2)])
    assert {key: each.box for key, each in game.state.machines.items()} == {
        "wall-1": (40, 3, 40, 7),
        "wall-2": (40, 8, 40, 12),
    }
    game.refuses("would overlap wall 1", "add-machine", machine=wall("more", at=[40, 6], facing="east"))
    game.refuses("the enemy's", "add-machine", machine=wall("more", at=[20, 20]))


def test_an_enemy_cannot_enter_or_cross_a_wall_unless_it_flies():
    game = assault(None, {"at": [50, 34]}, section=CURTAIN)
    game.refuses("the enemy's", "a move", to=[20, 25])
    game.refuses("no way", "a move", to=[20, 30])
    game = assault({"flying": True}, {"at": [50, 34]}, section=CURTAIN)
    game.refuses("the enemy's", "a move", to=[20, 25])
    game.do("a move", to=[20, 30])


def test_its_own_side_passes_through_a_porous_wall_but_does_not_stop_astride():
    game = assault({"at": [50, 5]}, FIRST, section=CURTAIN, rules={"walls": "porous"})
    assert game["b"]["conditions"] == ["on-the-wall"]
    for y in range(21, 25):
        game.refuses("astride", "b move", to=[20, y])
    game.do("b move", to=[20, 20])
    assert game.figures("b", "conditions movement_left") == ([], 200)


def test_a_wall_keeps_those_on_it_and_those_before_it_out_of_melee():
    game = assault()
    assert game["a"]["conditions"] == []
    game.refuses("across the wall", "a attack", target="b")
    game.do("a move", to=[21, 20])
    game.end()
    game.refuses("across the wall", "b attack", target="a")
    assert aim(assault(ARCHERS)) == "+2 against DR 12, advantage"
    assert aim(assault({"at": [20, 30]})) == "+2 against DR 12"


@pytest.mark.parametrize(
    ("a", "machines", "edge"),
    [
        ({"ladders": True}, [], ", disadvantage"),
        ({"flying": True}, [], ""),
        ({"ladders": True}, [engine(guard="a", abilities="transport")], ""),
    ],
    ids=["ladders", "wings", "a tower"],
)
def test_what_reaches_a_wall(a, machines, edge):
    game = assault(a, machines=machines)
    assert aim(game) == f"+2 against DR 12{edge}"
    game.end()
    assert aim(game, "b attack", "a") == "+2 against DR 12" + ", advantage" * bool(machines)


def test_ladders_take_a_section_once_no_enemy_is_on_it():
    game = assault({"ladders": True, "at": [16, 19]}, {"at": [24, 25]})
    game.refuses("the enemy's", "a move", to=[16, 25])
    game.do("b place", to=[50, 34])
    assert told(game.do("a move", to=[20, 25]), "a climbed and took wall")
    assert machine(game, "wall", "side") == ("blue",)


def test_a_climber_stops_below_a_section_with_a_hidden_enemy_on_it():
    hidden = {"at": [24, 25], "hidden": True}
    game = assault({"ladders": True, "at": [16, 18]}, hidden, rules={"spotting_range": 0})
    game.do("a move", *UNSEEN, to=[16, 25])
    assert machine(game, "wall", "side") == ("red",)
    assert (game["a"]["at"], game["b"]["conditions"]) == ([16, 20], ["ambushing", "on-the-wall"])


@pytest.mark.parametrize(("ground", "reach"), [(0, 140), (20, 160)])
def test_a_unit_on_it_stands_at_its_height_above_the_ground(ground, reach):
    archers, hill = ARCHERS | FIRST | {"range": 100}, [patch(0, 23, 59, 39, height=ground)]
    game = assault({"at": [20, 5]}, archers, section={"height": 40}, terrain=hill)
    game.refuses(f"the range is {reach} ft", "b attack", target="a")


def test_a_manned_wall_stays_put_and_is_abandoned_on_stepping_off():
    game = assault(None, FIRST)
    game.do("b man", machine="wall")
    game.do("b move", to=[22, 25])
    assert (game["b"]["speed"], machine(game, "wall", "at guard")) == (300, ([20, 23], "b"))
    game.do("b move", to=[22, 26])
    assert machine(game, "wall", "at guard side") == ([20, 23], None, "red")
    assault().refuses("must stand on", "a man", machine="wall")


def test_a_turncoat_that_mans_its_wall_takes_it():
    game = assault(None, FIRST, unit("c", "red", 50, 34))
    game.do("b edit", side="blue")
    game.do("b man", machine="wall")
    assert machine(game, "wall", "side guard") == ("blue", "b")


def test_a_reserve_mans_no_wall():
    game = assault(section={"guard": "b"})
    game.do("b edit", status="reserve")
    assert machine(game, "wall", "guard") == (None,)
    with pytest.raises(BadInput, match="cannot man it: reserve"):
        assault(None, {"reserve": True}, section={"guard": "b"})


def test_a_unit_batters_a_wall_even_if_it_is_manned():
    game = assault(section={"guard": "b"})
    game.do("a attack", 13, 3, target="wall")
    assert (machine(game, "wall", "hp"), game["b"]["br"]) == ((7,), 10)


@pytest.mark.parametrize(("x", "br", "left"), [(20, 24, 20), (22, 24, 22), (24, 24, 23), (25, 24, 24)])
def test_those_on_a_falling_section_lose_by_their_squares_on_it(x, br, left):
    game = assault(None, {"at": [x, 25], "br": br}, section={"hp": 1})
    game.do("a attack", 13, 1, target="wall")
    assert game["b"]["br"] == left
    assert "in-combat" in game["a"]["conditions"]


def test_a_fall_hurts_each_unit_and_the_usual_check_follows():
    game = assault(None, {"at": [18, 25], "current_br": 6}, unit("c", "red", 23, 25, br=50))
    game.do("damage", 9, machines="wall", amount=10)
    assert (game.figures("b", "br status"), game["c"]["br"]) == ((5, "routing"), 46)


def test_rubble_is_difficult():
    game = assault(None, {"at": [50, 34]}, section=CURTAIN)
    game.do("damage", machines="wall-5", amount=10)
    game.do("a move", to=[22, 26], via=[[22, 20]])
    assert game["a"]["movement_left"] == 300 - 8 * 20 - 20


def test_an_open_gate_blocks_shelters_and_carries_nobody():
    game = assault(section={"gate": True, "guard": "b"})
    game.do("gate", machine="wall")
    assert (game["b"]["conditions"], machine(game, "wall", "guard")) == (["in-combat"], (None,))
    game.refuses("already open", "gate", machine="wall")
    game.do("damage", machines="wall", amount=10)
    assert game["b"]["br"] == 10
    game.refuses("destroyed", "gate", machine="wall", open=False)
    assault().refuses("not a gate", "gate", machine="wall")


def test_a_gate_does_not_shut_on_an_enemy():
    game = assault(None, FAR, section={"gate": True, "open": True})
    game.do("a move", to=[20, 23])
    game.refuses("in the gateway", "gate", machine="wall", open=False)
    game.do("a move", to=[20, 26])
    game.do("gate", machine="wall", open=False)
    game.refuses("the enemy's", "a move", to=[20, 25])


def test_a_wall_counts_as_an_engine_and_fires_from_its_own_squares():
    armed = {"guard": "b", "range": 100, "casualties": "1d6"}
    game = assault({"at": [20, 16]}, FIRST, section=armed)
    assert aim(game, "b fire", "a") == "+2 against DR 12, disadvantage"
    game.do("a place", to=[20, 15])
    game.refuses("120 ft away", "b fire", target="a")
