"""The autopilot's dragons breathe, and its casters cast."""

from battlemap.rules.grid.model.geometry import SPAN, squares_apart
from tests.support import Game, unit
from tests.tactics.test_grid_pilot import at, foe, turn, verbs, wall

GUARDS = {"creatures": [{"name": "Guard", "count": 400}]}


def monster(name, count=1, x=10, **keys):
    return unit("a", "blue", x, 20, creatures=[{"name": name, "count": count}], initiative=9, **keys)


def test_a_dragon_breathes_on_a_garrison_that_no_charge_would_reach():
    game = Game(monster("Young Red Dragon"), foe(32, 20, **GUARDS), machines=[wall(30)])
    assert verbs(game)[:2] == ["move", "power"]
    assert game["b"]["br"] < 20


def test_a_dragon_breathes_from_beyond_a_guards_reach_and_flies_off():
    game = Game(monster("Adult Black Dragon"), foe(30, 20, br=30, initiative=20))
    game.do("b guard")
    game.end()
    assert verbs(game) == ["move", "power", "move", "end"]
    assert (game["a"]["br"], squares_apart(at(game), at(game, "b")) > 3 * SPAN) == (18, True)


def test_a_dragon_does_not_leave_its_army_behind_or_breathe_on_those_who_are_immune():
    behind = Game(monster("Young Red Dragon"), unit("c", "blue", 4, 20), foe(48, 20, **GUARDS))
    immune = Game(monster("Young Red Dragon"), foe(20, 20, creatures=[{"name": "Hell Hound", "count": 4}]))
    assert "power" not in verbs(behind) + verbs(immune)


def test_a_dragon_that_is_told_to_hold_stays_put():
    assert "move" not in verbs(Game(monster("Young Red Dragon", stance="hold"), foe(25, 20, **GUARDS)))


def test_mages_come_into_range_and_cast_but_keep_out_of_melee():
    game = Game(monster("Mage", 2), foe(38, 20, **GUARDS))
    assert verbs(game)[:2] == ["move", "power"]
    assert game["b"]["br"] < 20
    assert squares_apart(at(game), at(game, "b")) > 2 * SPAN


def test_mages_who_are_in_range_cast_and_then_fall_back():
    game = Game(monster("Mage", 2, x=25), foe(34, 20, **GUARDS))
    assert verbs(game)[:2] == ["power", "move"]
    assert squares_apart(at(game), at(game, "b")) > 15 + SPAN


def test_a_caster_uses_a_higher_slot_where_that_does_more():
    witch = {"name": "Witch", "cr": "5", "count": 1, "slots": [0, 0, 1, 0, 0, 0, 1], "spells": ["fireball"]}
    ogres = [{"name": "Ogre", "count": 20}]
    game = Game(
        unit("a", "blue", 10, 20, creatures=[witch | {"count": 4}], initiative=9),
        foe(19, 20, creatures=ogres),
    )
    assert [order.slot for order in turn(game) if order.do == "power"] == [7]
