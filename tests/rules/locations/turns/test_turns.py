"""Terrain and movement, who acts when, the points, and the Final Confrontation."""

import pytest

from tests.rules.locations.support import Battle, ally, foe, march, melee, two


@pytest.mark.parametrize(
    ("terrain", "needed"),
    [("favourable", 6), ("average", 7), ("difficult", 8), ("very-difficult", 9), ("impassable", 9)],
)
@pytest.mark.parametrize("short", [0, 1])
def test_engaging_any_but_the_closest_is_a_check_with_the_locations_modifier(terrain, needed, short):
    game = march({"at": "front"}, foe("b"), foe("c"), places={"front": {"terrain": terrain}})
    game.do("a engage", two(needed - short), target="c")
    assert game["c"]["engaged"] == ([] if short else ["a"])


@pytest.mark.parametrize(
    ("route", "place", "needed"),
    [
        ("average", "average", None),
        ("average", "favourable", None),
        ("favourable", "very-difficult", None),
        ("average", "difficult", 8),
        ("difficult", "favourable", 8),
        ("difficult", "difficult", 8),
        ("difficult", "very-difficult", 9),
        ("very-difficult", "difficult", 9),
    ],
)
def test_going_is_a_check_at_the_worse_terrain(route, place, needed):
    game = march(
        ways={"rear-front": route}, places={"front": {"terrain": place}, "rear": {"terrain": "difficult"}}
    )
    if needed:
        game.do("a move", two(needed - 1), to="front")
        assert game["a"]["at"] == "rear"
        game.controller.undo()
    game.do("a move", two(needed) if needed else (), to="front")
    assert game["a"]["at"] == "front"


@pytest.mark.parametrize(
    "keys",
    [
        {"ways": {"rear-front": "impassable"}},
        {"ways": {"rear-front": "favourable"}, "places": {"front": {"terrain": "impassable"}}},
    ],
)
def test_impassable_ground_takes_wings_or_the_gms_word(keys):
    game, dragon = march(**keys), march({"type": "dragon"}, **keys)
    assert not game.refuses("impassable", "a move", to="front").final
    game.do("a move", to="front", force=True)
    dragon.do("a move", to="front")
    assert game["a"]["at"] == dragon["a"]["at"] == "front"


def test_fliers_ignore_terrain_and_the_gm_can_waive_a_check():
    places = {"front": {"terrain": "very-difficult"}}
    game = march({"type": "dragon"}, foe("b"), foe("c"), places=places)
    game.do("a move", to="front")
    game.do("a engage", two(4), target="c")
    assert game["a"]["engaged"] == ["c"]
    game = march(places=places)
    game.do("a move", to="front", waive=True)
    assert game["a"]["at"] == "front"


def test_a_move_is_to_an_adjacent_location_and_joins_the_end_of_the_line_up():
    game = march({}, ally("c"))
    game.refuses("No route leads from Rear to Camp", "a move", to="camp")
    game.refuses("already there", "a move", to="rear")
    game.do("a move", to="front")
    assert game.line_up() == ["c", "a"]


def test_a_failed_check_ends_the_units_moves_for_the_turn():
    game = march({"type": "cavalry"}, ways={"rear-front": "difficult"})
    game.do("a move", two(7), to="front")
    game.refuses("cannot move this turn", "a move", to="keep")
    game.end_turn()
    game.skip_to("movement")
    game.do("a move", to="keep")
    assert game["a"]["at"] == "keep"


@pytest.mark.parametrize(("taken", "closest"), [("", "b"), ("b", "c"), ("bc", "b")])
def test_the_closest_is_the_first_unengaged_or_else_the_first(taken, closest):
    game = march({"at": "front"}, ally("f"), foe("b"), foe("c"), engagements=[["f", each] for each in taken])
    game.do("a engage", target=closest)
    assert game["a"]["engaged"] == [closest]


