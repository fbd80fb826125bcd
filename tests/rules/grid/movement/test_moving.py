"""Moving, turning, guarding, charging and fleeing."""

import pytest

from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.movement.flight_and_charge import charge_square, flight, nearest_charge, reach_of
from tests.support import Game, duel, patch, unit

AWAY = {"at": [55, 35]}
APART = {"at": [20, 30]}
WALL = [patch(24, 0, 24, 39, "impassable")]


def left(game):
    return game["a"]["movement_left"]


def test_a_move_can_be_split_and_does_not_change_facing():
    game = duel(b=AWAY)
    game.do("a move", to=[25, 15])
    game.do("a disengage")
    game.refuses("takes 220 ft, with 200 ft left", "a move", to=[14, 15])
    game.do("a move", to=[15, 15])
    assert game.figures("a", "at facing movement_left") == ([15, 15], "south", 0)


def test_difficult_ground_counts_only_under_the_centre():
    game = duel(b=AWAY, terrain=[patch(22, 0, 23, 39, "difficult")])
    assert game.do("a move", to=[25, 20]) == [
        "a moved: 140 ft spent, 160 ft left",
        "From 20, 20 to 25, 20",
        "140 ft = 5 × 20 ft + 2 × 20 ft (difficult ground)",
    ]


def test_a_move_takes_the_cheapest_path_unless_it_has_waypoints():
    marsh = [patch(21, 20, 23, 20, "difficult")]
    for via, remaining in [([], 220), ([[21, 20], [22, 20], [23, 20]], 160)]:
        game = duel(b=AWAY, terrain=marsh)
        game.do("a move", to=[24, 20], via=via)
        assert left(game) == remaining


def test_a_later_terrain_entry_replaces_an_earlier():
    game = duel(b=AWAY, terrain=[*WALL, patch(24, 22, 24, 18)])
    game.do("a move", to=[28, 20])
    assert left(game) == 140


def test_turning_costs_a_quarter_of_speed():
    game = duel({"speed": 250}, AWAY)
    game.do("a face", to="east")
    assert left(game) == 187.5
    game.do("a face", to="west")
    game.refuses("takes 125 ft, with 62.5 ft left", "a face", to="east")
    assert game.do("a face", to="west") == []


def test_friends_and_allies_can_be_passed_but_not_stopped_on():
    for side in ("blue", "green"):
        others = unit("c", side, 25, 20), unit("d", "green", 50, 5)
        game = duel(None, AWAY, *others, alliances=[["blue", "green"]])
        game.refuses("would overlap c", "a move", to=[29, 20])
        game.do("a move", to=[30, 20])
        assert left(game) == 100


def test_what_bars_the_way():
    game = duel(b=AWAY, terrain=WALL)
    game.refuses("impassable", "a move", to=[22, 20])
    game.refuses("no way to", "a move", to=[27, 20])
    assert game.refuses("off the map", "a move", to=[1, 20], force=True).final
    game.do("a move", to=[27, 20], force=True)
    assert game["a"]["at"] == [27, 20]


def test_contact_ends_movement_but_not_turning():
    game = duel(b=APART)
    game.refuses("ends at the waypoint", "a move", to=[21, 25], via=[[20, 25]])
    game.do("a move", to=[20, 25])
    game.refuses("ends its movement", "a move", to=[20, 24])
    game.do("a face", to="east")
    assert game.figures("a", "movement_left conditions") == (125, ["in-combat"])


def test_a_flyer_passes_over_everything_but_must_land_clear():
    terrain = [*WALL, patch(21, 0, 23, 39, "difficult")]
    game = duel({"flying": True, "speed": 400}, {"at": [30, 20]}, terrain=terrain)
    game.refuses("overlap", "a move", to=[30, 20])
    game.refuses("impassable", "a move", to=[24, 10])
    game.do("a move", to=[36, 20])
    game.do("a move", to=[35, 20])
    assert left(game) == 60
    game.refuses("ends its movement", "a move", to=[36, 20])


def test_opportunity_attacks_come_in_the_order_listed_and_once_a_turn():
    routed = unit("d", "red", 15, 20, routing=True)
    game = duel({"br": 40}, None, unit("c", "red", 25, 20, br=30), routed)
    game.do("a move", 13, 13, 1, 1, 10, to=[20, 19])
    game.do("a move", to=[20, 18])
    assert game.figures("a", "br at") == (38, [20, 18])


def test_turning_and_disengaging_draw_no_attack():
    game = duel()
    game.do("a face", to="north")
    game.do("a disengage")
    game.do("a move", to=[20, 15])
    assert game.figures("a", "br at") == (10, [20, 15])


def test_a_mover_that_starts_to_rout_stays_and_still_takes_the_other_attacks():
    game = duel({"current_br": 6}, None, unit("c", "red", 25, 25))
    game.do("a move", 15, 1, 2, 15, 1, to=[20, 15])
    assert game.figures("a", "br at status movement_left") == (4, [20, 20], "routing", 300)
    game.do("a move", to=[20, 15])
    assert game["a"]["at"] == [20, 15]


