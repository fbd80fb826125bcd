"""Each war machine's ability, where it applies and where it does not."""

import pytest

from tests.rules.grid.support import (
    ARCHERS,
    FAR,
    aim,
    assault,
    battery,
    engine,
    having,
    machine,
    to_round,
    wall,
)
from tests.support import duel, unit


def sheltered(ability, a, b):
    return duel(a, b, machines=[engine(guard="b", abilities=ability)])


def test_bound_by_nature_soaks_one_small_hit_a_round():
    game = battery(having("bound-by-nature"))

    def left(damage):
        game.do("damage", machines="gun", amount=damage)
        return machine(game, "gun", "hp")[0]

    assert [left(5), left(4), left(4)] == [25, 25, 21]
    to_round(game, 2)
    assert left(1) == 21
    to_round(game, 3)
    game.do("a abandon")
    assert left(1) == 20


def test_a_wall_needs_no_guard_for_its_vines():
    game = assault(section=having("bound-by-nature"))
    game.do("a attack", 15, 4, target="wall")
    assert machine(game, "wall", "hp") == (10,)


def test_cover():
    assert aim(sheltered("cover", ARCHERS, FAR)) == "+2 against DR 12"
    assert aim(sheltered("cover", None, None)) == "+2 against DR 12"
    game = battery(None, ARCHERS, machines=[engine("screen", guard="b", abilities="cover")])
    assert aim(game, "a fire") == "+5 against DR 14"
    game = duel(ARCHERS, FAR, machines=[engine(at=FAR["at"], abilities="cover")])
    assert aim(game) == "+2 against DR 12, advantage"


def test_flaming_shots():
    marks = [wall(at=[30, 25], flammable=True, hp=40), wall("stone", at=[10, 25])]
    game = battery(having("flaming-shots", kind="machine"), machines=marks)
    game.refuses("too light", "a fire", target="stone")
    game.do("a fire", 20, 1, 1, 1, 1, 4, target="wall")
    game.end(2)
    game.do("a fire", 15, 1, target="b")
    assert (machine(game, "wall", "hp"), game["b"]["br"]) == ((32,), 23)
    battery({"kind": "machine"}, machines=marks).refuses("too light", "a fire", target="wall")


def test_front_cover():
    for facing in ("north", "east"):
        game = sheltered("front-cover", ARCHERS, FAR | {"facing": facing})
        game.refuses("Front cover", "a attack", target="b")
    assert aim(sheltered("front-cover", ARCHERS, FAR | {"facing": "south"})) == "+2 against DR 12, advantage"
    assert aim(sheltered("front-cover", None, None)) == "+2 against DR 12"


def test_hot_oil_scalds_friend_and_foe_along_the_front():
    others = unit("friend", "blue", 24, 25), unit("side", "red", 15, 20), unit("corner", "red", 25, 20)
    game = battery(having("hot-oil"), None, {"at": [19, 25]}, *others)
    game.do("a use", ability="hot-oil")
    assert [game[name]["br"] for name in ("a", "b", "friend", "side", "corner")] == [10, 21, 7, 10, 10]
    game.do("a disengage")
    to_round(game, 3)
    game.refuses("ready in round 4", "a use", ability="hot-oil")
    game.do("a abandon")
    game.refuses("does not have", "a use", ability="hot-oil")


@pytest.mark.parametrize(("y", "left", "faces"), [(20, 3, (9,)), (19, 6, ())])
def test_hot_oil_from_a_wall_is_followed_by_the_usual_check(y, left, faces):
    below = {"at": [20, y], "current_br": 6}
    game = assault(below, {"initiative": 5}, section=having("hot-oil", guard="b"))
    game.do("b use", *faces, ability="hot-oil")
    assert game.figures("a", "br status") == (left, "routing" if faces else "fighting")


@pytest.mark.parametrize(("face", "level"), [(9, "shaken"), (10, "normal")])
def test_intimidating_shot(face, level):
    game = battery(having("intimidating-shot", range=200), None, None, unit("far", "red", 35, 20))
    game.refuses(
        "far: 220 ft away, and the range is 200 ft", "a use", ability="intimidating-shot", target="far"
    )
    game.do("a use", face, ability="intimidating-shot", target="b")
    assert game.figures("b", "br morale") == (24, level)
    game.refuses("already took an action", "a fire", target="b")


def test_invisibility_cloak():
    game = battery(having("invisibility-cloak"), None, ARCHERS, unit("c", "red", 35, 20, **ARCHERS))
    game.end()
    game.refuses("cloaked", "b attack", target="a")
    game.refuses("until it has fired", "b pinpoint", target="gun")
    game.end(2)
    game.do("a fire", 2, target="b")
    game.end()
    game.do("b pinpoint", 9, target="gun")
    game.refuses("already tried", "b pinpoint", target="gun")
    game.end()
    game.do("c pinpoint", 10, target="a")
    assert aim(game, "c attack", "a") == "+2 against DR 12"
    game.end(2)
    game.refuses("cloaked", "b attack", target="gun")
    game.end()
    game.do("c move", to=[25, 20])
    game.end(2)
    assert aim(game, "b attack", "a") == "+4 against DR 12, advantage"


def test_the_cloak_goes_with_the_machine():
    game = battery(having("invisibility-cloak"))
    assert game["a"]["conditions"] == ["cloaked"]
    game.do("a abandon")
    assert game["a"]["conditions"] == []


def test_quick_load():
    game = battery(having("quick-load"), ARCHERS)
    game.refuses("not chosen with an attack", "a attack", target="b", use="quick-load")
    game.do("a fire", 15, 1, 15, 2, target="b", use="quick-load")
    assert game["b"]["br"] == 21
    for _ in range(2):
        game.end(2)
        game.refuses("ready in round 4", "a fire", target="b", use="quick-load")
        assert aim(game, "a fire") == "+5 against DR 14, disadvantage"
        assert aim(game) == "+2 against DR 14, advantage"
    game.end(2)
    assert aim(game, "a fire", use="quick-load") == "+5 against DR 14"
    game.do("a fire", 2, target="b")


def test_quick_load_fires_twice_at_a_wall_but_not_at_its_rubble():
    game = battery(having("quick-load"), machines=[wall(at=[30, 25])])
    game.do("a fire", 15, 1, 1, 15, 1, 2, target="wall", use="quick-load")
    assert machine(game, "wall", "hp") == (5,)
    to_round(game, 4)
    game.do("a fire", 15, 6, 6, target="wall", use="quick-load")


def test_transport():
    full = {"creatures": [{"name": "Guard", "count": 400}]}
    assert battery(having("transport", space=100), full)["a"]["space"] == 400
    assert aim(sheltered("transport", None, None)) == "+2 against DR 12, advantage"
    game = battery(machines=[engine("tower", guard="b", abilities="transport")])
    assert aim(game, "a fire") == "+5 against DR 14"