def test_an_engaged_unit_leaves_only_broken_opponents():
    game = melee({}, {"broken": True}, foe("c"), engagements=[["a", "b"], ["a", "c"]], phase="movement")
    game.refuses("while engaged", "a move", to="rear")
    game.do("c edit", status="broken")
    game.do("a move", to="rear")
    assert [game[each]["engaged"] for each in "abc"] == [[], [], []]


def test_engaging_needs_an_enemy_in_the_same_location():
    game = march({}, foe("b"), ally("c", at="rear"))
    assert game.refuses("at Front, not with a", "a engage", target="b", force=True).final
    game.refuses("not an enemy", "a engage", target="c")


def test_scouts_hasten_one_friend_nearby_at_no_cost():
    others = ally("s", "scouts"), ally("far", at="keep"), ally("c"), foe("b")
    game = march({}, *others)
    game.refuses("neither here nor next door", "s hasten", target="far")
    game.refuses("another unit of their own side", "s hasten", target="s")
    game.refuses("another unit of their own side", "s hasten", target="b")
    game.refuses("cannot hasten", "c hasten", target="a")
    game.do("s hasten", target="a")
    game.refuses("already hastened", "s hasten", target="c")
    game.do("a move", to="front")
    game.do("a engage", target="b")
    game.do("s move", to="camp")
    assert (game["a"]["engaged"], game["s"]["at"]) == (["b"], "camp")
    game.do("next")
    game.refuses("for the movement phase", "s hasten", target="c")


def test_hastened_cavalry_move_twice_in_all():
    game = march({"type": "cavalry"}, ally("s", "scouts"))
    game.do("s hasten", target="a")
    game.do("a move", to="front")
    game.do("a move", to="camp")
    game.refuses("already acted", "a move", to="hills")


def armies(**keys):
    return march({"type": "cavalry"}, ally("c", at="rear"), foe("b", at="camp"), foe("d", at="camp"), **keys)


def test_the_sides_alternate_and_a_unit_gives_up_the_rest_when_another_acts():
    game = armies()
    game.refuses("The party must act or pass first", "b move", to="hills")
    game.do("a move", to="keep")
    game.refuses("The enemy must act or pass first", "c move", to="keep")
    game.do("b move", to="hills")
    game.refuses("already acted", "a move", to="rear")
    game.do("c move", to="keep")
    game.do("d move", to="hills")
    assert (game.report["up"], game.report["phase"]) == (None, "movement")


def test_a_side_that_passes_is_skipped_for_that_phase_only():
    game = armies()
    game.do("pass", side="party")
    game.refuses("The party passed", "a move", to="keep")
    game.do("b move", to="hills")
    game.do("d move", to="hills")
    game.end_turn()
    game.refuses("only in the ranged", "pass", side="party")
    game.skip_to("movement")
    game.do("pass", side="enemy")
    assert game.report["up"] == "party"


def test_a_side_with_nothing_to_do_is_skipped():
    assert (
        Battle(ally("a", "archers", "keep"), foe("b", "siege-battery"), phase="ranged").report["up"]
        == "enemy"
    )


@pytest.mark.parametrize(
    ("rule", "firsts"),
    [("alternate", "party enemy party"), ("party", "party party party"), ("enemy", "enemy enemy enemy")],
)
def test_who_starts(rule, firsts):
    game = armies(house_rules={"first": rule})
    for first in firsts.split():
        game.skip_to("movement")
        assert game.report["up"] == first
        game.end_turn()


def test_the_gm_can_force_an_order_out_of_turn_and_out_of_phase():
    game = armies()
    assert game.do("b move", to="hills", force=True)[0].startswith("The GM overrules")
    game.do("next")
    game.refuses("this is the melee phase", "a move", to="keep")
    game.do("a move", to="keep", force=True)
    assert (game["a"]["at"], game["b"]["at"]) == ("keep", "hills")