def test_a_destroyed_mover_draws_no_more_attacks_and_stays_active():
    game = duel({"br": 1}, None, unit("c", "red", 25, 25))
    game.do("a move", 15, 1, to=[20, 15])
    assert (game["a"]["at"], game.report["active"]) == ([20, 20], "a")
    game.end()
    assert game.report["active"] == "b"


def test_house_rule_leaving_melee():
    rules = {"leaving_melee": "forbidden"}
    game = duel(rules=rules)
    game.refuses("must disengage", "a move", to=[20, 15])
    game.do("a disengage")
    game.do("a move", to=[20, 15])
    routed = duel({"routing": True}, rules=rules)
    routed.do("a move", 15, 2, to=[20, 15])
    assert routed.figures("a", "br at") == (8, [20, 15])


def test_a_guard_stands_still_until_its_next_turn():
    game = duel(b=AWAY)
    game.do("a guard")
    game.refuses("while guarding", "a move", to=[20, 19])
    game.refuses("while guarding", "a face", to="east")
    game.end()
    assert game["a"]["conditions"] == ["guarding"]
    game.end()
    assert game["a"]["conditions"] == []


def guarded(a=None, b=None):
    game = duel(a, b)
    game.do("a guard")
    game.end()
    return game


def test_a_guard_strikes_a_newcomer_once_and_is_harder_to_hit():
    game = guarded(b=APART)
    game.do("b move", 15, 2, to=[20, 25])
    game.do("b attack", 19, 2, target="a")
    game.end()
    assert (game["a"]["br"], game["b"]["br"]) == (10, 8)


def test_a_guard_strikes_an_enemy_that_ends_its_turn_in_range():
    game = guarded()
    game.do("b end", 15, 3)
    assert (game["b"]["br"], game.report["round"]) == (7, 2)


def test_guarding_skirmishers_never_strike():
    game = guarded({"types": ["skirmisher", "infantry"]}, APART)
    game.do("b move", to=[20, 25])
    game.end()
    assert game["b"]["br"] == 10


def test_a_guard_that_routs_stops_guarding():
    game = guarded()
    game.do("rout", units="a")
    game.do("b attack", 15, 1, target="a")
    game.do("b end")
    assert game["a"]["conditions"] == ["routing", "in-combat"]


def test_a_charge_is_one_step_in_which_the_guard_strikes_first():
    game = guarded(b=APART)
    game.refuses("not in melee range", "b charge", target="a", to=[20, 26])
    game.do("b charge", 15, 1, 15, 15, 2, target="a", to=[20, 25])
    assert (game["a"]["br"], game["b"]["br"]) == (8, 9)
    game.refuses("already took an action", "b guard")
    game.controller.undo()
    assert game.figures("b", "br at") == (10, [20, 30])


def test_a_charge_that_is_routed_on_the_way_makes_no_attack():
    game = guarded(b=APART | {"current_br": 6})
    game.do("b charge", 15, 1, 2, target="a", to=[20, 25])
    assert (game["a"]["br"], game["b"]["status"], game.state.turn.acted) == (10, "routing", False)


@pytest.mark.parametrize(
    ("routing", "y", "status"), [(True, 2, "fled"), (True, 3, "routing"), (False, 2, "fighting")]
)
def test_a_routing_unit_flees_at_the_edge(routing, y, status):
    game = duel({"at": [20, 10], "routing": routing})
    game.do("a move", to=[20, y])
    assert game["a"]["status"] == status


def proposed_flight(game):
    return flight(GridTable(game.state), game.state.units["a"])


def test_the_proposed_flight_goes_as_far_from_the_nearest_enemy_as_it_can():
    game = duel({"routing": True, "speed": 100}, None, unit("c", "red", 27, 20))
    assert proposed_flight(game) == (15, 15)


def test_a_unit_that_routs_against_the_edge_is_shown_the_way_off():
    game = Game(unit("a", "blue", 2, 2, routing=True, speed=40), unit("b", "red", 9, 9))
    game.do("a move", to=proposed_flight(game))
    assert game["a"]["status"] == "fled"


def test_no_flight_is_proposed_without_movement_or_enemies():
    assert proposed_flight(duel({"routing": True, "speed": 0})) is None
    assert proposed_flight(duel({"routing": True}, {"side": "blue"})) is None


def test_charge_squares():
    def squares(game):
        reach, target = reach_of(GridTable(game.state), game.state.units["a"]), game.state.units["b"]
        return nearest_charge(reach, target), charge_square(reach, target, (22.0, 30.5))

    assert squares(duel(b=APART)) == ((20, 25), (25, 30))
    assert squares(duel({"speed": 100}, APART)) == ((20, 25), (25, 25))
    assert squares(duel({"speed": 80}, APART)) == (None, None)
    assert squares(duel(None, APART, unit("c", "blue", 17, 25)))[0] == (22, 25)
