"""The turn order, reinforcements, alliances and victory."""

from tests.support import Game, duel, unit


def line(*initiatives, sides=("blue", "red"), **keys):
    units = (
        unit("abcdef"[n], sides[n % len(sides)], 5 + 10 * n, 5, initiative=score)
        for n, score in enumerate(initiatives)
    )
    return Game(*units, **keys)


def turn_order(game):
    return "".join(game.report["order"])


def turns(game, count):
    taken = []
    for _ in range(count):
        taken.append(f"{game.report['active']}{game.report['round']}")
        game.end()
    return " ".join(taken)


def test_turns_go_from_the_highest_initiative_down():
    assert turns(line(0, 2, -1, 2), 5) == "b1 d1 a1 c1 b2"


def test_tied_units_roll_in_the_order_listed_and_again_while_tied():
    game = line(0, 3, 0, 3, 0, 9, rules={"initiative_ties": "unit"}, start=(7, 1, 7, 2, 20, 3, 4))
    assert turn_order(game) == "fdbeca"


def test_an_unorganized_unit_breaks_ties_with_one_die():
    assert turn_order(duel({"commander": False}, rules={"initiative_ties": "unit"}, start=(3, 4))) == "ba"


def test_armies_roll_once_each_and_allies_are_one_army():
    rules = {"initiative_ties": "army"}
    assert turn_order(line(1, 1, 0, 0, 0, rules=rules, start=(5, 5, 3, 9))) == "badce"
    allied = line(0, 0, 0, sides=("x", "y", "z"), alliances=[["x", "z"]], rules=rules, start=(9, 3))
    assert turn_order(allied) == "acb"
    assert turn_order(line(1, 0, 1, rules=rules)) == "acb"


def test_a_tie_made_by_an_edit_before_the_start_goes_by_the_list():
    game = line(0, 5, start=None)
    game.do("b edit", initiative=0)
    game.do("start")
    assert turn_order(game) == "ab"


def test_a_change_of_initiative_counts_from_the_next_round():
    game = duel(b={"commander": {"charisma": 2}})
    game.do("b kill-commander")
    game.do("a edit", initiative=9)
    assert turns(game, 4) == "b1 a1 a2 b2"
    game.refuses("already started", "start")


def test_nothing_acts_before_the_start_or_ends_anothers_turn():
    duel(start=None).refuses("has not started", "a guard")
    assert duel().refuses("not the turn", "b end", force=True).final


def test_the_fallen_are_skipped_and_the_routing_are_not():
    game = line(0, 0, 0, 0)
    game.do("casualties", units="b", amount=10)
    game.do("rout", units="c")
    assert turns(game, 4) == "a1 c1 d1 a2"


def test_reinforcements_join_by_initiative_and_wait_if_their_place_has_passed():
    game = line(4, 2, 0)
    game.end()
    game.do("reinforce", unit=unit("x", "blue", 5, 30, initiative=3))
    game.do("reinforce", unit=unit("y", "Green", 15, 30, initiative=2))
    assert turns(game, 5) == "b1 y1 c1 a2 x2"
    assert list(game.state.sides) == ["blue", "red", "Green"]


def test_one_unit_moved_in_the_order_does_not_drag_reinforcements_with_it():
    game = line(9, 4, 2, 1, 0)
    game.do("a reorder", place=5)
    game.do("reinforce", unit=unit("x", "blue", 5, 30, initiative=3))
    assert turn_order(game) == "bxcdea"


def test_reordering_gives_each_unit_one_turn_a_round():
    game = line(0, 0, 0)
    game.do("a reorder", place=2)
    assert turns(game, 2) == "b1 a1"
    game.do("c guard")
    game.do("b reorder", place=99)
    assert turns(game, 4) == "c1 a2 c2 b2"


def test_play_resumes_when_a_unit_comes_to_an_empty_field():
    game = duel()
    game.do("remove", units=["a", "b"])
    game.do("reinforce", unit=unit("w", "blue", 5, 5, current_br=0))
    assert (game.report["active"], game.report["round"]) == (None, 2)
    game.do("reinforce", unit=unit("x", "blue", 5, 30))
    assert turns(game, 2) == "x2 x3"


def test_allies_win_together_and_the_gm_may_play_on():
    game = line(0, 0, 0, sides=("x", "y", "z"), alliances=[["x", "z"]])
    said = game.do("rout", units="b")[-1]
    assert said == "Victory to X and Z: No troops are still fighting against X and Z"
    assert game.report["winners"] == ["x", "z"]
    assert turns(game, 2) == "a1 b1"
    game.do("ally", alliances=[])
    assert game.report["winner"] is None


def test_the_ally_of_an_ally_is_an_ally():
    game = line(0, 0, 0, 0, sides="wxyz")
    game.do("ally", alliances=[["w", "x"], ["y", "z"], ["X", "Y"]])
    assert game.report["winners"] == list("wxyz")


def test_a_unit_can_change_sides():
    game = duel()
    game.do("b edit", side="Blue")
    assert (game["a"]["conditions"], game.report["winner"]) == ([], "blue")


def test_a_side_answers_to_its_name_as_well_as_its_id():
    sides = [{"id": "blue", "name": "The Crown"}]
    game = duel({"side": "the crown"}, None, unit("c", "blue", 5, 5), sides=sides)
    assert (game["a"]["side"], list(game.state.sides)) == ("blue", ["blue", "red"])
    game.do("finish", winner="The Crown")
    assert game.report["winner"] == "blue"


def test_the_gm_ends_the_battle_and_takes_it_back():
    game = duel()
    game.refuses("has not ended", "play-on")
    game.do("finish", winner="red")
    assert game.report["winner"] == "red"
    game.refuses("has ended the battle", "a guard")
    assert game.do("finish")[-1] == "The battle is drawn: The GM's decision"
    game.do("play-on")
    assert not game.report["over"]


def test_in_a_large_tie_only_a_players_own_unit_is_rolled_for_with_real_dice():
    units = unit("a", "blue", 5, 5), unit("b", "blue", 15, 5, player="Ana"), unit("c", "red", 45, 5)
    sides = [{"id": "blue", "dice": "typed"}, {"id": "red", "dice": "typed"}]
    game = Game(*units, sides=sides, rules={"initiative_ties": "unit"}, start=None)
    game.controller.give(game.controller.read({"do": "start"}))
    assert game.controller.waiting.question.unit == "b"


def test_the_app_breaks_a_tie_of_more_than_ten_for_the_players_too():
    units = [unit(f"u{n}", "blue", 5 + 5 * n, 5, player="Ana") for n in range(10)]
    sides = [{"id": "blue", "dice": "typed"}, {"id": "red"}]
    game = Game(*units, unit("c", "red", 45, 25), sides=sides, rules={"initiative_ties": "unit"}, start=None)
    game.controller.give(game.controller.read({"do": "start"}))
    assert not game.controller.waiting and game.controller.state.turn.round == 1