@pytest.mark.parametrize(
    ("play", "phases"),
    [
        (["units", "spotlight"], "spotlight ranged movement melee"),
        ("units", "ranged movement melee"),
        ("spotlight", "spotlight"),
    ],
)
def test_the_phases_of_a_turn(play, phases):
    game, phases = Battle(play=play), phases.split()
    for phase in phases:
        assert (game.report["turn"], game.report["phase"]) == (1, phase)
        game.do("next", (1, 1, 1) if phase == phases[-1] else ())
    assert (game.report["turn"], game.report["phase"]) == (2, phases[0])


@pytest.mark.parametrize(
    ("theirs", "ours", "points"),
    [(0, 0, 1), (1, 0, 2), (2, 1, 2), (3, 2, 1), (1, 1, 1), (1, 2, 0), (0, 1, 0)],
)
def test_victory_points_count_this_turns_losses(theirs, ours, points):
    units = [foe(f"e{n}") for n in range(theirs)] + [ally(f"f{n}") for n in range(ours)]
    game = Battle(*units, victory_points=3)
    for each in units:
        game.do("destroy", units=each["id"], save=False)
    game.end_turn()
    assert game.report["victory_points"] == 3 + points
    game.end_turn()
    assert game.report["victory_points"] == 4 + points


def test_a_unit_lost_to_an_event_counts():
    game = Battle(foe("b"))
    game.do("event", number=2, at="front")
    game.do("outcome", won=True)
    game.end_turn()
    assert game.report["victory_points"] == 2


@pytest.mark.parametrize(
    ("before", "results", "after", "bonus"),
    [
        (2, [True, True], 3, 1),
        (2, [True, False], 3, 0),
        (2, [False, True], 3, 0),
        (2, [True], 3, 0),
        (2, [False, False], 1, 0),
        (2, [], 1, 0),
        (0, [False, False], 0, 0),
    ],
)
def test_event_points(before, results, after, bonus):
    game = Battle(play="spotlight", event_points=before)
    for won in results:
        game.do("event", number=7)
        game.do("outcome", won=won)
    assert game.report["event_points"] == before
    game.do("next", 1, 1, 1)
    assert (game.report["event_points"], game.asked[0].needed) == (after, 18 - after - bonus)
    game.do("next", 1, 1, 1)
    assert game.asked[0].needed == 18 - max(0, after - 1)


@pytest.mark.parametrize(
    ("play", "events", "victories", "needed"),
    [
        (["spotlight", "units"], 6, 2, 13),
        (["spotlight", "units"], 2, 6, 11),
        ("units", 9, 2, 15),
        ("spotlight", 2, 9, 17),
    ],
)
@pytest.mark.parametrize(("short", "after"), [(0, (1, True)), (1, (2, False))])
def test_the_confrontation_takes_18_with_the_higher_points_in_play(
    play, events, victories, needed, short, after
):
    game = Battle(play=play, event_points=events, victory_points=victories)
    game.skip_to(game.state.phases[-1])
    game.do("next", 6, two(needed - short - 6))
    assert (game.report["turn"], game.report["phase"] == "final-confrontation") == after


def test_the_turn_limit_needs_no_roll():
    game = Battle(play="spotlight", house_rules={"turn_limit": 2})
    game.end_turn()
    assert game.report["final_confrontation"] == "1"
    game.do("next")
    assert (game.report["turn"], game.report["phase"]) == (2, "final-confrontation")


def test_the_gm_goes_straight_to_the_confrontation_and_records_the_winner():
    game = melee()
    game.do("destroy", units="b", save=False)
    assert [side.id for side in game.controller.view.wiped_out] == ["enemy"]
    game.do("confront")
    for verb, keys in (("next", {}), ("confront", {}), ("a move", {"to": "rear"})):
        game.refuses("The Final Confrontation has begun", verb, **keys)
    game.do("finish", winner="enemy")
    assert (game.report["over"], game.report["winner"]) == (True, "enemy")
    game.do("play-on")
    assert not game.report["over"]
